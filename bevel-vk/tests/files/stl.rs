use crate::support::{assert_refused, corners, load, object, resaved};

pub const TEXT: &str = "solid part
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 1.5 0 0
vertex 0 -0.25 2
endloop
endfacet
endsolid part
";
const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.5, 0.0, 0.0], [0.0, -0.25, 2.0]];

pub fn binary(header: &str, declared: u32, triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend(declared.to_le_bytes());
    for triangle in triangles {
        bytes.extend(
            [f32::NAN; 3]
                .iter()
                .chain(triangle.as_flattened())
                .flat_map(|x| x.to_le_bytes()),
        );
        bytes.extend([0, 0]);
    }
    bytes
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let clean = load("a.stl", TEXT);
    assert_eq!(corners(&clean.objects[0]), TRIANGLE);
    assert!(
        clean.objects[0].normals.is_empty(),
        "facet normals do not count"
    );
    for (kind, bytes) in resaved(TEXT) {
        assert_eq!(load("a.StL", bytes), clean, "{kind}");
    }
    for (from, to) in [
        ("1.5 0", "+1.500000E+000 -0"),
        ("-0.25 2", "-.25 2."),
        ("solid part\nf", "solid\nf"),
        ("normal 0 0 1", "normal -1.#IND00 nan 1,0"),
        ("facet normal 0 0 1\n", "Facet "),
    ] {
        assert_eq!(load("a.stl", TEXT.replace(from, to)), clean, "{to}");
    }
    assert_eq!(
        load(
            "a.stl",
            [b"solid pi\xe8ce ", &TEXT.as_bytes()[6..]].concat()
        ),
        clean
    );
}

#[test]
fn several_solids_are_one_object() {
    let model = load("a.stl", TEXT.repeat(3));
    assert_eq!((model.objects.len(), model.triangle_count()), (1, 3));
}

#[test]
fn binary_is_read_whatever_its_header_says() {
    for header in ["", "solid part", "solid part\nfacet normal 0 0 1\n"] {
        let mut bytes = binary(header, 1, &[TRIANGLE]);
        assert_eq!(corners(&object("a.stl", &bytes)), TRIANGLE);
        bytes.extend([0; 70].iter().chain(b"\r\n"));
        assert_eq!(corners(&object("a.stl", &bytes)), TRIANGLE, "padded");
    }
}

#[test]
fn wrong_binary_is_refused() {
    let two = [TRIANGLE; 2];
    assert_refused(
        "a.stl",
        binary("solid", 3, &two),
        "declares 3 triangles, but the file is cut short after 2",
    );
    assert_refused(
        "a.stl",
        binary("", u32::MAX, &two),
        "declares 4294967295 triangles",
    );
    assert_refused(
        "a.stl",
        binary("", 1, &two),
        "declares 1 triangles, but the file holds 2",
    );
    assert_refused("a.stl", binary("", 0, &two), "declares 0 triangles");
    assert_refused("a.stl", binary("", 0, &[]), "no triangles");
    assert_refused("a.stl", [0; 40], "cut short");
    assert_refused(
        "a.stl",
        binary("", 2, &[TRIANGLE, [[f32::INFINITY; 3]; 3]]),
        "triangle 2 has a coordinate that is not a finite",
    );
}

#[test]
fn wrong_text_is_refused() {
    for (from, to, cause) in [
        ("1.5", "1,5", "line 5: \"1,5\" has a decimal comma"),
        ("1.5", "nan", "line 5: \"nan\" is not a finite"),
        ("1.5", "1e39", "line 5: \"1e39\" is not a finite"),
        ("-0.25 2", "0 1.#INF", "line 6: \"1.#INF\" is not a number"),
        ("1.5 0 0", "1.5 0", "line 5: a number is missing"),
        ("1.5 0 0", "1 5 0 0", "line 5: \"0\" is not vertex"),
        ("vertex 0 0 0\n", "", "only 2 vertices"),
        ("endsolid part\n", "", "cut short"),
    ] {
        assert_refused("a.stl", TEXT.replace(from, to), cause);
    }
    for end in 1..TEXT.find("endsolid").unwrap() + 7 {
        assert_refused("a.stl", &TEXT[..end], "cut short");
    }
}
