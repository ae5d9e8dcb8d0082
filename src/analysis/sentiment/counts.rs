//! Counts of posts by topic and day. Every index is summed from these, so a post is read once.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EVERY_POST, Judge, NoIndex, Topics, Validation};
use crate::analysis::Outcome;
use crate::market::posts::{Post, PostId, Tally};
use crate::market::{Day, fold};

/// Enough for a sitting's labelling; the queue is made afresh as the labels come in.
const DOUBTS_KEPT: usize = 200;
const TOPICS_SUGGESTED: usize = 8;

/// An unlabelled post that the classifier is unsure of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub post: PostId,
    day: Day,
    certainty: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    pub name: String,
    pub days: BTreeMap<Day, Tally>,
    /// Least certain first.
    pub doubts: Vec<Doubt>,
}

impl Topic {
    pub fn posts(&self) -> usize {
        self.days.values().map(|tally| tally.posts() as usize).sum()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PostCounts {
    /// By folded name.
    topics: BTreeMap<String, Topic>,
    adverts: BTreeMap<Day, usize>,
    /// Whether labels had a say, and why.
    pub validation: Validation,
}

impl PostCounts {
    /// Before these days, in order, are counted again.
    pub fn forget(&mut self, days: &[Day]) {
        let stays = |day: &Day| days.binary_search(day).is_err();
        self.adverts.retain(|day, _| stays(day));
        self.topics.retain(|_, topic| {
            topic.days.retain(|day, _| stays(day));
            topic.doubts.retain(|doubt| stays(&doubt.day));
            !topic.days.is_empty()
        });
    }

    pub fn add(&mut self, posts: &[(PostId, Post)], judge: &Judge, topics: &Topics) {
        let counts = |post: &Post| post.day.is_some() && !post.advert;
        let judge = |(_, post): &(PostId, Post)| if counts(post) { judge.by_topic(post, topics) } else { Vec::new() };
        let verdicts: Vec<_> = posts.par_iter().map(judge).collect();
        for ((id, post), verdicts) in posts.iter().zip(verdicts) {
            let Some(day) = post.day else { continue };
            if post.advert {
                *self.adverts.entry(day).or_default() += 1;
            }
            for (name, verdict) in verdicts {
                let topic = self.topics.entry(fold(&name)).or_insert_with(|| Topic { name, ..Topic::default() });
                let lean = post.label.map_or(verdict.lean, |label| label.lean);
                topic.days.entry(day).or_default().add(&Tally::of(lean, post.views));
                if post.label.is_none() {
                    topic.doubts.push(Doubt { post: *id, day, certainty: verdict.certainty });
                }
            }
        }
        for topic in self.topics.values_mut() {
            topic.doubts.sort_by(|a, b| a.certainty.total_cmp(&b.certainty).then(b.post.cmp(&a.post)));
            topic.doubts.truncate(DOUBTS_KEPT);
            topic.doubts.shrink_to_fit();
        }
    }

    /// How many dated posts are set aside as advertising.
    pub fn adverts(&self) -> usize {
        self.adverts.values().sum()
    }

    /// Those with most posts first, and that of every post last.
    pub fn topics(&self) -> Vec<&Topic> {
        let mut topics: Vec<_> = self.topics.values().collect();
        topics.sort_by_cached_key(|topic| (topic.name == EVERY_POST, std::cmp::Reverse(topic.posts())));
        topics
    }

    /// The posts given to this very product if there are any, else those about its crop.
    pub fn of_product(&self, product: &str) -> Option<&Topic> {
        self.named(product).or_else(|| self.named(Topics::crop(product)?))
    }

    pub fn concerns(&self, topic: &Topic, product: &str) -> bool {
        self.of_product(product).is_some_and(|own| own.name == topic.name)
    }

    pub fn named(&self, name: &str) -> Option<&Topic> {
        self.topics.get(&fold(&Topics::named(name)))
    }

    /// By a product's name, or else by part of one topic's.
    pub fn find(&self, filter: &str) -> Outcome<&Topic> {
        let wanted = fold(filter);
        let partial: Vec<_> = self.topics.iter().filter(|(key, _)| key.contains(&wanted)).collect();
        let only = if let [(_, topic)] = partial[..] { Some(topic) } else { None };
        self.of_product(filter).or(only).ok_or_else(|| self.lacks(filter).into())
    }

    pub fn lacks(&self, product: &str) -> NoIndex {
        let topics: Vec<_> = self.topics().iter().take(TOPICS_SUGGESTED).map(|topic| topic.name.clone()).collect();
        if topics.is_empty() { NoIndex::NoPosts } else { NoIndex::NoTopic { wanted: product.into(), topics } }
    }
}
