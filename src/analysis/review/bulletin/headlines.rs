//! What a bulletin puts first, by how much it matters.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Change, Entry};
use crate::analysis::review::{Alert, Crossing, Finding, Kind, Scope, Today};
use crate::market::{Day, Every, SeriesId, fold};

const MOST_HEADLINES: usize = 6;
/// How many days a move stays a daily headline. Someone who misses one bulletin still hears of it.
const HEADLINE_DAYS: i32 = 3;
/// A headline's log change, times its product's importance, is at least this: 10% for maize and 30% for okra.
const LEAST_WEIGHT: f64 = 0.09;
/// A move of all markets together counts this many times that of one.
const NATIONAL: f64 = 2.0;
/// A missing product counts as a move of this size.
const MISSING: f64 = 0.25;
/// So many markets with the same large move make one headline.
const WIDESPREAD: usize = 3;

#[derive(Clone, Debug)]
pub struct Headline {
    pub entry: Entry,
    pub news: News,
    weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    /// `on` is given where the price is no longer the entry's. `markets` had a move like it.
    Move {
        change: Change,
        price: f64,
        on: Option<Day>,
        markets: usize,
    },
    Limit(Crossing),
    Unquoted {
        last: Day,
    },
}

impl News {
    /// As the `alerts` field spells it.
    pub fn token(&self) -> &'static str {
        match self {
            News::Move { change, .. } if change.fraction > 0.0 => Kind::Rise,
            News::Move { .. } => Kind::Fall,
            News::Limit(crossing) => Finding::Limit(*crossing).kind(),
            News::Unquoted { .. } => Kind::Unquoted,
        }
        .name()
    }
}

pub(super) fn headlines(all: &[&Entry], today: &Today, every: Every) -> Vec<Headline> {
    let entries: HashMap<SeriesId, &Entry> = all.iter().map(|entry| (entry.standing.id, *entry)).collect();
    let of_alerts = today.review.alerts.iter().filter_map(|alert| {
        let entry = *entries.get(&alert.series[0])?;
        Some((entry, of_alert(alert, entry, today.review.day, every)?))
    });
    let of_period = all.iter().filter(|entry| every > Every::Day && entry.current).filter_map(|&entry| {
        Some((entry, News::Move { change: entry.change?, price: entry.quote.price, on: None, markets: 0 }))
    });
    let mut events = BTreeMap::<_, Vec<Headline>>::new();
    for (entry, news) in of_alerts.chain(of_period).filter(|(entry, _)| !entry.disputed) {
        let weight = weight(entry, &news);
        if weight >= LEAST_WEIGHT {
            let subject = if matches!(news, News::Limit(_)) { &entry.standing.name } else { &entry.standing.family };
            events.entry((fold(subject), news.token())).or_default().push(Headline {
                entry: entry.clone(),
                news,
                weight,
            });
        }
    }
    let mut headlines: Vec<Headline> = events.into_values().filter_map(one_event).collect();
    headlines.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let limits = headlines.iter().filter(|headline| matches!(headline.news, News::Limit(_))).count();
    headlines.truncate(MOST_HEADLINES.max(limits));
    headlines
}

fn of_alert(alert: &Alert, entry: &Entry, day: Day, every: Every) -> Option<News> {
    match alert.finding {
        Finding::Limit(crossing) if alert.open => Some(News::Limit(crossing)),
        Finding::Unquoted { last, .. } if !entry.current && entry.standing.within.is_empty() => {
            Some(News::Unquoted { last })
        }
        Finding::Move(moved)
            if every == Every::Day && (alert.fresh || (alert.open && day - alert.day < HEADLINE_DAYS)) =>
        {
            let (every, periods) = moved.span.length(alert.every);
            let change = Change { fraction: moved.ratio - 1.0, every, periods };
            Some(News::Move { change, price: moved.to, on: Some(alert.day).filter(|&on| on != day), markets: 0 })
        }
        _ => None,
    }
}

fn weight(entry: &Entry, news: &News) -> f64 {
    let reach = if entry.standing.scope == Scope::Country { NATIONAL } else { 1.0 };
    match news {
        // A change over several periods is less news than one as large in the last.
        News::Move { change, .. } => {
            entry.standing.importance * reach * change.fraction.ln_1p().abs() / (change.periods as f64).powf(0.25)
        }
        News::Unquoted { .. } => entry.standing.importance * MISSING,
        News::Limit(_) => f64::INFINITY,
    }
}

/// The move of all markets if there is one, or else the weightiest of a market's own.
fn one_event(parts: Vec<Headline>) -> Option<Headline> {
    let quoted = parts.iter().filter(|part| part.entry.standing.scope == Scope::Market);
    let count = quoted.map(|part| &part.entry.standing.key.market).collect::<HashSet<_>>().len();
    let rank = |part: &Headline| match part.entry.standing.scope {
        Scope::Country => 2,
        Scope::Market => 1,
        Scope::Region => 0,
    };
    let mut lead = parts.into_iter().max_by(|a, b| rank(a).cmp(&rank(b)).then(a.weight.total_cmp(&b.weight)))?;
    if let News::Move { markets, .. } = &mut lead.news {
        *markets = if count >= WIDESPREAD { count } else { 0 };
    }
    // One market among many matters less than a product's only one.
    if count < WIDESPREAD && !lead.entry.standing.within.is_empty() {
        lead.weight /= NATIONAL;
    }
    Some(lead)
}
