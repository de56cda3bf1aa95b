//! Materials as glTF defines them.

use bevel_core::shapes;
use bevel_vk::model::{AlphaMode, Instance, Material, Model, Texture, Wrap};
use bevel_vk::prepare::Method;
use bevel_vk::render::{PixelFormat, View};
use glam::{Mat4, Vec3, Vec4};

use crate::harness::*;

fn front(rig: &mut Rig, model: &Model) -> Photo {
    rig.snap(model, Method::Flat, &Shot::front(View::Color))
}

/// A square whose texture is red on the left and transparent green on the right.
fn halved(texture: Texture) -> Model {
    let material = Material {
        base_color_texture: Some(texture),
        ..unlit([1.0; 4])
    };
    let mut model = model_of(&shapes::square(), material);
    model.images = vec![image(16, 16, |x, _| {
        if x < 8 {
            [255, 0, 0, 255]
        } else {
            [0, 255, 0, 0]
        }
    })];
    model
}

#[test]
fn colour_textures_are_srgb_in_and_out() {
    validated(|rig| {
        let mut model = halved(Texture::new(0));
        model.images[0] = image(1, 1, |_, _| [10, 128, 200, 255]);
        let (scene, shot) = (rig.load(model, Method::Flat), Shot::front(View::Color));
        assert_near(
            rig.shoot(&scene, &shot).at(0.0, 0.0),
            [0.003, 0.216, 0.578],
            0.003,
        );
        let bytes = rig.develop(&scene.frame(&shot), &shot, PixelFormat::Srgb8);
        assert_near(bytes.at(0.0, 0.0), [10.0, 128.0, 200.0], 1.0);
    });
}

#[test]
fn changed_materials_share_the_textures() {
    validated(|rig| {
        let mut model = halved(Texture::new(0));
        model.images[0] = image(512, 512, |_, _| [255; 4]);
        let mut scene = rig.load(model.clone(), Method::Flat);
        let before = rig.gpu.memory_used();
        model.materials[0].base_color = [0.0, 0.5, 1.0, 1.0];
        let changed = scene
            .materials
            .with_parameters(&model, &model.materials)
            .unwrap();
        assert!(rig.gpu.memory_used() < before + 512 * 512);
        scene.materials = changed;
        assert_near(
            rig.shoot(&scene, &Shot::front(View::Color)).at(0.0, 0.0),
            [0.0, 0.5, 1.0],
            1e-3,
        );
    });
}

#[test]
fn textures_follow_their_uv_set_transform_and_wrap() {
    validated(|rig| {
        let mut reds = |wrap: Wrap, uv_set: usize| {
            let mut texture = Texture {
                uv_set,
                ..Texture::new(0)
            };
            texture.transform.scale[0] = 2.0;
            texture.sampler.wrap[0] = wrap;
            let mut model = halved(texture);
            let uvs = &mut model.objects[0].uvs;
            uvs[1] = uvs[0].iter().map(|&[u, v]| [1.0 - u, v]).collect();
            let photo = front(rig, &model);
            [-0.75, -0.25, 0.25, 0.75].map(|x| photo.at(x, 0.0).x.round() as u8)
        };
        assert_eq!(reds(Wrap::Repeat, 0), [1, 0, 1, 0]);
        assert_eq!(reds(Wrap::Mirror, 0), [1, 0, 0, 1]);
        assert_eq!(reds(Wrap::Clamp, 0), [1, 0, 0, 0]);
        assert_eq!(reds(Wrap::Clamp, 1), [0, 0, 0, 1]);
    });
}

#[test]
fn alpha_is_ignored_cut_or_blended_from_back_to_front() {
    validated(|rig| {
        let mut model = halved(Texture::new(0));
        assert_eq!(
            front(rig, &model).rgba(0.5, 0.0),
            Vec4::new(0.0, 1.0, 0.0, 1.0)
        );
        model.materials[0].alpha_mode = AlphaMode::Mask(0.5);
        let cut = front(rig, &model);
        assert_eq!([cut.rgba(-0.5, 0.0).w, cut.rgba(0.5, 0.0).w], [1.0, 0.0]);

        let glass = |color| Material {
            alpha_mode: AlphaMode::Blend,
            ..unlit(color)
        };
        let mut panes = model_of(&shapes::square(), glass([1.0, 0.0, 0.0, 0.5]));
        panes.materials.push(glass([0.0, 0.0, 1.0, 0.5]));
        panes.objects.push(panes.objects[0].clone());
        panes.objects[1].primitives[0].material = 1;
        panes
            .instances
            .push(Instance::new(1, Mat4::from_translation(Vec3::NEG_Z)));
        assert_eq!(
            front(rig, &panes).rgba(0.0, 0.0),
            Vec4::new(0.5, 0.0, 0.25, 0.75)
        );
    });
}

#[test]
fn only_double_sided_materials_show_their_backs() {
    validated(|rig| {
        let mut model = grey(&shapes::square());
        let behind = Shot::front(View::Normal).with(|shot| shot.camera.eye.z *= -1.0);
        assert_eq!(rig.snap(&model, Method::Flat, &behind).covered().count(), 0);
        model.materials[0].double_sided = true;
        assert_near(
            rig.snap(&model, Method::Flat, &behind).at(0.0, 0.0),
            Vec3::NEG_Z,
            1e-4,
        );
    });
}

#[test]
fn finish_occlusion_and_emission_textures_equal_their_factors() {
    validated(|rig| {
        let mut shot = Shot::front(View::Color);
        shot.settings.lighting.key = 0.0;
        let plain = Material {
            metallic: 0.8,
            roughness: 0.4,
            ..Material::default()
        };
        let expected = rig.snap(&model_of(&shapes::square(), plain), Method::Flat, &shot);
        let material = Material {
            metallic: 1.0,
            roughness: 1.0,
            emissive: [2.0, 0.0, 0.0],
            metallic_roughness_texture: Some(Texture::new(0)),
            occlusion_texture: Some(Texture::new(0)),
            emissive_texture: Some(Texture::new(0)),
            ..Material::default()
        };
        let mut model = model_of(&shapes::square(), material);
        model.images = vec![image(1, 1, |_, _| [128, 102, 204, 255])];
        let lit = expected.at(0.0, 0.0) * 0.502 + Vec3::X * 2.0 * 0.216;
        assert_near(
            rig.snap(&model, Method::Flat, &shot).at(0.0, 0.0),
            lit,
            0.005,
        );
    });
}

#[test]
fn a_normal_map_keeps_its_handedness_in_a_mirror() {
    validated(|rig| {
        let material = Material {
            normal_texture: Some(Texture::new(0)),
            ..Material::default()
        };
        let mut model = model_of(&shapes::square(), material);
        model.images = vec![image(1, 1, |_, _| [191, 191, 218, 255])];
        for x in [1.0, -1.0] {
            model.instances[0].transform = Mat4::from_scale(Vec3::new(x, 1.0, 1.0));
            let photo = rig.snap(&model, Method::Flat, &Shot::front(View::Normal));
            assert_near(photo.at(0.0, 0.0), [0.5 * x, 0.5, 0.71], 0.01);
        }
    });
}
