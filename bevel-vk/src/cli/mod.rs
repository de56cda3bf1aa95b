//! The `bevel` program's commands.

mod bench;
mod error;
mod inspect;
pub mod options;
mod pack;
mod render;
pub(crate) mod setup;
#[cfg(feature = "viewer")]
mod view;

pub use error::Error;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Rounded-looking edges for sharp meshes, in real time
#[derive(Parser)]
#[command(name = "bevel", version, args_override_self = true)]
enum Command {
    /// Open the viewer
    #[cfg(feature = "viewer")]
    View(Box<view::View>),
    /// Draw a model to a PNG or EXR file, without a display
    Render(Box<render::Render>),
    /// Write a model, or a folder of them, as GLB with a method's data
    Pack(pack::Pack),
    /// Count a model's triangles and defects, and measure its field
    Inspect(inspect::Inspect),
    /// Time the methods against each other on this GPU
    Bench(bench::Bench),
}

/// Runs the command line. A wrong option exits with 2, and any other failure with 1.
pub fn main() -> ExitCode {
    let result = match parse(std::env::args_os()) {
        #[cfg(feature = "viewer")]
        Ok(Command::View(command)) => command.run(),
        Ok(Command::Render(command)) => command.run(),
        Ok(Command::Pack(command)) => command.run(),
        Ok(Command::Inspect(command)) => command.run(),
        Ok(Command::Bench(command)) => command.run(),
        Err(error) => return usage(&error),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn parse(words: impl IntoIterator<Item: Into<OsString> + Clone>) -> Result<Command, clap::Error> {
    // So that `--orbit -30,-19` is a value, and `--radius -1%` is refused as a radius.
    let allow_minus = |argument: clap::Arg| {
        let has_value = !argument.is_positional() && argument.get_action().takes_values();
        argument.allow_hyphen_values(has_value)
    };
    let command = Command::command().mut_subcommands(|command| command.mut_args(allow_minus));
    Command::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// Prints help in full, and a complaint as one line.
fn usage(error: &clap::Error) -> ExitCode {
    use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    if !error.use_stderr() || error.kind() == DisplayHelpOnMissingArgumentOrSubcommand {
        error.print().ok();
    } else {
        let text = error.to_string();
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let complaint =
            lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        note(complaint.collect::<Vec<_>>().join(" "));
    }
    ExitCode::from(error.exit_code() as u8)
}

/// Writes a result to standard output. A reader that has gone, as `head` does, is no failure.
pub(crate) fn print(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Stdout(error)),
        _ => Ok(()),
    }
}

/// Writes one line to standard error. Names from a file cannot break it or steer the terminal.
pub(crate) fn note(text: impl Display) {
    writeln!(
        io::stderr(),
        "{}",
        text.to_string().replace(char::is_control, " ")
    )
    .ok();
}
