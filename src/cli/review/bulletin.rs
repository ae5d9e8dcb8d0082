//! `bulletin`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::catalogue::say;
use crate::cli::output::{Usage, note};
use crate::export::bulletin::{Form, render};
use crate::export::{Readers, save};
use crate::jobs::Work;
use crate::jobs::review::bulletin::{Request, compose};
use crate::jobs::review::current;
use crate::market::{Day, Every};

#[derive(clap::Args)]
pub struct Args {
    /// Part of a series' name
    filter: Option<String>,
    /// day, week or month [default: that of most series]
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// Report a past day, from the prices up to it
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    /// [default: by the name of --output, or text]
    #[arg(long)]
    format: Option<Form>,
    /// Write to this file, which appears only once it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not an earlier bulletin
    #[arg(long, requires = "output")]
    replace: bool,
    /// [default: Market bulletin]
    #[arg(long)]
    title: Option<String>,
    /// Your own paragraph, which is kept for later bulletins of the same period; "" removes it
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// Leave out the outlook, and do not wait for its model
    #[arg(long)]
    prices_only: bool,
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let file = args.output.filter(|path| path.as_os_str() != "-");
    let form = args.format.or(file.as_deref().and_then(Form::of_file)).unwrap_or(Form::Text);
    ensure!(
        form != Form::Xlsx || file.is_some() || !io::stdout().is_terminal(),
        Usage(say!(review_workbook_needs_file))
    );
    let today = current(work, args.filter.as_deref(), args.as_of, None)?;
    let request = Request { every: args.every, as_of: args.as_of, title: args.title, comment: args.comment };
    let with_outlook = form.has_outlook() && !args.prices_only;
    let bytes = render(&compose(work, &today, request, if with_outlook { Some(&note) } else { None })?, form)?;
    if let Some(path) = file {
        return write(&path, &bytes, args.replace, work);
    }
    let mut out = io::stdout().lock();
    out.write_all(&bytes)?;
    Ok(out.flush()?)
}

/// Cron replaces yesterday's bulletin, but a slip must not replace a file of prices.
fn write(path: &Path, bytes: &[u8], replace: bool, work: &Work) -> Result<()> {
    let memory = format!("bulletin {}", std::path::absolute(path)?.display());
    let ours = work.store.memory::<bool>(&memory)?.is_some();
    let taken = path.metadata().is_ok_and(|found| found.len() > 0);
    ensure!(ours || replace || !taken, say!(review_not_a_bulletin, path));
    save(path, bytes, Readers::Anyone)?;
    if ours || work.store.read_only() { Ok(()) } else { work.store.set_memory(&memory, &true) }
}
