//! What the header of each price column says of its series.

use foldhash::{HashMap, HashSet};

use super::figures::Group;
use crate::import::columns::{Column, Columns};
use crate::import::footnote::unnumbered;
use crate::import::heading::Heading;
use crate::import::vocabulary::{Measure, Term};
use crate::import::when::When;
use crate::import::{Across, Hint, Question, Role, Unclear};

/// An empty part is left to the row.
#[derive(Clone, Default, PartialEq)]
pub struct Label {
    pub product: String,
    pub variety: String,
    /// A variety instead, where the row names the market.
    pub market: String,
    pub level: String,
    pub measure: Measure,
}

/// A label for each of `groups`. `named` tells whether something else names the product.
pub fn of(columns: &Columns, groups: &[Group], when: &When, named: bool) -> Result<Vec<Label>, Question> {
    let leads: Vec<&Column> = groups.iter().map(|group| &columns.all[group.lead]).collect();
    let has_subjects = when.across.is_empty() && leads.iter().any(|lead| lead.fields.is_none());
    let is_packed = leads.iter().all(|lead| lead.fields.is_some());
    let told = columns.table.options.across;
    let are_products = has_subjects && told.map_or(!named, |told| told == Across::Products);
    if !(named || is_packed || are_products) {
        return Err(no_product(columns));
    }
    if are_products && told.is_none() {
        check_products(columns, &leads)?;
    }
    let mut namesakes: HashMap<_, usize> = HashMap::default();
    leads.iter().for_each(|lead| *namesakes.entry(said(&lead.heading)).or_default() += 1);
    let label = |(group, lead): (&Group, &&Column)| {
        let Heading { rest, level, measure, .. } = &lead.heading;
        let mut label = Label { level: level.clone(), measure: measure.clone(), ..Label::default() };
        if let Some(fields) = lead.fields.clone() {
            label = Label { product: fields.product, variety: fields.variety, market: fields.market, ..label };
        } else if are_products {
            label.product = if group.low.is_some() && !rest.is_empty() { rest.clone() } else { header(columns, lead) };
        } else if has_subjects {
            let subject = subject(columns, lead, namesakes[&said(&lead.heading)] > 1, leads.len() > 1);
            let is_variety = told.map_or(columns.table.words.names_produce(&subject), |told| told == Across::Varieties);
            *(if is_variety { &mut label.variety } else { &mut label.market }) = subject;
        }
        label
    };
    Ok(groups.iter().zip(&leads).map(label).collect())
}

fn said(heading: &Heading) -> [&str; 4] {
    [&heading.rest, &heading.level, &heading.measure.currency, &heading.measure.unit]
}

fn header(columns: &Columns, lead: &Column) -> String {
    match unnumbered(&columns.table.header[lead.index]) {
        "" => format!("column {}", lead.index + 1),
        header => header.into(),
    }
}

/// What sets a column apart from the other prices of its row's product.
fn subject(columns: &Columns, lead: &Column, has_namesake: bool, is_one_of_many: bool) -> String {
    let Heading { rest, measure, .. } = &lead.heading;
    // A market's column keeps its name when read alone, or the next market's would overwrite it.
    let has_kin =
        || columns.free().any(|other| other.numeric && other.sense == lead.sense && !other.heading.rest.is_empty());
    if has_namesake {
        header(columns, lead)
    } else if rest.is_empty() || !(is_one_of_many || has_kin()) {
        String::new()
    } else if lead.sense.is_none() && *measure == Measure::default() {
        header(columns, lead)
    } else {
        rest.clone()
    }
}

/// Headers are products if one names produce, or if they differ in their units, as markets do not.
fn check_products(columns: &Columns, leads: &[&Column]) -> Result<(), Question> {
    let table = columns.table;
    let units: HashSet<&str> = leads.iter().map(|lead| lead.heading.measure.unit.as_str()).collect();
    let subjects: HashSet<String> =
        leads.iter().filter(|lead| lead.heading.level.is_empty()).map(|lead| lead.subject().0).collect();
    if leads.iter().any(|lead| table.words.names_produce(&lead.heading.rest)) || (units.len() > 1 && subjects.len() > 1)
    {
        Ok(())
    } else if subjects.len() > 1 {
        let unclear = Unclear::WhatIsAcross(table.names(leads.iter().map(|lead| lead.index)));
        Err(unclear.ask([Hint::Across(Across::Products), Hint::MarketsOfProduct]))
    } else {
        Err(no_product(columns))
    }
}

fn no_product(columns: &Columns) -> Question {
    let may_name = columns.free().any(|column| column.is_text() && !column.sense.is_some_and(Term::is_calendar));
    Unclear::NoProduct.ask([Hint::Product].into_iter().chain(may_name.then_some(Hint::Role(Role::Product.name()))))
}
