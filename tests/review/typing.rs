use cropdesk::jobs::review::typing::{Target, doubt, read_quote, split_line};
use cropdesk::market::{Day, Quote, SeriesKey};
use cropdesk::tui::Key;
use proptest::prelude::*;

use crate::samples::{at, eventful, monthly};
use crate::support::{Office, Pty, View, cases, daily, day, key};

fn read(text: &str, last: Option<f64>) -> Option<(f64, Option<f64>, Option<f64>)> {
    read_quote(text, &key("Kale"), Day(0), last).ok().map(|quote| (quote.price, quote.low, quote.high))
}

#[test]
fn prices_are_read_as_people_type_them() {
    for text in ["45.5", "45,5", " Rs 45.50 ", "45,50/kg", "४५.५"] {
        assert_eq!(read(text, None), Some((45.5, None, None)), "{text}");
    }
    for text in ["40-50", "50-40", "40 to 50", "40 50", "40\t50\t45", "KG\tRs 40.00\tRs 50.00\tRs 45.00", "40,0-50,0"] {
        assert_eq!(read(text, Some(44.0)), Some((45.0, Some(40.0), Some(50.0))), "{text}");
    }
    assert_eq!([Some(1.3), Some(1300.0)].map(|last| read("1,250", last).unwrap().0), [1.25, 1250.0]);
    for text in ["", "0", "-45", "abc", "4x5", "1,250", "45/quintal", "$45", "1e400", "0-50", "45%"] {
        assert_eq!(read(text, None), None, "{text}");
    }
}

#[test]
fn a_slip_is_doubted_by_the_products_own_habits() {
    let doubted = |price, recent: &[f32]| doubt(&Quote::new(Day(0), price), Some(40.0), recent).is_some();
    assert_eq!([44.0, 70.0, 400.0, 4.0].map(|price| doubted(price, &[41.0, 40.0])), [false, true, true, true]);
    assert_eq!([70.0, 400.0].map(|price| doubted(price, &[80.0, 40.0])), [false, true]);
}

#[test]
fn a_line_finds_its_row() {
    let split = |line| split_line(line, &["Tomato", "Tomato Big", "Egg 6", "Red Onion", "大蒜"], "Rs");
    assert_eq!(split("tomato 45"), (Target::Row(0), "45".into()));
    assert_eq!(split("Egg 6 45"), (Target::Row(2), "45".into()));
    assert_eq!(split("onion: Rs 40-50"), (Target::Row(3), "40-50".into()));
    assert_eq!(split("Tomato Big,40,50"), (Target::Row(1), "40;50".into()));
    assert_eq!(split("大蒜5,5"), (Target::Row(4), "5,5".into()));
    assert_eq!(split("Rs 45"), (Target::Here, "Rs 45".into()));
    assert_eq!(split("tom 45").0, Target::Doubtful("tom".into(), vec![0, 1]));
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_line_gives_a_sound_price_or_a_reason(line in "[0-9,. \t;eRs/kg大४-]{0,14}") {
        let (_, price) = split_line(&line, &["e", "大 1"], "Rs");
        prop_assert!(read(&price, Some(40.0)).is_none_or(|(price, low, high)| price > 0.0 && low.unwrap_or(price) <= price && price <= high.unwrap_or(price)));
    }
}

fn prices_of(office: &Office, date: &str) -> Vec<String> {
    office.csv(&["prices", "--from", date]).iter().map(|row| format!("{} {}", row["product"], row["price"])).collect()
}

#[test]
fn fifty_prices_take_only_their_digits_and_enter_and_survive_a_hang_up() {
    let office = Office::new();
    let market: Vec<_> =
        (10..60).map(|number| (key(&format!("Crop {number}")), daily("2024-07-01", [f64::from(number)]))).collect();
    office.add(&market);
    let mut console = Pty::open(&office);
    console.wait_for("1 Jul 2024").send("i").wait_for("0 of 50");
    console.send(&(11..61).map(|price| format!("{price}\r")).collect::<String>()).wait_for("50 of 50").hang_up();
    console.wait_for_exit();
    assert_eq!(
        prices_of(&office, "2024-07-02"),
        (10..60).map(|number| format!("Crop {number} {}", number + 1)).collect::<Vec<_>>()
    );
}

#[test]
fn a_likely_slip_is_saved_only_when_confirmed() {
    let office = eventful();
    let mut view = View::open(&office);
    view.press("i 2024-07-20 enter enter 88-92 enter 305 enter");
    insta::assert_snapshot!(view.screen());
    assert_eq!(prices_of(&office, "2024-07-20"), ["Onion 90"]);
    view.press("30,5 enter 280 enter enter");
    assert_eq!(prices_of(&office, "2024-07-20"), ["Onion 90", "Potato 30.5", "Tomato 280"]);
    view.press("up delete");
    assert_eq!(prices_of(&office, "2024-07-20"), ["Onion 90", "Potato 30.5"]);
    assert!(view.press("2924-01-01 enter").screen().contains("has not come yet"));
}

#[test]
fn pasted_lines_go_to_their_rows_and_nothing_doubtful_is_saved() {
    let office = eventful();
    let mut view = View::open(&office);
    view.press("i 2024-07-20 enter");
    view.app.press(&Key::Paste("Product\tPrice\ntomato\t29\nKiwi\t300\nonion 9\nPotato;30;32\n".into()));
    assert!(view.settle().screen().contains("Took 2 prices; 2 queried; 1 refused (line 1"), "{}", view.screen());
    assert_eq!(prices_of(&office, "2024-07-20"), ["Potato 31", "Tomato 29"]);
    view.press("esc left right");
    view.app.press(&Key::Paste("3000\noops 1 2 3 4\n".into()));
    view.app.press(&Key::Paste("kiwi 300\n".into()));
    view.press("enter");
    assert_eq!(prices_of(&office, "2024-07-20"), ["Garlic 3000", "kiwi 300", "Potato 31", "Tomato 29"]);
}

#[test]
fn a_monthly_market_keeps_one_quote_a_month() {
    let office = Office::new();
    office.add(&[at("North", monthly("Maize", "2024-01-01", [30.0, 31.0, 32.0]))]);
    View::open(&office).press("i 2024-03-20 enter 33 enter right 34 enter");
    let quotes = office.store().quotes(1).unwrap();
    assert_eq!(quotes[2..], [Quote::new(day("2024-03-01"), 33.0), Quote::new(day("2024-04-01"), 34.0)]);
}

fn chinese_market() -> Office {
    let office = Office::new();
    let series = |(product, price): (&str, f64)| {
        (SeriesKey { unit: "斤".into(), currency: "元".into(), ..key(product) }, daily("2024-07-01", [price]))
    };
    office.add(&[("大蒜", 5.5), ("鲜大蒜", 3.0), ("番茄", 2.0), ("小白菜", 1.0), ("奶白菜", 1.5)].map(series));
    office
}

#[test]
fn prices_are_read_as_a_chinese_desk_writes_them() {
    let jin = SeriesKey { unit: "斤".into(), currency: "CNY".into(), ..key("大蒜") };
    let lines =
        ["大蒜 5.8元/斤", "大蒜：5.8", "大蒜￥5.8", "大蒜 ¥5.8/斤", "大蒜，５。８元", "蒜头5.8块一斤", "garlic 5.8"];
    for line in lines {
        let (target, price) = split_line(line, &["鲜大蒜", "大蒜"], "CNY");
        let price = read_quote(&price, &jin, Day(0), None).map(|quote| quote.price);
        assert_eq!((target, price), (Target::Row(1), Ok(5.8)), "{line}");
    }
    assert_eq!(split_line("¥5.8", &["大蒜"], "").0, Target::Here);
    assert!(read_quote("11.6元/公斤", &jin, Day(0), None).unwrap_err().ends_with("type 5.80"));
}

#[test]
fn a_name_that_may_be_another_product_is_never_taken_on_trust() {
    let names = ["Pear", "Sweet Potato", "蒜苗", "Tomato", "Tomato Big"];
    for (line, row) in [("pea 45", 0), ("potato 45", 1), ("蒜 5", 2), ("suanmiao 5", 2)] {
        assert!(matches!(split_line(line, &names, "Rs").0, Target::Doubtful(_, rows) if rows == [row]), "{line}");
    }
    assert_eq!(split_line("Tomato", &names, "Rs").0, Target::Row(3));
}

#[test]
fn a_doubtful_name_lists_its_candidates() {
    let office = chinese_market();
    let mut view = View::open(&office);
    let screen = view.press("2 i 2024-07-02 enter 西红柿2.1 enter 白菜1.1 enter").screen();
    assert!(screen.contains("奶白菜") && screen.contains("小白菜") && !screen.contains("番茄"), "{screen}");
    view.press("down enter");
    assert_eq!(prices_of(&office, "2024-07-02"), ["小白菜 1.1", "番茄 2.1"]);
    // The next line, typed without looking, picks none of them.
    view.press("白菜1.2 enter 大蒜：5.8 enter");
    assert_eq!(prices_of(&office, "2024-07-02"), ["大蒜 5.8", "小白菜 1.1", "番茄 2.1"]);
    assert!(view.screen().contains("refused"));
}

#[test]
fn cancelling_a_query_shows_the_stored_price_again() {
    let office = chinese_market();
    let mut view = View::open(&office);
    assert!(view.press("2 i 2024-07-02 enter 大蒜5.8 enter 大蒜58 enter").screen().contains("sure?"));
    let screen = view.press("esc").screen();
    assert!(screen.lines().any(|line| line.starts_with("> 大蒜") && line.contains(" 5.8 ")), "{screen}");
}
