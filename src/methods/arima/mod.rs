//! Seasonal ARIMA by exact likelihood. NaN marks a missing value.

mod arma;
mod filter;
mod order;
mod search;

use serde::{Deserialize, Serialize};

use super::stats::mean;
use super::timeseries::{
    Parameter, aicc, difference, fill_gaps, from_partials, levenberg_marquardt, log_likelihood, present,
};
use arma::{Arma, multiply};
pub use filter::Filter;
pub use order::{BadOrder, Order};

/// Every partial autocorrelation stays within this, which keeps a model stationary and invertible.
const LIMIT: f64 = 0.995;
const PRECISE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arima {
    pub order: Order,
    pub period: usize,
    /// The partial autocorrelations of the AR, MA, seasonal AR and seasonal MA parts.
    partials: [Vec<f64>; 4],
    /// The mean of the differenced series, where the model has one.
    pub constant: Option<f64>,
    pub log_likelihood: f64,
    pub aicc: f64,
}

impl Arima {
    /// With a mean only if nothing is differenced, as in R. None for too few values.
    pub fn fit(values: &[f64], order: Order, period: usize) -> Option<Arima> {
        let blank = Arima::blank(period).reshaped(order, order.d + order.seasonal_d == 0);
        let changes = order.difference(&fill_gaps(values, period), period);
        blank.fit_changes(&changes, 1e-5)?.polish(values, PRECISE)
    }

    fn blank(period: usize) -> Arima {
        let (order, partials) = Default::default();
        Arima { order, period, partials, constant: None, log_likelihood: f64::NAN, aicc: f64::INFINITY }
    }

    /// Another order that starts from this model's estimates.
    fn reshaped(&self, order: Order, constant: bool) -> Arima {
        let mut partials = self.partials.clone();
        partials.iter_mut().zip(order.lengths()).for_each(|(part, length)| part.resize(length, 0.0));
        Arima { order, partials, constant: constant.then(|| self.constant.unwrap_or(f64::NAN)), ..*self }
    }

    fn at(&self, point: &[f64]) -> Arima {
        let mut model = self.clone();
        model.partials.iter_mut().flatten().chain(&mut model.constant).zip(point).for_each(|(slot, new)| *slot = *new);
        model
    }

    /// `surprises` gives a model's standardised one-step errors and the sum of their log variances.
    fn maximise(&self, tolerance: f64, surprises: impl Fn(&Arima, &mut Vec<f64>) -> f64) -> Option<Arima> {
        let partials = self.partials.iter().flatten().map(|&start| Parameter { start, low: -LIMIT, high: LIMIT });
        let parameters: Vec<Parameter> = partials.chain(self.constant.map(Parameter::free)).collect();
        let mut errors = Vec::new();
        surprises(self, &mut errors);
        let count = Some(errors.len()).filter(|&count| count > parameters.len() + 2)?;
        // Scaled by the geometric mean of their deviations, the errors' sum of squares is the likelihood.
        let (best, squares) = levenberg_marquardt(&parameters, tolerance, |point, errors| {
            let scale = (surprises(&self.at(point), errors) / (2 * count) as f64).exp();
            errors.iter_mut().for_each(|error| *error *= scale);
        });
        let log_likelihood = log_likelihood(squares, count);
        let aicc = aicc(log_likelihood, parameters.len() + 1, count);
        squares.is_finite().then(|| Arima { log_likelihood, aicc, ..self.at(&best) })
    }

    /// The quick way, for a differenced series without gaps.
    fn fit_changes(mut self, changes: &[f64], tolerance: f64) -> Option<Arima> {
        self.constant = self.constant.map(|start| if start.is_nan() { mean(changes) } else { start });
        self.maximise(tolerance, |model, errors| model.arma().surprises(changes, model.constant.unwrap_or(0.0), errors))
    }

    /// The exact likelihood of the values that are there.
    fn polish(self, values: &[f64], tolerance: f64) -> Option<Arima> {
        if present(values).len() == values.len() {
            let changes = self.order.difference(values, self.period);
            return self.fit_changes(&changes, tolerance);
        }
        self.maximise(tolerance, |model, errors| {
            let mut filter = model.filter();
            let surprises = values.iter().filter_map(|&value| filter.take(value));
            let log_variances = surprises.map(|(error, variance)| {
                errors.push(error / variance.sqrt());
                variance.ln()
            });
            log_variances.sum()
        })
    }

    fn arma(&self) -> Arma {
        let factor = |part: usize, gap: usize| {
            let mut polynomial = vec![0.0; self.partials[part].len() * gap + 1];
            polynomial[0] = 1.0;
            for (lag, weight) in from_partials(&self.partials[part]).into_iter().enumerate() {
                polynomial[(lag + 1) * gap] = -weight;
            }
            polynomial
        };
        let [ar, ma] = [0, 1].map(|part| multiply(&factor(part, 1), &factor(part + 2, self.period)));
        Arma { ar, ma }
    }

    /// Named and signed as in R: ar1, ma1, sar1, sma1, then the mean or the drift a period.
    pub fn coefficients(&self) -> Vec<(String, f64)> {
        let parts = [("ar", 1.0), ("ma", -1.0), ("sar", 1.0), ("sma", -1.0)].into_iter().zip(&self.partials);
        let named = parts.flat_map(|((name, sign), partials)| {
            (1..).zip(from_partials(partials)).map(move |(lag, weight)| (format!("{name}{lag}"), sign * weight))
        });
        let name = if self.order.d + self.order.seasonal_d == 0 { "mean" } else { "drift" };
        named.chain(self.constant.map(|_| (name.into(), self.slope()))).collect()
    }

    /// The constant as a level, or as a rise for each period.
    fn slope(&self) -> f64 {
        self.constant.unwrap_or(0.0) / if self.order.seasonal_d > 0 { self.period as f64 } else { 1.0 }
    }

    /// To be given the values one by one, from the first that was fitted.
    pub fn filter(&self) -> Filter {
        let differences = self.order.differences(self.period);
        let line = if differences.len() == 1 { (self.slope(), 0.0) } else { (0.0, self.slope()) };
        Filter::new(&self.arma(), &differences, line)
    }

    pub fn forecast(&self, values: &[f64], steps: usize) -> Vec<f64> {
        let mut filter = self.filter();
        for &value in values {
            filter.take(value);
        }
        filter.forecast(steps)
    }

    /// One-step errors, brought to equal variance. NaN for a missing value and for those that differencing uses up.
    pub fn residuals(&self, values: &[f64]) -> Vec<f64> {
        let mut filter = self.filter();
        let scaled = |(error, variance): (f64, f64)| error / variance.sqrt();
        values.iter().map(|&value| filter.take(value).map_or(f64::NAN, scaled)).collect()
    }

    /// "ARIMA(1,1,0)(1,1,0)[12]"
    pub fn name(&self) -> String {
        let Order { p, d, q, seasonal_p, seasonal_d, seasonal_q } = self.order;
        let season = format!("({seasonal_p},{seasonal_d},{seasonal_q})[{}]", self.period);
        format!("ARIMA({p},{d},{q}){}", if self.order.is_seasonal() { &season } else { "" })
    }
}

impl Order {
    fn lags(self, period: usize) -> impl Iterator<Item = usize> {
        std::iter::repeat_n(period, self.seasonal_d).chain(std::iter::repeat_n(1, self.d))
    }

    pub fn difference(self, values: &[f64], period: usize) -> Vec<f64> {
        self.lags(period).fold(values.to_vec(), |values, lag| difference(&values, lag))
    }

    /// The differencing as a polynomial in the lag.
    fn differences(self, period: usize) -> Vec<f64> {
        self.lags(period).fold(vec![1.0], |product, lag| {
            let mut factor = vec![0.0; lag + 1];
            (factor[0], factor[lag]) = (1.0, -1.0);
            multiply(&product, &factor)
        })
    }
}
