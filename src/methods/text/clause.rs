//! The grammar of one clause: what each word speaks of, and whether another turns it round.

use std::ops::Range;

use super::lexicon::{Hit, Mark, Marks, Role};

/// "Will not rise" is weaker than "will fall".
const NEGATED: f32 = -0.7;
const ENDED: f32 = -0.8;
/// A lighter word is a passing remark.
pub(super) const REMARK: f32 = 0.6;
/// How far the price follows itself, as a subject.
pub(super) const THE_PRICE: f32 = 1.0;

/// How far it follows the quantity of a crop.
const SUPPLY: f32 = -0.8;

/// How many tokens may lie between two words that go together.
struct Reach {
    subject: usize,
    negation: usize,
    ending: usize,
    ended: usize,
    relief: usize,
    goods: usize,
}

const ENGLISH: Reach = Reach { subject: 6, negation: 3, ending: 4, ended: 3, relief: 4, goods: 2 };
const CHINESE: Reach = Reach { subject: 5, negation: 2, ending: 1, ended: 2, relief: 5, goods: 3 };

pub(super) struct Clause<'a> {
    hits: Vec<&'a Hit>,
    pub chinese: bool,
    /// It sets one thing against another, which may stand between a subject and its verb: "库存比去年同期多".
    compares: bool,
    /// The subject of the clause before, of which that said nothing: "库存420万吨，创新高".
    inherited: Option<&'a Hit>,
    /// With those that only have marks, such as the names of crops.
    all: &'a [Hit],
    /// How the price follows a ban or duty on the trade that the sentence names.
    barrier: Option<f32>,
}

/// A word that points one way, taken with the words that it depends on.
pub(super) struct Statement<'a> {
    pub hit: &'a Hit,
    pub span: Range<usize>,
    pub weight: f32,
    /// None if the clause does not say what the word speaks of.
    subject: Option<&'a Hit>,
    pub of_exports: bool,
}

impl Statement<'_> {
    /// This is an amount of the very thing that the other says has moved.
    fn only_qualifies(&self, other: &Statement) -> bool {
        matches!(self.hit.role, Role::Amount(_) | Role::Quantity(_))
            && matches!(other.hit.role, Role::Move(weight) if weight.abs() > REMARK)
            && self.subject.zip(other.subject).is_some_and(|(own, other)| own.span == other.span)
    }

    /// How the price follows the subject.
    pub fn follows(&self) -> Option<f32> {
        self.subject.and_then(follows)
    }
}

fn follows(hit: &Hit) -> Option<f32> {
    if let Role::Subject(weight) = hit.role { Some(weight) } else { None }
}

fn cover(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// How the price follows a ban or a duty, given a sentence's marks.
pub(super) fn barrier(marks: Marks) -> Option<f32> {
    match (marks.has(Mark::Export), marks.has(Mark::Import)) {
        (true, _) => Some(SUPPLY),
        (_, true) => Some(-SUPPLY),
        _ => None,
    }
}

impl<'a> Clause<'a> {
    pub fn new(hits: &'a [Hit], chinese: bool, inherited: Option<&'a Hit>, barrier: Option<f32>) -> Clause<'a> {
        let mut kept: Vec<&Hit> = Vec::new();
        for (index, hit) in hits.iter().enumerate() {
            // In "demand is higher than supply", it is not supply that is high.
            let compared = |than: &Hit| than.marks.has(Mark::Than) && than.gap(hit) <= 1;
            if follows(hit).is_some() && !kept.is_empty() && hits[..index].last().is_some_and(compared) {
                continue;
            }
            let modifies = [Mark::Not, Mark::Ends, Mark::Ended, Mark::Relief].iter().any(|&mark| hit.marks.has(mark));
            if hit.role == Role::Nothing && !modifies {
                continue;
            }
            // "Crop prices" are prices.
            kept.pop_if(|last| follows(last).and(follows(hit)).is_some() && last.gap(hit) == 0);
            kept.push(hit);
        }
        Clause { hits: kept, chinese, compares: Marks::among(hits).has(Mark::Than), inherited, all: hits, barrier }
    }

    pub fn last_subject(&self) -> Option<&'a Hit> {
        self.hits.iter().copied().rfind(|hit| follows(hit).is_some())
    }

    fn reach(&self) -> &Reach {
        if self.chinese { &CHINESE } else { &ENGLISH }
    }

    pub fn statements(&self) -> Vec<Statement<'a>> {
        let mut statements: Vec<Statement> = Vec::new();
        // A word that turns another round says nothing more: "drought eases" is no fall.
        let mut spent = None;
        for index in 0..self.hits.len() {
            let Some(mut statement) = self.statement(index).filter(|_| spent != Some(index)) else { continue };
            if let Some((other, factor)) = self.modifier(index) {
                statement.weight *= factor;
                statement.span = cover(&statement.span, &self.hits[other].span);
                statements.pop_if(|last| last.hit.span == self.hits[other].span);
                spent = spent.max(Some(other));
            }
            statements.push(statement);
        }
        // In "the biggest fall in prices", "biggest" only says how far.
        for index in (0..statements.len()).rev() {
            if statements.iter().any(|other| statements[index].only_qualifies(other)) {
                statements.remove(index);
            }
        }
        statements
    }

    fn statement(&self, index: usize) -> Option<Statement<'a>> {
        let hit = self.hits[index];
        let alone = |weight| Statement {
            hit,
            span: hit.span.clone(),
            weight,
            subject: None,
            of_exports: hit.marks.has(Mark::Export),
        };
        let about = |weight: f32, subject: &'a Hit| {
            let follows = follows(subject).unwrap_or(SUPPLY);
            let quoted = follows != THE_PRICE && subject.gap(hit) <= 3;
            let span = if quoted { cover(&hit.span, &subject.span) } else { hit.span.clone() };
            Statement {
                hit,
                span,
                weight: weight * follows,
                subject: Some(subject),
                of_exports: subject.marks.has(Mark::Export),
            }
        };
        let statement = match (hit.role, self.barrier) {
            (Role::Price(weight) | Role::Fact(weight) | Role::Threat(weight) | Role::Slang(weight), _) => alone(weight),
            (Role::Move(weight), _) => match self.subject(index) {
                Some(subject) => about(weight, subject),
                // In "hikes the duty" it is no price that moves.
                None if self.is_beside_threat(index) => return None,
                None => alone(weight),
            },
            (Role::Amount(weight), _) => about(weight, self.subject(index)?),
            (Role::Quantity(weight), _) => about(weight, self.subject(index).or_else(|| self.goods_beside(hit))?),
            (Role::Barrier, Some(weight)) => Statement { of_exports: weight < 0.0, ..alone(weight) },
            (Role::Harm | Role::Barrier, _) => about(-1.0, self.victim(index)?),
            (Role::Steady, _) => self.subject(index).map_or(alone(0.0), |subject| about(0.0, subject)),
            _ => return None,
        };
        // "Duty on imports raised" is no rise in imports.
        let of_trade = |subject: &Hit| subject.marks.has(Mark::Export) || subject.marks.has(Mark::Import);
        let has_barrier =
            || self.hits.iter().skip(index.saturating_sub(3)).take(6).any(|other| other.role == Role::Barrier);
        (!(statement.subject.is_some_and(of_trade) && has_barrier())).then_some(statement)
    }

    fn is_threat(&self, hit: &Hit) -> bool {
        matches!(hit.role, Role::Threat(_)) || hit.role == Role::Barrier && self.barrier.is_some()
    }

    fn is_beside_threat(&self, index: usize) -> bool {
        let neighbours = &self.hits[index.saturating_sub(1)..self.hits.len().min(index + 2)];
        let reach = usize::from(!self.chinese);
        neighbours.iter().any(|other| self.is_threat(other) && other.gap(self.hits[index]) <= reach)
    }

    fn goods_beside(&self, hit: &Hit) -> Option<&'a Hit> {
        let goods = self.all.iter().filter(|goods| goods.role == Role::Nothing && goods.marks.has(Mark::Goods));
        goods.min_by_key(|goods| goods.gap(hit)).filter(|goods| goods.gap(hit) <= self.reach().goods)
    }

    fn subject_before(&self, index: usize, reach: usize) -> Option<&'a Hit> {
        let near = self.hits[..index].iter().rev().take_while(|other| other.gap(self.hits[index]) <= reach);
        near.copied().find(|other| follows(other).is_some())
    }

    fn subject_after(&self, index: usize, reach: usize) -> Option<&'a Hit> {
        let next = self.hits.get(index + 1).copied();
        next.filter(|other| follows(other).is_some() && other.gap(self.hits[index]) <= reach)
    }

    /// The subject after a verb, unless it has a verb of its own: "boosts onion prices", but "supply up prices fall".
    fn object(&self, index: usize, reach: usize) -> Option<&'a Hit> {
        let object = self.subject_after(index, reach)?;
        let moves = |next: &&&Hit| matches!(next.role, Role::Move(_) | Role::Steady) && next.gap(object) <= 1;
        self.hits.get(index + 2).filter(moves).is_none().then_some(object)
    }

    /// What a word speaks of: "weak demand", "a fall in arrivals", "the harvest is poor", "库存不多".
    fn subject(&self, index: usize) -> Option<&'a Hit> {
        let before = self.subject_before(index, self.reach().subject);
        if self.chinese {
            // A single character such as 大 is often part of a word that is not listed, so its subject must be close.
            return match self.hits[index].span.len() {
                _ if self.compares => {
                    self.subject_before(index, 2 * self.reach().subject).or_else(|| self.object(index, 0))
                }
                1 => self.object(index, 0).or_else(|| self.subject_before(index, 3)),
                _ => self.object(index, 0).or(before).or_else(|| self.object(index, 4)).or(self.inherited),
            };
        }
        let just_before = self.subject_before(index, 1);
        self.object(index, 0)
            .or(just_before.filter(|subject| follows(subject) == Some(THE_PRICE)))
            .or_else(|| self.object(index, 2))
            .or(just_before)
            .or_else(|| self.subject_after(index, 3))
            .or(before)
            .or_else(|| self.object(index, 4))
    }

    /// What is harmed: "rain hits the crop" or "supply hit". A price that hits something is not harmed.
    fn victim(&self, index: usize) -> Option<&'a Hit> {
        let victim = self.subject_after(index, 4).or_else(|| self.subject_before(index, 4));
        victim.or_else(|| self.goods_beside(self.hits[index])).filter(|victim| follows(victim) != Some(THE_PRICE))
    }

    /// The word that turns this one round, and by what factor.
    fn modifier(&self, index: usize) -> Option<(usize, f32)> {
        let reach = self.reach();
        let hit = self.hits[index];
        let is_threat = self.is_threat(hit);
        let other_than_subject = |other: &usize| follows(self.hits[*other]).is_none();
        let before = (0..index).rev().find(other_than_subject);
        let after = (index + 1..self.hits.len()).find(other_than_subject);
        let marked = |other: Option<usize>, mark, reach| {
            other.filter(|&other| self.hits[other].marks.has(mark) && self.hits[other].gap(hit) <= reach)
        };
        if let Some(negation) = marked(before, Mark::Not, reach.negation) {
            return Some((negation, NEGATED));
        }
        let relief = || {
            // "Drought eases", but "drought cuts yields".
            let intransitive = after.filter(|&verb| self.subject_after(verb, 3).is_none());
            marked(before, Mark::Relief, reach.relief).or(marked(intransitive, Mark::Relief, reach.relief))
        };
        let ending = marked(before, Mark::Ends, reach.ending)
            .or(marked(after, Mark::Ended, if is_threat { reach.relief } else { reach.ended }))
            .or_else(|| relief().filter(|_| is_threat))?;
        // "The drought has not eased" leaves the drought standing.
        let denied = ending.checked_sub(1).is_some_and(|word| self.hits[word].marks.has(Mark::Not));
        Some((ending, if denied { 1.0 } else { ENDED }))
    }
}
