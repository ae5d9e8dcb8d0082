use cropdesk::market::{Combination, Every, Families, Measure, Series, SeriesKey, combined_series};
use cropdesk::methods::stats::generator;
use proptest::prelude::*;
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::simulated::{Prices, assert_near, at, cleaned, monthly, prices, walk};
use crate::support::{cases, daily};

const GAP: f64 = f64::NAN;

fn national(all: &[Prices]) -> Series {
    combined_series(&cleaned(all)).remove(0)
}

#[test]
fn weights_and_volumes_convert_where_that_is_certain() {
    let known = ["KG", "per Quintal", "MT", "lbs", "斤", "50 kg", "500g", "100_kg", "500 ML"];
    let amounts = known.map(|unit| Measure::named(unit).map(|measure| measure.amount));
    assert_eq!(amounts, [1.0, 100.0, 1000.0, 0.45359237, 0.5, 50.0, 0.5, 100.0, 0.5].map(Some));
    assert_eq!(["", "dozen", "ton", "cwt", "12", "0 kg", "1 Pc"].map(Measure::named), [None; 7]);
    let quintal = |currency: &str| {
        Measure::of(&SeriesKey { unit: "quintal".into(), currency: currency.into(), ..at("A", "Maize") })
    };
    assert_eq!(["INR", "GTQ", ""].map(|currency| quintal(currency).is_some()), [true, false, false]);
}

#[test]
fn varieties_form_a_family_and_other_goods_do_not() {
    let products = ["Maize (white, dry)", "Maize flour (white)", "Meat (goat)", "Milk (cow, fresh)", "大蒜（紫皮）"];
    assert_eq!(
        products.map(|product| Families::default().of(product)),
        ["Maize", "Maize flour", "Meat (goat)", "Milk (cow)", "大蒜"]
    );
}

#[test]
fn levels_currencies_and_bunches_are_never_averaged_together() {
    let other = |change: fn(&mut SeriesKey)| {
        let mut key = at("B", "Onion");
        change(&mut key);
        Combination::all(&cleaned(&[monthly(at("A", "Onion"), [1.0]), monthly(key, [1.0])])).len()
    };
    assert_eq!(other(|key| key.unit = "90 KG".into()), 1);
    assert_eq!(other(|key| key.unit = "bunch".into()), 2);
    assert_eq!(other(|key| key.level = "retail".into()), 2);
    assert_eq!(other(|key| key.currency = "KES".into()), 2);
}

#[test]
fn with_every_market_present_it_is_their_geometric_mean() {
    let sacks = SeriesKey { unit: "50 kg".into(), ..at("B", "Onion") };
    let combined = national(&[monthly(at("A", "Onion"), [10.0, 20.0, 16.0]), monthly(sacks, [2000.0, 2250.0, 1250.0])]);
    assert_near(&prices(&combined), &[20.0, 30.0, 20.0], 1e-9);
    assert_eq!((combined.markets, combined.key.unit), (vec![2, 2, 2], "kg".into()));
}

#[test]
fn a_dear_market_s_absence_does_not_lower_the_price() {
    let combined = national(&[
        monthly(at("Farm", "Onion"), [25.0, 25.0, 25.0, 30.0]),
        monthly(at("City", "Onion"), [100.0, GAP, 100.0, GAP]),
    ]);
    assert_near(&prices(&combined), &[50.0, 50.0, 50.0, 60.0], 1e-9);
    assert_eq!(combined.markets, [2, 1, 2, 1]);
}

#[test]
fn a_market_that_joins_late_comes_in_over_a_year() {
    let joiner = (0..48).map(|month| if month < 24 { GAP } else { 100.0 });
    let combined = prices(&national(&[monthly(at("Farm", "Onion"), [25.0; 48]), monthly(at("City", "Onion"), joiner)]));
    assert!(combined.windows(2).all(|pair| pair[1] / pair[0] < 1.12));
    assert_near(&[combined[23], combined[47]], &[25.0, 50.0], 1e-9);
}

#[test]
fn a_day_on_which_hardly_anyone_reports_gives_no_price() {
    let market = |number: usize| {
        (at(&format!("M{number}"), "Onion"), daily("2024-01-01", vec![40.0; if number == 0 { 31 } else { 30 }]))
    };
    assert_eq!(national(&(0..12).map(market).collect::<Vec<_>>()).markets, [12; 30]);
}

#[test]
fn a_month_that_rests_on_one_market_of_many_gives_no_price() {
    let market =
        |number: usize| monthly(at(&format!("M{number}"), "Rice"), vec![40.0; if number == 0 { 9 } else { 8 }]);
    assert_eq!(national(&(0..9).map(market).collect::<Vec<_>>()).markets, [9; 8]);
}

#[test]
fn prices_that_stand_still_while_others_are_away_give_no_large_move() {
    // Two markets never move. The rest have fallen by two thirds, and then only one of them reports.
    let market = |number: usize| {
        let last = if number < 2 {
            [60.0, 60.0]
        } else if number == 2 {
            [20.0, 20.0]
        } else {
            [20.0, GAP]
        };
        monthly(at(&format!("M{number}"), "Potato"), [60.0; 12].into_iter().chain(last))
    };
    let combined = prices(&national(&(0..12).map(market).collect::<Vec<_>>()));
    assert!((combined[13] / combined[12] - 1.0).abs() < 0.07, "{combined:?}");
}

#[test]
fn one_matched_market_does_not_overrule_many_that_were_away() {
    // Only the first reports in both of the last two months, and it is back from a spike.
    let market = |number: usize| {
        let last = match number {
            0 => [56.0, 40.0],
            1..=5 => [40.0, GAP],
            _ => [GAP, 40.0],
        };
        monthly(at(&format!("M{number}"), "Maize"), [40.0; 12].into_iter().chain(last))
    };
    assert_near(&prices(&national(&(0..12).map(market).collect::<Vec<_>>()))[13..], &[40.0], 0.02);
}

#[test]
fn two_markets_that_carry_on_alone_soon_give_the_price_again() {
    let market =
        |number: usize| monthly(at(&format!("M{number}"), "Rice"), vec![40.0; if number < 2 { 36 } else { 12 }]);
    assert!(national(&(0..12).map(market).collect::<Vec<_>>()).markets.len() >= 30);
}

#[test]
fn a_market_back_after_over_a_year_does_not_move_the_price_by_its_new_place() {
    let back = (0..30).map(|month| {
        if month < 10 {
            40.0
        } else if month < 29 {
            GAP
        } else {
            100.0
        }
    });
    let combined = prices(&national(&[monthly(at("Farm", "Milk"), [40.0; 30]), monthly(at("Camp", "Milk"), back)]));
    assert!((1.0..1.1).contains(&(combined[29] / combined[28])), "{combined:?}");
}

#[test]
fn a_market_that_is_dear_for_a_while_does_not_move_the_price_by_coming_and_going() {
    let mut random = generator(3);
    let deviations: Vec<Vec<f64>> = (0..12).map(|market| walk(market, 1.0, 0.03, 200)).collect();
    let there: Vec<Vec<bool>> = (0..12).map(|_| (0..200).map(|_| random.random_bool(0.5)).collect()).collect();
    let market = |number: usize| {
        let seen =
            deviations[number].iter().zip(&there[number]).map(|(own, &there)| if there { 40.0 * own } else { GAP });
        monthly(at(&format!("M{number}"), "Rice"), seen.collect::<Vec<_>>())
    };
    let combined = national(&(0..12).map(market).collect::<Vec<_>>()).history.all().means(Every::Month);
    let mean_log = |month: usize, all: bool| {
        let logs: Vec<f64> =
            (0..12).filter(|&at| all || there[at][month]).map(|at| deviations[at][month].ln()).collect();
        logs.iter().sum::<f64>() / logs.len() as f64
    };
    let (mut ours, mut plain) = (0.0, 0.0);
    for month in 24..200 {
        let price = |month: usize| combined.get(2019 * 12 + month as i32);
        let Some((now, before)) = price(month).zip(price(month - 1)) else { continue };
        let truth = mean_log(month, true) - mean_log(month - 1, true);
        ours += ((now / before).ln() - truth).abs();
        // The markets' true effects are equal, so this is the model without persistence, and with its effects known.
        plain += (mean_log(month, false) - mean_log(month - 1, false) - truth).abs();
    }
    assert!(ours < 0.5 * plain, "{ours} against {plain}");
}

#[test]
fn with_a_third_reporting_and_dear_markets_favouring_summer_it_is_within_three_per_cent() {
    for seed in 0..5 {
        let mut random = generator(seed);
        let path = walk(100 + seed, 40.0, 0.06, 96);
        let effects: Vec<f64> = (0..36).map(|_| 0.3 * random.sample::<f64, _>(StandardNormal)).collect();
        let noisy = |effect: &f64| {
            path.iter().map(|price| price * (effect + 0.05 * random.sample::<f64, _>(StandardNormal)).exp()).collect()
        };
        let full: Vec<Vec<f64>> = effects.iter().map(noisy).collect();
        let reported = |(market, prices): (usize, &Vec<f64>)| {
            let seen = prices.iter().enumerate().map(|(month, &price)| {
                let in_season = (effects[market] > 0.0) == (3..9).contains(&(month % 12));
                if random.random_bool(if in_season { 0.55 } else { 0.12 }) { price } else { GAP }
            });
            monthly(at(&format!("M{market}"), "Maize"), seen.collect::<Vec<_>>())
        };
        let all: Vec<Prices> = full.iter().enumerate().map(reported).collect();
        let months = national(&all).history.all().means(Every::Month);
        let truth = |month: usize| full.iter().map(|prices| prices[month].ln()).sum::<f64>() / 36.0;
        let errors: Vec<f64> = (0..96)
            .filter_map(|month| Some((months.get(2019 * 12 + month as i32)?.ln() - truth(month)).abs()))
            .collect();
        let error = errors.iter().sum::<f64>() / errors.len() as f64;
        println!("seed {seed}: off by {error:.4}");
        assert!(errors.len() > 90 && error < 0.03, "seed {seed}: {error} over {} months", errors.len());
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn later_prices_never_rewrite_it(quoted in prop::collection::vec(prop::collection::vec(prop::option::weighted(0.6, 10.0..30.0f64), 50), 4), cut in 1..50usize) {
        let until = |months: usize| -> Vec<Prices> {
            let market = |(number, prices): (usize, &Vec<Option<f64>>)| monthly(at(&format!("M{number}"), "Onion"), prices[..months].iter().map(|price| price.unwrap_or(GAP)));
            quoted.iter().enumerate().map(market).collect()
        };
        let early = national(&until(cut));
        assert_near(&prices(&national(&until(50)))[..early.markets.len()], &prices(&early), 1e-12);
    }

    #[test]
    fn markets_that_move_together_give_their_own_path_whoever_is_absent(
        path in prop::collection::vec(1.0..3.0f64, 10),
        absent in prop::collection::vec(any::<[bool; 2]>(), 9),
    ) {
        let market = |name, level: f64, which: Option<usize>| {
            let gone = |month: usize| month > 0 && which.is_some_and(|which| absent[month - 1][which]);
            monthly(at(name, "Onion"), (0..10).map(|month| if gone(month) { GAP } else { level * path[month] }))
        };
        let found = prices(&national(&[market("A", 10.0, None), market("B", 20.0, Some(0)), market("C", 40.0, Some(1))]));
        assert_near(&found, &path.iter().map(|price| 20.0 * price).collect::<Vec<_>>(), 1e-9);
    }
}
