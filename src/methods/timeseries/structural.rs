//! A log price as a drifting level, a smooth season and a passing anomaly.
//!
//! How fast anomalies fade, how freely the level moves and how strong the season is are not estimated. A Kalman
//! filter runs for each of a grid of answers, and their forecasts are weighted by how each has done so far. With
//! ten years of months that is steadier than any single fit, and it never needs refitting.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::season::waves;
use super::{Path, STEPS};

/// What the model says at the end of one period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The forecasts, less the latest known value.
    pub path: Path,
    /// The season's part in them.
    pub season: Path,
    /// How much of a surprise in this period would remain at each step.
    pub carry: Path,
    /// The part of the present price that is expected to fade.
    pub anomaly: f32,
}

// The places in the state. The seasonal waves follow.
const LEVEL: usize = 0;
const DRIFT: usize = 1;
const ANOMALY: usize = 2;
const SHOCK: usize = 3;
const WAVES: usize = 4;

/// The share of an anomaly that is left after a month.
const PERSISTENCE: [f64; 3] = [0.3, 0.55, 0.8];
/// Variances a month, against 1 for the anomaly's shocks: of the level's steps, the first drift and the drift's
/// steps. The last is for times of inflation. Then the log of the prior weight.
const LEVELS: [[f64; 4]; 5] = [
    [0.003, 1e-4, 0.0, 0.0],
    [0.03, 1e-4, 0.0, -0.5],
    [0.3, 1e-3, 0.0, -1.5],
    [3.0, 0.03, 1e-4, -2.5],
    [3.0, 5.0, 0.2, -5.0],
];
/// The variance of the yearly wave; the faster waves fall off from it.
const SEASONS: [f64; 3] = [0.15, 1.0, 6.0];
/// Averaging over a period passes this share of each shock on to the next.
const ECHO: f64 = 0.25;
/// The drift expected before any is seen, a year.
const INFLATION: f64 = 0.03;
/// Evidence fades by 1/e over this many years.
const MEMORY: f64 = 12.0;
/// The steps whose errors count toward a filter's weight.
const JUDGED: usize = 6;

struct Filter<const N: usize> {
    persistence: f64,
    prior: f64,
    noise: [f64; N],
    state: [f64; N],
    covariance: [[f64; N]; N],
    gain: [f64; N],
    /// The variance of the latest surprise, in units of a shock's.
    variance: f64,
    /// Fading sums: squared standardised surprises, their log variances, and absolute errors over several steps.
    squares: f64,
    log_variances: f64,
    misses: f64,
    /// The season's effect on the latest known value.
    season: f64,
    /// The latest forecasts, by origin modulo `JUDGED`.
    paths: [[f64; STEPS]; JUDGED],
}

/// In four running sums, which the compiler can keep in vector registers.
fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    let mut sums = [0.0; 4];
    (0..N).for_each(|at| sums[at % 4] += a[at] * b[at]);
    sums.iter().sum()
}

impl<const N: usize> Filter<N> {
    fn new(persistence: f64, level: [f64; 4], season: f64, year: f64, first: f64) -> Filter<N> {
        let months = 12.0 / year;
        let persistence = persistence.powf(months);
        // A shorter period has smaller shocks, against which everything else is measured.
        let relative = months.powf(-0.75);
        let wave = |at: usize| season * relative / (((at - WAVES) / 2 + 1) as f64).powi(3);
        let anomaly = (1.0 + ECHO * ECHO + 2.0 * ECHO * persistence) / (1.0 - persistence * persistence);
        let start = [1e4, level[1] * relative * months.powi(2), anomaly, 1.0];
        let steps = [level[0] * relative * months, level[2] * relative * months.powi(3), 1.0, 1.0];
        let mut covariance = [[0.0; N]; N];
        (0..N).for_each(|at| covariance[at][at] = start.get(at).copied().unwrap_or_else(|| wave(at)));
        (covariance[ANOMALY][SHOCK], covariance[SHOCK][ANOMALY]) = (1.0, 1.0);
        Filter {
            persistence,
            prior: level[3],
            noise: from_fn(|at| steps.get(at).copied().unwrap_or_else(|| wave(at) * 0.001 * months)),
            state: from_fn(|at| [first, INFLATION / year].get(at).copied().unwrap_or(0.0)),
            covariance,
            gain: [0.0; N],
            variance: 1.0,
            squares: 0.0,
            log_variances: 0.0,
            misses: 0.0,
            season: 0.0,
            paths: [[first; STEPS]; JUDGED],
        }
    }

    /// Gives the surprise.
    fn observe(&mut self, value: f64, loading: &[f64; N]) -> f64 {
        let shared: [f64; N] = from_fn(|at| dot(&self.covariance[at], loading));
        self.variance = dot(&shared, loading);
        let surprise = value - dot(&self.state, loading);
        self.gain = shared.map(|shared| shared / self.variance);
        for ((state, row), gain) in self.state.iter_mut().zip(&mut self.covariance).zip(self.gain) {
            *state += gain * surprise;
            row.iter_mut().zip(shared).for_each(|(cell, shared)| *cell -= gain * shared);
        }
        self.season = value - self.state[LEVEL] - self.state[ANOMALY];
        surprise
    }

    fn advance(&mut self) {
        let persistence = self.persistence;
        let step = |state: &mut [f64; N]| {
            state[LEVEL] += state[DRIFT];
            state[ANOMALY] = persistence * state[ANOMALY] + ECHO * state[SHOCK];
            state[SHOCK] = 0.0;
        };
        step(&mut self.state);
        let rows = &mut self.covariance;
        rows.iter_mut().for_each(step);
        rows[LEVEL] = from_fn(|at| rows[LEVEL][at] + rows[DRIFT][at]);
        rows[ANOMALY] = from_fn(|at| persistence * rows[ANOMALY][at] + ECHO * rows[SHOCK][at]);
        rows[SHOCK] = [0.0; N];
        (rows[ANOMALY][SHOCK], rows[SHOCK][ANOMALY]) = (1.0, 1.0);
        (0..N).for_each(|at| rows[at][at] += self.noise[at]);
    }

    /// Where the level and anomaly of `state` lead.
    fn project(&self, state: &[f64; N]) -> [f64; STEPS] {
        let mut anomaly = state[ANOMALY] + ECHO * state[SHOCK] / self.persistence;
        from_fn(|step| {
            anomaly *= self.persistence;
            state[LEVEL] + state[DRIFT] * (step + 1) as f64 + anomaly
        })
    }

    fn forecast(&self, loadings: &[[f64; N]]) -> [f64; STEPS] {
        let plain = self.project(&self.state);
        let mut season = self.state;
        season[..WAVES].fill(0.0);
        from_fn(|step| plain[step] + dot(&season, &loadings[step]))
    }
}

/// A reading for each value, from that value and the earlier ones alone. `year` is the number of values in a
/// year, and the first value is not missing.
pub fn structural(values: &[f64], year: f64) -> Vec<Reading> {
    if year > 12.0 { walk::<24>(values, year) } else { walk::<16>(values, year) }
}

fn walk<const N: usize>(values: &[f64], year: f64) -> Vec<Reading> {
    let Some(&first) = values.first() else { return Vec::new() };
    let loading = |at: usize| {
        let mut row = [0.0; N];
        (row[LEVEL], row[ANOMALY]) = (1.0, 1.0);
        waves(at, year, &mut row[WAVES..]);
        row
    };
    let loadings: Vec<[f64; N]> = (0..values.len() + STEPS).map(loading).collect();
    let mut filters = Vec::new();
    for (persistence, level) in PERSISTENCE.into_iter().flat_map(|one| LEVELS.map(|level| (one, level))) {
        filters.extend(SEASONS.map(|season| Filter::<N>::new(persistence, level, season, year, first)));
    }
    let fade = 1.0 - 1.0 / (MEMORY * year);
    let mut count = 0.0;
    let mut judged = 0.0;
    let mut latest = first;
    let mut readings = Vec::with_capacity(values.len());
    for (at, &value) in values.iter().enumerate() {
        let known = !value.is_nan();
        let judging = known && at >= year as usize;
        if known && at > 0 {
            count = count * fade + 1.0;
            latest = value;
            judged = judged * fade + f64::from(judging);
        }
        let mut scores = Vec::with_capacity(filters.len());
        for filter in &mut filters {
            if known {
                let surprise = filter.observe(value, &loadings[at]);
                if at > 0 {
                    filter.squares = filter.squares * fade + surprise * surprise / filter.variance;
                    filter.log_variances = filter.log_variances * fade + filter.variance.ln();
                }
            }
            if judging {
                let miss = |step: usize| (value - filter.paths[(at - 1 - step) % JUDGED][step]).abs();
                filter.misses = filter.misses * fade + (0..JUDGED).map(miss).sum::<f64>();
            }
            filter.paths[at % JUDGED] = filter.forecast(&loadings[at + 1..]);
            let likelihood = -0.5 * (count * (filter.squares + 1e-12).ln() + filter.log_variances);
            // Errors several steps ahead say more about the level than the likelihood does.
            let evidence = 0.4 * likelihood - 0.6 * judged * (filter.misses + 1e-6).ln();
            scores.push(filter.prior + evidence * (12.0 / year).sqrt());
        }
        readings.push(average(&mut filters, &scores, at, latest));
    }
    readings
}

/// Weights the filters by their scores, and moves each on to the next period.
fn average<const N: usize>(filters: &mut [Filter<N>], scores: &[f64], at: usize, latest: f64) -> Reading {
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let weights: Vec<f64> = scores.iter().map(|score| (score - best).exp()).collect();
    let total: f64 = weights.iter().sum();
    let mut reading = Reading::default();
    for (filter, weight) in filters.iter_mut().zip(weights) {
        let weight = weight / total;
        if weight >= 1e-5 {
            let carry = filter.project(&filter.gain);
            let without_season = filter.project(&filter.state);
            for (step, forecast) in filter.paths[at % JUDGED].iter().enumerate() {
                reading.path[step] += (weight * (forecast - latest)) as f32;
                reading.season[step] += (weight * (forecast - without_season[step] - filter.season)) as f32;
                reading.carry[step] += (weight * carry[step]) as f32;
            }
            reading.anomaly += (weight * filter.state[ANOMALY]) as f32;
        }
        filter.advance();
    }
    reading
}
