//! The default model's learners recover what was planted.

use cropdesk::methods::classify::{Covariates, Encoder, Moments, Outputs, Schedule, VectorTrees, WeibullRegression};
use cropdesk::methods::stats::generator;
use rand::RngExt;

use crate::simulated::shock;

#[test]
fn a_ridge_regression_solves_the_penalised_equations() {
    // With one column, the weight is the sum of x y over the sum of x^2 and the penalty.
    let examples = [([1.0], [2.0, 0.0, f32::NAN, 0.0, 0.0, -1.0]), ([2.0], [4.0, 0.0, 3.0, 0.0, 0.0, -2.0])];
    let moments = Moments::of(1, examples.into_iter());
    let ridge = moments.solve(5.0);
    assert_eq!(ridge.predict([1.0]), [1.0, 0.0, 0.6, 0.0, 0.0, -0.5]);
    // The errors of the first output fall from 2 and 4 to 1 and 2.
    assert!((moments.gain(&ridge, 0) - 15.0).abs() < 1e-6);
}

#[test]
fn vector_trees_learn_another_step_for_each_output_and_what_a_missing_value_means() {
    let row = |at: usize| {
        [shock(0, at) as f32, shock(1, at) as f32, if at.is_multiple_of(4) { f32::NAN } else { shock(2, at) as f32 }]
    };
    let truth = |[a, b, c]: [f32; 3]| -> Outputs {
        [a.signum(), b.signum(), f32::from(a > 0.0 && b > 0.0), f32::from(c.is_nan()), 2.0, 0.0]
    };
    let rows: Vec<[f32; 3]> = (0..4000).map(row).collect();
    let encoder = Encoder::fit(&rows.iter().map(|row| &row[..]).collect::<Vec<_>>());
    let bins: Vec<Vec<u8>> = rows.iter().map(|row| encoder.encode(row).bins).collect();
    let mut targets: Vec<Outputs> = rows.iter().copied().map(truth).collect();
    targets.iter_mut().step_by(3).for_each(|target| target[4] = f32::NAN);
    let schedule =
        Schedule { rounds: 40, learning_rate: 0.3, least_rows_in_leaf: 10.0, penalty: 1.0, column_share: 1.0, seed: 1 };
    let trees = VectorTrees::fit(&bins.iter().map(|row| &row[..]).collect::<Vec<_>>(), &targets, &schedule);
    for output in 0..6 {
        let error =
            |fresh: [f32; 3]| (trees.predict(&encoder.encode(&fresh).bins)[output] - truth(fresh)[output]).abs();
        let mean_error = (4000..5000).map(row).map(error).sum::<f32>() / 1000.0;
        // A step can fall inside a bin, which holds a thirtieth of the rows.
        assert!(mean_error < 0.06, "output {output}: {mean_error}");
    }
}

#[test]
fn a_weibull_regression_recovers_its_scale_and_shape() {
    let mut random = generator(3);
    let covariates = |x: f64| Covariates { offset: -2.0, of_scale: [1.0, x], of_shape: [1.0] };
    let draw = |at: usize| {
        let x = shock(0, at);
        let size = (-1.7 + 0.4 * x).exp() * (-random.random::<f64>().ln()).powf(1.0 / 1.4);
        (covariates(x), size)
    };
    let fitted = WeibullRegression::fit(&(0..20_000).map(draw).collect::<Vec<_>>(), 1.0).predict(&covariates(1.0));
    assert!((fitted.scale.ln() + 1.3).abs() < 0.03 && (fitted.shape - 1.4).abs() < 0.04, "{fitted:?}");
    assert!((fitted.survival(fitted.inverse_survival(0.2)) - 0.2).abs() < 1e-12);
}
