//! The variables that go into the model, side by side on one calendar.

use serde::{Deserialize, Serialize};

use super::{NoResponse, Pair};
use crate::analysis::Outcome;
use crate::analysis::sentiment::{Index, Topic, whole_periods};
use crate::market::{Day, Every, Indicator, IndicatorKind, Series};
use crate::methods::stats::mean;

pub const MOST_VARIABLES: usize = 5;
/// A longer panel keeps its newest periods.
const MOST_PERIODS: usize = 1_200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableKind {
    Bullishness,
    Attention,
    /// The log change of the price that posts are about.
    ThePrice,
    /// The log change of one of several prices.
    Price,
    /// The log change of an index, a rate or another positive indicator.
    Growth(IndicatorKind),
    /// The mean of an indicator, such as rain, that does not build on its last value.
    Amount,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// In files: bi, read and price, or the name of a series or an indicator.
    pub name: String,
    pub kind: VariableKind,
}

impl Variable {
    pub fn is_price(&self) -> bool {
        matches!(self.kind, VariableKind::ThePrice | VariableKind::Price)
    }

    pub fn is_indicator(&self) -> bool {
        matches!(self.kind, VariableKind::Growth(_) | VariableKind::Amount)
    }
}

/// What a price is set beside.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Series(&'a Series),
    Indicator(&'a Indicator),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    /// The name of the series whose price is explained.
    pub series: String,
    /// Whose posts are used, if any.
    pub topic: Option<String>,
    pub every: Every,
    pub starts: Vec<Day>,
    /// In the model's order: a variable can move those after it within a period, but not those before.
    pub variables: Vec<Variable>,
    /// NaN is a gap.
    pub values: Vec<Vec<f64>>,
    /// Variables that may share a level, each with the logs that it is the change of.
    pub levels: Vec<(usize, Vec<f64>)>,
}

impl Panel {
    fn empty(series: &Series, topic: Option<&Topic>, every: Every, starts: Vec<Day>) -> Panel {
        let topic = topic.map(|topic| topic.name.clone());
        Panel {
            series: series.name.clone(),
            topic,
            every,
            starts,
            variables: Vec::new(),
            values: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// Bullishness, attention and the price.
    pub fn of_posts(series: &Series, topic: &Topic, every: Every) -> Outcome<Panel> {
        let index = Index::new(topic, every, None);
        let mut panel =
            Panel::empty(series, Some(topic), every, index.periods.iter().map(|period| period.start).collect());
        let bi = index.periods.iter().map(|period| period.bi.filter(|_| index.is_whole(period.start)));
        panel.add("bi", VariableKind::Bullishness, bi);
        panel.add("read", VariableKind::Attention, index.periods.iter().map(|period| index.fair_read(period)));
        panel.add_changes("price", VariableKind::ThePrice, Dated::of_series(series, every)?);
        panel.levels.clear();
        panel.trimmed()
    }

    /// A price beside other prices and indicators. The indicators come first, since no one price moves the weather or a
    /// currency.
    pub fn beside(series: &Series, others: &[Source], every: Every) -> Outcome<Panel> {
        if others.len() >= MOST_VARIABLES {
            return Err(NoResponse::TooMany.into());
        }
        let means = series.history.all().means(every);
        let mut panel =
            Panel::empty(series, None, every, (0..means.means.len()).map(|place| means.start(place)).collect());
        let mut sources = [&[Source::Series(series)], others].concat();
        sources.sort_by_key(|source| matches!(source, Source::Series(_)));
        for source in sources {
            match source {
                Source::Series(series) => {
                    panel.add_changes(&series.name, VariableKind::Price, Dated::of_series(series, every)?)
                }
                Source::Indicator(indicator) => panel.add_indicator(indicator)?,
            }
        }
        let names: Vec<&String> = panel.variables.iter().map(|variable| &variable.name).collect();
        if let Some(twice) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(NoResponse::NamedTwice(names[twice].clone()).into());
        }
        if panel.levels.len() < 2 {
            panel.levels.clear();
        }
        panel.trimmed()
    }

    fn add(&mut self, name: &str, kind: VariableKind, values: impl IntoIterator<Item = Option<f64>>) {
        self.variables.push(Variable { name: name.into(), kind });
        self.values.push(values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect());
    }

    fn means(&self, figures: Dated, back: i32) -> Vec<Option<f64>> {
        self.starts.iter().map(|&start| figures.mean(self.every, self.every.period(start) - back)).collect()
    }

    fn add_changes(&mut self, name: &str, kind: VariableKind, figures: Dated) {
        let means = self.means(figures, 0);
        let before = self.means(figures, 1);
        self.levels.push((self.variables.len(), means.iter().map(|mean| mean.map_or(f64::NAN, f64::ln)).collect()));
        self.add(name, kind, means.into_iter().zip(before).map(|(mean, before)| Some((mean? / before?).ln())));
    }

    fn add_indicator(&mut self, indicator: &Indicator) -> Outcome<()> {
        let key = &indicator.key;
        let name = key.title();
        let figures = Dated::new(&name, key.every, &indicator.days, &indicator.values, self.every)?;
        if key.kind != IndicatorKind::Weather && indicator.values.iter().all(|&value| value > 0.0) {
            self.add_changes(&name, VariableKind::Growth(key.kind), figures);
        } else {
            self.add(&name, VariableKind::Amount, self.means(figures, 0));
        }
        Ok(())
    }

    /// Which variable is the price to explain.
    pub(super) fn target(&self) -> usize {
        self.variables.iter().position(Variable::is_price).unwrap_or(0)
    }

    /// What follows each other variable, and for another price also what it follows.
    pub(super) fn pairs(&self) -> Vec<Pair> {
        let target = self.target();
        let mut pairs = Vec::new();
        for (other, variable) in self.variables.iter().enumerate().filter(|(other, _)| *other != target) {
            pairs.push(Pair { shock: other, response: target });
            pairs.extend(variable.is_price().then_some(Pair { shock: target, response: other }));
        }
        pairs
    }

    /// From the first period that has every value to the last.
    fn trimmed(mut self) -> Outcome<Panel> {
        let mut full = (0..self.starts.len()).filter(|&row| self.values.iter().all(|values| values[row].is_finite()));
        let first = full.next().ok_or(NoResponse::NothingInCommon(self.every))?;
        let last = full.next_back().unwrap_or(first);
        let kept = first.max((last + 1).saturating_sub(MOST_PERIODS))..=last;
        self.starts = self.starts[kept.clone()].into();
        for values in self.values.iter_mut().chain(self.levels.iter_mut().map(|(_, values)| values)) {
            *values = values[kept.clone()].into();
        }
        Ok(self)
    }
}

/// Figures by day, without a first or last period that they cover only in part.
#[derive(Clone, Copy)]
struct Dated<'a> {
    days: &'a [Day],
    values: &'a [f64],
}

impl<'a> Dated<'a> {
    fn new(name: &str, own: Every, days: &'a [Day], values: &'a [f64], wanted: Every) -> Outcome<Dated<'a>> {
        if own > wanted {
            return Err(NoResponse::TooCoarse { name: name.into(), own, wanted }.into());
        }
        let whole = whole_periods(days, wanted);
        Ok(Dated { days, values }.between(wanted.start(*whole.start()), wanted.end(*whole.end())))
    }

    fn of_series(series: &'a Series, wanted: Every) -> Outcome<Dated<'a>> {
        let quotes = series.history.all();
        Dated::new(&series.name, series.key.every, quotes.days, quotes.prices, wanted)
    }

    fn between(self, first: Day, last: Day) -> Dated<'a> {
        let start = self.days.partition_point(|&day| day < first);
        let end = self.days.partition_point(|&day| day <= last).max(start);
        Dated { days: &self.days[start..end], values: &self.values[start..end] }
    }

    fn mean(self, every: Every, period: i32) -> Option<f64> {
        let values = self.between(every.start(period), every.end(period)).values;
        (!values.is_empty()).then(|| mean(values))
    }
}
