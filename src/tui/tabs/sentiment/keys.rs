//! The tab's keys, and which view has which.

use super::{SentimentTab, View};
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
}

pub const BINDINGS: &[Binding<Action>] = &[
    bind(Action::Bullish, "+ =", "bullish", "Mark as bullish: the price will rise"),
    bind(Action::Bearish, "-", "bearish", "Mark as bearish: the price will fall"),
    bind(Action::Neutral, "n", "neutral", "Mark as neither"),
    bind(Action::Skip, "s", "skip", "Leave this post unlabelled"),
    bind(Action::AddWord, "a", "add", "Add a word of your own to the list"),
    bind(Action::Posts, "enter", "posts", "Read the posts of the period, with the words that decided each"),
    bind(Action::Responses, "i", "impulse", "See what follows a rise in bullishness or attention"),
    bind(Action::Label, "L", "label", "Label posts, least certain first"),
    bind(Action::Shock, "s", "shock", "Chart the next shock"),
    bind(Action::Picture, "c", "chart", "Next chart: one lag with its band, lags 1, 3 and 5, or chosen dates"),
    bind(Action::Diagnostics, "d", "diagnostics", "Tests, parameters, volatility and the constant VAR"),
    bind(Action::Earlier, "left h", "earlier", "The period, lag, date or page before"),
    bind(Action::Later, "right l", "", "The period, lag, date or page after"),
    bind(Action::Every, "p", "week/month", "By week or by month"),
    bind(Action::Versus, "v", "versus", "See whether another market leads the selected series"),
    bind(Action::Words, "w", "words", "Words from your posts that the list lacks"),
    bind(Action::Classifiers, "b", "scoreboard", "Compare classifiers on your labels"),
    bind(Action::Prior, "m", "prior", "Switch between the learned prior and the paper's"),
];

impl SentimentTab {
    pub(super) fn has(&self, action: Action, desk: &Desk) -> bool {
        let (view, posts) = (self.view, self.board().is_some());
        let modelling = matches!(view, View::Responses | View::Diagnostics(_));
        match action {
            Action::Posts | Action::Responses | Action::Label | Action::Words | Action::Classifiers => {
                view == View::Index && posts
            }
            Action::Earlier | Action::Later => modelling || matches!(view, View::Index | View::Posts) && posts,
            Action::Every => modelling || view == View::Index && posts,
            Action::Versus => matches!(view, View::Index | View::Responses) && desk.series().len() > 1,
            Action::Bullish | Action::Bearish | Action::Neutral => {
                matches!(view, View::Posts | View::Label | View::Words)
            }
            Action::Skip => view == View::Label,
            Action::AddWord => view == View::Words,
            Action::Shock | Action::Picture | Action::Diagnostics => {
                view == View::Responses && self.responses.report().is_some()
            }
            Action::Prior => modelling,
        }
    }
}
