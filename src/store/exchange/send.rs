//! Gathering the batches that another store should get.

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use rusqlite::params;

use super::facts::{Fact, travels};
use super::offices::checked_name;
use super::{Changes, Extra};
use crate::catalogue::say;
use crate::market::{Day, SeriesId, fold};
use crate::store::indicators::is_indicator;
use crate::store::review::Limits;
use crate::store::statements::{RUN_FIELDS, Run};
use crate::store::{Batch, BatchId, Store};

/// What to send.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The office that the file is for. Nothing that came from there is sent.
    pub to: Option<String>,
    /// A market's name, or part of the names of several.
    pub market: Option<String>,
    pub extras: Vec<Extra>,
    pub since: Since,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    /// The batches after this one.
    Batch(BatchId),
    /// What the office has not been sent, and in any case the batches after this one.
    SentOr(BatchId),
}

impl Default for Since {
    fn default() -> Since {
        Since::SentOr(BatchId::MAX)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contents {
    pub batches: usize,
    pub quotes: usize,
    /// Notes, posts and the like.
    pub others: usize,
}

impl Contents {
    pub(super) fn add_run(&mut self, run: &Run) {
        self.quotes += postcard::take_from_bytes::<usize>(&run.entries).map_or(0, |(length, _)| length);
    }
}

impl Changes {
    pub fn contents(&self) -> Contents {
        let mut contents = Contents { batches: self.batches.len(), quotes: 0, others: self.facts.len() };
        self.runs.iter().for_each(|(.., run)| contents.add_run(run));
        contents
    }
}

/// The part of a batch that is to be sent.
#[derive(Default)]
struct Parcel {
    runs: Vec<(SeriesId, Run)>,
    facts: Vec<Fact>,
}

/// The markets that a file is limited to.
struct Markets {
    /// Folded.
    names: HashSet<String>,
    series: HashSet<SeriesId>,
}

/// The name of quotes, or of an extra, in the table of what has been sent.
fn part_name(part: Option<Extra>) -> &'static str {
    part.map_or("quotes", Extra::name)
}

impl Selection {
    fn parts(&self) -> impl Iterator<Item = Option<Extra>> {
        self.extras.iter().copied().map(Some).chain([None])
    }

    fn market_filter(&self) -> String {
        self.market.as_deref().map(fold).unwrap_or_default()
    }
}

impl Store {
    /// The batches that hold quotes or one of the extras, with the undos that concern such batches.
    pub fn changes(&self, selection: &Selection) -> Result<Changes> {
        self.snapshot(|| {
            let to = selection.to.as_deref().map(checked_name).transpose()?.unwrap_or_default();
            let markets = selection.market.as_deref().map(|filter| self.markets_matching(filter)).transpose()?;
            let since: Vec<_> =
                selection.parts().map(|part| Ok((part, self.sent_until(selection, part)?))).collect::<Result<_>>()?;
            let earliest = since.iter().map(|&(_, batch)| batch).min().unwrap_or(0);
            let sql = "SELECT id, coalesce(widened, id) AS number FROM batches
                       WHERE id NOT IN (SELECT batch FROM carried WHERE office = ?) ORDER BY number DESC";
            let numbered =
                self.rows(sql, [self.office_called(&to)?], |row| Ok((row.get(0)?, row.get::<_, BatchId>(1)?)))?;
            let mut changes = Changes { from: self.office_name()?, to, ..Changes::default() };
            let mut parcels = Vec::new();
            for (id, number) in numbered {
                if number <= earliest && (changes.follows.is_some() || earliest == 0) {
                    break;
                }
                let batch = self.batch(id)?;
                let Some((part, parcel)) = self.parcel(&batch, selection, markets.as_ref())? else { continue };
                match since.iter().find(|(other, _)| *other == part) {
                    Some(&(_, sent)) if number > sent => parcels.push((batch, parcel)),
                    Some(_) => changes.follows = changes.follows.or(Some(batch.uid)),
                    None => {}
                }
            }
            parcels.sort_by_key(|(batch, _)| batch.id);
            self.fill(changes, parcels)
        })
    }

    fn fill(&self, mut changes: Changes, parcels: Vec<(Batch, Parcel)>) -> Result<Changes> {
        let mut places = HashMap::default();
        for (place, (batch, parcel)) in parcels.into_iter().enumerate() {
            for (stored, run) in parcel.runs {
                let key = *places.entry(stored).or_insert(changes.keys.len());
                if key == changes.keys.len() {
                    changes.keys.push(self.stored_key(stored)?);
                }
                changes.runs.push((place, key, run));
            }
            changes.facts.extend(parcel.facts.into_iter().map(|fact| (place, fact)));
            changes.batches.push(batch);
        }
        Ok(changes)
    }

    /// The newest batch that need not be sent, of one part of the selection.
    fn sent_until(&self, selection: &Selection, part: Option<Extra>) -> Result<BatchId> {
        let sql = "SELECT max(batch) FROM sent WHERE office = ? AND market IN ('', ?) AND part = ?";
        let office = selection.to.as_deref().map(fold);
        let sent = self.value(sql, params![office, selection.market_filter(), part_name(part)])?.flatten();
        Ok(match selection.since {
            Since::Batch(batch) => batch,
            Since::SentOr(batch) => batch.min(sent.unwrap_or(0)),
        })
    }

    /// Remembers that the selection's office has been sent it, up to the batch `newest`.
    pub fn note_sent(&self, selection: &Selection, newest: BatchId) -> Result<()> {
        let office = selection.to.as_deref().map(fold);
        let time = chrono::Utc::now().timestamp();
        self.durably(|| {
            for part in selection.parts() {
                let row = params![office, selection.market_filter(), part_name(part), newest, time];
                self.execute("REPLACE INTO sent VALUES (?, ?, ?, ?, ?)", row)?;
            }
            Ok(((), true))
        })
    }

    /// This store's number for the batch before the oldest of `changes`.
    pub fn batch_before(&self, changes: &Changes) -> Result<Option<BatchId>> {
        let sql = "SELECT coalesce(widened, id) - 1 FROM batches WHERE uid = ?";
        let each = changes.batches.iter().map(|batch| self.value::<BatchId>(sql, [batch.uid]));
        Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().min())
    }

    /// A whole name wins over a part. Indicators that belong to no market go with any.
    fn markets_matching(&self, filter: &str) -> Result<Markets> {
        let rules = self.rules()?;
        let keys = self.stored_keys()?;
        let shown: Vec<String> =
            keys.iter().map(|(stored, key)| fold(&rules.shown_key(*stored).unwrap_or(key).market)).collect();
        let wanted = fold(filter);
        let whole = shown.contains(&wanted);
        let matches = |market: &String| if whole { *market == wanted } else { market.contains(&wanted) };
        ensure!(shown.iter().any(matches), say!(exchange_no_market, filter));
        let mut markets = Markets { names: HashSet::default(), series: HashSet::default() };
        for ((stored, key), market) in keys.iter().zip(&shown) {
            if matches(market) || (is_indicator(key) && market.is_empty()) {
                markets.names.extend([fold(&key.market), market.clone()]);
                markets.series.insert(*stored);
            }
        }
        Ok(markets)
    }

    /// None if nothing of the batch is in these markets. Otherwise also gives the extra that it belongs to.
    fn parcel(
        &self,
        batch: &Batch,
        selection: &Selection,
        markets: Option<&Markets>,
    ) -> Result<Option<(Option<Extra>, Parcel)>> {
        if batch.undoes.is_some() {
            // An undo's note repeats its target's, so it stays behind if that does. One whose target has not arrived
            // here yet came in a file itself, and is passed on.
            let Some(target) = self.undone_in_the_end(batch)? else { return Ok(Some((None, Parcel::default()))) };
            return Ok(self.parcel(&target, selection, markets)?.map(|(part, _)| (part, Parcel::default())));
        }
        let wanted = |stored: SeriesId| markets.is_none_or(|markets| markets.series.contains(&stored));
        let sql =
            format!("SELECT {RUN_FIELDS}, id FROM runs r JOIN series ON id = series WHERE batch = ? ORDER BY identity");
        let mut runs = self.rows(&sql, [batch.id], |row| Ok((row.get(4)?, Run::read(row)?)))?;
        runs.retain(|&(stored, _)| wanted(stored));
        let mut facts = self.facts_of_series(batch.id, wanted)?;
        if let Some((by_person, mut placings)) = self.placings(batch.id)? {
            placings.retain(|(market, _)| markets.is_none_or(|markets| markets.names.contains(&fold(market))));
            facts.extend((!placings.is_empty()).then_some(Fact::Places(by_person, placings)));
        }
        let sql = "SELECT name, value FROM settings WHERE batch = ?";
        let settings = self.rows(sql, [batch.id], |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))?.into_iter();
        facts.extend(settings.filter(|(name, _)| travels(name)).map(|(name, value)| Fact::Setting(name, value)));
        if selection.extras.contains(&Extra::Posts) {
            facts.extend(self.sightings(batch.id)?.into_iter().map(Fact::Post));
        }
        // A batch with a base may say nothing but what that does, and later ones may repeat it in turn.
        let has_any = !runs.is_empty() || !facts.is_empty() || batch.base.is_some();
        Ok(has_any.then(|| (facts.first().and_then(Fact::extra), Parcel { runs, facts })))
    }

    /// The batch at the end of a chain of undos.
    fn undone_in_the_end(&self, undo: &Batch) -> Result<Option<Batch>> {
        let mut batch = undo.clone();
        while let Some(uid) = batch.undoes {
            let Some(target) = self.batch_by_uid(uid)?.filter(|target| target.clock < batch.clock) else {
                return Ok(None);
            };
            batch = target;
        }
        Ok(Some(batch))
    }

    fn facts_of_series(&self, batch: BatchId, wanted: impl Fn(SeriesId) -> bool) -> Result<Vec<Fact>> {
        let mut facts = self.rows("SELECT series, edit, shown FROM edits WHERE batch = ?", [batch], |row| {
            let key = self.stored_key(row.get(0)?)?;
            let edit = serde_json::from_str(row.get_ref(1)?.as_str()?)?;
            let fact = match row.get_ref(2)?.as_str_or_null()? {
                Some(seen) => Fact::SeenEdit(key, serde_json::from_str(seen)?, edit),
                None => Fact::Edit(key, edit),
            };
            Ok((row.get(0)?, fact))
        })?;
        facts.extend(self.row("SELECT series, day, text FROM notes WHERE batch = ?", [batch], |row| {
            let id: SeriesId = row.get(0)?;
            let day = Day(row.get(1)?);
            let text = row.get(2)?;
            Ok((
                id,
                if id < 0 { Fact::CombinedNote(id, day, text) } else { Fact::Note(self.stored_key(id)?, day, text) },
            ))
        })?);
        facts.extend(self.row("SELECT series, floor, ceiling FROM limits WHERE batch = ?", [batch], |row| {
            let id: SeriesId = row.get(0)?;
            let limits = Limits { floor: row.get(1)?, ceiling: row.get(2)? };
            Ok((id, if id < 0 { Fact::CombinedLimits(id, limits) } else { Fact::Limits(self.stored_key(id)?, limits) }))
        })?);
        Ok(facts.into_iter().filter(|&(id, _)| wanted(id)).map(|(_, fact)| fact).collect())
    }
}
