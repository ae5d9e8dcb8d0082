//! Headers that list the parts of a series: "Retail, Easton, Rice, CFA/kg" or "January;carrots;price;2018".

use super::{Column, sense};
use crate::import::heading::Heading;
use crate::import::vocabulary::{Measure, Term, Vocabulary};
use crate::import::when::{Stamp, part};
use crate::import::{Role, Table};

const SEPARATORS: [&[char]; 4] = [&[';'], &['|'], &[',', '，'], &[':', '：']];

/// A part that the header does not give is empty.
#[derive(Clone, Default)]
pub struct Fields {
    pub product: String,
    pub variety: String,
    pub market: String,
    pub stamp: Stamp,
}

/// One header, with the fields that explain themselves taken out.
#[derive(Default)]
struct Split {
    heading: Heading,
    stamp: Stamp,
    names: Vec<String>,
}

/// Reads the headers of the columns of numbers as lists, if most of them are.
pub fn unpack(all: &mut [Column], table: &Table) {
    let figures: Vec<usize> = all.iter().filter(|column| !column.is_text()).map(|column| column.index).collect();
    let split_by = |separator| -> Vec<(usize, Split)> {
        let split = |&index: &usize| Some((index, Split::of(&table.header[index], separator, table.words)?));
        figures.iter().filter_map(split).collect()
    };
    let Some(splits) = SEPARATORS.into_iter().map(split_by).find(|splits| splits.len() * 2 > figures.len()) else {
        return;
    };
    let Some(product) = product_place(&splits, table.words) else { return };
    // A country, the same in every header, is no part of a market's name.
    let varies = |at: usize| splits.iter().any(|(_, split)| split.names.get(at) != splits[0].1.names.get(at));
    let first_place = (0..product).find(|&at| varies(at)).unwrap_or(product.saturating_sub(1));
    for (index, Split { mut heading, stamp, names }) in
        splits.into_iter().filter(|(_, split)| split.names.len() > product)
    {
        let fields = Fields {
            market: names[first_place..product].join(", "),
            product: names[product].clone(),
            variety: names[product + 1..].join(", "),
            stamp,
        };
        heading.rest = format!("{} {:?}", names.join(" "), stamp.parts);
        let column = &mut all[index];
        column.sense = sense::figure(&heading).or(Some(Term::Price));
        column.heading = heading;
        column.fields = Some(fields);
    }
}

/// The place among the names at which most headers have produce.
fn product_place(splits: &[(usize, Split)], words: &Vocabulary) -> Option<usize> {
    let edible = |at: &usize| {
        splits.iter().filter(|(_, split)| split.names.get(*at).is_some_and(|name| words.names_produce(name))).count()
    };
    let most_names = splits.iter().map(|(_, split)| split.names.len()).max()?;
    (0..most_names).rev().max_by_key(edible).filter(|at| edible(at) > 0)
}

impl Split {
    /// `None` unless a field is a level, a kind of price or a month, since "Beef, ground, 1 kg" is one name.
    fn of(header: &str, separator: &[char], words: &Vocabulary) -> Option<Split> {
        let fields = outside_brackets(without_code(header, words), separator);
        let mut split = Split::default();
        for field in fields.iter().filter(|_| fields.len() >= 3) {
            split.take(field, words);
        }
        let is_priced = split.heading.terms.iter().any(|term| term.is_price());
        (is_priced || !split.heading.level.is_empty() || split.stamp.parts[1].is_some()).then_some(split)
    }

    fn take(&mut self, field: &str, words: &Vocabulary) {
        let said = Heading::of(field, words);
        if let Some(year) = part(Role::Year, field, words).filter(|_| field.len() == 4) {
            self.stamp.parts[0] = Some(year);
        } else if let Some(month) = words.month(field) {
            self.stamp.parts[1] = Some(month);
        } else if let Some(measure) = measure(field, words) {
            self.heading.measure = measure.or(&self.heading.measure);
        } else if said.is_known() && !said.terms.iter().any(|term| term.is_naming()) {
            self.heading.terms.extend(said.terms);
            self.heading.level += &said.level;
            self.heading.measure = said.measure.or(&self.heading.measure);
        } else if let Some((name, measure)) =
            field.rsplit_once(" - ").and_then(|(name, unit)| Some((name, words.measure(unit)?)))
        {
            self.names.push(name.into());
            self.heading.measure = measure.or(&self.heading.measure);
        } else if !field.is_empty() {
            self.names.push(field.into());
        }
    }
}

/// In a field of its own, whatever stands before "/kg" is a currency.
fn measure(field: &str, words: &Vocabulary) -> Option<Measure> {
    let is_name = words.names_produce(field);
    words.measure(field).filter(|_| !is_name).or_else(|| {
        let (money, unit) = field.split_once('/').filter(|_| !is_name)?;
        Some(Measure { currency: money.trim().into(), unit: words.measure(unit)?.unit })
    })
}

/// Without a last "Commodity Code: 1007".
fn without_code<'a>(header: &'a str, words: &Vocabulary) -> &'a str {
    let is_code = |(_, code): &(&str, &str)| code.trim().starts_with(|c: char| c.is_ascii_digit());
    let Some((mut front, _)) = header.rsplit_once(": ").filter(is_code) else { return header };
    while let Some((shorter, _)) = front.rsplit_once(' ').filter(|(_, word)| Heading::of(word, words).is_known()) {
        front = shorter;
    }
    front
}

fn outside_brackets<'a>(text: &'a str, separator: &[char]) -> Vec<&'a str> {
    let mut depth = 0;
    let cuts = |c: char| {
        depth += i32::from("([（".contains(c)) - i32::from(")]）".contains(c));
        depth == 0 && separator.contains(&c)
    };
    text.split(cuts).map(str::trim).collect()
}
