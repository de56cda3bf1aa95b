//! Prints an OBJ with chamfers but no normals, for the manual's picture of dominant faces.

use bevel_core::chamfer::{self, ChamferOptions};
use bevel_core::{Error, shapes};

fn main() -> Result<(), Error> {
    let chamfer = chamfer::build(&shapes::step().mesh(), &ChamferOptions::new(0.1))?;
    for [x, y, z] in chamfer.positions {
        println!("v {x} {y} {z}");
    }
    for [a, b, c] in chamfer.indices.as_chunks().0 {
        println!("f {} {} {}", a + 1, b + 1, c + 1);
    }
    Ok(())
}
