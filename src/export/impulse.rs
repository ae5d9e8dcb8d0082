//! Impulse responses and their diagnostics as tables.

use super::{Cell, Table};
use crate::analysis::impulse::{Band, Impulse, LagScore};
use crate::row;

pub const RESPONSE_FIELDS: [&str; 7] = ["date", "shock", "response", "horizon", "mean", "low", "high"];

fn band_cells(band: Band) -> Vec<Cell> {
    [band.mean, band.low, band.high].map(|value| Cell::Number(value, 4)).into()
}

/// Under `RESPONSE_FIELDS`: every horizon of the given pairs at the given places in the report's dates.
pub fn response_rows<'a>(
    report: &'a Impulse,
    dates: &'a [usize],
    pairs: &'a [(usize, usize)],
) -> impl Iterator<Item = Vec<Cell>> + 'a {
    let cases = dates.iter().flat_map(move |&date| pairs.iter().map(move |&pair| (date, pair)));
    cases.flat_map(move |(date, (shock, response))| {
        report.responses.at(date, shock, response).iter().enumerate().map(move |(horizon, &band)| {
            let names = &report.variables;
            [row![report.dates[date], &names[shock], &names[response], horizon], band_cells(band)].concat()
        })
    })
}

pub fn unit_roots_table(report: &Impulse) -> Table {
    let rows = report.variables.iter().zip(&report.unit_roots).map(|(name, test)| {
        let verdict =
            test.map_or("too short", |test| if test.p_value < 0.05 { "stationary" } else { "may not be stationary" });
        let (statistic, p) = test.map(|test| (Cell::Number(test.statistic, 2), Cell::Number(test.p_value, 4))).unzip();
        row![name, statistic, p, test.map(|test| test.lags), verdict]
    });
    Table::new(["variable", "adf", "p", "lags", "verdict"], rows)
}

pub fn lag_table(report: &Impulse) -> Table {
    type Criterion = fn(&LagScore) -> f64;
    let criteria: [(&str, Criterion); 4] =
        [("FPE", |score| score.fpe), ("AIC", |score| score.aic), ("SC", |score| score.sc), ("HQ", |score| score.hq)];
    let rows = report.lag_table.iter().map(|score| {
        let best = criteria.iter().filter(|(_, of)| report.lag_table.iter().all(|other| of(score) <= of(other)));
        let best = best.map(|criterion| criterion.0).collect::<Vec<_>>().join(" ");
        let [aic, sc, hq] = [score.aic, score.sc, score.hq].map(|value| Cell::Number(value, 3));
        let (likelihood, lr) = (Cell::Number(score.log_likelihood, 2), score.lr.map(|lr| Cell::Number(lr, 2)));
        row![score.lags, likelihood, lr, Cell::Price(score.fpe), aic, sc, hq, best]
    });
    Table::new(["lags", "logl", "lr", "fpe", "aic", "sc", "hq", "best_by"], rows)
}

pub fn residuals_table(report: &Impulse) -> Table {
    let rows = report.variables.iter().zip(&report.recursive_residuals).flat_map(|(name, points)| {
        points.iter().map(move |point| {
            row![report.dates[point.row], name, Cell::Number(point.residual, 4), Cell::Number(point.error, 4)]
        })
    });
    Table::new(["date", "variable", "residual", "standard_error"], rows)
}

pub fn parameters_table(report: &Impulse) -> Table {
    let rows = report.parameters.iter().map(|parameter| {
        let posterior = parameter.posterior;
        let checks = row![
            Cell::Number(posterior.deviation, 4),
            Cell::Number(posterior.geweke, 3),
            Cell::Number(posterior.inefficiency, 1)
        ];
        [
            row![&parameter.name],
            band_cells(posterior.band),
            checks,
            band_cells(parameter.prior),
            row![&parameter.meaning],
        ]
        .concat()
    });
    Table::new(
        [
            "parameter",
            "mean",
            "low",
            "high",
            "sd",
            "geweke",
            "inefficiency",
            "prior_mean",
            "prior_low",
            "prior_high",
            "drift_of",
        ],
        rows,
    )
}

pub fn traces_table(report: &Impulse) -> Table {
    let points = report.parameters.first().map_or(0, |parameter| parameter.trace.len());
    let rows = (0..points).map(|point| {
        let values = report.parameters.iter().map(|parameter| Cell::Number(parameter.trace[point].into(), 4));
        [Cell::from(point * report.draws.div_ceil(points) + 1)].into_iter().chain(values).collect()
    });
    Table::new(["draw"].into_iter().chain(report.parameters.iter().map(|parameter| parameter.name.as_str())), rows)
}

pub fn volatility_table(report: &Impulse) -> Table {
    let rows = report.variables.iter().zip(&report.volatility).flat_map(|(name, path)| {
        report.dates.iter().zip(path).map(move |(&date, &band)| [row![date, name], band_cells(band)].concat())
    });
    Table::new(["date", "variable", "mean", "low", "high"], rows)
}

/// The constant VAR's response one period after a shock.
pub fn checks_table(report: &Impulse) -> Table {
    let rows = report.checks.iter().map(|check| {
        let names = &report.variables;
        [row![check.first, check.last, &names[check.shock], &names[check.response]], band_cells(check.band)].concat()
    });
    Table::new(["from", "to", "shock", "response", "mean", "low", "high"], rows)
}
