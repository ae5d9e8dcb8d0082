//! One series' outlook. It holds every horizon; a view shows as many as were asked for.

use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::{Diagnostics, Ledger, Model, Record, Season, Settings, Step};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Periods, SeriesId, words};

/// The record covers the forecasts of this many years.
const RECORD_YEARS: usize = 5;
/// The complete periods that are kept for a chart.
const RECENT: usize = 60;

/// What was expected of a period on the eve of it, and what came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub step: Step,
    /// The period's mean, or its mean so far.
    pub actual: f64,
    pub complete: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outlook {
    pub series: String,
    pub product: String,
    pub unit: String,
    pub settings: Settings,
    pub origin: Day,
    /// The series stopped over a year before its market did, so this is its outlook as of then.
    pub ended: bool,
    /// Without the periods in which the product is never sold.
    pub steps: Vec<Step>,
    /// Means up to the last complete period, in the currency of the origin.
    pub recent: Periods,
    /// The last complete period, then the current one, where each has a price and had a forecast.
    pub checks: Vec<Check>,
    pub season: Option<Season>,
    pub record: Record,
    /// The paper's test: the newest forecast whose six outcomes are all known.
    pub last_test: Record,
    /// The default's weights, averaged over the usual horizons.
    pub weights: Vec<(Model, f64)>,
    pub notes: Vec<String>,
    pub diagnostics: Diagnostics,
}

/// What lists need of an outlook, without reading all of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Glance {
    pub settings: Settings,
    pub origin: Day,
    pub ended: bool,
    /// Each horizon with its change from the latest complete mean, as a fraction.
    pub changes: Vec<(usize, f32)>,
    pub checks: Vec<Check>,
}

impl Settings {
    /// The horizon to speak of first: the period under way at `origin`, until half of it has gone.
    pub fn leading(&self, origin: Day) -> usize {
        let begun = self.every.start(self.every.period(origin + 1));
        1 + usize::from(2 * (origin + 1 - begun) > self.every.days())
    }
}

impl Outlook {
    pub fn glance(&self) -> Glance {
        let latest = self.latest().map_or(f64::NAN, |(_, mean)| mean);
        let changes = self.steps.iter().map(|step| (step.horizon, (step.forecast / latest - 1.0) as f32)).collect();
        Glance { settings: self.settings, origin: self.origin, ended: self.ended, changes, checks: self.checks.clone() }
    }

    /// The step to speak of first, up to `horizon`.
    pub fn headline(&self, horizon: usize) -> Option<&Step> {
        let steps = self.up_to(horizon);
        steps.iter().find(|step| step.horizon >= self.settings.leading(self.origin)).or(steps.first())
    }

    pub fn up_to(&self, horizon: usize) -> &[Step] {
        &self.steps[..self.steps.partition_point(|step| step.horizon <= horizon)]
    }

    /// The first day of the period at `horizon`.
    pub fn period(&self, horizon: usize) -> Day {
        let every = self.settings.every;
        every.start(every.period(self.origin + 1) + horizon as i32 - 1)
    }

    /// The newest complete period with a price, and its mean.
    pub fn latest(&self) -> Option<(Day, f64)> {
        let at = self.recent.means.iter().rposition(|mean| !mean.is_nan())?;
        Some((self.recent.start(at), self.recent.means[at]))
    }
}

impl Ledger<'_> {
    pub fn outlook(&self, series: SeriesId) -> Outcome<Outlook> {
        let (number, index) = self.seat(series)?;
        let (pool, settings) = (&self.pools[number], self.settings);
        let sheet = &pool.sheets[index];
        let (prices, origin) = (&sheet.prices, sheet.origin);
        let place = pool.base(index, origin)?;
        let period = prices.first + place as i32;
        let factor = pool.factor(index, origin);
        let start = (place + 1).saturating_sub(RECENT);
        let means = prices.logs[start..=place].iter().map(|log| log.exp() * factor).collect();
        let tested = period - Settings::USUAL_HORIZON as i32;
        let lessons = (0..Settings::USUAL_HORIZON).map(|step| pool.lesson(index, place, step).shares);
        let weight = |at: usize| lessons.clone().map(|shares| shares[at]).sum::<f64>() / lessons.len() as f64;
        Ok(Outlook {
            series: sheet.series.name.clone(),
            product: sheet.series.key.product.clone(),
            unit: sheet.series.key.price_unit(),
            settings,
            origin,
            ended: sheet.ended,
            steps: pool.steps(index, place, origin, self.midways.get(&(number, origin))),
            recent: Periods { every: settings.every, first: prices.first + start as i32, means },
            checks: pool.checks(index, place),
            season: Season::new(prices.quotes().until(Every::Month.start(Every::Month.period(origin + 1)) - 1)),
            record: pool.record(index, period - settings.years(RECORD_YEARS) as i32..=period, period),
            last_test: pool.record(index, tested..=tested, period),
            weights: Model::MEMBERS.into_iter().enumerate().map(|(at, model)| (model, weight(at))).collect(),
            notes: pool.notes(index, place),
            diagnostics: Diagnostics::new(sheet, place, factor),
        })
    }
}

impl Pool<'_> {
    fn checks(&self, index: usize, place: usize) -> Vec<Check> {
        let sheet = &self.sheets[index];
        let (prices, every) = (&sheet.prices, sheet.settings.every);
        let check = |period: i32| {
            let (eve, complete) = (every.start(period) - 1, every.end(period) <= sheet.origin);
            let from = self.base(index, eve).ok().filter(|_| complete || sheet.series.key.every < every)?;
            let step = self.steps(index, from, eve, None).first().copied().filter(|step| step.horizon == 1)?;
            let mean = prices.quotes().between(eve + 1, every.end(period).min(sheet.origin)).mean()?;
            Some(Check { step, actual: mean * prices.factor(eve), complete })
        };
        [place, place + 1].into_iter().filter_map(|at| check(prices.first + at as i32)).collect()
    }

    fn notes(&self, index: usize, place: usize) -> Vec<String> {
        let sheet = &self.sheets[index];
        let (prices, settings, rhythm) = (&sheet.prices, sheet.settings, sheet.series.key.every);
        let (standing, unit) = (&prices.standings[place], settings.every.name());
        let (newest, _) = prices.raw.until(sheet.origin).last().unwrap_or_default();
        let mut notes = Vec::new();
        if sheet.ended {
            notes.push(format!("Last quoted {}; this is the outlook as of then.", rhythm.label(newest)));
        } else if standing.gap > 0 && settings.every.period(newest) <= prices.first + place as i32 {
            notes.push(format!("No quote since {}.", rhythm.label(newest)));
        }
        if let Some(day) = prices.doubted(sheet.origin).filter(|_| rhythm == Every::Day) {
            notes.push(format!("The quote of {} looks like a slip and is left out.", rhythm.label(day)));
        }
        let lately = sheet.origin - 3 * 365..=sheet.origin;
        if let Some(rebase) = prices.rebases.iter().rfind(|rebase| lately.contains(&rebase.day)) {
            let when = rhythm.label(rebase.began);
            notes.push(format!("The currency or unit changed ({when}); older prices are rescaled."));
        }
        if sheet.still(place) {
            notes.push(format!("The price has not moved for {}.", words::counted(standing.unmoved, unit)));
        } else if standing.known < settings.years(2) {
            notes.push(format!(
                "Only {} of prices, so little is known of its season.",
                words::counted(standing.known, unit)
            ));
        }
        notes
    }
}
