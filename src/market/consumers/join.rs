//! A table from the parts that its imports added, at the cost of their rows alone.

use foldhash::HashMap;

use super::merge::marks;
use super::{Column, Form, Layout, Table};

#[derive(Default)]
struct Joining {
    table: Table,
    /// For each column of words, the place of each word.
    places: Vec<HashMap<String, f64>>,
    /// The row of each consumer, by their id.
    consumers: HashMap<u64, usize>,
    overwritten: bool,
}

impl Table {
    /// The first part gives the layout. A consumer who is known already gets the later part's values.
    pub fn join(mut parts: Vec<Table>) -> Table {
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_default();
        }
        let mut joining = Joining::default();
        joining.table.layout = parts[0].layout.clone();
        parts.into_iter().for_each(|part| joining.add(part));
        let Joining { table, overwritten, .. } = joining;
        // Picking drops the words that no row uses any more.
        if overwritten { table.pick(&Vec::from_iter(0..table.rows())) } else { table }
    }
}

impl Joining {
    fn add(&mut self, part: Table) {
        let before = self.table.rows();
        let rows = self.rows_for(&part);
        let after = rows.iter().map(|row| row + 1).fold(before, usize::max);
        self.overwritten |= after - before < rows.len();
        self.table.columns.iter_mut().for_each(|column| column.values.resize(after, f64::NAN));
        for column in part.columns {
            let at = self.table.position(&column.name).unwrap_or_else(|| {
                self.table.columns.push(Column::numbers(&column.name, vec![f64::NAN; after]));
                self.places.push(HashMap::default());
                self.places.len() - 1
            });
            self.overlay(at, &column, &rows);
        }
    }

    /// Where each of a part's rows goes.
    fn rows_for(&mut self, part: &Table) -> Vec<usize> {
        let mut fresh = self.table.rows()..;
        let ids = match &self.table.layout {
            Layout::Keyed(key) => part.column(key).filter(|ids| ids.is_unique()),
            _ => None,
        };
        match ids {
            Some(ids) => {
                marks(ids).map(|id| *self.consumers.entry(id).or_insert_with(|| fresh.next().unwrap_or(0))).collect()
            }
            None => fresh.take(part.rows()).collect(),
        }
    }

    /// A column whose parts differ in form becomes one of words.
    fn overlay(&mut self, at: usize, part: &Column, rows: &[usize]) {
        let column = &mut self.table.columns[at];
        let places = &mut self.places[at];
        let blank = part.filled().next().is_none();
        if column.form != part.form && column.form != Form::Word && !blank {
            if column.filled().next().is_none() {
                column.form = part.form;
            } else {
                *column = Column::of_words(&column.name, (0..column.values.len()).map(|row| column.text(row)));
                places.extend(column.words.iter().zip(0..).map(|(word, place)| (word.clone(), f64::from(place))));
            }
        }
        for (own, &row) in rows.iter().enumerate() {
            column.values[row] = match part.values[own] {
                value if value.is_nan() || column.form != Form::Word => value,
                _ => {
                    let word = part.text(own);
                    places.get(&*word).copied().unwrap_or_else(|| {
                        column.words.push(word.to_string());
                        *places.entry(word.into_owned()).or_insert(column.words.len() as f64 - 1.0)
                    })
                }
            };
        }
    }
}
