//! What the user may override. Whatever is left unset is chosen from each series.

use serde::{Deserialize, Serialize};

use super::{Cut, Metric};
use crate::market::{Day, Every};
use crate::methods::rqa::LineRules;

/// How each series is measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Brings finer series to this period.
    pub every: Option<Every>,
    pub from: Option<Day>,
    pub to: Option<Day>,
    pub delay: Option<usize>,
    pub dimension: Option<usize>,
    /// In the series' own price unit.
    pub threshold: Option<f64>,
    /// The recurrence rate that sets the threshold otherwise.
    pub rate: f64,
    pub metric: Metric,
    pub theiler: usize,
    pub shortest_diagonal: usize,
    pub shortest_vertical: usize,
    /// Quotes in an epoch, and from one epoch to the next.
    pub epoch: Option<usize>,
    pub step: Option<usize>,
}

impl Default for Settings {
    fn default() -> Settings {
        let LineRules { theiler, shortest_diagonal, shortest_vertical } = LineRules::default();
        Settings {
            every: None,
            from: None,
            to: None,
            delay: None,
            dimension: None,
            threshold: None,
            rate: 0.02,
            metric: Metric::Euclidean,
            theiler,
            shortest_diagonal,
            shortest_vertical,
            epoch: None,
            step: None,
        }
    }
}

impl Settings {
    /// The paper's 180 quotes would be 15 years of a monthly series.
    pub fn epoch(&self, every: Every) -> usize {
        self.epoch.unwrap_or(match every {
            Every::Day => 180,
            Every::Week => 104,
            Every::Month => 60,
        })
    }

    pub fn step(&self, every: Every) -> usize {
        self.step.unwrap_or((self.epoch(every) / 36).max(1))
    }

    pub(super) fn rules(&self) -> LineRules {
        let Settings { theiler, shortest_diagonal, shortest_vertical, .. } = *self;
        LineRules { theiler, shortest_diagonal, shortest_vertical }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// Ward linkage on DET, LAM and the logarithms of L and TT, so that a few very long lines do not take all
    /// the groups.
    #[default]
    Balanced,
    /// Average linkage on the four measures as they are.
    Paper,
}

/// How the measured series are grouped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clustering {
    pub recipe: Recipe,
    /// The knee, if unset.
    pub cut: Option<Cut>,
}
