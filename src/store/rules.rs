//! The live edits, played in order: which series shows the quotes stored under each key, and in what unit.
//!
//! An edit says how two keys are related, not what to do to the prices. So a conversion holds once however often it
//! is made, holds for files that come later, and cannot leave a price and its unit at odds when it is undone.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;

use super::{BatchId, Edit, Store};
use crate::market::{Day, SeriesId, SeriesKey, fold};

/// Two rescales this close in date and factor are one change of currency, which two people have each put right.
const SAME_RESCALE_DAYS: i32 = 31;
const SAME_RESCALE_RATIO: f64 = 1.1;

/// From the prices stored under a key to those that its series shows.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Conversion {
    pub factor: f64,
    /// Each multiplies the prices up to and including its day.
    pub rescales: Vec<(Day, f64)>,
}

static UNCONVERTED: Conversion = Conversion { factor: 1.0, rescales: Vec::new() };

impl Conversion {
    pub fn on(&self, day: Day) -> f64 {
        self.factor * self.rescale_on(day)
    }

    pub fn rescale_on(&self, day: Day) -> f64 {
        self.rescales.iter().filter(|&&(last, _)| day <= last).map(|&(_, factor)| factor).product()
    }
}

struct Member {
    key: SeriesKey,
    identity: String,
    owner: SeriesId,
    conversion: Conversion,
}

/// The keys that show as one series.
struct Group {
    /// In the order of their identities, which is the same in every store.
    members: Vec<SeriesId>,
    renamed: Option<SeriesKey>,
    hidden: bool,
    /// The clock of the last merge into it.
    merged: i64,
}

/// A key that no live edit names is in neither map, and shows as itself.
#[derive(Default)]
pub(super) struct Rules {
    members: HashMap<SeriesId, Member>,
    groups: HashMap<SeriesId, Group>,
}

impl Rules {
    /// The series that shows the quotes stored under `stored`.
    pub fn owner(&self, stored: SeriesId) -> SeriesId {
        self.members.get(&stored).map_or(stored, |member| member.owner)
    }

    pub fn conversion(&self, stored: SeriesId) -> &Conversion {
        self.members.get(&stored).map_or(&UNCONVERTED, |member| &member.conversion)
    }

    /// Everything that `owner` shows: nothing, if it has been merged into another.
    pub fn members(&self, owner: SeriesId) -> Vec<(SeriesId, &Conversion)> {
        match self.groups.get(&owner) {
            Some(group) => group.members.iter().map(|&stored| (stored, self.conversion(stored))).collect(),
            None if self.is_edited(owner) => Vec::new(),
            None => vec![(owner, &UNCONVERTED)],
        }
    }

    pub fn is_edited(&self, stored: SeriesId) -> bool {
        self.members.contains_key(&stored)
    }

    /// The key that the quotes under `stored` are shown by, if any edit names it.
    pub fn shown_key(&self, stored: SeriesId) -> Option<&SeriesKey> {
        let owner = self.members.get(&stored)?.owner;
        Some(self.groups[&owner].renamed.as_ref().unwrap_or(&self.members[&owner].key))
    }

    /// Every key that an edit names, with the key that it is shown by.
    pub fn aliases(&self) -> impl Iterator<Item = (&SeriesKey, &SeriesKey)> {
        self.members.iter().filter_map(|(&stored, member)| Some((&member.key, self.shown_key(stored)?)))
    }

    pub fn is_hidden(&self, owner: SeriesId) -> bool {
        self.groups.get(&owner).is_some_and(|group| group.hidden)
    }

    pub fn merged_after(&self, owner: SeriesId, clock: i64) -> bool {
        self.groups.get(&owner).is_some_and(|group| group.merged > clock)
    }

    /// The series that would show other quotes under `other`.
    pub fn differing(&self, other: &Rules) -> BTreeSet<SeriesId> {
        let edited: BTreeSet<SeriesId> = self.members.keys().chain(other.members.keys()).copied().collect();
        edited.into_iter().filter(|&id| self.members(id) != other.members(id)).collect()
    }
}

/// The rules, with the newest edit and the newest undo that they take in.
pub(super) type Cached = ((Option<i64>, Option<BatchId>), Arc<Rules>);

impl Store {
    pub(super) fn rules(&self) -> Result<Arc<Rules>> {
        let sql = "SELECT (SELECT max(rowid) FROM edits), (SELECT max(id) FROM batches WHERE undoes IS NOT NULL)";
        self.snapshot(|| {
            let version = self.row(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default();
            if let Some((_, rules)) = self.rules.borrow().as_ref().filter(|(cached, _)| *cached == version) {
                return Ok(rules.clone());
            }
            let rules = Arc::new(self.play_edits()?);
            self.rules.replace(Some((version, rules.clone())));
            Ok(rules)
        })
    }

    pub(super) fn forget_rules(&self) {
        self.rules.take();
    }

    fn play_edits(&self) -> Result<Rules> {
        let sql = "SELECT series, edit, shown, clock FROM edits CROSS JOIN batches b ON b.id = batch
                   WHERE live ORDER BY clock, uid";
        let mut player = Player { store: self, rules: Rules::default(), clock: 0 };
        self.rows(sql, [], |row| {
            let edit = serde_json::from_str(row.get_ref(1)?.as_str()?)?;
            let shown = row.get_ref(2)?.as_str_or_null()?.map(serde_json::from_str).transpose()?;
            player.clock = row.get(3)?;
            player.play(row.get(0)?, shown, edit)
        })?;
        let Rules { members, mut groups } = player.rules;
        groups.values_mut().for_each(|group| group.members.sort_by_key(|stored| &members[stored].identity));
        Ok(Rules { members, groups })
    }
}

struct Player<'a> {
    store: &'a Store,
    rules: Rules,
    clock: i64,
}

impl Player<'_> {
    /// `anchor` is the key that the series began with, and `seen` the one that its editor saw. They are apart if an
    /// edit between them has been undone or has not arrived; this edit then holds for both, as far as it can.
    fn play(&mut self, anchor: SeriesId, seen: Option<SeriesKey>, edit: Edit) -> Result<()> {
        self.enrol(anchor)?;
        let seen = seen.unwrap_or_else(|| self.shown(anchor));
        match edit {
            Edit::Rename { to, factor } => self.rename(anchor, &seen, &to, factor)?,
            Edit::Merge { into, factor } => self.merge(anchor, &seen, &into, factor)?,
            Edit::Rescale { last, factor } => self.rescale(anchor, last, factor),
            Edit::Hide => self.group(anchor).hidden = true,
            Edit::Show => self.group(anchor).hidden = false,
        }
        Ok(())
    }

    fn rename(&mut self, anchor: SeriesId, from: &SeriesKey, to: &SeriesKey, factor: f64) -> Result<()> {
        let old = self.enrol_key(from)?;
        let apart = self.rules.owner(anchor) != self.rules.owner(old);
        for stored in apart.then_some(anchor).into_iter().chain([old]) {
            if let Some((key, factor)) = renamed(&self.shown(stored), from, to, factor) {
                self.show_as(stored, key, factor)?;
            }
        }
        let new = self.enrol_key(to)?;
        self.join(new, old, factor.recip());
        Ok(())
    }

    /// Gives the series of `stored` a new key, in which its prices are `factor` times what they were.
    fn show_as(&mut self, stored: SeriesId, key: SeriesKey, factor: f64) -> Result<()> {
        let new = self.enrol_key(&key)?;
        if key.identity() != self.shown(stored).identity() {
            self.multiply(stored, factor, |_| true);
            let own = self.rules.conversion(new).factor;
            if self.rules.owner(new) == self.rules.owner(stored) {
                // A unit that the series has had before: the later word on what it is worth stands.
                self.multiply(stored, own.recip(), |member| same_money(member, &key));
            } else {
                self.multiply(new, own.recip(), |_| true);
                self.absorb(new, stored);
            }
            self.member(new).conversion.factor = 1.0;
        }
        self.group(stored).renamed = Some(key);
        Ok(())
    }

    fn merge(&mut self, anchor: SeriesId, from: &SeriesKey, into: &SeriesKey, factor: f64) -> Result<()> {
        let old = self.enrol_key(from)?;
        let new = self.enrol_key(into)?;
        self.join(old, new, factor);
        let shown = self.shown(anchor);
        if same_money(&shown, from) {
            let shown = self.enrol_key(&shown)?;
            self.join(shown, new, factor);
        }
        self.group(new).merged = self.clock;
        Ok(())
    }

    fn rescale(&mut self, stored: SeriesId, last: Day, factor: f64) {
        let rescales = &mut self.member(stored).conversion.rescales;
        rescales.retain(|&earlier| !same_rescale(earlier, (last, factor)));
        rescales.push((last, factor));
    }

    /// Shows the series of `from` in that of `into`, given that a price under the one is `factor` under the other.
    fn join(&mut self, from: SeriesId, into: SeriesId, factor: f64) {
        if self.rules.owner(from) != self.rules.owner(into) {
            let ratio = factor * self.rules.conversion(into).factor / self.rules.conversion(from).factor;
            self.multiply(from, ratio, |_| true);
            self.absorb(from, into);
        }
    }

    fn absorb(&mut self, from: SeriesId, into: SeriesId) {
        let owner = self.rules.owner(into);
        let Some(gone) = self.rules.groups.remove(&self.rules.owner(from)) else { return };
        gone.members.iter().for_each(|&stored| self.member(stored).owner = owner);
        let group = self.group(into);
        group.members.extend(gone.members);
        group.merged = group.merged.max(gone.merged);
    }

    fn multiply(&mut self, stored: SeriesId, factor: f64, chosen: impl Fn(&SeriesKey) -> bool) {
        if factor != 1.0 {
            for stored in self.group(stored).members.clone() {
                let member = self.member(stored);
                if chosen(&member.key) {
                    member.conversion.factor *= factor;
                }
            }
        }
    }

    fn enrol(&mut self, stored: SeriesId) -> Result<()> {
        if !self.rules.is_edited(stored) {
            let key = self.store.stored_key(stored)?;
            let member = Member { identity: key.identity(), key, owner: stored, conversion: UNCONVERTED.clone() };
            self.rules.members.insert(stored, member);
            self.rules.groups.insert(stored, Group { members: vec![stored], renamed: None, hidden: false, merged: 0 });
        }
        Ok(())
    }

    /// A key can be new only when the edits have just changed, which is within a transaction that writes.
    fn enrol_key(&mut self, key: &SeriesKey) -> Result<SeriesId> {
        let stored = self.store.find_series(key)?.map_or_else(|| self.store.ensure_series(key, self.clock), Ok)?;
        self.enrol(stored)?;
        Ok(stored)
    }

    fn shown(&self, stored: SeriesId) -> SeriesKey {
        self.rules.shown_key(stored).cloned().unwrap_or_default()
    }

    fn member(&mut self, stored: SeriesId) -> &mut Member {
        self.rules.members.get_mut(&stored).expect("a key is enrolled before it is edited")
    }

    fn group(&mut self, stored: SeriesId) -> &mut Group {
        let owner = self.rules.owner(stored);
        self.rules.groups.get_mut(&owner).expect("every member's owner has a group")
    }
}

pub(super) fn same_rescale(a: (Day, f64), b: (Day, f64)) -> bool {
    (a.0 - b.0).abs() <= SAME_RESCALE_DAYS && (a.1 / b.1).max(b.1 / a.1) <= SAME_RESCALE_RATIO
}

fn same_money(a: &SeriesKey, b: &SeriesKey) -> bool {
    fold(&a.unit) == fold(&b.unit) && fold(&a.currency) == fold(&b.currency)
}

/// `shown` with the parts changed that differ between `from` and `to`, and the factor on its prices. None if it is in
/// a third unit or currency, of which the edit says nothing.
fn renamed(shown: &SeriesKey, from: &SeriesKey, to: &SeriesKey, factor: f64) -> Option<(SeriesKey, f64)> {
    let pick = |part: fn(&SeriesKey) -> &String| part(if part(from) == part(to) { shown } else { to }).clone();
    let key = SeriesKey {
        product: pick(|key| &key.product),
        variety: pick(|key| &key.variety),
        market: pick(|key| &key.market),
        level: pick(|key| &key.level),
        unit: pick(|key| &key.unit),
        currency: pick(|key| &key.currency),
        every: if from.every == to.every { shown.every } else { to.every },
    };
    let money = [(&shown.unit, &from.unit, &to.unit), (&shown.currency, &from.currency, &to.currency)];
    if money.iter().all(|(shown, from, to)| fold(from) == fold(to) || fold(shown) == fold(from)) {
        Some((key, factor))
    } else {
        same_money(&key, shown).then_some((key, 1.0))
    }
}
