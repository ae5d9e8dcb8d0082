//! Impulse responses and their diagnostics as tables.

use super::table::Tabulation;
use super::{Cell, Column, Table, Tone, column};
use crate::analysis::impulse::{Band, Impulse, LagScore, Pair, SHOWN_HORIZONS};
use crate::catalogue::{calendar, label};
use crate::row;
use crate::wording::impulse as wording;

const MEAN: Column = column!("mean", impulse_mean);
const SHOCK: Column = column!("shock", impulse_shock);
const RESPONSE: Column = column!("response", impulse_response);
const VARIABLE: Column = column!("variable", impulse_variable);
const LAGS: Column = column!("lags", impulse_lags);
/// The columns of `parameters_table` that a narrow window does without.
pub const PARAMETER_DETAILS: [Column; 3] = [
    column!("prior_low", impulse_prior_low),
    column!("prior_high", impulse_prior_high),
    column!("drift_of", impulse_drift_of),
];
pub const RESPONSE_COLUMNS: [Column; 7] =
    [column!(date), SHOCK, RESPONSE, column!(horizon), MEAN, column!(low), column!(high)];

fn figure(value: f64) -> Cell {
    Cell::Number(value, 4)
}

fn with_band<R>(table: Tabulation<R>, band: fn(&R) -> Band) -> Tabulation<R> {
    table
        .column(MEAN, |record| figure(band(record).mean))
        .column(column!(low), |record| figure(band(record).low))
        .column(column!(high), |record| figure(band(record).high))
}

/// Under `RESPONSE_COLUMNS`: every horizon of the given pairs at the given places in the report's dates.
pub fn response_rows<'a>(
    report: &'a Impulse,
    dates: &'a [usize],
    pairs: &'a [Pair],
) -> impl Iterator<Item = Vec<Cell>> + 'a {
    let cases = dates.iter().flat_map(move |&date| pairs.iter().map(move |&pair| (date, pair)));
    cases.flat_map(move |(date, pair)| {
        let [shock, response] = [pair.shock, pair.response].map(|place| &report.variables[place].name);
        report.after(date, pair).iter().enumerate().map(move |(horizon, band)| {
            row![report.dates[date], shock, response, horizon, figure(band.mean), figure(band.low), figure(band.high)]
        })
    })
}

/// For reading: the change in the price some periods after a shock at each of the given places in the report's dates.
pub fn summary_table(report: &Impulse, dates: &[usize]) -> Table {
    let pairs = report.pairs();
    let name = |place: usize| wording::variable(&report.variables[place]);
    let cases = Table::of(dates.iter().flat_map(|&date| pairs.iter().map(move |&pair| (date, pair))))
        .column(column!(date), |&(date, _)| calendar::period(report.every, report.dates[date]))
        .column(column!("shock", impulse_rise_in), |(_, pair)| name(pair.shock))
        .column(column!("response", impulse_change_in), |(_, pair)| name(pair.response));
    let with_horizon = |cases: Tabulation<(usize, Pair)>, horizon: usize| {
        let column = Column::named(calendar::span(report.every, horizon));
        cases.column(column, |&(date, pair)| Cell::Change(report.after(date, pair)[horizon].mean.exp_m1()))
    };
    SHOWN_HORIZONS.into_iter().fold(cases, with_horizon).done()
}

pub fn unit_roots_table(report: &Impulse) -> Table {
    let verdict = |p_value: Option<f64>| match p_value {
        None => Cell::Term("too short", label!(impulse_untested), Tone::Plain),
        Some(..0.05) => Cell::Term("stationary", label!(impulse_stationary), Tone::Plain),
        Some(_) => Cell::Term("may not be stationary", label!(impulse_not_stationary), Tone::Warning),
    };
    Table::of(report.variables.iter().zip(&report.unit_roots))
        .column(VARIABLE, |(variable, _)| variable.name.clone())
        .column(Column::named("adf"), |(_, test)| test.map(|test| Cell::Number(test.statistic, 2)))
        .column(Column::named("p"), |(_, test)| test.map(|test| figure(test.p_value)))
        .column(LAGS, |(_, test)| test.map(|test| test.lags))
        .column(column!("verdict", impulse_verdict), |(_, test)| verdict(test.map(|test| test.p_value)))
        .done()
}

/// The criteria by which a row of the lag table is best.
fn best_by(score: &LagScore, table: &[LagScore]) -> String {
    let criteria = |score: &LagScore| [score.fpe, score.aic, score.sc, score.hq];
    let is_best = |place: usize| table.iter().all(|other| criteria(score)[place] <= criteria(other)[place]);
    let names = ["FPE", "AIC", "SC", "HQ"].into_iter().enumerate();
    names.filter_map(|(place, name)| is_best(place).then_some(name)).collect::<Vec<_>>().join(" ")
}

pub fn lag_table(report: &Impulse) -> Table {
    Table::of(&report.lag_table)
        .column(LAGS, |score| score.lags)
        .column(Column::named("logl"), |score| Cell::Number(score.log_likelihood, 2))
        .column(Column::named("lr"), |score| score.lr.map(|lr| Cell::Number(lr, 2)))
        .column(Column::named("fpe"), |score| Cell::Price(score.fpe))
        .column(Column::named("aic"), |score| Cell::Number(score.aic, 3))
        .column(Column::named("sc"), |score| Cell::Number(score.sc, 3))
        .column(Column::named("hq"), |score| Cell::Number(score.hq, 3))
        .column(column!("best_by", impulse_best_by), |score| best_by(score, &report.lag_table))
        .done()
}

pub fn residuals_table(report: &Impulse) -> Table {
    let each = report.variables.iter().zip(&report.recursive_residuals);
    Table::of(each.flat_map(|(variable, points)| points.iter().map(move |point| (variable, point))))
        .column(column!(date), |(_, point)| report.dates[point.row])
        .column(VARIABLE, |(variable, _)| variable.name.clone())
        .column(column!("residual", impulse_residual), |(_, point)| figure(point.residual))
        .column(column!("standard_error", impulse_standard_error), |(_, point)| figure(point.error))
        .done()
}

pub fn parameters_table(report: &Impulse) -> Table {
    let [prior_low, prior_high, drift_of] = PARAMETER_DETAILS;
    let named = Table::of(&report.parameters)
        .column(column!("parameter", impulse_parameter), |parameter| parameter.name.clone());
    with_band(named, |parameter| parameter.posterior.band)
        .column(column!("sd", impulse_deviation), |parameter| figure(parameter.posterior.deviation))
        .column(column!("geweke", impulse_geweke), |parameter| Cell::Number(parameter.posterior.geweke, 3))
        .column(column!("inefficiency", impulse_inefficiency), |parameter| {
            Cell::Number(parameter.posterior.inefficiency, 1)
        })
        .column(column!("prior_mean", impulse_prior_mean), |parameter| figure(parameter.prior.mean))
        .column(prior_low, |parameter| figure(parameter.prior.low))
        .column(prior_high, |parameter| figure(parameter.prior.high))
        .column(drift_of, |parameter| wording::state(report, parameter.state))
        .done()
}

pub fn traces_table(report: &Impulse) -> Table {
    let points = report.parameters.first().map_or(0, |parameter| parameter.trace.len());
    let mut table =
        Table::of(0..points).column(column!("draw", impulse_draw), |point| point * report.draws.div_ceil(points) + 1);
    for parameter in &report.parameters {
        table = table.column(Column::named(&parameter.name), |&point| figure(parameter.trace[point].into()));
    }
    table.done()
}

pub fn volatility_table(report: &Impulse) -> Table {
    let each = report.variables.iter().zip(&report.volatility);
    let points = each
        .flat_map(|(variable, path)| report.dates.iter().zip(path).map(move |(&date, &band)| (date, variable, band)));
    let named = Table::of(points)
        .column(column!(date), |&(date, ..)| date)
        .column(VARIABLE, |(_, variable, _)| variable.name.clone());
    with_band(named, |&(.., band)| band).done()
}

/// The constant VAR's response one period after a shock.
pub fn checks_table(report: &Impulse) -> Table {
    let named = Table::of(&report.checks)
        .column(column!("from", impulse_from), |check| check.first)
        .column(column!("to", impulse_to), |check| check.last)
        .column(SHOCK, |check| report.variables[check.pair.shock].name.clone())
        .column(RESPONSE, |check| report.variables[check.pair.response].name.clone());
    with_band(named, |check| check.band).done()
}
