//! What kind of series each one was at each period end, and where it stood against its past and its peers.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bands::{Sides, Widths};
use super::means::Means;
use super::panel::{Member, Panel};
use super::peers::Peers;
use crate::methods::stats::{extent, mean, median};
use crate::methods::timeseries::{Ewma, present};

/// No error is expected to be smaller than this log change, however still the price has stood.
const LEAST_VOLATILITY: f64 = 0.002;

/// The furthest that a forecast may go from the latest price, in logs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    fall: f64,
    rise: f64,
}

impl Limits {
    pub fn hold(self, change: f64) -> f64 {
        change.clamp(-self.fall, self.rise)
    }

    /// Cuts the bands around `change` where they reach beyond the limits, or half as far again for the 95% band.
    pub fn hold_bands(self, change: f64, widths: Widths) -> Widths {
        const REACH: [f64; 2] = [1.0, 1.5];
        /// Left even to a forecast that is at its limit.
        const LEAST: [f64; 2] = [0.15, 0.3];
        [0, 1].map(|band| {
            let room = |limit: f64, used: f64| (REACH[band] * limit - used).max(LEAST[band]) as f32;
            Sides {
                below: widths[band].below.min(room(self.fall, -change)),
                above: widths[band].above.min(room(self.rise, change)),
            }
        })
    }
}

/// All distances are log ratios, positive where going back would be a rise.
#[derive(Clone, Copy, Default)]
pub struct Distances {
    pub to_recent_median: f64,
    /// To its mean of three years, net of the currency's index.
    pub to_real_level: f64,
    /// To its gap from the product's index: that of the last few periods, and that of the last year.
    pub to_recent_gap: f64,
    pub to_usual_gap: f64,
    pub to_median_market: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The usual size of a change from one period to the next, over two years and over a quarter.
    pub volatility: f64,
    pub recent_volatility: f64,
    pub product_volatility: f64,
    /// From 0 for a price that is fixed to 1 for one that moves nearly every period.
    pub mobility: f64,
    /// From 1 for a price within its earlier range to 0 for one so far outside that its past is no guide.
    pub familiarity: f64,
    pub limits: Limits,
    pub distances: Distances,
    /// The last days of this period against its mean, in earlier years.
    pub usual_ending: f64,
    /// The move of the product's index since this series' last price.
    pub missed_move: f64,
}

impl Context {
    /// The size of a change `periods` ahead, were the price a random walk.
    pub fn scale(&self, periods: usize) -> f64 {
        self.volatility * (periods as f64).sqrt()
    }
}

/// By row.
pub fn contexts(panel: &Panel, peers: &Peers) -> Vec<Context> {
    let members = panel.members.par_iter().enumerate();
    members.flat_map_iter(|(index, member)| of_member(index, member, peers)).collect()
}

fn of_member(index: usize, member: &Member, peers: &Peers) -> Vec<Context> {
    let means = &member.means;
    let settings = means.settings;
    let products = peers.products.of(index);
    let currency = peers.currencies.of(index);
    let against = |index: &dyn Fn(i32) -> f64| -> Vec<f64> {
        means.periods().zip(&means.logs).map(|(period, log)| log - index(period)).collect()
    };
    let gaps = against(&|period| if products.at(period).quoted { products.at(period).link.level } else { f64::NAN });
    let real = against(&|period| currency.at(period).link.level);
    let mut habits = Habits::new(means);
    let mut extremes = Extremes::default();
    let mut context = Context::default();
    let next = |(place, period): (usize, i32)| {
        let product = products.at(period);
        let gap = means.standings[place].gap;
        if gap > 0 {
            return Context {
                missed_move: product.link.level - products.at(period - gap as i32).link.level,
                ..context
            };
        }
        habits.learn(means.change(place));
        extremes.learn(means, place);
        let volatility = habits.volatility(product.volatility);
        context = Context {
            volatility,
            recent_volatility: habits.recent_volatility(volatility),
            product_volatility: product.volatility + LEAST_VOLATILITY,
            mobility: if means.is_fixed(place) { 0.0 } else { habits.mobility(product.stillness) },
            familiarity: familiarity(means, place),
            limits: extremes.limits(means, place),
            distances: Distances {
                to_recent_median: distance(&means.logs[..=place], 3, median),
                to_real_level: distance(&real[..=place], settings.years(3), |values| mean(values)),
                to_recent_gap: distance(&gaps[..=place], 4, |values| mean(values)),
                to_usual_gap: distance(&gaps[..=place], settings.years(1), median),
                to_median_market: peers.price_gap(index, member, place),
            },
            usual_ending: usual_ending(means, place),
            missed_move: 0.0,
        };
        context
    };
    means.periods().enumerate().map(next).collect()
}

/// Shrunk as if there had been one more year that ended level.
fn usual_ending(means: &Means, place: usize) -> f64 {
    const YEARS: usize = 8;
    let earlier = (1..=YEARS).map_while(|years| place.checked_sub(means.settings.years(years)));
    let priced = earlier.map(|place| &means.standings[place]).filter(|standing| standing.gap == 0);
    priced.clone().map(|standing| standing.late.more_days).sum::<f64>() / (priced.count() + 1) as f64
}

/// From the last value to the centre of the last `count`.
fn distance(values: &[f64], count: usize, centre: fn(&mut [f64]) -> f64) -> f64 {
    let distance = centre(&mut present(&values[values.len().saturating_sub(count)..])) - values[values.len() - 1];
    if distance.is_nan() { 0.0 } else { distance }
}

/// How a series has been moving. Each figure starts from its product's.
struct Habits {
    volatility: Ewma,
    recent_volatility: Ewma,
    stillness: Ewma,
}

impl Habits {
    fn new(means: &Means) -> Habits {
        let over = |months| Ewma::new(means.settings.decay(months));
        Habits { volatility: over(24.0), recent_volatility: over(3.0), stillness: over(12.0) }
    }

    fn learn(&mut self, change: Option<f64>) {
        let Some(change) = change else { return };
        self.volatility.add(change.abs());
        self.recent_volatility.add(change.abs());
        self.stillness.add(f64::from(change == 0.0));
    }

    fn volatility(&self, of_product: f64) -> f64 {
        self.volatility.shrunk(of_product, 2.0) + LEAST_VOLATILITY
    }

    fn recent_volatility(&self, usual: f64) -> f64 {
        self.recent_volatility.shrunk(usual, 0.5) + LEAST_VOLATILITY
    }

    /// A price that mostly stands still is most likely to be where it is, whatever the mean of its moves.
    fn mobility(&self, stillness_of_product: f64) -> f64 {
        const FIXED_BELOW: f64 = 0.2;
        const FREE_ABOVE: f64 = 0.85;
        let moving = 1.0 - self.stillness.shrunk(stillness_of_product, 1.0);
        ((moving - FIXED_BELOW) / (FREE_ABOVE - FIXED_BELOW)).clamp(0.0, 1.0)
    }
}

/// The largest fall and rise that a series has made within a year.
#[derive(Default)]
struct Extremes {
    largest: Limits,
}

impl Extremes {
    fn learn(&mut self, means: &Means, place: usize) {
        let year = &means.logs[place.saturating_sub(means.settings.years(1))..=place];
        let (lowest, highest) = extent(year.iter().copied());
        self.largest.fall = self.largest.fall.max(highest - means.logs[place]);
        self.largest.rise = self.largest.rise.max(means.logs[place] - lowest);
    }

    /// A little beyond anything that it has done, and more while it has not shown all its seasons.
    fn limits(&self, means: &Means, place: usize) -> Limits {
        const MARGIN: f64 = 0.15;
        const YOUNG_MARGIN: f64 = 1.0;
        let years = means.standings[place].known as f64 / means.settings.year();
        let margin = MARGIN + YOUNG_MARGIN * (-years).exp();
        Limits { fall: self.largest.fall + margin, rise: self.largest.rise + margin }
    }
}

/// Measured against the five years that ended half a year ago, in widths of their range.
fn familiarity(means: &Means, place: usize) -> f64 {
    const LEAST_WIDTH: f64 = 0.2;
    const HALVED_AT_WIDTHS: f64 = 1.5;
    let settings = means.settings;
    let end = place.saturating_sub(settings.months(6));
    let earlier = present(&means.logs[end.saturating_sub(settings.years(5))..end]);
    if earlier.len() < settings.years(1) {
        return 1.0;
    }
    let (lowest, highest) = extent(earlier);
    let latest = means.standings[place].latest.ln();
    let beyond = (latest - latest.clamp(lowest, highest)).abs() / (highest - lowest + LEAST_WIDTH);
    1.0 / (1.0 + (beyond / HALVED_AT_WIDTHS).powi(4))
}
