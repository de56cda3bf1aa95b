use crate::support::{
    Folder, areas, assert_near, assert_refused, corners, load, object, png, resaved,
};

const HEADER: &str = "ply
format ascii 1.0
comment a dart
element vertex 5
property double x
property float y
property short z
property list uchar ushort neighbours
property uchar red
property uchar green
property uchar blue
property float quality_(raw)
element edge 1
property int vertex1
property char crease
element face 1
property uint flags
property list uchar int vertex_indices
end_header
";
const VERTICES: [(f64, f32, i16); 5] = [
    (0.0, 0.0, -3),
    (9.0, 9.0, 9),
    (2.0, 1.5, -3),
    (4.0, 0.0, -3),
    (2.0, 3.0, -3),
];

pub fn text() -> String {
    let vertices: String = VERTICES
        .iter()
        .map(|(x, y, z)| format!("{x} {y} {z} 2 7 8 255 128 0 nan\n"))
        .collect();
    format!("{HEADER}{vertices}0 -1\n10 4 0 2 3 4\n")
}

pub fn binary(big_endian: bool) -> Vec<u8> {
    let encoding = if big_endian {
        "binary_big_endian"
    } else {
        "binary_little_endian"
    };
    let mut bytes = HEADER.replace("ascii", encoding).into_bytes();
    let mut put = |value: &[u8]| {
        if big_endian {
            bytes.extend(value.iter().rev())
        } else {
            bytes.extend(value)
        }
    };
    for (x, y, z) in VERTICES {
        let row: [&[u8]; 10] = [
            &x.to_le_bytes(),
            &y.to_le_bytes(),
            &z.to_le_bytes(),
            &[2],
            &[7, 0],
            &[8, 0],
            &[255],
            &[128],
            &[0],
            &f32::NAN.to_le_bytes(),
        ];
        row.into_iter().for_each(&mut put);
    }
    [&[0; 4][..], &[255], &[10, 0, 0, 0], &[4]]
        .into_iter()
        .for_each(&mut put);
    [0, 2, 3, 4]
        .into_iter()
        .for_each(|index: i32| put(&index.to_le_bytes()));
    bytes
}

/// A header for positions and more, then the rest of the file.
fn square(vertex_properties: &str, vertex_values: &str, rest: &str, rows: &str) -> String {
    let vertices: String = ["0 0 0", "1 0 0", "1 1 0", "0 1 0"]
        .map(|position| format!("{position} {vertex_values}\n"))
        .concat();
    let positions = "property float x\nproperty float y\nproperty float z\n";
    format!(
        "ply\nformat ascii 1.0\nelement vertex 4\n{positions}{vertex_properties}{rest}end_header\n{vertices}{rows}"
    )
}

#[test]
fn all_three_encodings_read_the_same() {
    let clean = load("a.ply", text());
    let dart = &clean.objects[0];
    assert_eq!(
        dart.positions,
        [
            [0.0, 0.0, -3.0],
            [2.0, 1.5, -3.0],
            [4.0, 0.0, -3.0],
            [2.0, 3.0, -3.0]
        ]
    );
    assert_eq!(areas(dart), [glam::Vec3::Z * 1.5; 2]);
    assert_near(dart.colors[3], [1.0, 0.21586, 0.0, 1.0]);
    assert_eq!(load("a.ply", binary(false)), clean);
    assert_eq!(load("a.ply", binary(true)), clean);
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    let clean = load("a.ply", text());
    for (kind, bytes) in resaved(&text()) {
        assert_eq!(load("a.Ply", bytes), clean, "{kind}");
    }
    for (from, to) in [
        ("2 1.5", "2. .15E+1"),
        ("vertex_indices", "vertex_index"),
        ("uchar", "uint8"),
        ("comment a dart", "obj_info x\ncomment"),
    ] {
        assert_eq!(load("a.ply", text().replace(from, to)), clean, "{to}");
    }
    let bytes = binary(false);
    let (header, data) = bytes.split_at(
        bytes
            .windows(11)
            .position(|word| word == b"end_header\n")
            .unwrap()
            + 11,
    );
    let header = std::str::from_utf8(header).unwrap();
    for line_end in ["\r\n", "\r"] {
        assert_eq!(
            load(
                "a.ply",
                [header.replace('\n', line_end).as_bytes(), data, b"\n"].concat()
            ),
            clean
        );
    }
    assert_eq!(
        load(
            "a.ply",
            [b"ply\ncomment \xa9 caf\xe9\n", &bytes[4..]].concat()
        ),
        clean
    );
}

#[test]
fn normals_uvs_and_float_colours_are_read() {
    let names = [
        "nx",
        "ny",
        "nz",
        "s",
        "t",
        "diffuse_red",
        "diffuse_green",
        "diffuse_blue",
        "alpha",
    ];
    let properties = names
        .map(|name| format!("property float {name}\n"))
        .concat();
    let faces = "element face 1\nproperty list uchar uint vertex_indices\n";
    let found = object(
        "a.ply",
        square(
            &properties,
            "0 0 5 0.25 0.25 1 0 1 0.5",
            faces,
            "4 0 1 2 3\n",
        ),
    );
    assert_eq!(
        (found.normals[1], found.uvs[0][1], found.colors[1]),
        ([0.0, 0.0, 1.0], [0.25, 0.75], [1.0, 0.0, 1.0, 0.5])
    );
}

#[test]
fn faces_may_have_their_own_colours_and_uvs() {
    let faces = "comment TextureFile my map.png\nelement face 2\nproperty list uchar int vertex_indices\n\
        property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n";
    let folder = Folder::new();
    folder.write("my map.png", png([1, 2, 3, 4]));
    let model = folder.load(
        "a.ply",
        square(
            "",
            "",
            faces,
            "3 0 1 2 6 0 0 1 0 1 1 255 0 0\n3 0 2 3 6 0.5 0 1 1 0 1 0 0 255\n",
        ),
    );
    let found = &model.objects[0];
    let at = |corner: usize| {
        (
            found.uvs[0][found.indices[corner] as usize],
            found.colors[found.indices[corner] as usize],
        )
    };
    assert_eq!(
        [at(0), at(3)],
        [
            ([0.0, 1.0], [1.0, 0.0, 0.0, 1.0]),
            ([0.5, 1.0], [0.0, 0.0, 1.0, 1.0])
        ]
    );
    assert_eq!(model.images[0].rgba, [1, 2, 3, 4]);
}

#[test]
fn strips_keep_their_winding() {
    let strips = "element tristrips 1\nproperty list int int vertex_indices\n";
    let found = object("a.ply", square("", "", strips, "8 0 1 3 2 -1 0 1 2\n"));
    assert_eq!(areas(&found), [glam::Vec3::Z * 0.5; 3]);
    assert_eq!(corners(&found)[8], [1.0, 1.0, 0.0]);
}

#[test]
fn wrong_input_is_refused() {
    for (from, to, cause) in [
        ("1.5", "1,5", "line 22: \"1,5\" has a decimal comma"),
        ("1.5", "inf", "vertex 3 of 5: inf is not a finite"),
        ("1.5", "1e60", "vertex 3 of 5: 1e60 is not a finite"),
        (
            "vertex 5",
            "vertex 6",
            "vertex 6 of 6: line 25: a number is missing",
        ),
        (
            "vertex 5",
            "vertex 4",
            "line 24: the line has more values than the header declares",
        ),
        (
            "vertex 5",
            "vertex 4000000000",
            "declares 4000000000 of element vertex",
        ),
        ("vertex 5", "vertex -5", "\"-5\" is not a count"),
        ("face 1", "face 2", "cut short"),
        ("face 1", "face 0", "more data than the header declares"),
        ("face 1", "face 999999999", "past the limit"),
        (
            "0 2 3 4",
            "0 2 3 5",
            "face 1 of 1: vertex index 5 is out of range: there are 5",
        ),
        ("0 2 3 4", "0 2 3 -1", "index -1 is out of range"),
        ("10 4 0", "10 4.5 0", "not the length of a list"),
        ("double x", "double w", "x, y and z"),
        ("double x", "real x", "line 5: \"real\" is not a PLY type"),
        ("ascii", "binary", "not a PLY encoding"),
        ("ply\n", "", "begins with \"ply\""),
    ] {
        assert_refused("a.ply", text().replace(from, to), cause);
    }
    assert_refused("cloud.ply", square("", "", "", ""), "no triangles");
    let bytes = binary(true);
    for end in 3..bytes.len() {
        assert_refused("a.ply", &bytes[..end], "cut short");
    }
    assert_refused(
        "a.ply",
        [&bytes[..], &bytes[bytes.len() - 21..]].concat(),
        "more data than the header declares",
    );
}
