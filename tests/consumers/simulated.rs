//! Tables whose truth is known, and the measure of how much of it was found.

use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::analysis::consumers::{Settings, Study, study};
use cropdesk::market::consumers::{Column, Table};
use cropdesk::methods::stats::{Generator, generator};

/// Columns q0, q1, ... from a function of the row's number.
pub fn numbers(rows: usize, seed: u64, row: impl Fn(&mut Generator, usize) -> Vec<f64>) -> Table {
    let random = &mut generator(seed);
    let rows: Vec<Vec<f64>> = (0..rows).map(|at| row(random, at)).collect();
    let column = |at: usize| Column::numbers(format!("q{at}"), rows.iter().map(|row| row[at]).collect());
    Table { columns: (0..rows[0].len()).map(column).collect(), ..Table::default() }
}

pub fn studied(table: &Table) -> Study {
    study("test", table, &Settings::default(), &Default::default(), &Progress::default()).unwrap()
}

pub fn segments_of(study: &Study, table: &Table) -> Vec<usize> {
    study.members(table).iter().map(|member| member.unwrap().segment).collect()
}

pub fn csv(table: &Table) -> Vec<u8> {
    let mut file = csv::Writer::from_writer(Vec::new());
    file.write_record(table.columns.iter().map(|column| &column.name)).unwrap();
    for row in 0..table.rows() {
        file.write_record(table.columns.iter().map(|column| column.text(row).into_owned())).unwrap();
    }
    file.into_inner().unwrap()
}

/// Hubert and Arabie's adjusted Rand index.
pub fn adjusted_rand(a: &[impl Ord], b: &[impl Ord]) -> f64 {
    fn pairs(labels: impl Iterator<Item = impl Ord>) -> f64 {
        let mut counts = BTreeMap::new();
        labels.for_each(|label| *counts.entry(label).or_insert(0.0) += 1.0);
        counts.values().map(|count| count * (count - 1.0) / 2.0).sum()
    }
    let (ours, theirs) = (pairs(a.iter()), pairs(b.iter()));
    let chance = ours * theirs / pairs(a.iter().map(|_| 0));
    (pairs(a.iter().zip(b)) - chance) / ((ours + theirs) / 2.0 - chance)
}

#[test]
fn the_index_is_that_of_scikit_learn() {
    assert!((adjusted_rand(&[0, 0, 1, 2], &[0, 0, 1, 1]) - 0.571_428_571).abs() < 1e-8);
}
