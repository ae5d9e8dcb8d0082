//! The log of what went wrong in the background: `cropdesk.log` in the user's data folder.

use std::fs::{self, File};
use std::io::{self, LineWriter, Write};

use simplelog::{ConfigBuilder, LevelFilter, WriteLogger};

use crate::config;

/// Opened for each line, so that a run with nothing to report leaves no file.
struct LogFile;

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let path = config::data_file("cropdesk.log").map_err(io::Error::other)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn start() {
    // Libraries' messages are left out, since they may quote an address with a key in it.
    let config = ConfigBuilder::new().add_filter_allow_str("cropdesk").set_time_format_rfc3339().build();
    // It fails only if there is a logger already.
    let _ = WriteLogger::init(LevelFilter::Warn, config, LineWriter::new(LogFile));
}
