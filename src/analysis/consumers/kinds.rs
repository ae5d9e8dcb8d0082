//! Deciding what kind of thing a column holds, from its values and then its header.

use foldhash::{HashMap, HashSet};

use super::variables::{Kind, Variable, YES_OR_NO, number, spelling};
use super::{answers, codes};
use crate::market::Day;
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Role};
use crate::methods::stats::extent;

/// A category with more answers than this stays out of the map unless asked for.
pub(super) const FEW: usize = 12;
/// And with more than this it is not a category.
const MANY: usize = 60;

impl Variable {
    pub(super) fn of_numbers(&mut self, column: &Column, role: Option<Role>) -> Kind {
        let mut counts: HashMap<u64, usize> = HashMap::default();
        for value in column.filled() {
            *counts.entry(value.to_bits()).or_default() += 1;
            if counts.len() > MANY {
                break;
            }
        }
        let name = column.name.as_str();
        let whole = column.filled().all(|value| value.fract() == 0.0);
        let mut codes: Vec<(f64, usize)> = counts.iter().map(|(&bits, &count)| (f64::from_bits(bits), count)).collect();
        codes.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.stepped = whole && codes.len() <= FEW && codes.iter().all(|code| code.0.abs() <= FEW as f64);
        let coded = headers::words(name).last().is_some_and(|word| Hint::Category.covers(word))
            && ![Hint::Measure, Hint::Spending, Hint::Buying, Hint::Age, Hint::Income]
                .iter()
                .any(|hint| hint.within(name))
            && whole
            && 2 * codes.len() <= column.values.len();
        let counted = Hint::Measure.within(name) || Hint::Spending.within(name);
        match (role, &codes[..]) {
            (Some(Role::Number | Role::Spending), _) => Kind::Number,
            (Some(Role::Map | Role::Describe | Role::Income) | None, [(0.0, _), (1.0, _)]) if !coded && !counted => {
                self.list([("0", 0), ("1", 0)].into_iter(), &[0.0, 1.0]);
                self.levels = YES_OR_NO.map(String::from).into();
                Kind::YesNo
            }
            _ if codes.len() <= MANY && (role == Some(Role::Category) || coded) => {
                let names: Vec<String> = codes.iter().map(|code| code.0.to_string()).collect();
                self.list(
                    names.iter().map(|name| (name.as_str(), 0)),
                    &codes.iter().map(|code| code.0).collect::<Vec<_>>(),
                );
                Kind::Category
            }
            (None | Some(Role::Ignore), _) if identifies(column, whole, codes.len()) => Kind::Identifier,
            _ => Kind::Number,
        }
    }

    pub(super) fn of_words(&mut self, column: &Column, role: Option<Role>) -> Kind {
        let mut counts = vec![0; column.words.len()];
        column.filled().for_each(|place| counts[place as usize] += 1);
        let filled: usize = counts.iter().sum();
        let used = || column.words.iter().map(String::as_str).zip(counts.iter().copied()).filter(|answer| answer.1 > 0);
        let name = column.name.as_str();
        let named = headers::names_someone(name) || Hint::Id.within(name) || Hint::Contact.within(name);
        let numeric: usize = used().filter(|answer| number(answer.0).is_some()).map(|answer| answer.1).sum();
        if matches!(role, Some(Role::Number | Role::Spending)) && numeric > 0 {
            return Kind::Number;
        }
        let declines = |answer: &str| answers::declined(answer) || 2 * numeric < filled && codes::is_code(answer);
        if used().count() <= 4 * MANY {
            let answers: Vec<(&str, usize)> = used().filter(|answer| !declines(answer.0)).collect();
            let texts: Vec<&str> = answers.iter().map(|answer| answer.0).collect();
            let spelt: Vec<String> = texts.iter().map(|text| spelling(text)).collect();
            let distinct = spelt.iter().collect::<HashSet<_>>().len();
            let scattered = 2 * distinct > filled && distinct > 5;
            let banded = || answers::bands(&texts).filter(|_| distinct <= 2 * FEW && !(named && scattered));
            let free = role != Some(Role::Category);
            if distinct < 2 {
                return Kind::Constant;
            } else if let Some((steps, yes_no)) = answers::scale(&texts).filter(|_| free) {
                self.list(answers.into_iter(), &steps);
                return if yes_no && !steps.contains(&1.0) { Kind::YesNo } else { Kind::Scale };
            } else if numeric == answers.iter().map(|answer| answer.1).sum::<usize>() && !named && free {
                return Kind::Number;
            } else if let Some(amounts) = banded().filter(|_| free) {
                self.list(answers.into_iter(), &amounts);
                return Kind::Bands;
            }
            let remark = role.is_none()
                && (scattered
                    || Hint::Remark.within(name)
                    || texts.iter().map(|text| text.split(' ').count()).sum::<usize>() > 9 * texts.len());
            if distinct <= MANY && !remark && (numeric * 10 < filled * 8 || !free || named) {
                let mut totals: HashMap<&str, (usize, usize)> = HashMap::default();
                for (at, (spelling, answer)) in spelt.iter().zip(&answers).enumerate() {
                    totals.entry(spelling).or_insert((0, at)).0 += answer.1;
                }
                // The commonest first; equals in the order in which they came.
                let order =
                    |spelling: &String| totals[spelling.as_str()].1 as f64 / 1e3 - totals[spelling.as_str()].0 as f64;
                self.list(answers.into_iter(), &spelt.iter().map(order).collect::<Vec<_>>());
                return Kind::Category;
            }
        }
        let short = used().take(500).all(|answer| answer.0.split(' ').count() <= 3) && !Hint::Remark.within(name);
        match () {
            _ if named => Kind::Identifier,
            _ if used().take(100).filter(|answer| answer.0.parse::<Day>().is_ok()).count() >= 80 => Kind::Date,
            _ if numeric * 10 >= filled * 8 && !used().any(|answer| answer.0.starts_with("00")) => Kind::Number,
            _ if short && used().count() * 10 >= filled * 9 => Kind::Identifier,
            _ => Kind::Text,
        }
    }

    /// Makes one level of all the answers that share a key, named by the commonest, in the order of the keys.
    fn list<'a>(&mut self, answers: impl Iterator<Item = (&'a str, usize)>, keys: &[f64]) {
        let mut answers: Vec<(f64, (&str, usize))> = keys.iter().copied().zip(answers).collect();
        answers.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.1.cmp(&a.1.1)));
        for (level, alike) in answers.chunk_by(|a, b| a.0 == b.0).enumerate() {
            self.levels.push(alike[0].1.0.into());
            self.spellings.extend(alike.iter().map(|answer| (spelling(answer.1.0), level)));
        }
    }
}

/// Whether numbers name rows or places instead of measuring anything.
fn identifies(column: &Column, whole: bool, distinct: usize) -> bool {
    let name = column.name.as_str();
    let means_more = [Hint::Measure, Hint::Spending, Hint::Buying].iter().any(|hint| hint.within(name));
    if Hint::Id.within(name) || distinct > FEW && Hint::Contact.within(name) && !means_more {
        return true;
    }
    if !whole || !column.is_unique() {
        return whole && distinct > MANY && headers::names_someone(name) && Hint::Customer.within(name);
    }
    let (low, high) = extent(column.filled());
    let rows = column.values.len() as f64;
    // So many whole numbers in so small a range would have met by chance.
    let crowded = rows * rows / (2.0 * (high - low)) > 8.0;
    let like_phones = low >= 1e8 && high < 10.0 * low;
    headers::only(name, &[Hint::Customer, Hint::Tag, Hint::Counter])
        || crowded
        || like_phones && !Hint::Income.within(name)
}
