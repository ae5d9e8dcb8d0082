//! Which markets reported in each of the last periods, and what they left out.

use std::collections::BTreeMap;

use crate::market::{Day, Every, Freshness, Series, fold};

/// One market in one period.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reported {
    pub quoted: usize,
    /// The products of the series that had begun and not ended, and yet had no quote.
    pub missing: Vec<String>,
}

impl Reported {
    pub fn expected(&self) -> usize {
        self.quoted + self.missing.len()
    }

    /// None where nothing was expected.
    pub fn share(&self) -> Option<f64> {
        (self.expected() > 0).then(|| self.quoted as f64 / self.expected() as f64)
    }
}

#[derive(Clone, Debug)]
pub struct Covered {
    pub market: String,
    pub region: String,
    pub last: Day,
    /// Under `Coverage::periods`.
    pub periods: Vec<Reported>,
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub every: Every,
    /// Their first days, oldest first.
    pub periods: Vec<Day>,
    /// Those that sent least in the last period come first. Markets that had ended before the first are left out.
    pub markets: Vec<Covered>,
}

impl Coverage {
    /// The `count` periods up to `day`. Without `every`, they are those of most of the series.
    pub fn new(series: &[&Series], every: Option<Every>, count: usize, day: Day) -> Coverage {
        let commonest =
            Every::ALL.into_iter().max_by_key(|&every| series.iter().filter(|one| one.key.every == every).count());
        let every = every.or(commonest).unwrap_or_default();
        let periods = every.period(day) + 1 - count as i32..=every.period(day);
        let mut markets = BTreeMap::new();
        for series in series {
            let quotes = series.history.until(day);
            let Some((last, _)) = quotes.last() else { continue };
            let covered = markets.entry(fold(&series.key.market)).or_insert_with(|| Covered {
                market: series.key.market.clone(),
                region: series.region.clone(),
                last,
                periods: vec![Reported::default(); count],
            });
            covered.last = covered.last.max(last);
            // A monthly series is not missing in three weeks out of four.
            let own = every.max(series.key.every);
            for (period, reported) in periods.clone().zip(&mut covered.periods) {
                let period = own.period(every.start(period));
                match quotes.until(own.end(period)).last() {
                    Some((seen, _)) if seen >= own.start(period) => reported.quoted += 1,
                    Some((seen, _)) if Freshness::of(own, own.start(period) - seen) < Freshness::Ended => {
                        reported.missing.push(series.key.product.clone());
                    }
                    _ => {}
                }
            }
        }
        let mut markets: Vec<Covered> = markets.into_values().collect();
        markets.retain(|market| market.periods.iter().any(|reported| reported.expected() > 0));
        let latest = |market: &Covered| market.periods.last().and_then(Reported::share).unwrap_or(f64::INFINITY);
        markets.sort_by(|a, b| latest(a).total_cmp(&latest(b)).then(b.last.cmp(&a.last)));
        Coverage { every, periods: periods.map(|period| every.start(period)).collect(), markets }
    }

    /// In the last period: the markets that were expected, and those of them that sent anything.
    pub fn markets_reporting(&self) -> (usize, usize) {
        let shares = || self.markets.iter().filter_map(|market| market.periods.last()?.share());
        (shares().count(), shares().filter(|&share| share > 0.0).count())
    }
}
