//! `bevel inspect`.

use std::path::PathBuf;

use serde_json::json;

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
            let mut report = json!(summary);
            report["warnings"] = json!(source.model().warnings);
            return print(format_args!("{report:#}"));
        }
        let rows = summary
            .rows()
            .into_iter()
            .map(|(label, value)| format!("{label:<22}{value}"));
        print(rows.collect::<Vec<_>>().join("\n"))
    }
}
