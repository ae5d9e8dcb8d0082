//! Where markets are. A later file outranks an earlier one, and a person outranks any file.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use rusqlite::params;

use super::{BatchId, BatchNote, Store};
use crate::catalogue::say;
use crate::market::{Place, fold, tidy};

/// A market's name and its place.
pub(super) type Placing = (String, Place);

pub(super) fn check_place(place: &Place) -> Result<()> {
    let within = |degrees: Option<f64>, limit: f64| degrees.is_none_or(|degrees| degrees.abs() <= limit);
    ensure!(within(place.latitude, 90.0) && within(place.longitude, 180.0), say!(store_place_off_the_map));
    Ok(())
}

/// A file that leaves the region out says nothing of it; a person who does means that there is none.
fn update(known: &mut Place, said: Place, by_person: bool) {
    if by_person || !said.region.is_empty() {
        known.region = said.region;
    }
    known.latitude = said.latitude.or(known.latitude);
    known.longitude = said.longitude.or(known.longitude);
}

impl Store {
    /// By the market's name as `market::fold` gives it. A renamed market keeps its place.
    pub fn places(&self) -> Result<HashMap<String, Place>> {
        self.snapshot(|| {
            let sql = "SELECT by_person, places FROM placings CROSS JOIN batches ON id = batch WHERE live
                       ORDER BY by_person, clock, uid";
            let mut last_said: HashMap<(bool, i64), usize> = HashMap::default();
            let mut turn = 0;
            self.rows(sql, [], |row| {
                let by_person = row.get(0)?;
                let ids: Vec<i64> = postcard::from_bytes(row.get_ref(1)?.as_blob()?)?;
                turn += 1;
                last_said.extend(ids.into_iter().map(|id| ((by_person, id), turn)));
                Ok(())
            })?;
            let mut in_order: Vec<_> = last_said.into_iter().collect();
            in_order.sort_unstable_by_key(|&(said, turn)| (turn, said));
            let mut places: HashMap<String, Place> = HashMap::default();
            for ((by_person, id), _) in in_order {
                let (market, place) = self.placing(id)?;
                update(places.entry(fold(&market)).or_default(), place, by_person);
            }
            let rules = self.rules()?;
            let renamed: BTreeSet<_> =
                rules.aliases().map(|(old, new)| (fold(&old.market), fold(&new.market))).collect();
            for (old, new) in renamed {
                if let Some(place) = places.get(&old).cloned() {
                    places.entry(new).or_insert(place);
                }
            }
            Ok(places)
        })
    }

    /// Coordinates that `place` leaves out stay as they are. Says what was done.
    pub fn set_place(&self, market: &str, place: Place) -> Result<String> {
        check_place(&place)?;
        let place = Place { region: tidy(&place.region), ..place };
        self.write_noted("place", "", |batch| {
            let note = BatchNote::Placed { market: market.into(), region: place.region.clone() };
            self.insert_places(batch.id, true, &[(market.into(), place)])?;
            Ok(note)
        })
    }

    /// Adds to what the batch says of places. False if it said all of that already.
    pub(super) fn insert_places(&self, batch: BatchId, by_person: bool, placings: &[Placing]) -> Result<bool> {
        let mut ids: BTreeSet<i64> = self.place_ids(batch)?.map(|(_, ids)| ids).unwrap_or_default();
        let known = ids.len();
        for (market, Place { region, latitude, longitude }) in placings {
            let text = serde_json::to_string(&(market, region, latitude, longitude))?;
            self.execute("INSERT OR IGNORE INTO places VALUES (NULL, ?)", [&text])?;
            ids.extend(self.value::<i64>("SELECT id FROM places WHERE place = ?", [&text])?);
        }
        if ids.len() > known {
            self.execute(
                "REPLACE INTO placings VALUES (?, ?, ?)",
                params![batch, by_person, postcard::to_stdvec(&ids)?],
            )?;
        }
        Ok(ids.len() > known)
    }

    /// What one batch said, and whether a person said it.
    pub(super) fn placings(&self, batch: BatchId) -> Result<Option<(bool, Vec<Placing>)>> {
        let Some((by_person, ids)) = self.place_ids(batch)? else { return Ok(None) };
        Ok(Some((by_person, ids.into_iter().map(|id| self.placing(id)).collect::<Result<_>>()?)))
    }

    pub(super) fn place_ids(&self, batch: BatchId) -> Result<Option<(bool, BTreeSet<i64>)>> {
        self.row("SELECT by_person, places FROM placings WHERE batch = ?", [batch], |row| {
            Ok((row.get(0)?, postcard::from_bytes(row.get_ref(1)?.as_blob()?)?))
        })
    }

    fn placing(&self, id: i64) -> Result<Placing> {
        let text: String = self.value("SELECT place FROM places WHERE id = ?", [id])?.unwrap_or_default();
        let (market, region, latitude, longitude) = serde_json::from_str(&text)?;
        Ok((market, Place { region, latitude, longitude }))
    }
}
