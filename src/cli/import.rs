//! `import`, `sources` and `watch`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};

use anyhow::{Context, Result, anyhow, ensure};

use super::output::{Output, Usage, note, say};
use crate::export::{Cell, Table};
use crate::import::{Input, Options};
use crate::jobs::import::{Kind, Report, Request, import, preview, sources};
use crate::jobs::{JobState, Notice, Work, Workers, watch};
use crate::market::words::{count, counted};
use crate::row;
use crate::store::IntakeRules;

/// More skipped rows than this are grouped by reason.
const LISTED: usize = 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read files into the store; each is one batch that can be undone
    #[command(subcommand)]
    Import(Box<Import>),
    /// List the answers saved with `import --save`
    Sources {
        /// Forget this source's answers
        #[arg(long, value_name = "NAME")]
        forget: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Import files as they arrive in a folder, and keep every result up to date
    Watch(Box<WatchArgs>),
}

#[derive(clap::Subcommand)]
pub enum Import {
    /// Prices from CSV, a workbook, an HTML table or JSON
    Prices {
        /// The file corrects stored prices, however many
        #[arg(long)]
        correct: bool,
        #[command(flatten)]
        args: Args,
    },
    /// Posts or headlines from a table or a feed
    Posts(Args),
    /// A table of consumers, or of their purchases
    Consumers(super::consumers::ImportArgs),
}

#[derive(clap::Args)]
pub struct Args {
    /// The files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    /// Show how each file would be read, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Save these flags under a name, so that the source's next file needs none
    #[arg(long, value_name = "NAME", conflicts_with = "dry_run")]
    save: Option<String>,
    /// Use a saved source's flags, whatever the file is called
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct WatchArgs {
    /// Its files are prices; those in its folders `posts` and `consumers` are posts and consumers
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Use a saved source's flags for every file
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Import(import) => match *import {
            Import::Prices { correct, args } => files(args, Kind::Prices, correct, work),
            Import::Posts(args) => files(args, Kind::Posts, false, work),
            Import::Consumers(args) => super::consumers::import(args, work),
        },
        Command::Sources { forget: Some(name), .. } => say(sources::forget(work.store, &name)?),
        Command::Sources { output, .. } => {
            let all = sources::all(work.store)?;
            if all.is_empty() {
                note("No answers are saved yet. Add --save NAME to an import.");
            }
            output.table(&sources::table(&all))
        }
        Command::Watch(args) => keep_watch(*args, work),
    }
}

/// One file's failure does not stop the others.
fn files(args: Args, kind: Kind, correct: bool, work: &Work) -> Result<()> {
    let rules = IntakeRules { dry_run: args.dry_run, correct };
    let request = Request { kind: Some(kind), options: args.options.clone(), source: args.source.clone(), rules };
    let mut done =
        Table::new(["file", "batch", "added", "unchanged", "corrected", "skipped", "suspect", "series", "summary"], []);
    for input in &args.files {
        match file(input, &request, &args, work).with_context(|| input.to_string()) {
            Ok(report) => done.rows.push(fields(input, &report)),
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => note(format!("{error:#}")),
        }
    }
    if !args.output.for_reading() {
        args.output.table(&done)?;
    }
    let failed = args.files.len() - done.rows.len();
    ensure!(failed == 0, "{failed} of {} could not be imported", counted(args.files.len(), "file"));
    Ok(())
}

fn file(input: &Input, request: &Request, args: &Args, work: &Work) -> Result<Report> {
    let for_reading = args.output.for_reading();
    let report = if args.dry_run && for_reading && request.kind == Some(Kind::Prices) {
        let mut preview = preview(work, input, request)?;
        say(format!("{input} ({})\n", preview.format))?;
        args.output.table(&preview.columns_table())?;
        say("")?;
        let report = preview.outcome.map_err(|question| anyhow!(question))?;
        preview.quotes.rows.truncate(5);
        args.output.table(&preview.quotes)?;
        say("")?;
        report
    } else {
        import(work, input, request)?
    };
    let saved = args.save.as_ref().map(|name| sources::save(work.store, name, input, request)).transpose()?;
    report.notes.iter().chain(&saved).for_each(note);
    list_skipped(&report);
    let ending = match report.batch {
        Some(batch) => format!(" (batch {batch})"),
        None if args.dry_run => " (dry run: nothing was changed)".into(),
        None => String::new(),
    };
    if for_reading {
        // Through `ok`: a closed pipe must not count as this file's failure, or stop the next.
        say(format!("{input}: {}{ending}", report.sentence)).ok();
    }
    Ok(report)
}

fn fields(input: &Input, report: &Report) -> Vec<Cell> {
    let counts = report.counts.as_ref().map(|all| {
        [all.quotes.added, all.quotes.unchanged, all.quotes.corrected, all.skipped, all.quotes.suspect, all.series]
            .map(Cell::from)
    });
    let head = row![input.to_string(), report.batch.map(Cell::Count)];
    [head, counts.unwrap_or_default().into(), row![&report.sentence]].concat()
}

fn list_skipped(report: &Report) {
    if report.skipped.len() <= LISTED {
        return report.skipped.iter().for_each(|row| note(format!("line {}: {}", row.line, row.reason)));
    }
    let mut by_reason: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    report.skipped.iter().for_each(|row| by_reason.entry(&row.reason).or_default().push(row.line));
    let mut reasons: Vec<_> = by_reason.into_iter().collect();
    reasons.sort_by_key(|(_, lines)| (std::cmp::Reverse(lines.len()), lines[0]));
    for (reason, lines) in reasons.iter().take(LISTED / 2) {
        let first: Vec<_> = lines.iter().take(3).map(u32::to_string).collect();
        let more = if lines.len() > 3 { format!(" and {} more", count(lines.len() - 3)) } else { String::new() };
        note(format!("line {}{more}: {reason}", first.join(", ")));
    }
    if reasons.len() > LISTED / 2 {
        note(format!("and {}", counted(reasons.len() - LISTED / 2, "other reason")));
    }
    report.batch.inspect(|batch| note(format!("`cropdesk batches {batch}` lists the skipped rows.")));
}

/// Runs until it is interrupted, which is safe at any moment.
fn keep_watch(args: WatchArgs, work: &Work) -> Result<()> {
    ensure!(args.options.date.is_none(), Usage("--date would give every day's file the same date".into()));
    let request = Request { options: args.options, source: args.source, ..Request::default() };
    let (tell, told) = mpsc::channel();
    let of_files = tell.clone();
    let _watching = watch::start(work.store, &args.folder, request, move |report| drop(of_files.send(report)))?;
    let last = Mutex::new(Vec::new());
    let _workers = Workers::start(work.store, work.store.revision()?, move |notice| match notice {
        Ok(Notice { jobs, .. }) => {
            let Ok(mut last) = last.lock() else { return };
            for (job, state) in jobs.iter().filter(|job| !last.contains(*job)) {
                if let JobState::Failed(error) = state {
                    drop(tell.send(Err(anyhow!("{}: {error}", job.label))));
                }
            }
            if *last != jobs && jobs.iter().all(|(_, state)| *state == JobState::Current) {
                drop(tell.send(Ok("Everything is up to date.".into())));
            }
            *last = jobs;
        }
        Err(error) => drop(tell.send(Err(error))),
    })?;
    note(format!("Watching {}. Ctrl-C stops.", args.folder.display()));
    for report in told {
        match report {
            Ok(text) => say(text)?,
            Err(error) => note(format!("{error:#}")),
        }
    }
    Ok(())
}
