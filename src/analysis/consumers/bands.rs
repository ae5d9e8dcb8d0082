//! A variable's values as a few ordered or named groups.

use super::variables::Reader;
use super::{Kind, Variable};
use crate::market::consumers::Column;

/// The edges are taken from about this many rows. It is a prime, so that the stride meets no pattern in them.
const SAMPLED_ROWS: usize = 20_011;
/// So few different numbers are each a band of their own.
const FEW_VALUES: usize = 7;

/// Its ends are in the table's own units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Band {
    Exactly(String),
    UpTo(String),
    Between(String, String),
    Over(String),
}

pub(super) struct Banding<'a> {
    pub bands: Vec<Band>,
    reader: Reader<'a>,
    /// The highest value of each band of numbers but the last.
    edges: Option<Vec<f64>>,
}

impl<'a> Banding<'a> {
    /// Numbers go into `most` bands of like size, or one for each value where they are few.
    pub fn new(variable: &Variable, column: &'a Column, most: usize) -> Banding<'a> {
        let reader = variable.reader(column);
        if !variable.levels.is_empty() {
            return Banding {
                bands: variable.levels.iter().cloned().map(Band::Exactly).collect(),
                reader,
                edges: None,
            };
        }
        let stride = column.values.len().div_ceil(SAMPLED_ROWS).max(1);
        let sampled = (0..column.values.len()).step_by(stride).map(|row| reader.get(row));
        let mut values: Vec<f64> = sampled.filter(|value| !value.is_nan()).collect();
        values.sort_unstable_by(f64::total_cmp);
        let mut edges = values.clone();
        edges.dedup();
        if edges.len() > FEW_VALUES || stride > 1 && !variable.stepped {
            let edge = |part: usize| values.get((part * values.len() / most).max(1) - 1).copied();
            edges = (1..=most).filter_map(edge).collect();
            edges.dedup();
        }
        let show = |value: f64| match value.fract() {
            0.0 if variable.kind == Kind::Number && value.abs() < 100.0 => value.to_string(),
            _ => variable.show(value),
        };
        let band = |at: usize| {
            let lowest = values[if at == 0 { 0 } else { values.partition_point(|&value| value <= edges[at - 1]) }];
            match at {
                _ if lowest == edges[at] => Band::Exactly(show(lowest)),
                0 => Band::UpTo(show(edges[0])),
                _ if at + 1 == edges.len() => Band::Over(show(edges[at - 1])),
                _ => Band::Between(show(lowest), show(edges[at])),
            }
        };
        let bands = (0..edges.len()).map(band).collect();
        edges.pop();
        Banding { bands, reader, edges: Some(edges) }
    }

    pub fn get(&self, row: usize) -> Option<usize> {
        let value = Some(self.reader.get(row)).filter(|value| !value.is_nan())?;
        Some(self.edges.as_ref().map_or(value as usize, |edges| edges.partition_point(|&edge| edge < value)))
    }

    pub fn all(&self, rows: usize) -> Vec<Option<u8>> {
        (0..rows).map(|row| self.get(row).map(|band| band as u8)).collect()
    }
}
