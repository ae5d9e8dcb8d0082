//! The tab's keys, and which view has which.

use super::{SentimentTab, View};
use crate::catalogue::label;
use crate::tui::{Binding, Desk, bind};

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Earlier,
    Later,
    Posts,
    Responses,
    Label,
    Every,
    Versus,
    Words,
    Classifiers,
    Bullish,
    Bearish,
    Neutral,
    Skip,
    AddWord,
    Shock,
    Picture,
    Diagnostics,
    Prior,
    SetAside,
    Restore,
}

pub const BINDINGS: &[Binding<Action>] = &[
    bind(Action::Bullish, "+ =", label!(sentiment_key_bullish)),
    bind(Action::Bearish, "-", label!(sentiment_key_bearish)),
    bind(Action::Neutral, "n", label!(sentiment_key_neutral)),
    bind(Action::Skip, "s", label!(sentiment_key_skip)),
    bind(Action::AddWord, "a", label!(sentiment_key_add_word)),
    bind(Action::Posts, "enter", label!(sentiment_key_posts)),
    bind(Action::Responses, "i", label!(sentiment_key_responses)),
    bind(Action::Label, "L", label!(sentiment_key_label)),
    bind(Action::Shock, "s", label!(sentiment_key_shock)),
    bind(Action::Picture, "c", label!(sentiment_key_picture)),
    bind(Action::Diagnostics, "d", label!(sentiment_key_diagnostics)),
    bind(Action::Earlier, "left h", label!(sentiment_key_earlier)),
    bind(Action::Later, "right l", label!(sentiment_key_later)),
    bind(Action::Every, "p", label!(sentiment_key_every)),
    bind(Action::Versus, "v", label!(sentiment_key_versus)),
    bind(Action::SetAside, "A", label!(sentiment_key_set_aside)),
    bind(Action::Restore, "enter", label!(sentiment_key_restore)),
    bind(Action::Words, "n", label!(sentiment_key_words)),
    bind(Action::Classifiers, "b", label!(sentiment_key_classifiers)),
    bind(Action::Prior, "m", label!(sentiment_key_prior)),
];

impl SentimentTab {
    pub(super) fn has(&self, action: Action, desk: &Desk) -> bool {
        let view = self.view;
        let posts = self.board().is_some();
        let modelling = matches!(view, View::Responses | View::Diagnostics(_));
        match action {
            Action::Posts | Action::Responses | Action::Label | Action::Words | Action::Classifiers => {
                view == View::Index && posts
            }
            Action::Earlier | Action::Later => modelling || matches!(view, View::Index | View::Posts) && posts,
            Action::Every => modelling || view == View::Index && posts,
            Action::Versus => matches!(view, View::Index | View::Responses) && self.responses.has_others(desk),
            Action::Bullish | Action::Bearish | Action::Neutral => {
                matches!(view, View::Posts | View::Label | View::Words)
            }
            Action::Skip => view == View::Label,
            Action::AddWord => view == View::Words,
            Action::Shock | Action::Picture | Action::Diagnostics => {
                view == View::Responses && self.responses.report().is_some()
            }
            Action::Prior => matches!(view, View::Diagnostics(_)),
            Action::SetAside => view == View::Index && self.board.get().is_some_and(|board| board.adverts > 0),
            Action::Restore => view == View::SetAside,
        }
    }
}
