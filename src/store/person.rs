//! A person's word on one quote: a typed line, a fix, an exclusion or a confirmation.

use anyhow::{Context, Result, ensure};

use super::batches::Draft;
use super::replay::{Replay, adds_nothing, filled, same, standing};
use super::statements::{Origin, Reader, Run, Statement, Voice, on_day};
use super::{BatchNote, Entry, Store, Typing, Verdict};
use crate::catalogue::{calendar, say};
use crate::market::{Day, Every, Quote, SeriesId, SeriesKey, Summary};

/// The source of a batch that someone typed.
pub const TYPED: &str = "typed";
/// The source of a fix that ends a conflict.
const SETTLED: &str = "settled";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fix {
    /// The right price, with its range if that is known. The day of the quote is not read.
    Price(Quote),
    /// Keeps the quote on record, and out of every analysis.
    Exclude,
    /// The price is right, however it looks.
    Confirm,
}

/// One sitting at the keyboard. Each line is a batch, and their uids count on from a random start: eight random
/// bytes for every price would be a third of a change file.
#[derive(Clone, Copy, Debug)]
pub struct Sitting(i64);

impl Default for Sitting {
    fn default() -> Sitting {
        Sitting(rand::random())
    }
}

impl Sitting {
    /// For one call of `Store::type_quote`.
    pub fn next_line(&mut self) -> Sitting {
        self.0 = self.0.wrapping_add(1);
        *self
    }
}

impl Store {
    /// Sets one quote, or withdraws it.
    pub fn type_quote(&self, line: Sitting, key: &SeriesKey, day: Day, quote: Option<Quote>) -> Result<()> {
        quote.map(check_price).transpose()?;
        self.write("prices", TYPED, |batch| {
            self.execute("UPDATE batches SET uid = ? WHERE id = ?", [line.0, batch.id])?;
            let reader = self.reader()?;
            let stored = self.ensure_series(key, batch.clock)?;
            let statements = reader.statements(reader.rules.owner(stored))?;
            let day = quoted_day(&statements, key.every, day);
            let state = Replay::of(on_day(&statements, day));
            let factor = reader.rules.conversion(stored).factor;
            let excluded = state.verdict() == Some(Verdict::Excluded);
            let (quote, typing) = match (state.quote, quote.map(|quote| Quote { day, ..quote.scaled(factor) })) {
                (None, None) => return Ok(()),
                (Some(old), Some(new)) if adds_nothing(old, new) && !excluded => return Ok(()),
                (Some(old), Some(new)) if same(old.price, new.price) => (Some(filled(old, new)), Typing::Corrected),
                (Some(_), Some(new)) => (Some(new), Typing::Corrected),
                (Some(_), None) => (None, Typing::Withdrawn),
                (None, new) => (new, Typing::Added),
            };
            let entry = Entry::new(day, quote, state.quote.map(|old| old.price));
            reader.record(batch, state.origin, stored, Voice::Typed, &[entry])?;
            batch.note = Some(BatchNote::Typed(typing, key.product.clone(), day));
            Ok(())
        })
        .map(drop)
    }

    /// Also ends any conflict over the quote, here and wherever the batch travels. Gives the verdict on the quote as
    /// it now stands, and the quote.
    pub fn fix(&self, series: &Summary, day: Day, fix: Fix) -> Result<(Quote, Verdict)> {
        ensure!(!series.is_combined(), say!(store_fix_combined, name = series.name));
        let (fixed, _) = self.write("prices", TYPED, |batch| {
            let reader = self.reader()?;
            let statements = reader.statements_with_undone(series.id)?;
            let day = quoted_day(&statements, series.key.every, day);
            let state = Replay::of(on_day(&statements, day));
            let rivals = reader.rivals(series.id, on_day(&statements, day))?;
            let standing = || {
                let when = calendar::period(series.key.every, day);
                state.quote.with_context(|| say!(store_no_quote, name = series.name, when))
            };
            let (quote, voice) = match fix {
                Fix::Exclude => (standing()?, Voice::Excluded),
                Fix::Confirm => (standing()?, Voice::Confirmed),
                Fix::Price(new) => {
                    check_price(new)?;
                    ensure!(state.quote.is_some() || day <= Day::today(), say!(store_fix_future, day));
                    let mut claimed = rivals.iter().filter_map(|rival| rival.entry.quote);
                    let old = claimed.find(|rival| same(rival.price, new.price)).or(state.quote);
                    (mended(old, Quote { day, ..new }), Voice::Fixed)
                }
            };
            let verdict = voice.verdict().unwrap_or(Verdict::Fixed);
            if rivals.is_empty() && (state.quote, state.verdict()) == (Some(quote), Some(verdict)) {
                return Ok((quote, verdict));
            }
            let mut replaced: Vec<_> = rivals.iter().map(|rival| rival.entry.price()).collect();
            if replaced.is_empty() {
                replaced.push(state.quote.map(|old| old.price));
            } else {
                self.execute("UPDATE batches SET source = ? WHERE id = ?", rusqlite::params![SETTLED, batch.id])?;
            }
            let entry = |replaces| Entry::new(day, Some(quote), replaces);
            reader.record(
                batch,
                state.origin,
                series.id,
                voice,
                &replaced.into_iter().map(entry).collect::<Vec<_>>(),
            )?;
            batch.note = Some(BatchNote::Judged { name: series.name.clone(), day, verdict, price: quote.price });
            Ok((quote, verdict))
        })?;
        Ok(fixed)
    }
}

impl Reader<'_> {
    /// Stores a person's entries for one day beside the statement that they answer, or else under `fallback`, and in
    /// the unit of that key. So they hold whichever edits are undone, and in an office that has none of the edits.
    fn record(
        &self,
        batch: &Draft,
        answered: Option<&Origin>,
        fallback: SeriesId,
        voice: Voice,
        entries: &[Entry],
    ) -> Result<()> {
        let stored = answered.map_or(fallback, |origin| origin.stored);
        let conversion = self.rules.conversion(stored);
        let entries: Vec<_> = entries.iter().map(|entry| entry.scaled(conversion.on(entry.day).recip())).collect();
        let provisional = answered.is_some_and(|origin| origin.provisional);
        self.store.insert_run(batch.id, stored, &Run::new(voice, provisional, &entries, &[])?)?;
        if answered.is_some() {
            self.store.note_correcting(batch.id)?;
        }
        self.store.refresh(&self.rules, &[batch.id])
    }
}

fn check_price(quote: Quote) -> Result<()> {
    ensure!(quote.price.is_finite() && quote.price > 0.0, say!(store_price_above_zero));
    Ok(())
}

/// A weekly or monthly series keeps one quote a period, so one that is there already is corrected on its own date.
fn quoted_day(statements: &[Statement], every: Every, day: Day) -> Day {
    let days = standing(statements).into_iter().map(|(quote, _)| quote.day);
    let in_period = days.filter(|&other| every.period(other) == every.period(day));
    in_period.min_by_key(|&other| (other - day).abs()).unwrap_or(day)
}

/// A new price keeps the volume, and the range if it lies inside that.
fn mended(old: Option<Quote>, new: Quote) -> Quote {
    let Some(old) = old else { return new };
    let inside = old.low.is_none_or(|low| low <= new.price) && old.high.is_none_or(|high| new.price <= high);
    if inside {
        Quote { price: new.price, ..filled(old, new) }
    } else {
        Quote { volume: new.volume.or(old.volume), ..new }
    }
}
