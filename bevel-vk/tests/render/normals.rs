//! The GPU's normals against bevel-core's blends on the CPU.

use bevel_core::classic::{ArticleVaryings, Varyings, Vertex};
use bevel_core::field::{COARSE_FROM, Edges, FieldView, GONE_FROM, Profile, Query, Style};
use bevel_core::shapes::{self, Shape};
use bevel_vk::model::Model;
use bevel_vk::prepare::{Method, Recipe};
use bevel_vk::render::{BevelData, Lens, Look, View};
use glam::{Mat3, Mat4, Quat, Vec3};

use crate::harness::*;

const TOLERANCE_DEGREES: f32 = 0.1;

/// Convex and concave edges, and a smooth-sided post that crosses a face.
fn step_with_post() -> Model {
    let post =
        shapes::cylinder(16).mapped(|[x, y, z]| [0.35 * x - 0.3, 0.35 * y - 0.2, 0.4 * z + 1.1]);
    grey(&shapes::step().joined(&post))
}

/// What the CPU needs to know of a pixel, in world space.
struct Pixel {
    position: Vec3,
    own_normal: Vec3,
    normal: Vec3,
    mask: f32,
}

fn pixels(rig: &mut Rig, scene: &Scene, shot: &Shot) -> Vec<Pixel> {
    let showing = |view| shot.with(|shot| shot.settings.view = view);
    let flat = rig.load(scene.source.model().clone(), Method::Flat);
    let [positions, own] =
        [View::Position, View::Normal].map(|view| rig.shoot(&flat, &showing(view)));
    let [normals, masks] = [View::Normal, View::Mask].map(|view| rig.shoot(scene, &showing(view)));
    let covered = (0..own.pixels.len()).filter(|&at| own.pixels[at].w > 0.0);
    let pixel = |at: usize| Pixel {
        position: positions.pixels[at].truncate(),
        own_normal: own.pixels[at].truncate(),
        normal: normals.pixels[at].truncate(),
        mask: masks.pixels[at].x,
    };
    covered.map(pixel).collect()
}

fn assert_matches(pixels: &[Pixel], what: &str, blend: impl Fn(&Pixel) -> (Vec3, f32)) {
    let tilted = pixels
        .iter()
        .filter(|pixel| degrees(pixel.normal, pixel.own_normal) > 1.0);
    assert!(tilted.count() > 20, "{what}: hardly any bevel was drawn");
    for pixel in pixels {
        let (normal, mask) = blend(pixel);
        let error = degrees(normal, pixel.normal);
        assert!(
            error < TOLERANCE_DEGREES,
            "{what}: {error} degrees off at {}",
            pixel.position
        );
        assert!(
            (mask - pixel.mask).abs() < 0.02,
            "{what}: mask {} is not {mask}",
            pixel.mask
        );
    }
}

/// A pixel's size on a plane with this normal. Filtered shots are orthographic, which makes it exact.
fn footprint(shot: &Shot, normal: Vec3) -> f32 {
    let (Lens::Orthographic { height }, true) = (shot.camera.lens, shot.settings.filter) else {
        return 0.0;
    };
    let cosine = normal.dot((shot.camera.eye - shot.camera.target).normalize().as_vec3());
    height / shot.size as f32 * (0.5 + 0.5 / (cosine * cosine)).sqrt()
}

fn filtered(pixels_per_radius: f32) -> Shot {
    Shot::corner(View::Normal).with(|shot| {
        shot.camera.lens = Lens::Orthographic { height: 3.6 };
        shot.settings.filter = true;
        shot.settings.radius = pixels_per_radius * 3.6 / shot.size as f32;
    })
}

fn assert_field_matches(rig: &mut Rig, scene: &Scene, shot: &Shot, what: &str) {
    let words = scene.source.field(0, RADIUS).unwrap().words;
    let field = FieldView::new(&words).unwrap();
    let to_world = scene.pose.instances[0];
    let linear = Mat3::from_mat4(to_world);
    assert_matches(&pixels(rig, scene, shot), what, |pixel| {
        let position = to_world.inverse().transform_point3(pixel.position);
        let normal = (linear.transpose() * pixel.own_normal).normalize();
        let query = Query {
            footprint: footprint(shot, pixel.own_normal),
            stretch: (linear != Mat3::IDENTITY).then(|| linear.to_cols_array_2d()),
            ..Query::new(position.into(), normal.into(), shot.settings.radius)
        };
        let bevel = field.blend(&query, &shot.settings.style);
        (
            linear.inverse().transpose() * Vec3::from(bevel.normal),
            bevel.mask,
        )
    });
}

#[test]
fn field_matches_the_cpu_in_each_style() {
    let soft = Style::default();
    let styles = [
        soft,
        Style {
            profile: Profile::Round,
            ..soft
        },
        Style {
            profile: Profile::Flat,
            ..soft
        },
        Style {
            edges: Edges::Convex,
            ..soft
        },
        Style {
            edges: Edges::Concave,
            ..soft
        },
        Style {
            min_angle: 60.0,
            ..soft
        },
        Style {
            joints: false,
            ..soft
        },
    ];
    validated(|rig| {
        let scene = rig.load(step_with_post(), Method::Field);
        for style in styles {
            let shot = Shot::corner(View::Normal).with(|shot| shot.settings.style = style);
            assert_field_matches(rig, &scene, &shot, &format!("{style:?}"));
        }
    });
}

#[test]
fn field_matches_the_cpu_at_a_smaller_radius_and_filtered() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::step()), Method::Field);
        let narrow = Shot::corner(View::Normal).with(|shot| shot.settings.radius = 0.4 * RADIUS);
        assert_field_matches(rig, &scene, &narrow, "narrow");
        for width in [0.3, 0.45, 0.9, 1.5, 4.0] {
            assert_field_matches(rig, &scene, &filtered(width), &format!("{width} pixels"));
        }
    });
}

#[test]
fn field_matches_the_cpu_where_cells_have_several_pages() {
    let stud = |place: u32| {
        let (x, y) = (0.09 * (place % 6) as f32, 0.09 * (place / 6) as f32);
        shapes::cuboid([x, y, 0.9], [x + 0.05, y + 0.05, 1.03 + 0.2 * x])
    };
    let studded = (0..36).fold(shapes::cube(), |shape, place| shape.joined(&stud(place)));
    validated(|rig| {
        let scene = rig.load(grey(&studded), Method::Field);
        assert!(scene.source.field(0, RADIUS).unwrap().report.densest_cell > 64);
        assert_field_matches(rig, &scene, &Shot::corner(View::Normal), "unfiltered");
    });
}

#[test]
fn a_faded_field_draws_as_flat() {
    validated(|rig| {
        let [field, flat] = [Method::Field, Method::Flat]
            .map(|method| rig.snap(&step_with_post(), method, &filtered(0.99 / GONE_FROM)));
        assert_eq!(field.pixels, flat.pixels);
    });
}

#[test]
fn a_long_lens_filters_as_an_orthographic_one() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::step()), Method::Field);
        let parallel = filtered(1.5);
        let long = parallel.with(|shot| {
            let away = (shot.camera.eye - shot.camera.target).normalize();
            shot.camera.eye = shot.camera.target + away * 3000.0;
            let vertical_fov = (3.6f32 / 3000.0).to_degrees();
            shot.camera.lens = Lens::Perspective { vertical_fov };
        });
        let unfiltered = long.with(|shot| shot.settings.filter = false);
        let [parallel, long, unfiltered] =
            [parallel, long, unfiltered].map(|shot| rig.shoot(&scene, &shot));
        let changed = |photo: &Photo| {
            let pairs = photo.pixels.iter().zip(&parallel.pixels);
            pairs.filter(|(a, b)| a.distance(**b) > 0.03).count()
        };
        assert!(10 * changed(&long) < changed(&unfiltered));
    });
}

#[test]
fn field_matches_the_cpu_when_stretched_and_mirrored() {
    validated(|rig| {
        let mut model = step_with_post();
        let (scale, turn) = (Vec3::new(-1.2, 0.6, 0.9), Quat::from_rotation_y(0.3));
        model.instances[0].transform =
            Mat4::from_scale_rotation_translation(scale, turn, Vec3::Y * 0.1);
        let scene = rig.load(model, Method::Field);
        assert_field_matches(rig, &scene, &Shot::corner(View::Normal), "stretched");
    });
}

#[test]
fn a_radius_past_the_built_one_stops_there() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::step()), Method::Field);
        let shot = Shot::corner(View::Normal);
        let beyond = shot.with(|shot| shot.settings.radius *= 3.0);
        assert!(
            rig.shoot(&scene, &shot)
                .degrees_from(&rig.shoot(&scene, &beyond))
                < 0.01
        );
    });
}

/// The triangle that a pixel lies in, and where.
fn locate<'a>(triangles: &'a [[Vertex; 3]], pixel: &Pixel) -> (&'a [Vertex; 3], [f32; 3]) {
    let placed = triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
        let normal = (b - a).cross(c - a).normalize();
        let along = Mat3::from_cols(b - a, c - a, normal).inverse() * (pixel.position - a);
        let shares = Vec3::new(1.0 - along.x - along.y, along.x, along.y);
        let misfit =
            along.z.abs() - shares.min_element().min(0.0) + normal.distance(pixel.own_normal);
        (misfit, triangle, shares.to_array())
    });
    let (_, triangle, shares) = placed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    (triangle, shares)
}

fn assert_classic_matches(rig: &mut Rig, method: Method, shot: &Shot) {
    let scene = rig.load(grey(&shapes::step()), method);
    let prepared = scene.source.prepare(&Recipe::new(method, RADIUS)).unwrap();
    let BevelData::Classic { layout, classic } = &prepared[0].bevel else {
        panic!("{method:?} is a classic method");
    };
    let vertices = layout.packing().unwrap().0.read(&classic.vertices).unwrap();
    assert_matches(
        &pixels(rig, &scene, shot),
        &format!("{method:?}"),
        |pixel| {
            let (triangle, shares) = locate(vertices.as_chunks().0, pixel);
            let blend = match method {
                Method::Article => ArticleVaryings::at(triangle, shares).blend(),
                _ => Varyings::at(triangle, shares)
                    .blend(shot.settings.radius, footprint(shot, pixel.own_normal)),
            };
            (blend.normal.into(), blend.mask)
        },
    );
}

#[test]
fn classic_matches_the_cpu_in_both_layouts_and_filtered() {
    validated(|rig| {
        assert_classic_matches(rig, Method::Classic, &Shot::corner(View::Normal));
        assert_classic_matches(rig, Method::Classic, &filtered(1.5));
        assert_classic_matches(rig, Method::Classic, &filtered(0.9));
        assert_classic_matches(rig, Method::Article, &Shot::corner(View::Normal));
    });
}

/// A cube without its +z face, so that the back of the -z one shows.
fn open_box() -> Model {
    let mut shape = shapes::cube();
    let triangles = shape.indices.chunks(3);
    let kept =
        triangles.filter(|ends| ends.iter().any(|&at| shape.positions[at as usize][2] < 0.0));
    shape.indices = kept.flatten().copied().collect();
    let mut model = grey(&shape);
    model.materials[0].double_sided = true;
    model
}

#[test]
fn classic_does_not_jump_where_its_varyings_turn_lean() {
    validated(|rig| {
        let corner = Shot::corner(View::Normal).camera.eye;
        let head_on = Shot::front(View::Normal).camera.eye;
        for (model, eye) in [
            (step_with_post(), corner),
            (open_box(), corner),
            (open_box(), head_on),
        ] {
            let scene = rig.load(model, Method::Classic);
            let [lean, full] = [0.9999, 1.0001].map(|nudge| {
                let shot = filtered(nudge / COARSE_FROM).with(|shot| shot.camera.eye = eye);
                rig.shoot(&scene, &shot)
            });
            let jump = lean.degrees_from(&full);
            assert!(jump < TOLERANCE_DEGREES, "{jump} degrees, seen from {eye}");
        }
    });
}

#[test]
fn a_back_face_has_its_rounded_normal_reversed() {
    validated(|rig| {
        let mut model = grey(&shapes::cube());
        model.materials[0].double_sided = true;
        let inside = Shot::front(View::Normal).with(|shot| {
            shot.camera.eye.z = 0.001;
            shot.camera.target.z = -1.0;
            shot.camera.lens = Lens::Perspective { vertical_fov: 89.0 };
        });
        for method in [Method::Field, Method::Classic] {
            let photo = rig.snap(&model, method, &inside);
            assert_near(photo.at(0.0, 0.0), Vec3::Z, 1e-3);
            assert!(photo.at(0.98, 0.0).x < -0.3, "{method:?}");
        }
    });
}

#[test]
fn every_method_has_the_same_benchmark_shading() {
    validated(|rig| {
        let model = grey(&shapes::cube());
        let shot = Shot::corner(View::Color).with(|shot| {
            shot.settings.look = Look::Benchmark;
            shot.settings.filter = true;
        });
        let flat = rig.snap(&model, Method::Flat, &shot);
        for method in [
            Method::Field,
            Method::Classic,
            Method::Article,
            Method::Chamfer,
        ] {
            let photo = rig.snap(&model, method, &shot);
            for (x, y) in [(-0.3, -0.2), (0.45, -0.1), (0.0, 0.5)] {
                assert_near(photo.at(x, y), flat.at(x, y), 1e-3);
            }
            let pairs = photo.pixels.iter().zip(&flat.pixels);
            let changed = pairs.filter(|(a, b)| a.distance(**b) > 0.02).count();
            assert!(changed > 100, "{method:?} changed {changed} pixels");
        }
    });
}

/// Slivers far narrower than a pixel, across each of which the normal swings by 40 degrees.
fn corrugated() -> Shape {
    let mut shape = Shape::default();
    for rib in 0..=700u32 {
        let (x, lean) = (
            rib as f32 / 350.0 - 1.0,
            [-20f32, 20.0][rib as usize % 2].to_radians(),
        );
        shape.positions.extend([[x, -1.0, 0.0], [x, 1.0, 0.0]]);
        shape.normals.extend([[lean.sin(), 0.0, lean.cos()]; 2]);
    }
    shape.indices = (0..700)
        .flat_map(|rib| [0, 2, 3, 0, 3, 1].map(|at| 2 * rib + at))
        .collect();
    shape
}

#[test]
fn msaa_never_shades_a_normal_from_outside_its_triangle() {
    validated(|rig| {
        let shot = Shot::corner(View::Normal).with(|shot| shot.samples = 4);
        for method in [Method::Flat, Method::Field, Method::Classic] {
            let photo = rig.snap(&grey(&corrugated()), method, &shot);
            assert!(
                photo.pixels.iter().any(|pixel| pixel.w == 0.5),
                "edges are not smoothed"
            );
            let worst = photo
                .covered()
                .map(|normal| degrees(normal, Vec3::Z))
                .fold(0.0, f32::max);
            assert!(worst < 20.5, "{method:?} leans {worst} degrees");
        }
    });
}
