//! The bevel's own materials, each for the field and the classic method alike.

use bevel_core::shapes;
use bevel_vk::model::{BevelMaterial, Material, Model, Texture, WornPaint};
use bevel_vk::prepare::Method;
use bevel_vk::render::{Rims, View};
use glam::Vec3;

use crate::harness::*;

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];
/// The outermost pixel of a face.
const EDGE: f32 = 0.999;

fn for_both_methods(test: impl Fn(&mut Rig, Method)) {
    validated(|rig| {
        [Method::Field, Method::Classic]
            .into_iter()
            .for_each(|method| test(rig, method))
    });
}

/// A cube with a blue texture and red vertices, which opts in to coloured edges.
fn edged_cube(texture_alpha: u8, vertex_alpha: f32) -> Model {
    let material = Material {
        base_color_texture: Some(Texture::new(0)),
        bevel: BevelMaterial {
            colored_edges: true,
            ..BevelMaterial::default()
        },
        ..unlit([1.0; 4])
    };
    let mut model = model_of(&shapes::cube().unshared(), material);
    model.images = vec![image(2, 2, |_, _| [0, 0, 255, texture_alpha])];
    model.objects[0].colors = vec![[1.0, 0.0, 0.0, vertex_alpha]; 36];
    model
}

#[test]
fn a_texture_blends_to_the_vertex_colour_at_edges_only_by_choice() {
    for_both_methods(|rig, method| {
        let (mut model, shot) = (edged_cube(255, 1.0), Shot::front(View::Color));
        let photo = rig.snap(&model, method, &shot);
        assert_near(photo.at(0.0, 0.0), BLUE, 1e-3);
        assert_near(photo.at(EDGE, 0.0), RED, 0.01);
        let row = (0..48).map(|step| photo.at(step as f32 / 48.0, 0.0).x);
        let blended = row.filter(|red| (0.1..0.9).contains(red)).count();
        assert!(blended >= 2, "{method:?} has no blend");

        model.materials[0].bevel.colored_edges = false;
        assert_near(
            rig.snap(&model, method, &shot).at(EDGE, 0.0),
            Vec3::ZERO,
            1e-3,
        );
    });
}

#[test]
fn each_edge_has_its_own_strength() {
    let mut model = edged_cube(255, 1.0);
    let object = &mut model.objects[0];
    let strength =
        |from: [f32; 3], to: [f32; 3]| match Vec3::from(from).midpoint(to.into()).to_array() {
            [1.0, 0.0, _] => 0.0,
            [0.0, 1.0, _] => 0.5,
            _ => 1.0,
        };
    let sides = object
        .positions
        .chunks(3)
        .map(|at| [0, 1, 2].map(|k| strength(at[k], at[(k + 1) % 3])));
    object.side_strengths = sides.flat_map(|sides| [sides; 3]).collect();
    for_both_methods(|rig, method| {
        let photo = rig.snap(&model, method, &Shot::front(View::Color));
        for along in [-0.8, 0.0, 0.8] {
            assert_near(photo.at(EDGE, along), BLUE, 0.02);
            assert_near(photo.at(along, EDGE), [0.5, 0.0, 0.5], 0.02);
            assert_near(photo.at(-EDGE, along), RED, 0.02);
        }
    });
}

#[test]
fn a_painted_strength_fades_along_an_edge() {
    let mut model = edged_cube(255, 1.0);
    let object = &mut model.objects[0];
    object.edge_strengths = object
        .positions
        .iter()
        .map(|[_, y, _]| 0.5 + 0.5 * y)
        .collect();
    for_both_methods(|rig, method| {
        let photo = rig.snap(&model, method, &Shot::front(View::Color));
        assert_near(photo.at(EDGE, 0.5), [0.75, 0.0, 0.25], 0.02);
        assert_near(photo.at(EDGE, -0.5), [0.25, 0.0, 0.75], 0.02);
    });
}

#[test]
fn vertices_and_materials_scale_the_radius() {
    let mut painted = grey(&shapes::cube());
    painted.objects[0].widths = vec![0.5; 8];
    painted.materials[0].bevel.radius_scale = 0.8;
    for_both_methods(|rig, method| {
        let shot = Shot::corner(View::Normal);
        let narrow = shot.with(|shot| shot.settings.radius *= 0.4);
        let plain = rig.load(grey(&shapes::cube()), method);
        let photo = rig.snap(&painted, method, &shot);
        assert!(photo.degrees_from(&rig.shoot(&plain, &narrow)) < 0.05);
        assert!(photo.degrees_from(&rig.shoot(&plain, &shot)) > 5.0);
    });
}

#[test]
fn an_atlas_tile_repeats_without_bleeding_or_seams() {
    let material = Material {
        base_color_texture: Some(Texture::new(0)),
        bevel: BevelMaterial {
            atlas: Some([3, 2]),
            ..BevelMaterial::default()
        },
        ..unlit([1.0; 4])
    };
    let mut model = model_of(&shapes::cube(), material);
    // Tile 4 is half red and half black, among green neighbours.
    model.images = vec![image(48, 32, |x, y| match (x / 8, y / 16) {
        (2, 1) => [255, 0, 0, 255],
        (3, 1) => [0, 0, 0, 255],
        _ => [0, 255, 0, 255],
    })];
    model.objects[0].tiles = vec![4; 8];
    let repeated = |times: f32| {
        let mut model = model.clone();
        model.objects[0].uvs[0]
            .iter_mut()
            .for_each(|uv| *uv = uv.map(|at| at * times));
        model
    };
    for_both_methods(|rig, method| {
        let shot = Shot::front(View::Color);
        let near = rig.snap(&repeated(2.0), method, &shot);
        assert!(near.covered().all(|color| color.y == 0.0));
        let stripes = [-0.75, -0.25, 0.25, 0.75].map(|x| near.at(x, 0.3).x.round());
        assert_eq!(stripes, [1.0, 0.0, 1.0, 0.0]);
        // A tile smaller than a pixel is its own mean, wherever the repeats fall.
        let far = rig.snap(&repeated(1333.3), method, &shot);
        far.covered()
            .for_each(|color| assert_near(color, [0.5, 0.0, 0.0], 0.01));
    });
}

#[test]
fn a_normal_map_tilts_the_rounded_normal_and_fades_on_coloured_edges() {
    let mut model = edged_cube(255, 1.0);
    model.images.push(image(2, 2, |_, _| [128, 191, 238, 255]));
    model.materials[0].normal_texture = Some(Texture::new(1));
    let mut uncolored = model.clone();
    uncolored.materials[0].bevel.colored_edges = false;
    for_both_methods(|rig, method| {
        let shot = Shot::front(View::Normal);
        let rounded = rig
            .snap(&grey(&shapes::cube()), method, &shot)
            .at(EDGE, 0.0);
        let bumped = rig.snap(&uncolored, method, &shot);
        let tilted = |normal: Vec3| normal * 0.866 + Vec3::Y * 0.5;
        assert_near(bumped.at(0.0, 0.0), tilted(Vec3::Z), 0.01);
        assert_near(bumped.at(EDGE, 0.0), tilted(rounded), 0.01);
        let faded = rig.snap(&model, method, &shot);
        assert_near(faded.at(0.0, 0.0), tilted(Vec3::Z), 0.01);
        assert_near(faded.at(EDGE, 0.0), rounded, 0.01);
    });
}

#[test]
fn smoothness_comes_from_texture_alpha_on_faces_and_vertex_alpha_on_edges() {
    let cube = |from_alpha: bool, roughness: f32| {
        let mut model = edged_cube(204, 0.3);
        let material = &mut model.materials[0];
        (material.unlit, material.metallic, material.roughness) = (false, 1.0, roughness);
        material.bevel.smoothness_from_alpha = from_alpha;
        model
    };
    for_both_methods(|rig, method| {
        let mut snap = |model| rig.snap(&model, method, &Shot::front(View::Color));
        let [photo, smooth, rough] =
            [cube(true, 1.0), cube(false, 0.2), cube(false, 0.7)].map(&mut snap);
        for (x, like, unlike) in [(0.0, &smooth, &rough), (-EDGE, &rough, &smooth)] {
            assert_near(photo.at(x, 0.0), like.at(x, 0.0), 1e-3);
            assert!(photo.at(x, 0.0).distance(unlike.at(x, 0.0)) > 0.02);
        }
    });
}

#[test]
fn paint_wears_off_convex_edges_and_dirt_gathers_in_concave_ones() {
    let mut material = unlit([0.0, 1.0, 0.0, 1.0]);
    material.bevel.worn_paint = Some(WornPaint {
        wear: 1.0,
        dirt: 1.0,
        metal_color: RED,
        dirt_color: BLUE,
    });
    let model = model_of(&shapes::step(), material);
    for_both_methods(|rig, method| {
        let [colors, masks] =
            [View::Color, View::Mask].map(|view| rig.snap(&model, method, &Shot::corner(view)));
        for (range, expected) in [
            (0.7..1.1, RED),
            (-1.1..-0.7, BLUE),
            (0.0..1e-9, [0.0, 1.0, 0.0]),
        ] {
            let pixels = colors
                .covered()
                .zip(masks.covered())
                .filter(|(_, mask)| range.contains(&mask.x));
            let count = pixels
                .inspect(|(color, _)| assert_near(*color, expected, 0.1))
                .count();
            assert!(count > 10, "{method:?} has {count} pixels in {range:?}");
        }
    });
}

#[test]
fn rims_that_face_away_are_bent_by_default_and_clipped_by_choice() {
    for_both_methods(|rig, method| {
        let scene = rig.load(grey(&shapes::cube()), method);
        let shot = |view, rims| Shot::corner(view).with(|shot| shot.settings.rims = rims);
        let [normals, positions] =
            [View::Normal, View::Position].map(|view| rig.shoot(&scene, &shot(view, Rims::Keep)));
        let [bent, clipped, kept] = [Rims::default(), Rims::Clip, Rims::Keep]
            .map(|rims| rig.shoot(&scene, &shot(View::Color, rims)));
        let eye = Shot::corner(View::Color).camera.eye.as_vec3();
        let (mut away, mut change) = (0, 0.0);
        for at in (0..kept.pixels.len()).filter(|&at| kept.pixels[at].w > 0.0) {
            let facing = normals.pixels[at]
                .truncate()
                .dot((eye - positions.pixels[at].truncate()).normalize());
            assert_eq!(bent.pixels[at].w, 1.0);
            if facing < -0.01 {
                assert_eq!(clipped.pixels[at].w, 0.0);
                away += 1;
                change += bent.pixels[at].distance(kept.pixels[at]);
            } else if facing > 0.1 {
                assert_near(bent.pixels[at].truncate(), kept.pixels[at].truncate(), 1e-3);
                assert_near(
                    clipped.pixels[at].truncate(),
                    kept.pixels[at].truncate(),
                    1e-3,
                );
            }
        }
        assert!(
            away > 20 && change > 0.02 * away as f32,
            "{method:?}: {change} over {away} pixels"
        );
    });
}
