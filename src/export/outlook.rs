//! Outlooks, their records and their diagnostics as tables.

use super::{Cell, Column, Table, column};
use crate::analysis::outlook::{Diagnostics, Latest, Model, Outlook, Record, Scored, Settings, Step};
use crate::catalogue::{calendar, label, say};
use crate::market::{Day, Every, Summary, words};
use crate::row;
use crate::wording::outlook as wording;

/// One forecast, as a row of `outlook`, of `backtest outlook --detail` or of `outlook --issued`.
pub struct Row<'a> {
    pub series: &'a Summary,
    pub origin: Day,
    pub model: Model,
    pub step: Step,
    /// The latest price, and its date where that is known.
    pub latest: (f64, Option<Day>),
    /// Only in a table of scored forecasts.
    pub actual: Option<f64>,
}

impl<'a> Row<'a> {
    pub fn new(series: &'a Summary, origin: Day, model: Model, step: Step, latest: Latest) -> Row<'a> {
        Row { series, origin, model, step, latest: (latest.price, Some(latest.day)), actual: None }
    }

    pub fn all(series: &'a Summary, outlook: &Outlook, horizon: usize) -> Vec<Row<'a>> {
        let row = |&step| Row::new(series, outlook.origin, outlook.settings.model, step, outlook.latest);
        outlook.up_to(horizon).iter().map(row).collect()
    }

    pub fn issued(series: &'a Summary, scored: &Scored) -> Row<'a> {
        let Scored { origin, model, step, last, actual } = *scored;
        Row { series, origin, model, step, latest: (last, None), actual: Some(actual) }
    }
}

pub fn forecasts_table<'a>(rows: impl IntoIterator<Item = Row<'a>>, scored: bool) -> Table {
    Table::of(rows)
        .column(column!(series), |row| Cell::from(&row.series.name))
        .column(column!(product), |row| Cell::from(&row.series.key.product))
        .column(column!(origin), |row| row.origin)
        .column(column!(model), |row| row.model.name())
        .column(column!(horizon), |row| row.step.horizon)
        .column(column!(period), |row| row.step.period)
        .column(column!(forecast), |row| Cell::Price(row.step.forecast))
        .column(column!("low80", outlook_column_low80), |row| Cell::Price(row.step.low80))
        .column(column!("high80", outlook_column_high80), |row| Cell::Price(row.step.high80))
        .column(column!("low95", outlook_column_low95), |row| Cell::Price(row.step.low95))
        .column(column!("high95", outlook_column_high95), |row| Cell::Price(row.step.high95))
        .column_if(scored, column!(actual), |row| row.actual.map(Cell::Price))
        .column(column!("latest", outlook_column_latest), |row| Cell::Price(row.latest.0))
        .column(column!("latest_date", outlook_column_latest_date), |row| row.latest.1)
        .column(column!(change), |row| Cell::Change(row.step.forecast / row.latest.0 - 1.0))
        .column(column!(market), |row| Cell::from(&row.series.key.market))
        .column(column!(region), |row| Cell::from(&row.series.region))
        .done()
}

/// Many series' forecasts, for people.
pub fn readable_table<'a>(rows: impl IntoIterator<Item = Row<'a>>, every: Every) -> Table {
    Table::of(rows)
        .column(column!(series), |row| Cell::from(&row.series.name))
        .column(column!("latest", outlook_column_latest), |row| Cell::Price(row.latest.0))
        .column(column!("latest_date", outlook_column_latest_date), |row| {
            row.latest.1.map(|day| calendar::period(row.series.key.every, day))
        })
        .column(period_column(every), |row| calendar::period(every, row.step.period))
        .column(column!(forecast), |row| Cell::Price(row.step.forecast))
        .column(column!(change), |row| Cell::Change(row.step.forecast / row.latest.0 - 1.0))
        .column(column!("band80", outlook_column_band80), |row| wording::band(row.step.low80, row.step.high80))
        .done()
}

pub fn period_column(every: Every) -> Column {
    match every {
        Every::Month => column!("period", outlook_column_month),
        _ => column!("period", outlook_column_week),
    }
}

/// One series' periods up to `horizon`, for people.
pub fn steps_table(outlook: &Outlook, horizon: usize) -> Table {
    let every = outlook.settings.every;
    let band80 = |step: Option<&Step>| match step {
        Some(step) => wording::band(step.low80, step.high80),
        None => say!(outlook_cell_out_of_season),
    };
    Table::of((1..=horizon).map(|horizon| (outlook.period(horizon), outlook.step(horizon))))
        .column(period_column(every), |&(period, _)| calendar::period(every, period))
        .column(column!(forecast), |(_, step)| step.map(|step| Cell::Price(step.forecast)))
        .column(column!(change), |(_, step)| step.map(|step| Cell::Change(outlook.latest.change_to(step))))
        .column(column!("band80", outlook_column_band80), |&(_, step)| band80(step))
        .column(column!("band95", outlook_column_band95), |(_, step)| {
            step.map(|step| wording::band(step.low95, step.high95))
        })
        .done()
}

/// Every model's mean absolute log error, over all horizons and at each. RMSE is in one series' currency, so it
/// is given only for a single one; bands are known for the chosen model only.
pub fn scores_table(record: &Record, chosen: Model, horizon: usize, single: bool) -> Table {
    let all = record.up_to(horizon);
    let of_bands = |share: f64| move |&model: &Model| (model == chosen).then_some(Cell::Percent(share));
    let mut table = Table::of(Model::ALL.into_iter().filter(|&model| all.of(model).count > 0))
        .column(column!(model), |model| model.name())
        .column(column!("forecasts", outlook_column_forecasts), |&model| all.of(model).count)
        .column(column!("error", outlook_column_error), |&model| Cell::Number(all.of(model).mean(), 3))
        .column(column!("held80", outlook_column_held80), of_bands(all.coverage()[0]))
        .column(column!("held95", outlook_column_held95), of_bands(all.coverage()[1]))
        .column_if(single, column!("rmse", outlook_column_rmse), |&model| Cell::Price(all.of(model).rmse()));
    for step in 0..horizon {
        let error = |&model: &Model| record.horizons.get(step).map(|score| Cell::Number(score.of(model).mean(), 3));
        table = table.column(Column::named(format!("h{}", step + 1)), error);
    }
    table
        .column(column!("below80", outlook_column_below80), of_bands(all.misses()[0]))
        .column(column!("above80", outlook_column_above80), of_bands(all.misses()[1]))
        .done()
}

/// One series' models side by side, for people.
pub fn models_table(diagnostics: &Diagnostics, every: Every, horizon: usize) -> Table {
    let all = diagnostics.record.up_to(horizon);
    let first = diagnostics.record.up_to(1);
    let last_test = diagnostics.last_test.up_to(Settings::USUAL_HORIZON);
    let per_cent = |error: f64| Cell::Number(100.0 * error, 1);
    Table::of(Model::ALL)
        .column(column!(model), |&model| wording::model(model, every))
        .column(column!("error_pct", outlook_column_off_by), |&model| per_cent(all.of(model).mean()))
        .column(column!("h1_pct", outlook_column_one_ahead), |&model| per_cent(first.of(model).mean()))
        .column(column!("rmse", outlook_column_rmse), |&model| Cell::Price(all.of(model).rmse()))
        .column(column!("last_rmse", outlook_column_last_six), |&model| Cell::Price(last_test.of(model).rmse()))
        .done()
}

pub fn stationarity_table(diagnostics: &Diagnostics) -> Table {
    // KPSS's table of critical values ends at these.
    let kpss_p = |p: f64| match p {
        _ if p <= 0.010_001 => "<0.01".into(),
        _ if p >= 0.099_999 => ">0.10".into(),
        _ => words::number(p, 3),
    };
    Table::of([(label!(outlook_log_prices), diagnostics.levels), (label!(outlook_their_changes), diagnostics.changes)])
        .column(column!("tested", outlook_column_tested), |&(name, _)| name)
        .column(Column::named("ADF"), |(_, tests)| tests.adf.map(|adf| Cell::Number(adf.statistic, 2)))
        .column(Column::named("ADF p"), |(_, tests)| tests.adf.map(|adf| Cell::Number(adf.p_value, 3)))
        .column(Column::named("KPSS"), |(_, tests)| tests.kpss.map(|kpss| Cell::Number(kpss.statistic, 2)))
        .column(Column::named("KPSS p"), |(_, tests)| tests.kpss.map(|kpss| kpss_p(kpss.p_value)))
        .column(column!("verdict", outlook_column_verdict), |(_, tests)| wording::stationarity(tests))
        .done()
}

pub fn correlations_table(diagnostics: &Diagnostics) -> Table {
    let lags = diagnostics.acf.iter().zip(&diagnostics.pacf).enumerate().skip(1);
    let rows = lags.map(|(lag, (&acf, &pacf))| row![lag, Cell::Number(acf, 2), Cell::Number(pacf, 2)]);
    Table::new([column!("lag", outlook_column_lag), Column::named("acf"), Column::named("pacf")], rows)
}

/// The mean is the trend times the season times the remainder.
pub fn decomposition_table<'a>(all: impl IntoIterator<Item = (&'a Summary, &'a Diagnostics)>, every: Every) -> Table {
    let parts = |(series, diagnostics): (&'a Summary, &Diagnostics)| {
        diagnostics.parts(every).into_iter().map(move |part| (series, part))
    };
    Table::of(all.into_iter().flat_map(parts))
        .column(column!(series), |(series, _)| Cell::from(&series.name))
        .column(column!(period), |(_, part)| part.period)
        .column(column!("mean", outlook_column_mean), |(_, part)| Cell::Price(part.mean))
        .column(column!("trend", outlook_column_trend), |(_, part)| Cell::Price(part.trend))
        .column(column!("season", outlook_column_season), |(_, part)| Cell::Number(part.season, 3))
        .column(column!("remainder", outlook_column_remainder), |(_, part)| Cell::Number(part.remainder, 3))
        .column(column!(market), |(series, _)| Cell::from(&series.key.market))
        .column(column!(region), |(series, _)| Cell::from(&series.region))
        .done()
}
