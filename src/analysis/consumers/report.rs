//! What a study of consumers finds, and how it is said.

use serde::{Deserialize, Serialize};

use super::{Kind, Scale, Variable};
use crate::analysis::{Outcome, Reason};
use crate::market::consumers::{Role, choose};
use crate::market::words::{count, counted, percent};
use crate::methods::gsom::{Structure, Trial};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub table: String,
    /// The segments that were opened to get here, outermost first.
    pub within: Vec<String>,
    /// Those on the map.
    pub consumers: usize,
    /// Rows with a blank in every column of the map.
    pub unplaced: usize,
    pub structure: Structure,
    /// The answer in a sentence.
    pub verdict: String,
    pub nodes: usize,
    pub quantisation_error: f64,
    pub topographic_error: f64,
    pub scale: Scale,
    pub spread: f64,
    /// The largest first. With no structure there is one, "Everyone".
    pub segments: Vec<Segment>,
    pub columns: Vec<Variable>,
    /// The evidence for every count of segments that was tried.
    pub trials: Vec<Trial>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// From 1. It gives the segment its colour, and stays with it as the name does.
    pub number: usize,
    pub name: String,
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
    /// The difference in standard deviations, after long tails are drawn in.
    pub difference: f64,
}

impl Segment {
    /// The traits that stand out, one to a column.
    pub fn telling(&self) -> Vec<&Trait> {
        let mut telling: Vec<&Trait> = Vec::new();
        for found in self
            .profile
            .iter()
            .filter(|found| found.difference >= 0.2 || found.difference <= -0.2 && found.answer.is_none())
        {
            if telling.iter().all(|other| other.column != found.column) {
                telling.push(found);
            }
        }
        telling
    }

    /// Hennig's reading of the index.
    pub fn firmness(&self) -> &'static str {
        match self.stability {
            0.85.. => "firm",
            0.75.. => "stable",
            0.6.. => "loose",
            _ => "shaky",
        }
    }
}

impl Report {
    pub fn title(&self) -> String {
        [std::slice::from_ref(&self.table), &self.within[..]].concat().join(" > ")
    }

    /// The place of the segment that a user means, by its number or name.
    pub fn find(&self, segment: &str) -> Outcome<usize> {
        let numbered = self.segments.iter().position(|own| own.number.to_string() == segment);
        let names = self.segments.iter().map(|own| own.name.as_str());
        match numbered {
            None if segment.parse::<usize>().is_ok() => Err(Reason::Prose(format!("there is no segment {segment}"))),
            None => choose(names, segment, "segment").map_err(Reason::Prose),
            Some(at) => Ok(at),
        }
    }

    pub fn variable(&self, name: &str) -> &Variable {
        self.columns.iter().find(|variable| variable.name == name).expect("a profile names the report's own columns")
    }

    /// A trait's label, its value and everyone's, in the table's own units.
    pub fn show(&self, found: &Trait) -> [String; 3] {
        let variable = self.variable(&found.column);
        let label = match &found.answer {
            Some(answer) => format!("{}: {answer}", variable.label()),
            None => variable.label(),
        };
        [label, variable.show(found.value), variable.show(found.average)]
    }

    /// "Grocery 16,323 (all: 7,951)" for the traits that stand out most.
    pub fn highlights(&self, segment: &Segment, most: usize) -> Vec<String> {
        let said = |[label, value, average]: [String; 3]| format!("{label} {value} (all: {average})");
        segment.telling().into_iter().take(most).map(|found| said(self.show(found))).collect()
    }

    pub fn has_segments(&self) -> bool {
        self.segments.len() > 1
    }

    pub(super) fn conclude(&mut self) {
        let (who, found) = (counted(self.consumers, "consumer"), self.segments.len());
        self.verdict = match self.structure {
            Structure::Distinct if found > 1 => format!("{who} fall into {found} distinct segments."),
            Structure::Gradual if found > 1 => {
                format!("No sharp segments: the {who} differ by degree, and these {found} are slices of one crowd.")
            }
            _ if found > 1 => format!(
                "No real segments among the {who}. These {found} were asked for, and chance would give as good."
            ),
            _ => format!("No real segments among the {who}: shuffling every column gives groups as good."),
        };
    }

    /// How far to trust the segments.
    pub fn trust(&self) -> String {
        let Some(trial) = self.trials.iter().find(|trial| trial.segments == self.segments.len()) else {
            return "Treat them as one market, or map fewer columns that belong together.".into();
        };
        let stability = self.segments.iter().map(|segment| segment.stability * segment.share).sum();
        format!(
            "They explain {1} of how consumers differ; in one smooth crowd they would explain {2}. On resampled maps they overlap their counterparts by {0}.",
            percent(stability),
            percent(trial.explained),
            percent(trial.explained_cloud),
        )
    }

    pub fn quality(&self) -> String {
        format!(
            "{} nodes, spread {}, {} scale. Quantisation error {:.3}, topographic error {:.3}.",
            count(self.nodes),
            self.spread,
            self.scale.name(),
            self.quantisation_error,
            self.topographic_error,
        )
    }

    /// What went into the map and what did not, a sentence for each.
    pub fn notes(&self) -> Vec<String> {
        let list = |test: &dyn Fn(&Variable) -> bool| {
            let mut names: Vec<&str> =
                self.columns.iter().filter(|variable| test(variable)).map(|variable| variable.name.as_str()).collect();
            let more = format!("{} more", names.len().saturating_sub(6));
            if names.len() > 7 {
                names.splice(6.., [more.as_str()]);
            }
            names.join(", ")
        };
        let lists = [
            ("Mapped", list(&|variable| variable.mapped)),
            ("Spending is the sum of", list(&|variable| variable.role == Role::Spending)),
            ("Described only", list(&|variable| variable.described() && !variable.mapped)),
            ("Left out", list(&|variable| !variable.described() && variable.kind != Kind::Constant)),
        ];
        let notes =
            lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(what, names)| format!("{what}: {names}."));
        notes
            .chain((self.unplaced > 0).then(|| format!("Too blank to place: {}.", counted(self.unplaced, "row"))))
            .collect()
    }
}
