//! `trend` and `backtest trend`, through the binary.

use std::collections::BTreeMap;

use cropdesk::market::Every;

use crate::simulated::{Prices, until, walks};
use crate::support::{Office, daily, day, key};

/// Three series to 2022-03-15.
pub fn prices() -> Prices {
    walks(3, Every::Day, 800, |series, step| 0.004 * ((step + 9 * series) as f64 / 30.0).sin())
}

pub fn office(prices: &Prices) -> Office {
    let office = Office::new();
    office.add(prices);
    office
}

#[test]
fn a_call_is_the_same_live_as_of_its_date_and_in_the_backtest() {
    let (whole, origin) = (office(&prices()), "2022-02-06");
    let live = office(&until(&prices(), day(origin))).run(&["trend", "--format", "csv"]);
    let fields = "series,product,origin,model,class,probability,p_up,ahead,against,base,expected,low80,high80,p_surge";
    assert!(live.starts_with(&format!("{fields},market,region\nCrop00,Crop00,2022-02-06,default,")));
    assert_eq!(whole.run(&["trend", "--as-of", origin, "--format", "csv"]), live);
    let mut rows = whole.csv(&["backtest", "trend", "--from", origin, "--to", origin, "--detail"]);
    assert!(rows.iter_mut().all(|row| row.remove("actual").and(row.remove("actual_price")).is_some()));
    assert_eq!(rows, whole.csv(&["trend", "--as-of", origin]));
    assert_eq!(whole.csv(&["trend", "crop01", "--as-of", origin]), rows[1..2]);
}

#[test]
fn short_constant_and_dead_series_get_a_reason_and_a_new_one_gets_a_call() {
    let mut prices = prices();
    let rising = |count: i32| (0..count).map(|step| f64::from(50 + step));
    prices.push((key("Short"), daily("2022-03-01", rising(15))));
    prices.push((key("Young"), daily("2022-02-09", rising(35))));
    prices.push((key("Constant"), daily("2021-03-16", [0.1; 365])));
    prices.push((key("Dead"), daily("2021-01-01", rising(200))));
    let office = office(&prices);
    let reasons = |args: &[&str]| String::from_utf8(office.output(args).stderr).unwrap();
    assert_eq!(
        reasons(&["trend"]),
        "Constant: the price has never moved\nDead: no quote for 7 months\nShort: needs 4 weeks of quotes, has 2\n"
    );
    assert_eq!(reasons(&["trend", "young", "--model", "paper-svm"]), "Young: needs 39 weeks, has 5\n");
    assert_eq!(reasons(&["trend", "young", "--as-of", "2001-01-01"]), "Young: no quotes by that date\n");
    let young = office.csv(&["trend", "young", "--classes", "2", "--against", "mean"]);
    assert_eq!((young.len(), &young[0]["class"][..]), (1, "up"));
}

#[test]
fn the_scoreboard_agrees_with_the_calls_and_the_prices() {
    let (prices, office) = (prices(), office(&prices()));
    let range = ["backtest", "trend", "--against", "mean", "--classes", "2", "--from", "2021-10-01"];
    let detail = office.csv(&[&range[..], &["--detail"]].concat());
    let (mut right, mut squares, mut quote_right) = (0.0, 0.0, 0.0);
    for row in &detail {
        let (origin, quotes) = (day(&row["origin"]), &prices[row["series"][4..].parse::<usize>().unwrap()].1);
        let at = quotes.iter().position(|quote| quote.day == origin).unwrap();
        let mean = |last: usize| quotes[last - 6..=last].iter().map(|quote| quote.price).sum::<f64>() / 7.0;
        let rose = mean(at + 7) > mean(at);
        assert_eq!((origin.weekday(), &row["actual"][..]), (6, if rose { "up" } else { "down" }));
        right += f64::from(row["class"] == row["actual"]);
        quote_right += f64::from((quotes[at].price > mean(at)) == rose);
        squares += (row["p_up"].parse::<f64>().unwrap() - f64::from(rose)).powi(2);
    }
    let scores: BTreeMap<_, _> = office.csv(&range).into_iter().map(|row| (row["model"].clone(), row)).collect();
    let total = |model: &str, field: &str| scores[model][field].parse::<f64>().unwrap() * detail.len() as f64;
    assert_eq!((scores.len(), detail.len(), &scores["paper-boost"]["calls"][..]), (7, 69, "69"));
    let pairs =
        [("default", "accuracy", right), ("default", "brier", squares), ("last-quote", "accuracy", quote_right)];
    for (model, field, expected) in pairs {
        assert!((total(model, field) - expected).abs() < 1e-9, "{model} {field}");
    }
}

#[test]
fn a_call_from_the_last_price_is_scored_on_the_week_that_it_names() {
    let prices = prices();
    let range = ["backtest", "trend", "--ahead", "4", "--classes", "2", "--from", "2021-10-01"];
    let office = office(&prices);
    let detail = office.csv(&[&range[..], &["--detail"]].concat());
    let mut errors = [0.0; 2];
    for row in &detail {
        let figure = |field: &str| row[field].parse::<f64>().unwrap();
        let quotes = &prices[row["series"][4..].parse::<usize>().unwrap()].1;
        let at = quotes.iter().position(|quote| quote.day == day(&row["origin"])).unwrap();
        let later = quotes[at + 22..=at + 28].iter().map(|quote| quote.price).sum::<f64>() / 7.0;
        assert!(
            (figure("base") / quotes[at].price - 1.0).abs() < 1e-6
                && (figure("actual_price") / later - 1.0).abs() < 1e-6
        );
        assert_eq!(row["actual"], if later > quotes[at].price { "up" } else { "down" });
        errors[0] += (later / figure("expected")).ln().abs();
        errors[1] += (later / quotes[at].price).ln().abs();
    }
    let scores = office.csv(&range);
    let models: Vec<_> = scores.iter().map(|row| &row["model"]).collect();
    assert_eq!(models, ["default", "past-years", "back-to-mean", "same-as-last", "most-frequent"]);
    assert!((scores[0]["error_to_no_change"].parse::<f64>().unwrap() - errors[0] / errors[1]).abs() < 1e-5);
    assert_eq!(detail.len(), 3 * 20);
}

#[test]
fn a_call_from_an_old_quote_says_how_old() {
    let mut prices = prices();
    prices[0].1.truncate(790);
    let said = office(&prices).run(&["trend", "crop00"]);
    assert!(said.contains("on 5 Mar") && said.contains("That quote is 10 days old."), "{said}");
}

#[test]
fn a_model_is_refitted_only_when_history_before_its_date_changes() {
    let office = office(&prices());
    let models = || {
        office.run(&["trend"]);
        office.store().result_inputs(&format!("trend-model@{}", cropdesk::jobs::trend::JOB.version)).unwrap()
    };
    let before = models();
    office.add(&[(key("Crop00"), daily("2022-03-16", [70.0])), (key("New"), daily("2022-03-16", [7.0]))]);
    assert_eq!(models(), before);
    office.add(&[(key("Crop00"), daily("2021-12-01", [70.0]))]);
    let changed: Vec<_> =
        models().into_iter().filter(|(key, inputs)| before[key] != *inputs).map(|model| model.0).collect();
    assert_eq!(changed, ["day 2022-01-01"]);
}

#[test]
fn the_papers_experiments_vary_one_thing_at_a_time_on_the_same_weeks() {
    let office = office(&walks(1, Every::Week, 201, |_, _| 0.0));
    let rows = office.csv(&["backtest", "trend", "--classes", "2", "--experiments"]);
    let test = |study: &str, field: &str| -> Vec<String> {
        let rows =
            rows.iter().filter(|row| row["study"] == study && row["part"] == "test" && row["model"] == "paper-svm");
        rows.map(|row| row[field].clone()).collect()
    };
    assert_eq!(test("features", "features"), ["Vo", "De", "De_Vo"]);
    assert_eq!(test("windows", "window"), ["13", "26", "39", "52"]);
    assert_eq!(test("lags", "lags"), ["1", "2", "3", "4", "5", "6", "7", "8"]);
    assert_eq!(test("classes", "classes"), ["2", "3", "4", "5"]);
    assert_eq!(test("features", "brier")[2], test("lags", "brier")[2]);
    assert!(rows.iter().all(|row| row["calls"] == if row["part"] == "test" { "40" } else { "20" }));
}

#[test]
fn settings_change_the_shared_calls_and_bad_choices_are_refused() {
    let office = office(&prices());
    cropdesk::jobs::settings::set(&office.store(), "trend.cuts", Some("60,80")).unwrap();
    assert!(office.csv(&["trend"]).iter().all(|row| row["class"] == "steady"));
    assert!(office.fail(&["trend", "--classes", "6"]).contains("2, 3, 4 or 5"));
    assert!(office.fail(&["trend", "--model", "lstm"]).contains("paper-lr"));
    assert!(office.fail(&["backtest", "trend", "--from", "2022-01-01", "--to", "2021-01-01"]).contains("after"));
}
