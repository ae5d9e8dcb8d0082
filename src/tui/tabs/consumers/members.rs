//! Who is in each segment: the table's own consumers, or newcomers from a file.

use anyhow::{Result, ensure};

use super::ConsumersTab;
use crate::analysis::consumers::{Kind, Member, Study};
use crate::catalogue::say;
use crate::export::consumers::{Members, cell, tone};
use crate::export::{Cell, Table, Tone};
use crate::import::{Input, Options};
use crate::jobs::Work;
use crate::jobs::consumers::{Request, newcomers};
use crate::market::consumers;
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::wording::consumers as wording;

/// Beyond this an export from the console keeps only the identifiers; the command streams everything.
const MOST_CELLS: usize = 3_000_000;
/// More columns than any window can show.
const SHOWN_COLUMNS: usize = 24;

pub(super) struct Roll {
    study: Study,
    table: consumers::Table,
    members: Vec<Option<Member>>,
    /// Each segment's rows.
    rows: Vec<Vec<usize>>,
    notes: Vec<String>,
}

impl Roll {
    pub fn new(work: &Work, request: &Request, file: Option<String>) -> Result<Roll> {
        let study = request.study(work)?;
        ensure!(file.as_deref() != Some("-"), say!(consumers_no_stdin));
        let (table, notes) = match file {
            Some(file) => newcomers(work, &study, &Input::new(file), &Options::default())?,
            None => (request.people(work)?.table, Vec::new()),
        };
        let members = study.members(&table);
        let mut rows = vec![Vec::new(); study.report.segments.len()];
        for (row, member) in members.iter().enumerate() {
            member.iter().for_each(|member| rows[member.segment].push(row));
        }
        Ok(Roll { study, table, members, rows, notes })
    }

    pub fn shown(&self, segment: usize) -> &[usize] {
        &self.rows[segment.min(self.rows.len() - 1)]
    }

    /// Everyone, whichever segment shows.
    pub fn table(&self) -> Table {
        let mut members = Members::new(&self.study, &self.table, &self.members);
        if self.table.rows() * self.table.columns.len() > MOST_CELLS {
            let columns = &self.study.report.columns;
            members.columns.retain(|column| {
                columns.iter().any(|variable| variable.name == column.name && variable.kind == Kind::Identifier)
            });
        }
        Table::new(members.fields(), (0..self.table.rows()).map(|row| members.row(row)))
    }
}

impl ConsumersTab {
    pub(super) fn draw_members(&self, paint: &mut Paint, mut area: Rect) {
        let Some(roll) = self.roll.or_explain(paint, area) else { return };
        let rows = roll.shown(self.segment);
        let segments = &roll.study.report.segments;
        let segment = &segments[self.segment.min(segments.len() - 1)];
        let who = match self.newcomers {
            Some(_) => say!(consumers_newcomers, count = rows.len(), all = roll.table.rows()),
            None => say!(consumers_members, count = rows.len()),
        };
        paint.say(&mut area, Phrase::from((wording::segment(segment), tone(segment))).then(who, Tone::Plain));
        paint.say_below(&mut area, (say!(consumers_members_key), Tone::Dim));
        roll.notes.last().into_iter().for_each(|note| paint.say_below(&mut area, (note, Tone::Warning)));
        area.take_top(1);
        let columns = &roll.table.columns[..roll.table.columns.len().min(SHOWN_COLUMNS)];
        let row_heading = say!(consumers_column_row);
        let names: Vec<&str> =
            [&row_heading, ""].into_iter().chain(columns.iter().map(|column| column.name.as_str())).collect();
        paint.list(&mut area, &names, rows.len(), Some(self.row), |at| {
            let unusual =
                roll.members[rows[at]].filter(|member| member.unusual).map(|_| Cell::Toned("!".into(), Tone::Warning));
            row![rows[at] + 1, unusual].into_iter().chain(columns.iter().map(|column| cell(column, rows[at]))).collect()
        });
    }
}
