//! The paper's steps for one series: decomposition, unit-root tests, correlations and the fitted ARIMA model.

use serde::{Deserialize, Serialize};

use super::sheet::Sheet;
use crate::market::{Day, Every, words};
use crate::methods::timeseries::{
    Adf, Decomposition, Kpss, LjungBox, Terms, acf, adf, decompose, difference, kpss, ljung_box, pacf, present,
};

/// They cover at most this many years of months, or of weeks.
const YEARS: [usize; 2] = [12, 5];
const LAGS: usize = 24;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stationarity {
    pub adf: Option<Adf>,
    pub kpss: Option<Kpss>,
}

impl Stationarity {
    fn of(values: &[f64]) -> Stationarity {
        Stationarity { adf: adf(values, Terms::Constant), kpss: kpss(values, None) }
    }

    /// At 5%.
    pub fn verdict(&self) -> &'static str {
        match (self.adf.map(|adf| adf.p_value < 0.05), self.kpss.map(|kpss| kpss.p_value < 0.05)) {
            (Some(true), Some(false)) => "stationary",
            (Some(false), Some(true)) => "not stationary",
            (Some(_), Some(_)) => "tests disagree",
            _ => "cannot be tested",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArimaFit {
    pub name: String,
    /// The day that the orders and coefficients were chosen on.
    pub fitted: Day,
    pub coefficients: Vec<(String, f64)>,
    pub log_likelihood: f64,
    pub aicc: f64,
    /// Of the residuals up to the origin.
    pub ljung_box: Option<LjungBox>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostics {
    /// The first day of the first period.
    pub first: Day,
    /// The log means, in the currency of the origin.
    pub logs: Vec<f64>,
    pub decomposition: Option<Decomposition>,
    pub levels: Stationarity,
    pub changes: Stationarity,
    /// Of the changes, from lag 0.
    pub acf: Vec<f64>,
    pub pacf: Vec<f64>,
    /// Correlations smaller than this could be chance.
    pub chance: f64,
    pub arima: Option<ArimaFit>,
    pub ets: Option<String>,
}

impl Diagnostics {
    /// Each period with its log mean, and that mean's trend, season and remainder. Empty for under two years.
    pub fn parts(&self, every: Every) -> Vec<(Day, [f64; 4])> {
        let Some(Decomposition { trend, season, remainder }) = &self.decomposition else { return Vec::new() };
        let start = |at: usize| every.start(every.period(self.first) + at as i32);
        let parts = |(at, &log): (usize, &f64)| (start(at), [log, trend[at], season[at % season.len()], remainder[at]]);
        self.logs.iter().enumerate().map(parts).collect()
    }

    /// The fitted models, and what the Ljung-Box test makes of ARIMA's residuals.
    pub fn sentences(&self) -> Vec<String> {
        let Some(arima) = &self.arima else { return vec!["ARIMA could not be fitted to this series.".into()] };
        let named = |(name, value): &(String, f64)| format!("{name} {}", words::number(*value, 3));
        let [likelihood, aicc] = [arima.log_likelihood, arima.aicc].map(|value| words::number(value, 1));
        let figures = [format!("log-likelihood {likelihood}"), format!("AICc {aicc}")];
        let figures: Vec<String> = arima.coefficients.iter().map(named).chain(figures).collect();
        let fit = format!("{}, fitted on {}: {}.", arima.name, Every::Day.label(arima.fitted), figures.join(", "));
        let white = arima.ljung_box.map(|LjungBox { statistic, p_value, lags }| {
            let verdict = if p_value < 0.05 { "still hold a pattern" } else { "pass as noise" };
            format!("Its residuals {verdict}: Ljung-Box {statistic:.1} at {lags} lags, p {p_value:.3}.")
        });
        let ets = self.ets.as_ref().map(|name| format!("Exponential smoothing chose {name}."));
        [fit].into_iter().chain(white).chain(ets).collect()
    }

    pub(super) fn new(sheet: &Sheet, place: usize, factor: f64) -> Diagnostics {
        let (prices, settings) = (&sheet.prices, sheet.settings);
        let year = settings.years(1);
        let start = (place + 1).saturating_sub(settings.years(YEARS[usize::from(year > 12)]));
        let logs: Vec<f64> = prices.logs[start..=place].iter().map(|log| log + factor.ln()).collect();
        let changes = difference(&logs, 1);
        let fits = sheet.track.at(place).map(|(fits, _)| fits);
        let arima = fits.and_then(|fits| {
            let arima = fits.arima.as_ref()?;
            let residuals = arima.residuals(&fits.adjusted(&prices.logs[..=place]));
            let fitted = arima.order.lengths().iter().sum::<usize>();
            let lags = LAGS.min(present(&residuals).len() / 5).max(fitted + 3);
            Some(ArimaFit {
                name: arima.name(),
                fitted: settings.every.end(prices.first + fits.end as i32),
                coefficients: arima.coefficients(),
                log_likelihood: arima.log_likelihood,
                aicc: arima.aicc,
                ljung_box: ljung_box(&residuals, lags, fitted),
            })
        });
        let lags = LAGS.min(changes.len() / 2);
        Diagnostics {
            first: settings.every.start(prices.first + start as i32),
            decomposition: decompose(&logs, year),
            levels: Stationarity::of(&logs),
            changes: Stationarity::of(&changes),
            acf: acf(&changes, lags),
            pacf: pacf(&changes, lags),
            chance: 1.96 / (present(&changes).len().max(1) as f64).sqrt(),
            arima,
            ets: fits.and_then(|fits| Some(fits.ets.as_ref()?.name())),
            logs,
        }
    }
}
