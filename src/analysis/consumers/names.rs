//! Naming segments by what sets them apart, and keeping the names when new rows arrive.

use super::{Kind, Report, Segment, Trait, Variable};
use crate::market::consumers::headers::Hint;
use crate::market::consumers::{Role, Summed};
use crate::methods::gsom::Overlap;

/// A name grows to this many characters, unless it needs more to differ from another.
const LONGEST: usize = 46;

/// Words that may be shared, around a subject: "high" "Milk", or "Freshness" ": agree".
#[derive(Clone, PartialEq)]
struct Phrase {
    before: &'static str,
    subject: String,
    after: String,
}

fn alone(subject: &str) -> Phrase {
    Phrase { before: "", subject: subject.into(), after: String::new() }
}

fn phrase(found: &Trait, variable: &Variable) -> Option<Phrase> {
    let higher = found.difference > 0.0;
    let either = |high: &'static str, low: &'static str| if higher { high } else { low };
    let about = |before| Phrase { before, ..alone(&variable.label()) };
    let name = variable.name.as_str();
    let middling = 2.0 * found.value.round() + 1.0 == variable.levels.len() as f64;
    Some(match (variable.kind, &found.answer) {
        (_, Some(_)) if !higher || found.value < 0.5 => return None,
        // "Student" speaks for itself, and "2" or "Other" does not.
        (_, Some(answer)) if answer.chars().filter(|c| c.is_alphabetic()).count() >= 4 && answer != "Other" => {
            alone(answer)
        }
        (_, Some(answer)) => alone(&format!("{} {answer}", variable.label())),
        (Kind::YesNo, _) if higher => about(if found.value >= 0.6 { "" } else { "more " }),
        (Kind::YesNo, _) => about(if found.value <= 0.15 { "no " } else { "less " }),
        _ if variable.summed == Some(Summed::Total) => return None,
        _ if variable.summed == Some(Summed::Visits) => alone(either("frequent", "occasional")),
        _ if variable.summed == Some(Summed::Recency) => alone(either("lapsed", "recent")),
        _ if variable.role == Role::Income => alone(either("higher income", "lower income")),
        _ if Hint::Age.within(name) => alone(either("older", "younger")),
        _ if Hint::Birth.within(name) => alone(either("younger", "older")),
        (Kind::Scale, _) if variable.nearest(found.value) != variable.nearest(found.average) && !middling => {
            Phrase { after: format!(": {}", variable.nearest(found.value).to_lowercase()), ..about("") }
        }
        (Kind::Date, _) => about(either("later ", "earlier ")),
        (Kind::Number, _) if !higher && found.average < 5.0 && (0.0..0.15 * found.average).contains(&found.value) => {
            about("no ")
        }
        _ => about(either("high ", "low ")),
    })
}

fn phrases(report: &Report, segment: &Segment) -> Vec<Phrase> {
    let spends = |found: &&Trait| report.variable(&found.column).role == Role::Spending;
    let spending: Vec<&Trait> = segment.profile.iter().filter(spends).collect();
    let leaning = spending.iter().map(|found| found.difference).sum::<f64>() / spending.len() as f64;
    let size = match segment.spending_share.map(|share| share / segment.share) {
        Some(1.3..) if leaning > 0.3 => Some("big buyers"),
        Some(..0.65) if leaning < -0.3 => Some("light buyers"),
        _ => None,
    };
    // Once the size is said, buying more or less of one thing is no news if they do so of everything.
    let uniform = size.is_some() && spending.iter().all(|found| found.difference * leaning > 0.0);
    let said = |found: &Trait| {
        uniform && found.difference * leaning > 0.0 && (spends(&found) || Hint::Buying.within(&found.column))
    };
    let mut traits: Vec<(&Trait, &Variable)> =
        segment.profile.iter().map(|found| (found, report.variable(&found.column))).collect();
    traits.retain(|(found, variable)| variable.mapped && found.difference.abs() >= 0.25);
    // What a segment does is easier to act on than what it does not.
    let force = |found: &Trait| found.difference.abs() * if found.difference > 0.0 { 1.0 } else { 0.8 };
    traits.sort_by(|a, b| said(a.0).cmp(&said(b.0)).then(force(b.0).total_cmp(&force(a.0))));
    let strongest = traits.first().map_or(0.0, |(found, _)| force(found));
    let telling = traits.iter().filter(|(found, _)| force(found) >= 0.4 * strongest);
    let mut phrases: Vec<Phrase> = size.map(alone).into_iter().collect();
    for phrase in telling.filter_map(|(found, variable)| phrase(found, variable)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases
}

fn sentence(phrases: &[Phrase]) -> String {
    let mut parts: Vec<Phrase> = Vec::new();
    for phrase in phrases {
        let shares = |part: &&mut Phrase| (part.before, &part.after) == (phrase.before, &phrase.after);
        // "No tea and milk" could be read as having milk.
        match parts.iter_mut().find(shares).filter(|part| !["", "no "].contains(&part.before) || !part.after.is_empty())
        {
            Some(part) => {
                part.subject = format!(
                    "{} and {}",
                    part.subject.replacen(
                        " and ",
                        ", ",
                        usize::from(phrases.iter().all(|own| own.subject != part.subject))
                    ),
                    phrase.subject
                )
            }
            None => parts.push(phrase.clone()),
        }
    }
    let parts: Vec<String> =
        parts.iter().map(|part| format!("{}{}{}", part.before, part.subject, part.after)).collect();
    let text = if parts.is_empty() { "near the average".into() } else { parts.join(", ") };
    crate::market::words::capitalised(&text)
}

/// Gives each segment a name and a number. `earlier` pairs the segments of the last study with how the same rows
/// fall among those and among these; a segment that is mostly the same people keeps what it had.
pub(super) fn name_all(report: &mut Report, earlier: Option<(&[Segment], Overlap)>) {
    if let [only] = &mut report.segments[..] {
        (only.number, only.name) = (1, "Everyone".into());
        return;
    }
    if let Some((old, overlap)) = earlier {
        let mut pairs: Vec<(usize, (usize, f64))> =
            (0..report.segments.len()).map(|at| (at, overlap.likest(at))).collect();
        pairs.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        for (at, (was, _)) in pairs.into_iter().filter(|(_, (_, alike))| *alike >= 0.4) {
            if report.segments.iter().all(|segment| segment.number != old[was].number) {
                (report.segments[at].number, report.segments[at].name) = (old[was].number, old[was].name.clone());
            }
        }
    }
    for at in 0..report.segments.len() {
        if report.segments[at].number != 0 {
            continue;
        }
        let number = (1..).find(|&number| report.segments.iter().all(|segment| segment.number != number)).unwrap_or(0);
        let phrases = phrases(report, &report.segments[at]);
        let (mut used, mut spare) = (Vec::new(), Vec::new());
        for (rank, phrase) in phrases.into_iter().enumerate() {
            used.push(phrase);
            if rank > 0 && (rank > 4 || used.len() > 3 || sentence(&used).chars().count() > LONGEST) {
                spare.extend(used.pop());
            }
        }
        let longer = (0..=spare.len().min(2)).map(|more| sentence(&[&used[..], &spare[..more]].concat()));
        let mut names = longer.chain([format!("{} ({number})", sentence(&used))]);
        let name = names.find(|name| report.segments.iter().all(|segment| segment.name != *name));
        report.segments[at].name = name.unwrap_or_default();
        report.segments[at].number = number;
    }
}
