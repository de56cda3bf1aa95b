//! Every method beside meshoptimizer, as a table. Arguments choose models by any part of their names.
//!
//! Steps and models take turns, so that the processor cannot learn one mesh's branches. Each keeps its
//! best time, so that the ratios hold on a busy machine.

use std::error::Error;
use std::time::{Duration, Instant};

use benches::steps::{Builders, Step, default_to_one_thread};
use benches::subjects::{self, Subject};

const LEAST_ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    default_to_one_thread()?;
    println!(
        "{:32}{}",
        "nanoseconds a triangle",
        Step::ALL.map(|(name, _)| format!("{name:>10}")).concat()
    );
    let print = |name: &str, row: [f64; 6], places| {
        println!(
            "{name:32}{}",
            row.map(|x| format!("{x:10.places$}")).concat()
        )
    };
    let mut subjects = subjects::all()?;
    subjects.retain(|subject| subjects::wanted(&subject.name));
    if subjects.is_empty() {
        return Err("no model has such a name".into());
    }
    let rows = best_times(&subjects)?;
    for (subject, &row) in subjects.iter().zip(&rows) {
        print(&subject.name, row, 1);
    }
    let means = std::array::from_fn(|step| {
        (rows.iter().map(|row| row[step].ln()).sum::<f64>() / rows.len() as f64).exp()
    });
    print("geometric mean", means, 1);
    print("speed over meshopt's", means.map(|mean| means[0] / mean), 2);
    Ok(())
}

fn best_times(subjects: &[Subject]) -> Result<Vec<[f64; 6]>, Box<dyn Error>> {
    let (mut builders, started) = (Builders::default(), Instant::now());
    let mut rows = vec![[f64::INFINITY; 6]; subjects.len()];
    for _ in (0..).take_while(|&round| round < LEAST_ROUNDS || started.elapsed() < LEAST_TIME) {
        for (column, (_, step)) in Step::ALL.into_iter().enumerate() {
            for (row, subject) in rows.iter_mut().zip(subjects) {
                let start = Instant::now();
                builders.run(step, subject)?;
                row[column] = row[column]
                    .min(start.elapsed().as_secs_f64() * 1e9 / subject.triangles() as f64);
            }
        }
    }
    Ok(rows)
}
