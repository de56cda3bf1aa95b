//! `bevel inspect`.

use std::path::PathBuf;

use super::options::{BuildOptions, Options};
use super::setup::{in_model, print_warnings};
use super::{Error, print};
use crate::prepare::Summary;

#[derive(clap::Args)]
pub(super) struct Inspect {
    /// A glTF, GLB, OBJ, STL or PLY file [default: the built-in model]
    model: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Treat all objects as one
    #[arg(long)]
    join: bool,
    #[command(flatten)]
    build: BuildOptions,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: Summary,
    warnings: &'a [String],
}

impl Inspect {
    pub(super) fn run(self) -> Result<(), Error> {
        let mut options = Options {
            model: self.model,
            build: self.build,
            ..Options::default()
        };
        options.style.join = self.join;
        let source = options.analyse(options.read_model(false)?, None)?;
        let summary = Summary::new(&source, self.build.method, source.radius(self.build.radius));
        let summary = summary.map_err(in_model(options.model.as_deref()))?;
        print_warnings(source.model());
        if self.json {
            let warnings = &source.model().warnings;
            let text = serde_json::to_string_pretty(&Json { summary, warnings });
            return print(text.map_err(|error| Error::Stdout(error.into()))?);
        }
        let rows = summary
            .rows()
            .into_iter()
            .map(|(label, value)| format!("{label:<22}{value}"));
        print(rows.collect::<Vec<_>>().join("\n"))
    }
}
