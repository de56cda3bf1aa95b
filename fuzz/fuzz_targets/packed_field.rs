//! The packed field's reader, then the blend, on damaged words.

#![no_main]

#[allow(dead_code, reason = "each target uses one of the checks")]
#[path = "../../bevel-core/tests/mesh/recipes.rs"]
mod recipes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    recipes::check_damaged_field(bytes);
});
