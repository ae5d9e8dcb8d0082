//! Whether a row is a consumer or a purchase, and which columns say so.

use anyhow::{Result, bail, ensure};
use foldhash::HashSet;

use super::cells::Gathering;
use crate::catalogue::say;
use crate::import::{Table, quoted};
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Form, Layout, Purchases};

pub const ROLES: [&str; 6] = ["id", "customer", "date", "product", "amount", "price"];

fn distinct(column: &Column) -> usize {
    column.filled().map(f64::to_bits).collect::<HashSet<_>>().len()
}

fn recurs(column: &Column) -> bool {
    distinct(column) * 6 <= column.filled().count() * 5
}

/// As a column of customers is, and "Member: yes or no" is not.
fn is_crowd(column: &Column) -> bool {
    column.values.len() < 30 || distinct(column) >= 8
}

pub(super) fn decide(file: &Table, gathered: &[Gathering]) -> Result<Layout> {
    let columns: Vec<&Column> = gathered.iter().map(|gathering| &gathering.column).collect();
    let mut told = [None; ROLES.len()];
    for (column, role) in told.iter_mut().zip(ROLES) {
        *column = file.told(role)?.first().map(|&at| columns[at]);
    }
    let [id, customer, date, product, amount, price] = told;
    if let Some(id) = id {
        ensure!(id.is_unique(), say!(consumers_id_repeats, column = quoted(&id.name)));
        return Ok(Layout::Keyed(id.name.clone()));
    }
    if let Some(words) = [amount, price].into_iter().flatten().find(|column| column.form != Form::Number) {
        bail!(say!(consumers_not_numbers, column = quoted(&words.name)));
    }
    let first = |test: &dyn Fn(&Column) -> bool| columns.iter().copied().find(|column| test(column));
    let says = |hint: Hint, form: Form| first(&|column| column.form == form && hint.within(&column.name));
    let someone =
        |column: &Column| !column.name.is_empty() && headers::names_someone(&column.name) && column.form != Form::Date;
    let insisted = customer.or(product).or(amount).is_some();
    let date = date.or_else(|| first(&|column| column.form == Form::Date));
    let product = product
        .or_else(|| says(Hint::Product, Form::Word))
        .or_else(|| first(&|column| Hint::Product.within(&column.name) && Hint::Tag.within(&column.name)));
    let customer = customer
        .or_else(|| {
            first(&|column| {
                someone(column)
                    && Hint::Customer.within(&column.name)
                    && is_crowd(column)
                    && (column.form == Form::Word || Hint::Tag.within(&column.name) || columns.len() <= 4)
            })
        })
        .or_else(|| first(&|column| someone(column) && recurs(column) && distinct(column) > 12));
    let (amount, price) = match amount {
        None if price.is_some() => (says(Hint::Quantity, Form::Number), price),
        None => match says(Hint::Spending, Form::Number).or_else(|| says(Hint::Total, Form::Number)) {
            None => (says(Hint::Quantity, Form::Number), says(Hint::Price, Form::Number)),
            money => (money, None),
        },
        _ => (amount, price),
    };
    let found = match (customer, date, product) {
        (Some(customer), ..) if insisted => Some((customer, product)),
        (Some(customer), Some(_), Some(_))
            if columns.len() == 3
                || amount.or(price).is_some() && columns.len() <= if customer.values.len() > 50 { 4 } else { 5 } =>
        {
            Some((customer, product))
        }
        (Some(customer), _, Some(_)) if recurs(customer) => Some((customer, product)),
        (Some(customer), Some(_), None)
            if recurs(customer) && (columns.len() <= 5 || amount.is_some() && columns.len() <= 12) =>
        {
            Some((
                customer,
                first(&|column| column.form == Form::Word && column.name != customer.name && columns.len() <= 4),
            ))
        }
        (None, Some(_), _) => by_kind(&columns),
        _ => None,
    };
    let Some((customer, product)) = found else {
        ensure!(!insisted, say!(consumers_no_customer));
        let key = first(&|column| (someone(column) || Hint::Id.within(&column.name)) && is_key(column));
        return Ok(key.map_or(Layout::Anonymous, |key| Layout::Keyed(key.name.clone())));
    };
    let spare = |column: &Column| {
        column.form == Form::Number
            && column.name != customer.name
            && !is_labelled(&column.name)
            && product.is_none_or(|product| product.name != column.name)
    };
    let amount = amount.or_else(|| first(&spare).filter(|_| price.is_none() && columns.len() <= 4));
    let name = |column: Option<&Column>| column.map(|column| column.name.clone());
    Ok(Layout::Purchases(Purchases {
        customer: customer.name.clone(),
        date: name(date),
        product: name(product),
        amount: name(amount),
        price: name(price),
    }))
}

/// Names recur among people and line numbers among files, so neither may let one row replace another.
fn is_key(column: &Column) -> bool {
    let name = column.name.as_str();
    let personal = headers::words(name).iter().any(|word| word.eq_ignore_ascii_case("name"));
    (Hint::Id.within(name) || Hint::Customer.within(name))
        && !personal
        && !Hint::Counter.within(name)
        && column.is_unique()
}

fn is_labelled(name: &str) -> bool {
    [Hint::Age, Hint::Birth, Hint::Income, Hint::Category, Hint::Measure, Hint::Contact]
        .iter()
        .any(|hint| hint.within(name))
}

/// The customer and the product where the headers say nothing: beside a date and perhaps an amount, a column
/// of many recurring values and then one of fewer words.
fn by_kind<'a>(columns: &[&'a Column]) -> Option<(&'a Column, Option<&'a Column>)> {
    let rest: Vec<&Column> = columns.iter().copied().filter(|column| column.form != Form::Date).collect();
    let (&customer, others) = rest.split_first().filter(|_| rest.len() <= 3 && rest.len() + 1 == columns.len())?;
    let product = others.iter().copied().find(|column| column.form == Form::Word && !is_labelled(&column.name))?;
    let counts = customer.filled().all(|value| value.fract() == 0.0)
        && !is_labelled(&customer.name)
        && !Hint::Product.within(&customer.name);
    (counts && recurs(customer) && distinct(customer) >= 10 && distinct(product) >= 3 && recurs(product))
        .then_some((customer, Some(product)))
}
