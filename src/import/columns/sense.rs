//! The one term that tells most about a column.

use super::Column;
use crate::import::Table;
use crate::import::dates::Spelling;
use crate::import::heading::Heading;
use crate::import::numbers::is_number;
use crate::import::vocabulary::Term::{self, *};
use crate::import::vocabulary::bare;

pub fn of(column: &Column, table: &Table) -> Option<Term> {
    let sense = by_header(column, table);
    by_cells(column, sense, table).or(sense)
}

/// Cells that overrule a vague or misleading header, as "Retail" does "Market type" and "100 KG" does "Quantity".
fn by_cells(column: &Column, sense: Option<Term>, table: &Table) -> Option<Term> {
    let words = table.words;
    let mostly = |test: &dyn Fn(&str) -> bool| table.mostly(column.index, test);
    if mostly(&|cell| cell.ends_with(['%', '％']) && is_number(cell, words)) {
        return Some(Other);
    }
    let is_level = |cell: &str| words.levels.contains_key(&bare(cell));
    if matches!(sense, None | Some(Grade | Market | Flag | Other)) && mostly(&is_level) {
        return Some(Level);
    }
    let is_unit = |cell: &str| words.measure(cell).is_some_and(|measure| !measure.unit.is_empty());
    let is_bare = |cell: &str| is_unit(cell) && !cell.contains(char::is_numeric);
    let is_pack = |cell: &str| is_unit(cell) && cell.starts_with(char::is_numeric) && !cell.contains('/');
    let holds_units = || mostly(&|cell| is_bare(cell) || is_pack(cell)) && table.taste(column.index).any(is_bare);
    (matches!(sense, None | Some(Volume | Price)) && holds_units()).then_some(Unit)
}

fn by_header(column: &Column, table: &Table) -> Option<Term> {
    let Column { heading, numeric, empty, .. } = column;
    if heading.has(Forecast) {
        return Some(Forecast);
    }
    // "Variety/Source" is a variety, of which some are named after their source.
    let is_variety =
        heading.terms.first() == Some(&Variety) && table.header[column.index].contains('/') && column.is_text();
    if !is_variety && first(heading, &[Other, Code, Latitude, Longitude]).is_some() {
        return Some(Other);
    }
    if heading.has(Measurement) && !heading.has(Price) {
        return Some(Measurement);
    }
    let figure = figure(heading);
    let naming = naming(column, table);
    match naming {
        Some(Until | Date) if !(*numeric && figure.is_some()) => naming,
        _ if figure.is_some() && (*numeric || *empty || naming.is_none()) => figure,
        // Numbers under "Fruit" or "Market A" are figures of something, not names.
        Some(term) if *numeric && (term == Product || !heading.rest.is_empty()) => None,
        _ => naming,
    }
}

fn first(heading: &Heading, terms: &[Term]) -> Option<Term> {
    terms.iter().copied().find(|&term| heading.has(term))
}

/// What the header says that its numbers are.
pub fn figure(heading: &Heading) -> Option<Term> {
    let worded = match first(heading, &[Low, High]) {
        Some(_) if heading.has(Volume) => Some(Other),
        Some(_) if heading.has(Low) && heading.has(High) => Some(Price),
        Some(bound) => Some(bound),
        None if heading.has(Volume) && !heading.has(Price) => Some(Volume),
        None => first(heading, &[Average, Modal, Close, Middle, Price]),
    };
    worded.or((!heading.level.is_empty()).then_some(Price)).or(first(heading, &[Value]))
}

/// A corner such as "Country \ Period" names both the rows and what runs across; the cells show which is its own.
fn naming(column: &Column, table: &Table) -> Option<Term> {
    let terms = column.heading.terms.iter().copied().filter(|term| term.is_naming());
    let words = table.words;
    let could_date =
        |cell: &str| is_number(cell, words) || words.month(cell).is_some() || Spelling::of(cell, words).is_some();
    let undated = terms.clone().filter(|term| !term.is_calendar()).min();
    undated.filter(|_| !column.empty && !table.mostly(column.index, could_date)).or(terms.min())
}
