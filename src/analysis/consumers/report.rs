//! What a study of consumers finds.

use serde::{Deserialize, Serialize};

use super::identity::GivenNames;
use super::{Mark, Name, Scale, Variable, described};
use crate::methods::gsom::{Structure, Trial};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub table: String,
    /// The segments that were opened to get here, outermost first.
    pub within: Vec<Parent>,
    /// Those on the map.
    pub consumers: usize,
    /// Rows with a blank in every column of the map.
    pub unplaced: usize,
    pub structure: Structure,
    pub nodes: usize,
    pub quantisation_error: f64,
    pub topographic_error: f64,
    pub scale: Scale,
    pub spread: f64,
    /// The largest first. With no structure there is one.
    pub segments: Vec<Segment>,
    pub columns: Vec<Variable>,
    /// The evidence for every count of segments that was tried.
    pub trials: Vec<Trial>,
}

/// A segment that has been opened as a map of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parent {
    pub key: String,
    pub name: Name,
    /// What the keys of the segments inside it may call it.
    pub(super) aliases: Vec<String>,
}

/// Hennig's reading of a segment's stability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firmness {
    Firm,
    Stable,
    Loose,
    Shaky,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// From 1. It gives the segment its colour, and stays with it as the name does.
    pub number: usize,
    /// What a user's name for it is stored under. It stays with the same people.
    pub key: String,
    pub name: Name,
    /// What the name that was made for it says.
    pub marks: Vec<Mark>,
    pub size: usize,
    pub share: f64,
    pub spending_share: Option<f64>,
    /// The mean Jaccard index with its counterpart on maps of resampled rows.
    pub stability: f64,
    /// What sets it apart most comes first.
    pub profile: Vec<Trait>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    pub column: String,
    /// For a category, the answer whose share this is.
    pub answer: Option<String>,
    /// The segment's mean and everyone's. Scales and bands count their steps from 0.
    pub value: f64,
    pub average: f64,
    /// The difference in standard deviations, after long tails are drawn in. It never has the other sign than the means
    /// show: it is then 0.
    pub difference: f64,
}

impl Segment {
    pub fn firmness(&self) -> Firmness {
        match self.stability {
            0.85.. => Firmness::Firm,
            0.75.. => Firmness::Stable,
            0.6.. => Firmness::Loose,
            _ => Firmness::Shaky,
        }
    }
}

impl Report {
    pub fn variable(&self, name: &str) -> &Variable {
        self.columns.iter().find(|variable| variable.name == name).expect("a profile names the report's own columns")
    }

    pub fn has_segments(&self) -> bool {
        self.segments.len() > 1
    }

    /// A trait's value and everyone's, in the table's own units.
    pub fn figures(&self, found: &Trait) -> [String; 2] {
        [found.value, found.average].map(|mean| self.variable(&found.column).show(mean))
    }

    /// The trait's difference, or 0 where it is too slight to show in its figures.
    pub fn visible_difference(&self, found: &Trait) -> f64 {
        let [value, average] = self.figures(found);
        if value == average { 0.0 } else { found.difference }
    }

    /// The traits that stand out, one to a column.
    pub fn telling<'a>(&self, segment: &'a Segment) -> Vec<&'a Trait> {
        const STANDS_OUT: f64 = 0.2;
        let mut telling: Vec<&Trait> = Vec::new();
        for found in &segment.profile {
            let difference = self.visible_difference(found);
            let stands_out = difference >= STANDS_OUT || difference <= -STANDS_OUT && found.answer.is_none();
            if stands_out && telling.iter().all(|other| other.column != found.column) {
                telling.push(found);
            }
        }
        telling
    }

    /// The evidence for the count of segments that was chosen.
    pub fn trial(&self) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.segments == self.segments.len())
    }

    /// What a finer map of one segment is within.
    pub fn parents(&self, segment: usize, given: &GivenNames) -> Vec<Parent> {
        let Segment { key, name, .. } = self.segments[segment].clone();
        let own = Parent { aliases: described::aliases(self, segment, given), key, name };
        self.within.iter().cloned().chain([own]).collect()
    }

    /// The key of the segment that was opened to get here, or empty.
    pub(super) fn parent_key(&self) -> String {
        self.within.last().map(|parent| parent.key.clone()).unwrap_or_default()
    }
}
