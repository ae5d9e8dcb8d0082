//! A column as the analysis sees it: its cells as numbers, and its means in the table's own units.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{codes, ticks};
use crate::market::consumers::headers::Hint;
use crate::market::consumers::{Column, Form, Role, Summed};
use crate::market::{Day, fold, words};

/// The levels of a yes or no that has no words of its own.
pub(super) const YES_OR_NO: [&str; 2] = ["no", "yes"];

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
    /// The numbers that stand for "no answer", and are read as blanks.
    pub no_answer: Vec<f64>,
    /// A box that is ticked or left blank, so that a blank is a no.
    pub tick_box: bool,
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
    /// The cell itself, unless it is one of these codes for no answer.
    Itself(Vec<f64>),
    /// No for a blank and for these values, and yes for any other.
    Ticked(Vec<f64>),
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
            Lookup::Ticked(noes) => f64::from(!cell.is_nan() && !noes.contains(&cell)),
            Lookup::Itself(codes) if codes.contains(&cell) => f64::NAN,
            _ => cell,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = f64> {
        (0..self.cells.len()).map(|row| self.get(row))
    }
}

/// The same for two ways of typing one answer.
pub(super) fn spelling(answer: &str) -> String {
    fold(answer.trim_end_matches('.'))
}

pub(super) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn no_answer(column: &Column, role: Option<Role>) -> Vec<f64> {
    let plain = role == Some(Role::Number);
    let cells = column.values.iter().copied().filter(|value| !value.is_nan());
    match column.form {
        _ if column.summed.is_some() || role == Some(Role::Id) => Vec::new(),
        Form::Date => Vec::new(),
        Form::Number => codes::no_answer_codes(cells, plain),
        // A box that was seen and not ticked, beside the option's own words.
        Form::Word if column.words.len() == 2 && column.words.iter().any(|word| codes::is_code(word)) => {
            column.words.iter().filter(|word| codes::is_code(word)).filter_map(|word| number(word)).collect()
        }
        Form::Word => {
            let numbers: Vec<Option<f64>> = column.words.iter().map(|word| number(word)).collect();
            codes::no_answer_codes(cells.filter_map(|place| numbers[place as usize]), plain)
        }
    }
}

/// However it is typed. A blank column has one too.
fn has_one_value(column: &Column) -> bool {
    let Some(first) = column.filled().next() else { return true };
    if column.form != Form::Word {
        return column.filled().all(|value| value == first);
    }
    let wanted = spelling(&column.words[first as usize]);
    column.filled().all(|value| value == first || spelling(&column.words[value as usize]) == wanted)
}

/// The values in which a column holds any of these numbers.
fn cells_of(column: &Column, numbers: &[f64]) -> Vec<f64> {
    if column.form != Form::Word {
        return numbers.to_vec();
    }
    let listed = |at: &usize| number(&column.words[*at]).is_some_and(|number| numbers.contains(&number));
    (0..column.words.len()).filter(listed).map(|at| at as f64).collect()
}

fn unticked(column: &Column, no_answer: &[f64]) -> Vec<f64> {
    cells_of(column, &[no_answer, &[0.0]].concat())
}

/// The column with blanks in place of these numbers.
fn without<'a>(column: &'a Column, numbers: &[f64]) -> Cow<'a, Column> {
    if numbers.is_empty() {
        return Cow::Borrowed(column);
    }
    let cells = cells_of(column, numbers);
    let mut answered = column.clone();
    answered.values.iter_mut().filter(|value| cells.contains(value)).for_each(|value| *value = f64::NAN);
    Cow::Owned(answered)
}

impl Variable {
    fn of_one_value(&mut self, column: &Column) -> Kind {
        let ticked =
            column.values.iter().position(|&value| !value.is_nan() && (value != 0.0 || column.form == Form::Word));
        self.tick_box = column.values.iter().any(|value| value.is_nan())
            && column.form != Form::Date
            && ticked.is_some_and(|row| ticks::is_tick_box(&self.name, &column.text(row)));
        if !self.tick_box {
            return Kind::Constant;
        }
        self.levels = YES_OR_NO.map(String::from).into();
        Kind::YesNo
    }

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
            no_answer: no_answer(column, role),
            tick_box: false,
            stepped: false,
            large: column.filled().any(|value| value.abs() >= 1.0),
            levels: Vec::new(),
            spellings: Vec::new(),
            summed: column.summed,
        };
        let answered = without(column, &variable.no_answer);
        variable.kind = match column.form {
            _ if role == Some(Role::Id) || column.summed == Some(Summed::Customer) => Kind::Identifier,
            _ if has_one_value(&answered) => variable.of_one_value(&answered),
            _ if column.summed.is_some() => Kind::Number,
            Form::Date => Kind::Date,
            Form::Number => variable.of_numbers(&answered, role),
            Form::Word => variable.of_words(&answered, role),
        };
        let cells = if variable.kind.usable() {
            variable.reader(column)
        } else {
            Reader { cells: &column.values, lookup: Lookup::Itself(Vec::new()) }
        };
        variable.blanks = cells.all().filter(|value| value.is_nan()).count();
        variable
    }

    /// The column may come from another file, in another form.
    pub(super) fn reader<'a>(&self, column: &'a Column) -> Reader<'a> {
        let value = |word: &String| match self.kind {
            Kind::Date => word.parse::<Day>().ok().map(|day| day.0.into()),
            _ if self.levels.is_empty() => number(word).filter(|number| !self.no_answer.contains(number)),
            _ => {
                let word = spelling(word);
                let known = self.spellings.iter().find(|spelling| spelling.0 == word).map(|spelling| spelling.1);
                known.or_else(|| self.levels.iter().position(|level| spelling(level) == word)).map(|level| level as f64)
            }
        };
        let lookup = match column.form {
            _ if self.tick_box => Lookup::Ticked(unticked(column, &self.no_answer)),
            Form::Word => Lookup::Words(column.words.iter().map(|word| value(word).unwrap_or(f64::NAN)).collect()),
            _ if self.levels.is_empty() => Lookup::Itself(self.no_answer.clone()),
            _ if self.kind == Kind::YesNo && self.spellings.iter().all(|(word, _)| number(word).is_none()) => {
                Lookup::Codes(vec![(0.0, 0.0), (1.0, 1.0)])
            }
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
        if let Some((first, rest)) = self.name.split_once(' ') {
            let question_code =
                first.strip_prefix('Q').is_some_and(|code| code.starts_with(|c: char| c.is_ascii_digit()));
            return if question_code && rest.contains(' ') { rest } else { &self.name }.into();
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
