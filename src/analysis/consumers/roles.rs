//! Which columns shape the map, which only describe it, and which are spending and income.

use rayon::prelude::*;

use super::Settings;
use super::kinds::FEW;
use super::variables::{Kind, Variable};
use crate::analysis::{Outcome, Reason};
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Form, Role, Summed, Table};
use crate::market::{fold, tidy};
use crate::methods::stats::{mean, median};

/// The best sellers that shape the map of a table of purchases.
const MAPPED_PRODUCTS: usize = 30;
const MOST_MAPPED: usize = 200;

/// A row for each consumer, and a column of its own for each option of a "tick all that apply" question.
pub fn prepare(table: Table) -> Table {
    let mut table = table.into_consumers();
    let columns = std::mem::take(&mut table.columns).into_iter();
    table.columns = columns.flat_map(|column| options(&column).unwrap_or_else(|| vec![column])).collect();
    table
}

fn options(column: &Column) -> Option<Vec<Column>> {
    if column.form != Form::Word || !(6..=1_024).contains(&column.words.len()) {
        return None;
    }
    let ticks = ticks(column);
    let mut options: Vec<&String> = ticks.iter().flatten().filter(|option| !option.is_empty()).collect();
    options.sort_by_cached_key(|option| fold(option));
    options.dedup_by_key(|option| fold(option));
    // Options recur in many mixtures; the parts of "10,000 to 20,000" or "Pune, India" do not.
    if options.len() > FEW || options.len() + 2 > ticks.len() || options.iter().any(|option| option.starts_with("000"))
    {
        return None;
    }
    Some(options.iter().map(|option| ticked(column, option)).collect())
}

fn ticks(column: &Column) -> Vec<Vec<String>> {
    column.words.iter().map(|word| word.split([';', ',', '|', '┋']).map(tidy).collect()).collect()
}

pub(super) fn ticked(column: &Column, option: &str) -> Column {
    let has: Vec<f64> =
        ticks(column).iter().map(|ticks| ticks.iter().any(|tick| fold(tick) == fold(option)).into()).collect();
    let values = column.values.iter().map(|&place| if place.is_nan() { place } else { has[place as usize] });
    Column::numbers(format!("{}: {option}", column.name), values.collect())
}

/// A variable for each column, in the table's order.
pub fn variables(table: &Table, settings: &Settings) -> Outcome<Vec<Variable>> {
    let mut chosen = vec![None; table.columns.len()];
    for (name, role) in &settings.roles {
        table.position(name).into_iter().for_each(|at| chosen[at] = Some(*role));
    }
    let listed = positions(table, &settings.columns)?;
    let read = |(at, column): (usize, &Column)| {
        let unless_listed = |variable: Variable| match variable.kind {
            Kind::Identifier | Kind::Text if listed.contains(&at) => {
                Variable { chosen: false, ..Variable::read(column, Some(Role::Map)) }
            }
            _ => variable,
        };
        unless_listed(Variable::read(column, chosen[at]))
    };
    let mut variables: Vec<Variable> = table.columns.par_iter().enumerate().map(read).collect();
    let mut products = 0;
    for (variable, chosen) in variables.iter_mut().zip(&chosen) {
        products += usize::from(variable.summed == Some(Summed::Product));
        variable.role = match chosen {
            _ if variable.kind == Kind::Identifier && *chosen != Some(Role::Ignore) => Role::Id,
            _ if !variable.kind.usable() => Role::Ignore,
            Some(Role::Number | Role::Category) => Role::Map,
            Some(Role::Spending) if variable.kind != Kind::Number => Role::Map,
            Some(role) => *role,
            None if variable.summed == Some(Summed::Product) && products > MAPPED_PRODUCTS => Role::Describe,
            None => guess(variable, table.rows()),
        };
    }
    if !chosen.contains(&Some(Role::Income)) {
        let says = |variable: &&mut Variable| {
            open(variable) && Hint::Income.within(&variable.name) && variable.kind != Kind::YesNo
        };
        variables.iter_mut().find(says).into_iter().for_each(|variable| variable.role = Role::Income);
    }
    spending(table, &variables).into_iter().for_each(|at| variables[at].role = Role::Spending);

    let excluded = positions(table, &settings.exclude)?;
    for (at, variable) in variables.iter_mut().enumerate() {
        let usually = matches!(variable.role, Role::Map | Role::Spending | Role::Income);
        variable.mapped = !excluded.contains(&at) && if listed.is_empty() { usually } else { listed.contains(&at) };
        if variable.mapped && !variable.kind.usable() {
            variable.mapped = false;
            if variable.kind != Kind::Constant {
                return Err(Reason::Prose(format!(
                    "\"{}\" cannot shape a map: it reads as {}",
                    variable.name,
                    variable.kind.name()
                )));
            }
        }
    }
    variables
        .iter_mut()
        .filter(|variable| variable.mapped)
        .skip(MOST_MAPPED)
        .for_each(|variable| variable.mapped = false);
    Ok(variables)
}

/// A header that the file repeats was stored as "name (2)", and naming it again means that one.
pub fn positions(table: &Table, names: &[String]) -> Outcome<Vec<usize>> {
    let mut found = Vec::new();
    // Commas part names, unless the whole is one column's name.
    for name in names
        .iter()
        .flat_map(|list| table.position(list).map_or_else(|| list.split(',').collect(), |_| vec![list.as_str()]))
    {
        let at = table.find(name).map_err(Reason::Prose)?;
        let mut namesakes =
            std::iter::once(at).chain((2..).map_while(|copy| table.position(&format!("{name} ({copy})"))));
        found.push(namesakes.find(|at| !found.contains(at)).unwrap_or(at));
    }
    Ok(found)
}

fn open(variable: &Variable) -> bool {
    variable.role == Role::Map && !variable.chosen
}

fn guess(variable: &Variable, rows: usize) -> Role {
    let name = variable.name.as_str();
    let number = variable.kind == Kind::Number;
    match () {
        _ if variable.summed.is_some() => Role::Map,
        _ if number && Hint::Date.within(name) && !Hint::Measure.within(name) => Role::Ignore,
        _ if variable.kind == Kind::Date || variable.blanks * 10 > rows * 6 => Role::Describe,
        _ if variable.kind == Kind::Category && variable.levels.len() > FEW => Role::Describe,
        _ if is_outcome(variable) || is_offer(variable) => Role::Describe,
        _ => Role::Map,
    }
}

fn is_outcome(variable: &Variable) -> bool {
    let words = headers::words(&variable.name);
    let last = words.last().is_some_and(|word| Hint::Outcome.covers(word));
    last && words.len() <= 2 && variable.kind != Kind::Scale
}

/// A price that was put to the consumer, as against "price sensitivity".
pub(super) fn is_offer(variable: &Variable) -> bool {
    variable.kind == Kind::Number
        && variable.summed.is_none()
        && !variable.stepped
        && headers::words(&variable.name).last().is_some_and(|word| Hint::Price.covers(word))
}

/// The columns that add up to what a consumer spends.
fn spending(table: &Table, variables: &[Variable]) -> Vec<usize> {
    let amounts = |test: &dyn Fn(usize, &str) -> bool| -> Vec<usize> {
        let amount = |variable: &Variable| {
            open(variable)
                && variable.kind == Kind::Number
                && !variable.stepped
                && !Hint::Measure.within(&variable.name)
        };
        (0..variables.len()).filter(|&at| amount(&variables[at]) && test(at, &variables[at].name)).collect()
    };
    if let Some(total) = variables.iter().position(|variable| variable.summed == Some(Summed::Total)) {
        return Vec::from_iter(open(&variables[total]).then_some(total));
    }
    // With no word to go by: several columns of goods, as shown by a long tail of large buyers.
    let long_tailed = |at: usize, name: &str| {
        let mut values: Vec<f64> =
            variables[at].reader(&table.columns[at]).all().filter(|value| !value.is_nan()).take(20_000).collect();
        let personal = [Hint::Age, Hint::Birth, Hint::Income].iter().any(|hint| hint.within(name));
        !personal && values.iter().all(|&value| value >= 0.0) && mean(&values) > 1.15 * median(&mut values)
    };
    let guesses = [
        amounts(&|_, name| Hint::Spending.within(name) && Hint::Total.within(name)).into_iter().take(1).collect(),
        amounts(&|_, name| Hint::Spending.within(name)),
        amounts(&|_, name| Hint::Quantity.within(name)),
        Some(amounts(&long_tailed)).filter(|found| found.len() >= 3).unwrap_or_default(),
    ];
    guesses.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}
