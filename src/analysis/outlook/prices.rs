//! A series as the models see it: log means by period, free of slips and changes of currency.
//!
//! Each decision rests on earlier quotes and is never revised, so a later quote cannot change an earlier forecast.

use std::array::from_fn;

use super::Settings;
use crate::market::{Day, Every, History, Quote, Quotes, Series, jumped};

/// From `day` on, prices as quoted are `factor` times those in the series' first currency.
#[derive(Clone, Copy, Debug)]
pub struct Rebase {
    pub day: Day,
    pub factor: f64,
    /// The first quote at the new level, which came before the change was certain.
    pub began: Day,
}

/// How things stood at the end of a period.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The log of the latest known mean. Forecasts are kept as departures from it.
    pub level: f64,
    /// That mean, in the currency of the day.
    pub price: f64,
    /// The currency of the day, as `Rebase::factor`.
    pub factor: f64,
    /// Periods with a price so far, periods since the latest, and means in a row that equal the latest.
    pub known: usize,
    pub gap: usize,
    pub unmoved: usize,
    /// The last quote and the means of the last few days, as log ratios to the period's mean.
    pub late: [f32; 4],
}

pub struct Prices<'a> {
    /// The number of the first period.
    pub first: i32,
    /// One for each complete period; NaN where it has no price.
    pub logs: Vec<f64>,
    /// The means of all quotes as they stand in the store.
    pub quoted: Vec<f64>,
    pub standings: Vec<Standing>,
    pub rebases: Vec<Rebase>,
    pub raw: Quotes<'a>,
    cleaned: Option<History>,
}

/// Leaves out jumps, until `patience` quotes in a row have stayed at the new level: that is a new currency or unit.
fn clean(raw: Quotes, patience: usize) -> (History, Vec<Rebase>) {
    let (mut kept, mut rebases) = (Vec::new(), Vec::new());
    let (mut accepted, mut factor, mut waiting) = (raw.prices[0], 1.0, 0);
    for (at, (&day, &price)) in raw.days.iter().zip(raw.prices).enumerate() {
        if jumped(price, accepted) {
            waiting = if jumped(price, raw.prices[at - 1]) { 1 } else { waiting + 1 };
            if waiting < patience {
                continue;
            }
            factor *= 10f64.powf((price / accepted).log10().round());
            rebases.push(Rebase { day, factor, began: raw.days[at + 1 - waiting] });
        }
        (accepted, waiting) = (price, 0);
        kept.push(Quote::new(day, price / factor));
    }
    (History::new(&kept), rebases)
}

impl<'a> Prices<'a> {
    /// What was known at the end of `end`. A series that has stopped is followed for one more year.
    pub fn new(series: &'a Series, settings: &Settings, end: Day) -> Option<Prices<'a>> {
        let (raw, every) = (series.history.until(end), settings.every);
        let stopped = every.period(raw.last()?.0) + settings.years(1) as i32;
        let first = every.period(raw.days[0]);
        let count = (every.period(end + 1).min(stopped + 1) - first) as usize;
        let patience = series.key.every.quotes_to_settle();
        let troubled = raw.prices.windows(2).any(|pair| jumped(pair[0], pair[1]));
        let (cleaned, rebases) = troubled.then(|| clean(raw, patience)).unzip();
        let means = |quotes: Quotes| {
            let mut means = quotes.means(every).means;
            means.resize(count, f64::NAN);
            means
        };
        let rebases = rebases.unwrap_or_default();
        let mut prices = Prices { first, logs: vec![], quoted: means(raw), standings: vec![], rebases, raw, cleaned };
        let sound = if troubled { means(prices.quotes()) } else { prices.quoted.clone() };
        prices.logs = sound.iter().map(|mean| mean.ln()).collect();
        prices.standings = prices.stand(&sound, every);
        Some(prices)
    }

    fn stand(&self, means: &[f64], every: Every) -> Vec<Standing> {
        let spans = if every == Every::Month { [1, 3, 7, 14] } else { [1, 2, 3, 5] };
        let (mut latest, mut known, mut gap, mut unmoved) = (f64::NAN, 0, 0, 0);
        let standing = |(period, &mean): (i32, &f64)| {
            let end = every.end(period);
            let mut late = [0.0; 4];
            if mean.is_nan() {
                gap += 1;
            } else {
                unmoved = if mean == latest { unmoved + 1 } else { 1 };
                (latest, known, gap) = (mean, known + 1, 0);
                let quotes = self.quotes().between(every.start(period), end);
                let last = quotes.days[quotes.len() - 1];
                late = from_fn(|at| (quotes.since(last + 1 - spans[at]).mean().unwrap_or(mean) / mean).ln() as f32);
            }
            let factor = self.factor(end);
            Standing { level: latest.ln(), price: latest * factor, factor, known, gap, unmoved, late }
        };
        (self.first..).zip(means).map(standing).collect()
    }

    /// Without slips, and in the first currency throughout.
    pub fn quotes(&self) -> Quotes<'_> {
        self.cleaned.as_ref().map_or(self.raw, History::all)
    }

    pub fn factor(&self, day: Day) -> f64 {
        self.rebases.iter().rfind(|rebase| rebase.day <= day).map_or(1.0, |rebase| rebase.factor)
    }

    /// The day of the newest quote by `day`, if that quote is a jump that has yet to prove a slip or a new currency.
    pub fn doubted(&self, day: Day) -> Option<Day> {
        let (newest, _) = self.raw.until(day).last()?;
        (self.quotes().until(day).last()?.0 != newest).then_some(newest)
    }

    /// The place of a complete period.
    pub fn place(&self, period: i32) -> Option<usize> {
        usize::try_from(period - self.first).ok().filter(|&place| place < self.logs.len())
    }

    /// What came `step` + 1 periods after `place`, on the scale of a forecast from there.
    pub fn outcome(&self, place: usize, step: usize) -> Option<f64> {
        Some(self.logs.get(place + step + 1)? - self.standings[place].level).filter(|outcome| !outcome.is_nan())
    }

    /// Whether the period at `target` went without a price in every earlier year up to `place`, two at least.
    pub fn off_season(&self, place: usize, target: usize, settings: &Settings) -> bool {
        // Weeks do not fall on the same dates every year.
        let slack = usize::from(settings.every == Every::Week);
        let priced = |at: usize, reach: usize| {
            self.logs[at.saturating_sub(reach)..=place.min(at + reach)].iter().any(|log| !log.is_nan())
        };
        let earlier = (1..=10).map_while(|years| target.checked_sub(settings.years(years))).filter(|&at| at <= place);
        !earlier.clone().any(|at| priced(at, slack))
            && earlier.filter(|&at| priced(at, settings.years(1) / 2)).count() >= 2
    }
}
