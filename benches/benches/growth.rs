//! Processor time and peak memory of a first build, from 100 triangles to 10 million and on awkward meshes.
//! Arguments choose cases by any part of their names. The largest need several gigabytes.

use std::error::Error;

use benches::meshes;
use benches::steps::{Builders, Step, default_to_one_thread};
use benches::subjects::{RADIUS_PERCENT, Subject, wanted};
use bevel_core::shapes::Shape;
use cpu_time::ProcessTime;

/// A name, a kind of mesh, its size, and the radius in percent.
type Case = (String, fn(usize) -> Shape, usize, f32);

/// The peer is left out: its memory is not Rust's to count, and its time grows with a fan's square.
const STEPS: &[(&str, Step)] = Step::ALL.split_at(2).1;

fn cases() -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for (name, mesh) in [
        ("smooth", meshes::smooth as fn(_) -> _),
        ("blocks", meshes::blocks),
        ("terraces", terraces),
    ] {
        cases.extend((2..=7).map(|power| {
            (
                format!("{name}-1e{power}"),
                mesh,
                10_usize.pow(power),
                RADIUS_PERCENT,
            )
        }));
    }
    cases.extend::<[Case; 7]>([
        (
            "unshared-fan".into(),
            |slivers| meshes::fan(slivers).unshared(),
            100_000,
            RADIUS_PERCENT,
        ),
        (
            "fan-of-slivers".into(),
            meshes::fan,
            100_000,
            RADIUS_PERCENT,
        ),
        (
            "huge-among-tiny".into(),
            meshes::huge_among_tiny,
            100_000,
            RADIUS_PERCENT,
        ),
        (
            "overlapping-1000-parts".into(),
            meshes::overlapping,
            12_000,
            RADIUS_PERCENT,
        ),
        (
            "overlapping-10000-parts".into(),
            meshes::overlapping,
            120_000,
            RADIUS_PERCENT,
        ),
        ("radius-0.01%".into(), meshes::pegs, 100_000, 0.01),
        ("radius-20%".into(), meshes::pegs, 100_000, 20.0),
    ]);
    cases
}

/// Blocks that are all one part, so that no method can take them one at a time.
fn terraces(triangles: usize) -> Shape {
    let side = (triangles / 2).isqrt() as u32 + 1;
    let place = |step: u32| (step / 2) as f32 + 0.8 * (step % 2) as f32;
    let mut shape = Shape::default();
    for (x, y) in (0..side * side).map(|point| (point % side, point / side)) {
        let height = (f64::from(x / 2 + 1) * f64::from(y / 2 + 1) * 0.618_033_988_75).fract();
        shape.positions.push([place(x), place(y), height as f32]);
        if x > 0 && y > 0 {
            let (near, far) = (y * side + x, (y - 1) * side + x);
            shape
                .indices
                .extend([far - 1, far, near, far - 1, near, near - 1]);
        }
    }
    shape
}

fn main() -> Result<(), Box<dyn Error>> {
    default_to_one_thread()?;
    println!(
        "For each triangle: nanoseconds of processor time, and the main thread's peak bytes with scratch and output."
    );
    let names: Vec<String> = STEPS
        .iter()
        .map(|(name, _)| format!("{name:>18}"))
        .collect();
    println!("{:24}{:>10}{}", "", "triangles", names.concat());
    for (name, mesh, size, percent) in cases().into_iter().filter(|case| wanted(&case.0)) {
        let subject = Subject::new(&name, mesh(size), percent);
        let cells: Vec<String> = STEPS
            .iter()
            .map(|&(_, step)| measure(step, &subject))
            .collect();
        println!("{name:24}{:10}{}", subject.triangles(), cells.concat());
    }
    Ok(())
}

fn measure(step: Step, subject: &Subject) -> String {
    let triangles = subject.triangles();
    let (mut best, mut outcome, mut peak) = (f64::INFINITY, Ok(()), 0);
    for _ in 0..(1_000_000 / triangles).clamp(1, 20) {
        let start = ProcessTime::now();
        peak = allocation_counter::measure(|| outcome = Builders::default().run(step, subject))
            .bytes_max;
        best = best.min(start.elapsed().as_secs_f64() * 1e9);
    }
    match outcome {
        Ok(()) => format!(
            "{:8.0} ns{:5} B",
            best / triangles as f64,
            peak / triangles as u64
        ),
        Err(error) => format!("  ({error})"),
    }
}
