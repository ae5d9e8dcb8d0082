//! The model on data whose truth is known.

use cropdesk::analysis::Progress;
use cropdesk::analysis::impulse::{Impulse, Panel, Prior, Settings, analyse};
use cropdesk::market::{Day, Every, Quote, Series, SeriesKey};
use cropdesk::methods::stats::generator;
use rand::RngExt;

pub fn noise(seed: u64, count: usize) -> Vec<f64> {
    let mut random = generator(seed);
    (0..count).map(|_| random.sample(rand_distr::StandardNormal)).collect()
}

pub fn month(number: usize) -> Day {
    Every::Month.start(2005 * 12 + number as i32)
}

/// A rise of one deviation in bi is followed by a price higher by `effect(month)`, amid noise of 4%.
fn planted(seed: u64, months: usize, effect: impl Fn(usize) -> f64) -> Panel {
    let [bi, read, shocks] = [0, 1, 2].map(|stream| noise(seed * 3 + stream, months));
    let price = (0..months).map(|t| 0.04 * shocks[t] + effect(t) * bi[t.saturating_sub(1)]).collect();
    Panel {
        series: "Garlic".into(),
        topic: Some("garlic".into()),
        every: Every::Month,
        starts: (0..months).map(month).collect(),
        variables: ["bi", "read", "price"].map(String::from).into(),
        values: vec![bi, read, price],
    }
}

fn fit(panel: &Panel, draws: usize) -> Impulse {
    analyse(panel, Settings { draws, ..Settings::default() }, &Progress::default()).unwrap()
}

fn series(id: i64, changes: &[f64], unit: f64) -> Series {
    let mut log = 0.0;
    let quotes =
        changes.iter().enumerate().map(|(t, change)| Quote::new(month(t), (log += change, log).1.exp() * unit));
    Series::new(
        id,
        format!("Market {id}"),
        SeriesKey { every: Every::Month, ..SeriesKey::default() },
        &quotes.collect::<Vec<_>>(),
    )
}

fn turning(seed: u64) -> Panel {
    planted(seed, 181, |t| if t <= 90 { 0.03 } else { -0.03 })
}

fn finds_the_turn(report: &Impulse) -> bool {
    let bands = report.through_time((0, 2), 1);
    bands[40].sign() == 1 && bands[140].sign() == -1
}

#[test]
fn an_effect_that_changes_sign_is_recovered() {
    let report = fit(&turning(1), 2000);
    let bands = report.through_time((0, 2), 1);
    assert!(finds_the_turn(&report));
    assert!((bands[40].mean - 0.03).abs() < 0.015 && (bands[140].mean + 0.03).abs() < 0.015);
    let answer = &report.answers()[0];
    assert!(answer.contains("lower next month") && answer.contains("since") && answer.contains("higher"), "{answer}");
}

#[test]
fn noise_has_no_clear_effect() {
    let answers = fit(&planted(2, 181, |_| 0.0), 2000).answers();
    assert!(answers.len() == 2 && answers.iter().all(|answer| answer.contains("no clear effect")), "{answers:?}");
}

#[test]
#[ignore = "slow: measures the rates in docs/impulse.md"]
fn rates_over_many_seeds() {
    let turns = (0..20).filter(|&seed| finds_the_turn(&fit(&turning(seed), 2000))).count();
    let answers = (100..140).flat_map(|seed| fit(&planted(seed, 181, |_| 0.0), 2000).answers());
    let false_alarms = answers.filter(|answer| !answer.contains("no clear effect")).count();
    let worst: Vec<f64> = (0..10).map(|seed| fit(&planted(seed, 73, |_| 0.02), 10_000).worst_inefficiency()).collect();
    println!(
        "turns found: {turns} of 20; effects claimed in noise: {false_alarms} of 80; worst inefficiencies {worst:.1?}"
    );
    assert!(turns >= 18 && false_alarms <= 8 && worst.iter().all(|&worst| worst < 20.0));
}

#[test]
fn a_steady_effect_is_measured_across_a_gap_by_a_well_mixed_chain() {
    let mut panel = planted(3, 85, |_| 0.03);
    panel.values[0][30..41].fill(f64::NAN);
    let report = fit(&panel, 10_000);
    let typical = report.responses.typical(0, 2);
    assert!(typical.low > 0.0 && typical.low < 0.03 && 0.03 < typical.high, "{typical:?}");
    assert_eq!((report.observed, report.dates.len(), report.lags), (72, 84, 1));
    assert!(report.converged && report.worst_inefficiency() < 20.0);
}

#[test]
fn a_leading_market_is_found_in_any_currency() {
    let values = planted(4, 90, |_| 0.04).values;
    let leader: Vec<f64> = values[0].iter().map(|value| value * 0.05).collect();
    let [rupees, lakhs] = [1.0, 1e-5].map(|unit| {
        fit(
            &Panel::of_series(&[&series(1, &values[2], unit), &series(2, &leader, 100.0 / unit)], Every::Month)
                .unwrap(),
            1000,
        )
    });
    assert_eq!(rupees.answers(), lakhs.answers());
    assert!((rupees.responses.typical(1, 0).mean - lakhs.responses.typical(1, 0).mean).abs() < 1e-9);
    assert!(rupees.answers()[0].starts_with("A typical rise in Market 2 is followed by Market 1"));
    assert!(rupees.answers()[1].contains("no clear effect"));
}

#[test]
fn a_short_chain_runs_longer_and_then_says_so() {
    // Volatility that leaps a hundredfold is slow to sample.
    let mut panel = turning(1);
    panel.values[2].iter_mut().enumerate().for_each(|(t, change)| *change *= if t / 10 % 2 == 0 { 0.01 } else { 1.0 });
    let report = fit(&panel, 100);
    assert_eq!((report.draws, report.converged), (300, false));
    assert!(report.trust().contains("had not converged"));
}

#[test]
fn a_price_that_mostly_stands_still_gives_finite_responses() {
    let mut panel = planted(5, 80, |_| 0.0);
    panel.values[2].iter_mut().enumerate().filter(|(t, _)| t % 9 != 0).for_each(|(_, change)| *change = 0.0);
    for prior in [Prior::Learned, Prior::Paper] {
        let report = analyse(&panel, Settings { draws: 500, prior, lags: None }, &Progress::default()).unwrap();
        assert!(report.through_time((0, 2), 5).iter().all(|band| band.low.is_finite() && band.high < 0.1));
    }
}

#[test]
fn hopeless_data_get_a_reason() {
    let reason = |panel: &Panel| analyse(panel, Settings::default(), &Progress::default()).unwrap_err().to_string();
    assert_eq!(reason(&planted(1, 13, |_| 0.0)), "needs 24 months with posts and prices, has 12; try by week");
    let mut panel = planted(1, 60, |_| 0.0);
    panel.values[1] = panel.values[0].clone();
    assert!(reason(&panel).contains("repeats another"));
    panel.values[1].fill(0.0);
    assert!(reason(&panel).starts_with("read is the same in every month"));
}
