//! JSON Lines, and the tables anywhere in a JSON document.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result};
use foldhash::HashMap;

use super::json_tree::{Kind, Tree, Value};
use super::sheet::Sheet;
use super::text::Text;
use crate::catalogue::say;
use crate::import::dates::is_date;
use crate::import::heading::Heading;
use crate::import::limits::{ROW_BYTES, check_cell};
use crate::import::vocabulary::{Term, Vocabulary, bare};

/// The name of a list that has none.
const UNNAMED: &str = "records";
/// Up to this many like parts of a document can be chosen singly too, with `--sheet`.
const PARTS_APART: usize = 20;

pub fn begins(head: &str) -> bool {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']' | '"')))
}

pub fn read(text: &Text, words: &Vocabulary) -> Result<Vec<Sheet>> {
    if is_lines(&text.head()?) {
        return read_lines(text, words);
    }
    let json = serde_json::Deserializer::from_reader(BufReader::new(text.read()?));
    let tree = Tree::parse(json).with_context(|| say!(import_json_damaged))?;
    let mut search = Search { words, sheets: Vec::new() };
    search.visit(tree.root(), None, &[])?;
    Ok(search.sheets)
}

fn is_lines(head: &str) -> bool {
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next().and_then(|line| Tree::parse(serde_json::Deserializer::from_str(line)).ok());
    first.is_some_and(|first| {
        let lone_record = first.root().kind() == Kind::Object && first.root().children().all(Value::is_scalar);
        lone_record || lines.next().is_some()
    })
}

fn read_lines(text: &Text, words: &Vocabulary) -> Result<Vec<Sheet>> {
    let mut records = Records::new(UNNAMED, &[], words);
    let mut reader = BufReader::new(text.read()?);
    let mut bytes = Vec::new();
    while reader.by_ref().take(ROW_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.trim_ascii().is_empty() {
            records.line += 1;
        } else {
            let tree = Tree::parse(serde_json::Deserializer::from_slice(&bytes));
            let tree = tree.with_context(|| say!(import_json_line, line = records.line + 1))?;
            records.add_item(tree.root(), &mut Vec::new())?;
        }
        bytes.clear();
    }
    Ok(vec![records.finish()])
}

/// A cell on its way to a row.
#[derive(Clone)]
struct Field<'a> {
    column: String,
    text: &'a str,
    typed: bool,
}

impl<'a> Field<'a> {
    fn new(column: impl Into<String>, value: Value<'a>) -> Field<'a> {
        Field { column: column.into(), text: value.text(), typed: value.kind() == Kind::Number }
    }
}

/// Walks a document and makes a sheet of each table.
struct Search<'a> {
    words: &'a Vocabulary,
    sheets: Vec<Sheet>,
}

impl Search<'_> {
    /// `envelope` is what the objects around `value` say of all its records, such as their date.
    fn visit<'a>(&mut self, value: Value<'a>, parent: Option<Value<'a>>, envelope: &[Field<'a>]) -> Result<()> {
        let name = if value.key().is_empty() { UNNAMED } else { value.key() };
        let mut records = Records::new(name, &self.sheets, self.words);
        let is_envelope = value.kind() == Kind::Object && !is_dated(value, self.words);
        match value.kind() {
            Kind::List if value.children().any(is_list_of_objects) => {
                return value.children().try_for_each(|item| self.visit(item, None, envelope));
            }
            Kind::List => {
                records.name_columns(parent.and_then(|parent| column_list(parent, value)));
                records.add(value, &mut Vec::new())?;
            }
            Kind::Object if is_columnar(value) => records.add_columns(value)?,
            Kind::Object if !is_envelope || holds_alike(value, self.words) => {
                records.sheet.parts = value.children().take(PARTS_APART).map(|child| child.key().into()).collect();
                records.add(value, &mut Vec::new())?;
            }
            Kind::Object => {}
            _ => return Ok(()),
        }
        if records.sheet.filled > 0 {
            records.add_to_all(envelope)?;
            self.sheets.push(records.finish());
        }
        // Each of many like parts would only repeat the whole.
        if is_envelope && (value.len() <= PARTS_APART || !holds_alike(value, self.words)) {
            let said = value.children().filter(|child| child.is_scalar() && self.names_records(child.key()));
            let envelope: Vec<Field> =
                said.map(|child| Field::new(child.key(), child)).chain(envelope.iter().cloned()).collect();
            value.children().try_for_each(|child| self.visit(child, Some(value), &envelope))?;
        }
        Ok(())
    }

    fn names_records(&self, key: &str) -> bool {
        use Term::{Currency, Date, Market, Product, Unit};
        let heading = Heading::of(key, self.words);
        let mut terms = heading.terms.iter().filter(|&&term| term != Term::Filler);
        let only = terms.next().filter(|_| terms.next().is_none());
        heading.is_known() && matches!(only, Some(Date | Market | Product | Unit | Currency))
    }
}

fn is_list_of_objects(value: Value) -> bool {
    value.kind() == Kind::List && value.first().is_some_and(|item| item.kind() == Kind::Object)
}

/// {"2024-01-05": ...}
fn is_dated(value: Value, words: &Vocabulary) -> bool {
    value.kind() == Kind::Object && value.first().is_some_and(|first| is_date(first.key(), words))
}

/// {"date": [...], "price": [...]}
fn is_columnar(object: Value) -> bool {
    let is_column = |list: Value| list.kind() == Kind::List && list.children().all(Value::is_scalar);
    let length = object.first().map(Value::len);
    object.len() > 1 && object.children().all(|list| is_column(list) && Some(list.len()) == length)
}

/// {"Onion": [...], "Leek": [...]}: the keys are names, since what they hold has one shape.
fn holds_alike(object: Value, words: &Vocabulary) -> bool {
    let shape = |child| shape(child, words);
    let first = object.first().and_then(shape);
    object.len() > 1 && first.is_some() && object.children().all(|child| shape(child) == first)
}

/// The first key of the records in a value, or an empty one where that is a date.
fn shape<'a>(value: Value<'a>, words: &Vocabulary) -> Option<&'a str> {
    match value.kind() {
        Kind::List => shape(value.first()?, words),
        Kind::Object if is_dated(value, words) => Some(""),
        Kind::Object => Some(value.first()?.key()),
        _ => None,
    }
}

/// The names in a list that stands beside a list of rows and is as long as a row.
fn column_list<'a>(parent: Value<'a>, rows: Value<'a>) -> Option<Vec<&'a str>> {
    let width = rows.first().filter(|row| row.kind() == Kind::List)?.len();
    let is_name = |field: &Value| {
        let key = bare(field.key());
        field.kind() == Kind::Text && ["name", "id", "label", "title"].iter().any(|end| key.ends_with(end))
    };
    let name = |item: Value<'a>| match item.kind() {
        Kind::Text => Some(item.text()),
        _ => item.children().find(is_name).map(Value::text),
    };
    let mut lists = parent.children().filter(|list| list.kind() == Kind::List && list.len() == width);
    lists.find_map(|list| list.children().map(name).collect())
}

/// A sheet in the making, with a column for each key met so far.
struct Records<'a> {
    words: &'a Vocabulary,
    sheet: Sheet,
    names: Vec<String>,
    columns: HashMap<String, usize>,
    line: u32,
}

impl<'w> Records<'w> {
    fn new(name: &str, earlier: &[Sheet], words: &'w Vocabulary) -> Records<'w> {
        Records { words, sheet: Sheet::new(name, earlier), names: Vec::new(), columns: HashMap::default(), line: 0 }
    }

    fn name_columns(&mut self, names: Option<Vec<&str>>) {
        self.names = names.into_iter().flatten().map(String::from).collect();
        self.columns = self.names.iter().cloned().zip(0..).collect();
    }

    /// A row for each record in a list or a keyed object. Each also gets the fields of the records around it.
    fn add<'a>(&mut self, table: Value<'a>, fields: &mut Vec<Field<'a>>) -> Result<()> {
        let outer = fields.len();
        let key_column = if is_dated(table, self.words) { "date" } else { "name" };
        for item in table.children() {
            if table.kind() == Kind::Object {
                fields.push(Field { column: key_column.into(), text: item.key(), typed: false });
            }
            let is_table = is_dated(item, self.words) || (table.kind() == Kind::Object && is_list_of_objects(item));
            match self.nested_quotes(item) {
                _ if is_table => self.add(item, fields)?,
                Some(quotes) => {
                    add_fields(item, "", table.key(), fields);
                    self.add(quotes, fields)?;
                }
                None if outer > 0 && item.kind() == Kind::Object => {
                    add_fields(item, "", table.key(), fields);
                    self.add_row(fields)?;
                }
                None => self.add_item(item, fields)?,
            }
            fields.truncate(outer);
        }
        Ok(())
    }

    /// The table inside a record, if it holds figures. Other lists, such as a post's tags, make no rows.
    fn nested_quotes<'a>(&self, record: Value<'a>) -> Option<Value<'a>> {
        let is_figure = |field: Value| Heading::of(field.key(), self.words).terms.iter().any(|term| term.is_figure());
        let priced = |item: Value| item.children().any(is_figure) || self.nested_quotes(item).is_some();
        let holds_quotes = |child: &Value| {
            is_dated(*child, self.words) || (is_list_of_objects(*child) && child.first().is_some_and(priced))
        };
        record.children().find(holds_quotes).filter(|_| record.kind() == Kind::Object)
    }

    fn add_item<'a>(&mut self, item: Value<'a>, fields: &mut Vec<Field<'a>>) -> Result<()> {
        match item.kind() {
            Kind::Object => add_fields(item, "", "", fields),
            Kind::List if fields.is_empty() => return self.add_cells(item),
            Kind::Text | Kind::Number if !fields.is_empty() => fields.push(Field::new("value", item)),
            _ => {}
        }
        self.add_row(fields)
    }

    fn add_cells(&mut self, cells: Value) -> Result<()> {
        self.line += 1;
        for (column, cell) in cells.children().enumerate() {
            self.sheet.put(self.line, column, cell.text(), cell.kind() == Kind::Number)?;
        }
        Ok(())
    }

    fn add_columns(&mut self, object: Value) -> Result<()> {
        let mut columns: Vec<_> = object.children().map(|list| (list.key(), list.children())).collect();
        for _ in 0..object.first().map_or(0, Value::len) {
            let row = columns.iter_mut().filter_map(|(key, cells)| Some(Field::new(*key, cells.next()?)));
            self.add_row(&row.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn add_row(&mut self, fields: &[Field]) -> Result<()> {
        self.line += 1;
        for field in fields {
            let column = self.column(&field.column)?;
            self.sheet.put(self.line, column, field.text, field.typed)?;
        }
        Ok(())
    }

    /// Leaves out what the records say for themselves.
    fn add_to_all(&mut self, envelope: &[Field]) -> Result<()> {
        for field in envelope {
            let terms = Heading::of(&field.column, self.words).terms;
            let repeats = |term: &Term| *term != Term::Filler && terms.contains(term);
            let said = self.names.iter().any(|name| Heading::of(name, self.words).terms.iter().any(repeats));
            if !said && !self.names.is_empty() {
                let column = self.column(&field.column)?;
                self.sheet.put_in_all(column, field.text)?;
            }
        }
        Ok(())
    }

    fn column(&mut self, name: &str) -> Result<usize> {
        if let Some(&column) = self.columns.get(name) {
            return Ok(column);
        }
        check_cell(self.line, self.names.len(), name.len())?;
        self.columns.insert(name.into(), self.names.len());
        self.names.push(name.into());
        Ok(self.names.len() - 1)
    }

    fn finish(mut self) -> Sheet {
        self.sheet.keys = Some(self.names).filter(|names| !names.is_empty());
        self.sheet
    }
}

/// The keys of nested objects are joined, so that {"price": {"min": 1}} gives "price min". Where lists are nested,
/// a plain "name" takes that of its `list`.
fn add_fields<'a>(record: Value<'a>, outer: &str, list: &str, fields: &mut Vec<Field<'a>>) {
    for child in record.children() {
        let is_plain = outer.is_empty() && child.key().eq_ignore_ascii_case("name");
        let column = match if is_plain { list } else { outer } {
            "" => child.key().to_string(),
            prefix => format!("{prefix} {}", child.key()),
        };
        match child.kind() {
            Kind::List => {}
            Kind::Object if child.first().is_some_and(|first| first.key().starts_with(char::is_numeric)) => {}
            Kind::Object => add_fields(child, &column, "", fields),
            _ => fields.push(Field::new(column, child)),
        }
    }
}
