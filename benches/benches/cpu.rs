//! Build times of every method, and of the peer, in triangles a second.

use std::error::Error;
use std::time::Duration;

use benches::steps::{Builders, Step, default_to_one_thread};
use criterion::{Criterion, Throughput};

fn main() -> Result<(), Box<dyn Error>> {
    default_to_one_thread()?;
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for subject in benches::subjects::all()? {
        let mut group = criterion.benchmark_group(format!("cpu/{}", subject.name));
        group.throughput(Throughput::Elements(subject.triangles() as u64));
        for (name, step) in Step::ALL {
            let mut builders = Builders::default();
            group.bench_function(name, |bencher| {
                bencher.iter(|| builders.run(step, &subject).expect("it builds"))
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
