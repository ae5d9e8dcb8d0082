//! The price columns, each with the low, high and volume that go with it.

use anyhow::Result;

use super::candidates::{self, best, indexes};
use super::labels::{self, Label};
use super::order;
use crate::import::columns::{Column, Columns};
use crate::import::vocabulary::{Measure, Term};
use crate::import::when::{Stamp, When};
use crate::import::{Numbers, Role};

/// The cells of a row that make one quote.
pub struct Figure {
    /// The column of the price, or else of the low.
    pub lead: usize,
    /// Without one, the price is the midpoint of low and high.
    pub price: Option<Numbers>,
    pub low: Option<Numbers>,
    pub high: Option<Numbers>,
    pub volume: Option<Numbers>,
    /// What the header says of the date.
    pub stamp: Stamp,
    /// What the header says of the series.
    pub label: Label,
    /// Equal for the figures of one series, as dates across are.
    pub series: usize,
}

/// A figure's columns.
#[derive(Clone, Copy)]
pub struct Group {
    pub lead: usize,
    price: Option<usize>,
    pub low: Option<usize>,
    high: Option<usize>,
    volume: Option<usize>,
}

/// `named` tells whether a column, a flag or a title names the product.
pub fn find(columns: &mut Columns, when: &When, named: bool) -> Result<Vec<Figure>> {
    let leads = leads(columns, when, named)?;
    let groups: Vec<Group> = (0..leads.len()).map(|at| gather(columns, &leads, at)).collect();
    for &Group { price, low, high, volume, .. } in &groups {
        for (role, index) in [(Role::Price, price), (Role::Low, low), (Role::High, high), (Role::Volume, volume)] {
            index.into_iter().for_each(|index| columns.roles[index] = role);
        }
    }
    let numbers = |index: Option<usize>| index.map(|index| Numbers::of_sample(columns.table, index)).transpose();
    let mut figures: Vec<Figure> = Vec::new();
    for (group, label) in groups.iter().zip(labels::of(columns, &groups, when, named)?) {
        let figure = Figure {
            lead: group.lead,
            series: figures.last().filter(|last| last.label == label).map_or(figures.len(), |last| last.series),
            price: numbers(group.price)?,
            low: numbers(group.low)?,
            high: numbers(group.high)?,
            volume: numbers(group.volume)?,
            stamp: when.over(group.lead).unwrap_or_default(),
            label,
        };
        order::check(columns, &figure)?;
        figures.push(figure);
    }
    Ok(figures)
}

fn leads(columns: &Columns, when: &When, named: bool) -> Result<Vec<usize>> {
    let told = columns.told(Role::Price);
    let told_lows = columns.told(Role::Low);
    Ok(if !told.is_empty() {
        told
    } else if !told_lows.is_empty()
        && !columns.free().any(|column| column.is_priced() && column.heading.rest.is_empty())
    {
        told_lows
    } else if !when.across.is_empty() {
        let dated: Vec<&Column> = columns.free().filter(|column| when.over(column.index).is_some()).collect();
        indexes(&best(columns, &dated))
    } else {
        candidates::choose(columns, named)?
    })
}

/// Finds the low, high and volume of the lead at `at`.
fn gather(columns: &Columns, leads: &[usize], at: usize) -> Group {
    let lead = leads[at];
    let low = companion(columns, leads, at, Role::Low, Term::Low);
    let high = companion(columns, leads, at, Role::High, Term::High);
    let is_range = low == Some(lead) && high.is_some();
    let other = |index: Option<usize>| index.filter(|&index| is_range || index != lead);
    Group {
        lead,
        price: (!is_range).then_some(lead),
        low: other(low),
        high: other(high),
        volume: companion(columns, leads, at, Role::Volume, Term::Volume),
    }
}

fn companion(columns: &Columns, leads: &[usize], at: usize, role: Role, term: Term) -> Option<usize> {
    let told = columns.told(role);
    if told.len() == leads.len() {
        return Some(told[at]);
    }
    let lead = &columns.all[leads[at]];
    let agrees = |column: &Column| {
        let measures = [&column.heading.measure, &lead.heading.measure];
        term == Term::Volume || measures[0] == measures[1] || measures.contains(&&Measure::default())
    };
    let candidates = if told.is_empty() {
        columns.those(|column| column.is(term) && !column.is_text() && agrees(column))
    } else {
        told
    };
    let of_subject = |subject| candidates.iter().copied().find(|&index| columns.all[index].subject() == subject);
    let stands_for_row = leads.len() == 1 && !columns.table.words.names_produce(&lead.heading.rest);
    of_subject(lead.subject()).or_else(|| of_subject((String::new(), "")).filter(|_| stands_for_row))
}
