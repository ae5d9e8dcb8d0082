//! Rows of one series and day are averaged. This checks, whatever the layout, that they are of the same thing.

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::layout::Layout;
use super::rows::{self, Receiver};
use crate::catalogue::say;
use crate::import::columns::{Column, Columns};
use crate::import::vocabulary::Term;
use crate::import::when::When;
use crate::import::{self, Hidden, Hint, Question, Repeats, Role, Row, Table, Unclear};
use crate::market::{Day, Excerpt, Quote, fold};

/// Two prices of one thing on one day seldom differ by more than this factor; two units or grades often do.
const FAR: f64 = 3.0;
/// A few rows that lie far apart among very many are slips, which are reported. More than one in this many of the
/// repeated days, and of all quotes, are a sign of the layout.
const SHARE_OF_REPEATS: usize = 5;
const SHARE_OF_QUOTES: usize = 1000;
/// The repeated days whose cells are compared, and the columns in which they are.
const DAYS_COMPARED: usize = 5000;
const COLUMNS_COMPARED: usize = 60;

pub type SeriesDay = (usize, Day);

/// Finds the days that a series has more than once, with a bit for each day.
#[derive(Default)]
pub struct Seen {
    /// By series and run of 64 days, but for each series' latest run.
    days: HashMap<(u32, i32), u64>,
    repeated: HashSet<SeriesDay>,
    quotes: usize,
    /// Each series' latest quote, and the run of days that it is in.
    latest: Vec<(Day, Sighting, u64)>,
    /// Every sighting of the repeated days, as long as each repeat follows its first and there are few.
    adjacent: Vec<(SeriesDay, Sighting)>,
    scattered: bool,
}

impl Receiver for Seen {
    #[inline]
    fn quote(&mut self, series: usize, quote: Quote, row: &Row, lead: usize) -> Result<()> {
        let now = (quote.day, Sighting::of(&quote, row, lead), 0);
        if series >= self.latest.len() {
            self.latest.resize(series + 1, now);
        }
        let (last_day, last, mut days) = self.latest[series];
        let [last_run, run] = [last_day, quote.day].map(|day| (series as u32, day.0 >> 6));
        if run != last_run {
            self.days.insert(last_run, days);
            days = self.days.get(&run).copied().unwrap_or(0);
        }
        let bit = 1 << (quote.day.0 & 63);
        if days & bit != 0 {
            let day = (series, quote.day);
            let first = self.repeated.insert(day).then_some(last);
            self.scattered |= last_day != quote.day || self.adjacent.len() > DAYS_COMPARED;
            if !self.scattered {
                self.adjacent.extend(first.into_iter().chain([now.1]).map(|sighting| (day, sighting)));
            }
        }
        self.latest[series] = (now.0, now.1, days | bit);
        self.quotes += 1;
        Ok(())
    }
}

/// A column that is not read, and so might be all that tells two rows apart.
pub struct Unread {
    index: usize,
    weight: Weight,
    /// Would make it part of the series or the date.
    answers: Vec<import::Column>,
}

/// How much it means that rows differ in a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// An origin, a source or a note, across which rows are averaged on purpose.
    Remark,
    Unknown,
    /// A level, a unit, a place or a period.
    Naming,
}

pub fn unread(columns: &Columns, when: &When) -> Vec<Unread> {
    let unread = |column: &Column| {
        let weight = weight(column, columns.table)?;
        let role = role(column, columns.table, when);
        let holders = (0..columns.roles.len()).filter(|&index| columns.roles[index] == role && role != Role::Date);
        Some(Unread { index: column.index, weight, answers: columns.answers(role, holders.chain([column.index])) })
    };
    columns
        .free()
        .filter(|column| when.over(column.index).is_none())
        .filter_map(unread)
        .take(COLUMNS_COMPARED)
        .collect()
}

/// `None` for figures, serial numbers and times of day, which differ between any two rows.
fn weight(column: &Column, table: &Table) -> Option<Weight> {
    let recurs = || table.distinct(column.index).len() * 2 <= table.sample.len();
    let is_whole = || table.taste(column.index).all(|cell| import::numbers::whole(cell).is_some());
    let is_code = column.heading.has(Term::Code) && !column.heading.has(Term::Other);
    match column.sense {
        _ if table.mostly(column.index, |cell| cell.contains(':') && cell.starts_with(char::is_numeric)) => None,
        // Beside the date that is read, as of an entry or an update.
        Some(Term::Date) if table.holds_dates(column.index) => Some(Weight::Remark),
        Some(term) if term.is_naming() => Some(Weight::Naming),
        // Whoever numbered the columns of a file without a header has looked at the others.
        None if column.is_text() && !table.has_header => Some(Weight::Remark),
        None if holds_packs(column, table) => Some(Weight::Naming),
        None if column.is_text() && !column.heading.is_known() => Some(Weight::Unknown),
        None if column.is_text() => Some(Weight::Naming),
        None if recurs() && is_whole() => Some(Weight::Unknown),
        Some(Term::Other) if is_code && column.heading.terms.iter().any(|term| term.is_naming()) => {
            Some(Weight::Unknown)
        }
        Some(Term::Other) if is_code && recurs() => Some(Weight::Unknown),
        Some(Term::Other) if !column.numeric && !is_code => Some(Weight::Remark),
        _ => None,
    }
}

/// Such as "10 kg".
fn holds_packs(column: &Column, table: &Table) -> bool {
    column.numeric
        && table.mostly(column.index, |cell| table.words.measure(cell).is_some_and(|pack| !pack.unit.is_empty()))
}

fn role(column: &Column, table: &Table, when: &When) -> Role {
    let has_digits = table.mostly(column.index, |cell| cell.contains(char::is_numeric));
    match column.sense {
        Some(Term::Level) => Role::Level,
        Some(Term::Unit | Term::Pack) => Role::Unit,
        Some(Term::Currency) => Role::Currency,
        _ if column.heading.terms.iter().any(|term| term.is_place()) => Role::Market,
        Some(Term::Date) => Role::Date,
        None if holds_packs(column, table) => Role::Unit,
        None if when.is_fixed() && has_digits && column.is_text() => Role::Date,
        _ => Role::Variety,
    }
}

#[derive(Clone, Copy)]
struct Sighting {
    line: u32,
    lead: usize,
    price: f64,
    hidden: bool,
}

impl Sighting {
    fn of(quote: &Quote, row: &Row, lead: usize) -> Sighting {
        Sighting { line: row.line, lead, price: quote.price, hidden: row.hidden }
    }
}

/// The rows of one series and day.
struct Repeat {
    first: Sighting,
    lowest: Sighting,
    highest: Sighting,
    /// The first row's cells in the unread columns, if this day is compared.
    cells: Option<Vec<Excerpt>>,
}

/// How the rows whose prices differ do in one unread column.
#[derive(Clone, Default)]
struct Difference {
    rows: usize,
    far_rows: usize,
    example: Option<Example>,
}

/// Two cells that differ, and their lines.
#[derive(Clone)]
struct Example {
    cells: [Excerpt; 2],
    lines: [u32; 2],
}

/// The rows of the repeated days, side by side.
pub struct Comparison<'a> {
    table: &'a Table,
    unread: &'a [Unread],
    seen: Seen,
    repeats: HashMap<SeriesDay, Repeat>,
    /// How many compared rows differ in price from their day's first, and how many by far.
    differing: Difference,
    differences: Vec<Difference>,
    /// The first question that one pair of rows is enough for.
    question: Option<Question>,
}

impl Receiver for Comparison<'_> {
    fn quote(&mut self, series: usize, quote: Quote, row: &Row, lead: usize) -> Result<()> {
        if self.seen.repeated.contains(&(series, quote.day)) {
            self.see((series, quote.day), Sighting::of(&quote, row, lead), row);
        }
        Ok(())
    }
}

impl Comparison<'_> {
    fn see(&mut self, day: SeriesDay, now: Sighting, row: &Row) {
        let cells = || self.unread.iter().map(|unread| Excerpt::from(row.cell(unread.index))).collect::<Vec<_>>();
        let is_compared = self.repeats.len() < DAYS_COMPARED;
        let new = || Repeat { first: now, lowest: now, highest: now, cells: is_compared.then(cells) };
        let repeat = self.repeats.entry(day).or_insert_with(new);
        let first = repeat.first;
        if now.price == first.price {
            return;
        }
        repeat.lowest = if now.price < repeat.lowest.price { now } else { repeat.lowest };
        repeat.highest = if now.price > repeat.highest.price { now } else { repeat.highest };
        if let Some(first_cells) = &repeat.cells {
            let is_far = is_far(first, now);
            self.differing.count(is_far);
            for ((difference, before), cell) in self.differences.iter_mut().zip(first_cells).zip(cells()) {
                if fold(before.as_str()) != fold(cell.as_str()) {
                    difference.count(is_far);
                    difference
                        .example
                        .get_or_insert(Example { cells: [before.clone(), cell], lines: [first.line, now.line] });
                }
            }
        }
        self.question = self.question.take().or_else(|| question_of_pair(first, now, self.table));
    }
}

impl Difference {
    fn count(&mut self, is_far: bool) {
        self.rows += 1;
        self.far_rows += usize::from(is_far);
    }
}

fn is_far(one: Sighting, other: Sighting) -> bool {
    one.price.max(other.price) > FAR * one.price.min(other.price)
}

fn question_of_pair(first: Sighting, second: Sighting, table: &Table) -> Option<Question> {
    if first.line == second.line && table.options.repeats != Some(Repeats::Average) {
        let hint = |lead| Hint::LeaveOut(vec![table.answer(Role::Ignore.name(), lead)]);
        return Some(
            Unclear::SameDate(table.names([first.lead, second.lead])).ask([second.lead, first.lead].map(hint)),
        );
    }
    if first.hidden != second.hidden && table.options.hidden.is_none() {
        let [hidden, shown] = if first.hidden { [first, second] } else { [second, first] };
        return Some(
            Unclear::HiddenRow { shown: shown.line }
                .ask([Hidden::Skip, Hidden::Read].map(Hint::Hidden))
                .on_line(hidden.line),
        );
    }
    None
}

impl<'a> Comparison<'a> {
    pub fn of(table: &'a Table, layout: &'a Layout, markets: &HashSet<String>, seen: Seen) -> Result<Comparison<'a>> {
        let mut comparison = Comparison {
            table,
            unread: &layout.unread,
            seen,
            repeats: HashMap::default(),
            differing: Difference::default(),
            differences: vec![Difference::default(); layout.unread.len()],
            question: None,
        };
        // With no cells to compare, the first pass may have seen all that a second would.
        if layout.unread.is_empty() && !comparison.seen.scattered {
            for (day, sighting) in std::mem::take(&mut comparison.seen.adjacent) {
                comparison.see(day, sighting, &Row::default());
            }
        } else if !comparison.seen.repeated.is_empty() {
            rows::pass(table, layout, markets, &mut comparison)?;
        }
        Ok(comparison)
    }

    pub fn far_apart(&self) -> impl Iterator<Item = SeriesDay> {
        self.repeats.iter().filter(|(_, repeat)| is_far(repeat.lowest, repeat.highest)).map(|(&day, _)| day)
    }

    /// What to tell the person of the rows that are averaged, or the question that stops the import.
    pub fn judge(mut self) -> Result<Vec<String>, Question> {
        if let Some(question) = self.question.take() {
            return Err(question);
        }
        let told = self.table.options.repeats;
        if told == Some(Repeats::Average) {
            return Ok(Vec::new());
        }
        let far = self.far_apart().count();
        let differing = self.repeats.values().filter(|repeat| repeat.lowest.price != repeat.highest.price).count();
        let is_far = told.is_none() && far * SHARE_OF_REPEATS > differing && far * SHARE_OF_QUOTES > self.seen.quotes;
        let parting = self.parting(is_far);
        let mut notes = Vec::new();
        if let Some((unread, Example { cells, lines })) = parting {
            let column = self.table.names([unread.index]);
            if is_far || unread.weight > Weight::Remark {
                // Traders or enumerators are averaged on purpose, but nothing says so in a header that is not known.
                let may_average = !is_far && unread.weight == Weight::Unknown;
                let ignored = may_average.then(|| vec![self.table.answer(Role::Ignore.name(), unread.index)]);
                let hints =
                    [Hint::KeepApart(unread.answers.clone())].into_iter().chain(ignored.map(Hint::AverageAcross));
                return Err(Unclear::Parted { column, cells: cells.clone(), lines: *lines }.ask(hints));
            }
            let flags: Vec<String> = unread.answers.iter().map(ToString::to_string).collect();
            notes.push(say!(import_note_averaged_across, column = column.to_string(), flags = flags.join(" ")));
        }
        let first_far =
            self.far_apart().map(|day| &self.repeats[&day]).min_by_key(|repeat| (repeat.first.line, repeat.first.lead));
        if let Some(Repeat { lowest, highest, .. }) = first_far.filter(|_| told.is_none()) {
            let lines = [lowest.line, highest.line];
            if is_far {
                return Err(
                    Unclear::FarApart { prices: [lowest.price, highest.price], lines }.ask([Hint::SkipFarApart])
                );
            }
            let [one, other] = lines;
            notes.push(say!(import_note_far_apart, count = far, one, other));
        }
        Ok(notes)
    }

    /// The column that best explains why the rows differ, with an example.
    fn parting(&self, is_far: bool) -> Option<(&Unread, &Example)> {
        let explained = |difference: &Difference| if is_far { difference.far_rows } else { difference.rows };
        let explains = |(unread, difference): &(&Unread, &Difference)| {
            (unread.weight == Weight::Naming && difference.rows > 0)
                || explained(difference) * 2 > explained(&self.differing)
        };
        let candidates = self.unread.iter().zip(&self.differences).rev().filter(explains);
        let (unread, difference) =
            candidates.max_by_key(|(unread, difference)| (unread.weight, explained(difference)))?;
        Some((unread, difference.example.as_ref()?))
    }
}
