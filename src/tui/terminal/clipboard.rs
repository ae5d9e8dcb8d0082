//! Copying text to the clipboard of the machine that the user sits at.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use base64::Engine;

/// Terminals drop longer sequences without a word.
const LONGEST_COPY: usize = 70_000;

/// OSC 52, which a terminal may ignore without saying so. None if the text is too long for it.
pub fn clipboard_sequence(text: &str) -> Option<String> {
    let encoded = || base64::engine::general_purpose::STANDARD.encode(text);
    (text.len() <= LONGEST_COPY).then(|| format!("\x1b]52;c;{}\x07", encoded()))
}

/// By default tmux ignores a program's OSC 52. Given the text as a buffer, it keeps it and passes it on.
pub fn copy_to_tmux(text: &str) -> io::Result<()> {
    let mut command = Command::new("tmux");
    command.args(["load-buffer", "-w", "-"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut tmux = command.spawn()?;
    let written = tmux.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
    let output = tmux.wait_with_output()?;
    if output.status.success() {
        written
    } else {
        Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim()))
    }
}
