//! The TVP-VAR against Nakajima's package and an independent sampler, and the constant VAR against statsmodels.

use cropdesk::methods::tvp_var::constant::{Var, lag_table, recursive_residuals};
use cropdesk::methods::tvp_var::{Data, HORIZONS, Prior, Responses, Shape, States, Summary, Units, estimate};
use serde_json::Value;

const SHAPE: Shape = Shape { variables: 3, lags: 2, levels: 0 };

fn reference() -> Value {
    serde_json::from_str(&std::fs::read_to_string("../shared/reference/tvp-var.json").unwrap()).unwrap()
}

fn column(rows: &Value, column: usize) -> Vec<f64> {
    rows.as_array().unwrap().iter().map(|row| row[column].as_f64().unwrap()).collect()
}

fn largest_gap(responses: &Responses, expected: &Value) -> f64 {
    let mut gap: f64 = 0.0;
    for (row, horizons) in expected.as_object().unwrap() {
        let date = row.parse::<usize>().unwrap() - 1 - SHAPE.lags;
        for (horizon, pair) in (0..HORIZONS).flat_map(|horizon| (0..9).map(move |pair| (horizon, pair))) {
            let expected = horizons[horizon][pair / 3][pair % 3].as_f64().unwrap();
            gap = gap.max((responses.at(date, pair % 3, pair / 3)[horizon].mean - expected).abs());
        }
    }
    gap
}

#[test]
#[ignore = "needs ../shared"]
fn responses_follow_exactly_from_the_package_s_means() {
    let package = &reference()["package"];
    let mut states = States::new(SHAPE, 122, 1);
    for (name, states_of_block) in [("b_mean", 0..18), ("a_mean", 18..21), ("h_mean", 21..24)] {
        states_of_block.enumerate().for_each(|(place, state)| states.set(0, state, &column(&package[name], place)));
    }
    let units = Units { series: vec![1.0; 3], levels: Vec::new() };
    assert!(largest_gap(&states.responses(&units), &package["irf"]) < 1e-9);
}

/// But for Geweke's p-value, where the package's bandwidth does not hold the test's size.
#[test]
#[ignore = "needs ../shared"]
fn diagnostics_equal_the_package_s() {
    let diagnostics = &reference()["diagnostics"];
    let summary = Summary::all(&[serde_json::from_value(diagnostics["chain"].clone()).unwrap()])[0];
    let found = [("mean", summary.band.mean), ("sd", summary.deviation), ("ineff", summary.inefficiency)];
    for (name, value) in found {
        let expected = diagnostics["expected"][name].as_f64().unwrap();
        assert!((value / expected - 1.0).abs() < 1e-6, "{name}: {value} against {expected}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_paper_s_prior_matches_the_long_chains() {
    let mut file = csv::Reader::from_path("../shared/reference/tvp-var-example.csv").unwrap();
    let rows: Vec<Vec<f64>> = file.deserialize().map(Result::unwrap).collect();
    let series: Vec<Vec<f64>> = (0..3).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    let posterior = estimate(&series.into(), 2, Prior::Paper, 50_000, &|| true).unwrap();
    for chain in reference()["long_chains"].as_array().unwrap() {
        let gap = |state: usize, name: &str, place: usize| {
            let gaps = posterior.means[state]
                .iter()
                .zip(column(&chain[name], place))
                .map(|(ours, theirs)| (ours - theirs).abs());
            gaps.fold(0.0, f64::max)
        };
        let (a, h) = ([0, 1, 2].map(|at| gap(18 + at, "a_mean", at)), [0, 1, 2].map(|at| gap(21 + at, "h_mean", at)));
        let responses = largest_gap(&posterior.responses, &chain["irf"]);
        println!("largest gaps: a {a:.4?}, h {h:.4?}, responses {responses:.4}");
        // The two reference chains differ from each other by 0.002, by 0.014, 0.002 and 0.15, and by 0.002.
        assert!(a.iter().all(|&gap| gap < 0.005) && h[0] < 0.04 && h[1] < 0.006 && h[2] < 0.3 && responses < 0.006);
        for (name, state) in [("sb1", 0), ("sb2", 1), ("sa1", 18), ("sa2", 19), ("sh2", 22), ("sh3", 23)] {
            let [mean, deviation] = ["mean", "sd"].map(|field| chain["table"][name][field].as_f64().unwrap());
            assert!((posterior.summaries[state].band.mean - mean).abs() < 0.2 * deviation, "{name}");
        }
    }
}

fn waves() -> Data {
    let wave = |k: f64| (0..60).map(f64::from).map(|t| (t * t * k).sin() + (t * 0.4 + k).cos()).collect();
    Vec::from([0.7, 1.3, 2.1].map(wave)).into()
}

fn assert_close(found: &[f64], expected: &[f64]) {
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 2e-6), "{found:?}");
}

/// statsmodels 0.14 leaves the constant 3 (1 + ln 2 pi) out of its criteria; it is added here.
#[test]
fn the_constant_var_equals_statsmodels() {
    let (series, table) = (waves(), lag_table(&waves(), 3));
    assert_close(
        &[table[2].log_likelihood, table[2].fpe, table[2].aic, table[2].sc, table[2].hq],
        &[-188.413294, 0.312842, 7.347835, 8.100538, 7.640361],
    );
    let var = Var::fit(&series, &(2..60).collect::<Vec<_>>(), 2).unwrap();
    assert_close(&[0, 1, 2].map(|shock| var.next_response(shock, 2).mean), &[-0.037410, 0.194428, 0.226913]);
    let residuals: Vec<f64> = recursive_residuals(&series, 2, 1).iter().map(|point| point.residual).collect();
    assert_close(&residuals[residuals.len() - 3..], &[-0.134558, 1.336912, 0.155862]);
}

/// An AR(1) chain with coefficient r has an inefficiency of (1 + r) / (1 - r).
#[test]
fn inefficiency_and_geweke_know_a_slow_chain_and_a_moving_one() {
    let mut value = 0.0;
    let slow: Vec<f64> =
        crate::impulse::noise(1, 200_000).into_iter().map(|shock| (value = 0.8 * value + shock, value).1).collect();
    let moving = slow.iter().enumerate().map(|(draw, value)| value + draw as f64 / 100_000.0).collect();
    let summaries = Summary::all(&[slow, moving]);
    assert!((summaries[0].inefficiency - 9.0).abs() < 1.5 && summaries[0].settled(200_000));
    assert!(!summaries[1].settled(200_000));
}

/// Of 600 sound chains, 30 should be rejected at 5%, give or take 5.
#[test]
fn geweke_s_test_holds_its_size() {
    for (draws, correlation) in [(100, 0.0), (1_000, 0.0), (1_000, 0.5), (4_000, 0.7)] {
        let chain = |seed| {
            let step = |value: &mut f64, shock| {
                *value = correlation * *value + shock;
                Some(*value)
            };
            crate::impulse::noise(seed, draws).into_iter().scan(0.0, step).collect()
        };
        let summaries = Summary::all(&(0..600).map(chain).collect::<Vec<_>>());
        let rejected = summaries.iter().filter(|summary| summary.geweke < 0.05).count();
        println!("{draws} draws, correlation {correlation}: {rejected} of 600");
        assert!((12..=45).contains(&rejected), "{draws} draws: {rejected}");
    }
}
