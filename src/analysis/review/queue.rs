//! The review as one user meets it: what is new to them, in the order that it deserves.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::items::gather;
use super::{Alert, Item, Mark, Pulse, Review, Scope, SeriesSet, Standing};
use crate::market::{Day, SeriesId};

/// What a user has seen and what they watch. The default is someone who also looked on the market day before.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub user: String,
    /// The market's day at their first review. Alerts raised before it were never news to them.
    pub since: Option<Day>,
    /// The market's day at their last one.
    pub last_review: Option<Day>,
    pub marks: HashMap<String, Mark>,
    pub watchlist: BTreeSet<SeriesId>,
}

impl Reader {
    pub fn is_new(&self, alert: &Alert) -> bool {
        let recent = alert.fresh || self.since.is_some_and(|since| alert.day >= since);
        let seen = self.marks.get(&alert.id).is_some_and(|&mark| alert.is_seen(mark));
        (recent || (alert.open && alert.kind().waits())) && !seen && alert.by.as_ref() != Some(&self.user)
    }

    pub(super) fn watches(&self, alert: &Alert) -> bool {
        alert.series.iter().any(|id| self.watchlist.contains(id))
    }
}

#[derive(Clone, Debug)]
pub struct Today {
    pub review: Review,
    pub reader: Reader,
    /// The series that were asked for.
    pub chosen: SeriesSet,
    /// Those, and the combined series that they make up.
    pub shown: SeriesSet,
    /// Combined series that rest on one market, whose own alerts say the same.
    echoes: SeriesSet,
}

impl Today {
    /// Of every series.
    pub fn new(review: Review, reader: Reader) -> Today {
        let all: Vec<SeriesId> = review.standings.iter().map(|standing| standing.id).collect();
        let none = SeriesSet::default;
        let mut today = Today { review, reader, chosen: none(), shown: none(), echoes: none() };
        today.choose(all);
        today
    }

    pub fn choose(&mut self, chosen: impl IntoIterator<Item = SeriesId>) {
        self.chosen = chosen.into_iter().collect();
        self.shown = self.review.with_combined(&self.chosen);
        let shown = self.review.standings.iter().filter(|standing| self.shown.contains(&standing.id));
        let (quoted, combined): (Vec<&Standing>, Vec<_>) = shown.partition(|standing| standing.scope == Scope::Market);
        let covered: SeriesSet = quoted.iter().flat_map(|standing| &standing.within).copied().collect();
        let alone = combined.iter().filter(|standing| standing.markets == 1).map(|standing| standing.id);
        self.echoes = alone.filter(|id| covered.contains(id) && !self.reader.watchlist.contains(id)).collect();
    }

    pub fn alerts(&self) -> impl Iterator<Item = &Alert> {
        let shown = |id: &SeriesId| self.shown.contains(id) && !self.echoes.contains(id);
        self.review.alerts.iter().filter(move |alert| alert.series.is_empty() || alert.series.iter().any(shown))
    }

    pub fn new_alerts(&self) -> impl Iterator<Item = &Alert> {
        self.alerts().filter(|alert| self.reader.is_new(alert))
    }

    /// Those that still hold, but are not new.
    pub fn older_alerts(&self) -> impl Iterator<Item = &Alert> {
        self.alerts().filter(|alert| alert.open && !self.reader.is_new(alert))
    }

    /// What needs action comes first, then what the user watches, then the rest.
    pub fn queue(&self) -> Vec<Item> {
        gather(self.new_alerts(), self)
    }

    pub fn older(&self) -> Vec<Item> {
        gather(self.older_alerts(), self)
    }

    /// Over the last week or month, or since the user's last review if that is longer ago.
    pub fn pulse(&self) -> Option<Pulse> {
        Pulse::new(&self.review.leads(&self.shown), self.review.day, self.reader.last_review)
    }
}
