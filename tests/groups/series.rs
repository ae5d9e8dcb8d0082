//! One series: its choices, its gaps and its changes of behaviour.

use cropdesk::analysis::groups::{CloseUp, Embedding, Settings, Study};
use cropdesk::market::{Day, Every, Series};

use crate::reference::{self, RQA};
use crate::simulated::{START, daily, dated, regular, walk};

fn study(series: &Series) -> Study {
    Study::new(series, &Settings::default()).unwrap()
}

fn fixed(dimension: usize, delay: usize, threshold: f64) -> Settings {
    Settings { dimension: Some(dimension), delay: Some(delay), threshold: Some(threshold), ..Settings::default() }
}

#[test]
fn given_settings_reproduce_the_reference_epochs() {
    let settings = Settings { step: Some(50), ..fixed(4, 25, 0.142_653_318_5) };
    let epochs = CloseUp::new(&daily(1, &reference::series("tied_prices")), &settings).unwrap().epochs();
    for (epoch, row) in epochs.iter().zip(RQA["epochs"]["rows"].as_array().unwrap()) {
        assert_eq!((epoch.first - START, epoch.last - epoch.first), (reference::whole(&row["start"]) as i32, 179));
        reference::assert_measures(&epoch.measures, row);
    }
    assert_eq!((epochs.len(), epochs[27].last), (28, START + 1499));
}

#[test]
fn pairs_exactly_at_a_typed_threshold_stay_out_in_any_unit() {
    for unit in [1.0, 0.01, 0.007] {
        let prices: Vec<f64> = reference::series("sticky_cents").iter().map(|cents| cents * unit).collect();
        let study = Study::new(&daily(1, &prices), &fixed(3, 5, 15.0 * unit)).unwrap();
        reference::assert_measures(&study.measures, &RQA["cases"][6]["expected"]);
    }
}

#[test]
fn the_defaults_reach_two_percent_within_half_an_epoch() {
    for name in ["logistic", "noisy_sine", "tied_prices"] {
        let study = study(&daily(1, &reference::series(name).iter().map(|x| x + 2.0).collect::<Vec<_>>()));
        assert!(study.embedding.span() <= 90, "{name}");
        assert!((0.02..0.0205).contains(&study.measures.rr), "{name}");
    }
}

#[test]
fn a_noisy_sine_gets_the_reference_delay_and_three_dimensions() {
    let prices: Vec<f64> = reference::series("noisy_sine").iter().map(|x| x + 2.0).collect();
    assert_eq!(study(&daily(1, &prices)).embedding.delay, 8);
    let at_twelve = Study::new(&daily(1, &prices), &Settings { delay: Some(12), ..Settings::default() }).unwrap();
    assert_eq!(at_twelve.embedding, Embedding { dimension: 3, delay: 12 });
}

#[test]
fn no_vector_or_line_spans_a_gap() {
    // Two seasons of 40 quotes at one price: four square blocks, whose columns are as long as a season's vectors.
    let seasons = dated(1, Every::Day, (0..40).chain(200..240).map(|day| (START + day, 5.0)));
    for (dimension, vectors) in [(1, 40), (3, 30)] {
        let study = Study::new(&seasons, &fixed(dimension, 5, 1.0)).unwrap();
        assert_eq!((study.gaps, study.vectors), (1, 2 * vectors));
        assert_eq!((study.measures.vmax, study.measures.lmax, study.measures.rr), (vectors, vectors, 1.0));
    }
}

#[test]
fn gaps_are_counted_in_market_days() {
    let prices = walk(1, 300, |_| (0.5, 0.1));
    let without = |missing: usize| {
        let weekdays = (0..).map(|day| START + day).filter(|day| day.weekday() < 5);
        // The hole starts on a Thursday, so it takes in a weekend.
        let days = weekdays.enumerate().filter(|(index, _)| !(103..103 + missing).contains(index));
        study(&dated(1, Every::Day, days.map(|(_, day)| day).zip(prices.iter().copied())))
    };
    assert_eq!([0, 3, 4].map(|missing| without(missing).gaps), [0, 0, 1]);
    assert_eq!(without(3).measures, study(&daily(1, &prices)).measures);
}

#[test]
fn a_short_season_gets_a_short_embedding() {
    let days = (0..8).flat_map(|year| (0..45).map(move |day| START + year * 365 + day));
    let study = study(&dated(1, Every::Day, days.zip(walk(2, 360, |_| (0.6, 0.1)))));
    assert_eq!(study.gaps, 7);
    assert!(study.vectors >= 180 && study.epochs.is_some());
}

#[test]
fn too_little_data_is_a_reason() {
    let reason = |series: &Series, settings: &Settings| Study::new(series, settings).unwrap_err().to_string();
    assert_eq!(reason(&daily(1, &[2.0; 12]), &Settings::default()), "needs 60 quotes, has 12");
    assert_eq!(reason(&daily(1, &[2.0; 80]), &fixed(4, 25, 1.0)), "needs 85 quotes, has 80");
    let later = Settings { from: Some(START + 900), ..Settings::default() };
    assert_eq!(reason(&daily(1, &[2.0; 80]), &later), "needs 60 quotes, has 0");
    let by_day = Settings { every: Some(Every::Day), ..Settings::default() };
    assert_eq!(reason(&regular(1, Every::Month, &[2.0; 80]), &by_day), "is monthly, so it has no daily prices");
}

#[test]
fn a_constant_price_recurs_everywhere() {
    let study = study(&daily(1, &[7.5; 400]));
    assert_eq!((study.measures.rr, study.measures.tt), (1.0, 400.0));
    assert_eq!(cropdesk::wording::groups::behaviour(&study), "The price has never moved.");
}

/// The days of the marks, counted from the start, and whether each says "steadier".
fn marks(prices: &[f64]) -> Vec<(i32, bool)> {
    let study = Study::new(&daily(1, prices), &fixed(1, 1, 1e-3)).unwrap();
    study.changes.iter().map(|change| (change.day - START, change.steadier())).collect()
}

#[test]
fn planted_changes_are_marked_within_a_month_or_two() {
    let (sticky, lively, wild) = ((0.15, 0.03), (0.9, 0.03), (0.9, 0.15));
    for (before, after, steadier) in
        [(sticky, lively, false), (lively, sticky, true), (lively, wild, false), (wild, lively, true)]
    {
        let found = (0..40).filter(|&seed| {
            let marks = marks(&walk(seed, 700, |index| if index < 600 { before } else { after }));
            matches!(marks[..], [(600..660, direction)] if direction == steadier)
        });
        assert!(found.count() >= 38, "{before:?} to {after:?}");
    }
}

#[test]
fn unchanging_behaviour_is_not_marked() {
    for chance in [0.1, 0.5, 1.0] {
        let marks: usize = (0..10).map(|seed| marks(&walk(seed, 3650, |_| (chance, 0.05))).len()).sum();
        assert!(marks <= 1, "{marks} marks in a hundred years at {chance}");
    }
}

#[test]
fn later_quotes_never_alter_a_mark() {
    let prices = walk(3, 1700, |index| ([0.1, 0.9][index / 500 % 2], 0.05));
    let all = marks(&prices);
    assert_eq!(all.len(), 3);
    for end in (480..1700).step_by(7) {
        let known: Vec<_> = all.iter().copied().filter(|&(day, _)| day < end as i32).collect();
        assert_eq!(marks(&prices[..end]), known);
    }
}

#[test]
fn a_mark_is_news_for_a_month() {
    let study = study(&daily(1, &walk(3, 700, |index| (if index < 500 { 0.1 } else { 0.9 }, 0.05))));
    let day: Day = study.changes[0].day;
    assert_eq!([-1, 0, 29, 30].map(|days| study.recent_change(day + days).is_some()), [false, true, true, false]);
}

#[test]
fn after_inflation_the_cheap_years_do_not_pass_for_still_ones() {
    let level = walk(5, 1500, |_| (1.0, 0.05));
    let inflated: Vec<f64> = (0..).zip(level).map(|(day, price)| price * (0.002 * f64::from(day)).exp()).collect();
    let epochs = CloseUp::new(&daily(1, &inflated), &Settings::default()).unwrap().epochs();
    let rate = |some: &[cropdesk::analysis::groups::Epoch]| some.iter().map(|epoch| epoch.measures.rr).sum::<f64>();
    let third = epochs.len() / 3;
    // Every year moves alike in per cent.
    let early_to_late = rate(&epochs[..third]) / rate(&epochs[epochs.len() - third..]);
    assert!((0.5..2.0).contains(&early_to_late), "{early_to_late}");
}
