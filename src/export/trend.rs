//! Trend calls, scores and experiments as tables.

use super::{Cell, Table, Tone};
use crate::analysis::trend::paper::{Experiment, Study, Trial};
use crate::analysis::trend::{Call, Class, IssuedRecord, Model, Report, Score};
use crate::market::{Summary, words};
use crate::row;

pub const CALL_FIELDS: [&str; 7] = ["series", "product", "origin", "model", "class", "probability", "p_up"];

pub fn call_cells(series: &Summary, model: Model, call: &Call) -> Vec<Cell> {
    let (probability, p_up) = (Cell::Percent(call.probability()), Cell::Percent(call.p_up()));
    row![&series.name, &series.key.product, call.origin, model.name(), call.class.name(), probability, p_up]
}

/// A class in at most eight characters, with a sign that shows its direction without colour.
pub fn class_label(class: Class) -> (&'static str, Tone) {
    let label = match class {
        Class::SharpDown => "vv sharp",
        Class::Down => "v down",
        Class::Steady => "= steady",
        Class::Up => "^ up",
        Class::SharpUp => "^^ sharp",
    };
    (label, Tone::of_change(class.direction()))
}

/// For reading: each call beside the last quote and the record.
pub fn reports_table<'a>(reports: impl Iterator<Item = &'a Report>) -> Table {
    let rows = reports.map(|report| {
        let (own, call) = (&report.scores[0], &report.call);
        row![
            &report.series,
            call.origin,
            call.class.name(),
            Cell::Percent(call.probability()),
            Cell::Price(report.mean),
            Cell::Price(report.last_quote),
            Cell::Percent(own.accuracy()),
            report.best_baseline().map(|best| Cell::Percent(best.accuracy())),
            own.calls,
        ]
    });
    Table::new(["series", "origin", "call", "odds", "mean", "last", "right", "baseline", "of"], rows)
}

/// One series' call in sentences.
pub fn report_words(report: &Report) -> String {
    let origin = report.every.label(report.call.origin);
    let odds: Vec<_> =
        report.call.each_class().map(|(class, odds)| format!("{} {}", class.name(), words::percent(odds))).collect();
    let mut lines = vec![format!("{} after {origin}: {}.", report.horizon(), odds.join(", ")), report.answer()];
    lines.extend(report.already());
    let reason =
        |(push, reason): (f64, String)| format!("  For a {}: {reason}.", if push > 0.0 { "rise" } else { "fall" });
    lines.extend(report.reasons().take(4).map(reason));
    lines.push(report.record());
    lines.extend(report.caution());
    lines.join("\n")
}

/// Fractions in files, and percentages with a decimal for reading.
fn share(fraction: f64, for_reading: bool) -> Cell {
    if for_reading { Cell::Number(fraction * 100.0, 1) } else { Cell::Percent(fraction) }
}

/// `chosen` is the accuracy of the first model on the calls of each row.
pub fn scores_table(scores: &[Score], for_reading: bool) -> Table {
    let rows = scores.iter().filter(|score| score.calls + score.unmoved > 0).map(|score| {
        let (low, high) = score.interval();
        let shares = |fractions: [f64; 3]| fractions.map(|fraction| share(fraction, for_reading)).to_vec();
        let chosen = share(score.chosen_right as f64 / score.calls as f64, for_reading);
        [
            row![score.model.name(), score.calls],
            shares([score.accuracy(), low, high]),
            shares([score.precision(), score.recall(), score.f1()]),
            row![Cell::Number(score.brier(), 3), chosen, score.unmoved],
        ]
        .concat()
    });
    let columns =
        ["model", "calls", "accuracy", "low", "high", "precision", "recall", "f1", "brier", "chosen", "unmoved"];
    Table::new(columns, rows)
}

/// A row for each class that was called, and a column for each that came true.
pub fn confusion_table(score: &Score) -> Table {
    let classes = score.classes.all();
    let rows = classes.iter().enumerate().map(|(called, &class)| {
        [row![class_label(class).0], score.confusion.iter().map(|came| Cell::from(came[called])).collect()].concat()
    });
    let signs = classes.iter().filter_map(|&class| class_label(class).0.split(' ').next());
    Table::new(["called"].into_iter().chain(signs), rows)
}

/// The calls of each tenth of the odds, and how many came true.
pub fn calibration_table(score: &Score) -> Table {
    let tenths = score.tenths.iter().filter(|tenth| tenth.calls > 0);
    let rows = tenths.map(|tenth| row![Cell::Percent(tenth.stated()), Cell::Percent(tenth.came_true()), tenth.calls]);
    Table::new(["said", "true", "calls"], rows)
}

/// What a trial varies: "window 26".
fn variant(trial: Trial) -> String {
    match trial.study {
        Study::Recipe | Study::Features => trial.features.name().into(),
        Study::Windows => format!("window {}", trial.window),
        Study::Lags => words::counted(trial.lags, "lag"),
        Study::Classes => format!("{} classes", trial.classes),
    }
}

/// For reading: a row for each trial, with each model's accuracy on the test weeks.
pub fn experiments_summary(experiments: &[Experiment]) -> Table {
    let rows = experiments.iter().map(|experiment| {
        let accuracy = |score: &Score| share(score.accuracy(), true);
        let learnt = experiment.test.iter().filter(|score| !score.model.is_baseline()).map(accuracy);
        let rules = experiment.test.iter().filter(|score| score.model.is_baseline());
        let (right, calls) = rules.fold((0, 0), |(right, calls), score| (right + score.right, calls + score.calls));
        [row![variant(experiment.trial)], learnt.collect(), row![share(right as f64 / calls as f64, true), calls]]
            .concat()
    });
    Table::new(["trial", "paper-lr", "paper-svm", "paper-boost", "baseline", "calls"], rows)
}

/// Every figure: a row for each trial, part of the split and model.
pub fn experiments_table(experiments: &[Experiment]) -> Table {
    let scored = |scores| scores_table(scores, false).without(&["chosen", "unmoved"]);
    let rows = experiments.iter().flat_map(|Experiment { trial, validation, test }| {
        let Trial { study, features, window, lags, classes } = *trial;
        [("validation", validation), ("test", test)].into_iter().flat_map(move |(part, scores)| {
            let settings = row![study.name(), features.name(), window, lags, classes.count(), part];
            scored(scores).rows.into_iter().map(move |row| [settings.clone(), row].concat())
        })
    });
    let settings = ["study", "features", "window", "lags", "classes", "part"].map(String::from);
    Table::new(settings.into_iter().map(super::Column::from).chain(scored(&[]).columns), rows)
}

pub fn issued_table<'a>(records: impl Iterator<Item = &'a IssuedRecord>) -> Table {
    let rows = records.map(|IssuedRecord { series, batch, time, issued, actual, verdict }| {
        let time = chrono::DateTime::from_timestamp(*time, 0).map(|time| time.format("%Y-%m-%dT%H:%MZ").to_string());
        let (call, actual) = (&issued.call, actual.map(Class::name));
        let odds = Cell::Percent(call.probability());
        row![
            series,
            call.origin,
            call.class.name(),
            odds,
            actual,
            verdict.name(),
            time,
            Cell::Count(*batch),
            issued.model.name()
        ]
    });
    Table::new(["series", "origin", "class", "probability", "actual", "verdict", "issued", "batch", "model"], rows)
}
