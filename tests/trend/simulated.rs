//! Simulated markets with a known truth, and the analysis run on them without a store.

use cropdesk::analysis::Progress;
use cropdesk::analysis::trend::{
    Against, Ahead, Forecaster, Model, Panel, PostCounts, Report, Score, Settings, Window,
};
use cropdesk::market::{Day, Every, Indicator, IndicatorKey, IndicatorKind, Market, Quote, Series, SeriesKey};
use cropdesk::methods::stats::generator;

use crate::support::{day, key, normal};

pub type Prices = Vec<(SeriesKey, Vec<Quote>)>;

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

/// A standard normal value that depends only on its two numbers.
pub fn shock(series: usize, step: usize) -> f64 {
    normal(&mut generator((100_000 * (series + 1) + step) as u64))
}

/// A daily figure from 2020, on the days of `walks`.
pub fn weather(name: &str, values: impl IntoIterator<Item = f64>) -> Indicator {
    let key = IndicatorKey { kind: IndicatorKind::Weather, name: name.into(), ..IndicatorKey::default() };
    let (days, values) = (0..).map(|step| day("2020-01-06") + step).zip(values).unzip();
    Indicator { key, days, values }
}

pub fn settings(classes: usize, model: Model) -> Settings {
    let classes = cropdesk::analysis::trend::Classes::new(classes).unwrap();
    Settings { classes, model, cuts: None, against: model.usual_question() }
}

/// With the models for every origin from `from`.
pub fn forecaster<'a>(market: &'a Market, posts: &'a PostCounts, from: Day) -> (Forecaster<'a>, Window) {
    let mut forecaster = Forecaster::new(Panel::all(market, posts, None).remove(0));
    let window = Window::new(&forecaster.panel, Some(from), None);
    for refit in forecaster.missing_refits(window) {
        forecaster.hold(refit, forecaster.fit(refit, &Progress::default()).unwrap());
    }
    (forecaster, window)
}

/// The default model's two-class score, then each baseline's.
pub fn scores((forecaster, window): &(Forecaster, Window), against: Against, ahead: Ahead) -> Vec<Score> {
    let rules: Vec<Model> = Model::field(against).filter(|model| model.is_baseline()).collect();
    let settings = Settings { against, ..settings(2, Model::Default) };
    let each =
        forecaster.panel.series.iter().map(|series| forecaster.backtest(series, settings, ahead, &rules, *window));
    Score::totals(&each.flat_map(|backtest| backtest.unwrap().scores).collect::<Vec<_>>())
}

/// Their records cover the origins for which the forecaster has models.
pub fn reports(forecaster: &Forecaster) -> Vec<Report> {
    let series = &forecaster.panel.series;
    let records = forecaster.records(series, Settings::default(), &Progress::default()).unwrap();
    series.iter().map(|series| forecaster.report(series, Settings::default(), &records).unwrap()).collect()
}
