//! Steps, spikes, inflation and gaps must give no forecast that a reader would call absurd.

use cropdesk::analysis::outlook::{Outlook, Settings};
use cropdesk::market::{Every, Quote};
use proptest::prelude::*;

use crate::samples::*;
use crate::support::{assert_close, day};

/// Daily for `days` from 2015: 50 times a noise that soon fades, times `shape` of the days left until the end.
fn planted(seed: u64, days: i32, noise_size: f64, shape: impl Fn(i32) -> f64) -> Vec<Quote> {
    let mut anomaly = 0.0;
    let quote = |(at, shock): (i32, f64)| {
        anomaly = 0.9 * anomaly + noise_size * shock;
        Quote::new(day("2015-01-01") + at, 50.0 * f64::exp(anomaly) * shape(days - 1 - at))
    };
    (0..days).zip(noise(seed)).map(quote).collect()
}

/// The forecasts of the whole periods ahead.
fn ahead(outlook: &Outlook) -> Vec<f64> {
    outlook.steps.iter().filter(|step| step.period > outlook.origin).map(|step| step.forecast).collect()
}

#[test]
fn a_fixed_price_that_has_stepped_stays_at_its_new_level() {
    for since in [2, 10, 45, 100, 400] {
        let quotes = planted(0, 1500, 0.0, |left| if left < since { 3.0 } else { 1.0 });
        for every in [Every::Month, Every::Week] {
            let settings = Settings { every, ..Settings::default() };
            let outlook = outlook_by(&market(Every::Day, [quotes.clone()]), 0, settings, None).unwrap();
            assert!(
                outlook.steps[1..].iter().all(|step| step.low95 > 75.0 && step.high80 < 450.0),
                "{:?}",
                outlook.steps
            );
            let found = ahead(&outlook);
            assert_close(&found, &vec![150.0; found.len()], 3.0);
        }
    }
}

#[test]
fn five_months_of_hyperinflation_do_not_end_in_a_collapse() {
    let quotes = planted(1, 1500, 0.03, |left| (0.05 * f64::from((150 - left).max(0))).exp());
    let outlook = alone(Every::Day, quotes).unwrap();
    assert!(ahead(&outlook).iter().all(|&forecast| forecast > 0.9 * outlook.latest.price), "{:?}", outlook.steps);
    assert!(outlook.steps.iter().all(|step| step.low80 > 0.4 * outlook.latest.price), "{:?}", outlook.steps);
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Step,
    Spike,
    Inflation,
}

proptest! {
    #![proptest_config(crate::support::cases(96))]

    /// A reader expects a price between the old level and the latest one, or further on at no more than the pace of
    /// an inflation that is still under way. The margin is for the noise.
    #[test]
    fn forecasts_stay_where_a_reader_would_look_for_them(
        seed in 0..1000u64,
        days in 400..2200,
        noise_size in prop_oneof![Just(0.0), 0.002..0.02],
        shape in prop::sample::select(vec![Shape::Step, Shape::Spike, Shape::Inflation]),
        size in prop_oneof![-1.2..-0.3, 0.3..1.4],
        since in 1..390,
        gap in prop_oneof![Just(0..0), (1..300, 1..200).prop_map(|(end, length)| end..end + length)],
        rhythm in prop::sample::select(Every::ALL.to_vec()),
    ) {
        let log = |left: i32| match shape {
            Shape::Step => if left < since { size } else { 0.0 },
            Shape::Spike => if (since - 30..since).contains(&left) { size } else { 0.0 },
            Shape::Inflation => f64::abs(size) / 365.0 * f64::from((since - left).max(0)),
        };
        let mut quotes = planted(seed, days, noise_size, |left| log(left).exp());
        quotes.retain(|quote| !gap.contains(&(day("2015-01-01") + days - 1 - quote.day)));
        let outlook = alone(rhythm, quotes).unwrap();
        let latest = (outlook.latest.price / 50.0).ln();
        let (lowest, highest) = match shape {
            Shape::Inflation => (latest * 0.6, latest + f64::abs(size)),
            Shape::Step if since > 120 && gap.is_empty() => (latest.min(size * 0.5), latest.max(size * 0.5)),
            _ => (latest.min(0.0), latest.max(0.0)),
        };
        const MARGIN: f64 = 0.25;
        for forecast in ahead(&outlook) {
            prop_assert!((lowest - MARGIN..=highest + MARGIN).contains(&(forecast / 50.0).ln()), "{} from {:?}", forecast, outlook.latest);
        }
    }
}
