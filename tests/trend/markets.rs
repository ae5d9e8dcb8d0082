//! Accuracy on real markets, through the binary. Each prints its figures under `--nocapture`.

use cropdesk::analysis::Progress;
use cropdesk::analysis::trend::{Model, Score};
use cropdesk::jobs::Work;
use cropdesk::jobs::trend::Request;
use cropdesk::market::Every;

use crate::simulated::{day, settings};
use crate::support::{Office, shared};

/// Every model's score with 2, 3, 4 and 5 classes, on the series that have quotes in 90% of the file's weeks.
fn scoreboards(file: &str, from: &str, to: &str, expected_series: usize) -> Vec<Vec<Score>> {
    let office = Office::new();
    office.run(&["import", "prices", &shared(&format!("data/prices/{file}"))]);
    let (store, progress) = (office.store(), Progress::default());
    let work = Work::new(&store, &progress);
    let market = work.market().unwrap();
    let first = market.iter().map(|series| series.history.all().days[0]).min().unwrap();
    let weeks = Every::Week.period(market.last_day().unwrap()) - Every::Week.period(first) + 1;
    let steady = market.iter().filter(|series| {
        let means = series.history.all().means(Every::Week).means;
        means.iter().filter(|mean| !mean.is_nan()).count() as f64 >= 0.9 * f64::from(weeks)
    });
    let series: Vec<_> = steady.map(|series| series.id).collect();
    assert_eq!(series.len(), expected_series);
    let scoreboard = |classes| {
        let request = Request { series: series.clone(), settings: settings(classes, Model::Default), as_of: None };
        let each = request.backtest(&work, &Model::ALL, Some(day(from)), Some(day(to))).unwrap();
        let scores = Score::totals(series.iter().flat_map(|id| &each[id].as_ref().unwrap().scores));
        for score in &scores {
            println!(
                "{file}, {classes} classes, {}: {:.4} of {}, Brier {:.4}",
                score.model,
                score.accuracy(),
                score.calls,
                score.brier()
            );
        }
        for tenth in scores[0].tenths.iter().filter(|tenth| tenth.calls >= 500) {
            println!("  {} calls at {:.3} came true {:.3}", tenth.calls, tenth.stated(), tenth.came_true());
        }
        scores
    };
    (2..=5).map(scoreboard).collect()
}

fn assert_best_and_calibrated(scoreboards: &[Vec<Score>]) {
    for scores in scoreboards {
        assert!(scores[1..].iter().all(|rival| rival.chosen_right > rival.right), "{} classes", scores[0].classes);
        for tenth in scores[0].tenths.iter().filter(|tenth| tenth.calls >= 500) {
            assert!((tenth.stated() - tenth.came_true()).abs() <= 0.05, "{} classes: {tenth:?}", scores[0].classes);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn kalimati() {
    let scoreboards = scoreboards("kalimati-2014-2024.csv", "2022-06-26", "2024-07-21", 44);
    assert!(scoreboards[0][0].accuracy() >= 0.66 && scoreboards[0][0].brier() <= 0.212);
    assert_best_and_calibrated(&scoreboards);
}

#[test]
#[ignore = "needs ../shared"]
fn xinfadi() {
    let scoreboards = scoreboards("xinfadi-2013-2016.xlsx", "2015-10-11", "2016-04-24", 68);
    assert!(scoreboards[0][0].accuracy() >= 0.73);
    assert_best_and_calibrated(&scoreboards);
}
