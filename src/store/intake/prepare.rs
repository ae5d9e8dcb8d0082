//! All that can be done with one series' rows without the store, and so on any thread.

use anyhow::Result;

use super::keys::Target;
use super::questions::DatedAhead;
use super::rows::Taken;
use crate::market::{Day, Every, History, PriceRow, Quote, Summary};
use crate::store::Entry;
use crate::store::indicators::is_indicator;
use crate::store::replay::Marked;
use crate::store::statements::{Run, Voice};
use crate::store::summaries::extend;

#[derive(Default)]
pub(super) struct Prepared {
    /// In date order, with each day once.
    pub quotes: Vec<Quote>,
    /// The rows that are dated too far ahead.
    pub ahead: Vec<PriceRow>,
    /// As in `Imported`.
    pub repeated: usize,
    pub averaged: usize,
    pub averaged_rows: Vec<PriceRow>,
    /// What to store if the series is new, as all of a first import's are.
    pub if_new: Option<(Appended, Run)>,
}

impl Prepared {
    pub fn new(target: &Target, taken: Taken, ahead: &DatedAhead) -> Result<Prepared> {
        let mut rows = taken.rows()?;
        let mut prepared = Prepared { ahead: ahead.sift(&mut rows, target.key.every), ..Prepared::default() };
        let mut quotes = Vec::with_capacity(rows.len());
        quotes.extend(rows.chunk_by(|a, b| a.quote.day == b.quote.day).map(|day| prepared.combine(day)));
        if target.is_new && !quotes.is_empty() {
            let run = Run::new(Voice::File, target.provisional, &as_entries(&quotes), &[])?;
            prepared.if_new = Some((Appended::new(target, Summary::default(), &quotes, 1.0), run));
        }
        Ok(Prepared { quotes, ..prepared })
    }

    /// One quote from a day's rows: identical rows count once, and differing ones are averaged, by volume if all
    /// have one.
    fn combine(&mut self, day: &[PriceRow]) -> Quote {
        if let [only] = day {
            return only.quote;
        }
        let values = |PriceRow { quote, .. }: &PriceRow| {
            [Some(quote.price), quote.low, quote.high, quote.volume].map(|value| value.map(f64::to_bits))
        };
        let mut rows = day.to_vec();
        rows.sort_by_key(values);
        rows.dedup_by_key(|row| values(row));
        self.repeated += day.len() - rows.len();
        let quotes: Vec<Quote> = rows.iter().map(|row| row.quote).collect();
        if let [only] = quotes[..] {
            return only;
        }
        self.averaged += 1;
        rows.sort_by_key(|row| row.line);
        self.averaged_rows.extend(rows);
        let mut quote = Quote::resample(&quotes, Every::Day)[0];
        if let Some(total) = quote.volume.filter(|&total| total > 0.0 && quotes.iter().all(|row| row.volume.is_some()))
        {
            let base = quotes[0].price;
            quote.price =
                base + quotes.iter().map(|row| (row.price - base) * row.volume.unwrap_or(0.0)).sum::<f64>() / total;
        }
        quote
    }
}

pub(super) fn as_entries(quotes: &[Quote]) -> Vec<Entry> {
    quotes.iter().map(|&quote| Entry::new(quote.day, Some(quote), None)).collect()
}

/// A series after quotes that are later than all that has been said of it.
pub(super) struct Appended {
    pub summary: Summary,
    pub suspect: usize,
}

impl Appended {
    /// `factor` turns the quotes into the unit of `summary`.
    pub fn new(target: &Target, mut summary: Summary, quotes: &[Quote], factor: f64) -> Appended {
        let shown: Vec<Marked> = quotes.iter().map(|quote| (quote.scaled(factor), None)).collect();
        let step = target.key.every.days();
        let recent = (0..).zip(summary.recent.iter().rev());
        let mut latest: Vec<_> =
            recent.map(|(back, &price)| Quote::new(summary.last - back * step, price.into())).collect();
        latest.reverse();
        latest.extend(shown.iter().map(|&(quote, _)| quote));
        extend(&mut summary, &shown);
        Appended { summary, suspect: suspects(target, &latest, |day| day >= quotes[0].day) }
    }
}

pub(super) fn suspects(target: &Target, quotes: &[Quote], is_new: impl Fn(Day) -> bool) -> usize {
    if is_indicator(&target.key) {
        return 0;
    }
    History::new(quotes).doubts(target.key.every).iter().filter(|doubt| is_new(doubt.day)).count()
}
