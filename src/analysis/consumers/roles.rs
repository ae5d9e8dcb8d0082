//! Which columns shape the map, which only describe it, and which are spending and income.

use rayon::prelude::*;

use super::kinds::FEW;
use super::variables::{Kind, Variable};
use super::{NoSegments, Purpose, Settings, ticks};
use crate::analysis::Outcome;
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Role, Summed, Table};
use crate::methods::stats::{mean, median};

/// The best sellers that shape the map of a table of purchases.
const MAPPED_PRODUCTS: usize = 30;
const MOST_MAPPED: usize = 200;

/// A row for each consumer, and a column of its own for each option of a "tick all that apply" question.
pub fn prepare(table: Table) -> Table {
    let mut table = table.into_consumers();
    ticks::expand(&mut table);
    table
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
    let paperwork = headers::paperwork(table.columns.iter().map(|column| column.name.as_str()));
    let mut products = 0;
    for ((variable, chosen), paperwork) in variables.iter_mut().zip(&chosen).zip(paperwork) {
        products += usize::from(variable.summed == Some(Summed::Product));
        variable.role = match chosen {
            _ if variable.kind == Kind::Identifier && *chosen != Some(Role::Ignore) => Role::Id,
            _ if !variable.kind.usable() => Role::Ignore,
            Some(Role::Number | Role::Category) => Role::Map,
            Some(Role::Spending) if variable.kind != Kind::Number => Role::Map,
            Some(role) => *role,
            None if variable.summed == Some(Summed::Product) && products > MAPPED_PRODUCTS => Role::Describe,
            None if paperwork && variable.summed.is_none() => Role::Ignore,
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
                return Err(variable.unfit(Purpose::Map).into());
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
        let at = table.find(name).map_err(NoSegments::NoColumn)?;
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
    // With no word to go by: a table that is mostly columns of goods, as shown by a long tail of large buyers.
    let mapped = variables.iter().filter(|variable| variable.role == Role::Map).count();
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
        Some(amounts(&long_tailed)).filter(|found| found.len() >= 3 && 2 * found.len() >= mapped).unwrap_or_default(),
    ];
    guesses.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}
