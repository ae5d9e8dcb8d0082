//! Surveys as their tools export them.

use std::collections::BTreeMap;

use cropdesk::methods::stats::generator;
use proptest::prelude::*;
use rand::RngExt;

use crate::support::{Office, cases};
use crate::tables::import;

/// An office that has imported the file, which must hold so many consumers.
fn holding(content: impl AsRef<[u8]>, consumers: usize) -> Office {
    let office = Office::new();
    let said = import(&office, content, &[]);
    assert!(said.contains(&format!(" {consumers} consumers added")), "{said}");
    office
}

/// "name | kind | role" for each column.
fn roles(office: &Office) -> Vec<String> {
    let line = |row: &BTreeMap<String, String>| format!("{} | {} | {}", row["column"], row["kind"], row["role"]);
    office.csv(&["consumers", "--roles"]).iter().map(line).collect()
}

fn column(office: &Office, name: &str) -> String {
    office.csv(&["consumers", "--members"]).iter().map(|row| row[name].as_str()).collect()
}

fn mean(office: &Office, column: &str) -> f64 {
    let profile = office.csv(&["consumers", "--profile"]);
    profile.iter().find(|row| row["column"] == column).unwrap()["average"].parse().unwrap()
}

#[test]
fn qualtrics_questions_name_the_columns_and_are_not_respondents() {
    let export = include_str!("exports/qualtrics-three-headers.csv");
    let without = |line: usize| export.lines().enumerate().filter(move |(at, _)| *at != line);
    let two_tiers: String = without(2).map(|(_, line)| format!("{line}\n")).collect();
    for content in [export, &two_tiers, &format!("Shoppers of 2024\n{export}")] {
        let office = holding(content, 10);
        assert_eq!(
            roles(&office),
            [
                "ResponseId | identifier | id",
                "Duration (in seconds) | number | ignore",
                "Q1 How old are you? | number | map",
                "Q2 Weekly spending on vegetables | number | spending",
                "Q3 Do you buy organic? | yes or no | map",
            ]
        );
        assert_eq!(office.csv(&["consumers", "--roles", "--columns", "Q1,Q3"])[3]["mapped"], "no");
    }
}

#[test]
fn qualtrics_previews_are_skipped() {
    let rows = (0..12).map(|row| {
        format!(
            "2024-03-0{} 10:00:{row:02},{},R_{row},{}\n",
            1 + row % 9,
            ["Survey Preview", "IP Address"][row.min(1)],
            20 + row
        )
    });
    holding(
        format!(
            "StartDate,Status,ResponseId,Q1\nStart Date,Response Type,Response ID,Age\n{}",
            String::from_iter(rows)
        ),
        11,
    );
}

#[test]
fn surveymonkeys_second_row_names_the_options() {
    let head = "Respondent ID,Collector ID,Start Date,Your age,Which do you buy?,,Rate us,\n\
                ,,,Open-Ended Response,Leeks,Kale,Price,Freshness\n";
    let row = |row: usize| {
        let [leeks, kale] = [["Leeks", ""][row % 2], ["Kale", "", ""][row % 3]];
        let [price, freshness] = [row % 3, row % 2].map(|step| ["Poor", "Good", "Excellent"][step]);
        format!("{},77,03/04/2024 10:{row:02}:00 AM,{},{leeks},{kale},{price},{freshness}\n", 9000 + row, 20 + row * 3)
    };
    let office = holding(head.to_owned() + &(0..12).map(row).collect::<String>(), 12);
    assert_eq!(
        roles(&office)[3..],
        [
            "Your age | number | map",
            "Which do you buy? - Leeks | yes or no | map",
            "Which do you buy? - Kale | yes or no | map",
            "Rate us - Price | worded scale | map",
            "Rate us - Freshness | worded scale | map",
        ]
    );
    assert!((mean(&office, "Which do you buy? - Kale") - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn a_tick_column_is_a_yes_or_no() {
    let export = include_str!("exports/tick-columns.csv");
    let office = holding(export.replacen(",Leeks,", ",leeks.,", 1), 12);
    assert!(roles(&office)[2..].iter().all(|line| line.ends_with("| yes or no | map")), "{:?}", roles(&office));
    let carrots = export.lines().skip(1).filter(|line| line.contains("Carrots")).count();
    assert!((mean(&office, "Which do you buy? - Carrots") - carrots as f64 / 12.0).abs() < 1e-9);
}

#[test]
fn a_constant_with_a_blank_is_no_tick() {
    let rows: String =
        (0..12).map(|row| format!("{},{}\n", 20 + row * 3, if row == 4 { "" } else { "Kenya" })).collect();
    assert_eq!(roles(&holding(format!("age,country\n{rows}"), 12))[1], "country | constant | ignore");
}

#[test]
fn gps_and_form_numbers_are_not_spending() {
    let roles = roles(&holding(include_str!("exports/survey-metadata-as-spending.csv"), 14));
    let mapped = roles.iter().filter_map(|line| line.strip_suffix("| map")?.split(' ').next());
    assert_eq!(mapped.collect::<Vec<_>>(), ["household_size", "rooms", "buys_vegetables", "period_use"]);
    assert!(roles.iter().all(|line| !line.ends_with("spending")));
}

#[test]
fn an_option_may_hold_a_comma() {
    let office = holding(include_str!("exports/multi-select-commas.csv"), 14);
    assert_eq!(roles(&office).len(), 5);
    assert_eq!(column(&office, "Where do you shop?: Farm shop, or box scheme"), "0101011".repeat(2));
    let new =
        office.file("new.csv", "ID,Age,Where do you shop?\n1,30,\"Farm shop, or box scheme\"\n2,40,Supermarket\n");
    let placed = office.csv(&["consumers", "--place", new]);
    let ticks = placed.iter().map(|row| row["Where do you shop?: Farm shop, or box scheme"].as_str());
    assert_eq!(ticks.collect::<String>(), "10");
}

#[test]
fn kobos_options_are_parted_by_spaces() {
    let office = holding(include_str!("exports/multi-select-spaces.csv"), 14);
    assert_eq!(
        roles(&office)[2..],
        ["farm_shop", "stall", "supermarket"].map(|option| format!("shops: {option} | yes or no | map"))
    );
    assert_eq!(column(&office, "shops: stall"), "1001101".repeat(2));
}

#[test]
fn kobos_own_option_columns_are_not_doubled_and_its_paperwork_is_left_out() {
    let row = |row: usize| {
        let shops = ["stall;1;0", "web;0;1", "stall web;1;1"][row % 3];
        format!(
            "2024-03-04T10:{row:02}:00+03:00;{};{shops};-1.{};{};submitted_via_web\n",
            20 + row * 3,
            280 + row,
            4 + row * row
        )
    };
    let head = "start;age;shops;shops/stall;shops/web;_place_latitude;_place_precision;_status\n";
    let roles = roles(&holding(head.to_owned() + &(0..12).map(row).collect::<String>(), 12));
    let mapped = roles.iter().filter_map(|line| line.strip_suffix("| map")?.split(' ').next());
    assert_eq!(mapped.collect::<Vec<_>>(), ["age", "shops/stall", "shops/web"]);
}

#[test]
fn answers_of_several_words_are_not_options() {
    for answers in [
        &["red onion", "white onion", "red cabbage", "white cabbage", "onion", "leek"][..],
        &["Pune, India", "Agra, India", "Lyon, France", "Nice, France", "Lima, Peru", "Cusco, Peru"],
        &["Yes", "No", "Yes, sometimes"],
        &["North", "South", "East", "West", "North East", "South West"],
    ] {
        let rows: String =
            (0..60).map(|row| format!("{},\"{}\"\n", 20 + row % 41, answers[row % answers.len()])).collect();
        assert_eq!(roles(&holding(format!("age,q\n{rows}"), 60))[1..], ["q | category | map"], "{answers:?}");
    }
}

#[test]
fn google_forms_needs_no_date_order_and_passes_over_write_ins() {
    let row = |row: usize| {
        let ticks = ["Market", "Web", "Shop", "Market, Web", "Web, Shop", "Market, Shop"][row % 6];
        let other = if row.is_multiple_of(20) { format!(", my uncle {row}") } else { String::new() };
        format!("3/4/2024 10:{row:02}:00,{},\"{ticks}{other}\"\n", 20 + row % 37)
    };
    let office = holding(format!("Timestamp,Age,Where?\n{}", (0..60).map(row).collect::<String>()), 60);
    assert_eq!(
        roles(&office)[2..],
        ["Market", "Shop", "Web"].map(|option| format!("Where?: {option} | yes or no | map"))
    );
}

#[test]
fn a_shops_timestamps_still_date_its_purchases() {
    let rows: String = (0..60)
        .map(|row| format!("2024-03-{:02} 10:00:00,10.0.0.{row},Name {},Leek\n", 13 + row / 4, row % 15))
        .collect();
    let office = Office::new();
    import(&office, format!("Timestamp,IP address,Name,Product\n{rows}"), &[]);
    assert!(roles(&office).iter().any(|line| line.starts_with("Visits")));
}

#[test]
fn minus_99_is_a_blank_and_makes_no_segment() {
    let mut random = generator(1);
    let mut row = |_| {
        let declined = random.random_bool(0.08);
        let ratings = [(); 4].map(|()| if declined { -99 } else { random.random_range(1..=5) }.to_string());
        format!("{},{}\n", random.random_range(18..=70), ratings.join(","))
    };
    let office = holding(format!("age,fresh,cheap,taste,local\n{}", (0..400).map(&mut row).collect::<String>()), 400);
    let said = office.run(&["consumers"]);
    assert!(
        said.contains("No real segments") && said.contains("Read as no answer: -99 in fresh, cheap, taste and local."),
        "{said}"
    );
    assert!((mean(&office, "fresh") - 3.0).abs() < 0.2);
}

#[test]
fn only_numbers_far_from_the_answers_are_codes() {
    let blanks = |values: &[&str]| {
        let rows: String = (0..48).map(|row| format!("{},{}\n", 20 + row % 31, values[row % values.len()])).collect();
        holding(format!("age,q\n{rows}"), 48).csv(&["consumers", "--roles"])[1]["blanks"].clone()
    };
    assert_eq!(blanks(&["1", "2", "5", "99"]), "12");
    assert_eq!(blanks(&["Agree", "Disagree", "Neutral", "-99"]), "12");
    assert_eq!(blanks(&["1200", "800", "0", "-1"]), "12");
    assert_eq!(blanks(&["-1", "0", "1", "1"]), "0");
    assert_eq!(blanks(&["45", "80", "62", "99"]), "0");
    assert_eq!(blanks(&["-140", "35", "-20", "-99"]), "0");
}

proptest! {
    #![proptest_config(cases(32))]
    #[test]
    fn any_options_come_back_as_they_were_ticked(
        separator in prop::sample::select(vec![", ", ",", ";", "; ", " "]),
        ticks in prop::collection::vec(1..16usize, 0..40),
    ) {
        use cropdesk::market::consumers::{Column, Table};
        let options = ["box_scheme", "market", "shop", "web"];
        let ticks: Vec<usize> = (1..16).chain(ticks).collect();
        let answer = |&ticked: &usize| {
            (0..4).filter(|at| ticked >> at & 1 == 1).map(|at| options[at]).collect::<Vec<_>>().join(separator)
        };
        let table = Table { columns: vec![Column::of_words("q", ticks.iter().map(answer))], ..Table::default() };
        let table = cropdesk::analysis::consumers::prepare(table);
        prop_assert_eq!(table.columns.len(), 4);
        for (at, column) in table.columns.iter().enumerate() {
            prop_assert_eq!(&column.values, &ticks.iter().map(|ticked| (ticked >> at & 1) as f64).collect::<Vec<_>>());
        }
    }
}
