//! Accuracy on real markets. Each prints its figures under `--nocapture`.

use std::fs::File;
use std::io::Read;

use cropdesk::analysis::Progress;
use cropdesk::analysis::trend::{Against, Ahead, Model, Score, Settings};
use cropdesk::jobs::Work;
use cropdesk::jobs::trend::Request;
use cropdesk::market::{Every, Market, SeriesId};
use flate2::read::GzDecoder;

use crate::simulated::settings;
use crate::support::{Office, day, shared};

fn office_of(file: &str) -> Office {
    let office = Office::new();
    let mut path = shared(&format!("data/{file}"));
    if file.ends_with(".gz") {
        let mut text = Vec::new();
        GzDecoder::new(File::open(&path).unwrap()).read_to_end(&mut text).unwrap();
        path = office.file("unpacked.csv", text).into();
    }
    office.run(&["import", "prices", &path]);
    office
}

/// Of every model that answers the question, the default first.
fn scoreboard(work: &Work, series: &[SeriesId], settings: Settings, ahead: Ahead, [from, to]: [&str; 2]) -> Vec<Score> {
    let request = Request { series: series.into(), settings, ahead, as_of: None };
    let rivals: Vec<Model> = Model::field(settings.against).collect();
    let each = request.backtest(work, &rivals, Some(day(from)), Some(day(to))).unwrap();
    let scores = Score::totals(series.iter().flat_map(|id| &each[id]).flat_map(|backtest| &backtest.scores));
    for score in &scores {
        let Score { model, classes, calls, .. } = score;
        let asked = format!("{}, {} ahead, {classes} classes", settings.against.name(), ahead.count());
        println!("{asked}, {model}: {:.4} of {calls}, Brier {:.4}", score.accuracy(), score.brier());
    }
    for decile in scores[0].deciles.iter().filter(|decile| decile.calls >= 500) {
        println!("  {} calls at {:.3} came true {:.3}", decile.calls, decile.stated(), decile.came_true());
    }
    scores
}

fn assert_best_and_calibrated(scores: &[Score]) {
    assert!(scores[1..].iter().all(|rival| rival.chosen_right > rival.right), "{} classes", scores[0].classes);
    for decile in scores[0].deciles.iter().filter(|decile| decile.calls >= 500) {
        assert!((decile.stated() - decile.came_true()).abs() <= 0.05, "{} classes: {decile:?}", scores[0].classes);
    }
}

/// Those that have quotes in 90% of the file's weeks.
fn steady_series(market: &Market) -> Vec<SeriesId> {
    let first = market.iter().map(|series| series.history.all().days[0]).min().unwrap();
    let weeks = Every::Week.period(market.last_day().unwrap()) - Every::Week.period(first) + 1;
    let steady = market.quoted().filter(|series| {
        let means = series.history.all().means(Every::Week).means;
        means.iter().filter(|mean| !mean.is_nan()).count() as f64 >= 0.9 * f64::from(weeks)
    });
    steady.map(|series| series.id).collect()
}

/// The default model's two-class score on the paper's question, once it has beaten every rival with 2 to 5 classes.
fn against_the_mean(file: &str, origins: [&str; 2], expected_series: usize) -> Score {
    let office = office_of(file);
    let store = office.store();
    let progress = Progress::default();
    let work = Work::new(&store, &progress);
    let series = steady_series(work.market().unwrap());
    assert_eq!(series.len(), expected_series);
    let settings = |classes| Settings { against: Against::Mean, ..settings(classes, Model::Default) };
    let boards = [2, 3, 4, 5].map(|classes| scoreboard(&work, &series, settings(classes), Ahead::One, origins));
    boards.iter().for_each(|scores| assert_best_and_calibrated(scores));
    boards[0][0].clone()
}

/// At 1 and 4 ahead. The default must be more often right than every rule and nearer than no change, with a sound band.
fn from_the_last_price(file: &str, origins: [&str; 2]) -> [Score; 2] {
    let office = office_of(file);
    let store = office.store();
    let progress = Progress::default();
    let work = Work::new(&store, &progress);
    let series: Vec<_> = work.market().unwrap().quoted().map(|series| series.id).collect();
    [Ahead::One, Ahead::Four].map(|ahead| {
        let mut scores = scoreboard(&work, &series, settings(2, Model::Default), ahead, origins);
        let prices = scores[0].prices;
        println!("  error to no change {:.3}, in the band {:.3}", prices.error_to_no_change(), prices.share_in_band());
        assert!(scores[1..].iter().all(|rival| rival.chosen_right > rival.right));
        assert!(prices.error_to_no_change() < 1.0 && (0.76..=0.84).contains(&prices.share_in_band()));
        scores.remove(0)
    })
}

#[test]
#[ignore = "needs ../shared"]
fn kalimati_from_the_last_price() {
    let [one, four] = from_the_last_price("prices/kalimati-2014-2024.csv", ["2022-06-26", "2024-06-30"]);
    assert!(one.accuracy() >= 0.665 && four.accuracy() >= 0.71);
    assert!(one.prices.error_to_no_change() <= 0.93 && four.prices.error_to_no_change() <= 0.84);
}

#[test]
#[ignore = "needs ../shared"]
fn indias_onions_from_the_last_price() {
    let [one, four] = from_the_last_price("countries/india-onion.csv.gz", ["2018-01-07", "2021-10-31"]);
    assert!(one.accuracy() >= 0.69 && four.accuracy() >= 0.685);
    assert!(one.prices.error_to_no_change() <= 0.91 && four.prices.error_to_no_change() <= 0.89);
}

#[test]
#[ignore = "needs ../shared"]
fn markets_that_nothing_was_tuned_on() {
    from_the_last_price("prices/xinfadi-2013-2016.xlsx", ["2014-05-04", "2016-04-24"]);
    from_the_last_price("prices/korea-5veg-daily.csv", ["2019-11-03", "2021-10-31"]);
    from_the_last_price("countries/fews-nigeria.xlsx", ["2022-09-19", "2024-09-18"]);
}

#[test]
#[ignore = "needs ../shared"]
fn kalimati_against_the_mean() {
    let own = against_the_mean("prices/kalimati-2014-2024.csv", ["2022-06-26", "2024-07-21"], 44);
    assert!(own.accuracy() >= 0.66 && own.brier() <= 0.212);
}

#[test]
#[ignore = "needs ../shared"]
fn xinfadi_against_the_mean() {
    assert!(against_the_mean("prices/xinfadi-2013-2016.xlsx", ["2015-10-11", "2016-04-24"], 68).accuracy() >= 0.73);
}
