//! Which products a post is about, and what it says of each.
//!
//! People write of garlic, not of "Garlic Dry Chinese", so posts gather under a topic: a crop, in either language,
//! or any other product by its own name.

use std::ops::Range;
use std::sync::LazyLock;

use crate::market::{fold, tidy};
use crate::methods::text::{Lexicon, Phrases, Reading, Text, crops};

/// The topic that holds every post.
pub const EVERY_POST: &str = "all";

static CROPS: LazyLock<Phrases<&str>> = LazyLock::new(|| {
    let mut phrases = Phrases::default();
    for names in crops() {
        let names: Vec<&str> = names.collect();
        names.iter().for_each(|name| phrases.insert(name, names[0]));
    }
    phrases
});

#[derive(Clone, Debug, Default)]
pub struct Topics {
    keywords: Phrases<Vec<String>>,
}

/// A topic of one post.
pub(super) struct About {
    pub topic: String,
    /// The words that concern it, when the rest concern something else.
    pub passage: Option<String>,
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

    /// The usual Chinese name of a topic that is a crop.
    pub fn chinese(topic: &str) -> Option<&'static str> {
        crops().find_map(|mut names| {
            names.next().filter(|&name| name == topic).and_then(|_| names.find(|name| !name.is_ascii()))
        })
    }

    /// The crop within a longer name.
    pub fn crop(product: &str) -> Option<&'static str> {
        CROPS.find(&Text::new(product)).next().map(|(_, &crop)| crop)
    }

    /// In the text's order. "Apple shares" names no crop.
    fn mentions<'a>(&'a self, text: &'a Text, reading: &Reading) -> Vec<(Range<usize>, &'a str)> {
        let crops = CROPS.find(text).filter(|_| !reading.of_company).map(|(span, &crop)| (span, crop));
        let keywords = self
            .keywords
            .find(text)
            .flat_map(|(span, topics)| topics.iter().map(move |topic| (span.clone(), topic.as_str())));
        let mut mentions: Vec<_> = crops.chain(keywords).collect();
        mentions.sort_by_key(|(span, _)| span.start);
        mentions
    }

    /// The post's own products, or else those that it names, each once; and last the topic of every post.
    pub(super) fn of(&self, products: &[String], lexicon: &Lexicon, text: &Text, reading: &Reading) -> Vec<About> {
        let (spans, named): (Vec<_>, Vec<_>) = self.mentions(text, reading).into_iter().unzip();
        let mut topics: Vec<String> = match products {
            [] => named.iter().map(|&topic| topic.into()).collect(),
            products => products.iter().map(|product| Topics::named(product)).collect(),
        };
        topics.retain(|topic| !topic.eq_ignore_ascii_case(EVERY_POST));
        topics.sort_by_cached_key(|topic| fold(topic));
        topics.dedup_by(|a, b| fold(a) == fold(b));

        let several = named.iter().any(|topic| *topic != named[0]);
        let passages = if several { lexicon.passages(text, reading, &spans) } else { Vec::new() };
        let about = |topic: String| {
            if passages.len() < 2 {
                return About { topic, passage: None };
            }
            let name = if named.contains(&topic.as_str()) { &topic } else { Topics::crop(&topic).unwrap_or(&topic) };
            let own = passages.iter().filter(|passage| named[passage.mentions.clone()].contains(&name));
            let own: Vec<&str> = own.map(|passage| passage.words).collect();
            About { passage: (!own.is_empty()).then(|| own.join("\n")), topic }
        };
        topics.into_iter().map(about).chain([About { topic: EVERY_POST.into(), passage: None }]).collect()
    }
}
