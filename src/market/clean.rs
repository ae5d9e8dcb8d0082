//! From quotes as they were given to the one series that every analysis reads.
//!
//! Each decision rests on the quotes up to its own day and is never revised, so cleaning cannot look ahead: a series
//! cut at any day and cleaned is the clean series cut at that day, up to its currency.

use serde::{Deserialize, Serialize};

use super::{Day, Every, Freshness, History, Quotes, Rebase};

/// Produce does not move this far from one quote to the next. It is short of tenfold, so that an extra zero is caught
/// in a price that has also fallen.
const JUMP: f64 = 8.0;
/// Enough to doubt a price that has not doubled or halved at once in its last `CALM_QUOTES`.
const JUMP_WHEN_CALM: f64 = 5.0;
const CALM_QUOTES: usize = 24;
/// No market does this, whoever confirms it and however long the gap.
const SURELY_ANOTHER_UNIT: f64 = 50.0;
/// A lasting jump this near a power of ten is taken to be that power.
const NEAR_A_POWER: f64 = 1.6;
/// A price this near the last one is borne out by it, even if its own range disagrees.
const ORDINARY_MOVE: f64 = 1.25;
/// Quotes that are this far apart do not bear each other out.
const SAME_LEVEL: f64 = 3.0;
/// For this many quotes, a change of currency or unit can be taken back at once.
const QUOTES_ON_TRIAL: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Suspect {
    OutsideRange,
    Jump,
}

/// A quote that the clean series leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub day: Day,
    /// As it was quoted.
    pub price: f64,
    pub suspect: Suspect,
}

pub(super) struct Cleaned {
    /// In the latest currency.
    pub history: History,
    pub doubts: Vec<Doubt>,
    pub rebases: Vec<Rebase>,
}

/// The larger over the smaller.
pub(super) fn apart(a: f64, b: f64) -> f64 {
    if a > b { a / b } else { b / a }
}

/// Whether two prices are too far apart to be of one product in one unit.
pub fn jumped(a: f64, b: f64) -> bool {
    a >= b * JUMP || b >= a * JUMP
}

pub(super) fn nearest_power_of_ten(ratio: f64) -> f64 {
    10f64.powi(ratio.log10().round() as i32)
}

impl Every {
    /// This many quotes in a row at a new level show that a jump was no slip.
    pub fn quotes_to_settle(self) -> usize {
        if self == Every::Day { 3 } else { 2 }
    }
}

/// `confirmed` is sorted. `of_market` holds the changes of currency that the series' market has been through.
pub(super) fn clean(raw: History, every: Every, confirmed: &[Day], of_market: &[Rebase]) -> Cleaned {
    let quotes = raw.all();
    let Some(&first) = quotes.prices.first() else {
        return Cleaned { history: raw, doubts: Vec::new(), rebases: Vec::new() };
    };
    let mut cleaner = Cleaner {
        quotes,
        every,
        confirmed,
        of_market,
        last_day: quotes.days[0],
        last: first,
        before_last: first,
        calm: 0,
        held: 0,
        doubts: Vec::new(),
        rebases: Vec::new(),
    };
    (1..quotes.len()).for_each(|index| cleaner.judge(index));
    let Cleaner { doubts, rebases, .. } = cleaner;
    let untouched = doubts.is_empty() && rebases.is_empty();
    let history = if untouched { raw } else { bridged(quotes, &doubts, &rebases) };
    Cleaned { history, doubts, rebases }
}

fn bridged(quotes: Quotes, doubts: &[Doubt], rebases: &[Rebase]) -> History {
    let kept = quotes.iter().filter(|quote| doubts.binary_search_by_key(&quote.day, |doubt| doubt.day).is_err());
    History::new(&kept.map(|quote| quote.scaled(Rebase::since(rebases, quote.day))).collect::<Vec<_>>())
}

struct Cleaner<'a> {
    quotes: Quotes<'a>,
    every: Every,
    confirmed: &'a [Day],
    of_market: &'a [Rebase],
    /// The last two quotes that were accepted, in the currency of the day.
    last_day: Day,
    last: f64,
    before_last: f64,
    /// Accepted quotes since the price last doubled or halved.
    calm: usize,
    /// Suspect quotes in a row that agree with each other.
    held: usize,
    doubts: Vec<Doubt>,
    rebases: Vec<Rebase>,
}

impl Cleaner<'_> {
    fn judge(&mut self, index: usize) {
        let day = self.quotes.days[index];
        let price = self.quotes.prices[index];
        self.take_back_a_change(index);
        self.follow_the_market(day, price);
        if let Some(suspect) = self.suspect(index) {
            let agrees = apart(price, self.quotes.prices[index - 1]) < SAME_LEVEL;
            self.held = if agrees { self.held + 1 } else { 1 };
            let confirmed = self.confirmed.binary_search(&day).is_ok();
            if !confirmed && self.held < self.every.quotes_to_settle() {
                return self.doubts.push(Doubt { day, price, suspect });
            }
            if let Some(factor) = self.change_of_unit(index, confirmed) {
                self.rebase(Rebase { day, factor });
            }
        }
        self.calm = if apart(price, self.last) < 2.0 { self.calm + 1 } else { 0 };
        self.before_last = std::mem::replace(&mut self.last, price);
        self.last_day = day;
        self.held = 0;
    }

    /// A price that is back near its old level soon after a change shows that the change was a faulty report.
    fn take_back_a_change(&mut self, index: usize) {
        let since = self.quotes.days[index.saturating_sub(QUOTES_ON_TRIAL)];
        let Some(change) = self.rebases.last().filter(|change| change.day >= since) else { return };
        let price = self.quotes.prices[index];
        let moved = apart(price, self.last);
        if moved >= SAME_LEVEL && apart(price, self.last / change.factor) < moved.sqrt() {
            self.rebase(Rebase { day: self.quotes.days[index], factor: change.factor.recip() });
        }
    }

    /// A series that was not quoted on the day of its market's change takes it up with its next quote.
    fn follow_the_market(&mut self, day: Day, price: f64) {
        let factor = Rebase::since(self.of_market, self.last_day) / Rebase::since(self.of_market, day);
        if factor != 1.0 && apart(price, self.last * factor) < apart(price, self.last) {
            self.rebase(Rebase { day, factor });
            self.last_day = day;
        }
    }

    fn suspect(&self, index: usize) -> Option<Suspect> {
        let price = self.quotes.prices[index];
        let moved = apart(price, self.last);
        if moved <= ORDINARY_MOVE {
            return None;
        }
        let calm = self.calm >= CALM_QUOTES && !self.after_a_break(index);
        // Far from both of the last two, so that the return from a confirmed spike is not doubted.
        if moved.min(apart(price, self.before_last)) >= if calm { JUMP_WHEN_CALM } else { JUMP } {
            return Some(Suspect::Jump);
        }
        let left_behind = |bound: f32| apart(bound.into(), self.last) < moved;
        let low = self.quotes.lows[index];
        let high = self.quotes.highs[index];
        let outside = ((price as f32) < low && left_behind(low)) || (price as f32 > high && left_behind(high));
        outside.then_some(Suspect::OutsideRange)
    }

    /// Whether the series had gone quiet, as between seasons, before this quote and those held with it.
    fn after_a_break(&self, index: usize) -> bool {
        let resumed = self.quotes.days[index + 1 - self.held.max(1)];
        Freshness::of(self.every, resumed - self.last_day) >= Freshness::Quiet
    }

    /// Of a jump that has been borne out: its factor if it was a new unit or currency, None if the price moved.
    fn change_of_unit(&self, index: usize, confirmed: bool) -> Option<f64> {
        let ratio = self.quotes.prices[index + 1 - self.held] / self.last;
        let power = nearest_power_of_ten(ratio);
        let decimal = apart(ratio, power) <= NEAR_A_POWER;
        let size = apart(ratio, 1.0);
        let unexplained = size >= JUMP && !confirmed && !self.after_a_break(index);
        (size >= SURELY_ANOTHER_UNIT || unexplained).then_some(if decimal { power } else { ratio })
    }

    fn rebase(&mut self, change: Rebase) {
        let change = change.undoing(self.rebases.last());
        self.last *= change.factor;
        self.before_last *= change.factor;
        self.rebases.push(change);
    }
}

impl History {
    /// The quotes that the clean series would leave out, judging by these alone.
    pub fn doubts(self, every: Every) -> Vec<Doubt> {
        clean(self, every, &[], &[]).doubts
    }
}
