//! Keeps the classifier and the counts of posts up to date, and answers questions about them.

use std::collections::{BTreeSet, VecDeque};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Cache, Job, Work, fingerprint};
use crate::analysis::sentiment::{
    Evaluation, Example, Index, Judge, Judged, PostCounts, Proposal, Topics, Training, Turn, Validation, evaluate,
};
use crate::catalogue::{label, say};
use crate::import::{self, Input, Options};
use crate::market::posts::{DeskWords, Post, PostId, PostSink};
use crate::market::{Day, Every};
use crate::store::posts::{ImportedPosts, Which};
use crate::store::{BatchId, Store};

pub const JOB: Job = Job::new("Sentiment", label!(job_sentiment), VERSION, |work| counts(work).map(drop));

/// Every result rests on the word lists and on how they are read.
const VERSION: u32 = 2;
const TRAINING: Cache<Training> = Cache::new("sentiment-training", VERSION);
const COUNTS: Cache<Counted> = Cache::new("post-counts", VERSION);
const PROPOSALS: Cache<Vec<Proposal>> = Cache::new("word-proposals", VERSION);

const MOST_EXAMPLES: u32 = 50_000;
/// Posts are judged in parcels of about this many bytes, so that memory does not grow with the store.
const PARCEL_BYTES: usize = 4 << 20;
/// Word vectors are learned from the newest posts, up to about this many bytes.
const CORPUS_BYTES: usize = 8 << 20;

/// Gives the counts, and notes on how the file was read.
pub fn import(store: &Store, input: &Input, options: &Options, dry_run: bool) -> Result<(ImportedPosts, Vec<String>)> {
    let judge = Judge::new(&DeskWords::default());
    let mut notes = Vec::new();
    let read = |sink: &mut dyn PostSink| import::posts::read(input, options, sink).map(|read| notes = read);
    Ok((store.import_posts(&input.name(), dry_run, &|text| judge.is_advert(text), read)?, notes))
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

/// Whether labels have a say in a count.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    Used,
    Ignored,
}

/// Everything but the posts that decides how a post is counted, read from one state of the store.
struct Rules {
    words: DeskWords,
    /// The digests of the posts that were brought back from among the adverts.
    restored: BTreeSet<u64>,
    /// The batches whose labels teach the classifier.
    teachers: Vec<BatchId>,
    batches: BTreeSet<BatchId>,
}

impl Rules {
    fn read(store: &Store) -> Result<Rules> {
        let batches = store.post_batches()?;
        Ok(Rules {
            words: store.desk_words()?,
            restored: store.kept_posts()?,
            teachers: batches.iter().filter(|(_, labelled)| *labelled).map(|(batch, _)| *batch).collect(),
            batches: batches.iter().map(|(batch, _)| *batch).collect(),
        })
    }

    /// A post that was set aside on import, perhaps by another release, is looked at again.
    fn each_post(&self, work: &Work, judge: &Judge, which: Which, mut visit: impl FnMut(PostId, Post)) -> Result<()> {
        work.store.each_post(which, |id, mut post| {
            post.advert = post.advert && !self.restored.contains(&post.digest()) && judge.is_advert(&post.text);
            visit(id, post);
            Ok(work.progress.check()?)
        })
    }

    fn examples(&self, work: &Work, judge: &Judge) -> Result<Vec<Example>> {
        let mut examples = Vec::new();
        self.each_post(work, judge, Which::Labelled(MOST_EXAMPLES), |_, post| {
            examples.extend(post.label.filter(|_| !post.advert).map(|label| (post.text, label.lean)));
        })?;
        Ok(examples)
    }

    fn judge(&self, work: &Work) -> Result<(Judge, Validation)> {
        let judge = Judge::new(&self.words);
        if self.teachers.is_empty() {
            return Ok((judge, Validation::default()));
        }
        let inputs = (&self.words.leaning, &self.restored, &self.teachers);
        let training = TRAINING.get(work, "", inputs, || Ok(judge.learn(&self.examples(work, &judge)?)))?;
        let validation = training.validation;
        Ok((judge.taught(training), validation))
    }

    /// The desk's keywords; and a stored product that is no known crop is its own keyword.
    fn keywords(&self, work: &Work) -> Result<Vec<(String, String)>> {
        let products: BTreeSet<&String> = work.summaries()?.iter().map(|summary| &summary.key.product).collect();
        let others = products.into_iter().filter(|product| Topics::crop(product).is_none());
        Ok(others
            .map(|product| (product.clone(), product.clone()))
            .chain(self.words.keywords.iter().cloned())
            .collect())
    }
}

/// The word list, corrected by the store's labels as far as they have earned it.
pub fn judge(work: &Work) -> Result<(Judge, Validation)> {
    Rules::read(work.store)?.judge(work)
}

/// The classifiers compared on the store's labels, or trained on them and scored on `test`.
pub fn evaluation(work: &Work, test: Option<&[Example]>) -> Result<Evaluation> {
    let rules = Rules::read(work.store)?;
    let judge = Judge::new(&rules.words);
    Ok(evaluate(&judge, &rules.examples(work, &judge)?, test, work.progress)?)
}

/// Counts, with what it takes to bring them up to date.
#[derive(Default, Serialize, Deserialize)]
struct Counted {
    rules: u64,
    batches: BTreeSet<BatchId>,
    counts: PostCounts,
}

impl Labels {
    fn key(self) -> &'static str {
        if self == Labels::Used { "labelled" } else { "word list" }
    }
}

/// The last counts without the days that new or undone batches touch, and the posts to count again. If the rules
/// have changed, that is all of them.
fn resume(work: &Work, labels: Labels, rules: u64, batches: &BTreeSet<BatchId>) -> Result<(PostCounts, Vec<Which>)> {
    let Some(mut before) = COUNTS.last(work, labels.key())?.filter(|before| before.rules == rules) else {
        return Ok((PostCounts::default(), vec![Which::All]));
    };
    let mut days = BTreeSet::new();
    for &batch in before.batches.symmetric_difference(batches) {
        days.extend(work.store.post_days(batch)?);
    }
    before.counts.forget(&Vec::from_iter(days.iter().copied()));
    Ok((before.counts, days.into_iter().map(|day| Which::Dated(day, day)).collect()))
}

fn count(work: &Work, rules: &Rules, labels: Labels) -> Result<PostCounts> {
    if rules.batches.is_empty() {
        return Ok(PostCounts::default());
    }
    let keywords = rules.keywords(work)?;
    let digest = fingerprint((&rules.words, &rules.restored, &rules.teachers, &keywords));
    let counted = COUNTS.get(work, labels.key(), (digest, &rules.batches), || {
        let (judge, validation) = rules.judge(work)?;
        let topics = Topics::new(&keywords);
        let (mut counts, parts) = resume(work, labels, digest, &rules.batches)?;
        let mut parcel = Vec::new();
        let mut bytes = 0;
        for part in parts {
            rules.each_post(work, &judge, part, |id, post| {
                bytes += post.text.len() + size_of::<Post>();
                parcel.push((id, Post { label: post.label.filter(|_| labels == Labels::Used), ..post }));
                if bytes >= PARCEL_BYTES {
                    bytes = 0;
                    counts.add(&std::mem::take(&mut parcel), &judge, &topics);
                }
            })?;
        }
        counts.add(&parcel, &judge, &topics);
        counts.validation = validation;
        // A batch that arrived meanwhile may be half counted. It is not listed here, so its days will be counted again.
        Ok(Counted { rules: digest, batches: rules.batches.clone(), counts })
    })?;
    Ok(counted.counts)
}

/// Every dated post, counted by topic and day.
pub fn counts(work: &Work) -> Result<PostCounts> {
    count(work, &Rules::read(work.store)?, Labels::Used)
}

/// However stale.
pub fn last_counts(work: &Work) -> Result<Option<PostCounts>> {
    let any = !work.store.post_batches()?.is_empty();
    Ok(COUNTS.last(work, Labels::Used.key())?.filter(|_| any).map(|counted| counted.counts))
}

/// For forecasts: counted by the word list alone, so a day's count owes nothing to labels given later.
/// Its views are totals at collection, and must not be used.
pub fn past_only_counts(work: &Work) -> Result<PostCounts> {
    let mut rules = Rules::read(work.store)?;
    // Without labels the two counts are the same, and are made once.
    let labels = if std::mem::take(&mut rules.teachers).is_empty() { Labels::Used } else { Labels::Ignored };
    count(work, &rules, labels)
}

/// The posts about a product leaned the other way in the newest week, or else month, than in the one before.
/// Only a turn in the period that holds `day`, or in the one just ended, is news.
pub fn turn(counts: &PostCounts, product: &str, day: Day) -> Option<Turn> {
    let topic = counts.of_product(product)?;
    [Every::Week, Every::Month].into_iter().find_map(|every| {
        let turn = Index::new(topic, every, Some(day)).turn()?;
        (every.period(day) - every.period(turn.now.start) <= 1).then_some(turn)
    })
}

/// Which posts to list.
#[derive(Clone, Debug, Hash)]
pub struct Listing {
    pub topic: String,
    pub first: Day,
    pub last: Day,
    pub most: usize,
    /// Those set aside as advertising, in place of those that count.
    pub adverts: bool,
}

/// Most read first, each judged by what it says of the topic.
pub fn posts(work: &Work, listing: &Listing) -> Result<Vec<Judged>> {
    let rules = Rules::read(work.store)?;
    let topics = Topics::new(&rules.keywords(work)?);
    let (judge, _) = rules.judge(work)?;
    let mut found: Vec<(PostId, Post, String)> = Vec::new();
    let keep_best = |found: &mut Vec<(PostId, Post, String)>| {
        found.sort_by_key(|(id, post, _)| std::cmp::Reverse((post.views, post.day, *id)));
        found.truncate(listing.most);
    };
    rules.each_post(work, &judge, Which::Dated(listing.first, listing.last), |id, post| {
        let passage = (post.advert == listing.adverts).then(|| judge.passage(&post, &listing.topic, &topics));
        found.extend(passage.flatten().map(|passage| (id, post, passage)));
        if found.len() / 2 > listing.most {
            keep_best(&mut found);
        }
    })?;
    keep_best(&mut found);
    Ok(found.into_iter().map(|(id, post, passage)| judge.explain(id, post, &passage)).collect())
}

/// Counts posts that were set aside as advertising, and gives how many that changed.
pub fn restore(work: &Work, posts: &[PostId]) -> Result<usize> {
    let rules = Rules::read(work.store)?;
    let judge = Judge::new(&rules.words);
    let mut digests = BTreeSet::new();
    for &id in posts {
        ensure!(work.store.post(id)?.is_some(), say!(sentiment_no_such_post, id));
        rules.each_post(work, &judge, Which::One(id), |_, post| digests.extend(post.advert.then(|| post.digest())))?;
    }
    work.store.keep_posts(&digests)?;
    Ok(digests.len())
}

/// Those of these posts that still have no label.
pub fn doubts(work: &Work, posts: &[PostId]) -> Result<Vec<Judged>> {
    let (judge, _) = judge(work)?;
    let mut doubts = Vec::new();
    for &id in posts {
        let unlabelled = work.store.post(id)?.filter(|post| post.label.is_none());
        doubts.extend(unlabelled.map(|post| judge.explain(id, post.clone(), &post.text)));
    }
    Ok(doubts)
}

/// Words that the list lacks, learned from the desk's own posts.
pub fn proposals(work: &Work) -> Result<Vec<Proposal>> {
    let rules = Rules::read(work.store)?;
    PROPOSALS.get(work, "", (&rules.words.leaning, &rules.restored, &rules.batches), || {
        let judge = Judge::new(&rules.words);
        let mut texts = VecDeque::new();
        let mut bytes = 0;
        rules.each_post(work, &judge, Which::All, |_, post| {
            if !post.advert {
                bytes += post.text.len();
                texts.push_back(post.text);
            }
            while bytes > CORPUS_BYTES {
                bytes -= texts.pop_front().map_or(0, |text| text.len());
            }
        })?;
        Ok(judge.propose(texts.make_contiguous()))
    })
}
