//! Renaming, merging, rescaling and hiding series.
//!
//! Quotes stay under the key and in the unit that their file gave them. An edit is a rule for showing them, so it can
//! be undone, and tomorrow's file with the old name still lands in the right place.

use anyhow::{Result, bail, ensure};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::rules::same_rescale;
use super::spacing::Spacing;
use super::{BatchId, BatchNote, Store};
use crate::catalogue::say;
use crate::market::words::with_commas;
use crate::market::{Day, Every, SeriesId, SeriesKey, Summary};

/// A factor multiplies the series' prices, for a change of unit or currency.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    Rename {
        to: SeriesKey,
        factor: f64,
    },
    Merge {
        into: SeriesKey,
        factor: f64,
    },
    /// The prices up to and including `last` are in an earlier currency or unit.
    Rescale {
        last: Day,
        factor: f64,
    },
    Hide,
    Show,
}

impl Store {
    /// Says what was done.
    pub fn edit_series(&self, id: SeriesId, edit: Edit) -> Result<String> {
        self.write_noted("series", "", |batch| {
            let before = self.rules()?;
            let series = self.summary(id)?;
            let note = self.check_edit(&series, &edit)?;
            if let Edit::Rescale { .. } = edit {
                // Under each key, so that it holds in an office that has none of the renames.
                for (stored, _) in before.members(id) {
                    self.insert_edit(batch.id, stored, None, &edit)?;
                }
            } else {
                self.insert_edit(batch.id, id, Some(&series.key), &edit)?;
            }
            self.refresh(&before, &[batch.id])?;
            Ok(note)
        })
    }

    /// False if the batch has an edit of this key already.
    pub(super) fn insert_edit(
        &self,
        batch: BatchId,
        stored: SeriesId,
        shown: Option<&SeriesKey>,
        edit: &Edit,
    ) -> Result<bool> {
        let sql = "INSERT INTO edits SELECT ?1, ?2, ?3, ?4
                   WHERE NOT EXISTS (SELECT 1 FROM edits WHERE batch = ?1 AND series = ?2)";
        let shown = shown.map(serde_json::to_string).transpose()?;
        Ok(self.execute(sql, params![batch, stored, serde_json::to_string(edit)?, shown])? > 0)
    }

    fn check_edit(&self, series: &Summary, edit: &Edit) -> Result<BatchNote> {
        let name = series.name.clone();
        Ok(match *edit {
            Edit::Rename { ref to, factor } => {
                self.check_rename(series, to, factor)?;
                BatchNote::Renamed { name, to: describe(to), factor }
            }
            Edit::Merge { ref into, factor } => {
                self.check_merge(series, into, factor)?;
                BatchNote::Merged { name, into: describe(into), factor }
            }
            Edit::Rescale { last, factor } => {
                self.check_rescale(series, last, factor)?;
                BatchNote::Rescaled { name, last, factor }
            }
            Edit::Hide => BatchNote::Hid { name },
            Edit::Show => BatchNote::Showed { name },
        })
    }

    fn check_rename(&self, from: &Summary, to: &SeriesKey, factor: f64) -> Result<()> {
        check_factor(factor)?;
        ensure!(!to.product.trim().is_empty(), say!(store_needs_product));
        ensure!(from.key != *to, say!(store_same_name));
        ensure!(factor == 1.0 || from.key.identity() != to.identity(), say!(store_factor_needs_unit));
        let rules = self.rules()?;
        let owner = self.find_series(to)?.map(|stored| rules.owner(stored)).filter(|&owner| owner != from.id);
        if let Some(other) = owner.and_then(|owner| self.summary(owner).ok()) {
            bail!(say!(store_name_taken, name = other.name));
        }
        Ok(())
    }

    fn check_merge(&self, from: &Summary, into: &SeriesKey, factor: f64) -> Result<()> {
        check_factor(factor)?;
        ensure!(from.key.identity() != into.identity(), say!(store_merge_into_itself));
        // Dates that were too few to show a period make a daily series.
        let mut spacing = Spacing::default();
        spacing.add(self.quotes(from.id)?.iter().map(|quote| quote.day).collect());
        ensure!(
            from.key.every == into.every || (from.key.every == Every::Day && spacing.allows(into.every)),
            say!(
                store_merge_periods,
                one = crate::catalogue::calendar::frequency(from.key.every),
                other = crate::catalogue::calendar::frequency(into.every)
            )
        );
        Ok(())
    }

    fn check_rescale(&self, series: &Summary, last: Day, factor: f64) -> Result<()> {
        check_factor(factor)?;
        ensure!(factor != 1.0 && series.first <= last, say!(store_rescale_nothing, name = series.name));
        let rules = self.rules()?;
        let has_it =
            |rescales: &[(Day, f64)]| rescales.iter().any(|&old| old.0 == last && same_rescale(old, (last, factor)));
        let done = rules.members(series.id).iter().all(|(_, conversion)| has_it(&conversion.rescales));
        ensure!(!done, say!(store_rescaled_already, name = series.name, last));
        Ok(())
    }
}

pub(super) fn check_factor(factor: f64) -> Result<()> {
    ensure!((1e-15..=1e15).contains(&factor), say!(store_factor_range));
    Ok(())
}

fn describe(key: &SeriesKey) -> String {
    with_commas(key.parts().into_iter().take(6))
}
