//! Splits, overlays, the views for debugging, and what a steady frame costs.

use bevel_core::shapes;
use bevel_vk::model::Model;
use bevel_vk::prepare::Method;
use bevel_vk::render::*;
use glam::Vec3;

use crate::harness::*;

#[test]
fn each_side_of_a_split_is_that_methods_own_picture() {
    validated(|rig| {
        let shot = Shot::corner(View::Color);
        let [left, right] =
            [Method::Field, Method::Chamfer].map(|method| rig.load(grey(&shapes::step()), method));
        let whole = [&left, &right].map(|scene| rig.shoot(scene, &shot));
        assert!(whole[0] != whole[1]);
        for at in [0.0, 0.25, 1.0] {
            let split = Some(Split {
                geometry: &right.geometry,
                at,
            });
            let photo = rig.develop(
                &Frame {
                    split,
                    ..left.frame(&shot)
                },
                &shot,
                PixelFormat::Float,
            );
            for (index, pixel) in photo.pixels.iter().enumerate() {
                let side = usize::from((index % photo.size) as f32 >= at * photo.size as f32);
                assert_eq!(*pixel, whole[side].pixels[index]);
            }
        }
    });
}

#[test]
fn the_wireframe_shows_diagonals_and_the_creases_do_not() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::cuboid([-0.8; 3], [0.8; 3])), Method::Field);
        // The faces are grey, so any colour is a line.
        let lines = |photo: &Photo, x: f32| {
            let around = (-2..=2).map(|step| photo.at(x + step as f32 / 48.0, 0.3));
            around.filter(|color| color.x != color.z).count() > 0
        };
        let [creases, wires] =
            [View::Creases, View::Wireframe].map(|view| rig.shoot(&scene, &Shot::front(view)));
        assert!(lines(&creases, 0.8) && lines(&wires, 0.8));
        assert!(!lines(&creases, 0.3) && !lines(&creases, -0.3));
        assert!(lines(&wires, 0.3) != lines(&wires, -0.3));
    });
}

#[test]
fn the_cost_is_zero_away_from_creases() {
    validated(|rig| {
        let photo = rig.snap(
            &grey(&shapes::cube()),
            Method::Field,
            &Shot::front(View::Cost),
        );
        assert_eq!(photo.at(0.3, 0.0).x, 0.0);
        assert!(photo.at(0.98, 0.0).x >= 2.0);
    });
}

#[test]
fn normals_reach_bytes_without_the_srgb_curve_or_dark_fringes() {
    validated(|rig| {
        let scene = rig.load(grey(&shapes::square()), Method::Flat);
        let shot = Shot::corner(View::Normal).with(|shot| shot.samples = 4);
        let photo = rig.develop(&scene.frame(&shot), &shot, PixelFormat::Srgb8);
        assert!(
            photo
                .pixels
                .iter()
                .any(|pixel| (1.0..255.0).contains(&pixel.w))
        );
        photo
            .covered()
            .for_each(|bytes| assert_near(bytes, [127.5, 127.5, 255.0], 3.0));
    });
}

/// One textured square over the whole of a 96-pixel picture, clipped to its left three quarters.
fn panel() -> Overlay {
    let vertex = |uv: [f32; 2]| OverlayVertex {
        position: uv.map(|at| at * 96.0),
        uv,
        color: [255, 128, 255, 255],
    };
    Overlay {
        vertices: [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(vertex)
            .to_vec(),
        indices: vec![0, 1, 2, 0, 2, 3],
        draws: vec![OverlayDraw {
            texture: 7,
            clip: [0, 0, 72, 1000],
            indices: 0..6,
            first_vertex: 0,
        }],
    }
}

#[test]
fn an_overlay_is_tinted_patched_and_clipped_over_an_empty_model() {
    validated(|rig| {
        let scene = rig.load(Model::default(), Method::Field);
        let (overlay, shot) = (
            panel(),
            Shot::front(View::Color).with(|shot| shot.samples = 4),
        );
        let frame = Frame {
            overlay: Some(&overlay),
            ..scene.frame(&shot)
        };
        let bare = rig.develop(&frame, &shot, PixelFormat::Srgb8);
        rig.renderer
            .set_overlay_texture(7, None, [2, 2], &[255; 16])
            .unwrap();
        rig.renderer
            .set_overlay_texture(7, Some([0, 1]), [1, 1], &[0, 0, 200, 255])
            .unwrap();
        assert!(
            rig.renderer
                .set_overlay_texture(7, Some([2, 1]), [1, 1], &[0; 4])
                .is_err()
        );
        let photo = rig.develop(&frame, &shot, PixelFormat::Srgb8);
        assert_near(photo.at(-0.9, 0.9), [255.0, 128.0, 255.0], 1.0);
        assert_near(photo.at(-0.9, -0.9), Vec3::Z * 200.0, 1.0);
        assert_eq!(photo.at(0.6, 0.0), bare.at(0.6, 0.0));
        rig.renderer.free_overlay_texture(7);
        assert!(rig.develop(&frame, &shot, PixelFormat::Srgb8) == bare);
    });
}

#[test]
fn a_steady_frame_is_timed_and_allocates_nothing() {
    validated(|rig| {
        let [left, right] =
            [Method::Field, Method::Classic].map(|method| rig.load(grey(&shapes::step()), method));
        let (overlay, shot) = (panel(), Shot::corner(View::Color));
        rig.renderer
            .set_overlay_texture(7, None, [1, 1], &[9; 4])
            .unwrap();
        let mut frame = Frame {
            split: Some(Split {
                geometry: &right.geometry,
                at: 0.5,
            }),
            overlay: Some(&overlay),
            ..left.frame(&shot)
        };
        let mut canvas = Canvas::new(&rig.gpu, [64, 48], 4, PixelFormat::Srgb8).unwrap();
        let times = rig.renderer.draw(&frame, &mut canvas).unwrap();
        assert!(
            times.scene_ms > 0.0
                && times.shadow_ms > 0.0
                && times.total_ms >= times.scene_ms + times.shadow_ms
        );

        let memory = rig.gpu.memory_used();
        frame.camera.eye.x += 1.0;
        frame.settings.radius *= 0.5;
        let allocations = allocation_counter::measure(|| {
            rig.renderer.draw(&frame, &mut canvas).unwrap();
        });
        assert_eq!(
            (allocations.count_total, rig.gpu.memory_used()),
            (0, memory)
        );
    });
}

#[cfg(feature = "shaderc")]
#[test]
fn an_edited_shader_is_reloaded_and_a_broken_one_leaves_the_last_good() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in shaders::SOURCES {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let edit = |seconds, to: &str| {
        let path = folder.path().join("benchmark.frag");
        let source = shaders::source("benchmark.frag").unwrap();
        std::fs::write(&path, source.replace("encodeLinear(light)", to)).unwrap();
        // Two edits can fall within one tick of the file system's clock.
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        std::fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(time)
            .unwrap();
    };
    validated(|rig| {
        let scene = rig.load(grey(&shapes::cube()), Method::Flat);
        let shot = Shot::front(View::Color).with(|shot| shot.settings.look = Look::Benchmark);
        rig.renderer.watch_shaders(folder.path());
        assert_ne!(rig.shoot(&scene, &shot).at(0.0, 0.0), Vec3::X);
        assert!(!rig.renderer.reload_shaders().unwrap());

        edit(1, "light * 0.0 + vec3(1, 0, 0)");
        assert!(rig.renderer.reload_shaders().unwrap());
        assert_eq!(rig.shoot(&scene, &shot).at(0.0, 0.0), Vec3::X);

        edit(2, "misspelt");
        let error = rig.renderer.reload_shaders().unwrap_err().to_string();
        assert!(
            error.contains("benchmark.frag") && error.contains("misspelt"),
            "{error}"
        );
        assert_eq!(rig.shoot(&scene, &shot).at(0.0, 0.0), Vec3::X);
    });
}
