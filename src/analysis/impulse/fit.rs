//! Checks a panel, chooses the lags, runs the model and assembles the report.

use serde::Serialize;

use super::season::{Adjusted, adjust};
use super::{Band, Check, Drifting, Impulse, LagScore, NoResponse, Pair, Panel, Parameter, Prior, RecursiveResidual};
use crate::analysis::{Outcome, Progress, Reason};
use crate::methods::stats::extent;
use crate::methods::timeseries::{Terms, adf};
use crate::methods::tvp_var::constant::{Var, lag_table, levels_matter, recursive_residuals};
use crate::methods::tvp_var::{Block, Data, Failure, Posterior, estimate};

pub const MOST_LAGS: usize = 6;
const FEWEST_PERIODS: usize = 24;
/// With fewer periods for each coefficient of an equation, the result would only echo the prior.
const PERIODS_TO_A_COEFFICIENT: usize = 3;
const SPARE_PERIODS: usize = 6;
const TRACE_POINTS: usize = 200;
const RISES_SHOWN: usize = 3;
/// A span this many times what the model needs is checked in thirds rather than halves.
const LONG_SPAN: usize = 8;
/// A variable whose range is less than this stands still.
const NO_RANGE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Settings {
    /// None leaves it to Schwarz's criterion.
    pub lags: Option<usize>,
    /// Kept, after a tenth as many are discarded.
    pub draws: usize,
    pub prior: Prior,
    /// Model the changes as they are, as the paper does: with their season, and without their levels.
    pub unadjusted: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { lags: None, draws: 10_000, prior: Prior::Learned, unadjusted: false }
    }
}

/// The data as the model will see them.
struct Design<'a> {
    panel: &'a Panel,
    data: Data,
    /// The coefficients that the season took.
    seasonal_terms: usize,
}

impl Design<'_> {
    fn needed(&self, lags: usize) -> usize {
        let coefficients = self.data.shape(lags).regressors();
        FEWEST_PERIODS.max(PERIODS_TO_A_COEFFICIENT * coefficients + SPARE_PERIODS.max(self.seasonal_terms))
    }

    fn check_length(&self, lags: usize) -> Result<(), NoResponse> {
        let needs = self.needed(lags);
        let has = self.data.usable(lags).len();
        let of_posts = self.panel.topic.is_some();
        if has < needs {
            Err(NoResponse::TooShort { needs, has, every: self.panel.every, of_posts, lags })
        } else {
            Ok(())
        }
    }

    fn check_variation(&self, lags: usize) -> Result<(), NoResponse> {
        let rows = self.data.usable(lags);
        for (variable, values) in self.panel.variables.iter().zip(&self.panel.values) {
            let (low, high) = extent(rows.iter().map(|&row| values[row]));
            if high - low < NO_RANGE {
                return Err(NoResponse::Constant(variable.clone(), self.panel.every));
            }
        }
        Var::fit(&self.data, &rows, lags).map(drop).ok_or(NoResponse::Collinear)
    }

    /// Every row of the table uses the same periods, so gaps limit how far it can go.
    fn lag_table(&self) -> Vec<LagScore> {
        let half = self.data.usable(1).len() / 2;
        let within_reach =
            |lags: &usize| self.data.usable(*lags).len() >= half.max(self.needed(*lags) + self.seasonal_terms);
        lag_table(&self.data, (1..=MOST_LAGS).take_while(within_reach).last().unwrap_or(1))
    }

    /// The model takes the season as known, so its bands must be widened by the degrees of freedom that it cost.
    fn widening(&self, lags: usize) -> f64 {
        let freedom = self.data.usable(lags).len() - self.data.shape(lags).regressors() - 1;
        (freedom as f64 / (freedom - self.seasonal_terms) as f64).sqrt()
    }

    /// On all the periods, and then on each part of them.
    fn checks(&self, pairs: &[Pair], lags: usize) -> Vec<Check> {
        let rows = self.data.usable(lags);
        let parts = if rows.len() >= LONG_SPAN * self.needed(lags) { 3 } else { 2 };
        let mut checks = Vec::new();
        for rows in std::iter::once(&rows[..]).chain(rows.chunks(rows.len().div_ceil(parts))) {
            let Some(var) = Var::fit(&self.data, rows, lags) else { continue };
            checks.extend(pairs.iter().map(|&pair| Check {
                first: self.panel.starts[rows[0]],
                last: self.panel.starts[rows[rows.len() - 1]],
                pair,
                band: var.next_response(pair.shock, pair.response).widened(self.widening(lags)),
            }));
        }
        checks
    }

    fn sample(&self, lags: usize, settings: Settings, progress: &Progress) -> Outcome<Posterior> {
        progress.begin((settings.draws + settings.draws / 10) / 100);
        let proceed = || {
            let (done, total) = progress.counts();
            progress.advance(usize::from(done < total));
            !progress.cancelled()
        };
        let mut posterior =
            estimate(&self.data, lags, settings.prior, settings.draws, &proceed).map_err(|failure| match failure {
                Failure::Cancelled => Reason::Cancelled,
                Failure::Breakdown => NoResponse::Breakdown.into(),
            })?;
        posterior.responses.widen(self.widening(lags));
        Ok(posterior)
    }
}

pub fn analyse(panel: &Panel, settings: Settings, progress: &Progress) -> Outcome<Impulse> {
    let Adjusted { data, season, terms } = adjust(panel, !settings.unadjusted);
    let mut design = Design { panel, data, seasonal_terms: terms };
    let first_lags = settings.lags.unwrap_or(1);
    if settings.unadjusted || design.check_length(first_lags).is_err() || !levels_matter(&design.data, first_lags) {
        design.data.levels.clear();
    }
    design.check_length(first_lags)?;
    let lag_table = design.lag_table();
    let lags = settings.lags.unwrap_or_else(|| chosen_lags(&lag_table));
    design.check_variation(lags)?;

    let posterior = design.sample(lags, settings, progress)?;
    let data = &design.data;
    let residuals = |variable| {
        let points = recursive_residuals(data, variable, lags).into_iter();
        points.map(|point| RecursiveResidual { row: point.row - lags, ..point }).collect()
    };
    let pairs = panel.pairs();
    let mut report = Impulse {
        series: panel.series.clone(),
        topic: panel.topic.clone(),
        every: panel.every,
        variables: panel.variables.clone(),
        target: panel.target(),
        findings: Vec::new(),
        prior: settings.prior,
        season,
        with_levels: !data.levels.is_empty(),
        lags,
        dates: panel.starts[lags..].into(),
        observed: data.usable(lags).len(),
        unit_roots: data.series.iter().map(|values| adf(values, Terms::Constant)).collect(),
        lag_table,
        recursive_residuals: (0..panel.variables.len()).map(residuals).collect(),
        draws: posterior.draws,
        converged: posterior.converged,
        parameters: parameters(data, lags, settings.prior, &posterior),
        volatility: posterior.volatility,
        responses: posterior.responses,
        largest_rises: largest_rises(&panel.values[panel.target()][lags..]),
        checks: design.checks(&pairs, lags),
    };
    report.findings = report.find(&pairs);
    Ok(report)
}

/// At least one, or nothing could follow anything.
fn chosen_lags(table: &[LagScore]) -> usize {
    table.iter().skip(1).min_by(|a, b| a.sc.total_cmp(&b.sc)).map_or(1, |best| best.lags)
}

/// In the order that `Shape` numbers them.
fn states(data: &Data, lags: usize) -> Vec<Drifting> {
    let variables = 0..data.series.len();
    let mut states = Vec::new();
    for of in variables.clone() {
        for lag in 1..=lags {
            states.extend(variables.clone().map(|on| Drifting::Lagged { of, on, lag }));
        }
        states.extend(data.levels.iter().map(|level| Drifting::OnLevel { of, on: level.variable }));
    }
    states.extend(variables.clone().flat_map(|of| (0..of).map(move |with| Drifting::Simultaneous { of, with })));
    states.extend(variables.map(|of| Drifting::Volatility { of }));
    states
}

fn parameters(data: &Data, lags: usize, prior: Prior, posterior: &Posterior) -> Vec<Parameter> {
    let shape = data.shape(lags);
    let parameter = |(number, state)| {
        let block = shape.block(number);
        let name = match block {
            Block::Lagged => format!("sb{}", number + 1),
            Block::Simultaneous => format!("sa{}", number + 1 - shape.a(0, 0)),
            Block::Volatility => format!("sh{}", number + 1 - shape.h(0)),
        };
        let drift = prior.drift(block, data.rows() - lags);
        let spaced = posterior.chains[number].iter().step_by(posterior.draws.div_ceil(TRACE_POINTS));
        Parameter {
            name,
            state,
            posterior: posterior.summaries[number],
            prior: Band { mean: drift.mean(), low: drift.quantile(0.025), high: drift.quantile(0.975) },
            trace: spaced.map(|&draw| draw as f32).collect(),
        }
    };
    states(data, lags).into_iter().enumerate().map(parameter).collect()
}

fn largest_rises(changes: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..changes.len()).filter(|&place| changes[place].is_finite()).collect();
    places.sort_by(|&a, &b| changes[b].total_cmp(&changes[a]));
    places.truncate(RISES_SHOWN);
    places.sort_unstable();
    places
}
