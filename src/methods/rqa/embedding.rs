//! Evidence for a delay (mutual information) and for a dimension (false nearest neighbours).

use super::{Embedding, Metric, Space};
use crate::methods::stats::{extent, variance};

const BINS: usize = 16;

/// The series scaled to 0..1 and snapped to a fine grid, so that it is the same numbers in any unit. Without
/// this, rounding decides the bin of a price on a bin's edge, and with it the delay.
pub fn unit_free(series: &[f64]) -> Vec<f64> {
    const GRID: f64 = (1 << 24) as f64;
    let (low, high) = extent(series.iter().copied());
    let range = if high > low { high - low } else { 1.0 };
    series.iter().map(|value| ((value - low) / range * GRID).round() / GRID).collect()
}

/// In nats, for each lag from 0 to `longest`, on 16 equal bins.
pub fn mutual_information(series: &[f64], longest: usize) -> Vec<f64> {
    let (low, high) = extent(series.iter().copied());
    let bin = |value: &f64| (((value - low) / (high - low) * BINS as f64) as usize).min(BINS - 1);
    let stretches: Vec<Vec<usize>> =
        series.split(|value| value.is_nan()).map(|stretch| stretch.iter().map(bin).collect()).collect();
    let at_lag = |lag: usize| {
        let mut joint = [[0u32; BINS]; BINS];
        for bins in &stretches {
            bins.iter().zip(bins.iter().skip(lag)).for_each(|(&now, &later)| joint[now][later] += 1);
        }
        let now = joint.map(|row| row.iter().sum());
        let later: [u32; BINS] = std::array::from_fn(|column| joint.iter().map(|row| row[column]).sum());
        entropy(&now) + entropy(&later) - entropy(joint.as_flattened())
    };
    (0..=longest).map(at_lag).collect()
}

fn entropy(counts: &[u32]) -> f64 {
    let total = f64::from(counts.iter().sum::<u32>());
    let shares = counts.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / total);
    shares.fold(0.0, |entropy, share| entropy - share * share.ln())
}

/// The first lag after 0 from which the curve falls no further.
pub fn first_minimum(curve: &[f64]) -> Option<usize> {
    (1..curve.len().saturating_sub(1)).find(|&lag| curve[lag] <= curve[lag + 1])
}

/// Kennel's share of vectors whose nearest neighbour parts from them when one more coordinate is added.
/// Identical vectors are no neighbours, nor are those within `theiler` places. None if no vector has one.
pub fn false_neighbours(series: &[f64], embedding: Embedding, theiler: usize) -> Option<f64> {
    let (parted, tried) = count_false(series, embedding, theiler, 1.0);
    (tried > 0.0).then(|| parted / tried)
}

/// Whether that share is at most `most`. The search stops as soon as it cannot be.
pub fn few_false_neighbours(series: &[f64], embedding: Embedding, theiler: usize, most: f64) -> bool {
    let (parted, tried) = count_false(series, embedding, theiler, most);
    parted <= most * tried
}

/// False neighbours and neighbours, until the false ones pass the share `most` of all vectors.
fn count_false(series: &[f64], embedding: Embedding, theiler: usize, most: f64) -> (f64, f64) {
    let reach = embedding.dimension * embedding.delay;
    let space = Space::reaching(series, embedding, Metric::Euclidean, reach);
    let values: Vec<f64> = series.iter().copied().filter(|value| !value.is_nan()).collect();
    let far = 2.0 * variance(&values).sqrt();
    let mut parted = 0.0;
    let mut tried = 0.0;
    let mut last = 0;
    for place in (0..space.places).filter(|&place| space.holds(place)) {
        // The last vector's neighbour, or the one after it, is usually close and spares most of the search.
        let guesses =
            [last, last + 1].into_iter().filter(|&other| space.holds(other) && place.abs_diff(other) > theiler);
        let bound = guesses.map(|other| space.cost(place, other)).filter(|&cost| cost > 0.0).reduce(f64::min);
        let Some((other, cost)) = space.nearest(place, theiler, bound.map_or(f64::MAX, f64::next_up)) else { continue };
        let gap = (series[place + reach] - series[other + reach]).abs();
        parted += f64::from(gap > 10.0 * cost.sqrt() || (cost + gap * gap).sqrt() > far);
        tried += 1.0;
        last = other;
        if parted > most * space.vectors() as f64 {
            break;
        }
    }
    (parted, tried)
}
