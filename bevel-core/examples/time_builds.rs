//! Times a whole chamfer and a whole field build, for `benches/blender/compare.py` and
//! `bindings/web/bench/build-time.js`.
//!
//! Usage: `time_builds RADIUS SECONDS < TRIANGLES`, where each triangle is nine native floats.
//! Prints the least seconds that each took.

use bevel_core::Mesh;
use bevel_core::chamfer::{self, ChamferOptions};
use bevel_core::field::{self, FieldOptions};
use std::error::Error;
use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).map(|word| word.parse());
    let [radius, seconds] = arguments.collect::<Result<Vec<f32>, _>>()?[..] else {
        return Err("usage: time_builds RADIUS SECONDS < TRIANGLES".into());
    };
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let (corners, _) = bytes.as_chunks::<12>();
    let positions: Vec<[f32; 3]> = corners.iter().copied().map(bytemuck::cast).collect();
    let mesh = Mesh::new(&positions);

    let chamfer = fastest(seconds, || {
        chamfer::build(&mesh, &ChamferOptions::new(radius))
    })?;
    let field = fastest(seconds, || field::build(&mesh, &FieldOptions::new(radius)))?;
    println!("{chamfer} {field}");
    Ok(())
}

fn fastest<T, E>(seconds: f32, build: impl Fn() -> Result<T, E>) -> Result<f32, E> {
    let (first, mut least) = (Instant::now(), f32::INFINITY);
    while least.is_infinite() || first.elapsed().as_secs_f32() < seconds {
        let start = Instant::now();
        black_box(build()?);
        least = least.min(start.elapsed().as_secs_f32());
    }
    Ok(least)
}
