//! The typing grid: a market's usual products for one date. Each line is saved as it is entered.

mod entry;
mod view;

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Action;
use crate::catalogue::say;
use crate::market::{Day, Every, Quote, SeriesId, Summary, fold};
use crate::store::review::Sitting;
use crate::tui::{Desk, Key, Slot, Step};

const LONGEST_LINE: usize = 200;

/// What has been typed for a line and not saved.
enum Unsaved {
    /// With the reason. Enter confirms it.
    Queried(Quote, String),
    Refused(String),
}

/// What has gone to the store for a line.
struct Sent {
    /// None removes the price.
    quote: Option<Quote>,
    /// Whether it got there, once that is known.
    arrived: Arc<OnceLock<bool>>,
}

struct Line {
    /// Named within its market. A new product has no quotes.
    series: Summary,
    sent: Option<Sent>,
    unsaved: Option<Unsaved>,
}

/// A typed line whose name may stand for several products, while the user picks one.
struct Choice {
    name: String,
    price: String,
    /// Lines, likeliest first.
    candidates: Vec<usize>,
    /// One past the candidates is a new product.
    cursor: usize,
}

/// What the store has for a series.
#[derive(Clone, Copy, Default)]
struct Stored {
    /// The last quote before the grid's date.
    before: Option<Quote>,
    on_the_date: Option<Quote>,
}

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
    choice: Option<Choice>,
    sitting: Sitting,
    /// For the series whose summaries have moved past the date.
    stored: Slot<HashMap<SeriesId, Stored>>,
}

/// A product is usual if it was quoted within this many periods of the market's last prices.
fn usual_within(every: Every) -> i32 {
    match every {
        Every::Day => 14,
        Every::Week => 4,
        Every::Month => 3,
    }
}

impl Line {
    fn new(series: Summary) -> Line {
        Line { series, sent: None, unsaved: None }
    }
}

impl Grid {
    pub fn new(model: &Summary, day: Option<Day>, desk: &Desk) -> Grid {
        let every = model.key.every;
        let market = fold(&model.key.market);
        let mut all = desk.series().to_vec();
        all.retain(|series| series.key.every == every && fold(&series.key.market) == market && !series.is_combined());
        Summary::name_all(&mut all);
        let last = all.iter().map(|series| series.last).max().unwrap_or(model.last);
        let today = if desk.simulated { last + every.days() } else { Day::today() };
        // A weekly or monthly market keeps to its usual day of the period.
        let period = every.period(day.unwrap_or(today));
        let into_period = last - every.start(every.period(last));
        let day = (every.start(period) + into_period).min(every.end(period)).min(today);
        let usual = |series: &Summary| every.period(last.min(day)) - every.period(series.last) <= usual_within(every);
        all.sort_by_key(|series| !usual(series));
        let shown = all.iter().filter(|series| usual(series)).count();
        Grid {
            model: model.clone(),
            day,
            today,
            cursor: all[..shown].iter().position(|series| every.period(series.last) != period).unwrap_or(0),
            lines: all.into_iter().map(Line::new).collect(),
            shown,
            text: String::new(),
            choice: None,
            sitting: Sitting::default(),
            stored: Slot::default(),
        }
    }

    fn has_moved_on(&self, series: &Summary) -> bool {
        series.quotes > 0 && series.key.every.period(series.last) >= series.key.every.period(self.day)
    }

    fn stored(&self, series: &Summary) -> Stored {
        if self.has_moved_on(series) {
            return self.stored.get().and_then(|stored| stored.get(&series.id).copied()).unwrap_or_default();
        }
        Stored { before: (series.quotes > 0).then(|| Quote::new(series.last, series.price)), on_the_date: None }
    }

    /// The line under the cursor. None on the row for another product.
    fn current(&self) -> Option<&Line> {
        self.lines[..self.shown].get(self.cursor)
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let every = self.model.key.every;
        let period = every.period(self.day);
        let moved = self.lines.iter().map(|line| &line.series).filter(|series| self.has_moved_on(series));
        let moved: Vec<SeriesId> = moved.map(|series| series.id).collect();
        self.stored.read(desk, period, move |work| {
            let stored = |id: SeriesId| {
                let quotes = work.store.quotes(id)?;
                let (before, rest) = quotes.split_at(quotes.partition_point(|quote| every.period(quote.day) < period));
                let on_the_date = rest.iter().take_while(|quote| every.period(quote.day) == period).last().copied();
                Ok((id, Stored { before: before.last().copied(), on_the_date }))
            };
            moved.into_iter().map(stored).collect()
        });
    }

    fn save(&mut self, row: usize, quote: Option<Quote>, desk: &Desk) {
        let line = &mut self.lines[row];
        let arrived = Arc::new(OnceLock::new());
        line.sent = Some(Sent { quote, arrived: arrived.clone() });
        line.unsaved = None;
        let key = line.series.key.clone();
        let day = self.day;
        let sitting = self.sitting.next_line();
        desk.write(move |work| {
            let outcome = work.store.type_quote(sitting, &key, day, quote);
            arrived.get_or_init(|| outcome.is_ok());
            outcome.map(|()| String::new())
        });
    }

    fn first_unsaved(&self) -> Option<usize> {
        self.lines.iter().position(|line| line.unsaved.is_some())
    }

    fn go_to(&mut self, day: Day, desk: &mut Desk) {
        if self.model.key.every.period(day) > self.model.key.every.period(self.today) {
            desk.warn(say!(typing_future_date));
        } else if !self.drop_unsaved(desk) {
            *self = Grid { sitting: self.sitting, ..Grid::new(&self.model, Some(day), desk) };
        }
    }

    pub fn act(&mut self, action: Action, desk: &mut Desk) {
        let every = self.model.key.every;
        let row = self.cursor;
        match (action, self.current().map(|line| &line.unsaved)) {
            (Action::DayBefore, _) => self.go_to(every.start(every.period(self.day) - 1), desk),
            (Action::DayAfter, _) => self.go_to(every.start(every.period(self.day) + 1), desk),
            (Action::Withdraw, _) if self.choice.is_some() => self.choice = None,
            (Action::Withdraw, Some(Some(_))) => self.lines[row].unsaved = None,
            (Action::Withdraw, Some(None)) => self.save(row, None, desk),
            (Action::Save, _) if self.choice.is_some() || !self.text.trim().is_empty() => {
                let done = self.enter(desk);
                self.cursor += usize::from(done);
            }
            (Action::Save, Some(&Some(Unsaved::Queried(quote, _)))) => {
                self.save(row, Some(quote), desk);
                self.cursor = self.first_unsaved().unwrap_or(row + 1);
            }
            (Action::Save, Some(_)) => self.step(Step::By(1), desk),
            _ => {}
        }
    }

    pub fn step(&mut self, step: Step, desk: &mut Desk) {
        if let Some(choice) = &mut self.choice {
            choice.cursor = step.from(choice.cursor, choice.candidates.len() + 1);
        } else if self.text.trim().is_empty() || self.enter(desk) {
            self.cursor = step.from(self.cursor, self.shown + 1);
        }
    }

    /// Drops what is half typed, or else the lines that are not saved, and says so. True if there were any.
    pub fn drop_unsaved(&mut self, desk: &mut Desk) -> bool {
        let half_typed = self.choice.take().is_some() || !std::mem::take(&mut self.text).is_empty();
        let count = if half_typed { 1 } else { self.lines.iter_mut().filter_map(|line| line.unsaved.take()).count() };
        if count > 0 {
            desk.warn(say!(typing_dropped, count));
        }
        count > 0
    }

    /// Digits and letters are the line's own. On an empty line, a few keys keep their usual meaning.
    pub fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool {
        match key {
            Key::Char('q') if self.text.is_empty() && self.drop_unsaved(desk) => {}
            Key::Char('?' | ':' | 'q' | 'E' | 'Y') if self.text.is_empty() => return false,
            // Someone who types without looking has gone on to the next line, and must not pick a product by it.
            Key::Char(_) | Key::Paste(_) if self.choice.is_some() => self.pass_over_choice(key, desk),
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
