//! The form of a change file. Offices upgrade at different times, so it changes only with its format number.
//!
//! After "CROPDESK" and that number come the sender's public key, one deflate stream, and an Ed25519 signature of all
//! that is before it. The stream holds the envelope and four lists: keys, batches, runs of quotes, and other facts.
//! Like sits beside like, and numbers are steps from the one before, because that is what compresses.
//!
//! Format 1 was one gzip stream of the four lists, unsigned, with less in each batch and run.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use ed25519_dalek::{PUBLIC_KEY_LENGTH, SIGNATURE_LENGTH, Signature, Signer, SigningKey, VerifyingKey};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, GzDecoder};
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use super::facts::Fact;
use crate::catalogue::say;
use crate::market::{Every, SeriesKey};
use crate::store::statements::{Run, Voice};
use crate::store::{Batch, BatchNote};

const MAGIC: &[u8] = b"CROPDESK";
const UNSIGNED: u8 = 1;
const FORMAT: u8 = 2;

/// Of a file, and of what it unpacks to.
pub const MOST_BYTES: usize = 256 << 20;
const MOST_KEYS: usize = 200_000;
const MOST_BATCHES: usize = 1_000_000;
const MOST_ROWS: usize = 5_000_000;

/// Stands in a batch's note for the product of its first run.
const PRODUCT: &str = "\u{1}";
/// The periods, by their numbers in a file.
const PERIODS: [Every; 3] = [Every::Day, Every::Week, Every::Month];

pub(super) type PublicKey = [u8; PUBLIC_KEY_LENGTH];

/// Batches on their way between stores. Rows name their batch and key by its place in these lists.
#[derive(Default)]
pub struct Changes {
    /// None in a file of the first format, and in one that is not yet written.
    pub(super) signer: Option<PublicKey>,
    /// What the sender calls itself, and the receiver. The second may be empty.
    pub(super) from: String,
    pub(super) to: String,
    /// The uid of the newest batch that was left out as sent before.
    pub(super) follows: Option<i64>,
    pub(super) keys: Vec<SeriesKey>,
    pub(super) batches: Vec<Batch>,
    /// Batch, key and run.
    pub(super) runs: Vec<(usize, usize, Run)>,
    pub(super) facts: Vec<(usize, Fact)>,
}

/// Product, variety, market, level, unit and currency, then the period.
type Key = ([String; 6], usize);
/// The steps of uid and clock, the time's distance from the clock, the batch undone, then user, kind, source and note.
type Head = (i64, i64, i64, Option<i64>, [String; 4]);
/// The steps of batch and key, then the entries.
type Entries<'a> = (i64, i64, &'a [u8]);
/// What the second format adds to a batch: its base.
type Base = Option<i64>;
/// And to a run: its voice, whether it is provisional, and its repeats.
type Manner<'a> = (u8, bool, Option<&'a [u8]>);

fn step(before: &mut i64, now: i64) -> i64 {
    now.wrapping_sub(std::mem::replace(before, now))
}

fn walk(at: &mut i64, step: i64) -> i64 {
    *at = at.wrapping_add(step);
    *at
}

impl Changes {
    pub fn is_change_file(head: &[u8]) -> bool {
        head.starts_with(MAGIC)
    }

    /// The office that the file was written for; empty if for none.
    pub fn addressee(&self) -> &str {
        &self.to
    }

    pub(super) fn to_bytes(&self, signer: &SigningKey) -> Result<Vec<u8>> {
        let keys = self.keys.iter().map(|key| -> Key {
            let [product, variety, market, level, unit, currency, _] = key.parts().map(String::from);
            let period = PERIODS.iter().position(|&every| every == key.every).unwrap_or_default();
            ([product, variety, market, level, unit, currency], period)
        });
        let [mut uid, mut clock, mut batch, mut key] = [0; 4];
        let products = first_products(self.batches.len(), &self.runs, &self.keys);
        let mut heads: Vec<Head> = Vec::new();
        for (own, product) in self.batches.iter().zip(products) {
            let note = own.note.stored()?.replace(PRODUCT, " ");
            let note = product.map_or(note.clone(), |product| note.replacen(product, PRODUCT, 1));
            let texts = [own.user.clone(), own.kind.clone(), own.source.clone(), note];
            heads.push((
                step(&mut uid, own.uid),
                step(&mut clock, own.clock),
                own.time - own.clock / 1000,
                own.undoes,
                texts,
            ));
        }
        let entries = self.runs.iter().map(|(own_batch, own_key, run)| -> Entries {
            (step(&mut batch, *own_batch as i64), step(&mut key, *own_key as i64), &run.entries)
        });
        let manners =
            self.runs.iter().map(|(.., run)| -> Manner { (run.voice as u8, run.provisional, run.repeats.as_deref()) });
        let facts = self.facts.iter().map(|(batch, fact)| Ok((*batch, serde_json::to_string(fact)?)));
        let words = [
            postcard::to_stdvec(&(&self.from, &self.to, self.follows))?,
            write_list(keys.collect(), MOST_KEYS)?,
            write_list(facts.collect::<Result<_>>()?, MOST_ROWS)?,
        ];
        let manners = [
            write_list(self.batches.iter().map(|batch| -> Base { batch.base }).collect(), MOST_BATCHES)?,
            write_list(manners.collect(), MOST_ROWS)?,
        ];
        let blocks = [
            words.concat(),
            [write_list(heads, MOST_BATCHES)?, manners.concat()].concat(),
            write_list(entries.collect(), MOST_ROWS)?,
        ];
        ensure!(blocks.iter().map(Vec::len).sum::<usize>() <= MOST_BYTES, say!(exchange_too_much));
        let opening = [MAGIC, &[FORMAT], signer.verifying_key().as_bytes()].concat();
        let mut packer = DeflateEncoder::new(opening, Compression::default());
        for block in blocks {
            packer.write_all(&block)?;
            // Ends the block, so that letters and prices each get a code of their own.
            packer.flush()?;
        }
        let mut bytes = packer.finish()?;
        bytes.extend(signer.sign(&bytes).to_bytes());
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Changes> {
        ensure!(!MAGIC.starts_with(bytes), say!(exchange_cut_short));
        let rest = bytes.strip_prefix(MAGIC).with_context(|| say!(exchange_not_change_file))?;
        let changes = match rest[0] {
            UNSIGNED => {
                let mut unpacker = GzDecoder::new(&rest[1..]);
                let plain = inflate(&mut unpacker)?;
                ensure!(unpacker.into_inner().is_empty(), say!(exchange_cut_short));
                Changes::from_unsigned(&plain)
            }
            FORMAT => {
                let (signer, stream) = verified(bytes).with_context(|| say!(exchange_cut_short))?;
                Changes::from_signed(signer, &inflate(&mut DeflateDecoder::new(stream))?)
            }
            _ => bail!(say!(exchange_newer)),
        };
        changes.and_then(|changes| changes.check().map(|()| changes)).with_context(|| say!(exchange_unsound))
    }

    fn from_signed(signer: PublicKey, plain: &[u8]) -> Result<Changes> {
        let ((from, to, follows), mut plain) = postcard::take_from_bytes(plain)?;
        let keys = read_list(&mut plain, MOST_KEYS)?;
        let facts = read_list(&mut plain, MOST_ROWS)?;
        let heads = read_list(&mut plain, MOST_BATCHES)?;
        let bases: Vec<Base> = read_list(&mut plain, MOST_BATCHES)?;
        let manners: Vec<Manner> = read_list(&mut plain, MOST_ROWS)?;
        let mut changes = Changes::from_lists(keys, heads, read_list(&mut plain, MOST_ROWS)?, facts)?;
        ensure!((bases.len(), manners.len()) == (changes.batches.len(), changes.runs.len()), say!(exchange_stray_row));
        changes.batches.iter_mut().zip(bases).for_each(|(batch, base)| batch.base = base);
        for ((.., run), (voice, provisional, repeats)) in changes.runs.iter_mut().zip(manners) {
            run.voice = Voice::from_number(voice)?;
            run.provisional = provisional;
            run.repeats = repeats.map(Vec::from);
        }
        Ok(Changes { signer: Some(signer), from, to, follows, ..changes })
    }

    fn from_unsigned(mut plain: &[u8]) -> Result<Changes> {
        let keys = read_list(&mut plain, MOST_KEYS)?;
        let heads = read_list(&mut plain, MOST_BATCHES)?;
        let entries = read_list(&mut plain, MOST_ROWS)?;
        let mut changes = Changes::from_lists(keys, heads, entries, read_list(&mut plain, MOST_ROWS)?)?;
        for (batch, _, run) in &mut changes.runs {
            let Batch { kind, source, .. } = &changes.batches[*batch];
            if kind == "series" || source == "typed" || source == "settled" {
                run.voice = Voice::Typed;
            }
        }
        Ok(changes)
    }

    fn from_lists(
        keys: Vec<Key>,
        heads: Vec<Head>,
        entries: Vec<Entries>,
        facts: Vec<(usize, &str)>,
    ) -> Result<Changes> {
        let keys = keys.into_iter().map(|([product, variety, market, level, unit, currency], period)| {
            Some(SeriesKey { product, variety, market, level, unit, currency, every: *PERIODS.get(period)? })
        });
        let keys: Vec<SeriesKey> = keys.collect::<Option<_>>().with_context(|| say!(exchange_stray_row))?;
        let [mut uid, mut clock, mut batch, mut key] = [0; 4];
        let runs = entries.into_iter().map(|(batch_step, key_step, entries)| {
            let run = Run { voice: Voice::Change, provisional: false, entries: entries.into(), repeats: None };
            (walk(&mut batch, batch_step) as usize, walk(&mut key, key_step) as usize, run)
        });
        let runs: Vec<_> = runs.collect();
        let placed = runs.iter().all(|run| run.0 < heads.len() && run.1 < keys.len());
        ensure!(placed && facts.iter().all(|fact| fact.0 < heads.len()), say!(exchange_stray_row));
        let products = first_products(heads.len(), &runs, &keys);
        let batches = heads.into_iter().zip(products).map(|(head, product)| {
            let (uid_step, clock_step, lag, undoes, [user, kind, source, note]) = head;
            let note = BatchNote::from_stored(&note.replacen(PRODUCT, product.unwrap_or(""), 1));
            let uid = walk(&mut uid, uid_step);
            let clock = walk(&mut clock, clock_step);
            let time = lag.saturating_add(clock / 1000);
            Batch { id: 0, uid, clock, time, user, kind, source, note, undoes, base: None, live: true }
        });
        let batches = batches.collect();
        let facts =
            facts.into_iter().map(|(batch, fact)| Ok((batch, serde_json::from_str(fact)?))).collect::<Result<_>>()?;
        Ok(Changes { keys, batches, runs, facts, ..Changes::default() })
    }
}

fn first_products<'a>(batches: usize, runs: &[(usize, usize, Run)], keys: &'a [SeriesKey]) -> Vec<Option<&'a str>> {
    let mut products = vec![None; batches];
    for &(batch, key, _) in runs {
        products[batch].get_or_insert(keys[key].product.as_str());
    }
    products
}

/// The signer and the stream, if the signature holds.
fn verified(bytes: &[u8]) -> Option<(PublicKey, &[u8])> {
    let (signed, signature) = bytes.split_last_chunk::<SIGNATURE_LENGTH>()?;
    let (signer, stream) = signed.get(MAGIC.len() + 1..)?.split_first_chunk()?;
    VerifyingKey::from_bytes(signer).ok()?.verify_strict(signed, &Signature::from_bytes(signature)).ok()?;
    Some((*signer, stream))
}

fn inflate(unpacker: &mut impl Read) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    unpacker.take(MOST_BYTES as u64 + 1).read_to_end(&mut plain).ok().with_context(|| say!(exchange_cut_short))?;
    ensure!(plain.len() <= MOST_BYTES, say!(exchange_too_large, megabytes = MOST_BYTES >> 20));
    Ok(plain)
}

fn write_list<T: Serialize>(list: Vec<T>, most: usize) -> Result<Vec<u8>> {
    ensure!(list.len() <= most, say!(exchange_too_much));
    Ok(postcard::to_stdvec(&list)?)
}

/// Checks the length before it makes room for the list.
fn read_list<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8], most: usize) -> Result<Vec<T>> {
    let (length, _) = postcard::take_from_bytes::<usize>(bytes)?;
    ensure!(length <= most, say!(exchange_list_too_long, most));
    let list;
    (list, *bytes) = postcard::take_from_bytes(bytes)?;
    Ok(list)
}
