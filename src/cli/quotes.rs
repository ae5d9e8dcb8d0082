//! `series` and `prices`.

use anyhow::{Result, ensure};

use super::output::{Output, in_order, note};
use crate::catalogue::{label, say};
use crate::export::prices::{QUOTE_COLUMNS, SERIES_COLUMNS, quote_cells, series_table, wide_table};
use crate::export::{Cell, Column, Tone, column};
use crate::jobs::Work;
use crate::jobs::quotes::{Listed, Listing, Mark};
use crate::market::{Day, Every, SeriesKey, Summary};
use crate::row;

/// A spreadsheet's columns, less the date's.
const WIDEST: usize = 16_383;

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
}

#[derive(clap::Args)]
pub struct PricesArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// Average by day, week or month, leaving out suspect and excluded quotes
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// The first date to include
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last date to include
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// Only the quotes that analyses leave out as suspect
    #[arg(long, conflicts_with_all = ["every", "wide"])]
    suspect: bool,
    /// A row for each date and a column for each series, without suspect and excluded quotes
    #[arg(long)]
    wide: bool,
    #[command(flatten)]
    output: Output,
}

/// The series that a filter names, with a note if the store has none.
pub(super) fn select_or_note(work: &Work, filter: Option<&str>) -> Result<Vec<Summary>> {
    let series = work.select(filter)?;
    if series.is_empty() {
        note(say!(series_none));
    }
    Ok(series)
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Series { filter, hidden, output } => {
            let mut series = if hidden { work.store.all_summaries()? } else { work.select(filter.as_deref())? };
            series.retain(|series| series.hidden == hidden);
            if series.is_empty() && !hidden {
                note(say!(series_none));
            }
            output.table(&series_table(&series))
        }
        Command::Prices(args) => {
            in_order(args.from, args.to)?;
            let selected = work.select(args.filter.as_deref())?;
            let dates = args.from.unwrap_or(Day(i32::MIN))..=args.to.unwrap_or(Day(i32::MAX));
            let listing = Listing::new(work, dates, args.every)?;
            if args.wide { wide(&listing, &selected, args.output) } else { long(&listing, &selected, &args) }
        }
    }
}

fn wide(listing: &Listing, selected: &[Summary], output: Output) -> Result<()> {
    ensure!(selected.len() <= WIDEST, say!(prices_too_wide, count = selected.len(), most = WIDEST));
    let column = |series: &Summary| {
        let sound = listing.of(series)?.into_iter().filter(|listed| listed.mark.is_none());
        Ok((series.name.clone(), sound.map(|listed| listed.quote).collect()))
    };
    output.table(&wide_table(&selected.iter().map(column).collect::<Result<Vec<_>>>()?))
}

fn long(listing: &Listing, selected: &[Summary], args: &PricesArgs) -> Result<()> {
    // People need the name and the unit; a file needs the whole key to be read back.
    let brief = args.output.for_reading();
    let combined = selected.iter().any(Summary::is_combined);
    let mut columns: Vec<Column> = if brief { vec![column!(series), column!(unit)] } else { SERIES_COLUMNS.into() };
    columns.extend(QUOTE_COLUMNS);
    columns.extend((!brief).then_some(column!(region)));
    columns.push(if combined {
        column!("markets", country_column_markets)
    } else {
        column!("mark", prices_column_mark)
    });
    let mut printer = args.output.printer(&columns)?;
    for series in selected {
        let key = SeriesKey { every: listing.every(series), ..series.key.clone() };
        let mut row = if brief { row![&series.name, key.price_unit()] } else { Cell::of_series(&series.name, &key) };
        let fixed = row.len();
        for Listed { quote, mark, markets } in listing.of(series)? {
            if args.suspect && mark != Some(Mark::Suspect) {
                continue;
            }
            row.truncate(fixed);
            row.extend(quote_cells(&quote));
            row.extend((!brief).then(|| Cell::from(&series.region)));
            row.push(match mark {
                Some(Mark::Suspect) => Cell::Term("suspect", label!(prices_mark_suspect), Tone::Warning),
                Some(Mark::Excluded) => Cell::Term("excluded", label!(prices_mark_excluded), Tone::Warning),
                None => markets.into(),
            });
            printer.row(&row)?;
        }
    }
    Ok(printer.finish()?)
}
