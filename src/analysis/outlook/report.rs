//! One series' outlook. It holds every horizon; a view shows as many as were asked for.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::basis::Basis;
use super::origins::Origin;
use super::{Bases, Driver, Model, NoForecast, Origins, Record, Season, Settings, Step};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Freshness, Market, Periods, Series, SeriesId, SeriesKey};

/// The complete periods that are kept for a chart.
const RECENT: usize = 60;

/// The price that changes are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Latest {
    pub day: Day,
    pub price: f64,
    /// How often the series is quoted.
    pub every: Every,
}

impl Latest {
    /// By the end of `known`, and in the currency of that day.
    pub(super) fn of(series: &Series, known: Day) -> Option<Latest> {
        let (day, price) = series.history.until(known).last()?;
        Some(Latest { day, price: price * series.scale_on(known), every: series.key.every })
    }

    /// As a fraction.
    pub fn change_to(&self, step: &Step) -> f64 {
        step.forecast / self.price - 1.0
    }
}

/// What was expected of a period on the eve of it, and what came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub step: Step,
    /// The period's mean, or its mean so far.
    pub actual: f64,
    pub complete: bool,
}

impl Check {
    /// Outside the 95% band, and by enough to matter: a price that has stood still for years has a band so narrow
    /// that leaving it is no news.
    pub fn surprising(&self) -> bool {
        const NOTICEABLE: f64 = 0.05;
        !self.step.holds(self.actual)[1] && (self.actual / self.step.forecast - 1.0).abs() >= NOTICEABLE
    }
}

/// What a reader should know before acting on an outlook.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    Ended,
    Quiet,
    /// The newest quote, which is left out.
    Doubted(Day),
    /// A change of currency or unit.
    Rebased(Day),
    /// For this many periods.
    Fixed(usize),
    /// It has only this many periods.
    Young(usize),
    /// The forecast is held near the latest price, for want of a good record.
    NoSkill,
    /// The same, because the price is far outside its earlier range.
    Unprecedented,
}

/// Prices are in the currency of the origin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outlook {
    pub series: String,
    pub key: SeriesKey,
    pub settings: Settings,
    pub origin: Day,
    /// The series stopped over a year before its market did, so this is its outlook as of then.
    pub ended: bool,
    pub latest: Latest,
    /// Without the periods in which the product is never sold.
    pub steps: Vec<Step>,
    /// Means up to the last complete period.
    pub recent: Periods,
    /// The last complete period, then the current one, where each has a price and had a forecast.
    pub checks: Vec<Check>,
    pub season: Option<Season>,
    pub record: Record,
    /// How far the last year's outcomes were above their forecasts, as a fraction, if they were mostly on one side.
    pub bias: Option<f64>,
    /// The paper's test: the newest forecast whose six outcomes are all known.
    pub last_test: Record,
    /// By horizon: what each of `Driver::ALL` adds to the log change from the latest price.
    drivers: Vec<[f32; Driver::ALL.len()]>,
    pub notes: Vec<Note>,
}

/// What lists, alerts and bulletins need of an outlook, without reading all of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Glance {
    pub settings: Settings,
    pub origin: Day,
    pub ended: bool,
    pub latest: Latest,
    pub steps: Vec<Step>,
    pub checks: Vec<Check>,
    /// Whether its past forecasts have erred less than no change. None while they are too few to tell.
    pub beats_no_change: Option<bool>,
}

/// The first step from the leading horizon on, or else the only one that there is.
fn headline(steps: &[Step], settings: Settings, origin: Day) -> Option<&Step> {
    steps.iter().find(|step| step.horizon >= settings.leading(origin)).or(steps.first())
}

impl Glance {
    /// The step to speak of first.
    pub fn headline(&self) -> Option<&Step> {
        headline(&self.steps, self.settings, self.origin)
    }

    /// From the latest price, as a fraction.
    pub fn change(&self, step: &Step) -> f64 {
        self.latest.change_to(step)
    }
}

impl Outlook {
    pub fn glance(&self) -> Glance {
        let Outlook { settings, origin, ended, latest, .. } = *self;
        let score = self.record.up_to(Settings::USUAL_HORIZON);
        let beats_no_change =
            score.is_enough().then(|| score.of(settings.model).mean() < score.of(Model::Latest).mean());
        Glance {
            settings,
            origin,
            ended,
            latest,
            steps: self.steps.clone(),
            checks: self.checks.clone(),
            beats_no_change,
        }
    }

    /// The step to speak of first, up to `horizon`.
    pub fn headline(&self, horizon: usize) -> Option<&Step> {
        headline(self.up_to(horizon), self.settings, self.origin)
    }

    pub fn up_to(&self, horizon: usize) -> &[Step] {
        &self.steps[..self.steps.partition_point(|step| step.horizon <= horizon)]
    }

    pub fn step(&self, horizon: usize) -> Option<&Step> {
        self.steps.iter().find(|step| step.horizon == horizon)
    }

    /// The first day of the period at `horizon`.
    pub fn period(&self, horizon: usize) -> Day {
        self.settings.period(self.origin, horizon)
    }

    /// Why there is no step at `horizon`.
    pub fn out_of_season(&self, horizon: usize) -> NoForecast {
        let back = self.steps.iter().find(|step| step.horizon > horizon).map(|step| step.period);
        NoForecast::OutOfSeason { every: self.settings.every, back }
    }

    /// What does most for the change at `step`, if that change is large enough to need a reason.
    pub fn main_driver(&self, step: &Step) -> Option<Driver> {
        const NOTICEABLE: f64 = 0.03;
        let change = self.latest.change_to(step);
        let parts = self.drivers.get(step.horizon - 1).filter(|_| change.abs() >= NOTICEABLE)?;
        let toward = |driver: Driver| f64::from(parts[driver as usize]) * change.signum();
        Driver::ALL.into_iter().max_by(|&a, &b| toward(a).total_cmp(&toward(b)))
    }
}

impl Bases {
    pub fn outlooks(
        &self,
        market: &Market,
        origins: &Origins,
        ids: &[SeriesId],
    ) -> HashMap<SeriesId, Outcome<Outlook>> {
        let wanted: HashSet<&SeriesId> = ids.iter().collect();
        let series = market.series.par_iter().filter(|series| wanted.contains(&series.id));
        series.map(|series| (series.id, self.outlook(series, origins).map_err(Into::into))).collect()
    }

    /// `origins` are those that the bases were made with, or later ones with the same digest that they cover.
    pub fn outlook(&self, series: &Series, origins: &Origins) -> Result<Outlook, NoForecast> {
        let settings = origins.settings;
        let every = settings.every;
        let origin = origins.of(series.id)?;
        let basis = self
            .by_series
            .get(&(series.id, origin.period))
            .ok_or(NoForecast::NoQuotes)?
            .as_ref()
            .map_err(Clone::clone)?;
        if origin.old_currency {
            return Err(NoForecast::OldCurrency);
        }
        let period = basis.projection.period;
        // A quote for a whole period counts only once that period is over.
        let known = if series.key.every == every { every.end(period) } else { origin.day };
        let quotes = series.history.until(known);
        let currency = series.scale_on(known);
        let latest = Latest::of(series, known).ok_or(NoForecast::NoQuotes)?;
        let midway = self.midways.get(&(series.key.every, settings.quarter(period + 1)));
        let updated = midway.and_then(|midway| midway.update(&basis.projection, settings.model, quotes, known));
        let projection = updated.as_ref().unwrap_or(&basis.projection);

        let mut drivers = basis.drivers.clone();
        for ((parts, now), before) in drivers.iter_mut().zip(&projection.ahead).zip(&basis.projection.ahead) {
            parts[Driver::LatestQuotes as usize] += (now.change - before.change) as f32;
        }
        let mean = |period: i32| quotes.between(every.start(period), every.end(period)).mean();
        let first = every.period(quotes.days[0]).max(period + 1 - RECENT as i32);
        let means = (first..=period).map(|period| mean(period).map_or(f64::NAN, |mean| mean * currency)).collect();
        let check = |step: Step, complete| {
            Some(Check { step: step.scaled(currency), actual: mean(every.period(step.period))? * currency, complete })
        };
        let under_way = basis.projection.steps().next().and_then(|step| check(step, false));
        Ok(Outlook {
            series: series.name.clone(),
            key: series.key.clone(),
            settings,
            origin: origin.day,
            ended: origin.ended,
            latest,
            steps: projection.steps().map(|step| step.scaled(currency)).collect(),
            recent: Periods { every, first, means },
            checks: basis.previous.and_then(|step| check(step, true)).into_iter().chain(under_way).collect(),
            season: basis.season.clone(),
            record: basis.record.clone(),
            bias: basis.bias,
            last_test: basis.last_test.clone(),
            drivers,
            notes: notes(series, basis, settings, origin, known),
        })
    }
}

fn notes(series: &Series, basis: &Basis, settings: Settings, origin: Origin, known: Day) -> Vec<Note> {
    const REBASE_MENTIONED_DAYS: i32 = 3 * 365;
    /// Below this, a guard has taken enough from the forecast to be worth a word.
    const HELD_BACK: f64 = 0.5;
    let (last, price) = series.history.until(known).last().unwrap_or_default();
    let mut notes = Vec::new();
    if origin.ended {
        notes.push(Note::Ended);
    } else if Freshness::of(series.key.every, known - last) >= Freshness::Quiet {
        notes.push(Note::Quiet);
    }
    notes.extend(series.doubted_on(known).map(|doubt| Note::Doubted(doubt.day)));
    let lately = known - REBASE_MENTIONED_DAYS..=known;
    notes.extend(
        series.rebases.iter().rfind(|rebase| lately.contains(&rebase.day)).map(|rebase| Note::Rebased(rebase.day)),
    );
    if let Some(periods) = basis.fixed_for {
        notes.extend((price == basis.projection.latest).then_some(Note::Fixed(periods)));
    } else if basis.familiarity < HELD_BACK {
        notes.push(Note::Unprecedented);
    } else if basis.credit < HELD_BACK {
        notes.push(Note::NoSkill);
    } else if basis.known < settings.years(2) {
        notes.push(Note::Young(basis.known));
    }
    notes
}
