//! Finds the row that names the columns, among titles, units and tags.

use anyhow::{Context, Result};

use super::Row;
use super::dates::{Spelling, is_date};
use super::heading::Heading;
use super::numbers::{is_number, whole};
use super::vocabulary::{Term, Vocabulary};
use crate::catalogue::say;
use crate::market::tidy;

/// How far down a header may stand.
const SEARCHED: usize = 60;
/// How many rows may stand between the header and the data.
const TIERS: usize = 10;
/// How far along a header to look for names that recur.
const WIDEST_TIER: usize = 400;

#[derive(Default)]
pub struct Header {
    /// Empty if the file has no header.
    pub names: Vec<String>,
    /// From a row of units under the names.
    pub units: Vec<String>,
    pub titles: Vec<Row>,
    /// The rows that make up the header, which may recur further down.
    pub rows: Vec<Row>,
    /// How many rows come before the data.
    pub height: usize,
}

/// What a row is made of.
struct Shape {
    filled: usize,
    /// Numbers and dates.
    values: usize,
    known: usize,
    /// Known words that stand over a number or a date.
    heads: usize,
    /// Dates, months or weeks run across it.
    periods: bool,
    /// It begins "Source:" or "#", or numbers the columns from 0.
    remark: bool,
}

impl Shape {
    fn of(row: &Row, next: Option<&Row>, words: &Vocabulary) -> Shape {
        let count = |test: &dyn Fn(&str) -> bool| row.filled().filter(|cell| test(cell)).count();
        let filled = row.filled().count();
        let numbers = count(&|cell| is_number(cell, words));
        let dates = count(&|cell| is_date(cell, words));
        let values = count(&|cell| is_number(cell, words) || is_date(cell, words));
        let known = count(&|cell| Heading::of(cell, words).is_known());
        // Years, days of the month, or dates written as one number.
        let wholes: Vec<u32> = row.filled().filter_map(whole).collect();
        let counting = (wholes.len() >= 3 || wholes.iter().all(|year| (1900..2100).contains(year)))
            && wholes.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let packed = row.filled().all(|cell| whole(cell).is_none() || Spelling::of(cell, words).is_some());
        let numbered = known > 0 && wholes.len() == numbers && numbers >= 2 && (counting || packed);
        let first = row.filled().next().unwrap_or("");
        let heads = |(cell, below): &(&str, &str)| {
            (is_number(below, words) || is_date(below, words)) && Heading::of(cell, words).is_known()
        };
        Shape {
            heads: next.filter(|_| known >= 2).map_or(0, |next| row.cells().zip(next.cells()).filter(heads).count()),
            filled,
            values,
            known,
            periods: numbered
                || (dates == values && (dates >= 3 || (known > 0 && dates > 0 && filled > 2) || dates == 2)),
            remark: first.ends_with([':', '：'])
                || (first.starts_with('#') && first.len() > 1 && known < 2)
                || first == "sep="
                || (first == "0" && counting && wholes.len() == filled && filled > 3),
        }
    }
}

impl Header {
    /// `told` is the header's line, or 0 for none.
    pub fn find(rows: &[Row], told: Option<u32>, keyed: bool, words: &Vocabulary) -> Result<Header> {
        let at = match told {
            _ if keyed => Ok(0),
            Some(0) => Err(0),
            Some(line) => Ok(rows
                .iter()
                .position(|row| row.line == line)
                .with_context(|| say!(import_no_such_header_line, line))?),
            None => locate(rows, words),
        };
        let (Ok(top) | Err(top)) = at;
        let mut header = Header { titles: rows[..top].into(), height: top, ..Header::default() };
        if at.is_ok() {
            header.names = rows[top].cells().map(tidy).collect();
            header.rows.push(rows[top].clone());
            header.height += 1;
            if !keyed {
                header.join_upper(top.checked_sub(1).map(|above| &rows[above]));
                header.join_lower(&rows[top + 1..], words);
            }
        }
        Ok(header)
    }

    /// "Min, Max, Min, Max" under "Onion, , Garlic, ", or under a product for each.
    fn join_upper(&mut self, above: Option<&Row>) {
        let names = &self.names;
        let recurs =
            (1..names.len().min(WIDEST_TIER)).any(|at| !names[at].is_empty() && names[..at].contains(&names[at]));
        let completes = |row: &Row| names.first().is_some_and(String::is_empty) && !row.cell(0).is_empty();
        if let Some(above) = above.filter(|row| row.filled().count() >= 2 && (recurs || completes(row))) {
            let upper: Vec<String> = above.cells().map(tidy).collect();
            self.names = stack(&spread_over_runs(&upper, names).unwrap_or(upper), names);
            self.titles.pop();
            self.rows.push(above.clone());
        }
    }

    /// Takes in the rows of units, tags, codes, dates or further names that stand between the header and the numbers.
    fn join_lower(&mut self, below: &[Row], words: &Vocabulary) {
        for (at, row) in below.iter().enumerate().take(TIERS) {
            let body = Body { rows: &below[at..below.len().min(SEARCHED)], words };
            let Some(tier) = body.tier(row, &self.names) else { break };
            let cells: Vec<String> = row.cells().map(tidy).collect();
            match tier {
                Tier::Names => self.names = stack(&self.names, &cells),
                Tier::Units => self.units = cells,
                Tier::Codes if self.units.is_empty() => self.units = cells,
                Tier::Stub => self.names[0].clone_from(&cells[0]),
                Tier::Codes | Tier::Ornament => {}
            }
            self.rows.push(row.clone());
            self.height += 1;
        }
    }
}

/// A row under the header that is no data.
enum Tier {
    Names,
    Units,
    Codes,
    /// The name of the first column, whose place in the header says what runs across.
    Stub,
    /// A rule, or tags for machines.
    Ornament,
}

/// The rows from some place under the header.
struct Body<'a> {
    rows: &'a [Row],
    words: &'a Vocabulary,
}

impl Body<'_> {
    fn tier(&self, row: &Row, names: &[String]) -> Option<Tier> {
        let words = self.words;
        let first = row.cell(0);
        let filled = row.filled().count();
        let most = |test: &dyn Fn(&str) -> bool| row.filled().filter(|cell| test(cell)).count() * 2 >= filled;
        let fills_gap = |column: usize| names.get(column).is_none_or(String::is_empty) && !row.cell(column).is_empty();
        if row.filled().all(|cell| cell.len() > 1 && cell.chars().all(|c| "-=:_".contains(c))) {
            Some(Tier::Ornament)
        } else if self.is_stub(row, names) {
            Some(Tier::Stub)
        } else if self.dates_numbers(row) {
            Some(Tier::Names)
        } else if !self.labels_values(row) {
            None
        } else if first.starts_with('#') || self.describes_columns(first) {
            Some(Tier::Ornament)
        } else if most(&|cell| words.measure(cell).is_some()) {
            Some(Tier::Units)
        } else if (0..row.width()).any(fills_gap) || most(&|cell| Heading::of(cell, words).is_known()) {
            Some(Tier::Names)
        } else {
            Some(Tier::Codes)
        }
    }

    fn is_value(&self, cell: &str) -> bool {
        is_number(cell, self.words) || is_date(cell, self.words)
    }

    fn holds(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        // Further tiers of the header do not count against a column.
        let data = self.rows.iter().skip_while(|row| !row.filled().any(|cell| self.is_value(cell)));
        let cells = data.map(|row| row.cell(column)).filter(|cell| !self.words.is_missing(cell));
        let (passed, failed): (Vec<_>, Vec<_>) = cells.partition(|cell| test(cell));
        !passed.is_empty() && passed.len() >= failed.len()
    }

    /// "Frequency", "Source" or "ID", before a cell for each column.
    fn describes_columns(&self, first: &str) -> bool {
        let said = Heading::of(first, self.words);
        said.is_known() && [Term::Every, Term::Other, Term::Code].iter().any(|&term| said.has(term))
    }

    /// "GEO" alone, under "TIME, 2023-01, 2023-02".
    fn is_stub(&self, row: &Row, names: &[String]) -> bool {
        let corner = Heading::of(names.first().map_or("", String::as_str), self.words);
        let names_dates = corner.is_known() && corner.terms.iter().all(|term| term.is_calendar());
        names_dates && row.filled().count() == 1 && Heading::of(row.cell(0), self.words).is_known()
    }

    /// Dates alone, over columns of numbers.
    fn dates_numbers(&self, row: &Row) -> bool {
        let dates = |column: &usize| {
            is_date(row.cell(*column), self.words) && self.holds(*column, |cell| is_number(cell, self.words))
        };
        let count = (0..row.width()).filter(dates).count();
        count >= 2 && count == row.filled().count()
    }

    /// Words alone, over columns of numbers or dates.
    fn labels_values(&self, row: &Row) -> bool {
        let words = self.words;
        let first = row.cell(0);
        let holds_values = |column: usize| self.holds(column, |cell| self.is_value(cell));
        let is_word = |column: usize| !words.is_missing(row.cell(column)) || words.currency(row.cell(column)).is_some();
        let begins_right = words.is_missing(first)
            || first.starts_with(['#', '(', '['])
            || holds_values(0)
            || Heading::of(first, words).is_known();
        row.filled().all(|cell| !self.is_value(cell) || cell.starts_with('('))
            && (1..row.width()).any(|column| is_word(column) && holds_values(column))
            && begins_right
    }
}

/// Joins two tiers of names. An upper name reaches to the right over the blanks of its merged cell.
fn stack(upper: &[String], lower: &[String]) -> Vec<String> {
    let mut reaching = "";
    let name = |column: usize| {
        let [above, below] = [upper, lower].map(|tier| tier.get(column).map_or("", String::as_str));
        if !above.is_empty() || below.is_empty() {
            reaching = above;
        }
        let name = if reaching == below { below.into() } else { tidy(&format!("{reaching} {below}")) };
        if below.is_empty() || reaching == below {
            reaching = "";
        }
        name
    };
    (0..upper.len().max(lower.len())).map(name).collect()
}

/// Where the lower names come in like runs and one upper name stands somewhere over each, the upper tier with that
/// name over every column of its run.
fn spread_over_runs(upper: &[String], lower: &[String]) -> Option<Vec<String>> {
    let lower = &lower[..lower.len().min(WIDEST_TIER)];
    let recurs = |at: &usize| !lower[*at].is_empty() && lower[at + 1..].contains(&lower[*at]);
    let first = (0..lower.len()).find(recurs)?;
    let starts: Vec<usize> = (first..lower.len()).filter(|&at| lower[at] == lower[first]).collect();
    let mut spread = upper.to_vec();
    spread.resize(upper.len().max(lower.len()), String::new());
    for (&start, end) in starts.iter().zip(starts.iter().copied().skip(1).chain([lower.len()])) {
        let mut over = spread[start..end].iter().filter(|name| !name.is_empty());
        let name = over.next().filter(|_| over.next().is_none())?.clone();
        for column in start..end {
            spread[column] = if lower[column].is_empty() { String::new() } else { name.clone() };
        }
    }
    Some(spread)
}

/// The header's index, or else that of the first row of data.
fn locate(rows: &[Row], words: &Vocabulary) -> Result<usize, usize> {
    let mut widths: Vec<usize> = rows.iter().take(400).map(|row| row.filled().count()).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() * 3 / 4).copied().unwrap_or(0);
    let shapes: Vec<Shape> =
        (0..rows.len().min(SEARCHED)).map(|at| Shape::of(&rows[at], rows.get(at + 1), words)).collect();
    let wide = |shape: &Shape| shape.filled * 2 > usual && !shape.remark;
    // A header may have a stray number among its names.
    let named = |shape: &Shape| shape.known > 2 * shape.values && shape.known * 2 > shape.filled;
    let is_data = |shape: &Shape| wide(shape) && shape.values > 0 && !shape.periods && !named(shape) && shape.heads < 2;
    let candidates = || shapes.iter().enumerate().filter(|(_, shape)| wide(shape) && !is_data(shape));
    let Some(first_data) = shapes.iter().position(is_data) else {
        // All text, so the first row that is as full as the others.
        let first = rows.first().filter(|row| row.width() == 1 && shapes[0].known == 1).map(|_| 0);
        return Ok(first.or(candidates().find(|(_, shape)| shape.filled >= usual).map(|(at, _)| at)).unwrap_or(0));
    };
    // Notes such as "Year, 2024" can pass for data, but only a few of them.
    let early = |at: usize| shapes[..at].iter().filter(|shape| is_data(shape) && shape.filled > 2).count() == 0;
    let plain = |(at, shape): &(usize, &Shape)| {
        let named = shape.values == 0 && shape.known >= 2 && shape.known * 2 > shape.filled;
        named && early(*at) && (*at < first_data || shapes.get(at + 1).is_some_and(is_data))
    };
    let fullest = || {
        let above = candidates().take_while(|(at, _)| *at < first_data);
        above.min_by_key(|(_, shape)| (shape.filled + 1 < usual, shape.known == 0 && usual <= 3, !shape.periods))
    };
    // Of "Date, Tomato, Onion" over "Unit, kg, kg" the upper row is the header, however well known the lower.
    match (candidates().find(plain), fullest()) {
        (Some((plain, _)), Some((full, shape))) if full + 1 == plain && shape.filled >= usual && usual > 2 => Ok(full),
        (Some((at, _)), _) | (None, Some((at, _))) => Ok(at),
        (None, None) => {
            let narrow = shapes[..first_data].iter().rposition(|shape| shape.known >= 2 && shape.values == 0);
            narrow.ok_or(first_data)
        }
    }
}
