//! Keeps the classifier and the counts of posts up to date, and answers questions about them.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Job, Work, fingerprint};
use crate::analysis::sentiment::{Example, Index, Judge, Judged, Learned, Ledger, Proposal, Topics, Turn, is_advert};
use crate::catalogue::label;
use crate::import::{self, Input, Options};
use crate::market::posts::{DeskWords, Post, PostId, PostSink};
use crate::market::{Day, Every};
use crate::store::posts::{ImportedPosts, Which};
use crate::store::{BatchId, Store};

pub const JOB: Job = Job::new("Sentiment", label!(job_sentiment), 1, |work| ledger(work).map(drop));

const KIND: &str = "sentiment";
const MOST_EXAMPLES: u32 = 50_000;
/// Posts are judged in parcels of about this many bytes, so that memory does not grow with the store.
const PARCEL_BYTES: usize = 4 << 20;
/// Word vectors are learned from the newest posts, up to about this many bytes.
const CORPUS_BYTES: usize = 8 << 20;

/// Gives the counts, and notes on how the file was read.
pub fn import(store: &Store, input: &Input, options: &Options, dry_run: bool) -> Result<(ImportedPosts, Vec<String>)> {
    let mut notes = Vec::new();
    let read = |sink: &mut dyn PostSink| import::posts::read(input, options, sink).map(|read| notes = read);
    Ok((store.import_posts(&input.name(), dry_run, &is_advert, read)?, notes))
}

/// The labelled posts of the store.
pub fn examples(store: &Store) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    store.each_post(Which::Labelled(MOST_EXAMPLES), |_, post| {
        examples.extend(post.label.filter(|_| !post.advert).map(|label| (post.text, label.lean)));
        Ok(())
    })?;
    Ok(examples)
}

/// The labelled rows of a file, which is not stored.
pub fn examples_in(input: &Input, options: &Options) -> Result<Vec<Example>> {
    struct Examples(Vec<Example>);
    impl PostSink for Examples {
        fn post(&mut self, post: Post) -> Result<()> {
            self.0.extend(post.label.map(|label| (post.text, label.lean)));
            Ok(())
        }
        fn skip(&mut self, _: u32, _: crate::market::Skip) {}
    }
    let mut examples = Examples(Vec::new());
    import::posts::read(input, options, &mut examples)?;
    Ok(examples.0)
}

/// Everything but the posts that decides how a post is counted, read from one state of the store.
struct Rules {
    words: DeskWords,
    /// The batches whose labels teach the classifier.
    teachers: Vec<BatchId>,
    batches: BTreeSet<BatchId>,
}

impl Rules {
    fn read(store: &Store) -> Result<Rules> {
        let batches = store.post_batches()?;
        let teachers = batches.iter().filter(|batch| batch.1).map(|batch| batch.0).collect();
        Ok(Rules { words: store.desk_words()?, teachers, batches: batches.iter().map(|batch| batch.0).collect() })
    }

    /// With the number of examples that it learned from: none, if they were too few.
    fn judge(&self, work: &Work) -> Result<(Judge, usize)> {
        let judge = Judge::new(&self.words);
        if self.teachers.is_empty() {
            return Ok((judge, 0));
        }
        let inputs = (JOB.version, &self.words.leaning, &self.teachers);
        let (learned, count): (Learned, usize) = work.cached(KIND, "model", inputs, || {
            examples(work.store).map(|examples| (judge.learn(&examples), examples.len()))
        })?;
        let count = if learned.anything() { count } else { 0 };
        Ok((judge.taught(learned), count))
    }
}

/// The word list, corrected by the store's labels.
pub fn judge(work: &Work) -> Result<Judge> {
    Ok(Rules::read(work.store)?.judge(work)?.0)
}

/// The crops and the desk's keywords; a stored product that is no known crop is its own keyword.
fn keywords(store: &Store, words: &DeskWords) -> Result<Vec<(String, String)>> {
    let products: BTreeSet<String> = store.summaries()?.into_iter().map(|summary| summary.key.product).collect();
    let others = products.into_iter().filter(|product| Topics::crop(product).is_none());
    Ok(others.map(|product| (product.clone(), product)).chain(words.keywords.iter().cloned()).collect())
}

/// A ledger, with what it takes to bring it up to date.
#[derive(Default, Serialize, Deserialize)]
struct Counted {
    rules: u64,
    batches: BTreeSet<BatchId>,
    ledger: Ledger,
}

/// Under unchanged rules, only the days that new or undone batches touch are counted again.
fn count(work: &Work, key: &str, rules: &Rules, labels: bool) -> Result<Ledger> {
    if rules.batches.is_empty() {
        return Ok(Ledger::default());
    }
    let store = work.store;
    let keywords = keywords(store, &rules.words)?;
    let now = fingerprint((JOB.version, &rules.words, &rules.teachers, &keywords));
    let counted = work.cached(KIND, key, (now, &rules.batches), || {
        let ((judge, examples), topics) = (rules.judge(work)?, Topics::new(&keywords));
        let (mut ledger, parts) = match work.stored::<Counted>(KIND, key)?.filter(|before| before.rules == now) {
            Some(Counted { batches, mut ledger, .. }) => {
                let days = batches.symmetric_difference(&rules.batches).map(|&batch| store.post_days(batch));
                let days: Vec<Day> =
                    BTreeSet::from_iter(days.collect::<Result<Vec<_>>>()?.concat()).into_iter().collect();
                ledger.forget(&days);
                (ledger, days.into_iter().map(|day| Which::Dated(day, day)).collect())
            }
            None => (Ledger::default(), vec![Which::All]),
        };
        let (mut parcel, mut bytes) = (Vec::new(), 0);
        for part in parts {
            store.each_post(part, |id, post| {
                bytes += post.text.len() + size_of::<Post>();
                parcel.push((id, Post { label: post.label.filter(|_| labels), ..post }));
                if bytes >= PARCEL_BYTES {
                    bytes = 0;
                    ledger.add(&std::mem::take(&mut parcel), &judge, &topics);
                }
                Ok(work.progress.check()?)
            })?;
        }
        ledger.add(&parcel, &judge, &topics);
        ledger.examples = examples;
        // A batch that arrived meanwhile may be half counted. It is not listed here, so its days will be counted again.
        Ok(Counted { rules: now, batches: rules.batches.clone(), ledger })
    })?;
    Ok(counted.ledger)
}

/// Every dated post, counted by topic and day.
pub fn ledger(work: &Work) -> Result<Ledger> {
    count(work, "ledger", &Rules::read(work.store)?, true)
}

/// The last ledger, however stale.
pub fn stored_ledger(work: &Work) -> Result<Option<Ledger>> {
    let any = !work.store.post_batches()?.is_empty();
    Ok(work.stored::<Counted>(KIND, "ledger")?.filter(|_| any).map(|counted| counted.ledger))
}

/// For forecasts: counted by the word list alone, so a day's count owes nothing to labels given later.
/// Its views are totals at collection, and must not be used.
pub fn past_only_ledger(work: &Work) -> Result<Ledger> {
    let mut rules = Rules::read(work.store)?;
    if std::mem::take(&mut rules.teachers).is_empty() {
        return count(work, "ledger", &rules, true);
    }
    count(work, "word-list ledger", &rules, false)
}

/// The posts about a product leaned the other way in the newest week, or else month, than in the one before.
/// Only a turn in the period that holds `day`, or in the one just ended, is news.
pub fn turn(ledger: &Ledger, product: &str, day: Day) -> Option<Turn> {
    let topic = ledger.of_product(product)?;
    [Every::Week, Every::Month].into_iter().find_map(|every| {
        let turn = Index::new(topic, every, Some(day)).turn()?;
        (every.period(day) - every.period(turn.now.start) <= 1).then_some(turn)
    })
}

/// The posts of a topic between two days, most read first, up to `most`.
pub fn posts(work: &Work, topic: &str, first: Day, last: Day, most: usize) -> Result<Vec<Judged>> {
    let rules = Rules::read(work.store)?;
    let topics = Topics::new(&keywords(work.store, &rules.words)?);
    let mut found: Vec<(PostId, Post)> = Vec::new();
    let keep_best = |found: &mut Vec<(PostId, Post)>| {
        found.sort_by_key(|(id, post)| std::cmp::Reverse((post.views, post.day, *id)));
        found.truncate(most);
    };
    work.store.each_post(Which::Dated(first, last), |id, post| {
        found.extend((!post.advert && topics.holds(topic, &post)).then_some((id, post)));
        if found.len() / 2 > most {
            keep_best(&mut found);
        }
        Ok(work.progress.check()?)
    })?;
    keep_best(&mut found);
    let (judge, _) = rules.judge(work)?;
    Ok(found.into_iter().map(|(id, post)| judge.explain(id, post)).collect())
}

/// Those of these posts that still have no label.
pub fn doubts(work: &Work, posts: &[PostId]) -> Result<Vec<Judged>> {
    let judge = judge(work)?;
    let mut doubts = Vec::new();
    for &id in posts {
        doubts.extend(work.store.post(id)?.filter(|post| post.label.is_none()).map(|post| judge.explain(id, post)));
    }
    Ok(doubts)
}

/// Words that the list lacks, learned from the desk's own posts.
pub fn proposals(work: &Work) -> Result<Vec<Proposal>> {
    let rules = Rules::read(work.store)?;
    work.cached(KIND, "proposals", (JOB.version, &rules.words.leaning, &rules.batches), || {
        let (mut texts, mut bytes) = (std::collections::VecDeque::new(), 0);
        work.store.each_post(Which::All, |_, post| {
            if !post.advert {
                bytes += post.text.len();
                texts.push_back(post.text);
            }
            while bytes > CORPUS_BYTES {
                bytes -= texts.pop_front().map_or(0, |text| text.len());
            }
            Ok(work.progress.check()?)
        })?;
        Ok(Judge::new(&rules.words).propose(texts.make_contiguous()))
    })
}
