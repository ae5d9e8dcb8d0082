//! The kernel against values confirmed by PyRQA, pyunicorn and TISEAN.

use std::sync::LazyLock;

use cropdesk::methods::rqa::{self, Embedding, LineRules, Measures, Metric, Space};
use serde_json::{Value, from_str, from_value};

pub static RQA: LazyLock<Value> = LazyLock::new(|| from_str(include_str!("reference/rqa.json")).unwrap());

pub fn series(name: &str) -> Vec<f64> {
    match name {
        "round(100*tied_prices)" => series("tied_prices").iter().map(|price| (price * 100.0).round()).collect(),
        _ => from_value(RQA["series"][name].clone()).unwrap(),
    }
}

pub fn whole(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn space(case: &Value) -> Space {
    let metric = match case["metric"].as_str() {
        Some("max") => Metric::Max,
        Some("manhattan") => Metric::Manhattan,
        _ => Metric::Euclidean,
    };
    let embedding = Embedding { dimension: whole(&case["m"]), delay: whole(&case["tau"]) };
    Space::new(&series(case["series"].as_str().unwrap()), embedding, metric)
}

pub fn assert_measures(found: &Measures, expected: &Value) {
    let Measures { rr, det, l, lmax, entropy, lam, tt, vmax } = *found;
    let names = ["RR", "DET", "L", "Lmax", "ENTR", "LAM", "TT", "Vmax"];
    for (name, value) in names.into_iter().zip([rr, det, l, lmax as f64, entropy, lam, tt, vmax as f64]) {
        assert!((value - expected[name].as_f64().unwrap()).abs() < 1e-9, "{name} is {value} in {expected}");
    }
}

#[test]
fn every_case_has_the_same_histograms_and_measures() {
    let cases = RQA["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 7);
    for case in cases {
        let rules = LineRules {
            theiler: whole(&case["theiler"]),
            shortest_diagonal: whole(&case["lmin"]),
            shortest_vertical: whole(&case["vmin"]),
        };
        let lines = space(case).lines(case["eps"].as_f64().unwrap(), &rules);
        assert_eq!(lines.vectors, whole(&case["n_vectors"]));
        for (histogram, name) in [(&lines.diagonal, "diag_hist"), (&lines.vertical, "vert_hist")] {
            let found: Vec<_> = histogram.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect();
            assert_eq!(found, from_value::<Vec<(usize, u64)>>(case[name].clone()).unwrap());
        }
        assert_measures(&lines.measures(&rules), &case["expected"]);
    }
}

#[test]
fn epochs_have_the_same_measures() {
    let case = &RQA["epochs"];
    let (rows, width) = (case["rows"].as_array().unwrap(), whole(&case["n_vectors"]));
    let windows: Vec<_> = rows.iter().map(|row| whole(&row["start"])).map(|start| start..start + width).collect();
    let epochs = space(case).epochs(&windows, case["eps"].as_f64().unwrap(), &LineRules::default());
    assert_eq!(epochs.len(), 27);
    for ((vectors, measures), row) in epochs.iter().zip(rows) {
        assert_eq!(*vectors, width);
        assert_measures(measures, row);
    }
}

#[test]
fn the_threshold_for_two_percent_is_the_reference_one() {
    let case = &RQA["epochs"];
    assert!((space(case).threshold(0.02) - case["eps"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn delay_and_dimension_curves_match() {
    let file: Value = from_str(include_str!("reference/embedding.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let series = series(case["series"].as_str().unwrap());
        let curve = rqa::mutual_information(&series, 100);
        for (lag, value) in curve.iter().enumerate() {
            assert!((value - case["ami"][lag].as_f64().unwrap()).abs() < 1e-9, "lag {lag} of {}", case["series"]);
        }
        assert_eq!(rqa::first_minimum(&curve), Some(whole(&case["ami_first_minimum"])));
        for dimension in 1..=whole(&case["max_m"]) {
            let embedding = Embedding { dimension, delay: whole(&case["tau"]) };
            let share = rqa::false_neighbours(&series, embedding, whole(&case["theiler"])).unwrap();
            let expected = case["fnn_kennel"][dimension - 1].as_f64().unwrap();
            assert!((share - expected).abs() < 1e-9, "{share} for {expected} in {}", case["series"]);
        }
    }
}

#[test]
fn the_unit_free_delay_is_that_of_exact_arithmetic() {
    for name in ["tied_prices", "round(100*tied_prices)"] {
        assert_eq!(rqa::first_minimum(&rqa::mutual_information(&rqa::unit_free(&series(name)), 100)), Some(47));
    }
}
