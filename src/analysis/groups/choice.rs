//! Chooses a series' delay, dimension and threshold.

use std::borrow::Cow;

use super::record::Record;
use super::{Embedding, NoGroup, Settings};
use crate::analysis::Outcome;
use crate::methods::rqa::{self, Space};

/// The share of false neighbours at which a dimension is enough.
pub(super) const FEW_FALSE: f64 = 0.1;
pub(super) const HIGHEST_DIMENSION: usize = 6;
/// That of most of the paper's products. Noise can keep false neighbours above `FEW_FALSE` in any dimension.
const USUAL_DIMENSION: usize = 4;
/// With 50 vectors the main diagonal alone makes a rate of 2%.
const FEWEST_VECTORS: usize = 60;
const FEWEST_AT_A_GIVEN_THRESHOLD: usize = 10;

pub(super) struct Chooser<'a> {
    record: &'a Record,
    settings: &'a Settings,
    levels: Cow<'a, [f64]>,
    values: Vec<f64>,
    /// The longest span of a vector that leaves half of an epoch, and half of a usual stretch, to measure.
    room: usize,
}

impl<'a> Chooser<'a> {
    pub fn new(record: &'a Record, settings: &'a Settings) -> Chooser<'a> {
        let spare = record.quotes.len().saturating_sub(FEWEST_VECTORS);
        let room = settings.epoch(record.every).min(record.usual_stretch()).min(spare) / 2;
        let levels = record.levels(settings);
        Chooser { record, settings, values: rqa::unit_free(&levels), levels, room }
    }

    pub fn longest_delay(&self) -> usize {
        (self.room / (self.settings.dimension.unwrap_or(0).max(USUAL_DIMENSION) - 1)).max(1)
    }

    pub fn information(&self, longest: usize) -> Vec<f64> {
        rqa::mutual_information(&self.values, longest)
    }

    pub fn false_neighbours(&self, embedding: Embedding) -> Option<f64> {
        rqa::false_neighbours(&self.values, embedding, self.apart(embedding.delay))
    }

    /// The embedding, its vectors and the threshold.
    pub fn choose(&self) -> Outcome<(Embedding, Space, f64)> {
        let Settings { delay, dimension, threshold, rate, metric, .. } = *self.settings;
        let longest = self.longest_delay();
        let delay = delay.or_else(|| rqa::first_minimum(&self.information(longest))).unwrap_or(longest);
        let embedding = Embedding { dimension: dimension.unwrap_or_else(|| self.dimension(delay)), delay };
        let space = Space::new(&self.levels, embedding, metric);
        let fewest = if threshold.is_some() { FEWEST_AT_A_GIVEN_THRESHOLD } else { FEWEST_VECTORS };
        let needed = fewest + embedding.span();
        let quotes = self.record.quotes.len();
        if quotes < needed {
            return Err(NoGroup::TooShort { quotes, needed }.into());
        }
        if space.vectors() < fewest {
            return Err(
                NoGroup::TooGappy { found: space.vectors(), needed: fewest, length: embedding.span() + 1 }.into()
            );
        }
        let threshold = threshold.unwrap_or_else(|| space.threshold(rate));
        Ok((embedding, space, threshold))
    }

    /// The first that fits and has few false neighbours.
    fn dimension(&self, delay: usize) -> usize {
        let highest = (1 + self.room / delay).min(HIGHEST_DIMENSION);
        let otherwise = highest.min(USUAL_DIMENSION);
        let enough = |&dimension: &usize| {
            rqa::few_false_neighbours(&self.values, Embedding { dimension, delay }, self.apart(delay), FEW_FALSE)
        };
        // The last needs no test when it would be taken either way.
        (1..=highest - usize::from(highest == otherwise)).find(enough).unwrap_or(otherwise)
    }

    /// Vectors less than a delay apart are near each other only because prices move slowly.
    fn apart(&self, delay: usize) -> usize {
        delay.max(self.settings.theiler)
    }
}
