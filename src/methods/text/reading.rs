//! Reads a text with the word list: what moved, which way, and whether that is the point of the sentence.

use std::ops::Range;

use super::lexicon::{Lexicon, Role};
use super::tokens::{Kind, Text};

/// Words that point one way: above zero, to a higher price.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub span: Range<usize>,
    pub weight: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub cues: Vec<Cue>,
    /// The first thing said is that the price stands still.
    pub steady: bool,
    /// How many tokens the first clause with a cue ends after.
    pub(super) lead: usize,
}

struct Hit {
    span: Range<usize>,
    role: Role,
}

/// English puts its point first, so each cue and clause counts for less than the one before.
const LATER: f32 = 0.7;
/// "Will not rise" is weaker than "will fall".
const NEGATED: f32 = -0.7;
const ENDED: f32 = -0.8;

impl Reading {
    /// Between -1 and 1. After "steady" the cues only say which way it leans.
    pub fn score(&self) -> f32 {
        let sum: f32 = self.cues.iter().fold(0.0, |sum, cue| sum + cue.weight);
        sum.tanh() * if self.steady { 0.09 } else { 1.0 }
    }
}

impl Lexicon {
    pub fn read(&self, text: &Text) -> Reading {
        let mut reading = Reading::default();
        let mut clause: Vec<Hit> = Vec::new();
        let (mut at, mut stress, mut sentence, mut aside) = (0, 1.0, 0, false);
        while let Some(token) = text.tokens.get(at) {
            let found = self.phrases.at(text, at).map(|(span, &role)| Hit { span, role });
            let role = found.as_ref().map(|hit| hit.role);
            let next = found.as_ref().map_or(at + 1, |hit| hit.span.end);
            if matches!(role, Some(Role::Link(_) | Role::But)) || matches!(token.kind, Kind::Pause | Kind::Stop) {
                stress = reading.close(text, &clause, stress, at);
                clause.clear();
            } else {
                clause.extend(found.filter(|hit| hit.role != Role::Ignore));
            }
            let said = reading.cues.len() > sentence;
            let opens = at == 0 || text.tokens[at - 1].kind == Kind::Stop;
            match (role, token.kind) {
                (_, Kind::Stop) => (stress, sentence, aside) = (1.0, reading.cues.len(), false),
                (Some(Role::Link(weight)), _) => (stress, aside) = (stress * weight, aside || opens),
                // What follows a leading "despite the rain," is the main clause.
                (_, Kind::Pause) if aside || !said || text.tokens[at - 1].kind == Kind::Han => {
                    (stress, aside) = (1.0, false)
                }
                (Some(Role::But), Kind::Han) => {
                    reading.cues[sentence..].iter_mut().for_each(|cue| cue.weight *= 0.4);
                    stress = 1.0;
                }
                _ => {}
            }
            at = next;
        }
        reading.close(text, &clause, stress, at);
        reading
    }
}

impl Reading {
    /// Adds the cues of a clause that ends at `end`, and gives the stress left for the next.
    fn close(&mut self, text: &Text, clause: &[Hit], mut stress: f32, end: usize) -> f32 {
        for (index, hit) in clause.iter().enumerate() {
            let chinese = text.tokens[hit.span.start].kind == Kind::Han;
            let subject = subject(clause, index, chinese);
            let about = |subject: &Hit| if let Role::Subject(sign) = subject.role { sign } else { 1.0 };
            let (mut weight, subject) = match (hit.role, subject) {
                (Role::Fact(weight), _) | (Role::Move(weight), None) => (weight, None),
                (Role::Move(weight) | Role::Amount(weight), Some(subject)) => (weight * about(subject), Some(subject)),
                (Role::Steady, _) => {
                    self.steady |= self.cues.is_empty() && subject.is_none_or(|subject| about(subject) == 1.0);
                    continue;
                }
                _ => continue,
            };
            let mut span = hit.span.clone();
            if let Some((modifier, factor)) = modifier(clause, index, chinese) {
                weight *= factor;
                span = cover(&span, &modifier.span);
            }
            if let Some(subject) = subject.filter(|subject| about(subject) != 1.0 && gap(subject, hit) <= 3) {
                span = cover(&span, &subject.span);
            }
            if weight != 0.0 {
                self.lead = if self.cues.is_empty() { end } else { self.lead };
                self.cues.push(Cue { span, weight: weight * stress });
                // A passing remark does not use up the stress that the point of the sentence deserves.
                stress *= if chinese || weight.abs() < 0.6 { 1.0 } else { LATER };
            }
        }
        stress
    }
}

fn gap(a: &Hit, b: &Hit) -> usize {
    a.span.start.max(b.span.start) - a.span.end.min(b.span.end)
}

fn cover(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// What the word at `index` speaks of: "weak demand", "a fall in arrivals", "the harvest is poor", "库存不多".
fn subject(clause: &[Hit], index: usize, chinese: bool) -> Option<&Hit> {
    let hit = &clause[index];
    let is_subject = |other: &&Hit| matches!(other.role, Role::Subject(_));
    let reach = if chinese { 4 } else { 6 };
    let before = clause[..index].iter().rev().take_while(|other| gap(other, hit) <= reach).find(is_subject);
    let after = |reach| clause.get(index + 1).filter(is_subject).filter(|other| gap(other, hit) <= reach);
    if chinese {
        before.or(after(0))
    } else {
        after(0).or(before.filter(|other| gap(other, hit) <= 1)).or(after(2)).or(before)
    }
}

/// A negation before the word at `index`, or a word such as "snaps" or "结束" that says it is over.
fn modifier(clause: &[Hit], index: usize, chinese: bool) -> Option<(&Hit, f32)> {
    let hit = &clause[index];
    let before = clause[..index].iter().rfind(|other| !matches!(other.role, Role::Subject(_)));
    let after = clause.get(index + 1).filter(|other| chinese && other.role == Role::Ends && gap(other, hit) <= 2);
    match before.map(|before| (before, before.role, gap(before, hit))) {
        Some((before, Role::Not, gap)) if gap <= if chinese { 2 } else { 3 } => Some((before, NEGATED)),
        Some((before, Role::Ends, gap)) if gap <= if chinese { 1 } else { 4 } => Some((before, ENDED)),
        _ => after.map(|after| (after, ENDED)),
    }
}
