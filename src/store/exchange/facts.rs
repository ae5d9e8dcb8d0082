//! What a change file may hold, and the checks that it passes before anything is written.

use anyhow::{Result, ensure};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::Changes;
use crate::market::posts::Post;
use crate::market::{Day, SeriesKey};
use crate::store::edits::check_factor;
use crate::store::packing::unpack;
use crate::store::review::{Limits, check_note};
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
#[serde(rename_all = "lowercase")]
pub(super) enum Fact {
    Edit(SeriesKey, Edit),
    Note(SeriesKey, Day, String),
    Limits(SeriesKey, Limits),
    Setting(String, Option<String>),
    Post(Post),
}

/// The answers saved for a source of files, and the mark of a demo, are about one store only.
pub(super) fn travels(setting: &str) -> bool {
    setting != "demo" && !setting.starts_with("source:")
}

fn check_key(key: &SeriesKey) -> Result<()> {
    ensure!(!key.product.trim().is_empty(), "a series has no product");
    ensure!(key.parts().iter().all(|part| part.len() <= LONGEST_TEXT), "a series' name is too long");
    Ok(())
}

fn check_entry(entry: &Entry) -> Result<()> {
    ensure!(DAYS.contains(&entry.day.0), "a quote has an impossible date");
    let mut prices = entry.quote.map(|quote| quote.price).into_iter().chain(entry.replaces);
    let mut others = entry.quote.into_iter().flat_map(|quote| [quote.low, quote.high, quote.volume]).flatten();
    ensure!(
        prices.all(|price| price.is_finite() && price > 0.0) && others.all(f64::is_finite),
        "the quote of {} has an impossible price",
        entry.day
    );
    Ok(())
}

impl Fact {
    fn check(&self) -> Result<()> {
        match self {
            Fact::Edit(key, Edit::Rename { to: other, factor } | Edit::Merge { into: other, factor }) => {
                check_key(key).and(check_key(other)).and(check_factor(*factor))
            }
            Fact::Edit(key, _) => check_key(key),
            Fact::Note(key, _, text) => check_key(key).and(check_note(text)),
            Fact::Limits(key, limits) => check_key(key).and(limits.check()),
            Fact::Setting(name, _) => {
                ensure!(travels(name), "it holds a setting that belongs to one store only");
                Ok(())
            }
            Fact::Post(post) => {
                ensure!(!post.text.is_empty() && post.text.len() <= LONGEST_RUN, "a post is empty or too long");
                Ok(())
            }
        }
    }
}

impl Changes {
    pub(super) fn check(&self) -> Result<()> {
        self.keys.iter().try_for_each(check_key)?;
        let mut uids = HashSet::default();
        for batch in &self.batches {
            ensure!(uids.insert(batch.uid) && batch.undoes != Some(batch.uid), "a batch is there twice");
            ensure!(
                TIMES.contains(&batch.time) && TIMES.contains(&batch.clock.div_euclid(1000)),
                "a batch has an impossible time; is the sender's clock right?"
            );
            let texts = [&batch.user, &batch.kind, &batch.source, &batch.note];
            ensure!(texts.iter().all(|text| text.len() <= 8 * LONGEST_TEXT), "a batch's description is too long");
        }
        for (_, _, packed) in &self.runs {
            ensure!(packed.len() <= LONGEST_RUN, "a series has too many quotes");
            unpack(packed)?.try_for_each(|entry| check_entry(&entry))?;
        }
        self.facts.iter().try_for_each(|(_, fact)| serde_json::from_str::<Fact>(fact)?.check())
    }

    /// The settings that it gives a value.
    pub fn settings(&self) -> impl Iterator<Item = (String, String)> {
        self.facts.iter().filter_map(|(_, fact)| match serde_json::from_str(fact) {
            Ok(Fact::Setting(name, value)) => Some((name, value?)),
            _ => None,
        })
    }
}
