//! Results go to standard output; progress, warnings and reasons go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::analysis::Progress;
use crate::catalogue::say;
use crate::export::{Column, Format, Printer, Table};
use crate::market::Day;
use crate::market::words::printable;

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| ProgressBar::no_length().with_style(ProgressStyle::default_bar()));

/// Wrong usage that clap cannot see, such as a value whose range depends on another flag. Exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn in_order(from: Option<Day>, to: Option<Day>) -> Result<()> {
    ensure!(from.zip(to).is_none_or(|(from, to)| from <= to), Usage(say!(usage_dates_reversed)));
    Ok(())
}

#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl Output {
    /// Whether the result is for a person, who would also want it in words.
    pub fn for_reading(self) -> bool {
        self.format == Format::Table
    }

    pub fn table(self, table: &Table) -> Result<()> {
        BAR.suspend(|| Ok(table.write(stdout(), self.format)?))
    }

    /// For more rows than should be held in memory.
    pub fn printer(self, columns: &[Column]) -> Result<Printer<impl Write + use<>>> {
        Ok(Printer::new(stdout(), self.format, columns)?)
    }

    /// The report itself as JSON; otherwise its table.
    pub fn report(self, report: &impl Serialize, table: impl FnOnce() -> Table) -> Result<()> {
        if self.format == Format::Json { say(serde_json::to_string_pretty(report)?) } else { self.table(&table()) }
    }

    /// Words beside a table. CSV and JSON have no place for them, so they go to standard error.
    pub fn words(self, text: impl Display) -> Result<()> {
        if self.for_reading() {
            return say(text);
        }
        note(text);
        Ok(())
    }
}

fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

fn write_lines(mut out: impl Write, text: impl Display) -> io::Result<()> {
    BAR.suspend(|| {
        text.to_string().split('\n').try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        out.flush()
    })
}

/// Lines on standard output, with no control characters.
pub fn say(text: impl Display) -> Result<()> {
    Ok(write_lines(stdout(), text)?)
}

/// Lines on standard error, with no control characters.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = write_lines(BufWriter::new(io::stderr()), text);
}

/// Shows a bar on a terminal while `progress` has steps left.
pub fn with_progress_bar<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
                match progress.counts() {
                    (done, total) if done < total => {
                        BAR.reset();
                        BAR.update(|bar| {
                            bar.set_len(total as u64);
                            bar.set_pos(done as u64);
                        });
                    }
                    _ => BAR.finish_and_clear(),
                }
            }
            BAR.finish_and_clear();
        });
        work()
    })
}

/// More series than this with the same kind of remark are summed up in one line.
pub const TOLD_APART: usize = 3;
