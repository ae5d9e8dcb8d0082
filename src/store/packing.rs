//! The stored form of quotes. It is part of the store's format, so it changes only with a migration.

use anyhow::{Context, Result};

use crate::catalogue::say;
use crate::market::{Day, PriceRow, Quote};

/// What one batch said of one day of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub day: Day,
    /// None withdraws the day's quote.
    pub quote: Option<Quote>,
    /// The price that the writer saw there, if it differed. When it is not the one before it in the store's
    /// order, two offices changed the quote without knowing of each other.
    pub replaces: Option<f64>,
    /// A file's price was meant to replace that one, though the quote has had it before.
    pub insists: bool,
}

impl Entry {
    pub(super) fn new(day: Day, quote: Option<Quote>, replaces: Option<f64>) -> Entry {
        Entry { day, quote, replaces, insists: false }
    }

    pub fn price(&self) -> Option<f64> {
        self.quote.map(|quote| quote.price)
    }

    pub(super) fn scaled(self, factor: f64) -> Entry {
        let quote = self.quote.map(|quote| quote.scaled(factor));
        Entry { quote, replaces: self.replaces.map(|price| price * factor), ..self }
    }
}

/// A first and a last day, both included.
pub(super) type Span = (Day, Day);

/// What an amount begins with. Most prices are whole hundredths, which take two or three bytes in place of eight.
const MISSING: u8 = 0;
const WHOLE: u8 = 1;
const HUNDREDTHS: u8 = 2;
const EXACT: u8 = 3;
const HUNDREDTHS_BELOW_ZERO: u8 = 4;
/// The price replaced, by an entry that insists.
const OVERRIDDEN: u8 = 5;

/// Writes in postcard's wire format, without serde, through which this took a third of an import.
struct Packer(Vec<u8>);

impl Packer {
    fn list(length: usize) -> Packer {
        const USUAL_BYTES: usize = 16;
        let mut packer = Packer(Vec::with_capacity(length * USUAL_BYTES));
        packer.count(length as u32);
        packer
    }

    #[inline]
    fn count(&mut self, mut count: u32) {
        while count >= 0x80 {
            self.0.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.0.push(count as u8);
    }

    #[inline]
    fn days(&mut self, days: i32) {
        self.count(((days << 1) ^ (days >> 31)) as u32);
    }

    #[inline(always)]
    fn amount(&mut self, value: Option<f64>) {
        let Some(value) = value else { return self.0.push(MISSING) };
        let hundredths = (value.abs() * 100.0 + 0.5) as u32;
        let (tag, count) = match value as u32 {
            whole if f64::from(whole) == value => (WHOLE, whole),
            _ if f64::from(hundredths) / 100.0 != value.abs() => return self.exact(EXACT, value),
            _ => (if value > 0.0 { HUNDREDTHS } else { HUNDREDTHS_BELOW_ZERO }, hundredths),
        };
        self.0.push(tag);
        self.count(count);
    }

    fn exact(&mut self, tag: u8, value: f64) {
        self.0.push(tag);
        self.0.extend(value.to_le_bytes());
    }

    #[inline]
    fn quote(&mut self, quote: Option<&Quote>) {
        self.amount(quote.map(|quote| quote.price));
        self.amount(quote.and_then(|quote| quote.low));
        self.amount(quote.and_then(|quote| quote.high));
        self.amount(quote.and_then(|quote| quote.volume));
    }
}

/// Each reading is None where the bytes are damaged.
struct Unpacker<'a>(&'a [u8]);

impl Unpacker<'_> {
    fn list<T>(bytes: &[u8], mut item: impl FnMut(&mut Unpacker) -> Option<T>) -> Result<Vec<T>> {
        let mut unpacker = Unpacker(bytes);
        let all = unpacker.count().and_then(|length| {
            let mut all = Vec::with_capacity(bytes.len().min(length as usize));
            for _ in 0..length {
                all.push(item(&mut unpacker)?);
            }
            Some(all)
        });
        all.with_context(|| say!(store_bytes_damaged))
    }

    #[inline]
    fn count(&mut self) -> Option<u32> {
        let mut count = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = *self.0.split_off_first()?;
            count |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return count.try_into().ok();
            }
        }
        None
    }

    #[inline]
    fn days(&mut self) -> Option<i32> {
        self.count().map(|count| (count >> 1) as i32 ^ -((count & 1) as i32))
    }

    #[inline]
    fn amount(&mut self) -> Option<Option<f64>> {
        Some(match *self.0.split_off_first()? {
            MISSING => None,
            WHOLE => Some(self.count()?.into()),
            HUNDREDTHS => Some(f64::from(self.count()?) / 100.0),
            HUNDREDTHS_BELOW_ZERO => Some(f64::from(self.count()?) / -100.0),
            EXACT | OVERRIDDEN => Some(f64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?)),
            _ => return None,
        })
    }

    #[inline]
    fn quote(&mut self, day: Day) -> Option<Option<Quote>> {
        let [price, low, high, volume] = [self.amount()?, self.amount()?, self.amount()?, self.amount()?];
        Some(price.map(|price| Quote { day, price, low, high, volume }))
    }
}

/// For each: the days since the entry before, then price, low, high, volume and the price replaced.
pub(super) fn pack(entries: &[Entry]) -> Vec<u8> {
    let mut packer = Packer::list(entries.len());
    let mut before = Day(0);
    for entry in entries {
        packer.days(entry.day - std::mem::replace(&mut before, entry.day));
        packer.quote(entry.quote.as_ref());
        match entry.replaces {
            Some(replaced) if entry.insists => packer.exact(OVERRIDDEN, replaced),
            replaced => packer.amount(replaced),
        }
    }
    packer.0
}

pub(super) fn unpack(bytes: &[u8]) -> Result<impl Iterator<Item = Entry> + use<>> {
    let mut day = Day(0);
    let entries = Unpacker::list(bytes, |unpacker| {
        day = Day(day.0.wrapping_add(unpacker.days()?));
        let quote = unpacker.quote(day)?;
        let insists = unpacker.0.first() == Some(&OVERRIDDEN);
        Some(Entry { day, quote, replaces: unpacker.amount()?, insists })
    });
    Ok(entries?.into_iter())
}

pub(super) fn pack_spans(spans: &[Span]) -> Result<Vec<u8>> {
    let packed: Vec<(i32, i32)> = spans.iter().map(|&(first, last)| (first.0, last - first)).collect();
    Ok(postcard::to_stdvec(&packed)?)
}

pub(super) fn unpack_spans(bytes: &[u8]) -> Result<Vec<Span>> {
    let packed: Vec<(i32, i32)> = postcard::from_bytes(bytes).with_context(|| say!(store_bytes_damaged))?;
    Ok(packed.into_iter().map(|(first, length)| (Day(first), Day(first.wrapping_add(length)))).collect())
}

/// For each: line, day, then price, low, high and volume.
pub(super) fn pack_rows(rows: impl ExactSizeIterator<Item = PriceRow>) -> Vec<u8> {
    let mut packer = Packer::list(rows.len());
    for PriceRow { line, quote } in rows {
        packer.count(line);
        packer.days(quote.day.0);
        packer.quote(Some(&quote));
    }
    packer.0
}

pub(super) fn unpack_rows(bytes: &[u8]) -> Result<Vec<PriceRow>> {
    Unpacker::list(bytes, |unpacker| {
        let line = unpacker.count()?;
        let day = Day(unpacker.days()?);
        Some(PriceRow { line, quote: unpacker.quote(day)?? })
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn amount() -> impl Strategy<Value = f64> {
        prop_oneof![
            any::<i32>().prop_map(f64::from),
            any::<i32>().prop_map(|cents| f64::from(cents) / 100.0),
            -1e18..1e18
        ]
    }

    fn entry() -> impl Strategy<Value = Entry> {
        let amounts = prop::array::uniform5(prop::option::of(amount()));
        (-900_000..900_000, amounts, any::<bool>()).prop_map(|(day, [price, low, high, volume, replaces], insists)| {
            let quote = price.map(|price| Quote { day: Day(day), price, low, high, volume });
            Entry { day: Day(day), quote, replaces, insists: insists && replaces.is_some() }
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn entries_come_back_whole_or_not_at_all(entries in prop::collection::vec(entry(), 0..200), cut in 1..40usize) {
            let bytes = pack(&entries);
            prop_assert_eq!(unpack(&bytes).unwrap().collect::<Vec<_>>(), entries);
            prop_assert!(unpack(&bytes[..bytes.len().saturating_sub(cut)]).is_err());
        }

        #[test]
        fn counts_and_days_are_as_postcard_writes_them(count: u32, days: i32) {
            let mut packer = Packer(Vec::new());
            packer.count(count);
            packer.days(days);
            prop_assert_eq!(packer.0, postcard::to_stdvec(&(count, days)).unwrap());
        }
    }
}
