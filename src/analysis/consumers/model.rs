//! A fitted map, and placing consumers on it.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::encode::Encoder;
use super::ticks::option_column;
use super::{NoSegments, Study};
use crate::analysis::Outcome;
use crate::market::consumers::{Column, Form, Summed, Table};
use crate::methods::gsom::{Map, Match};

/// Rows are scaled this many at a time, so that a large table is never held twice.
const CHUNK: usize = 4_096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    pub encoder: Encoder,
    pub map: Map,
}

impl Model {
    /// None for a row with nothing to go by.
    pub fn place(&self, table: &Table, rows: &[usize]) -> Vec<Option<Match>> {
        let encoding = self.encoder.on(table);
        let place = |rows: &[usize]| {
            let points = encoding.points(rows);
            points.rows().map(|row| answered(row).then(|| self.map.place(row))).collect::<Vec<_>>()
        };
        rows.par_chunks(CHUNK).flat_map_iter(place).collect()
    }
}

pub(super) fn answered(row: &[f32]) -> bool {
    row.iter().any(|value| !value.is_nan())
}

/// One node of the map as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub x: usize,
    pub y: usize,
    /// A place in the report's segments.
    pub segment: usize,
    pub consumers: usize,
    /// The mean distance to the nodes beside it.
    pub distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub node: usize,
    /// A place in the report's segments.
    pub segment: usize,
    pub distance: f64,
    /// Farther from its node than 99 in 100 of the consumers who made the map.
    pub unusual: bool,
}

impl Study {
    /// Where each row of a prepared table falls: the table that was studied, or newcomers.
    pub fn members(&self, table: &Table) -> Vec<Option<Member>> {
        let member = |found: Match| Member {
            node: found.node.into(),
            segment: self.nodes[usize::from(found.node)].segment,
            distance: found.distance.into(),
            unusual: f64::from(found.distance) > self.far,
        };
        self.model.place(table, &Vec::from_iter(0..table.rows())).into_iter().map(|found| found.map(member)).collect()
    }

    /// Prepares a file of newcomers as the map's own table was, whatever its few rows would suggest, and names the
    /// map's columns that it lacks. `last_purchase` is the map's table's.
    pub fn admit(&self, file: Table, last_purchase: Option<f64>) -> Outcome<(Table, Vec<String>)> {
        let since = last_purchase.zip(file.last_purchase()).map_or(0.0, |(ours, theirs)| (ours - theirs).max(0.0));
        let mut table = file.into_consumers();
        let recency = table.columns.iter_mut().filter(|column| column.summed == Some(Summed::Recency));
        recency.flat_map(|column| &mut column.values).for_each(|days| *days += since);
        for name in self.report.columns.iter().map(|variable| &variable.name) {
            let option =
                name.rsplit_once(": ").filter(|_| table.position(name).is_none()).and_then(|(question, option)| {
                    Some(option_column(table.column(question).filter(|column| column.form == Form::Word)?, option))
                });
            table.columns.extend(option);
        }
        let mut lacking = Vec::new();
        let summed = table.columns.iter().any(|column| column.summed.is_some());
        for variable in self.model.encoder.variables() {
            match table.position(&variable.name) {
                Some(_) => {}
                // Nobody bought it, which is an answer and not a blank.
                None if summed && variable.summed == Some(Summed::Product) => {
                    let none = Column::numbers(&variable.name, vec![0.0; table.rows()]);
                    table.columns.push(Column { summed: variable.summed, ..none });
                }
                None => lacking.push(variable.name.clone()),
            }
        }
        if lacking.len() == self.model.encoder.variables().count() {
            lacking.truncate(4);
            return Err(NoSegments::OtherColumns(lacking).into());
        }
        Ok((table, lacking))
    }

    /// The members of one segment as a table, to be studied on a finer map of their own.
    pub fn part(&self, table: &Table, segment: usize) -> Table {
        let members = self.members(table);
        let inside = |row: &usize| members[*row].is_some_and(|member| member.segment == segment);
        table.pick(&(0..table.rows()).filter(inside).collect::<Vec<_>>())
    }
}
