//! A series laid out period by period, with the means that are called and the boundaries in force at each date.

use super::{Class, Cuts, Settings};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Quotes, words};

/// A call needs this many weeks or months of history.
const LEAST_SPANS: usize = 4;
/// Until a daily series is this many weeks old, its boundaries come from every day's change, not just Sundays'.
const YOUNG_SPANS: usize = 12;

/// The steps that one mean covers: a daily series is called by the week.
pub fn span(every: Every) -> usize {
    if every == Every::Day { 7 } else { 1 }
}

/// The length of time that is called.
pub fn called(every: Every) -> Every {
    every.max(Every::Week)
}

/// Rounded, so that a price that stood still has not changed, and ties are ties in any currency.
pub fn change(from: f64, to: f64) -> f64 {
    ((to / from - 1.0) * 1e9).round_ties_even() / 1e9
}

/// One entry for each period from the first quote's until the last quote has left the mean.
pub struct Steps<'a> {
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

impl<'a> Steps<'a> {
    pub fn new(quotes: Quotes<'a>, every: Every) -> Steps<'a> {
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
        Steps { quotes, every, span, first: periods.first, newest: newest.collect(), prices, means }
    }

    pub fn len(&self) -> usize {
        self.prices.len()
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

    /// The last quote against the mean.
    pub fn gap(&self, step: usize) -> f64 {
        change(self.means[step], self.last_price(step))
    }

    /// The span that ends on this step against the one before.
    pub fn change(&self, step: usize) -> Option<f64> {
        let before = self.means.get(step.checked_sub(self.span)?)?;
        Some(change(*before, *self.means.get(step)?)).filter(|change| change.is_finite())
    }

    /// What came of a call, once this series, or its market on `today`, has reached the end of its span.
    pub fn outcome(&self, step: usize, today: Day) -> Option<f64> {
        let reached = self.first + (step + self.span) as i32 <= self.every.period(today.max(self.quotes.last()?.0));
        self.change(step + self.span).filter(|_| reached)
    }

    /// The steps that are scored: Sundays, or every period, where there is a mean.
    pub fn reviews(&self) -> impl Iterator<Item = usize> {
        let first = if self.every == Every::Day { 6 - self.end(0).weekday() } else { 0 };
        (first..self.len()).step_by(self.span).filter(|&step| !self.means[step].is_nan())
    }
}

/// A series' class boundaries, as they stood at each step.
pub struct Ruler<'a> {
    pub steps: Steps<'a>,
    pub settings: Settings,
    reviews: Vec<(usize, Option<Cuts>)>,
}

impl<'a> Ruler<'a> {
    pub fn new(steps: Steps<'a>, settings: Settings) -> Ruler<'a> {
        let mut sizes: Vec<f64> = Vec::new();
        let reviews = steps.reviews().map(|step| {
            if let Some(size) = size(&steps, step) {
                sizes.insert(sizes.partition_point(|&other| other < size), size);
            }
            (step, Cuts::new(settings.classes, settings.cuts, &sizes))
        });
        Ruler { reviews: reviews.collect(), steps, settings }
    }

    /// The boundaries for a call made at `step`, or why there can be no call.
    pub fn cuts(&self, step: usize) -> Outcome<Cuts> {
        let steps = &self.steps;
        let has = ((step + 1) / steps.span).min(steps.known(step).len());
        if has < LEAST_SPANS {
            let needs = words::counted(LEAST_SPANS, called(steps.every).name());
            return Err(Reason::Prose(format!("needs {needs} of quotes, has {has}")));
        }
        let cuts = if step < YOUNG_SPANS * steps.span {
            let mut sizes: Vec<f64> = (0..=step).filter_map(|step| size(steps, step)).collect();
            sizes.sort_by(f64::total_cmp);
            Cuts::new(self.settings.classes, self.settings.cuts, &sizes)
        } else {
            self.reviews[..self.reviews.partition_point(|review| review.0 <= step)].last().and_then(|review| review.1)
        };
        cuts.ok_or_else(|| {
            let prices = steps.known(step).prices;
            if prices.iter().all(|&price| price == prices[0]) {
                Reason::new("the price has never moved")
            } else {
                Reason::Prose(format!("no move yet from one {} to the next", called(steps.every)))
            }
        })
    }

    /// The class of the span after `step`, by the boundaries of that date.
    pub fn label(&self, step: usize) -> Option<Class> {
        let change = self.steps.change(step + self.steps.span)?;
        self.cuts(step).ok()?.class_of(change)
    }
}

fn size(steps: &Steps, step: usize) -> Option<f64> {
    steps.change(step).map(f64::abs).filter(|&size| size > 0.0)
}
