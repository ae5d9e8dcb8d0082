//! Moves that a sentence gives only in figures: "from Rs 40 to Rs 65", "昨天两块，今天三块五", "touches Rs 200".

use std::cmp::Ordering;
use std::ops::Range;

use super::lexicon::{Hit, Mark, Marks, Role};
use super::tokens::{Kind, Text, mix};

const CURRENCY_SIGNS: [char; 9] = ['$', '₹', '€', '£', '¥', '￥', '₦', '৳', '₱'];
const CHINESE_DIGITS: [char; 10] = ['零', '一', '二', '三', '四', '五', '六', '七', '八', '九'];
/// The hashes of the characters without which a Chinese numeral is no price.
const YUAN: [u64; 6] = [hash('元'), hash('块'), hash('塊'), hash('毛'), hash('角'), hash('分')];
/// Figures further apart than this are in different units.
const LARGEST_RATIO: f64 = 40.0;
const YEARS: Range<f64> = 1900.0..2100.0;
/// A price that is only said to be high or low tells less than two prices do.
const ONE_PRICE: f32 = 0.8;

#[derive(Clone, Debug)]
pub(super) struct Figure {
    span: Range<usize>,
    value: f64,
    pub money: bool,
}

/// A sentence's tokens and the listed phrases among them.
pub(super) struct Sentence<'a> {
    pub text: &'a Text<'a>,
    pub span: Range<usize>,
    pub hits: &'a [Hit],
}

const fn hash(character: char) -> u64 {
    mix(0, character as u64)
}

fn chinese_digit(character: char) -> Option<f64> {
    let character = if matches!(character, '两' | '兩') { '二' } else { character };
    CHINESE_DIGITS.iter().position(|&digit| digit == character).map(|digit| digit as f64)
}

impl Sentence<'_> {
    fn character(&self, at: usize) -> Option<char> {
        let chinese = at < self.span.end && self.text.tokens[at].kind == Kind::Han;
        chinese.then(|| self.text.spelling(at..at + 1).chars().next())?
    }

    /// In digits, or in Chinese up to 99, with the token after it.
    fn numeral(&self, at: usize) -> Option<(f64, usize)> {
        if at < self.span.end && self.text.tokens[at].kind == Kind::Number {
            return Some((self.text.number(at)?, at + 1));
        }
        let digit = |at| self.character(at).and_then(chinese_digit);
        let first = self.character(at)?;
        let ten = at + usize::from(first != '十');
        if first != '十' && chinese_digit(first).is_none() {
            return None;
        }
        if self.character(ten) != Some('十') {
            return Some((digit(at)?, at + 1));
        }
        let units = digit(ten + 1);
        Some((10.0 * digit(at).unwrap_or(1.0) + units.unwrap_or(0.0), ten + 1 + usize::from(units.is_some())))
    }

    /// "三块五", "4元2角" or "八分钱", in yuan.
    fn yuan(&self, start: usize) -> Option<Figure> {
        let mut figure = Figure { span: start..start, value: 0.0, money: true };
        let mut last_unit = None;
        while let Some((value, next)) = self.numeral(figure.span.end) {
            let unit = match self.character(next) {
                Some('元' | '块' | '塊') => 1.0,
                Some('毛' | '角') => 0.1,
                Some('分') if last_unit.is_some() || matches!(self.character(next + 1), Some('钱' | '錢' | '一')) => {
                    0.01
                }
                // The 一 of "两块一斤" belongs to the weight.
                Some('斤' | '公' | '个' | '吨') => break,
                _ => {
                    figure.value += value * last_unit? / 10.0;
                    figure.span.end = next;
                    break;
                }
            };
            figure.value += value * unit;
            figure.span.end = next + 1;
            last_unit = Some(unit);
        }
        last_unit.map(|_| figure)
    }

    /// The phrases that start within `span`.
    fn within(&self, span: Range<usize>) -> &[Hit] {
        let place = |token: usize| self.hits.partition_point(|hit| hit.span.start < token);
        &self.hits[place(span.start)..place(span.end.max(span.start))]
    }

    fn marks(&self, span: Range<usize>) -> Marks {
        Marks::among(self.within(span))
    }

    fn marks_before(&self, figure: &Figure, reach: usize) -> Marks {
        let before = self.within(0..figure.span.start);
        Marks::among(&before[before.partition_point(|hit| hit.span.end + reach < figure.span.start)..])
    }

    /// A number in digits, unless it is a date, a year or a percentage.
    fn number(&self, at: usize) -> Option<Figure> {
        let value = self.text.number(at)?;
        let (before, after) = self.text.around(at);
        let mut figure = Figure { span: at..at + 1, value, money: before.trim_end().ends_with(CURRENCY_SIGNS) };
        let next = self.marks(at + 1..at + 2);
        figure.money |=
            next.has(Mark::Money) || after.starts_with('/') && !after[1..].starts_with(|c: char| c.is_ascii_digit());
        figure.money |= self.marks_before(&figure, 0).has(Mark::Money);
        let other = after.trim_start().starts_with(['%', '％']) || next.has(Mark::Measure) || YEARS.contains(&value);
        (figure.money || !other).then_some(figure)
    }

    pub fn figures(&self) -> Vec<Figure> {
        let mut figures: Vec<Figure> = Vec::new();
        let in_yuan = self.text.tokens[self.span.clone()].iter().any(|token| YUAN.contains(&token.hash));
        let mut at = self.span.start;
        while at < self.span.end {
            let found = match self.text.tokens[at].kind {
                Kind::Number => self.yuan(at).or_else(|| self.number(at)),
                Kind::Han if in_yuan => self.yuan(at),
                _ => None,
            };
            let Some(figure) = found else {
                at += 1;
                continue;
            };
            let joined = self.text.around(at).0.trim_end().ends_with(['-', '–', '~', '～']);
            at = figure.span.end;
            match figures.last_mut().filter(|last| joined && last.span.end == figure.span.start) {
                // "Rs 40-50" is one price.
                Some(last) => {
                    last.span.end = figure.span.end;
                    last.value = last.value.midpoint(figure.value);
                    last.money |= figure.money;
                }
                None => figures.push(figure),
            }
        }
        figures
    }

    /// What the figures say, as if a word had said it.
    pub fn implied(&self, figures: &[Figure]) -> Option<Hit> {
        let compared = figures.windows(2).find_map(|pair| self.compare(&pair[0], &pair[1]));
        compared.or_else(|| figures.iter().filter(|figure| figure.money).find_map(|figure| self.remarked(figure)))
    }

    fn remarked(&self, figure: &Figure) -> Option<Hit> {
        let weight = match self.marks_before(figure, 2) {
            marks if marks.has(Mark::Only) => -ONE_PRICE,
            marks if marks.has(Mark::Reaches) => ONE_PRICE,
            _ => return None,
        };
        Some(Hit { span: figure.span.clone(), role: Role::Price(weight), marks: Marks::default() })
    }

    fn compare(&self, first: &Figure, second: &Figure) -> Option<Hit> {
        let ratio = second.value / first.value;
        let money = first.money || second.money;
        let has_subject = self
            .within(0..first.span.start)
            .iter()
            .any(|hit| matches!(hit.role, Role::Subject(_)) || hit.marks.has(Mark::Goods));
        let comparable =
            (1.0 / LARGEST_RATIO..LARGEST_RATIO).contains(&ratio) && !Marks::among(self.hits).has(Mark::Range);
        if !comparable || !(money || has_subject) {
            return None;
        }
        let reach = if self.character(first.span.start.saturating_sub(1)).is_some() { 4 } else { 2 };
        let from = |figure| self.marks_before(figure, reach).has(Mark::From);
        let between = first.span.end..second.span.start;
        let first_is_earlier = match (from(first) && self.marks(between).has(Mark::To), from(second)) {
            (true, _) => true,
            (_, true) => false,
            // "Rs 40 against 5 rivals" is no pair of prices.
            _ if first.money != second.money && !self.marks(first.span.end..self.span.end).has(Mark::Now) => {
                return None;
            }
            _ => self.first_is_earlier(first, second)?,
        };
        let rise = if (ratio > 1.0) == first_is_earlier { 1.0 } else { -1.0 };
        let role = match ratio == 1.0 {
            true => Role::Steady,
            false if money => Role::Price(rise),
            false => Role::Move(rise),
        };
        Some(Hit { span: first.span.start..second.span.end, role, marks: Marks::default() })
    }

    /// By the words of time on each side. None unless they differ.
    fn first_is_earlier(&self, first: &Figure, second: &Figure) -> Option<bool> {
        let between = self.within(first.span.end..second.span.start);
        let divide = between.iter().rfind(|hit| hit.divides()).map_or(first.span.end, |hit| hit.span.start);
        let sides = [self.marks(self.span.start..divide), self.marks(divide..self.span.end)];
        let [first_age, second_age] =
            sides.map(|marks| 2 * i8::from(marks.has(Mark::Earlier)) - i8::from(marks.has(Mark::Now)));
        let dated = sides.iter().any(|marks| marks.has(Mark::Earlier) || marks.has(Mark::From));
        match first_age.cmp(&second_age) {
            Ordering::Greater if dated => Some(true),
            Ordering::Less if dated => Some(false),
            _ => None,
        }
    }
}
