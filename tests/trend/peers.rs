//! The methods against their peers. peers.py wrote the expected values.

use cropdesk::analysis::trend::paper::Decomposer;
use cropdesk::analysis::trend::{Call, Cuts, Model, Question, Score};
use cropdesk::market::{Day, Every};
use cropdesk::methods::classify::{Boosting, Logistic, Loss, OneVsRest, Rows, Scaler, Trees, likeliest};
use cropdesk::methods::stats::mean;
use cropdesk::methods::svm::{Kernel, Svc, Svr};
use cropdesk::methods::vmd::Vmd;
use proptest::prelude::*;
use serde::Deserialize;

use crate::support::assert_close;

#[derive(Deserialize)]
struct Peers {
    windows: Vec<Window>,
    rows: Vec<Vec<f64>>,
    fresh: Vec<Vec<f64>>,
    values: Vec<f64>,
    cases: Vec<Case>,
    svr: Vec<f64>,
    regression_trees: Vec<f64>,
    beyond_offset: Vec<f64>,
}

#[derive(Deserialize)]
struct Window {
    prices: Vec<f64>,
    slow: Vec<f64>,
    fast: Vec<f64>,
    centres: Vec<f64>,
    measures: Vec<f64>,
}

#[derive(Deserialize)]
struct Case {
    labels: Vec<usize>,
    called: Vec<usize>,
    logistic: Vec<Vec<f64>>,
    svm: Vec<Vec<f64>>,
    trees: Vec<Vec<f64>>,
    metrics: Vec<f64>,
}

impl Case {
    fn classes(&self) -> usize {
        self.logistic[0].len()
    }
}

fn peers() -> (Peers, Rows) {
    let peers: Peers = serde_json::from_str(include_str!("peers.json")).unwrap();
    let rows = Rows::of(4, &peers.rows);
    (peers, rows)
}

#[test]
fn modes_and_their_measures_equal_vmdpy() {
    for window in peers().0.windows {
        let modes = Vmd::new(40).split(&window.prices);
        let tolerance = 2e-4 * mean(&window.prices);
        assert_close(&modes.slow, &window.slow, tolerance);
        assert_close(&modes.fast, &window.fast, tolerance);
        assert_close(&modes.centres, &window.centres, 2e-4);
        assert_close(&Decomposer::new(40).measures(&window.prices), &window.measures, 1e-3);
    }
}

#[test]
fn an_odd_window_keeps_its_newest_price() {
    let mut prices = vec![50.0; 39];
    assert_eq!(Decomposer::usual().measures(&prices), [0.0, 0.5, 0.0, 0.0]);
    prices[38] = 60.0;
    let modes = Vmd::new(39).split(&prices);
    assert!(modes.slow[38] + modes.fast[38] > 52.0);
}

proptest! {
    #![proptest_config(crate::support::cases(48))]
    #[test]
    fn modes_do_not_depend_on_the_currency(prices in prop::collection::vec(1.0..500.0, 13..53), rate in 1e-3..1e4) {
        let vmd = Vmd::new(prices.len());
        let converted: Vec<f64> = prices.iter().map(|price| price * rate).collect();
        let back: Vec<f64> = vmd.split(&converted).slow.iter().map(|price| price / rate).collect();
        assert_close(&back, &vmd.split(&prices).slow, 1e-6);
    }
}

#[test]
fn logistic_regression_equals_scikit_learn() {
    let (peers, rows) = peers();
    for case in &peers.cases {
        let model = OneVsRest::fit(&rows, &case.labels, case.classes(), 100.0).unwrap();
        for (row, expected) in peers.fresh.iter().zip(&case.logistic) {
            assert_close(&model.probabilities(row), expected, 2e-4);
        }
    }
}

#[test]
fn logistic_regression_with_offsets_equals_statsmodels() {
    let (peers, _) = peers();
    let rows = Rows::of(3, peers.rows.iter().map(|row| &row[1..]));
    let known: Vec<f64> = peers.rows.iter().map(|row| 2.0 * row[0]).collect();
    let answers: Vec<bool> = peers.values.iter().map(|&value| value > 0.0).collect();
    let model = Logistic::fit_with_offsets(&rows, &answers, &known, 1e-9);
    assert_close(&[&[model.intercept], &model.weights[..]].concat(), &peers.beyond_offset, 2e-3);
}

#[test]
fn support_vector_machines_equal_scikit_learn() {
    let (peers, rows) = peers();
    for case in &peers.cases {
        let model = Svc::fit(&rows, &case.labels, case.classes(), Kernel::Rbf { gamma: 0.01 }, 100.0).unwrap();
        for (row, expected) in peers.fresh.iter().zip(&case.svm) {
            assert_close(&model.scores(row)[case.classes() - expected.len()..], expected, 5e-3);
        }
    }
    let model = Svr::fit(&rows, &peers.values, Kernel::Rbf { gamma: 0.25 }, 3.0, 0.1).unwrap();
    assert_close(&peers.fresh.iter().map(|row| model.predict(row)).collect::<Vec<_>>(), &peers.svr, 2e-3);
}

#[test]
fn boosted_trees_equal_xgboost_and_survive_storage() {
    let (peers, rows) = peers();
    let (boosting, fresh) = (Boosting { depth: 3, ..Boosting::default() }, Rows::of(4, &peers.fresh));
    for case in &peers.cases {
        let labels: Vec<f64> = case.labels.iter().map(|&label| label as f64).collect();
        let (loss, skipped) = if case.classes() == 2 { (Loss::Logistic, 1) } else { (Loss::Softmax(3), 0) };
        let expected: Vec<f64> = case.trees.iter().flat_map(|row| &row[skipped..]).copied().collect();
        assert_close(&Trees::fit(&rows, &labels, loss, &boosting).unwrap().predict_all(&fresh), &expected, 1e-4);
    }
    let fitted = Trees::fit(&rows, &peers.values, Loss::Squared, &boosting).unwrap();
    let stored: Trees = postcard::from_bytes(&postcard::to_stdvec(&fitted).unwrap()).unwrap();
    assert_close(&stored.predict_all(&fresh), &peers.regression_trees, 1e-4);
}

#[test]
fn a_class_that_never_occurred_is_never_called() {
    let (peers, rows) = peers();
    for labels in [vec![1; rows.len()], peers.cases[0].labels.iter().map(|label| label + 1).collect()] {
        let svc = Svc::fit(&rows, &labels, 3, Kernel::Rbf { gamma: 0.1 }, 1.0).unwrap();
        let logistic = OneVsRest::fit(&rows, &labels, 3, 1.0).unwrap();
        assert!(peers.fresh.iter().all(|row| likeliest(&svc.scores(row)) > 0 && logistic.probabilities(row)[0] < 0.01));
    }
}

#[test]
fn the_scaler_ignores_what_is_missing_or_never_varied() {
    let scaler = Scaler::fit(&Rows::of(3, [[1.0, 0.1, f64::NAN], [f64::NAN, 0.1, f64::NAN], [3.0, 0.1, f64::NAN]]));
    assert_eq!(scaler.scale(&[4.0, 9.0, 9.0]), [2.0, 0.0, 0.0]);
    assert_eq!(scaler.scale(&[f64::NAN; 3]), [0.0; 3]);
}

#[test]
fn precision_recall_and_f1_equal_scikit_learn() {
    for case in peers().0.cases {
        let cuts = Cuts { steady: (case.classes() == 3).then_some(0.01), sharp: None };
        let (classes, mut score) = (cuts.classes().all(), Score::new(Model::Default, cuts.classes()));
        for (&label, &called) in case.labels.iter().zip(&case.called) {
            let call = Call {
                origin: Day(0),
                question: Question::PAPERS,
                base: 1.0,
                class: classes[called],
                probabilities: vec![0.5; classes.len()],
                cuts,
                forecast: None,
            };
            score.add(&call, Every::Day, Some(classes[label]), call.class);
        }
        assert_close(&[score.precision(), score.recall(), score.f1()], &case.metrics, 1e-6);
    }
}
