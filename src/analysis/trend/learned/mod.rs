//! The default model: one fit across all series of a period, for all three horizons.
//!
//! It is fitted twice, to alternate stretches of time, and the two are averaged. Each half's scores on the other's
//! origins show how far they can be trusted, which sets the odds and decides whether an indicator helps.

mod calibration;
mod distribution;
mod drivers;
mod effects;
mod ensemble;
mod examples;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use calibration::Calibration;
pub use distribution::Distribution;
pub use drivers::{Cause, Driver};
use effects::Effects;
use ensemble::{Ensemble, Scores, average, difference, sum};
pub use examples::Examples;

use super::Ahead;
use super::features::{Block, Features, Indicators, Theme};
use crate::analysis::{Outcome, Progress};
use crate::market::{Day, Series, SeriesId};
use crate::methods::classify::{Encoded, Encoder, Outputs};

/// The odds are calibrated on one half's scores. The average of both has less noise, and deserves this much more trust.
const GAIN_OF_AVERAGING: f32 = 1.1;

/// One series at one origin.
pub struct Query<'a> {
    pub series: &'a Series,
    pub origin: Day,
    pub features: Features,
    pub indicators: &'a Indicators<'a>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LearnedModel {
    encoder: Encoder,
    halves: [Ensemble; 2],
    effects: Effects,
    calibrations: [Calibration; 3],
}

impl LearnedModel {
    pub(super) fn fit(
        examples: &Examples,
        indicators: &Indicators,
        refit: Day,
        progress: &Progress,
    ) -> Outcome<LearnedModel> {
        progress.check()?;
        let encoder = Encoder::fit(&examples.each.iter().map(|example| &example.values[..]).collect::<Vec<_>>());
        let rows: Vec<Encoded> = examples.each.par_iter().map(|example| encoder.encode(&example.values)).collect();
        let own_columns = own_columns(&encoder, &examples.blocks);
        let fit_half = |half: usize| {
            let members = examples.each.iter().zip(&rows).filter(|(example, _)| examples.half(example) == half);
            Ensemble::fit(&members.collect::<Vec<_>>(), encoder.width(), &own_columns, half as u64)
        };
        let halves: [Ensemble; 2] = rayon::join(|| fit_half(0), || fit_half(1)).into();
        progress.check()?;

        let unseen = examples.each.par_iter().zip(&rows);
        let unseen = unseen.map(|(example, row)| halves[1 - examples.half(example)].scores(example.series.id, row));
        let mut scores: Vec<Scores> = unseen.collect();
        let targets = examples.each.iter().map(Scores::targets);
        let residuals = targets.zip(&scores).map(|(target, score)| difference(target.direction, score.direction));
        let effects = Effects::fit(indicators, examples, &residuals.collect::<Vec<_>>(), refit);
        scores.par_iter_mut().zip(&examples.each).for_each(|(scores, example)| {
            scores.direction = sum(scores.direction, effects.total(indicators, example.series, example.origin));
        });
        let calibrate = |&ahead: &Ahead| Calibration::fit(examples, &scores, ahead);
        let calibrations: Vec<Calibration> = Ahead::ALL.par_iter().map(calibrate).collect();
        let calibrations = calibrations.try_into().expect("one for each horizon");
        Ok(LearnedModel { encoder, halves, effects, calibrations })
    }

    /// For each horizon.
    pub(super) fn predict(&self, query: &Query) -> [Distribution; 3] {
        let scores = self.scores(query, &self.encoder.encode(&query.features.values));
        self.calibrations.each_ref().map(|calibration| calibration.distribution(&scores, &query.features.conditions))
    }

    /// The names of the indicators that feed a series' call at one horizon.
    pub(super) fn indicators_used(&self, query: &Query, ahead: Ahead) -> Vec<String> {
        let effects = self.effects.each(query.indicators, query.series, query.origin, ahead);
        effects.iter().map(|effect| effect.measure.name.clone()).collect()
    }

    fn scores(&self, query: &Query, row: &Encoded) -> Scores {
        let [first, second] = self.halves.each_ref().map(|half| half.scores(query.series.id, row));
        let from_indicators = self.effects.total(query.indicators, query.series, query.origin);
        Scores {
            direction: sum(combined(first.direction, second.direction), from_indicators),
            size: average(first.size, second.size),
        }
    }

    /// Without the indicators.
    fn direction(&self, series: SeriesId, row: &Encoded) -> Outputs {
        let [first, second] = self.halves.each_ref().map(|half| half.direction(series, row));
        combined(first, second)
    }
}

fn combined(first: Outputs, second: Outputs) -> Outputs {
    average(first, second).map(|score| GAIN_OF_AVERAGING * score)
}

/// The encoded places of each block's first column, where that says which way to lean.
fn own_columns(encoder: &Encoder, blocks: &[Block]) -> Vec<usize> {
    let leaning = blocks.iter().filter(|block| !matches!(block.theme, Theme::Character | Theme::Drift));
    leaning.filter_map(|block| encoder.places().position(|place| place == block.columns.start)).collect()
}
