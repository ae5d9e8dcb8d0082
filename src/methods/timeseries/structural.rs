//! A log price as a drifting level, a smooth season and a passing anomaly.
//!
//! How fast anomalies fade, how freely the level moves and how strong the season is are not estimated. A Kalman
//! filter runs for each of a grid of answers, and their forecasts are weighted by how each has done so far. With
//! ten years of months that is steadier than any single fit, and it never needs refitting.

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use super::season::waves;
use super::{Path, STEPS};
use crate::methods::least_squares::dot;

/// What the model says at the end of one period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
/// How the level moves, as variances a month against 1 for the anomaly's shocks.
#[derive(Clone, Copy)]
struct Trend {
    level_steps: f64,
    first_drift: f64,
    drift_steps: f64,
    log_prior: f64,
}
/// From a level that hardly moves to times of inflation.
const TRENDS: [Trend; 5] = [
    Trend { level_steps: 0.003, first_drift: 1e-4, drift_steps: 0.0, log_prior: 0.0 },
    Trend { level_steps: 0.03, first_drift: 1e-4, drift_steps: 0.0, log_prior: -0.5 },
    Trend { level_steps: 0.3, first_drift: 1e-3, drift_steps: 0.0, log_prior: -1.5 },
    Trend { level_steps: 3.0, first_drift: 0.03, drift_steps: 1e-4, log_prior: -2.5 },
    Trend { level_steps: 3.0, first_drift: 5.0, drift_steps: 0.2, log_prior: -5.0 },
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

/// The weights of the likelihood and of the errors several steps ahead, which say more about the level.
const LIKELIHOOD_WEIGHT: f64 = 0.4;
const MISSES_WEIGHT: f64 = 0.6;
/// The variance that stands for a level that is not known.
const DIFFUSE: f64 = 1e4;
const LANES: usize = 8;

/// What one filter assumes, for a period of any length.
struct Assumptions<const N: usize> {
    persistence: f64,
    log_prior: f64,
    /// Of each part of the state: its variance at the start, and that of its steps.
    start: [f64; N],
    noise: [f64; N],
}

impl<const N: usize> Assumptions<N> {
    fn new(persistence: f64, trend: Trend, season: f64, year: f64) -> Assumptions<N> {
        let months = 12.0 / year;
        let persistence = persistence.powf(months);
        // A shorter period has smaller shocks, against which everything else is measured.
        let relative = months.powf(-0.75);
        let wave = |at: usize| season * relative / (((at - WAVES) / 2 + 1) as f64).powi(3);
        let anomaly = (1.0 + ECHO * ECHO + 2.0 * ECHO * persistence) / (1.0 - persistence * persistence);
        let start = [DIFFUSE, trend.first_drift * relative * months.powi(2), anomaly, 1.0];
        let steps = [trend.level_steps * relative * months, trend.drift_steps * relative * months.powi(3), 1.0, 1.0];
        Assumptions {
            persistence,
            log_prior: trend.log_prior,
            start: from_fn(|at| start.get(at).copied().unwrap_or_else(|| wave(at))),
            noise: from_fn(|at| steps.get(at).copied().unwrap_or_else(|| wave(at) * 0.001 * months)),
        }
    }

    /// Every combination, and then as many of no weight as fill the last lanes.
    fn grid(year: f64) -> Vec<Assumptions<N>> {
        let mut grid = Vec::new();
        for persistence in PERSISTENCE {
            for trend in TRENDS {
                grid.extend(SEASONS.map(|season| Assumptions::new(persistence, trend, season, year)));
            }
        }
        let unused = Trend { log_prior: f64::NEG_INFINITY, ..TRENDS[0] };
        grid.resize_with(grid.len().next_multiple_of(LANES), || {
            Assumptions::new(PERSISTENCE[0], unused, SEASONS[0], year)
        });
        grid
    }
}

/// Eight Kalman filters, one to a vector lane. They use no fused multiply-add, so every processor gives the same
/// result, and plain loops, since a closure would be compiled without the vector instructions.
struct Filters<S: Simd, const N: usize> {
    zero: f64x8<S>,
    persistence: f64x8<S>,
    noise: [f64x8<S>; N],
    state: [f64x8<S>; N],
    covariance: [[f64x8<S>; N]; N],
    gain: [f64x8<S>; N],
    /// The season's effect on the latest known value.
    season: f64x8<S>,
    log_priors: [f64; LANES],
    /// Fading sums: squared standardised surprises, their log variances, and absolute errors over several steps.
    squares: f64x8<S>,
    log_variances: [f64; LANES],
    misses: f64x8<S>,
    /// The latest forecasts, by origin modulo `JUDGED`.
    paths: [[f64x8<S>; JUDGED]; JUDGED],
}

impl<S: Simd, const N: usize> Filters<S, N> {
    fn new(simd: S, assumptions: &[Assumptions<N>], year: f64, first: f64) -> Filters<S, N> {
        let each =
            |value: &dyn Fn(&Assumptions<N>) -> f64| f64x8::load_array(simd, from_fn(|at| value(&assumptions[at])));
        let zero = f64x8::splat(simd, 0.0);
        let mut covariance = [[zero; N]; N];
        (0..N).for_each(|at| covariance[at][at] = each(&|own| own.start[at]));
        covariance[ANOMALY][SHOCK] = zero + 1.0;
        covariance[SHOCK][ANOMALY] = zero + 1.0;
        let mut state = [zero; N];
        state[LEVEL] = zero + first;
        state[DRIFT] = zero + INFLATION / year;
        Filters {
            zero,
            persistence: each(&|own| own.persistence),
            noise: from_fn(|at| each(&|own| own.noise[at])),
            state,
            covariance,
            gain: [zero; N],
            season: zero,
            log_priors: from_fn(|at| assumptions[at].log_prior),
            squares: zero,
            log_variances: [0.0; LANES],
            misses: zero,
            paths: [[zero + first; JUDGED]; JUDGED],
        }
    }

    /// The season's part of what `state` shows.
    #[inline(always)]
    fn seasonal(state: &[f64x8<S>; N], waves: &[f64; N]) -> f64x8<S> {
        let mut cosines = state[WAVES] * waves[WAVES];
        let mut sines = state[WAVES + 1] * waves[WAVES + 1];
        for pair in WAVES / 2 + 1..N / 2 {
            cosines += state[2 * pair] * waves[2 * pair];
            sines += state[2 * pair + 1] * waves[2 * pair + 1];
        }
        cosines + sines
    }

    #[inline(always)]
    fn shown(state: &[f64x8<S>; N], waves: &[f64; N]) -> f64x8<S> {
        state[LEVEL] + state[ANOMALY] + Self::seasonal(state, waves)
    }

    /// The first value has no `fade`, since its surprise says nothing.
    #[inline(always)]
    fn observe(&mut self, value: f64, waves: &[f64; N], fade: Option<f64>) {
        let mut shared = [self.zero; N];
        for (shared, row) in shared.iter_mut().zip(&self.covariance) {
            *shared = Self::shown(row, waves);
        }
        let variance = Self::shown(&shared, waves);
        let precision = (self.zero + 1.0) / variance;
        let surprise = self.zero + value - Self::shown(&self.state, waves);
        for (at, row) in self.covariance.iter_mut().enumerate() {
            let gain = shared[at] * precision;
            self.gain[at] = gain;
            self.state[at] += gain * surprise;
            for column in 0..N {
                row[column] -= gain * shared[column];
            }
        }
        self.season = Self::seasonal(&self.state, waves);
        if let Some(fade) = fade {
            self.squares = self.squares * fade + surprise * surprise * precision;
            for (sum, variance) in self.log_variances.iter_mut().zip(variance.as_slice()) {
                *sum = *sum * fade + variance.ln();
            }
        }
    }

    /// Counts the errors that the last forecasts made of the value at `at`.
    #[inline(always)]
    fn judge(&mut self, at: usize, value: f64, fade: f64) {
        self.misses *= fade;
        for step in 0..JUDGED {
            self.misses += (self.paths[(at - 1 - step) % JUDGED][step] - value).abs();
        }
    }

    /// Where the level and anomaly of `state` lead.
    #[inline(always)]
    fn project(&self, state: &[f64x8<S>; N]) -> [f64x8<S>; STEPS] {
        let mut path = [self.zero; STEPS];
        let mut level = state[LEVEL];
        let mut anomaly = state[ANOMALY] * self.persistence + state[SHOCK] * ECHO;
        for point in &mut path {
            level += state[DRIFT];
            *point = level + anomaly;
            anomaly *= self.persistence;
        }
        path
    }

    /// `ahead` has the waves of the periods after `at`.
    #[inline(always)]
    fn remember_forecast(&mut self, at: usize, ahead: &[[f64; N]]) {
        let path = self.project(&self.state);
        for step in 0..JUDGED {
            self.paths[at % JUDGED][step] = path[step] + Self::seasonal(&self.state, &ahead[step]);
        }
    }

    #[inline(always)]
    fn transition(state: &mut [f64x8<S>; N], persistence: f64x8<S>, zero: f64x8<S>) {
        state[LEVEL] += state[DRIFT];
        state[ANOMALY] = persistence * state[ANOMALY] + state[SHOCK] * ECHO;
        state[SHOCK] = zero;
    }

    #[inline(always)]
    fn advance(&mut self) {
        Self::transition(&mut self.state, self.persistence, self.zero);
        let rows = &mut self.covariance;
        for row in rows.iter_mut() {
            Self::transition(row, self.persistence, self.zero);
        }
        let [level, drift, anomaly, shock] = rows.first_chunk_mut::<WAVES>().expect("the waves follow these four");
        for at in 0..N {
            level[at] += drift[at];
            anomaly[at] = self.persistence * anomaly[at] + shock[at] * ECHO;
            shock[at] = self.zero;
        }
        rows[ANOMALY][SHOCK] = self.zero + 1.0;
        rows[SHOCK][ANOMALY] = self.zero + 1.0;
        for (at, row) in rows.iter_mut().enumerate() {
            row[at] += self.noise[at];
        }
    }

    /// The log of each filter's weight, after `count` surprises and `judged` rounds of errors.
    fn scores(&self, count: f64, judged: f64, year: f64) -> [f64; LANES] {
        from_fn(|lane| {
            let likelihood = -0.5 * (count * (self.squares[lane] + 1e-12).ln() + self.log_variances[lane]);
            let evidence = LIKELIHOOD_WEIGHT * likelihood - MISSES_WEIGHT * judged * (self.misses[lane] + 1e-6).ln();
            self.log_priors[lane] + evidence * (12.0 / year).sqrt()
        })
    }
}

/// A reading for each value, from that value and the earlier ones alone. `year` is the number of values in a
/// year, and the first value is not missing.
pub fn structural(values: &[f64], year: f64) -> Vec<Reading> {
    match year > 12.0 {
        true => dispatch!(Level::new(), simd => walk::<_, 24>(simd, values, year)),
        false => dispatch!(Level::new(), simd => walk::<_, 16>(simd, values, year)),
    }
}

#[inline(always)]
fn walk<S: Simd, const N: usize>(simd: S, values: &[f64], year: f64) -> Vec<Reading> {
    let Some(&first) = values.first() else { return Vec::new() };
    let mut all_waves = vec![[0.0; N]; values.len() + STEPS];
    all_waves.iter_mut().enumerate().for_each(|(at, row)| waves(at, year, &mut row[WAVES..]));
    let grid = Assumptions::<N>::grid(year);
    let mut banks: Vec<_> = grid.chunks(LANES).map(|eight| Filters::new(simd, eight, year, first)).collect();
    let fade = 1.0 - 1.0 / (MEMORY * year);
    let mut count = 0.0;
    let mut judged = 0.0;
    let mut latest = first;
    let mut weights = Vec::new();
    let mut readings = Vec::with_capacity(values.len());
    for (at, &value) in values.iter().enumerate() {
        let ahead = &all_waves[at + 1..];
        if !value.is_nan() {
            let judging = at >= year as usize;
            for filters in &mut banks {
                filters.observe(value, &all_waves[at], (at > 0).then_some(fade));
                if judging {
                    filters.judge(at, value, fade);
                }
            }
            count = count * fade + f64::from(at > 0);
            judged = judged * fade + f64::from(judging);
            latest = value;
            weights = softmax(banks.iter().flat_map(|filters| filters.scores(count, judged, year)).collect());
        }
        readings.push(average(simd, &banks, &weights, latest, ahead));
        for filters in &mut banks {
            filters.remember_forecast(at, ahead);
            filters.advance();
        }
    }
    readings
}

fn softmax(mut scores: Vec<f64>) -> Vec<f64> {
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|weight| *weight /= total);
    scores
}

#[inline(always)]
fn average<S: Simd, const N: usize>(
    simd: S,
    banks: &[Filters<S, N>],
    weights: &[f64],
    latest: f64,
    ahead: &[[f64; N]],
) -> Reading {
    let zero = f64x8::splat(simd, 0.0);
    let mut state = [zero; N];
    let mut season_now = zero;
    let mut path = [zero; STEPS];
    let mut carry = [zero; STEPS];
    for (filters, weights) in banks.iter().zip(weights.chunks(LANES)) {
        let weights = f64x8::from_slice(simd, weights);
        let own_path = filters.project(&filters.state);
        let own_carry = filters.project(&filters.gain);
        for step in 0..STEPS {
            path[step] += weights * (own_path[step] - latest);
            carry[step] += weights * own_carry[step];
        }
        for (sum, &own) in state.iter_mut().zip(&filters.state) {
            *sum += weights * own;
        }
        season_now += weights * filters.season;
    }
    let total = |lanes: &f64x8<S>| lanes.as_slice().iter().sum::<f64>();
    let state = state.each_ref().map(total);
    let seasons: [f64; STEPS] = from_fn(|step| dot(&state[WAVES..], &ahead[step][WAVES..]));
    Reading {
        path: from_fn(|step| (total(&path[step]) + seasons[step]) as f32),
        season: seasons.map(|season| (season - total(&season_now)) as f32),
        carry: carry.each_ref().map(|carry| total(carry) as f32),
        anomaly: state[ANOMALY] as f32,
    }
}
