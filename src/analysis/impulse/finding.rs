//! What the responses show. Several questions are asked of one model, so each must clear a higher bar.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Band, Impulse, Pair};

/// The periods over which a slow effect is summed.
pub const SOON: usize = 3;
/// The chance that any of a report's findings is an accident.
const RISK: f64 = 0.05;
/// A few dates among many are bound to look clear by chance, so a stretch must be this part of them, and this many.
const STRETCH_PART: usize = 10;
const SHORTEST_STRETCH: usize = 6;
/// Below this share of a response, the direct effect is not what drives it.
const MOSTLY_DIRECT: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    Next,
    /// Asked only of indicators: between prices it could as well run the other way.
    Same,
    /// The sum over the next `SOON` periods.
    Soon,
}

/// Consecutive dates at which the response one period later is clearly on one side of zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    /// Places in the report's dates.
    pub dates: Range<usize>,
    /// Its mean over those dates.
    pub band: Band,
}

/// Its bands are wide enough to hold for all of a report's findings at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Turned {
        earlier: Stretch,
        now: Stretch,
    },
    /// `carried` when it mostly follows from the price's own move in the period of the shock.
    Clear {
        timing: Timing,
        band: Band,
        carried: bool,
    },
    Sometimes(Stretch),
    Unclear(Band),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub pair: Pair,
    pub effect: Effect,
}

impl Impulse {
    pub(super) fn find(&self, pairs: &[Pair]) -> Vec<Finding> {
        let questions: usize = pairs.iter().map(|&pair| self.timings(pair).len()).sum();
        // Bonferroni's correction, of bands that are close to normal.
        let quantile = |risk: f64| Normal::standard().inverse_cdf(1.0 - risk / 2.0);
        let widening = quantile(RISK / questions as f64) / quantile(RISK);
        pairs.iter().map(|&pair| Finding { pair, effect: self.effect(pair, widening) }).collect()
    }

    fn timings(&self, pair: Pair) -> &'static [Timing] {
        if self.variables[pair.shock].is_indicator() {
            &[Timing::Next, Timing::Same, Timing::Soon]
        } else if self.lags > 1 || self.with_levels {
            &[Timing::Next, Timing::Soon]
        } else {
            &[Timing::Next]
        }
    }

    fn effect(&self, pair: Pair, widening: f64) -> Effect {
        let Pair { shock, response } = pair;
        let band = |timing| match timing {
            Timing::Same => self.responses.typical(shock, response, 0).widened(widening),
            Timing::Next => self.responses.typical(shock, response, 1).widened(widening),
            Timing::Soon => self.responses.total(shock, response, SOON).widened(widening),
        };
        let mut stretches = self.stretches(pair, widening);
        let latest = stretches.pop();
        let opposite = |now: &Stretch| stretches.into_iter().rfind(|earlier| earlier.band.sign() != now.band.sign());
        let clear = self.timings(pair).iter().copied().find(|&timing| band(timing).sign() != 0);
        match (latest.as_ref().and_then(opposite), latest, clear) {
            (Some(earlier), Some(now), _) => Effect::Turned { earlier, now },
            (.., Some(timing)) => {
                let band = band(timing);
                let direct = self.responses.direct(shock, response);
                let indirect = direct.sign() != band.sign() && direct.mean.abs() < MOSTLY_DIRECT * band.mean.abs();
                Effect::Clear { timing, band, carried: timing == Timing::Next && indirect }
            }
            (_, Some(only), _) => Effect::Sometimes(only),
            _ => Effect::Unclear(band(Timing::Next)),
        }
    }

    fn stretches(&self, pair: Pair, widening: f64) -> Vec<Stretch> {
        let bands: Vec<Band> = self.through_time(pair, 1).map(|(_, band)| band.widened(widening)).collect();
        let shortest = (bands.len() / STRETCH_PART).max(SHORTEST_STRETCH);
        let mut end = 0;
        let stretch = |run: &[Band]| {
            end += run.len();
            let mean = |part: fn(&Band) -> f64| run.iter().map(part).sum::<f64>() / run.len() as f64;
            let band = Band { mean: mean(|band| band.mean), low: mean(|band| band.low), high: mean(|band| band.high) };
            // Bands flare at both ends of the data, which is no sign that an effect began or ended there.
            let start = end - run.len();
            let first = if start < shortest { 0 } else { start };
            let last = if bands.len() - end < shortest { bands.len() } else { end };
            (band.sign() != 0 && run.len() >= shortest).then_some(Stretch { dates: first..last, band })
        };
        bands.chunk_by(|a, b| a.sign() == b.sign()).filter_map(stretch).collect()
    }
}
