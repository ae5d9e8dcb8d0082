use std::collections::BTreeMap;

use cropdesk::market::SeriesKey;

use crate::simulated::{assert_near, at, monthly};
use crate::support::{Office, View, shared};

type Row = BTreeMap<String, String>;

fn numbers(rows: &[Row], field: &str) -> Vec<f64> {
    rows.iter().map(|row| row[field].parse().unwrap()).collect()
}

fn texts<'a>(rows: &'a [Row], field: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[field].as_str()).collect()
}

/// Fourteen months to February 2024, in which prices stand still and then rise by a tenth; Ford's maize doubles.
/// Ridge has no beans.
fn country() -> Office {
    let series = [
        ("North", "Gate", "Maize", "Retail", "KG", 20.0),
        ("North", "Ridge", "Maize (white)", "Retail", "KG", 45.0),
        ("South", "Port", "Maize", "Retail", "KG", 40.0),
        ("South", "Ford", "Maize", "Retail", "KG", 22.5),
        ("North", "Gate", "Maize", "Wholesale", "90 KG", 1440.0),
        ("North", "Gate", "Beans", "Retail", "KG", 100.0),
        ("South", "Port", "Beans", "Retail", "KG", 144.0),
    ];
    let mut file = String::from("date,region,market,product,level,unit,currency,price\n");
    for (region, market, product, level, unit, price) in series {
        for month in 0..14 {
            let rise = if month < 13 {
                1.0
            } else if market == "Ford" {
                2.0
            } else {
                1.1
            };
            file += &format!(
                "{}-{:02},{region},{market},{product},{level},{unit},KES,{:.4}\n",
                2023 + month / 12,
                month % 12 + 1,
                price * rise
            );
        }
    }
    let office = Office::new();
    office.run(&["import", "prices", office.file("prices.csv", file)]);
    office
}

#[test]
fn by_gives_combined_series_and_says_what_they_took_in() {
    let office = country();
    let january = ["--from", "2024-01-01", "--to", "2024-01-31"];
    let regions = office.csv(&[&["prices", "maize", "--by", "region"], &january[..]].concat());
    assert_eq!((texts(&regions, "region"), texts(&regions, "markets")), (vec!["North", "South"], vec!["2", "2"]));
    assert_near(&numbers(&regions, "price"), &[30.0, 30.0], 1e-9);
    let output = office.output(&["series", "maize", "--by", "all"]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("Maize, all markets"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Maize takes in \"Maize\" and \"Maize (white)\"."));
    assert_eq!(office.csv(&["series"]).len(), 7);
    for command in ["today", "outlook"] {
        assert!(
            texts(&office.csv(&[command, "beans", "--by", "all"]), "series")
                .iter()
                .all(|name| *name == "Beans, all markets")
        );
    }
}

#[test]
fn a_filter_knows_regions_and_a_person_can_move_a_market_or_a_product() {
    let office = country();
    assert_eq!(texts(&office.csv(&["series", "maize south"]), "market"), ["Ford", "Port"]);
    office.run(&["place", "ford", "--region", "North"]);
    office.run(&["import", "prices", "prices.csv"]);
    assert_eq!(texts(&office.csv(&["series", "maize south"]), "market"), ["Port"]);
    office.run(&["family", "Maize (white)", "Maize (white)"]);
    assert_eq!(office.csv(&["prices", "maize", "--by", "all"])[0]["markets"], "3");
    office.run(&["undo"]);
    assert_eq!(office.csv(&["prices", "maize", "--by", "all"])[0]["markets"], "4");
}

#[test]
fn markets_names_the_unusual_one_and_keeps_levels_apart() {
    let office = country();
    let said = office.run(&["markets", "maize"]);
    assert!(said.contains("against the rest: Ford +57%") && said.contains("different levels"), "{said}");
    let rows = office.csv(&["markets", "maize", "--unit", "tonne", "--as-of", "2024-01-31"]);
    let overall: Vec<Row> = rows.into_iter().filter(|row| row["market"] == "overall").collect();
    assert_near(&numbers(&overall, "price"), &[30_000.0, 16_000.0], 1e-9);
    assert!(office.fail(&["markets", "maize", "--unit", "crate"]).contains("not a weight"));
}

#[test]
fn a_basket_fills_a_missing_item_from_the_region() {
    let office = country();
    office.run(&["basket", "ration", "maize=10", "beans=2"]);
    let rows = office.csv(&["basket", "ration", "--as-of", "2024-01-31"]);
    assert_eq!(texts(&rows, "market"), ["", "", "", "Ford", "Gate", "Port", "Ridge"]);
    assert_near(&numbers(&rows, "cost"), &[540.0, 500.0, 588.0, 513.0, 400.0, 688.0, 650.0], 1e-9);
    assert_eq!(texts(&rows, "filled"), ["0", "0", "0", "1", "0", "0", "1"]);
    assert!(office.fail(&["basket", "other", "yam=1"]).contains("yam"));
    assert_eq!(office.csv(&["basket"]).len(), 1);
}

#[test]
fn margins_and_ratios_compare_by_the_kilogram() {
    let office = country();
    let margins = office.csv(&["margins", "maize"]);
    assert_eq!((texts(&margins, "market"), texts(&margins, "from_level")), (vec!["Gate"], vec!["Wholesale"]));
    assert_near(&numbers(&margins, "margin_pct"), &[25.0], 1e-9);
    assert_near(&numbers(&office.csv(&["ratio", "beans gate", "maize gate wholesale"]), "ratio"), &[6.25; 14], 1e-9);
}

#[test]
fn coverage_names_what_is_missing_and_wide_has_a_column_for_each_series() {
    let office = Office::new();
    let gap = f64::NAN;
    office.add(&[
        monthly(at("A", "Yam"), [1.0, 1.0, gap]),
        monthly(at("A", "Okra"), [gap, 2.0, 2.0]),
        monthly(at("B", "Yam"), [3.0, gap, 3.0]),
    ]);
    let rows = office.csv(&["coverage", "--periods", "3"]);
    assert_eq!(
        (texts(&rows, "expected"), texts(&rows, "missing")),
        (vec!["1", "2", "2", "1", "1", "1"], vec!["", "", "Yam", "", "Yam", ""])
    );
    assert_eq!(
        office.run(&["prices", "yam", "--wide", "--format", "csv"]),
        "date,\"Yam, A\",\"Yam, B\"\n2019-01-01,1,3\n2019-02-01,1,\n2019-03-01,,3\n"
    );
}

#[test]
fn real_prices_and_other_currencies_come_from_indicators() {
    let office = Office::new();
    office.add(&[monthly(
        SeriesKey { currency: "KES".into(), ..at("A", "Yam") },
        [50.0, 60.0, 66.0, 70.0, 70.0, 70.0, 70.0],
    )]);
    assert!(office.fail(&["prices", "--real"]).contains("import indicators FILE --kind cpi --currency KES"));
    let add = |kind: &str, currency: &str, file: &str| {
        office.run(&["import", "indicators", office.file("i.csv", file), "--kind", kind, "--currency", currency])
    };
    add("cpi", "KES", "date,cpi\n2019-01,100\n2019-02,120\n2019-03,110\n");
    add("rate", "KES", "date,rate\n2019-01-10,90\n2019-01-11,110\n2019-02-11,120\n");
    add("rate", "EUR", "date,rate\n2019-01,0.8\n2019-02,0.9\n");
    let prices = |flags: &[&str]| numbers(&office.csv(&[&["prices"], flags].concat()), "price");
    // The index rose by a tenth in its two months, and is continued at that pace.
    let continued = [1.0, 2.0, 3.0].map(|months: f64| 70.0 / 1.1f64.powf(months / 2.0));
    assert_near(&prices(&["--real"]), &[[55.0, 55.0, 66.0], continued].concat(), 1e-9);
    assert_near(&prices(&["--real", "--to", "2019-01-31", "--in", "usd"]), &[55.0 / 120.0], 1e-9);
    assert_near(&prices(&["--in", "EUR"])[..2], &[0.4, 0.45], 1e-9);
    assert_near(&numbers(&office.csv(&["today", "--real", "--as-of", "2019-06-30"]), "price"), &continued[2..], 1e-9);
    assert_eq!(office.csv(&["today"])[0]["date"], "2019-07-01");
    assert!(office.fail(&["prices", "--in", "INR"]).contains("no exchange rate for INR"));
}

#[test]
fn prices_that_name_no_currency_take_the_only_rate_but_never_the_wanted_one() {
    let office = Office::new();
    office.add(&[monthly(SeriesKey { currency: String::new(), ..at("A", "Yam") }, [500.0, 900.0])]);
    let rates = office.file("rate.csv", "date,rate\n2019-01,250\n2019-02,300\n");
    office.run(&["import", "indicators", rates, "--kind", "rate", "--currency", "NGN"]);
    assert_near(&numbers(&office.csv(&["prices", "--in", "USD"]), "price"), &[2.0, 3.0], 1e-9);
    let said = office.output(&["prices", "--in", "USD"]).stderr;
    assert!(String::from_utf8_lossy(&said).contains("taken to be in NGN"));
    assert!(office.fail(&["prices", "--in", "NGN"]).contains("no exchange rate"));
}

#[test]
fn a_variety_that_a_market_no_longer_sells_does_not_lift_its_basket() {
    let office = Office::new();
    office.add(&[
        monthly(at("A", "Rice grain (local)"), [100.0; 14]),
        monthly(at("A", "Rice grain (imported)"), [225.0; 8]),
    ]);
    assert_near(&numbers(&office.csv(&["basket", "bowl", "rice=2"]), "cost"), &[200.0], 1e-9);
    assert!(office.fail(&["basket", "cold", "ice=1"]).contains("not the name of one family"));
    // One that has only missed a month still counts.
    office.add(&[monthly(at("A", "Rice grain (imported)"), [225.0; 13])]);
    assert_near(&numbers(&office.csv(&["basket", "bowl"]), "cost"), &[300.0], 1e-9);
}

#[test]
fn the_bulletin_costs_the_baskets_unless_it_is_of_some_series_only() {
    let office = country();
    office.run(&["basket", "stew", "beans=2"]);
    // Twice the geometric mean of 110 and 158.4.
    let line = "Stew: 264 KES (February 2024), up 10% on the month and up 10% on the year.";
    assert!(office.run(&["bulletin", "--prices-only"]).contains(line));
    assert!(!office.run(&["bulletin", "maize", "--prices-only"]).contains("Stew"));
}

#[test]
fn the_watchlist_and_part_of_a_combined_name_select_series() {
    let office = country();
    assert!(office.fail(&["series", "--watchlist"]).contains("watchlist is empty"));
    office.run(&["watchlist", "add", "Beans, all", "Beans, Port"]);
    for command in ["series", "today"] {
        let mut names = crate::support::column(&office.csv(&[command, "--watchlist"]), "series");
        names.sort();
        assert_eq!(names, ["Beans, Port", "Beans, all markets"]);
    }
    assert!(office.fail(&["series", "--watchlist", "North region"]).contains("no series matches"));
    assert!(office.fail(&["series", "--watchlist", "--by", "region"]).contains("no such series"));
}

#[test]
fn a_bulletin_marks_a_combined_price_that_is_unlike_its_quotes() {
    let office = Office::new();
    let markets = [("A", 20.0, 6), ("B", 20.0, 6), ("C", 80.0, 5), ("D", 80.0, 5)];
    office.add(&markets.map(|(market, price, months)| monthly(at(market, "Maize"), vec![price; months])));
    let bulletin = office.run(&["bulletin", "--prices-only"]).replace("\n ", "");
    assert!(bulletin.contains("40.0 Rs per kg across 2 markets (estimated; quoted 20.0)"), "{bulletin}");
}

#[test]
fn a_state_spelled_with_other_spaces_makes_no_second_market() {
    let office = Office::new();
    let rows = "2024-05-01,Uttar\u{a0}Pradesh,Agra,Potato,900\n2024-05-02,UTTAR PRADESH.,Agra,Potato,910\n";
    office.run(&["import", "prices", office.file("p.csv", format!("date,state,market,commodity,price\n{rows}"))]);
    assert_eq!(office.stored(&["market"]), ["Agra", "Agra"]);
}

#[test]
fn a_market_called_total_is_kept_and_actual_is_no_level() {
    let office = Office::new();
    let rows = [
        "Total,-4.28,15.25,Maize,actual,50",
        "Mikalou,-4.22,15.27,Maize,aggregate,52",
        "Grand total,,,Maize,actual,102",
    ];
    let rows = rows.map(|row| format!("2020-07-15,{row}\n")).concat();
    let file = office.file("c.csv", format!("date,market,latitude,longitude,commodity,pricetype,price\n{rows}"));
    office.run(&["import", "prices", file]);
    assert_eq!(office.stored(&["market", "level", "price"]), ["Mikalou  52", "Total  50"]);
}

#[test]
fn the_console_opens_the_country_into_regions_and_markets() {
    let office = country();
    let mut view = View::open(&office);
    view.press("2").wait_for("all markets");
    insta::assert_snapshot!("products", view.press("c down").screen());
    insta::assert_snapshot!("regions", view.press("enter").screen());
    insta::assert_snapshot!("markets", view.press("down enter down").screen());
    assert!(view.press("$").screen().contains("there is no CPI"));
    insta::assert_snapshot!("coverage", view.press("$ $ v").screen());
    assert!(view.press("esc enter").screen().contains("Maize, Ford"));
}

/// The figures are pandas', from the same two files: the price over the general index, at that of September 2024.
#[test]
#[ignore = "needs ../shared"]
fn sri_lanka_s_real_and_dollar_prices_match_pandas() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/countries/wfp-sri-lanka.csv.gz")]);
    office.run(&["import", "indicators", &shared("data/indicators/cpi-sri-lanka.csv"), "--kind", "cpi"]);
    let prices = |flags: &[&str]| {
        numbers(
            &office.csv(
                &[&["prices", "wheat flour colombo", "--from", "2022-01-01", "--to", "2022-06-30"], flags].concat(),
            ),
            "price",
        )
    };
    assert_near(&prices(&["--real"]), &[239.59382, 260.93838, 312.56247, 324.66689], 1e-6);
    // The file rounds its dollar prices to a cent.
    assert_near(&prices(&["--in", "USD"]), &[0.78, 0.65, 0.75, 0.76], 0.01);
}
