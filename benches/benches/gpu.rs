//! GPU frame times of every method in every scene, from timestamps around the pass.
//!
//! It draws the built-in model, or the file named in `BEVEL_MODEL`.

use std::error::Error;
use std::time::Duration;

use bevel_vk::bench::{Bench, Contender, Scene, Setup};
use bevel_vk::files::{LoadOptions, load};
use bevel_vk::gpu::{Gpu, GpuOptions};
use bevel_vk::prepare::{Source, SourceOptions};
use criterion::{Criterion, SamplingMode};

fn main() -> Result<(), Box<dyn Error>> {
    let model = match std::env::var_os("BEVEL_MODEL") {
        Some(path) => load(path, &LoadOptions::default())?,
        None => bevel_vk::showcase::model(),
    };
    let source = Source::new(model, &SourceOptions::default())?;
    let gpu = Gpu::new(&GpuOptions::default())?;
    let mut bench = Bench::new(&gpu, &source, Setup::default())?;
    // Apart, so that a software device's CPU times are never taken for a GPU's, or compared with them.
    let kind = if gpu.info().software {
        "software"
    } else {
        "gpu"
    };
    println!("{}, {}", gpu.info().name, gpu.info().driver);

    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (scene_name, scene) in Scene::ALL {
        let mut canvas = bench.canvas(scene)?;
        let mut group = criterion.benchmark_group(format!("{kind}/{scene_name}"));
        group.sampling_mode(SamplingMode::Flat);
        for (index, (name, _)) in Contender::ALL.into_iter().enumerate() {
            let mut frame = || {
                bench
                    .draw(scene, index, &mut canvas)
                    .expect("a frame is drawn")
            };
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|frames| {
                    Duration::from_secs_f64((0..frames).map(|_| frame()).sum::<f64>() / 1e3)
                });
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
