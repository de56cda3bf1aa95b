//! bevel-core for C and C++. `include/bevel.h` is generated from these files, comments included.

#![allow(
    clippy::missing_safety_doc,
    reason = "the header's opening states the contract of every function"
)]

pub mod builder;
pub mod chamfer;
pub mod classic;
pub mod field;
pub mod mesh;
mod pointer;
pub mod shader;
pub mod status;

#[cfg(test)]
mod tests {
    /// Also the way to regenerate the header.
    #[test]
    fn header_is_fresh() {
        let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
        let builder = cbindgen::Builder::new()
            .with_config(config)
            .with_src("src/lib.rs");
        let changed = builder.generate().unwrap().write_to_file("include/bevel.h");
        assert!(
            !changed,
            "include/bevel.h was stale, and has been rewritten"
        );
    }
}
