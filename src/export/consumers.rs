//! Segments, their members and their behaviour as tables.

use super::{Cell, Table, Tone};
use crate::analysis::consumers::{Channels, Cross, Kind, Member, Prediction, Report, Segment, Study, Variable};
use crate::market::consumers::{self, Column, Form};
use crate::market::{Day, fold};
use crate::row;

pub fn tone(segment: &Segment) -> Tone {
    Tone::Series(segment.number - 1)
}

pub fn segments_table(report: &Report) -> Table {
    let row = |segment: &Segment| {
        let (name, spending) =
            (Cell::Toned(segment.name.clone(), tone(segment)), segment.spending_share.map(Cell::Percent));
        let apart = report.highlights(segment, 4).join("; ");
        row![
            segment.number,
            name,
            segment.size,
            Cell::Percent(segment.share),
            spending,
            Cell::Number(segment.stability, 2),
            segment.firmness(),
            apart
        ]
    };
    let columns = ["segment", "name", "size", "share", "spending_share", "stability", "firmness", "stands_out"];
    Table::new(columns, report.segments.iter().map(row))
}

/// A row for each segment and column, or each answer of a category.
pub fn profile_table(report: &Report) -> Table {
    let rows = report.segments.iter().flat_map(|segment| {
        segment.profile.iter().map(move |found| {
            let [_, value, average] = report.show(found);
            let figures = row![Cell::Price(found.value), Cell::Price(found.average), Cell::Number(found.difference, 2)];
            [row![segment.number, &segment.name, &found.column, found.answer.as_ref(), value, average], figures]
                .concat()
        })
    });
    Table::new(
        ["segment", "name", "column", "answer", "reads", "everyone_reads", "value", "average", "difference"],
        rows,
    )
}

/// The same for reading: a column for each segment, in the table's order.
pub fn profile_grid(report: &Report) -> Table {
    let mut traits: Vec<_> = report.segments[0].profile.iter().collect();
    traits.sort_by_key(|found| report.columns.iter().position(|variable| variable.name == found.column));
    let rows = traits.into_iter().map(|first| {
        let own = |segment: &Segment| {
            let found =
                segment.profile.iter().find(|found| (&found.column, &found.answer) == (&first.column, &first.answer));
            found.map(|found| report.show(found)[1].clone()).into()
        };
        let [label, _, average] = report.show(first);
        row![label, average].into_iter().chain(report.segments.iter().map(own)).collect()
    });
    let segments = report.segments.iter().map(|segment| format!("segment {}", segment.number));
    Table::new(["column".into(), "everyone".into()].into_iter().chain(segments), rows)
}

pub fn roles_table(variables: &[Variable]) -> Table {
    let row = |variable: &Variable| {
        let weight = (variable.mapped && variable.weight > 0.0).then_some(Cell::Number(variable.weight, 2));
        let (mapped, by) =
            (if variable.mapped { "yes" } else { "no" }, if variable.chosen { "chosen" } else { "guessed" });
        row![
            &variable.name,
            variable.kind.name(),
            variable.role.name(),
            by,
            mapped,
            weight,
            variable.blanks,
            variable.answers()
        ]
    };
    Table::new(["column", "kind", "role", "set", "mapped", "weight", "blanks", "answers"], variables.iter().map(row))
}

pub fn nodes_table(study: &Study) -> Table {
    let rows = study.nodes.iter().enumerate().map(|(at, node)| {
        let means = study.layers.iter().map(|layer| match study.report.variable(&layer.column) {
            _ if layer.values[at].is_nan() => Cell::Empty,
            variable if variable.kind == Kind::Category => variable.nearest(layer.values[at].into()).into(),
            _ => Cell::Price(layer.values[at].into()),
        });
        let own = row![
            at,
            node.x,
            node.y,
            study.report.segments[node.segment].number,
            node.consumers,
            Cell::Number(node.distance.into(), 3)
        ];
        own.into_iter().chain(means).collect()
    });
    Table::new(
        fields(&["node", "x", "y", "segment", "consumers", "distance"], study.layers.iter().map(|layer| &layer.column)),
        rows,
    )
}

pub fn evidence_table(report: &Report) -> Table {
    let rows = report.trials.iter().map(|trial| {
        let explained = [trial.explained, trial.explained_cloud, trial.explained_shuffled].map(Cell::Percent);
        let chosen = (trial.segments == report.segments.len()).then_some("chosen");
        [
            row![trial.segments],
            explained.into(),
            row![Cell::Number(trial.weakest(), 2), Cell::Number(trial.border, 2), chosen],
        ]
        .concat()
    });
    Table::new(["segments", "explained", "one_crowd", "shuffled", "least_stable", "border", "chosen"], rows)
}

/// Our fields, then the user's columns, which give way where a name is taken.
fn fields<'a>(ours: &[&str], theirs: impl Iterator<Item = &'a String>) -> Vec<String> {
    let own =
        |name: &String| if ours.contains(&fold(name).as_str()) { format!("{name} (imported)") } else { name.clone() };
    ours.iter().map(|&name| name.into()).chain(theirs.map(own)).collect()
}

/// Consumers with their segments, a row at a time, since there may be millions.
pub struct Members<'a> {
    pub study: &'a Study,
    pub members: &'a [Option<Member>],
    pub columns: Vec<&'a Column>,
    /// A column's prediction, and its guess for each row.
    pub guesses: Option<(&'a Prediction, &'a [Vec<f64>])>,
}

impl<'a> Members<'a> {
    pub fn new(study: &'a Study, table: &'a consumers::Table, members: &'a [Option<Member>]) -> Members<'a> {
        Members { study, members, columns: table.columns.iter().collect(), guesses: None }
    }

    pub fn fields(&self) -> Vec<String> {
        let ours = ["row", "segment", "segment_name", "node", "distance", "unusual", "predicted", "probability"];
        fields(&ours[..if self.guesses.is_some() { 8 } else { 6 }], self.columns.iter().map(|column| &column.name))
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = self.members[row].map_or(row![row + 1], |member| {
            let segment = &self.study.report.segments[member.segment];
            let (name, unusual) =
                (Cell::Toned(segment.name.clone(), tone(segment)), if member.unusual { "yes" } else { "no" });
            row![row + 1, segment.number, name, member.node, Cell::Number(member.distance, 3), unusual]
        });
        cells.resize(6, Cell::Empty);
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

pub fn cell(column: &Column, row: usize) -> Cell {
    match (column.form, column.values[row]) {
        (_, value) if value.is_nan() => Cell::Empty,
        (Form::Word, _) => column.text(row).into_owned().into(),
        (Form::Date, value) => Day(value as i32).into(),
        (Form::Number, value) if value.fract() == 0.0 && value.abs() < 1e15 => Cell::Count(value as i64),
        (Form::Number, value) => Cell::Price(value),
    }
}

pub fn scores_table(prediction: &Prediction) -> Table {
    let rows = prediction.scores.iter().map(|score| {
        let errors = match score.mean_absolute_error {
            Some(error) => row![Cell::Price(error), Cell::Price(score.error)],
            None => row![
                score.accuracy.map(Cell::Percent),
                score.auc.map(|auc| Cell::Number(auc, 2)),
                Cell::Number(score.error, 3)
            ],
        };
        let chosen = (score.model == prediction.best).then_some("chosen");
        [row![prediction.model_name(score.model)], errors, row![Cell::Percent(score.skill), chosen]].concat()
    });
    let errors: &[&str] =
        if prediction.answers.is_empty() { &["mean_error", "rms_error"] } else { &["accuracy", "auc", "brier"] };
    Table::new([&["model"], errors, &["skill", "chosen"]].concat(), rows)
}

/// A row for each band and answer.
pub fn crosses_table(crosses: &[Cross]) -> Table {
    let rows = crosses.iter().flat_map(|cross| {
        let cells = (0..cross.bands.len()).flat_map(|band| (0..cross.answers.len()).map(move |answer| (band, answer)));
        cells.map(move |(band, answer)| {
            let figures = row![
                Cell::Percent(cross.share(band, answer)),
                Cell::Number(cross.strength, 2),
                Cell::Number(cross.p_value, 3)
            ];
            [
                row![&cross.column, &cross.answers[answer], &cross.by, &cross.bands[band], cross.counts[band][answer]],
                figures,
            ]
            .concat()
        })
    });
    Table::new(["column", "answer", "by", "band", "consumers", "share", "strength", "p_value"], rows)
}

/// For reading: each answer's share within each band.
pub fn cross_grid(cross: &Cross) -> Table {
    let rows = (0..cross.bands.len()).map(|band| {
        let shares = (0..cross.answers.len()).map(|answer| Cell::Percent(cross.share(band, answer)));
        row![&cross.bands[band], cross.consumers(band)].into_iter().chain(shares).collect()
    });
    Table::new([cross.by.clone(), "consumers".into()].into_iter().chain(cross.answers.clone()), rows)
}

/// A row for each factor and channel.
pub fn channels_table(channels: &Channels) -> Table {
    let rows = channels.factors.iter().flat_map(|factor| {
        channels.names.iter().enumerate().map(move |(at, name)| {
            let figures = row![
                Cell::Number(factor.strength, 2),
                Cell::Number(factor.p_value, 3),
                (factor.leader == Some(at)).then_some("highest")
            ];
            [
                row![&factor.name, name, channels.consumers[at], &factor.shown[at], Cell::Price(factor.means[at])],
                figures,
            ]
            .concat()
        })
    });
    Table::new(["factor", "channel", "consumers", "reads", "mean", "strength", "p_value", "lead"], rows)
}

/// For reading: a column for each channel, with a star on the highest.
pub fn channels_grid(channels: &Channels) -> Table {
    let sizes = row!["consumers"]
        .into_iter()
        .chain(channels.consumers.iter().map(|&size| crate::market::words::count(size).into()));
    let factors = channels.factors.iter().map(|factor| {
        let shown = |(at, text): (usize, &String)| {
            if factor.leader == Some(at) { Cell::Toned(format!("{text} *"), Tone::Accent) } else { text.into() }
        };
        row![&factor.name].into_iter().chain(factor.shown.iter().enumerate().map(shown)).collect()
    });
    Table::new(
        ["factor".into()].into_iter().chain(channels.names.clone()),
        [sizes.collect()].into_iter().chain(factors),
    )
}
