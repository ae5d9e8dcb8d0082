use cropdesk::analysis::outlook::{Issue, Model, Scored};
use cropdesk::market::{Every, History, Quote};

use crate::samples::{alone, day, seasonal};

#[test]
fn the_last_forecast_before_a_month_began_is_the_one_scored() {
    let issue = |last: &str| Issue::new(&alone(Every::Day, seasonal(0, last)).unwrap()).unwrap();
    let issues = ["2020-04-30", "2020-05-10", "2020-05-28", "2020-06-15"].map(issue);
    let quotes = seasonal(0, "2020-07-20");
    let scored = Scored::all(&issues, Every::Month, History::new(&quotes).all(), day("2020-07-20"));
    let found: Vec<_> = scored.iter().map(|one| (one.step.period.month(), one.step.horizon, one.origin)).collect();
    assert_eq!(found, [(6, 1, day("2020-05-28")), (6, 2, day("2020-04-30")), (5, 1, day("2020-04-30"))]);
    let june = Quote::resample(&quotes, Every::Month).into_iter().nth_back(1).unwrap().price;
    assert_eq!((scored[0].actual, scored[0].step.prices()), (june, issues[2].steps().nth(1).unwrap().prices()));
    assert_eq!(Scored::record(&scored).up_to(1).of(Model::Default).count, 2);
}
