//! Dates that are put together from a row, a header and a title.

use crate::import::numbers::whole;
use crate::import::vocabulary::{Term, Vocabulary, bare};
use crate::import::{Role, dates};
use crate::market::Day;

/// A date, or as much of one as a row or a header gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    pub date: Option<Day>,
    /// The year, month, week and day, in the order of `PARTS`.
    pub parts: [Option<u32>; 4],
    /// A month after New Year, in a row of months that began before it.
    pub next_year: bool,
}

pub const YEAR: usize = 0;
pub const MONTH: usize = 1;
pub const WEEK: usize = 2;
pub const DAY: usize = 3;

pub const PARTS: [(Role, Term); 4] =
    [(Role::Year, Term::Year), (Role::Month, Term::Month), (Role::Week, Term::Week), (Role::Day, Term::Day)];

impl Stamp {
    pub fn on(date: Day) -> Stamp {
        Stamp { date: Some(date), ..Stamp::default() }
    }

    /// A row's stamp, completed by a header's.
    #[inline]
    pub fn with(&self, header: &Stamp) -> Option<Day> {
        header.date.or(self.date).or_else(|| {
            let [year, month, week, day] = std::array::from_fn(|part| header.parts[part].or(self.parts[part]));
            match (year? as i32 + i32::from(header.next_year), week) {
                (year, Some(week)) => dates::monday(year, week),
                (year, None) => Day::from_ymd(year, month?, day.unwrap_or(1)),
            }
        })
    }
}

/// A year, month, week or day on its own: "2024", "March", "M03", "3月", "W12".
pub fn part(role: Role, cell: &str, words: &Vocabulary) -> Option<u32> {
    let number = whole(cell.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || c == '.'));
    let letters = cell.trim_matches(|c: char| !c.is_alphabetic());
    let marked = |term| letters.is_empty() || words.terms.get(&bare(letters)) == Some(&term);
    match role {
        Role::Year => number.filter(|_| marked(Term::Year)).and_then(dates::year).map(|year| year as u32),
        Role::Month => {
            words.month(letters).or(number.filter(|n| (1..=12).contains(n) && (letters == "M" || marked(Term::Month))))
        }
        Role::Week => {
            number.filter(|n| (1..=53).contains(n) && (letters.eq_ignore_ascii_case("w") || marked(Term::Week)))
        }
        _ => number.filter(|n| (1..=31).contains(n) && marked(Term::Day)),
    }
}
