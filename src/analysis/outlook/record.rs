//! How every model has done, from period ends at which the chosen one had a forecast.

use std::ops::{AddAssign, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::Model;
use super::pool::Pool;
use crate::market::Day;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    pub count: usize,
    /// The sums of absolute log errors, and of squared errors in price.
    absolute: f64,
    squared: f64,
}

impl Errors {
    pub fn add(&mut self, forecast: f64, actual: f64) {
        *self += Errors { count: 1, absolute: (actual / forecast).ln().abs(), squared: (actual - forecast).powi(2) };
    }

    /// The mean absolute log error: 0.2 is about 20%. NaN for none.
    pub fn mean(&self) -> f64 {
        self.absolute / self.count as f64
    }

    /// In the series' own currency.
    pub fn rmse(&self) -> f64 {
        (self.squared / self.count as f64).sqrt()
    }
}

impl AddAssign for Errors {
    fn add_assign(&mut self, other: Errors) {
        self.count += other.count;
        self.absolute += other.absolute;
        self.squared += other.squared;
    }
}

/// The scores of one horizon, or of several together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// In the order of `Model::ALL`.
    errors: [Errors; Model::ALL.len()],
    /// The outcomes that the chosen model's 80% and 95% bands held.
    pub held: [usize; 2],
}

impl Tally {
    pub fn of(&self, model: Model) -> Errors {
        self.errors[model as usize]
    }

    pub fn add(&mut self, model: Model, forecast: f64, actual: f64) {
        self.errors[model as usize].add(forecast, actual);
    }

    pub fn hold(&mut self, held: [bool; 2]) {
        self.held = [0, 1].map(|band| self.held[band] + usize::from(held[band]));
    }

    /// The shares of outcomes inside the bands, where `model` is the chosen one.
    pub fn coverage(&self, model: Model) -> [f64; 2] {
        self.held.map(|held| held as f64 / self.of(model).count as f64)
    }
}

impl AddAssign<&Tally> for Tally {
    fn add_assign(&mut self, other: &Tally) {
        self.errors.iter_mut().zip(other.errors).for_each(|(own, other)| *own += other);
        self.held = [0, 1].map(|band| self.held[band] + other.held[band]);
    }
}

/// A tally for each horizon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record(pub Vec<Tally>);

impl Record {
    /// Horizons 1 to `horizon` together.
    pub fn up_to(&self, horizon: usize) -> Tally {
        let mut sum = Tally::default();
        self.0.iter().take(horizon).for_each(|tally| sum += tally);
        sum
    }

    pub fn at(&mut self, horizon: usize) -> &mut Tally {
        self.0.resize(self.0.len().max(horizon), Tally::default());
        &mut self.0[horizon - 1]
    }
}

impl Pool<'_> {
    /// The period ends among `periods` that have a forecast, with their places.
    pub fn origins(&self, index: usize, periods: RangeInclusive<i32>) -> impl Iterator<Item = (Day, usize)> {
        let sheet = &self.sheets[index];
        let (first, count) = (sheet.prices.first, sheet.prices.logs.len() as i32);
        let ends = (first.max(*periods.start())..(first + count).min(sheet.last_complete().min(*periods.end()) + 1))
            .map(|period| sheet.settings.every.end(period));
        ends.filter_map(move |origin| Some((origin, self.base(index, origin).ok()?)))
    }

    /// Scores the forecasts from `periods` whose outcomes were complete by the end of period `known`. A forecast in
    /// one currency is not scored against a price in another.
    pub fn record(&self, index: usize, periods: RangeInclusive<i32>, known: i32) -> Record {
        let prices = &self.sheets[index].prices;
        let mut record = Record::default();
        for (origin, place) in self.origins(index, periods) {
            let standing = &prices.standings[place];
            for step in self.steps(index, place, origin, None) {
                let target = place + step.horizon;
                let scored = prices.first + target as i32 <= known && prices.outcome(place, step.horizon - 1).is_some();
                if !scored || prices.standings[target].factor != standing.factor {
                    continue;
                }
                let (tally, actual) = (record.at(step.horizon), prices.quoted[target]);
                tally.hold(step.holds(actual));
                for model in Model::ALL {
                    if let Some(change) = self.forecast(index, model, place, step.horizon - 1) {
                        tally.add(model, standing.price * change.exp(), actual);
                    }
                }
            }
        }
        record
    }
}
