//! What the indicators that concern a series had been doing, as far as could be known at an origin.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::smoothing::PrefixSums;
use crate::market::{Day, Every, Indicator, IndicatorKind, Series, fold};

/// How far an indicator's mean over a short, a medium and a long window stands above that of its last year.
/// NaN where it is not known.
pub type Anomalies = [f32; WINDOWS];
pub const WINDOWS: usize = 3;

/// Indicators that differ only in their market or currency are one measure, and have one effect.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Measure {
    pub kind: IndicatorKind,
    pub name: String,
    pub every: Every,
}

impl Measure {
    /// In figures: the three windows, and a year.
    fn windows(&self) -> ([isize; WINDOWS], isize) {
        match self.every {
            Every::Day => ([3, 14, 45], 365),
            Every::Week => ([1, 3, 7], 52),
            Every::Month => ([1, 2, 6], 12),
        }
    }
}

pub struct Source<'a> {
    indicator: &'a Indicator,
    values: PrefixSums,
}

impl<'a> Source<'a> {
    fn new(indicator: &'a Indicator) -> Source<'a> {
        // Price levels and rates grow by proportion.
        let proportional = matches!(indicator.key.kind, IndicatorKind::Cpi | IndicatorKind::Rate);
        let value = |&value: &f64| if proportional { value.max(f64::MIN_POSITIVE).ln() } else { value };
        Source { indicator, values: PrefixSums::new(indicator.values.iter().map(value)) }
    }

    pub fn anomalies(&self, measure: &Measure, origin: Day) -> Anomalies {
        let key = &self.indicator.key;
        let newest = self.indicator.known_by(origin).checked_sub(1);
        let is_fresh = |&at: &usize| !key.every.is_quiet_after(origin - key.known_from(self.indicator.days[at]));
        let Some(newest) = newest.filter(is_fresh) else { return [f32::NAN; WINDOWS] };
        let (windows, year) = measure.windows();
        let usual = self.values.trailing(newest as isize, year);
        windows.map(|window| (self.values.trailing(newest as isize, window) - usual) as f32)
    }
}

/// By measure, and then by folded market, which is empty for those that concern every market.
pub struct Indicators<'a>(BTreeMap<Measure, BTreeMap<String, Vec<Source<'a>>>>);

impl<'a> Indicators<'a> {
    pub fn new(indicators: &'a [Indicator]) -> Indicators<'a> {
        let mut measures = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for indicator in indicators {
            let key = &indicator.key;
            let measure = Measure { kind: key.kind, name: key.name.clone(), every: key.every };
            measures.entry(measure).or_default().entry(fold(&key.market)).or_default().push(Source::new(indicator));
        }
        Indicators(measures)
    }

    pub fn measures(&self) -> impl Iterator<Item = &Measure> {
        self.0.keys()
    }

    /// The indicator of a measure that concerns a series most closely, among those that had begun by `day`.
    pub fn source(&self, measure: &Measure, series: &Series, day: Day) -> Option<&Source<'a>> {
        let markets = self.0.get(measure)?;
        let nearby = [markets.get(""), markets.get(&fold(&series.key.market))].into_iter().flatten().flatten();
        let concerned = nearby.filter(|source| source.indicator.key.concerns(&series.key));
        let begun = concerned.filter(|source| source.indicator.known_by(day) > 0);
        begun.max_by_key(|source| (!source.indicator.key.market.is_empty(), !source.indicator.key.currency.is_empty()))
    }

    pub fn any_for(&self, series: &Series, day: Day) -> bool {
        self.measures().any(|measure| self.source(measure, series, day).is_some())
    }
}
