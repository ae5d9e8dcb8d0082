//! The period of quotes whose file could not show one, as a file of one date cannot.
//!
//! Their runs are provisional: each is filed under the period that all the dates of its series now suggest, and moves
//! when more dates come or go. So twelve monthly files make a monthly series, a first daily file does not stay in the
//! monthly series whose date it shares, and neither depends on the order of arrival.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::params;

use super::packing::unpack;
use super::spacing::{ENOUGH_DATES, MONTHLY_GAP, Spacing, WEEKLY_GAP};
use super::statements::Reader;
use crate::market::{Day, Every, SeriesId, SeriesKey};

/// The dates of the keys that differ only in their period. The arrays are in the order of `Every::ALL`.
#[derive(Default)]
struct Dates {
    ids: [Option<SeriesId>; 3],
    /// Those whose period is known.
    firm: [BTreeSet<Day>; 3],
    /// Whether the series has such dates, or a person has edited it as it is.
    established: [bool; 3],
    provisional: BTreeSet<Day>,
}

impl Dates {
    /// Whether no other daily or provisional date is nearer than `gap`.
    fn is_alone(&self, day: Day, gap: i32) -> bool {
        let near = day - (gap - 1)..day + gap;
        self.provisional.range(near.clone()).chain(self.firm[0].range(near)).all(|&other| other == day)
    }

    /// The established weekly or monthly series that has room for `day`, and is dated as it is.
    fn fitting(&self, day: Day) -> Option<Every> {
        let fits = |&(every, gap): &(Every, i32)| {
            let firm = &self.firm[every as usize];
            let period = every.period(day);
            let place = |day: Day| day - every.start(every.period(day));
            let places: BTreeSet<i32> = firm.iter().map(|&other| place(other)).collect();
            self.established[every as usize]
                && self.is_alone(day, gap)
                && (firm.contains(&day) || firm.range(every.start(period)..=every.end(period)).next().is_none())
                && (firm.len() < 2 || places.len() > 1 || places.contains(&place(day)))
        };
        [(Every::Month, MONTHLY_GAP), (Every::Week, WEEKLY_GAP)].into_iter().find(fits).map(|(every, _)| every)
    }

    /// The period that the lone dates keep among themselves. Beside daily quotes it takes a long, strict run of them.
    fn rhythm(&self) -> Every {
        let unplaced = self.provisional.iter().copied().filter(|&day| self.fitting(day).is_none());
        let (lone, crowded): (Vec<Day>, Vec<Day>) = unplaced.partition(|&day| self.is_alone(day, WEEKLY_GAP));
        let many = lone.len() >= ENOUGH_DATES;
        let mut spacing = Spacing::default();
        let strict = spacing.add(lone);
        if self.established[0] || !crowded.is_empty() {
            strict.filter(|_| many && !self.firm[0].is_empty()).unwrap_or(Every::Day)
        } else {
            spacing.likeliest()
        }
    }

    fn period(&self, day: Day, rhythm: Every) -> Every {
        self.fitting(day).unwrap_or(if self.is_alone(day, WEEKLY_GAP) { rhythm } else { Every::Day })
    }
}

impl Reader<'_> {
    fn dates(&self, key: &SeriesKey) -> Result<Dates> {
        let mut dates = Dates::default();
        for every in Every::ALL {
            let Some(stored) = self.store.find_series(&SeriesKey { every, ..key.clone() })? else { continue };
            for statement in self.statements(self.rules.owner(stored))? {
                let movable = statement.origin.provisional && statement.origin.stored == stored;
                let days = if movable { &mut dates.provisional } else { &mut dates.firm[every as usize] };
                days.insert(statement.entry.day);
            }
            dates.ids[every as usize] = Some(stored);
            dates.established[every as usize] = !dates.firm[every as usize].is_empty() || self.rules.is_edited(stored);
        }
        Ok(dates)
    }

    /// Where a provisional run from `first` to `last` would be filed.
    pub fn period_for(&self, key: &SeriesKey, first: Day, last: Day) -> Result<Every> {
        let mut dates = self.dates(key)?;
        dates.provisional.extend([first, last]);
        Ok(dates.period(first, dates.rhythm()))
    }

    /// The ids of `key` in every period.
    pub fn in_any_period(&self, key: &SeriesKey) -> Result<Vec<SeriesId>> {
        let each = Every::ALL.map(|every| self.store.find_series(&SeriesKey { every, ..key.clone() }));
        each.into_iter().filter_map(Result::transpose).collect()
    }

    /// Refiles the provisional runs of these keys and of their namesakes. Gives the keys that gained or lost any.
    pub fn settle_periods(&self, touched: impl IntoIterator<Item = SeriesId>) -> Result<BTreeSet<SeriesId>> {
        let mut moved = BTreeSet::new();
        let mut settled = BTreeSet::new();
        for stored in touched {
            let key = self.store.stored_key(stored)?;
            for namesake in self.in_any_period(&key)? {
                let sql = "SELECT 1 FROM runs INDEXED BY provisional_runs WHERE series = ? AND provisional";
                if !settled.contains(&namesake) && self.store.exists(sql, [namesake])? {
                    let dates = self.dates(&key)?;
                    settled.extend(dates.ids.into_iter().flatten());
                    self.refile(&key, &dates, &mut moved)?;
                }
            }
        }
        Ok(moved)
    }

    fn refile(&self, key: &SeriesKey, dates: &Dates, moved: &mut BTreeSet<SeriesId>) -> Result<()> {
        let rhythm = dates.rhythm();
        for (filed, from) in Every::ALL.into_iter().zip(dates.ids) {
            let Some(from) = from else { continue };
            let mut went_to = None;
            for (origin, run) in self.store.runs(from)?.into_iter().filter(|(_, run)| run.provisional) {
                let Some(first) = unpack(&run.entries)?.next() else { continue };
                let every = dates.period(first.day, rhythm);
                if every != filed {
                    let to = self.store.ensure_series(&SeriesKey { every, ..key.clone() }, origin.order.0)?;
                    for table in ["runs", "averaged"] {
                        let sql = format!("UPDATE OR IGNORE {table} SET series = ? WHERE series = ? AND batch = ?");
                        self.store.execute(&sql, [to, from, origin.batch])?;
                    }
                    moved.extend([from, to]);
                    went_to = Some(to);
                }
            }
            if let Some(to) = went_to.filter(|_| dates.firm[filed as usize].is_empty()) {
                self.follow(from, to)?;
            }
        }
        Ok(())
    }

    /// What people have attached to a series goes with it, if all its quotes have moved.
    fn follow(&self, from: SeriesId, to: SeriesId) -> Result<()> {
        if !self.store.exists("SELECT 1 FROM runs WHERE series = ?", [from])? {
            for table in ["notes", "limits", "watched"] {
                let sql = format!("UPDATE OR REPLACE {table} SET series = ? WHERE series = ?");
                self.store.execute(&sql, params![to, from])?;
            }
        }
        Ok(())
    }
}
