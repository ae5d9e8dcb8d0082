//! What a call is asked, the ways of making it, and the settings that choose among them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Classes, FixedCuts};
use crate::market::Every;
use crate::market::words::{Expected, one_of};

/// In weeks, or in months for a monthly series.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
pub enum Ahead {
    #[default]
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
}

impl Ahead {
    pub const ALL: [Ahead; 3] = [Ahead::One, Ahead::Two, Ahead::Four];
    /// Far enough to act on, and near enough to matter: where only one call is shown, it is this.
    pub const HEADLINE: Ahead = Ahead::Two;

    pub fn count(self) -> usize {
        1 << self.place()
    }

    /// In `ALL`.
    pub fn place(self) -> usize {
        self as usize
    }

    /// That of a random walk.
    pub(super) fn usual_move(self, volatility: f64) -> f64 {
        volatility * (self.count() as f64).sqrt()
    }
}

/// What the later mean is compared with.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Against {
    /// The last quote, which can be acted on
    #[default]
    Price,
    /// The last 7 days' mean, as in the paper
    Mean,
}

impl Against {
    pub fn name(self) -> &'static str {
        match self {
            Against::Price => "price",
            Against::Mean => "mean",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Question {
    pub against: Against,
    pub ahead: Ahead,
}

impl Question {
    pub const PAPERS: Question = Question { against: Against::Mean, ahead: Ahead::One };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    #[default]
    Default,
    PaperLr,
    PaperSvm,
    PaperBoost,
    LastQuote,
    PastYears,
    BackToMean,
    SameAsLast,
    MostFrequent,
}

impl Model {
    pub const ALL: [Model; 9] = {
        use Model::*;
        [Default, PaperLr, PaperSvm, PaperBoost, LastQuote, PastYears, BackToMean, SameAsLast, MostFrequent]
    };

    pub fn name(self) -> &'static str {
        match self {
            Model::Default => "default",
            Model::PaperLr => "paper-lr",
            Model::PaperSvm => "paper-svm",
            Model::PaperBoost => "paper-boost",
            Model::LastQuote => "last-quote",
            Model::PastYears => "past-years",
            Model::BackToMean => "back-to-mean",
            Model::SameAsLast => "same-as-last",
            Model::MostFrequent => "most-frequent",
        }
    }

    pub fn is_papers(self) -> bool {
        matches!(self, Model::PaperLr | Model::PaperSvm | Model::PaperBoost)
    }

    /// A rule that needs no model, which a model has to beat.
    pub fn is_baseline(self) -> bool {
        self != Model::Default && !self.is_papers()
    }

    /// What it is asked unless someone says otherwise.
    pub fn usual_question(self) -> Against {
        if self.is_papers() || self == Model::LastQuote { Against::Mean } else { Against::Price }
    }

    /// The models that are compared on a question.
    pub fn field(against: Against) -> impl Iterator<Item = Model> {
        let answers_both = |model| matches!(model, Model::Default | Model::SameAsLast | Model::MostFrequent);
        Model::ALL.into_iter().filter(move |&model| answers_both(model) || model.usual_question() == against)
    }

    /// A weekly or monthly series has one quote in its mean, so the last quote adds nothing to it.
    pub(super) fn applies_to(self, every: Every) -> bool {
        self != Model::LastQuote || every == Every::Day
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Model {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Model, Expected> {
        one_of(text, &Model::ALL, Model::name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    pub classes: Classes,
    pub model: Model,
    /// None takes each series' boundaries from its own past moves.
    pub cuts: Option<FixedCuts>,
    pub against: Against,
}

impl Settings {
    /// Whether its calls are told as a price to expect, and not only as a class.
    pub fn advises(&self) -> bool {
        self.model == Model::Default && self.against == Against::Price
    }
}
