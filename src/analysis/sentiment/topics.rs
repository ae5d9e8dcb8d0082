//! Which products a post is about.
//!
//! People write of garlic, not of "Garlic Dry Chinese", so posts gather under a topic: a crop, in either language,
//! or any other product by its own name.

use std::sync::LazyLock;

use crate::market::posts::Post;
use crate::market::{fold, tidy};
use crate::methods::text::{Phrases, Text};

/// The topic that holds every post.
pub const EVERY_POST: &str = "all";

static CROPS: LazyLock<Phrases<&str>> = LazyLock::new(|| {
    let mut crops = Phrases::default();
    for line in include_str!("../../../data/words/produce.txt").lines().filter(|line| !line.starts_with('#')) {
        let crop = line.split_once(',').map_or(line, |(first, _)| first);
        line.split(',').for_each(|name| crops.insert(name.trim(), crop));
    }
    crops
});

#[derive(Clone, Debug, Default)]
pub struct Topics {
    keywords: Phrases<Vec<String>>,
}

impl Topics {
    /// `keywords` pairs a word with the product that it stands for.
    pub fn new(keywords: &[(String, String)]) -> Topics {
        let mut topics = Topics::default();
        for (word, product) in keywords {
            let mut named = topics.keywords.get(word).cloned().unwrap_or_default();
            named.push(Topics::named(product));
            topics.keywords.insert(word, named);
        }
        topics
    }

    /// The topic that a product's name stands for: "大蒜" and "Garlic" are both garlic.
    pub fn named(product: &str) -> String {
        CROPS.get(product).map_or_else(|| tidy(product), |&crop| crop.into())
    }

    /// "posts about garlic", or "all posts".
    pub fn spoken(topic: &str) -> String {
        if topic == EVERY_POST { "all posts".into() } else { format!("posts about {topic}") }
    }

    /// The crop within a longer name.
    pub fn crop(product: &str) -> Option<&'static str> {
        CROPS.find(&Text::new(product)).next().copied()
    }

    /// Each once.
    pub(super) fn of(&self, post: &Post, text: &Text) -> Vec<String> {
        let mut topics: Vec<String> = post.products.iter().map(|product| Topics::named(product)).collect();
        if topics.is_empty() {
            topics.extend(CROPS.find(text).map(|&crop| crop.to_owned()));
            topics.extend(self.keywords.find(text).flatten().cloned());
        }
        topics.push(EVERY_POST.into());
        topics.sort_by_cached_key(|topic| fold(topic));
        topics.dedup_by(|a, b| fold(a) == fold(b));
        topics
    }

    pub fn holds(&self, topic: &str, post: &Post) -> bool {
        topic == EVERY_POST || self.of(post, &Text::new(&post.text)).iter().any(|other| fold(other) == fold(topic))
    }
}
