//! PLY files, text and binary.
#![no_main]

mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reading::check("model.ply", bytes);
});
