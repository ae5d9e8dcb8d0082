//! How much each column has to say about segments.

use nalgebra::DMatrix;

use super::reference::{correlations, matrix};
use super::{Field, Points};

/// Enough to see any link that matters.
const MOST_ROWS: usize = 5_000;

/// The mean log likelihood of sorted values, up to a constant, under one bell and under the best cut into two
/// bells of one width. Each side of the cut holds at least 3% of the values.
pub fn bell_fits(sorted: &[f64]) -> (f64, f64) {
    let count = sorted.len() as f64;
    let (total, squares): (f64, f64) = (sorted.iter().sum(), sorted.iter().map(|value| value * value).sum());
    let variance = (squares / count - (total / count).powi(2)).max(1e-12);
    let mut below = 0.0;
    let mut two = f64::NEG_INFINITY;
    for (at, value) in sorted.iter().enumerate() {
        below += value;
        let share = (at + 1) as f64 / count;
        if (0.03..=0.97).contains(&share) {
            let between = (below / count - share * total / count).powi(2) / (share * (1.0 - share));
            let sizes = share * share.ln() + (1.0 - share) * (1.0 - share).ln();
            two = two.max(sizes - (variance - between).max(1e-12).ln() / 2.0);
        }
    }
    (-variance.ln() / 2.0, two)
}

/// From 0 to 1 for each field: how strongly, beyond chance, it goes with another field or parts into two peaks.
/// A field that does neither cannot be evidence of segments.
pub fn relevance(points: &Points, fields: &[Field]) -> Vec<f64> {
    let points = &points.pick((0..points.count()).step_by(points.count().div_ceil(MOST_ROWS)));
    let width = points.dimensions();
    // Distances from the mean as well as values: segments that lie in a cross or a ring have no plain correlation.
    let values = matrix(points);
    let means = points.means();
    let both = |row, at: usize| {
        if at < width { values[(row, at)] } else { (values[(row, at - width)] - means[at - width]).abs() }
    };
    let links = correlations(DMatrix::from_fn(points.count(), 2 * width, both));
    let link = |a: usize, b: usize| {
        links[(a, b)]
            .abs()
            .max(links[(a + width, b + width)])
            .max(links[(a + width, b)].abs())
            .max(links[(a, b + width)].abs())
    };
    let noise = (points.count() as f32).sqrt().recip();
    let chance = (2.0 * (8.0 * width as f32).ln()).sqrt() * noise;
    let strength = |field: &Field| {
        let others = fields.iter().filter(|other| *other != field && (other.share || !field.share));
        let others = others.flat_map(|other| other.dimensions.clone());
        let link =
            others.flat_map(|other| field.dimensions.clone().map(move |own| link(own, other))).fold(0.0, f32::max);
        let mut hollow = 0.0;
        if field.continuous {
            let mut sorted: Vec<f64> =
                points.column(field.dimensions.start).filter(|value| !value.is_nan()).map(f64::from).collect();
            sorted.sort_unstable_by(f64::total_cmp);
            let (one, two) = bell_fits(&sorted);
            hollow = 2.0 * (two - one) as f32 - 0.1 - 2.0 * noise;
        }
        f64::from((link - chance).max(hollow).clamp(0.0, 1.0))
    };
    fields.iter().map(strength).collect()
}
