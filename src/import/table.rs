//! Any file as a header and a stream of rows.

use std::cell::OnceCell;

use anyhow::{Result, bail, ensure};

use super::dates::is_date;
use super::grid::Grid;
use super::header::Header;
use super::numbers::{Marks, is_number};
use super::vocabulary::{Vocabulary, bare};
use super::{Column, ColumnList, ColumnName, Dates, Input, Numbers, Options, Row, quoted};
use crate::catalogue::say;
use crate::market::{fold, tidy};

const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 8 << 20;
/// Enough cells to tell what a column holds.
const TASTED: usize = 100;

/// Holds only a sample of a delimited file, however long that is.
pub struct Table {
    /// Tidied, and as wide as the table. A column with no name has an empty one.
    pub header: Vec<String>,
    pub has_header: bool,
    /// The lines above the header.
    pub titles: Vec<String>,
    /// The first rows of data, which `each_row` gives too.
    pub sample: Vec<Row>,
    pub(super) options: Options,
    pub(super) words: &'static Vocabulary,
    /// The cells of the titles.
    pub(super) title_rows: Vec<Row>,
    pub(super) units: Vec<String>,
    pub(super) grid: Grid,
    header_rows: Vec<Row>,
    height: usize,
    /// The sample is all there is.
    complete: bool,
    marks: OnceCell<Vec<Option<Marks>>>,
}

impl Table {
    /// The table of a file: in a workbook, the largest sheet unless `--sheet` names another.
    pub fn open(input: &Input, options: &Options) -> Result<Table> {
        Table::of(Grid::all(input, options)?.swap_remove(0), options)
    }

    pub(super) fn of(grid: Grid, options: &Options) -> Result<Table> {
        let words = Vocabulary::get()?;
        let (mut sample, complete) = first_rows(&grid)?;
        ensure!(!sample.is_empty(), say!(import_empty));
        let mut header = Header::find(&sample, options.header_line, grid.is_keyed(), words)?;
        sample.drain(..header.height);
        sample.retain(|row| !repeats(&header.rows, row));
        let has_header = !header.names.is_empty();
        if !has_header || grid.delimiter().is_none() {
            let widest = sample.iter().map(Row::width).fold(header.names.len(), usize::max);
            header.names.resize(widest, String::new());
        }
        Ok(Table {
            header: header.names,
            has_header,
            titles: header.titles.iter().map(|row| tidy(&row.filled().collect::<Vec<_>>().join(" "))).collect(),
            title_rows: header.titles,
            sample,
            options: options.clone(),
            words,
            units: header.units,
            grid,
            header_rows: header.rows,
            height: header.height,
            complete,
            marks: OnceCell::new(),
        })
    }

    /// Names the kind of file, and the sheet.
    pub fn format(&self) -> String {
        let Grid { name, format, .. } = &self.grid;
        if name.is_empty() { format.clone() } else { format!("{format}, {}", quoted(name)) }
    }

    /// The titles, and the sheet's name.
    pub(super) fn captions(&self) -> impl Iterator<Item = &String> {
        self.titles.iter().chain([&self.grid.name])
    }

    /// Calls `visit` with each row of data, from the top. Blank rows and repeats of the header are left out.
    pub fn each_row(&self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        if self.complete {
            return self.sample.iter().try_for_each(visit);
        }
        let mut rows = self.grid.rows()?;
        let mut row = Row::default();
        for _ in 0..self.height {
            rows.next(&mut row)?;
        }
        rows.each(|row| if repeats(&self.header_rows, row) { Ok(()) } else { visit(row) })
    }

    pub(super) fn scan(&self, mut visit: impl FnMut(&Row)) -> Result<()> {
        self.each_row(|row| {
            visit(row);
            Ok(())
        })
    }

    /// Whether a line has more cells than the header, so that an unquoted delimiter has shifted some.
    pub fn overflows(&self, row: &Row) -> bool {
        (self.header.len()..row.width()).any(|column| !row.cell(column).is_empty()) && self.grid.delimiter().is_some()
    }

    /// The first column whose header is one of `names`, tried in order, whatever its case, accents and punctuation.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| {
            let by = |plain: fn(&str) -> String| {
                let name = Some(plain(name)).filter(|name| !name.is_empty())?;
                self.header.iter().position(|header| plain(header) == name)
            };
            by(fold).or_else(|| by(bare))
        })
    }

    /// The column that a person means by a header or a number from 1.
    pub fn column(&self, name: &str) -> Result<usize> {
        let numbered = name.parse::<usize>().ok().filter(|number| (1..=self.header.len()).contains(number));
        match numbered.map(|number| number - 1).or_else(|| self.find(&[name])) {
            Some(column) => Ok(column),
            None => bail!(say!(import_no_such_column, name = quoted(name), columns = self.list(0..self.header.len()))),
        }
    }

    /// The columns that `--column ROLE=NAME` gave to `role`.
    pub fn told(&self, role: &str) -> Result<Vec<usize>> {
        self.options.columns.iter().filter(|told| told.role == role).map(|told| self.column(&told.name)).collect()
    }

    /// Refuses a `--column` whose role is not among `roles`.
    pub fn check_roles(&self, roles: &[&str]) -> Result<()> {
        match self.options.columns.iter().find(|told| !roles.contains(&told.role.as_str())) {
            Some(told) => bail!(say!(import_no_such_role, name = quoted(&told.role), roles = roles.join(", "))),
            None => Ok(()),
        }
    }

    /// How `--column` would name a column: by its header if that is its alone, else by its number.
    pub fn label(&self, column: usize) -> String {
        let name = &self.header[column];
        let own = name.chars().count() <= 60 && self.column_named(name) == Some(column);
        if own { name.clone() } else { (column + 1).to_string() }
    }

    /// The answer that gives a column a role.
    pub(super) fn answer(&self, role: &str, column: usize) -> Column {
        Column { role: role.into(), name: self.label(column) }
    }

    fn column_named(&self, name: &str) -> Option<usize> {
        self.header
            .iter()
            .position(|header| header == name)
            .filter(|_| !name.is_empty() && name.parse::<usize>().is_err())
    }

    /// The first few of `columns`, for a message.
    pub fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        self.names(columns).to_string()
    }

    pub(super) fn names(&self, columns: impl IntoIterator<Item = usize>) -> ColumnList {
        let name = |column: usize| match self.header[column].as_str() {
            "" => ColumnName::Number(column + 1, self.taste(column).next().unwrap_or("").into()),
            header => ColumnName::Header(header.into()),
        };
        ColumnList(columns.into_iter().map(name).collect())
    }

    /// Whether a cell is empty or one of the usual spellings of "missing", such as "NA" or "-".
    pub fn is_missing(&self, cell: &str) -> bool {
        self.words.is_missing(cell)
    }

    /// The first cells of a column that are not missing.
    pub(super) fn taste(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().map(move |row| row.cell(column)).filter(|cell| !self.is_missing(cell)).take(TASTED)
    }

    pub(super) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let (passed, all) =
            self.taste(column).fold((0, 0), |(passed, all), cell| (passed + usize::from(test(cell)), all + 1));
        passed > 0 && passed * 2 >= all
    }

    /// The different cells of a column in the sample.
    pub(super) fn distinct(&self, column: usize) -> foldhash::HashSet<&str> {
        self.sample.iter().map(|row| row.cell(column)).collect()
    }

    /// Judged by the sample.
    pub fn holds_numbers(&self, column: usize) -> bool {
        self.mostly(column, |cell| is_number(cell, self.words)) && !self.holds_dates(column)
    }

    /// Judged by the sample. Dates written as one number, such as 20240731, do not count.
    pub fn holds_dates(&self, column: usize) -> bool {
        self.mostly(column, |cell| is_date(cell, self.words))
    }

    /// Fails, with the flag to add, where the order of day and month is open.
    pub fn dates(&self, column: usize) -> Result<Dates> {
        Dates::of_column(self, column)
    }

    /// Fails, with the flag to add, where the decimal mark is open.
    pub fn numbers(&self, column: usize) -> Result<Numbers> {
        let numbers = Numbers::of_sample(self, column)?;
        numbers.settle(self)?;
        Ok(numbers)
    }

    /// The marks in the whole of each column that may hold numbers, from one pass for all of them.
    pub(super) fn marks(&self) -> Result<&[Option<Marks>]> {
        if let Some(marks) = self.marks.get() {
            return Ok(marks);
        }
        let numeric = |column| self.holds_numbers(column) || self.taste(column).next().is_none();
        let mut all: Vec<_> = (0..self.header.len()).map(|column| numeric(column).then(Marks::default)).collect();
        self.scan(|row| {
            for (column, marks) in all.iter_mut().enumerate().take(row.width()) {
                marks.iter_mut().for_each(|marks| marks.see(row, column));
            }
        })?;
        Ok(self.marks.get_or_init(|| all))
    }

    /// The line of the header, or 0.
    pub(super) fn header_line(&self) -> u32 {
        self.header_rows.first().map_or(0, |row| row.line)
    }
}

/// The sample, and whether that is all there is.
fn first_rows(grid: &Grid) -> Result<(Vec<Row>, bool)> {
    let mut rows = grid.rows()?;
    let mut row = Row::default();
    let mut sample = Vec::new();
    let mut bytes = 0;
    while sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        if !rows.next(&mut row)? {
            return Ok((sample, true));
        }
        bytes += row.bytes();
        sample.push(row.clone());
    }
    Ok((sample, false))
}

fn repeats(header_rows: &[Row], row: &Row) -> bool {
    let same = |header: &Row| {
        (0..header.width().max(row.width())).all(|column| header.cell(column).eq_ignore_ascii_case(row.cell(column)))
    };
    header_rows.iter().any(same)
}
