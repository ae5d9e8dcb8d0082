//! Keeping a segment's number and name with its people, from one study to the next.
//!
//! The roster is stored, not cached, so it outlives any result. It knows a consumer only by a short hash.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::names::{self, Mark, Name};
use super::{Parent, Report, Segment, Study, described};
use crate::methods::gsom::Overlap;

/// Jaccard's index from which two segments are the same people: most of those in either are in both.
const SAME_PEOPLE: f64 = 0.5;
/// The same where one user's flags made either, so that a coarser cut does not rename what everyone sees.
const SAME_UNDER_FLAGS: f64 = 0.8;
/// With fewer consumers in common than this, or than half of a smaller census, an overlap says little.
const FEWEST_IN_COMMON: usize = 30;
/// The cosine between profiles from which a new wave of respondents is taken for the same kind of people.
const SAME_KIND: f64 = 0.85;
const PROFILE_LENGTH: usize = 24;
/// Segments that have gone may return, as after an undo. Those that users have named are never forgotten.
const MOST_CENSUSES: usize = 6;

/// The names that users have given, by a segment's key.
pub type GivenNames = BTreeMap<String, String>;

/// The segments that a table has had, newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster(Vec<Census>);

/// The segments of one study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Census {
    /// The key of the segment that was opened, or empty.
    parent: String,
    /// Whether it is the study that everyone sees, and not one made with a user's flags.
    shared: bool,
    segments: Vec<Identity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Identity {
    key: String,
    number: usize,
    marks: Vec<Mark>,
    /// A sample, by `Table::consumer_hashes`.
    members: Vec<u32>,
    /// Columns or answers, with their differences from everyone in hundredths of a standard deviation.
    profile: Vec<(String, i32)>,
}

/// A segment of the present study that may be a known one.
struct Likeness<'a> {
    segment: usize,
    identity: &'a Identity,
    strength: f64,
}

impl Census {
    fn places(&self) -> HashMap<u32, usize> {
        let each = self.segments.iter().enumerate();
        each.flat_map(|(at, identity)| identity.members.iter().map(move |&member| (member, at))).collect()
    }

    fn by_members(&self, study: &Study, shared: bool) -> Vec<Likeness<'_>> {
        let places = self.places();
        let common = study.sample.iter().filter_map(|(member, now)| Some((*places.get(member)?, *now)));
        let (before, now): (Vec<usize>, Vec<usize>) = common.unzip();
        if before.len() < FEWEST_IN_COMMON.min(places.len().div_ceil(2)) {
            return Vec::new();
        }
        let least = if shared && self.shared { SAME_PEOPLE } else { SAME_UNDER_FLAGS };
        let overlap = Overlap::new(&before, &now);
        let likeness = |(at, identity)| {
            let (segment, strength) = overlap.likest(at);
            (strength >= least).then_some(Likeness { segment, identity, strength })
        };
        self.segments.iter().enumerate().filter_map(likeness).collect()
    }

    fn by_profiles(&self, report: &Report) -> Vec<Likeness<'_>> {
        let mut found = Vec::new();
        for (segment, own) in report.segments.iter().map(profile).enumerate() {
            let likeness = |identity| Likeness { segment, identity, strength: cosine(&own, &identity.profile) };
            found.extend(self.segments.iter().map(likeness).filter(|likeness| likeness.strength >= SAME_KIND));
        }
        found
    }
}

fn profile(segment: &Segment) -> Vec<(String, i32)> {
    let entry = |found: &super::Trait| {
        let subject = format!("{}={}", found.column, found.answer.as_deref().unwrap_or_default());
        (subject, (found.difference * 100.0).round() as i32)
    };
    segment.profile.iter().take(PROFILE_LENGTH).map(entry).collect()
}

fn cosine(a: &[(String, i32)], b: &[(String, i32)]) -> f64 {
    let product = |a: &[(String, i32)], b: &[(String, i32)]| -> f64 {
        let shared = a.iter().filter_map(|(subject, own)| Some((own, b.iter().find(|other| other.0 == *subject)?.1)));
        shared.map(|(&own, other)| f64::from(own) * f64::from(other)).sum()
    };
    product(a, b) / (product(a, a) * product(b, b)).sqrt().max(1.0)
}

impl Roster {
    fn within<'a>(&'a self, parent: &str) -> Vec<&'a Census> {
        self.0.iter().filter(|census| census.parent == parent).collect()
    }

    /// The segment that each known consumer was last in, so that a new study can keep to those segments.
    pub fn earlier(&self, within: &[Parent]) -> HashMap<u32, usize> {
        let parent = within.last().map_or("", |parent| &parent.key);
        self.within(parent).into_iter().find(|census| census.shared).map(Census::places).unwrap_or_default()
    }

    /// Gives each segment that is mostly the same people as a known one that one's key, number and name.
    pub fn identify(&self, study: &mut Study, given: &GivenNames, shared: bool) {
        let parent = &study.report.parent_key();
        if !study.report.has_segments() {
            return;
        }
        let known = self.recognise(study, given, shared);
        let report = &mut study.report;
        for (segment, identity) in report.segments.iter_mut().zip(&known) {
            if let Some(identity) = identity {
                segment.key.clone_from(&identity.key);
            }
        }
        let identities = || self.0.iter().flat_map(|census| &census.segments);
        let unclaimed = given.keys().filter(|&key| identities().all(|identity| identity.key != *key));
        described::adopt(report, unclaimed, given);

        // The number of a named segment waits for its return.
        let named = self.within(parent).into_iter().flat_map(|census| &census.segments);
        let named = named.filter(|identity| given.contains_key(&identity.key));
        number(report, &known, named.map(|identity| identity.number).collect());
        let kept: Vec<Option<&[Mark]>> = known.iter().map(|identity| identity.map(|own| &own.marks[..])).collect();
        names::name_all(report, &kept);
        for segment in &mut report.segments {
            if let Some(name) = given.get(&segment.key) {
                segment.name = Name::Given(name.clone());
            }
        }
    }

    fn recognise(&self, study: &Study, given: &GivenNames, shared: bool) -> Vec<Option<&Identity>> {
        let censuses = self.within(&study.report.parent_key());
        let mut found = Vec::new();
        let mut newer: HashSet<&str> = HashSet::default();
        for census in &censuses {
            found.extend(
                census.by_members(study, shared).into_iter().filter(|own| !newer.contains(own.identity.key.as_str())),
            );
            newer.extend(census.segments.iter().map(|identity| identity.key.as_str()));
        }
        if found.is_empty() && shared {
            found.extend(
                censuses.iter().filter(|census| census.shared).flat_map(|census| census.by_profiles(&study.report)),
            );
        }
        let named = |likeness: &Likeness| given.contains_key(&likeness.identity.key);
        found.sort_by(|a, b| named(b).cmp(&named(a)).then(b.strength.total_cmp(&a.strength)));
        let mut known: Vec<Option<&Identity>> = vec![None; study.report.segments.len()];
        for Likeness { segment, identity, .. } in found {
            if known[segment].is_none() && known.iter().flatten().all(|other| other.key != identity.key) {
                known[segment] = Some(identity);
            }
        }
        known
    }

    /// Takes an identified study as the newest.
    pub fn record(&mut self, study: &Study, given: &GivenNames) {
        self.insert(study, given, true);
    }

    /// Keeps the segments of a study that was made with one user's flags, behind those that everyone sees.
    pub fn keep(&mut self, study: &Study, given: &GivenNames) {
        self.insert(study, given, false);
    }

    fn insert(&mut self, study: &Study, given: &GivenNames, shared: bool) {
        if !study.report.has_segments() {
            return;
        }
        let identity = |(at, segment): (usize, &Segment)| Identity {
            key: segment.key.clone(),
            number: segment.number,
            marks: segment.marks.clone(),
            members: study.sample.iter().filter(|(_, own)| *own == at).map(|&(member, _)| member).collect(),
            profile: profile(segment),
        };
        let segments = study.report.segments.iter().enumerate().map(identity).collect();
        let at = if shared { 0 } else { self.0.len() };
        self.0.insert(at, Census { parent: study.report.parent_key(), shared, segments });
        let mut seen: HashSet<String> = HashSet::default();
        let mut kept: HashMap<String, usize> = HashMap::default();
        self.0.retain(|census| {
            let keys = census.segments.iter().map(|identity| &identity.key);
            let unseen: Vec<&String> = keys.filter(|&key| seen.insert(key.clone())).collect();
            let kept = kept.entry(census.parent.clone()).or_default();
            *kept += usize::from(!unseen.is_empty());
            unseen.iter().any(|&key| *kept <= MOST_CENSUSES || given.contains_key(key))
        });
    }
}

/// A known segment keeps its number, and a new one takes the lowest that is free.
fn number(report: &mut Report, known: &[Option<&Identity>], reserved: Vec<usize>) {
    let mut numbers = vec![0; known.len()];
    for (at, identity) in known.iter().enumerate() {
        numbers[at] = identity.map(|identity| identity.number).filter(|own| !numbers.contains(own)).unwrap_or(0);
    }
    for (at, segment) in report.segments.iter_mut().enumerate() {
        if numbers[at] == 0 {
            numbers[at] = (1..).find(|free| !numbers.contains(free) && !reserved.contains(free)).unwrap_or(0);
        }
        segment.number = numbers[at];
    }
}
