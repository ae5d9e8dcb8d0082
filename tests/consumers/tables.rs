use std::collections::BTreeMap;

use cropdesk::demo::consumers::simulate;
use cropdesk::market::consumers::{Column, Table};
use cropdesk::methods::stats::generator;
use cropdesk::store::consumers::Rules;
use proptest::prelude::*;
use rand::RngExt;

use crate::simulated::{adjusted_rand, csv};
use crate::support::{Office, cases, column};

pub fn import(office: &Office, content: impl AsRef<[u8]>, flags: &[&str]) -> String {
    office.run(&[&["import", "consumers", office.file("people.csv", content)], flags].concat())
}

/// The stored table with a row for each consumer, as CSV.
fn stored(office: &Office) -> String {
    let store = office.store();
    String::from_utf8(csv(&store.consumer_table(&store.consumer_tables().unwrap()[0]).unwrap().into_consumers()))
        .unwrap()
}

#[test]
fn the_same_file_twice_changes_nothing_and_undo_takes_rows_back() {
    let office = Office::new();
    let first = "id,age,town\n007,30,Pune\n008,41,\n";
    assert!(import(&office, first, &[]).contains("2 consumers added"));
    assert!(import(&office, first, &[]).contains("nothing changed"));
    assert!(import(&office, first, &["--replace"]).contains("nothing changed"));
    assert!(import(&office, "id,age,town\n009,1,X\n", &["--dry-run"]).contains("nothing stored"));
    assert_eq!(office.store().revision().unwrap(), 1);
    assert!(
        import(&office, "Town,ID,Age\nAgra,008,42\nGoa,009,refused\n", &[]).contains("1 consumer added, 1 changed")
    );
    assert_eq!(stored(&office), "id,age,town\n007,30,Pune\n008,42,Agra\n009,refused,Goa\n");
    office.run(&["undo"]);
    assert_eq!(stored(&office), first);
}

#[test]
fn anonymous_rows_that_repeat_are_kept_and_a_longer_export_adds_only_its_end() {
    let office = Office::new();
    import(&office, "a,b\n1,2\n1,2\n2,1\n", &[]);
    assert!(import(&office, "a,b\n1,2\n1,2\n2,1\n1,2\n", &[]).contains("1 consumer added, 3 already there"));
    // Another wave of a short survey: the same answers from other people.
    assert!(import(&office, "a,b\n2,1\n2,2\n1,2\n", &[]).contains("3 consumers added"));
    assert!(import(&office, "a,b\n2,1\n2,2\n1,2\n", &[]).contains("nothing changed"));
}

/// Rows of a survey so short that many people answer alike.
fn short_survey(seed: u64, rows: usize) -> Vec<String> {
    let mut random = generator(seed);
    let mut pick = |answers: &[&'static str]| answers[random.random_range(0..answers.len())];
    let ages = ["18-24", "25-34", "35-44", "45-54"];
    (0..rows).map(|_| format!("{},{},{}\n", pick(&ages), pick(&["yes", "no"]), pick(&["market", "shop"]))).collect()
}

fn survey_file(rows: &[String]) -> String {
    format!("age,organic,where\n{}", rows.concat())
}

#[test]
fn a_sorted_re_export_adds_only_its_new_rows_and_another_wave_adds_all() {
    for seed in 0..4 {
        let office = Office::new();
        let first = short_survey(seed, 30);
        import(&office, survey_file(&first), &[]);
        let mut sorted = [first, short_survey(seed + 10, 10)].concat();
        sorted.sort();
        assert!(import(&office, survey_file(&sorted), &[]).contains("10 consumers added, 30 already there"));
        assert!(import(&office, survey_file(&short_survey(seed + 20, 40)), &[]).contains("40 consumers added"));
    }
}

#[test]
fn rows_that_may_be_the_same_people_get_a_question_whose_flags_both_work() {
    let first = short_survey(1, 60);
    let mut but_one = first[1..].to_vec();
    but_one.sort();
    for rows in [&first[3..4], &but_one] {
        let office = Office::new();
        import(&office, survey_file(&first), &[]);
        let question = office.fail(&["import", "consumers", office.file("people.csv", survey_file(rows))]);
        assert!(question.contains("--all-new") && question.contains("--skip-known"), "{question}");
        assert!(import(&office, survey_file(rows), &["--skip-known"]).contains("nothing changed"));
        assert!(import(&office, survey_file(rows), &["--all-new"]).contains(&format!(" {} consumer", rows.len())));
    }
}

#[test]
fn times_tell_anonymous_respondents_apart() {
    let office = Office::new();
    let rows =
        short_survey(1, 50).into_iter().zip(0..).map(|(row, minute)| format!("3/4/2024 10:{minute:02}:00,{row}"));
    let rows: Vec<String> = rows.collect();
    import(&office, format!("Timestamp,{}", survey_file(&rows[..30])), &[]);
    assert!(
        import(&office, format!("Timestamp,{}", survey_file(&rows[20..])), &[])
            .contains("20 consumers added, 10 already")
    );
}

#[test]
fn a_days_purchases_are_compared_only_with_the_imports_that_cover_it() {
    let office = Office::new();
    let day = |day: u32| format!("Customer,Date,Item,Amount\nA,2024-03-0{day},Onion,2\nB,2024-03-0{day},Leek,{day}\n");
    for number in 1..=4 {
        import(&office, day(number), &[]);
    }
    assert!(import(&office, day(2), &[]).contains("nothing changed"));
    assert!(stored(&office).contains("B,10,4,0"));
    // Reading the first day's rows would now fail.
    let db = rusqlite::Connection::open(office.db()).unwrap();
    db.execute("UPDATE consumer_columns SET cells = x'ff' WHERE batch = 1", []).unwrap();
    assert!(import(&office, day(5), &[]).contains("2 purchases added"));
    assert!(office.output(&["import", "consumers", office.file("people.csv", day(1))]).status.code() == Some(1));
}

#[test]
fn an_erased_table_leaves_nothing() {
    let office = Office::new();
    import(&office, csv(&simulate(100, 2).0), &[]);
    office.run(&["consumers", "--rename", "1=Regulars"]);
    office.fail(&["consumers", "peo", "--erase"]);
    office.run(&["consumers", "people", "--erase"]);
    assert!(office.csv(&["consumers", "--list"]).is_empty());
    import(&office, csv(&simulate(100, 2).0), &[]);
    assert!(!office.run(&["consumers"]).contains("Regulars"));
}

#[test]
fn another_table_under_the_same_name_is_refused() {
    let office = Office::new();
    import(&office, "a,b\n1,2\n", &[]);
    assert!(office.fail(&["import", "consumers", office.file("people.csv", "x,y\n3,4\n")]).contains("--name"));
    import(&office, "x,y\n3,4\n", &["--replace"]);
    assert_eq!(stored(&office), "x,y\n3,4\n");
    office.run(&["undo"]);
    assert_eq!(stored(&office), "a,b\n1,2\n");
}

#[test]
fn purchases_are_summed_and_overlapping_files_count_once() {
    let office = Office::new();
    let head = "Customer,Date,Item,Qty,Unit price\n";
    import(&office, format!("{head}A,2024-03-01,Onion,2,1.5\nA,2024-03-01,Leek,1,4\nB,2024-03-02,onion,10,1\n"), &[]);
    let later = format!(
        "{head}B,2024-03-02,onion,10,1\nA,2024-03-09,Onion,1,2\n,2024-03-09,Leek,1,4\nB,2024-03-09,Leek,some,4\n"
    );
    assert!(import(&office, later, &[]).contains("1 purchase added, 1 already there, 2 skipped"));
    assert_eq!(
        stored(&office),
        "Customer,Total bought,Visits,Days since last visit,Onion,Leek\nA,9,2,0,5,4\nB,10,1,7,10,0\n"
    );
}

#[test]
fn purchases_are_known_by_their_kinds_under_any_headers() {
    let office = Office::new();
    let rows =
        (0..60).map(|row| format!("k{},2024-01-{},{}\n", row % 12, 1 + row % 28, ["pera", "fico", "uva"][row % 3]));
    assert!(import(&office, format!("chi,quando,cosa\n{}", rows.collect::<String>()), &[]).contains("60 purchases"));
    assert_eq!(stored(&office).lines().count(), 13);
}

#[test]
fn a_survey_that_asks_about_membership_and_products_is_not_purchases() {
    let rows =
        (0..60).map(|row| format!("{},{},{}\n", ["yes", "no"][row % 2], ["Leek", "Kale", "Figs"][row % 3], 20 + row));
    assert!(
        import(&Office::new(), format!("Member,Favourite product,Age\n{}", rows.collect::<String>()), &[])
            .contains("60 consumers")
    );
}

#[test]
fn a_spreadsheets_habits_give_the_same_table() {
    let office = Office::new();
    let saved = "\u{feff}Survey of 2024;;\r\n\r\nage;spend;band\r\n-;-;\r\n30;1.234,5;18-24\r\n41;n/a;25-34\r\n52;7,25;18-24\r\nTotal;1.241,75;\r\n";
    import(&office, saved, &[]);
    assert_eq!(stored(&office), "age,spend,band\n30,1234.5,18-24\n41,,25-34\n52,7.25,18-24\n");
}

#[test]
fn members_come_out_with_their_segments() {
    let (office, (table, planted)) = (Office::new(), simulate(300, 2));
    import(&office, csv(&table), &[]);
    let members = office.csv(&["consumers", "--members"]);
    assert_eq!(members[4]["Household ID"], "H2-0005");
    assert!(adjusted_rand(&column(&members, "segment"), &planted) >= 0.9);
    let report: serde_json::Value =
        serde_json::from_str(&office.run(&["consumers", "peo", "--format", "json"])).unwrap();
    assert!(["nodes", "quantisation_error", "topographic_error"].iter().all(|name| report[name].is_number()));
    let first = column(&members, "segment").iter().filter(|segment| *segment == "1").count();
    assert_eq!(report["segments"][0]["size"], first);
    assert_eq!(office.csv(&["consumers", "--open", "1", "--members"]).len(), first);
}

#[test]
fn names_survive_an_import_and_a_users_own_name_stands() {
    let office = Office::new();
    import(&office, csv(&simulate(300, 2).0), &[]);
    let names = |flags: &[&str]| -> BTreeMap<String, String> {
        let rows = office.csv(&[&["consumers"], flags].concat());
        column(&rows, "segment").into_iter().zip(column(&rows, "name")).collect()
    };
    let before = names(&["--rename", "2=Regulars"]);
    assert_eq!(before["2"], "Regulars");
    import(&office, csv(&simulate(400, 3).0), &[]);
    assert_eq!(names(&[]), before);
}

#[test]
fn a_role_is_saved_as_a_batch_and_flags_are_not() {
    let office = Office::new();
    import(&office, csv(&simulate(100, 2).0), &[]);
    let age = |flags: &[&str]| office.csv(&[&["consumers", "--roles"], flags].concat())[1]["mapped"].clone();
    assert_eq!(
        [age(&["--columns", "Income,Channel"]), age(&[]), age(&["--set-role", "age=ignore"]), age(&[])],
        ["no", "yes", "no", "no"]
    );
    office.run(&["undo"]);
    assert_eq!(age(&[]), "yes");
    assert!(office.fail(&["consumers", "--set-role", "District=spending"]).contains("reads as category"));
}

#[test]
fn mistakes_get_a_message() {
    let office = Office::new();
    assert!(office.fail(&["consumers"]).contains("import consumers FILE"));
    assert!(office.fail(&["import", "consumers", office.file("empty.csv", "a,b\n")]).contains("no rows"));
    import(&office, csv(&simulate(100, 2).0), &[]);
    assert!(office.fail(&["consumers", "--columns", "Agee"]).contains("\"Age\""));
    assert!(office.fail(&["consumers", "--columns", "Household ID"]).contains("identifier"));
    for flags in
        [["--spread", "1"], ["--spread", "NaN"], ["--max-nodes", "99999"], ["--segments", "1"], ["--scale", "x"]]
    {
        assert_eq!(office.output(&[&["consumers"], &flags[..]].concat()).status.code(), Some(2));
    }
}

#[test]
fn a_formula_in_a_cell_stays_text_on_export() {
    let office = Office::new();
    let rows: String = (0..20).map(|row| format!("=cmd{row}\u{1b}[2J,{},{}\n", row % 7, row % 5)).collect();
    import(&office, format!("name,a,b\n{rows}"), &[]);
    let members = office.run(&["consumers", "--members", "--format", "csv"]);
    assert!(members.contains("cmd3") && !members.contains(",=cmd") && !members.contains('\u{1b}'));
}

proptest! {
    #![proptest_config(cases(16))]
    #[test]
    fn numbers_come_back_from_the_store_exactly(
        wholes in prop::collection::vec(prop::option::of(-100_000..100_000i32), 1..40),
        unit in prop::sample::select(vec![1.0, 100.0, 1e6, 7.0]),
    ) {
        let values: Vec<f64> = wholes.iter().map(|whole| whole.map_or(f64::NAN, |whole| f64::from(whole) / unit)).collect();
        let office = Office::new();
        let table = Table { columns: vec![Column::numbers("q", values)], ..Table::default() };
        office.store().add_consumers("t", "test", table.clone(), &[], Rules::default()).unwrap();
        prop_assert_eq!(stored(&office).into_bytes(), csv(&table));
    }
}

#[test]
fn a_blank_id_in_a_later_file_does_not_double_the_table() {
    let office = Office::new();
    let rows: String = (0..40).map(|id| format!("C{id},{}\n", 20 + id)).collect();
    office.run(&["import", "consumers", office.file("list.csv", format!("Customer ID,Age\n{rows}"))]);
    let later = office.file("list.csv", format!("Customer ID,Age\n{rows},33\n"));
    assert!(office.fail(&["import", "consumers", later]).contains("blank or repeated"));
}

#[test]
fn a_few_known_customers_are_placed_where_they_are() {
    let office = Office::new();
    let purchases = |customers: std::ops::Range<u32>| {
        let visits = customers.flat_map(|id| (1..=3 + id % 2).map(move |day| (id, day)));
        let rows = visits
            .map(|(id, day)| format!("C{id},2024-{:02}-{:02},Leek\n", if id < 50 { 1 } else { 12 }, day + id % 5));
        format!("Customer,Date,Product\n{}", rows.collect::<String>())
    };
    office.run(&["import", "consumers", office.file("shop.csv", purchases(0..100))]);
    let members = office.csv(&["consumers", "--members"]);
    let placed = office.csv(&["consumers", "--place", office.file("few.csv", purchases(0..3))]);
    assert_eq!(placed.len(), 3);
    for (placed, member) in placed.iter().zip(&members) {
        assert_eq!(
            (&placed["segment"], &placed["Days since last visit"]),
            (&member["segment"], &member["Days since last visit"])
        );
    }
}
