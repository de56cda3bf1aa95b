//! The environment, the key light's shadow, and the background.

use bevel_core::shapes;
use bevel_vk::model::{AlphaMode, Instance, Material, Model};
use bevel_vk::prepare::Method;
use bevel_vk::render::{Background, Panorama, PixelFormat, View};
use glam::{Mat4, Vec3};

use crate::harness::*;

fn panorama(light: impl Fn(u32) -> [f32; 3]) -> Panorama {
    let rgb = (0..64 * 32).map(|at| light(at % 64)).collect();
    Panorama {
        width: 64,
        height: 32,
        rgb,
    }
}

fn white(metallic: f32, roughness: f32) -> Material {
    Material {
        base_color: [1.0; 4],
        metallic,
        roughness,
        ..Material::default()
    }
}

#[test]
fn a_white_surface_under_an_even_sky_is_as_bright_as_the_sky() {
    validated(|rig| {
        rig.renderer
            .set_environment(Some(&panorama(|_| [0.5, 1.0, 2.0])))
            .unwrap();
        let shot = Shot::corner(View::Color).with(|shot| shot.settings.lighting.exposure = -1.0);
        for material in [white(0.0, 0.6), white(1.0, 0.0)] {
            let photo = rig.snap(&model_of(&shapes::cube(), material), Method::Field, &shot);
            photo
                .covered()
                .for_each(|color| assert_near(color, [0.25, 0.5, 1.0], 0.03));
        }
    });
}

#[test]
fn a_mirror_shows_the_panorama_as_it_is_turned() {
    validated(|rig| {
        let scene = rig.load(model_of(&shapes::square(), white(1.0, 0.0)), Method::Flat);
        let shot = Shot::front(View::Color).with(|shot| shot.settings.lighting.key = 0.0);
        let studio = rig.shoot(&scene, &shot);
        let red_ahead = panorama(|x| {
            if (16..48).contains(&x) {
                [1.0, 0.0, 0.0]
            } else {
                [0.0, 0.0, 1.0]
            }
        });
        rig.renderer.set_environment(Some(&red_ahead)).unwrap();
        assert_near(rig.shoot(&scene, &shot).at(0.0, 0.0), Vec3::Z, 0.03);
        let turned = shot.with(|shot| shot.settings.lighting.rotation = 180.0);
        assert_near(rig.shoot(&scene, &turned).at(0.0, 0.0), Vec3::X, 0.03);
        rig.renderer.set_environment(None).unwrap();
        assert!(rig.shoot(&scene, &shot) == studio);
    });
}

/// A wall that fills the picture, and a huge roof above it that the camera cannot see.
fn roofed_wall(roof: Material) -> Model {
    let mut model = grey(&shapes::square());
    model.materials.push(roof);
    model.objects.push(model.objects[0].clone());
    model.objects[1].primitives[0].material = 1;
    let lying =
        Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2) * Mat4::from_scale(Vec3::splat(12.0));
    model.instances.push(Instance::new(
        1,
        Mat4::from_translation(Vec3::new(-12.0, 20.0, 12.0)) * lying,
    ));
    model
}

#[test]
fn what_is_outside_the_picture_casts_shadows_unless_it_is_cut_away() {
    validated(|rig| {
        let mut brightness = |roof: Material, shadows: bool, key: f32| {
            let mut shot = Shot::front(View::Color);
            (shot.settings.lighting.shadows, shot.settings.lighting.key) = (shadows, key);
            rig.snap(&roofed_wall(roof), Method::Flat, &shot)
                .at(0.0, 0.0)
        };
        let lit = brightness(Material::default(), false, 1.0);
        let unlit = brightness(Material::default(), true, 0.0);
        assert!(lit.x > 1.2 * unlit.x);
        assert_near(brightness(Material::default(), true, 1.0), unlit, 1e-3);
        let hole = Material {
            alpha_mode: AlphaMode::Mask(0.5),
            base_color: [0.0; 4],
            ..Material::default()
        };
        assert_near(brightness(hole, true, 1.0), lit, 1e-3);
    });
}

#[test]
fn a_convex_shape_does_not_shadow_itself_and_the_prepass_changes_nothing() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::cube()), Method::Flat);
        let shot = Shot::corner(View::Color).with(|shot| shot.samples = 4);
        let bare = shot.with(|shot| {
            (shot.settings.lighting.shadows, shot.settings.depth_prepass) = (false, false)
        });
        let [full, bare] = [shot, bare].map(|shot| rig.shoot(&scene, &shot));
        for (full, bare) in full.pixels.iter().zip(&bare.pixels) {
            assert!(full.abs_diff_eq(*bare, 1e-3), "{full} is not {bare}");
        }
    });
}

#[test]
fn only_bytes_have_a_background_and_a_floor() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::cube()), Method::Flat);
        let mut shot = Shot::corner(View::Color).with(|shot| shot.camera.eye *= 2.0);
        let mut alphas = |shot: &Shot, format| {
            let photo = rig.develop(&scene.frame(shot), shot, format);
            photo.pixels.iter().filter(|pixel| pixel.w > 0.0).count()
        };
        let cube = alphas(&shot, PixelFormat::Float);
        assert_eq!(alphas(&shot, PixelFormat::Srgb8), 96 * 96);
        shot.settings.lighting.background = Background::Transparent;
        assert_eq!(alphas(&shot, PixelFormat::Srgb8), cube);
        shot.settings.lighting.floor = Some(-1.0);
        assert!(alphas(&shot, PixelFormat::Srgb8) > cube + 100);
        assert_eq!(alphas(&shot, PixelFormat::Float), cube);
    });
}

#[test]
fn tone_mapping_keeps_midtones_and_never_clips_a_channel() {
    validated(|rig| {
        let mut bytes = |emissive: [f32; 3]| {
            let material = Material {
                emissive,
                ..white(1.0, 0.0)
            };
            let scene = rig.load(model_of(&shapes::square(), material), Method::Flat);
            rig.renderer
                .set_environment(Some(&panorama(|_| [0.0; 3])))
                .unwrap();
            let shot = Shot::front(View::Color);
            rig.develop(&scene.frame(&shot), &shot, PixelFormat::Srgb8)
                .at(0.0, 0.0)
        };
        assert_near(bytes([0.216; 3]), [128.0; 3], 1.0);
        let (bright, brighter) = (bytes([2.0, 1.0, 0.0]), bytes([4.0, 2.0, 0.0]));
        assert!(bright.cmplt(brighter).all() && brighter.y < brighter.x && brighter.x < 255.0);
    });
}
