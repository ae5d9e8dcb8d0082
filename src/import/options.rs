//! What a file cannot say about itself.

use std::fmt;
use std::str::FromStr;

use clap::{Args, Command, FromArgMatches, ValueEnum};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Answer;
use crate::catalogue::say;
use crate::market::{Day, Every};

/// A person's answers about a file. The default answers nothing.
#[derive(Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "What the file cannot say", about = None, long_about = None)]
#[group(id = "answers")]
#[serde(default)]
pub struct Options {
    /// The product, for a file that names none
    #[arg(long, value_name = "NAME")]
    pub product: Option<String>,
    /// The variety or grade
    #[arg(long, value_name = "NAME")]
    pub variety: Option<String>,
    /// The market
    #[arg(long, value_name = "NAME")]
    pub market: Option<String>,
    /// The market's region, such as its state or province
    #[arg(long, value_name = "NAME")]
    pub region: Option<String>,
    /// The trade level, such as farm, wholesale or retail
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// What a price buys, such as kg
    #[arg(long, value_name = "NAME")]
    pub unit: Option<String>,
    /// The currency
    #[arg(long, value_name = "NAME")]
    pub currency: Option<String>,
    /// What one quote covers: day, week or month
    #[arg(long, value_name = "PERIOD")]
    pub every: Option<Every>,
    /// The date of every row, for a file that gives none
    #[arg(long)]
    pub date: Option<Day>,
    /// The order of a date's parts; ym reads 14-Jan as January 2014
    #[arg(long, value_name = "ORDER")]
    pub date_order: Option<DateOrder>,
    /// The decimal mark, where 1.234 or 1,234 could be read two ways
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<Decimal>,
    /// What the headers name, where each column holds the prices of another
    #[arg(long, value_name = "WHAT")]
    pub across: Option<Across>,
    /// Rows of one series and day: average them whatever they say, or skip those that lie far apart
    #[arg(long, value_name = "HOW")]
    pub repeats: Option<Repeats>,
    /// The rows that a workbook or a page hides
    #[arg(long, value_name = "HOW")]
    pub hidden: Option<Hidden>,
    /// The sheet or table to read, by name or by number from 1
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The line that names the columns; 0 if none does
    #[arg(long, value_name = "LINE")]
    pub header_line: Option<u32>,
    /// The text encoding, such as utf-8, gbk, euc-kr or windows-1252
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// The character between cells, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    pub delimiter: Option<char>,
    /// What a column holds, such as price=Modal or date=3 (counting from 1); may repeat
    #[arg(long = "column", value_name = "ROLE=NAME")]
    pub columns: Vec<Column>,
}

impl Options {
    /// These answers, with `saved` ones wherever they are silent.
    pub fn or(self, saved: Options) -> Options {
        let replaced = |old: &Column| self.columns.iter().any(|new| new.role == old.role || new.name == old.name);
        let kept: Vec<Column> = saved.columns.into_iter().filter(|old| !replaced(old)).collect();
        Options {
            product: self.product.or(saved.product),
            variety: self.variety.or(saved.variety),
            market: self.market.or(saved.market),
            region: self.region.or(saved.region),
            level: self.level.or(saved.level),
            unit: self.unit.or(saved.unit),
            currency: self.currency.or(saved.currency),
            every: self.every.or(saved.every),
            // Yesterday's date is never right for today's file.
            date: self.date,
            date_order: self.date_order.or(saved.date_order),
            decimal: self.decimal.or(saved.decimal),
            across: self.across.or(saved.across),
            repeats: self.repeats.or(saved.repeats),
            hidden: self.hidden.or(saved.hidden),
            sheet: self.sheet.or(saved.sheet),
            header_line: self.header_line.or(saved.header_line),
            encoding: self.encoding.or(saved.encoding),
            delimiter: self.delimiter.or(saved.delimiter),
            columns: [kept, self.columns].concat(),
        }
    }

    /// Whether they say whose prices a file holds, and not just how to read it.
    pub fn names_series(&self) -> bool {
        [&self.product, &self.variety, &self.market, &self.level, &self.unit, &self.currency]
            .iter()
            .any(|part| part.is_some())
    }

    /// The answers by the names of their flags, without the columns.
    fn by_flag(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut answers)) = serde_json::to_value(self) else { return Map::new() };
        answers.retain(|_, answer| !answer.is_null() && !answer.is_array());
        answers.into_iter().map(|(field, answer)| (field.replace('_', "-"), answer)).collect()
    }

    /// As they would be typed in a shell.
    pub fn flags(&self) -> String {
        let flag = |(flag, answer): (String, Value)| match answer {
            Value::String(text) => format!("--{flag} {}", for_shell(&text.replace('\t', "tab"))),
            number => format!("--{flag} {number}"),
        };
        self.by_flag()
            .into_iter()
            .map(flag)
            .chain(self.columns.iter().map(Column::to_string))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn command() -> Command {
        Options::augment_args(Command::new("import").no_binary_name(true))
    }

    /// The values that a flag takes, if they are few.
    pub fn choices(flag: &str) -> Vec<String> {
        let command = Options::command();
        let values = command
            .get_arguments()
            .filter(|known| known.get_long() == Some(flag))
            .flat_map(clap::Arg::get_possible_values);
        values.map(|value| value.get_name().into()).collect()
    }

    /// Gives a column a role, in place of any that it had.
    pub fn give(&mut self, column: Column) {
        self.columns.retain(|told| told.name != column.name);
        self.columns.push(column);
    }

    /// Gives one flag a value, as on a command line. An empty value withdraws the answer.
    pub fn set(&mut self, flag: &str, value: &str) -> Result<(), String> {
        let mut answers = self.by_flag();
        answers.insert(flag.into(), value.into());
        let typed = answers.iter().filter(|(_, answer)| *answer != "").map(|(flag, answer)| match answer {
            Value::String(text) => format!("--{flag}={text}"),
            number => format!("--{flag}={number}"),
        });
        let parsed =
            Options::command().try_get_matches_from(typed).and_then(|matches| Options::from_arg_matches(&matches));
        let parsed = parsed.map_err(|error| error.to_string().lines().next().unwrap_or("").replace("error: ", ""))?;
        *self = Options { columns: std::mem::take(&mut self.columns), ..parsed };
        Ok(())
    }
}

fn delimiter(text: &str) -> Result<char, String> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().ok().filter(char::is_ascii).ok_or_else(|| say!(import_bad_delimiter)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
    Ym,
}

impl DateOrder {
    pub fn name(self) -> &'static str {
        ["dmy", "mdy", "ymd", "ym"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

impl Decimal {
    pub fn name(self) -> &'static str {
        ["point", "comma"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Across {
    Products,
    Markets,
    Varieties,
}

impl Across {
    pub fn name(self) -> &'static str {
        ["products", "markets", "varieties"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Repeats {
    Average,
    Skip,
}

impl Repeats {
    pub fn name(self) -> &'static str {
        ["average", "skip"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Hidden {
    Read,
    Skip,
}

impl Hidden {
    pub fn name(self) -> &'static str {
        ["read", "skip"][self as usize]
    }
}

/// One `--column ROLE=NAME`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// In lower case.
    pub role: String,
    /// A header, or a number from 1.
    pub name: String,
}

impl FromStr for Column {
    type Err = String;
    fn from_str(text: &str) -> Result<Column, String> {
        let parts = text.split_once('=').filter(|(role, name)| !role.trim().is_empty() && !name.trim().is_empty());
        let (role, name) = parts.ok_or_else(|| say!(import_bad_column))?;
        Ok(Column { role: role.trim().to_lowercase(), name: name.trim().into() })
    }
}

/// As a flag that can be pasted into a shell.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--column {}", for_shell(&format!("{}={}", self.role, self.name)))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Given(flag, value) => write!(f, "--{flag} {}", for_shell(value)),
            Answer::Open("date") => f.write_str("--date YYYY-MM-DD"),
            Answer::Open(flag) => write!(f, "--{flag} NAME"),
            Answer::Column(column) => column.fmt(f),
            Answer::OpenColumn(role) => write!(f, "--column {role}=NAME"),
        }
    }
}

fn for_shell(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_alphanumeric() || "_-.=".contains(c));
    if plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}
