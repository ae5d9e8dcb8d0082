//! `series`, `prices` and `history`, and the changes to a series.

use anyhow::{Result, ensure};

use super::output::{NO_PRICES, Output, in_order, note, say};
use crate::export::Cell;
use crate::export::prices::{QUOTE_FIELDS, quote_cells, series_fields, series_table};
use crate::jobs::{Work, edits, ledger};
use crate::market::{Day, Every, Quote, SeriesKey, tidy};
use crate::store::Edit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the series
    Series {
        /// Part of a series' name
        filter: Option<String>,
        /// List the hidden series instead
        #[arg(long, conflicts_with = "filter")]
        hidden: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Print quotes, or their means by week or month
    Prices(PricesArgs),
    /// Show every value that one quote has had
    History {
        series: String,
        date: Day,
        #[command(flatten)]
        output: Output,
    },
    /// Rename, merge, rescale or hide a series; each is a batch that can be undone
    #[command(subcommand)]
    Edit(EditCommand),
}

#[derive(clap::Args)]
pub struct PricesArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// Average by day, week or month
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// The first date to include
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last date to include
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// Only the quotes that analyses leave out as suspect
    #[arg(long, conflicts_with = "every")]
    suspect: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
pub enum EditCommand {
    /// Change parts of a series' key; files that use the old one still land in it
    Rename(RenameArgs),
    /// Show one series' quotes in another; where both have a date, the later batch stands
    Merge {
        from: String,
        into: String,
        /// Multiplies the first one's prices; needed when units or currencies differ
        #[arg(long)]
        factor: Option<f64>,
    },
    /// Multiply the prices up to a date, after a change of currency or unit
    Rescale {
        series: String,
        /// The last date in the old currency or unit
        #[arg(long, value_name = "DATE")]
        to: Day,
        /// What to multiply them by
        #[arg(long)]
        factor: f64,
    },
    /// Leave a series out of every list and analysis
    Hide { series: String },
    /// Bring a hidden series back
    Show { series: String },
}

#[derive(clap::Args)]
pub struct RenameArgs {
    series: String,
    #[arg(long)]
    product: Option<String>,
    #[arg(long)]
    variety: Option<String>,
    #[arg(long)]
    market: Option<String>,
    #[arg(long)]
    level: Option<String>,
    #[arg(long)]
    unit: Option<String>,
    #[arg(long)]
    currency: Option<String>,
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// Multiplies the prices, for a new unit or currency
    #[arg(long, default_value_t = 1.0)]
    factor: f64,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Series { filter, hidden, output } => {
            let mut series = if hidden { work.store.all_summaries()? } else { work.select(filter.as_deref())? };
            series.retain(|series| series.hidden == hidden);
            if series.is_empty() && !hidden {
                note(NO_PRICES);
            }
            output.table(&series_table(&series))
        }
        Command::Prices(args) => work.store.snapshot(|| prices(args, work)),
        Command::History { series, date, output } => {
            let series = edits::find_any(work.store, &series)?;
            let table = ledger::history_table(work.store, series.id, date)?;
            ensure!(!table.rows.is_empty(), "{} has never had a quote dated {date}", series.name);
            output.table(&table)
        }
        Command::Edit(command) => say(edit(command, work)?),
    }
}

fn prices(args: PricesArgs, work: &Work) -> Result<()> {
    let dates = args.from.unwrap_or(Day(i32::MIN))..=args.to.unwrap_or(Day(i32::MAX));
    in_order(args.from, args.to)?;
    let selected = work.select(args.filter.as_deref())?;
    // People need the name and the unit; a file needs the whole key to be read back.
    let brief = args.output.for_reading();
    let columns = if brief { [&["series", "unit"], &QUOTE_FIELDS[..]].concat() } else { series_fields(&QUOTE_FIELDS) };
    let mut printer = args.output.printer(&columns)?;
    for series in selected {
        let mut quotes = work.store.quotes(series.id)?;
        if args.suspect {
            let doubts = &work.series(&series)?.doubts;
            quotes.retain(|quote| doubts.binary_search_by_key(&quote.day, |doubt| doubt.day).is_ok());
        }
        quotes.retain(|quote| dates.contains(&quote.day));
        let every = args.every.unwrap_or_default().max(series.key.every);
        if args.every == Some(every) && every != Every::Day {
            quotes = Quote::resample(&quotes, every);
        }
        let key = SeriesKey { every, ..series.key };
        let mut row =
            if brief { crate::row![series.name, key.price_unit()] } else { Cell::of_series(&series.name, &key) };
        let fixed = row.len();
        for quote in &quotes {
            row.truncate(fixed);
            row.extend(quote_cells(quote));
            printer.row(&row)?;
        }
    }
    Ok(printer.finish()?)
}

fn edit(command: EditCommand, work: &Work) -> Result<String> {
    let (store, find) = (work.store, |filter: &str| edits::find_any(work.store, filter));
    match command {
        EditCommand::Rename(args) => {
            let series = find(&args.series)?;
            let part = |new: Option<String>, old: String| new.map_or(old, |new| tidy(&new));
            let to = SeriesKey {
                product: part(args.product, series.key.product),
                variety: part(args.variety, series.key.variety),
                market: part(args.market, series.key.market),
                level: part(args.level, series.key.level),
                unit: part(args.unit, series.key.unit),
                currency: part(args.currency, series.key.currency),
                every: args.every.unwrap_or(series.key.every),
            };
            store.edit_series(series.id, Edit::Rename { to, factor: args.factor })
        }
        EditCommand::Merge { from, into, factor } => edits::merge(store, &find(&from)?, &find(&into)?, factor),
        EditCommand::Rescale { series, to, factor } => store.rescale(find(&series)?.id, to, factor),
        EditCommand::Hide { series } => store.edit_series(find(&series)?.id, Edit::Hide),
        EditCommand::Show { series } => store.edit_series(find(&series)?.id, Edit::Show),
    }
}
