//! The past origins that a model learns from, each with what followed.

use rayon::prelude::*;

use crate::analysis::Progress;
use crate::analysis::trend::features::{Block, Conditions, Extractor, PriceIndices};
use crate::analysis::trend::timeline::{Timeline, span};
use crate::analysis::trend::{Against, Ahead, Panel, Question};
use crate::market::{Day, Series};

/// A fit learns from about this many origins at most, however large the store. More gained nothing.
const MOST_EXAMPLES: usize = 60_000;
/// The weeks or months before the refit that are learnt from, which keeps the backtest of a long history linear.
const SPANS_LEARNT: i32 = 624;
/// The features of those origins look back this many days more.
const DAYS_OF_MEMORY: i32 = 9 * 366;
/// The weeks or months in a stretch. It does not divide the year, so each half meets every season.
const LONGEST_STRETCH: i32 = 17;
/// A short history is cut into this many stretches.
const FEWEST_STRETCHES: i32 = 6;
/// A larger move in the logarithm of a price is more likely a fault in the data than a lesson.
const LARGEST_MOVE: f64 = 1.8;

pub struct Example<'a> {
    pub series: &'a Series,
    pub origin: Day,
    pub values: Vec<f32>,
    pub conditions: Conditions,
    /// For each horizon, the logarithm of the later mean over the last quote; NaN without one.
    pub moves: [f64; 3],
    /// The weeks or months from its origin to the refit.
    pub age: i32,
}

pub struct Examples<'a> {
    /// By series, then by origin.
    pub each: Vec<Example<'a>>,
    /// The layout that all the rows share.
    pub blocks: Vec<Block>,
    /// How many examples share one outcome, because their origins are days apart.
    pub overlap: f64,
    stretch_length: i32,
}

impl<'a> Examples<'a> {
    /// With the outcomes that were complete before `refit`.
    pub fn gather(panel: &Panel<'a>, indices: &PriceIndices, refit: Day, progress: &Progress) -> Examples<'a> {
        let every = panel.every;
        let steps_in_span = span(every);
        let first_origin = every.start(every.period(refit) - SPANS_LEARNT * steps_in_span as i32);
        let learnt = |series: &Series| series.history.until(refit - 1).since(first_origin).len();
        let members: Vec<&Series> = panel.quoted().filter(|series| learnt(series) > 0).collect();
        let stride = stride(members.iter().map(|series| learnt(series)).sum(), MOST_EXAMPLES);
        let of_series = |(place, &series): (usize, &&'a Series)| {
            let timeline = Timeline::new(series.history.until(refit - 1).since(first_origin - DAYS_OF_MEMORY), every);
            let extractor = Extractor::new(series, &timeline, indices, panel.posts(series));
            let mut blocks = Vec::new();
            let mut each = Vec::new();
            for step in (2 * steps_in_span + place % stride..timeline.len()).step_by(stride) {
                let moves = Ahead::ALL.map(|ahead| known_move(&timeline, step, ahead, refit));
                let origin = timeline.origin(step);
                if origin >= first_origin && moves.iter().any(|moved| !moved.is_nan()) {
                    let features = extractor.features(step);
                    let age = (every.period(refit) - every.period(origin)) / steps_in_span as i32;
                    each.push(Example {
                        series,
                        origin,
                        values: features.values,
                        conditions: features.conditions,
                        moves,
                        age,
                    });
                    blocks = features.blocks;
                }
            }
            (each, blocks)
        };
        let running = members.par_iter().enumerate().filter(|_| !progress.cancelled());
        let (each, layouts): (Vec<_>, Vec<_>) = running.map(of_series).unzip();
        let each: Vec<Example> = each.into_iter().flatten().collect();
        let oldest = each.iter().map(|example| example.age).max().unwrap_or(0);
        Examples {
            each,
            blocks: layouts.into_iter().find(|blocks| !blocks.is_empty()).unwrap_or_default(),
            overlap: (steps_in_span as f64 / stride as f64).max(1.0),
            stretch_length: (oldest / FEWEST_STRETCHES).clamp(2, LONGEST_STRETCH),
        }
    }

    /// Time is cut into stretches, so that what one half of them has learnt can be tried on the other.
    pub fn stretch(&self, example: &Example) -> i32 {
        example.age / self.stretch_length
    }

    /// 0 or 1.
    pub fn half(&self, example: &Example) -> usize {
        self.stretch(example) as usize % 2
    }

    /// Whether the other half's examples share little of its outcome at this horizon.
    pub fn is_well_inside(&self, example: &Example, ahead: Ahead) -> bool {
        let margin = ahead.count() as i32 / 2;
        (margin..self.stretch_length - margin).contains(&(example.age % self.stretch_length))
    }
}

fn known_move(timeline: &Timeline, step: usize, ahead: Ahead, refit: Day) -> f64 {
    let change = timeline.outcome(step, Question { against: Against::Price, ahead }, refit - 1);
    change.map(f64::ln_1p).filter(|moved| moved.abs() <= LARGEST_MOVE).unwrap_or(f64::NAN)
}

/// Every how many origins one is taken. Never a whole number of weeks, so that all weekdays are learnt.
pub fn stride(available: usize, most: usize) -> usize {
    let stride = available.div_ceil(most).max(1);
    stride + usize::from(stride.is_multiple_of(7))
}
