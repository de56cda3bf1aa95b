//! Running translators and validators.

use crate::Result;
use std::{
    io::Write,
    process::{Command, Stdio},
};

/// Pipes `input` through a command, whose words are separated by spaces.
pub fn pipe(command: &str, input: &[u8]) -> Result<String> {
    let (program, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let mut child = Command::new(program)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("{program}: {error}"))?;
    // Each of these tools reads all of its input before it writes.
    child.stdin.take().expect("it is piped").write_all(input)?;
    let output = child.wait_with_output()?;
    let text = String::from_utf8(output.stdout)?;
    if output.status.success() {
        Ok(text)
    } else {
        Err(format!("{program} failed\n{text}").into())
    }
}
