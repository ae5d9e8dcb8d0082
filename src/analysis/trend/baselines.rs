//! The rules that a model has to beat. Each states as its odds how often it has been right so far.

use std::cell::LazyCell;

use super::features::{Lengths, PrefixSums, Season};
use super::labels::{Labels, Origin};
use super::timeline::change;
use super::{Call, Class, Model, Question};
use crate::methods::classify::likeliest;

/// The weeks or months of the mean to which `Model::BackToMean` expects the price to return.
const SPANS_IN_MEAN: isize = 4;

/// `origins` are in rising order.
pub fn calls(rule: Model, labels: &Labels, origins: &[Origin]) -> Vec<Call> {
    let timeline = labels.timeline;
    let classes = labels.classes;
    let log_prices = LazyCell::new(|| PrefixSums::new(timeline.log_prices().into_iter()));
    // A rule that has nothing to go on follows the next simpler one.
    let choice = |origin: Origin, seen: &[f64]| -> Class {
        let own = match rule {
            Model::LastQuote => last_quote(labels, origin.step),
            Model::PastYears => past_years(labels, &log_prices, origin.step),
            Model::BackToMean => back_to_mean(labels, &log_prices, origin.step),
            _ => None,
        };
        let last = last_change(labels, origin.step).filter(|_| rule != Model::MostFrequent);
        let class = [own, last].into_iter().flatten().find_map(|change| origin.cuts.class_of(change));
        class.unwrap_or_else(|| classes.all()[likeliest(seen)])
    };
    let mut seen = vec![0.0; classes.count()];
    let mut right = 0.0;
    let mut reviews = timeline.reviews().peekable();
    let call = |&origin: &Origin| {
        while let Some(step) = reviews.next_if(|&past| timeline.target(past, labels.question) <= origin.step) {
            let Ok(past) = labels.origin(step) else { continue };
            let Some(actual) = labels.class(past) else { continue };
            right += f64::from(choice(past, &seen) == actual);
            seen[classes.place(actual)] += 1.0;
        }
        let class = choice(origin, &seen);
        let count = classes.count() as f64;
        let hit = (right + 1.0) / (seen.iter().sum::<f64>() + count);
        let each = classes.all().iter().map(|&other| if other == class { hit } else { (1.0 - hit) / (count - 1.0) });
        Call { class, ..Call::new(labels, origin, each.collect()) }
    };
    origins.iter().map(call).collect()
}

fn last_change(labels: &Labels, step: usize) -> Option<f64> {
    labels.timeline.change(step.checked_sub(labels.timeline.span)?, Question::PAPERS)
}

fn last_quote(labels: &Labels, step: usize) -> Option<f64> {
    Some(change(labels.timeline.means[step], labels.timeline.last_price(step)))
}

fn past_years(labels: &Labels, log_prices: &PrefixSums, step: usize) -> Option<f64> {
    let season = Season::solar(log_prices, Lengths::of(labels.timeline.every), step as isize);
    let usual = season.moves(labels.question.ahead.count() as isize).mean();
    usual.is_finite().then(|| change(1.0, usual.exp()))
}

fn back_to_mean(labels: &Labels, log_prices: &PrefixSums, step: usize) -> Option<f64> {
    let mean = log_prices.trailing(step as isize, SPANS_IN_MEAN * labels.timeline.span as isize).exp();
    Some(change(labels.timeline.base(step, labels.question.against), mean))
}
