//! Keys that a slow link has split.

use cropdesk::tui::Key;
use cropdesk::tui::terminal::{Decoder, Input};
use proptest::prelude::*;

use crate::support::cases;

fn spellings() -> Vec<(&'static str, Input)> {
    let named = |name| Input::Key(Key::Named(name));
    vec![
        ("\x1b[A", named("up")),
        ("\x1bOB", named("down")),
        ("\x1b[1;5C", named("right")),
        ("\x1b[6~", named("pagedown")),
        ("\x1b[1~", named("home")),
        ("\x1b[[A", named("f1")),
        ("\x1b\t", named("shift-tab")),
        ("\x1bq", Input::Key(Key::Alt('q'))),
        ("\x1bOu", Input::Key(Key::Char('5'))),
        ("\x1bOn", Input::Key(Key::Char('.'))),
        ("\x1b[2;2R", Input::WideSymbols(false)),
        ("\x1b]11;rgb:1e1e/1e1e/2e2e\x07", Input::LightBackground(false)),
        ("\x7f", named("backspace")),
        ("\x03", Input::Key(Key::Ctrl('c'))),
        ("蒜", Input::Key(Key::Char('蒜'))),
        ("q", Input::Key(Key::Char('q'))),
        ("\x1b[0n", Input::Receipt),
        ("\x1b[200~a\rq\x1b[201~", Input::Key(Key::Paste("a\nq".into()))),
    ]
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_split_gives_the_same_keys(keys in prop::collection::vec(prop::sample::select(spellings()), 1..12), piece in 1..9usize) {
        let (text, wanted): (String, Vec<Input>) = keys.into_iter().unzip();
        let mut decoder = Decoder::default();
        let found: Vec<Input> = text.as_bytes().chunks(piece).flat_map(|bytes| decoder.feed(bytes)).collect();
        prop_assert_eq!(found, wanted);
    }

    #[test]
    fn noise_does_not_wedge_it(noise: Vec<u8>) {
        let mut decoder = Decoder::default();
        decoder.feed(&noise);
        decoder.give_up();
        prop_assert_eq!(decoder.feed(b"q"), [Input::Key(Key::Char('q'))]);
    }
}

#[test]
fn a_late_tail_is_not_read_as_letters() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b"), []);
    assert_eq!(decoder.give_up(), [Input::Key(Key::Named("esc"))]);
    assert_eq!(decoder.feed(b"[B"), [Input::Key(Key::Named("down"))]);
}

#[test]
fn a_paste_outlasts_a_stalled_link_but_not_ctrl_c() {
    let mut decoder = Decoder::default();
    assert_eq!((decoder.feed(b"\x1b[200~41\r"), decoder.patience()), (vec![], None));
    assert_eq!(decoder.feed(b"42\x1b[201~\x1b[200~43"), [Input::Key(Key::Paste("41\n42".into()))]);
    assert_eq!(decoder.feed(b"\x03"), [Input::Key(Key::Ctrl('c'))]);
}
