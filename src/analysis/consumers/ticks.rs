//! Questions of the kind "tick all that apply", which become a yes or no for each option.

use foldhash::{HashMap, HashSet};

use super::answers;
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Form, Table};
use crate::market::{fold, tidy};

const MOST_OPTIONS: usize = 30;
const MOST_ANSWERS: usize = 4_096;
/// In a table of this many rows, an option that one person gave was typed under "Other".
const ROWS_TO_TELL_WRITE_INS: usize = 30;
/// With more write-ins than this share of all ticks, the column is free text.
const MOST_WRITE_INS: f64 = 0.15;
const MARKS: [char; 5] = [';', '|', '┋', '；', '、'];

/// What stands between the options in a cell.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Mark,
    /// As in Google Forms and Qualtrics, where an option may hold a comma of its own.
    Comma,
    /// As in Kobo and ODK, whose options are codes without spaces.
    Space,
}

impl Separator {
    fn of(column: &Column) -> Separator {
        let coded = |answer: &String| answer.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
        match &column.words {
            answers if answers.iter().any(|answer| answer.contains(MARKS)) => Separator::Mark,
            answers if answers.iter().all(coded) => Separator::Space,
            _ => Separator::Comma,
        }
    }

    fn split(self, answer: &str) -> Vec<String> {
        let parts = answer.split(|c: char| match self {
            Separator::Mark => MARKS.contains(&c),
            Separator::Comma => c == ',',
            Separator::Space => c == ' ',
        });
        parts.map(|part| tidy(part.trim_end_matches('.'))).filter(|part| !part.is_empty()).collect()
    }
}

/// Puts a column for each option in place of each such question.
pub(super) fn expand(table: &mut Table) {
    let is_box =
        |column: &&Column| column.form == Form::Number && column.filled().all(|value| value == 0.0 || value == 1.0);
    let boxes: Vec<String> = table.columns.iter().filter(is_box).map(|column| column.name.clone()).collect();
    for column in std::mem::take(&mut table.columns) {
        // Kobo and ODK may write the options' own columns, "shops/stall", beside the question's.
        let prefix = format!("{}/", column.name);
        if column.form == Form::Word && boxes.iter().filter(|name| name.starts_with(&prefix)).count() >= 2 {
            continue;
        }
        match options(&column) {
            Some(options) => table.columns.extend(options),
            None => table.columns.push(column),
        }
    }
}

fn options(column: &Column) -> Option<Vec<Column>> {
    if column.form != Form::Word || !(3..=MOST_ANSWERS).contains(&column.words.len()) {
        return None;
    }
    let separator = Separator::of(column);
    let mut ticks: Vec<Vec<String>> = column.words.iter().map(|answer| separator.split(answer)).collect();
    if separator == Separator::Comma {
        rejoin(&mut ticks);
    }
    let options = recurring(column, &ticks)?;
    let mixtures: HashSet<Vec<&String>> =
        ticks.iter().map(|own| options.iter().filter(|option| has(own, option)).collect()).collect();
    let alone = mixtures.iter().filter(|mixture| mixture.len() == 1).count();
    let mixed = mixtures.iter().filter(|mixture| mixture.len() > 1).count();
    // Options occur alone and in many mixtures; the parts of "10,000 to 20,000" or "Pune, India" do not.
    let plausible = match separator {
        // "North East" is one answer.
        Separator::Space
            if 2 * options.iter().filter(|option| option.starts_with(char::is_uppercase)).count() > options.len() =>
        {
            false
        }
        Separator::Space => mixed >= 2 && (2 * alone > options.len() || alone > 0 && mixed > 2 * options.len()),
        _ => mixed > 0 && (alone == options.len() || alone + mixed >= options.len() + 2),
    };
    let texts: Vec<&str> = column.words.iter().map(String::as_str).collect();
    let ordered = answers::scale(&texts).is_some() || options.iter().any(|option| option.starts_with("000"));
    let column = |option: &String| yes_or_no(column, option, ticks.iter().map(|own| has(own, option)).collect());
    (plausible && !ordered).then(|| options.iter().map(column).collect())
}

fn has(ticks: &[String], option: &str) -> bool {
    ticks.iter().any(|tick| tick == option || fold(tick) == fold(option))
}

/// Two parts that never occur but side by side are one option with a comma in it.
fn rejoin(ticks: &mut [Vec<String>]) {
    let mut before: HashMap<String, HashSet<Option<String>>> = HashMap::default();
    let mut after = before.clone();
    for own in ticks.iter() {
        for (at, part) in own.iter().enumerate() {
            before.entry(part.clone()).or_default().insert(at.checked_sub(1).map(|at| own[at].clone()));
            after.entry(part.clone()).or_default().insert(own.get(at + 1).cloned());
        }
    }
    let inseparable = |first: &String, second: &String| after[first].len() == 1 && before[second].len() == 1;
    for own in ticks {
        *own = own.chunk_by(inseparable).map(|parts| parts.join(", ")).collect();
    }
}

/// The options in order, without write-ins. None if they are too many, or most ticks are write-ins.
fn recurring(column: &Column, ticks: &[Vec<String>]) -> Option<Vec<String>> {
    let mut respondents = vec![0; ticks.len()];
    column.filled().for_each(|answer| respondents[answer as usize] += 1);
    let mut counts: std::collections::BTreeMap<String, (&String, usize)> = Default::default();
    for (own, respondents) in ticks.iter().zip(respondents) {
        own.iter().for_each(|tick| counts.entry(fold(tick)).or_insert((tick, 0)).1 += respondents);
    }
    let all: usize = counts.values().map(|(_, count)| count).sum();
    let fewest = if column.values.len() >= ROWS_TO_TELL_WRITE_INS { 2 } else { 1 };
    counts.retain(|_, (_, count)| *count >= fewest);
    let kept: usize = counts.values().map(|(_, count)| count).sum();
    let fits = counts.len() <= MOST_OPTIONS && (all - kept) as f64 <= MOST_WRITE_INS * all as f64;
    fits.then(|| counts.into_values().map(|(option, _)| option.clone()).collect())
}

/// `ticked` has an entry for each of the column's words.
fn yes_or_no(column: &Column, option: &str, ticked: Vec<bool>) -> Column {
    let value = |&answer: &f64| if answer.is_nan() { answer } else { ticked[answer as usize].into() };
    Column::numbers(format!("{}: {option}", column.name), column.values.iter().map(value).collect())
}

/// One known option's column, for a file whose few rows could not show the options by themselves.
pub(super) fn option_column(column: &Column, option: &str) -> Column {
    let separator = Separator::of(column);
    let wanted = separator.split(&option.to_lowercase());
    let ticked = |answer: &String| {
        let parts = separator.split(&answer.to_lowercase());
        parts.windows(wanted.len().max(1)).any(|run| run == wanted)
    };
    yes_or_no(column, option, column.words.iter().map(ticked).collect())
}

/// Whether a column that holds one value or a blank is a box that some have ticked.
pub(super) fn is_tick_box(name: &str, value: &str) -> bool {
    let names_an_option = [" - ", ": ", "/", "["].iter().any(|mark| name.contains(mark));
    let repeats_header = fold(name).ends_with(&fold(value)) && !headers::words(value).is_empty();
    names_an_option || repeats_header || Hint::Tick.covers(value)
}
