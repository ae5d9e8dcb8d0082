//! Which columns of a table hold the parts of a post, and how their cells are read.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::join;
use crate::catalogue::say;
use crate::import::{Dates, Hint, Numbers, Row, Table, Unclear};
use crate::market::posts::{Label, Lean, Post};
use crate::market::{Skip, Skipped, tidy};

pub const ROLES: [&str; 6] = ["date", "text", "views", "replies", "product", "label"];

/// The headers that a role goes by, likeliest first.
fn headers(role: &str) -> Vec<&'static str> {
    let mut lines = include_str!("../../../data/words/post-headers.txt").lines();
    let names = lines.find_map(|line| line.strip_prefix(role)?.strip_prefix(':'));
    names.into_iter().flat_map(|names| names.split(',')).map(str::trim).collect()
}

fn named(table: &Table, role: &str) -> Result<Option<usize>> {
    Ok(table.told(role)?.first().copied().or_else(|| table.find(&headers(role))))
}

pub fn names_text(table: &Table) -> bool {
    ["title", "text"].iter().any(|role| table.find(&headers(role)).is_some())
}

/// A title and a body, or whichever there is. Without a telling header, the one column of sentences.
pub fn text_columns(table: &Table) -> Result<Vec<usize>> {
    table.check_roles(&ROLES)?;
    let mut columns = table.told("text")?;
    if columns.is_empty() {
        columns.extend(["title", "text"].iter().filter_map(|role| table.find(&headers(role))));
    }
    if columns.is_empty() {
        let is_sentence = |cell: &str| match cell.is_ascii() {
            true => cell.split(' ').count() > 3,
            false => cell.chars().count() > 6,
        };
        let holds_sentences = |&column: &usize| {
            let sentences = table.sample.iter().filter(|row| is_sentence(row.cell(column))).count();
            table.header.len() == 1 || 2 * sentences > table.sample.len() && !table.holds_dates(column)
        };
        columns.extend((0..table.header.len()).filter(holds_sentences));
        if columns.len() != 1 {
            return Err(Unclear::WhichText(table.names(0..table.header.len())).ask([Hint::Role("text")]).into());
        }
    }
    Ok(columns)
}

pub fn text(table: &Table, columns: &[usize], row: &Row) -> String {
    if table.header.len() == 1 {
        // Each line is one text, commas and all.
        return join([row.filled().collect::<Vec<_>>().join(", ").as_str()]);
    }
    join(columns.iter().map(|&column| row.cell(column)))
}

pub struct Columns<'a> {
    table: &'a Table,
    texts: Vec<usize>,
    dates: Option<Dates>,
    views: Option<Numbers>,
    replies: Option<Numbers>,
    product: Option<usize>,
    label: Option<usize>,
    /// What a label of 0 means in this file.
    zero: Lean,
    /// How many cells were left out of posts that were kept.
    left_out: usize,
    first_left_out: Option<Skipped>,
}

impl<'a> Columns<'a> {
    pub fn of(table: &'a Table) -> Result<Columns<'a>> {
        let texts = text_columns(table)?;
        let dated = || (0..table.header.len()).find(|column| !texts.contains(column) && table.holds_dates(*column));
        let date = match table.told("date")?.first() {
            Some(&told) => Some(told),
            // "time" may hold only the hour, beside a column of days.
            None => table.find(&headers("date")).filter(|&named| table.holds_dates(named)).or_else(dated),
        };
        let date = date.or(named(table, "date")?);
        let counts = |role| named(table, role)?.map(|column| table.numbers(column)).transpose();
        let label = named(table, "label")?;
        Ok(Columns {
            table,
            dates: date.map(|column| table.dates(column)).transpose()?,
            views: counts("views")?,
            replies: counts("replies")?,
            product: named(table, "product")?,
            zero: label.map_or(Ok(Lean::Neutral), |column| meaning_of_zero(table, column))?,
            label,
            texts,
            left_out: 0,
            first_left_out: None,
        })
    }

    pub fn dated_or_labelled(&self) -> bool {
        self.dates.is_some() || self.label.is_some()
    }

    /// The post, or why the row is skipped.
    pub fn post(&mut self, row: &Row) -> Result<Post, Skip> {
        let table = self.table;
        if table.overflows(row) {
            return Err(Skip::Overflow);
        }
        let cell = |column: Option<usize>| column.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
        let lean = cell(self.label).map_or(Ok(None), |cell| self.lean(cell));
        let [views, replies] =
            [&self.views, &self.replies].map(|column| column.as_ref().map_or(Ok(None), |numbers| count(numbers, row)));
        let label = self.kept(row, lean).map(|lean| Label { lean, by_person: false });
        let day = match self.dates.as_ref().map_or(Ok(None), |dates| dates.read(row)) {
            // The label can still teach the classifier.
            unreadable @ Err(_) if label.is_some() => self.kept(row, unreadable),
            day => day?,
        };
        Ok(Post {
            day,
            text: text(table, &self.texts, row),
            views: self.kept(row, views),
            replies: self.kept(row, replies),
            products: cell(self.product).filter(|cell| !table.is_missing(cell)).map(tidy).into_iter().collect(),
            label,
            advert: false,
        })
    }

    fn kept<T>(&mut self, row: &Row, read: Result<Option<T>, Skip>) -> Option<T> {
        read.unwrap_or_else(|reason| {
            self.first_left_out.get_or_insert(Skipped { line: row.line, reason });
            self.left_out += 1;
            None
        })
    }

    fn lean(&self, cell: &str) -> Result<Option<Lean>, Skip> {
        match (cell.parse::<Lean>(), code(cell)) {
            (Ok(lean), _) => Ok(Some(lean)),
            (_, Some(0)) => Ok(Some(self.zero)),
            (_, Some(sign @ (1 | -1))) => Ok(Some(Lean::of_sign(sign.into()))),
            _ if self.table.is_missing(cell) => Ok(None),
            _ => Err(Skip::NotLabel(cell.into())),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let numbers = |numbers: &Option<Numbers>| numbers.as_ref().map(|numbers| numbers.column);
        let others = [
            ("date", self.dates.as_ref().map(|dates| dates.column)),
            ("views", numbers(&self.views)),
            ("replies", numbers(&self.replies)),
            ("product", self.product),
            ("label", self.label),
        ];
        let roles = self.texts.iter().map(|&column| ("text", Some(column))).chain(others);
        let roles: Vec<_> =
            roles.filter_map(|(role, column)| Some(format!("{role} {}", self.table.list([column?])))).collect();
        let mut notes = vec![say!(import_sample_roles, roles = roles.join("; "))];
        if self.zero == Lean::Bearish {
            notes.push(say!(import_note_zero_is_bearish));
        }
        if let Some(Skipped { line, reason }) = &self.first_left_out {
            notes.push(say!(import_note_cells_left_out, count = self.left_out, line, reason = reason.to_string()));
        }
        notes
    }
}

/// A label written as a whole number.
fn code(cell: &str) -> Option<i8> {
    cell.parse::<f32>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i8)
}

/// Between -1 and 1 it is neutral, and beside 1 alone it is the other class.
fn meaning_of_zero(table: &Table, column: usize) -> Result<Lean> {
    let mut codes = BTreeSet::new();
    table.each_row(|row| {
        codes.extend(code(row.cell(column)));
        Ok(())
    })?;
    if let Some(other) = codes.iter().find(|code| !(-1..=1).contains(*code)) {
        bail!(say!(import_open_labels, column = table.list([column]), code = i32::from(*other)));
    }
    Ok(if codes.iter().eq(&[0, 1]) { Lean::Bearish } else { Lean::Neutral })
}

/// Forums shorten large counts: 1.2万, 3.4k.
fn count(numbers: &Numbers, row: &Row) -> Result<Option<u32>, Skip> {
    const MULTIPLES: [(&[char], f64); 3] =
        [(&['k', 'K', '千'], 1e3), (&['万', '萬', 'w', 'W'], 1e4), (&['m', 'M'], 1e6)];
    let cell = row.cell(numbers.column).trim_end_matches('+');
    let shortened = MULTIPLES
        .iter()
        .find_map(|(marks, times)| Some(cell.strip_suffix(*marks)?.trim().parse::<f64>().ok()? * times));
    match shortened.map_or_else(|| numbers.read(row), |count| Ok(Some(count)))? {
        Some(count) if !(0.0..=f64::from(u32::MAX)).contains(&count) => Err(Skip::NotCount(cell.into())),
        count => Ok(count.map(|count| count.round() as u32)),
    }
}
