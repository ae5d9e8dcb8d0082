//! The ordinary VAR with an intercept: it chooses the lags, shows whether drift is needed, and checks the answer.

use std::f64::consts::TAU;

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Band, Data};
use crate::methods::least_squares::{Fit, LeastSquares};

/// A row of the lag table, as EViews defines it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LagScore {
    pub lags: usize,
    pub log_likelihood: f64,
    /// The likelihood ratio against one lag fewer, with Sims' correction.
    pub lr: Option<f64>,
    pub fpe: f64,
    pub aic: f64,
    pub sc: f64,
    pub hq: f64,
}

/// A one-step error of the VAR fitted to the rows before, and that fit's standard error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecursiveResidual {
    pub row: usize,
    pub residual: f64,
    pub error: f64,
}

/// Johansen's trace statistic at 5%, with a linear trend, for one level to five (MacKinnon, Haug and Michelis).
const TRACE_CRITICAL: [f64; 5] = [3.8415, 18.3985, 35.0116, 55.2459, 79.3422];

fn regressors(data: &Data, row: usize, lags: usize) -> Vec<f64> {
    data.regressors(row, lags).chain([1.0]).collect()
}

pub struct Var {
    equations: Vec<Fit>,
    /// The Cholesky factor of the residuals' sums of squares and products.
    root: DMatrix<f64>,
    /// The variable of each level.
    levels: Vec<usize>,
    rows: f64,
    freedom: f64,
}

impl Var {
    /// None when the rows are too few or the series collinear.
    pub fn fit(data: &Data, rows: &[usize], lags: usize) -> Option<Var> {
        let series = &data.series;
        let width = data.shape(lags).regressors() + 1;
        let freedom = rows.len().checked_sub(width).filter(|&freedom| freedom > series.len())?;
        let design: Vec<_> = rows.iter().map(|&row| regressors(data, row, lags)).collect();
        let equation = |values: &Vec<f64>| {
            let mut sums = LeastSquares::new(width);
            design.iter().zip(rows).for_each(|(regressors, &row)| sums.add(regressors, values[row]));
            sums.solve(0.0)
        };
        let equations: Vec<Fit> = series.iter().map(equation).collect::<Option<_>>()?;
        let residuals =
            DMatrix::from_fn(rows.len(), series.len(), |t, i| series[i][rows[t]] - equations[i].predict(&design[t]));
        let root = residuals.tr_mul(&residuals).cholesky()?.unpack();
        let levels = data.levels.iter().map(|level| level.variable).collect();
        Some(Var { equations, root, levels, rows: rows.len() as f64, freedom: freedom as f64 })
    }

    fn log_determinant(&self) -> f64 {
        self.root.diagonal().iter().map(|root| (root * root / self.rows).ln()).sum()
    }

    /// The response one period after a shock of one standard deviation. Its interval takes the shock as known.
    pub fn next_response(&self, shock: usize, response: usize) -> Band {
        let equation = &self.equations[response];
        let mut row: Vec<f64> = self.root.column(shock).iter().map(|root| root / self.freedom.sqrt()).collect();
        let levels: Vec<f64> = self.levels.iter().map(|&variable| row[variable]).collect();
        row.resize(equation.coefficients.len() - levels.len() - 1, 0.0);
        row.extend(levels.into_iter().chain([0.0]));
        let t = StudentsT::new(0.0, 1.0, self.freedom).map_or(f64::NAN, |t| t.inverse_cdf(0.975));
        let mean = equation.predict(&row);
        let reach = t * (equation.leverage(&row) * equation.rss / self.freedom).sqrt();
        Band { mean, low: mean - reach, high: mean + reach }
    }
}

/// Whether detrended levels help to explain the changes: Johansen's trace test of rank zero, with Reinsel and Ahn's
/// correction for short series.
pub fn levels_matter(data: &Data, lags: usize) -> bool {
    let rows = data.usable(lags);
    let trace = || {
        let with = Var::fit(data, &rows, lags)?;
        let without = Var::fit(&data.series.clone().into(), &rows, lags)?;
        Some(with.freedom * (without.log_determinant() - with.log_determinant()))
    };
    let critical = data.levels.len().checked_sub(1).and_then(|place| TRACE_CRITICAL.get(place));
    critical.is_some_and(|&critical| trace().is_some_and(|trace| trace > critical))
}

/// From no lags up to `most`, all on the same rows. It ends early where a model cannot be fitted.
pub fn lag_table(data: &Data, most: usize) -> Vec<LagScore> {
    let rows = data.usable(most);
    let count = rows.len() as f64;
    let variables = data.series.len() as f64;
    let mut previous = None;
    let score = |lags| {
        let var = Var::fit(data, &rows, lags)?;
        let log_determinant = var.log_determinant();
        let width = count - var.freedom;
        let log_likelihood = -count / 2.0 * (variables * (1.0 + TAU.ln()) + log_determinant);
        let penalised = |penalty: f64| (penalty * variables * width - 2.0 * log_likelihood) / count;
        Some(LagScore {
            lags,
            log_likelihood,
            lr: previous.replace(log_determinant).map(|previous| var.freedom * (previous - log_determinant)),
            fpe: ((count + width) / var.freedom).powf(variables) * log_determinant.exp(),
            aic: penalised(2.0),
            sc: penalised(count.ln()),
            hq: penalised(2.0 * count.ln().ln()),
        })
    };
    (0..=most).map_while(score).collect()
}

/// Of one equation. A stable model leaves about one in twenty beyond two standard errors.
pub fn recursive_residuals(data: &Data, equation: usize, lags: usize) -> Vec<RecursiveResidual> {
    let width = data.shape(lags).regressors() + 1;
    let mut sums = LeastSquares::new(width);
    let residual = |row: usize| {
        let regressors = regressors(data, row, lags);
        let value = data.series[equation][row];
        let before = sums.solve(0.0).filter(|fit| fit.rows >= width + 5);
        sums.add(&regressors, value);
        before.map(|fit| RecursiveResidual {
            row,
            residual: (value - fit.predict(&regressors)) / (1.0 + fit.leverage(&regressors)).sqrt(),
            error: (fit.rss / (fit.rows - width) as f64).sqrt(),
        })
    };
    data.usable(lags).into_iter().filter_map(residual).collect()
}
