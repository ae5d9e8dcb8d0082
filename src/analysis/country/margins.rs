//! One price over another: a product at two trade levels, or any two series.

use std::collections::BTreeMap;

use super::Scope;
use super::scope::every_scope;
use crate::market::{Combination, Day, Every, Measure, Periods, Premium, Series, SeriesKey, fold};

/// Words that place a level on the way from farm to table.
const CHAIN: [&[&str]; 3] = [
    &["farm", "produc", "assembl", "产地", "地头", "收购", "産地"],
    &["wholesale", "mayor", "gros", "atacado", "批发", "批發", "卸売", "도매"],
    &["retail", "consum", "minor", "menude", "détail", "varejo", "零售", "小売", "소매"],
];

/// Two prices in the periods that both have.
#[derive(Clone, Debug)]
pub struct Ratio {
    pub over: Periods,
    pub under: Periods,
}

impl Ratio {
    /// Weights and volumes are set against each other by the kilogram or litre. None without a period in common.
    pub fn of(over: &Series, under: &Series, every: Option<Every>) -> Option<Ratio> {
        let every = every.unwrap_or_default().max(over.key.every).max(under.key.every);
        let measures = Measure::of(&over.key).zip(Measure::of(&under.key)).filter(|(a, b)| a.base == b.base);
        let amounts = measures.map_or([1.0; 2], |(over, under)| [over.amount, under.amount]);
        let means = |series: &Series, amount: f64| {
            let mut means = series.history.all().means(every);
            means.means.iter_mut().for_each(|mean| *mean /= amount);
            means
        };
        Ratio::new(means(over, amounts[0]), means(under, amounts[1]))
    }

    fn new(mut over: Periods, under: Periods) -> Option<Ratio> {
        let last = (over.first..=over.last()?).rfind(|&period| over.get(period).and(under.get(period)).is_some())?;
        over.means.truncate((last - over.first + 1) as usize);
        Some(Ratio { over, under })
    }

    /// Each period's first day and its two prices.
    pub fn pairs(&self) -> impl Iterator<Item = (Day, f64, f64)> {
        let pair = |period: i32| Some((self.over.every.start(period), self.over.get(period)?, self.under.get(period)?));
        (self.over.first..self.over.first + self.over.means.len() as i32).filter_map(pair)
    }

    pub fn latest(&self) -> (Day, f64, f64) {
        self.pairs().last().unwrap_or_default()
    }
}

/// From one trade level to the next, in one place, by monthly means.
#[derive(Clone, Debug)]
pub struct Margin {
    pub scope: Scope,
    /// Of the lower level.
    pub key: SeriesKey,
    pub upper_level: String,
    pub prices: Ratio,
    pub premium: Option<Premium>,
}

impl Margin {
    /// Of one family's series. All markets come first, then the regions, then the markets.
    pub fn all<'a>(series: impl IntoIterator<Item = &'a Series>) -> Vec<Margin> {
        let mut places: BTreeMap<_, Vec<(SeriesKey, Periods)>> = BTreeMap::new();
        for level in Combination::all(series) {
            for (scope, series) in every_scope(&level) {
                let comparable = (scope, fold(&level.key.unit), fold(&level.key.currency));
                places
                    .entry(comparable)
                    .or_default()
                    .push((level.key.clone(), series.history.all().means(Every::Month)));
            }
        }
        let mut margins = Vec::new();
        for ((scope, ..), mut levels) in places {
            // A level that is quoted at two frequencies counts once, by the record that reaches furthest.
            levels.sort_by_key(|(key, months)| (fold(&key.level), std::cmp::Reverse(months.last())));
            levels.dedup_by_key(|(key, _)| fold(&key.level));
            levels.sort_by_key(|(key, _)| place_in_chain(&key.level));
            margins.extend(levels.windows(2).filter_map(|pair| Margin::new(&scope, &pair[0], &pair[1])));
        }
        margins
    }

    fn new(scope: &Scope, first: &(SeriesKey, Periods), second: &(SeriesKey, Periods)) -> Option<Margin> {
        let known = place_in_chain(&first.0.level).and(place_in_chain(&second.0.level)).is_some();
        let dearer: f64 = Ratio::new(second.1.clone(), first.1.clone())?.pairs().map(|(_, a, b)| (a / b).ln()).sum();
        let (lower, upper) = if known || dearer >= 0.0 { (first, second) } else { (second, first) };
        let prices = Ratio::new(upper.1.clone(), lower.1.clone())?;
        Some(Margin {
            scope: scope.clone(),
            key: lower.0.clone(),
            upper_level: upper.0.level.clone(),
            premium: Premium::of(&prices.over, &prices.under),
            prices,
        })
    }
}

fn place_in_chain(level: &str) -> Option<usize> {
    let level = fold(level);
    CHAIN.iter().position(|words| words.iter().any(|word| level.contains(word)))
}
