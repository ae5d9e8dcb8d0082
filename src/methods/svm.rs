//! Support vector machines on libsvm-rs, kept as plain values that can be stored.

use libsvm_rs::train::svm_train;
use libsvm_rs::{KernelType, SvmModel, SvmNode, SvmParameter, SvmProblem, SvmType, check_parameter};
use serde::{Deserialize, Serialize};

use super::classify::{FitError, Rows};

/// The columns of a sparse row that are not zero, in rising order, with their values.
pub type Sparse = Vec<(u32, f64)>;

pub fn sparse(row: &[f64]) -> Sparse {
    (0..).zip(row.iter().copied()).filter(|&(_, value)| value != 0.0).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kernel {
    Linear,
    /// `exp(-gamma |a - b|^2)`
    Rbf {
        gamma: f64,
    },
}

/// Support vectors filed by column, so that a row meets only the values that it shares with them.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Support {
    kernel: Kernel,
    columns: Vec<Vec<(u32, f64)>>,
    squares: Vec<f64>,
}

impl Support {
    fn of(model: &SvmModel, kernel: Kernel) -> Support {
        let width = model.sv.iter().filter_map(|vector| vector.last()).map(|node| node.index as usize).max();
        let mut columns = vec![Vec::new(); width.unwrap_or(0)];
        for (number, vector) in (0..).zip(&model.sv) {
            vector.iter().for_each(|node| columns[node.index as usize - 1].push((number, node.value)));
        }
        let squares = model.sv.iter().map(|vector| libsvm_rs::kernel::dot(vector, vector)).collect();
        Support { kernel, columns, squares }
    }

    /// The kernel of `row` with each support vector.
    fn likeness(&self, row: &[(u32, f64)]) -> Vec<f64> {
        let mut products = vec![0.0; self.squares.len()];
        for &(column, value) in row {
            for &(number, other) in self.columns.get(column as usize).into_iter().flatten() {
                products[number as usize] += value * other;
            }
        }
        if let Kernel::Rbf { gamma } = self.kernel {
            let square: f64 = row.iter().map(|(_, value)| value * value).sum();
            for (product, other) in products.iter_mut().zip(&self.squares) {
                *product = (-gamma * (square + other - 2.0 * *product)).exp();
            }
        }
        products
    }
}

fn solve(rows: &[Sparse], labels: Vec<f64>, kernel: Kernel, settings: SvmParameter) -> Result<SvmModel, FitError> {
    if !rows.iter().flatten().map(|(_, value)| value).chain(&labels).all(|value| value.is_finite()) {
        return Err(FitError::of("a value is missing or infinite"));
    }
    let settings = match kernel {
        Kernel::Linear => SvmParameter { kernel_type: KernelType::Linear, ..settings },
        Kernel::Rbf { gamma } => SvmParameter { kernel_type: KernelType::Rbf, gamma, ..settings },
    };
    let nodes = |row: &Sparse| row.iter().map(|&(column, value)| SvmNode { index: column as i32 + 1, value }).collect();
    let problem = SvmProblem { labels, instances: rows.iter().map(nodes).collect() };
    check_parameter(&problem, &settings).map_err(FitError::of)?;
    libsvm_rs::set_quiet(true);
    Ok(svm_train(&problem, &settings))
}

/// The boundary between two classes. Its margin is positive on the side of `high`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Boundary {
    low: usize,
    high: usize,
    weights: Vec<(u32, f64)>,
    offset: f64,
}

/// A classifier, one class against another for every pair. It gives margins, not probabilities: libsvm's own
/// differ from run to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Svc {
    support: Support,
    boundaries: Vec<Boundary>,
    /// Whether each class occurred in training.
    seen: Vec<bool>,
}

impl Svc {
    /// `labels` run from 0 to `classes` - 1.
    pub fn fit(rows: &Rows, labels: &[usize], classes: usize, kernel: Kernel, c: f64) -> Result<Svc, FitError> {
        Svc::fit_sparse(&rows.iter().map(sparse).collect::<Vec<_>>(), labels, classes, kernel, c)
    }

    pub fn fit_sparse(
        rows: &[Sparse],
        labels: &[usize],
        classes: usize,
        kernel: Kernel,
        c: f64,
    ) -> Result<Svc, FitError> {
        let settings = SvmParameter { svm_type: SvmType::CSvc, c, ..SvmParameter::default() };
        let model = solve(rows, labels.iter().map(|&label| label as f64).collect(), kernel, settings)?;
        let vectors = |class: usize| {
            let start: usize = model.n_sv[..class].iter().sum();
            start..start + model.n_sv[class]
        };
        // libsvm numbers classes as it meets them, and its margin favours the first of a pair.
        let pairs = (0..model.nr_class).flat_map(|i| (i + 1..model.nr_class).map(move |j| (i, j)));
        let boundaries = pairs.zip(&model.rho).map(|((i, j), rho)| {
            let first = model.label[i] as usize;
            let second = model.label[j] as usize;
            let sign = if first > second { 1.0 } else { -1.0 };
            let own = vectors(i).map(|at| (at as u32, sign * model.sv_coef[j - 1][at]));
            let other = vectors(j).map(|at| (at as u32, sign * model.sv_coef[i][at]));
            let weights = own.chain(other).filter(|&(_, weight)| weight != 0.0).collect();
            Boundary { low: first.min(second), high: first.max(second), weights, offset: -sign * rho }
        });
        let seen = (0..classes).map(|class| labels.contains(&class)).collect();
        Ok(Svc { support: Support::of(&model, kernel), boundaries: boundaries.collect(), seen })
    }

    /// A score for each class; the highest wins. With two classes the second is the decision value and the
    /// first its negative. With more they are votes, with margins to break ties, as scikit-learn gives them.
    pub fn scores_sparse(&self, row: &[(u32, f64)]) -> Vec<f64> {
        let likeness = self.support.likeness(row);
        let mut votes: Vec<f64> = self.seen.iter().map(|&seen| if seen { 0.0 } else { -1.0 }).collect();
        let mut margins = vec![0.0; votes.len()];
        for Boundary { low, high, weights, offset } in &self.boundaries {
            let margin = weights.iter().map(|&(at, weight)| weight * likeness[at as usize]).sum::<f64>() + offset;
            votes[*if margin > 0.0 { high } else { low }] += 1.0;
            margins[*high] += margin;
            margins[*low] -= margin;
        }
        if self.seen == [true, true] {
            return margins;
        }
        votes.iter().zip(margins).map(|(votes, margin)| votes + margin / (3.0 * (margin.abs() + 1.0))).collect()
    }

    pub fn scores(&self, row: &[f64]) -> Vec<f64> {
        self.scores_sparse(&sparse(row))
    }
}

/// Epsilon-insensitive regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Svr {
    support: Support,
    weights: Vec<f64>,
    offset: f64,
}

impl Svr {
    pub fn fit(rows: &Rows, targets: &[f64], kernel: Kernel, c: f64, epsilon: f64) -> Result<Svr, FitError> {
        let settings = SvmParameter { svm_type: SvmType::EpsilonSvr, c, p: epsilon, ..SvmParameter::default() };
        let model = solve(&rows.iter().map(sparse).collect::<Vec<_>>(), targets.to_vec(), kernel, settings)?;
        Ok(Svr { support: Support::of(&model, kernel), weights: model.sv_coef.concat(), offset: -model.rho[0] })
    }

    pub fn predict(&self, row: &[f64]) -> f64 {
        super::least_squares::dot(&self.weights, &self.support.likeness(&sparse(row))) + self.offset
    }
}
