//! Which indicators have earned a place in the calls, and what they add.
//!
//! An indicator is regressed on what the prices left unexplained. It is kept for a horizon only if, fitted without
//! each stretch of time in turn, it lowered the error on that stretch by more than chance would.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ensemble::{outputs_of, sum};
use super::examples::Examples;
use crate::analysis::trend::Ahead;
use crate::analysis::trend::features::{Anomalies, Indicators, Measure, WINDOWS};
use crate::market::{Day, Series};
use crate::methods::classify::{Moments, Outputs, Ridge};
use crate::methods::stats::{deviation, mean};

/// In independent outcomes one week or month ahead; longer horizons overlap, and get more.
const PENALTY: f64 = 200.0;
/// The least t-statistic of the gains over the stretches. Noise loses on average, and seldom reaches it.
const LEAST_EVIDENCE: f64 = 1.0;
const FEWEST_STRETCHES: usize = 5;
/// At one horizon. Weather files have dozens of columns that say the same.
const MOST_MEASURES: usize = 6;

/// A measure, with the means and deviations of its anomalies in training.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Standardised {
    measure: Measure,
    scales: [(f32, f32); WINDOWS],
}

impl Standardised {
    fn new(measure: &Measure, anomalies: &[Anomalies]) -> Option<Standardised> {
        let known: Vec<&Anomalies> = anomalies.iter().filter(|row| row.iter().all(|value| value.is_finite())).collect();
        let scales: [(f32, f32); WINDOWS] = std::array::from_fn(|window| {
            let values: Vec<f64> = known.iter().map(|row| row[window].into()).collect();
            (mean(&values) as f32, deviation(&values) as f32)
        });
        let varies = scales.iter().all(|&(_, deviation)| deviation.is_normal());
        varies.then(|| Standardised { measure: measure.clone(), scales })
    }

    fn scale(&self, anomalies: Anomalies) -> Anomalies {
        std::array::from_fn(|window| {
            let (mean, deviation) = self.scales[window];
            if anomalies[window].is_finite() { ((anomalies[window] - mean) / deviation).clamp(-4.0, 4.0) } else { 0.0 }
        })
    }
}

/// A measure on trial.
struct Candidate {
    standardised: Standardised,
    /// Scaled, for each example.
    rows: Vec<Anomalies>,
    /// For each horizon, the t-statistic of its gains.
    evidence: [f64; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Regression {
    measures: Vec<Standardised>,
    ridge: Ridge,
}

/// What one indicator adds to a call.
pub struct Effect<'a> {
    pub measure: &'a Measure,
    /// In standard deviations, over the window that counts most.
    pub anomaly: f64,
    /// Zero but for the outputs of one horizon.
    pub outputs: Outputs,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effects {
    refit: Day,
    horizons: [Regression; 3],
}

fn penalty(examples: &Examples, ahead: Ahead) -> f64 {
    PENALTY * examples.overlap.max(4.0) * ahead.count() as f64
}

impl Effects {
    /// `residuals` are each example's direction targets less the scores of the half that did not learn from it.
    pub fn fit(indicators: &Indicators, examples: &Examples, residuals: &[Outputs], refit: Day) -> Effects {
        let measures: Vec<&Measure> = indicators.measures().collect();
        let tried =
            measures.par_iter().filter_map(|measure| Candidate::new(indicators, measure, examples, residuals, refit));
        let candidates: Vec<Candidate> = tried.collect();
        let horizons = Ahead::ALL.map(|ahead| {
            let evidence = |candidate: &Candidate| candidate.evidence[ahead.place()];
            let mut kept: Vec<&Candidate> = candidates.iter().filter(|one| evidence(one) > LEAST_EVIDENCE).collect();
            kept.sort_by(|a, b| evidence(b).total_cmp(&evidence(a)));
            kept.truncate(MOST_MEASURES);
            let rows = (0..residuals.len()).map(|at| kept.iter().flat_map(move |candidate| candidate.rows[at]));
            let moments = Moments::of(kept.len() * WINDOWS, rows.zip(residuals.iter().copied()));
            Regression {
                ridge: moments.solve(penalty(examples, ahead)),
                measures: kept.iter().map(|candidate| candidate.standardised.clone()).collect(),
            }
        });
        Effects { refit, horizons }
    }

    /// What all the indicators add to a series' direction scores.
    pub fn total(&self, indicators: &Indicators, series: &Series, origin: Day) -> Outputs {
        let effects = Ahead::ALL.into_iter().flat_map(|ahead| self.each(indicators, series, origin, ahead));
        effects.fold([0.0; _], |total, effect| sum(total, effect.outputs))
    }

    /// Of each indicator that is used for a series at one horizon.
    pub fn each(&self, indicators: &Indicators, series: &Series, origin: Day, ahead: Ahead) -> Vec<Effect<'_>> {
        let Regression { measures, ridge } = &self.horizons[ahead.place()];
        let [side, moved] = outputs_of(ahead);
        let effects = measures.iter().enumerate().filter_map(|(place, standardised)| {
            let measure = &standardised.measure;
            let source = indicators.source(measure, series, self.refit - 1)?;
            let row = standardised.scale(source.anomalies(measure, origin));
            let parts = (0..WINDOWS).map(|window| ridge.term(place * WINDOWS + window, row[window]));
            let mut effect = Effect { measure, anomaly: 0.0, outputs: [0.0; _] };
            let mut strongest = 0.0;
            for (part, anomaly) in parts.zip(row) {
                effect.outputs[side] += part[side];
                effect.outputs[moved] += part[moved];
                if part[side].abs() > strongest {
                    strongest = part[side].abs();
                    effect.anomaly = anomaly.into();
                }
            }
            Some(effect)
        });
        effects.collect()
    }
}

impl Candidate {
    fn new(
        indicators: &Indicators,
        measure: &Measure,
        examples: &Examples,
        residuals: &[Outputs],
        refit: Day,
    ) -> Option<Candidate> {
        let mut anomalies = Vec::with_capacity(residuals.len());
        for run in examples.each.chunk_by(|a, b| a.series.id == b.series.id) {
            let source = indicators.source(measure, run[0].series, refit - 1);
            let at = |origin| source.map_or([f32::NAN; _], |source| source.anomalies(measure, origin));
            anomalies.extend(run.iter().map(|example| at(example.origin)));
        }
        let standardised = Standardised::new(measure, &anomalies)?;
        let rows: Vec<Anomalies> = anomalies.iter().map(|&row| standardised.scale(row)).collect();
        let mut stretches = BTreeMap::<i32, Vec<(Anomalies, Outputs)>>::new();
        for (at, example) in examples.each.iter().enumerate().filter(|&(at, _)| anomalies[at][0].is_finite()) {
            stretches.entry(examples.stretch(example)).or_default().push((rows[at], residuals[at]));
        }
        if stretches.len() < FEWEST_STRETCHES {
            return None;
        }
        let parts: Vec<Moments> = stretches.into_values().map(|rows| Moments::of(WINDOWS, rows.into_iter())).collect();
        let whole = parts[1..].iter().fold(parts[0].clone(), |whole, part| whole.with(part));
        let evidence = Ahead::ALL.map(|ahead| {
            let gain = |part: &Moments| {
                let fitted = whole.without(part).solve(penalty(examples, ahead));
                outputs_of(ahead).into_iter().map(|output| part.gain(&fitted, output)).sum()
            };
            let gains: Vec<f64> = parts.iter().map(gain).collect();
            mean(&gains) / deviation(&gains) * (gains.len() as f64).sqrt()
        });
        Some(Candidate { standardised, rows, evidence })
    }
}
