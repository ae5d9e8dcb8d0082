//! A series laid out period by period, with the means that are called.
//!
//! A step is one of the series' periods. A span is the time that one mean covers: a week, or a month.

use super::{Against, Question};
use crate::market::{Day, Every, Quotes};

/// The steps in a span.
pub fn span(every: Every) -> usize {
    if every == Every::Day { 7 } else { 1 }
}

/// The length of a span: a daily series is called by the week.
pub fn called(every: Every) -> Every {
    every.max(Every::Week)
}

/// Rounded, so that a price that stood still has not changed, and ties are ties in any currency.
pub fn change(from: f64, to: f64) -> f64 {
    ((to / from - 1.0) * 1e9).round_ties_even() / 1e9
}

/// One entry for each period from the first quote's until the last quote has left the mean.
pub struct Timeline<'a> {
    pub quotes: Quotes<'a>,
    pub every: Every,
    pub span: usize,
    first: i32,
    /// NaN where there is no quote.
    pub prices: Vec<f64>,
    /// The mean quote of the span that ends on each step; NaN where it has none.
    pub means: Vec<f64>,
    /// The place in `quotes` of the newest one.
    newest: Vec<u32>,
}

impl<'a> Timeline<'a> {
    pub fn new(quotes: Quotes<'a>, every: Every) -> Timeline<'a> {
        let span = span(every);
        let periods = quotes.means(every);
        let mut prices = periods.means;
        if !prices.is_empty() {
            prices.extend(std::iter::repeat_n(f64::NAN, span - 1));
        }
        let mean = |step: usize| {
            let quoted = prices[(step + 1).saturating_sub(span)..=step].iter().filter(|price| !price.is_nan());
            let (sum, count) = quoted.fold((0.0, 0.0), |(sum, count), price| (sum + price, count + 1.0));
            sum / count
        };
        let means = (0..prices.len()).map(mean).collect();
        let mut known = 0;
        let newest = (periods.first..).take(prices.len()).map(|period| {
            let end = every.end(period);
            known += quotes.days[known..].iter().take_while(|&&day| day <= end).count();
            known as u32 - 1
        });
        Timeline { quotes, every, span, first: periods.first, newest: newest.collect(), prices, means }
    }

    pub fn len(&self) -> usize {
        self.prices.len()
    }

    pub fn called(&self) -> Every {
        called(self.every)
    }

    pub fn log_prices(&self) -> Vec<f64> {
        self.prices.iter().map(|&price| if price.is_nan() { price } else { price.ln() }).collect()
    }

    /// The step that holds `day`, if its span has a quote.
    pub fn find(&self, day: Day) -> Option<usize> {
        let step = usize::try_from(self.every.period(day) - self.first).ok()?;
        self.means.get(step).is_some_and(|mean| !mean.is_nan()).then_some(step)
    }

    pub fn end(&self, step: usize) -> Day {
        self.every.end(self.first + step as i32)
    }

    /// The date of a call made at this step: the day itself, or the date of a week's or month's quote.
    pub fn origin(&self, step: usize) -> Day {
        if self.every == Every::Day { self.end(step) } else { self.quotes.days[self.newest[step] as usize] }
    }

    /// The quotes known at a step; never empty.
    pub fn known(&self, step: usize) -> Quotes<'a> {
        self.quotes.slice(0..self.newest[step] as usize + 1)
    }

    /// The newest period's price.
    pub fn last_price(&self, step: usize) -> f64 {
        if self.every == Every::Day { self.quotes.prices[self.newest[step] as usize] } else { self.prices[step] }
    }

    /// What a call at this step compares the later mean with; NaN if its span has no quote.
    pub fn base(&self, step: usize, against: Against) -> f64 {
        if against == Against::Mean || self.means[step].is_nan() { self.means[step] } else { self.last_price(step) }
    }

    /// The step whose mean answers a question asked at `step`.
    pub fn target(&self, step: usize, question: Question) -> usize {
        step + question.ahead.count() * self.span
    }

    /// From the base to the mean that answers the question, whether or not its span has ended.
    pub fn change(&self, step: usize, question: Question) -> Option<f64> {
        let later = *self.means.get(self.target(step, question))?;
        Some(change(self.base(step, question.against), later)).filter(|change| change.is_finite())
    }

    /// The same, if its span had ended by the end of `day`.
    pub fn outcome(&self, step: usize, question: Question, day: Day) -> Option<f64> {
        self.change(step, question).filter(|_| self.end(self.target(step, question)) <= day)
    }

    /// The steps that are scored: Sundays, or every period, where there is a mean.
    pub fn reviews(&self) -> impl Iterator<Item = usize> {
        let first = if self.every == Every::Day { 6 - self.end(0).weekday() } else { 0 };
        (first..self.len()).step_by(self.span).filter(|&step| !self.means[step].is_nan())
    }
}
