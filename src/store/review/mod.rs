//! What the daily review keeps: notes, floors and ceilings, watchlists and marks.

mod disputes;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use rusqlite::params;
use serde::Serialize;

pub use self::disputes::{Conflict, Correction, Republished};
pub use super::person::{Sitting, TYPED};
use super::{BatchId, BatchNote, Store};
use crate::catalogue::say;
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
        ensure!(self.floor.into_iter().chain(self.ceiling).all(sound), say!(store_limit_above_zero));
        ensure!(self.floor.zip(self.ceiling).is_none_or(|(low, high)| low < high), say!(store_floor_below_ceiling));
        Ok(())
    }

    fn scaled(self, factor: f64) -> Limits {
        Limits { floor: self.floor.map(|price| price * factor), ceiling: self.ceiling.map(|price| price * factor) }
    }
}

pub(super) fn check_note(text: &str) -> Result<()> {
    ensure!(!text.is_empty(), say!(store_note_empty));
    ensure!(text.chars().count() <= LONGEST_NOTE, say!(store_note_long, most = LONGEST_NOTE));
    Ok(())
}

impl Store {
    /// By day, then oldest first.
    pub fn notes(&self, id: SeriesId) -> Result<Vec<Note>> {
        let sql = "SELECT series, day, user, text, batch FROM notes JOIN batches ON id = batch
                   WHERE live ORDER BY day, clock, uid";
        let rules = self.rules()?;
        let notes = self.rows(sql, [], |row| {
            if rules.owner(row.get(0)?) != id {
                return Ok(None);
            }
            Ok(Some(Note { day: Day(row.get(1)?), user: row.get(2)?, text: row.get(3)?, batch: row.get(4)? }))
        })?;
        Ok(notes.into_iter().flatten().collect())
    }

    /// Says what was done.
    pub fn add_note(&self, id: SeriesId, day: Day, text: &str) -> Result<String> {
        let text = tidy(text);
        check_note(&text)?;
        self.write_noted("note", "", |batch| {
            let name = if id < 0 { String::new() } else { self.summary(id)?.name };
            self.insert_note(batch.id, id, day, &text)?;
            Ok(BatchNote::Noted { name, day })
        })
    }

    /// False if the batch has its note already.
    pub(super) fn insert_note(&self, batch: BatchId, series: SeriesId, day: Day, text: &str) -> Result<bool> {
        Ok(self.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?, ?)", params![batch, series, day.0, text])? > 0)
    }

    /// Of the series that have any. They follow a series into a new unit or currency.
    pub fn limits(&self) -> Result<HashMap<SeriesId, Limits>> {
        let sql = "SELECT series, floor, ceiling FROM limits JOIN batches ON id = batch WHERE live ORDER BY clock, uid";
        let rules = self.rules()?;
        let all = self.rows(sql, [], |row| {
            let stored = row.get(0)?;
            let factor = rules.conversion(stored).factor;
            Ok((rules.owner(stored), Limits { floor: row.get(1)?, ceiling: row.get(2)? }.scaled(factor)))
        })?;
        let mut standing: HashMap<_, _> = all.into_iter().collect();
        standing.retain(|_, limits| *limits != Limits::default());
        Ok(standing)
    }

    /// Says how they now stand.
    pub fn set_limits(&self, id: SeriesId, limits: Limits) -> Result<String> {
        limits.check()?;
        let (said, _) = self.write("limits", "", |batch| {
            let (name, stored) = if id < 0 {
                (String::new(), id)
            } else {
                let series = self.summary(id)?;
                (series.name, self.ensure_series(&series.key, batch.clock)?)
            };
            let note = BatchNote::Limited { name, limits };
            let said = note.to_string();
            if self.limits()?.remove(&id).unwrap_or_default() != limits {
                self.insert_limits(batch.id, stored, limits.scaled(self.rules()?.conversion(stored).factor.recip()))?;
                batch.note = Some(note);
            }
            Ok(said)
        })?;
        Ok(said)
    }

    /// False if the batch has its limits already.
    pub(super) fn insert_limits(&self, batch: BatchId, series: SeriesId, limits: Limits) -> Result<bool> {
        let row = params![batch, series, limits.floor, limits.ceiling];
        Ok(self.execute("INSERT OR IGNORE INTO limits VALUES (?, ?, ?, ?)", row)? > 0)
    }

    pub fn watchlist(&self) -> Result<BTreeSet<SeriesId>> {
        let rules = self.rules()?;
        let sql = "SELECT series FROM watched WHERE user = ?";
        Ok(self.rows(sql, [&self.user], |row| Ok(rules.owner(row.get(0)?)))?.into_iter().collect())
    }

    pub fn set_watched(&self, series: &[SeriesId], watched: bool) -> Result<()> {
        let sql = if watched {
            "REPLACE INTO watched VALUES (?, ?)"
        } else {
            "DELETE FROM watched WHERE (user, series) = (?, ?)"
        };
        self.durably(|| {
            let rules = self.rules()?;
            for &id in series {
                // A series that was merged into this one would keep it on the list.
                let merged = rules.members(id).into_iter().map(|member| member.0).filter(|_| !watched);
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
