//! The form of a change file. Offices upgrade at different times, so it changes only with `FORMAT`.
//!
//! After the signature and the format comes one gzip stream, whose checksum tells a whole file from a damaged
//! one. It holds four lists: keys, batches, runs of quotes, and other facts. Like sits beside like, and numbers
//! are steps from the one before, because that is what compresses.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::market::SeriesKey;
use crate::market::words::count;
use crate::store::Batch;

const SIGNATURE: &[u8] = b"CROPDESK";
const FORMAT: u8 = 1;

/// Of a file, and of what it unpacks to.
pub const MOST_BYTES: usize = 256 << 20;
const MOST_KEYS: usize = 200_000;
const MOST_BATCHES: usize = 1_000_000;
const MOST_ROWS: usize = 5_000_000;

/// Stands in a batch's note for the product of its first run.
const PRODUCT: &str = "\u{1}";

/// Batches on their way between stores. Rows name their batch and key by its place in these lists.
#[derive(Default)]
pub struct Changes {
    pub(super) keys: Vec<SeriesKey>,
    pub(super) batches: Vec<Batch>,
    /// Batch, key, and entries as the store packs them.
    pub(super) runs: Vec<(usize, usize, Vec<u8>)>,
    /// Batch, and a `Fact` as JSON.
    pub(super) facts: Vec<(usize, String)>,
}

/// The steps of uid and clock, the time's distance from the clock, the batch undone, then user, kind, source and note.
type Head = (i64, i64, i64, Option<i64>, [String; 4]);
/// The steps of batch and key, then the entries.
type Run<'a> = (i64, i64, &'a [u8]);

fn step(before: &mut i64, now: i64) -> i64 {
    now.wrapping_sub(std::mem::replace(before, now))
}

fn walk(at: &mut i64, step: i64) -> i64 {
    *at = at.wrapping_add(step);
    *at
}

impl Changes {
    pub fn is_change_file(head: &[u8]) -> bool {
        head.starts_with(SIGNATURE)
    }

    fn first_products(&self) -> Vec<Option<&str>> {
        let mut products = vec![None; self.batches.len()];
        for (batch, key, _) in &self.runs {
            products[*batch].get_or_insert(self.keys[*key].product.as_str());
        }
        products
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let [mut uid, mut clock, mut batch, mut key] = [0; 4];
        let heads = self.batches.iter().zip(self.first_products()).map(|(own, product)| -> Head {
            let note = own.note.replace(PRODUCT, " ");
            let note = product.map_or(note.clone(), |product| note.replacen(product, PRODUCT, 1));
            let texts = [own.user.clone(), own.kind.clone(), own.source.clone(), note];
            (step(&mut uid, own.uid), step(&mut clock, own.clock), own.time - own.clock / 1000, own.undoes, texts)
        });
        let runs = self
            .runs
            .iter()
            .map(|run| -> Run { (step(&mut batch, run.0 as i64), step(&mut key, run.1 as i64), &run.2) });
        let lists = [
            write_list(&self.keys, MOST_KEYS)?,
            write_list(&heads.collect::<Vec<_>>(), MOST_BATCHES)?,
            write_list(&runs.collect::<Vec<_>>(), MOST_ROWS)?,
            write_list(&self.facts, MOST_ROWS)?,
        ];
        ensure!(lists.iter().map(Vec::len).sum::<usize>() <= MOST_BYTES, TOO_MUCH);
        let mut packer = GzEncoder::new([SIGNATURE, &[FORMAT]].concat(), Compression::default());
        for list in lists {
            packer.write_all(&list)?;
            // Ends the block, so that letters and prices each get a code of their own.
            packer.flush()?;
        }
        Ok(packer.finish()?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Changes> {
        const CUT: &str = "it is cut short or damaged, and nothing was taken from it; ask for it again";
        ensure!(!SIGNATURE.starts_with(bytes), CUT);
        let rest = bytes.strip_prefix(SIGNATURE).context("it is not a change file from `cropdesk send`")?;
        ensure!(rest[0] == FORMAT, "it is damaged, or a newer cropdesk wrote it; upgrade to read it");
        let (mut unpacker, mut plain) = (GzDecoder::new(&rest[1..]), Vec::new());
        unpacker.by_ref().take(MOST_BYTES as u64 + 1).read_to_end(&mut plain).ok().context(CUT)?;
        ensure!(plain.len() <= MOST_BYTES, "it unpacks to more than {} MB", MOST_BYTES >> 20);
        ensure!(unpacker.into_inner().is_empty(), "it has other bytes after its end, and nothing was taken from it");
        let changes = Changes::from_lists(&plain).and_then(|changes| changes.check().map(|()| changes));
        changes.context("it is not sound, and nothing was taken from it")
    }

    fn from_lists(mut plain: &[u8]) -> Result<Changes> {
        let keys: Vec<SeriesKey> = read_list(&mut plain, MOST_KEYS)?;
        let heads: Vec<Head> = read_list(&mut plain, MOST_BATCHES)?;
        let runs: Vec<Run> = read_list(&mut plain, MOST_ROWS)?;
        let facts: Vec<(usize, String)> = read_list(&mut plain, MOST_ROWS)?;
        let [mut uid, mut clock, mut batch, mut key] = [0; 4];
        let batches = heads.into_iter().map(|(uid_step, clock_step, lag, undoes, [user, kind, source, note])| {
            let (uid, clock) = (walk(&mut uid, uid_step), walk(&mut clock, clock_step));
            let time = lag.saturating_add(clock / 1000);
            Batch { id: 0, uid, clock, time, user, kind, source, note, undoes, live: true }
        });
        let runs =
            runs.iter().map(|run| (walk(&mut batch, run.0) as usize, walk(&mut key, run.1) as usize, run.2.into()));
        let mut changes = Changes { keys, batches: batches.collect(), runs: runs.collect(), facts };
        let (batches, keys) = (changes.batches.len(), changes.keys.len());
        ensure!(
            changes.runs.iter().all(|run| run.0 < batches && run.1 < keys)
                && changes.facts.iter().all(|fact| fact.0 < batches),
            "a row belongs to no batch or series"
        );
        let notes = changes.batches.iter().zip(changes.first_products());
        let notes: Vec<_> = notes.map(|(own, product)| own.note.replacen(PRODUCT, product.unwrap_or(""), 1)).collect();
        changes.batches.iter_mut().zip(notes).for_each(|(own, note)| own.note = note);
        Ok(changes)
    }
}

const TOO_MUCH: &str = "that is more than one change file holds; start the other office from `cropdesk backup`, and \
                        send what follows with --since";

fn write_list<T: Serialize>(list: &[T], most: usize) -> Result<Vec<u8>> {
    ensure!(list.len() <= most, TOO_MUCH);
    Ok(postcard::to_stdvec(list)?)
}

/// Checks the length before it makes room for the list.
fn read_list<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8], most: usize) -> Result<Vec<T>> {
    let (length, _) = postcard::take_from_bytes::<usize>(bytes)?;
    ensure!(length <= most, "it has a list of more than {} rows", count(most));
    let list;
    (list, *bytes) = postcard::take_from_bytes(bytes)?;
    Ok(list)
}
