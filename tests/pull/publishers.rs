//! Each publisher, acted out with invented figures in the shape of its replies.

use std::process::Stdio;
use std::time::Duration;

use cropdesk::market::{Day, Every, IndicatorKind};
use serde_json::{Value, json};

use crate::server::{Asked, Server, ago, answer, assert_fails_whole, ok};

fn day(text: &str, format: &str) -> Day {
    chrono::NaiveDate::parse_from_str(text, format).unwrap().into()
}

fn written(day: Day, format: &str) -> String {
    day.date().format(format).to_string()
}

/// HDX's record of a country's files, and the redirect to the one that is wanted.
pub fn hdx(asked: &Asked, code: &str, modified: &str, file: impl AsRef<[u8]>) -> Vec<u8> {
    let resource =
        |name: String| json!({"name": "x", "url": format!("{}/d/{name}", asked.origin()), "last_modified": modified});
    let names = [
        format!("wfp_food_prices_{code}_qc.csv"),
        format!("wfp_markets_{code}.csv"),
        format!("wfp_food_prices_{code}.csv"),
    ];
    match asked.path.as_str() {
        "/api/3/action/package_show" => {
            ok(json!({"success": true, "result": {"url": null, "resources": names.map(resource)}}))
        }
        "/signed" => answer(200, &[], file),
        path if path == format!("/d/wfp_food_prices_{code}.csv") => answer(302, &["Location: /signed?sig=1"], ""),
        _ => answer(404, &[], ""),
    }
}

#[test]
fn wfp_looks_up_its_file_and_fetches_it_only_when_it_has_changed() {
    const FILE: &str = "date,admin1,admin2,market,latitude,longitude,category,commodity,unit,priceflag,pricetype,currency,price,usdprice\n\
        #date,#adm1+name,#adm2+name,#loc+market+name,#geo+lat,#geo+lon,#item+type,#item+name,#item+unit,#item+price+flag,#item+price+type,#currency,#value,#value+usd\n\
        2024-05-15,Coast,X,Easton,-4.0,39.6,cereals,Maize,KG,actual,Retail,KES,52,0.4\n\
        2024-05-15,Coast,X,Easton,-4.0,39.6,non-food,Exchange rate,USD/LCU,actual,Retail,KES,130,1\n";
    let server = Server::start(|asked| hdx(asked, "ken", "1", FILE));
    let office = server.office("wfp", &["country=KEN"]);
    office.run(&["pull"]);
    assert_eq!(server.asked()[0].get("id"), "wfp-food-prices-for-kenya");
    assert_eq!(
        office.stored(&["product", "market", "region", "currency", "every", "price"]),
        ["Maize Easton Coast KES month 52"]
    );
    office.run(&["pull"]);
    assert_eq!(server.asked().len(), 1);
    server.now(|asked| if asked.path == "/signed" { answer(202, &[], "") } else { hdx(asked, "ken", "2", "") });
    assert_fails_whole(&office, "empty");
    server.now(|asked| hdx(asked, "ken", "2", FILE.replace("pricetype", "kind")));
    assert_fails_whole(&office, "\"pricetype\" is missing");
    server.now(|asked| hdx(asked, "ken", "2", FILE.replace(",52,", ",53,")));
    office.run(&["pull"]);
    assert_eq!(office.stored(&["price"]), ["53"]);
}

fn fews(rows: &[(&str, Day, &str)]) -> Vec<u8> {
    let header = "\u{feff}country,market,admin_1,longitude,latitude,product,period_date,price_type,product_source,unit,currency,value\n";
    let rows = rows.iter().map(|(country, day, value)| {
        format!("{country},Easton,North,8.5,12.0,Millet,{day},Wholesale,Local,100_kg,NGN,{value}\n")
    });
    ok([header.into()].into_iter().chain(rows).collect::<String>())
}

#[test]
fn fews_net_is_asked_for_recent_days_after_the_first_pull_and_may_not_ignore_a_filter() {
    let weeks = [("Nigeria", ago(21), "30000"), ("Nigeria", ago(14), ""), ("Nigeria", ago(7), "31000")];
    let server = Server::start(move |_| fews(&weeks));
    let office = server.office("fewsnet", &["country=nigeria"]);
    office.run(&["pull"]);
    office.run(&["pull"]);
    let asked = server.asked();
    let starts: Vec<Day> = asked.iter().map(|asked| asked.get("start_date").parse().unwrap()).collect();
    assert!(asked[0].get("country") == "NG" && starts[0] < ago(3600) && (ago(230)..ago(180)).contains(&starts[1]));
    assert_eq!(office.stored(&["unit", "price"]), ["100_kg 30000", "100_kg 31000"]);
    server.now(|_| fews(&[("Nigeria", ago(0), "32000"), ("Niger", ago(0), "200")]));
    assert_fails_whole(&office, "ignored a filter");
    server.now(|_| fews(&[("Nigeria", ago(2000), "9000")]));
    assert_fails_whole(&office, "ignored a filter");
    server.now(|_| ok("<!DOCTYPE html><html>Bad gateway</html>"));
    assert_fails_whole(&office, "error page");
}

#[test]
fn fpma_follows_its_list_and_keeps_weeks_apart_from_months() {
    let server = Server::start(|asked| {
        let series = |uuid: &str| {
            json!({"uuid": uuid, "iso3_country_code": "MEX", "periodicity": [{"end_date": "2024-05-03"}], "market_name": uuid,
            "commodity_name": "Beans", "price_type": "WHOLESALE", "currency": "MXN", "measure_unit_label": "Kg"})
        };
        let point = |date: &str, every: &str, price: Value| json!({"date": date, "periodicity": every, "price_value": price, "price_value_dollar": null});
        match asked.path.trim_end_matches('/').rsplit('/').next().unwrap() {
            "FpmaSerieDomestic" if asked.get("page") == "2" => {
                ok(json!({"count": 2, "next": null, "results": [series("b")]}))
            }
            "FpmaSerieDomestic" => ok(
                json!({"count": 2, "next": format!("{}{}?page=2", asked.origin(), asked.path), "results": [series("a")]}),
            ),
            uuid => ok(
                json!({"uuid": uuid, "datapoints": [point("2024-05-03", "weekly", 21.into()), point("2024-05-01", "monthly", 20.into()), point("2024-04-01", "monthly", Value::Null)]}),
            ),
        }
    });
    let office = server.office("fpma", &["country=MEX"]);
    office.run(&["pull"]);
    assert_eq!(office.stored(&["market", "every", "price"]), ["a month 20", "a week 21", "b month 20", "b week 21"]);
}

/// Replies with the rows that the filters pick, but never more than `most` of them.
pub fn data_gov_in(asked: &Asked, records: &[Value], most: usize) -> Vec<u8> {
    if asked.get("api-key") != "s3cret" {
        return answer(403, &[], "");
    }
    let history = asked.path.contains("35985678");
    let state = asked.get(if history { "filters[State]" } else { "filters[state]" });
    let date = if history { asked.get("filters[Arrival_Date]").into() } else { written(Day::today(), "%d/%m/%Y") };
    let picked: Vec<_> = records
        .iter()
        .filter(|row| row["arrival_date"] == date && (state.is_empty() || row["state"] == state))
        .collect();
    let rows = serde_json::to_string(&picked[..picked.len().min(most)]).unwrap();
    let rows = if history {
        rows.replace("\"modal_price\"", "\"Modal_Price\"").replace("\"state\"", "\"State\"")
    } else {
        rows
    };
    ok(format!("{{\"status\": \"ok\", \"total\": {}, \"records\": {rows}}}", picked.len()))
}

#[test]
fn data_gov_in_is_split_by_day_and_state_and_must_add_up() {
    let row = |state: &str, days: i32, price: Value| {
        json!({"state": state, "district": "D", "market": state, "commodity": "Onion", "variety": "Red",
        "grade": "FAQ", "arrival_date": written(ago(days), "%d/%m/%Y"), "min_price": "900", "max_price": 2000, "modal_price": price})
    };
    let rows = [
        row("Goa", 1, "1000".into()),
        row("Kerala", 1, 1100.into()),
        row("Punjab", 1, 1200.into()),
        row("Goa", 0, 1050.into()),
    ];
    let unlisted = [&rows[..], &[row("Unlisted", 1, 1300.into())]].concat();
    let server = Server::start(move |asked| data_gov_in(asked, &unlisted, 2));
    let office = server.office("datagovin", &[&format!("from={}", ago(2))]);
    assert_fails_whole(&office, "did not come");
    server.now(move |asked| data_gov_in(asked, &rows, 2));
    office.run(&["pull"]);
    assert_eq!(
        office.stored(&["region", "unit", "price"]),
        ["Goa quintal 1000", "Goa quintal 1050", "Kerala quintal 1100", "Punjab quintal 1200"]
    );
    assert!(server.asked().iter().all(|asked| !asked.values.contains_key("offset")));
}

pub fn taiwan(asked: &Asked, rows: &[Value], most: usize) -> Vec<u8> {
    let market = asked.get("MarketName");
    let within =
        |row: &&Value| (asked.get("Start_time")..=asked.get("End_time")).contains(&row["TransDate"].as_str().unwrap());
    let picked: Vec<_> =
        rows.iter().filter(within).filter(|row| market.is_empty() || row["MarketName"] == market).collect();
    ok(json!({"RS": "OK", "Data": picked[..picked.len().min(most)], "Next": picked.len() > most}))
}

#[test]
fn taiwan_is_halved_and_split_by_market_until_each_reply_is_whole() {
    let row = |days: i32, market: &str, crop: &str, price: f64| {
        let date = format!("{}.{}", ago(days).year() - 1911, written(ago(days), "%m.%d"));
        json!({"TransDate": date, "TcType": "N04", "CropName": crop, "MarketName": market, "Upper_Price": price, "Lower_Price": price, "Avg_Price": price, "Trans_Quantity": 10})
    };
    let rows = [
        row(3, "台北一", "甘藍", 20.0),
        row(1, "台北一", "甘藍", 21.0),
        row(1, "台北二", "甘藍", 22.0),
        row(1, "東勢鎮", "休市", 0.0),
    ];
    let server = Server::start(move |asked| taiwan(asked, &rows, 2));
    let office = server.office("taiwan", &[&format!("from={}", ago(4))]);
    office.run(&["pull"]);
    let expected = [format!("台北一 {} 20", ago(3)), format!("台北一 {} 21", ago(1)), format!("台北二 {} 22", ago(1))];
    assert_eq!(office.stored(&["market", "date", "price"]), expected);
    server.now(|_| ok(json!({"RS": "ERROR"})));
    assert_fails_whole(&office, "reports an error");
}

#[test]
fn kalimati_is_dated_by_its_reply() {
    let prices = json!([{"commodityname": "Leek", "commodityunit": "KG", "minprice": "30.00", "maxprice": "40.00", "avgprice": "35.00"}]);
    let server = Server::start(move |_| ok(json!({"status": 200, "date": "2024-03-27", "prices": prices})));
    let office = server.office("kalimati", &[]);
    office.run(&["pull"]);
    assert_eq!(office.stored(&["product", "date", "price", "low", "high"]), ["Leek 2024-03-27 35 30 40"]);
    assert_eq!(office.csv(&["pull", "list"])[0]["state"], "stale");
}

/// A row for each of the last `days`, two to a page.
fn xinfadi(asked: &Asked, days: i32, page: usize) -> Vec<u8> {
    let asked_for = day(asked.get("pubDateStartTime"), "%F")..=day(asked.get("pubDateEndTime"), "%F");
    let row = |day: Day| json!({"id": day.0, "prodName": "大蒜", "specInfo": "", "unitInfo": "斤", "lowPrice": "4", "highPrice": "6", "avgPrice": "5", "pubDate": format!("{day} 00:00:00")});
    let rows: Vec<_> = (0..days).map(ago).filter(|day| asked_for.contains(day)).map(row).collect();
    ok(json!({"count": rows.len(), "list": rows.chunks(2).nth(page - 1).unwrap_or_default()}))
}

#[test]
fn xinfadi_loses_no_day_to_a_missing_page_a_dropped_connection_or_a_kill() {
    let page = |asked: &Asked| asked.get("current").parse::<usize>().unwrap();
    let server = Server::start(move |asked| xinfadi(asked, 7, if page(asked) == 2 { 9 } else { page(asked) }));
    let office = server.office("xinfadi", &[&format!("from={}", ago(10))]);
    assert_fails_whole(&office, "did not come");
    server.now(move |asked| xinfadi(asked, 7, 1));
    assert_fails_whole(&office, "did not come");
    for broken in 1..=4 {
        server.now(move |asked| if page(asked) == broken { Vec::new() } else { xinfadi(asked, 7, page(asked)) });
        assert_fails_whole(&office, "dropped the connection");
    }
    server.now(move |asked| xinfadi(asked, 7, page(asked)));
    for moment in 0..12 {
        let mut child = office.command(&["pull"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(6 * moment));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!([0, 7].contains(&office.stored(&["date"]).len()));
    }
    office.run(&["pull"]);
    assert_eq!(office.stored(&["date"]), (0..7).rev().map(|days| ago(days).to_string()).collect::<Vec<_>>());
    assert!(server.asked().iter().all(|asked| asked.method == "POST"));
}

#[test]
fn fred_gives_prices_or_an_indicator_of_the_series_that_was_asked_for() {
    let server = Server::start(|_| ok("DATE,ABC\n2024-01-01,1.5\n2024-02-01,.\n2024-03-01,1.7\n2024-04-01,1.8\n"));
    let office = server.office("fred", &["series=ABC", "product=Eggs"]);
    office.run(&["pull"]);
    assert_eq!(office.stored(&["product", "price"]), ["Eggs 1.5", "Eggs 1.7", "Eggs 1.8"]);
    let office = server.office("fred", &["series=ABC", "kind=cpi"]);
    office.run(&["pull"]);
    let cpi = office.store().indicators().unwrap().remove(0);
    assert_eq!((cpi.key.kind, cpi.key.every, cpi.values), (IndicatorKind::Cpi, Every::Month, vec![1.5, 1.7, 1.8]));
    assert_fails_whole(&server.office("fred", &["series=XYZ"]), "\"XYZ\" is missing");
}

#[test]
fn the_world_bank_s_cpi_comes_page_by_page_for_the_country_s_currency() {
    let server = Server::start(|asked| {
        let page: u32 = asked.get("page").parse().unwrap();
        let row = |date: &str, value: Value| json!({"country": {"id": "KEN", "value": "Kenya"}, "date": date, "value": value});
        let rows = if page == 1 {
            vec![row("2024M03", Value::Null), row("2024M02", 101.into())]
        } else {
            vec![row("2024M01", 100.into())]
        };
        ok(json!([{"page": page, "pages": 2, "total": 3}, rows]))
    });
    let office = server.office("worldbank", &["country=KE"]);
    office.run(&["pull"]);
    let cpi = office.store().indicators().unwrap().remove(0);
    assert_eq!((cpi.key.currency.as_str(), cpi.values), ("KES", vec![100.0, 101.0]));
    assert_eq!(server.asked()[0].path, "/v2/country/KEN/indicator/CPTOTNSXN");
    server.now(|_| ok(json!([{"message": [{"key": "Invalid value"}]}])));
    assert_fails_whole(&office, "reports an error");
}

#[test]
fn the_ecb_s_rates_to_the_euro_become_rates_to_the_dollar() {
    let server = Server::start(|_| {
        ok(format!("OBS_VALUE,CURRENCY,TIME_PERIOD\n1.25,USD,{0}\n100,INR,{0}\nNaN,INR,{1}\n", ago(3), ago(2)))
    });
    let office = server.office("ecb", &[]);
    office.run(&["pull"]);
    let rates: Vec<_> =
        office.store().indicators().unwrap().into_iter().map(|rate| (rate.key.currency, rate.values)).collect();
    assert_eq!(rates, [("EUR".into(), vec![0.8]), ("INR".into(), vec![80.0])]);
}

#[test]
fn nasa_s_weather_begins_after_its_header_and_leaves_out_what_is_missing() {
    let server = Server::start(|_| {
        ok(
            "-BEGIN HEADER-\nNASA, POWER\n-END HEADER-\nYEAR,DOY,PRECTOTCORR,T2M_MAX,T2M_MIN\n2024,60,0.0,12.5,-3.0\n2024,61,-999,13.5,-999.0\n",
        )
    });
    let office = server.office("nasa", &["latitude=27.7", "longitude=85.3", "from=2024-01-01"]);
    office.run(&["pull"]);
    let weather = office.store().indicators().unwrap();
    assert_eq!(
        weather.iter().map(|one| one.values.clone()).collect::<Vec<_>>(),
        [vec![0.0], vec![12.5, 13.5], vec![-3.0]]
    );
    assert_eq!((weather[0].days[0].to_string(), server.asked()[0].get("start")), ("2024-02-29".into(), "20240101"));
}

#[test]
fn a_user_s_own_publisher_works_as_the_manual_has_it() {
    let server = Server::start(|asked| {
        let page: i32 = asked.get("page").parse().unwrap();
        let rates = json!([{"currency": {"iso3": "INR", "unit": 100}, "buy": "160.00"}, {"currency": {"iso3": "USD", "unit": 10}, "buy": format!("{}", 1330 + 10 * page)}]);
        ok(
            json!({"status": {"code": 200}, "data": {"payload": [{"date": ago(5) + page, "rates": rates}]}, "pagination": {"pages": 2}}),
        )
    });
    let office = server.office("nrb", &[]);
    office.run(&["pull"]);
    assert_eq!(office.store().indicators().unwrap()[0].values, [134.0, 135.0]);
}

#[test]
fn a_source_whose_publisher_has_gone_counts_as_failing() {
    let office = Server::start(|_| ok("")).office("nrb", &[]);
    office.file("config/publishers.toml", "");
    office.fail(&["pull"]);
    let store = office.store();
    let sources = cropdesk::jobs::pull::all(&store).unwrap();
    assert_eq!(sources[0].status(&store).unwrap().failures, 1);
}
