//! A person outranks a repeat.

use cropdesk::store::Verdict;

use crate::support::{Office, View};
use crate::{alerts, file, import, onions, prices, run};

fn with_a_slip() -> Office {
    let office = Office::new();
    import(&office, "latest.csv", &onions(&[(28, 43.0), (29, 44.0), (30, 450.0)]));
    office
}

fn verdict(office: &Office) -> Option<Verdict> {
    office.store().marked_quotes(1).unwrap()[2].1
}

#[test]
fn a_correction_stands_when_tomorrows_file_repeats_the_slip() {
    for correct in ["fix Onion 2024-12-30 45", "import prices fix.csv"] {
        let office = with_a_slip();
        file(&office, "fix.csv", &onions(&[(30, 45.0)]));
        run(&office, correct);
        let said = import(&office, "latest.csv", &onions(&[(30, 450.0), (31, 46.0)]));
        assert!(said.contains("the correction stands"), "{said}");
        assert_eq!(prices(&office), [43.0, 44.0, 45.0, 46.0]);
        run(&office, "undo 1");
        assert_eq!(
            prices(&office),
            [45.0, 46.0].map(|price| if price == 45.0 && correct.starts_with("import") { 450.0 } else { price })
        );
    }
}

#[test]
fn a_file_may_go_back_on_a_files_correction_when_told_to_but_never_on_a_persons() {
    let office = Office::new();
    for price in [40.0, 45.0, 40.0] {
        import(&office, "latest.csv", &onions(&[(1, price)]));
        assert_eq!(prices(&office), [price]);
    }
    import(&office, "other.csv", &onions(&[(1, 45.0)]));
    assert_eq!(prices(&office), [40.0]);
    run(&office, "import prices other.csv --correct");
    assert_eq!(prices(&office), [45.0]);
    run(&office, "fix Onion 2024-12-01 44");
    run(&office, "import prices other.csv --correct");
    assert_eq!(prices(&office), [44.0]);
}

#[test]
fn an_exclusion_holds_until_the_publisher_gives_a_new_price_which_is_raised() {
    let office = with_a_slip();
    let digest = || office.store().summaries().unwrap()[0].digest;
    let before = digest();
    run(&office, "fix Onion 2024-12-30 --exclude");
    assert_ne!(digest(), before);
    import(&office, "next.csv", &onions(&[(30, 450.0), (31, 46.0)]));
    run(&office, "undo 1");
    assert_eq!(prices(&office), [46.0]);
    import(&office, "revised.csv", &onions(&[(30, 45.0), (31, 46.0)]));
    assert_eq!(prices(&office), [45.0, 46.0]);
    assert!(alerts(&office).contains("republished"), "{}", alerts(&office));
}

#[test]
fn a_confirmed_quote_is_no_longer_suspect() {
    let office = with_a_slip();
    assert_eq!(office.csv(&["prices", "--suspect"]).len(), 1);
    run(&office, "fix Onion 2024-12-30 --confirm");
    assert_eq!((office.csv(&["prices", "--suspect"]).len(), verdict(&office)), (0, Some(Verdict::Confirmed)));
    let states: Vec<_> =
        office.csv(&["history", "Onion", "2024-12-30"]).iter().map(|row| row["state"].clone()).collect();
    assert_eq!(states, ["", "confirmed"]);
    assert!(office.fail(&["fix", "Onion", "2024-12-01", "--confirm"]).contains("no quote"));
    assert_eq!(office.output(&["fix", "Onion", "2024-12-30"]).status.code(), Some(2));
}

#[test]
fn a_new_price_keeps_its_range_and_volume_where_they_fit() {
    let office = Office::new();
    office.file("a.csv", "date,product,price,low,high,volume\n2024-12-01,Onion,450,40,50,900\n");
    run(&office, "import prices a.csv");
    let after = |price: &str| {
        office.run(&["fix", "Onion", "2024-12-01", price]);
        ["price", "low", "high", "volume"].map(|field| office.csv(&["prices"])[0][field].clone())
    };
    assert_eq!(after("45"), ["45", "40", "50", "900"]);
    assert_eq!(after("60"), ["60", "", "", "900"]);
    assert_eq!(after("60-70"), ["65", "60", "70", "900"]);
}

#[test]
fn the_data_tab_fixes_excludes_and_confirms() {
    let office = with_a_slip();
    let mut view = View::open(&office);
    view.press("8 right enter");
    for (answer, expected) in [("x", Verdict::Excluded), ("o k", Verdict::Confirmed), ("4 5", Verdict::Fixed)] {
        view.press(&format!("f {answer} enter"));
        assert_eq!(verdict(&office), Some(expected));
    }
    assert_eq!(prices(&office), [43.0, 44.0, 45.0]);
}

#[test]
fn a_file_in_another_currency_stops_and_asks() {
    let office = Office::new();
    let rows: String =
        (1..=9).map(|month| format!("2024-0{month}-15,Easton,Maize,KG,KES,4{month},0.3{month}\n")).collect();
    office.file("w.csv", format!("date,market,commodity,unit,currency,price,other\n{rows}"));
    run(&office, "import prices w.csv --column price=price");
    let question = office.fail(&["import", "prices", "w.csv", "--column", "price=other"]);
    assert!(question.contains("9 stored prices") && question.contains("--correct"), "{question}");
    assert_eq!(prices(&office)[0], 41.0);
}

#[test]
fn a_fix_says_what_it_replaced_and_points_out_a_slip_of_its_own() {
    let office = with_a_slip();
    let dates = office.stored(&["date"]);
    let said = office.run(&["fix", "onion", &dates[2], "45"]);
    assert!(said.contains("It was 450") && !said.contains("far from"), "{said}");
    assert!(office.run(&["fix", "onion", &dates[0], "430"]).contains("far from the quote"));
    assert!(office.run(&["fix", "onion", "2020-01-01", "430"]).contains("That date had no quote"));
}

#[test]
fn the_same_prices_with_a_currency_named_stop_and_ask() {
    let office = Office::new();
    office.file("p.csv", "date,product,price\n2024-05-01,Yam,40\n2024-05-02,Yam,41\n");
    run(&office, "import prices p.csv");
    let question = office.fail(&["import", "prices", "p.csv", "--currency", "NGN"]);
    assert!(question.contains("without a currency"), "{question}");
    run(&office, "import prices p.csv --currency NGN --correct");
    assert_eq!(office.csv(&["series"]).len(), 2);
}

#[test]
fn a_date_well_ahead_stops_and_asks() {
    let office = Office::new();
    let today = cropdesk::market::Day::today();
    file(&office, "a.csv", &[today - 1, today, today + 200].map(|day| format!("{day},Lime,C,kg,60")));
    let question = office.fail(&["import", "prices", "a.csv"]);
    assert!(question.contains("line 4") && question.contains("--ahead"), "{question}");
    assert!(prices(&office).is_empty());
    assert!(run(&office, "import prices a.csv --ahead skip").contains("2 added, 0 unchanged, 0 corrected, 1 skipped"));
    assert!(run(&office, "import prices a.csv --ahead keep").contains("1 added"));
}

#[test]
fn a_series_is_hidden_while_its_every_quote_is_excluded() {
    let office = with_a_slip();
    import(&office, "leek.csv", &["2024-12-30,Leek,C,kg,9"]);
    run(&office, "fix Leek 2024-12-30 --exclude");
    assert_eq!((office.csv(&["series"]).len(), office.csv(&["series", "--hidden"]).len()), (1, 1));
    import(&office, "leek.csv", &["2024-12-31,Leek,C,kg,8"]);
    assert_eq!(prices(&office), [8.0, 43.0, 44.0, 450.0]);
}
