//! The typing grid: a market's usual products for one date. Each line is saved as it is entered.

mod view;

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Action;
use crate::jobs::review::typing::{Target, doubt, read_quote, split_line};
use crate::market::{Day, Quote, SeriesId, SeriesKey, Summary, fold, tidy, words};
use crate::store::review::Sitting;
use crate::tui::{Desk, Key, Slot, Step};

const LONGEST_LINE: usize = 200;
const MOST_PASTED: usize = 2000;
/// A product is usual if it was quoted within this many periods of the market's last prices.
const USUAL_WITHIN: [i32; 3] = [14, 4, 3];

#[derive(Default)]
enum State {
    #[default]
    Untouched,
    /// Queried, with the reason, and not saved until Enter confirms it.
    Held(Quote, String),
    /// Whether it reached the store, once that is known.
    Sent(Option<Quote>, Arc<OnceLock<bool>>),
    Refused(String),
}

struct Line {
    /// Named within its market. A new product has no quotes.
    series: Summary,
    state: State,
}

/// A series' last quote before the grid's date, and the one of that date.
type Known = (Option<Quote>, Option<Quote>);

pub(super) struct Grid {
    /// The series that it was opened for, whose unit and currency a new product takes.
    model: Summary,
    day: Day,
    /// The latest date that may be typed for.
    today: Day,
    lines: Vec<Line>,
    /// The first this many lines show; the rest join them when they are named.
    shown: usize,
    /// One past the lines is the row for another product.
    cursor: usize,
    text: String,
    sitting: Sitting,
    /// For the series whose summaries have moved past the date.
    known: Slot<HashMap<SeriesId, Known>>,
}

impl Grid {
    pub fn new(model: &Summary, day: Option<Day>, desk: &Desk) -> Grid {
        let (every, market) = (model.key.every, fold(&model.key.market));
        let mut all = desk.series().to_vec();
        all.retain(|series| series.key.every == every && fold(&series.key.market) == market);
        Summary::name_all(&mut all);
        let last = all.iter().map(|series| series.last).max().unwrap_or(model.last);
        let today = if desk.simulated { last + every.days() } else { Day::today() };
        // A weekly or monthly market keeps to its usual day of the period.
        let (period, into) = (every.period(day.unwrap_or(today)), last - every.start(every.period(last)));
        let day = (every.start(period) + into).min(every.end(period)).min(today);
        let usual =
            |series: &Summary| every.period(last.min(day)) - every.period(series.last) <= USUAL_WITHIN[every as usize];
        all.sort_by_key(|series| !usual(series));
        let shown = all.iter().filter(|series| usual(series)).count();
        let cursor = all[..shown].iter().position(|series| every.period(series.last) != period).unwrap_or(0);
        let lines = all.into_iter().map(|series| Line { series, state: State::Untouched }).collect();
        let (text, sitting, known) = Default::default();
        Grid { model: model.clone(), day, today, lines, shown, cursor, text, sitting, known }
    }

    fn has_moved_on(&self, series: &Summary) -> bool {
        series.quotes > 0 && series.key.every.period(series.last) >= series.key.every.period(self.day)
    }

    fn known(&self, series: &Summary) -> Known {
        if self.has_moved_on(series) {
            return self.known.get().and_then(|known| known.get(&series.id).copied()).unwrap_or_default();
        }
        ((series.quotes > 0).then(|| Quote::new(series.last, series.price)), None)
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let (every, day) = (self.model.key.every, self.day);
        let moved = self.lines.iter().map(|line| &line.series).filter(|series| self.has_moved_on(series));
        let moved: Vec<SeriesId> = moved.map(|series| series.id).collect();
        self.known.read(desk, day, move |work| {
            let known = |id: SeriesId| {
                let quotes = work.store.quotes(id)?;
                let (before, rest) =
                    quotes.split_at(quotes.partition_point(|quote| every.period(quote.day) < every.period(day)));
                let own = rest.iter().take_while(|quote| every.period(quote.day) == every.period(day)).last();
                Ok((id, (before.last().copied(), own.copied())))
            };
            moved.into_iter().map(known).collect()
        });
    }

    fn save(&mut self, row: usize, quote: Option<Quote>, desk: &Desk) {
        let (key, day, line) = (self.lines[row].series.key.clone(), self.day, self.sitting.next_line());
        let saved = Arc::new(OnceLock::new());
        self.lines[row].state = State::Sent(quote, saved.clone());
        desk.write(move |work| {
            let outcome = work.store.type_quote(line, &key, day, quote);
            saved.get_or_init(|| outcome.is_ok());
            outcome.map(|()| String::new())
        });
    }

    /// Brings a line among those that show, and gives its place there.
    fn show(&mut self, row: usize) -> usize {
        if row >= self.shown {
            self.lines.swap(row, self.shown);
            self.shown += 1;
        }
        row.min(self.shown - 1)
    }

    /// Takes one line, typed or pasted, and leaves the cursor on the row that it was for. True if it was saved.
    fn take(&mut self, text: &str, desk: &Desk) -> Result<bool, String> {
        let names: Vec<&str> = self.lines.iter().map(|line| line.series.name.as_str()).collect();
        let (target, price) = split_line(text, &names, &self.model.key.currency);
        self.cursor = match target {
            Target::Here if self.cursor < self.shown => self.cursor,
            Target::Here => return Err("name the product before its price".into()),
            Target::Row(row) => self.show(row),
            Target::Unknown(name, 0) if price.trim().is_empty() => {
                return Err(format!("no product here is called \"{name}\""));
            }
            Target::Unknown(name, 0) => {
                let key = SeriesKey { product: tidy(&name), variety: String::new(), ..self.model.key.clone() };
                read_quote(&price, &key, self.day, None)?;
                self.lines.push(Line {
                    series: Summary { name: tidy(&name), key, ..Summary::default() },
                    state: State::Untouched,
                });
                self.show(self.lines.len() - 1)
            }
            Target::Unknown(name, count) => return Err(format!("\"{name}\" could be any of {count} products")),
        };
        if price.trim().is_empty() {
            return Ok(false);
        }
        let series = &self.lines[self.cursor].series;
        let last = self.known(series).0.map(|quote| quote.price).or((series.quotes > 0).then_some(series.price));
        let quote = read_quote(&price, &series.key, self.day, last)?;
        let new = (series.quotes == 0).then(|| format!("{} is new to this market", series.name));
        match new.or_else(|| doubt(&quote, last, &series.recent)) {
            Some(reason) => self.lines[self.cursor].state = State::Held(quote, reason),
            None => self.save(self.cursor, Some(quote), desk),
        }
        Ok(matches!(self.lines[self.cursor].state, State::Sent(..)))
    }

    fn first_unsaved(&self) -> Option<usize> {
        self.lines.iter().position(|line| matches!(line.state, State::Held(..) | State::Refused(_)))
    }

    /// Takes what has been typed. True if that is done with.
    fn enter(&mut self, desk: &mut Desk) -> bool {
        let text = std::mem::take(&mut self.text);
        if let Ok(day) = text.parse() {
            self.go_to(day, desk);
            return false;
        }
        self.take(&text, desk).unwrap_or_else(|mistake| {
            desk.warn(format!("Not saved: {mistake}."));
            false
        })
    }

    /// A line with no name is for the next row, so that a column of prices fills the grid downwards.
    fn paste(&mut self, text: &str, desk: &mut Desk) {
        if text.lines().count() > MOST_PASTED {
            return desk.warn("That is too many lines to paste; save them as a file and import it.");
        }
        let (mut saved, mut refused) = (0, Vec::new());
        for (number, line) in (1..).zip(text.trim_end().lines()) {
            let (row, line) = (self.cursor, line.chars().take(LONGEST_LINE).collect::<String>());
            let taken = if line.trim().is_empty() { Ok(false) } else { self.take(line.trim(), desk) };
            let named = self.cursor != row || line.trim().starts_with(char::is_alphabetic);
            match taken {
                Ok(done) => saved += usize::from(done),
                Err(mistake) => {
                    refused.push(format!("line {number}: {mistake}"));
                    if named {
                        continue;
                    }
                    self.lines[..self.shown]
                        .get_mut(row)
                        .into_iter()
                        .for_each(|line| line.state = State::Refused(mistake.clone()));
                }
            }
            self.cursor = (self.cursor + 1).min(self.shown);
        }
        let held = self.lines.iter().filter(|line| matches!(line.state, State::Held(..))).count();
        self.cursor = self.first_unsaved().unwrap_or(self.cursor);
        let said = format!("Took {}; {held} queried; {} refused", words::counted(saved, "price"), refused.len());
        match refused.first() {
            Some(first) => desk.warn(format!("{said} ({first}).")),
            None => desk.tell(said + "."),
        }
    }

    fn go_to(&mut self, day: Day, desk: &mut Desk) {
        if self.model.key.every.period(day) > self.model.key.every.period(self.today) {
            desk.warn("That date has not come yet.");
        } else if !self.drop_unsaved(desk) {
            *self = Grid { sitting: self.sitting, ..Grid::new(&self.model, Some(day), desk) };
        }
    }

    pub fn act(&mut self, action: Action, desk: &mut Desk) {
        let (every, row) = (self.model.key.every, self.cursor);
        let line = self.lines[..self.shown].get(row);
        match (action, line.map(|line| &line.state)) {
            (Action::DayBefore, _) => self.go_to(every.start(every.period(self.day) - 1), desk),
            (Action::DayAfter, _) => self.go_to(every.start(every.period(self.day) + 1), desk),
            (Action::Withdraw, Some(State::Held(..) | State::Refused(_))) => self.lines[row].state = State::Untouched,
            (Action::Withdraw, Some(_)) => self.save(row, None, desk),
            (Action::Save, _) if !self.text.trim().is_empty() => {
                let done = self.enter(desk);
                self.cursor += usize::from(done);
            }
            (Action::Save, Some(&State::Held(quote, _))) => {
                self.save(row, Some(quote), desk);
                self.cursor = self.first_unsaved().unwrap_or(row + 1);
            }
            (Action::Save, Some(_)) => self.step(Step::By(1), desk),
            _ => {}
        }
    }

    pub fn step(&mut self, step: Step, desk: &mut Desk) {
        if self.text.trim().is_empty() || self.enter(desk) {
            self.cursor = step.from(self.cursor, self.shown + 1);
        }
    }

    /// Drops what is half typed, or else the lines that are not saved, and says so. True if there were any.
    pub fn drop_unsaved(&mut self, desk: &mut Desk) -> bool {
        let unsaved = self.lines.iter_mut().filter(|line| matches!(line.state, State::Held(..) | State::Refused(_)));
        let count = if self.text.is_empty() { unsaved.map(|line| line.state = State::Untouched).count() } else { 1 };
        self.text.clear();
        if count > 0 {
            desk.warn(format!("Dropped {} that had not been saved.", words::counted(count, "line")));
        }
        count > 0
    }

    /// Digits and letters are the line's own. On an empty line, a few keys keep their usual meaning.
    pub fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool {
        match key {
            Key::Char('q') if self.text.is_empty() && self.drop_unsaved(desk) => {}
            Key::Char('?' | ':' | 'q' | 'E' | 'Y') if self.text.is_empty() => return false,
            Key::Char(c) => self.text.extend((self.text.len() < LONGEST_LINE).then_some(c)),
            Key::Named("backspace") => _ = self.text.pop(),
            Key::Ctrl('u') => self.text.clear(),
            Key::Paste(text) if text.contains('\n') => {
                let typed = std::mem::take(&mut self.text);
                self.paste(&(typed + text), desk);
            }
            Key::Paste(text) => self.text.extend(text.chars().take(LONGEST_LINE)),
            _ => return false,
        }
        true
    }
}
