use cropdesk::analysis::Progress;
use cropdesk::analysis::outlook::Step;
use cropdesk::analysis::review::{Kind, model_alerts};
use cropdesk::analysis::trend::{Call, Class, Cuts};
use cropdesk::jobs::Work;
use cropdesk::jobs::review::current;
use cropdesk::market::Every;

use crate::samples::{calm_then, day, eventful, monthly, review, series, wavering};
use crate::support::{Office, View, daily, key};

/// Calls up to 2024-07-19 with these odds of a rise.
fn calls(odds: &[f64]) -> Vec<Call> {
    let call = |(back, &up): (usize, &f64)| Call {
        origin: day("2024-07-19") - back as i32,
        class: if up > 0.5 { Class::Up } else { Class::Down },
        odds: vec![1.0 - up, up],
        cuts: Cuts { steady: None, sharp: None },
    };
    odds.iter().rev().enumerate().map(call).rev().collect()
}

#[test]
fn a_confident_call_is_dated_from_the_start_of_its_run() {
    let rice = series(&[calm_then("Rice", 100.0, &[100.0])]);
    let raised =
        |odds: &[f64]| model_alerts::confident_call(&rice[0], &calls(odds)).map(|alert| (alert.kind, alert.day));
    assert_eq!(raised(&[0.99, 0.6]), None);
    assert_eq!(raised(&[0.99, 0.01]), Some((Kind::TrendDown, day("2024-07-19"))));
    assert_eq!(raised(&[0.6, 0.99, 0.6, 0.99]), Some((Kind::TrendUp, day("2024-07-17"))));
}

#[test]
fn a_call_that_only_repeats_a_large_move_is_dropped() {
    let kinds = |last: f64| {
        let prices = [calm_then("Rice", 100.0, &[last])];
        let mut review = review(&prices, (None, None), None);
        review.add(model_alerts::confident_call(&series(&prices)[0], &calls(&[0.6, 0.99])));
        review.alerts.iter().map(|alert| alert.kind).collect::<Vec<_>>()
    };
    assert_eq!([kinds(103.0), kinds(150.0)], [[Kind::TrendUp], [Kind::Rise]]);
}

#[test]
fn a_month_outside_its_band_is_raised_and_opens_the_outlook() {
    let office = Office::new();
    office.add(&[monthly("Maize", "2021-01-01", wavering(100.0, 0.03, 34).chain([170.0]))]);
    let queue = office.csv(&["today", "--queue"]);
    let place = queue.iter().position(|row| row["alert"] == "outside-band").expect("an item");
    assert!(View::open(&office).press(&format!("{} enter", "down ".repeat(place))).screen().contains("[4 Outlook]"));
    assert!(!office.run(&["today", "--all", "--as-of", "2023-10-31"]).contains("outlook"));
}

#[test]
fn an_outcome_is_dated_when_its_mean_first_left_the_band() {
    let step = Step {
        horizon: 1,
        period: day("2024-07-01"),
        forecast: 100.0,
        low80: 95.0,
        high80: 105.0,
        low95: 90.0,
        high95: 110.0,
    };
    let series = series(&[(key("Rice"), daily("2024-07-01", [100.0, 115.0, 130.0, 130.0]))]);
    let alert = model_alerts::outside_band(&series[0], Every::Month, &step, 118.75, String::new()).unwrap();
    assert_eq!((alert.day, alert.headline.as_str()), (day("2024-07-03"), "above its outlook: 119 against 100"));
}

#[test]
fn a_price_that_turns_restless_is_raised_once() {
    let office = Office::new();
    let sticky = (0..300).map(|at| f64::from(100 + at / 20 % 3));
    office.add(&[(key("Rice"), daily("2023-01-01", sticky.chain(wavering(100.0, 0.04, 24))))]);
    let (store, progress) = (office.store(), Progress::default());
    let work = Work::new(&store, &progress);
    let raised = |offset: &i32| {
        let today =
            current(&work, None, Some(day("2023-01-01") + *offset), Some(&|warning| panic!("{warning}"))).unwrap();
        today.queue().any(|alert| alert.kind == Kind::Behaviour)
    };
    let days: Vec<i32> = (295..324).filter(raised).collect();
    assert!(days.len() == 1 && days[0] > 305, "{days:?}");
}

#[test]
fn a_turn_in_the_posts_is_raised() {
    let office = eventful();
    let week = |date: &str, text: &str| {
        (0..12).map(|number| format!("{date},potato prices {text} at stall {number}\n")).collect::<String>()
    };
    let posts = format!("date,text\n{}{}", week("2024-07-10", "soar"), week("2024-07-19", "plunge"));
    office.run(&["import", "posts", office.file("posts.csv", posts)]);
    assert_eq!(office.csv(&["today", "potato"])[0]["alerts"], "sentiment");
    assert_eq!(office.csv(&["today", "potato", "--as-of", "2024-07-18"])[0]["alerts"], "");
}
