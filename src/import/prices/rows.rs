//! The pass over a file's rows. Nothing is allocated for a row whose series has been met.

use anyhow::{Result, bail, ensure};
use foldhash::HashMap;

use super::blocks::heading;
use super::figures::Figure;
use super::layout::Layout;
use super::names::{Met, Written};
use super::stamp::Stamp;
use crate::import::heading::Heading;
use crate::import::limits::SERIES;
use crate::import::numbers::{Amount, signs};
use crate::import::{Numbers, Row, Table, quoted};
use crate::market::{Day, PriceRow, PriceSink, Quote};

/// Beyond this a number is an identifier or a slip.
const LARGEST: f64 = 1e15;

pub fn read(table: &Table, layout: &Layout, sink: &mut dyn PriceSink) -> Result<()> {
    let heading = layout.first_heading.clone().unwrap_or_default();
    let mut pass = Pass {
        met: Met { markets: sink.markets(), heading, ..Met::default() },
        table,
        layout,
        sink,
        naming: layout.names.columns(),
        series: HashMap::default(),
        spelling: Vec::new(),
        dated: (Vec::new(), Ok(layout.when.fixed)),
        latest: Day::today() + 366,
        quotes: 0,
        first_skip: None,
    };
    let mut above = Row::default();
    table.each_row(|row| {
        if layout.carried.is_empty() || row.filled().count() < 2 || pass.is_total(row) {
            return pass.row(row);
        }
        above = row.filled_from(&above, &layout.carried, |cell| cell.is_empty() || table.words.is_ditto(cell));
        pass.row(&above)
    })?;
    match pass.first_skip {
        Some(skip) if pass.quotes == 0 => bail!("no row holds a price that can be read; {skip}"),
        None if pass.quotes == 0 => bail!("no row holds a price"),
        _ => Ok(()),
    }
}

struct Pass<'a> {
    table: &'a Table,
    layout: &'a Layout,
    sink: &'a mut dyn PriceSink,
    naming: Vec<usize>,
    /// The sink's number for each spelling of a series, or why it is none.
    series: HashMap<Vec<u8>, Result<usize, String>>,
    met: Met,
    spelling: Vec<u8>,
    /// The last row's date as spelled and as read, since rows of one day stand together.
    dated: (Vec<u8>, Result<Stamp, String>),
    latest: Day,
    quotes: usize,
    first_skip: Option<String>,
}

/// Joins cells with a byte that UTF-8 never holds.
#[inline]
fn spell<'a>(into: &mut Vec<u8>, cells: impl IntoIterator<Item = &'a str>) {
    for cell in cells {
        if !cell.is_empty() {
            into.extend_from_slice(cell.as_bytes());
        }
        into.push(0xff);
    }
}

impl Pass<'_> {
    fn row(&mut self, row: &Row) -> Result<()> {
        let (table, Layout { when, figures, .. }) = (self.table, self.layout);
        if let Some(stamp) = when.section(row, table)? {
            self.dated.1 = Ok(stamp);
            return Ok(());
        }
        if let Some(heading) = self.layout.first_heading.as_ref().and_then(|_| heading(row, when, table)) {
            self.met.heading = heading;
            return Ok(());
        }
        if table.overflows(row) {
            return self.skip(row, "more cells than the header has; a delimiter in a name or number needs quotes");
        }
        self.spelling.clear();
        spell(&mut self.spelling, when.columns().map(|column| row.cell(column)));
        if self.spelling != self.dated.0 {
            self.dated.0.clone_from(&self.spelling);
            self.dated.1 = when.stamp(row, table.words);
        }
        let stamp = match &self.dated.1 {
            Ok(stamp) => *stamp,
            Err(reason) => return self.skip(row, &reason.clone()),
        };
        if when.is_fixed()
            && !self.layout.names.verbatim
            && row.filled().next().is_some_and(|cell| table.words.totals.has(cell))
        {
            return self.skip(row, "a total");
        }
        self.spelling.clear();
        spell(
            &mut self.spelling,
            self.naming.iter().map(|&column| row.cell(column)).chain([self.met.heading.as_str()]),
        );

        let named = self.spelling.len();
        for figure in figures {
            self.spelling.truncate(named);
            if let Err(reason) = self.quote(row, stamp, figure)? {
                let lead = figure.price.as_ref().or(figure.low.as_ref()).map_or(0, |cells| cells.column);
                let place = if figures.len() > 1 { format!(" under {}", table.list([lead])) } else { String::new() };
                self.skip(row, &(reason + &place))?;
            }
        }
        Ok(())
    }

    /// The outer error ends the import; the inner one skips a quote.
    #[inline]
    fn quote(&mut self, row: &Row, stamp: Stamp, figure: &Figure) -> Result<Result<(), String>> {
        let (amount, low, high) = match price(row, figure) {
            Ok(Some(found)) => found,
            // A wide table has a cell for every pair, quoted or not.
            Ok(None) if self.layout.figures.len() > 1 => return Ok(Ok(())),
            Ok(None) => return Ok(Err("no price".into())),
            Err(reason) => return Ok(Err(reason)),
        };
        let Some(day) = stamp.with(&figure.stamp) else { return Ok(Err("no such date".into())) };
        if day > self.latest {
            return Ok(Err(format!("{day} is more than a year ahead")));
        }
        self.spelling.extend_from_slice(&figure.series.to_le_bytes());
        spell(&mut self.spelling, [amount.before, amount.after]);
        let series = match self.series.get(&self.spelling) {
            Some(known) => known.clone(),
            None => self.meet(row, figure, &amount)?,
        };
        let series = match series {
            Ok(series) if amount.value > 0.0 => series,
            Ok(_) => return Ok(Err(not_a_price(amount.value))),
            Err(reason) => return Ok(Err(reason)),
        };
        let volume = value(row, &figure.volume).filter(|&volume| volume >= 0.0);
        self.quotes += 1;
        let quote = Quote { day, price: amount.value, low, high, volume };
        self.sink.row(series, PriceRow { line: row.line, quote }).map(Ok)
    }

    /// A spelling of a series that is new to this file.
    #[cold]
    fn meet(&mut self, row: &Row, figure: &Figure, amount: &Amount) -> Result<Result<usize, String>> {
        let (table, layout) = (self.table, self.layout);
        ensure!(
            self.series.len() < SERIES,
            "the file names more than the limit of {SERIES} series; check the columns' roles"
        );
        self.check_quotes(row)?;
        let usual = figure.price.as_ref().or(figure.low.as_ref()).map(Numbers::measure).unwrap_or_default();
        let written =
            Written { cell: signs(amount.before, amount.after, table.words).unwrap_or_default(), column: &usual };
        let series = match layout.names.source(table, row, &figure.label, written, &mut self.met) {
            // A series that never has a price is not announced.
            Ok(_) if amount.value <= 0.0 => return Ok(Err(not_a_price(amount.value))),
            Ok(mut source) => {
                source.every = source.every.or(table.options.every).or(layout.when.every);
                Ok(self.sink.series(source))
            }
            Err(reason) => Err(reason),
        };
        self.series.insert(self.spelling.clone(), series.clone());
        Ok(series)
    }

    #[cold]
    fn skip(&mut self, row: &Row, reason: &str) -> Result<()> {
        self.check_header(row)?;
        self.check_quotes(row)?;
        let reason = if self.is_total(row) { "a total" } else { reason };
        self.first_skip.get_or_insert_with(|| format!("line {}: {reason}", row.line));
        self.sink.skip(row.line, crate::market::Skip::Written(reason.into()));
        Ok(())
    }

    fn is_total(&self, row: &Row) -> bool {
        let varieties = |cell: &&str| cell.eq_ignore_ascii_case("average") && row.cell(0) != *cell;
        row.filled().take(3).filter(|cell| !varieties(cell)).any(|cell| self.table.words.totals.has(cell))
    }

    /// Files joined end to end may order their columns differently, and the rows below would be misread.
    fn check_header(&self, row: &Row) -> Result<()> {
        let (table, filled) = (self.table, row.filled().count());
        if filled < 2 || row.filled().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit())) || !table.has_header {
            return Ok(());
        }
        let sense = |cell: &str| Heading::of(cell, table.words);
        let same = |column: usize| {
            let (new, old) = (sense(row.cell(column)), sense(table.header.get(column).map_or("", String::as_str)));
            (new.terms, new.rest, new.measure) == (old.terms, old.rest, old.measure)
        };
        let known = row.filled().filter(|cell| sense(cell).is_known()).count();
        let begins_alike = !row.cell(0).is_empty() && row.cell(0) == table.header[0] && filled > 2;
        let is_header = begins_alike || (known >= 3 && known * 2 > filled);
        ensure!(
            !is_header || (0..row.width()).all(same),
            "a second table with other columns begins on line {}; save it as a file of its own",
            row.line
        );
        Ok(())
    }

    /// A stray quotation mark swallows the lines up to the next one.
    fn check_quotes(&self, row: &Row) -> Result<()> {
        let Some(delimiter) = self.table.grid.delimiter() else { return Ok(()) };
        let holds_row =
            |cell: &&str| cell.contains('\n') && cell.matches(delimiter as char).count() + 1 >= self.table.header.len();
        match row.cells().find(holds_row) {
            Some(cell) => {
                bail!("line {}: the quotation mark before {} is not closed on its line", row.line, quoted(cell))
            }
            None => Ok(()),
        }
    }
}

fn not_a_price(value: f64) -> String {
    if value == 0.0 { "zero is not a price" } else { "a price below zero" }.into()
}

#[inline]
fn value(row: &Row, cells: &Option<Numbers>) -> Option<f64> {
    cells.as_ref()?.read(row).ok()?.filter(|&value| value < LARGEST)
}

type Priced<'a> = (Amount<'a>, Option<f64>, Option<f64>);

/// A figure's price, low and high.
#[inline]
fn price<'a>(row: &'a Row, figure: &Figure) -> Result<Option<Priced<'a>>, String> {
    let amount = |cells: &Option<Numbers>| cells.as_ref().map_or(Ok(None), |cells| cells.amount(row));
    let bound = |cells| value(row, cells).filter(|&value| value > 0.0);
    let (low, high) = (bound(&figure.low), bound(&figure.high));
    let found = if figure.price.is_some() {
        amount(&figure.price)?
    } else {
        // A market that saw one price gives only one end of its range.
        let middle = low.zip(high).map(|(low, high)| low.midpoint(high)).or(low).or(high);
        amount(&figure.low)?.or(amount(&figure.high)?).map(|end| Amount { value: middle.unwrap_or(end.value), ..end })
    };
    let Some(found) = found else { return Ok(None) };
    if found.value >= LARGEST || found.after.ends_with(['%', '％']) {
        return Err(if found.value >= LARGEST { "too large for a price" } else { "a percentage is not a price" }.into());
    }
    let (from, to) = found.range.filter(|range| range.0 > 0.0).unzip();
    Ok(Some((found, low.or(from), high.or(to))))
}
