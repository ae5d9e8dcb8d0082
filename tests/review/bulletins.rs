use calamine::{Data, Reader, Xlsx};
use cropdesk::market::{Day, Quote, SeriesKey};

use crate::samples::{at, eventful, monthly};
use crate::support::{Office, daily, day, key};

#[test]
fn the_text_forms_give_their_date_and_coverage() {
    let office = eventful();
    office.add(&[
        at("Central", (key("Leek"), daily("2024-07-15", [70.0]))),
        at("Central", (key("Mango"), daily("2024-01-15", [9.0]))),
    ]);
    office.run(&["note", "onion", "a private remark"]);
    for form in ["text", "sms", "markdown"] {
        insta::assert_snapshot!(form, office.run(&["bulletin", "--format", form]));
    }
    let past = office.run(&["bulletin", "onion", "--as-of", "2024-07-18"]);
    assert!(past.contains("18 July 2024") && !past.contains("Headlines"), "{past}");
    assert!(!office.run(&["bulletin", "--format", "json"]).contains("private"));
    assert!(Office::new().fail(&["bulletin"]).contains("no prices"));
    assert!(office.fail(&["bulletin", "--watchlist"]).contains("watchlist is empty"));
    assert!(office.fail(&["bulletin", "--output", "store.db"]).contains("is not a bulletin"));
}

const NAMES: [&str; 3] = ["<script>alert(1)</script>\"x", "=1+1", "a|b [link](https://example.org)"];

fn awkward() -> Office {
    let (office, long) = (Office::new(), "很长的名字🧅".repeat(40));
    office.add(
        &NAMES
            .into_iter()
            .chain([long.as_str()])
            .map(|name| {
                at(
                    NAMES[0],
                    (
                        key(name),
                        daily("2024-06-30", [10.0, 11.0, 12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0, 19.0, 20.0]),
                    ),
                )
            })
            .collect::<Vec<_>>(),
    );
    office
}

/// By GSM 03.38: septets, or None for a message that needs 16-bit units.
fn septets(message: &str) -> Option<usize> {
    let width = |symbol: char| match symbol {
        '^' | '{' | '}' | '\\' | '[' | '~' | ']' | '|' | '€' => Some(2),
        ' '..='_' | 'a'..='z' | 'é' | 'è' | 'à' | 'ù' | 'ñ' | 'É' => Some(1),
        _ => None,
    };
    message.chars().map(width).sum()
}

#[test]
fn a_message_fits_one_sms_as_gsm_counts_it_and_never_loses_its_price() {
    let office = awkward();
    let long = ["[x]".repeat(60), "Maíz añejo ".repeat(30)];
    office.add(&long.map(|name| at(NAMES[0], (key(name.trim()), daily("2024-07-10", [20.0])))));
    let messages = office.run(&["bulletin", "--format", "sms"]);
    assert_eq!(messages.lines().count(), 6);
    for line in messages.lines() {
        assert!(septets(line).map_or(line.encode_utf16().count() <= 70, |septets| septets <= 160), "{line}");
        assert!(line.contains("10 Jul 2024: 20 Rs/kg"), "{line}");
    }
    assert!(messages.lines().any(|line| line.starts_with("Maiz añejo") && line.chars().count() > 150), "{messages}");
}

#[test]
fn names_stay_text_in_a_page_and_it_loads_nothing() {
    let office = awkward();
    office.run(&["bulletin", "--output", "b.html", "--title", "<img src=x>"]);
    let page = std::fs::read_to_string(office.folder().join("b.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("<svg"));
    assert!(["<script", "<img", "<link", "href", "url(", "\"x"].iter().all(|part| !page.contains(part)));
    let markdown = office.run(&["bulletin", "--format", "markdown"]);
    assert!(markdown.contains(r"A\|b \[link\]") && !markdown.contains("<script"));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let office = awkward();
    office.run(&["bulletin", "--output", "b.xlsx"]);
    let mut book: Xlsx<_> = calamine::open_workbook(office.folder().join("b.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Prices", "Seasons", "Headlines", "About"]);
    let prices = book.worksheet_range("Prices").unwrap();
    assert!(prices.rows().any(|row| row[0] == Data::String("=1+1".into()) && row[4] == Data::Float(20.0)));
    assert!(book.worksheet_formula("Prices").unwrap().is_empty());
    assert!(office.run(&["bulletin", "--format", "csv"]).contains("\n'=1+1,"));
}

/// 68 and 69 in turn through November and December 2026, but for what `quoted` makes of them.
fn potatoes(quoted: impl Fn(Day, f64) -> f64) -> Office {
    let quotes = daily("2026-11-01", (0..61).map(|at| f64::from(68 + at % 2)));
    let office = Office::new();
    office.add(&[(
        key("Potato"),
        quotes.into_iter().map(|quote| Quote::new(quote.day, quoted(quote.day, quote.price))).collect(),
    )]);
    office
}

#[test]
fn a_slip_or_a_new_currency_is_never_published_as_a_move() {
    let slipped = potatoes(|date, price| if date == day("2026-12-28") { 680.0 } else { price });
    let redenominated = potatoes(|date, price| if date < day("2026-12-20") { 1000.0 * price } else { price });
    for office in [&slipped, &redenominated] {
        let row = &office.csv(&["bulletin"])[0];
        assert!(
            ["day_pct", "week_pct", "month_pct"].iter().all(|&field| row[field].parse::<f64>().unwrap().abs() < 1.5),
            "{row:?}"
        );
        let text = office.run(&["bulletin", "--prices-only"]);
        assert!(text.contains("steady on the week") && !text.contains("Headlines"), "{text}");
    }
    let that_day = slipped.run(&["bulletin", "--prices-only", "--as-of", "2026-12-28", "--format", "sms"]);
    assert!(that_day.starts_with("Potato 27 Dec 2026: 68 Rs/kg"), "{that_day}");
}

#[test]
fn an_older_price_has_its_date_and_a_change_across_a_gap_its_span() {
    let office = Office::new();
    let gappy = [Quote::new(day("2024-07-05"), 50.0), Quote::new(day("2024-07-10"), 55.0)];
    let pack = SeriesKey { unit: "90 KG".into(), ..key("Maize (white, dry)") };
    office.add(&[(pack, gappy.into()), (key("Leek"), daily("2024-07-08", [7.0, 7.0]))]);
    let text = office.run(&["bulletin", "--prices-only"]).replace("\n  ", " ");
    assert!(text.contains("Dry white maize: 55 Rs per 90 kg, up 10% in 5 days"), "{text}");
    assert!(text.contains("Leek: 7 Rs per kg (9 Jul 2024)") && text.contains("one is older"), "{text}");
}

#[test]
fn headlines_go_by_what_matters() {
    let office = Office::new();
    let month = |product: &str, last: f64| monthly(product, "2024-01-01", [10.0, 10.0, 10.0, last]);
    office.add(&[month("Salt", 14.0), month("Okra", 14.5), month("Maize", 12.5), month("Leek", 10.7)]);
    let json: serde_json::Value =
        serde_json::from_str(&office.run(&["bulletin", "--prices-only", "--format", "json"])).unwrap();
    let names: Vec<_> = json["headlines"].as_array().unwrap().iter().map(|headline| &headline["name"]).collect();
    assert_eq!(names, ["Maize"]);
}

#[test]
fn a_week_or_a_month_gives_its_mean_and_keeps_the_analysts_paragraph() {
    let office = Office::new();
    // From a Monday.
    office.add(&[(key("Rice"), daily("2024-06-24", [[100.0; 7], [110.0; 7], [132.0; 7]].concat()))]);
    let text = |args: &[&str]| office.run(&[&["bulletin", "--prices-only"], args].concat()).replace("\n  ", " ");
    let week = text(&["--every", "week", "--comment", "Rain has cut the roads."]);
    assert!(week.contains("8 Jul to 14 Jul 2024") && week.contains("132 Rs per kg, up 20% on the week"), "{week}");
    assert!(text(&["--every", "week"]).contains("Rain has cut the roads."));
    let month = text(&["--every", "month"]);
    assert!(month.contains("July 2024 (to 14 Jul)") && month.contains("121 Rs per kg, up 21% on the month"), "{month}");
    assert!(!month.contains("Rain"));
}

#[test]
fn an_average_of_fewer_than_five_years_says_so() {
    let office = Office::new();
    let januaries = [100.0, f64::NAN, 110.0, 90.0, f64::NAN, 120.0];
    let months = januaries.into_iter().flat_map(|price| [price].into_iter().chain([f64::NAN; 11]));
    office.add(&[monthly("Maize", "2019-01-01", months)]);
    let text = office.run(&["bulletin", "--prices-only"]).replace("\n  ", " ");
    assert!(text.contains("20% above the average of 3 of the last five years"), "{text}");
}

#[test]
fn a_workbook_has_a_column_for_each_part_of_a_name() {
    let office = eventful();
    office.run(&["bulletin", "--prices-only", "--output", "b.xlsx"]);
    let mut book: Xlsx<_> = calamine::open_workbook(office.folder().join("b.xlsx")).unwrap();
    let prices = book.worksheet_range("Prices").unwrap();
    let header = prices.headers().unwrap();
    let onion = prices.rows().find(|row| row[0] == "Onion").unwrap();
    let cell = |name: &str| &onion[header.iter().position(|field| field == name).unwrap()];
    assert_eq!(["market", "currency", "pack"].map(|name| cell(name).to_string()), ["Central", "Rs", "kg"]);
    assert!(matches!((cell("date"), cell("day_pct")), (Data::DateTime(_), Data::Float(50.0..52.0))));
}

#[test]
fn every_product_of_one_market_s_watchlist_is_a_main_one() {
    let office = Office::new();
    let crop = |number: usize| (key(&format!("Crop {number}")), daily("2024-07-15", [70.0, 71.0]));
    office.add(&(0..12).map(crop).collect::<Vec<_>>());
    office.run(&["watchlist", "add", "crop"]);
    let has_annex = |flags: &[&str]| office.run(&[&["bulletin", "--prices-only"], flags].concat()).contains("Annex");
    assert!(has_annex(&[]) && !has_annex(&["--watchlist"]));
}
