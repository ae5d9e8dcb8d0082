//! Columns whose numbers keep the order of a low, a price and a high, whatever their headers say.

use super::figures::Figure;
use crate::import::columns::Columns;
use crate::import::{Column, Hint, Numbers, Question, Role, Row, Unclear};

/// Fewer rows than this can be in order by chance.
const FEWEST_ROWS: usize = 3;
/// A low is seldom under this share of its high, where a volume or a temperature may be.
const NARROWEST_SHARE: f64 = 0.2;

/// Stops where the headers cannot be right, because most prices lie outside their range.
pub fn check(columns: &Columns, figure: &Figure) -> Result<(), Question> {
    let (Some(low), Some(high)) = (&figure.low, &figure.high) else { return Ok(()) };
    let cells: Vec<&Numbers> = [Some(low), figure.price.as_ref(), Some(high)].into_iter().flatten().collect();
    let rows = varied_rows(&columns.table.sample, &cells);
    let fitting = rows.iter().filter(|row| row.is_sorted()).count();
    if fitting * 3 >= rows.len() || cells.iter().all(|cells| columns.all[cells.column].told.is_some()) {
        return Ok(());
    }
    match roles(columns, &cells, &rows) {
        Some(roles) => Err(Unclear::SwappedHeaders.ask([Hint::Roles(roles)])),
        None => Ok(()),
    }
}

/// The answers that make two columns a low and a high, or three a low, a price and a high, if their numbers agree.
pub fn in_order(columns: &Columns, candidates: &[usize]) -> Option<Vec<Column>> {
    let numbers = |&index: &usize| Numbers::of_sample(columns.table, index).ok();
    let cells: Vec<Numbers> =
        (candidates.len() <= 3).then(|| candidates.iter().map(numbers).collect::<Option<_>>())??;
    let cells: Vec<&Numbers> = cells.iter().collect();
    let rows = varied_rows(&columns.table.sample, &cells);
    let is_narrow = |row: &&Vec<f64>| row.iter().all(|one| row.iter().all(|other| one / other >= NARROWEST_SHARE));
    roles(columns, &cells, &rows).filter(|_| rows.iter().filter(is_narrow).count() * 2 > rows.len())
}

/// The rows in which all of `cells` are above zero, and not all the same.
fn varied_rows(sample: &[Row], cells: &[&Numbers]) -> Vec<Vec<f64>> {
    let read = |row: &Row| cells.iter().map(|cells| cells.read(row).ok()?.filter(|&value| value > 0.0)).collect();
    sample.iter().filter_map(read).filter(|values: &Vec<f64>| values.iter().any(|&value| value != values[0])).collect()
}

/// By the one order that nine rows in ten keep.
fn roles(columns: &Columns, cells: &[&Numbers], rows: &[Vec<f64>]) -> Option<Vec<Column>> {
    let (roles, orders): (&[Role], &[&[usize]]) = match cells.len() {
        2 => (&[Role::Low, Role::High], &[&[0, 1], &[1, 0]]),
        3 => (
            &[Role::Low, Role::Price, Role::High],
            &[&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[2, 1, 0], &[1, 2, 0], &[2, 0, 1]],
        ),
        _ => return None,
    };
    let fitting = |order: &[usize]| rows.iter().filter(|row| order.iter().map(|&at| row[at]).is_sorted()).count();
    let order = orders.iter().rev().max_by_key(|order| fitting(order))?;
    let answer = |(role, &at): (&Role, &usize)| columns.table.answer(role.name(), cells[at].column);
    let holds = rows.len() >= FEWEST_ROWS && fitting(order) * 10 >= rows.len() * 9;
    holds.then(|| roles.iter().zip(*order).map(answer).collect())
}
