//! The series that go into the model, side by side on one calendar.

use serde::Serialize;

use crate::analysis::sentiment::{Index, Topic, log_changes, whole_periods};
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
        let starts: Vec<Day> = index.periods.iter().map(|period| period.start).collect();
        let bi = index.periods.iter().map(|period| period.bi.filter(|_| index.is_whole(period.start)));
        let read = index.periods.iter().map(|period| index.fair_read(period));
        let or_gap = |value: Option<f64>| value.unwrap_or(f64::NAN);
        let values = vec![bi.map(or_gap).collect(), read.map(or_gap).collect(), price_changes(series, every, &starts)?];
        let variables = ["bi", "read", "price"].map(String::from).into();
        Panel { series: series.name.clone(), topic: Some(topic.name.clone()), every, starts, variables, values }
            .trimmed()
    }

    /// The price changes of two or more series; the first is the one to explain.
    pub fn of_series(series: &[&Series], every: Every) -> Outcome<Panel> {
        if !(2..=MOST_SERIES).contains(&series.len()) {
            return Err(Reason::Prose(format!("compares 2 to {MOST_SERIES} series, not {}", series.len())));
        }
        if let Some(twice) = (1..series.len()).find(|&at| series[..at].iter().any(|other| other.id == series[at].id)) {
            return Err(Reason::Prose(format!("\"{}\" is named twice", series[twice].name)));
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
            return Err(Reason::Prose(format!("{what} have no run of {}s in common", self.every)));
        };
        let kept = first.max((last + 1).saturating_sub(MOST_PERIODS))..=last;
        self.starts = self.starts[kept.clone()].into();
        self.values.iter_mut().for_each(|values| *values = values[kept.clone()].into());
        Ok(self)
    }
}

fn price_changes(series: &Series, every: Every, starts: &[Day]) -> Outcome<Vec<f64>> {
    if series.key.every > every {
        return Err(Reason::Prose(format!(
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
