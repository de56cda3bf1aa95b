//! `bevel view`.

use super::Error;
use super::options::{Options, named};
use crate::gpu::PresentMode;

#[derive(clap::Args)]
pub(super) struct View {
    /// When frames reach the screen
    #[arg(long, value_name = "MODE", value_parser = named::<PresentMode>(), default_value = "vsync")]
    present: PresentMode,
    #[command(flatten)]
    options: Options,
}

impl View {
    pub(super) fn run(self) -> Result<(), Error> {
        crate::viewer::run(self.options, self.present)
    }
}
