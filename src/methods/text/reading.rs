//! Reads a text with the word list: what moved, which way, and whether that is the point of the text.

use std::ops::Range;

use super::clause::{Clause, REMARK, Statement, THE_PRICE, barrier};
use super::figures::Sentence;
use super::lexicon::{Hit, Lexicon, MOST_TOKENS, Mark, Marks, Role};
use super::tokens::{Kind, Text};

/// English puts its point first, so each cue counts for less than the one before.
const LATER: f32 = 0.7;
/// What is left of a reason beside a stated price, and in Chinese of all that comes before "but".
const OUTWEIGHED: f32 = 0.4;
const FAINT: f32 = 0.3;
/// Keeps the score of a text that takes no side below any classifier's threshold, and its sign.
const MUTED: f32 = 0.09;
/// A post of so few words, such as "going up", can only be about the price.
const TERSE: usize = 4;
const MOOD: f32 = 0.5;
/// In characters. A longer run without punctuation says more than its question.
const LONGEST_QUESTION: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Force {
    /// Says where the price is going.
    Price,
    /// Says that the price stands still.
    Steady,
    /// Supply, demand, weather or policy, from which a move may follow.
    Driver,
    /// The talk of share forums.
    Slang,
    /// A word that may be about anything, or one in a question.
    Faint,
}

/// Words that point one way: above zero, to a higher price.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cue {
    pub span: Range<usize>,
    pub weight: f32,
    pub force: Force,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(super) cues: Vec<Cue>,
    /// The text takes no side, whatever its cues: the price stands still, or it is about something else.
    muted: bool,
    /// How many tokens the first clause with a cue ends after.
    pub(super) lead: usize,
    /// It tells of prices or of what moves them, if only by giving today's.
    pub(super) is_news: bool,
    /// It is about a company that bears a fruit's name.
    pub of_company: bool,
}

impl Reading {
    /// Between -1 and 1.
    pub fn score(&self) -> f32 {
        let sum = self.cues.iter().fold(0.0, |sum, cue| sum + cue.weight);
        sum.tanh() * if self.muted { MUTED } else { 1.0 }
    }
}

struct Reader<'a> {
    text: &'a Text<'a>,
    /// Of the whole text.
    marks: Marks,
    /// Some word ties the text to a market, so that "high" or "weak" may be about one.
    of_market: bool,
    /// Some word ties it to farming, where the slang of share forums means other things.
    of_farming: bool,
    reading: Reading,
}

/// What the rest of its sentence makes of a clause.
#[derive(Default)]
struct Context {
    /// It tells of yesterday, and a later clause of today.
    outdated: bool,
    asks: bool,
    /// Where the sentence last names an importer.
    last_importer: usize,
}

impl Lexicon {
    pub fn read(&self, text: &Text) -> Reading {
        let hits = self.hits(text);
        let marks = Marks::among(&hits);
        let of_market = marks.has(Mark::Market)
            || text.source.contains('%')
            || hits.iter().any(|hit| hit.role == Role::Subject(THE_PRICE));
        let of_farming = marks.has(Mark::Farm) || hits.iter().any(|hit| matches!(hit.role, Role::Threat(_)));
        let mut reader = Reader { text, marks, of_market, of_farming, reading: Reading::default() };
        let mut start = 0;
        for hits in hits.split_inclusive(|hit| hit.role == Role::Stop) {
            let stop = hits.last().filter(|hit| hit.role == Role::Stop);
            let end = stop.map_or(text.tokens.len().min(MOST_TOKENS), |stop| stop.span.end);
            reader.read_sentence(&Sentence { text, span: start..end, hits });
            start = end;
        }
        reader.finish(&hits)
    }
}

impl Reader<'_> {
    fn is_chinese(&self, hit: &Hit) -> bool {
        self.text.tokens[hit.span.start].kind == Kind::Han
    }

    fn read_sentence(&mut self, sentence: &Sentence) {
        let figures = sentence.figures();
        let quotes_price = figures.iter().any(|figure| figure.money);
        self.of_market |= quotes_price;
        self.reading.is_news |= quotes_price && self.marks.has(Mark::Now) && self.marks.has(Mark::Goods);

        let first = self.reading.cues.len();
        let says_how = sentence.hits.iter().any(|hit| matches!(hit.role, Role::Move(weight) if weight.abs() >= 1.0));
        // In "up Rs 10 from Rs 40" the figures would mislead, and the word is enough.
        match sentence.implied(&figures).filter(|_| !says_how) {
            Some(hit) if matches!(hit.role, Role::Move(_)) => {
                let mut hits = sentence.hits.to_vec();
                // It is said of the subject, which "from" would put in another clause.
                let is_its_subject =
                    |other: &Hit| matches!(other.role, Role::Subject(_)) && other.span.start < hit.span.start;
                hits.insert(hits.iter().rposition(is_its_subject).map_or(0, |subject| subject + 1), hit);
                self.read_clauses(&Sentence { text: self.text, span: sentence.span.clone(), hits: &hits });
            }
            Some(hit) => {
                self.read_clause(&Clause::new(&[hit], false, None, None), &Context::default(), 1.0);
                self.read_clauses(sentence);
            }
            None => self.read_clauses(sentence),
        }

        let asks = self.is_question(sentence);
        let cues = &mut self.reading.cues[first..];
        let states_price = cues.iter().any(|cue| cue.force == Force::Price && cue.weight.abs() >= OUTWEIGHED);
        for cue in cues {
            if states_price && cue.force == Force::Driver {
                cue.weight *= OUTWEIGHED;
            }
            if asks {
                cue.force = Force::Faint;
            }
        }
    }

    /// One that may be answered yes or no. "Why are onions so dear?" says that they are.
    fn is_question(&self, sentence: &Sentence) -> bool {
        let opens_so =
            sentence.hits.first().is_some_and(|hit| hit.marks.has(Mark::Asks) && hit.span.start == sentence.span.start);
        opens_so && self.text.spelling(sentence.span.end - 1..sentence.span.end) == "?"
    }

    fn read_clauses(&mut self, sentence: &Sentence) {
        let first = self.reading.cues.len();
        let last = |mark| sentence.hits.iter().rfind(|hit| hit.marks.has(mark)).map_or(0, |hit| hit.span.start);
        let last_now = last(Mark::Now);
        let last_importer = last(Mark::Importer);
        let barrier = barrier(Marks::among(sentence.hits));
        let mut stress = 1.0;
        let mut aside = false;
        let mut inherited = None;
        for hits in sentence.hits.split_inclusive(Hit::divides) {
            let divider = hits.last().filter(|hit| hit.divides());
            let hits = &hits[..hits.len() - usize::from(divider.is_some())];
            let end = divider.map_or(sentence.span.end, |divider| divider.span.start);
            let marks = Marks::among(hits);
            let clause = Clause::new(hits, hits.iter().any(|hit| self.is_chinese(hit)), inherited, barrier);
            let context = Context {
                outdated: marks.has(Mark::Earlier) && !marks.has(Mark::Now) && last_now >= end,
                asks: clause.chinese && marks.has(Mark::Asks) && end - hits[0].span.start <= LONGEST_QUESTION,
                last_importer,
            };
            let before = self.reading.cues.len();
            stress = self.read_clause(&clause, &context, stress);
            let silent = self.reading.cues.len() == before;
            inherited = clause.last_subject().filter(|_| silent);
            if before == 0 && !silent {
                self.reading.lead = end;
            }
            let Some(divider) = divider else { continue };
            let said = self.reading.cues.len() > first;
            let after_chinese = || self.text.tokens[end.saturating_sub(1)].kind == Kind::Han;
            match divider.role {
                Role::Link(weight) => {
                    stress *= weight;
                    aside |= end == sentence.span.start;
                }
                // What follows a leading "despite the rain," is the main clause.
                Role::Pause if aside || !said || after_chinese() => {
                    stress = 1.0;
                    aside = false;
                }
                Role::But => {
                    self.reading.cues[first..].iter_mut().for_each(|cue| cue.weight *= OUTWEIGHED);
                    stress = 1.0;
                }
                _ => {}
            }
        }
    }

    /// Adds a clause's cues, and gives the stress left for the next.
    fn read_clause(&mut self, clause: &Clause, context: &Context, mut stress: f32) -> f32 {
        for statement in clause.statements() {
            let force = match self.force(&statement, clause.chinese) {
                Force::Steady if context.outdated => Force::Faint,
                _ if context.asks => Force::Faint,
                force => force,
            };
            let mut weight = statement.weight;
            if force == Force::Faint || context.outdated {
                weight *= FAINT;
            }
            // A ban on exports leaves more at home, and less for those who buy from there.
            if statement.of_exports && context.last_importer >= statement.span.end {
                weight = -weight;
            }
            if weight != 0.0 || force == Force::Steady {
                self.reading.cues.push(Cue { span: statement.span, weight: weight * stress, force });
            }
            if !clause.chinese && weight.abs() >= REMARK {
                stress *= LATER;
            }
        }
        stress
    }

    fn force(&self, statement: &Statement, chinese: bool) -> Force {
        let may_be_price = self.of_market || self.marks.has(Mark::Goods) || self.text.tokens.len() <= TERSE;
        let slang = if self.of_farming { Force::Faint } else { Force::Slang };
        match (statement.hit.role, statement.follows()) {
            (Role::Price(_), _) => Force::Price,
            (Role::Slang(weight), _) if weight.abs() > 1.0 => Force::Slang,
            (Role::Slang(_), _) => slang,
            (Role::Steady, Some(THE_PRICE)) => Force::Steady,
            (Role::Steady, None) if may_be_price || self.of_farming => Force::Steady,
            (Role::Steady, _) => Force::Faint,
            (Role::Move(weight) | Role::Amount(weight) | Role::Quantity(weight), Some(THE_PRICE))
                if weight.abs() > REMARK =>
            {
                Force::Price
            }
            (Role::Move(_), Some(THE_PRICE)) => Force::Driver,
            (Role::Move(weight), None) => match weight.abs() {
                1.0.. if chinese || may_be_price && !self.marks.has(Mark::Elsewhere) => Force::Price,
                _ if chinese => slang,
                REMARK.. if self.of_market => Force::Driver,
                _ => Force::Faint,
            },
            (Role::Move(weight), Some(_)) if weight.abs() < REMARK && !chinese => Force::Faint,
            _ => Force::Driver,
        }
    }

    /// Growers suffer from low prices and shoppers from high ones.
    fn mood(hits: &[Hit]) -> Option<Cue> {
        let feeling = hits.iter().find(|hit| hit.marks.has(Mark::Pain) || hit.marks.has(Mark::Joy))?;
        let parties = hits.iter().filter(|hit| hit.marks.has(Mark::Grower) || hit.marks.has(Mark::Shopper));
        let party = parties.min_by_key(|party| party.gap(feeling))?;
        let weight = if feeling.marks.has(Mark::Pain) == party.marks.has(Mark::Shopper) { MOOD } else { -MOOD };
        Some(Cue { span: feeling.span.clone(), weight, force: Force::Driver })
    }

    fn finish(self, hits: &[Hit]) -> Reading {
        let mut reading = self.reading;
        if reading.cues.iter().all(|cue| cue.force == Force::Faint) {
            reading.cues.extend(Reader::mood(hits));
        }
        // Only the opening tells what a long article is about.
        let opening = Marks::among(hits.split(|hit| hit.role == Role::Stop).next().unwrap_or_default());
        let of_price = reading.cues.iter().find(|cue| matches!(cue.force, Force::Price | Force::Steady));
        let of_drivers = reading.cues.iter().any(|cue| cue.force == Force::Driver) && !opening.has(Mark::Elsewhere);
        let of_shares = reading.cues.iter().any(|cue| cue.force == Force::Slang);
        reading.of_company = opening.has(Mark::Brand) && opening.has(Mark::Company);
        reading.is_news |= of_price.is_some() || of_drivers;
        reading.muted =
            reading.of_company || !of_shares && of_price.map_or(!of_drivers, |cue| cue.force == Force::Steady);
        reading
    }
}
