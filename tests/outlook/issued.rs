use cropdesk::analysis::outlook::{Issue, Model, Scored};
use cropdesk::market::{Every, Quote};

use crate::samples::{alone, market, seasonal};
use crate::support::day;

#[test]
fn the_last_forecast_before_a_month_began_is_the_one_scored() {
    let issue = |last: &str| Issue::new(&alone(Every::Day, seasonal(0, last)).unwrap().glance()).unwrap();
    let issues = ["2020-04-30", "2020-05-10", "2020-05-28", "2020-06-15"].map(issue);
    let quotes = seasonal(0, "2020-07-20");
    let scored =
        Scored::all(&issues, Every::Month, market(Every::Day, [quotes.clone()]).get(0).unwrap(), day("2020-07-20"));
    let found: Vec<_> = scored.iter().map(|one| (one.step.period.month(), one.step.horizon, one.origin)).collect();
    assert_eq!(found, [(6, 1, day("2020-05-28")), (6, 2, day("2020-04-30")), (5, 1, day("2020-04-30"))]);
    let june = Quote::resample(&quotes, Every::Month).into_iter().nth_back(1).unwrap().price;
    assert_eq!((scored[0].actual, scored[0].step.prices()), (june, issues[2].steps().nth(1).unwrap().prices()));
    assert_eq!(Scored::score(&scored).of(Model::Default).count, 3);
}

#[test]
fn what_the_first_release_issued_is_still_scored() {
    let stored = r#"{"every":"month","model":"default","origin":"2020-04-30","last":80.5,
                     "steps":[[1,[82.25,75.0,90.0,70.0,97.0]],[2,[90.0,78.0,104.0,71.0,114.0]]]}"#;
    let market = market(Every::Day, [seasonal(0, "2020-06-10")]);
    let issues = [serde_json::from_str(stored).unwrap()];
    let scored = Scored::all(&issues, Every::Month, market.get(0).unwrap(), day("2020-06-10"));
    assert_eq!(scored.iter().map(|one| (one.step.forecast, one.last)).collect::<Vec<_>>(), [(82.25, 80.5)]);
}
