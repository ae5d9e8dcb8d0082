//! Naming a segment for what its members do.

use serde::{Deserialize, Serialize};

use super::{Kind, Report, Segment, Trait, Variable};
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Role, Summed};

/// A name grows to about this many characters, unless it needs more to differ from another.
const LONGEST: usize = 46;
const MOST_MARKS: usize = 3;
/// Differences from everyone, in standard deviations: to earn a place in a name, and to keep it.
const EARNS: f64 = 0.25;
const KEEPS: f64 = 0.15;
/// A mark is left out if it is weaker than this share of the strongest.
const WEAKEST: f64 = 0.4;
/// What people buy is easier to act on than who they are.
const BUYING_WEIGHT: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Name {
    /// The one segment of a table that has no others.
    Everyone,
    Given(String),
    /// With a number, if the marks alone are another segment's too.
    Made(Vec<Mark>, Option<usize>),
}

/// One thing that sets a segment apart. Each text is in the table's own words. The roster stores these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    BigBuyers,
    LightBuyers,
    Frequent,
    Occasional,
    Lapsed,
    Recent,
    HigherIncome,
    LowerIncome,
    Older,
    Younger,
    Buys(String),
    /// An answer or a statement that speaks for itself: "Student", "Wants variety".
    Is(String),
    /// A yes that is common here, though not the rule.
    Often(String),
    Answers {
        question: String,
        answer: String,
    },
    High(String),
    Low(String),
    Later(String),
    Earlier(String),
}

impl Mark {
    /// The column or answer that it is about, if it names just one.
    pub fn subject(&self) -> Option<&str> {
        use Mark::*;
        match self {
            Buys(text) | Is(text) | Often(text) | High(text) | Low(text) | Later(text) | Earlier(text) => Some(text),
            _ => None,
        }
    }

    /// About as many characters as it takes in a name.
    fn length(&self) -> usize {
        match (self, self.subject()) {
            (Mark::Answers { question, answer }, _) => question.chars().count() + answer.chars().count() + 4,
            (Mark::Is(text), _) => text.chars().count() + 2,
            (_, Some(subject)) => subject.chars().count() + 6,
            (_, None) => 12,
        }
    }
}

/// A mark, and how strongly it sets the segment apart.
struct Candidate {
    mark: Mark,
    force: f64,
    /// It says what the members lack, which serves only where nothing else does.
    lack: bool,
}

fn is_goods(variable: &Variable) -> bool {
    let amount = [Hint::Spending, Hint::Quantity].iter().any(|hint| hint.within(&variable.name));
    variable.summed == Some(Summed::Product)
        || variable.kind == Kind::Number && (variable.role == Role::Spending || amount)
}

/// "Organic" for "Organic spend". None for "Total spent", which names no goods.
fn goods(variable: &Variable) -> Option<String> {
    let label = variable.label();
    if variable.summed == Some(Summed::Product) {
        return Some(label);
    }
    let about_money = |word: &&str| [Hint::Spending, Hint::Total, Hint::Filler].iter().any(|hint| hint.covers(word));
    let words = headers::words(&label);
    let last = words.iter().rposition(|word| !about_money(word))?;
    let first = words.iter().position(|word| !about_money(word))?;
    Some(if last + 1 - first == words.len() { label.clone() } else { words[first..=last].join(" ") })
}

/// The option of a "tick all that apply" column, which says more than its question.
fn subject(variable: &Variable) -> String {
    let label = variable.label();
    [": ", " - ", "/"].iter().find_map(|mark| label.rsplit_once(mark)).map_or(&*label, |(_, option)| option).into()
}

fn answer_mark(found: &Trait, variable: &Variable, answer: &str) -> Option<Mark> {
    // "Student" speaks for itself, and "2" or "Other" does not.
    let speaks = answer.len() >= 4 && answer.contains(char::is_alphabetic) && !Hint::Filler.covers(answer);
    let mark = match speaks {
        true => Mark::Is(answer.into()),
        false => Mark::Answers { question: variable.label(), answer: answer.into() },
    };
    (found.difference > 0.0 && found.value >= 0.5).then_some(mark)
}

fn scale_mark(found: &Trait, variable: &Variable) -> Option<Mark> {
    let middle = (variable.levels.len() - 1) as f64 / 2.0;
    let leans = (found.value.round() - middle) * found.difference > 0.0;
    let answer = variable.nearest(found.value);
    leans.then(|| match found.difference > 0.0 && super::answers::affirms(answer) {
        true => Mark::Is(variable.label()),
        false => Mark::Answers { question: variable.label(), answer: answer.to_lowercase() },
    })
}

fn candidate(found: &Trait, variable: &Variable) -> Option<Candidate> {
    let higher = found.difference > 0.0;
    let with = |mark: Mark, lack: bool| Some(Candidate { mark, force: found.difference.abs(), lack });
    let either = |high: Mark, low: Mark| with(if higher { high } else { low }, false);
    match (variable.kind, variable.summed, &found.answer) {
        (.., Some(answer)) => with(answer_mark(found, variable, answer)?, false),
        (_, Some(Summed::Total), _) => None,
        (_, Some(Summed::Visits), _) => either(Mark::Frequent, Mark::Occasional),
        (_, Some(Summed::Recency), _) => either(Mark::Lapsed, Mark::Recent),
        _ if is_goods(variable) => {
            let mark = Mark::Buys(goods(variable).filter(|_| higher)?);
            Some(Candidate { mark, force: BUYING_WEIGHT * found.difference, lack: false })
        }
        (Kind::YesNo, ..) if !higher => None,
        (Kind::YesNo, ..) if found.value >= 0.6 => with(Mark::Is(subject(variable)), false),
        (Kind::YesNo, ..) => with(Mark::Often(subject(variable)), false),
        _ if variable.role == Role::Income => either(Mark::HigherIncome, Mark::LowerIncome),
        _ if Hint::Age.within(&variable.name) => either(Mark::Older, Mark::Younger),
        _ if Hint::Birth.within(&variable.name) => either(Mark::Younger, Mark::Older),
        (Kind::Scale, ..) => with(scale_mark(found, variable)?, !higher),
        (Kind::Date, ..) => either(Mark::Later(variable.label()), Mark::Earlier(variable.label())),
        _ if higher => with(Mark::High(variable.label()), false),
        _ => with(Mark::Low(variable.label()), true),
    }
}

/// Big or light buyers, if their share of spending says so and it is not the doing of one kind of goods.
fn size(report: &Report, segment: &Segment) -> Option<Mark> {
    let spending = segment.profile.iter().filter(|found| report.variable(&found.column).role == Role::Spending);
    let differences: Vec<f64> = spending.map(|found| found.difference).collect();
    let leaning = crate::methods::stats::mean(&differences);
    match segment.spending_share? / segment.share {
        1.3.. if leaning > 0.3 => Some(Mark::BigBuyers),
        ..0.65 if leaning < -0.3 => Some(Mark::LightBuyers),
        _ => None,
    }
}

/// Every mark that differs by at least `least`: the strongest first, and what the members lack last.
fn candidates(report: &Report, segment: &Segment, least: f64) -> Vec<Candidate> {
    let traits = segment.profile.iter().map(|found| (found, report.variable(&found.column)));
    let telling = traits.filter(|(found, variable)| variable.mapped && found.difference.abs() >= least);
    let mut found: Vec<Candidate> = telling.filter_map(|(found, variable)| candidate(found, variable)).collect();
    found.sort_by(|a, b| a.lack.cmp(&b.lack).then(b.force.total_cmp(&a.force)));
    let force = found.first().map_or(0.0, |first| first.force);
    let size = size(report, segment).map(|mark| Candidate { mark, force, lack: false });
    size.into_iter().chain(found).collect()
}

/// The marks that make a short name, and those that could lengthen it.
fn choose(candidates: Vec<Candidate>) -> (Vec<Mark>, Vec<Mark>) {
    let strongest = candidates.first().map_or(0.0, |first| first.force);
    let lacks_only = candidates.iter().all(|candidate| candidate.lack);
    let mut used: Vec<Mark> = Vec::new();
    let mut spare = Vec::new();
    for Candidate { mark, force, lack } in candidates {
        if used.contains(&mark) || spare.contains(&mark) {
            continue;
        }
        let length: usize = used.iter().chain([&mark]).map(Mark::length).sum();
        let fits = used.len() < MOST_MARKS && length <= LONGEST && force >= WEAKEST * strongest;
        if used.is_empty() || fits && (!lack || lacks_only) { used.push(mark) } else { spare.push(mark) }
    }
    (used, spare)
}

/// Names every segment. `kept` has the marks that each had before, which stay for as long as any is true of it.
pub(super) fn name_all(report: &mut Report, kept: &[Option<&[Mark]>]) {
    let still_true = |(segment, kept): (&Segment, &Option<&[Mark]>)| {
        let now = candidates(report, segment, KEEPS);
        let holds = |mark: &Mark| now.iter().any(|candidate| candidate.mark == *mark);
        kept.filter(|marks| marks.iter().any(holds)).map(<[Mark]>::to_vec)
    };
    let mut all: Vec<Option<Vec<Mark>>> = report.segments.iter().zip(kept).map(still_true).collect();
    for at in 0..all.len() {
        let marks = all[at].take().unwrap_or_else(|| {
            let (used, spare) = choose(candidates(report, &report.segments[at], EARNS));
            let mut longer = (0..=spare.len().min(2)).map(|more| [&used[..], &spare[..more]].concat());
            longer.find(|marks| all.iter().flatten().all(|other| other != marks)).unwrap_or_else(|| used.clone())
        });
        let repeated = all[..at].iter().flatten().any(|other| *other == marks);
        let segment = &mut report.segments[at];
        segment.name = Name::Made(marks.clone(), repeated.then_some(segment.number));
        segment.marks.clone_from(&marks);
        all[at] = Some(marks);
    }
}
