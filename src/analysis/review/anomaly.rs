//! How unusual a month's mean price is, by WFP's ALPS method and by FAO's IFPA method.

use serde::{Deserialize, Serialize};

/// The share of months that ALPS needs a price in.
const LEAST_PRESENT: f64 = 0.7;
/// A spread smaller than this share of its scale is rounding.
const FLAT: f64 = 1e-9;
const FEWEST_EARLIER_YEARS: usize = 3;
/// The months over which IFPA measures growth, each with its weight.
const GROWTH_SPANS: [(usize, f64); 2] = [(3, 0.4), (12, 0.6)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anomaly {
    Alps,
    Ifpa,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Normal,
    Stress,
    Alert,
    Crisis,
    ModeratelyHigh,
    AbnormallyHigh,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoScore {
    Short { years: usize, months: usize },
    Patchy { percent: usize },
    FirstOfItsMonth,
    Flat,
    NoBase { months_back: usize },
    FewYears { years: usize },
}

pub type Scored = Result<Score, NoScore>;

/// Both methods' scores of one month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub alps: Scored,
    pub ifpa: Scored,
}

impl Scores {
    pub(super) fn new(months: &[f64]) -> Scores {
        Scores { alps: Anomaly::Alps.score(months), ifpa: Anomaly::Ifpa.score(months) }
    }

    pub fn of(&self, anomaly: Anomaly) -> Scored {
        match anomaly {
            Anomaly::Alps => self.alps,
            Anomaly::Ifpa => self.ifpa,
        }
    }

    pub fn phase(&self, anomaly: Anomaly) -> Option<Phase> {
        self.of(anomaly).ok().map(|score| anomaly.phase(score.value))
    }
}

impl Anomaly {
    pub const ALL: [Anomaly; 2] = [Anomaly::Alps, Anomaly::Ifpa];

    /// Of the last of `months`: the monthly means from the first quote on, NaN where a month has none.
    pub fn score(self, months: &[f64]) -> Scored {
        let years = if self == Anomaly::Alps { 3 } else { 5 };
        if months.len() < 12 * years {
            return Err(NoScore::Short { years, months: months.len() });
        }
        if self == Anomaly::Alps { alps(months) } else { ifpa(months) }
    }

    pub fn phase(self, score: f64) -> Phase {
        match (self, score) {
            (Anomaly::Alps, 2.0..) => Phase::Crisis,
            (Anomaly::Alps, 1.0..) => Phase::Alert,
            (Anomaly::Alps, 0.25..) => Phase::Stress,
            (Anomaly::Ifpa, 1.0..) => Phase::AbnormallyHigh,
            (Anomaly::Ifpa, 0.5..) => Phase::ModeratelyHigh,
            _ => Phase::Normal,
        }
    }
}

impl Phase {
    /// How bad an alert it is; zero for none. Stress is too common to be one.
    pub fn level(self) -> u32 {
        match self {
            Phase::Crisis => 2,
            Phase::Alert | Phase::AbnormallyHigh => 1,
            _ => 0,
        }
    }
}

/// The prices of one calendar month.
#[derive(Clone, Copy, Default)]
struct Season {
    count: f64,
    times: f64,
    prices: f64,
}

/// The last residual of a regression on time and twelve month dummies, over the residuals' standard deviation.
///
/// The dummies only centre each calendar month, so the least-squares fit is the slope through the centred points.
/// That also holds for a crop that is never sold in some months, whose dummies would be empty.
fn alps(months: &[f64]) -> Scored {
    let known = months.iter().copied().enumerate().filter(|(_, price)| !price.is_nan());
    let mut seasons = [Season::default(); 12];
    for (at, price) in known.clone() {
        let season = &mut seasons[at % 12];
        season.count += 1.0;
        season.times += at as f64;
        season.prices += price;
    }
    let last = months.len() - 1;
    let present: f64 = seasons.iter().map(|season| season.count).sum();
    if present < LEAST_PRESENT * months.len() as f64 {
        return Err(NoScore::Patchy { percent: 100 * present as usize / months.len() });
    }
    if seasons[last % 12].count < 2.0 {
        return Err(NoScore::FirstOfItsMonth);
    }
    let centres = seasons.map(|season| (season.times / season.count, season.prices / season.count));
    let centre = |(at, price): (usize, f64)| (at as f64 - centres[at % 12].0, price - centres[at % 12].1);
    let centred = known.map(centre);
    let slope = centred.clone().map(|(x, y)| x * y).sum::<f64>() / centred.clone().map(|(x, _)| x * x).sum::<f64>();
    let residual = |(x, y): (f64, f64)| y - slope * x;
    let spread = (centred.map(|point| residual(point).powi(2)).sum::<f64>() / (present - 1.0)).sqrt();
    let price = months[last];
    if spread <= FLAT * price {
        return Err(NoScore::Flat);
    }
    let excess = residual(centre((last, price)));
    Ok(Score { value: excess / spread, price, usual: price - excess })
}

/// Compound monthly growth over 3 and 12 months, each against the same calendar month of every earlier year.
fn ifpa(months: &[f64]) -> Scored {
    let last = months.len() - 1;
    let mut score = Score { value: 0.0, price: months[last], usual: 0.0 };
    for (span, weight) in GROWTH_SPANS {
        let growth = |end: usize| (months[end] / months[end - span]).powf(1.0 / span as f64) - 1.0;
        if growth(last).is_nan() {
            return Err(NoScore::NoBase { months_back: span });
        }
        let years = (span..=last).rev().step_by(12).skip(1);
        let earlier: Vec<f64> = years.map(growth).filter(|growth| !growth.is_nan()).collect();
        if earlier.len() < FEWEST_EARLIER_YEARS {
            return Err(NoScore::FewYears { years: earlier.len() });
        }
        let (usual, spread) = weighted_by_year(&earlier);
        if spread <= FLAT {
            return Err(NoScore::Flat);
        }
        score.value += weight * (growth(last) - usual) / spread;
        score.usual += weight * months[last - span] * (1.0 + usual).powi(span as i32);
    }
    Ok(score)
}

/// The mean and standard deviation of values that come newest first, the oldest weighing 1 and the newest n.
fn weighted_by_year(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let total = count * (count + 1.0) / 2.0;
    let weighted = values.iter().rev().zip(1..).map(|(&value, weight)| (value, f64::from(weight) / total));
    let centre: f64 = weighted.clone().map(|(value, weight)| weight * value).sum();
    let variance: f64 = weighted.map(|(value, weight)| weight * (value - centre).powi(2)).sum();
    (centre, (variance * count / (count - 1.0)).sqrt())
}
