//! From a typed or pasted line to a price on a row.

use super::{Choice, Grid, LONGEST_LINE, Line, Unsaved};
use crate::catalogue::{list, say};
use crate::jobs::review::typing::{Target, doubt, read_quote, split_line};
use crate::market::{SeriesKey, Summary, tidy};
use crate::tui::{Desk, Key};

const MOST_PASTED: usize = 2000;
const CANDIDATES_NAMED: usize = 4;

/// Whether a price was saved, or else why it cannot be.
type Taken = Result<bool, String>;

impl Grid {
    /// Takes what has been typed, or the candidate that has been picked for it. True if a price was saved.
    pub(super) fn enter(&mut self, desk: &mut Desk) -> bool {
        let text = std::mem::take(&mut self.text);
        if let Ok(day) = text.parse() {
            self.go_to(day, desk);
            return false;
        }
        let taken = match self.choice.take() {
            Some(choice) => match choice.candidates.get(choice.cursor) {
                Some(&row) => self.price_row(row, &choice.price, desk),
                None => self.price_new_product(&choice.name, &choice.price, desk),
            },
            None => self.take(&text, desk),
        };
        taken.unwrap_or_else(|mistake| {
            desk.warn(say!(typing_not_saved, mistake));
            false
        })
    }

    /// Leaves the cursor on the row that the line was for.
    fn take(&mut self, text: &str, desk: &Desk) -> Taken {
        let names: Vec<&str> = self.lines.iter().map(|line| line.series.name.as_str()).collect();
        let (target, price) = split_line(text, &names, &self.model.key.currency);
        match target {
            Target::Here if self.cursor < self.shown => self.price_row(self.cursor, &price, desk),
            Target::Here => Err(say!(typing_name_first)),
            Target::Row(row) => self.price_row(row, &price, desk),
            Target::Unknown(name) => self.price_new_product(&name, &price, desk),
            Target::Doubtful(name, mut candidates) => {
                candidates.sort_by_key(|&row| row >= self.shown);
                self.choice = Some(Choice { name, price, candidates, cursor: 0 });
                Ok(false)
            }
        }
    }

    fn price_new_product(&mut self, name: &str, price: &str, desk: &Desk) -> Taken {
        if price.trim().is_empty() {
            return Err(say!(typing_unknown_product, name));
        }
        let key = SeriesKey { product: tidy(name), variety: String::new(), ..self.model.key.clone() };
        read_quote(price, &key, self.day, None)?;
        self.lines.push(Line::new(Summary { name: tidy(name), key, ..Summary::default() }));
        self.price_row(self.lines.len() - 1, price, desk)
    }

    /// Brings the row among those that show and moves to it. A doubtful price waits there for Enter.
    fn price_row(&mut self, row: usize, price: &str, desk: &Desk) -> Taken {
        self.cursor = row.min(self.shown);
        if row >= self.shown {
            self.lines.swap(row, self.shown);
            self.shown += 1;
        }
        if price.trim().is_empty() {
            return Ok(false);
        }
        let series = &self.lines[self.cursor].series;
        let is_new = series.quotes == 0;
        let last = self.stored(series).before.map(|quote| quote.price).or((!is_new).then_some(series.price));
        let quote = read_quote(price, &series.key, self.day, last)?;
        let query = if is_new {
            Some(say!(typing_new_product, name = series.name))
        } else {
            doubt(&quote, last, &series.recent)
        };
        let saved = query.is_none();
        match query {
            Some(reason) => self.lines[self.cursor].unsaved = Some(Unsaved::Queried(quote, reason)),
            None => self.save(self.cursor, Some(quote), desk),
        }
        Ok(saved)
    }

    /// Closes the choice, and says what its name could have meant.
    fn give_up_choice(&mut self) -> Option<String> {
        let choice = self.choice.take()?;
        let named = choice.candidates.iter().take(CANDIDATES_NAMED).map(|&row| self.lines[row].series.name.as_str());
        Some(say!(typing_could_be, name = choice.name, candidates = list(named)))
    }

    /// The line stays on the screen as refused, so that it is not lost unnoticed.
    pub(super) fn pass_over_choice(&mut self, key: &Key, desk: &mut Desk) {
        let likeliest = self.choice.as_ref().map(|choice| choice.candidates[0]);
        if let Some((row, mistake)) = likeliest.zip(self.give_up_choice()) {
            desk.warn(say!(typing_not_saved, mistake));
            if let Some(line) = self.lines[..self.shown].get_mut(row) {
                line.unsaved.get_or_insert(Unsaved::Refused(mistake));
            }
        }
        self.typed(key, desk);
    }

    /// A line with no name is for the next row, so that a column of prices fills the grid downwards.
    pub(super) fn paste(&mut self, text: &str, desk: &mut Desk) {
        if text.lines().count() > MOST_PASTED {
            return desk.warn(say!(typing_too_many_lines));
        }
        let mut saved = 0usize;
        let mut mistakes = Vec::new();
        for (number, line) in (1u32..).zip(text.trim_end().lines()) {
            let row = self.cursor;
            let line: String = line.trim().chars().take(LONGEST_LINE).collect();
            let taken = if line.is_empty() { Ok(false) } else { self.take(&line, desk) };
            match self.give_up_choice().map_or(taken, Err) {
                Ok(done) => saved += usize::from(done),
                Err(mistake) => {
                    mistakes.push((number, mistake.clone()));
                    if self.cursor != row || line.starts_with(char::is_alphabetic) {
                        continue;
                    }
                    if let Some(line) = self.lines[..self.shown].get_mut(row) {
                        line.unsaved = Some(Unsaved::Refused(mistake));
                    }
                }
            }
            self.cursor = (self.cursor + 1).min(self.shown);
        }
        let queried = self.lines.iter().filter(|line| matches!(line.unsaved, Some(Unsaved::Queried(..)))).count();
        self.cursor = self.first_unsaved().unwrap_or(self.cursor);
        match mistakes.first() {
            Some((line, mistake)) => {
                desk.warn(say!(typing_pasted_with_mistakes, saved, queried, refused = mistakes.len(), line, mistake));
            }
            None => desk.tell(say!(typing_pasted, saved, queried)),
        }
    }
}
