//! The rules that a model has to beat. Each states as its odds how often it has been right so far.

use super::steps::{Ruler, Steps};
use super::{Call, Class, Cuts, Model};
use crate::methods::classify::likeliest;

/// How a rule has fared on the weeks that have ended.
struct Memory {
    seen: Vec<f64>,
    right: f64,
}

/// `origins` are steps in rising order, with their boundaries.
pub fn calls(rule: Model, ruler: &Ruler, origins: &[(usize, Cuts)]) -> Vec<Call> {
    let (steps, classes) = (&ruler.steps, ruler.settings.classes);
    let mut memory = Memory { seen: vec![0.0; classes.count()], right: 0.0 };
    let mut reviews = steps.reviews().peekable();
    let call = |&(step, cuts): &(usize, Cuts)| {
        while let Some(past) = reviews.next_if(|past| past + steps.span <= step) {
            if let (Ok(cuts), Some(actual)) = (ruler.cuts(past), ruler.label(past)) {
                memory.right += f64::from(memory.choice(rule, steps, past, cuts) == actual);
                memory.seen[classes.place(actual)] += 1.0;
            }
        }
        let class = memory.choice(rule, steps, step, cuts);
        let count = classes.count() as f64;
        let hit = (memory.right + 1.0) / (memory.seen.iter().sum::<f64>() + count);
        let odds = classes.all().iter().map(|&other| if other == class { hit } else { (1.0 - hit) / (count - 1.0) });
        Call { origin: steps.origin(step), class, odds: odds.collect(), cuts }
    };
    origins.iter().map(call).collect()
}

impl Memory {
    /// A rule that has nothing to go on follows the next simpler one.
    fn choice(&self, rule: Model, steps: &Steps, step: usize, cuts: Cuts) -> Class {
        let quote = (rule == Model::LastQuote).then(|| cuts.class_of(steps.gap(step))).flatten();
        let last = || steps.change(step).filter(|_| rule != Model::MostFrequent).and_then(|last| cuts.class_of(last));
        quote.or_else(last).unwrap_or_else(|| cuts.classes().all()[likeliest(&self.seen)])
    }
}
