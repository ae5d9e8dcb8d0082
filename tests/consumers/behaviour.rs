use cropdesk::analysis::Progress;
use cropdesk::analysis::consumers::{Channels, Learner, Prediction, Settings, cross, predict, variables};
use cropdesk::demo::consumers::simulate;
use cropdesk::market::consumers::{Column, Table};
use cropdesk::wording::consumers::behaviour as wording;
use rand::RngExt;

use crate::simulated::{adjusted_rand, csv, numbers};
use crate::support::{Office, normal};
use crate::tables::import;

fn predicted(table: &Table) -> Prediction {
    predict(table, &variables(table, &Settings::default()).unwrap(), 0, &Progress::default()).unwrap()
}

fn compared(columns: Vec<Column>) -> Channels {
    let table = Table { columns, ..Table::default() };
    Channels::compare(&table, &variables(&table, &Settings::default()).unwrap(), &[]).unwrap()
}

#[test]
fn an_amount_is_predicted_down_to_its_noise() {
    let prediction = predicted(&numbers(500, 1, |random, _| {
        let (cause, other) = (normal(random), normal(random));
        vec![3.0 * cause + normal(random), other, cause]
    }));
    assert_eq!((prediction.best, prediction.drivers[0].0.as_str()), (Learner::Linear, "q2"));
    assert!((prediction.scores[0].error - 10f64.sqrt()).abs() < 0.3 && (prediction.scores[2].error - 1.0).abs() < 0.15);
}

#[test]
fn an_answer_that_no_line_parts_goes_to_the_map_or_the_trees() {
    let prediction = predicted(&numbers(500, 2, |random, _| {
        let (a, b) = (normal(random), normal(random));
        vec![f64::from(a * b > 0.0), a, b]
    }));
    let best = &prediction.scores[prediction.best as usize];
    assert!(best.accuracy.unwrap() > 0.88 && best.auc.unwrap() > 0.95 && prediction.scores[2].accuracy.unwrap() < 0.65);
}

#[test]
fn noise_has_no_skill_even_when_every_row_is_there_twice() {
    let once = numbers(150, 3, |random, _| {
        vec![random.random_range(0..2).into(), normal(random), normal(random), normal(random)]
    });
    let prediction = predicted(&once.pick(&(0..300).map(|row| row / 2).collect::<Vec<_>>()));
    assert_eq!(prediction.best, Learner::Plain);
    assert!(wording::prediction(&prediction).contains("cannot be told"));
}

#[test]
fn a_cross_has_scipys_chi_squared() {
    let bands = ["over 50k", "under 20k", "20-50k"];
    let income = Column::of_words("Income", (0..120).map(|row| bands[row / 40]));
    let cheaper =
        Column::of_words("Cheaper", (0..120).map(|row| if row % 40 < [10, 30, 20][row / 40] { "yes" } else { "no" }));
    let table = Table { columns: vec![income, cheaper], ..Table::default() };
    let found = cross(&table, &variables(&table, &Settings::default()).unwrap(), &[], None).unwrap().remove(0);
    assert_eq!(found.counts, [[10, 30], [20, 20], [30, 10]]);
    assert!((found.p_value - 4.539_993e-5).abs() < 1e-10 && (found.strength - 0.408_248_3).abs() < 1e-6);
    assert!(wording::cross(&found).contains("\"yes\" for 75% where Income is \"under 20k\""));
}

#[test]
fn channels_named_in_a_column_have_scipys_analysis_of_variance() {
    let fresh = (0..30).map(|row| row % 7).chain((0..30).map(|row| row % 5 + 3)).map(f64::from).collect();
    let channels = compared(vec![
        Column::of_words("Channel", (0..60).map(|row| ["A", "B"][row / 30])),
        Column::numbers("Fresh", fresh),
    ]);
    let factor = &channels.factors[0];
    assert_eq!((factor.leader, factor.means[1]), (Some(1), 5.0));
    assert!((factor.p_value / 1.593_019_6e-5 - 1.0).abs() < 1e-5);
}

#[test]
fn channels_that_everyone_rates_are_compared_on_one_scale() {
    let rated = |name: &str, words: &[&'static str]| Column::of_words(name, words.iter().copied().cycle().take(60));
    let (all, high) = (["Poor", "Average", "Good", "Excellent"], ["Good", "Excellent"]);
    let channels = compared(vec![
        rated("Supermarket safety", &high),
        rated("Market safety", &all),
        rated("Supermarket freshness", &all),
        rated("Market freshness", &high),
    ]);
    assert_eq!(wording::channels(&channels), ["Supermarket is highest on safety.", "Market is highest on freshness."]);
    assert_eq!(channels.factors.iter().find(|factor| factor.name == "safety").unwrap().means, [2.5, 1.5]);
}

#[test]
fn newcomers_are_placed_and_predicted_without_being_stored() {
    let office = Office::new();
    import(&office, csv(&simulate(400, 2).0), &[]);
    let (mut table, planted) = simulate(100, 3);
    let channels = table.columns.remove(table.position("Channel").unwrap());
    table.columns.reverse();
    let placed = office.csv(&["consumers", "--place", office.file("new.csv", csv(&table)), "--predict", "Channel"]);
    assert!(adjusted_rand(&placed.iter().map(|row| &row["segment"]).collect::<Vec<_>>(), &planted) >= 0.9);
    // At best 77.5% can be told, and the commonest channel has 31%.
    assert!((0..100).filter(|&row| placed[row]["predicted"] == channels.text(row)).count() >= 62);
    assert_eq!(office.store().revision().unwrap(), 1);
}
