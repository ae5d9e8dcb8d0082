//! A store grows by what is new, and no faster.

use cropdesk::market::{Day, PriceRow, PriceSink, Quote, Skip, Skipped, Source};
use cropdesk::methods::stats::generator;
use cropdesk::store::exchange::{Selection, Since};
use cropdesk::store::{Intake, IntakeRules, Store};
use proptest::prelude::*;
use rand::RngExt;
use serde_json::{Value, json};

use crate::support::{Office, cases, key};

fn bytes_in_use(office: &Office) -> i64 {
    let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    rusqlite::Connection::open(office.db()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

/// Sorted by product, so that every line moves. Each day has two rows to average, and some have one to skip. All but
/// five products ended long ago. Gives the skipped rows.
fn import_until(store: &Store, days: i32) -> Vec<Skipped> {
    let mut intake = Intake::default();
    let mut lines = 2..;
    let mut skipped = Vec::new();
    for product in 0..40 {
        let series = intake.series(Source { key: key(&format!("p{product}")), ..Source::default() });
        for day in 0..if product < 5 { days } else { 12 } {
            let price = f64::from(100 + (day * 31 + product * 17) % 40);
            for (price, line) in [price, price + 1.0].into_iter().zip(&mut lines) {
                intake.row(series, PriceRow { line, quote: Quote::new(Day(19_000 + day), price) }).unwrap();
            }
            if (day * day + product) % 7 < 3 {
                skipped.push(Skipped {
                    line: lines.next().unwrap(),
                    reason: if day % 5 == 0 { Skip::Zero } else { Skip::NoPrice },
                });
            }
        }
    }
    skipped.iter().for_each(|row| intake.skip(row.line, row.reason.clone()));
    intake.commit(store, &format!("all-{days}.csv"), IntakeRules::default()).unwrap();
    skipped
}

#[test]
fn a_growing_file_costs_only_its_growth_in_the_store_and_in_change_files() {
    let office = Office::new();
    let store = office.store();
    let mut sizes = Vec::new();
    let mut skipped = Vec::new();
    for days in 12..=212 {
        skipped.push(import_until(&store, days));
        sizes.push(bytes_in_use(&office));
    }
    let [early, late] = [sizes[100] - sizes[0], sizes[200] - sizes[100]];
    assert!(late < early * 5 / 4 && late < 100 * 1500, "{early} bytes in the first 100 days, and {late} in the next");
    let last_day = store.changes(&Selection { since: Since::Batch(200), ..Selection::default() }).unwrap();
    assert_eq!(last_day.contents().quotes, 5);
    for batch in [1, 77, 201] {
        assert_eq!(store.skipped(batch).unwrap(), skipped[batch as usize - 1]);
    }
    let before = store.summaries().unwrap();
    [1, 2, 100, 200].into_iter().for_each(|batch| _ = store.undo(Some(batch)).unwrap());
    assert_eq!((store.summaries().unwrap(), store.check().unwrap()), (before, vec![]));
}

#[test]
fn a_year_of_forecasts_for_a_hundred_series_fits_in_five_megabytes() {
    const SERIES: i64 = 10;
    let office = Office::new();
    let store = office.store();
    let empty = bytes_in_use(&office);
    let mut random = generator(1);
    let mut price = 50.0;
    for day in (0..365).map(|day| Day(19_000 + day)) {
        price *= random.random_range(0.95..1.05);
        let mut near = |middle: f64, decimals: i32| {
            (middle * random.random_range(0.9..1.1) * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
        };
        let mut forecast = |figures: usize| {
            let horizon = |ahead| json!({"ahead": ahead, "class": "up", "odds": [near(0.3, 2), near(0.3, 2)], "prices": Vec::from_iter((0..figures).map(|_| near(price, 1)))});
            json!({"origin": day, "model": "pooled", "horizons": Vec::from_iter((1..=3).map(horizon))})
        };
        for (kind, figures) in [("trend", 6), ("outlook", 10)] {
            let forecasts: Vec<_> = (0..SERIES).map(|series| (series, day, forecast(figures))).collect();
            store.issue(kind, day.0.into(), &forecasts).unwrap();
        }
    }
    let for_a_hundred = (bytes_in_use(&office) - empty) * 100 / SERIES;
    assert!(for_a_hundred < 5_000_000, "{for_a_hundred} bytes");
    assert_eq!(store.issued::<Value>("trend", 3).unwrap().len(), 365);
}

fn any_forecast() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        prop_oneof![-3..4i64, any::<i64>()].prop_map(Value::from),
        (-99_999..99_999, 0..5).prop_map(|(whole, decimals)| Value::from(f64::from(whole) / 10f64.powi(decimals))),
        prop::sample::select(vec![1e20, 1.5e-15]).prop_map(Value::from),
        prop::sample::select(vec!["up", "2024-07-31", "2024-7-31", "0"]).prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map("[a-d]", inner, 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn any_forecast_comes_back_as_it_was_issued(forecasts in prop::collection::vec(any_forecast(), 1..40)) {
        let office = Office::new();
        let store = office.store();
        for (day, forecast) in (0..).zip(&forecasts) {
            for batch in [1, 2] {
                store.issue("any", batch, &[(-1, Day(day), forecast)]).unwrap();
            }
        }
        let issued = store.issued::<Value>("any", -1).unwrap();
        prop_assert_eq!(issued.into_iter().map(|issued| issued.forecast).collect::<Vec<_>>(), forecasts);
    }
}
