//! Planted quotes, written in a random style, come back as they were or the import stops.

use cropdesk::market::Day;
use proptest::prelude::*;

use crate::reader::read_named;

/// A decimal mark, a thousands mark, and the text before and after.
type Style = (char, &'static str, &'static str, &'static str);

fn styles() -> impl Strategy<Value = Style> {
    let marks = prop::sample::select(&[('.', ""), ('.', ","), ('.', "'"), (',', ""), (',', "."), (',', "\u{a0}")][..]);
    let signs = prop::sample::select(&[("", ""), ("Rs ", ""), ("$", ""), ("", " €"), ("", "元/斤")][..]);
    (marks, signs).prop_map(|((decimal, thousands), (before, after))| (decimal, thousands, before, after))
}

fn spell(cents: u64, (decimal, thousands, before, after): Style) -> String {
    let mut whole = (cents / 100).to_string();
    for at in (1..whole.len()).rev().skip(2).step_by(3) {
        whole.insert_str(at, thousands);
    }
    format!("{before}{whole}{decimal}{:02}{after}", cents % 100)
}

fn in_script(text: &str, zero: char) -> String {
    text.chars().map(|c| c.to_digit(10).and_then(|digit| char::from_u32(zero as u32 + digit)).unwrap_or(c)).collect()
}

/// Each pattern, and the answer that settles it.
const DATES: [(&str, &str); 9] = [
    ("%Y-%m-%d", "ymd"),
    ("%d/%m/%Y", "dmy"),
    ("%-m/%-d/%Y", "mdy"),
    ("%d.%m.%y", "dmy"),
    ("%m/%d/%y", "mdy"),
    ("%d-%b-%y", "dmy"),
    ("%A, %B %-d, %Y", "mdy"),
    ("%Y%m%d", "ymd"),
    ("%Y年%-m月%-d日", "ymd"),
];

proptest! {
    #![proptest_config(crate::support::cases(200))]

    #[test]
    fn numbers(
        cents in prop::collection::vec(1..10_000_000_000u64, 1..8),
        style in styles(),
        zero in prop::sample::select(&['0', '०', '০', '٠', '０'][..]),
    ) {
        let rows: String = cents.iter().map(|&cents| format!("2024-01-05\tLeek\t{}\n", in_script(&spell(cents, style), zero))).collect();
        let read = read_named("file", format!("date\tproduct\tprice\n{rows}"), "--repeats average").unwrap();
        prop_assert_eq!(read.prices(), cents.iter().map(|&cents| cents as f64 / 100.0).collect::<Vec<_>>());
    }

    #[test]
    fn any_float_comes_back_exactly(price in 1e-6..1e12f64, places in 0..9usize) {
        let cells = [price.to_string(), format!("{:.places$}", price + 1.0)];
        let text = format!("date,product,price\n2024-01-05,Leek,{}\n2024-01-06,Leek,{}\n", cells[0], cells[1]);
        prop_assert_eq!(read_named("file", text, "").unwrap().prices(), cells.map(|cell| cell.parse::<f64>().unwrap()));
    }

    #[test]
    fn dates_are_right_or_asked_about(
        first in 0..19_000i32,
        step in prop::sample::select(&[1, 7, 30][..]),
        count in 1..30i32,
        (pattern, order) in prop::sample::select(&DATES[..]),
    ) {
        let days: Vec<Day> = (0..count).map(|at| Day(first + at * step)).collect();
        let text = days.iter().fold("date\tproduct\tprice\n".to_string(), |text, day| text + &day.format(pattern) + "\tLeek\t4\n");
        let read = read_named("file", &text, "").unwrap_or_else(|message| {
            assert!(message.contains(&format!("--date-order {order}")), "{message}");
            read_named("file", &text, &format!("--date-order {order}")).unwrap()
        });
        prop_assert_eq!(read.days(), days.iter().map(Day::to_string).collect::<Vec<_>>());
    }

    #[test]
    fn layouts(
        cents in prop::collection::vec(prop::array::uniform3(1..500_000u64), 2..6),
        style in styles(),
        shape in 0..3,
        order in Just([0, 1, 2]).prop_shuffle(),
        delimiter in prop::sample::select(&b",;\t|"[..]),
        title in prop::sample::select(&["", "Market report\n", "Market report\nIssued by the board, daily\n\n"][..]),
        footer in any::<bool>(),
    ) {
        let products = ["Onion", "Garlic, dry", "Tomato"].map(String::from);
        let days: Vec<String> = (0..cents.len()).map(|at| Day(19_800 + at as i32).to_string()).collect();
        let cell = |day: usize, product: usize| spell(cents[day][product], style);
        let pairs = || (0..days.len()).flat_map(|day| (0..3).map(move |product| (day, product)));
        let line = |first: &str, rest: Vec<String>| [vec![first.to_string()], rest].concat();
        let mut rows: Vec<Vec<String>> = match shape {
            0 => {
                let long = pairs().map(|(day, product)| [days[day].clone(), products[product].clone(), cell(day, product)]);
                let header = ["Date", "Commodity", "Price"].map(String::from);
                [header].into_iter().chain(long).map(|row| order.iter().map(|&at: &usize| row[at].clone()).collect()).collect()
            }
            1 => [line("Date", products.to_vec())].into_iter()
                .chain((0..days.len()).map(|day| line(&days[day], (0..3).map(|product| cell(day, product)).collect()))).collect(),
            _ => [line("Commodity", days.clone())].into_iter()
                .chain((0..3).map(|product| line(&products[product], (0..days.len()).map(|day| cell(day, product)).collect()))).collect(),
        };
        rows.extend(footer.then(|| line("Total", vec![spell(100, style); rows[0].len() - 1])));
        let mut file = csv::WriterBuilder::new().delimiter(delimiter).from_writer(title.as_bytes().to_vec());
        rows.iter().for_each(|row| file.write_record(row).unwrap());

        let read = read_named("file", file.into_inner().unwrap(), "").unwrap();
        let found = read.rows.iter().map(|(series, row)| (row.quote.day.to_string(), &read.sources[*series].key.product, row.quote.price));
        let planted = pairs().map(|(day, product)| (days[day].clone(), &products[product], cents[day][product] as f64 / 100.0));
        let (mut found, mut planted): (Vec<_>, Vec<_>) = (found.collect(), planted.collect());
        for quotes in [&mut found, &mut planted] {
            quotes.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        }
        prop_assert_eq!(found, planted);
    }
}
