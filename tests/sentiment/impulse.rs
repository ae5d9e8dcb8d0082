//! The model on data whose truth is known.

use cropdesk::analysis::Progress;
use cropdesk::analysis::impulse::{
    Band, Effect, Impulse, Pair, Panel, Prior, Season, Settings, Source, Timing, Variable, VariableKind, analyse,
};
use cropdesk::market::{Day, Every, Indicator, IndicatorKey, IndicatorKind, Quote, Series, SeriesKey};
use cropdesk::methods::stats::generator;
use cropdesk::wording::impulse::{findings, trust, typical_rise};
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
        variables: [
            ("bi", VariableKind::Bullishness),
            ("read", VariableKind::Attention),
            ("price", VariableKind::ThePrice),
        ]
        .map(|(name, kind)| Variable { name: name.into(), kind })
        .into(),
        levels: Vec::new(),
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

fn beside(first: &[f64], second: &[f64]) -> Panel {
    Panel::beside(&series(1, first, 50.0), &[Source::Series(&series(2, second, 20.0))], Every::Month).unwrap()
}

/// The price's response to bullishness at each date.
fn path(report: &Impulse, horizon: usize) -> Vec<Band> {
    report.through_time(Pair { shock: 0, response: 2 }, horizon).map(|(_, band)| band).collect()
}

fn claims(report: &Impulse) -> bool {
    report.findings.iter().any(|finding| !matches!(finding.effect, Effect::Unclear(_)))
}

fn turning(seed: u64) -> Panel {
    planted(seed, 181, |t| if t <= 90 { 0.03 } else { -0.03 })
}

fn finds_the_turn(report: &Impulse) -> bool {
    let bands = path(report, 1);
    bands[40].sign() == 1 && bands[140].sign() == -1
}

#[test]
fn an_effect_that_changes_sign_is_recovered() {
    let report = fit(&turning(1), 2000);
    let bands = path(&report, 1);
    assert!(finds_the_turn(&report));
    assert!((bands[40].mean - 0.03).abs() < 0.015 && (bands[140].mean + 0.03).abs() < 0.015);
    let answer = &findings(&report)[0];
    assert!(answer.contains("lower next month") && answer.contains("since") && answer.contains("higher"), "{answer}");
}

#[test]
fn noise_has_no_clear_effect() {
    let answers = findings(&fit(&planted(2, 181, |_| 0.0), 2000));
    assert!(answers.len() == 2 && answers.iter().all(|answer| answer.contains("no clear effect")), "{answers:?}");
}

#[test]
#[ignore = "slow: measures the rates in docs/impulse.md"]
fn rates_over_many_seeds() {
    let turns = (0..20).filter(|&seed| finds_the_turn(&fit(&turning(seed), 2000))).count();
    let answers = (100..140).flat_map(|seed| findings(&fit(&planted(seed, 181, |_| 0.0), 2000)));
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
    let typical = report.responses.typical(0, 2, 1);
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
            &Panel::beside(
                &series(1, &values[2], unit),
                &[Source::Series(&series(2, &leader, 100.0 / unit))],
                Every::Month,
            )
            .unwrap(),
            1000,
        )
    });
    assert_eq!(findings(&rupees), findings(&lakhs));
    assert!((rupees.responses.typical(1, 0, 1).mean - lakhs.responses.typical(1, 0, 1).mean).abs() < 1e-9);
    assert!(findings(&rupees)[0].starts_with("A typical rise in Market 2 is followed by Market 1"));
    assert!(findings(&rupees)[1].contains("no clear effect"));
}

#[test]
fn a_short_chain_runs_longer_and_then_says_so() {
    // Volatility that leaps a hundredfold is slow to sample.
    let mut panel = turning(1);
    panel.values[2].iter_mut().enumerate().for_each(|(t, change)| *change *= if t / 10 % 2 == 0 { 0.01 } else { 1.0 });
    let report = fit(&panel, 100);
    assert_eq!((report.draws, report.converged), (300, false));
    assert!(trust(&report).contains("had not settled"));
}

#[test]
fn a_price_that_mostly_stands_still_gives_finite_responses() {
    let mut panel = planted(5, 80, |_| 0.0);
    panel.values[2].iter_mut().enumerate().filter(|(t, _)| t % 9 != 0).for_each(|(_, change)| *change = 0.0);
    for prior in [Prior::Learned, Prior::Paper] {
        let report =
            analyse(&panel, Settings { draws: 500, prior, ..Settings::default() }, &Progress::default()).unwrap();
        assert!(path(&report, 5).iter().all(|band| band.low.is_finite() && band.high < 0.1));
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
    assert!(reason(&panel).starts_with("attention is the same in every month"));
}

/// The monthly log changes of a crop whose price swings by a third through the year and drops at its harvest. What is
/// left over dies away if `persistence` is under 1.
fn seasonal_crop(seed: u64, months: usize, peak: usize, persistence: f64) -> Vec<f64> {
    let mut rest = 0.0;
    let level = |(t, shock): (usize, f64)| {
        rest = persistence * rest + 0.05 * shock;
        let since_peak = (t + 12 - peak) % 12;
        let harvest = if since_peak == 2 { -0.15 } else { 0.0 };
        0.3 * (std::f64::consts::TAU * since_peak as f64 / 12.0).cos() + harvest + rest
    };
    changes(&noise(seed, months + 1).into_iter().enumerate().map(level).collect::<Vec<_>>())
}

fn changes(levels: &[f64]) -> Vec<f64> {
    levels.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn unrelated(seed: u64, months: usize, persistence: f64) -> Panel {
    let other_peak = 1 + seed as usize % 11;
    beside(
        &seasonal_crop(2 * seed, months, 0, persistence),
        &seasonal_crop(2 * seed + 1, months, other_peak, persistence),
    )
}

/// The first market closes 30% of its gap to the second each month, and the second wanders. Both have a season.
fn follower_and_leader(seed: u64, months: usize) -> Panel {
    let leader = seasonal_crop(2 * seed, months, 0, 1.0);
    let mut gap = 0.0;
    let follow = |(leader, shock): (&f64, f64)| {
        let change = -0.3 * gap + 0.02 * shock;
        gap += change - leader;
        change
    };
    beside(&leader.iter().zip(noise(2 * seed + 1, months)).map(follow).collect::<Vec<_>>(), &leader)
}

#[test]
fn two_seasons_are_not_taken_for_an_effect() {
    let panel = unrelated(1, 96, 0.7);
    let report = fit(&panel, 1000);
    assert!(report.season == Season::Removed && !claims(&report), "{:?}", findings(&report));
    let unadjusted = Settings { draws: 1000, unadjusted: true, ..Settings::default() };
    assert!(claims(&analyse(&panel, unadjusted, &Progress::default()).unwrap()));
}

#[test]
fn a_follower_closes_its_gap_to_the_leader() {
    let report = fit(&follower_and_leader(1, 150), 1000);
    assert!(report.with_levels && matches!(report.findings[1].effect, Effect::Unclear(_)));
    // After n months it has made up 1 - 0.7^n of the leader's rise of 5%.
    for months in [1, 3, 12] {
        let expected = 0.05 * (1.0 - 0.7f64.powi(months as i32));
        let found = report.responses.total(1, 0, months);
        assert!(found.low < expected && expected < found.high && found.low > 0.0, "{months}: {found:?}");
    }
    let check = report.checks[0].band;
    assert!(check.low < 0.015 && 0.015 < check.high && check.low > 0.0, "{check:?}");
}

#[test]
#[ignore = "slow: measures the rates in docs/impulse.md"]
fn rates_with_seasons_and_levels() {
    for (months, persistence) in [(36, 0.7), (72, 0.5), (72, 1.0), (120, 0.8), (120, 1.0)] {
        let claimed = (0..40).filter(|&seed| claims(&fit(&unrelated(seed, months, persistence), 1000))).count();
        println!("{months} months, persistence {persistence}: an effect claimed in {claimed} of 40");
        assert!(claimed <= 4);
    }
    let found =
        |&seed: &u64| matches!(fit(&follower_and_leader(seed, 96), 1000).findings[0].effect, Effect::Clear { .. });
    let found = (0..20).filter(found).count();
    println!("a leader found in {found} of 20");
    assert!(found >= 18);
}

fn indicator(kind: IndicatorKind, name: &str, every: Every, figures: impl Iterator<Item = (Day, f64)>) -> Indicator {
    let (days, values) = figures.unzip();
    Indicator { key: IndicatorKey { kind, name: name.into(), every, ..IndicatorKey::default() }, days, values }
}

#[test]
fn a_price_follows_rain_and_a_weaker_currency() {
    const MONTHS: usize = 120;
    let [wet, fall, rest] = [1, 2, 3].map(|seed| noise(seed, MONTHS));
    // A month 2 mm a day wetter than its season adds 4% next month; a currency 3% weaker adds 3% at once.
    let price: Vec<f64> =
        (0..MONTHS).map(|t| 0.04 * wet[t.saturating_sub(1)] + 0.03 * fall[t] + 0.03 * rest[t]).collect();
    let daily = |t: usize| (month(t).0..month(t + 1).0).map(move |day| (Day(day), t));
    let rain = (0..MONTHS).flat_map(daily).map(|(day, t)| (day, 8.0 + (t % 12) as f64 + 2.0 * wet[t]));
    let rain = indicator(IndicatorKind::Weather, "rain", Every::Day, rain);
    let rate = (0..MONTHS).map(|t| (month(t), 100.0 * (0.03 * fall[..=t].iter().sum::<f64>()).exp()));
    let rate = indicator(IndicatorKind::Rate, "rupee", Every::Month, rate);
    let panel =
        |every| Panel::beside(&series(1, &price, 50.0), &[Source::Indicator(&rain), Source::Indicator(&rate)], every);
    let report = fit(&panel(Every::Month).unwrap(), 1000);
    for (finding, (when, size)) in report.findings.iter().zip([(Timing::Next, 0.04), (Timing::Same, 0.03)]) {
        let Effect::Clear { timing, band, .. } = finding.effect else { panic!("{:?}", findings(&report)) };
        assert!(timing == when && band.low < size && size < band.high, "{:?}", findings(&report));
    }
    assert!(report.findings.len() == 2 && (report.typical_rise(0) - 2.0).abs() < 0.4);
    assert!(typical_rise(&report, 1).unwrap().contains("a weaker currency"));
    assert!(panel(Every::Week).unwrap_err().to_string().contains("is monthly"));
}
