//! The paper's features: recent changes (Vo), and four measures of a two-mode decomposition (De).

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::analysis::Outcome;
use crate::analysis::trend::NoCall;
use crate::analysis::trend::timeline::{Timeline, change};
use crate::methods::stats::{extent, variance};
use crate::methods::vmd::{Modes, Vmd};

/// The weeks that are decomposed, and the past changes that are used, as the paper chose them.
pub const WINDOW: usize = 39;
pub const LAGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FeatureSet {
    Vo,
    De,
    #[serde(rename = "De_Vo")]
    DeVo,
}

impl FeatureSet {
    pub fn name(self) -> &'static str {
        match self {
            FeatureSet::Vo => "Vo",
            FeatureSet::De => "De",
            FeatureSet::DeVo => "De_Vo",
        }
    }
}

pub struct Decomposer {
    length: usize,
    vmd: Vmd,
}

impl Decomposer {
    pub fn new(length: usize) -> Decomposer {
        Decomposer { length, vmd: Vmd::new(length) }
    }

    pub fn usual() -> &'static Decomposer {
        static USUAL: LazyLock<Decomposer> = LazyLock::new(|| Decomposer::new(WINDOW));
        &USUAL
    }

    /// The paper's equations 6 to 9 for a window of means: lf, rp, dp and fc.
    pub fn measures(&self, window: &[f64]) -> [f64; 4] {
        let Modes { slow, fast, .. } = self.vmd.split(window);
        let last = self.length - 1;
        let (low, high) = extent(slow.iter().copied());
        // A flat window has only rounding errors for a range and a variance.
        if high - low <= 1e-9 * high {
            return [0.0, 0.5, 0.0, 0.0];
        }
        // After a violent spike the slow mode can ring down to zero.
        let against = |base: f64, value: f64| (value - base) / base.max(0.05 * high);
        let fast = variance(&fast);
        [
            against(slow[0], slow[last]),
            (slow[last] - low) / (high - low),
            against(slow[last], window[last]),
            fast / (variance(&slow) + fast),
        ]
    }

    /// The means of the spans that end at `step`, oldest first. A missing one repeats the one before.
    pub(in crate::analysis::trend) fn window(&self, timeline: &Timeline, step: usize) -> Outcome<Vec<f64>> {
        let every = timeline.called();
        let Some(start) = step.checked_sub((self.length - 1) * timeline.span) else {
            return Err(NoCall::WindowTooShort { needs: self.length, has: step / timeline.span + 1, every }.into());
        };
        let means = timeline.means[start..=step].iter().step_by(timeline.span);
        let has = means.clone().filter(|mean| !mean.is_nan()).count();
        let needs = self.length * 2 / 3;
        if has < needs {
            return Err(NoCall::WindowTooThin { needs, has, of: self.length, every }.into());
        }
        let mut last = timeline.known(start).last().map_or(f64::NAN, |(_, price)| price);
        let filled = means.map(|&mean| {
            last = if mean.is_nan() { last } else { mean };
            last
        });
        Ok(filled.collect())
    }

    pub(in crate::analysis::trend) fn modes(&self, window: &[f64]) -> Modes {
        self.vmd.split(window)
    }

    pub(super) fn features(&self, timeline: &Timeline, step: usize, set: FeatureSet, lags: usize) -> Outcome<Vec<f64>> {
        let window = self.window(timeline, step)?;
        let lags = if set == FeatureSet::De { 0 } else { lags };
        let changes = window.windows(2).rev().take(lags).map(|pair| change(pair[0], pair[1]));
        Ok(changes.chain((set != FeatureSet::Vo).then(|| self.measures(&window)).into_iter().flatten()).collect())
    }
}
