//! Segments keep their numbers and names, and the names say what their members do.

use std::collections::BTreeMap;

use cropdesk::demo::consumers::{self, simulate};
use cropdesk::market::consumers::Table;
use cropdesk::store::consumers::Choice;

use crate::simulated::{csv, numbers, studied};
use crate::support::{Office, normal};
use crate::tables::import;

/// Each household's segment, as its number and name.
fn members(office: &Office, flags: &[&str]) -> BTreeMap<String, String> {
    let rows = office.csv(&[&["consumers", "--members"], flags].concat());
    rows.iter()
        .map(|row| (row["Household ID"].clone(), format!("{} {}", row["segment"], row["segment_name"])))
        .collect()
}

fn share_kept(before: &BTreeMap<String, String>, after: &BTreeMap<String, String>) -> f64 {
    before.iter().filter(|(id, segment)| after.get(*id) == Some(segment)).count() as f64 / before.len() as f64
}

/// So many households of one planted segment that the smallest becomes the largest.
fn more_of_the_smallest() -> Vec<u8> {
    let (more, planted) = simulate(2500, 6);
    csv(&more.pick(&(0..2500).filter(|&row| planted[row] == 3).collect::<Vec<_>>()))
}

#[test]
fn a_name_stays_with_its_people_when_the_results_are_thrown_away() {
    let office = Office::new();
    import(&office, csv(&simulate(400, 5).0), &[]);
    let first = members(&office, &["--rename", "4=Organic buyers"]);
    import(&office, more_of_the_smallest(), &[]);
    let grown = members(&office, &[]);
    assert!(share_kept(&first, &grown) >= 0.97);
    assert_eq!(office.csv(&["consumers"])[0]["name"], "Organic buyers");
    office.run(&["update", "--afresh"]);
    assert!(share_kept(&grown, &members(&office, &[])) >= 0.99);
    assert!(share_kept(&grown, &members(&office, &["--segments", "4"])) >= 0.99);
}

#[test]
fn a_name_goes_to_nobody_else_and_returns_with_its_people() {
    let office = Office::new();
    let (table, planted) = simulate(400, 5);
    import(&office, csv(&table), &[]);
    let first = members(&office, &["--rename", "4=Organic buyers"]);
    let others = table.pick(&(0..400).filter(|&row| planted[row] != 3).collect::<Vec<_>>());
    import(&office, csv(&others), &["--replace"]);
    assert!(!office.run(&["consumers"]).contains("Organic buyers"));
    office.run(&["undo"]);
    assert!(share_kept(&first, &members(&office, &[])) >= 0.97);
}

#[test]
fn a_new_wave_of_respondents_takes_the_names_of_their_kinds() {
    let office = Office::new();
    import(&office, csv(&simulate(400, 5).0), &[]);
    office.run(&["consumers", "--rename", "4=Organic buyers"]);
    let (wave, planted) = simulate(400, 7);
    import(&office, csv(&wave), &["--replace"]);
    let named = members(&office, &[]).into_values().map(|segment| segment.ends_with("Organic buyers"));
    assert!(named.zip(planted).filter(|&(named, planted)| named == (planted == 3)).count() >= 390);
}

#[test]
fn a_segment_of_one_users_flags_or_of_a_finer_map_can_be_named() {
    let office = Office::new();
    import(&office, csv(&simulate(400, 5).0), &[]);
    let usual = members(&office, &[]);
    let inner = |more: &[&str]| office.csv(&[&["consumers", "--segments", "2"], more].concat());
    inner(&["--rename", "2=Half"]);
    office.run(&["update", "--afresh"]);
    assert!(inner(&[]).iter().any(|row| row["name"] == "Half"));
    assert_eq!(share_kept(&usual, &members(&office, &[])), 1.0);
    let within = |more: &[&str]| office.csv(&[&["consumers", "--segments", "2", "--open", "1"], more].concat());
    within(&["--rename", "1=Quarter"]);
    office.run(&["update", "--afresh"]);
    assert_eq!(within(&[])[0]["name"], "Quarter");
}

#[test]
fn names_that_version_0_1_stored_under_its_descriptions_are_kept() {
    let office = Office::new();
    let store = office.store();
    consumers::add(&store).unwrap();
    let given = [
        ("Big buyers, Wants variety: strongly agree", "Families"),
        ("Older, high Trips a month, Farmers' market", "Pensioners"),
        ("Light buyers, Roadside vendor", "Passers-by"),
        ("Big buyers, high Organic spend, Online", "Online"),
    ];
    let choices = given.map(|(described, name)| (described.to_owned(), Some(name.to_owned())));
    store.choose_for_consumers(consumers::TABLE, Choice::Name, &choices).unwrap();
    office.run(&["update", "--afresh"]);
    let names = || office.csv(&["consumers"]).iter().map(|row| row["name"].clone()).collect::<Vec<_>>();
    assert_eq!(names(), given.map(|(_, name)| name));
    office.run(&["consumers", "--rename", "Online="]);
    assert!(names()[3].contains("Organic"), "{:?}", names());
}

#[test]
fn a_name_says_what_people_buy_and_not_what_they_do_not() {
    let mut table = numbers(300, 1, |random, row| {
        let much = (3.0 + 0.2 * normal(random)).exp();
        if row % 3 == 0 { vec![much, 0.0] } else { vec![0.0, much] }
    });
    table.columns[0].name = "Leek spend".into();
    table.columns[1].name = "Kale spend".into();
    let names: Vec<String> = studied(&table).report.segments.iter().map(|segment| segment.name.to_string()).collect();
    assert_eq!(names, ["Buy Kale", "Buy Leek"]);
}

#[test]
fn a_difference_never_has_the_other_sign_than_the_means() {
    // Most of the first segment buys less of the last column than the second does, but one buys far more.
    let table: Table = numbers(400, 2, |random, row| {
        let side = 8.0 * (row % 2) as f64;
        let last = if row == 0 { 1e5 } else { 10.0 + side };
        vec![side + normal(random), side + normal(random), side + normal(random), last + normal(random)]
    });
    let report = studied(&table).report;
    let traits: Vec<_> = report.segments.iter().flat_map(|segment| &segment.profile).collect();
    assert!(report.has_segments() && traits.iter().any(|found| found.column == "q3" && found.difference == 0.0));
    assert!(traits.iter().all(|found| found.difference * (found.value - found.average) >= 0.0));
}
