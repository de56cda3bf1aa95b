//! `bevel pack`.

use crate::models::for_each_model;
use crate::{Desk, differences, json, succeed};

/// Whether it succeeded, and what it said.
fn run(desk: &Desk, arguments: &str) -> (bool, String) {
    let output = desk.bevel(arguments).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_chamfered_cube_has_44_triangles() {
    let desk = Desk::new();
    let (succeeded, said) = run(
        &desk,
        "pack cube.obj -o out.glb --method chamfer --radius 0.1",
    );
    assert!(
        succeeded && said.contains("12 of 12 sharp edges cut, to 100%"),
        "{said}"
    );
    assert_eq!(
        json(&mut desk.bevel("inspect --json out.glb"))["triangles"],
        44
    );
}

#[test]
fn a_packed_field_is_drawn_at_the_radius_it_was_packed_with() {
    let desk = Desk::new();
    succeed(&mut desk.bevel("pack cube.obj -o packed.glb --radius 0.3"));
    let expected = desk.render("cube.obj --aov normal --radius 0.3");
    assert_eq!(
        differences(&desk.render("packed.glb --aov normal"), &expected),
        0
    );
    assert!(differences(&desk.render("cube.obj --aov normal"), &expected) > 100);
}

#[test]
fn one_bad_file_does_not_stop_a_folder() {
    let desk = Desk::new();
    desk.write("bad.ply", "ply");
    let (succeeded, said) = run(&desk, "pack . -o out");
    assert!(!succeeded && desk.path("out/cube.glb").exists() && !desk.path("out/bad.glb").exists());
    for part in ["[1/2]", "[2/2]", "error: ./bad.ply", "1 of 2 models"] {
        assert!(said.replace('\\', "/").contains(part), "{said}");
    }
}

#[test]
fn a_refusal_names_the_option_that_lifts_it() {
    let desk = Desk::new();
    succeed(&mut desk.bevel("pack -o a.glb"));
    let (succeeded, said) = run(&desk, "pack a.glb -o a.glb");
    assert!(
        !succeeded && said.contains("--overwrite") && said.lines().count() == 1,
        "{said}"
    );
    succeed(&mut desk.bevel("pack a.glb -o a.glb --overwrite --method classic --packing texcoord"));
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_packed_model_draws_as_its_source_does() {
    for_each_model(|desk, model| {
        for method in ["field", "classic"] {
            let options = format!("--method {method} --radius 1%");
            succeed(
                desk.bevel(&format!("pack -o packed.glb {options}"))
                    .arg(model),
            );
            let [source, packed] = [model, &desk.path("packed.glb")].map(|path| {
                succeed(
                    desk.bevel(&format!(
                        "render -o out.exr --size 96x96 --time 0.5 {options}"
                    ))
                    .arg(path),
                );
                desk.picture("out.exr")
            });
            let differing = differences(&source, &packed);
            assert!(differing <= 5, "{model:?} by {method}: {differing} pixels");
        }
    });
}
