//! What the daily review keeps: notes, floors and ceilings, watchlists and marks.

mod disputes;
mod typed;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use rusqlite::params;
use serde::Serialize;

pub use self::disputes::{Claim, Conflict, Correction};
pub use self::typed::{Sitting, TYPED};
use super::{Batch, BatchId, Store};
use crate::market::{Day, SeriesId, tidy};

const LONGEST_NOTE: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Note {
    pub day: Day,
    pub user: String,
    pub text: String,
    /// Undoing it removes the note.
    pub batch: BatchId,
}

/// The prices below and above which the desk wants to be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, serde::Deserialize)]
pub struct Limits {
    pub floor: Option<f64>,
    pub ceiling: Option<f64>,
}

impl Limits {
    pub(super) fn check(self) -> Result<()> {
        let sound = |price: f64| price.is_finite() && price > 0.0;
        ensure!(self.floor.into_iter().chain(self.ceiling).all(sound), "a floor or a ceiling must be above zero");
        ensure!(
            self.floor.zip(self.ceiling).is_none_or(|(low, high)| low < high),
            "the floor must be below the ceiling"
        );
        Ok(())
    }

    fn scaled(self, factor: f64) -> Limits {
        Limits { floor: self.floor.map(|price| price * factor), ceiling: self.ceiling.map(|price| price * factor) }
    }

    /// "floor 40, ceiling 90"
    pub fn describe(self) -> String {
        let sides = [("floor", self.floor), ("ceiling", self.ceiling)];
        let set: Vec<_> = sides.iter().filter_map(|(side, price)| Some(format!("{side} {}", (*price)?))).collect();
        if set.is_empty() { "no floor or ceiling".into() } else { set.join(", ") }
    }
}

pub(super) fn check_note(text: &str) -> Result<()> {
    ensure!(!text.is_empty(), "a note needs some words");
    ensure!(text.chars().count() <= LONGEST_NOTE, "a note holds at most {LONGEST_NOTE} characters");
    Ok(())
}

impl Store {
    /// The newest batch that is not of one of these kinds, so that a job can tell what cannot concern it.
    pub fn revision_apart_from(&self, kinds: &[&str]) -> Result<BatchId> {
        let sql = "SELECT id FROM batches WHERE kind NOT IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT 1";
        Ok(self.row(sql, [serde_json::to_string(kinds)?], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    /// By day, then oldest first.
    pub fn notes(&self, id: SeriesId) -> Result<Vec<Note>> {
        let sql = "SELECT series, day, user, text, batch FROM notes JOIN batches ON id = batch
                   WHERE live ORDER BY day, clock, uid";
        let links = self.links()?;
        let notes = self.rows(sql, [], |row| {
            if links.owner(row.get(0)?).0 != id {
                return Ok(None);
            }
            Ok(Some(Note { day: Day(row.get(1)?), user: row.get(2)?, text: row.get(3)?, batch: row.get(4)? }))
        })?;
        Ok(notes.into_iter().flatten().collect())
    }

    /// Gives the batch's note.
    pub fn add_note(&self, id: SeriesId, day: Day, text: &str) -> Result<String> {
        let text = tidy(text);
        check_note(&text)?;
        let (said, _) = self.write("note", "", |batch| {
            let series = self.summary(id)?;
            self.insert_note(batch, id, day, &text)?;
            batch.note = format!("noted on {} for {day}", series.name);
            Ok(batch.note.clone())
        })?;
        Ok(said)
    }

    pub(super) fn insert_note(&self, batch: &Batch, series: SeriesId, day: Day, text: &str) -> Result<()> {
        self.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", params![batch.id, series, day.0, text]).map(drop)
    }

    /// Of the series that have any. They follow a series into a new unit or currency.
    pub fn limits(&self) -> Result<HashMap<SeriesId, Limits>> {
        let sql = "SELECT series, floor, ceiling FROM limits JOIN batches ON id = batch WHERE live ORDER BY clock, uid";
        let links = self.links()?;
        let all = self.rows(sql, [], |row| {
            let (owner, factor) = links.owner(row.get(0)?);
            Ok((owner, Limits { floor: row.get(1)?, ceiling: row.get(2)? }.scaled(factor)))
        })?;
        let mut standing: HashMap<_, _> = all.into_iter().collect();
        standing.retain(|_, limits| *limits != Limits::default());
        Ok(standing)
    }

    /// Says how they now stand.
    pub fn set_limits(&self, id: SeriesId, limits: Limits) -> Result<String> {
        limits.check()?;
        let (said, _) = self.write("limits", "", |batch| {
            let series = self.summary(id)?;
            let said = format!("{}: {}", series.name, limits.describe());
            if self.limits()?.remove(&id).unwrap_or_default() != limits {
                let stored = self.ensure_series(&series.key, batch)?;
                self.insert_limits(batch, stored, limits.scaled(1.0 / self.links()?.owner(stored).1))?;
                batch.note = said.clone();
            }
            Ok(said)
        })?;
        Ok(said)
    }

    pub(super) fn insert_limits(&self, batch: &Batch, series: SeriesId, limits: Limits) -> Result<()> {
        let row = params![batch.id, series, limits.floor, limits.ceiling];
        self.execute("INSERT INTO limits VALUES (?, ?, ?, ?)", row).map(drop)
    }

    pub fn watchlist(&self) -> Result<BTreeSet<SeriesId>> {
        let links = self.links()?;
        let sql = "SELECT series FROM watched WHERE user = ?";
        Ok(self.rows(sql, [&self.user], |row| Ok(links.owner(row.get(0)?).0))?.into_iter().collect())
    }

    pub fn set_watched(&self, series: &[SeriesId], watched: bool) -> Result<()> {
        let sql = if watched {
            "REPLACE INTO watched VALUES (?, ?)"
        } else {
            "DELETE FROM watched WHERE (user, series) = (?, ?)"
        };
        self.durably(|| {
            let links = self.links()?;
            for &id in series {
                // A series that was merged into this one would keep it on the list.
                let merged = links.members(id).into_iter().map(|member| member.0).filter(|_| !watched);
                for stored in merged.chain([id]) {
                    self.execute(sql, params![self.user, stored])?;
                }
            }
            Ok(((), true))
        })
    }

    /// The day and the level at which this user last saw each alert.
    pub fn marks(&self) -> Result<HashMap<String, (Day, u32)>> {
        let sql = "SELECT alert, day, level FROM marks WHERE user = ?";
        let marks = self.rows(sql, [&self.user], |row| Ok((row.get(0)?, (Day(row.get(1)?), row.get(2)?))))?;
        Ok(marks.into_iter().collect())
    }

    /// None takes a mark back.
    pub fn set_marks(&self, marks: &[(String, Option<(Day, u32)>)]) -> Result<()> {
        self.durably(|| {
            for (alert, mark) in marks {
                match mark {
                    Some((day, level)) => {
                        self.execute("REPLACE INTO marks VALUES (?, ?, ?, ?)", params![self.user, alert, day.0, level])?
                    }
                    None => self.execute("DELETE FROM marks WHERE (user, alert) = (?, ?)", [&self.user, alert])?,
                };
            }
            Ok(((), true))
        })
    }
}
