//! The review as one user meets it: what is new to them, in the order that it deserves.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Alert, Kind, Mark, Review};
use crate::market::{Day, SeriesId};

/// What a user has seen and what they watch. The default is someone who also looked on the market day before.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub user: String,
    /// The market's day at their first review. Alerts raised before it were never news to them.
    pub since: Option<Day>,
    pub marks: HashMap<String, Mark>,
    pub watchlist: BTreeSet<SeriesId>,
}

impl Reader {
    pub fn has_seen(&self, alert: &Alert) -> bool {
        self.marks.get(&alert.id).is_some_and(|&mark| alert.is_seen(mark))
    }

    pub fn is_new(&self, alert: &Alert) -> bool {
        let recent = alert.fresh || self.since.is_some_and(|since| alert.day >= since);
        (recent || (alert.open && alert.kind.waits())) && !self.has_seen(alert) && alert.by.as_ref() != Some(&self.user)
    }

    pub fn watches(&self, alert: &Alert) -> bool {
        alert.series.iter().any(|id| self.watchlist.contains(id))
    }
}

#[derive(Clone, Debug)]
pub struct Today {
    /// Its alerts are in rank order.
    pub review: Review,
    pub reader: Reader,
}

impl Today {
    /// What needs a decision comes first, then what the user watches, then the rest; each by kind and size.
    pub fn new(mut review: Review, reader: Reader) -> Today {
        review.alerts.sort_by_cached_key(|alert| {
            let tier = if alert.kind <= Kind::Late { 0 } else { 2 - u8::from(reader.watches(alert)) };
            let kind = match alert.kind {
                Kind::Fall => Kind::Rise,
                Kind::TrendDown => Kind::TrendUp,
                kind => kind,
            };
            (tier, kind, std::cmp::Reverse((alert.size * 1e6) as i64), alert.name.clone(), alert.day)
        });
        Today { review, reader }
    }

    pub fn queue(&self) -> impl Iterator<Item = &Alert> {
        self.review.alerts.iter().filter(|alert| self.reader.is_new(alert))
    }

    /// Those that still hold, but are not new.
    pub fn older(&self) -> impl Iterator<Item = &Alert> {
        self.review.alerts.iter().filter(|alert| alert.open && !self.reader.is_new(alert))
    }

    /// Keeps only these series, and the alerts that concern one of them.
    pub fn narrow(&mut self, kept: &BTreeSet<SeriesId>) {
        self.review.standings.retain(|standing| kept.contains(&standing.id));
        self.review.markets.retain(|market| market.series.iter().any(|id| kept.contains(id)));
        self.review.alerts.retain(|alert| alert.series.iter().any(|id| kept.contains(id)));
    }
}
