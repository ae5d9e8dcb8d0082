//! An RBF epsilon-SVR of each standardised value on the four before it.

use super::present;
use crate::methods::classify::Rows;
use crate::methods::stats::{deviation, mean};
use crate::methods::svm::{Kernel, Svr};

const LAGS: usize = 4;

#[derive(Clone, Debug)]
pub struct LagSvr {
    centre: f64,
    scale: f64,
    svr: Svr,
}

impl LagSvr {
    /// With the defaults of R's e1071: C 1, epsilon 0.1 and gamma 1/4. None for values that do not vary or have
    /// too few unbroken runs of five.
    pub fn fit(values: &[f64]) -> Option<LagSvr> {
        let known = present(values);
        let centre = mean(&known);
        let scale = Some(deviation(&known)).filter(|&scale| scale > 1e-9)?;
        let standard: Vec<f64> = values.iter().map(|value| (value - centre) / scale).collect();
        let runs: Vec<&[f64]> = standard.windows(LAGS + 1).filter(|run| !run.iter().any(|v| v.is_nan())).collect();
        if runs.len() <= LAGS {
            return None;
        }
        let rows = Rows::of(LAGS, runs.iter().map(|run| &run[..LAGS]));
        let targets: Vec<f64> = runs.iter().map(|run| run[LAGS]).collect();
        let svr = Svr::fit(&rows, &targets, Kernel::Rbf { gamma: 1.0 / LAGS as f64 }, 1.0, 0.1).ok()?;
        Some(LagSvr { centre, scale, svr })
    }

    /// It is fed its own output beyond one step, and in place of recent missing values.
    pub fn forecast(&self, values: &[f64], steps: usize) -> Vec<f64> {
        let last_known = values.iter().rposition(|value| !value.is_nan()).unwrap_or(0);
        let mut lags = [0.0; LAGS];
        let mut take = |value: f64| {
            let next = if value.is_nan() { self.svr.predict(&lags) } else { (value - self.centre) / self.scale };
            lags.rotate_left(1);
            lags[LAGS - 1] = next;
            self.centre + self.scale * next
        };
        for &value in &values[last_known.saturating_sub(2 * LAGS)..] {
            take(value);
        }
        (0..steps).map(|_| take(f64::NAN)).collect()
    }
}
