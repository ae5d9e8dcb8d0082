//! Summing purchases to a row for each customer.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Column, Form, Layout, Table};
use crate::market::{Day, fold};

/// The smaller products share one column beyond this many, or beyond this many cells in all.
const MOST_PRODUCTS: usize = 200;
const MOST_CELLS: usize = 24_000_000;

/// The names of the columns that make a row a purchase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purchases {
    pub customer: String,
    pub date: Option<String>,
    pub product: Option<String>,
    /// Money or a quantity. Without it each row counts as one item.
    pub amount: Option<String>,
    /// Multiplies the amount.
    pub price: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Summed {
    Customer,
    Total,
    Visits,
    Recency,
    Product,
}

/// One customer's purchases on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// Their row in the table of consumers.
    pub customer: usize,
    pub day: Day,
    pub amount: f64,
}

pub struct Visits {
    /// A row for each customer.
    pub customers: Column,
    /// Whether the purchases have amounts; otherwise each counts as one.
    pub priced: bool,
    /// By customer, then by day.
    pub visits: Vec<Visit>,
}

/// A row, its customer and its amount.
type Bought = (usize, usize, f64);

/// Each row's group, counted from 0, and each group's first row. Words that differ only in case or spacing are one.
fn groups(column: &Column) -> (Vec<Option<u32>>, Vec<usize>) {
    let mut spellings: HashMap<String, u64> = HashMap::default();
    let words: Vec<u64> =
        column.words.iter().zip(0..).map(|(word, at)| *spellings.entry(fold(word)).or_insert(at)).collect();
    let mut known = HashMap::default();
    let mut firsts = Vec::new();
    let mut group = |row: usize, value: f64| {
        let key = if column.form == Form::Word { words[value as usize] } else { value.to_bits() };
        *known.entry(key).or_insert_with(|| {
            firsts.push(row);
            firsts.len() as u32 - 1
        })
    };
    (
        column.values.iter().enumerate().map(|(row, &value)| (!value.is_nan()).then(|| group(row, value))).collect(),
        firsts,
    )
}

fn summed(name: &str, part: Summed, values: Vec<f64>) -> Column {
    Column { summed: Some(part), ..Column::numbers(name, values) }
}

impl Purchases {
    /// Each role that has a column, with that column's name.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let others =
            [("date", &self.date), ("product", &self.product), ("amount", &self.amount), ("price", &self.price)];
        [("customer", &self.customer)]
            .into_iter()
            .chain(others.into_iter().filter_map(|(role, name)| Some((role, name.as_ref()?))))
    }

    pub fn columns(&self) -> impl Iterator<Item = &String> {
        self.roles().map(|(_, name)| name)
    }

    fn priced(&self) -> bool {
        self.amount.is_some() || self.price.is_some()
    }

    /// The customers, a row each, and what they bought.
    fn read(&self, table: &Table) -> Option<(Column, Vec<Bought>)> {
        let customers = table.column(&self.customer)?;
        let (buyers, firsts) = groups(customers);
        let factors: Vec<&Column> =
            self.amount.iter().chain(&self.price).filter_map(|name| table.column(name)).collect();
        let amount = |row: usize| {
            Some(factors.iter().map(|column| column.values[row]).product::<f64>()).filter(|amount| amount.is_finite())
        };
        let bought = (buyers.iter().enumerate())
            .filter_map(|(row, buyer)| Some((row, (*buyer)? as usize, amount(row).unwrap_or(0.0))))
            .collect();
        Some((customers.pick(&firsts), bought))
    }

    pub(super) fn sum(&self, table: &Table) -> Table {
        let named = |name: &Option<String>| name.as_ref().and_then(|name| table.column(name));
        let Some((customers, bought)) = self.read(table) else { return Table::default() };
        let count = customers.values.len();
        let mut totals = vec![0.0; count];
        bought.iter().for_each(|&(_, buyer, amount)| totals[buyer] += amount);
        // These columns' names are fields, which scripts and saved roles go by.
        let total = if self.priced() { "Total bought" } else { "Items bought" };
        let mut columns =
            vec![Column { summed: Some(Summed::Customer), ..customers }, summed(total, Summed::Total, totals)];
        columns.extend(named(&self.date).into_iter().flat_map(|dates| activity(dates, &bought, count)));
        let others = table.columns.iter().filter(|column| self.columns().all(|name| *name != column.name));
        columns.extend(others.filter_map(|column| usual(column, &bought, count)));
        for mut column in named(&self.product).into_iter().flat_map(|products| by_product(products, &bought, count)) {
            if columns.iter().any(|other| other.name.eq_ignore_ascii_case(&column.name)) {
                column.name += " (product)";
            }
            columns.push(column);
        }
        Table { layout: Layout::Keyed(self.customer.clone()), columns }
    }
}

impl Table {
    /// None unless the rows are purchases with dates.
    pub fn visits(&self) -> Option<Visits> {
        let Layout::Purchases(purchases) = &self.layout else { return None };
        let dates = self.column(purchases.date.as_ref()?)?;
        let (customers, bought) = purchases.read(self)?;
        Some(Visits { customers, priced: purchases.priced(), visits: visits(dates, &bought) })
    }

    /// The day of the newest purchase, from which the days since each customer's last visit are counted.
    pub fn last_purchase(&self) -> Option<f64> {
        self.column(self.layout.date()?)?.filled().reduce(f64::max)
    }
}

impl Layout {
    /// The column that dates purchases.
    pub fn date(&self) -> Option<&str> {
        if let Layout::Purchases(purchases) = self { purchases.date.as_deref() } else { None }
    }
}

fn visits(dates: &Column, bought: &[Bought]) -> Vec<Visit> {
    let dated = bought.iter().filter(|(row, ..)| !dates.values[*row].is_nan());
    let mut visits: Vec<Visit> =
        dated.map(|&(row, customer, amount)| Visit { customer, day: Day(dates.values[row] as i32), amount }).collect();
    visits.sort_by_key(|visit| (visit.customer, visit.day));
    visits.dedup_by(|later, first| {
        let same = (later.customer, later.day) == (first.customer, first.day);
        first.amount += if same { later.amount } else { 0.0 };
        same
    });
    visits
}

fn activity(dates: &Column, bought: &[Bought], customers: usize) -> [Column; 2] {
    let visits = visits(dates, bought);
    let end = visits.iter().map(|visit| visit.day).max().unwrap_or_default();
    let mut counts = vec![f64::NAN; customers];
    let mut away = counts.clone();
    for own in visits.chunk_by(|a, b| a.customer == b.customer) {
        let last = own[own.len() - 1];
        counts[last.customer] = own.len() as f64;
        away[last.customer] = f64::from(end - last.day);
    }
    [summed("Visits", Summed::Visits, counts), summed("Days since last visit", Summed::Recency, away)]
}

/// A column for each product, the best sellers first.
fn by_product(products: &Column, bought: &[Bought], customers: usize) -> Vec<Column> {
    let (kinds, firsts) = groups(products);
    let known = || bought.iter().filter_map(|&(row, buyer, amount)| Some((kinds[row]? as usize, buyer, amount)));
    let mut totals = vec![0.0; firsts.len()];
    known().for_each(|(product, _, amount)| totals[product] += amount);
    let mut order: Vec<usize> = (0..firsts.len()).collect();
    order.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    let kept = order.len().min(MOST_PRODUCTS).min(MOST_CELLS / customers.max(1));
    let mut places = vec![kept; order.len()];
    order[..kept].iter().enumerate().for_each(|(place, &product)| places[product] = place);
    let names = order[..kept].iter().map(|&product| products.text(firsts[product]));
    let names = names.chain((kept < order.len()).then(|| "Other products".into()));
    let mut columns: Vec<Column> = names.map(|name| summed(&name, Summed::Product, vec![0.0; customers])).collect();
    known().for_each(|(product, buyer, amount)| columns[places[product]].values[buyer] += amount);
    columns
}

/// Each customer's usual value, for a fact about customers (their age) or a choice among a few (the channel).
fn usual(column: &Column, bought: &[Bought], customers: usize) -> Option<Column> {
    let filled = bought.iter().filter(|(row, ..)| !column.values[*row].is_nan());
    let mut cells: Vec<(u32, u64, u32)> =
        filled.map(|&(row, buyer, _)| (buyer as u32, column.values[row].to_bits(), row as u32)).collect();
    cells.sort_unstable();
    let mut values = vec![f64::NAN; customers];
    let mut differing = 0;
    let mut repeats = 0;
    for own in cells.chunk_by(|a, b| a.0 == b.0) {
        let commonest = own.chunk_by(|a, b| a.1 == b.1).max_by_key(|run| (run.len(), run[run.len() - 1].2))?;
        values[own[0].0 as usize] = f64::from_bits(commonest[0].1);
        differing += own.len() - commonest.len();
        repeats += own.len() - 1;
    }
    let few = column.form == Form::Word && column.words.len() <= 12;
    (few || differing * 20 <= repeats).then(|| Column {
        values,
        words: column.words.clone(),
        name: column.name.clone(),
        ..*column
    })
}
