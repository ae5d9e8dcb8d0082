//! The `indicators` command and view.

use cropdesk::market::{Every, Indicator, IndicatorKey, IndicatorKind};
use cropdesk::store::IntakeRules;
use insta::assert_snapshot;

use crate::commands::office;
use crate::simulated::{shock, walks, weather};
use crate::support::{Office, View, day};

const DAYS: usize = 1300;

/// Prices rise in the days after rain. The wind has nothing to do with them, and the CPI is another currency's.
fn rainy_office() -> Office {
    let rained = |step: usize| (4..8).map(|back| shock(50, step.saturating_sub(back))).sum::<f64>();
    let office = office(&walks(4, Every::Day, DAYS, |_, step| 0.005 * rained(step)));
    let figures = |number| (0..DAYS).map(move |step| (100.0 * shock(number, step)).round() / 10.0);
    let key = IndicatorKey {
        kind: IndicatorKind::Cpi,
        name: "Food".into(),
        currency: "KES".into(),
        every: Every::Month,
        ..IndicatorKey::default()
    };
    let cpi = Indicator { key, days: vec![day("2023-01-01"), day("2023-02-01")], values: vec![100.0, 101.5] };
    let indicators = vec![weather("Rain", figures(50)), weather("Wind", figures(51)), cpi];
    office.store().add_indicators("test", indicators, &[], IntakeRules::default()).unwrap();
    office
}

#[test]
fn the_command_lists_indicators_and_when_each_figure_could_be_known() {
    let office = rainy_office();
    let column =
        |args: &[&str], field: &str| -> Vec<String> { office.csv(args).iter().map(|row| row[field].clone()).collect() };
    assert_eq!(column(&["indicators", "weather"], "indicator"), ["Rain", "Wind"]);
    assert_eq!(column(&["indicators", "food"], "value"), ["101.5"]);
    assert_eq!(column(&["indicators", "kes", "--figures"], "known_from"), ["2023-02-20", "2023-03-20"]);
    assert!(office.fail(&["indicators", "rian"]).contains("\"Rain\""));
    assert!(String::from_utf8(Office::new().output(&["indicators"]).stderr).unwrap().contains("import indicators"));
}

#[test]
fn the_tab_says_which_indicators_help_and_charts_them_under_the_price() {
    let office = rainy_office();
    assert!(office.run(&["trend", "crop00"]).contains("Indicators that have helped, and are used: Rain."));
    assert_snapshot!("indicators", View::open(&office).press("3 h h n").screen());
}
