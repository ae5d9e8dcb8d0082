//! Three offices against a model that keeps every batch whole, and replays the live ones from nothing.

use std::collections::{BTreeMap, BTreeSet};

use cropdesk::market::{Day, Every, PriceRow, PriceSink, Quote, SeriesKey, Source, Summary};
use cropdesk::store::exchange::{Changes, Extra, Reception, Selection};
use cropdesk::store::{Edit, Fix, Intake, IntakeRules, Store, Verdict};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{Office, cases, key};

const OFFICES: [&str; 3] = ["north", "south", "west"];
/// Each crop's name in files, and the one that it may be given.
const CROPS: [[&str; 2]; 2] = [["Bhindi", "Okra"], ["Garlic", "Lasun"]];
const DAYS: i32 = 6;
/// The last day in the old currency, and what that is worth.
const RESCALE: (i32, f64) = (2, 0.5);

/// A crop and a day.
type Cell = (usize, i32);

/// Prices are those of files: for a quintal, and in the currency of their day.
#[derive(Clone, Debug)]
enum Deed {
    Import(BTreeMap<Cell, u32>),
    Fix { cell: Cell, price: u32, replaced: Option<u32> },
    Judge { cell: Cell, price: u32, verdict: Verdict },
    Rename(usize),
    ToKilograms(usize),
    Rescale(usize),
    Undo(i64),
}

#[derive(Clone, Debug)]
enum Step {
    /// The office's own file, with these cells changed, or dropped.
    Grow(Vec<(Cell, Option<u32>)>),
    Import(BTreeMap<Cell, u32>),
    Fix(Cell, u32),
    Judge(Cell, bool),
    Rename(usize),
    ToKilograms(usize),
    Rescale(usize),
    Undo(Index),
    Send(usize),
    /// One of the files on their way to the office, in no order.
    Receive(Index),
}

fn step() -> impl Strategy<Value = Step> {
    let cell = || (0..CROPS.len(), 0..DAYS);
    let price = || (40..44u32).prop_map(|price| price * 100);
    prop_oneof![
        5 => prop::collection::vec((cell(), prop::option::weighted(0.85, price())), 1..4).prop_map(Step::Grow),
        2 => prop::collection::btree_map(cell(), price(), 1..4).prop_map(Step::Import),
        2 => (cell(), price()).prop_map(|(cell, price)| Step::Fix(cell, price)),
        2 => (cell(), any::<bool>()).prop_map(|(cell, exclude)| Step::Judge(cell, exclude)),
        1 => (0..CROPS.len()).prop_map(Step::Rename),
        1 => (0..CROPS.len()).prop_map(Step::ToKilograms),
        1 => (0..CROPS.len()).prop_map(Step::Rescale),
        4 => any::<Index>().prop_map(Step::Undo),
        4 => (1..OFFICES.len()).prop_map(Step::Send),
        4 => any::<Index>().prop_map(Step::Receive),
    ]
}

#[derive(Debug, Default)]
struct Replayed {
    quotes: BTreeMap<Cell, (u32, Option<Verdict>)>,
    renamed: BTreeSet<usize>,
    in_kilograms: BTreeSet<usize>,
    rescaled: BTreeSet<usize>,
}

impl Replayed {
    /// `deeds` is oldest first, each with its uid.
    fn of(deeds: &[(i64, &Deed)]) -> Replayed {
        let mut undone = BTreeSet::new();
        for (uid, deed) in deeds.iter().rev() {
            if let (Deed::Undo(target), false) = (deed, undone.contains(uid)) {
                undone.insert(*target);
            }
        }
        let mut state = Replayed::default();
        let mut heard = BTreeSet::new();
        let mut prices = BTreeMap::new();
        let mut verdicts = BTreeMap::new();
        for (_, deed) in deeds.iter().filter(|(uid, _)| !undone.contains(uid)) {
            match **deed {
                Deed::Import(ref rows) => prices.extend(rows.clone().into_iter().filter(|&row| heard.insert(row))),
                Deed::Fix { cell, price, replaced } => {
                    heard.extend(replaced.into_iter().chain([price]).map(|price| (cell, price)));
                    prices.insert(cell, price);
                    verdicts.insert((cell, price), Verdict::Fixed);
                }
                Deed::Judge { cell, price, verdict } => _ = verdicts.insert((cell, price), verdict),
                Deed::Rename(crop) => _ = state.renamed.insert(crop),
                Deed::ToKilograms(crop) => _ = state.in_kilograms.insert(crop),
                Deed::Rescale(crop) => _ = state.rescaled.insert(crop),
                Deed::Undo(_) => {}
            }
        }
        state.quotes =
            prices.into_iter().map(|(cell, price)| (cell, (price, verdicts.get(&(cell, price)).copied()))).collect();
        state
    }

    fn factor(&self, (crop, day): Cell) -> f64 {
        let unit = if self.in_kilograms.contains(&crop) { 0.01 } else { 1.0 };
        unit * if self.rescaled.contains(&crop) && day <= RESCALE.0 { RESCALE.1 } else { 1.0 }
    }

    fn shown(&self) -> BTreeSet<String> {
        let line = |(&(crop, day), &(price, verdict)): (&Cell, &(u32, Option<Verdict>))| {
            let product = CROPS[crop][usize::from(self.renamed.contains(&crop))];
            let unit = if self.in_kilograms.contains(&crop) { "kg" } else { "quintal" };
            format!("{product} {unit} {day} {:.6} {verdict:?}", f64::from(price) * self.factor((crop, day)))
        };
        self.quotes.iter().map(line).collect()
    }
}

fn shown(store: &Store) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for Summary { id, key, .. } in store.all_summaries().unwrap() {
        for (quote, verdict) in store.marked_quotes(id).unwrap() {
            lines.insert(format!("{} {} {} {:.6} {verdict:?}", key.product, key.unit, quote.day.0, quote.price));
        }
    }
    lines
}

struct World {
    stores: Vec<Store>,
    deeds: BTreeMap<i64, Deed>,
    authors: BTreeMap<i64, usize>,
    growing: [BTreeMap<Cell, u32>; 3],
    on_the_way: [Vec<Vec<u8>>; 3],
    files: usize,
}

impl World {
    /// The model takes from the store only which batches it has, and their order.
    fn replayed(&self, office: usize) -> Replayed {
        let mut batches = self.stores[office].batches().unwrap();
        batches.sort_by_key(|batch| (batch.clock, batch.uid));
        Replayed::of(&batches.iter().map(|batch| (batch.uid, &self.deeds[&batch.uid])).collect::<Vec<_>>())
    }

    /// An office that lacks a file which another repeats cannot know what that one said.
    fn has_gap(&self, office: usize) -> bool {
        let batches = self.stores[office].batches().unwrap();
        batches.iter().filter_map(|batch| batch.base).any(|base| batches.iter().all(|batch| batch.uid != base))
    }

    /// The batches of each conflict in which two offices have a part.
    fn conflicts(&self, store: &Store) -> BTreeSet<(Day, Vec<i64>)> {
        let each = store.conflicts().unwrap().into_iter();
        let each =
            each.map(|conflict| (conflict.day, Vec::from_iter(conflict.claims.iter().map(|claim| claim.batch.uid))));
        each.filter(|(_, uids)| uids.iter().any(|uid| self.authors[uid] != self.authors[&uids[0]])).collect()
    }

    fn import(&mut self, office: usize, rows: BTreeMap<Cell, u32>) -> Option<Deed> {
        let mut intake = Intake::default();
        for (&(crop, day), &price) in &rows {
            let key = SeriesKey { unit: "quintal".into(), market: "C".into(), ..key(CROPS[crop][0]) };
            let series = intake.series(Source { key, every: Some(Every::Day), ..Source::default() });
            intake.row(series, PriceRow { line: 2, quote: Quote::new(Day(day), price.into()) }).unwrap();
        }
        self.files += 1;
        intake.commit(&self.stores[office], &format!("{}.csv", self.files), IntakeRules::default()).ok()?;
        Some(Deed::Import(rows))
    }

    fn send(&mut self, from: usize, to: usize) {
        let selection = Selection { to: Some(OFFICES[to].into()), extras: Extra::ALL.into(), ..Selection::default() };
        let file = &mut self.on_the_way[to];
        let deliver = |bytes: &[u8]| {
            file.push(bytes.into());
            Ok(())
        };
        cropdesk::jobs::exchange::send(&self.stores[from], &selection, deliver).unwrap();
    }

    fn receive(&mut self, office: usize, file: usize) {
        let changes = Changes::from_bytes(&self.on_the_way[office].remove(file)).unwrap();
        self.stores[office].receive(&changes, &Reception::default()).unwrap();
    }

    /// None for a step that makes no sense just now, or makes no batch of its own.
    fn take(&mut self, office: usize, step: Step) -> Option<Deed> {
        let state = self.replayed(office);
        let store = &self.stores[office];
        let series = |crop: usize| {
            store.all_summaries().unwrap().into_iter().find(|series| CROPS[crop].contains(&&*series.key.product))
        };
        let edit = |crop: usize, edit: &dyn Fn(SeriesKey) -> Edit| {
            series(crop).and_then(|series| store.edit_series(series.id, edit(series.key)).ok())
        };
        match step {
            Step::Send(by) => self.send(office, (office + by) % OFFICES.len()),
            Step::Receive(file) if !self.on_the_way[office].is_empty() => {
                self.receive(office, file.index(self.on_the_way[office].len()))
            }
            Step::Receive(_) => {}
            Step::Grow(changes) => {
                for (cell, price) in changes {
                    self.growing[office].remove(&cell);
                    self.growing[office].extend(price.map(|price| (cell, price)));
                }
                return self.import(office, self.growing[office].clone());
            }
            Step::Import(rows) => return self.import(office, rows),
            _ if self.has_gap(office) => {}
            Step::Fix(cell, price) => {
                let typed = Quote::new(Day(cell.1), f64::from(price) * state.factor(cell));
                // Settling a conflict replaces more prices than the model follows.
                store.conflicts().unwrap().iter().all(|conflict| conflict.day.0 != cell.1).then_some(())?;
                store.fix(&series(cell.0)?, typed.day, Fix::Price(typed)).unwrap();
                return Some(Deed::Fix { cell, price, replaced: state.quotes.get(&cell).map(|quote| quote.0) });
            }
            Step::Judge(cell, exclude) => {
                let fix = if exclude { Fix::Exclude } else { Fix::Confirm };
                let (_, verdict) = store.fix(&series(cell.0)?, Day(cell.1), fix).ok()?;
                return Some(Deed::Judge { cell, price: state.quotes[&cell].0, verdict });
            }
            Step::Rename(crop) => {
                edit(crop, &|key| Edit::Rename {
                    to: SeriesKey { product: CROPS[crop][1].into(), ..key },
                    factor: 1.0,
                })?;
                return Some(Deed::Rename(crop));
            }
            Step::ToKilograms(crop) => {
                edit(crop, &|key| Edit::Rename { to: SeriesKey { unit: "kg".into(), ..key }, factor: 0.01 })?;
                return Some(Deed::ToKilograms(crop));
            }
            Step::Rescale(crop) => {
                edit(crop, &|_| Edit::Rescale { last: Day(RESCALE.0), factor: RESCALE.1 })?;
                return Some(Deed::Rescale(crop));
            }
            Step::Undo(which) => {
                let batches = store.batches().unwrap();
                let batch = batches.get(which.index(batches.len().max(1)))?;
                return store.undo(Some(batch.id)).ok().map(|_| Deed::Undo(batch.uid));
            }
        }
        None
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..cases(48) })]

    #[test]
    fn every_office_is_the_replay_of_its_live_batches(steps in prop::collection::vec((0..OFFICES.len(), step()), 20..70)) {
        let offices = OFFICES.map(|_| Office::new());
        let stores: Vec<Store> = offices.iter().map(Office::store).collect();
        stores.iter().zip(OFFICES).for_each(|(store, name)| store.set_office_name(name).unwrap());
        let mut world = World { stores, deeds: BTreeMap::new(), authors: BTreeMap::new(), growing: Default::default(), on_the_way: Default::default(), files: 0 };
        for (office, step) in steps {
            let before = world.stores[office].revision().unwrap();
            if let Some(deed) = world.take(office, step) && let Ok(batch) = world.stores[office].batch(before + 1) {
                world.deeds.insert(batch.uid, deed);
world.authors.insert(batch.uid, office);
            }
            if !world.has_gap(office) {
                prop_assert_eq!(shown(&world.stores[office]), world.replayed(office).shown());
            }
        }
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            world.send(from, to);
        }
        for office in 0..OFFICES.len() {
            (0..world.on_the_way[office].len()).rev().for_each(|file| world.receive(office, file));
        }
        for store in &world.stores {
            prop_assert_eq!(store.batches().unwrap().len(), world.deeds.len());
            prop_assert_eq!(shown(store), world.replayed(0).shown());
            prop_assert_eq!(world.conflicts(store), world.conflicts(&world.stores[0]));
            prop_assert_eq!(store.check().unwrap(), []);
            prop_assert!(store.offices().unwrap().iter().all(|office| !office.gap));
        }
    }
}
