//! Choosing a device, its limits, and input that must never reach it.

use std::assert_matches;

use bevel_core::shapes;
use bevel_vk::gpu::{Error, Gpu, GpuOptions};
use bevel_vk::model::{Model, Texture};
use bevel_vk::prepare::{Method, Recipe};
use bevel_vk::render::*;

use crate::harness::*;

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, reason: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(
        message.contains(reason) && !message.contains('\n'),
        "{message}"
    );
}

#[test]
fn a_device_is_chosen_by_part_of_its_name() {
    let called = |name: &str| {
        Gpu::new(&GpuOptions {
            device: Some(name.into()),
            ..GpuOptions::default()
        })
    };
    let name = Gpu::new(&GpuOptions::default())
        .unwrap()
        .info()
        .name
        .clone();
    assert_eq!(called(&name[1..].to_uppercase()).unwrap().info().name, name);
    assert_refused(called("abacus"), &name);
}

#[test]
fn pictures_past_the_devices_limits_are_refused() {
    validated(|rig| {
        let canvas = |size, samples| Canvas::new(&rig.gpu, size, samples, PixelFormat::Float);
        let longest = rig.gpu.info().max_size;
        assert_refused(canvas([longest + 1, 1], 1), &longest.to_string());
        assert_refused(canvas([8, 0], 1), "is 0");
        assert_refused(canvas([8, 8], 3), "3 samples");
        assert_refused(canvas([8, 8], 0), "0 samples");
        assert_refused(canvas([8, 8], 1).unwrap().read(), "nothing has been drawn");
    });
}

#[test]
fn running_out_of_memory_is_an_error_that_leaves_everything_working() {
    let options = GpuOptions {
        memory_limit: Some(4 << 20),
        ..GpuOptions::default()
    };
    validated_with(options, |rig| {
        let scene = rig.load(grey(&shapes::cube()), Method::Field);
        let huge = Canvas::new(&rig.gpu, [480, 480], 1, PixelFormat::Float);
        assert_matches!(huge.err(), Some(Error::OutOfMemory));
        // The shadow map does not fit either.
        let mut shot = Shot::front(View::Color);
        let mut canvas = Canvas::new(&rig.gpu, [8, 8], 1, PixelFormat::Float).unwrap();
        assert_matches!(
            rig.renderer.draw(&scene.frame(&shot), &mut canvas),
            Err(Error::OutOfMemory)
        );
        shot.settings.lighting.shadows = false;
        assert!(rig.shoot(&scene, &shot).at(0.0, 0.0).x > 0.0);
    });
}

#[test]
fn a_saved_pipeline_cache_draws_the_same_even_when_damaged() {
    let draw = |pipeline_cache| {
        let mut results = None;
        validated_with(
            GpuOptions {
                pipeline_cache,
                ..GpuOptions::default()
            },
            |rig| {
                let photo = rig.snap(
                    &grey(&shapes::cube()),
                    Method::Flat,
                    &Shot::corner(View::Normal),
                );
                results = Some((photo, rig.gpu.pipeline_cache().unwrap()));
            },
        );
        results.unwrap()
    };
    let (photo, saved) = draw(Vec::new());
    assert!(draw(saved[..saved.len() - 1].to_vec()).0 == photo);
    assert!(draw(saved).0 == photo);
}

#[test]
fn objects_that_would_be_read_out_of_bounds_are_refused() {
    type Damage = fn(&mut PreparedObject);
    let cases: [(Method, Damage, &str); 6] = [
        (
            Method::Flat,
            |it| it.object.to_mut().indices[4] = 99,
            "past its last vertex",
        ),
        (
            Method::Flat,
            |it| it.object.to_mut().primitives[0].indices.end += 3,
            "past its last triangle",
        ),
        (
            Method::Flat,
            |it| it.object.to_mut().normals.clear(),
            "needs a normal",
        ),
        (
            Method::Flat,
            |it| it.object.to_mut().widths.push(1.0),
            "different lengths",
        ),
        (
            Method::Flat,
            |it| it.bevel = BevelData::Field(vec![7; 64]),
            "field",
        ),
        (Method::Article, draw_as_compact, "compact"),
    ];
    validated(|rig| {
        let source = rig.load(grey(&shapes::cube()), Method::Flat).source;
        for (method, damage, reason) in cases {
            let mut objects = source.prepare(&Recipe::new(method, RADIUS)).unwrap();
            damage(&mut objects[0]);
            assert_refused(Geometry::upload(&rig.gpu, &objects), reason);
        }
    });
}

fn draw_as_compact(object: &mut PreparedObject) {
    if let BevelData::Classic { layout, .. } = &mut object.bevel {
        *layout = ClassicLayout::Compact;
    }
}

#[test]
fn frames_and_materials_that_do_not_fit_together_are_refused() {
    validated(|rig| {
        let (cube, shot) = (
            rig.load(grey(&shapes::cube()), Method::Flat),
            Shot::front(View::Normal),
        );
        let empty = rig.load(Model::default(), Method::Flat);
        let mut canvas = Canvas::new(&rig.gpu, [8, 8], 1, PixelFormat::Float).unwrap();
        let mut draw = |frame| rig.renderer.draw(&frame, &mut canvas);
        let frame = cube.frame(&shot);
        assert_refused(
            draw(Frame {
                geometry: &empty.geometry,
                ..frame
            }),
            "from its model",
        );
        assert_refused(
            draw(Frame {
                materials: &empty.materials,
                ..frame
            }),
            "from its model",
        );
        assert_refused(
            draw(cube.frame(&shot.with(|shot| shot.camera.eye.z = 0.0))),
            "camera",
        );
        draw(frame).unwrap();

        let mut model = grey(&shapes::cube());
        model.materials[0].base_color_texture = Some(Texture::new(0));
        assert_refused(Materials::upload(&rig.gpu, &model), "no image 0");
        model.images.push(image(4, 4, |_, _| [0; 4]));
        model.materials[0].bevel.atlas = Some([8, 1]);
        assert_refused(Materials::upload(&rig.gpu, &model), "8x1 tiles");
    });
}
