//! The paper's steps for one series: decomposition, unit-root tests, correlations, and the fitted models with their
//! errors. The default needs none of them, so they are worked out only when someone looks.

use serde::{Deserialize, Serialize};

use super::basis::RECORD_YEARS;
use super::means::Means;
use super::{Fitted, Model, Outlook, Record, Settings};
use crate::analysis::Progress;
use crate::market::{Day, Every, Series};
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

    /// Whether each of ADF and KPSS finds the series stationary, at 5%. None if either cannot be run.
    pub fn verdicts(&self) -> Option<[bool; 2]> {
        Some([self.adf?.p_value < 0.05, self.kpss?.p_value >= 0.05])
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
    /// In Hyndman's notation.
    pub ets: Option<String>,
    /// The outlook's `record` and `last_test`, with every model in them.
    pub record: Record,
    pub last_test: Record,
}

/// One period's mean, as the product of a trend, a season and a remainder.
pub struct Parts {
    pub period: Day,
    pub mean: f64,
    pub trend: f64,
    pub season: f64,
    pub remainder: f64,
}

impl Diagnostics {
    /// Empty for under two years.
    pub fn parts(&self, every: Every) -> Vec<Parts> {
        let Some(Decomposition { trend, season, remainder }) = &self.decomposition else { return Vec::new() };
        let parts = |(at, log): (usize, &f64)| Parts {
            period: every.start(every.period(self.first) + at as i32),
            mean: log.exp(),
            trend: trend[at].exp(),
            season: season[at % season.len()].exp(),
            remainder: remainder[at].exp(),
        };
        self.logs.iter().enumerate().map(parts).collect()
    }

    pub fn new(series: &Series, outlook: &Outlook, progress: &Progress) -> Diagnostics {
        let settings = outlook.settings;
        let means = Means::new(series, settings, outlook.origin);
        let fitted = Fitted::default().extend(&means, progress);
        let year = settings.years(1);
        let count = means.logs.len();
        let start = count.saturating_sub(settings.years(YEARS[usize::from(year > 12)]));
        let currency = series.scale_on(outlook.origin).ln();
        let logs: Vec<f64> = means.logs[start..].iter().map(|log| log + currency).collect();
        let changes = difference(&logs, 1);
        let lags = LAGS.min(changes.len() / 2);
        let last = count.saturating_sub(1);
        let tested = last.checked_sub(Settings::USUAL_HORIZON);
        let recorded = last.saturating_sub(settings.years(RECORD_YEARS))..last;
        Diagnostics {
            first: settings.every.start(means.first + start as i32),
            decomposition: decompose(&logs, year),
            levels: Stationarity::of(&logs),
            changes: Stationarity::of(&changes),
            acf: acf(&changes, lags),
            pacf: pacf(&changes, lags),
            chance: 1.96 / (present(&changes).len().max(1) as f64).sqrt(),
            arima: ArimaFit::new(&fitted, &means, last),
            ets: fitted.fits(last).and_then(|fits| Some(fits.ets.as_ref()?.name())),
            record: with_fitted(&outlook.record, series, &means, &fitted, recorded),
            last_test: with_fitted(&outlook.last_test, series, &means, &fitted, tested),
            logs,
        }
    }
}

impl ArimaFit {
    fn new(fitted: &Fitted, means: &Means, place: usize) -> Option<ArimaFit> {
        let fits = fitted.fits(place)?;
        let arima = fits.arima.as_ref()?;
        let residuals = arima.residuals(&fits.adjusted(&means.logs));
        let parameters = arima.order.lengths().iter().sum::<usize>();
        let lags = LAGS.min(present(&residuals).len() / 5).max(parameters + 3);
        Some(ArimaFit {
            name: arima.name(),
            fitted: means.settings.every.end(means.first + fits.end as i32),
            coefficients: arima.coefficients(),
            log_likelihood: arima.log_likelihood,
            aicc: arima.aicc,
            ljung_box: ljung_box(&residuals, lags, parameters),
        })
    }
}

/// Adds the errors of `Model::FITTED` from the ends of `places`, unless the record has them already.
fn with_fitted(
    record: &Record,
    series: &Series,
    means: &Means,
    fitted: &Fitted,
    places: impl IntoIterator<Item = usize>,
) -> Record {
    let mut record = record.clone();
    let settings = means.settings;
    if settings.model.is_fitted() {
        return record;
    }
    for place in places.into_iter().filter(|&place| means.can_forecast(place)) {
        let origin = settings.every.end(means.first + place as i32);
        for step in 0..settings.longest_horizon() {
            let Some(outcome) = means.outcome(place, step) else { continue };
            let actual = means.prices[place + step + 1] * series.scale_on(origin);
            for model in Model::FITTED {
                if let Some(forecast) = fitted.forecast(model, means, place, step) {
                    record.at(origin, step + 1).add_error(model, outcome - forecast, actual);
                }
            }
        }
    }
    record
}
