//! `today` and `bulletin`, and what a review leaves behind: marks, the watchlist, limits, notes and closed days.

mod bulletin;

use anyhow::{Result, ensure};

use super::output::{Output, Usage, note, say};
use crate::analysis::review::{Item, Standing, Today};
use crate::catalogue::{in_english, say, sentences};
use crate::export::review::{comparisons_table, items_summary, items_table, today_table};
use crate::export::{Cell, Table, column};
use crate::jobs::review::closed;
use crate::jobs::{Work, gateway, review};
use crate::market::Day;
use crate::store::review::Limits;
use crate::wording::review::bulletin::some_of;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show what is new since your last review, and how each price stands
    Today(TodayArgs),
    /// Write the day, week or month as text, text messages, Markdown, a web page or a workbook
    Bulletin(bulletin::Args),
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
    /// List the days marked closed, or mark some, so that a holiday is not lateness
    Closed(ClosedArgs),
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
    /// Open each item into its parts: a row for each alert
    #[arg(long)]
    parts: bool,
    /// Include the alerts that still hold but are not new
    #[arg(long)]
    all: bool,
    /// Leave out the items that come from models, and do not wait for them
    #[arg(long)]
    prices_only: bool,
    #[command(flatten)]
    output: Output,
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
pub struct ClosedArgs {
    /// The day, or the first of several
    date: Option<Day>,
    /// The last of several days
    #[arg(long, value_name = "DATE", requires = "date")]
    to: Option<Day>,
    /// [default: every market]
    #[arg(long, requires = "date")]
    market: Option<String>,
    /// Take the mark back
    #[arg(long, requires = "date")]
    remove: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Today(args) => today(args, work),
        Command::Bulletin(args) => bulletin::run(args, work),
        Command::Seen { filter } => {
            let today = review::current(work, filter.as_deref(), None, Some(&note))?;
            say(say!(review_marked, count = review::mark_seen(work.store, &today)?))
        }
        Command::Watchlist { change: None, output } => watchlist(output, work),
        Command::Watchlist { change: Some(WatchlistChange::Add { filters }), .. } => watch(&filters, true, work),
        Command::Watchlist { change: Some(WatchlistChange::Remove { filters }), .. } => watch(&filters, false, work),
        Command::Limits(args) => limits(args, work),
        Command::Note { series, text, date, output } => notes(&series, text, date, output, work),
        Command::Closed(args) => closed_days(args, work),
    }
}

fn today(args: TodayArgs, work: &Work) -> Result<()> {
    let TodayArgs { filter, as_of, queue, parts, all, prices_only, output } = args;
    let mut today = review::current(work, filter.as_deref(), as_of, if prices_only { None } else { Some(&note) })?;
    if output.for_reading() {
        today.review.rename(&gateway::summaries(work.store)?);
    }
    let empty = today.review.standings.is_empty();
    if empty {
        note(say!(review_no_prices));
    }
    let mut items = today.queue();
    let older = today.older();
    let count = match (say!(review_new_items, count = items.len()), older.len()) {
        (items, 0) => say!(review_no_older, items),
        (items, count) if all => say!(review_older_shown, items, count),
        (items, count) => say!(review_older_hidden, items, count),
    };
    items.extend(older.into_iter().filter(|_| all));
    if parts {
        items = items.iter().flat_map(Item::opened).collect();
    }
    if !output.for_reading() || empty {
        let table = || if queue || parts { items_table(&items, &today.review) } else { today_table(&today) };
        return output.table(&in_english(table));
    }
    let pulse = today.pulse().map(|pulse| pulse.sentence()).unwrap_or_default();
    say(sentences([say!(review_heading, day = today.review.date()), pulse]))?;
    say(count)?;
    if !items.is_empty() {
        say("")?;
        output.table(&items_summary(&items, today.review.day, queue))?;
    }
    if queue { Ok(()) } else { say("").and_then(|()| comparisons(&listed(&today, filter.is_some()), &today, output)) }
}

/// What a filter matches, or else the watchlist, or else each product once.
fn listed(today: &Today, filtered: bool) -> Vec<&Standing> {
    let watchlist = &today.reader.watchlist;
    let standings = today.review.standings.iter();
    match (filtered, watchlist.is_empty()) {
        (true, _) => standings.filter(|standing| today.chosen.contains(&standing.id)).collect(),
        (false, false) => standings.filter(|standing| watchlist.contains(&standing.id)).collect(),
        (false, true) => today.review.leads(&today.shown),
    }
}

fn comparisons(standings: &[&Standing], today: &Today, output: Output) -> Result<()> {
    output.table(&comparisons_table(standings, &today.review))?;
    if standings.iter().any(|standing| standing.figures.week.is_some()) {
        say(say!(review_averages_key))?;
    }
    if standings.iter().any(|standing| standing.scores.alps.is_ok()) { say(say!(review_scores_key)) } else { Ok(()) }
}

fn watchlist(output: Output, work: &Work) -> Result<()> {
    let mut today = review::current(work, None, None, None)?;
    today.choose(today.reader.watchlist.clone());
    if today.chosen.is_empty() {
        note(say!(review_watchlist_empty));
    }
    if output.for_reading() {
        comparisons(&listed(&today, true), &today, output)
    } else {
        output.table(&in_english(|| today_table(&today)))
    }
}

fn watch(filters: &[String], watched: bool, work: &Work) -> Result<()> {
    let found = filters.iter().map(|filter| work.select(Some(filter))).collect::<Result<Vec<_>>>()?;
    let found = found.concat();
    work.store.set_watched(&found.iter().map(|series| series.id).collect::<Vec<_>>(), watched)?;
    if watched {
        note(say!(review_watchlist_added, names = some_of(found.into_iter().map(|series| series.name).collect())));
    }
    say(say!(review_watchlist_holds, count = work.store.watchlist()?.len()))
}

fn limits(args: LimitsArgs, work: &Work) -> Result<()> {
    let mut all = work.store.limits()?;
    if let Some(filter) = args.filter.as_ref().filter(|_| args.clear || args.floor.or(args.ceiling).is_some()) {
        let id = work.select_one(filter)?.id;
        let kept = all.remove(&id).filter(|_| !args.clear).unwrap_or_default();
        let limits = Limits { floor: args.floor.or(kept.floor), ceiling: args.ceiling.or(kept.ceiling) };
        return say(work.store.set_limits(id, limits)?);
    }
    let limited = work.select(args.filter.as_deref())?.into_iter().filter(|series| all.contains_key(&series.id));
    let table = Table::of(limited)
        .column(column!(series), |series| series.name.clone())
        .column(column!(unit), |series| series.key.price_unit())
        .column(column!(price), |series| Cell::Price(series.price))
        .column(column!("floor", review_column_floor), |series| all[&series.id].floor.map(Cell::Price))
        .column(column!("ceiling", review_column_ceiling), |series| all[&series.id].ceiling.map(Cell::Price))
        .column(column!(market), |series| series.key.market.clone())
        .column(column!(region), |series| series.region.clone());
    args.output.table(&table.done())
}

fn notes(series: &str, text: Option<String>, date: Option<Day>, output: Output, work: &Work) -> Result<()> {
    let series = work.select_one(series)?;
    if let Some(text) = text {
        return say(work.store.add_note(series.id, date.unwrap_or(series.last), &text)?);
    }
    let table = Table::of(work.store.notes(series.id)?)
        .column(column!(series), |_| &series.name)
        .column(column!(date), |note| note.day)
        .column(column!(user), |note| note.user.clone())
        .column(column!("note", review_column_note), |note| note.text.clone())
        .column(column!("batch", review_column_batch), |note| Cell::Count(note.batch))
        .column(column!(market), |_| &series.key.market)
        .column(column!(region), |_| &series.region);
    output.table(&table.done())
}

fn closed_days(ClosedArgs { date, to, market, remove, output }: ClosedArgs, work: &Work) -> Result<()> {
    if let Some(first) = date {
        let last = to.unwrap_or(first);
        ensure!(first <= last, Usage(say!(review_days_reversed)));
        return say(closed::mark(work, &[(market.unwrap_or_default(), first..=last)], !remove)?);
    }
    let all = closed::days(work.store)?;
    let days = all.0.iter().flat_map(|(market, days)| days.iter().map(move |&day| (day, market)));
    output.table(
        &Table::of(days).column(column!(date), |(day, _)| *day).column(column!(market), |(_, market)| *market).done(),
    )
}
