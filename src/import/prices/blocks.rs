//! Tables in blocks, each under a line that names its market or its product.

use foldhash::{HashMap, HashSet};

use crate::import::numbers::is_number;
use crate::import::when::When;
use crate::import::{Row, Table};
use crate::market::tidy;

/// The text of a row that has one name, and nothing else but a date.
pub fn heading(row: &Row, dating: &[usize], table: &Table) -> Option<String> {
    let undated = (0..row.width()).filter(|column| !dating.contains(column));
    let mut cells = undated.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
    let name = cells.next().filter(|cell| !table.is_missing(cell) && !is_number(cell, table.words))?;
    cells.next().is_none().then(|| tidy(name))
}

/// The first block's heading, if the blocks repeat each other's `keys`, so that only the headings tell their series
/// apart. Where they do not, a heading is a mere category, or a product without a price.
pub fn first_heading(table: &Table, when: &When, keys: &[usize]) -> Option<String> {
    let first = table.titles.last().filter(|title| title.len() <= 40).cloned().unwrap_or_default();
    let dating = when.columns_read();
    let mut current = first.clone();
    let mut headings = HashSet::default();
    let mut blocks = HashMap::default();
    let mut repeats = 0;
    for row in &table.sample {
        if !matches!(when.section(row, table), Ok(None)) {
            return None;
        } else if let Some(heading) = heading(row, &dating, table) {
            headings.insert(heading.clone());
            current = heading;
        } else {
            let key: Vec<&str> = keys.iter().map(|&key| row.cell(key)).collect();
            repeats += usize::from(*blocks.entry(key).or_insert_with(|| current.clone()) != current);
        }
    }
    let priced = blocks.keys().flatten().any(|&cell| headings.contains(cell));
    (repeats * 2 >= blocks.len().max(1) && !priced).then_some(first)
}
