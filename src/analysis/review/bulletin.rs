//! What a bulletin says, whatever its form.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

use super::{Alert, Kind, Standing, Today};
use crate::market::{Day, Every, Market, words};
use crate::methods::stats::extent;

/// How many days an alert stays a headline. Someone who misses one bulletin still hears of it.
const HEADLINE_DAYS: i32 = 3;
/// With no more prices than this, a reader sees the largest moves unaided.
const SHORT: usize = 8;

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// Without the desk's floor and ceiling.
    #[serde(flatten)]
    pub standing: Standing,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Whether the price is of its market's latest day, week or month, and that market is not late.
    pub current: bool,
    /// Whether the price looks like a slip, or two offices differ on it.
    pub suspect: bool,
    /// Whether the quote before it is from the days just before, so that the change between them is a day's.
    pub follows: bool,
    /// Weekly means over a year, or monthly ones over five; NaN in a gap.
    #[serde(skip)]
    pub picture: Vec<(Day, f64)>,
}

impl Entry {
    /// The lowest and highest of the picture.
    pub fn extent(&self) -> (f64, f64) {
        extent(self.picture.iter().map(|point| point.1))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub series: usize,
    pub current: usize,
    /// Asked for, but without a recent price.
    pub left_out: usize,
    pub markets: Vec<String>,
    pub late: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bulletin {
    pub title: String,
    /// The day of its newest prices.
    pub day: Day,
    pub simulated: bool,
    pub coverage: Coverage,
    /// The desk's own business, such as notes, corrections and conflicts, is never among them.
    pub headlines: Vec<Alert>,
    pub entries: Vec<Entry>,
}

impl Bulletin {
    /// Of the series of `today`. Those that have gone quiet are left out, unless all have.
    pub fn new(title: String, today: Today, market: &Market, simulated: bool) -> Bulletin {
        let review = today.review;
        let series: HashMap<_, _> = market.iter().map(|series| (series.id, series)).collect();
        let late: Vec<_> = review.alerts.iter().filter(|alert| alert.kind == Kind::Late).collect();
        let conflicts = review.alerts.iter().filter(|alert| alert.kind == Kind::Conflict);
        let disputed: Vec<_> = conflicts.map(|alert| (alert.series[0], alert.day)).collect();
        let markets = review
            .markets
            .iter()
            .filter(|market| !market.is_closed(review.day) && !late.iter().any(|alert| alert.series == market.series));
        let latest: HashMap<_, _> =
            markets.flat_map(|market| market.series.iter().map(|&id| (id, market.latest()))).collect();
        let (asked, any_active) = (review.standings.len(), review.standings.iter().any(|standing| !standing.quiet));
        let entry = |standing: Standing| {
            let (date, every) = (standing.figures.date, standing.every);
            let quotes = series.get(&standing.id)?.history.until(date);
            let (by, back) = if every == Every::Month { (Every::Month, 5 * 365) } else { (Every::Week, 365) };
            let (means, last) = (quotes.since(date - back).means(by), quotes.len().checked_sub(1)?);
            let end = |ends: &[f32]| ends[last].to_string().parse().ok().filter(|end: &f64| !end.is_nan());
            Some(Entry {
                low: end(quotes.lows),
                high: end(quotes.highs),
                current: latest.get(&standing.id) == Some(&every.period(date)),
                follows: every == Every::Day && quotes.since(date - 4).len() > 1,
                suspect: disputed.contains(&(standing.id, date)),
                picture: means.means.iter().enumerate().map(|(at, &mean)| (means.start(at), mean)).collect(),
                standing: Standing { bounds: (None, None), ..standing },
            })
        };
        let entries: Vec<Entry> =
            review.standings.into_iter().filter(|standing| !standing.quiet || !any_active).filter_map(entry).collect();
        let names = entries.iter().map(|entry| &series[&entry.standing.id].key.market).filter(|name| !name.is_empty());
        let coverage = Coverage {
            series: entries.len(),
            current: entries.iter().filter(|entry| entry.current).count(),
            left_out: asked - entries.len(),
            markets: names.cloned().collect::<BTreeSet<_>>().into_iter().collect(),
            late: late.iter().map(|alert| alert.name.clone()).collect(),
        };
        let is_headline = |alert: &Alert| match alert.kind {
            Kind::Floor | Kind::Ceiling => alert.open,
            Kind::Rise | Kind::Fall => alert.fresh || (alert.open && review.day - alert.day < HEADLINE_DAYS),
            Kind::Alps | Kind::Ifpa => alert.fresh || review.day - alert.day < HEADLINE_DAYS,
            _ => false,
        };
        let day = entries.iter().map(|entry| entry.standing.figures.date).max().unwrap_or(review.day);
        Bulletin {
            title,
            day,
            simulated,
            coverage,
            headlines: review.alerts.into_iter().filter(is_headline).collect(),
            entries,
        }
    }

    /// "Up most on the week: Okra 46%, Peas 22% and Leek 18%.", and the like for falls. None in a short bulletin.
    pub fn movers(&self) -> impl Iterator<Item = String> {
        let weekly = self.entries.iter().any(|entry| entry.standing.figures.week.is_some());
        [("Up", 1.0), ("Down", -1.0)].into_iter().filter_map(move |(way, sign)| {
            let sound =
                self.entries.iter().filter(|entry| entry.current && !entry.suspect).map(|entry| &entry.standing);
            let changes = sound.filter_map(|standing| {
                let change = if weekly { standing.figures.week } else { standing.figures.month };
                Some((sign * change?, &standing.name))
            });
            let mut changes: Vec<_> = changes.filter(|(change, _)| *change >= 0.01).collect();
            changes.sort_by(|a, b| b.0.total_cmp(&a.0));
            let top: Vec<_> =
                changes.iter().take(3).map(|(change, name)| format!("{name} {}", words::percent(*change))).collect();
            let span = if weekly { "week" } else { "month" };
            (self.entries.len() > SHORT && !top.is_empty())
                .then(|| format!("{way} most on the {span}: {}.", listed(&top)))
        })
    }

    /// "Wednesday 31 July 2024", or "July 2024" if every series is monthly.
    pub fn date(&self) -> String {
        let monthly = self.entries.iter().all(|entry| entry.standing.every == Every::Month);
        self.day.format(if monthly { "%B %Y" } else { "%A %-d %B %Y" })
    }
}

/// "A, B and C", or "A, B, C and 9 more".
fn listed(names: &[String]) -> String {
    match names {
        [first @ .., last] if (1..=3).contains(&first.len()) => format!("{} and {last}", first.join(", ")),
        [_, _, _, _, ..] => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
        _ => names.concat(),
    }
}

impl Coverage {
    pub fn sentence(&self) -> String {
        let from = if self.markets.is_empty() { String::new() } else { format!(" from {}", listed(&self.markets)) };
        let mut text = format!("Covers {}{from}", words::counted(self.series, "price"));
        text += &match self.series - self.current {
            0 => ", all up to date.".into(),
            older => format!(": {} up to date, {} older and dated.", words::count(self.current), words::count(older)),
        };
        if self.left_out > 0 {
            text += &format!(" Left out for want of a recent price: {}.", words::count(self.left_out));
        }
        if !self.late.is_empty() {
            text += &format!(" Late: {}.", listed(&self.late));
        }
        text
    }
}
