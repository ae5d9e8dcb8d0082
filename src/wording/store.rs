//! What the store has done, and what it asks.

use std::fmt;

use chrono::{DateTime, Local};

use crate::catalogue::{Label, label, say};
use crate::market::posts::Lean;
use crate::market::words;
use crate::store::exchange::{Contents, Hold, Received};
use crate::store::posts::ImportedPosts;
use crate::store::review::Limits;
use crate::store::{BatchNote, Counts, Fault, Imported, IntakeQuestion, Typing, Undone, Verdict};

/// Seconds since 1970, in the user's time zone.
pub fn local_time(seconds: i64) -> String {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default().with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
}

/// Short statements in a row: "3 added; 1 suspect".
fn clauses(each: impl IntoIterator<Item = Option<String>>) -> String {
    each.into_iter().flatten().reduce(|first, next| say!(store_clause_next, first, next)).unwrap_or_default()
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Fixed => "fixed",
            Verdict::Confirmed => "confirmed",
            Verdict::Excluded => "excluded",
        }
    }

    pub fn label(self) -> Label {
        match self {
            Verdict::Fixed => label!(store_fixed),
            Verdict::Confirmed => label!(store_confirmed),
            Verdict::Excluded => label!(store_excluded),
        }
    }
}

impl Limits {
    /// "floor 40, ceiling 90"
    pub fn describe(self) -> String {
        match (self.floor.map(|price| price.to_string()), self.ceiling.map(|price| price.to_string())) {
            (Some(floor), Some(ceiling)) => say!(store_limits_both, floor, ceiling),
            (Some(floor), None) => say!(store_limits_floor, floor),
            (None, Some(ceiling)) => say!(store_limits_ceiling, ceiling),
            (None, None) => say!(store_limits_none),
        }
    }
}

impl fmt::Display for BatchNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |name: &String| if name.is_empty() { say!(note_combined_series) } else { name.clone() };
        f.write_str(&match self {
            BatchNote::Quotes(0, 0) => say!(note_repeats),
            BatchNote::Quotes(added, 0) => say!(note_added, added),
            BatchNote::Quotes(0, corrected) => say!(note_corrected, corrected),
            BatchNote::Quotes(added, corrected) => say!(note_added_and_corrected, added, corrected),
            BatchNote::Typed(Typing::Added, product, day) => say!(note_typed_added, product, day),
            BatchNote::Typed(Typing::Corrected, product, day) => say!(note_typed_corrected, product, day),
            BatchNote::Typed(Typing::Withdrawn, product, day) => say!(note_typed_withdrawn, product, day),
            BatchNote::Judged { name, day, verdict, price } => {
                say!(note_judged, name, day, verdict = verdict.code(), price = price.to_string())
            }
            BatchNote::Renamed { name, to, factor } => {
                say!(note_renamed, name, to, converted = *factor != 1.0, factor = factor.to_string())
            }
            BatchNote::Merged { name, into, factor } => {
                say!(note_merged, name, into, converted = *factor != 1.0, factor = factor.to_string())
            }
            BatchNote::Rescaled { name, last, factor } => say!(note_rescaled, name, last, factor = factor.to_string()),
            BatchNote::Hid { name } => say!(note_hid, name),
            BatchNote::Showed { name } => say!(note_showed, name),
            BatchNote::Noted { name, day } => say!(note_noted, name = named(name), day),
            BatchNote::Limited { name, limits } => say!(note_limited, name = named(name), limits = limits.describe()),
            BatchNote::Placed { market, region } if region.is_empty() => say!(note_placed_nowhere, market),
            BatchNote::Placed { market, region } => say!(note_placed, market, region),
            BatchNote::Set { name, value } => say!(note_set, name, value),
            BatchNote::Changed { name } => say!(note_changed, name),
            BatchNote::Reset { name } => say!(note_reset, name),
            BatchNote::Posts { added, updated } => say!(note_posts, added, updated),
            BatchNote::Labelled { lean: Lean::Bullish, excerpt } => say!(note_bullish, excerpt),
            BatchNote::Labelled { lean: Lean::Bearish, excerpt } => say!(note_bearish, excerpt),
            BatchNote::Labelled { lean: Lean::Neutral, excerpt } => say!(note_neutral, excerpt),
            BatchNote::Words { count } => say!(note_words, count),
            BatchNote::Consumers { table, purchases, added, changed } => {
                say!(note_consumers, table, purchases, added, changed)
            }
            BatchNote::ConsumerChoices { table, count } => say!(note_consumer_choices, table, count),
            BatchNote::Erased { table } => say!(note_erased, table),
            BatchNote::Widened { batches } => say!(note_widened, batches),
            BatchNote::Undid { batch, restores, source, note } => {
                let note = note.to_string();
                let what = if source.is_empty() { note } else { say!(note_of_source, source, note) };
                say!(note_undid, batch, restores, what)
            }
            BatchNote::Written(text) => text.clone(),
        })
    }
}

impl Undone {
    /// A line for each batch, in the order that they were written.
    pub fn lines(&self) -> Vec<String> {
        self.undos.iter().rev().map(|undo| undo.note.to_string()).collect()
    }
}

impl Imported {
    /// "300,350 added, 0 unchanged, 0 corrected, 115 skipped; 138 series; 52 suspect"
    pub fn sentence(&self) -> String {
        let Counts { added, unchanged, corrected, overruled, suspect } = self.quotes;
        clauses([
            Some(say!(store_imported, added, unchanged, corrected, skipped = self.skipped)),
            Some(say!(store_imported_series, count = self.series)).filter(|_| self.series > 0),
            (self.repeated > 0).then(|| say!(store_imported_repeated, count = self.repeated)),
            (self.averaged > 0).then(|| say!(store_imported_averaged, count = self.averaged)),
            (suspect > 0).then(|| say!(store_imported_suspect, count = suspect)),
            (overruled > 0).then(|| say!(store_imported_overruled, count = overruled)),
        ])
    }
}

impl ImportedPosts {
    /// "3,357 posts added; set aside 180 duplicates and 25 adverts; 2 skipped"
    pub fn sentence(&self) -> String {
        let ImportedPosts { added, examples, updated, duplicates, adverts, skipped, .. } = *self;
        say!(store_imported_posts, added, examples, updated, duplicates, adverts, skipped)
    }
}

impl fmt::Display for IntakeQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            IntakeQuestion::OtherMarket { prices } => say!(store_ask_market, prices),
            IntakeQuestion::MassChange { prices, factor } => {
                say!(store_ask_factor, prices, higher = *factor > 1.0, times = words::price(factor.max(factor.recip())))
            }
            IntakeQuestion::StoredWithoutCurrency { product } => say!(store_ask_currency, product),
            IntakeQuestion::DatedAhead { rows, line, day } => say!(store_ask_ahead, rows, line, day),
            IntakeQuestion::TooFrequent { product, every, day } => say!(store_ask_period, product, every, day),
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Fault::Page(verdict) => verdict.clone(),
            Fault::Orphan(table) => say!(store_fault_orphan, table),
            Fault::Quotes(product) => say!(store_fault_quotes, product),
        })
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { batches, quotes, others } = *self;
        f.write_str(&say!(exchange_contents, quotes, others, batches))
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Hold::Unsigned => say!(exchange_hold_unsigned),
            Hold::UnknownOffice { name, key } => say!(exchange_hold_unknown, name, key),
            Hold::Clock { time } => say!(exchange_hold_clock, time = local_time(*time)),
        })
    }
}

impl Received {
    /// "100 quotes in 1 batch; from Pokhara; 2 conflicts to settle on Today"
    pub fn sentence(&self) -> String {
        let sender = |office: &String| match &self.introduced {
            Some(key) => say!(exchange_from_new, office, key),
            None => say!(exchange_from, office),
        };
        clauses([
            Some(if self.new.batches == 0 { say!(exchange_nothing_new) } else { self.new.to_string() }),
            (self.known > 0).then(|| say!(exchange_known, batches = self.known)),
            self.office.as_ref().map(sender),
            (self.conflicts > 0).then(|| say!(exchange_conflicts, count = self.conflicts)),
            self.gap.then(|| say!(exchange_gap)),
        ])
    }
}
