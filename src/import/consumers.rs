//! A file of consumers, or of their purchases.

mod cells;
mod exports;
mod layout;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use self::cells::Gathering;
pub use self::layout::ROLES;
use super::{Input, Options, Row, Table, quoted};
use crate::catalogue::say;
use crate::market::consumers::{self, Layout, headers};
use crate::market::{Skip, Skipped, fold};

pub const MOST_COLUMNS: usize = 1_000;
/// A table is held in memory, at eight bytes a cell.
pub const MOST_CELLS: usize = 100_000_000;

pub struct Reading {
    pub table: consumers::Table,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<String>,
}

pub fn read(input: &Input, options: &Options) -> Result<Reading> {
    let (file, tiers_end) = exports::open(input, options)?;
    file.check_roles(&layout::ROLES)?;
    ensure!(file.header.len() <= MOST_COLUMNS, say!(consumers_too_many_columns, most = MOST_COLUMNS));
    let mut notes = Vec::new();
    let mut paperwork = headers::paperwork(file.header.iter().map(String::as_str));
    if !file.told("customer")?.is_empty() {
        paperwork.fill(false);
    }
    let names = names(&file.header).into_iter().enumerate();
    let columns = names.map(|(at, name)| Gathering::new(&file, at, name, paperwork[at]));
    let mut columns: Vec<Gathering> = columns.collect::<Result<_>>()?;
    let mut lines = Vec::new();
    let mut skipped = Vec::new();
    file.each_row(|row| {
        if row.line <= tiers_end {
            return Ok(());
        }
        let preview = exports::is_preview(row, &paperwork).then_some(Skip::Preview);
        if let Some(reason) = preview.or_else(|| unfit(&file, row, &columns)) {
            skipped.push(Skipped { line: row.line, reason });
            return Ok(());
        }
        lines.push(row.line);
        ensure!(lines.len() * columns.len() <= MOST_CELLS, say!(consumers_too_many_cells, most = MOST_CELLS));
        columns.iter_mut().for_each(|column| column.take(&file, row));
        Ok(())
    })?;
    ensure!(!lines.is_empty(), say!(consumers_no_rows));
    if !file.has_header {
        notes.push(say!(consumers_no_header));
    }

    let layout = layout::decide(&file, &columns)?;
    let faults = faults(&layout, &mut columns);
    skipped.extend(faults.iter().map(|(&row, reason)| Skipped { line: lines[row], reason: reason.clone() }));
    notes.extend(columns.iter().filter_map(|gathering| {
        let (row, text) = gathering.strays.first()?;
        let column = quoted(&gathering.column.name);
        Some(say!(consumers_strays, column, cells = gathering.strays.len(), text = quoted(text), line = lines[*row]))
    }));
    // Spreadsheets leave nameless, empty columns at either side.
    let kept = columns.into_iter().zip(&file.header).map(|(gathering, header)| (gathering.finish(), header));
    let kept = kept.filter(|(column, header)| !header.is_empty() || column.filled().next().is_some());
    let mut table = consumers::Table { layout, columns: kept.map(|(column, _)| column).collect() };
    if !faults.is_empty() {
        table = table.pick(&(0..lines.len()).filter(|row| !faults.contains_key(row)).collect::<Vec<_>>());
    }
    skipped.sort_by_key(|skipped| skipped.line);
    if let Some(Skipped { line, reason }) = skipped.first() {
        ensure!(table.rows() > 0, say!(consumers_no_row_read, line, reason = reason.to_string()));
    }
    Ok(Reading { table, skipped, notes })
}

/// The rows that cannot be purchases, each with the first thing that is wrong with it.
fn faults(layout: &Layout, columns: &mut [Gathering]) -> BTreeMap<usize, Skip> {
    let mut faults = BTreeMap::new();
    let Layout::Purchases(purchases) = layout else { return faults };
    for gathering in columns {
        let name = &gathering.column.name;
        let own = if *name == purchases.customer {
            gathering.blanks().map(|row| (row, Skip::NoCustomer)).collect()
        } else if [&purchases.date, &purchases.amount, &purchases.price].into_iter().flatten().any(|own| own == name) {
            gathering.faults()
        } else {
            continue;
        };
        for (row, reason) in own {
            faults.entry(row).or_insert(reason);
        }
    }
    faults
}

/// A name of its own for each column.
fn names(header: &[String]) -> Vec<String> {
    let mut taken = foldhash::HashSet::default();
    let name = |(at, name): (usize, &String)| {
        let name: String = if name.is_empty() {
            format!("column {}", at + 1)
        } else {
            name.chars().take(super::limits::NAME_CHARS).collect()
        };
        let mut copies = std::iter::once(name.clone()).chain((2..).map(|copy| format!("{name} ({copy})")));
        copies.find(|copy| taken.insert(fold(copy))).unwrap_or_default()
    };
    header.iter().enumerate().map(name).collect()
}

/// Why a line is not a consumer or a purchase, if it is not.
fn unfit(file: &Table, row: &Row, columns: &[Gathering]) -> Option<Skip> {
    if file.overflows(row) {
        return Some(Skip::Overflow);
    }
    let (at, first) = row.cells().enumerate().find(|(_, cell)| !cell.is_empty())?;
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if row.filled().all(|cell| !cell.contains(char::is_alphanumeric)) {
        return Some(Skip::NoValues);
    }
    let among_values = columns.get(at).is_some_and(|column| column.refuses(row));
    let is = |words: &[&str]| words.iter().any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word));
    if is(&["total", "totals", "grand total", "subtotal", "sum", "合计", "总计"])
        || among_values && is(&["average", "mean"])
    {
        return Some(Skip::Total);
    }
    let prose = among_values || first.contains(':') || first.starts_with(['#', '*']) || first.split(' ').count() > 3;
    (prose && at <= 1 && columns.len() > 2 && row.filled().count() == 1).then_some(Skip::Note)
}
