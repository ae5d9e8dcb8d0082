//! Hands a file's quotes to the store, and checks the result as a whole.

use anyhow::{Result, bail};
use foldhash::HashSet;

use super::Reading;
use super::dollars::Rates;
use super::layout::Layout;
use super::repeats::{Comparison, Seen, SeriesDay};
use super::rows::{self, Receiver};
use crate::catalogue::say;
use crate::import::{Hidden, Repeats, Row, Table};
use crate::market::{PriceRow, PriceSink, Quote, SeriesKey, Skip, Skipped, Source};

const SAMPLE_QUOTES: usize = 200;

pub fn deliver(table: &Table, layout: &Layout, sink: &mut dyn PriceSink) -> Result<Reading> {
    let markets = sink.markets();
    let compare = |seen: Seen| Comparison::of(table, layout, &markets, seen);
    let mut delivery = Delivery {
        sink,
        series: Vec::new(),
        seen: Seen::default(),
        left_out: HashSet::default(),
        rates: layout.dollars.as_ref().map(Rates::new),
        sample: Vec::new(),
        first_skip: None,
        hidden_rows: HashSet::default(),
    };
    // A row cannot be taken back from the sink, so those to leave out are found first.
    let mut comparison = None;
    if table.options.repeats == Some(Repeats::Skip) {
        let mut seen = Seen::default();
        rows::pass(table, layout, &markets, &mut seen)?;
        delivery.left_out = comparison.insert(compare(seen)?).far_apart().collect();
    }
    rows::pass(table, layout, &markets, &mut delivery)?;
    let comparison = comparison.map_or_else(|| compare(std::mem::take(&mut delivery.seen)), Ok)?;
    let mut notes = comparison.judge()?;
    if delivery.sample.is_empty() {
        bail!(match delivery.first_skip {
            Some(Skipped { line, reason }) => say!(import_no_readable_price, line, reason = reason.to_string()),
            None => say!(import_no_price),
        });
    }
    if !delivery.hidden_rows.is_empty() && table.options.hidden != Some(Hidden::Read) {
        notes.push(say!(import_note_hidden, count = delivery.hidden_rows.len()));
    }
    if let Some(rates) = delivery.rates {
        notes.extend(rates.deliver(table, delivery.sink));
    }
    Ok(Reading { notes, sample: delivery.sample })
}

struct Delivery<'a> {
    sink: &'a mut dyn PriceSink,
    /// The sink's number for each series, and its key.
    series: Vec<(usize, SeriesKey)>,
    seen: Seen,
    left_out: HashSet<SeriesDay>,
    rates: Option<Rates<'a>>,
    sample: Vec<(SeriesKey, PriceRow)>,
    first_skip: Option<Skipped>,
    hidden_rows: HashSet<u32>,
}

impl Receiver for Delivery<'_> {
    fn series(&mut self, source: Source) {
        let key = SeriesKey { every: source.every.unwrap_or_default(), ..source.key.clone() };
        self.series.push((self.sink.series(source), key));
    }

    #[inline]
    fn quote(&mut self, series: usize, quote: Quote, row: &Row, lead: usize) -> Result<()> {
        if !self.left_out.is_empty() && self.left_out.contains(&(series, quote.day)) {
            self.skip(row.line, Skip::FarApart);
            return Ok(());
        }
        self.seen.quote(series, quote, row, lead)?;
        let (number, key) = &self.series[series];
        let priced = PriceRow { line: row.line, quote };
        if self.sample.len() < SAMPLE_QUOTES {
            self.sample.push((key.clone(), priced));
        }
        if let Some(rates) = &mut self.rates {
            rates.see(&key.currency, &quote, row);
        }
        if row.hidden {
            self.hidden_rows.insert(row.line);
        }
        self.sink.row(*number, priced)
    }

    fn skip(&mut self, line: u32, reason: Skip) {
        self.first_skip.get_or_insert_with(|| Skipped { line, reason: reason.clone() });
        self.sink.skip(line, reason);
    }
}
