//! From the learners' scores to a distribution, fitted on origins that the scoring half had not learnt from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Distribution;
use super::ensemble::Scores;
use super::examples::{Example, Examples, stride};
use crate::analysis::trend::Ahead;
use crate::analysis::trend::features::Conditions;
use crate::methods::classify::{Covariates, Logistic, Rows, WeibullRegression, sigmoid};

/// Markets grow more or less lively, so only this many weeks or months before the refit are used.
const RECENT: i32 = 300;
/// In independent outcomes.
const DIRECTION_PENALTY: f64 = 1.0;
const SIZE_PENALTY: f64 = 3.0;
/// About this many moves are enough to learn their sizes from.
const MOST_SIZES: usize = 15_000;
/// No direction is surer than about 97%.
const LARGEST_LOGIT: f64 = 3.5;
/// A smaller move is rounding, and would stretch the distribution of sizes.
const SMALLEST_MOVE: f64 = 0.001;

struct Case<'a> {
    example: &'a Example<'a>,
    scores: &'a Scores,
    moved: f64,
}

/// For one horizon.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibration {
    ahead: Ahead,
    still: Logistic,
    direction: Direction,
    size: WeibullRegression,
}

impl Calibration {
    pub fn fit(examples: &Examples, scores: &[Scores], ahead: Ahead) -> Calibration {
        let all = examples.each.iter().zip(scores);
        let all = all.map(|(example, scores)| Case { example, scores, moved: example.moves[ahead.place()] });
        let cases: Vec<Case> = all.filter(|case| case.example.age <= RECENT && !case.moved.is_nan()).collect();
        let moved: Vec<&Case> = cases.iter().filter(|case| case.moved != 0.0).collect();
        let unseen = moved.iter().copied().filter(|case| examples.is_well_inside(case.example, ahead));
        let overlap = examples.overlap * ahead.count() as f64;
        let direction = Direction::fit(&unseen.collect::<Vec<_>>(), ahead, DIRECTION_PENALTY * overlap);
        let size = |case: &&Case| {
            let logit = direction.logit(case.scores.lean(ahead));
            let covariates = size_covariates(case.scores, &case.example.conditions, ahead, logit, case.moved.signum());
            (covariates, case.moved.abs().max(SMALLEST_MOVE))
        };
        let sizes: Vec<_> = moved.iter().step_by(stride(moved.len(), MOST_SIZES)).map(size).collect();
        let size = WeibullRegression::fit(&sizes, SIZE_PENALTY * overlap);
        Calibration { ahead, still: fit_still(&cases, ahead, examples.overlap), direction, size }
    }

    /// The log odds of a rise, if the price moves.
    pub fn logit(&self, scores: &Scores) -> f64 {
        self.direction.logit(scores.lean(self.ahead))
    }

    pub fn distribution(&self, scores: &Scores, conditions: &Conditions) -> Distribution {
        let (offset, features) = still_covariates(scores, conditions, self.ahead);
        let p_still = sigmoid(offset + self.still.margin(&features)).min(0.99);
        let logit = self.logit(scores);
        let size = |side| self.size.predict(&size_covariates(scores, conditions, self.ahead, logit, side));
        Distribution {
            p_rise: (1.0 - p_still) * sigmoid(logit),
            p_fall: (1.0 - p_still) * sigmoid(-logit),
            rise: size(1.0),
            fall: size(-1.0),
        }
    }
}

/// Odd in the score, so that a score of zero is even odds.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Direction {
    /// The root mean square of the scores.
    unit: f64,
    linear: f64,
    /// Scores are bounded and log odds are not.
    quadratic: f64,
}

impl Direction {
    fn fit(cases: &[&Case], ahead: Ahead, penalty: f64) -> Direction {
        let leans: Vec<f64> = cases.iter().map(|case| case.scores.lean(ahead)).collect();
        let mean_square = leans.iter().map(|lean| lean * lean).sum::<f64>() / leans.len().max(1) as f64;
        let unit = mean_square.sqrt().max(1e-3);
        let rows = Rows::of(2, leans.iter().map(|lean| Direction::features(lean / unit)));
        let rose: Vec<bool> = cases.iter().map(|case| case.moved > 0.0).collect();
        let fitted = Logistic::fit_with_offsets(&rows, &rose, &vec![0.0; rose.len()], penalty);
        let trust = shrinkage(cases, &leans, ahead);
        let [linear, quadratic] = [0, 1].map(|term| trust * fitted.weights[term]);
        Direction { unit, linear, quadratic }
    }

    fn features(standardised: f64) -> [f64; 2] {
        let bounded = standardised.clamp(-4.0, 4.0);
        [bounded, bounded * bounded.abs() / 4.0]
    }

    fn logit(&self, lean: f64) -> f64 {
        let [first, second] = Direction::features(lean.abs() / self.unit);
        lean.signum() * (self.linear * first + self.quadratic * second).clamp(0.0, LARGEST_LOGIT)
    }
}

/// From 0 to 1, after James and Stein: how much of the scores' skill is more than luck. Series move together, so the
/// luck is judged by how the skill varied from one time to another.
fn shrinkage(cases: &[&Case], leans: &[f64], ahead: Ahead) -> f64 {
    let mut by_time = BTreeMap::<i32, f64>::new();
    for (case, lean) in cases.iter().zip(leans) {
        *by_time.entry(case.example.age / (2 * ahead.count() as i32)).or_default() += lean * case.moved.signum();
    }
    let skill: f64 = by_time.values().sum();
    let variance: f64 = by_time.values().map(|skill| skill * skill).sum();
    if skill > 0.0 { (1.0 - variance / (skill * skill)).max(0.0) } else { 0.0 }
}

/// The log odds before anything is learnt, and the features.
fn still_covariates(scores: &Scores, conditions: &Conditions, ahead: Ahead) -> (f64, [f64; 3]) {
    let logit = |share: f64| ((share.clamp(0.0, 1.0) + 0.01) / (1.01 - share.clamp(0.0, 1.0))).ln();
    let expected = logit(conditions.stillness + scores.extra_stillness(ahead));
    (expected, [expected, logit(conditions.stillness), logit(conditions.liveliness)])
}

fn fit_still(cases: &[Case], ahead: Ahead, penalty: f64) -> Logistic {
    let each = cases.iter().map(|case| still_covariates(case.scores, &case.example.conditions, ahead));
    let (offsets, rows): (Vec<f64>, Vec<_>) = each.unzip();
    let stayed: Vec<bool> = cases.iter().map(|case| case.moved == 0.0).collect();
    Logistic::fit_with_offsets(&Rows::of(3, rows), &stayed, &offsets, penalty)
}

/// Of the size of a move to one `side`, 1 for a rise and -1 for a fall.
fn size_covariates(scores: &Scores, conditions: &Conditions, ahead: Ahead, logit: f64, side: f64) -> Covariates<21, 9> {
    const INTERCEPT: f64 = 1.0;
    let Conditions { liveliness, autocorrelation, noise, outcome_size, .. } = *conditions;
    // Centred on a usual 10%.
    let log_volatility = (conditions.volatility / 0.1).ln();
    let log_size = scores.log_size(ahead);
    let signed_move = scores.signed_move(ahead);
    // A quote that springs back lands near its week's mean, so the size of that move is better known than most.
    let way_back = (-side * conditions.above_week).max(0.0);
    Covariates {
        offset: ahead.usual_move(conditions.volatility).ln() + 0.5 * log_size,
        of_scale: [
            INTERCEPT,
            log_size,
            log_volatility,
            liveliness,
            autocorrelation,
            noise,
            outcome_size,
            conditions.short_volatility,
            logit.abs(),
            signed_move.abs(),
            conditions.above_week.abs(),
            conditions.season.abs(),
            way_back,
            way_back * autocorrelation,
            side,
            side * logit,
            side * signed_move,
            side * log_volatility,
            side * conditions.raw_above_year.clamp(-1.0, 1.0),
            side * conditions.season,
            side * conditions.raw_season,
        ],
        of_shape: [
            INTERCEPT,
            log_size,
            log_volatility,
            liveliness,
            autocorrelation,
            noise - outcome_size,
            way_back,
            way_back * autocorrelation,
            side * logit,
        ],
    }
}
