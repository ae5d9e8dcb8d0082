//! Renaming, merging and hiding series.
//!
//! Quotes stay under the key that their file gave them. An edit only changes which series shows them, so it
//! can be undone, and tomorrow's file with the old name still lands in the right place.

use anyhow::{Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::spacing::Spacing;
use super::{Batch, Store};
use crate::market::{Every, SeriesId, SeriesKey, Summary};

/// A factor multiplies the series' prices, for a change of unit or currency.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    Rename { to: SeriesKey, factor: f64 },
    Merge { into: SeriesKey, factor: f64 },
    Hide,
    Show,
}

/// The live edits, played in order.
#[derive(Default)]
pub(super) struct Links {
    shown_as: HashMap<SeriesId, (SeriesId, f64)>,
    pub keys: HashMap<SeriesId, SeriesKey>,
    pub hidden: HashSet<SeriesId>,
}

impl Links {
    /// The series that shows the quotes stored under `stored`, and the factor on their prices.
    pub fn owner(&self, stored: SeriesId) -> (SeriesId, f64) {
        self.shown_as.get(&stored).copied().unwrap_or((stored, 1.0))
    }

    /// Everything that `owner` shows, each with its factor.
    pub fn members(&self, owner: SeriesId) -> Vec<(SeriesId, f64)> {
        let linked = self.shown_as.iter().filter(|(_, link)| link.0 == owner).map(|(&stored, link)| (stored, link.1));
        linked.chain((!self.shown_as.contains_key(&owner)).then_some((owner, 1.0))).collect()
    }

    fn join(&mut self, from: SeriesId, to: SeriesId, factor: f64) {
        for (member, so_far) in self.members(from) {
            self.shown_as.insert(member, (to, so_far * factor));
        }
    }
}

impl Store {
    pub(super) fn links(&self) -> Result<Links> {
        let live = "SELECT series, edit FROM edits JOIN batches b ON b.id = batch WHERE live ORDER BY clock, uid";
        let edits = self.rows(live, [], |row| Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?)))?;
        let mut links = Links::default();
        for (stored, edit) in edits {
            let (owner, _) = links.owner(stored);
            let owner_of = |key: &SeriesKey| anyhow::Ok(self.find_series(key)?.map_or(owner, |id| links.owner(id).0));
            match edit {
                Edit::Rename { to, factor } => {
                    let namesake = owner_of(&to)?;
                    links.join(owner, owner, factor);
                    links.join(namesake, owner, 1.0);
                    links.keys.insert(owner, to);
                }
                Edit::Merge { into, factor } => {
                    let target = owner_of(&into)?;
                    links.join(owner, target, if target == owner { 1.0 } else { factor });
                }
                Edit::Hide => _ = links.hidden.insert(owner),
                Edit::Show => _ = links.hidden.remove(&owner),
            }
        }
        Ok(links)
    }

    /// Gives the batch's note.
    pub fn edit_series(&self, id: SeriesId, edit: Edit) -> Result<String> {
        let (note, _) = self.write("series", "", |batch| {
            let series = self.summary(id)?;
            let name = &series.name;
            batch.note = match &edit {
                Edit::Rename { to, factor } => {
                    self.check_rename(id, &series.key, to, *factor)?;
                    format!("renamed {name} to {}{}", describe(to), times(*factor))
                }
                Edit::Merge { into, factor } => {
                    self.check_merge(&series, into, *factor)?;
                    format!("merged {name} into {}{}", describe(into), times(*factor))
                }
                Edit::Hide => format!("hid {name}"),
                Edit::Show => format!("showed {name} again"),
            };
            self.insert_edit(batch, id, &edit)?;
            self.summarise_batches(&[batch.id])?;
            Ok(batch.note.clone())
        })?;
        Ok(note)
    }

    pub(super) fn insert_edit(&self, batch: &Batch, series: SeriesId, edit: &Edit) -> Result<()> {
        if let Edit::Rename { to: key, .. } | Edit::Merge { into: key, .. } = edit {
            self.ensure_series(key, batch)?;
        }
        self.execute("INSERT INTO edits VALUES (?, ?, ?)", params![batch.id, series, serde_json::to_string(edit)?])?;
        Ok(())
    }

    fn check_rename(&self, id: SeriesId, from: &SeriesKey, to: &SeriesKey, factor: f64) -> Result<()> {
        check_factor(factor)?;
        ensure!(!to.product.trim().is_empty(), "a series needs a product");
        ensure!(from != to, "that is already its name");
        ensure!(
            factor == 1.0 || from.identity() != to.identity(),
            "a factor needs a new unit or currency; `edit rescale` converts old prices in place"
        );
        let owner = self.find_series(to)?.map(|stored| self.links().map(|links| links.owner(stored).0)).transpose()?;
        if let Some(other) = owner.filter(|&owner| owner != id).and_then(|owner| self.summary(owner).ok()) {
            bail!("that name belongs to {}; merge the two instead", other.name);
        }
        Ok(())
    }

    fn check_merge(&self, from: &Summary, into: &SeriesKey, factor: f64) -> Result<()> {
        check_factor(factor)?;
        ensure!(from.key.identity() != into.identity(), "a series cannot be merged into itself");
        // Files of one date each start a daily series, whatever their real period.
        let mut spacing = Spacing::default();
        spacing.add(self.quotes(from.id)?.iter().map(|quote| quote.day).collect());
        ensure!(
            from.key.every == into.every || (from.key.every == Every::Day && spacing.allows(into.every)),
            "one series is {} and the other {}; they cannot be merged",
            from.key.every.adjective(),
            into.every.adjective()
        );
        Ok(())
    }
}

pub(super) fn check_factor(factor: f64) -> Result<()> {
    ensure!((1e-15..=1e15).contains(&factor), "the factor must be a number above zero, from 1e-15 to 1e15");
    Ok(())
}

fn describe(key: &SeriesKey) -> String {
    key.parts()[..6].iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn times(factor: f64) -> String {
    if factor == 1.0 { String::new() } else { format!(", prices times {factor}") }
}
