//! Recurrence quantification analysis.
//!
//! A series is a slice in which NaN marks a gap. No vector and no line spans one. Nothing here holds the
//! recurrence matrix: it is visited a row at a time, so memory grows with the series' length alone.

mod embedding;
mod epochs;
mod lines;
mod measures;
mod plot;
mod space;
mod threshold;

pub use embedding::{false_neighbours, few_false_neighbours, first_minimum, mutual_information, unit_free};
pub use measures::{LineRules, Lines, Measures};
pub use space::{Embedding, Metric, Space};

/// The places of the ones in a word, lowest first.
#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
