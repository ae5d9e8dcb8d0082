//! The series that go into the model, side by side on one calendar.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::analysis::sentiment::{Index, Topic, log_changes};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series};

pub const MOST_SERIES: usize = 5;
/// A longer panel keeps its newest periods.
const MOST_PERIODS: usize = 1_200;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    /// The name of the series whose price is explained.
    pub series: String,
    /// Whose posts are used; None when markets are compared.
    pub topic: Option<String>,
    pub every: Every,
    pub starts: Vec<Day>,
    /// In the model's order: a variable can move those after it within a period, but not those before.
    pub variables: Vec<String>,
    /// NaN is a gap.
    pub values: Vec<Vec<f64>>,
}

impl Panel {
    /// bi, read and price.
    pub fn of_posts(series: &Series, topic: &Topic, every: Every) -> Outcome<Panel> {
        let index = Index::new(topic, every, None);
        let days: Vec<Day> = topic.days.keys().copied().collect();
        let whole = whole_periods(&days, every);
        let starts: Vec<Day> = index.periods.iter().map(|period| period.start).collect();
        let column = |lag: i32, value: &dyn Fn(usize) -> Option<f64>| {
            let inside = |row: usize| [0, lag].iter().all(|lag| whole.contains(&(every.period(starts[row]) - lag)));
            (0..starts.len()).map(|row| value(row).filter(|_| inside(row)).unwrap_or(f64::NAN)).collect()
        };
        let values = vec![
            column(0, &|row| index.periods[row].bi),
            column(1, &|row| index.periods[row].read),
            price_changes(series, every, &starts)?,
        ];
        let variables = ["bi", "read", "price"].map(String::from).into();
        Panel { series: series.name.clone(), topic: Some(topic.name.clone()), every, starts, variables, values }
            .trimmed()
    }

    /// The price changes of two or more series; the first is the one to explain.
    pub fn of_series(series: &[&Series], every: Every) -> Outcome<Panel> {
        if !(2..=MOST_SERIES).contains(&series.len()) {
            return Err(Reason(format!("compares 2 to {MOST_SERIES} series, not {}", series.len())));
        }
        if let Some(twice) = (1..series.len()).find(|&at| series[..at].iter().any(|other| other.id == series[at].id)) {
            return Err(Reason(format!("\"{}\" is named twice", series[twice].name)));
        }
        let means = series[0].history.all().means(every);
        let starts: Vec<Day> = (0..means.means.len()).map(|place| means.start(place)).collect();
        let values = series.iter().map(|series| price_changes(series, every, &starts)).collect::<Outcome<_>>()?;
        let variables = series.iter().map(|series| series.name.clone()).collect();
        Panel { series: series[0].name.clone(), topic: None, every, starts, variables, values }.trimmed()
    }

    /// Which variable is the price to explain.
    pub fn target(&self) -> usize {
        if self.topic.is_some() { 2 } else { 0 }
    }

    /// From the first period that has every value to the last.
    fn trimmed(mut self) -> Outcome<Panel> {
        let full = |row: &usize| self.values.iter().all(|values| values[*row].is_finite());
        let rows = 0..self.starts.len();
        let (Some(first), Some(last)) = (rows.clone().find(full), rows.rev().find(full)) else {
            let what = if self.topic.is_some() { "the posts and the prices" } else { "the series" };
            return Err(Reason(format!("{what} have no run of {}s in common", self.every)));
        };
        let kept = first.max((last + 1).saturating_sub(MOST_PERIODS))..=last;
        self.starts = self.starts[kept.clone()].into();
        self.values.iter_mut().for_each(|values| *values = values[kept.clone()].into());
        Ok(self)
    }
}

fn price_changes(series: &Series, every: Every, starts: &[Day]) -> Outcome<Vec<f64>> {
    if series.key.every > every {
        return Err(Reason(format!(
            "\"{}\" is {}, so it has no {} changes",
            series.name,
            series.key.every.adjective(),
            every.adjective()
        )));
    }
    let quotes = series.history.all();
    let whole = whole_periods(quotes.days, every);
    let means = quotes.between(every.start(*whole.start()), every.end(*whole.end())).means(every);
    Ok(log_changes(&means, starts.iter().copied()))
}

/// Leaves out a first or last period that is covered much less than the others are. Three days of posts would
/// otherwise read as a collapse in attention.
fn whole_periods(days: &[Day], every: Every) -> RangeInclusive<i32> {
    let runs = days.chunk_by(|a, b| every.period(*a) == every.period(*b));
    let covered: Vec<i32> = runs.map(|run| run[run.len() - 1] - run[0] + 1).collect();
    let usual = covered.iter().sum::<i32>() / covered.len().max(1) as i32;
    let partial = |covered: Option<&i32>| i32::from(covered.is_some_and(|covered| 3 * covered < 2 * usual));
    let period = |day: Option<&Day>| day.map_or(0, |&day| every.period(day));
    period(days.first()) + partial(covered.first())..=period(days.last()) - partial(covered.last())
}
