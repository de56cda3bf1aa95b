//! A run's results as a table and as JSON.

use serde_json::{Map, Value, json};

use super::Times;

/// Everything needed to read or repeat a run.
#[derive(Clone, Debug)]
pub struct Report {
    /// The model's name.
    pub model: String,
    /// As drawn, in one copy.
    pub triangles: usize,
    /// In world units.
    pub radius: f32,
    /// Of the frame.
    pub size: [u32; 2],
    /// The card.
    pub device: String,
    /// Its driver, with the version.
    pub driver: String,
    /// Whether the "GPU" is a program on the CPU.
    pub software: bool,
    /// The contenders' names.
    pub methods: Vec<&'static str>,
    /// Each scene's name, its samples a pixel, and each contender's times.
    pub scenes: Vec<(&'static str, u32, Vec<Times>)>,
}

impl Report {
    /// What was timed, and on what.
    pub(super) fn heading(&self) -> Vec<String> {
        let [width, height] = self.size;
        let radius = crate::prepare::significant(self.radius, 3);
        let mut lines = vec![
            format!(
                "{}: {} triangles, radius {radius}, {width}x{height}",
                self.model, self.triangles
            ),
            format!("{}, {}", self.device, self.driver),
        ];
        if self.software {
            lines.push("Software device: these are CPU times, and say nothing of a GPU.".into());
        }
        lines
    }

    /// A contender's median over the baseline's, if that was timed.
    pub(super) fn ratio(&self, scene: &[Times], times: &Times) -> Option<f64> {
        let flat = self.methods.iter().position(|&method| method == "flat")?;
        Some(times.median / scene[flat].median)
    }

    /// For a terminal.
    pub fn table(&self) -> String {
        let row = |[scene, method, median, spread, ratio, frames]: [&str; 6]| {
            format!("{scene:<7}{method:<17}{median:>10}{spread:>22}{ratio:>11}{frames:>8}")
        };
        let mut lines = self.heading();
        lines.push(String::new());
        lines.push(row([
            "scene",
            "method",
            "median ms",
            "middle half",
            "over flat",
            "frames",
        ]));
        for (scene, _, all) in &self.scenes {
            for (method, times) in self.methods.iter().zip(all) {
                let median = format!("{:.3}", times.median);
                let spread = format!("{:.3} to {:.3}", times.low, times.high);
                let ratio = self
                    .ratio(all, times)
                    .map_or_default(|ratio| format!("{ratio:.2}"));
                lines.push(row([
                    scene,
                    method,
                    &median,
                    &spread,
                    &ratio,
                    &times.frames.to_string(),
                ]));
            }
        }
        lines.join("\n")
    }

    /// For programs: `scenes.SCENE.METHOD` is a median in milliseconds, and `spread` has its quartiles.
    pub fn json(&self) -> Value {
        let by_scene = |value: &dyn Fn(u32, &[Times]) -> Value| -> Map<_, _> {
            let scenes = self.scenes.iter();
            scenes
                .map(|(name, samples, times)| (name.to_string(), value(*samples, times)))
                .collect()
        };
        let by_method = |value: fn(&Times) -> Value| {
            by_scene(&|_, times| {
                self.methods
                    .iter()
                    .copied()
                    .zip(times.iter().map(value))
                    .collect()
            })
        };
        json!({
            "device": self.device,
            "driver": self.driver,
            "software": self.software,
            "model": self.model,
            "triangles": self.triangles,
            "radius": self.radius,
            "size": self.size,
            "scenes": by_method(|times| json!(times.median)),
            "spread": by_method(|times| json!([times.low, times.high])),
            "samples": by_scene(&|samples, _| json!(samples)),
            "frames": by_scene(&|_, times| json!(times.first().map(|times| times.frames))),
        })
    }
}
