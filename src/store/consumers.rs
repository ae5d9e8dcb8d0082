//! Tables of consumers, kept a column at a time, and what users have chosen about them.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{BatchId, BatchNote, Skipped, Store};
use crate::catalogue::say;
use crate::market::consumers::{Clash, Column, Form, Layout, News, Repeats, Table};
use crate::market::fold;

/// A table as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listed {
    pub name: String,
    /// The uids of the batches that make it up, oldest first.
    pub parts: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// The rows take the place of the table's, instead of adding to them.
    pub replace: bool,
    pub dry_run: bool,
    pub repeats: Repeats,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Added {
    pub table: String,
    /// Whether the rows are purchases, not consumers.
    pub purchases: bool,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub skipped: usize,
    /// None if nothing was written.
    pub batch: Option<BatchId>,
}

/// The rows that one batch added to a table.
struct Part {
    batch: BatchId,
    /// The first and last day of its purchases. The next import notes them, having read the part once.
    days: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Of a column.
    Role,
    /// Of a segment, by its key.
    Name,
}

impl Choice {
    fn name(self) -> &'static str {
        ["role", "name"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
enum Values {
    /// Whole numbers of this many decimal places, which postcard writes in a byte or three. See `BLANK`.
    Decimals(u8, Vec<i64>),
    Exact(Vec<f64>),
}

/// Stands for a blank; the values from it upward are stored one higher.
const BLANK: i64 = 0;

fn pack(column: &Column) -> Result<Vec<u8>> {
    let decimals = |places: u8| {
        let unit = 10f64.powi(places.into());
        let whole = |&value: &f64| {
            let whole = (value * unit).round();
            let exact = whole.abs() < 1e15 && whole / unit == value;
            if value.is_nan() { Some(BLANK) } else { exact.then(|| whole as i64 + i64::from(whole as i64 >= BLANK)) }
        };
        Some(Values::Decimals(places, column.values.iter().map(whole).collect::<Option<_>>()?))
    };
    let values = (0..=6).find_map(decimals).unwrap_or_else(|| Values::Exact(column.values.clone()));
    Ok(postcard::to_stdvec(&(column.form, &column.words, values))?)
}

fn unpack(name: String, cells: &[u8]) -> Result<Column> {
    let (form, words, values): (Form, Vec<String>, Values) = postcard::from_bytes(cells)?;
    let values = match values {
        Values::Exact(values) => values,
        Values::Decimals(places, wholes) => {
            let unit = 10f64.powi(places.into());
            let value =
                |whole: i64| if whole == BLANK { f64::NAN } else { (whole - i64::from(whole > BLANK)) as f64 / unit };
            wholes.into_iter().map(value).collect()
        }
    };
    Ok(Column { form, words, ..Column::numbers(name, values) })
}

/// The first and last day in a table's column of dates.
fn days(table: &Table, date: Option<&str>) -> Option<(f64, f64)> {
    let dates = table.column(date?).filter(|dates| dates.form == Form::Date)?;
    dates.filled().reduce(f64::min).zip(dates.filled().reduce(f64::max))
}

fn refusal(table: &str, clash: Clash) -> anyhow::Error {
    anyhow!(match clash {
        Clash::NoPurchases => say!(consumers_clash_no_purchases, table),
        Clash::Purchases => say!(consumers_clash_purchases, table),
        Clash::OtherColumns => say!(consumers_clash_columns, table),
        Clash::Ids(key) => say!(consumers_clash_ids, key),
        Clash::Alike { alike, rows } => say!(consumers_clash_alike, table, alike, rows),
    })
}

impl Store {
    /// The one that changed last comes first.
    pub fn consumer_tables(&self) -> Result<Vec<Listed>> {
        let sql =
            "SELECT name, uid, replaces FROM consumer_parts JOIN batches ON id = batch WHERE live ORDER BY clock, uid";
        let mut tables: Vec<Listed> = Vec::new();
        for (name, uid, replaces) in
            self.rows(sql, [], |row| Ok((row.get::<_, String>(0)?, row.get(1)?, row.get::<_, bool>(2)?)))?
        {
            let known = tables.iter().position(|table| table.name == name).map(|at| tables.remove(at).parts);
            let mut parts = known.filter(|_| !replaces).unwrap_or_default();
            parts.push(uid);
            tables.insert(0, Listed { name, parts });
        }
        Ok(tables)
    }

    pub fn consumer_table(&self, listed: &Listed) -> Result<Table> {
        let parts = self.parts(listed)?;
        Ok(Table::join(parts.iter().map(|part| self.part_rows(part)).collect::<Result<_>>()?))
    }

    /// Oldest first.
    fn parts(&self, listed: &Listed) -> Result<Vec<Part>> {
        let sql = "SELECT batch, first_day, last_day FROM json_each(?) AS listed
                   JOIN batches ON uid = listed.value JOIN consumer_parts ON batch = batches.id ORDER BY listed.key";
        self.rows(sql, [serde_json::to_string(&listed.parts)?], |row| {
            Ok(Part { batch: row.get(0)?, days: row.get::<_, Option<f64>>(1)?.zip(row.get(2)?) })
        })
    }

    fn part_layout(&self, part: &Part) -> Result<Layout> {
        let sql = "SELECT layout FROM consumer_parts WHERE batch = ?";
        Ok(self.row(sql, [part.batch], |row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?))?.unwrap_or_default())
    }

    fn part_rows(&self, part: &Part) -> Result<Table> {
        let sql = "SELECT name, cells FROM consumer_columns WHERE batch = ? ORDER BY place";
        let columns = self.rows(sql, [part.batch], |row| unpack(row.get(0)?, row.get_ref(1)?.as_blob()?))?;
        Ok(Table { layout: self.part_layout(part)?, columns })
    }

    fn note_days(&self, batch: BatchId, rows: &Table, date: Option<&str>) -> Result<()> {
        if let Some((first, last)) = days(rows, date) {
            let sql = "UPDATE consumer_parts SET first_day = ?, last_day = ? WHERE batch = ?";
            self.execute(sql, [first as i64, last as i64, batch])?;
        }
        Ok(())
    }

    /// As much of a table as a file's rows could repeat, and the rows of each part of that. For dated purchases it is
    /// the parts that cover the file's days, and the newest for its columns.
    fn comparable(&self, listed: &Listed, file: &Table, whole: bool) -> Result<(Table, Vec<usize>)> {
        let parts = self.parts(listed)?;
        let layout = parts.first().map(|first| self.part_layout(first)).transpose()?.unwrap_or_default();
        let all_dated =
            layout.date().and_then(|date| file.column(date)).is_some_and(|dates| dates.filled().count() == file.rows());
        let wanted = days(file, layout.date()).filter(|_| all_dated && !whole);
        let mut tables = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let apart = wanted.zip(part.days).is_some_and(|(wanted, own)| own.1 < wanted.0 || own.0 > wanted.1);
            if apart && at + 1 < parts.len() {
                continue;
            }
            let rows = self.part_rows(part)?;
            if part.days.is_none() {
                self.note_days(part.batch, &rows, layout.date())?;
            }
            tables.push(Table { layout: layout.clone(), ..rows });
        }
        let sizes = tables.iter().map(Table::rows).collect();
        Ok((Table::join(tables), sizes))
    }

    /// What a file adds to a table. None if all of it is to take the table's place.
    fn news_for(&self, listed: &Listed, file: &Table, rules: Rules) -> Result<Option<News>> {
        let (known, imports) = self.comparable(listed, file, rules.replace)?;
        if rules.replace {
            let shape = |table: &Table| (table.rows(), table.columns.len(), table.layout.clone());
            let news = known.news(&imports, file, Repeats::Known).ok();
            return Ok(news.filter(|news| news.rows.is_empty() && shape(&known) == shape(file)));
        }
        let news = known.admits(file).and_then(|()| known.news(&imports, file, rules.repeats));
        news.map(Some).map_err(|clash| refusal(&listed.name, clash))
    }

    /// Stores the rows that the table of this name does not have yet, as one batch.
    pub fn add_consumers(
        &self,
        name: &str,
        source: &str,
        mut file: Table,
        skipped: &[Skipped],
        rules: Rules,
    ) -> Result<Added> {
        let (added, batch) = self.write("consumers", source, |batch| {
            let listed = self.consumer_tables()?.into_iter().find(|table| fold(&table.name) == fold(name));
            let news = listed.as_ref().map(|listed| self.news_for(listed, &file, rules)).transpose()?.flatten();
            if let Some(news) = &news {
                // Column by column, so that a large table is not held twice.
                file.columns.iter_mut().for_each(|column| *column = column.pick(&news.rows));
            }
            let News { changed, unchanged, .. } = news.unwrap_or_default();
            let table = listed.map_or(name.into(), |listed| listed.name);
            let purchases = matches!(file.layout, Layout::Purchases(_));
            let added = file.rows() - changed;
            if file.rows() > 0 && !rules.dry_run {
                self.insert_part(batch.id, &table, &file, rules.replace)?;
                self.insert_skipped(batch.id, skipped)?;
                batch.note = Some(BatchNote::Consumers { table: table.clone(), purchases, added, changed });
            }
            Ok(Added { table, purchases, added, changed, unchanged, skipped: skipped.len(), batch: None })
        })?;
        Ok(Added { batch, ..added })
    }

    fn insert_part(&self, batch: BatchId, table: &str, rows: &Table, replaces: bool) -> Result<()> {
        let sql = "INSERT INTO consumer_parts (batch, name, layout, replaces) VALUES (?, ?, ?, ?)";
        self.execute(sql, params![batch, table, serde_json::to_string(&rows.layout)?, replaces])?;
        for (place, column) in (0..).zip(&rows.columns) {
            let sql = "INSERT INTO consumer_columns VALUES (?, ?, ?, ?)";
            self.execute(sql, params![batch, place, column.name, pack(column)?])?;
        }
        Ok(())
    }

    pub fn consumer_choices(&self, table: &str, choice: Choice) -> Result<BTreeMap<String, String>> {
        let sql = "SELECT subject, value FROM consumer_choices JOIN batches ON id = batch
                   WHERE live AND name = ? AND choice = ? ORDER BY clock, uid";
        let latest: BTreeMap<String, Option<String>> =
            self.rows(sql, [table, choice.name()], |row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect();
        Ok(latest.into_iter().filter_map(|(subject, value)| Some((subject, value?))).collect())
    }

    /// Each is a subject and its value; None returns to the default. One batch holds those that change anything.
    pub fn choose_for_consumers(&self, table: &str, choice: Choice, values: &[(String, Option<String>)]) -> Result<()> {
        self.write("consumer choice", "typed", |batch| {
            let before = self.consumer_choices(table, choice)?;
            let mut count = 0;
            let latest: BTreeMap<&String, &Option<String>> =
                values.iter().map(|(subject, value)| (subject, value)).collect();
            for (subject, value) in latest.into_iter().filter(|(subject, value)| before.get(*subject) != value.as_ref())
            {
                self.execute(
                    "INSERT INTO consumer_choices VALUES (?, ?, ?, ?, ?)",
                    params![batch.id, table, choice.name(), subject, value],
                )?;
                count += 1;
            }
            batch.note = (count > 0).then(|| BatchNote::ConsumerChoices { table: table.into(), count });
            Ok(())
        })
        .map(drop)
    }
}
