//! Knowing a file by its rows: as one that was imported before, or as one that has grown from it.

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::market::Quote;
use crate::store::{BatchId, Store};

/// The smallest hashes of a file's rows are a fair sample of them, and the same sample in any file (MinHash).
const SAMPLE: usize = 16;
/// With less of the sample in common, saying how two files differ takes more room than the file.
const LEAST_SHARED: usize = SAMPLE / 4;
/// The newest imports among which a forerunner is looked for.
const CANDIDATES: u32 = 500;

#[derive(Default)]
pub(super) struct Sketch {
    sum: u64,
    rows: usize,
    /// In order.
    smallest: Vec<u32>,
}

impl Sketch {
    /// `series` is a hash of the row's key.
    pub fn add(&mut self, series: u64, quote: &Quote) {
        let values = [Some(quote.day.0.into()), Some(quote.price), quote.low, quote.high, quote.volume];
        let bytes = values.map(|value| value.map_or(u64::MAX, f64::to_bits).to_le_bytes());
        let hash = xxh3_64_with_seed(bytes.as_flattened(), series);
        self.sum = self.sum.wrapping_add(hash);
        self.rows += 1;
        let short = hash as u32;
        if self.smallest.get(SAMPLE - 1).is_none_or(|&largest| short < largest)
            && let Err(place) = self.smallest.binary_search(&short)
        {
            self.smallest.insert(place, short);
            self.smallest.truncate(SAMPLE);
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Of the rows, in any order, and of whatever `else_said` holds.
    pub fn digest(&self, else_said: &[u8]) -> u64 {
        xxh3_64_with_seed(else_said, self.sum)
    }

    pub fn stored(&self) -> Vec<u8> {
        self.smallest.iter().flat_map(|hash| hash.to_le_bytes()).collect()
    }

    /// How many of a sample of both files' rows are in each, out of `SAMPLE`.
    fn shared_with(&self, stored: &[u8]) -> usize {
        let other = stored.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let mut both: Vec<u32> = other.chain(self.smallest.iter().copied()).collect();
        both.sort_unstable();
        let sample: Vec<usize> = both.chunk_by(u32::eq).take(SAMPLE).map(<[u32]>::len).collect();
        sample.iter().filter(|&&files| files == 2).count() * SAMPLE / sample.len().max(1)
    }
}

impl Store {
    /// The live import that has most in common with this file; the newest of equals.
    pub(super) fn forerunner(&self, sketch: &Sketch) -> Result<Option<BatchId>> {
        let sql = "SELECT batch, sketch FROM imports CROSS JOIN batches ON id = batch WHERE live AND sketch IS NOT NULL
                   ORDER BY batch DESC LIMIT ?";
        let each =
            self.rows(sql, [CANDIDATES], |row| Ok((sketch.shared_with(row.get_ref(1)?.as_blob()?), row.get(0)?)))?;
        Ok(each.into_iter().max().filter(|&(shared, _)| shared >= LEAST_SHARED).map(|(_, batch)| batch))
    }
}
