//! Tables of consumers, kept a column at a time, and what users have chosen about them.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{BatchId, BatchNote, Skipped, Store};
use crate::market::consumers::{Column, Form, Layout, Table};
use crate::market::fold;
use crate::market::words::{count, counted};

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

impl Added {
    pub fn sentence(&self) -> String {
        let others = [(self.changed, "changed"), (self.unchanged, "already there"), (self.skipped, "skipped")];
        let others: String = others
            .iter()
            .filter(|other| other.0 > 0)
            .map(|(rows, what)| format!(", {} {what}", count(*rows)))
            .collect();
        format!(
            "{}: {} added{others}",
            self.table,
            counted(self.added, if self.purchases { "purchase" } else { "consumer" })
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Of a column.
    Role,
    /// Of a segment, by the name that it was given.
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
            let parts = known.filter(|_| !replaces).into_iter().flatten().chain([uid]).collect();
            tables.insert(0, Listed { name, parts });
        }
        Ok(tables)
    }

    pub fn consumer_table(&self, listed: &Listed) -> Result<Table> {
        let mut table = Table::default();
        for uid in &listed.parts {
            let part = "SELECT batch, layout FROM consumer_parts JOIN batches ON id = batch WHERE uid = ?";
            let read =
                |row: &rusqlite::Row| Ok((row.get::<_, BatchId>(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?));
            let Some((batch, layout)) = self.row(part, [uid], read)? else { continue };
            let sql = "SELECT name, cells FROM consumer_columns WHERE batch = ? ORDER BY place";
            let columns = self.rows(sql, [batch], |row| unpack(row.get(0)?, row.get_ref(1)?.as_blob()?))?;
            table.absorb(Table { layout, columns });
        }
        Ok(table)
    }

    /// Stores the rows that the table of this name does not have yet, as one batch.
    pub fn add_consumers(
        &self,
        name: &str,
        source: &str,
        mut part: Table,
        skipped: &[Skipped],
        rules: Rules,
    ) -> Result<Added> {
        let (added, batch) = self.write("consumers", source, |batch| {
            let listed = self.consumer_tables()?.into_iter().find(|table| fold(&table.name) == fold(name));
            let (table, purchases): (String, _) = (
                listed.as_ref().map_or(name, |listed| &listed.name).into(),
                matches!(part.layout, Layout::Purchases(_)),
            );
            let mut added = Added {
                table: table.clone(),
                purchases,
                added: part.rows(),
                changed: 0,
                unchanged: 0,
                skipped: skipped.len(),
                batch: None,
            };
            if let Some(known) = listed.map(|listed| self.consumer_table(&listed)).transpose()? {
                if let Some(reason) = known.mismatch(&part).filter(|_| !rules.replace) {
                    bail!(
                        "there is a table \"{name}\" already, and {reason}; give another with --name, or add --replace"
                    );
                }
                if let Layout::Keyed(key) = &known.layout
                    && !rules.replace
                    && part.column(key).is_some_and(|ids| !ids.is_unique())
                {
                    bail!("\"{key}\" tells this table's consumers apart, and the file has a blank or repeated one");
                }
                let news = known.news(&part);
                let same = news.rows.is_empty()
                    && (known.rows(), known.columns.len(), &known.layout)
                        == (part.rows(), part.columns.len(), &part.layout);
                if !rules.replace || same {
                    (added.added, added.changed, added.unchanged) =
                        (news.rows.len() - news.changed, news.changed, news.unchanged);
                    // Column by column, so that a large table is not held twice.
                    part.columns.iter_mut().for_each(|column| *column = column.pick(&news.rows));
                }
            }
            if part.rows() > 0 && !rules.dry_run {
                let layout = serde_json::to_string(&part.layout)?;
                self.execute(
                    "INSERT INTO consumer_parts (batch, name, layout, replaces) VALUES (?, ?, ?, ?)",
                    params![batch.id, added.table, layout, rules.replace],
                )?;
                for (place, column) in (0..).zip(&part.columns) {
                    self.execute(
                        "INSERT INTO consumer_columns VALUES (?, ?, ?, ?)",
                        params![batch.id, place, column.name, pack(column)?],
                    )?;
                }
                self.insert_skipped(batch.id, skipped)?;
                let Added { added, changed, .. } = added;
                batch.note = Some(BatchNote::Consumers { table, purchases, added, changed });
            }
            Ok(added)
        })?;
        Ok(Added { batch, ..added })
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
