//! Prices in real terms, or in another currency.

use super::{Day, Every, History, Indicator, IndicatorKind, Market, Quote, Series, SeriesKey, fold};

/// A CPI or a rate serves for this many months after its own, since the next is not yet published.
const MONTHS_CARRIED: i32 = 3;
pub const DOLLAR: &str = "USD";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    /// At the prices of the CPI's last month.
    pub real: bool,
    pub currency: Option<String>,
    /// For a backtest: each quote takes the figure that had been published by its day, not that of its own month.
    pub as_published: bool,
}

/// What a series lacks, to be given in other terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lacking {
    Cpi { currency: String },
    Rate { currency: String },
}

/// From one series' prices as quoted to some `Terms`.
pub struct Conversion<'a> {
    terms: &'a Terms,
    every: Every,
    pub cpi: Option<&'a Indicator>,
    /// To a dollar, of the series' currency and of the wanted one. None for a dollar, or if they are the same.
    pub from: Option<&'a Indicator>,
    to: Option<&'a Indicator>,
}

fn is_dollar(currency: &str) -> bool {
    ["usd", "us$", "$"].contains(&fold(currency).as_str())
}

/// Many files name no currency. Their prices are in the one that all indicators of this kind are for, if there is one.
fn currency_of<'a>(key: &'a SeriesKey, indicators: &'a [Indicator], kind: IndicatorKind) -> &'a str {
    let named = indicators.iter().filter(|one| one.key.kind == kind).map(|one| &one.key.currency);
    let only = |first: &&String| named.clone().all(|other| fold(other) == fold(first));
    let assumed = named.clone().next().filter(|_| key.currency.is_empty()).filter(only);
    assumed.unwrap_or(&key.currency)
}

/// The indicator that speaks most narrowly of a series, and reaches furthest. Food is a poor deflator for food.
fn best<'a>(indicators: &'a [Indicator], kind: IndicatorKind, key: &SeriesKey) -> Option<&'a Indicator> {
    let key = &SeriesKey { currency: currency_of(key, indicators, kind).into(), ..key.clone() };
    let usable = |indicator: &&Indicator| {
        let own = indicator.key.kind == kind && indicator.key.concerns(key);
        own && !indicator.days.is_empty() && indicator.values.iter().all(|&value| value > 0.0)
    };
    indicators.iter().filter(usable).max_by_key(|indicator| {
        let name = fold(&indicator.key.name);
        let named = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let a_level = !named(&["inflation", "change", "%"]) || kind == IndicatorKind::Rate;
        let general = !named(&["food", "食品", "aliment"]);
        let scope = (!indicator.key.market.is_empty(), !indicator.key.currency.is_empty());
        (a_level, scope, general, indicator.days.last(), indicator.days.len())
    })
}

/// As a factor, over the year up to the figure at `last`.
fn monthly_growth(cpi: &Indicator, last: usize) -> f64 {
    let month = |day: Day| Every::Month.period(day);
    let first = cpi.days.partition_point(|&day| month(day) < month(cpi.days[last]) - 12);
    let months = (month(cpi.days[last]) - month(cpi.days[first])).max(1);
    (cpi.values[last] / cpi.values[first]).powf(f64::from(months).recip())
}

impl Terms {
    pub const REAL: Terms = Terms { real: true, currency: None, as_published: false };

    pub fn is_as_quoted(&self) -> bool {
        !self.real && self.currency.is_none()
    }

    pub fn key(&self, key: &SeriesKey) -> SeriesKey {
        SeriesKey { currency: self.currency.as_ref().unwrap_or(&key.currency).clone(), ..key.clone() }
    }

    pub fn conversion<'a>(&'a self, key: &SeriesKey, indicators: &'a [Indicator]) -> Result<Conversion<'a>, Lacking> {
        let cpi = || best(indicators, IndicatorKind::Cpi, key).ok_or(Lacking::Cpi { currency: key.currency.clone() });
        let rate = |currency: &String| {
            let key = SeriesKey { currency: currency.clone(), ..key.clone() };
            let rate =
                || best(indicators, IndicatorKind::Rate, &key).ok_or(Lacking::Rate { currency: currency.clone() });
            (!is_dollar(currency)).then(rate).transpose()
        };
        let (from, to) = match self.currency.as_ref().filter(|wanted| fold(wanted) != fold(&key.currency)) {
            Some(wanted) => {
                let to = rate(wanted)?;
                // A rate that names no currency is the store's own, and cannot stand for another as well.
                if to.is_some_and(|rate| rate.key.currency.is_empty()) {
                    return Err(Lacking::Rate { currency: wanted.clone() });
                }
                let from = rate(&key.currency)?;
                // Nor is the wanted currency a guess at that of prices which name none.
                if from.is_some() && from.map(|rate| &rate.key) == to.map(|rate| &rate.key) {
                    return Err(Lacking::Rate { currency: key.currency.clone() });
                }
                (from, to)
            }
            None => (None, None),
        };
        Ok(Conversion { terms: self, every: key.every, cpi: self.real.then(cpi).transpose()?, from, to })
    }
}

impl Conversion<'_> {
    /// The month at whose prices real ones are given.
    pub fn base(&self) -> Option<Day> {
        self.cpi?.days.last().copied()
    }

    /// None where the indicators do not reach.
    pub fn quote(&self, quote: Quote) -> Option<Quote> {
        let deflator = match self.cpi {
            Some(cpi) => cpi.values.last()? / self.figure(cpi, quote.day)?,
            None => 1.0,
        };
        // Real prices are in the money of one month, so they take that month's rate.
        let day = self.base().filter(|_| !self.terms.as_published).unwrap_or(quote.day);
        let rate = |rate: Option<&Indicator>| rate.map_or(Some(1.0), |rate| self.figure(rate, day));
        Some(quote.scaled(deflator * rate(self.to)? / rate(self.from)?))
    }

    /// The mean of the figures in the quote's period, or else the last one before it. Inflation does not stop when
    /// its index does, so an older CPI is continued.
    fn figure(&self, indicator: &Indicator, day: Day) -> Option<f64> {
        let every = self.every.max(indicator.key.every);
        let period = every.period(day);
        let end = if self.terms.as_published {
            indicator.known_by(day)
        } else {
            indicator.days.partition_point(|&dated| dated <= every.end(period))
        };
        let start =
            indicator.days[..end].partition_point(|&dated| dated < every.start(period)).min(end.checked_sub(1)?);
        let age = Every::Month.period(day) - Every::Month.period(indicator.days[end - 1]);
        let mean = indicator.values[start..end].iter().sum::<f64>() / (end - start) as f64;
        let continued = age > 0 && indicator.key.kind == IndicatorKind::Cpi;
        (age <= MONTHS_CARRIED)
            .then(|| if continued { mean * monthly_growth(indicator, end - 1).powi(age) } else { mean })
    }

    /// Without the quotes that the indicators do not reach; None if that is all of them.
    pub fn series(&self, series: &Series) -> Option<Series> {
        let converted =
            series.history.all().iter().enumerate().filter_map(|(at, quote)| Some((at, self.quote(quote)?)));
        let (kept, quotes): (Vec<usize>, Vec<Quote>) = converted.unzip();
        let history = History::new(&quotes);
        (!quotes.is_empty()).then(|| Series {
            key: self.terms.key(&series.key),
            digest: history.all().digest(),
            history,
            markets: kept.iter().filter_map(|&at| series.markets.get(at).copied()).collect(),
            ..series.without_quotes()
        })
    }
}

impl Market {
    /// The index that deflates a series.
    pub fn cpi(&self, key: &SeriesKey) -> Option<&Indicator> {
        best(&self.indicators, IndicatorKind::Cpi, key)
    }

    /// At the prices of the CPI's last month. It ends three months after the CPI does.
    pub fn real(&self, series: &Series) -> Option<Series> {
        Terms::REAL.conversion(&series.key, &self.indicators).ok()?.series(series)
    }
}
