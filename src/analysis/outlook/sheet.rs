//! One series with everything that is known about it alone.

use foldhash::HashMap;

use super::prices::Prices;
use super::{Model, Settings, Track};
use crate::market::{Day, Series, fold};

/// No band is scaled by less than this log change, however still the price has stood.
const LEAST_SPREAD: f64 = 0.002;
/// No forecast departs from the latest mean by more than this log change.
const FURTHEST: f64 = 4.0;

/// Equal for series that are quoted together.
pub fn market_of(series: &Series) -> [String; 3] {
    [&series.key.market, &series.key.level, &series.key.currency].map(|part| fold(part))
}

/// For each series, the periods in which most of its market's quoted series changed currency.
pub fn changeovers(sheets: &[Sheet]) -> Vec<Vec<i32>> {
    let mut markets: HashMap<_, Vec<&Sheet>> = HashMap::default();
    sheets.iter().for_each(|sheet| markets.entry(market_of(sheet.series)).or_default().push(sheet));
    let periods = |sheets: Vec<&Sheet>| {
        let rebases = sheets.iter().flat_map(|sheet| &sheet.prices.rebases);
        let mut periods: Vec<i32> = rebases.map(|rebase| sheets[0].settings.every.period(rebase.day)).collect();
        periods.sort_unstable();
        let quoted = |period| {
            let priced = |prices: &Prices| prices.place(period).is_some_and(|at| !prices.logs[at].is_nan());
            sheets.iter().filter(|sheet| priced(&sheet.prices)).count()
        };
        let shared = periods.chunk_by(|a, b| a == b).filter(|run| run.len() > 1 && 2 * run.len() > quoted(run[0]));
        shared.map(|run| run[0]).collect::<Vec<i32>>()
    };
    let markets: HashMap<_, _> = markets.into_iter().map(|(market, sheets)| (market, periods(sheets))).collect();
    sheets.iter().map(|sheet| markets[&market_of(sheet.series)].clone()).collect()
}

pub struct Sheet<'a> {
    pub series: &'a Series,
    pub settings: Settings,
    pub prices: Prices<'a>,
    pub track: Track,
    /// The day that its current forecast is made from.
    pub origin: Day,
    /// Whether the market has gone on for over a year without it.
    pub ended: bool,
}

impl Sheet<'_> {
    /// The place of `period`, if a forecast can be made from its end.
    pub fn origin_place(&self, period: i32) -> Option<usize> {
        self.prices.place(period).filter(|&place| {
            let standing = &self.prices.standings[place];
            standing.known >= self.settings.fewest() && standing.gap < self.settings.years(1)
        })
    }

    /// The last period that is over for this series. Another market in the store may have gone further.
    pub fn last_complete(&self) -> i32 {
        if self.ended { i32::MAX } else { self.settings.every.period(self.origin + 1) - 1 }
    }

    /// A price that has not moved for a year, or ever, is expected to stay.
    pub fn still(&self, place: usize) -> bool {
        let standing = &self.prices.standings[place];
        standing.unmoved >= standing.known.min(self.settings.years(1))
    }

    /// A price that stood still and has just stepped is no longer measured by its past.
    fn least_spread(&self, place: usize) -> f64 {
        LEAST_SPREAD.max(f64::from(self.prices.standings[place].late[1]).abs() / 4.0)
    }

    /// The size of a usual surprise.
    pub fn spread(&self, place: usize) -> f64 {
        f64::from(self.track.readings[place].spread).max(self.least_spread(place))
    }

    /// How the structural model expects errors to grow with the step. Past errors then set the actual size.
    pub fn spread_at(&self, place: usize, step: usize) -> f64 {
        let reading = &self.track.readings[place];
        let carried: f32 = reading.carry[..step].iter().map(|carry| (carry * reading.spread).powi(2)).sum();
        f64::from(reading.next_spread.powi(2) + carried).sqrt().max(self.least_spread(place))
    }

    /// Widens the bands of a series in its first year, which has yet to show what its seasons can do.
    pub fn youth(&self, place: usize) -> f64 {
        let years = self.prices.standings[place].known as f64 / self.settings.year();
        1.0 + 0.4 * (1.5 - 3.0 * years).exp().min(1.0)
    }

    /// The forecast of a model that needs no other series, as a log change from the latest mean.
    pub fn own_forecast(&self, model: Model, place: usize, step: usize) -> Option<f64> {
        let fitted = |at: usize| self.track.at(place).map(|(_, fitted)| f64::from(fitted[at][step]));
        let change = match model {
            Model::Last => 0.0,
            Model::LastYear => {
                let earlier = place.checked_sub(self.settings.years(1) - step - 1).map(|at| self.prices.logs[at]);
                earlier.filter(|log| !log.is_nan()).map_or(0.0, |log| log - self.prices.standings[place].level)
            }
            _ if self.still(place) => 0.0,
            Model::Default | Model::Pooled | Model::Structural => self.track.readings[place].path[step].into(),
            Model::Arima => fitted(0)?,
            Model::Svr => fitted(1)?,
            Model::ArimaSvr => fitted(2)?,
            Model::Ets => fitted(3)?,
        };
        change.is_finite().then(|| change.clamp(-FURTHEST, FURTHEST))
    }
}
