//! What kind of thing each column holds, and reading its cells as numbers.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::answers;
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Form, Role, Summed};
use crate::market::{Day, fold, words};

/// A category with more answers than this stays out of the map unless asked for.
pub(super) const FEW: usize = 12;
/// And with more than this it is not a category.
const MANY: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Number,
    Date,
    YesNo,
    Scale,
    Bands,
    Category,
    Identifier,
    Text,
    /// The same in every row, or all blank.
    Constant,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["number", "date", "yes or no", "worded scale", "bands", "category", "identifier", "free text", "constant"]
            [self as usize]
    }

    pub fn ordered(self) -> bool {
        matches!(self, Kind::Scale | Kind::Bands | Kind::YesNo)
    }

    pub fn usable(self) -> bool {
        !matches!(self, Kind::Identifier | Kind::Text | Kind::Constant)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    /// `Number` and `Category` only settle the kind, and are `Map` here.
    pub role: Role,
    /// Whether a user set the role.
    pub chosen: bool,
    pub mapped: bool,
    /// How much it counts on the map, from 0 to 1.
    pub weight: f64,
    pub blanks: usize,
    /// A few whole numbers, as ratings and small counts are.
    pub stepped: bool,
    /// Some value reaches 1, so a mean near 0 needs no more than two decimals.
    pub(super) large: bool,
    /// The answers, in their order or else the commonest first. A value is a place in this list.
    pub levels: Vec<String>,
    /// Every folded spelling of an answer, with its place in `levels`.
    pub(super) spellings: Vec<(String, usize)>,
    pub summed: Option<Summed>,
}

/// A column's cells as the values of a variable.
pub(super) struct Reader<'a> {
    cells: &'a [f64],
    lookup: Lookup,
}

enum Lookup {
    Itself,
    Words(Vec<f64>),
    Codes(Vec<(f64, f64)>),
}

impl Reader<'_> {
    /// NaN for a blank, and for an answer that the variable does not have.
    pub fn get(&self, row: usize) -> f64 {
        let cell = self.cells[row];
        match &self.lookup {
            Lookup::Words(values) if !cell.is_nan() => values[cell as usize],
            Lookup::Codes(codes) => codes.iter().find(|code| code.0 == cell).map_or(f64::NAN, |code| code.1),
            _ => cell,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = f64> {
        (0..self.cells.len()).map(|row| self.get(row))
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Variable {
    /// Decides the kind. The role is left at `Ignore`.
    pub(super) fn read(column: &Column, role: Option<Role>) -> Variable {
        let mut variable = Variable {
            name: column.name.clone(),
            kind: Kind::Number,
            role: Role::Ignore,
            chosen: role.is_some(),
            mapped: false,
            weight: 0.0,
            blanks: 0,
            stepped: false,
            large: column.filled().any(|value| value.abs() >= 1.0),
            levels: Vec::new(),
            spellings: Vec::new(),
            summed: column.summed,
        };
        let first = column.filled().next();
        variable.kind = match column.form {
            _ if role == Some(Role::Id) || column.summed == Some(Summed::Customer) => Kind::Identifier,
            _ if column.filled().all(|value| Some(value) == first) => Kind::Constant,
            _ if column.summed.is_some() => Kind::Number,
            Form::Date => Kind::Date,
            Form::Number => variable.of_numbers(column, role),
            Form::Word => variable.of_words(column, role),
        };
        let cells = if variable.kind.usable() {
            variable.reader(column)
        } else {
            Reader { cells: &column.values, lookup: Lookup::Itself }
        };
        variable.blanks = cells.all().filter(|value| value.is_nan()).count();
        variable
    }

    fn of_numbers(&mut self, column: &Column, role: Option<Role>) -> Kind {
        let mut counts: HashMap<u64, usize> = HashMap::default();
        for value in column.filled() {
            *counts.entry(value.to_bits()).or_default() += 1;
            if counts.len() > MANY {
                break;
            }
        }
        let (name, whole) = (column.name.as_str(), column.filled().all(|value| value.fract() == 0.0));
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
                self.levels = vec!["no".into(), "yes".into()];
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

    fn of_words(&mut self, column: &Column, role: Option<Role>) -> Kind {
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
        if used().count() <= 4 * MANY {
            let answers: Vec<(&str, usize)> = used().filter(|answer| !answers::declined(answer.0)).collect();
            let texts: Vec<&str> = answers.iter().map(|answer| answer.0).collect();
            let spelt: Vec<String> = texts.iter().map(|text| fold(text)).collect();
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
            self.spellings.extend(alike.iter().map(|answer| (fold(answer.1.0), level)));
        }
    }

    /// The column may come from another file, in another form.
    pub(super) fn reader<'a>(&self, column: &'a Column) -> Reader<'a> {
        let value = |word: &String| match self.kind {
            Kind::Date => word.parse::<Day>().ok().map(|day| day.0.into()),
            _ if self.levels.is_empty() => number(word),
            _ => {
                let word = fold(word);
                let known = self.spellings.iter().find(|spelling| spelling.0 == word).map(|spelling| spelling.1);
                known.or_else(|| self.levels.iter().position(|level| fold(level) == word)).map(|level| level as f64)
            }
        };
        let lookup = match column.form {
            Form::Word => Lookup::Words(column.words.iter().map(|word| value(word).unwrap_or(f64::NAN)).collect()),
            _ if self.levels.is_empty() => Lookup::Itself,
            _ => Lookup::Codes(
                self.spellings.iter().filter_map(|(word, level)| Some((number(word)?, *level as f64))).collect(),
            ),
        };
        Reader { cells: &column.values, lookup }
    }

    pub fn described(&self) -> bool {
        self.kind.usable() && (self.mapped || self.role != Role::Ignore)
    }

    /// Whether a role that a user has chosen took effect.
    pub fn suits(&self, role: Role) -> bool {
        match role {
            Role::Id | Role::Ignore => true,
            Role::Number | Role::Spending => self.kind == Kind::Number,
            Role::Category => self.kind == Kind::Category,
            _ => self.kind.usable(),
        }
    }

    /// "no < yes", or "North, South".
    pub fn answers(&self) -> String {
        self.levels.join(if self.kind.ordered() { " < " } else { ", " })
    }

    /// The header as it reads in a sentence: `Detergents_Paper` is "Detergents Paper".
    pub fn label(&self) -> String {
        if self.name.contains(' ') {
            return self.name.clone();
        }
        let mut label = String::new();
        for (before, next) in " ".chars().chain(self.name.chars()).zip(self.name.chars()) {
            if before.is_lowercase() && next.is_uppercase() {
                label.push(' ');
            }
            label.push(if next == '_' && !before.is_ascii_digit() { ' ' } else { next });
        }
        let short =
            ["Mnt ", "Amt ", "Num ", "mnt ", "amt ", "num "].iter().find_map(|prefix| label.strip_prefix(prefix));
        short.filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&label).into()
    }

    /// A mean of the variable's values in the table's own units. For a category it is one answer's share.
    pub fn show(&self, mean: f64) -> String {
        match self.kind {
            _ if !mean.is_finite() => "-".into(),
            Kind::YesNo | Kind::Category => words::percent(mean),
            Kind::Date => Day(mean.round() as i32).to_string(),
            Kind::Scale => format!("{} {:.1}", self.nearest(mean), mean + 1.0),
            Kind::Bands => self.nearest(mean).into(),
            _ if (1900.0..2100.0).contains(&mean)
                && (Hint::Birth.within(&self.name) || fold(&self.name).contains("year")) =>
            {
                format!("{mean:.0}")
            }
            _ if mean == 0.0 => "0".into(),
            _ if mean.abs() < 1.0 && (self.large || mean.abs() >= 0.01) => words::number(mean, 2),
            _ => words::price(mean),
        }
    }

    /// The level nearest to a mean of places.
    pub fn nearest(&self, mean: f64) -> &str {
        self.levels.get(mean.round() as usize).map_or("", String::as_str)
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
    let (low, high) = crate::methods::stats::extent(column.filled());
    let rows = column.values.len() as f64;
    // So many whole numbers in so small a range would have met by chance.
    let crowded = rows * rows / (2.0 * (high - low)) > 8.0;
    let like_phones = low >= 1e8 && high < 10.0 * low;
    headers::only(name, &[Hint::Customer, Hint::Tag, Hint::Counter])
        || crowded
        || like_phones && !Hint::Income.within(name)
}
