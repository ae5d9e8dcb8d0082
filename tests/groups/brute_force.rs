//! The kernel against the whole matrix, on tied, constant and gapped series.

use std::ops::Range;

use cropdesk::methods::rqa::{self, Embedding, LineRules, Lines, Metric, Space};
use proptest::prelude::*;

#[derive(Clone, Debug)]
struct Case {
    series: Vec<f64>,
    embedding: Embedding,
    metric: Metric,
}

impl Case {
    fn space(&self) -> Space {
        Space::new(&self.series, self.embedding, self.metric)
    }

    fn places(&self) -> usize {
        self.series.len().saturating_sub(self.embedding.span())
    }

    fn whole(&self, place: usize, reach: usize) -> bool {
        self.series.get(place..=place + reach).is_some_and(|values| values.iter().all(|value| !value.is_nan()))
    }

    /// NaN where either vector spans a gap.
    fn matrix(&self) -> Vec<Vec<f64>> {
        let Embedding { dimension, delay } = self.embedding;
        let whole: Vec<bool> = (0..self.places()).map(|place| self.whole(place, self.embedding.span())).collect();
        let distance = |i: usize, j: usize| {
            let gaps = (0..dimension).map(|axis| (self.series[i + axis * delay] - self.series[j + axis * delay]).abs());
            match self.metric {
                _ if !whole[i] || !whole[j] => f64::NAN,
                Metric::Euclidean => gaps.map(|gap| gap * gap).sum::<f64>().sqrt(),
                Metric::Manhattan => gaps.sum(),
                Metric::Max => gaps.fold(0.0, f64::max),
            }
        };
        (0..self.places()).map(|i| (0..self.places()).map(|j| distance(i, j)).collect()).collect()
    }
}

fn lines(matrix: &[Vec<f64>], window: Range<usize>, threshold: f64, theiler: usize) -> Lines {
    let size = window.len();
    let recurs = |i: usize, j: usize| matrix[window.start + i][window.start + j] < threshold;
    let count = |histogram: &mut [u64], points: Vec<bool>| {
        points.split(|point| !point).filter(|run| !run.is_empty()).for_each(|run| histogram[run.len()] += 1);
    };
    let (mut diagonal, mut vertical) = (vec![0; size + 1], vec![0; size + 1]);
    for k in 0..size {
        count(&mut vertical, (0..size).map(|i| recurs(i, k)).collect());
        if k >= theiler {
            count(&mut diagonal, (0..size - k).map(|i| recurs(i, i + k)).collect());
            count(&mut diagonal, (0..size - k).map(|i| k > 0 && recurs(i + k, i)).collect());
        }
    }
    Lines { vectors: (0..size).filter(|&i| recurs(i, i)).count(), diagonal, vertical }
}

/// Walks on a tick that stand still never, often or always, with or without gaps.
fn cases() -> impl Strategy<Value = Case> {
    let steps = prop::collection::vec((-3..=3i32, 0.0..1.0, 0.0..1.0f64), 0..330);
    let shape = (prop::sample::select(vec![0.0, 0.1, 0.5, 1.0]), prop::sample::select(vec![0.0, 0.0, 0.03]));
    let ticks = prop::sample::select(vec![(1.0, 0.0), (0.01, 0.0), (0.1, 1.0)]);
    let metric = prop::sample::select(vec![Metric::Euclidean, Metric::Euclidean, Metric::Manhattan, Metric::Max]);
    (steps, shape, ticks, 1..5usize, 1..7usize, metric).prop_map(
        |(steps, (moving, missing), (tick, noise), dimension, delay, metric)| {
            let mut level = 170;
            let series = steps.into_iter().map(|(step, moves, luck): (i32, f64, f64)| {
                level += if moves < moving { step } else { 0 };
                if luck < missing { f64::NAN } else { (f64::from(level) + noise * luck) * tick }
            });
            Case { series: series.collect(), embedding: Embedding { dimension, delay }, metric }
        },
    )
}

/// Thresholds that equal distances which occur.
fn thresholds() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.01, 0.03, 0.05, 0.3, 1.0, 2f64.sqrt(), 3.0, 5.0, 1e9])
}

proptest! {
    #![proptest_config(crate::support::cases(150))]

    #[test]
    fn histograms_are_exact(case in cases(), threshold in thresholds(), theiler in 0..6usize) {
        let found = case.space().lines(threshold, &LineRules { theiler, ..LineRules::default() });
        prop_assert_eq!(found, lines(&case.matrix(), 0..case.places(), threshold, theiler));
    }

    #[test]
    fn each_epoch_equals_its_window_alone(
        case in cases(), threshold in thresholds(), theiler in 0..4usize, width in 1..70usize, step in 1..40usize,
    ) {
        let (rules, matrix) = (LineRules { theiler, ..LineRules::default() }, case.matrix());
        let starts = (0..case.places()).step_by(step);
        let windows: Vec<_> = starts.map(|start| start..(start + width + start / 50).min(case.places())).collect();
        for (window, found) in windows.iter().zip(case.space().epochs(&windows, threshold, &rules)) {
            let expected = lines(&matrix, window.clone(), threshold, theiler);
            prop_assert_eq!(found, (expected.vectors, expected.measures(&rules)));
        }
    }

    #[test]
    fn the_threshold_is_the_lowest_that_reaches_the_rate(case in cases(), rate in 0.001..0.6f64) {
        let mut distances: Vec<f64> = case.matrix().concat().into_iter().filter(|d| !d.is_nan()).collect();
        prop_assume!(!distances.is_empty());
        distances.sort_by(f64::total_cmp);
        let reached = distances[(rate * distances.len() as f64).ceil() as usize - 1];
        let threshold = case.space().threshold(rate);
        match distances.iter().find(|&&distance| distance > reached + 1e-11) {
            Some(next) => prop_assert!((threshold - (reached + next) / 2.0).abs() < 1e-9),
            None => prop_assert!(threshold > reached + 1e-9),
        }
    }

    #[test]
    fn false_neighbours_are_exact(case in cases(), theiler in 0..9usize) {
        let case = Case { series: case.series.iter().map(|x| (x * 100.0).round()).collect(), ..case };
        let matrix = Case { metric: Metric::Euclidean, ..case.clone() }.matrix();
        let reach = case.embedding.dimension * case.embedding.delay;
        let places: Vec<usize> = (0..case.places()).filter(|&place| case.whole(place, reach)).collect();
        let values: Vec<f64> = case.series.iter().copied().filter(|x| !x.is_nan()).collect();
        let far = 2.0 * cropdesk::methods::stats::variance(&values).sqrt();
        let verdicts: Vec<bool> = places.iter().filter_map(|&i| {
            let others = places.iter().filter(|&&j| i.abs_diff(j) > theiler && matrix[i][j] > 0.0);
            let &j = others.min_by(|&&a, &&b| matrix[i][a].total_cmp(&matrix[i][b]))?;
            let gap = (case.series[i + reach] - case.series[j + reach]).abs();
            Some(gap > 10.0 * matrix[i][j] || gap.hypot(matrix[i][j]) > far)
        }).collect();
        let share = verdicts.iter().filter(|&&parted| parted).count() as f64 / verdicts.len() as f64;
        let expected = (!verdicts.is_empty()).then_some(share);
        prop_assert_eq!(rqa::false_neighbours(&case.series, case.embedding, theiler), expected);
        let few = rqa::few_false_neighbours(&case.series, case.embedding, theiler, 0.125);
        prop_assert_eq!(few, expected.is_none_or(|share| share <= 0.125));
    }

    #[test]
    fn a_plot_cell_is_the_share_of_its_pairs(case in cases(), threshold in thresholds(), side in 1..9usize) {
        let matrix = case.matrix();
        let cells: Vec<_> = (case.places() / side / 3..case.places() / side).map(|k| k * side..(k + 1) * side).collect();
        let plot = case.space().plot(&cells, &cells, threshold);
        for (index, share) in plot.iter().enumerate() {
            let (rows, columns) = (&cells[index / cells.len()], &cells[index % cells.len()]);
            let pairs = matrix[rows.clone()].iter().flat_map(|row| &row[columns.clone()]);
            prop_assert_eq!(*share, pairs.filter(|&&distance| distance < threshold).count() as f32 / (side * side) as f32);
        }
    }
}
