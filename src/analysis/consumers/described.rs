//! Finding the segment that a stored description means.
//!
//! Version 0.1 stored a user's name for a segment under the English description that it had made, such as
//! "Big buyers, high Organic spend, Online". Such a description is read back as claims about columns. The segment that
//! bears them out best takes it as its key, and is known by its members from then on.

use super::identity::GivenNames;
use super::{Kind, Report, Segment, Trait, Variable};
use crate::market::consumers::headers::Hint;
use crate::market::consumers::{Role, Summed};

/// Parts a finer map's description from those of the segments around it.
const WITHIN: &str = " > ";
/// A claim holds from this many standard deviations.
const HOLDS: f64 = 0.1;
/// Stands either side of a label's number while a description is taken apart, since labels may hold commas.
const LABEL: char = '\u{1}';
const DIRECTIONS: [(&str, f64); 7] = [
    ("high ", 1.0),
    ("more ", 1.0),
    ("later ", 1.0),
    ("low ", -1.0),
    ("less ", -1.0),
    ("no ", -1.0),
    ("earlier ", -1.0),
];

pub(super) fn adopt<'a>(report: &mut Report, keys: impl Iterator<Item = &'a String>, given: &GivenNames) {
    let mut all = Vec::new();
    for key in keys {
        let levels: Vec<&str> = key.split(WITHIN).collect();
        let Some((description, outer)) = levels.split_last() else { continue };
        let around = |(outer, parent): (&&str, &super::Parent)| parent.aliases.iter().any(|alias| alias == outer);
        if outer.len() == report.within.len() && outer.iter().zip(&report.within).all(around) {
            all.extend(fits(description, report).map(|(at, fit)| (at, fit, key)));
        }
    }
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (at, _, key) in all {
        if !given.contains_key(&report.segments[at].key) && report.segments.iter().all(|segment| segment.key != *key) {
            report.segments[at].key.clone_from(key);
        }
    }
}

/// The names and descriptions of one segment with which the keys of finer segments begin.
pub(super) fn aliases(report: &Report, segment: usize, given: &GivenNames) -> Vec<String> {
    let outer = given.keys().filter_map(|key| key.rsplit_once(WITHIN)?.0.split(WITHIN).nth(report.within.len()));
    let described = outer
        .filter(|outer| fits(outer, report).max_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|(at, _)| at == segment));
    described.map(String::from).chain(given.get(&report.segments[segment].key).cloned()).collect()
}

/// The place of each segment that bears a description out, and how well.
fn fits(description: &str, report: &Report) -> impl Iterator<Item = (usize, f64)> {
    let fit = move |(at, segment): (usize, &Segment)| {
        let claims = claims(description, report, segment);
        (!claims.is_empty() && claims.iter().all(|&claim| claim >= HOLDS)).then(|| (at, claims.iter().sum::<f64>()))
    };
    report.segments.iter().enumerate().filter_map(fit)
}

/// How far the segment lies in the direction of each claim.
fn claims(description: &str, report: &Report, segment: &Segment) -> Vec<f64> {
    let mut labels: Vec<(String, &Trait, &Variable)> = Vec::new();
    for found in &segment.profile {
        let variable = report.variable(&found.column);
        let texts = match &found.answer {
            Some(answer) => vec![format!("{} {answer}", variable.label()), answer.clone()],
            None => vec![variable.label()],
        };
        labels.extend(texts.iter().filter(|_| variable.mapped).map(|text| (text.to_lowercase(), found, variable)));
    }
    labels.sort_by(|a, b| b.0.len().cmp(&a.0.len()).then(b.1.difference.total_cmp(&a.1.difference)));

    let mut text = description.to_lowercase();
    let mut claims = Vec::new();
    for (word, claim) in stock_claims(report, segment) {
        if !labels.iter().any(|label| label.0.contains(word)) && take_word(&mut text, word, "") {
            claims.push(claim);
        }
    }
    for (at, (label, ..)) in labels.iter().enumerate() {
        take_word(&mut text, label, &format!("{LABEL}{at}{LABEL}"));
    }
    let mut direction = None;
    for part in text.split(", ") {
        // In "high milk, fruit and wine" the first word governs all three.
        let carried = direction.filter(|_| part.contains(" and "));
        direction = DIRECTIONS.iter().find(|(word, _)| part.starts_with(word)).map(|&(_, sign)| sign).or(carried);
        let (subjects, level) = part.split_once(": ").unwrap_or((part, ""));
        let numbered = subjects.split(LABEL).skip(1).step_by(2).filter_map(|at| labels.get(at.parse::<usize>().ok()?));
        for (_, found, variable) in numbered {
            let step = variable.levels.iter().position(|own| own.to_lowercase() == level);
            let said = step.map(|step| (step as f64 - found.average).signum());
            let plain = (found.answer.is_some() || variable.kind == Kind::YesNo).then_some(1.0);
            claims.extend(said.or(direction).or(plain).map(|sign| sign * found.difference));
        }
    }
    claims
}

/// The words that named no column, each with how far it is true of the segment.
fn stock_claims(report: &Report, segment: &Segment) -> Vec<(&'static str, f64)> {
    let mut pairs =
        Vec::from_iter(segment.spending_share.map(|own| ("big buyers", "light buyers", (own / segment.share).ln())));
    for found in &segment.profile {
        let variable = report.variable(&found.column);
        let (more, less) = match variable.summed {
            _ if !variable.mapped => continue,
            Some(Summed::Visits) => ("frequent", "occasional"),
            Some(Summed::Recency) => ("lapsed", "recent"),
            _ if variable.role == Role::Income => ("higher income", "lower income"),
            _ if Hint::Age.within(&variable.name) => ("older", "younger"),
            _ if Hint::Birth.within(&variable.name) => ("younger", "older"),
            _ => continue,
        };
        pairs.push((more, less, found.difference));
    }
    pairs.into_iter().flat_map(|(more, less, difference)| [(more, difference), (less, -difference)]).collect()
}

/// Replaces the first `word` that stands whole.
fn take_word(text: &mut String, word: &str, with: &str) -> bool {
    let joins = |c: char| c.is_alphanumeric() || c == LABEL;
    let whole = |&at: &usize| !text[..at].ends_with(joins) && !text[at + word.len()..].starts_with(joins);
    let Some(at) = text.match_indices(word).map(|(at, _)| at).find(whole) else { return false };
    text.replace_range(at..at + word.len(), with);
    true
}
