//! Two food-security indicators of a month's mean price: WFP's ALPS method and FAO's IFPA method.

use serde::{Deserialize, Serialize};

use crate::analysis::{Outcome, Reason};
use crate::market::words;
use crate::methods::stats::{deviation, mean};

const LEAST_PRESENT: f64 = 0.7;
/// A spread smaller than this share of its scale is rounding.
const FLAT: f64 = 1e-9;
const FEWEST_EARLIER_YEARS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Indicator {
    Alps,
    Ifpa,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// In standard deviations.
    pub value: f64,
    /// The month's mean.
    pub price: f64,
    /// What the trend and the season, or the usual growth, would have given.
    pub usual: f64,
}

impl Indicator {
    /// Of the last of `months`: the monthly means from the first quote on, NaN where a month has none.
    pub fn score(self, months: &[f64]) -> Outcome<Score> {
        let years = if self == Indicator::Alps { 3 } else { 5 };
        if months.len() < 12 * years {
            return Err(Reason::Prose(format!("needs {years} years, has {}", words::counted(months.len(), "month"))));
        }
        if self == Indicator::Alps { alps(months) } else { ifpa(months) }
    }

    pub fn phase(self, score: f64) -> &'static str {
        match (self, score) {
            (Indicator::Alps, 2.0..) => "Crisis",
            (Indicator::Alps, 1.0..) => "Alert",
            (Indicator::Alps, 0.25..) => "Stress",
            (Indicator::Ifpa, 1.0..) => "Abnormally high",
            (Indicator::Ifpa, 0.5..) => "Moderately high",
            _ => "Normal",
        }
    }

    /// How bad an alert it is; zero for none. Stress is too common to be one.
    pub fn level(self, score: f64) -> u32 {
        u32::from(score >= 1.0) + u32::from(self == Indicator::Alps && score >= 2.0)
    }
}

/// The last residual of a regression on time and twelve month dummies, over the residuals' standard deviation.
///
/// The dummies only centre each calendar month, so the least-squares fit is the slope through the centred points.
/// That also holds for a crop that is never sold in some months, whose dummies would be empty.
fn alps(months: &[f64]) -> Outcome<Score> {
    let known = || months.iter().enumerate().filter(|(_, price)| !price.is_nan()).map(|(at, &price)| (at, price));
    let mut sums = [[0.0; 3]; 12];
    for (at, price) in known() {
        let [count, times, prices] = &mut sums[at % 12];
        (*count, *times, *prices) = (*count + 1.0, *times + at as f64, *prices + price);
    }
    let (last, present) = (months.len() - 1, sums.iter().map(|sum| sum[0]).sum::<f64>());
    if present < LEAST_PRESENT * months.len() as f64 {
        let share = words::percent((100.0 * present / months.len() as f64).floor() / 100.0);
        return Err(Reason::Prose(format!("needs prices in 70% of months, has {share}")));
    }
    if sums[last % 12][0] < 2.0 {
        return Err(Reason::new("no earlier year has a price for this month"));
    }
    let centres = sums.map(|[count, times, prices]| (times / count, prices / count));
    let centred = |(at, price): (usize, f64)| (at as f64 - centres[at % 12].0, price - centres[at % 12].1);
    let (across, square) = known().map(centred).fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x * y, sum.1 + x * x));
    let slope = across / square;
    let residual = |point: (usize, f64)| centred(point).1 - slope * centred(point).0;
    let spread = (known().map(|point| residual(point).powi(2)).sum::<f64>() / (present - 1.0)).sqrt();
    let price = months[last];
    if spread <= FLAT * price {
        return Err(Reason::new("the price has never left its trend"));
    }
    Ok(Score { value: residual((last, price)) / spread, price, usual: price - residual((last, price)) })
}

/// Compound monthly growth over 3 and 12 months, each against the same calendar month of every earlier year.
fn ifpa(months: &[f64]) -> Outcome<Score> {
    let last = months.len() - 1;
    let (mut value, mut usual) = (0.0, 0.0);
    for (span, weight) in [(3, 0.4), (12, 0.6)] {
        let growth = |end: usize| (months[end] / months[end - span]).powf(1.0 / span as f64) - 1.0;
        let years = (span..=last).rev().step_by(12).skip(1);
        let earlier: Vec<f64> = years.map(growth).filter(|growth| !growth.is_nan()).collect();
        if growth(last).is_nan() {
            return Err(Reason::Prose(format!("has no price {span} months back")));
        }
        if earlier.len() < FEWEST_EARLIER_YEARS {
            return Err(Reason::Prose(format!("needs this month in 3 earlier years, has {}", earlier.len())));
        }
        if deviation(&earlier) <= FLAT {
            return Err(Reason::new("earlier years all grew alike"));
        }
        value += weight * (growth(last) - mean(&earlier)) / deviation(&earlier);
        usual += weight * months[last - span] * (1.0 + mean(&earlier)).powi(span as i32);
    }
    Ok(Score { value, price: months[last], usual })
}
