//! A stationary ARMA process with shocks of unit variance.

/// Both are polynomials in the lag that start with 1: `ar(B) x = ma(B) e`.
pub struct Arma {
    pub ar: Vec<f64>,
    pub ma: Vec<f64>,
}

/// Seasonal polynomials are mostly zeros, so loops run over the lags that are not.
pub fn terms(polynomial: &[f64]) -> Vec<(usize, f64)> {
    polynomial.iter().copied().enumerate().filter(|&(_, weight)| weight != 0.0).collect()
}

pub fn multiply(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; a.len() + b.len() - 1];
    for (lag, weight) in b.iter().enumerate().filter(|(_, weight)| **weight != 0.0) {
        product[lag..].iter_mut().zip(a).for_each(|(cell, a)| *cell += a * weight);
    }
    product
}

/// Divides a power series by `polynomial`, in place.
pub fn divide(series: &mut [f64], polynomial: &[f64]) {
    let terms = terms(polynomial);
    for at in 0..series.len() {
        let earlier = terms[1..].iter().take_while(|&&(lag, _)| lag <= at);
        series[at] -= earlier.map(|&(lag, weight)| weight * series[at - lag]).sum::<f64>();
    }
}

/// The value that follows `earlier` when no shock comes. `ar` is from `terms`.
pub fn continuation(ar: &[(usize, f64)], earlier: &[f64]) -> f64 {
    -ar[1..].iter().map(|&(lag, weight)| weight * earlier[earlier.len() - lag]).sum::<f64>()
}

impl Arma {
    /// The response to a shock, from the step at which it strikes.
    pub fn response(&self, steps: usize) -> Vec<f64> {
        let mut response = self.ma.clone();
        response.resize(steps, 0.0);
        divide(&mut response, &self.ar);
        response
    }

    /// At lags 0 to `lags`.
    pub fn autocovariances(&self, lags: usize) -> Vec<f64> {
        // Levinson's recursion backwards gives the best predictor of each shorter length, and those give the
        // autocovariances of the autoregression one after another.
        let order = self.ar.len() - 1;
        let mut predictors = vec![0.0; order * order];
        let mut variance = 1.0;
        let mut longer = &self.ar[1..];
        for (row, length) in predictors.chunks_exact_mut(order.max(1)).zip((0..order).rev()) {
            let partial = longer[length];
            let scale = 1.0 / (1.0 - partial * partial);
            variance *= scale;
            for (cell, (front, back)) in row.iter_mut().zip(longer.iter().zip(longer[..length].iter().rev())) {
                *cell = (front - partial * back) * scale;
            }
            longer = row;
        }
        let ar = terms(&self.ar);
        let ma = terms(&self.ma);
        let mut pure = Vec::with_capacity(lags + self.ma.len());
        pure.push(variance);
        for lag in 1..lags + self.ma.len() {
            pure.push(if lag < order {
                let predictor = &predictors[(order - 1 - lag) * order..][..lag];
                -predictor.iter().zip(pure.iter().rev()).map(|(weight, value)| weight * value).sum::<f64>()
            } else {
                continuation(&ar, &pure)
            });
        }
        let reach = self.ma.len() - 1;
        let mirrored: Vec<f64> = pure[1..=reach].iter().rev().chain(&pure).copied().collect();
        let mut covariances = vec![0.0; lags + 1];
        for (&(i, a), &(j, b)) in ma.iter().flat_map(|first| ma.iter().map(move |second| (first, second))) {
            covariances.iter_mut().zip(&mirrored[reach + i - j..]).for_each(|(cell, pure)| *cell += a * b * pure);
        }
        covariances
    }

    /// Appends the standardised one-step errors of `values` and gives the sum of their log variances.
    ///
    /// These are the Chandrasekhar recursions. From a stationary start the Kalman filter's covariance changes by
    /// a matrix of rank one, so a step costs the state's length and not its square.
    pub fn surprises(&self, values: &[f64], mean: f64, errors: &mut Vec<f64>) -> f64 {
        let size = (self.ar.len() - 1).max(self.ma.len());
        let ar = terms(&self.ar);
        // Each vector is a window that slides along its buffer, so that the transition moves nothing.
        let mut shared = self.autocovariances(size);
        let mut variance = shared.remove(0);
        let mut change = shared.clone();
        change.resize(size + values.len(), 0.0);
        let mut state = vec![0.0; size + values.len()];
        let mut weight = -1.0 / variance;
        let mut product = 1.0;
        let mut log_variances = 0.0;
        errors.reserve(values.len());
        for (at, value) in values.iter().enumerate() {
            let error = value - mean - state[at];
            errors.push(error / variance.sqrt());
            product *= variance;
            if product > 1e100 {
                (product, log_variances) = (1.0, log_variances + product.ln());
            }
            state[at + size] = continuation(&ar, &state[..at + size]);
            change[at + size] = continuation(&ar, &change[..at + size]);
            let lead = change[at];
            let precision = 1.0 / variance;
            let to_state = error * precision;
            let to_change = lead * precision;
            let to_shared = lead * weight;
            let windows = state[at + 1..].iter_mut().zip(&mut change[at + 1..]);
            for (shared, (state, change)) in shared.iter_mut().zip(windows) {
                let old_shared = *shared;
                let old_change = *change;
                *state += to_state * old_shared;
                *shared += to_shared * old_change;
                *change -= to_change * old_shared;
            }
            variance += to_shared * lead;
            weight -= to_shared * to_shared / variance;
        }
        log_variances + product.ln()
    }
}
