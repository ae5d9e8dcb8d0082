//! Each publisher on replies that were recorded from it. The expected figures were read from those files.

use cropdesk::market::{Day, Every};
use serde_json::Value;

use crate::publishers::{data_gov_in, hdx, taiwan};
use crate::server::{Server, answer, ok};
use crate::support::{Office, shared};

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(shared(&format!("data/replies/{name}"))).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&recorded(name)).unwrap()
}

fn pulled(server: Server, publisher: &str, values: &[&str]) -> Office {
    let office = server.office(publisher, values);
    office.run(&["pull"]);
    office
}

fn replayed(name: &'static str, publisher: &str, values: &[&str]) -> Office {
    pulled(Server::start(move |_| answer(200, &[], recorded(name))), publisher, values)
}

#[track_caller]
fn assert_holds(office: &Office, count: usize, quote: &str) {
    let quotes = office.stored(&["product", "market", "date", "price"]);
    assert!(quotes.iter().any(|own| own == quote), "{quote} is not among {:?}", &quotes[..quotes.len().min(5)]);
    assert_eq!(quotes.len(), count);
}

#[test]
#[ignore = "needs ../shared"]
fn prices() {
    let wfp = |code: &'static str, name: &'static str| {
        pulled(Server::start(move |asked| hdx(asked, code, "1", recorded(name))), "wfp", &[&format!("country={code}")])
    };
    assert_holds(&wfp("lka", "hdx_wfp_food_prices_lka.csv"), 1500, "Rice (white) Matale 2025-08-15 257.5");
    assert_holds(&wfp("blr", "hdx_wfp_food_prices_blr_no_hxl.csv"), 483, "Wheat flour Minsk 2009-02-15 0.2");
    assert_holds(
        &replayed("fewsnet_marketpricefacts.csv", "fewsnet", &["country=ZW", "from=2000-01-01"]),
        170,
        "Diesel Bulawayo, Renkini 2011-06-30 1.38",
    );
    assert_holds(
        &replayed("fred_APU0000708111.csv", "fred", &["series=APU0000708111", "product=Eggs"]),
        403,
        "Eggs  1991-09-01 0.987",
    );
    assert_holds(
        &replayed("kalimati_daily_prices_en.json", "kalimati", &[]),
        114,
        "Tomato Small(Local) Kalimati 2025-03-27 17.67",
    );
    let fpma = Server::start(|asked| {
        let mut list = json("fpma_series_list.json");
        list["count"] = 1.into();
        ok(if asked.path.contains("Domestic") { list } else { json("fpma_series_price.json") })
    });
    assert_holds(&pulled(fpma, "fpma", &["country=MEX"]), 9, "Maize (white, Sinaloa) Culiacán 2026-08-01 8.75");
}

#[test]
#[ignore = "needs ../shared"]
fn prices_that_come_in_parts() {
    let mut records = json("datagovin_mandi_current.json")["records"].as_array().unwrap().clone();
    let today = Day::today();
    records.iter_mut().for_each(|row| row["arrival_date"] = today.date().format("%d/%m/%Y").to_string().into());
    let india = pulled(
        Server::start(move |asked| data_gov_in(asked, &records, 10_000)),
        "datagovin",
        &[&format!("from={today}")],
    );
    assert_holds(&india, 598, &format!("Cauliflower Palamaner, Chittor {today} 800"));
    let rows = json("taiwan_agriproductstranstype.json")["Data"].as_array().unwrap().clone();
    let server = Server::start(move |asked| taiwan(asked, &rows, 400));
    assert_holds(&pulled(server, "taiwan", &["from=2026-05-01"]), 599, "黃秋葵 台北二 2026-05-15 63.1");
    let xinfadi = Server::start(|asked| {
        let mut reply = json("xinfadi_getpricedata.json");
        let rows = reply["list"].as_array_mut().unwrap();
        rows.retain(|_| asked.get("pubDateStartTime") == "2025-02-08");
        reply["count"] = rows.len().into();
        ok(reply)
    });
    assert_holds(&pulled(xinfadi, "xinfadi", &["from=2025-02-08"]), 8, "大白菜 新发地 2025-02-08 0.58");
}

#[test]
#[ignore = "needs ../shared"]
fn indicators() {
    let last = |office: Office, currency: &str| {
        let found = office.store().indicators().unwrap().into_iter().find(|one| one.key.currency == currency).unwrap();
        (found.key.every, found.days.last().unwrap().to_string(), *found.values.last().unwrap())
    };
    let bank = Server::start(|_| {
        let mut reply = json("worldbank_gem_cpi.json");
        reply[0]["total"] = reply[1].as_array().unwrap().len().into();
        ok(reply)
    });
    assert_eq!(
        last(pulled(bank, "worldbank", &["country=VNM"]), "VND"),
        (Every::Month, "2025-09-01".into(), 205.38232373386)
    );
    assert_eq!(
        last(replayed("ecb_exr_4_columns.csv", "ecb", &["from=2026-01-01"]), "AUD"),
        (Every::Day, "2026-03-18".into(), 1.6305 / 1.15)
    );
    assert_eq!(
        last(replayed("nrb_forex.json", "nrb", &["from=2026-04-01"]), "NPR"),
        (Every::Day, "2026-04-05".into(), 148.67)
    );
    let place = ["latitude=-89.5", "longitude=-179.5", "parameters=T2M_MIN", "from=1983-01-01"];
    assert_eq!(
        last(replayed("nasapower_daily_point.csv", "nasa", &place), ""),
        (Every::Day, "1983-01-01".into(), -25.37)
    );
}
