//! Words for `analysis::sentiment`.

use std::fmt;

use crate::analysis::sentiment::{
    Departure, EVERY_POST, Evaluation, FEWEST_EXAMPLES, Index, Learner, NoIndex, Period, Topics, Validation,
};
use crate::catalogue::{Label, Language, calendar, label, language, list, say};
use crate::market::posts::{Expected, LONGEST_WORD, Lean};
use crate::market::{Every, words};

impl fmt::Display for NoIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            NoIndex::NoPosts => say!(sentiment_no_posts),
            NoIndex::NoTopic { wanted, topics } => {
                say!(sentiment_no_topic, wanted, topics = list(topics.iter().map(|topic| format!("\"{topic}\""))))
            }
            NoIndex::NoLabels => say!(sentiment_no_labels),
            NoIndex::Unfitted(learner) => say!(sentiment_unfitted, learner = learner_names(*learner).1),
        })
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Expected::Lean => say!(sentiment_choose_lean),
            Expected::WordAndLean => say!(sentiment_write_word),
            Expected::WordAndMeaning => say!(sentiment_write_pair, most = LONGEST_WORD),
        })
    }
}

impl std::error::Error for Expected {}

pub fn lean(lean: Lean) -> Label {
    match lean {
        Lean::Bullish => label!(sentiment_bullish),
        Lean::Bearish => label!(sentiment_bearish),
        Lean::Neutral => label!(sentiment_neutral),
    }
}

/// For files, and for people.
pub fn learner_names(learner: Learner) -> (&'static str, Label) {
    match learner {
        Learner::WordList => ("word-list", label!(sentiment_word_list)),
        Learner::LinearSvm => ("linear-svm", label!(sentiment_linear_svm)),
        Learner::RbfSvm => ("rbf-svm", label!(sentiment_rbf_svm)),
        Learner::Logistic => ("logistic", label!(sentiment_logistic)),
        Learner::Neighbours => ("knn", label!(sentiment_neighbours)),
        Learner::Tree => ("tree", label!(sentiment_tree)),
        Learner::Forest => ("forest", label!(sentiment_forest)),
    }
}

/// A topic's name in a list. A crop goes by its name in the user's language.
pub fn topic(topic: &str) -> String {
    if topic == EVERY_POST {
        return say!(sentiment_every_topic);
    }
    let chinese = Topics::chinese(topic).filter(|_| language() == Language::Zh);
    chinese.unwrap_or(topic).into()
}

/// "posts about garlic", or "all posts".
pub fn posts_about(name: &str) -> String {
    if name == EVERY_POST { say!(sentiment_all_posts) } else { say!(sentiment_posts_about, topic = topic(name)) }
}

/// "Jul 2024: posts lean bullish, 31 to 12, with 8 neutral."
pub fn period(index: &Index, period: &Period) -> String {
    let mut when = match index.every {
        Every::Week => say!(sentiment_week_of, day = period.start),
        every => calendar::period(every, period.start),
    };
    if !index.is_whole(period.start) {
        when = say!(sentiment_partly_covered, when);
    }
    let [bullish, bearish, neutral] =
        [period.tally.bullish, period.tally.bearish, period.tally.neutral].map(|count| count as usize);
    match period.lean() {
        _ if period.bi.is_none() => say!(sentiment_period_empty, when),
        Lean::Bullish => say!(sentiment_period_bullish, when, bullish, bearish, neutral),
        Lean::Bearish => say!(sentiment_period_bearish, when, bullish, bearish, neutral),
        Lean::Neutral => say!(sentiment_period_unclear, when, bullish, bearish, neutral),
    }
}

/// Which classifier is in use, and why.
pub fn judged_by(validation: &Validation) -> String {
    let labels = validation.examples;
    if labels == 0 {
        return say!(sentiment_by_list);
    }
    if validation.tested == 0 {
        return say!(sentiment_by_list_few, labels, fewest = FEWEST_EXAMPLES);
    }
    let share = |right: usize| words::percent(right as f64 / validation.tested as f64);
    let list = share(validation.list_right);
    let model = share(validation.model_right);
    match validation.departure {
        Departure::None => say!(sentiment_by_list_unbeaten, labels, list, model),
        Departure::Gaps => say!(sentiment_by_gaps, labels, list, model),
        Departure::Doubts => say!(sentiment_by_doubts, labels, list, model),
        Departure::Full => say!(sentiment_by_model, labels, list, model),
    }
}

pub fn evaluation(evaluation: &Evaluation) -> String {
    match evaluation.trained {
        0 => say!(sentiment_scored_list, tested = evaluation.tested),
        trained => say!(sentiment_scored, tested = evaluation.tested, trained),
    }
}
