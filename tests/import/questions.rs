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
        refusal("date,product,price\n13/01/2024,Leek,4\n02/01/2024,Leek,4\n", "--date-order mdy")
            .contains("add --date-order dmy")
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

#[test]
fn rows_that_differ_in_a_column_that_is_not_read() {
    let washed = "date,product,washed,price\n2024-01-05,Leek,yes,4\n2024-01-05,Leek,no,5\n";
    asks(washed, "--column variety=washed", "Leek/yes 2024-01-05 4");
    asks(washed, "--column ignore=washed", "Leek 2024-01-05 4");
    let packs = "date,product,standard,price\n2024-01-05,Leek,2 kg,4\n2024-01-05,Leek,3 kg,6\n";
    asks(packs, "--column unit=standard", "Leek/2 kg 2024-01-05 4");
    let stages = "date,product,level,stage,price\n2024-01-05,Leek,Retail,Street,4\n2024-01-05,Leek,Retail,Shop,5\n";
    asks(stages, "--column level=level --column level=stage", "Leek/Retail, Street 2024-01-05 4");
}

#[test]
fn rows_that_differ_only_far_down_a_long_file() {
    let block = |stage: &str, price: u32| {
        (0..1500)
            .map(|day| format!("{},Leek,{stage},{price}\n", cropdesk::market::Day(18_000 + day)))
            .collect::<String>()
    };
    let text = format!("date,product,etapa,price\n{}{}", block("acopio", 4), block("plaza", 6));
    assert!(refusal(text, "").contains("lines 2 and 1502 would be averaged"));
}

#[test]
fn rows_that_lie_far_apart() {
    let text = "date,product,price\n2024-01-05,Leek,4\n2024-01-05,Kale,5\n2024-01-05,Leek,400\n";
    asks(text, "--repeats skip", "Kale 2024-01-05 5");
    assert_eq!(read(text, "--repeats skip").skipped.len(), 2);
    assert_eq!(read(text, "--repeats average").prices(), [4.0, 5.0, 400.0]);
    let by_origin = "date,product,origin,price\n2024-01-05,Leek,Goa,4\n2024-01-05,Leek,Spain,40\n";
    asks(by_origin, "--column variety=origin", "Leek/Goa 2024-01-05 4");
}

#[test]
fn prices_that_would_be_left_out() {
    let text = "date,product,price,Nashik price\n2024-01-05,Leek,4,5\n";
    asks(text, "--column price=price", "Leek 2024-01-05 4");
    let text = "Item,Jan 2024,Fbe 2024,Mar 2024\nLeek,4,5,6\n";
    assert!(refusal(text, "").contains("\"Fbe 2024\" stand among dated ones"));
    assert!(
        refusal("Item,2024-01-05,2024-01-06,2024-01-06\nLeek,4,5,6\n", "").contains("two prices for the same date")
    );
}

#[test]
fn products_or_markets_across() {
    let text = "Prices\nDate,Sukuma,Managu\n2024-01-05,4,5\n";
    asks(text, "--across products", "Sukuma 2024-01-05 4");
    assert_eq!(read(text, "--across markets --product Kale").quotes()[1], "Kale/Managu 2024-01-05 5");
}

#[test]
fn an_unknown_low_and_high_are_not_offered_as_markets() {
    let text = "date,product,chini price,juu price\n2024-01-05,Leek,3,5\n2024-01-05,Kale,5,9\n2024-01-05,Okra,2,3\n";
    assert!(refusal(text, "").contains("add --column 'low=chini price' --column 'high=juu price'"));
    assert_eq!(read(text, "--column low=3 --column high=4").quotes()[0], "Leek 2024-01-05 4 [3 5]");
}

#[test]
fn markets_beside_their_average() {
    let text = "date,item,average price,Easton,Weston\n2024-01-05,Leek,4,3.5,4.5\n2024-01-05,Kale,9,10,8\n2024-01-05,Okra,20,19,21\n";
    asks(text, "--across markets", "Leek/Easton 2024-01-05 3.5");
    asks(text, "--column ignore=Easton --column ignore=Weston", "Leek 2024-01-05 4");
}

#[test]
fn days_are_not_offered_as_years() {
    let message = refusal("Item,03-Jan,06-Jan,08-Jan,10-Jan,05-Feb\nLeek,4,5,6,7,8\n", "");
    assert!(message.contains("--date ") && !message.contains("--date-order"), "{message}");
}

#[test]
fn years_dated_by_their_first_day() {
    let text = "date,item,price\n2020-01-01,Leek,4\n2021-01-01,Leek,5\n2022-01-01,Leek,6\n";
    assert!(refusal(text, "").contains("by year alone"));
    assert_eq!(read(text, "--every month").prices(), [4.0, 5.0, 6.0]);
}
