use std::fmt::Write;

use bevel_vk::model::Object;
use glam::Vec3;

use crate::support::{areas, assert_near, assert_refused, corners, load, object, resaved};

pub const SQUARE: &str = "# a square
v 0 0 0
v 1.5 0 0
v 1.5 1 0
v 0 1 0
vt 0.25 0.75
vn 0 0 2
f 1/1/1 2/1/1 3/1/1 4/1/1
";

/// Two faces that meet at a right angle along the y axis.
const FOLD: &str = "v 0 0 0\nv 0 1 0\nv -1 1 0\nv -1 0 0\nv 0 0 -1\nv 0 1 -1\n";
const TOP: &str = "f 1 2 3 4\n";
const SIDE: &str = "f 2 1 5 6\n";

/// The distinct normals at the origin.
fn normals_on_the_fold(object: &Object) -> Vec<[f32; 3]> {
    let vertices = object.positions.iter().zip(&object.normals);
    vertices
        .filter(|(position, _)| **position == [0.0; 3])
        .map(|(_, normal)| *normal)
        .collect()
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    let clean = load("a.obj", SQUARE);
    let square = &clean.objects[0];
    assert_eq!(square.indices, [0, 1, 2, 0, 2, 3]);
    assert_eq!(
        (square.positions[2], square.normals[2], square.uvs[0][2]),
        ([1.5, 1.0, 0.0], [0.0, 0.0, 1.0], [0.25; 2])
    );
    for (kind, bytes) in resaved(SQUARE) {
        assert_eq!(load("a.OBJ", bytes), clean, "{kind}");
    }
    for (from, to) in [
        ("1.5 1 0", "15e-1 +1. -.0E+00"),
        ("1.5 1 0", "1.5 1 0 1.0"),
        ("1.5 1 0", "1.5 1 0 # a corner"),
        ("1.5 1 0", "1.5 \\\n 1\\ \r\n0"),
        ("2/1/1 3", "2/1/1 \\\n3"),
        ("0.75", "0.75 0"),
        ("# a square", "# saved in C:\\models\\"),
        (
            "1/1/1 2/1/1 3/1/1 4/1/1",
            "-4/-1/-1 -3/-1/-1 -2/-1/-1 -1/-1/-1",
        ),
        ("f 1", "l 1 2 \\\n3\np 1\nf 1 2\ng a b\ns off\nusemtl\nf 1"),
    ] {
        assert_eq!(load("a.obj", SQUARE.replace(from, to)), clean, "{to}");
    }
    assert_eq!(
        load("a.obj", [b"# caf\xe9 \xff\n", SQUARE.as_bytes()].concat()),
        clean
    );
    let (vertices, face) = SQUARE.split_at(SQUARE.find("f 1").unwrap());
    assert_eq!(
        load("a.obj", format!("{face}{vertices}")),
        clean,
        "faces first"
    );
}

#[test]
fn objects_split_and_groups_do_not() {
    let model = load(
        "a.obj",
        format!("{FOLD}o empty\no first one\ng a\n{TOP}g b\n{SIDE}o second\n{SIDE}"),
    );
    let found: Vec<_> = model
        .objects
        .iter()
        .map(|object| {
            (
                &*object.name,
                object.triangle_count(),
                object.positions.len(),
            )
        })
        .collect();
    assert_eq!(found, [("first one", 4, 6), ("second", 2, 4)]);
}

#[test]
fn smoothing_groups_give_normals() {
    let normals = |first: &str, second: &str| {
        normals_on_the_fold(&object(
            "a.obj",
            format!("{FOLD}s {first}\n{TOP}s {second}\n{SIDE}"),
        ))
    };
    let [smooth] = normals("7", "7")[..] else {
        panic!("one group is smooth")
    };
    assert_near(smooth, Vec3::new(1.0, 0.0, 1.0).normalize().into());
    assert_eq!(normals("1", "2"), [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert_eq!(normals("1", "off"), [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert!(
        normals("off", "0").is_empty(),
        "with no group, the crease angle decides"
    );

    let cut = object("a.obj", format!("{FOLD}s 1\nf 1 2 3\nf 1 3 4\n{SIDE}"));
    assert_near(normals_on_the_fold(&cut)[0], smooth);
}

#[test]
fn given_normals_are_kept_and_missing_ones_derived() {
    for side in [SIDE, "f 2//2 1//2 5//2 6//2\n"] {
        let fold = object(
            "a.obj",
            format!("{FOLD}vn 0 3 4\nvn 0 0 0\nf 1//1 2//1 3//1 4//1\n{side}"),
        );
        let [given, derived] = normals_on_the_fold(&fold)[..] else {
            panic!("two normals")
        };
        assert_near(given, [0.0, 0.6, 0.8]);
        assert_near(derived, [1.0, 0.0, 0.0]);
    }
}

#[test]
fn vertex_colours_become_linear() {
    for colors in [["1 0.50196 0", "0 0 0"], ["255 128 0", "0 0 0"]] {
        let model = load(
            "a.obj",
            format!(
                "v 0 0 0\nv 1 0 0 {}\nv 0 1 0 {}\nv 0 0 1\nf 1 2 3 4\n",
                colors[0], colors[1]
            ),
        );
        let object = &model.objects[0];
        let at = |position| {
            object.colors[object
                .positions
                .iter()
                .position(|&other| other == position)
                .unwrap()]
        };
        assert_near(at([1.0, 0.0, 0.0]), [1.0, 0.21586, 0.0, 1.0]);
        assert_eq!(at([0.0, 1.0, 0.0]), [0.0, 0.0, 0.0, 1.0]);
        assert_eq!(
            [
                at([0.0; 3]),
                at([0.0, 0.0, 1.0]),
                model.materials[0].base_color
            ],
            [[1.0; 4]; 3]
        );
    }
}

/// From every starting corner, in both windings and in several planes.
fn assert_covered_once(outline: &[[f32; 2]], area: f32) {
    let planes = [
        (Vec3::X, Vec3::Y),
        (Vec3::Y, Vec3::X),
        (Vec3::Z, Vec3::X),
        (Vec3::new(0.6, 0.0, -0.8), Vec3::Y),
    ];
    for ((x, y), start) in planes
        .into_iter()
        .flat_map(|plane| (0..outline.len()).map(move |start| (plane, start)))
    {
        let mut text = String::new();
        for [u, v] in outline.iter().cycle().skip(start).take(outline.len()) {
            let point = x * u + y * v + Vec3::splat(8.0);
            writeln!(text, "v {} {} {}", point.x, point.y, point.z).unwrap();
        }
        let face: String = (1..=outline.len())
            .map(|corner| format!(" {corner}"))
            .collect();
        let polygon = object("a.obj", format!("{text}f{face}\n"));
        let signed: Vec<_> = areas(&polygon)
            .iter()
            .map(|area| area.dot(x.cross(y)))
            .collect();
        assert_eq!(signed.len(), outline.len() - 2, "{text}");
        assert!(
            signed.iter().all(|&area| area > -1e-5),
            "{signed:?} from {text}"
        );
        assert_near([signed.iter().sum()], [area]);
    }
}

#[test]
fn concave_polygons_are_covered_once() {
    assert_covered_once(&[[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 3.0]], 4.0);
    assert_covered_once(
        &[
            [0.0, 0.0],
            [2.0, 0.0],
            [2.0, 1.0],
            [1.0, 1.0],
            [1.0, 2.0],
            [0.0, 2.0],
        ],
        3.0,
    );
}

#[test]
fn corners_on_a_straight_side_are_kept() {
    assert_covered_once(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [1.0, 1.0]], 1.0);
    let square = [
        [0, 0],
        [1, 0],
        [2, 0],
        [3, 0],
        [3, 1],
        [3, 3],
        [2, 3],
        [0, 3],
        [0, 2],
    ];
    assert_covered_once(&square.map(|point| point.map(|x| x as f32)), 9.0);
    assert_covered_once(&[0.0, 1.0, 2.0, 3.0, 4.0].map(|x| [x, 0.0]), 0.0);
}

#[test]
fn a_hub_with_many_normals_keeps_them_all() {
    let mut text = String::from("v 0 0 0\nv 1 0 0\nv 0 1 0\n");
    (1..=100).for_each(|n| {
        write!(
            text,
            "vn {n} 0 50\nf 1//{n} 2//{n} 3//{n}\nf 1//1 2//1 3//1\n"
        )
        .unwrap()
    });
    let fan = object("a.obj", text);
    assert_eq!(corners(&fan).len(), 600);
    for (n, pair) in (1..).zip(fan.indices.chunks(6)) {
        assert_near(
            fan.normals[pair[0] as usize],
            Vec3::new(n as f32, 0.0, 50.0).normalize().into(),
        );
        assert_eq!(fan.normals[pair[3] as usize], fan.normals[0]);
    }
}

#[test]
fn what_is_skipped_is_a_warning() {
    let model = load(
        "a.obj",
        format!("{SQUARE}vc 1 0 0\nvc 0 1 0\ncstype bspline\nsurf 0 1 0 1 1 2 3 4\nend\n"),
    );
    assert_eq!(
        model.warnings,
        [
            "line 9: \"vc\" is not an OBJ statement; lines like it are skipped",
            "free-form surfaces are left out; export them as polygons",
        ]
    );
}

#[test]
fn wrong_input_is_refused() {
    for (from, to, cause) in [
        ("1.5 0 0", "1,5 0 0", "line 3: \"1,5\" has a decimal comma"),
        ("0.25", "0,25", "line 6: \"0,25\" has a decimal comma"),
        ("1.5 0 0", "1.5, 0, 0", "line 3: \"1.5,\" is not a number"),
        ("1.5 0 0", "1.5 0 -inf", "line 3: \"-inf\" is not a finite"),
        ("0 0 2", "0 NaN 2", "line 7: \"NaN\" is not a finite"),
        ("1.5 0 0", "1.5 0", "line 3: a number is missing"),
        ("1.5 0 0", "1 5 0 0 0", "line 3: a vertex has 5 numbers"),
        ("v 1.5 0 0", "v1.5 0 0", "line 3: \"v1.5\" needs spaces"),
        (
            "4/1/1",
            "5/1/1",
            "line 8: vertex index 5 is out of range: there are 4",
        ),
        ("4/1/1", "-5/1/1", "vertex index -5 is out of range"),
        ("4/1/1", "99999999999999999999999", "is out of range"),
        (
            "4/1/1",
            "4/2/1",
            "texture coordinate index 2 is out of range",
        ),
        ("4/1/1", "4/1/2", "normal index 2 is out of range"),
        ("4/1/1", "0/1/1", "OBJ counts from 1"),
        ("4/1/1", "4.0", "\"4.0\" is not a face corner"),
        (" 3/1/1 4/1/1\n", "", "cut short"),
        ("4/1/1\n", "4/1", "cut short"),
        ("f 1", "l 1", "no triangles"),
    ] {
        assert_refused("a.obj", SQUARE.replace(from, to), cause);
        assert_refused(
            "a.obj",
            SQUARE.replace(from, to).replace('\n', "\r\n"),
            cause,
        );
    }
    assert_refused("a.obj", b"\x7fELF\x02\x01", "line 1: ");
    assert_refused(
        "a.obj",
        format!("v 0 0 0\nf{}\n", " 1".repeat(100_001)),
        "past the limit of 100000",
    );
}
