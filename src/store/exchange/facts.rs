//! What a change file may hold, and the checks that it passes before anything is written.

use anyhow::{Result, ensure};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Changes, Extra};
use crate::catalogue::say;
use crate::market::posts::Post;
use crate::market::{Day, SeriesId, SeriesKey};
use crate::store::edits::check_factor;
use crate::store::indicators::is_indicator;
use crate::store::packing::unpack;
use crate::store::places::{Placing, check_place};
use crate::store::review::{Limits, check_note};
use crate::store::statements::Run;
use crate::store::{Edit, Entry};

/// The years 1000 to 9999.
const DAYS: std::ops::RangeInclusive<i32> = -354_285..=2_932_896;
/// Seconds, up to the year 2200.
const TIMES: std::ops::Range<i64> = 0..7_258_118_400;
const LONGEST_TEXT: usize = 8 << 10;
/// Over two centuries of daily quotes.
const LONGEST_RUN: usize = 4 << 20;

/// Anything but quotes. JSON, so that later releases can add fields.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    Edit(SeriesKey, Edit),
    /// With the key that its editor saw.
    SeenEdit(SeriesKey, SeriesKey, Edit),
    Note(SeriesKey, Day, String),
    Limits(SeriesKey, Limits),
    /// A combined series has the same number in every store.
    CombinedNote(SeriesId, Day, String),
    CombinedLimits(SeriesId, Limits),
    Setting(String, Option<String>),
    Post(Post),
    /// With whether a person gave them.
    Places(bool, Vec<Placing>),
}

/// Saved answers, the sources to pull from with their keys, and the mark of a demo are about one store only.
pub(super) fn travels(setting: &str) -> bool {
    setting != "demo" && !setting.starts_with("source:") && !setting.starts_with("pull.")
}

fn check_key(key: &SeriesKey) -> Result<()> {
    ensure!(!key.product.trim().is_empty(), say!(store_needs_product));
    ensure!(key.parts().iter().all(|part| part.len() <= LONGEST_TEXT), say!(exchange_text_too_long));
    Ok(())
}

fn check_day(day: Day) -> Result<()> {
    ensure!(DAYS.contains(&day.0), say!(exchange_impossible_date));
    Ok(())
}

fn check_entry(entry: &Entry, any_sign: bool) -> Result<()> {
    check_day(entry.day)?;
    let mut prices = entry.price().into_iter().chain(entry.replaces);
    let mut others = entry.quote.into_iter().flat_map(|quote| [quote.low, quote.high, quote.volume]).flatten();
    ensure!(
        prices.all(|price| price.is_finite() && (any_sign || price > 0.0)) && others.all(f64::is_finite),
        say!(exchange_impossible_price, day = entry.day)
    );
    Ok(())
}

fn check_run(run: &Run, key: &SeriesKey) -> Result<()> {
    ensure!(run.entries.len() <= LONGEST_RUN, say!(exchange_too_many_quotes));
    let ends: Vec<Day> = run.spans()?.into_iter().flat_map(|(first, last)| [first, last]).collect();
    ensure!(ends.is_sorted(), say!(exchange_impossible_date));
    unpack(&run.entries)?.try_for_each(|entry| check_entry(&entry, is_indicator(key)))
}

fn check_edit(edit: &Edit) -> Result<()> {
    match *edit {
        Edit::Rename { to: ref other, factor } | Edit::Merge { into: ref other, factor } => {
            check_key(other).and(check_factor(factor))
        }
        Edit::Rescale { last, factor } => check_day(last).and(check_factor(factor)),
        Edit::Hide | Edit::Show => Ok(()),
    }
}

impl Fact {
    /// None for what always travels.
    pub fn extra(&self) -> Option<Extra> {
        match self {
            Fact::Edit(_, Edit::Rescale { .. }) | Fact::Places(..) => None,
            Fact::Edit(..) | Fact::SeenEdit(..) => Some(Extra::Edits),
            Fact::Note(..) | Fact::CombinedNote(..) => Some(Extra::Notes),
            Fact::Limits(..) | Fact::CombinedLimits(..) => Some(Extra::Limits),
            Fact::Setting(..) => Some(Extra::Settings),
            Fact::Post(_) => Some(Extra::Posts),
        }
    }

    fn check(&self) -> Result<()> {
        if let Fact::CombinedNote(id, ..) | Fact::CombinedLimits(id, _) = self {
            ensure!(*id < 0, say!(exchange_stray_row));
        }
        match self {
            Fact::Edit(key, edit) => check_key(key).and(check_edit(edit)),
            Fact::SeenEdit(key, seen, edit) => check_key(key).and(check_key(seen)).and(check_edit(edit)),
            Fact::Note(key, _, text) => check_key(key).and(check_note(text)),
            Fact::Limits(key, limits) => check_key(key).and(limits.check()),
            Fact::CombinedNote(_, _, text) => check_note(text),
            Fact::CombinedLimits(_, limits) => limits.check(),
            Fact::Places(_, placings) => placings.iter().try_for_each(|(_, place)| check_place(place)),
            Fact::Setting(name, _) => {
                ensure!(travels(name), say!(exchange_private_setting));
                Ok(())
            }
            Fact::Post(post) => {
                ensure!(!post.text.is_empty() && post.text.len() <= LONGEST_RUN, say!(exchange_bad_post));
                Ok(())
            }
        }
    }
}

impl Changes {
    pub(super) fn check(&self) -> Result<()> {
        self.keys.iter().try_for_each(check_key)?;
        ensure!(self.from.len().max(self.to.len()) <= LONGEST_TEXT, say!(exchange_text_too_long));
        let mut uids = HashSet::default();
        for batch in &self.batches {
            ensure!(uids.insert(batch.uid) && batch.undoes != Some(batch.uid), say!(exchange_batch_twice));
            ensure!(
                TIMES.contains(&batch.time) && TIMES.contains(&batch.clock.div_euclid(1000)),
                say!(exchange_impossible_time)
            );
            let texts = [&batch.user, &batch.kind, &batch.source, &batch.note.stored()?];
            ensure!(texts.iter().all(|text| text.len() <= 8 * LONGEST_TEXT), say!(exchange_text_too_long));
        }
        self.runs.iter().try_for_each(|(_, key, run)| check_run(run, &self.keys[*key]))?;
        self.facts.iter().try_for_each(|(_, fact)| fact.check())
    }

    /// The settings that it gives a value.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.facts.iter().filter_map(|(_, fact)| match fact {
            Fact::Setting(name, value) => Some((name.as_str(), value.as_deref()?)),
            _ => None,
        })
    }
}
