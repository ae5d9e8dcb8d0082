//! The alerts that the level of a price gives: limits, suspect quotes and unusual months.

use super::alert::{CALM_DAYS, Episode, kept_for, steps};
use super::{Alert, Anomaly, Crossing, Finding, Score, Scores};
use crate::market::{Day, Every, Periods, Premium, Series, Suspect};

/// A month's mean says little before this many of its days have passed.
const SETTLED_AFTER: i32 = 7;
/// A month's mean that wavers around a threshold is one alert until it has been under it for this long.
const MONTH_CALM_DAYS: i32 = 45;
const FURTHER_PAST_LIMIT: f64 = 0.1;

/// The days of the quotes, newest first, on which their month's mean so far can be judged.
fn settled_days(series: &Series) -> impl Iterator<Item = Day> {
    let days = series.history.all().days.iter().rev().copied();
    days.filter(|&day| series.key.every != Every::Day || day - month_start(day) + 1 >= SETTLED_AFTER)
}

fn month_start(day: Day) -> Day {
    Every::Month.start(Every::Month.period(day))
}

/// A series with its monthly means.
#[derive(Clone, Copy)]
pub(super) struct Monthly<'a> {
    pub series: &'a Series,
    pub months: &'a Periods,
}

impl Monthly<'_> {
    /// As they stood on `day`. None if its month had no quote by then.
    fn on(self, day: Day) -> Option<Periods> {
        let so_far = self.series.history.all().between(month_start(day), day).mean()?;
        let whole = &self.months.means[..(Every::Month.period(day) - self.months.first) as usize];
        Some(Periods { every: Every::Month, first: self.months.first, means: [whole, &[so_far]].concat() })
    }

    /// Only while it holds. `real` has the series' scores after inflation.
    pub fn high(self, anomaly: Anomaly, real: Option<Scores>) -> Option<Alert> {
        let level = |score: &Score| anomaly.phase(score.value).level();
        let high = |day: Day| anomaly.score(&self.on(day)?.means).ok().filter(|score| level(score) > 0);
        let readings = settled_days(self.series).map(|day| (day, high(day)));
        let episode = Episode::ongoing(readings, MONTH_CALM_DAYS, self.series.key.every)?;
        let &(on, score) = episode.last();
        let real = real.and_then(|real| real.of(anomaly).ok()).map(|score| score.value);
        let alert = episode.alert(self.series, level, |_| Finding::High { anomaly, score, real, on });
        Some(Alert { size: score.value, ..alert })
    }

    /// Over the series of all markets, in the month of `day` as far as that day.
    pub fn premium(self, all: Monthly, day: Day) -> Option<Premium> {
        Premium::of(&self.on(day)?, &all.on(day)?)
    }

    /// Only while it holds. Inflation lifts a market and the country alike, so this needs no price index.
    pub fn unusual(self, all: Monthly) -> Option<Alert> {
        let readings = settled_days(self.series).map(|day| (day, self.premium(all, day).filter(Premium::is_unusual)));
        let episode = Episode::ongoing(readings, MONTH_CALM_DAYS, self.series.key.every)?;
        let &(on, premium) = episode.last();
        let alert = episode.alert(self.series, |_| 1, |_| Finding::Unusual { excess: premium.excess(), on });
        Some(Alert { size: premium.excess().ln_1p().abs(), ..alert })
    }
}

/// `sign` is 1 for a ceiling and -1 for a floor.
pub(super) fn crossing(series: &Series, limit: f64, sign: i32) -> Option<Alert> {
    let every = series.key.every;
    let quotes = series.history.all();
    let (last, latest) = quotes.last()?;
    let past = |price: f64| (price / limit).powi(sign);
    let readings = quotes.iter().rev().map(|quote| (quote.day, Some(quote.price).filter(|&price| past(price) > 1.0)));
    let episode = Episode::latest(readings, last - kept_for(every), CALM_DAYS, every)?;
    let &(on, price) = episode.last();
    let level = |&price: &f64| steps(past(price), FURTHER_PAST_LIMIT);
    let alert = episode.alert(series, level, |_| Finding::Limit(Crossing { limit, price, on, latest }));
    Some(Alert { size: past(price), ..alert.told_apart_by(limit) })
}

/// The quotes that have been left out lately, as of `today`.
pub(super) fn suspects(series: &Series, today: Day) -> impl Iterator<Item = Alert> {
    let recent = series.doubts.iter().filter(move |doubt| today - doubt.day <= kept_for(series.key.every));
    recent.filter_map(|doubt| {
        let (_, before) = series.history.until(doubt.day).last()?;
        let before = before * series.scale_on(doubt.day);
        // A new currency is doubted for a few quotes, and then needs nobody's attention.
        let rebased = series
            .rebases
            .iter()
            .any(|change| change.day > doubt.day && series.history.all().between(doubt.day, change.day - 1).is_empty());
        let finding = Finding::Suspect { price: doubt.price, suspect: doubt.suspect, before };
        let size = if doubt.suspect == Suspect::Jump { 2.0 } else { 1.0 };
        (!rebased).then(|| Alert { size, ..Alert::on(series, finding, doubt.day).told_apart_by(doubt.day) })
    })
}
