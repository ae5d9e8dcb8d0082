//! The encoder against a terminal emulator.

use cropdesk::tui::terminal::Encoder;
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use crate::support::cases;

const TEXTS: [&str; 9] = ["a", "price 12.5", "            ", "⣀⡠⠤", "大蒜", "마늘 x", " ", "-------------", "é>"];

fn styles() -> [(Style, vt100::Color, vt100::Color); 6] {
    use vt100::Color::{Default, Idx, Rgb};
    [
        (Style::new(), Default, Default),
        (Style::new().fg(Color::Red), Idx(1), Default),
        (Style::new().fg(Color::LightCyan).bold(), Idx(14), Default),
        (Style::new().reversed(), Default, Default),
        (Style::new().fg(Color::Indexed(200)).dim(), Idx(200), Default),
        (Style::new().bg(Color::Rgb(1, 2, 3)), Default, Rgb(1, 2, 3)),
    ]
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn random_frames_show_as_drawn(
        (columns, rows) in (2..40u16, 1..12u16),
        scrolls: bool,
 frames in prop::collection::vec(prop::collection::vec((0..40u16, 0..12u16, 0..TEXTS.len(), 0..6usize), 0..25), 1..8),
    ) {
        let mut terminal = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let (mut encoder, mut kept) = (Encoder::default(), Vec::new());
        for (round, texts) in (0u16..).zip(frames) {
            // Half of the last frame stays, as in real use.
            kept.truncate(kept.len() / 2);
            kept.extend(texts);
            let mut frame = Buffer::empty(Rect::new(0, 0, columns, rows));
            for &(x, y, text, style) in &kept {
                frame.set_string(x % columns, y % rows, TEXTS[text], Style::reset().patch(styles()[style].0));
            }
            for y in (1..rows.saturating_sub(1)).filter(|_| scrolls && columns >= 20) {
                // Down three rows and back up.
                frame.set_string(0, y, format!("  row {:<14}", y + round.abs_diff(3)), Style::reset());
            }
            terminal.process(&encoder.encode(frame.clone()));
            for y in 0..rows {
                let mut x = 0;
                while x < columns {
                    let (wanted, shown) = (&frame[(x, y)], terminal.screen().cell(y, x).unwrap());
                    let (_, fg, bg) = styles().into_iter().find(|style| {
                        (style.0.fg.unwrap_or_default(), style.0.bg.unwrap_or_default()) == (wanted.fg, wanted.bg)
                    }).unwrap();
                    let has = |modifier| wanted.modifier.contains(modifier);
                    prop_assert_eq!(shown.contents().trim(), wanted.symbol().trim(), "at {}, {}", x, y);
                    prop_assert_eq!((shown.bgcolor(), shown.inverse()), (bg, has(Modifier::REVERSED)));
                    if wanted.symbol() != " " {
                        prop_assert_eq!((shown.fgcolor(), shown.bold(), shown.dim()), (fg, has(Modifier::BOLD), has(Modifier::DIM)));
                    }
                    x += wanted.symbol().width() as u16;
                }
            }
            prop_assert!(encoder.encode(frame).is_empty());
        }
    }
}

#[test]
fn columns_stay_straight_after_devanagari() {
    let mut frame = Buffer::empty(Rect::new(0, 0, 40, 3));
    for (y, name) in (0..).zip(["गोलभेडा सानो(टनेल)", "क्षत्रिय", "大蒜"])
    {
        frame.set_string(0, y, name, Style::new());
        frame.set_string(30, y, "#", Style::new());
    }
    let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 40.try_into().unwrap(), 0);
    terminal.process(&Encoder::default().encode(frame));
    assert!((0..3).all(|y| terminal.screen().cell(y, 30).unwrap().contents() == "#"));
}
