//! The months that are usually dear or cheap.

use serde::{Deserialize, Serialize};

use crate::market::{Every, Quotes};
use crate::methods::stats::{deviation, extent, median};
use crate::methods::timeseries::{decompose, present};

const YEARS: i32 = 10;
/// A month must have been priced in this many years before anything is "usual" in it.
const FEWEST_YEARS: usize = 3;
/// To be named, a month's effect is this share of the year's largest, this many standard errors and this size.
const SHARE_OF_PEAK: f64 = 0.55;
const STANDARD_ERRORS: f64 = 2.2;
const LEAST_EFFECT: f64 = 0.02;
/// It has also been on the same side in this share of its years.
const MOST_YEARS: f64 = 0.75;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Season {
    /// Each month against the year around it, from January: 0.2 is a fifth dearer. None for a month seldom quoted.
    pub effects: [Option<f64>; 12],
    /// The months that stand out, by more than chance would give. 0 is January.
    pub dear: Vec<usize>,
    pub cheap: Vec<usize>,
}

impl Season {
    /// None unless some months have been priced in three years. Effects are medians, which one odd year cannot move.
    pub(super) fn new(quotes: Quotes) -> Option<Season> {
        let start = Every::Month.start(Every::Month.period(quotes.last()?.0) - 12 * YEARS);
        let months = quotes.since(start).means(Every::Month);
        let logs: Vec<f64> = months.means.iter().map(|mean| mean.ln()).collect();
        let trend = decompose(&logs, 12)?.trend;
        let years: [Vec<f64>; 12] = std::array::from_fn(|month| {
            let places = ((month as i32 - months.first).rem_euclid(12) as usize..logs.len()).step_by(12);
            let years = present(&places.map(|place| logs[place] - trend[place]).collect::<Vec<_>>());
            if years.len() < FEWEST_YEARS { Vec::new() } else { years }
        });
        let effects = years.clone().map(|mut years| median(&mut years));
        let residuals =
            years.iter().zip(effects).flat_map(|(years, effect)| years.iter().map(move |year| year - effect));
        let residuals: Vec<f64> = residuals.collect();
        let freedom = residuals.len().checked_sub(present(&effects).len()).filter(|&freedom| freedom > 2)?;
        let noise = deviation(&residuals) * (residuals.len() as f64 / freedom as f64).sqrt();
        let standing_out = |peak: f64, sign: f64| {
            let stands_out = |&month: &usize| {
                let count = years[month].len() as f64;
                let agreeing = years[month].iter().filter(|&&year| year * sign > 0.0).count() as f64;
                let least = (STANDARD_ERRORS * noise / count.sqrt()).max(LEAST_EFFECT).max(SHARE_OF_PEAK * peak * sign);
                effects[month] * sign >= least && agreeing >= MOST_YEARS * count
            };
            (0..12).filter(stands_out).collect()
        };
        let (lowest, highest) = extent(effects);
        Some(Season {
            effects: effects.map(|effect| Some(effect.exp_m1()).filter(|effect| !effect.is_nan())),
            dear: standing_out(highest, 1.0),
            cheap: standing_out(lowest, -1.0),
        })
    }

    /// The first and last month of each run of neighbours among `months`, which may pass the New Year.
    pub fn runs(months: &[usize]) -> Vec<(usize, usize)> {
        let has = |month: usize| months.contains(&(month % 12));
        let starts = months.iter().filter(|&&month| !has(month + 11));
        starts
            .map(|&start| (start, (start..start + 12).take_while(|&month| has(month)).last().unwrap_or(start) % 12))
            .collect()
    }

    /// The largest effect among `months`.
    pub fn peak(&self, months: &[usize]) -> Option<f64> {
        months.iter().filter_map(|&month| self.effects[month]).max_by(|a, b| a.abs().total_cmp(&b.abs()))
    }
}
