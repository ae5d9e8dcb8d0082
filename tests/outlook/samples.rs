//! Series to test on.

use cropdesk::analysis::outlook::{Fitted, Origins, Outlook, Replay, Score, Settings, Span};
use cropdesk::analysis::{Outcome, Progress};
use cropdesk::market::{Day, Every, Market, Quote, Series, SeriesId, SeriesKey};
use cropdesk::methods::stats::generator;
use rand_distr::{Distribution, StandardNormal};

use crate::support::day;

/// The logs of Box and Jenkins' series G: international airline passengers, 1949 to 1960.
pub fn airline() -> Vec<f64> {
    let thousands = "112 118 132 129 121 135 148 148 136 119 104 118 115 126 141 135 125 149 170 170 158 133 114 140
        145 150 178 163 172 178 199 199 184 162 146 166 171 180 193 181 183 218 230 242 209 191 172 194
        196 196 236 235 229 243 264 272 237 211 180 201 204 188 235 227 234 264 302 293 259 229 203 229
        242 233 267 269 270 315 364 347 312 274 237 278 284 277 317 313 318 374 413 405 355 306 271 306
        315 301 356 348 355 422 465 467 404 347 305 336 340 318 362 348 363 435 491 505 404 359 310 337
        360 342 406 396 420 472 548 559 463 407 362 405 417 391 419 461 472 535 622 606 508 461 390 432";
    thousands.split_whitespace().map(|count| count.parse::<f64>().unwrap().ln()).collect()
}

pub fn noise(seed: u64) -> impl Iterator<Item = f64> {
    StandardNormal.sample_iter(generator(seed))
}

/// Daily from 2015 to `last`: dearest in mid-October by `season`, with anomalies of which `memory` lasts a day.
pub fn simulated(seed: u64, last: &str, season: f64, memory: f64) -> Vec<Quote> {
    let mut anomaly = 0.0;
    let quote = |(today, shock): (i32, f64)| {
        anomaly = memory * anomaly + 0.025 * shock;
        let angle = std::f64::consts::TAU * f64::from(today - day("2014-10-16").0) / 365.25;
        Quote::new(Day(today), (100.0 * (season * angle.cos() + anomaly).exp() * 100.0).round() / 100.0)
    };
    (day("2015-01-01").0..=day(last).0).zip(noise(seed)).map(quote).collect()
}

pub fn seasonal(seed: u64, last: &str) -> Vec<Quote> {
    simulated(seed, last, 0.3, 0.98)
}

/// The series' ids are their places.
pub fn market(every: Every, all: impl IntoIterator<Item = Vec<Quote>>) -> Market {
    let series = |(id, quotes): (i64, Vec<Quote>)| {
        let key = SeriesKey { product: format!("Crop{id}"), every, ..SeriesKey::default() };
        Series::new(id, key.product.clone(), key, &Quote::resample(&quotes, every))
    };
    (0..).zip(all).map(series).collect()
}

pub fn replay<T>(market: &Market, settings: Settings, as_of: Option<Day>, read: impl FnOnce(&Replay) -> T) -> T {
    let origins = Origins::new(market, settings, as_of);
    let progress = Progress::default();
    let fit = |series: &Series| (series.id, Fitted::default().update(series, &origins, &progress));
    let fitted = market.iter().filter(|_| settings.model.is_fitted()).map(fit).collect();
    read(&Replay::new(market, &origins, &fitted, &progress).unwrap())
}

pub fn outlook_by(market: &Market, id: SeriesId, settings: Settings, as_of: Option<Day>) -> Outcome<Outlook> {
    let bases = replay(market, settings, as_of, |replay| replay.bases(&[id]));
    Ok(bases.outlook(market.get(id).unwrap(), &Origins::new(market, settings, as_of))?)
}

pub fn outlook(market: &Market, id: SeriesId) -> Outcome<Outlook> {
    outlook_by(market, id, Settings::default(), None)
}

/// The default outlook of a store with this one series.
pub fn alone(every: Every, quotes: Vec<Quote>) -> Outcome<Outlook> {
    outlook(&market(every, [quotes]), 0)
}

pub fn forecasts(outlook: &Outlook) -> Vec<f64> {
    outlook.steps.iter().map(|step| step.forecast).collect()
}

/// The default's score on all series, 1 to 6 months ahead.
pub fn score(market: &Market, from: &str) -> Score {
    let ids: Vec<SeriesId> = market.iter().map(|series| series.id).collect();
    let span = Span { from: Some(day(from)), to: None };
    replay(market, Settings::default(), None, |replay| replay.backtest(&ids, span).record.up_to(6))
}

/// Monthly from January 2010, with these log prices; NaN is a month without one.
pub fn monthly(logs: impl IntoIterator<Item = f64>) -> Vec<Quote> {
    let months = (2010 * 12..).zip(logs).filter(|(_, log)| !log.is_nan());
    months.map(|(month, log)| Quote::new(Every::Month.start(month), 100.0 * log.exp())).collect()
}

/// Monthly series of a product in a market each.
pub fn country<'a>(all: impl IntoIterator<Item = (&'a str, usize, Vec<Quote>)>) -> Market {
    let series = |(id, (product, market, quotes)): (i64, (&str, usize, Vec<Quote>))| {
        let market = format!("Town {market}");
        let key = SeriesKey { product: product.into(), market, every: Every::Month, ..SeriesKey::default() };
        Series::new(id, format!("{product} {id}"), key, &quotes)
    };
    (0..).zip(all).map(series).collect()
}

pub fn walk(seed: u64, months: usize, drift: f64, spread: f64) -> Vec<f64> {
    let mut level = 0.0;
    let step = |shock: f64| {
        level += drift + spread * shock;
        level
    };
    noise(seed).take(months).map(step).collect()
}
