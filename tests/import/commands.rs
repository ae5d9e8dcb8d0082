//! `import` and `sources`, through the real binary.

use std::io::Write;
use std::process::Stdio;

use cropdesk::market::{Day, Every, Quote, SeriesKey};

use crate::support::{Office, daily, key, shared};

const DOUBTFUL: &str = "date,product,price\n6/12/2024,Leek,4\n";

pub fn stored(office: &Office) -> Vec<String> {
    let line = |row: &std::collections::BTreeMap<String, String>| {
        let fields = ["product", "market", "date", "price"].map(|field| row[field].as_str());
        fields.into_iter().filter(|field| !field.is_empty()).collect::<Vec<_>>().join(" ")
    };
    office.csv(&["prices"]).iter().map(line).collect()
}

#[test]
fn reports_what_it_did_and_a_second_import_changes_nothing() {
    let office = Office::new();
    let file = office.file("a.csv", "date,product,price\n2024-01-05,Leek,4\n2024-01-06,Leek,0\n");
    let output = office.output(&["import", "prices", file]);
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "a.csv: 1 added, 0 unchanged, 0 corrected, 1 skipped; 1 series (batch 1)\n"
    );
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "Columns read: date \"date\"; product \"product\"; price \"price\".\n\
         Line 2 reads as Leek; 5 Jan 2024; 4.\nline 3: zero is not a price\n"
    );
    let again = &office.csv(&["import", "prices", file])[0];
    assert_eq!(["batch", "added", "unchanged"].map(|field| again[field].as_str()), ["", "0", "1"]);
}

#[test]
fn a_dry_run_shows_the_reading_and_stores_nothing() {
    let office = Office::new();
    let file = office.file("a.csv", "Fecha;Producto;Origen;Precio (€/kg)\n15/01/2024;Ajo;Cuenca;4,5\n");
    insta::assert_snapshot!(office.run(&["import", "prices", "--dry-run", file]));
    assert!(office.csv(&["batches"]).is_empty());
}

#[test]
fn one_bad_file_among_many_changes_nothing_and_stops_no_other() {
    let office = Office::new();
    let rows = "2024-01-05,Kale,4\n".repeat(2000);
    let bad = office.file("bad.csv", format!("date,product,price\n{rows}2024-01-06,\"Kale,4\n"));
    let good = office.file("good.csv", "date,product,price\n2024-01-05,Leek,4\n");
    let message = office.fail(&["import", "prices", bad, "absent.csv", good]);
    assert!(
        ["bad.csv: line 2002", "absent.csv: cannot open", "2 of 3 files"].iter().all(|part| message.contains(part)),
        "{message}"
    );
    assert_eq!(stored(&office), ["Leek 2024-01-05 4"]);
}

#[test]
fn standard_input() {
    let office = Office::new();
    let mut command = office.command(&["import", "prices", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(&crate::formats::workbook()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(stored(&office), ["Kale 2024-01-06 5.5", "Leek, large 2024-01-05 1.234"]);
}

#[test]
fn saved_answers_read_the_next_file() {
    let office = Office::new();
    office.run(&["import", "prices", office.file("a.csv", DOUBTFUL), "--date-order", "mdy", "--save", "board"]);
    office.run(&["import", "prices", office.file("b.csv", DOUBTFUL.replace("12", "11"))]);
    assert_eq!(stored(&office), ["Leek 2024-06-11 4", "Leek 2024-06-12 4"]);
    assert_eq!(office.csv(&["sources"])[0]["answers"], "'--date-order mdy");
    let other_columns = office.file("c.csv", DOUBTFUL.replace("product", "item"));
    assert!(office.fail(&["import", "prices", other_columns]).contains("--date-order"));
    office.run(&["sources", "--forget", "Board"]);
    assert!(office.fail(&["import", "prices", "b.csv"]).contains("--date-order"));
}

#[test]
fn a_saved_market_is_not_given_to_another_markets_file() {
    let office = Office::new();
    let file = |name, day: u32| office.file(name, format!("date,product,price\n2024-01-0{day},Leek,4\n"));
    office.run(&["import", "prices", file("north-1-Jan.csv", 1), "--market", "North", "--save", "north"]);
    office.run(&["import", "prices", file("North_02_February.csv", 2)]);
    assert!(office.fail(&["import", "prices", file("south.csv", 3)]).contains("--source north"));
    office.run(&["import", "prices", "south.csv", "--market", "South"]);
    office.run(&["import", "prices", file("late.csv", 4), "--source", "north"]);
    let expected = ["North 2024-01-01", "North 2024-01-02", "North 2024-01-04", "South 2024-01-03"];
    assert_eq!(stored(&office), expected.map(|quote| format!("Leek {quote} 4")));
}

#[test]
fn users_add_their_own_header_words() {
    let office = Office::new();
    let file = office.file("a.csv", "tarehe,zao,bei,mvua\n2024-01-05,Sukuma,40,12\n");
    office.fail(&["import", "prices", file]);
    std::fs::create_dir_all(office.folder().join("config")).unwrap();
    office.file("config/headers.toml", "[headers]\nproduct = ['zao']\nprice = ['bei']\n");
    office.run(&["import", "prices", file]);
    assert_eq!(stored(&office), ["Sukuma 2024-01-05 40"]);
    office.file("config/headers.toml", "[headers]\nprize = ['bei']\n");
    assert!(office.fail(&["import", "prices", file]).contains("headers.toml"));
}

fn assert_round_trip(office: &Office) {
    let written = office.run(&["prices", "--format", "csv"]);
    let other = Office::new();
    other.run(&["import", "prices", other.file("back.csv", &written)]);
    let back = other.run(&["prices", "--format", "csv"]);
    assert_eq!(back.lines().zip(written.lines()).find(|(back, written)| back != written), None);
    assert_eq!(back.len(), written.len());
    let again = &office.csv(&["import", "prices", office.file("back.csv", &written)])[0];
    assert_eq!(["added", "corrected"].map(|field| again[field].as_str()), ["0", "0"]);
    assert_eq!(office.run(&["prices", "--format", "csv"]), written);
}

#[test]
fn exported_prices_import_back_the_same() {
    let office = Office::new();
    let names =
        ["=1+1", "-", "@home", "'quoted", "Total", "NA", "Forecast", "007", "Leek, \"pot\"; big", "大蒜", "2024-01-05"];
    let odd = |name: &str| {
        let key = SeriesKey { variety: name.into(), market: name.into(), unit: name.into(), ..key(name) };
        (key, daily("2024-01-05", [1.234, 0.1 + 0.2, 1e-7, 123_456_789_012.5]))
    };
    let mut series = names.map(odd).to_vec();
    let full = Quote { low: Some(1.25), high: Some(2.5), volume: Some(0.0), ..Quote::new(Day(100), 3.0) };
    for every in Every::ALL {
        series.push((SeriesKey { every, unit: "kilo".into(), currency: String::new(), ..key("Leek") }, vec![full]));
    }
    office.add(&series);
    assert_round_trip(&office);

    let thousandths = Office::new();
    thousandths.add(&[(key("Leek"), daily("2024-01-05", [1.234, 950.0]))]);
    assert_round_trip(&thousandths);
}

#[test]
#[ignore = "needs ../shared"]
fn real_prices_import_back_the_same() {
    let office = Office::new();
    let kalimati = office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    assert!(kalimati.contains("115 skipped; 138 series"), "{kalimati}");
    for file in [
        "prices/xinfadi-2013-2016.xlsx",
        "layouts/mercamadrid-2023.csv",
        "layouts/wfp-algeria.csv",
        "layouts/sri-lanka-weekly.xlsx",
    ] {
        office.run(&["import", "prices", &shared(&format!("data/{file}"))]);
    }
    assert_round_trip(&office);
}

#[test]
fn a_market_that_has_a_namesake_keeps_its_state_in_later_files() {
    let (office, header) = (Office::new(), "Date,Item,State,Market,Price\n");
    office.run(&[
        "import",
        "prices",
        office.file("a.csv", format!("{header}2024-01-05,Leek,A,Puri,4\n2024-01-05,Leek,B,Puri,9\n")),
    ]);
    office.run(&["import", "prices", office.file("b.csv", format!("{header}2024-01-06,Leek,B,Puri,8\n"))]);
    let series: Vec<_> =
        office.csv(&["series"]).iter().map(|row| format!("{} {}", row["market"], row["quotes"])).collect();
    assert_eq!(series, ["Puri, A 1", "Puri, B 2"]);
}

#[test]
fn a_saved_market_is_not_given_to_a_file_with_another_number() {
    let (office, text) = (Office::new(), "Date,Item,Price\n2024-01-05,Leek,4\n");
    office.run(&["import", "prices", office.file("stall1.csv", text), "--market", "Stall 1", "--save", "one"]);
    assert!(office.fail(&["import", "prices", office.file("stall2.csv", text)]).contains("--source"));
}

#[test]
fn each_regular_series_of_a_file_has_its_own_period() {
    let (office, first) = (Office::new(), "2023-01-01".parse::<cropdesk::market::Day>().unwrap());
    let rows = |name: &str, step: usize| {
        (0..400).step_by(step).map(|day| format!("{},{name},4\n", first + day)).collect::<String>()
    };
    let text = format!("date,product,price\n{}{}{}", rows("A", 1), rows("B", 30), rows("C", 7));
    office.run(&["import", "prices", office.file("mixed.csv", text)]);
    assert_eq!(office.csv(&["series"]).iter().map(|row| &row["every"]).collect::<Vec<_>>(), ["day", "month", "week"]);
}
