//! Large files that their first bytes rule out.

use bevel_vk::files::{self, LoadOptions};

use crate::builder::Gltf;
use crate::stl::binary;
use crate::support::{Folder, assert_says};

/// A file of `size` bytes, mostly a hole that takes no disk.
fn padded(folder: &Folder, name: &str, start: &[u8], size: u64) -> std::path::PathBuf {
    let path = folder.write(name, start);
    let file = std::fs::File::options().write(true).open(&path).unwrap();
    file.set_len(size).unwrap();
    path
}

fn glb(gltf: &Gltf, size: u32) -> Vec<u8> {
    let mut bytes = gltf.glb();
    let chunk = bytes.len() - gltf.binary.len();
    bytes[8..12].copy_from_slice(&size.to_le_bytes());
    bytes[chunk - 8..chunk - 4].copy_from_slice(&(size - chunk as u32).to_le_bytes());
    bytes
}

#[test]
fn a_file_that_its_header_rules_out_is_not_read() {
    const SIZE: u32 = 84 + 50 * 50_000_002;
    let too_many = "50000001 triangles is past the limit";
    let ply = "ply\nformat binary_little_endian 1.0\nelement face 50000001\nend_header\n";
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"][0]["count"] = 150_000_003.into();
    for (name, start, cause) in [
        ("a.stl", binary("solid", 50_000_001, &[]), too_many),
        (
            "a.stl",
            binary("", 60_000_000, &[]),
            "cut short after 50000002",
        ),
        ("a.ply", ply.into(), too_many),
        ("a.glb", glb(&gltf, SIZE), too_many),
        ("a.obj", b"PK\x03\x04".into(), "ZIP archive"),
    ] {
        let folder = Folder::new();
        let path = padded(&folder, name, &start, SIZE.into());
        let memory = allocation_counter::measure(|| {
            let error = files::load(&path, &LoadOptions::default()).unwrap_err();
            assert_says(&error, name, cause);
        });
        assert!(memory.bytes_max < 8 << 20, "{name}: {memory:?}");
    }
}

#[test]
fn a_large_file_loads_however_long_its_header() {
    const SIZE: u32 = 40 << 20;
    let remark = "x".repeat(2 << 20);
    let ply = format!(
        "ply\nformat ascii 1.0\ncomment {remark}\nelement vertex 3\nproperty float x\n\
         property float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\n\
         end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"
    );
    let mut wordy = Gltf::triangle();
    wordy.json["asset"]["copyright"] = remark.into();
    for (name, start) in [
        ("a.stl", binary("", 1, &[crate::builder::TRIANGLE])),
        ("a.stl", crate::stl::TEXT.repeat(2).into()),
        ("a.ply", ply.into()),
        ("a.glb", glb(&Gltf::triangle(), SIZE)),
        ("a.glb", glb(&wordy, SIZE)),
    ] {
        let folder = Folder::new();
        let path = padded(&folder, name, &start, SIZE.into());
        files::load(path, &LoadOptions::default()).unwrap();
    }
}
