//! Segments, their members and their behaviour as tables.

pub mod behaviour;

use serde_json::Value;

use super::{Cell, Column, Table, Tone, column};
use crate::analysis::consumers::{Firmness, Kind, Member, Prediction, Report, Segment, Study, Variable};
use crate::catalogue::{Label, label, say};
use crate::market::consumers::{self, Form};
use crate::market::{Day, fold};
use crate::row;
use crate::wording::consumers as wording;

const SEGMENT: Column = column!("segment", consumers_column_segment);
const SEGMENT_NAME: Column = column!("segment_name", column_name);
const COLUMN: Column = column!("column", consumers_column_column);
const ANSWER: Column = column!("answer", consumers_column_answer);
const CONSUMERS: Column = column!("consumers", consumers_column_consumers);
const READS: Column = column!("reads", consumers_column_reads);
const NODE: Column = column!("node", consumers_column_node);
const DISTANCE: Column = column!("distance", consumers_column_distance);
const CHOSEN: Column = column!("chosen", consumers_column_blank);
pub const SPENDING: Column = column!("spending_share", consumers_column_spending);
pub const STANDS_OUT: Column = column!("stands_out", consumers_column_stands_out);

pub fn tone(segment: &Segment) -> Tone {
    Tone::Series(segment.number - 1)
}

fn term((code, label): (&'static str, Label)) -> Cell {
    Cell::Term(code, label, Tone::Plain)
}

fn yes_or_no(holds: bool) -> Cell {
    term(if holds { ("yes", label!(consumers_yes)) } else { ("no", label!(consumers_no)) })
}

fn chosen(holds: bool) -> Option<Cell> {
    holds.then(|| term(("chosen", label!(consumers_chosen))))
}

fn name(segment: &Segment) -> Cell {
    Cell::Toned(segment.name.to_string(), tone(segment))
}

pub fn firmness(segment: &Segment) -> Cell {
    let (code, label) = wording::firmness(segment);
    Cell::Term(code, label, if segment.firmness() == Firmness::Shaky { Tone::Warning } else { Tone::Plain })
}

/// The report with its verdict and names in words.
pub fn report_json(report: &Report) -> serde_json::Result<Value> {
    let mut json = serde_json::to_value(report)?;
    json["verdict"] = wording::verdict(report).into();
    json["within"] = report.within.iter().map(|parent| parent.name.to_string()).collect();
    for (at, segment) in report.segments.iter().enumerate() {
        json["segments"][at]["name"] = segment.name.to_string().into();
    }
    Ok(json)
}

pub fn segments_table(report: &Report) -> Table {
    Table::of(&report.segments)
        .column(SEGMENT, |segment| segment.number)
        .column(column!(name), |segment| name(segment))
        .column(column!("size", consumers_column_size), |segment| segment.size)
        .column(column!(share), |segment| Cell::Percent(segment.share))
        .column(SPENDING, |segment| segment.spending_share.map(Cell::Percent))
        .column(column!("stability", consumers_column_stability), |segment| Cell::Number(segment.stability, 2))
        .column(column!("firmness", consumers_column_firmness), |segment| firmness(segment))
        .column(STANDS_OUT, |segment| wording::highlights(report, segment, 4).join("; "))
        .done()
}

/// A row for each segment and column, or each answer of a category.
pub fn profile_table(report: &Report) -> Table {
    let traits = report.segments.iter().flat_map(|segment| segment.profile.iter().map(move |found| (segment, found)));
    Table::of(traits)
        .column(SEGMENT, |(segment, _)| segment.number)
        .column(column!(name), |(segment, _)| name(segment))
        .column(COLUMN, |&(_, found)| &found.column)
        .column(ANSWER, |&(_, found)| found.answer.as_ref())
        .column(READS, |(_, found)| report.figures(found)[0].clone())
        .column(column!("everyone_reads", consumers_everyone), |(_, found)| report.figures(found)[1].clone())
        .column(column!(value), |(_, found)| Cell::Price(found.value))
        .column(column!("average", consumers_model_average), |(_, found)| Cell::Price(found.average))
        .column(column!("difference", consumers_column_difference), |(_, found)| Cell::Number(found.difference, 2))
        .done()
}

/// The same for reading: a column for each segment, in the table's order.
pub fn profile_grid(report: &Report) -> Table {
    let mut traits: Vec<_> = report.segments[0].profile.iter().collect();
    traits.sort_by_key(|found| report.columns.iter().position(|variable| variable.name == found.column));
    let mut grid = Table::of(traits)
        .column(COLUMN, |found| wording::trait_label(report, found))
        .column(column!("everyone", consumers_everyone), |found| report.figures(found)[1].clone());
    for segment in &report.segments {
        grid = grid.column(Column::named(say!(consumers_segment, number = segment.number)), |wanted| {
            let own = segment.profile.iter().find(|own| own.column == wanted.column && own.answer == wanted.answer);
            own.map(|own| report.figures(own)[0].clone())
        });
    }
    grid.done()
}

pub fn roles_table(variables: &[Variable]) -> Table {
    let guessed = || term(("guessed", label!(consumers_guessed)));
    Table::of(variables)
        .column(COLUMN, |variable| variable.name.clone())
        .column(column!(kind), |variable| term(wording::kind(variable.kind)))
        .column(column!("role", consumers_column_role), |own| term((own.role.name(), wording::role(own.role).0)))
        .column(column!("set", consumers_column_set), |variable| chosen(variable.chosen).unwrap_or_else(guessed))
        .column(column!("mapped", consumers_column_mapped), |variable| yes_or_no(variable.mapped))
        .column(column!("weight", consumers_column_weight), |variable| {
            (variable.mapped && variable.weight > 0.0).then_some(Cell::Number(variable.weight, 2))
        })
        .column(column!("blanks", consumers_column_blanks), |variable| variable.blanks)
        .column(column!("answers", consumers_column_answers), |variable| variable.answers())
        .done()
}

pub fn nodes_table(study: &Study) -> Table {
    let mut table = Table::of(study.nodes.iter().enumerate())
        .column(NODE, |&(at, _)| at)
        .column(Column::named("x"), |(_, node)| node.x)
        .column(Column::named("y"), |(_, node)| node.y)
        .column(SEGMENT, |(_, node)| study.report.segments[node.segment].number)
        .column(CONSUMERS, |(_, node)| node.consumers)
        .column(DISTANCE, |(_, node)| Cell::Number(node.distance.into(), 3))
        .done();
    let ours = table.columns.clone();
    for layer in &study.layers {
        let variable = study.report.variable(&layer.column);
        table.columns.push(users_column(&layer.column, &ours));
        for (row, &mean) in table.rows.iter_mut().zip(&layer.values) {
            row.push(match variable.kind {
                _ if mean.is_nan() => Cell::Empty,
                Kind::Category => variable.nearest(mean.into()).into(),
                _ => Cell::Price(mean.into()),
            });
        }
    }
    table
}

pub fn evidence_table(report: &Report) -> Table {
    Table::of(&report.trials)
        .column(column!("segments", consumers_column_segments), |trial| trial.segments)
        .column(column!("explained", consumers_column_explained), |trial| Cell::Percent(trial.explained))
        .column(column!("one_crowd", consumers_column_one_crowd), |trial| Cell::Percent(trial.explained_cloud))
        .column(column!("shuffled", consumers_column_shuffled), |trial| Cell::Percent(trial.explained_shuffled))
        .column(column!("least_stable", consumers_column_least_stable), |trial| Cell::Number(trial.weakest(), 2))
        .column(column!("border", consumers_column_border), |trial| Cell::Number(trial.border, 2))
        .column(CHOSEN, |trial| chosen(trial.segments == report.segments.len()))
        .done()
}

/// It gives way where one of our fields has its name.
fn users_column(name: &str, ours: &[Column]) -> Column {
    let taken = ours.iter().any(|own| own.field() == fold(name));
    Column::named(if taken { format!("{name} (imported)") } else { name.into() })
}

/// Consumers with their segments, a row at a time, since there may be millions.
pub struct Members<'a> {
    pub study: &'a Study,
    pub members: &'a [Option<Member>],
    pub columns: Vec<&'a consumers::Column>,
    /// A column's prediction, and its guess for each row.
    pub guesses: Option<(&'a Prediction, &'a [Vec<f64>])>,
    /// Each segment's name, worded once.
    names: Vec<Cell>,
}

impl<'a> Members<'a> {
    const PLACE: [Column; 6] = [
        column!("row", consumers_column_row),
        SEGMENT,
        SEGMENT_NAME,
        NODE,
        DISTANCE,
        column!("unusual", consumers_column_unusual),
    ];
    const GUESS: [Column; 2] =
        [column!("predicted", consumers_column_predicted), column!("probability", consumers_column_probability)];

    pub fn new(study: &'a Study, table: &'a consumers::Table, members: &'a [Option<Member>]) -> Members<'a> {
        let names = study.report.segments.iter().map(name).collect();
        Members { study, members, columns: table.columns.iter().collect(), guesses: None, names }
    }

    pub fn fields(&self) -> Vec<Column> {
        let ours: Vec<Column> =
            Members::PLACE.into_iter().chain(self.guesses.iter().flat_map(|_| Members::GUESS)).collect();
        ours.iter().cloned().chain(self.columns.iter().map(|column| users_column(&column.name, &ours))).collect()
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = row![row + 1];
        if let Some(Member { node, segment, distance, unusual }) = self.members[row] {
            let number = self.study.report.segments[segment].number;
            cells.extend(row![
                number,
                self.names[segment].clone(),
                node,
                Cell::Number(distance, 3),
                yes_or_no(unusual)
            ]);
        }
        cells.resize(Members::PLACE.len(), Cell::Empty);
        if let Some((prediction, guesses)) = self.guesses {
            cells.extend(match prediction.answer(&guesses[row]) {
                Some((answer, chance)) => [answer.into(), Cell::Percent(chance)],
                None => [Cell::Price(guesses[row][0]), Cell::Empty],
            });
        }
        cells.extend(self.columns.iter().map(|column| cell(column, row)));
        cells
    }
}

pub fn cell(column: &consumers::Column, row: usize) -> Cell {
    match (column.form, column.values[row]) {
        (_, value) if value.is_nan() => Cell::Empty,
        (Form::Word, _) => column.text(row).into_owned().into(),
        (Form::Date, value) => Day(value as i32).into(),
        (Form::Number, value) if value.fract() == 0.0 && value.abs() < 1e15 => Cell::Count(value as i64),
        (Form::Number, value) => Cell::Price(value),
    }
}
