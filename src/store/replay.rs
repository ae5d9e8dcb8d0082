//! Which of the statements about one day stands.
//!
//! The latest news stands. A file that gives a price which was given before brings no news, so it cannot take back a
//! correction, unless it insists, and then only that of another file. A person's word is always news.

use serde::{Deserialize, Serialize};

use super::statements::{Origin, Statement, Voice, by_day};
use crate::market::Quote;

/// A person's word on a price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fixed,
    Confirmed,
    Excluded,
}

/// What a statement does to the quote of its day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Gives, replaces or withdraws the quote.
    Sets,
    /// Brings a range or a volume to the price that stands.
    Fills,
    Repeats,
    /// Repeats a price that has been replaced.
    Overruled,
    /// Excludes or confirms a price.
    Judges,
}

/// Spreadsheets and unit factors disturb the last digits.
pub(super) fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-11 * a.abs()
}

pub(super) fn alike(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| same(a, b))
}

/// Whether `new` has the price of `old`, and no range or volume that `old` has not.
pub(super) fn adds_nothing(old: Quote, new: Quote) -> bool {
    let pairs = [(old.low, new.low), (old.high, new.high), (old.volume, new.volume)];
    same(old.price, new.price) && pairs.into_iter().all(|(old, new)| new.is_none() || alike(old, new))
}

/// A file without ranges or volumes does not wipe the ones that are stored.
pub(super) fn filled(old: Quote, new: Quote) -> Quote {
    Quote { low: new.low.or(old.low), high: new.high.or(old.high), volume: new.volume.or(old.volume), ..old }
}

/// One day's quote after some of its statements.
#[derive(Clone, Copy, Default)]
pub(super) struct Replay<'a> {
    heard: &'a [Statement],
    pub quote: Option<Quote>,
    /// Of the statement that gave or withdrew the price.
    pub origin: Option<&'a Origin>,
}

/// One statement, its effect, and how the day stood before it.
pub(super) struct Turn<'a> {
    pub statement: &'a Statement,
    pub effect: Effect,
    pub before: Replay<'a>,
}

impl Turn<'_> {
    /// None for a statement that is undone, and so had no turn.
    pub fn effect_of(turns: &[Turn], statement: &Statement) -> Option<Effect> {
        turns.iter().find(|turn| std::ptr::eq(turn.statement, statement)).map(|turn| turn.effect)
    }
}

impl<'a> Replay<'a> {
    /// `day` is oldest first. Undone statements are passed over.
    pub fn of(day: &'a [Statement]) -> Replay<'a> {
        Replay::watch(day, |_| {})
    }

    pub fn turns(day: &'a [Statement]) -> Vec<Turn<'a>> {
        let mut turns = Vec::new();
        Replay::watch(day, |turn| turns.push(turn));
        turns
    }

    fn watch(day: &'a [Statement], mut visit: impl FnMut(Turn<'a>)) -> Replay<'a> {
        let mut state = Replay::default();
        for (place, statement) in day.iter().enumerate().filter(|(_, statement)| statement.origin.live) {
            let Statement { origin, entry } = statement;
            let effect = match (origin.voice, entry.quote) {
                (voice, _) if voice.only_judges() => Effect::Judges,
                (Voice::File, Some(quote)) => state.effect_of_file(quote, entry.insists),
                _ => Effect::Sets,
            };
            visit(Turn { statement, effect, before: state });
            match effect {
                Effect::Sets => {
                    state.quote = entry.quote;
                    state.origin = Some(origin);
                }
                Effect::Fills => state.quote = state.quote.zip(entry.quote).map(|(old, new)| filled(old, new)),
                Effect::Repeats | Effect::Overruled | Effect::Judges => {}
            }
            state.heard = &day[..=place];
        }
        state
    }

    fn heard(&self) -> impl DoubleEndedIterator<Item = &'a Statement> + use<'a> {
        self.heard.iter().filter(|statement| statement.origin.live)
    }

    /// What a file's quote would do next, if it `insists` on replacing the price that stands or if it does not.
    pub fn effect_of_file(&self, quote: Quote, insists: bool) -> Effect {
        let pricing = || self.heard().filter(|statement| !statement.origin.voice.only_judges());
        let mut given = pricing().filter_map(|statement| statement.entry.quote);
        if let Some(standing) = self.quote.filter(|standing| same(standing.price, quote.price)) {
            let stale = adds_nothing(standing, quote) || given.any(|old| adds_nothing(old, quote));
            return if stale { Effect::Repeats } else { Effect::Fills };
        }
        let by_people = pricing().filter(|statement| statement.origin.voice.is_person());
        let replaced = by_people.filter_map(|statement| statement.entry.replaces);
        let is_news = !given.map(|old| old.price).chain(replaced).any(|old| same(old, quote.price));
        if is_news || (insists && !self.is_a_persons()) { Effect::Sets } else { Effect::Overruled }
    }

    fn is_a_persons(&self) -> bool {
        self.origin.is_some_and(|origin| origin.voice.is_person())
    }

    /// The last word of a person on the price that stands, whenever a file gave it.
    pub fn word(&self) -> Option<&'a Statement> {
        let price = self.quote.map(|quote| quote.price);
        self.heard().rfind(|word| word.origin.voice.is_person() && alike(word.entry.price(), price))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.word()?.origin.voice.verdict()
    }
}

impl Voice {
    fn only_judges(self) -> bool {
        matches!(self, Voice::Excluded | Voice::Confirmed)
    }

    pub(super) fn verdict(self) -> Option<Verdict> {
        match self {
            Voice::Fixed => Some(Verdict::Fixed),
            Voice::Confirmed => Some(Verdict::Confirmed),
            Voice::Excluded => Some(Verdict::Excluded),
            Voice::Change | Voice::File | Voice::Typed => None,
        }
    }
}

/// A quote that stands, with any word on it.
pub(super) type Marked = (Quote, Option<Verdict>);

/// In date order.
pub(super) fn standing(statements: &[Statement]) -> Vec<Marked> {
    by_day(statements).map(Replay::of).filter_map(|day| Some((day.quote?, day.verdict()))).collect()
}

/// Without the excluded ones.
pub(super) fn counted(quotes: &[Marked]) -> Vec<Quote> {
    quotes.iter().filter(|(_, verdict)| *verdict != Some(Verdict::Excluded)).map(|&(quote, _)| quote).collect()
}
