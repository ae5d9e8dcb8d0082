//! What a bulletin puts first, by how much it matters.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Change, Entry};
use crate::analysis::review::{Alert, Crossing, Finding, Kind, Scope, Today};
use crate::market::{Day, Every, SeriesId, fold};

const MOST_HEADLINES: usize = 6;
/// How many days a move stays a daily headline. Someone who misses one bulletin still hears of it.
const HEADLINE_DAYS: i32 = 3;
/// A headline's log change, times its product's importance, is at least this: 9% for maize and 29% for okra.
const LEAST_WEIGHT: f64 = 0.09;
/// A missing product counts as a move of this size.
const MISSING: f64 = 0.15;
/// The move of a country counts as if it were this many times as large, and one market's there as that much smaller.
const NATIONAL: f64 = 2.0;
/// With fewer markets behind it, a combined change does not speak for a country.
const FEWEST_MARKETS: usize = 4;
/// A product of fewer than one in this many markets is local news, though no other market has it.
const FEW_AMONG: usize = 10;
/// A headline says how many markets moved the same way by this much, if they are at least so many.
const LARGE: f64 = 0.1;
const WIDESPREAD: usize = 3;

#[derive(Clone, Debug)]
pub struct Headline {
    pub entry: Entry,
    pub news: News,
    weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    /// `on` is given where the price is no longer the entry's. `markets` moved the same way by a tenth or more.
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
        let entry = *entries.get(alert.series.first()?)?;
        Some((entry, of_alert(alert, entry, today.review.day, every)?))
    });
    let of_period = all.iter().filter(|entry| every > Every::Day && entry.current).filter_map(|&entry| {
        Some((entry, News::Move { change: entry.change?, price: entry.quote.price, on: None, markets: 0 }))
    });
    let widest = all.iter().map(|entry| entry.standing.markets).max().unwrap_or(1);
    let mut events = BTreeMap::<_, Vec<Headline>>::new();
    for (entry, news) in of_alerts.chain(of_period).filter(|(entry, _)| !entry.disputed) {
        let subject = match news {
            News::Move { .. } => (fold(&entry.standing.family), None),
            News::Unquoted { .. } => (fold(&entry.standing.family), Some(0)),
            News::Limit(_) => (String::new(), Some(entry.standing.id)),
        };
        events.entry(subject).or_default().push(Headline {
            entry: entry.clone(),
            news,
            weight: weight(entry, &news, widest),
        });
    }
    let mut headlines: Vec<Headline> = events.values().filter_map(|parts| one_event(parts)).collect();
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
            Some(News::Move { change, price: moved.reached(), on: Some(alert.day).filter(|&on| on != day), markets: 0 })
        }
        _ => None,
    }
}

fn is_national(entry: &Entry) -> bool {
    entry.standing.scope == Scope::Country && entry.matched >= FEWEST_MARKETS
}

/// `widest` is the most markets behind any price of the bulletin.
fn weight(entry: &Entry, news: &News, widest: usize) -> f64 {
    let reach = match entry.standing.within.is_empty() && entry.standing.markets * FEW_AMONG >= widest {
        _ if is_national(entry) => NATIONAL,
        true => 1.0,
        false => NATIONAL.recip(),
    };
    let size = match news {
        // A change over several periods is less news than one as large in the last.
        News::Move { change, .. } => change.fraction.ln_1p().abs() / (change.periods as f64).powf(0.25),
        News::Unquoted { .. } => MISSING,
        News::Limit(_) => f64::INFINITY,
    };
    entry.standing.importance * reach * size
}

/// Of one family: the move of the country if that is news, or else the weightiest part that is.
fn one_event(parts: &[Headline]) -> Option<Headline> {
    let news = parts.iter().filter(|part| part.weight >= LEAST_WEIGHT);
    // A change that rests on one market would only repeat that market.
    let news = news.filter(|part| part.entry.standing.scope == Scope::Market || part.entry.matched > 1);
    let by_rank = |a: &&Headline, b: &&Headline| {
        is_national(&a.entry).cmp(&is_national(&b.entry)).then(a.weight.total_cmp(&b.weight))
    };
    let mut lead = news.max_by(by_rank)?.clone();
    if let News::Move { change, markets, .. } = &mut lead.news {
        // A day's news is only of the moves that raised an alert, so they cannot be counted from it.
        let alike = parts.iter().filter(|part| match part.news {
            News::Move { change: own, .. } => {
                part.entry.every > Every::Day && own.periods == 1 && own.fraction * change.fraction.signum() >= LARGE
            }
            _ => false,
        });
        let quoted = alike.map(|part| &part.entry.standing).filter(|standing| standing.scope == Scope::Market);
        let count = quoted.map(|standing| &standing.key.market).collect::<HashSet<_>>().len();
        *markets = if count >= WIDESPREAD { count } else { 0 };
    }
    Some(lead)
}
