//! Counts of posts by topic and day. Every index is summed from these, so a post is read once.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EVERY_POST, Judge, Topics};
use crate::analysis::{Outcome, Reason};
use crate::market::posts::{Post, PostId, Tally};
use crate::market::{Day, fold, words};
use crate::methods::text::Text;

/// Enough for a sitting's labelling; the queue is made afresh as the labels come in.
const DOUBTS_KEPT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    pub name: String,
    pub days: BTreeMap<Day, Tally>,
    /// Unlabelled posts with their certainty, least certain first.
    pub doubts: Vec<(f32, PostId, Day)>,
}

impl Topic {
    pub fn posts(&self) -> usize {
        self.days.values().map(|tally| tally.posts() as usize).sum()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// By folded name.
    topics: BTreeMap<String, Topic>,
    /// How many labelled posts taught the classifier; 0 when the word list judged alone.
    pub examples: usize,
}

impl Ledger {
    /// Before these days, in order, are counted again.
    pub fn forget(&mut self, days: &[Day]) {
        self.topics.retain(|_, topic| {
            topic.days.retain(|day, _| days.binary_search(day).is_err());
            topic.doubts.retain(|doubt| days.binary_search(&doubt.2).is_err());
            !topic.days.is_empty()
        });
    }

    pub fn add(&mut self, posts: &[(PostId, Post)], judge: &Judge, topics: &Topics) {
        let judge_one = |(id, post): &(PostId, Post)| {
            let day = post.day.filter(|_| !post.advert)?;
            let text = Text::new(&post.text);
            let (lean, doubt) = match post.label {
                Some(label) => (label.lean, None),
                None => {
                    let verdict = judge.verdict_of(&text);
                    (verdict.lean, Some((verdict.certainty, *id, day)))
                }
            };
            Some((day, Tally::of(lean, post.views), doubt, topics.of(post, &text)))
        };
        let judged: Vec<_> = posts.par_iter().filter_map(judge_one).collect();
        for (day, tally, doubt, names) in judged {
            for name in names {
                let topic = self.topics.entry(fold(&name)).or_insert_with(|| Topic { name, ..Topic::default() });
                topic.days.entry(day).or_default().add(&tally);
                topic.doubts.extend(doubt);
            }
        }
        for topic in self.topics.values_mut() {
            topic.doubts.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
            topic.doubts.truncate(DOUBTS_KEPT);
            topic.doubts.shrink_to_fit();
        }
    }

    pub fn judged_by(&self) -> String {
        match self.examples {
            0 => "Judged by the word list alone.".into(),
            examples => format!("Judged by a classifier trained on {}.", words::counted(examples, "label")),
        }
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
        self.of_product(filter).or(only).ok_or_else(|| self.lacks(filter))
    }

    pub fn lacks(&self, product: &str) -> Reason {
        let names: Vec<_> = self.topics().iter().take(8).map(|topic| format!("\"{}\"", topic.name)).collect();
        Reason::Prose(if names.is_empty() {
            "there are no dated posts: add some with `cropdesk import posts FILE`".into()
        } else {
            format!("no posts are about \"{product}\"; there are posts under {}", names.join(", "))
        })
    }
}
