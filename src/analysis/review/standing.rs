//! How one series stands at its last quote, and the alerts that its own prices give.

use serde::{Deserialize, Serialize};

use super::importance::{LEAST_OF_A_FOOD, LEAST_OF_A_STAPLE, importance};
use super::moves::large_moves;
use super::price_alerts::{Monthly, crossing, suspects};
use super::supply::{arrivals, unquoted};
use super::{Alert, Anomaly, Figures, Rhythm, Scores};
use crate::market::{Day, Doubt, Every, Periods, Premium, Series, SeriesId, SeriesKey};

/// How many weeks, or months, of means a standing keeps.
const TRAIL: i32 = 26;

/// A floor and a ceiling.
pub type Bounds = (Option<f64>, Option<f64>);

/// The widest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Country,
    Region,
    Market,
}

impl Scope {
    pub(super) fn of(series: &Series) -> Scope {
        match (series.is_combined(), series.region.is_empty()) {
            (false, _) => Scope::Market,
            (true, false) => Scope::Region,
            (true, true) => Scope::Country,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub id: SeriesId,
    pub name: String,
    pub key: SeriesKey,
    pub family: String,
    pub region: String,
    pub scope: Scope,
    /// The wider series that it is part of.
    pub within: Vec<SeriesId>,
    /// How many markets stand behind the last price.
    pub markets: usize,
    pub figures: Figures,
    pub scores: Scores,
    /// After inflation, where there is a consumer price index.
    pub real_figures: Option<Figures>,
    pub real_scores: Option<Scores>,
    /// Of a market's series, over the one of all markets.
    pub premium: Option<Premium>,
    pub bounds: Bounds,
    /// A quote since the last price, which is left out as suspect.
    pub doubt: Option<Doubt>,
    /// Whether it has had no quote for long: it has ended, or is out of season.
    pub quiet: bool,
    /// From 0 to 1.
    pub importance: f64,
    /// The mean of each `step` back from the newest prices of its kind, newest first; NaN where there is none.
    pub(super) trail: Vec<f32>,
}

impl Standing {
    /// What its recent course is measured in: weeks, unless it is monthly.
    pub fn step(&self) -> Every {
        self.key.every.max(Every::Week)
    }

    /// How strong its claim is to be listed first.
    pub(super) fn prominence(&self) -> f64 {
        self.importance * (self.markets as f64).sqrt()
    }

    pub(super) fn is_staple(&self) -> bool {
        self.importance >= LEAST_OF_A_STAPLE
    }

    /// Whether it is not salt, soap, fuel or a wage.
    pub(super) fn is_food(&self) -> bool {
        self.importance >= LEAST_OF_A_FOOD
    }
}

/// What one series is judged against.
pub(super) struct Surroundings<'a> {
    /// The day of the newest quotes in series of its step.
    pub newest: Day,
    /// The day against which a series is behind.
    pub reached: Day,
    pub bounds: Bounds,
    pub rhythm: Option<&'a Rhythm>,
    pub within: Vec<SeriesId>,
    /// The series of all markets that it is part of.
    pub all: Option<Monthly<'a>>,
    /// Its prices after inflation.
    pub real: Option<Series>,
}

pub(super) fn stand(series: &Series, around: Surroundings) -> Option<(Standing, Vec<Alert>)> {
    let every = series.key.every;
    let quotes = series.history.all();
    let months = quotes.means(Every::Month);
    let figures = Figures::new(quotes, &months, every)?;
    let quiet = every.is_quiet_after(around.reached - figures.date);
    let real =
        around.real.as_ref().map(|real| real.history.all()).filter(|real| real.days.last() == Some(&figures.date));
    let real = real.map(|quotes| (quotes, quotes.means(Every::Month)));
    let monthly = Monthly { series, months: &months };
    let standing = Standing {
        id: series.id,
        name: series.name.clone(),
        key: series.key.clone(),
        family: series.family.clone(),
        region: series.region.clone(),
        scope: Scope::of(series),
        markets: series.markets.last().map_or(1, |&count| count as usize),
        figures,
        scores: Scores::new(&months.means),
        real_figures: real.as_ref().and_then(|(quotes, months)| Figures::new(*quotes, months, every)),
        real_scores: real.map(|(_, months)| Scores::new(&months.means)),
        premium: around.all.and_then(|all| monthly.premium(all, figures.date)),
        bounds: around.bounds,
        doubt: series.doubted_on(around.newest).copied(),
        quiet,
        importance: importance(series, figures.date),
        trail: if quiet { Vec::new() } else { trail(series, &months, around.newest) },
        within: around.within,
    };
    let mut alerts: Vec<Alert> = suspects(series, around.reached).collect();
    alerts.extend(around.rhythm.and_then(|market| unquoted(series, market)));
    if !quiet {
        let (floor, ceiling) = around.bounds;
        alerts.extend(floor.and_then(|floor| crossing(series, floor, -1)));
        alerts.extend(ceiling.and_then(|ceiling| crossing(series, ceiling, 1)));
        alerts.extend(large_moves(series));
        // The arrivals of many markets rise and fall with the number that report.
        alerts.extend(around.rhythm.and_then(|_| arrivals(series)));
        alerts.extend(Anomaly::ALL.into_iter().filter_map(|one| monthly.high(one, standing.real_scores)));
        alerts.extend(around.all.and_then(|all| monthly.unusual(all)));
    }
    Some((standing, alerts))
}

fn trail(series: &Series, months: &Periods, newest: Day) -> Vec<f32> {
    let mean = |back: i32| match series.key.every {
        Every::Month => months.get(Every::Month.period(newest) - back),
        _ => series.history.all().between(newest - 7 * back - 6, newest - 7 * back).mean(),
    };
    (0..=TRAIL).map(|back| mean(back).map_or(f32::NAN, |mean| mean as f32)).collect()
}
