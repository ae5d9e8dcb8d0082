//! The spellings of numbers and dates.

use crate::reader::{Read, read};

fn priced(cells: &[&str]) -> Read {
    read(
        cells.iter().fold("date\tproduct\tprice\n".to_string(), |text, cell| text + "2024-01-05\tLeek\t" + cell + "\n"),
        "--repeats average",
    )
}

fn dated(cells: &[&str], flags: &str) -> Vec<String> {
    read(cells.iter().fold("date\tproduct\tprice\n".to_string(), |text, cell| text + cell + "\tLeek\t4\n"), flags)
        .days()
}

#[test]
fn numbers() {
    let cases = [
        ("Rs 1,050.00", 1050.0),
        ("Rs.40", 40.0),
        ("$.5", 0.5),
        ("1.234,5 €", 1234.5),
        ("1\u{202f}234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("1,23,456", 123_456.0),
        ("40/-", 40.0),
        ("4.5*", 4.5),
        ("1.5E+3", 1500.0),
        ("५५.५०", 55.5),
        ("٤٢٫٥", 42.5),
        ("４２．５", 42.5),
        ("๔๒", 42.0),
        ("3.5元/斤", 3.5),
    ];
    for (cell, price) in cases {
        assert_eq!(priced(&[cell]).prices(), [price], "{cell}");
    }
}

#[test]
fn ranges() {
    for cell in ["40-41", "40 – 41", "40 to 41", "40~41"] {
        assert_eq!(priced(&[cell]).quotes(), ["Leek 2024-01-05 40.5 [40 41]"], "{cell}");
    }
    assert_eq!(priced(&["$40-$41"]).quotes(), ["Leek/$ 2024-01-05 40.5 [40 41]"]);
}

#[test]
fn what_is_not_a_price_is_skipped() {
    let bad =
        ["N/A", "-", "…", "#DIV/0!", "12k", "5%", "(4)", "4-", "120-25", "1,2,3", "4 5", "1e400", "inf", "<5", "1/2"];
    for cell in bad {
        let read = priced(&["2.5", "3.5", cell]);
        assert_eq!((read.prices(), read.skipped.len()), (vec![2.5, 3.5], 1), "{cell}");
    }
}

#[test]
fn the_column_decides_a_doubtful_mark() {
    assert_eq!(priced(&["1.234", "2,5"]).prices(), [1234.0, 2.5]);
    assert_eq!(priced(&["1.234", "2.5"]).prices(), [1.234, 2.5]);
    assert_eq!(priced(&["1,234", "2,5"]).prices(), [1.234, 2.5]);
    let two = read("date;product;price;volume\n2024-01-05;Leek;2,5;1.5\n2024-01-06;Leek;1,234;1.234\n", "");
    assert_eq!(two.quotes()[1], "Leek 2024-01-06 1.234 x1.234");
}

#[test]
fn evidence_beyond_the_sample_counts() {
    let mut cells = vec!["1.234"; 3000];
    cells.extend(["12,5", "13,5"]);
    assert_eq!(priced(&cells).prices()[0], 1234.0);
    let mut cells = vec!["03/04/2024"; 3000];
    cells.push("03/14/2024");
    assert_eq!(dated(&cells, "")[0], "2024-03-04");
}

#[test]
fn currencies_and_units_never_merge() {
    let quotes = priced(&["$4", "€5", "6", "$7/lb"]).quotes();
    assert_eq!(quotes, ["Leek/$ 2024-01-05 4", "Leek/€ 2024-01-05 5", "Leek/$ 2024-01-05 6", "Leek/lb/$ 2024-01-05 7"]);
    let read = read("日期,品名,单位,价格\n2024-01-05,蒜,斤,2\n2024-01-06,蒜,斤,2.85（个）\n", "");
    assert_eq!((read.prices(), read.skipped[0].0), (vec![2.0], 3));
}

#[test]
fn days() {
    let spellings = [
        "2019-08-27",
        "2019/8/27",
        "27.08.2019",
        "8/27/2019",
        "8/27/19",
        "27-Aug-19",
        "27/Aug/2019",
        "August 27th, 2019",
        "Tuesday, 27 August 2019",
        "27 de agosto de 2019",
        "27 août 2019",
        "2019年8月27日",
        "2019년 8월 27일",
        "20190827",
        "27082019",
        "43704",
        "43704.75",
        "108/08/27",
        "1080827",
        "27/08/2562",
        "२०१९-०८-२७",
        "2019-08-27 23:59:00",
        "2019-08-27T23:30:00-05:00",
        "8/27/2019 1:05 PM",
        "1566864000",
        "1566864000000",
    ];
    for cell in spellings {
        assert_eq!(dated(&[cell], ""), ["2019-08-27"], "{cell}");
    }
}

#[test]
fn months_and_weeks() {
    for cell in ["1960M02", "1960-02", "02/1960", "196002", "Feb 1960", "febrero de 1960", "1960年2月"] {
        assert_eq!(dated(&[cell], ""), ["1960-02-01"], "{cell}");
    }
    assert_eq!(dated(&["2020-W53"], ""), ["2020-12-28"]);
    assert_eq!(dated(&["Nov-99", "Dec-99", "Jan-00"], ""), ["1999-11-01", "1999-12-01", "2000-01-01"]);
    assert_eq!(dated(&["Dec-00", "1-Jan"], "--date-order ym"), ["2000-12-01", "2001-01-01"]);
    assert_eq!(dated(&["99/12/31", "100/01/01"], ""), ["2010-12-31", "2011-01-01"]);
}
