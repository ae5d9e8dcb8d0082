//! The key to store each of a file's series under, where the file leaves out its currency or its period.

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::HashMap;

use super::Named;
use crate::market::{Day, Every, SeriesId, SeriesKey, fold};
use crate::store::spacing::{Spacing, WEEKLY_GAP};
use crate::store::statements::Reader;

/// A key, and the file's series that go under it.
pub(super) struct Target {
    pub key: SeriesKey,
    pub sources: Vec<usize>,
    /// The file does not show the period.
    pub provisional: bool,
    /// The file or its user has stated it.
    pub stated: bool,
    /// Whether writing here can change where provisional runs belong.
    pub unsettling: bool,
    /// No stored series has its name.
    pub is_new: bool,
    /// A series that differs only in naming no currency, if this key is new.
    pub twin: Option<SeriesId>,
}

/// A stored key, of a series that has quotes.
#[derive(Clone)]
struct Namesake {
    stored: SeriesId,
    key: SeriesKey,
    /// Of the series that shows it.
    shown_currency: String,
    last: Day,
}

pub(super) struct Dating<'a> {
    reader: &'a Reader<'a>,
    spacing: &'a Spacing,
    named: &'a [Named],
    /// By their identity without currency and period; oldest first.
    namesakes: HashMap<String, Vec<Namesake>>,
}

fn without_currency(key: &SeriesKey) -> String {
    SeriesKey { currency: String::new(), every: Every::Day, ..key.clone() }.identity()
}

impl<'a> Dating<'a> {
    pub fn new(reader: &'a Reader<'a>, spacing: &'a Spacing, named: &'a [Named]) -> Result<Dating<'a>> {
        let lasts =
            reader.store.rows("SELECT series, last FROM summaries", [], |row| Ok((row.get(0)?, Day(row.get(1)?))))?;
        let lasts: HashMap<SeriesId, Day> = lasts.into_iter().collect();
        let mut namesakes: HashMap<_, Vec<_>> = HashMap::default();
        for (stored, key) in reader.store.stored_keys()? {
            if let Some(&last) = lasts.get(&reader.rules.owner(stored)) {
                let shown_currency = fold(&reader.rules.shown_key(stored).unwrap_or(&key).currency);
                namesakes.entry(without_currency(&key)).or_default().push(Namesake {
                    stored,
                    key,
                    shown_currency,
                    last,
                });
            }
        }
        Ok(Dating { reader, spacing, named, namesakes })
    }

    /// In the order of their identities, in which the statements of one batch are read.
    pub fn targets(&self) -> Result<Vec<Target>> {
        let joined: Vec<_> = self.named.iter().map(|named| self.with_currency(&named.key)).collect();
        let follows_on = |(named, (_, namesakes)): (&Named, &(_, Vec<&Namesake>))| follows_a_day(named, namesakes);
        let daily_file = self.named.iter().zip(&joined).any(follows_on);
        let mut targets: BTreeMap<String, Target> = BTreeMap::new();
        for (number, (named, (key, namesakes))) in self.named.iter().zip(joined).enumerate() {
            let Some((first, last)) = named.span else { continue };
            let only_daily = namesakes.iter().all(|other| other.key.every == Every::Day);
            let shown = match named.stated {
                Some(stated) => Some(stated),
                None if !self.spacing.silent() => Some(self.period_shown(named, &namesakes)),
                None if follows_a_day(named, &namesakes) => Some(Every::Day),
                None => (only_daily && (daily_file || self.is_firm(&namesakes)?)).then_some(Every::Day),
            };
            let every = shown.map_or_else(|| self.reader.period_for(&key, first, last), Ok)?;
            let key = SeriesKey { every, ..key };
            let unsettling = !namesakes.is_empty() && (shown != Some(Every::Day) || !only_daily);
            let is_new = namesakes.is_empty();
            let twin = is_new.then(|| self.twin_without_currency(&key)).flatten();
            let new =
                Target { key, sources: Vec::new(), provisional: true, stated: false, unsettling: false, is_new, twin };
            let target = targets.entry(new.key.identity()).or_insert(new);
            target.sources.push(number);
            target.provisional &= shown.is_none();
            target.stated |= named.stated.is_some();
            target.unsettling |= unsettling;
        }
        Ok(targets.into_values().collect())
    }

    /// A file that names no currency joins the series that it otherwise matches, if they are all shown in one, and
    /// is in the currency that they began in. Also gives the key's namesakes in every period.
    fn with_currency(&self, key: &SeriesKey) -> (SeriesKey, Vec<&Namesake>) {
        let mut key = key.clone();
        let all = self.namesakes.get(&without_currency(&key)).map_or(&[][..], Vec::as_slice);
        if let Some(oldest) = all.first()
            && key.currency.is_empty()
            && all.iter().all(|other| other.shown_currency == oldest.shown_currency && !other.key.currency.is_empty())
        {
            key.currency = oldest.key.currency.clone();
        }
        let currency = fold(&key.currency);
        (key, all.iter().filter(|other| fold(&other.key.currency) == currency).collect())
    }

    fn twin_without_currency(&self, key: &SeriesKey) -> Option<SeriesId> {
        let all = self.namesakes.get(&without_currency(key))?;
        all.iter().find(|other| other.shown_currency.is_empty()).map(|twin| self.reader.rules.owner(twin.stored))
    }

    /// By the spacing of the dates. A file that is too short to be sure joins a stored series that it could be of.
    fn period_shown(&self, named: &Named, namesakes: &[&Namesake]) -> Every {
        let likeliest = self.spacing.likeliest();
        let joinable = namesakes.iter().map(|other| other.key.every).filter(|&every| self.spacing.allows(every));
        let joined = joinable.min_by_key(|&every| (every != likeliest, every)).filter(|_| !self.spacing.certain());
        let own = named.rhythm.filter(|_| namesakes.iter().all(|other| other.key.every != likeliest));
        joined.or(own).unwrap_or(likeliest)
    }

    /// Whether any of them has quotes whose period is known.
    fn is_firm(&self, namesakes: &[&Namesake]) -> Result<bool> {
        let sql = "SELECT 1 FROM runs CROSS JOIN batches ON id = batch WHERE series = ? AND live AND NOT provisional";
        namesakes.iter().try_fold(false, |firm, other| Ok(firm || self.reader.store.exists(sql, [other.stored])?))
    }
}

/// Whether its date is within a few days of the last of a daily series.
fn follows_a_day(named: &Named, namesakes: &[&Namesake]) -> bool {
    let near =
        |other: &&Namesake| named.span.is_some_and(|(first, _)| (1..WEEKLY_GAP).contains(&(first - other.last).abs()));
    named.stated.is_none() && namesakes.iter().filter(|other| other.key.every == Every::Day).any(near)
}
