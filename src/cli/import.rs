//! `import`, `sources` and `watch`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};

use anyhow::{Context, Result, anyhow, ensure};

use super::output::{Output, Usage, note, say};
use crate::catalogue::say;
use crate::export::{Cell, Table, column};
use crate::import::{Input, Options};
use crate::jobs::import::{Kind, Report, Request, import, preview, sources};
use crate::jobs::{JobState, Notice, Work, Workers, pull, watch};
use crate::market::IndicatorKind;
use crate::store::{Ahead, Imported, IntakeRules};

/// More skipped rows than this are grouped by reason.
const LISTED: usize = 20;
const REASONS_LISTED: usize = 10;
const LINES_NAMED: usize = 3;
const QUOTES_PREVIEWED: usize = 5;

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
        /// Whether to keep or skip rows dated over a week ahead
        #[arg(long, value_name = "keep|skip")]
        ahead: Option<Ahead>,
        #[command(flatten)]
        args: Args,
    },
    /// Posts or headlines from a table or a feed
    Posts(Args),
    /// Dated figures that are not prices: a consumer price index, exchange rates, weather
    Indicators {
        /// What the figures are
        #[arg(long)]
        kind: Option<IndicatorKind>,
        #[command(flatten)]
        args: Args,
    },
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
    /// Its files are prices; those in its folders `posts`, `consumers` and `indicators` are of those kinds
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Use a saved source's flags for every file
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Import(import) => match *import {
            Import::Prices { correct, ahead, args } => {
                let rules = IntakeRules { correct, ahead, ..Default::default() };
                files(args, Request { rules, ..Request::of(Kind::Prices) }, work)
            }
            Import::Posts(args) => files(args, Request::of(Kind::Posts), work),
            Import::Indicators { kind, args } => {
                files(args, Request { indicator: kind, ..Request::of(Kind::Indicators) }, work)
            }
            Import::Consumers(args) => super::consumers::import(args, work),
        },
        Command::Sources { forget: Some(name), .. } => say(sources::forget(work.store, &name)?),
        Command::Sources { output, .. } => {
            let all = sources::all(work.store)?;
            if all.is_empty() {
                note(say!(import_no_sources));
            }
            output.table(&sources::table(&all))
        }
        Command::Watch(args) => keep_watch(*args, work),
    }
}

/// One file's failure does not stop the others.
fn files(args: Args, request: Request, work: &Work) -> Result<()> {
    let rules = IntakeRules { dry_run: args.dry_run, ..request.rules };
    let request = Request { options: args.options.clone(), source: args.source.clone(), rules, ..request };
    let mut done = Vec::new();
    for input in &args.files {
        match file(input, &request, &args, work).with_context(|| input.to_string()) {
            // Only the counts are wanted from here on, and there may be thousands of files.
            Ok(Report { sentence, batch, counts, .. }) => {
                done.push((input, Report { sentence, batch, counts, ..Report::default() }))
            }
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => note(format!("{error:#}")),
        }
    }
    if !args.output.for_reading() {
        args.output.table(&summary(&done))?;
    }
    let failed = args.files.len() - done.len();
    ensure!(failed == 0, say!(import_some_failed, failed, count = args.files.len()));
    Ok(())
}

fn file(input: &Input, request: &Request, args: &Args, work: &Work) -> Result<Report> {
    let for_reading = args.output.for_reading();
    let report = if args.dry_run && for_reading && request.kind == Some(Kind::Prices) {
        show_preview(input, request, args.output, work)?
    } else {
        let report = import(work, input, request)?;
        report.roles.iter().chain(&report.sample).for_each(note);
        report
    };
    let saved = args.save.as_ref().map(|name| sources::save(work.store, name, input, request)).transpose()?;
    report.notes.iter().chain(&saved).for_each(note);
    list_skipped(&report);
    let file = input.to_string();
    let summary = &report.sentence;
    let done = match report.batch {
        Some(batch) => say!(import_done_as_batch, file, summary, batch),
        None if args.dry_run => say!(import_done_dry, file, summary),
        None => say!(import_done, file, summary),
    };
    if for_reading {
        // Through `ok`: a closed pipe must not count as this file's failure, or stop the next.
        say(done).ok();
    }
    Ok(report)
}

fn show_preview(input: &Input, request: &Request, output: Output, work: &Work) -> Result<Report> {
    let preview = preview(work, input, request)?;
    say(format!("{input} ({})\n", preview.format))?;
    output.table(&preview.columns_table())?;
    say("")?;
    let mut quotes = preview.quotes_table();
    let report = preview.outcome?;
    quotes.rows.truncate(QUOTES_PREVIEWED);
    output.table(&quotes)?;
    say("")?;
    Ok(report)
}

fn summary(done: &[(&Input, Report)]) -> Table {
    let count = |of: fn(&Imported) -> usize| move |(_, report): &&(&Input, Report)| report.counts.as_ref().map(of);
    Table::of(done)
        .column(column!("file", import_column_file), |(input, _)| input.to_string())
        .column(column!("batch", import_column_batch), |(_, report)| report.batch.map(Cell::Count))
        .column(column!("added", import_column_added), count(|all| all.quotes.added))
        .column(column!("unchanged", import_column_unchanged), count(|all| all.quotes.unchanged))
        .column(column!("corrected", import_column_corrected), count(|all| all.quotes.corrected))
        .column(column!("skipped", import_column_skipped), count(|all| all.skipped))
        .column(column!("suspect", import_column_suspect), count(|all| all.quotes.suspect))
        .column(column!(series), count(|all| all.series))
        .column(column!("summary", import_column_summary), |(_, report)| report.sentence.clone())
        .done()
}

fn list_skipped(report: &Report) {
    if report.skipped.len() <= LISTED {
        return report
            .skipped
            .iter()
            .for_each(|row| note(say!(import_on_line, line = row.line, text = row.reason.to_string())));
    }
    let mut by_reason: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    report.skipped.iter().for_each(|row| by_reason.entry(&row.reason).or_default().push(row.line));
    let mut reasons: Vec<_> = by_reason.into_iter().collect();
    reasons.sort_by_key(|(_, lines)| (std::cmp::Reverse(lines.len()), lines[0]));
    for (reason, lines) in reasons.iter().take(REASONS_LISTED) {
        let reason = reason.to_string();
        let named = lines.iter().take(LINES_NAMED).map(u32::to_string).collect::<Vec<_>>().join(", ");
        note(match lines.len() {
            1 => say!(import_on_line, line = named, text = reason),
            ..=LINES_NAMED => say!(import_skipped_lines, lines = named, reason),
            all => say!(import_skipped_lines, lines = say!(import_and_more, named, more = all - LINES_NAMED), reason),
        });
    }
    if reasons.len() > REASONS_LISTED {
        note(say!(import_other_reasons, count = reasons.len() - REASONS_LISTED));
    }
    report.batch.inspect(|batch| note(say!(import_skipped_are_listed, batch)));
}

/// Runs until it is interrupted, which is safe at any moment.
fn keep_watch(args: WatchArgs, work: &Work) -> Result<()> {
    ensure!(args.options.date.is_none(), Usage(say!(import_watch_with_date)));
    let request = Request { options: args.options, source: args.source, ..Request::default() };
    let (tell, told) = mpsc::channel();
    let of_files = tell.clone();
    let watching =
        |folder: &PathBuf| watch::start(work.store, folder, request, move |report| drop(of_files.send(report)));
    let _watching = args.folder.as_ref().map(watching).transpose()?;
    let of_pulls = tell.clone();
    pull::keep_pulling(work.store, move |report| drop(of_pulls.send(report)))?;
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
                drop(tell.send(Ok(say!(import_watch_current))));
            }
            *last = jobs;
        }
        Err(error) => drop(tell.send(Err(error))),
    })?;
    note(args.folder.map_or_else(|| say!(pull_watching), |folder| say!(import_watching, folder)));
    for report in told {
        match report {
            Ok(text) => say(text)?,
            Err(error) => note(format!("{error:#}")),
        }
    }
    Ok(())
}
