use std::collections::BTreeSet;

use cropdesk::catalogue::Language;
use regex::Regex;

use crate::has_english_sentence;

/// Each message's id, and `id.short` for those that have that form.
fn ids(language: Language) -> BTreeSet<String> {
    let definition = Regex::new(r"(?m)^(?:(\w+)|\s+(\.short)) *=").unwrap();
    let mut message = "";
    let id = |found: regex::Captures<'static>| {
        message = found.get(1).map_or(message, |id| id.as_str());
        format!("{message}{}", found.get(2).map_or("", |short| short.as_str()))
    };
    definition.captures_iter(language.source()).map(id).collect()
}

/// What the Chinese messages say, without Fluent's own syntax.
pub fn chinese_text() -> String {
    let syntax = Regex::new(r"(?m)^#.*|^\w+ *=|^\s+\.short *=|\{ *\$?\w+ *(\}|->)|^\s*\*?\[\w+\]").unwrap();
    syntax.replace_all(Language::Zh.source(), "·").into()
}

#[test]
fn every_message_is_in_the_chinese_catalogue() {
    let missing: Vec<_> = ids(Language::En).difference(&ids(Language::Zh)).cloned().collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn no_chinese_message_is_an_english_sentence() {
    let text = chinese_text();
    let english: Vec<_> = text.lines().filter(|line| has_english_sentence(line)).collect();
    assert!(english.is_empty(), "{english:#?}");
}
