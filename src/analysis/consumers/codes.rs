//! Numbers that stand for "no answer", such as -99 among ratings from 1 to 5.

use crate::methods::stats::extent;

const NEGATIVE: [f64; 13] = [-1., -7., -8., -9., -66., -77., -88., -97., -98., -99., -888., -999., -9999.];
const POSITIVE: [f64; 13] = [77., 88., 97., 98., 99., 777., 888., 997., 998., 999., 9998., 9999., 99999.];
/// A code lies at least this many times farther from 0 than any true answer on its side.
const APART: f64 = 3.0;
/// Among answers no higher than this, one code is enough; among amounts it must recur.
const HIGHEST_RATING: f64 = 12.0;

/// The codes among a column's values. With `negative_only`, large numbers are taken at their word.
pub(super) fn no_answer_codes(values: impl Iterator<Item = f64> + Clone, negative_only: bool) -> Vec<f64> {
    let listed = |value: &f64| NEGATIVE.contains(value) || POSITIVE.contains(value);
    let suspects: Vec<f64> = values.clone().filter(listed).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let (lowest, highest) = extent(values.filter(|value| !listed(value)));
    let count = |code: f64| suspects.iter().filter(|&&value| value == code).count();
    let is_code = |&code: &f64| match code {
        _ if lowest > highest || count(code) == 0 => false,
        // A scale may run from -1 through 0 to 1.
        -1.0 => lowest >= 1.0 && highest > 1.0 || lowest >= 0.0 && highest > APART,
        -9.0..0.0 => lowest >= 0.0,
        ..0.0 => code < APART * lowest.min(0.0),
        _ => !negative_only && code > APART * highest && (highest <= HIGHEST_RATING || count(code) > 1),
    };
    NEGATIVE.into_iter().chain(POSITIVE).filter(is_code).collect()
}

/// Whether an answer among worded ones is such a code.
pub(super) fn is_code(answer: &str) -> bool {
    answer.parse().is_ok_and(|value: f64| NEGATIVE.contains(&value) && value < -1.0 || [99.0, 999.0].contains(&value))
}
