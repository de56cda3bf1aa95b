//! The native half of `npm run bench`: the fastest of many field builds, in milliseconds.
//! Takes the radius and the number of builds as arguments, and raw float triangles on standard input.

use bevel_core::{Mesh, field};
use std::{env, error::Error, hint::black_box, io::Read, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| {
        env::args()
            .nth(index)
            .ok_or("usage: native_time RADIUS RUNS")
    };
    let options = field::FieldOptions::new(argument(1)?.parse()?);
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let positions: Vec<[f32; 3]> = bytes
        .chunks_exact(12)
        .map(bytemuck::pod_read_unaligned)
        .collect();
    let mut fastest = f64::INFINITY;
    for _ in 0..argument(2)?.parse::<u32>()? {
        let start = Instant::now();
        black_box(field::build(&Mesh::new(&positions), &options)?);
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    println!("{}", fastest * 1e3);
    Ok(())
}
