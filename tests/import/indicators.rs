//! Indices, exchange rates and weather.

use std::path::Path;

use cropdesk::import::{Input, indicators};
use cropdesk::market::IndicatorKind::{self, Cpi, Rate, Weather};
use cropdesk::market::{Every, Indicator};

use crate::reader::options;
use crate::support::{Office, shared};

fn read_path(path: impl AsRef<Path>, kind: IndicatorKind, flags: &str) -> anyhow::Result<Vec<Indicator>> {
    indicators::read(&Input::new(path.as_ref()), &options(flags), kind).map(|reading| reading.indicators)
}

/// Each as "name|market|currency|period first-day [values]", or the refusal.
fn read(text: &str, kind: IndicatorKind, flags: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    let line = |Indicator { key, days, values }: &Indicator| {
        format!("{}|{}|{}|{} {} {values:?}", key.name, key.market, key.currency, key.every.name(), days[0])
    };
    read_path(file.path(), kind, flags)
        .map_or_else(|error| vec![error.to_string()], |all| all.iter().map(line).collect())
}

#[test]
fn weather_may_be_zero_negative_or_missing() {
    let text = "Station 12\nYEAR,DOY,T2M_MIN,RAIN\n2024,60,-2.5,0\n2024,61,-999,3\n2024,62,1,\n";
    let expected = ["RAIN|Puri||day 2024-02-29 [0.0, 3.0]", "T2M_MIN|Puri||day 2024-02-29 [-2.5, 1.0]"];
    assert_eq!(read(text, Weather, "--market Puri"), expected);
}

#[test]
fn inflation_is_no_index() {
    let text = "Date,Area,Item,Unit,Value\n2024-01-31,Norland,Food index,,120\n2024-02-29,Norland,Food index,,123\n\
                2024-01-31,Norland,Food,%,4.5\n2024-01-31,Norland,General inflation,,4\n";
    assert_eq!(read(text, Cpi, ""), ["Food index|||month 2024-01-01 [120.0, 123.0]"]);
}

#[test]
fn an_index_with_months_across() {
    assert_eq!(read("Year,Jan,Feb,Annual\n2024,120,123,125\n", Cpi, ""), ["cpi|||month 2024-01-01 [120.0, 123.0]"]);
}

#[test]
fn rates_are_units_to_a_dollar() {
    let column = |header: &str, flags| read(&format!("date,{header}\n2024-01-05,4\n"), Rate, flags).remove(0);
    assert_eq!(column("value", "--currency PEN"), "rate||PEN|day 2024-01-05 [4.0]");
    assert_eq!(column("USD", "--currency PEN"), "USD||PEN|day 2024-01-05 [4.0]");
    assert_eq!(column("pen_per_usd", ""), "pen_per_usd||PEN|day 2024-01-05 [4.0]");
    assert_eq!(column("USD per GBP", ""), "USD per GBP||GBP|day 2024-01-05 [0.25]");
    assert!(column("value", "").contains("add --currency"));
}

#[test]
fn rates_to_a_third_currency() {
    let per_euro = "CURRENCY,TIME_PERIOD,OBS_VALUE\nINR,2024-01-05,100\nUSD,2024-01-05,1.25\n";
    assert_eq!(
        read(per_euro, Rate, "--currency EUR"),
        ["rate||INR|day 2024-01-05 [80.0]", "rate||EUR|day 2024-01-05 [0.8]"]
    );
    let in_rupees = "date,USD,JPY,GBP\n2024-01-05,133,0.92,169\n";
    assert_eq!(read(in_rupees, Rate, "--currency NPR"), ["USD||NPR|day 2024-01-05 [133.0]"]);
}

#[test]
fn two_figures_for_one_day_are_not_averaged() {
    let hourly = "time,rain\n2024-01-05T00:00,0\n2024-01-05T01:00,2\n";
    assert!(read(hourly, Weather, "")[0].contains("lines 2 and 3 give \"rain\" two figures"));
}

#[test]
#[ignore = "needs ../shared"]
fn real_files() {
    let first = |file: &str, kind, count: usize, name: &str| {
        let all = read_path(shared(&format!("data/{file}")), kind, "").unwrap();
        let keys: Vec<_> = all.iter().map(|indicator| &indicator.key).collect();
        assert_eq!(all.len(), count, "{keys:?}");
        let found = all.iter().find(|indicator| indicator.key.name == name).unwrap_or_else(|| panic!("{keys:?}"));
        (found.key.every, found.days[0].to_string(), found.values[0])
    };
    let food = "Consumer Prices, Food Indices (2015 = 100)";
    assert_eq!(first("indicators/cpi-sri-lanka.csv", Cpi, 2, food), (Every::Month, "2000-01-01".into(), 18.927786));
    assert_eq!(first("indicators/cpi-ethiopia.csv", Cpi, 2, food), (Every::Month, "2000-01-01".into(), 13.406708));
    assert_eq!(
        first("indicators/weather-kathmandu.csv", Weather, 4, "precipitation_sum"),
        (Every::Day, "2020-01-01".into(), 0.0)
    );
    assert_eq!(
        first("indicators/weather-taiwan.csv", Weather, 23, "平均氣溫(℃)"),
        (Every::Day, "2014-10-01".into(), 27.95)
    );
    assert_eq!(
        first("replies/nasapower_daily_point.csv", Weather, 6, "T2M"),
        (Every::Day, "1983-01-01".into(), -24.36)
    );
    assert_eq!(
        first("replies/openmeteo_archive_daily.json", Weather, 1, "temperature_2m_max"),
        (Every::Day, "2022-12-29".into(), 26.4)
    );
    assert_eq!(
        first("replies/fred_APU0000708111.csv", IndicatorKind::Other, 1, "APU0000708111"),
        (Every::Month, "1991-09-01".into(), 0.987)
    );
    assert_eq!(
        read_path(shared("data/replies/worldbank_gem_cpi.json"), Cpi, "").unwrap()[0].values.last(),
        Some(&205.38232373386)
    );
    let rates = read_path(shared("data/replies/ecb_exr_4_columns.csv"), Rate, "").unwrap();
    assert!(rates.iter().any(|rate| rate.key.currency == "AUD" && (1.35..1.5).contains(&rate.values[0])));
}

#[test]
fn the_command_stores_a_batch_and_a_saved_source_keeps_the_kind() {
    let office = Office::new();
    let file = office.file("rain-2024-01.csv", "date,rain\n2024-01-05,0\n2024-01-06,-1.5\n");
    assert!(office.fail(&["import", "indicators", file]).contains("--kind"));
    let said = office.run(&["import", "indicators", file, "--kind", "weather", "--save", "station"]);
    assert!(said.contains("2 added"), "{said}");
    let next = office.file("rain-2024-02.csv", "date,rain\n2024-01-06,-1.5\n2024-01-07,3\n");
    assert!(office.run(&["import", "indicators", next]).contains("1 added, 1 unchanged"));
    office.run(&["undo"]);
    assert!(office.run(&["import", "indicators", next, "--dry-run"]).contains("1 added, 1 unchanged"));
}
