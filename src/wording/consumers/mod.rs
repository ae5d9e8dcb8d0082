//! Words for `analysis::consumers`.

pub mod behaviour;
mod names;

use std::fmt;

use crate::analysis::consumers::{
    Firmness, Kind, NoSegments, Purpose, Report, Scale, Segment, Structure, Trait, Variable,
};
use crate::catalogue::{Label, label, list, say};
use crate::market::consumers::{Role, Summed, Unknown};
use crate::market::words::{number, percent};
use crate::store::consumers::Added;

/// The columns that a note names before it only counts them.
const MOST_NAMED: usize = 6;

impl fmt::Display for NoSegments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            NoSegments::TooFew { consumers, needed } => say!(consumers_too_few, consumers, needed),
            NoSegments::NothingToMap => say!(consumers_nothing_to_map),
            NoSegments::NoColumn(unknown) => {
                say!(consumers_no_column, name = unknown.wanted, nearest = nearest(unknown))
            }
            NoSegments::Unfit { column, kind, purpose } => {
                let kind = self::kind(*kind).1;
                match purpose {
                    Purpose::Map => say!(consumers_unfit_map, column, kind),
                    Purpose::Channel => say!(consumers_unfit_channel, column, kind),
                    Purpose::Cross => say!(consumers_unfit_cross, column, kind),
                    Purpose::Prediction => say!(consumers_unfit_prediction, column, kind),
                }
            }
            NoSegments::TooManyAnswers { column, most } => say!(consumers_too_many_answers, column, most),
            NoSegments::NoClues { column } => say!(consumers_no_clues, column),
            NoSegments::TooFewToPredict { consumers, needed } => say!(consumers_too_few_to_predict, consumers, needed),
            NoSegments::NoFit => say!(consumers_no_fit),
            NoSegments::NoChannel => say!(consumers_no_channel),
            NoSegments::NoIncome => say!(consumers_no_income),
            NoSegments::OtherColumns(columns) => say!(consumers_other_columns, columns = list(columns)),
            NoSegments::NoDatedPurchases => say!(consumers_no_dated_purchases),
        })
    }
}

/// "till: 40 purchases added, 3 already there"
pub fn added(added: &Added) -> String {
    let others = [
        (added.changed > 0).then(|| say!(consumers_added_changed, rows = added.changed)),
        (added.unchanged > 0).then(|| say!(consumers_added_unchanged, rows = added.unchanged)),
        (added.skipped > 0).then(|| say!(consumers_added_skipped, rows = added.skipped)),
    ];
    let first = say!(consumers_added, table = added.table, purchases = added.purchases, added = added.added);
    others.into_iter().flatten().fold(first, |first, next| say!(list_next, first, next))
}

pub fn nearest(unknown: &Unknown) -> String {
    list(unknown.nearest.iter().map(|name| format!("\"{name}\"")))
}

/// Its code in files, and its words.
pub fn kind(kind: Kind) -> (&'static str, Label) {
    match kind {
        Kind::Number => ("number", label!(consumers_kind_number)),
        Kind::Date => ("date", label!(consumers_kind_date)),
        Kind::YesNo => ("yes or no", label!(consumers_kind_yes_no)),
        Kind::Scale => ("worded scale", label!(consumers_kind_scale)),
        Kind::Bands => ("bands", label!(consumers_kind_bands)),
        Kind::Category => ("category", label!(consumers_kind_category)),
        Kind::Identifier => ("identifier", label!(consumers_kind_identifier)),
        Kind::Text => ("free text", label!(consumers_kind_text)),
        Kind::Constant => ("constant", label!(consumers_kind_constant)),
    }
}

pub fn scale(scale: Scale) -> Label {
    match scale {
        Scale::Robust => label!(consumers_scale_robust),
        Scale::MinMax => label!(consumers_scale_minmax),
        Scale::Standard => label!(consumers_scale_standard),
        Scale::Rank => label!(consumers_scale_rank),
    }
}

/// Its name, and what it means.
pub fn role(role: Role) -> (Label, Label) {
    match role {
        Role::Map => (label!(consumers_role_map), label!(consumers_means_map)),
        Role::Number => (label!(consumers_kind_number), label!(consumers_means_number)),
        Role::Category => (label!(consumers_kind_category), label!(consumers_means_category)),
        Role::Spending => (label!(consumers_role_spending), label!(consumers_means_spending)),
        Role::Income => (label!(consumers_role_income), label!(consumers_means_income)),
        Role::Describe => (label!(consumers_role_describe), label!(consumers_means_describe)),
        Role::Id => (label!(consumers_role_id), label!(consumers_means_id)),
        Role::Ignore => (label!(consumers_role_ignore), label!(consumers_means_ignore)),
    }
}

/// Its code in files, and its word.
pub fn firmness(segment: &Segment) -> (&'static str, Label) {
    match segment.firmness() {
        Firmness::Firm => ("firm", label!(consumers_firm)),
        Firmness::Stable => ("stable", label!(consumers_stable)),
        Firmness::Loose => ("loose", label!(consumers_loose)),
        Firmness::Shaky => ("shaky", label!(consumers_shaky)),
    }
}

/// A column as people read it. Those that summing purchases makes are in the user's language.
pub fn column(variable: &Variable) -> String {
    match variable.summed {
        Some(Summed::Total) => say!(consumers_total_bought),
        Some(Summed::Visits) => say!(consumers_visits),
        Some(Summed::Recency) => say!(consumers_days_away),
        _ => variable.label(),
    }
}

pub fn trait_label(report: &Report, found: &Trait) -> String {
    let column = column(report.variable(&found.column));
    match &found.answer {
        Some(answer) => say!(consumers_mark_answers, question = column, answer),
        None => column,
    }
}

/// "Grocery 16,323 (all: 7,951)" for the traits that stand out most.
pub fn highlights(report: &Report, segment: &Segment, most: usize) -> Vec<String> {
    let said = |found: &Trait| {
        let [value, average] = report.figures(found);
        say!(consumers_highlight, label = trait_label(report, found), value, average)
    };
    report.telling(segment).into_iter().take(most).map(said).collect()
}

/// The table's name, and the segments that were opened.
pub fn title(report: &Report) -> String {
    report.within.iter().fold(report.table.clone(), |title, parent| format!("{title} > {}", parent.name))
}

/// "2 Regulars"
pub fn segment(segment: &Segment) -> String {
    format!("{} {}", segment.number, segment.name)
}

pub fn verdict(report: &Report) -> String {
    let consumers = report.consumers;
    let segments = report.segments.len();
    match report.structure {
        _ if segments == 1 => say!(consumers_verdict_none, consumers),
        Structure::Distinct => say!(consumers_verdict_distinct, consumers, segments),
        Structure::Gradual => say!(consumers_verdict_gradual, consumers, segments),
        Structure::None => say!(consumers_verdict_forced, consumers, segments),
    }
}

/// How far to trust the segments.
pub fn trust(report: &Report) -> String {
    let Some(trial) = report.trial() else { return say!(consumers_trust_none) };
    say!(
        consumers_trust,
        explained = percent(trial.explained),
        smooth = percent(trial.explained_cloud),
        stability = percent(report.segments.iter().map(|segment| segment.stability * segment.share).sum()),
    )
}

pub fn quality(report: &Report) -> String {
    say!(
        consumers_quality,
        nodes = report.nodes,
        spread = report.spread.to_string(),
        scale = scale(report.scale),
        quantisation = number(report.quantisation_error, 3),
        topographic = number(report.topographic_error, 3),
    )
}

/// Which numbers were read as "no answer", if any were.
pub fn codes(report: &Report) -> Option<String> {
    let coded = |variable: &Variable| variable.described() && !variable.no_answer.is_empty();
    let mut codes: Vec<f64> =
        report.columns.iter().filter(|own| coded(own)).flat_map(|own| own.no_answer.clone()).collect();
    codes.sort_by(f64::total_cmp);
    codes.dedup();
    let columns = columns(report, coded)?;
    Some(say!(consumers_note_codes, codes = list(codes.iter().map(f64::to_string)), columns))
}

/// What went into the map and what did not, a sentence for each.
pub fn notes(report: &Report) -> Vec<String> {
    let left_out = |variable: &Variable| !variable.described() && variable.kind != Kind::Constant;
    let notes = [
        columns(report, |variable| variable.mapped).map(|columns| say!(consumers_note_mapped, columns)),
        columns(report, |variable| variable.role == Role::Spending)
            .map(|columns| say!(consumers_note_spending, columns)),
        columns(report, |own| own.described() && !own.mapped).map(|columns| say!(consumers_note_described, columns)),
        columns(report, left_out).map(|columns| say!(consumers_note_left_out, columns)),
        codes(report),
        (report.unplaced > 0).then(|| say!(consumers_note_unplaced, rows = report.unplaced)),
    ];
    notes.into_iter().flatten().collect()
}

fn columns(report: &Report, wanted: impl Fn(&Variable) -> bool) -> Option<String> {
    let mut names: Vec<String> = report.columns.iter().filter(|own| wanted(own)).map(|own| own.name.clone()).collect();
    if names.len() > MOST_NAMED + 1 {
        let count = names.split_off(MOST_NAMED).len();
        names.push(say!(consumers_more, count));
    }
    (!names.is_empty()).then(|| list(names))
}
