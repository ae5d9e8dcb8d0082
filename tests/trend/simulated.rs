//! Simulated markets with a known truth, and the analysis run on them without a store.

use cropdesk::analysis::Progress;
use cropdesk::analysis::trend::{Backtest, Caller, Model, Moods, Pool, Score, Settings, Window};
use cropdesk::market::{Day, Every, Market, Quote, Series, SeriesKey};
use cropdesk::methods::stats::{Generator, generator};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::support::key;

pub type Prices = Vec<(SeriesKey, Vec<Quote>)>;

pub fn day(text: &str) -> Day {
    text.parse().unwrap()
}

pub fn normal(random: &mut Generator) -> f64 {
    random.sample(StandardNormal)
}

/// Independent random walks from 2020, each pushed by `drift(series, step)`.
pub fn walks(count: usize, every: Every, steps: usize, drift: impl Fn(usize, usize) -> f64) -> Prices {
    let first = every.period(day("2020-01-06"));
    let walk = |series: usize| {
        let (mut random, mut level) = (generator(series as u64), 4.0);
        let quotes = (0..steps).map(|step| {
            level += 0.02 * normal(&mut random) + drift(series, step);
            Quote::new(every.start(first + step as i32), level.exp())
        });
        (SeriesKey { every, ..key(&format!("Crop{series:02}")) }, quotes.collect())
    };
    (0..count).map(walk).collect()
}

pub fn until(prices: &Prices, last: Day) -> Prices {
    let cut = |quotes: &Vec<Quote>| quotes.iter().copied().filter(|quote| quote.day <= last).collect();
    prices.iter().map(|(key, quotes)| (key.clone(), cut(quotes))).collect()
}

pub fn market(prices: &Prices) -> Market {
    let quoted = (1..).zip(prices).filter(|(_, (_, quotes))| !quotes.is_empty());
    quoted.map(|(id, (key, quotes))| Series::new(id, key.product.clone(), key.clone(), quotes)).collect()
}

pub fn settings(classes: usize, model: Model) -> Settings {
    Settings { classes: classes.to_string().parse().unwrap(), model, cuts: None }
}

/// With the models for every origin from `from`.
pub fn caller<'a>(market: &'a Market, moods: &'a Moods, from: Day) -> (Caller<'a>, Window) {
    let mut caller = Caller::new(Pool::all(market, moods, None).remove(0));
    let window = Window::new(&caller.pool, Some(from), None);
    for refit in caller.refits(window) {
        caller.hold(refit, caller.fit(refit, &Progress::default()).unwrap());
    }
    (caller, window)
}

/// The default model's two-class score from `from`, then each baseline's.
pub fn scores(prices: &Prices, moods: &Moods, from: &str) -> Vec<Score> {
    let market = market(prices);
    let (caller, window) = caller(&market, moods, day(from));
    let rivals = [Model::LastQuote, Model::SameAsLast, Model::MostFrequent];
    let each = market.iter().map(|series| caller.backtest(series, settings(2, Model::Default), &rivals, window));
    let each: Vec<Backtest> = each.map(Result::unwrap).collect();
    Score::totals(each.iter().flat_map(|backtest| &backtest.scores))
}
