//! What a price did at this date in earlier years, by the sun and around festivals that move.

use super::smoothing::{PrefixSums, known_mean, shrunk_mean, squash};
use super::states::Lengths;
use crate::market::{Day, Festival};

pub const YEARS: usize = 8;
/// A festival is taken to matter within this many days.
const FESTIVE_DAYS: i32 = 40;
/// A larger move in one year adds no more to the usual one.
const LARGEST_MOVE: f64 = 0.9;
/// Prices are averaged over this many days each side of a date, unless a feature asks for another reach.
const USUAL_REACH: f64 = 5.0;

/// One figure for each earlier year, the latest first; NaN where that year has none.
#[derive(Clone, Copy)]
pub struct Years(pub [f64; YEARS]);

impl Years {
    /// Drawn toward zero when the years are few.
    pub fn usual(self) -> f64 {
        shrunk_mean(self.0, 1.0)
    }

    pub fn mean(self) -> f64 {
        known_mean(self.0)
    }

    /// From -1 to 1: how far the years agree on a direction. Moves well under `size` count for little.
    pub fn agreement(self, size: f64) -> f64 {
        shrunk_mean(self.0.map(|moved| squash(moved / size)), 1.0)
    }

    pub fn count(self) -> f64 {
        self.0.iter().filter(|figure| !figure.is_nan()).count() as f64
    }
}

/// Logarithms of prices, seen from the dates in earlier years that match one step. Each is at least 350 days back, so
/// a window that ends up to 10 months after it reads only the past.
#[derive(Clone, Copy)]
pub struct Season<'a> {
    prices: &'a PrefixSums,
    lengths: Lengths,
    anniversaries: [isize; YEARS],
}

impl<'a> Season<'a> {
    pub fn solar(prices: &'a PrefixSums, lengths: Lengths, step: isize) -> Season<'a> {
        let anniversaries = std::array::from_fn(|back| step - lengths.steps(365.25 * (back + 1) as f64));
        Season { prices, lengths, anniversaries }
    }

    /// At the same distance from the nearest of `festivals` as `day` is now, if one is near.
    pub fn festive(
        prices: &'a PrefixSums,
        lengths: Lengths,
        step: isize,
        day: Day,
        festivals: &[Festival],
    ) -> Option<(Festival, Season<'a>)> {
        // What matters is the time that is called, which lies ahead.
        let middle = day + 10;
        let dates = festivals.iter().filter_map(|&festival| Some((festival, festival.nearest(middle)?)));
        let (festival, date) = dates.min_by_key(|&(_, date)| (date - middle).abs())?;
        if (date - middle).abs() > FESTIVE_DAYS {
            return None;
        }
        let mut anniversaries = [isize::MIN / 2; YEARS];
        for (anniversary, earlier) in anniversaries.iter_mut().zip(festival.before(date)) {
            *anniversary = step - lengths.steps(f64::from(date - earlier));
        }
        Some((festival, Season { prices, lengths, anniversaries }))
    }

    fn each(&self, figure: impl Fn(isize) -> f64) -> Years {
        Years(self.anniversaries.map(figure))
    }

    /// The steps from an origin to the middle of the span that ends `spans` after it.
    fn middle(&self, spans: isize) -> isize {
        spans * self.lengths.span - self.lengths.span / 2
    }

    /// The move from the origin to the span that ends `spans` later.
    pub fn moves(&self, spans: isize) -> Years {
        self.moves_within(spans, USUAL_REACH)
    }

    /// The same, between means over `reach` days each side.
    pub fn moves_within(&self, spans: isize, reach: f64) -> Years {
        let reach = self.lengths.steps(reach);
        // The last quote is on average a day old.
        let start = -self.lengths.steps(1.0);
        let end = self.middle(spans);
        self.each(|then| {
            let moved = self.prices.around(then + end, reach) - self.prices.around(then + start, reach);
            moved.clamp(-LARGEST_MOVE, LARGEST_MOVE)
        })
    }

    /// The price in the span that ends `spans` after the origin.
    pub fn levels(&self, spans: isize) -> Years {
        let reach = self.lengths.steps(USUAL_REACH);
        self.each(|then| self.prices.around(then + self.middle(spans), reach))
    }

    /// How far that price stood above the mean of the `length` steps up to the origin.
    pub fn above_mean(&self, spans: isize, length: isize) -> Years {
        let reach = self.lengths.steps(USUAL_REACH);
        self.each(|then| self.prices.around(then + self.middle(spans), reach) - self.prices.trailing(then, length))
    }

    /// Below zero when quotes are about to thin out, as at the end of a harvest.
    pub fn change_in_quoting(&self) -> f64 {
        let Lengths { span, month, .. } = self.lengths;
        let count = |first: isize| self.prices.count(first, first + month);
        known_mean(self.anniversaries[..2].iter().map(|then| count(then + 2 * span) - count(then - month)))
            / month as f64
    }
}
