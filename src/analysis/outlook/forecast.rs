//! A forecast in prices, or the reason why there is none.

use serde::{Deserialize, Serialize};

use super::midway::Midway;
use super::pool::Pool;
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, words};

/// The mean price expected in one period. All prices are above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// 1 for the first period that ends after the origin.
    pub horizon: usize,
    /// The period's first day.
    pub period: Day,
    pub forecast: f64,
    pub low80: f64,
    pub high80: f64,
    pub low95: f64,
    pub high95: f64,
}

impl Step {
    pub const PRICES: [&str; 5] = ["forecast", "low80", "high80", "low95", "high95"];

    pub fn prices(&self) -> [f64; 5] {
        [self.forecast, self.low80, self.high80, self.low95, self.high95]
    }

    /// Whether the 80% band and the 95% band hold `price`.
    pub fn holds(&self, price: f64) -> [bool; 2] {
        [self.low80..=self.high80, self.low95..=self.high95].map(|band| band.contains(&price))
    }
}

/// A band reaches at most this far, in log change: 150-fold already says that nothing is known.
const WIDEST: f64 = 5.0;

impl Pool<'_> {
    /// The place of the last period that is complete at `origin`, if a forecast can be made then.
    pub fn base(&self, index: usize, origin: Day) -> Outcome<usize> {
        let sheet = &self.sheets[index];
        let (prices, settings, every) = (&sheet.prices, sheet.settings, sheet.settings.every);
        let period = every.period(origin + 1) - 1;
        let place = sheet.origin_place(period).ok_or_else(|| {
            let known = prices.logs.iter().take((period + 1 - prices.first).max(0) as usize);
            Reason::Prose(match known.filter(|log| !log.is_nan()).count() {
                known if known < settings.fewest() => {
                    format!("needs {} of prices, has {known}", words::counted(settings.fewest(), every.name()))
                }
                _ => format!("has had no complete {every} for a year"),
            })
        })?;
        let rhythm = sheet.series.key.every;
        let seen = if rhythm == every { every.end(period) } else { origin };
        if let Some(day) = prices.doubted(seen).filter(|_| rhythm != Every::Day) {
            let when = rhythm.label(day);
            return Err(Reason::Prose(format!(
                "jumped eightfold or more ({when}); the next quote will tell a slip from a new currency or unit"
            )));
        }
        let unquoted = period - prices.standings[place].gap as i32 + 1..=period;
        if self.changeovers[index].iter().any(|changeover| unquoted.contains(changeover)) {
            return Err(Reason::Prose(format!("has had no complete {every} since its market changed currency")));
        }
        if self.forecast(index, settings.model, place, 0).is_none() {
            let model = settings.model;
            return Err(Reason::Prose(format!(
                "has too few {every}s in a row for {model}; the default model needs fewer"
            )));
        }
        Ok(place)
    }

    /// Periods in which the product is never sold are left out.
    pub fn steps(&self, index: usize, place: usize, origin: Day, midway: Option<&Midway>) -> Vec<Step> {
        let sheet = &self.sheets[index];
        let (prices, settings) = (&sheet.prices, sheet.settings);
        let standing = &prices.standings[place];
        let anchor = standing.price * (self.factor(index, origin) / standing.factor);
        let mut reaches = [0.0f64; 2];
        let step = |step: usize| {
            let updated = midway.and_then(|midway| midway.guess(self, index, place, step));
            if prices.off_season(place, place + step + 1, &settings) && !(step == 0 && updated.is_some()) {
                return None;
            }
            let guess = updated.or_else(|| self.guess(index, place, step))?;
            let forecast = anchor * guess.change.exp();
            // Each horizon's errors are learnt apart, so by chance a later one can look surer than an earlier.
            reaches = [0, 1].map(|band| guess.reaches[band].max(reaches[band]));
            let [near, far] = reaches.map(|reach| reach.min(WIDEST).exp());
            Some(Step {
                horizon: step + 1,
                period: settings.every.start(prices.first + (place + step + 1) as i32),
                forecast,
                low80: forecast / near,
                high80: forecast * near,
                low95: forecast / far,
                high95: forecast * far,
            })
        };
        (0..settings.longest_horizon()).filter_map(step).collect()
    }

    /// The currency in use at `origin`. A quote for a whole period counts only once that period is over.
    pub fn factor(&self, index: usize, origin: Day) -> f64 {
        let sheet = &self.sheets[index];
        let every = sheet.settings.every;
        let whole = sheet.series.key.every == every;
        sheet.prices.factor(if whole { every.start(every.period(origin + 1)) - 1 } else { origin })
    }
}
