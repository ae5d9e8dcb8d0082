//! A segment's name.

use std::fmt;
use std::mem::discriminant;

use crate::analysis::consumers::{Mark, Name};
use crate::catalogue::{list, say};
use crate::market::words::capitalised;

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Name::Everyone => say!(consumers_everyone),
            Name::Given(name) => name.clone(),
            Name::Made(marks, None) => made(marks),
            Name::Made(marks, Some(number)) => format!("{} ({number})", made(marks)),
        })
    }
}

/// Marks of one kind share their verb: "Buy milk and fruit, older".
fn made(marks: &[Mark]) -> String {
    let mut parts: Vec<Vec<&Mark>> = Vec::new();
    for mark in marks {
        let shares = matches!(mark, Mark::Buys(_) | Mark::Often(_) | Mark::High(_) | Mark::Low(_));
        match parts.iter_mut().find(|part| shares && discriminant(part[0]) == discriminant(mark)) {
            Some(part) => part.push(mark),
            None => parts.push(vec![mark]),
        }
    }
    let said = parts.iter().map(|alike| part(alike)).reduce(|first, next| say!(list_next, first, next));
    capitalised(&said.unwrap_or_else(|| say!(consumers_mark_none)))
}

fn part(alike: &[&Mark]) -> String {
    let subjects = list(alike.iter().filter_map(|mark| mark.subject()));
    match alike[0] {
        Mark::BigBuyers => say!(consumers_mark_big),
        Mark::LightBuyers => say!(consumers_mark_light),
        Mark::Frequent => say!(consumers_mark_frequent),
        Mark::Occasional => say!(consumers_mark_occasional),
        Mark::Lapsed => say!(consumers_mark_lapsed),
        Mark::Recent => say!(consumers_mark_recent),
        Mark::HigherIncome => say!(consumers_mark_higher_income),
        Mark::LowerIncome => say!(consumers_mark_lower_income),
        Mark::Older => say!(consumers_mark_older),
        Mark::Younger => say!(consumers_mark_younger),
        Mark::Buys(_) => say!(consumers_mark_buys, subjects),
        Mark::Is(_) => subjects,
        Mark::Often(_) => say!(consumers_mark_often, subjects),
        Mark::Answers { question, answer } => say!(consumers_mark_answers, question, answer),
        Mark::High(_) => say!(consumers_mark_high, subjects),
        Mark::Low(_) => say!(consumers_mark_low, subjects),
        Mark::Later(_) => say!(consumers_mark_later, subjects),
        Mark::Earlier(_) => say!(consumers_mark_earlier, subjects),
    }
}
