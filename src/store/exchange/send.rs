//! Gathering the batches that another store should get.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rusqlite::Row;

use super::facts::{Fact, travels};
use super::{Changes, Extra};
use crate::market::words::counted;
use crate::market::{Day, SeriesId, SeriesKey};
use crate::store::review::Limits;
use crate::store::series::{KEY_FIELDS, read_key};
use crate::store::{BatchId, Store};

impl Changes {
    /// "100 quotes in 1 batch"
    pub fn contents(&self) -> String {
        let quotes = self.runs.iter().filter_map(|run| postcard::take_from_bytes::<usize>(&run.2).ok());
        describe(quotes.map(|(length, _)| length).sum(), self.facts.len(), self.batches.len())
    }
}

pub(super) fn describe(quotes: usize, facts: usize, batches: usize) -> String {
    let more = if facts > 0 { format!(" and {}", counted(facts, "other change")) } else { String::new() };
    format!("{}{more} in {}", counted(quotes, "quote"), counted(batches, "batch"))
}

impl Store {
    /// The batches after `since` that hold quotes or one of `extras`, with the undos that concern such batches.
    pub fn changes(&self, since: BatchId, extras: &[Extra]) -> Result<Changes> {
        self.snapshot(|| {
            let batches = self.batches()?;
            let undoes: HashMap<i64, _> = batches.iter().map(|batch| (batch.uid, (batch.id, batch.undoes))).collect();
            let holders = self.holders(extras)?;
            // An undo's note repeats its target's, so it stays behind if that does. One whose target has not
            // arrived here yet came in a file itself, and is passed on.
            let wanted = |uid: i64| {
                let chain = std::iter::successors(Some(uid), |uid| undoes.get(uid)?.1).take(undoes.len() + 1);
                chain.last().and_then(|root| undoes.get(&root)).is_none_or(|(id, _)| holders.contains(id))
            };
            let (mut changes, mut places) = (Changes::default(), HashMap::default());
            for batch in batches.into_iter().rev().filter(|batch| batch.id > since && wanted(batch.uid)) {
                let place = changes.batches.len();
                let sql = format!("SELECT {KEY_FIELDS}, id, entries FROM runs JOIN series s ON id = series WHERE batch = ? ORDER BY identity");
                self.rows(&sql, [batch.id], |row| {
                    let key = *places.entry(row.get::<_, SeriesId>(7)?).or_insert(changes.keys.len());
                    if key == changes.keys.len() {
                        changes.keys.push(read_key(row)?);
                    }
                    changes.runs.push((place, key, row.get(8)?));
                    Ok(())
                })?;
                for &extra in <Extra as clap::ValueEnum>::value_variants().iter().filter(|extra| extras.contains(extra)) {
                    for fact in self.facts(batch.id, extra)? {
                        changes.facts.push((place, serde_json::to_string(&fact)?));
                    }
                }
                changes.batches.push(batch);
            }
            Ok(changes)
        })
    }

    /// This store's number for the batch before the oldest of `changes`.
    pub fn batch_before(&self, changes: &Changes) -> Result<Option<BatchId>> {
        let uids: HashSet<i64> = changes.batches.iter().map(|batch| batch.uid).collect();
        Ok(self.batches()?.iter().filter(|batch| uids.contains(&batch.uid)).map(|batch| batch.id - 1).min())
    }

    /// The batches that hold quotes or one of `extras`.
    fn holders(&self, extras: &[Extra]) -> Result<HashSet<BatchId>> {
        let mut holders = HashSet::default();
        for table in extras.iter().map(|&extra| table(extra)).chain(["runs"]) {
            let name = if table == "settings" { "name" } else { "''" };
            let found = self.rows(&format!("SELECT DISTINCT batch, {name} FROM {table}"), [], |row| {
                Ok(Some(row.get::<_, BatchId>(0)?).filter(|_| row.get::<_, String>(1).is_ok_and(|name| travels(&name))))
            })?;
            holders.extend(found.into_iter().flatten());
        }
        Ok(holders)
    }

    fn facts(&self, batch: BatchId, extra: Extra) -> Result<Vec<Fact>> {
        let keyed = |fields: &str, read: fn(SeriesKey, &Row) -> Result<Fact>| {
            let table = table(extra);
            let sql =
                format!("SELECT {KEY_FIELDS}, {fields} FROM {table} JOIN series s ON id = series WHERE batch = ?");
            self.rows(&sql, [batch], |row| read(read_key(row)?, row))
        };
        match extra {
            Extra::Notes => keyed("day, text", |key, row| Ok(Fact::Note(key, Day(row.get(7)?), row.get(8)?))),
            Extra::Limits => keyed("floor, ceiling", |key, row| {
                Ok(Fact::Limits(key, Limits { floor: row.get(7)?, ceiling: row.get(8)? }))
            }),
            Extra::Edits => {
                keyed("edit", |key, row| Ok(Fact::Edit(key, serde_json::from_str(row.get_ref(7)?.as_str()?)?)))
            }
            Extra::Posts => Ok(self.sightings(batch)?.into_iter().map(Fact::Post).collect()),
            Extra::Settings => self.rows("SELECT name, value FROM settings WHERE batch = ?", [batch], |row| {
                Ok(Fact::Setting(row.get(0)?, row.get(1)?))
            }),
        }
    }
}

fn table(extra: Extra) -> &'static str {
    match extra {
        Extra::Notes => "notes",
        Extra::Limits => "limits",
        Extra::Edits => "edits",
        Extra::Posts => "sightings",
        Extra::Settings => "settings",
    }
}
