//! Setting a file's quotes against the stored ones, and writing what its base has not said.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use rusqlite::params;

use super::keys::Target;
use super::prepare::{Appended, Prepared, as_entries, suspects};
use super::questions::Repricing;
use super::{Counts, IntakeQuestion};
use crate::market::{Day, Every, Quote, SeriesId};
use crate::store::batches::Draft;
use crate::store::indicators::is_indicator;
use crate::store::packing::{Span, pack_rows};
use crate::store::replay::{Marked, Replay, counted, same, standing};
use crate::store::rules::Conversion;
use crate::store::statements::{Lineage, Origin, Reader, Run, Statement, Voice};
use crate::store::{BatchId, Effect, Entry};

/// From this factor on, the prices nearby show whether a price has been rescaled already.
const TELLING_RESCALE: f64 = 4.0;

pub(super) struct Reviser<'a> {
    reader: Reader<'a>,
    /// Of every statement of the batch, but for its key.
    origin: Origin,
    source: &'a str,
    correct: bool,
    bases: Lineage,
    /// Whether each batch met so far was imported here from a file of the same name.
    namesakes: HashMap<BatchId, bool>,
    stated: BTreeSet<SeriesId>,
    unsettled: Vec<SeriesId>,
    repricing: Repricing,
    unplaced: Repricing,
    revised: Revised,
}

#[derive(Default)]
pub(super) struct Revised {
    /// Whether any quote stands otherwise than before.
    pub changed: bool,
    /// Whether the file says anything but what its base does.
    pub has_runs: bool,
}

/// What a file says of one series.
#[derive(Default)]
struct Said {
    /// In the unit of their key.
    entries: Vec<Entry>,
    /// For each entry, whether it changes the quote of its day.
    changes: Vec<bool>,
    counts: Counts,
    /// The new price over the old, of each that changes.
    factors: Vec<f64>,
}

impl<'a> Reviser<'a> {
    pub fn new(reader: Reader<'a>, batch: &Draft, source: &'a str, correct: bool) -> Result<Reviser<'a>> {
        let origin = Origin {
            batch: batch.id,
            order: (batch.clock, 0),
            live: true,
            received: false,
            stored: 0,
            voice: Voice::File,
            provisional: false,
        };
        Ok(Reviser {
            bases: reader.store.bases(batch.id)?,
            reader,
            origin,
            source,
            correct,
            namesakes: HashMap::default(),
            stated: BTreeSet::new(),
            unsettled: Vec::new(),
            repricing: Repricing::default(),
            unplaced: Repricing::default(),
            revised: Revised::default(),
        })
    }

    /// There must be a quote.
    pub fn state(&mut self, target: &Target, prepared: Prepared) -> Result<Counts> {
        let Prepared { ref quotes, averaged_rows: mut averaged, if_new, .. } = prepared;
        let store = self.reader.store;
        if let Some(twin) = target.twin.filter(|_| !self.correct) {
            check_is_no_copy(target, quotes, &self.reader.marked(twin)?)?;
        }
        let stored = store.ensure_series(&target.key, self.origin.order.0)?;
        let rules = self.reader.rules.clone();
        let owner = rules.owner(stored);
        let conversion = rules.conversion(stored);
        let plain = conversion.rescale_on(quotes[0].day) == 1.0
            && rules.shown_key(stored).is_none_or(|shown| shown.every == target.key.every);
        let base = store.said_by(&self.bases, stored)?;
        let summary = self.reader.summary_before(owner, quotes[0].day)?.filter(|_| plain);
        let is_new = summary.as_ref().is_some_and(|summary| summary.quotes == 0);
        let if_new = if_new.filter(|_| is_new && conversion.factor == 1.0 && base.is_empty());
        let (said, run) = match if_new {
            Some((appended, run)) => (self.append(owner, appended, quotes.len())?, Some(run)),
            None => {
                let said = match summary {
                    // Quotes that are later than all that has been said of their series need no reading of it.
                    Some(summary) => {
                        let appended = Appended::new(target, summary, quotes, conversion.factor);
                        Said { entries: as_entries(quotes), ..self.append(owner, appended, quotes.len())? }
                    }
                    None => self.weave(target, stored, conversion, quotes)?,
                };
                let (entries, repeats, whole) = apart_from(&base, &said);
                averaged.retain(|row| entries.binary_search_by_key(&row.quote.day, |entry| entry.day).is_ok());
                let run = || Run::new(Voice::File, target.provisional, &entries, &repeats);
                (said, (!entries.is_empty() || !whole).then(run).transpose()?)
            }
        };
        if let Some(run) = run {
            store.insert_run(self.origin.batch, stored, &run)?;
            self.revised.has_runs = true;
        }
        if !averaged.is_empty() {
            let row = params![stored, self.origin.batch, pack_rows(averaged.into_iter())];
            store.execute("INSERT INTO averaged VALUES (?, ?, ?)", row)?;
        }
        self.stated.insert(stored);
        self.unsettled.extend(target.unsettling.then_some(stored));
        self.revised.changed |= said.changes.contains(&true);
        if !is_indicator(&target.key) {
            self.repricing.add(said.counts, &said.factors);
            if target.key.market.is_empty() {
                self.unplaced.add(said.counts, &said.factors);
            }
        }
        Ok(said.counts)
    }

    /// Without the entries.
    fn append(&self, owner: SeriesId, Appended { summary, suspect }: Appended, added: usize) -> Result<Said> {
        self.reader.save_extended(owner, &summary)?;
        Ok(Said {
            changes: vec![true; added],
            counts: Counts { added, suspect, ..Counts::default() },
            ..Said::default()
        })
    }

    /// Plays each quote after what has been said of its day.
    fn weave(&mut self, target: &Target, stored: SeriesId, conversion: &Conversion, quotes: &[Quote]) -> Result<Said> {
        let owner = self.reader.rules.owner(stored);
        let origin = Rc::new(Origin { stored, provisional: target.provisional, ..self.origin });
        let earlier = self.reader.statements(owner)?;
        let shown_before = if conversion.rescales.is_empty() { Vec::new() } else { standing(&earlier) };
        let mut woven: Vec<Statement> = Vec::with_capacity(earlier.len() + quotes.len());
        let mut earlier = earlier.into_iter().peekable();
        let mut said = Said::default();
        for &quote in quotes {
            let day = quote.day;
            woven.extend(std::iter::from_fn(|| earlier.next_if(|statement| statement.entry.day < day)));
            let start = woven.len();
            woven.extend(std::iter::from_fn(|| earlier.next_if(|statement| statement.entry.day == day)));
            let quote = before_rescales(quote, conversion, &shown_before);
            let factor = conversion.on(day);
            let judged = self.judge(&Replay::of(&woven[start..]), quote.scaled(factor), stored, &mut said)?;
            let entry = Entry { quote: Some(quote), ..judged.scaled(factor.recip()) };
            said.entries.push(entry);
            woven.push(Statement { origin: origin.clone(), entry: entry.scaled(factor) });
        }
        woven.extend(earlier);
        let changed = |day: Day| quotes.binary_search_by_key(&day, |quote| quote.day).is_ok_and(|at| said.changes[at]);
        if said.changes.contains(&true) {
            let now = self.reader.summarise_from(owner, &woven)?;
            let every = self.reader.rules.shown_key(stored).map_or(target.key.every, |shown| shown.every);
            if every > target.key.every && !target.stated {
                check_period(target, every, &now, changed)?;
            }
            said.counts.suspect = suspects(target, &counted(&now), changed);
        }
        Ok(said)
    }

    /// Counts what `quote` does to its day, and gives its entry.
    fn judge(&mut self, day: &Replay, quote: Quote, stored: SeriesId, said: &mut Said) -> Result<Entry> {
        let mut entry = Entry::new(quote.day, Some(quote), None);
        let mut effect = day.effect_of_file(quote, false);
        if effect == Effect::Overruled && day.quote.is_some() && (self.correct || self.is_own_word(day, stored)?) {
            effect = day.effect_of_file(quote, true);
            entry.insists = effect == Effect::Sets;
        }
        said.changes.push(matches!(effect, Effect::Sets | Effect::Fills));
        // Two series of one file that have been merged do not correct each other.
        let earlier = day.origin.is_some_and(|origin| origin.batch != self.origin.batch);
        if effect == Effect::Sets && earlier && said.factors.is_empty() {
            self.reader.store.note_correcting(self.origin.batch)?;
        }
        match (effect, day.quote) {
            (Effect::Sets, None) => said.counts.added += 1,
            (Effect::Sets, Some(old)) if earlier => {
                said.counts.corrected += 1;
                said.factors.push(quote.price / old.price);
                entry.replaces = Some(old.price);
            }
            (Effect::Fills, _) => said.counts.corrected += 1,
            (Effect::Overruled, old) => {
                entry.replaces = old.map(|old| old.price);
                said.counts.unchanged += 1;
                said.counts.overruled += usize::from(day.origin.is_some_and(|origin| origin.stored == stored));
            }
            _ => said.counts.unchanged += 1,
        }
        Ok(entry)
    }

    /// Whether the price that stands came from a file of this name, which may go back on its own correction.
    fn is_own_word(&mut self, day: &Replay, stored: SeriesId) -> Result<bool> {
        let Some(origin) = day.origin.filter(|origin| origin.stored == stored && !origin.received) else {
            return Ok(false);
        };
        if !self.namesakes.contains_key(&origin.batch) {
            self.namesakes.insert(origin.batch, self.reader.store.batch(origin.batch)?.source == self.source);
        }
        Ok(self.namesakes[&origin.batch])
    }

    /// Asks about the file as a whole, and settles what follows from it.
    pub fn finish(mut self) -> Result<Revised> {
        if !self.correct {
            self.unplaced.ask_for_market()?;
            self.repricing.ask_about_factor()?;
        }
        let store = self.reader.store;
        let mut of_base = BTreeSet::new();
        for base in self.bases.batches() {
            of_base.extend(store.column::<SeriesId>("SELECT series FROM runs WHERE batch = ?", [base])?);
        }
        // Without a run it would repeat the base.
        for &dropped in of_base.difference(&self.stated) {
            if !store.said_by(&self.bases, dropped)?.is_empty() {
                store.insert_run(self.origin.batch, dropped, &Run::new(Voice::File, false, &[], &[])?)?;
                self.revised.has_runs = true;
            }
        }
        for stored in self.reader.settle_periods(self.unsettled)? {
            self.reader.summarise(self.reader.rules.owner(stored))?;
        }
        Ok(self.revised)
    }
}

/// The entries that `base` does not hold, the stretches of it that the others repeat, and whether that is all of it.
fn apart_from(base: &[Entry], said: &Said) -> (Vec<Entry>, Vec<Span>, bool) {
    let mut entries = Vec::new();
    let mut repeated = Vec::new();
    let mut place = 0;
    for (entry, &changes) in said.entries.iter().zip(&said.changes) {
        place += base[place..].iter().take_while(|old| old.day < entry.day).count();
        if !changes && base.get(place).is_some_and(|old| old.quote == entry.quote) {
            repeated.push(place);
        } else {
            entries.push(*entry);
        }
    }
    let stretches = repeated.chunk_by(|a, b| a + 1 == *b);
    let spans = stretches.map(|places| (base[places[0]].day, base[places[places.len() - 1]].day)).collect();
    (entries, spans, repeated.len() == base.len())
}

/// A rescale applies once. A quote that comes with it applied, as an export of the store does, is stored without.
fn before_rescales(quote: Quote, conversion: &Conversion, shown: &[Marked]) -> Quote {
    let rescale = conversion.rescale_on(quote.day);
    let place = shown.partition_point(|(other, _)| other.day < quote.day);
    let Some((near, _)) = shown.get(place).or(shown.last()).filter(|_| rescale != 1.0) else { return quote };
    let as_given = quote.price * conversion.factor;
    let distance = |price: f64| (price / near.price).ln().abs();
    let telling = rescale.max(rescale.recip()) >= TELLING_RESCALE;
    let applied = (near.day == quote.day && same(near.price, as_given))
        || (telling && distance(as_given) < distance(as_given * rescale));
    if applied { quote.scaled(rescale.recip()) } else { quote }
}

fn check_period(target: &Target, every: Every, quotes: &[Marked], changed: impl Fn(Day) -> bool) -> Result<()> {
    for pair in quotes.windows(2) {
        let [first, day] = [pair[0].0.day, pair[1].0.day];
        ensure!(
            every.period(first) != every.period(day) || !(changed(first) || changed(day)),
            IntakeQuestion::TooFrequent { product: target.key.product.clone(), every, day }
        );
    }
    Ok(())
}

fn check_is_no_copy(target: &Target, quotes: &[Quote], twin: &[Marked]) -> Result<()> {
    let is_repeated = |(old, _): &Marked| {
        quotes.binary_search_by_key(&old.day, |quote| quote.day).is_ok_and(|at| same(quotes[at].price, old.price))
    };
    ensure!(
        !twin.iter().any(is_repeated),
        IntakeQuestion::StoredWithoutCurrency { product: target.key.product.clone() }
    );
    Ok(())
}
