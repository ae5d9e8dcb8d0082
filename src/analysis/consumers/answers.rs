//! Putting worded answers in order: scales such as "strongly agree", and bands such as "10,001 to 25,000".

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::market::fold;

#[derive(Deserialize)]
struct Lists {
    scales: Vec<Vec<String>>,
    declined: Vec<String>,
    affirming: Vec<String>,
    below: Vec<String>,
    above: Vec<String>,
    nothing: Vec<String>,
    multiples: BTreeMap<String, f64>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let text = include_str!("../../../data/consumers/answers.toml");
    let mut lists: Lists = toml::from_str(text).expect("the built-in word lists are valid");
    let bared = |step: &str| step.split('|').map(bare).collect::<Vec<_>>().join("|");
    lists
        .scales
        .iter_mut()
        .flatten()
        .chain(&mut lists.declined)
        .chain(&mut lists.affirming)
        .for_each(|step| *step = bared(step));
    lists
});

/// Digits, perhaps in groups, and the letters that follow them.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"([0-9]{1,3}(?:(?:,[0-9]{2})*[,. '][0-9]{3})+(?-u:\b)|[0-9]+(?:[.,][0-9]+)?) ?([a-z]+|[千万])?")
        .expect("a valid pattern")
});

fn bare(answer: &str) -> String {
    fold(answer).chars().filter(|c| !c.is_ascii_punctuation() && *c != '’').collect()
}

pub(super) fn declined(answer: &str) -> bool {
    LISTS.declined.contains(&bare(answer))
}

/// Whether an answer says that its question, a statement, is true.
pub(super) fn affirms(answer: &str) -> bool {
    LISTS.affirming.contains(&bare(answer))
}

/// Each answer's step, if one scale has them all, and whether that scale is yes and no.
pub(super) fn scale(answers: &[&str]) -> Option<(Vec<f64>, bool)> {
    let answers: Vec<String> = answers.iter().map(|answer| bare(answer)).collect();
    let steps = |scale: &[String]| -> Option<Vec<f64>> {
        let step = |answer: &String| scale.iter().position(|step| step.split('|').any(|word| word == answer));
        answers.iter().map(|answer| step(answer).map(|step| step as f64)).collect()
    };
    LISTS.scales.iter().enumerate().find_map(|(at, scale)| Some((steps(scale)?, at == 0)))
}

/// A typical amount for each answer, if all are bands.
pub(super) fn bands(answers: &[&str]) -> Option<Vec<f64>> {
    let read: Vec<(f64, bool)> = answers.iter().map(|answer| band(answer)).collect::<Option<_>>()?;
    // "Store 1" and "Store 2" hold numbers too, and have no order.
    let sure = read.iter().filter(|&&(amount, sure)| sure && amount > 0.0).count();
    (sure > 0 && sure >= read.iter().filter(|&&(amount, sure)| !sure && amount > 0.0).count())
        .then(|| read.iter().map(|&(amount, _)| amount).collect())
}

/// The amount, and whether the answer is surely one.
fn band(answer: &str) -> Option<(f64, bool)> {
    let answer = answer.to_lowercase();
    let mut amounts: Vec<(f64, Option<f64>)> = Vec::new();
    for found in AMOUNT.captures_iter(&answer) {
        let digits = &found[1];
        let grouped = digits.rsplit([',', '.', ' ', '\'']).next().is_some_and(|last| last.len() == 3);
        let plain = if grouped { digits.replace([',', '.', ' ', '\''], "") } else { digits.replace(',', ".") };
        amounts.push((plain.parse().ok()?, found.get(2).and_then(|word| LISTS.multiples.get(word.as_str()).copied())));
    }
    let says = |words: &[String]| words.iter().any(|word| answer.contains(word.as_str()));
    match amounts[..] {
        [] => {
            let first = answer.split(' ').next()?;
            let nothing = |word: &String| first == word || !word.is_ascii() && first.starts_with(word.as_str());
            LISTS.nothing.iter().any(nothing).then_some((0.0, false))
        }
        [(amount, times)] => {
            let amount = amount * times.unwrap_or(1.0);
            Some(match () {
                _ if says(&LISTS.below) => (amount * 0.75, true),
                _ if says(&LISTS.above) => (amount * 1.25, true),
                _ => (amount, !answer.starts_with(char::is_alphabetic)),
            })
        }
        // In "10-20k" the multiple belongs to both ends.
        [.., (low, first), (high, last)] => {
            let first = first.or(last.filter(|_| low < high));
            Some(((low * first.unwrap_or(1.0) + high * last.unwrap_or(1.0)) / 2.0, true))
        }
    }
}
