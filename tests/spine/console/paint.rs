//! Wrapping and shortening.

use cropdesk::row;
use cropdesk::tui::paint::{Paint, Rect};
use cropdesk::tui::theme::{Charts, Theme};
use proptest::prelude::*;
use ratatui::buffer::Buffer;

use crate::support::{cases, text_of};

fn drawn(columns: u16, rows: u16, draw: impl FnOnce(&mut Paint, &mut Rect)) -> Vec<String> {
    let mut area = Rect::new(0, 0, columns, rows);
    let mut buffer = Buffer::empty(area);
    draw(&mut Paint::new(&mut buffer, &Theme::built_in("terminal", Charts::Braille).unwrap()), &mut area);
    text_of(&buffer, |cell| cell.symbol()).lines().filter(|line| !line.is_empty()).map(String::from).collect()
}

fn wrapped(text: &str, columns: u16) -> Vec<String> {
    drawn(columns, 100, |paint, area| paint.say(area, text))
}

fn shortened(names: &[&str], columns: u16) -> Vec<String> {
    drawn(columns, 10, |paint, area| paint.rows(area, &[""], names.len(), None, |at| row![names[at]]))
}

#[test]
fn chinese_breaks_between_characters_but_not_before_a_stop_or_in_a_figure() {
    assert_eq!(wrapped("大蒜价格上涨，涨幅12.5%。", 12), ["大蒜价格上", "涨，涨幅", "12.5%。"]);
    assert_eq!(wrapped("截至2024年8月9日（周五）", 14), ["截至", "2024年8月9日", "（周五）"]);
}

#[test]
fn a_sentence_that_its_pane_cuts_short_says_so() {
    assert_eq!(drawn(11, 1, |paint, area| paint.say(area, "Up 12% on the week.")), ["Up 12% on…"]);
}

#[test]
fn a_long_name_loses_the_parts_that_tell_nothing_and_then_the_ends_of_the_rest() {
    let names = ["Maize, Alaba, actual, 100 KG", "Maize, Ambo, actual, 100 KG", "Maize, Ambo, actual, per KG"];
    assert_eq!(shortened(&names, 20), ["Maize, Alaba", "Maize, Ambo, 100 KG", "Maize, Ambo, per KG"]);
    let names = ["Maize, Kaura Namoda, Wholesale", "Maize, Kaura Namoda, Retail"];
    assert_eq!(shortened(&names, 23), ["Maize, Kaura …, Wholes…", "Maize, Kaura N…, Retail"]);
}

#[test]
fn names_that_differ_in_the_middle_stay_apart() {
    for columns in 12..40 {
        let short =
            shortened(&["Tomato Small Round(Local) first grade", "Tomato Small Round(Terai) first grade"], columns);
        assert_ne!(short[0], short[1]);
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn wrapping_loses_nothing(text in "[a-z0-9 .%蒜价月，。（）]{0,60}", columns in 2..40u16) {
        prop_assert_eq!(wrapped(&text, columns).concat().replace(' ', ""), text.replace(' ', ""));
    }
}
