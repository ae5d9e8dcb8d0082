//! Quotes are planted under headers in a language that nobody knows, and every hint is followed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cropdesk::import::{Answer, Column, Hint, Input, Options, Question, prices};
use cropdesk::market::Day;
use proptest::prelude::*;

use crate::reader::Read;

const PRODUCTS: [&str; 3] = ["Onion", "Garlic", "Tomato"];
const MARKETS: [&str; 2] = ["Easton", "Weston"];
const DAYS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Long,
    /// A low and a high, with the planted price between.
    Range,
    /// A low, the price and a high, in that order or not.
    Three(bool),
    /// Of one product, which the file does not name.
    MarketsAcross,
    /// In one market, which the file does not name.
    ProductsAcross,
}

#[derive(Clone, Debug)]
struct Plan {
    shape: Shape,
    /// For the date, the product, the market and the figures: whether the header is a known word.
    known: [bool; 4],
    pattern: &'static str,
    first: Day,
    cents: Vec<u32>,
}

/// By product, market and day, in cents.
type Quotes = BTreeMap<(&'static str, &'static str, Day), u32>;

impl Plan {
    fn planted(&self) -> Quotes {
        let products = if self.shape == Shape::MarketsAcross { &PRODUCTS[..1] } else { &PRODUCTS };
        let markets = if self.shape == Shape::ProductsAcross { &MARKETS[..1] } else { &MARKETS };
        let mut quotes = Quotes::new();
        for (product, market, day) in triples(products.len(), markets.len()) {
            // The markets take turns at being the dearer, as a low and a high do not.
            let cents = self.cents[product * DAYS + day] + 90 * ((market + day) % 2) as u32;
            quotes.insert((products[product], markets[market], self.first + day as i32), cents);
        }
        quotes
    }

    fn header(&self, part: usize) -> &'static str {
        [["Zorp", "Date"], ["Quux", "Product"], ["Blarg", "Market"], ["Snib", "Price"]][part]
            [usize::from(self.known[part])]
    }

    fn file(&self) -> String {
        let planted = self.planted();
        let money = |cents: u32| format!("{}.{:02}", cents / 100, cents % 100);
        let mut rows: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let mut subjects = Vec::new();
        for (&(product, market, day), &cents) in &planted {
            let date = day.format(self.pattern);
            let named = format!("{date},{product},{market}");
            let (key, cells) = match self.shape {
                Shape::Long => (named, vec![cents]),
                Shape::Range => (named, vec![cents - 50, cents + 50]),
                Shape::Three(true) => (named, vec![cents - 50, cents, cents + 80]),
                Shape::Three(false) => (named, vec![cents + 80, cents - 50, cents]),
                Shape::MarketsAcross | Shape::ProductsAcross => (date, vec![cents]),
            };
            subjects.push(if self.shape == Shape::MarketsAcross { market } else { product });
            rows.entry(key).or_default().extend(cells.into_iter().map(money));
        }
        subjects.dedup();
        let word = self.header(3);
        let names = format!("{},{}", self.header(1), self.header(2));
        let header = match self.shape {
            Shape::Long => format!("{names},{word}"),
            Shape::Range => format!("{names},Wug {word},Dax {word}"),
            Shape::Three(_) => format!("{names},Wug {word},Dax {word},Fep {word}"),
            _ => subjects.join(","),
        };
        let lines = rows.into_iter().map(|(key, cells)| format!("{key},{}\n", cells.join(",")));
        format!("{},{header}\n{}", self.header(0), lines.collect::<String>())
    }

    /// What a person who knows the file would type for a hint, or `None` if its condition is not true of the file.
    fn follow(&self, hint: &Hint, options: &Options) -> Option<Options> {
        let is_true = match hint {
            Hint::Order(_, day) => self.planted().keys().any(|planted| planted.2 == *day),
            Hint::Across(across) => {
                across.name() == if self.shape == Shape::MarketsAcross { "markets" } else { "products" }
            }
            Hint::MarketsOfProduct | Hint::Product => self.shape == Shape::MarketsAcross,
            Hint::AverageAcross(_) => false,
            _ => true,
        };
        let mut options = Some(options.clone()).filter(|_| is_true)?;
        for answer in hint.answers() {
            match answer {
                Answer::Given(flag, value) => options.set(flag, &value).unwrap(),
                Answer::Column(column) => options.give(column),
                Answer::Open("product") => options.set("product", PRODUCTS[0]).unwrap(),
                Answer::OpenColumn(role) => {
                    for name in self.columns_of(role)? {
                        options.give(Column { role: role.into(), name: name.to_string() });
                    }
                }
                Answer::Open(flag) => panic!("nothing is true of --{flag}"),
            }
        }
        Some(options)
    }

    fn columns_of(&self, role: &str) -> Option<Vec<usize>> {
        match (role, self.shape) {
            ("date", _) => Some(vec![1]),
            ("product", Shape::Long | Shape::Range | Shape::Three(_)) => Some(vec![2]),
            ("price", Shape::Long) => Some(vec![4]),
            ("price", Shape::Three(in_order)) => Some(vec![if in_order { 5 } else { 6 }]),
            ("price", Shape::MarketsAcross) => Some(vec![2, 3]),
            ("price", Shape::ProductsAcross) => Some(vec![2, 3, 4]),
            _ => None,
        }
    }

    /// How many ways of following the hints end in an import. Each must give the planted quotes.
    fn explore(&self, path: &Path, options: &Options, depth: usize) -> usize {
        assert!(depth < 7, "the questions go round in a circle: {}", options.flags());
        let mut read = Read::default();
        let Err(error) = prices::read(&Input::new(path), options, &mut read) else {
            self.check(&read, options);
            return 1;
        };
        let question = error.downcast::<Question>().unwrap();
        let followed = question.hints.iter().filter_map(|hint| self.follow(hint, options));
        followed.map(|options| self.explore(path, &options, depth + 1)).sum()
    }

    fn check(&self, read: &Read, options: &Options) {
        let mut found = Quotes::new();
        let mut days = BTreeSet::new();
        for (series, row) in &read.rows {
            let key = &read.sources[*series].key;
            let product = PRODUCTS.into_iter().find(|product| *product == key.product);
            let market = MARKETS.into_iter().find(|market| [&key.market, &key.variety].contains(&&market.to_string()));
            let cents = (row.quote.price * 100.0).round() as u32;
            found.insert((product.unwrap_or("?"), market.unwrap_or(MARKETS[0]), row.quote.day), cents);
            assert!(days.insert((series, row.quote.day)), "averaged with {}", options.flags());
        }
        assert_eq!(found, self.planted(), "with {}\n{}", options.flags(), self.file());
    }
}

fn triples(products: usize, markets: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..products * markets * DAYS).map(move |at| (at / DAYS / markets, at / DAYS % markets, at % DAYS))
}

fn plans() -> impl Strategy<Value = Plan> {
    use Shape::*;
    let shapes = prop::sample::select(&[Long, Range, Three(true), Three(false), MarketsAcross, ProductsAcross][..]);
    let patterns = prop::sample::select(&["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y"][..]);
    let cents = prop::collection::vec(200..9000u32, PRODUCTS.len() * DAYS);
    (shapes, any::<[bool; 4]>(), patterns, 18_000..19_500i32, cents)
        .prop_map(|(shape, known, pattern, first, cents)| Plan { shape, known, pattern, first: Day(first), cents })
}

proptest! {
    #![proptest_config(crate::support::cases(300))]

    #[test]
    fn every_hint_leads_to_the_planted_quotes_or_to_another_question(plan in plans()) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), plan.file()).unwrap();
        prop_assert!(plan.explore(file.path(), &Options::default(), 0) > 0, "no hint leads on\n{}", plan.file());
    }
}
