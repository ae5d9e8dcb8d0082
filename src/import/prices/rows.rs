//! One pass over a file's rows. Nothing is allocated for a row whose series has been met.

use anyhow::{Result, bail, ensure};
use foldhash::{HashMap, HashSet};

use super::blocks::heading;
use super::figures::Figure;
use super::layout::Layout;
use super::source::{Namer, Written};
use super::spelling::{Spelling, Spellings};
use crate::catalogue::say;
use crate::import::heading::Heading;
use crate::import::limits::SERIES;
use crate::import::numbers::{Amount, signs};
use crate::import::when::Stamp;
use crate::import::{Hidden, Numbers, Row, Table, Unclear, quoted};
use crate::market::{Day, Every, Quote, Skip, Source};

/// Beyond this a number is an identifier or a slip.
const LARGEST: f64 = 1e15;

/// Takes what a pass finds. Every pass over a file numbers its series alike, from 0 in the order of `series`.
pub trait Receiver {
    fn series(&mut self, _source: Source) {}
    /// `lead` is the column of the price.
    fn quote(&mut self, series: usize, quote: Quote, row: &Row, lead: usize) -> Result<()>;
    fn skip(&mut self, _line: u32, _reason: Skip) {}
}

/// `markets` are the store's, folded.
pub fn pass(table: &Table, layout: &Layout, markets: &HashSet<String>, receiver: &mut impl Receiver) -> Result<()> {
    let mut pass = Pass {
        table,
        layout,
        receiver,
        namer: Namer::new(table, &layout.names, markets, layout.first_heading.clone().unwrap_or_default()),
        naming: layout.names.columns(),
        dating: layout.when.columns_read(),
        identities: HashMap::default(),
        series: Spellings::new(),
        date_spelling: Spelling::default(),
        stamp: Ok(layout.when.fixed),
        date_question: None,
        latest: Day::today() + 366,
    };
    let mut above = Row::default();
    table.each_row(|row| {
        if layout.carried.is_empty() || row.filled().count() < 2 || is_total(row, table) {
            return pass.row(row);
        }
        above = row.filled_from(&above, &layout.carried, |cell| cell.is_empty() || table.words.is_ditto(cell));
        pass.row(&above)
    })
}

/// What keeps a cell from giving a quote.
enum Halt {
    Skip(Skip),
    /// The whole import ends.
    Stop(anyhow::Error),
}

impl From<Skip> for Halt {
    fn from(reason: Skip) -> Halt {
        Halt::Skip(reason)
    }
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Halt {
        Halt::Stop(error)
    }
}

struct Pass<'a, R> {
    table: &'a Table,
    layout: &'a Layout,
    receiver: &'a mut R,
    namer: Namer<'a>,
    naming: Vec<usize>,
    dating: Vec<usize>,
    identities: HashMap<(String, Option<Every>), usize>,
    /// The number of each spelling of a series, or why it is none.
    series: Spellings<Result<usize, Skip>>,
    /// The rows of one day often stand together, so the last date is kept.
    date_spelling: Spelling,
    stamp: Result<Stamp, Skip>,
    /// About a date on a line of its own. It is asked only if a price follows, since the line may be a footer.
    date_question: Option<anyhow::Error>,
    latest: Day,
}

/// All that names the series of a price, beside its figure.
#[inline(always)]
fn naming<'a>(
    columns: &'a [usize],
    row: &'a Row,
    heading: &'a str,
    amount: &Amount<'a>,
) -> impl Iterator<Item = &'a str> + Clone {
    columns.iter().map(|&column| row.cell(column)).chain([heading, amount.before, amount.after])
}

impl<R: Receiver> Pass<'_, R> {
    fn row(&mut self, row: &Row) -> Result<()> {
        if self.begins_block(row) {
            return Ok(());
        }
        let stamp = match self.stamp(row) {
            Ok(stamp) => stamp,
            Err(reason) => return self.skip(row, reason),
        };
        let figures = &self.layout.figures;
        for figure in figures {
            match self.quote(row, stamp, figure) {
                Ok(()) => {}
                Err(Halt::Stop(error)) => return Err(error),
                Err(Halt::Skip(reason)) if figures.len() == 1 => self.skip(row, reason)?,
                // A wide table has a cell for every pair, quoted or not.
                Err(Halt::Skip(Skip::NoPrice)) => {}
                Err(Halt::Skip(reason)) => {
                    let column = self.table.label(figure.lead).as_str().into();
                    self.skip(row, Skip::Under { column, reason: Box::new(reason) })?;
                }
            }
        }
        Ok(())
    }

    /// Whether the row is a date or a name for the rows below it.
    #[inline]
    fn begins_block(&mut self, row: &Row) -> bool {
        let Layout { when, first_heading, .. } = self.layout;
        match when.section(row, self.table) {
            Ok(Some(stamp)) => {
                self.stamp = Ok(stamp);
                self.date_question = None;
            }
            Err(question) => self.date_question = Some(question),
            Ok(None) => match first_heading.as_ref().and_then(|_| heading(row, &self.dating, self.table)) {
                Some(heading) => self.namer.heading = heading,
                None => return false,
            },
        }
        true
    }

    /// The row's date, or why the whole row is skipped.
    #[inline]
    fn stamp(&mut self, row: &Row) -> Result<Stamp, Skip> {
        let table = self.table;
        let Layout { when, names, .. } = self.layout;
        if table.overflows(row) {
            return Err(Skip::Overflow);
        }
        if row.hidden && table.options.hidden == Some(Hidden::Skip) {
            return Err(Skip::Hidden);
        }
        if when.is_fixed() && !names.verbatim && row.filled().next().is_some_and(|cell| table.words.totals.has(cell)) {
            return Err(Skip::Total);
        }
        let cells = self.dating.iter().map(|&column| row.cell(column));
        if !self.date_spelling.is(cells.clone()) {
            self.date_spelling.set(cells);
            self.stamp = when.stamp(row, table.words);
        }
        self.stamp.clone()
    }

    #[inline]
    fn quote(&mut self, row: &Row, stamp: Stamp, figure: &Figure) -> Result<(), Halt> {
        let low = self.bound(row, &figure.low)?;
        let high = self.bound(row, &figure.high)?;
        let amount = self.price(row, figure, low, high)?;
        if let Some(question) = self.date_question.take() {
            return Err(question.into());
        }
        let day = stamp.with(&figure.stamp).ok_or(Skip::NoSuchDate)?;
        if day > self.latest {
            return Err(Skip::OverYearAhead(day).into());
        }
        let series = self.series(row, figure, &amount)?;
        check_sign(amount.value)?;
        let (from, to) = amount.range.filter(|range| range.0 > 0.0).unzip();
        let volume = self.value(row, &figure.volume)?.filter(|&volume| volume >= 0.0);
        let quote = Quote { day, price: amount.value, low: low.or(from), high: high.or(to), volume };
        Ok(self.receiver.quote(series, quote, row, figure.lead)?)
    }

    #[inline]
    fn price<'r>(
        &self,
        row: &'r Row,
        figure: &Figure,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Result<Amount<'r>, Halt> {
        let amount = if figure.price.is_some() {
            self.amount(row, &figure.price)?
        } else {
            // A market that saw one price gives only one end of its range.
            let middle = low.zip(high).map(|(low, high)| low.midpoint(high)).or(low).or(high);
            let end = self.amount(row, &figure.low)?.or(self.amount(row, &figure.high)?);
            end.map(|end| Amount { value: middle.unwrap_or(end.value), ..end })
        };
        match amount {
            None => Err(Skip::NoPrice.into()),
            Some(amount) if amount.value >= LARGEST => Err(Skip::TooLarge.into()),
            Some(amount) if amount.after.ends_with(['%', '％']) => Err(Skip::Percentage.into()),
            Some(amount) => Ok(amount),
        }
    }

    #[inline(always)]
    fn amount<'r>(&self, row: &'r Row, cells: &Option<Numbers>) -> Result<Option<Amount<'r>>, Halt> {
        let Some(cells) = cells else { return Ok(None) };
        cells.usual_amount(row).map_or_else(|| self.unusual_amount(row, cells), |usual| Ok(Some(usual)))
    }

    #[inline(never)]
    fn unusual_amount<'r>(&self, row: &'r Row, cells: &Numbers) -> Result<Option<Amount<'r>>, Halt> {
        match cells.amount(row) {
            Err(Skip::DoubtfulMark(_)) if cells.settle(self.table)? => Ok(cells.amount(row)?),
            read => Ok(read?),
        }
    }

    /// A figure beside the price, which stands without it.
    #[inline(always)]
    fn value(&self, row: &Row, cells: &Option<Numbers>) -> Result<Option<f64>> {
        match self.amount(row, cells) {
            Ok(amount) => Ok(amount.map(|amount| amount.value).filter(|&value| value < LARGEST)),
            Err(Halt::Skip(_)) => Ok(None),
            Err(Halt::Stop(error)) => Err(error),
        }
    }

    #[inline(always)]
    fn bound(&self, row: &Row, cells: &Option<Numbers>) -> Result<Option<f64>> {
        Ok(self.value(row, cells)?.filter(|&value| value > 0.0))
    }

    #[inline]
    fn series(&mut self, row: &Row, figure: &Figure, amount: &Amount) -> Result<usize, Halt> {
        match self.series.get(figure.series, naming(&self.naming, row, &self.namer.heading, amount)) {
            Some(known) => Ok(known.clone()?),
            None => self.meet(row, figure, amount),
        }
    }

    /// A spelling of a series that is new to this file.
    #[cold]
    fn meet(&mut self, row: &Row, figure: &Figure, amount: &Amount) -> Result<usize, Halt> {
        let table = self.table;
        check_series_count(self.series.len())?;
        check_quotation_marks(row, table)?;
        let cells = figure.price.as_ref().or(figure.low.as_ref());
        let written = Written {
            cell: signs(amount.before, amount.after, table.words).unwrap_or_default(),
            column: cells.map(Numbers::measure).unwrap_or_default(),
            decimal: cells.and_then(Numbers::decimal),
        };
        let source = self.namer.source(row, &figure.label, written);
        if source.is_ok() {
            // A series that never has a price is not announced.
            check_sign(amount.value)?;
        }
        let series = source.map(|source| self.announce(source));
        self.series.insert(figure.series, naming(&self.naming, row, &self.namer.heading, amount), series.clone());
        Ok(series?)
    }

    fn announce(&mut self, mut source: Source) -> usize {
        source.every = source.every.or(self.table.options.every).or(self.layout.when.every);
        let next = self.identities.len();
        *self.identities.entry((source.key.identity(), source.every)).or_insert_with(|| {
            self.receiver.series(source);
            next
        })
    }

    #[cold]
    fn skip(&mut self, row: &Row, reason: Skip) -> Result<()> {
        check_is_no_header(row, self.table)?;
        check_quotation_marks(row, self.table)?;
        self.receiver.skip(row.line, if is_total(row, self.table) { Skip::Total } else { reason });
        Ok(())
    }
}

#[inline]
fn check_sign(price: f64) -> Result<(), Skip> {
    if price > 0.0 { Ok(()) } else { Err(if price == 0.0 { Skip::Zero } else { Skip::Negative }) }
}

fn check_series_count(count: usize) -> Result<()> {
    ensure!(count < SERIES, say!(import_limit_series, limit = SERIES));
    Ok(())
}

fn is_total(row: &Row, table: &Table) -> bool {
    let is_variety = |cell: &&str| cell.eq_ignore_ascii_case("average") && row.cell(0) != *cell;
    row.filled().take(3).filter(|cell| !is_variety(cell)).any(|cell| table.words.totals.has(cell))
}

/// Files joined end to end may order their columns differently, and the rows below would be misread.
fn check_is_no_header(row: &Row, table: &Table) -> Result<()> {
    let filled = row.filled().count();
    if filled < 2 || row.filled().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit())) || !table.has_header {
        return Ok(());
    }
    let heading = |cell: &str| Heading::of(cell, table.words);
    let is_same = |column: usize| {
        let new = heading(row.cell(column));
        let old = heading(table.header.get(column).map_or("", String::as_str));
        (new.terms, new.rest, new.measure) == (old.terms, old.rest, old.measure)
    };
    let known = row.filled().filter(|cell| heading(cell).is_known()).count();
    let begins_alike = !row.cell(0).is_empty() && row.cell(0) == table.header[0] && filled > 2;
    let is_header = begins_alike || (known >= 3 && known * 2 > filled);
    if is_header && !(0..row.width()).all(is_same) {
        return Err(Unclear::SecondTable.ask([]).on_line(row.line).into());
    }
    Ok(())
}

/// A stray quotation mark swallows the lines up to the next one.
fn check_quotation_marks(row: &Row, table: &Table) -> Result<()> {
    let Some(delimiter) = table.grid.delimiter() else { return Ok(()) };
    let holds_row =
        |cell: &&str| cell.contains('\n') && cell.matches(delimiter as char).count() + 1 >= table.header.len();
    match row.cells().find(holds_row) {
        Some(cell) => bail!(say!(import_quote_not_closed, line = row.line, cell = quoted(cell))),
        None => Ok(()),
    }
}
