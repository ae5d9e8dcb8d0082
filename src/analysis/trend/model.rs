//! The ways of making a call, and the settings that choose among them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Classes, FixedCuts};
use crate::market::Every;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    #[default]
    Default,
    PaperLr,
    PaperSvm,
    PaperBoost,
    LastQuote,
    SameAsLast,
    MostFrequent,
}

impl Model {
    pub const ALL: [Model; 7] = [
        Model::Default,
        Model::PaperLr,
        Model::PaperSvm,
        Model::PaperBoost,
        Model::LastQuote,
        Model::SameAsLast,
        Model::MostFrequent,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Model::Default => "default",
            Model::PaperLr => "paper-lr",
            Model::PaperSvm => "paper-svm",
            Model::PaperBoost => "paper-boost",
            Model::LastQuote => "last-quote",
            Model::SameAsLast => "same-as-last",
            Model::MostFrequent => "most-frequent",
        }
    }

    /// A rule that needs no model, which a model has to beat.
    pub fn is_baseline(self) -> bool {
        matches!(self, Model::LastQuote | Model::SameAsLast | Model::MostFrequent)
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
    type Err = String;
    fn from_str(text: &str) -> Result<Model, String> {
        crate::market::words::one_of(text, &Model::ALL, Model::name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    pub classes: Classes,
    pub model: Model,
    /// None takes each series' boundaries from its own past moves.
    pub cuts: Option<FixedCuts>,
}
