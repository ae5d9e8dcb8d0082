//! The default model's features at one origin, in blocks by what the desk would call them.
//!
//! Moves are differences of logarithms, in units of the series' volatility unless their name says `raw`.

/// An array whose values each have a name, by which the later ones can use them.
macro_rules! named {
    ($($name:ident = $value:expr,)+) => {{
        $(let $name = $value;)+
        [$($name),+]
    }};
}

mod context;
mod habits;
mod indicators;
mod own;
mod peers;
mod seasons;
mod smoothing;
mod states;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use habits::{Habits, habits};
pub use indicators::{Anomalies, Indicators, Measure, WINDOWS};
pub use peers::PriceIndices;
use peers::{Peers, PriceIndex};
pub use seasons::Season;
pub use smoothing::{PrefixSums, squash};
pub use states::Lengths;
use states::{State, States};

use super::PostCount;
use super::timeline::Timeline;
use crate::market::{Festival, Series};

/// What a block of features is about, and what its figure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// The last quote against its week's mean.
    LastQuote,
    /// The last week's or month's change.
    Momentum,
    /// The last quote against its quarter's mean (half year's, in a monthly series).
    Level,
    /// The move at this date in earlier years.
    Season,
    /// The last quote against what its last year and the season would make it.
    SeasonalGap,
    /// The move at this distance from a festival in earlier years.
    Festival(Option<Festival>),
    /// The last week's or month's change in the same product elsewhere.
    OtherMarkets,
    /// The last quote against its usual distance to the same product elsewhere.
    Spread,
    /// The last week's or month's change in the rest of the market.
    Market,
    /// Volume against its recent mean.
    Volume,
    /// The sentiment index.
    Posts,
    /// Rises less falls over the last half year or so.
    Drift,
    /// Says how to read the others, and has no figure.
    Character,
}

/// A run of columns on one theme. Each series may respond in its own way to the first.
#[derive(Clone)]
pub struct Block {
    pub theme: Theme,
    pub columns: Range<usize>,
    /// For a reader, at each horizon.
    pub figures: [f64; 3],
}

/// What the odds and the sizes of moves are calibrated on, beside the model's scores.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub volatility: f64,
    pub liveliness: f64,
    pub stillness: f64,
    pub autocorrelation: f64,
    /// These three are logarithms of sizes against the volatility.
    pub short_volatility: f64,
    pub noise: f64,
    pub outcome_size: f64,
    pub above_week: f64,
    pub raw_above_year: f64,
    /// The usual move over the next four spans.
    pub season: f64,
    pub raw_season: f64,
}

pub struct Features {
    /// NaN is unknown.
    pub values: Vec<f32>,
    pub blocks: Vec<Block>,
    pub conditions: Conditions,
}

impl Features {
    fn add<const N: usize>(&mut self, theme: Theme, figure: f64, values: [f64; N]) {
        self.add_by_horizon(theme, [figure; 3], values);
    }

    fn add_by_horizon<const N: usize>(&mut self, theme: Theme, figures: [f64; 3], values: [f64; N]) {
        self.blocks.push(Block { theme, columns: self.values.len()..self.values.len() + N, figures });
        self.values.extend(values.map(|value| if value.is_finite() { value as f32 } else { f32::NAN }));
    }
}

/// An index, and a series' distance to it on each step.
struct Benchmark<'a> {
    index: &'a PriceIndex,
    spreads: PrefixSums,
}

/// Gives one series' features at any step.
pub struct Extractor<'a> {
    timeline: &'a Timeline<'a>,
    lengths: Lengths,
    states: States,
    habits: Vec<Option<Habits>>,
    benchmarks: [Option<Benchmark<'a>>; Peers::ALL.len()],
    posts: &'a [PostCount],
}

/// An extractor at one step.
struct Reading<'a> {
    series: &'a Extractor<'a>,
    step: isize,
    state: State,
    habits: Habits,
}

impl<'a> Extractor<'a> {
    pub fn new(
        series: &Series,
        timeline: &'a Timeline<'a>,
        indices: &'a PriceIndices,
        posts: &'a [PostCount],
    ) -> Extractor<'a> {
        let lengths = Lengths::of(timeline.every);
        let states = States::new(timeline);
        let benchmarks = Peers::ALL.map(|peers| {
            let index = indices.of(series, peers)?;
            Some(Benchmark { index, spreads: index.spreads(timeline, |step| states.each[step].last) })
        });
        Extractor { timeline, lengths, habits: habits(&states, lengths), states, benchmarks, posts }
    }

    /// The step must have a mean.
    pub fn features(&self, step: usize) -> Features {
        let state = self.states.each[step];
        let habits = self.habits[step].expect("an origin has a mean");
        let reading = Reading { series: self, step: step as isize, state, habits };
        let season = Season::solar(&self.states.prices, self.lengths, reading.step);
        let conditions = reading.conditions(&season);
        let mut features = Features { values: Vec::with_capacity(192), blocks: Vec::with_capacity(32), conditions };
        reading.last_quote(&mut features);
        reading.momentum(&mut features);
        reading.level(&mut features);
        reading.season(&season, &mut features);
        reading.seasonal_gap(&season, &mut features);
        reading.festivals(&season, &mut features);
        reading.character(&mut features);
        for (peers, benchmark) in Peers::ALL.into_iter().zip(&self.benchmarks) {
            reading.peers(peers, benchmark.as_ref(), &mut features);
        }
        reading.range(&mut features);
        reading.volume(&mut features);
        reading.posts(&mut features);
        features
    }
}
