//! A file's rows, gathered by series.

use anyhow::Result;
use rusqlite::{Connection, params};

use crate::market::{Day, PriceRow, Quote};
use crate::store::packing::{pack_rows, unpack_rows};

/// Beyond this many rows the rest waits in a scratch database, so that memory does not grow with the file.
const ROWS_IN_MEMORY: usize = 1_250_000;

/// A `PriceRow` in little more than half the room. A missing low, high or volume is NaN.
#[derive(Clone, Copy)]
pub(super) struct Held {
    line: u32,
    pub day: Day,
    figures: [f64; 4],
}

impl From<&Held> for PriceRow {
    fn from(&Held { line, day, figures: [price, low, high, volume] }: &Held) -> PriceRow {
        let given = |figure: f64| (!figure.is_nan()).then_some(figure);
        PriceRow { line, quote: Quote { day, price, low: given(low), high: given(high), volume: given(volume) } }
    }
}

/// The rows of one key, as they were gathered, for any thread to sort.
#[derive(Default)]
pub(super) struct Taken(Vec<(Vec<Vec<u8>>, Vec<Held>)>);

impl Taken {
    /// In date order.
    pub fn rows(self) -> Result<Vec<PriceRow>> {
        let mut rows = Vec::new();
        for (spilled, held) in self.0 {
            for chunk in spilled {
                rows.extend(unpack_rows(&chunk)?);
            }
            rows.extend(held.iter().map(PriceRow::from));
        }
        rows.sort_by_key(|row| row.quote.day);
        Ok(rows)
    }
}

#[derive(Default)]
pub(super) struct Gathered {
    /// Those in memory, for each source.
    pub rows: Vec<Vec<Held>>,
    held: usize,
    scratch: Option<Connection>,
}

impl Gathered {
    #[inline]
    pub fn push(&mut self, source: usize, PriceRow { line, quote }: PriceRow) {
        let figure = |given: Option<f64>| given.unwrap_or(f64::NAN);
        let figures = [quote.price, figure(quote.low), figure(quote.high), figure(quote.volume)];
        self.rows[source].push(Held { line, day: quote.day, figures });
        self.held += 1;
    }

    pub fn is_full(&self) -> bool {
        self.held >= ROWS_IN_MEMORY
    }

    pub fn has_spilled(&self) -> bool {
        self.scratch.is_some()
    }

    pub fn spill(&mut self) -> Result<()> {
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => {
                // An empty name is a private file that is gone when the connection or the process ends.
                let scratch = Connection::open("")?;
                scratch.execute_batch(
                    "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
                     CREATE TABLE spilled (source INTEGER, rows BLOB); CREATE INDEX by_source ON spilled (source)",
                )?;
                none.insert(scratch)
            }
        };
        let mut insert = scratch.prepare_cached("INSERT INTO spilled VALUES (?, ?)")?;
        for (source, rows) in self.rows.iter_mut().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            insert.execute(params![source as i64, pack_rows(std::mem::take(rows).iter().map(PriceRow::from))])?;
        }
        self.held = 0;
        Ok(())
    }

    pub fn take(&mut self, sources: &[usize]) -> Result<Taken> {
        let mut taken = Taken::default();
        for &source in sources {
            let mut spilled = Vec::new();
            if let Some(scratch) = &self.scratch {
                let mut select = scratch.prepare_cached("SELECT rows FROM spilled WHERE source = ? ORDER BY rowid")?;
                spilled = select.query_map([source as i64], |row| row.get(0))?.collect::<Result<_, _>>()?;
            }
            taken.0.push((spilled, std::mem::take(&mut self.rows[source])));
        }
        Ok(taken)
    }
}
