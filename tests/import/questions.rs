//! What could be read two ways stops, and names the flag that settles it.

use crate::reader::{read, read_named, refusal};

/// The refusal names `flags`, and with them the file gives `quote` first.
#[track_caller]
fn asks(text: &str, flags: &str, quote: &str) {
    let message = refusal(text, "");
    assert!(message.contains(flags), "{message}");
    assert_eq!(read(text, flags).quotes()[0], quote);
}

#[test]
fn day_or_month_first() {
    let text = "date,product,price\n6/12/2024,Leek,4\n6/11/2024,Leek,5\n";
    asks(text, "--date-order mdy", "Leek 2024-06-12 4");
    asks(text, "--date-order dmy", "Leek 2024-12-06 4");
    asks("date,product,price\n15/09/24,Leek,4\n", "--date-order dmy", "Leek 2024-09-15 4");
    asks("product,01/02/2024,02/02/2024\nLeek,4,5\n", "--date-order dmy", "Leek 2024-02-01 4");
    assert!(read_named("03-04-2024.csv", "product,price\nLeek,4\n", "").unwrap_err().contains("--date-order"));
}

#[test]
fn year_or_day() {
    asks("month,product,price\n14-Jan,Leek,4\n14-Feb,Leek,5\n", "--date-order ym", "Leek/monthly 2014-01-01 4");
    assert!(refusal("date,product,price\nJan 14,Leek,4\nJan 15,Leek,5\n", "").contains("day with no year"));
}

#[test]
fn dates_in_two_orders() {
    let text = "date,product,price\n13/01/2024,Leek,4\n02/01/2024,Leek,4\n01/14/2024,Leek,5\n";
    assert!(refusal(text, "").contains("not all in one order"));
    assert!(
        refusal("date,product,price\n13/01/2024,Leek,4\n02/01/2024,Leek,4\n", "--date-order mdy").contains("try dmy")
    );
}

#[test]
fn thousands_or_decimals() {
    asks("date;product;price\n2024-01-05;Leek;1.234\n", "--decimal comma", "Leek 2024-01-05 1234");
    asks("date,product,price\n2024-01-05,Leek,1.250\n2024-01-06,Leek,950\n", "--decimal point", "Leek 2024-01-05 1.25");
}

#[test]
fn prices_or_rainfall() {
    let text = "date,Onion,rainfall,Nashik\n2024-01-05,4,12,7\n";
    asks(text, "--column price=Onion", "Onion 2024-01-05 4");
    assert!(
        refusal("date,min,max,mean,rainfall\n2024-01-05,20,30,25,60\n", "--product Leek").contains("--column price=")
    );
    assert!(refusal("date,North,South\n2024-01-05,4,12\n", "").contains("--column price="));
    assert!(refusal("date,product,buying price,selling price\n2024-01-05,Leek,4,5\n", "").contains("--column price="));
    assert!(refusal("date,product,price,price\n2024-01-05,Leek,4,5\n", "").contains("--column price="));
}

#[test]
fn swapped_headers() {
    let text = "date,product,min,avg,max\n2024-01-05,Leek,3,5,4\n2024-01-05,Kale,5,9,7\n2024-01-05,Okra,1,3,2\n";
    asks(text, "--column low=min --column price=max --column high=avg", "Leek 2024-01-05 4 [3 5]");
}

#[test]
fn what_the_file_does_not_say() {
    assert!(refusal("date,price\n2024-01-05,4\n", "").contains("--product"));
    assert!(refusal("date,variety,price\n2024-01-05,Local,4\n", "").contains("--product"));
    assert!(refusal("product,price\nLeek,4\n", "").contains("--date"));
    assert!(refusal("year,product,price\n2024,Leek,4\n", "").contains("by year alone"));
    assert!(refusal("year,month,week,product,price\n2024,3,2,Leek,4\n", "").contains("within a month"));
    assert!(read_named("2024-01-05.csv", "date,product,price\nsoon,Leek,4\n", "").unwrap_err().contains("not a date"));
}

#[test]
fn damage_that_would_shift_or_swallow_rows() {
    let joined = "date,product,min,max\n2024-01-05,Leek,3,5\ndate,product,max,min\n2024-01-06,Leek,5,3\n";
    assert!(refusal(joined, "").contains("line 3"));
    let open = "date,product,price\n2024-01-05,Leek,3\n2024-01-06,\"Leek,4\n2024-01-07,Leek,5\n";
    assert!(refusal(open, "").contains("line 3 opens a quotation mark"));
    assert!(refusal(open.replace("Leek,5", "Leek\",5"), "").contains("line 3: the quotation mark"));
}

#[test]
fn wrong_flags() {
    let text = "date,product,price\n2024-01-05,Leek,3\n";
    assert!(refusal(text, "--column price=cost").contains("the columns are \"date\", \"product\", \"price\""));
    assert!(refusal(text, "--column colour=1").contains("not a role"));
    assert!(refusal(text, "--encoding klingon").contains("not a known encoding"));
}

#[test]
fn a_point_where_commas_are_the_custom() {
    asks("date,item,price\n2024-01-05,Cabai,Rp 45.125\n", "--decimal comma", "Cabai/Rp 2024-01-05 45125");
    asks("fecha,producto,precio\n2024-01-05,Papa,1.933\n", "--decimal point", "Papa 2024-01-05 1.933");
}

#[test]
fn a_value_beside_a_quantity_may_be_turnover() {
    assert!(refusal("Date,Item,Quantity,Value\n2024-01-05,Leek,1000,4000\n", "").contains("which numbers are prices"));
}

#[test]
fn days_or_months_that_nothing_places() {
    let days: String = (1..=30).map(|day| format!(",{day}")).collect();
    assert!(refusal(format!("Prices 2024\nItem{days}\nLeek{}\n", ",4".repeat(30)), "").contains("days of one month"));
    assert!(refusal("Item,Month,Price\nLeek,Dec,4\nLeek,Jan,5\n", "--date 2024-01-01").contains("over New Year"));
}
