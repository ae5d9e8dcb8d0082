//! The names of things, and why there is no call.

use std::fmt;

use crate::analysis::trend::paper::{FeatureSet, Study, Trial};
use crate::analysis::trend::{Against, Class, Lean, Model, NoCall, Verdict};
use crate::catalogue::calendar::span;
use crate::catalogue::{Label, label, say};
use crate::market::Every;

pub fn class_label(class: Class) -> Label {
    match class {
        Class::SharpDown => label!(trend_sharp_down),
        Class::Down => label!(trend_down),
        Class::Steady => label!(trend_steady),
        Class::Up => label!(trend_up),
        Class::SharpUp => label!(trend_sharp_up),
    }
}

pub fn lean_label(lean: Lean) -> Label {
    match lean {
        Lean::Dearer => label!(trend_lean_dearer),
        Lean::Cheaper => label!(trend_lean_cheaper),
        Lean::Unchanged => label!(trend_lean_unchanged),
        Lean::Unclear => label!(trend_lean_unclear),
    }
}

pub fn against_label(against: Against) -> Label {
    match against {
        Against::Price => label!(trend_against_price),
        Against::Mean => label!(trend_against_mean),
    }
}

pub fn verdict_label(verdict: Verdict) -> Label {
    match verdict {
        Verdict::Right => label!(trend_verdict_right),
        Verdict::Wrong => label!(trend_verdict_wrong),
        Verdict::Unmoved => label!(trend_verdict_unmoved),
        Verdict::Open => label!(trend_verdict_open),
        Verdict::Unquoted => label!(trend_verdict_unquoted),
        Verdict::Replaced => label!(trend_verdict_replaced),
        Verdict::Late => label!(trend_verdict_late),
    }
}

/// As a sentence would name it.
pub fn model_title(model: Model) -> Label {
    match model {
        Model::Default => label!(trend_model_default),
        Model::PaperLr => label!(trend_model_paper_lr),
        Model::PaperSvm => label!(trend_model_paper_svm),
        Model::PaperBoost => label!(trend_model_paper_boost),
        Model::LastQuote => label!(trend_model_last_quote),
        Model::PastYears => label!(trend_model_past_years),
        Model::BackToMean => label!(trend_model_back_to_mean),
        Model::SameAsLast => label!(trend_model_same_as_last),
        Model::MostFrequent => label!(trend_model_most_frequent),
    }
}

/// What a trial varies.
pub fn trial_title(trial: Trial) -> String {
    match (trial.study, trial.features) {
        (Study::Recipe | Study::Features, FeatureSet::Vo) => say!(trend_trial_changes),
        (Study::Recipe | Study::Features, FeatureSet::De) => say!(trend_trial_modes),
        (Study::Recipe | Study::Features, FeatureSet::DeVo) => say!(trend_trial_both),
        (Study::Windows, _) => say!(trend_trial_window, count = trial.window),
        (Study::Lags, _) => say!(trend_trial_lags, count = trial.lags),
        (Study::Classes, _) => say!(trend_trial_classes, count = trial.classes.count()),
    }
}

/// "19 days", "7 months", "3 years".
pub(super) fn elapsed(days: i32, every: Every) -> String {
    match (days, every) {
        (730.., _) => say!(trend_years, count = days / 365),
        (90.., _) | (_, Every::Month) => span(Every::Month, (days / 30) as usize),
        _ => span(every, (days / every.days()) as usize),
    }
}

impl fmt::Display for NoCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            NoCall::NoQuotes => say!(trend_no_quotes),
            NoCall::Quiet { days, every } => say!(trend_quiet, time = elapsed(days, every)),
            NoCall::TooShort { needs, has, every } => say!(trend_too_short, needs = span(every, needs), has),
            NoCall::NeverMoved => say!(trend_never_moved),
            NoCall::NoMoveYet { every } => say!(trend_no_move_yet, every),
            NoCall::NothingToScore { from, to } => say!(trend_nothing_to_score, from, to),
            NoCall::NotFitted { refit } => say!(trend_not_fitted, refit),
            NoCall::WindowTooShort { needs, has, every } => {
                say!(trend_window_too_short, needs = span(every, needs), has)
            }
            NoCall::WindowTooThin { needs, has, of, every } => {
                say!(trend_window_too_thin, needs, has, of = span(every, of))
            }
            NoCall::TooFewExamples { needs, has, every } => {
                say!(trend_too_few_examples, needs = span(every, needs), has)
            }
            NoCall::FitFailed => say!(trend_fit_failed),
        })
    }
}
