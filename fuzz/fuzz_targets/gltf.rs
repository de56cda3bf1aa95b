//! A GLB; or JSON, then after a zero byte its buffer `a.bin`, which survives changes of length.
#![no_main]

mod reading;

use bevel_vk::files::gltf::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(if bytes.starts_with(b"glTF") { 1 } else { 2 }, |&byte| {
        byte == 0
    });
    let (model, buffer) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    std::fs::write(reading::folder().join("a.bin"), buffer).unwrap();
    if reading::check("model.gltf", model) {
        let path = reading::folder().join("model.gltf");
        std::fs::write(&path, model).unwrap();
        let _ = Document::open(path, &reading::OPTIONS).unwrap().json();
    }
});
