use cropdesk::analysis::review::{Anomaly, Item, Kind, Phase, Reader, Review, Today};
use cropdesk::market::Quote;
use proptest::prelude::*;

use crate::samples::{Prices, calm_then, monthly, of_kind, review, wavering};
use crate::support::{cases, daily, day, key};

fn live(prices: Prices) -> Review {
    review(&[prices], (None, None), None)
}

/// The offsets of the quotes after the first `skip` at which someone who marks everything daily meets `kind`.
fn raised(prices: Prices, bounds: (Option<f64>, Option<f64>), skip: usize, kind: Kind) -> Vec<usize> {
    let (mut reader, mut found) = (Reader { since: Some(prices.1[skip].day), ..Reader::default() }, Vec::new());
    for (offset, quote) in prices.1[skip..].iter().enumerate() {
        let today = Today::new(review(std::slice::from_ref(&prices), bounds, Some(quote.day)), reader.clone());
        found.extend(today.new_alerts().any(|alert| alert.kind() == kind).then_some(offset));
        reader.marks.extend(today.new_alerts().map(|alert| (alert.id.clone(), alert.mark())));
    }
    found
}

#[test]
fn a_move_is_large_for_its_own_product() {
    let rise = of_kind(&live(calm_then("Rice", 100.0, &[120.0])), Kind::Rise).unwrap();
    assert!(rise.fresh && rise.day == day("2024-07-19") && rise.headline().ends_with("in a day, to 120"), "{rise:?}");
    let restless = (key("Coriander"), daily("2024-01-01", wavering(100.0, 0.2, 200).chain([120.0])));
    assert_eq!(of_kind(&live(restless), Kind::Rise), None);
    assert_eq!(live(calm_then("Rice", 100.0, &[104.0])).alerts, []);
}

#[test]
fn a_move_over_a_weekend_says_how_long_it_took() {
    let mut prices = calm_then("Rice", 100.0, &[100.0]);
    prices.1.push(Quote::new(day("2024-07-22"), 130.0));
    assert_eq!(of_kind(&live(prices), Kind::Rise).unwrap().headline(), "up 30% in 3 days, to 130");
}

#[test]
fn a_slow_climb_is_a_move_of_the_week() {
    let climb: Vec<f64> = (1..=10).map(|days| 100.0 * 1.04f64.powi(days)).collect();
    assert!(of_kind(&live(calm_then("Onion", 100.0, &climb)), Kind::Rise).unwrap().headline().contains("in a week"));
}

#[test]
fn a_new_season_is_no_move_and_a_slip_is_only_suspect() {
    let mut returning = calm_then("Peas", 100.0, &[]);
    returning.1.push(Quote::new(day("2024-11-01"), 250.0));
    assert_eq!(live(returning).alerts, []);
    let kinds: Vec<_> =
        live(calm_then("Rice", 100.0, &[1050.0, 100.0])).alerts.iter().map(|alert| alert.kind()).collect();
    assert_eq!(kinds, [Kind::Suspect]);
}

#[test]
fn a_move_returns_only_when_it_goes_further_or_begins_again() {
    let path = [&[130.0, 131.0, 129.0, 135.0, 170.0][..], &[170.0; 25], &[230.0]].concat();
    assert_eq!(raised(calm_then("Rice", 100.0, &path), (None, None), 200, Kind::Rise), [0, 4, 30]);
}

#[test]
fn a_price_that_wavers_around_its_floor_is_one_alert() {
    let path = [&[96.0, 94.0, 96.0, 94.5, 93.0, 85.0, 86.0][..], &[97.0; 9], &[94.0]].concat();
    assert_eq!(raised(calm_then("Rice", 100.0, &path), (Some(95.0), None), 200, Kind::Floor), [1, 5, 16]);
}

#[test]
fn a_limit_that_was_crossed_long_ago_waits_to_be_seen() {
    let today = Today::new(review(&[calm_then("Rice", 100.0, &[])], (None, Some(50.0)), None), Reader::default());
    assert_eq!(today.new_alerts().map(|alert| alert.kind()).collect::<Vec<_>>(), [Kind::Ceiling]);
}

#[test]
fn alps_is_raised_at_alert_and_again_at_crisis() {
    let prices =
        monthly("Maize", "2010-01-01", wavering(100.0, 0.1, 120).chain([104.0, 111.0, 112.0, 135.0, 136.0, 112.0]));
    let phase = |at: usize| {
        let alps = review(std::slice::from_ref(&prices), (None, None), Some(prices.1[120 + at].day))
            .standings
            .remove(0)
            .scores
            .alps;
        Anomaly::Alps.phase(alps.unwrap().value)
    };
    assert_eq!([0, 1, 2, 3, 4].map(phase), [Phase::Stress, Phase::Alert, Phase::Alert, Phase::Crisis, Phase::Crisis]);
    assert_eq!(raised(prices.clone(), (None, None), 120, Kind::Alps), [1, 3]);
}

#[test]
fn what_happened_while_a_user_was_away_waits_for_them() {
    let review = live(calm_then("Rice", 100.0, &[&[130.0][..], &[130.0; 20]].concat()));
    let new = |since: Option<&str>| {
        Today::new(review.clone(), Reader { since: since.map(day), ..Reader::default() }).queue().len()
    };
    assert_eq!([new(Some("2024-07-10")), new(None)], [1, 0]);
}

#[test]
fn decisions_rank_first_and_then_the_watchlist() {
    let all = [calm_then("A", 100.0, &[150.0]), calm_then("B", 100.0, &[80.0]), calm_then("C", 100.0, &[1500.0])];
    let order = |watched: &[i64]| {
        let reader = Reader { watchlist: watched.iter().copied().collect(), ..Reader::default() };
        Today::new(review(&all, (None, None), None), reader).queue().iter().map(Item::title).collect::<String>()
    };
    assert_eq!([order(&[]), order(&[2])], ["CAB", "CBA"]);
}

#[test]
fn a_mistyped_year_does_not_move_the_review() {
    let mut slipped = calm_then("C", 10.0, &[]);
    slipped.1.push(Quote::new(day("2924-07-19"), 10.0));
    let review = review(&[calm_then("A", 100.0, &[150.0]), calm_then("B", 5.0, &[]), slipped], (None, None), None);
    assert!(review.day == day("2024-07-19") && of_kind(&review, Kind::Rise).is_some());
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_past_review_equals_that_of_a_market_that_ended_then(seed in 0u64..1000, back in 1..400) {
        let crops = cropdesk::demo::prices::CROPS[13..].iter();
        let make = |last| crops.clone().map(|crop| (key(crop.name), crop.quotes(seed, day("2017-01-01"), last))).collect::<Vec<_>>();
        let (end, bounds) = (day("2024-01-01"), (Some(1.8), Some(2.4)));
        // As bytes, since a missing week is NaN.
        let packed = |review: Review| postcard::to_stdvec(&review).unwrap();
        prop_assert_eq!(packed(review(&make(end), bounds, Some(end - back))), packed(review(&make(end - back), bounds, None)));
    }
}
