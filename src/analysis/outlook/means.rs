//! A series' mean price by period, and how it stood at the end of each.

use super::Settings;
use crate::market::{Day, Every, Quotes, Series};

/// A series is forecast for this many months after its last quote, which outlasts `Freshness::Quiet`.
const FOLLOWED_MONTHS: usize = 14;
/// No forecast departs from the latest mean by more than this log change.
const FURTHEST: f64 = 4.0;

/// The last quote, and the means of the last few days and of some more, as log ratios to the period's mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Late {
    pub last: f64,
    pub few_days: f64,
    pub more_days: f64,
}

/// How things stood at the end of a period.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// The log of the latest known mean.
    pub level: f64,
    /// The latest quote, which forecasts are measured from.
    pub latest: f64,
    pub late: Late,
    /// Periods with a price so far, periods since the latest, and means in a row that equal the latest.
    pub known: usize,
    pub gap: usize,
    pub unmoved: usize,
}

impl Standing {
    /// From a log change against the latest mean. None if a model has broken down.
    pub fn change_from_latest(&self, from_mean: f64) -> Option<f64> {
        from_mean.is_finite().then(|| from_mean.clamp(-FURTHEST, FURTHEST) - self.late.last)
    }
}

/// A period's "place" is its index here, and a "step" is a horizon less one.
pub struct Means {
    pub settings: Settings,
    /// The number of the first period.
    pub first: i32,
    /// One for each complete period; NaN where it has no price.
    pub prices: Vec<f64>,
    pub logs: Vec<f64>,
    pub standings: Vec<Standing>,
}

impl Late {
    fn new(period: Quotes, mean: f64, every: Every) -> Late {
        let last_day = period.days[period.len() - 1];
        let over = |days: i32| (period.since(last_day + 1 - days).mean().unwrap_or(mean) / mean).ln();
        let [few, more] = if every == Every::Month { [3, 7] } else { [2, 3] };
        Late { last: over(1), few_days: over(few), more_days: over(more) }
    }
}

impl Means {
    /// Of the periods that are over at the end of `end`.
    pub fn new(series: &Series, settings: Settings, end: Day) -> Means {
        let every = settings.every;
        let complete = settings.complete_by(end);
        let quotes = series.history.until(every.end(complete));
        let mut periods = quotes.means(every);
        if !quotes.is_empty() {
            let followed = periods.means.len() + settings.months(FOLLOWED_MONTHS);
            periods.means.resize(followed.min((complete + 1 - periods.first) as usize), f64::NAN);
        }
        let mut standing = Standing::default();
        let stand = |(period, &mean): (i32, &f64)| {
            standing = if mean.is_nan() {
                Standing { gap: standing.gap + 1, ..standing }
            } else {
                let own = quotes.between(every.start(period), every.end(period));
                Standing {
                    level: mean.ln(),
                    latest: own.prices[own.len() - 1],
                    late: Late::new(own, mean, every),
                    known: standing.known + 1,
                    gap: 0,
                    unmoved: if mean.ln() == standing.level { standing.unmoved + 1 } else { 1 },
                }
            };
            standing
        };
        Means {
            settings,
            first: periods.first,
            standings: (periods.first..).zip(&periods.means).map(stand).collect(),
            logs: periods.means.iter().map(|mean| mean.ln()).collect(),
            prices: periods.means,
        }
    }

    pub fn periods(&self) -> std::ops::Range<i32> {
        self.first..self.first + self.logs.len() as i32
    }

    pub fn place(&self, period: i32) -> Option<usize> {
        usize::try_from(period - self.first).ok().filter(|&place| place < self.logs.len())
    }

    pub fn can_forecast(&self, place: usize) -> bool {
        let standing = &self.standings[place];
        standing.known >= self.settings.fewest() && standing.gap <= self.settings.months(FOLLOWED_MONTHS)
    }

    /// A price that has not moved for a year, or ever, is expected to stay.
    pub fn is_fixed(&self, place: usize) -> bool {
        let standing = &self.standings[place];
        standing.unmoved >= standing.known.min(self.settings.years(1))
    }

    /// The log change from the mean before, if this period has a price and is not the first. One that spans a gap is
    /// scaled to a single period, as a random walk's would be.
    pub fn change(&self, place: usize) -> Option<f64> {
        let before = &self.standings[place.checked_sub(1)?];
        let change = self.logs[place] - before.level;
        (!change.is_nan()).then(|| change / ((before.gap + 1) as f64).sqrt())
    }

    /// What came, as a log change from the latest price at `place`.
    pub fn outcome(&self, place: usize, step: usize) -> Option<f64> {
        let standing = &self.standings[place];
        let outcome = self.logs.get(place + step + 1)? - standing.level - standing.late.last;
        (!outcome.is_nan()).then_some(outcome)
    }
}
