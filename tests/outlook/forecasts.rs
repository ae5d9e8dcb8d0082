//! The analysis on simulated markets whose truth is known.

use std::sync::Mutex;

use cropdesk::analysis::Progress;
use cropdesk::analysis::outlook::{Ledger, Model, Settings, Span, Track};
use cropdesk::market::{Day, Every, Market, Quote};
use foldhash::HashMap;

use crate::samples::{alone, close, day, ledger, market, seasonal, simulated};

const END: &str = "2021-12-31";

/// Four series, with every quote after `origin` put through `change`.
fn altered(origin: Day, change: impl Fn(Quote) -> Option<Quote>) -> Market {
    let quotes =
        |seed| seasonal(seed, END).into_iter().filter_map(|q| if q.day > origin { change(q) } else { Some(q) });
    market(Every::Day, (0..4).map(|seed| quotes(seed).collect()))
}

fn whole() -> Market {
    altered(day(END), Some)
}

fn printed(ledger: &Ledger) -> String {
    serde_json::to_string(&ledger.outlook(1).unwrap()).unwrap()
}

#[test]
fn nothing_after_the_origin_changes_its_outlook() {
    let cases = [(Every::Month, "2019-06-30"), (Every::Month, "2019-12-12"), (Every::Week, "2018-05-16")];
    for (every, origin) in cases.map(|(every, origin)| (every, day(origin))) {
        let settings = Settings { every, ..Settings::default() };
        let expected = printed(&ledger(&whole(), settings, Some(origin)));
        assert_eq!(printed(&ledger(&altered(origin, |_| None), settings, None)), expected);
        assert_eq!(printed(&ledger(&altered(origin, |q| Some(q.scaled(50.0))), settings, Some(origin))), expected);
    }
}

#[test]
fn bands_from_few_errors_never_narrow_with_the_horizon() {
    for seed in 0..8 {
        let steps = alone(Every::Day, seasonal(seed, "2016-08-31")).unwrap().steps;
        let widths: Vec<f64> = steps.iter().map(|step| step.high80 / step.low80).collect();
        assert!(widths.is_sorted_by(|a, b| *a <= b + 1e-9), "{widths:?}");
    }
}

#[test]
fn the_backtest_repeats_the_live_forecast_of_every_model() {
    let origin = day("2019-08-31");
    let (then, later) = (altered(origin, |_| None), altered(origin, |quote| Some(quote.scaled(3.0))));
    for model in Model::ALL {
        let settings = Settings { model, ..Settings::default() };
        let trials =
            ledger(&later, settings, None).trials(2, Span { from: Some(origin), to: Some(origin) }, 12).unwrap();
        let steps: Vec<_> = trials.iter().map(|trial| trial.step).collect();
        assert_eq!(steps, ledger(&then, settings, None).outlook(2).unwrap().steps, "{model}");
    }
}

#[test]
fn kept_tracks_change_no_result() {
    let now = whole();
    let expected = printed(&ledger(&now, Settings::default(), None));
    let corrected = altered(day("2018-03-10"), |quote| Some(quote.scaled(1.1)));
    for before in [altered(day("2020-10-20"), |_| None), corrected, whole()] {
        let kept = Mutex::new(HashMap::default());
        let keep = |id, track: &Track| drop(kept.lock().unwrap().insert(id, track.clone()));
        Ledger::new(&before, Settings::default(), None, HashMap::default(), keep, &Progress::default()).unwrap();
        let tracks = kept.into_inner().unwrap();
        assert_eq!(tracks.len(), 4);
        let resumed = Ledger::new(&now, Settings::default(), None, tracks, |_, _| {}, &Progress::default());
        assert_eq!(printed(&resumed.unwrap()), expected);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| printed(&ledger(&whole(), Settings::default(), Some(day("2020-02-11")))))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn on_seasonal_prices_it_beats_the_baselines_and_its_bands_hold() {
    let market = market(Every::Day, (0..16).map(|seed| seasonal(seed, END)));
    let span = Span { from: Some(day("2018-01-01")), to: None };
    let tally = ledger(&market, Settings::default(), None).backtest(&Vec::from_iter(0..16), span).record.up_to(6);
    for baseline in Model::BASELINES {
        assert!(tally.of(Model::Default).mean() < 0.85 * tally.of(baseline).mean(), "{baseline}");
    }
    close(&tally.coverage(Model::Default), &[0.8, 0.95], 0.04);
}

#[test]
fn on_random_walks_it_shows_no_skill_beyond_the_last_quote() {
    let walks: Vec<_> = (0..16).map(|seed| simulated(seed, END, 0.0, 1.0)).collect();
    let market = market(Every::Day, walks.clone());
    let ledger = ledger(&market, Settings::default(), None);
    let (mut own, mut last_quote) = (0.0, 0.0);
    for (id, walk) in (0..).zip(&walks) {
        for trial in ledger.trials(id, Span { from: Some(day("2018-01-01")), to: None }, 3).unwrap() {
            let Some(actual) = trial.actual else { continue };
            own += (actual / trial.step.forecast).ln().abs();
            last_quote += (actual / walk[(trial.origin - walk[0].day) as usize].price).ln().abs();
        }
    }
    assert!((0.98..1.2).contains(&(own / last_quote)), "{}", own / last_quote);
}

#[test]
fn the_planted_dear_and_cheap_months_are_named() {
    let season = alone(Every::Day, seasonal(1, END)).unwrap().season.unwrap();
    assert!(season.dear.contains(&9) && season.dear.iter().all(|month| (7..=11).contains(month)), "{season:?}");
    assert!(season.cheap.contains(&3) && season.cheap.iter().all(|month| (1..=5).contains(month)), "{season:?}");
    let flat = alone(Every::Day, simulated(1, END, 0.0, 0.5)).unwrap();
    assert_eq!(flat.season_sentence(), "No month is reliably dear or cheap.");
}

#[test]
fn a_forecast_scales_with_the_currency() {
    let forecasts = |factor: f64| {
        let quotes = seasonal(5, "2019-04-17").into_iter().map(|quote| quote.scaled(factor)).collect();
        alone(Every::Day, quotes).unwrap().steps.iter().map(|step| step.forecast / factor).collect::<Vec<_>>()
    };
    close(&forecasts(1000.0), &forecasts(1.0), 0.05);
}
