//! How every model has done, from period ends at which the chosen one had a forecast.

use std::ops::{AddAssign, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::panel::Case;
use super::pool::Pool;
use super::projection::Projection;
use super::{Model, Step};
use crate::market::Day;

/// Fewer scored forecasts than this are no record.
const FEWEST_SCORED: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    pub count: usize,
    /// The sums of absolute log errors, and of squared errors in price.
    absolute: f64,
    squared: f64,
}

impl Errors {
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
pub struct Score {
    /// In the order of `Model::ALL`.
    errors: [Errors; Model::ALL.len()],
    /// The chosen model's outcomes, and those that its 80% and 95% bands held.
    pub count: usize,
    pub held: [usize; 2],
    /// Those above the 80% band.
    above: usize,
    /// The sum of the logs of the outcomes over the forecasts.
    excess: f64,
}

impl Score {
    pub fn of(&self, model: Model) -> Errors {
        self.errors[model as usize]
    }

    /// `error` is the log of `actual` over the forecast.
    pub(super) fn add_error(&mut self, model: Model, error: f64, actual: f64) {
        let squared = (actual * (-error).exp_m1()).powi(2);
        self.errors[model as usize] += Errors { count: 1, absolute: error.abs(), squared };
    }

    pub(super) fn add_outcome(&mut self, step: &Step, actual: f64) {
        self.count += 1;
        self.held.iter_mut().zip(step.holds(actual)).for_each(|(count, held)| *count += usize::from(held));
        self.above += usize::from(actual > step.high80);
        self.excess += (actual / step.forecast).ln();
    }

    pub fn is_enough(&self) -> bool {
        self.count >= FEWEST_SCORED
    }

    /// The shares of outcomes inside the 80% and the 95% band.
    pub fn coverage(&self) -> [f64; 2] {
        self.held.map(|held| held as f64 / self.count as f64)
    }

    /// The shares of outcomes below and above the 80% band.
    pub fn misses(&self) -> [f64; 2] {
        [self.count - self.held[0] - self.above, self.above].map(|missed| missed as f64 / self.count as f64)
    }

    /// The baseline with the least error, if `model` has not beaten it.
    pub fn unbeaten(&self, model: Model) -> Option<Model> {
        let error = |model: Model| self.of(model).mean();
        let rivals = Model::BASELINES.into_iter().filter(|&rival| rival != model && self.of(rival).count > 0);
        rivals.min_by(|&a, &b| error(a).total_cmp(&error(b))).filter(|&best| error(best) <= error(model))
    }

    /// How far outcomes were above the forecasts on average, as a fraction, if nearly all the error was on one side.
    pub fn bias(&self, model: Model) -> Option<f64> {
        const ONE_SIDED: f64 = 0.7;
        const NOTICEABLE: f64 = 0.03;
        let mean = self.excess / self.count as f64;
        (self.is_enough() && mean.abs() >= NOTICEABLE.max(ONE_SIDED * self.of(model).mean())).then(|| mean.exp_m1())
    }
}

impl AddAssign<&Score> for Score {
    fn add_assign(&mut self, other: &Score) {
        self.errors.iter_mut().zip(other.errors).for_each(|(own, other)| *own += other);
        self.count += other.count;
        self.held = [0, 1].map(|band| self.held[band] + other.held[band]);
        self.above += other.above;
        self.excess += other.excess;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The first origin that was scored.
    pub since: Option<Day>,
    pub horizons: Vec<Score>,
}

impl Record {
    /// Horizons 1 to `horizon` together.
    pub fn up_to(&self, horizon: usize) -> Score {
        let mut sum = Score::default();
        self.horizons.iter().take(horizon).for_each(|score| sum += score);
        sum
    }

    pub(super) fn at(&mut self, origin: Day, horizon: usize) -> &mut Score {
        self.since = Some(self.since.map_or(origin, |since| since.min(origin)));
        self.horizons.resize(self.horizons.len().max(horizon), Score::default());
        &mut self.horizons[horizon - 1]
    }

    pub(super) fn merge(&mut self, other: &Record) {
        let Some(since) = other.since else { return };
        (1..).zip(&other.horizons).for_each(|(horizon, score)| *self.at(since, horizon) += score);
    }
}

impl Pool<'_> {
    /// A member's forecasts from the ends of `periods`.
    pub fn past(&self, index: usize, periods: RangeInclusive<i32>) -> impl Iterator<Item = (Case<'_>, Projection)> {
        let member = &self.panel.members[index];
        let own = member.means.periods();
        let periods = own.start.max(*periods.start())..=(own.end - 1).min(*periods.end());
        let cases = periods.filter_map(move |period| self.panel.case(index, period));
        cases.filter_map(|case| Some((case, self.projection(case)?)))
    }

    /// Scores the forecasts from `origins` for those of the `targets` that have a price. The RMSE is in the currency
    /// of each origin.
    pub fn record(&self, index: usize, origins: RangeInclusive<i32>, targets: RangeInclusive<i32>) -> Record {
        let mut record = Record::default();
        for (case, projection) in self.past(index, origins) {
            let means = &case.member.means;
            let origin = projection.every.end(projection.period);
            let currency = case.member.series.scale_on(origin);
            for step in projection.steps().filter(|step| targets.contains(&(case.period() + step.horizon as i32))) {
                let Some(outcome) = means.outcome(case.place, step.horizon - 1) else { continue };
                let actual = means.prices[case.place + step.horizon];
                let score = record.at(origin, step.horizon);
                score.add_outcome(&step, actual);
                for model in Model::ALL {
                    if let Some(forecast) = self.forecast(model, case, step.horizon - 1) {
                        score.add_error(model, outcome - forecast, actual * currency);
                    }
                }
            }
        }
        record
    }
}
