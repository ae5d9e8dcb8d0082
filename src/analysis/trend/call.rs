//! A call: the odds of each class, and from the default model also the price to expect.

use serde::{Deserialize, Serialize};

use super::labels::{Labels, Origin};
use super::learned::Distribution;
use super::timeline::change;
use super::{Class, Cuts, Question};
use crate::market::Day;
use crate::methods::classify::likeliest;

/// A rise of this much or more is a surge.
pub const SURGE: f64 = 0.2;
/// Shorter odds than these are no better than a guess.
const LIKELY: f64 = 0.6;
/// A surge that is likelier than not raises a warning.
const WARNING_ODDS: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub origin: Day,
    pub question: Question,
    /// The price that the later mean is compared with, in the currency of the origin.
    pub base: f64,
    pub class: Class,
    /// For each class, from falling to rising.
    pub probabilities: Vec<f64>,
    pub cuts: Cuts,
    pub forecast: Option<Forecast>,
}

/// Of the later mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    /// The median: the mean is as likely to end above it as below.
    pub expected: f64,
    pub low80: f64,
    pub high80: f64,
    /// Of ending above the base and below it, by however little.
    pub p_rise: f64,
    pub p_fall: f64,
    pub p_surge: f64,
}

/// What a forecast tells a buyer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lean {
    Dearer,
    Cheaper,
    Unchanged,
    /// No better than a guess.
    Unclear,
}

impl Forecast {
    pub fn lean(&self) -> Lean {
        let likely = |&lean: &Lean| self.probability_of(lean).is_some_and(|odds| odds >= LIKELY);
        [Lean::Dearer, Lean::Cheaper, Lean::Unchanged].into_iter().find(likely).unwrap_or(Lean::Unclear)
    }

    pub fn probability_of(&self, lean: Lean) -> Option<f64> {
        match lean {
            Lean::Dearer => Some(self.p_rise),
            Lean::Cheaper => Some(self.p_fall),
            Lean::Unchanged => Some(1.0 - self.p_rise - self.p_fall),
            Lean::Unclear => None,
        }
    }

    pub(super) fn warns_of_surge(&self) -> bool {
        self.p_surge >= WARNING_ODDS
    }
}

impl Call {
    /// Of the likeliest class.
    pub(super) fn new(labels: &Labels, origin: Origin, probabilities: Vec<f64>) -> Call {
        Call {
            origin: labels.timeline.origin(origin.step),
            question: labels.question,
            base: labels.timeline.base(origin.step, labels.question.against),
            class: labels.classes.all()[likeliest(&probabilities)],
            probabilities,
            cuts: origin.cuts,
            forecast: None,
        }
    }

    pub(super) fn from_distribution(labels: &Labels, origin: Origin, distribution: &Distribution) -> Call {
        let last = labels.timeline.last_price(origin.step);
        let base = labels.timeline.base(origin.step, labels.question.against);
        let changes = Changes { distribution, if_still: change(base, last) };
        let price = |share| last * distribution.quantile(share).exp();
        let forecast = Forecast {
            expected: price(0.5),
            low80: price(0.1),
            high80: price(0.9),
            p_rise: changes.p_between(0.0, f64::INFINITY, changes.if_still > 0.0),
            p_fall: changes.p_between(-1.0, 0.0, changes.if_still < 0.0),
            p_surge: changes.p_between(SURGE, f64::INFINITY, changes.if_still >= SURGE),
        };
        Call { forecast: Some(forecast), ..Call::new(labels, origin, changes.of_classes(origin.cuts)) }
    }

    /// In another currency.
    pub(super) fn scaled(mut self, factor: f64) -> Call {
        self.base *= factor;
        if let Some(forecast) = &mut self.forecast {
            forecast.expected *= factor;
            forecast.low80 *= factor;
            forecast.high80 *= factor;
        }
        self
    }

    /// Of the class that is called.
    pub fn probability(&self) -> f64 {
        self.probabilities[self.cuts.classes().place(self.class)]
    }

    pub fn each_class(&self) -> impl DoubleEndedIterator<Item = (Class, f64)> {
        self.cuts.classes().all().iter().copied().zip(self.probabilities.iter().copied())
    }

    /// Of all the rising classes.
    pub fn p_up(&self) -> f64 {
        self.each_class().filter(|(class, _)| class.direction() > 0.0).map(|(_, probability)| probability).sum()
    }

    /// From the base to the expected price, as a fraction.
    pub fn expected_change(&self) -> Option<f64> {
        self.forecast.map(|forecast| forecast.expected / self.base - 1.0)
    }
}

/// A distribution seen from a call's base, which need not be the last quote.
struct Changes<'a> {
    distribution: &'a Distribution,
    /// The change if the price stays at the last quote.
    if_still: f64,
}

impl Changes<'_> {
    fn p_between(&self, low: f64, high: f64, with_still: bool) -> f64 {
        let above = |change: f64| self.distribution.p_moved_above(change.max(-1.0).ln_1p() - self.if_still.ln_1p());
        (above(low) - above(high)).max(0.0) + if with_still { self.distribution.p_still() } else { 0.0 }
    }

    /// Without a steady class, they are the odds if the price moves from the base.
    fn of_classes(&self, cuts: Cuts) -> Vec<f64> {
        let each = cuts.classes().all().iter().map(|&class| {
            let (low, high) = cuts.bounds(class);
            self.p_between(low, high, cuts.class_of(self.if_still) == Some(class))
        });
        let total: f64 = each.clone().sum();
        each.map(|probability| probability / total).collect()
    }
}
