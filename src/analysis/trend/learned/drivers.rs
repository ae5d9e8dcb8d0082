//! Why the model leans as it does: how far its odds would move if each theme had nothing to say.

use serde::{Deserialize, Serialize};

use super::effects::Effect;
use super::ensemble::{Scores, difference};
use super::{LearnedModel, Query};
use crate::analysis::trend::Ahead;
use crate::analysis::trend::features::{Block, Theme};

/// A driver that moves the log odds by less is not worth a sentence.
const LEAST_PUSH: f64 = 0.04;
/// Nor is a figure of under 1%.
const LEAST_FIGURE: f64 = 0.01;
/// Another country's festival is only a second look at the season, with a small push, and must not be named.
const LEAST_PUSH_OF_FESTIVAL: f64 = 0.2;
const MOST_DRIVERS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Theme(Theme),
    /// By its name. The figure is its distance from its usual level, in standard deviations.
    Indicator(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    pub cause: Cause,
    /// What it adds to the log odds of a rise.
    pub push: f32,
    pub figure: f32,
}

impl Cause {
    fn least_push(&self) -> f64 {
        if matches!(self, Cause::Theme(Theme::Festival(_))) { LEAST_PUSH_OF_FESTIVAL } else { LEAST_PUSH }
    }
}

impl Theme {
    /// 1 if a high figure is a sensible reason for a rise, and -1 if for a fall. A push the other way comes from
    /// features that the figure does not sum up, and would read as nonsense.
    fn sense(self) -> f64 {
        match self {
            Theme::LastQuote | Theme::Level | Theme::SeasonalGap | Theme::Spread | Theme::Volume => -1.0,
            Theme::Momentum | Theme::OtherMarkets | Theme::Market | Theme::Drift => 1.0,
            Theme::Season | Theme::Festival(_) | Theme::Posts => 1.0,
            Theme::Character => 0.0,
        }
    }
}

impl LearnedModel {
    /// For each horizon, the strongest first.
    pub fn drivers(&self, query: &Query) -> [Vec<Driver>; 3] {
        let blocks = &query.features.blocks;
        let row = self.encoder.encode(&query.features.values);
        let scores = self.scores(query, &row);
        let from_prices = self.direction(query.series.id, &row);
        let push = |ahead: Ahead, part| {
            let calibration = &self.calibrations[ahead.place()];
            let without = Scores { direction: difference(scores.direction, part), ..scores };
            calibration.logit(&scores) - calibration.logit(&without)
        };
        let mut drivers = [const { Vec::new() }; 3];
        for &Block { theme, figures, .. } in first_of_each_theme(blocks) {
            let of_theme = |place| blocks.iter().any(|block| block.theme == theme && block.columns.contains(&place));
            let without = self.direction(query.series.id, &self.encoder.neutralise(&row, of_theme));
            for (ahead, figure) in Ahead::ALL.into_iter().zip(figures) {
                let push = push(ahead, difference(from_prices, without));
                if figure.abs() >= LEAST_FIGURE && push * figure * theme.sense() > 0.0 {
                    drivers[ahead.place()].push(Driver::new(Cause::Theme(theme), push, figure));
                }
            }
        }
        for (ahead, drivers) in Ahead::ALL.into_iter().zip(&mut drivers) {
            // Weather measures are so alike that their pushes partly cancel. The one that leads speaks for all.
            let together = push(ahead, self.effects.total(query.indicators, query.series, query.origin));
            let effects = self.effects.each(query.indicators, query.series, query.origin, ahead);
            let share = |effect: &Effect| push(ahead, effect.outputs) * together;
            if let Some(leading) = effects.iter().max_by(|a, b| share(a).total_cmp(&share(b))) {
                drivers.push(Driver::new(Cause::Indicator(leading.measure.name.clone()), together, leading.anomaly));
            }
            drivers.retain(|driver| f64::from(driver.push.abs()) >= driver.cause.least_push());
            drivers.sort_by(|a, b| b.push.abs().total_cmp(&a.push.abs()));
            drivers.truncate(MOST_DRIVERS);
        }
        drivers
    }
}

impl Driver {
    fn new(cause: Cause, push: f64, figure: f64) -> Driver {
        Driver { cause, push: push as f32, figure: figure as f32 }
    }
}

/// Among the blocks that have a figure.
fn first_of_each_theme(blocks: &[Block]) -> Vec<&Block> {
    let mut firsts: Vec<&Block> = Vec::new();
    for block in blocks.iter().filter(|block| block.figures.iter().any(|figure| figure.is_finite())) {
        if firsts.iter().all(|first| first.theme != block.theme) {
            firsts.push(block);
        }
    }
    firsts
}
