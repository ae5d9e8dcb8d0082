//! How models have done, in backtests and in the paper's experiments.

use super::class_cell;
use crate::analysis::trend::paper::Experiment;
use crate::analysis::trend::{Model, Score};
use crate::export::{Cell, Column, Table, column};
use crate::row;
use crate::wording::trend::{class_label, trial_title};

/// Fractions in files, and percentages with a decimal for reading.
fn share(fraction: f64, for_reading: bool) -> Cell {
    if for_reading { Cell::Number(fraction * 100.0, 1) } else { Cell::Percent(fraction) }
}

fn class_columns() -> Vec<Column> {
    vec![
        column!(model),
        column!("calls", trend_column_calls),
        column!("accuracy", trend_column_accuracy),
        column!(low),
        column!(high),
        column!("precision", trend_column_precision),
        column!("recall", trend_column_recall),
        column!("f1", trend_column_f1),
        column!("brier", trend_column_brier),
    ]
}

fn class_cells(score: &Score, for_reading: bool) -> Vec<Cell> {
    let (low, high) = score.interval();
    let shares = [score.accuracy(), low, high, score.precision(), score.recall(), score.f1()];
    let shares = shares.map(|fraction| share(fraction, for_reading)).to_vec();
    [row![score.model.name(), score.calls], shares, row![Cell::Number(score.brier(), 3)]].concat()
}

/// `chosen` is the accuracy of the first model on the calls of each row. A reader is told the rest in words.
pub fn scores_table(scores: &[Score], for_reading: bool) -> Table {
    let rows = scores.iter().filter(|score| score.calls + score.unmoved > 0).map(|score| {
        let mut row = class_cells(score, for_reading);
        row.push(share(score.chosen_right as f64 / score.calls as f64, for_reading));
        if !for_reading {
            let prices = &score.prices;
            row.extend(row![
                score.unmoved,
                Cell::Percent(prices.error_to_no_change()),
                Cell::Percent(prices.share_in_band())
            ]);
        }
        row
    });
    let mut columns = class_columns();
    columns.push(column!("chosen", trend_column_chosen));
    if !for_reading {
        columns.push(column!("unmoved", trend_column_unmoved));
        columns.push(column!("error_to_no_change", trend_column_error));
        columns.push(column!("inside_80", trend_column_in_band));
    }
    Table::new(columns, rows)
}

/// A row for each class that was called, and a column for each that came true.
pub fn confusion_table(score: &Score) -> Table {
    let classes = score.classes.all();
    let rows = classes.iter().enumerate().map(|(called, &class)| {
        let counts = score.confusion.iter().map(|came| Cell::from(came[called]));
        [class_cell(class)].into_iter().chain(counts).collect()
    });
    let outcomes = classes.iter().map(|&class| Column::new(class.name(), class_label(class)));
    Table::new([column!("called", trend_column_called)].into_iter().chain(outcomes), rows)
}

/// The calls of each tenth of the odds, and how many came true.
pub fn calibration_table(score: &Score) -> Table {
    Table::of(score.deciles.iter().filter(|decile| decile.calls > 0))
        .column(column!("said", trend_column_said), |decile| Cell::Percent(decile.stated()))
        .column(column!("true", trend_column_came_true), |decile| Cell::Percent(decile.came_true()))
        .column(column!("calls", trend_column_calls), |decile| decile.calls)
        .done()
}

/// For reading: a row for each trial, with each model's accuracy on the test weeks.
pub fn experiments_summary(experiments: &[Experiment]) -> Table {
    let rows = experiments.iter().map(|experiment| {
        let learnt = experiment.test.iter().filter(|score| score.model.is_papers());
        let rules = experiment.test.iter().filter(|score| score.model.is_baseline());
        let right: usize = rules.clone().map(|score| score.right).sum();
        let calls: usize = rules.map(|score| score.calls).sum();
        let mut row = row![trial_title(experiment.trial)];
        row.extend(learnt.map(|score| share(score.accuracy(), true)));
        row.extend(row![share(right as f64 / calls as f64, true), calls]);
        row
    });
    let mut columns = vec![column!("trial", trend_column_trial)];
    columns.extend(Model::ALL.into_iter().filter(|model| model.is_papers()).map(|model| Column::named(model.name())));
    columns.extend([column!("baseline", trend_column_rule), column!("calls", trend_column_calls)]);
    Table::new(columns, rows)
}

/// Every figure: a row for each trial, part of the split and model.
pub fn experiments_table(experiments: &[Experiment]) -> Table {
    let mut rows = Vec::new();
    for Experiment { trial, validation, test } in experiments {
        for (part, scores) in [("validation", validation), ("test", test)] {
            let choices =
                row![trial.study.name(), trial.features.name(), trial.window, trial.lags, trial.classes.count(), part];
            let scored = scores.iter().filter(|score| score.calls > 0);
            rows.extend(scored.map(|score| [choices.clone(), class_cells(score, false)].concat()));
        }
    }
    let choices = [
        column!("study", trend_column_study),
        column!("features", trend_column_features),
        column!("window", trend_column_window),
        column!("lags", trend_column_lags),
        column!("classes", trend_column_classes),
        column!("part", trend_column_part),
    ];
    Table::new(choices.into_iter().chain(class_columns()), rows)
}
