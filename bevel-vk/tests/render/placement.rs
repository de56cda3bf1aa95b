//! The bevel stays the same wherever an object is, and however it is scaled, skinned or morphed.

use bevel_core::shapes::{self, Shape};
use bevel_vk::model::{Instance, Model, MorphTarget, Node, Pose, Skin, Transform};
use bevel_vk::prepare::Method;
use bevel_vk::render::{Frame, PixelFormat, View};
use glam::{Mat4, Quat, Vec3};

use crate::harness::*;

const ROUNDING: [Method; 2] = [Method::Field, Method::Classic];

fn placed(shape: &Shape, transform: Mat4) -> Model {
    let mut model = grey(shape);
    model.instances[0].transform = transform;
    model
}

fn baked(shape: &Shape, transform: Mat4) -> Model {
    let mut shape = shape
        .clone()
        .mapped(|point| transform.transform_point3(point.into()).into());
    if transform.determinant() < 0.0 {
        shape.indices.reverse();
    }
    grey(&shape)
}

#[test]
fn any_scale_and_any_distance_from_the_origin_look_alike() {
    let (step, near) = (shapes::step(), Shot::corner(View::Normal));
    validated(|rig| {
        for method in ROUNDING {
            let expected = rig.snap(&grey(&step), method, &near);
            for (scale, offset) in [(1e-4, 0.0), (1e5, 0.0), (1.0, 65536.0)] {
                let transform = Mat4::from_translation(Vec3::splat(offset))
                    * Mat4::from_scale(Vec3::splat(scale));
                let shot = near.with(|shot| {
                    shot.camera.eye = shot.camera.eye * f64::from(scale) + f64::from(offset);
                    shot.camera.target += f64::from(offset);
                    shot.settings.radius *= scale;
                });
                for model in [baked(&step, transform), placed(&step, transform)] {
                    let error = rig.snap(&model, method, &shot).degrees_from(&expected);
                    assert!(
                        error < 0.5,
                        "{method:?} at {scale} and {offset}: {error} degrees"
                    );
                }
            }
        }
    });
}

#[test]
fn positions_are_the_worlds_own() {
    validated(|rig| {
        let offset = Vec3::new(1000.0, -2000.0, 30.0);
        let shot = Shot::front(View::Position).with(|shot| {
            shot.camera.eye += offset.as_dvec3();
            shot.camera.target += offset.as_dvec3();
        });
        let photo = rig.snap(
            &placed(&shapes::cube(), Mat4::from_translation(offset)),
            Method::Flat,
            &shot,
        );
        let corner = 1.0 - 1.0 / shot.size as f32;
        assert_near(
            photo.at(-1.0, 1.0),
            offset + Vec3::new(-corner, corner, 1.0),
            3e-4,
        );
    });
}

#[test]
fn stretched_and_mirrored_instances_keep_their_world_width() {
    validated(|rig| {
        for scale in [[4.0, 0.5, 1.0], [-4.0, 0.5, 1.0], [-2.0, 2.0, 2.0]].map(Vec3::from) {
            // Scaling brings each back to the cube from -1 to 1.
            let shape = shapes::cube().mapped(|point| (Vec3::from(point) / scale.abs()).into());
            let model = placed(&shape, Mat4::from_scale(scale));
            // Classic keeps its width, but its packed normals lean with the stretch.
            for (method, view) in [(Method::Field, View::Normal), (Method::Classic, View::Mask)] {
                let shot = Shot::front(view);
                let expected = rig.snap(&grey(&shapes::cube()), method, &shot);
                let photo = rig.snap(&model, method, &shot);
                for inset in [0.01, 0.06, 0.11, 0.2] {
                    for (x, y) in [(1.0 - inset, 0.1), (0.1, 1.0 - inset)] {
                        assert_near(photo.at(x, y), expected.at(x, y), 0.01);
                    }
                }
            }
        }
    });
}

#[test]
fn copies_and_instances_draw_alike_and_only_where_they_are() {
    let places = [[-0.5, 0.5], [0.9, -0.5], [40.0, 0.0]].map(|[x, y]| {
        Mat4::from_translation(Vec3::new(x, y, 0.0)) * Mat4::from_scale(Vec3::splat(0.4))
    });
    validated(|rig| {
        let shot = Shot::front(View::Normal).with(|shot| shot.settings.radius = 0.1);
        let mut model = grey(&shapes::cube());
        let single = rig.load(model.clone(), Method::Field);
        let frame = Frame {
            copies: &places,
            ..single.frame(&shot)
        };
        let copied = rig.develop(&frame, &shot, PixelFormat::Float);
        model.instances = places.map(|place| Instance::new(0, place)).to_vec();
        assert!(rig.snap(&model, Method::Field, &shot).degrees_from(&copied) < 0.5);
        let coverage = [(-0.5, 0.5), (0.99, -0.5), (0.5, 0.5)].map(|(x, y)| copied.rgba(x, y).w);
        assert_eq!(coverage, [1.0, 1.0, 0.0]);
    });
}

/// Two small cubes as one object, each on its own joint. The file's units are a hundredth of the world's.
fn skinned_pair(moves: [Transform; 2]) -> (Model, Model) {
    let cube = shapes::cube().mapped(|point| point.map(|x| 0.006 * x));
    let cubes = [
        cube.clone().moved([-1.0, 0.0, 0.0]),
        cube.clone().moved([1.0, 0.0, 0.0]),
    ];
    let mut skinned = grey(&cubes[0].clone().joined(&cubes[1]));
    skinned.objects[0].joints = (0..16).map(|vertex| [vertex / 8, 0, 0, 0]).collect();
    skinned.objects[0].weights = vec![[1.0, 0.0, 0.0, 0.0]; 16];
    skinned.nodes = moves
        .map(|transform| Node {
            transform,
            ..Node::default()
        })
        .to_vec();
    let inverse_binds = [1.0, -1.0]
        .map(|x| Mat4::from_translation(Vec3::X * x))
        .to_vec();
    skinned.skins = vec![Skin {
        joints: vec![0, 1],
        inverse_binds,
    }];
    skinned.instances[0].skin = Some(0);

    let mut rigid = grey(&cube);
    rigid.instances = moves
        .map(|transform| Instance::new(0, transform.matrix()))
        .to_vec();
    (skinned, rigid)
}

#[test]
fn skinning_carries_the_rest_bevel_into_the_pose() {
    let moves = [(-0.8, 0.7), (0.8, -1.9)].map(|(x, angle)| Transform {
        translation: Vec3::X * x,
        rotation: Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), angle),
        scale: Vec3::splat(100.0),
    });
    let (skinned, rigid) = skinned_pair(moves);
    validated(|rig| {
        for method in [
            Method::Field,
            Method::Classic,
            Method::Article,
            Method::Chamfer,
        ] {
            let shot = Shot::corner(View::Normal);
            let error = rig
                .snap(&skinned, method, &shot)
                .degrees_from(&rig.snap(&rigid, method, &shot));
            assert!(error < 1.0, "{method:?}: {error} degrees");
        }
    });
}

#[test]
fn a_skinned_mesh_is_wound_as_its_node_says() {
    let mirror = Transform {
        scale: Vec3::new(-1.0, 1.0, 1.0),
        ..Transform::default()
    };
    let cube = shapes::cube()
        .mapped(|point| point.map(|x| 0.6 * x))
        .unshared();
    let analysis = bevel_core::Analysis::new(&cube.mesh(), &Default::default()).unwrap();
    let cube = Shape {
        normals: analysis.corner_normals().to_vec(),
        ..cube
    };
    // The cube is its own mirror image, so a file that keeps to glTF shows the same in every case.
    let rigged = |mirrored: [bool; 2]| {
        let mut model = grey(&cube);
        let object = &mut model.objects[0];
        (object.joints, object.weights) = (vec![[0; 4]; 36], vec![[1.0, 0.0, 0.0, 0.0]; 36]);
        if mirrored[0] != mirrored[1] {
            object.indices.reverse();
        }
        model.nodes = Vec::from(mirrored.map(|mirrored| Node {
            transform: if mirrored {
                mirror
            } else {
                Transform::default()
            },
            ..Node::default()
        }));
        model.skins = vec![Skin {
            joints: vec![1],
            inverse_binds: vec![Mat4::IDENTITY],
        }];
        (model.instances[0].node, model.instances[0].skin) = (Some(0), Some(0));
        model
    };
    validated(|rig| {
        for (method, mirrored) in [
            (Method::Classic, [true, true]),
            (Method::Chamfer, [true, true]),
            (Method::Field, [true, true]),
            (Method::Field, [true, false]),
            (Method::Field, [false, true]),
            (Method::Flat, [true, false]),
            (Method::Flat, [false, true]),
        ] {
            let shot = Shot::corner(View::Normal);
            let error = rig
                .snap(&rigged(mirrored), method, &shot)
                .degrees_from(&rig.snap(&grey(&cube), method, &shot));
            assert!(error < 1.0, "{method:?}, {mirrored:?}: {error} degrees");
        }
    });
}

#[test]
fn morphing_moves_the_bevel_and_turns_it_with_the_normals() {
    // A square's corner, opened along y, so that a turn about y is each normal's shortest way.
    let mut shape = Shape::new(
        &[
            [-1., -1., 0.],
            [0., -1., 1.],
            [0., 1., 1.],
            [-1., 1., 0.],
            [0., -1., 1.],
            [1., -1., 0.],
            [1., 1., 0.],
            [0., 1., 1.],
        ],
        &[[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]],
    );
    let slant = std::f32::consts::FRAC_1_SQRT_2;
    shape.normals = [[[-slant, 0.0, slant]; 4], [[slant, 0.0, slant]; 4]].concat();
    let turn = Mat4::from_rotation_y(0.5);
    let offsets = |points: &[[f32; 3]]| {
        let offset = |point: Vec3| (2.0 * (turn.transform_vector3(point) - point)).to_array();
        points.iter().map(|&point| offset(point.into())).collect()
    };
    let mut model = grey(&shape);
    let target = MorphTarget {
        positions: offsets(&shape.positions),
        normals: offsets(&shape.normals),
        tangents: Vec::new(),
    };
    model.objects[0].morph_targets = vec![MorphTarget::default(), target];
    model.nodes = vec![Node {
        morph_weights: vec![0.0, 0.0],
        ..Node::default()
    }];
    model.instances[0].node = Some(0);
    let mut halfway = model.clone();
    halfway.nodes[0].morph_weights = vec![1.0, 0.5];

    validated(|rig| {
        for method in ROUNDING {
            let (mut scene, shot) = (rig.load(model.clone(), method), Shot::front(View::Normal));
            scene.pose = Pose::rest(&halfway);
            let expected = rig.snap(&placed(&shape, turn), method, &shot);
            let error = rig.shoot(&scene, &shot).degrees_from(&expected);
            assert!(error < 0.1, "{method:?}: {error} degrees");
        }
    });
}
