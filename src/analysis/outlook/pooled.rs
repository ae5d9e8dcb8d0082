//! The model across series: a robust regression of the structural model's errors on what that model cannot see,
//! above all the latest quotes against the period's mean.

use super::sheet::Sheet;
use crate::methods::least_squares::{LeastSquares, dot};
use crate::methods::stats::mean;
use crate::methods::timeseries::present;

/// A ridge regression toward a prior, so that a store with one short series still gets sensible coefficients.
/// Inputs and targets are in units of a usual error.
pub struct Regression<const N: usize> {
    prior: [f64; N],
    coefficients: [f64; N],
    strength: f64,
    squares: LeastSquares,
    /// The sum of the errors since the last refit, the sum of the squares of such sums, and of all single errors.
    batch: f64,
    batch_squares: f64,
    single_squares: f64,
}

impl<const N: usize> Regression<N> {
    /// The prior counts as much as `strength` independent rows.
    pub fn new(prior: [f64; N], strength: f64) -> Regression<N> {
        let squares = LeastSquares::new(N);
        Regression {
            prior,
            coefficients: prior,
            strength,
            squares,
            batch: 0.0,
            batch_squares: 1.0,
            single_squares: 1.0,
        }
    }

    pub fn learn(&mut self, inputs: &[f64; N], target: f64) {
        let error = target - self.predict(inputs);
        // Weights that fall with the error make this a regression on absolute errors.
        let weight = 1.0 / error.abs().max(0.5);
        self.squares.add_weighted(inputs, target - dot(&self.prior, inputs), weight);
        self.batch += error * weight;
        self.single_squares += (error * weight).powi(2);
    }

    /// To be called after the rows of each date. A hundred onion markets that move as one are one lesson, not a
    /// hundred, so the ridge grows with how much the errors of a date agree.
    pub fn refit(&mut self) {
        self.batch_squares += std::mem::take(&mut self.batch).powi(2);
        let agreement = (self.batch_squares / self.single_squares).max(1.0);
        if let Some(fit) = self.squares.solve(self.strength * agreement) {
            self.coefficients = std::array::from_fn(|at| self.prior[at] + fit.coefficients[at]);
        }
    }

    pub fn predict(&self, inputs: &[f64; N]) -> f64 {
        dot(&self.coefficients, inputs)
    }
}

const SIGNS: usize = 12;

pub fn regression() -> Regression<SIGNS> {
    let mut prior = [0.0; SIGNS];
    prior[0] = 0.9;
    Regression::new(prior, 50.0)
}

/// What a series showed at one period end, in units of its usual surprise.
#[derive(Clone, Copy, Default)]
pub struct Signs([f32; SIGNS]);

impl Signs {
    pub fn new(sheet: &Sheet, place: usize) -> Signs {
        let (prices, reading) = (&sheet.prices, &sheet.track.readings[place]);
        let standing = &prices.standings[place];
        if standing.gap > 0 || place == 0 {
            return Signs::default();
        }
        let spread = sheet.spread(place);
        let [last, few, week, fortnight] = standing.late.map(f64::from);
        let (expected, anomaly) = (f64::from(reading.path[0]), f64::from(reading.anomaly));
        let earlier_years = (1..=8).map_while(|years| place.checked_sub(sheet.settings.years(years)));
        let usual: Vec<f64> = earlier_years.map(|at| f64::from(prices.standings[at].late[2])).collect();
        let above =
            |periods: usize| standing.level - mean(&present(&prices.logs[place.saturating_sub(periods)..place]));
        let change = standing.level - prices.standings[place - 1].level;
        // Part of a late rise is the rise that was expected anyway, or the one that the mean already shows.
        let foreseen = if standing.late == [0.0; 4] { 0.0 } else { 0.3 * expected + 0.15 * change };
        let signs = [
            0.5 * last + 0.3 * few + 0.2 * week - foreseen,
            last,
            few,
            week,
            fortnight,
            mean(&usual),
            expected,
            change,
            above(4) / 2.0,
            anomaly,
            anomaly * (anomaly.abs() / spread).min(3.0) / 2.0,
            0.04 / sheet.settings.year(),
        ];
        Signs(signs.map(|sign| if sign.is_nan() { 0.0 } else { (sign / spread).clamp(-6.0, 6.0) as f32 }))
    }

    /// The regression's inputs for one step: late news lasts as long as the series' surprises do, and drift adds up.
    pub fn inputs(&self, sheet: &Sheet, place: usize, step: usize) -> [f64; SIGNS] {
        let mut inputs = self.0.map(f64::from);
        inputs[0] *= f64::from(sheet.track.readings[place].carry[step]).clamp(0.0, 1.2);
        inputs[SIGNS - 1] *= (step + 1) as f64;
        inputs
    }
}
