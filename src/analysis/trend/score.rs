//! How well a model's calls came out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Call, Class, Classes, Model};
use crate::market::Every;
use crate::methods::stats::{mean, share_interval};

/// The calls made with odds in one tenth of the scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tenth {
    pub calls: usize,
    pub right: usize,
    /// The sum of their odds.
    pub expected: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub model: Model,
    pub classes: Classes,
    pub calls: usize,
    pub right: usize,
    /// Calls left out because the price did not move and there is no steady class.
    pub unmoved: usize,
    /// How many of these same calls the chosen model got right.
    pub chosen_right: usize,
    /// A row for each class that came true, and a column for each class that was called.
    pub confusion: Vec<Vec<usize>>,
    pub tenths: [Tenth; 10],
    squared_error: f64,
    /// Calls and right calls in each week, for the interval.
    weeks: BTreeMap<i32, (u32, u32)>,
}

impl Score {
    pub fn new(model: Model, classes: Classes) -> Score {
        Score {
            model,
            classes,
            calls: 0,
            right: 0,
            unmoved: 0,
            chosen_right: 0,
            confusion: vec![vec![0; classes.count()]; classes.count()],
            tenths: Default::default(),
            squared_error: 0.0,
            weeks: BTreeMap::new(),
        }
    }

    /// `actual` is None when the price did not move; `chosen` is the chosen model's call for the same week.
    pub fn add(&mut self, call: &Call, actual: Option<Class>, chosen: Class) {
        let Some(actual) = actual else {
            self.unmoved += 1;
            return;
        };
        let right = call.class == actual;
        self.calls += 1;
        self.right += usize::from(right);
        self.chosen_right += usize::from(chosen == actual);
        self.confusion[self.classes.place(actual)][self.classes.place(call.class)] += 1;
        self.squared_error +=
            call.each_class().map(|(class, odds)| (odds - f64::from(class == actual)).powi(2)).sum::<f64>();
        let tenth = &mut self.tenths[((call.probability() * 10.0) as usize).min(9)];
        tenth.absorb(Tenth { calls: 1, right: usize::from(right), expected: call.probability() });
        self.count_week(Every::Week.period(call.origin), (1, u32::from(right)));
    }

    pub fn absorb(&mut self, other: &Score) {
        self.calls += other.calls;
        self.right += other.right;
        self.unmoved += other.unmoved;
        self.chosen_right += other.chosen_right;
        self.squared_error += other.squared_error;
        let cells = self.confusion.iter_mut().flatten().zip(other.confusion.iter().flatten());
        cells.for_each(|(cell, other)| *cell += other);
        self.tenths.iter_mut().zip(other.tenths).for_each(|(tenth, other)| tenth.absorb(other));
        other.weeks.iter().for_each(|(&week, &counts)| self.count_week(week, counts));
    }

    fn count_week(&mut self, week: i32, (calls, right): (u32, u32)) {
        let counts = self.weeks.entry(week).or_default();
        *counts = (counts.0 + calls, counts.1 + right);
    }

    /// Without the counts by week, which are most of a score's size. Its interval then takes calls as independent.
    pub(super) fn compact(self) -> Score {
        Score { weeks: BTreeMap::new(), ..self }
    }

    pub fn accuracy(&self) -> f64 {
        self.right as f64 / self.calls as f64
    }

    /// The 95% interval of the accuracy. Series move together, so one week's calls count for only as much
    /// as their spread from week to week shows.
    pub fn interval(&self) -> (f64, f64) {
        let (share, calls) = (self.accuracy(), self.calls as f64);
        let spread = |&(calls, right): &(u32, u32)| (f64::from(right) - share * f64::from(calls)).powi(2);
        let inflation = self.weeks.values().map(spread).sum::<f64>() / (calls * share * (1.0 - share));
        let worth = calls / inflation.max(1.0);
        share_interval(share * worth, worth)
    }

    /// Half the squared error summed over the classes, which for two classes is the usual Brier score.
    pub fn brier(&self) -> f64 {
        self.squared_error / 2.0 / self.calls as f64
    }

    pub fn precision(&self) -> f64 {
        self.class_mean(|right, _, called| right / called.max(1.0))
    }

    pub fn recall(&self) -> f64 {
        self.class_mean(|right, happened, _| right / happened.max(1.0))
    }

    pub fn f1(&self) -> f64 {
        self.class_mean(|right, happened, called| 2.0 * right / (happened + called))
    }

    /// The plain mean over the classes that were called or came true.
    fn class_mean(&self, measure: impl Fn(f64, f64, f64) -> f64) -> f64 {
        let each = self.confusion.iter().enumerate().filter_map(|(class, row)| {
            let happened: usize = row.iter().sum();
            let called: usize = self.confusion.iter().map(|row| row[class]).sum();
            (happened + called > 0).then(|| measure(row[class] as f64, happened as f64, called as f64))
        });
        mean(&each.collect::<Vec<_>>())
    }
}

impl Tenth {
    fn absorb(&mut self, other: Tenth) {
        self.calls += other.calls;
        self.right += other.right;
        self.expected += other.expected;
    }

    /// The mean odds that were stated.
    pub fn stated(&self) -> f64 {
        self.expected / self.calls as f64
    }

    pub fn came_true(&self) -> f64 {
        self.right as f64 / self.calls as f64
    }
}
