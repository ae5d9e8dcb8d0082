//! Which row of the grid a typed line is for.

use super::marks::{half_width, is_currency};
use crate::market::fold;
use crate::market::spelling::{Fit, fitting, near, synonyms};

/// No currency is spelt with more characters.
const LONGEST_CURRENCY: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The line names none.
    Here,
    Row(usize),
    /// The name may stand for any of these rows, likeliest first, or for a new product.
    Doubtful(String, Vec<usize>),
    Unknown(String),
}

fn without_separators(name: &str) -> &str {
    name.trim_end_matches([' ', '\t', ',', ';', ':', '=']).trim()
}

/// "Tomato" from "Tomato: Rs", and "大蒜" from "大蒜¥", but "Cucumbers" whole.
fn without_currency<'a>(name: &'a str, currency: &str) -> &'a str {
    let starts = name.char_indices().rev().take(LONGEST_CURRENCY).map(|(at, _)| at);
    let apart =
        |&at: &usize| !name[at..].starts_with(char::is_alphabetic) || !name[..at].ends_with(char::is_alphabetic);
    let start = starts.filter(apart).filter(|&at| is_currency(&name[at..], currency)).last();
    without_separators(&name[..start.unwrap_or(name.len())])
}

/// Cuts "Tomato 45" into the row that it names, and its price. An exact name wins, even one that ends in a number.
pub fn split_line(line: &str, names: &[&str], currency: &str) -> (Target, String) {
    let line = half_width(line);
    let name_before = |cut: usize| without_currency(without_separators(&line[..cut]), currency);
    let price_from = |cut: usize| {
        // After "Tomato," a comma parts cells.
        if line[..cut].ends_with(',') { line[cut..].replace(',', ";") } else { line[cut..].to_owned() }
    };
    let starts_a_number = |&(at, c): &(usize, char)| c.is_numeric() && !line[..at].ends_with(char::is_numeric);
    let numbers = line.char_indices().rev().filter(starts_a_number).map(|(at, _)| at);
    let cuts: Vec<usize> = [line.len()].into_iter().chain(line.find(['\t', ';'])).chain(numbers).collect();
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    for &cut in &cuts {
        let typed = fold(name_before(cut));
        if let Some(row) = folded.iter().position(|name| *name == typed) {
            return (Target::Row(row), price_from(cut));
        }
    }
    let cut = cuts.into_iter().min().unwrap_or(line.len());
    let name = name_before(cut);
    if name.contains(char::is_alphabetic) { (target_of(name, names), price_from(cut)) } else { (Target::Here, line) }
}

fn target_of(name: &str, names: &[&str]) -> Target {
    let found = fitting(name, names);
    let sure = match found[..] {
        [(best, row), (next, _), ..] => (best <= Fit::Synonym && best < next).then_some(row),
        [(fit, row)] => (fit <= Fit::Synonym || is_kind_of(name, names[row])).then_some(row),
        [] => None,
    };
    let candidates = if found.is_empty() { near(name, names) } else { found.iter().map(|&(_, row)| row).collect() };
    match sure {
        Some(row) => Target::Row(row),
        None if candidates.is_empty() => Target::Unknown(name.into()),
        None => Target::Doubtful(name.into(), candidates),
    }
}

/// "Red Onion" is a kind of "onion", but "Pear" is no "pea", and "Sweet Potato" is known as a product of its own.
fn is_kind_of(typed: &str, name: &str) -> bool {
    let words: Vec<String> = name.split(|c: char| !c.is_alphanumeric()).map(fold).collect();
    let product = name.split([',', '(', '（']).next().unwrap_or(name);
    let known_as = synonyms(&fold(product));
    let another_product =
        !known_as.is_empty() && !known_as.contains(&fold(typed)) && !fold(typed).contains(&fold(product));
    typed.split_whitespace().all(|word| words.contains(&fold(word))) && !another_product
}
