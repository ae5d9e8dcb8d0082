use cropdesk::analysis::Progress;
use cropdesk::analysis::outlook::Step;
use cropdesk::analysis::review::{Kind, model_alerts};
use cropdesk::analysis::trend::{Ahead, SurgeRecord, SurgeWarning};
use cropdesk::jobs::Work;
use cropdesk::jobs::review::current;
use cropdesk::market::Every;

use crate::samples::{eventful, monthly, series, wavering};
use crate::support::{Office, View, daily, day, key};

#[test]
fn a_month_outside_its_band_is_raised_and_opens_the_outlook() {
    let office = Office::new();
    office.add(&[monthly("Maize", "2021-01-01", wavering(100.0, 0.03, 34).chain([170.0]))]);
    let queue = office.csv(&["today", "--parts"]);
    let place = queue.iter().position(|row| row["alert"] == "outside-band").expect("an item");
    assert!(
        View::open(&office)
            .press(&format!("enter {} enter enter", "down ".repeat(place)))
            .screen()
            .contains("[4 Outlook]")
    );
    assert!(!office.run(&["today", "--all", "--as-of", "2023-10-31"]).contains("outlook"));
}

#[test]
fn a_surge_warning_comes_with_the_record_of_such_warnings() {
    let record = SurgeRecord { warnings: 40, came_true: 29, surges: 90, missed: 61 };
    let warning = SurgeWarning { began: day("2024-07-17"), ahead: Ahead::Four, probability: 0.72, record };
    let alert = model_alerts::surge(&series(&[(key("Rice"), daily("2024-07-01", [100.0; 19]))])[0], warning);
    assert_eq!((alert.token(), alert.day), ("surge", day("2024-07-17")));
    assert_eq!(alert.headline(), "may surge: 72% odds in 4 weeks");
    assert!(alert.detail().contains("29 times in 40; 61 of 90"), "{}", alert.detail());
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
    let alert = model_alerts::outside_band(&series[0], Every::Month, &step, 118.75).unwrap();
    assert_eq!((alert.day, alert.headline().as_str()), (day("2024-07-03"), "above its outlook: 119 against 100"));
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
        today.new_alerts().any(|alert| alert.kind() == Kind::Behaviour)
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
