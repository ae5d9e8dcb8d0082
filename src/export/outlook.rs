//! Outlooks, their records and their diagnostics as tables.

use super::{Cell, Table};
use crate::analysis::outlook::{Diagnostics, Model, Outlook, Record, Scored, Settings, Step};
use crate::market::{Day, Every, Summary, words};
use crate::row;

/// The fields of `outlook`, then `more`.
pub fn fields(more: &[&'static str]) -> Vec<&'static str> {
    [&["series", "product", "origin", "model", "horizon", "period"], &Step::PRICES[..], more].concat()
}

/// Under `fields`.
pub fn step_cells(series: &Summary, origin: Day, model: Model, step: &Step) -> Vec<Cell> {
    let start = row![&series.name, &series.key.product, origin, model.name(), step.horizon, step.period];
    [start, step.prices().map(Cell::Price).into()].concat()
}

/// "Oct 2024", or the week's first day.
fn period_cell(every: Every, period: Day) -> Cell {
    every.label(period).into()
}

/// For people: every period up to `horizon`, with its change from the latest complete mean.
pub fn steps_table(outlook: &Outlook, horizon: usize) -> Table {
    let (every, latest) = (outlook.settings.every, outlook.latest().map_or(f64::NAN, |(_, mean)| mean));
    let band = |low: f64, high: f64| format!("{} to {}", words::price(low), words::price(high));
    let rows = (1..=horizon).map(|horizon| {
        let period = period_cell(every, outlook.period(horizon));
        match outlook.steps.iter().find(|step| step.horizon == horizon) {
            Some(step) => row![
                period,
                Cell::Price(step.forecast),
                Cell::Change(step.forecast / latest - 1.0),
                band(step.low80, step.high80),
                band(step.low95, step.high95)
            ],
            None => row![period, Cell::Empty, Cell::Empty, "out of season", Cell::Empty],
        }
    });
    let first = if every == Every::Month { "month" } else { "week of" };
    Table::new([first, "forecast", "change", "80% band", "95% band"], rows)
}

/// Every model's mean absolute log error, over all horizons and at each. RMSE is in one series' currency, so it
/// is given only for a single one; bands are known for the chosen model only.
pub fn scores_table(record: &Record, settings: &Settings, horizon: usize, single: bool) -> Table {
    let all = record.up_to(horizon);
    let rows = Model::ALL.into_iter().filter(|&model| all.of(model).count > 0).map(|model| {
        let errors = all.of(model);
        let held = all.coverage(model).map(|share| (model == settings.model).then_some(Cell::Percent(share)));
        let mut cells = row![model.name(), errors.count, Cell::Number(errors.mean(), 3)];
        cells.extend(held.map(Cell::from));
        cells.push(single.then(|| Cell::Price(errors.rmse())).into());
        let at = |step: usize| record.0.get(step).map(|tally| Cell::Number(tally.of(model).mean(), 3));
        cells.extend((0..horizon).map(at).map(Cell::from));
        cells
    });
    let columns = ["model", "forecasts", "error", "held80", "held95", "rmse"].map(String::from);
    let table = Table::new(columns.into_iter().chain((1..=horizon).map(|step| format!("h{step}"))), rows);
    table.without(if single { &[][..] } else { &["rmse"] })
}

/// One series' models side by side, for people.
pub fn models_table(outlook: &Outlook, horizon: usize) -> Table {
    let (all, first) = (outlook.record.up_to(horizon), outlook.record.up_to(1));
    let last_test = outlook.last_test.up_to(Settings::USUAL_HORIZON);
    let rows = Model::ALL.into_iter().map(|model| {
        let weight = outlook.weights.iter().find(|(member, _)| *member == model);
        row![
            model.label(outlook.settings.every),
            Cell::Number(all.of(model).mean(), 3),
            Cell::Number(first.of(model).mean(), 3),
            Cell::Price(all.of(model).rmse()),
            Cell::Price(last_test.of(model).rmse()),
            weight.map(|&(_, weight)| Cell::Percent(weight))
        ]
    });
    Table::new(["model", "error", "1 ahead", "RMSE", "last 6", "weight"], rows)
}

pub const MODELS_KEY: &str = "Error is the mean absolute log error: 0.2 is about 20%. \"Last 6\" is the RMSE of the \
                              newest forecast with six outcomes. Weights are the default's.";

pub fn issued_table<'a>(scored: impl IntoIterator<Item = (&'a Summary, &'a Scored)>) -> Table {
    let rows = scored.into_iter().map(|(series, Scored { origin, model, step, actual, .. })| {
        [step_cells(series, *origin, *model, step), vec![Cell::Price(*actual)]].concat()
    });
    Table::new(fields(&["actual"]), rows)
}

pub fn stationarity_table(diagnostics: &Diagnostics) -> Table {
    let rows = [("log prices", diagnostics.levels), ("their changes", diagnostics.changes)].map(|(name, tests)| {
        let number = |value: Option<f64>, decimals| value.map(|value| Cell::Number(value, decimals));
        let kpss_p = tests.kpss.map(|kpss| match kpss.p_value {
            p if p <= 0.010_001 => "<0.01".into(),
            p if p >= 0.099_999 => ">0.10".into(),
            p => words::number(p, 3),
        });
        row![
            name,
            number(tests.adf.map(|adf| adf.statistic), 2),
            number(tests.adf.map(|adf| adf.p_value), 3),
            number(tests.kpss.map(|kpss| kpss.statistic), 2),
            kpss_p,
            tests.verdict()
        ]
    });
    Table::new(["", "ADF", "p", "KPSS", "p", "at 5%"], rows)
}

pub fn correlations_table(diagnostics: &Diagnostics) -> Table {
    let lags = diagnostics.acf.iter().zip(&diagnostics.pacf).enumerate().skip(1);
    let rows = lags.map(|(lag, (&acf, &pacf))| row![lag, Cell::Number(acf, 2), Cell::Number(pacf, 2)]);
    Table::new(["lag", "acf", "pacf"], rows)
}

/// The mean is the trend times the season times the remainder.
pub fn decomposition_table(outlooks: &[&Outlook]) -> Table {
    let rows = outlooks.iter().flat_map(|outlook| {
        outlook.diagnostics.parts(outlook.settings.every).into_iter().map(|(period, parts)| {
            let [mean, trend, season, remainder] = parts.map(f64::exp);
            let [season, remainder] = [season, remainder].map(|factor| Cell::Number(factor, 3));
            row![&outlook.series, period, Cell::Price(mean), Cell::Price(trend), season, remainder]
        })
    });
    Table::new(["series", "period", "mean", "trend", "season", "remainder"], rows)
}
