//! What each command does with good input.

use glam::Vec3;
use image::imageops::crop_imm;

use crate::{CUBE, Desk, covered, differences, json, succeed};

#[test]
fn inspect_counts_without_vulkan() {
    let desk = Desk::new();
    desk.write("dirty.obj", format!("{CUBE}f 1 2 6\nf 1 1 2\n"));
    let mut command = desk.bevel("inspect dirty.obj --json --radius 0.05");
    let report = json(
        command
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none"),
    );
    assert_eq!(
        [
            &report["triangles"],
            &report["creases"],
            &report["degenerate"]
        ],
        [14, 12, 1]
    );
    assert!(report["field_bytes"].as_u64().unwrap() > 0);
    assert!(report["field_build_ms"].as_f64().unwrap() > 0.0);
    assert!(
        succeed(&mut desk.bevel("inspect cube.obj --radius 1%"))
            .contains("0.017321 (1% of the diagonal)")
    );
}

#[test]
fn the_built_in_model_draws_to_a_png_and_its_radius_is_printed() {
    let desk = Desk::new();
    let printed = succeed(&mut desk.bevel("render --validate --size 64x48 -o OUT.PNG"));
    assert!(printed.contains("% of the diagonal"), "{printed}");
    let picture = desk.picture("OUT.PNG");
    assert_eq!(picture.dimensions(), (64, 48));
    assert!(
        covered(&picture)
            .iter()
            .any(|color| color.x > 2.0 * color.z + 0.1),
        "the motor is orange"
    );
}

#[test]
fn a_png_can_have_a_transparent_background() {
    let desk = Desk::new();
    for (background, alpha) in [("studio", 1.0), ("transparent", 0.0)] {
        succeed(
            desk.bevel("render cube.obj --size 32x32 -o out.png --background")
                .arg(background),
        );
        let picture = desk.picture("out.png");
        assert_eq!([picture[(0, 0)][3], picture[(16, 16)][3]], [alpha, 1.0]);
    }
}

#[test]
fn inspect_counts_what_chamfering_makes() {
    let report = json(&mut Desk::new().bevel("inspect cube.obj --json --method chamfer"));
    assert_eq!(
        [
            &report["chamfer_triangles"],
            &report["chamfer_uncut_creases"]
        ],
        [44, 0]
    );
}

#[test]
fn positions_are_raw_and_a_negative_orbit_looks_from_the_left_and_below() {
    let desk = Desk::new();
    let positions = covered(&desk.render("cube.obj --aov position --orbit -30,-19"));
    assert!(positions.len() > 2000);
    for Vec3 { x, y, z } in positions {
        assert!(
            x.abs().min(y.abs()).min((z - 1.0).abs()) < 1e-3,
            "{x} {y} {z}"
        );
    }
}

#[test]
fn z_up_looks_down_the_z_axis_from_above() {
    let normals =
        covered(&Desk::new().render("cube.obj --aov normal --method flat --up z --orbit 0,90"));
    assert!(
        !normals.is_empty()
            && normals
                .iter()
                .all(|normal| normal.abs_diff_eq(Vec3::Z, 1e-3))
    );
}

#[test]
fn framing_is_alike_for_every_size() {
    let desk = Desk::new();
    let draw = |size: &str| desk.render(&format!("cube.obj --aov position --size {size}"));
    let square = draw("64x64");
    assert!(
        differences(
            &square,
            &crop_imm(&draw("128x64"), 32, 0, 64, 64).to_image()
        ) < 4
    );
    assert!(
        differences(
            &square,
            &crop_imm(&draw("64x128"), 0, 32, 64, 64).to_image()
        ) < 4
    );
    let growth = covered(&draw("256x256")).len() as f32 / covered(&square).len() as f32;
    assert!((growth - 16.0).abs() < 0.3, "{growth}");
}

#[test]
fn a_comparison_holds_each_method_as_it_draws_alone() {
    let desk = Desk::new();
    let draw =
        |options: &str| desk.render(&format!("cube.obj --aov normal --radius 0.2 {options}"));
    let (flat, field) = (draw("--method flat"), draw(""));
    let half = |picture, x, width| crop_imm(picture, x, 0, width, 96).to_image();
    let beside = draw("--compare flat --size 191x96");
    assert_eq!(differences(&half(&beside, 0, 96), &flat), 0);
    assert_eq!(differences(&half(&beside, 96, 95), &half(&field, 0, 95)), 0);
    let split = draw("--split 0.5");
    assert_eq!(differences(&half(&split, 0, 46), &half(&flat, 0, 46)), 0);
    assert_eq!(differences(&half(&split, 50, 46), &half(&field, 50, 46)), 0);
}

/// Each option must change the picture that `base` gives, and in a way of its own.
fn each_option_shows(base: &str, options: &[&str]) {
    let desk = Desk::new();
    let mut pictures = vec![("", desk.render(base))];
    for option in options {
        let picture = desk.render(&format!("{base} {option}"));
        for (other, earlier) in &pictures {
            assert!(
                differences(&picture, earlier) > 0,
                "{option:?} draws the same as {other:?}"
            );
        }
        pictures.push((option, picture));
    }
}

#[test]
fn every_bevel_option_changes_the_normals() {
    let options = [
        "--method flat",
        "--method classic",
        "--method article",
        "--method chamfer",
        "--radius 0.03",
        "--radius-scale 0.7",
        "--profile round",
        "--profile flat",
        "--edges convex",
        "--edges concave",
        "--min-angle 60",
        "--joints off",
        "--join",
        "--filter off",
        "--crease-angle 50",
        "--time 0.3",
        "--copies 2",
        "--zoom 3",
        "--pan 0.1,0,0",
        "--fov 0",
        "--aov mask",
        "--aov cost",
        "--aov creases",
        "--aov wireframe",
    ];
    each_option_shows("--aov normal --radius 0.08 --zoom 1.5", &options);
}

#[test]
fn dominant_normals_round_a_modelled_chamfer_and_nothing_else() {
    let desk = Desk::new();
    let points = "v 0 0 1\nv 1 0 1\nv 0 0.9 1\nv 1 0.9 1\nv 0 1 0.9\nv 1 1 0.9\nv 0 1 0\nv 1 1 0\n";
    desk.write(
        "edge.obj",
        format!("{points}f 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\n"),
    );
    let draw = |method: &str| {
        desk.render(&format!(
            "edge.obj --aov normal --orbit 0,45 --method {method}"
        ))
    };
    let (flat, dominant) = (draw("flat"), draw("dominant"));
    let on_chamfer = covered(&flat)
        .iter()
        .filter(|normal| normal.y.min(normal.z) > 0.5)
        .count();
    let changed = differences(&flat, &dominant);
    assert!(
        changed > on_chamfer / 2 && changed <= on_chamfer,
        "{changed} of {on_chamfer}"
    );
}

#[test]
fn every_material_and_light_option_changes_the_colour() {
    let options = [
        "--base-color 0,0,1",
        "--material paint --base-color 0,0,1",
        "--metallic 1",
        "--roughness 0.9",
        "--bump 8",
        "--wear 1",
        "--dirt 1",
        "--colored-edges off",
        "--edge-color 0,1,0",
        "--edge-strength 0",
        "--atlas 1x1",
        "--alpha-smoothness off",
        "--rims clip",
        "--exposure -1",
        "--light-rotation 90",
        "--key 0",
        "--shadows off",
        "--msaa 4",
    ];
    each_option_shows("--radius 0.08 --zoom 1.5 --msaa 1", &options);
}

#[test]
fn an_environment_file_lights_the_model() {
    let desk = Desk::new();
    image::Rgb32FImage::from_pixel(16, 8, image::Rgb([0.0, 1.0, 0.0]))
        .save(desk.path("green.hdr"))
        .unwrap();
    let middle = desk.render("cube.obj --environment green.hdr --key 0")[(48, 56)];
    assert!(middle[1] > 0.1 && middle[0] < 0.01, "{middle:?}");
}

#[test]
fn bench_reports_every_scene_and_method_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("a&b.obj", CUBE);
    let report = json(
        &mut desk.bevel("bench a&b.obj --validate --json --size 96x54 --frames 3 --chart out.svg"),
    );
    assert!(report["software"].is_boolean() && !report["device"].as_str().unwrap().is_empty());
    for scene in ["close", "mid", "crowd"] {
        for method in [
            "flat",
            "field",
            "field-unfiltered",
            "classic",
            "article",
            "chamfer",
        ] {
            let spread = &report["spread"][scene][method];
            let times = [&spread[0], &report["scenes"][scene][method], &spread[1]]
                .map(|time| time.as_f64().unwrap());
            assert!(
                times[0] > 0.0 && times.is_sorted(),
                "{scene} {method} {times:?}"
            );
        }
    }
    let chart = std::fs::read_to_string(desk.path("out.svg")).unwrap();
    assert!(chart.contains(">a&amp;b.obj:"), "{chart}");
    assert_eq!(chart.matches("<path").count(), 18);
    assert_eq!(
        chart.contains("Software device"),
        report["software"] == true
    );
}

#[test]
fn bench_times_only_what_is_chosen() {
    let table = succeed(
        &mut Desk::new()
            .bevel("bench --validate --scenes full --methods field --size 64x36 --frames 1"),
    );
    let rows: Vec<_> = table
        .lines()
        .skip_while(|line| !line.starts_with("scene"))
        .skip(1)
        .collect();
    assert!(
        matches!(rows[..], [row] if row.starts_with("full   field ")),
        "{table}"
    );
}
