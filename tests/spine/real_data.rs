//! The two markets that the product is built around.

use crate::support::{Office, shared};

#[test]
#[ignore = "needs ../shared"]
fn kalimati_goes_in_once_and_takes_less_room_than_its_csv() {
    let (office, file) = (Office::new(), shared("data/prices/kalimati-2014-2024.csv"));
    let report = office.run(&["import", "prices", &file]);
    assert!(report.contains("300,350 added") && report.contains("115 skipped"), "{report}");
    assert_eq!(office.csv(&["series"]).len(), 138);
    assert_eq!(office.csv(&["batches", "1"]).len(), 115);
    assert!(office.run(&["import", "prices", &file]).contains("0 added, 300,350 unchanged"));
    assert_eq!(office.csv(&["batches"]).len(), 1);
    assert!(office.db().metadata().unwrap().len() < std::fs::metadata(file).unwrap().len());
}

#[test]
#[ignore = "needs ../shared"]
fn xinfadi_goes_in_once() {
    let (office, file) = (Office::new(), shared("data/prices/xinfadi-2013-2016.xlsx"));
    office.run(&["import", "prices", &file]);
    office.run(&["import", "prices", &file]);
    assert_eq!(office.csv(&["batches"]).len(), 1);
    let garlic = office.csv(&["prices", "蒜米", "--from", "2014-11-22", "--to", "2014-11-22"]);
    assert_eq!(garlic[0]["price"], "2.35");
}
