//! Calls: live, past and as issued.

use crate::analysis::trend::{Against, Ahead, Call, Class, Horizon, JudgedCall, Lean, Model, Report, ScoredCall};
use crate::catalogue::say;
use crate::export::{Cell, Column, Table, Tone, column};
use crate::market::{Summary, words};
use crate::row;
use crate::wording::trend::{against_label, class_label, lean_label, time_ahead, verdict_label};

/// Where `actual` stands in a backtest's row.
const FIELDS_BEFORE_ACTUAL: usize = 7;
/// `market` and `region`.
const CLOSING_FIELDS: usize = 2;

pub fn class_cell(class: Class) -> Cell {
    Cell::Term(class.name(), class_label(class), Tone::of_change(class.direction()))
}

fn against_cell(against: Against) -> Cell {
    Cell::Term(against.name(), against_label(against), Tone::Plain)
}

pub fn call_columns() -> Vec<Column> {
    vec![
        column!(series),
        column!(product),
        column!(origin),
        column!(model),
        column!("class", trend_column_class),
        column!("probability", trend_column_odds),
        column!("p_up", trend_column_odds_up),
        column!("ahead", trend_column_ahead),
        column!("against", trend_column_against),
        column!("base", column_price),
        column!("expected", trend_column_expected),
        column!("low80", trend_column_low80),
        column!("high80", trend_column_high80),
        column!("p_surge", trend_column_surge),
        column!(market),
        column!(region),
    ]
}

pub fn call_cells(series: &Summary, model: Model, call: &Call) -> Vec<Cell> {
    row![
        &series.name,
        &series.key.product,
        call.origin,
        model.name(),
        class_cell(call.class),
        Cell::Percent(call.probability()),
        Cell::Percent(call.p_up()),
        call.question.ahead.count(),
        against_cell(call.question.against),
        Cell::Price(call.base),
        call.forecast.map(|forecast| Cell::Price(forecast.expected)),
        call.forecast.map(|forecast| Cell::Price(forecast.low80)),
        call.forecast.map(|forecast| Cell::Price(forecast.high80)),
        call.forecast.map(|forecast| Cell::Percent(forecast.p_surge)),
        &series.key.market,
        &series.region,
    ]
}

fn with_outcome<T>(mut row: Vec<T>, class: T, price: T) -> Vec<T> {
    row.insert(FIELDS_BEFORE_ACTUAL, class);
    row.insert(row.len() - CLOSING_FIELDS, price);
    row
}

pub fn scored_columns() -> Vec<Column> {
    with_outcome(call_columns(), column!(actual), column!("actual_price", trend_column_actual_price))
}

pub fn scored_cells(series: &Summary, model: Model, scored: &ScoredCall) -> Vec<Cell> {
    let actual = class_cell(scored.actual.unwrap_or(Class::Steady));
    with_outcome(call_cells(series, model, &scored.call), actual, Cell::Price(scored.actual_price))
}

/// What a reader is told, and its odds: the lean where there is one, and otherwise the class.
fn told(report: &Report, horizon: &Horizon) -> (Cell, Cell) {
    if !report.settings.advises() {
        return (class_cell(horizon.call.class), Cell::Percent(horizon.call.probability()));
    }
    let tone = match horizon.lean() {
        Lean::Dearer => Tone::Up,
        Lean::Cheaper => Tone::Down,
        Lean::Unchanged | Lean::Unclear => Tone::Dim,
    };
    (Cell::Toned(lean_label(horizon.lean()).text(), tone), horizon.odds().map(Cell::Percent).into())
}

/// For reading: each series' call beside its record.
pub fn reports_table(reports: &[(&Summary, Report)], ahead: Ahead) -> Table {
    let rows = reports.iter().map(|(series, report)| {
        let horizon = report.at(ahead);
        let Horizon { call, record, .. } = horizon;
        let (said, odds) = told(report, horizon);
        row![
            &series.name,
            call.origin,
            Cell::Price(call.base),
            call.forecast.map(|forecast| Cell::Price(forecast.expected)),
            said,
            odds,
            Cell::Percent(record.accuracy()),
            record.rule_right.map(|right| Cell::Percent(right as f64 / record.calls as f64)),
        ]
    });
    let columns = [
        column!(series),
        column!(origin),
        column!("base", column_price),
        column!("expected", trend_column_expected),
        column!("call", trend_column_call),
        column!("odds", trend_column_odds),
        column!("right", trend_column_right),
        column!("rule", trend_column_rule),
    ];
    Table::new(columns, rows)
}

/// For reading: one series' three horizons.
pub fn horizons_table(report: &Report) -> Table {
    let time = |horizon: &Horizon| time_ahead(report.every, horizon.call.question.ahead);
    if !report.settings.advises() {
        return Table::of(&report.horizons)
            .column(column!("in", trend_column_in), |horizon| time(horizon))
            .column(column!("call", trend_column_call), |horizon| class_cell(horizon.call.class))
            .column(column!("odds", trend_column_odds), |horizon| Cell::Percent(horizon.call.probability()))
            .done();
    }
    let rows = report.horizons.iter().filter_map(|horizon| {
        let forecast = horizon.call.forecast?;
        let band = say!(trend_range, low = words::price(forecast.low80), high = words::price(forecast.high80));
        Some(row![
            time(horizon),
            Cell::Price(forecast.expected),
            band,
            Cell::Percent(forecast.p_rise),
            Cell::Percent(forecast.p_surge)
        ])
    });
    let columns = [
        column!("in", trend_column_in),
        column!("expected", trend_column_expected),
        column!("band", trend_column_band),
        column!("p_rise", trend_column_dearer),
        column!("p_surge", trend_column_surge),
    ];
    Table::new(columns, rows)
}

/// `brief` leaves out what a view of one series has no room for.
pub fn issued_table<'a>(records: impl Iterator<Item = (&'a Summary, &'a JudgedCall)>, brief: bool) -> Table {
    let time = |seconds| chrono::DateTime::from_timestamp(seconds, 0).map(|time| time.format("%FT%RZ").to_string());
    let price = |record: &JudgedCall, place: usize| record.call.prices.map(|prices| Cell::Price(prices[place]));
    let verdict = |record: &JudgedCall| Cell::Term(record.verdict.name(), verdict_label(record.verdict), Tone::Plain);
    Table::of(records)
        .column_if(!brief, column!(series), |(series, _)| &series.name)
        .column(column!(origin), |(_, record)| record.call.origin)
        .column(column!("class", trend_column_class), |(_, record)| class_cell(record.call.class))
        .column(column!("probability", trend_column_odds), |(_, record)| Cell::Percent(record.call.probability))
        .column(column!(actual), |(_, record)| record.actual.map(class_cell))
        .column(column!("verdict", trend_column_verdict), |(_, record)| verdict(record))
        .column_if(!brief, column!("issued", trend_column_issued), |(_, record)| time(record.call.time))
        .column_if(!brief, column!("batch", trend_column_batch), |(_, record)| Cell::Count(record.call.batch))
        .column_if(!brief, column!(model), |(_, record)| record.call.model.name())
        .column(column!("ahead", trend_column_ahead), |(_, record)| record.call.question.ahead.count())
        .column(column!("against", trend_column_against), |(_, record)| against_cell(record.call.question.against))
        .column(column!("base", column_price), |(_, record)| Cell::Price(record.call.base))
        .column(column!("expected", trend_column_expected), |(_, record)| price(record, 0))
        .column_if(!brief, column!("low80", trend_column_low80), |(_, record)| price(record, 1))
        .column_if(!brief, column!("high80", trend_column_high80), |(_, record)| price(record, 2))
        .column_if(!brief, column!("p_surge", trend_column_surge), |(_, record)| record.call.p_surge.map(Cell::Percent))
        .column_if(!brief, column!(market), |(series, _)| &series.key.market)
        .column_if(!brief, column!(region), |(series, _)| &series.region)
        .done()
}
