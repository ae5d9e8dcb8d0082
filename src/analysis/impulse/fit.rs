//! Checks a panel, chooses the lags, runs the model and assembles the report.

use serde::Serialize;

use super::report::pairs;
use super::{Band, Check, Impulse, LagScore, Panel, Parameter, Prior, RecursiveResidual};
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::Every;
use crate::methods::stats::extent;
use crate::methods::timeseries::{Terms, adf};
use crate::methods::tvp_var::constant::{Var, lag_table, recursive_residuals, usable};
use crate::methods::tvp_var::{Block, Posterior, Shape, estimate};

pub const MOST_LAGS: usize = 6;
const FEWEST_PERIODS: usize = 24;
const TRACE_POINTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Settings {
    /// None leaves it to Schwarz's criterion.
    pub lags: Option<usize>,
    /// Kept, after a tenth as many are discarded.
    pub draws: usize,
    pub prior: Prior,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { lags: None, draws: 10_000, prior: Prior::Learned }
    }
}

/// Fewer than three periods for each coefficient of an equation would only echo the prior.
fn needed(panel: &Panel, lags: usize) -> usize {
    FEWEST_PERIODS.max(3 * panel.variables.len() * lags + 6)
}

fn usable_rows(panel: &Panel, lags: usize) -> Vec<usize> {
    usable(&panel.values, 0..panel.starts.len(), lags)
}

fn check_length(panel: &Panel, lags: usize) -> Outcome<()> {
    let (needs, has, every) = (needed(panel, lags), usable_rows(panel, lags).len(), panel.every);
    let what = if panel.topic.is_some() { "posts and prices" } else { "prices of every series" };
    let advice = if lags > 1 {
        "; try fewer lags"
    } else if every == Every::Month {
        "; try by week"
    } else {
        ""
    };
    if has < needs {
        Err(Reason::Prose(format!("needs {needs} {every}s with {what}, has {has}{advice}")))
    } else {
        Ok(())
    }
}

pub fn analyse(panel: &Panel, settings: Settings, progress: &Progress) -> Outcome<Impulse> {
    check_length(panel, settings.lags.unwrap_or(1))?;
    // Every row of the table uses the same periods, so gaps limit how far it can go.
    let reach =
        |lags: &usize| usable_rows(panel, *lags).len() >= needed(panel, *lags).max(usable_rows(panel, 1).len() / 2);
    let table = lag_table(&panel.values, (1..=MOST_LAGS).take_while(reach).last().unwrap_or(1));
    let lags = settings.lags.unwrap_or_else(|| chosen_lags(&table));
    check_variation(panel, lags)?;

    progress.begin((settings.draws + settings.draws / 10) / 100);
    let proceed = || {
        let (done, total) = progress.counts();
        progress.advance(usize::from(done < total));
        !progress.cancelled()
    };
    let posterior = estimate(&panel.values, lags, settings.prior, settings.draws, &proceed);
    let posterior = posterior.map_err(|failure| Reason::Prose(failure.to_string()))?;
    let residuals = |variable| {
        let points = recursive_residuals(&panel.values, variable, lags).into_iter();
        points.map(|point| RecursiveResidual { row: point.row - lags, ..point }).collect()
    };
    Ok(Impulse {
        series: panel.series.clone(),
        topic: panel.topic.clone(),
        every: panel.every,
        variables: panel.variables.clone(),
        target: panel.target(),
        prior: settings.prior,
        lags,
        dates: panel.starts[lags..].into(),
        observed: usable_rows(panel, lags).len(),
        unit_roots: panel.values.iter().map(|values| adf(values, Terms::Constant)).collect(),
        lag_table: table,
        recursive_residuals: (0..panel.variables.len()).map(residuals).collect(),
        draws: posterior.draws,
        converged: posterior.converged,
        parameters: parameters(panel, lags, settings.prior, &posterior),
        volatility: posterior.volatility,
        responses: posterior.responses,
        largest_rises: largest_rises(&panel.values[panel.target()][lags..]),
        checks: checks(panel, lags),
    })
}

/// At least one, or nothing could follow anything.
fn chosen_lags(table: &[LagScore]) -> usize {
    table.iter().skip(1).min_by(|a, b| a.sc.total_cmp(&b.sc)).map_or(1, |best| best.lags)
}

fn check_variation(panel: &Panel, lags: usize) -> Outcome<()> {
    let rows = usable_rows(panel, lags);
    for (name, values) in panel.variables.iter().zip(&panel.values) {
        let (low, high) = extent(rows.iter().map(|&row| values[row]));
        if high - low < 1e-9 {
            return Err(Reason::Prose(format!(
                "{name} is the same in every {}, so nothing can be said to follow it",
                panel.every
            )));
        }
    }
    let collinear = || Reason::new("one of the series repeats another, so their effects cannot be told apart");
    Var::fit(&panel.values, &rows, lags).map(drop).ok_or_else(collinear)
}

fn parameters(panel: &Panel, lags: usize, prior: Prior, posterior: &Posterior) -> Vec<Parameter> {
    let shape = Shape { variables: panel.variables.len(), lags };
    let names = &panel.variables;
    let mut meanings = vec![String::new(); shape.states()];
    for (row, name) in names.iter().enumerate() {
        meanings[shape.h(row)] = format!("volatility of {name}");
        for (column, other) in names.iter().enumerate() {
            (1..=lags).for_each(|lag| meanings[shape.b(row, lag, column)] = format!("{name} on {other}, lag {lag}"));
            if column < row {
                meanings[shape.a(row, column)] = format!("{name} with {other}");
            }
        }
    }
    let parameter = |(state, meaning)| {
        let block = shape.block(state);
        let name = match block {
            Block::Lagged => format!("sb{}", state + 1),
            Block::Simultaneous => format!("sa{}", state + 1 - shape.a(0, 0)),
            Block::Volatility => format!("sh{}", state + 1 - shape.h(0)),
        };
        let drift = prior.drift(block, panel.starts.len() - lags);
        let spaced = posterior.chains[state].iter().step_by(posterior.draws.div_ceil(TRACE_POINTS));
        Parameter {
            name,
            meaning,
            posterior: posterior.summaries[state],
            prior: Band { mean: drift.mean(), low: drift.quantile(0.025), high: drift.quantile(0.975) },
            trace: spaced.map(|&draw| draw as f32).collect(),
        }
    };
    meanings.into_iter().enumerate().map(parameter).collect()
}

fn largest_rises(changes: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..changes.len()).filter(|&place| changes[place].is_finite()).collect();
    places.sort_by(|&a, &b| changes[b].total_cmp(&changes[a]));
    places.truncate(3);
    places.sort_unstable();
    places
}

/// On all the periods, and then on each half of them, or each third when they are many.
fn checks(panel: &Panel, lags: usize) -> Vec<Check> {
    let rows = usable_rows(panel, lags);
    let parts = if rows.len() >= 8 * needed(panel, lags) { 3 } else { 2 };
    let mut checks = Vec::new();
    for rows in std::iter::once(&rows[..]).chain(rows.chunks(rows.len().div_ceil(parts))) {
        let Some(var) = Var::fit(&panel.values, rows, lags) else { continue };
        let (first, last) = (panel.starts[rows[0]], panel.starts[rows[rows.len() - 1]]);
        let check =
            |(shock, response)| Check { first, last, shock, response, band: var.next_response(shock, response) };
        checks.extend(pairs(panel.variables.len(), panel.target(), panel.topic.is_none()).into_iter().map(check));
    }
    checks
}
