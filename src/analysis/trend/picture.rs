//! The recent prices that are drawn beside a call.

use super::paper::{Decomposer, WINDOW};
use super::timeline::Timeline;
use crate::market::{Day, Every, Series};

/// Enough for the four weeks or months ahead to take a good part of the chart.
const WEEKS_SHOWN: i32 = 13;
const MONTHS_SHOWN: i32 = 18;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub quotes: Vec<(Day, f64)>,
    /// The means that the paper's models decompose, and their slow and fast modes. Empty with too few of them.
    pub means: Vec<(Day, f64)>,
    pub slow: Vec<(Day, f64)>,
    pub fast: Vec<(Day, f64)>,
}

impl Picture {
    pub fn new(series: &Series) -> Picture {
        let every = series.key.every;
        let all = series.history.all();
        let Some((last, _)) = all.last() else { return Picture::default() };
        let days = if every == Every::Month { MONTHS_SHOWN * 31 } else { WEEKS_SHOWN * 7 };
        let quotes = all.since(last - days).iter().map(|quote| (quote.day, quote.price)).collect();
        let timeline = Timeline::new(all, every);
        let step = timeline.len() - timeline.span;
        let decomposer = Decomposer::usual();
        let Ok(window) = decomposer.window(&timeline, step) else { return Picture { quotes, ..Picture::default() } };
        let ends = (0..WINDOW).rev().map(|back| timeline.end(step - back * timeline.span));
        let dated = |values: Vec<f64>| ends.clone().zip(values).collect();
        let modes = decomposer.modes(&window);
        Picture { quotes, means: dated(window), slow: dated(modes.slow), fast: dated(modes.fast) }
    }
}
