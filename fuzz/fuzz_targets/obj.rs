//! An OBJ, then after a zero byte its library `a.mtl`.
#![no_main]

mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (model, library) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    std::fs::write(reading::folder().join("a.mtl"), library).unwrap();
    reading::check("model.obj", model);
});
