//! `today` and `bulletin`, and what a review leaves behind: marks, the watchlist, limits and notes.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::output::{Output, Usage, note, say};
use crate::analysis::review::{Today, kilograms};
use crate::export::bulletin::{Form, render};
use crate::export::review::{
    MARKET_COLUMNS, alerts_table, comparisons_table, heading, market_cells, market_rows, markets_table, today_table,
};
use crate::export::{Cell, Readers, Table, save};
use crate::jobs::{Work, review};
use crate::market::words::counted;
use crate::market::{Day, fold};
use crate::row;
use crate::store::review::Limits;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show what is new since your last review, and how each price stands
    Today(TodayArgs),
    /// Write the day's prices as text, text messages, Markdown, a web page or a workbook
    Bulletin(BulletinArgs),
    /// Mark your new items seen; each returns only if it gets worse
    Seen {
        /// Part of a series' name
        filter: Option<String>,
    },
    /// List your watchlist, or change it
    Watchlist {
        #[command(subcommand)]
        change: Option<WatchlistChange>,
        #[command(flatten)]
        output: Output,
    },
    /// List the desk's floors and ceilings, or set those of one series
    Limits(LimitsArgs),
    /// Add a note to a series' chart, or list its notes
    Note {
        series: String,
        text: Option<String>,
        /// The day that the note is about [default: that of the last quote]
        #[arg(long, value_name = "DATE", requires = "text")]
        date: Option<Day>,
        #[command(flatten)]
        output: Output,
    },
    /// Compare one product across markets, with spreads and an overall price
    Markets(MarketsArgs),
}

#[derive(clap::Args)]
pub struct TodayArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// Replay a past day, from the prices up to it, as it was to someone who reviewed daily
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    /// Print a row for each item, with its grounds, in place of one for each series
    #[arg(long)]
    queue: bool,
    /// Include the alerts that still hold but are not new
    #[arg(long)]
    all: bool,
    /// Leave out the items that come from models, and do not wait for them
    #[arg(long)]
    prices_only: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct BulletinArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// Report a past day, from the prices up to it
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    /// Only the series on your watchlist
    #[arg(long)]
    watchlist: bool,
    /// [default: by the name of --output, or text]
    #[arg(long)]
    format: Option<Form>,
    /// Write to this file, which appears only once it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not an earlier bulletin
    #[arg(long, requires = "output")]
    replace: bool,
    #[arg(long, default_value = review::TITLE)]
    title: String,
}

#[derive(clap::Subcommand)]
pub enum WatchlistChange {
    /// Watch the series that match
    Add {
        #[arg(required = true, value_name = "FILTER")]
        filters: Vec<String>,
    },
    /// Stop watching them
    Remove {
        #[arg(required = true, value_name = "FILTER")]
        filters: Vec<String>,
    },
}

#[derive(clap::Args)]
pub struct LimitsArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// Raise an alert below this price
    #[arg(long, value_name = "PRICE", requires = "filter")]
    floor: Option<f64>,
    /// Raise an alert above this price
    #[arg(long, value_name = "PRICE", requires = "filter")]
    ceiling: Option<f64>,
    /// Remove whichever of the two is not given
    #[arg(long, requires = "filter")]
    clear: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct MarketsArgs {
    /// A product, or part of its name
    product: String,
    /// Convert weights to this: kg, quintal, tonne, lb, 斤, or such as "50 kg"
    #[arg(long)]
    unit: Option<String>,
    /// Use only the prices up to this date
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    /// Print every day's prices, not only the latest
    #[arg(long)]
    history: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    let store = work.store;
    match command {
        Command::Today(args) => today(args, work),
        Command::Bulletin(args) => bulletin(args, work),
        Command::Seen { filter } => {
            let today = review::current(work, filter.as_deref(), None, Some(&note))?;
            say(format!("Marked {} seen.", counted(review::mark_seen(store, &today)?, "item")))
        }
        Command::Watchlist { change: None, output } => {
            let today = watched(review::current(work, None, None, None)?);
            if today.review.standings.is_empty() {
                note(NO_WATCHLIST);
            }
            output.table(&if output.for_reading() {
                comparisons_table(&today.review.standings)
            } else {
                today_table(&today)
            })
        }
        Command::Watchlist { change: Some(change), .. } => {
            let adding = matches!(change, WatchlistChange::Add { .. });
            let (WatchlistChange::Add { filters } | WatchlistChange::Remove { filters }) = change;
            let found = filters.iter().map(|filter| work.select(Some(filter))).collect::<Result<Vec<_>>>()?;
            store.set_watched(&found.concat().iter().map(|series| series.id).collect::<Vec<_>>(), adding)?;
            say(format!("Your watchlist holds {}.", counted(store.watchlist()?.len(), "series")))
        }
        Command::Limits(args) => limits(args, work),
        Command::Note { series, text, date, output } => {
            let series = work.select_one(&series)?;
            if let Some(text) = text {
                return say(store.add_note(series.id, date.unwrap_or(series.last), &text)?);
            }
            let notes = store.notes(series.id)?.into_iter();
            let rows = notes.map(|note| row![&series.name, note.day, note.user, note.text, Cell::Count(note.batch)]);
            output.table(&Table::new(["series", "date", "user", "note", "batch"], rows))
        }
        Command::Markets(args) => markets(args, work),
    }
}

const NO_WATCHLIST: &str = "Your watchlist is empty. Add to it with `cropdesk watchlist add NAME`.";

fn watched(mut today: Today) -> Today {
    today.narrow(&today.reader.watchlist.clone());
    today
}

fn today(args: TodayArgs, work: &Work) -> Result<()> {
    let TodayArgs { filter, as_of, queue, all, prices_only, output } = args;
    let today = review::current(work, filter.as_deref(), as_of, if prices_only { None } else { Some(&note) })?;
    if today.review.standings.is_empty() {
        note("There are no prices to review. Add some with `cropdesk import prices FILE`.");
    }
    let items = alerts_table(today.queue().chain(today.older().filter(|_| all)));
    if !output.for_reading() || today.review.standings.is_empty() {
        return output.table(&if queue { items } else { today_table(&today) });
    }
    let older = match today.older().count() {
        0 => String::new(),
        count if all => format!(", then {count} older"),
        count => format!("; --all adds {count} older"),
    };
    say(format!("{}{older}.\n", heading(&today, today.queue().count())))?;
    if !items.rows.is_empty() {
        output.table(&items.without(if queue { &["alert", "level"][..] } else { &["alert", "level", "detail"] }))?;
        say("")?;
    }
    if queue {
        return Ok(());
    }
    let (standings, watchlist) = (today.review.standings.iter(), &today.reader.watchlist);
    output.table(&comparisons_table(standings.filter(|standing| match (&filter, watchlist.is_empty()) {
        (Some(_), _) => true,
        (None, true) => !standing.quiet,
        (None, false) => watchlist.contains(&standing.id),
    })))
}

fn bulletin(args: BulletinArgs, work: &Work) -> Result<()> {
    let file = args.output.filter(|path| path.as_os_str() != "-");
    let form = args.format.or(file.as_deref().and_then(Form::of_file)).unwrap_or(Form::Text);
    let mut today = review::current(work, args.filter.as_deref(), args.as_of, None)?;
    if args.watchlist {
        ensure!(!today.reader.watchlist.is_empty(), NO_WATCHLIST);
        today = watched(today);
    }
    let bytes = render(&review::bulletin(work, &args.title, today)?, form)?;
    if let Some(path) = file {
        // Cron replaces yesterday's bulletin, but a slip must not replace a file of prices.
        let memory = format!("bulletin {}", std::path::absolute(&path)?.display());
        let ours = work.store.memory::<bool>(&memory)?.is_some();
        ensure!(
            ours || args.replace || !path.metadata().is_ok_and(|found| found.len() > 0),
            "{} exists and is not a bulletin of this store; name another file, or add --replace",
            path.display()
        );
        save(&path, &bytes, Readers::Anyone)?;
        return if ours || work.store.read_only() { Ok(()) } else { work.store.set_memory(&memory, &true) };
    }
    let mut out = io::stdout().lock();
    ensure!(form != Form::Xlsx || !out.is_terminal(), Usage("a workbook needs --output FILE".into()));
    out.write_all(&bytes)?;
    Ok(out.flush()?)
}

fn limits(args: LimitsArgs, work: &Work) -> Result<()> {
    let mut all = work.store.limits()?;
    if let Some(filter) = args.filter.as_ref().filter(|_| args.clear || args.floor.or(args.ceiling).is_some()) {
        let id = work.select_one(filter)?.id;
        let kept = all.remove(&id).filter(|_| !args.clear).unwrap_or_default();
        return say(work
            .store
            .set_limits(id, Limits { floor: args.floor.or(kept.floor), ceiling: args.ceiling.or(kept.ceiling) })?);
    }
    let rows = work.select(args.filter.as_deref())?.into_iter().filter_map(|series| {
        let Limits { floor, ceiling } = all.remove(&series.id)?;
        Some(row![
            series.name,
            series.key.price_unit(),
            Cell::Price(series.price),
            floor.map(Cell::Price),
            ceiling.map(Cell::Price)
        ])
    });
    args.output.table(&Table::new(["series", "unit", "price", "floor", "ceiling"], rows))
}

fn markets(args: MarketsArgs, work: &Work) -> Result<()> {
    if let Some(unit) = args.unit.as_ref().filter(|unit| kilograms(unit).is_none()) {
        return Err(Usage(format!("\"{unit}\" is not a weight that converts; use kg, quintal, tonne, lb or 斤")).into());
    }
    let found = work.select(Some(&args.product))?;
    if let Some(other) = found.iter().find(|series| fold(&series.key.product) != fold(&found[0].key.product)) {
        anyhow::bail!(
            "\"{}\" matches several products, such as \"{}\" and \"{}\"; name one",
            args.product,
            found[0].key.product,
            other.key.product
        );
    }
    let mixed = found.iter().any(|series| fold(&series.key.unit) != fold(&found[0].key.unit));
    let across = review::across(work, &found[0], args.unit.as_deref().or(mixed.then_some("kg")), args.as_of)?;
    ensure!(!across.panels.is_empty(), "{} has no prices by that date", found[0].key.product);
    for said in across.panels.iter().map(|panel| panel.sentence()).chain(across.caveat()) {
        args.output.words(said)?;
    }
    if args.history || !args.output.for_reading() {
        return args.output.table(&markets_table(&across, args.history));
    }
    say("")?;
    args.output
        .table(&Table::new(MARKET_COLUMNS, market_rows(&across).map(|(panel, member)| market_cells(panel, member))))
}
