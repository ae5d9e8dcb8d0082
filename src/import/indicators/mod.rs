//! A table of dated figures that are not prices: an index, exchange rates, weather.

mod layout;
mod rates;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use foldhash::HashSet;

use self::layout::{Figure, Layout};
use super::limits::{NAME_CHARS, SERIES};
use super::when::Stamp;
use super::{Hint, Input, Options, Question, Role, Row, Table, Unclear, spacing};
use crate::catalogue::say;
use crate::market::{Day, Every, Indicator, IndicatorKey, IndicatorKind, Skip, Skipped, tidy};

/// What `--column` can say of a column.
pub const ROLES: [&str; 10] = ["date", "value", "name", "market", "currency", "year", "month", "week", "day", "ignore"];
/// Weather services write these for a figure that they lack.
const MISSING: [f64; 4] = [-999.0, -999.9, -9999.0, -99_999.0];

pub struct Reading {
    pub indicators: Vec<Indicator>,
    pub skipped: Vec<Skipped>,
    /// What was assumed or left out, in sentences.
    pub notes: Vec<String>,
}

pub fn read(input: &Input, options: &Options, kind: IndicatorKind) -> Result<Reading> {
    let table = Table::open(input, options)?;
    ensure!(!table.sample.is_empty(), say!(import_no_rows));
    let layout = Layout::of(&table, input)?;
    let mut pass = Pass { table: &table, layout: &layout, kind, found: BTreeMap::new(), skipped: Vec::new() };
    table.each_row(|row| pass.row(row))?;
    let Pass { found, skipped, .. } = pass;
    ensure!(
        !found.is_empty(),
        match skipped.first() {
            Some(Skipped { line, reason }) => say!(import_no_readable_figure, line, reason = reason.to_string()),
            None => say!(import_no_figure),
        }
    );
    // One country or station throughout is no part of a name.
    let has_places = found.keys().map(|identity| &identity.place).collect::<HashSet<_>>().len() > 1;
    let mut indicators = Vec::new();
    for (identity, figures) in found {
        let key = identity.key(kind, has_places, options);
        indicators.push(indicator(key, figures, options.every.or(layout.when.every))?);
    }
    let mut notes = layout.notes;
    if kind == IndicatorKind::Rate {
        indicators = rates::to_dollars(indicators, options, &mut notes)?;
    }
    Ok(Reading { indicators, skipped, notes })
}

/// An indicator as the file tells it from the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    name: String,
    place: String,
    market: String,
    currency: String,
}

impl Identity {
    fn key(self, kind: IndicatorKind, has_places: bool, options: &Options) -> IndicatorKey {
        let or_told =
            |own: String, told: &Option<String>| if own.is_empty() { tidy(told.as_deref().unwrap_or("")) } else { own };
        let name = if has_places { format!("{}, {}", self.name, self.place) } else { self.name };
        IndicatorKey {
            kind,
            name: name.chars().take(NAME_CHARS).collect(),
            market: or_told(self.market, &options.market),
            currency: or_told(self.currency, &options.currency),
            every: Every::Day,
        }
    }
}

struct Dated {
    day: Day,
    line: u32,
    value: f64,
}

struct Pass<'a> {
    table: &'a Table,
    layout: &'a Layout,
    kind: IndicatorKind,
    found: BTreeMap<Identity, Vec<Dated>>,
    skipped: Vec<Skipped>,
}

impl Pass<'_> {
    fn row(&mut self, row: &Row) -> Result<()> {
        let Layout { when, figures, .. } = self.layout;
        let stamp = if self.table.overflows(row) { Err(Skip::Overflow) } else { when.stamp(row, self.table.words) };
        let stamp = match stamp {
            Ok(stamp) => stamp,
            Err(reason) => {
                self.skipped.push(Skipped { line: row.line, reason });
                return Ok(());
            }
        };
        for figure in figures {
            match self.read(row, stamp, figure) {
                Ok(Some((identity, dated))) => self.found.entry(identity).or_default().push(dated),
                Ok(None) => {}
                Err(reason) if figures.len() == 1 => self.skipped.push(Skipped { line: row.line, reason }),
                Err(reason) => {
                    let column = self.table.label(figure.cells.column).as_str().into();
                    self.skipped
                        .push(Skipped { line: row.line, reason: Skip::Under { column, reason: Box::new(reason) } });
                }
            }
        }
        ensure!(self.found.len() < SERIES, say!(import_limit_series, limit = SERIES));
        Ok(())
    }

    /// `None` for a gap.
    fn read(&self, row: &Row, stamp: Stamp, figure: &Figure) -> Result<Option<(Identity, Dated)>, Skip> {
        let Some(value) = figure.cells.read(row)?.filter(|value| !MISSING.contains(value)) else { return Ok(None) };
        let day = stamp.with(&figure.stamp).ok_or(Skip::NoSuchDate)?;
        if day > Day::today() + 366 {
            return Err(Skip::OverYearAhead(day));
        }
        let identity = self.layout.identity(row, figure, self.kind, self.table);
        if self.kind == IndicatorKind::Cpi && self.layout.is_change(row, figure, &identity.name, self.table) {
            return Err(Skip::RateOfChange);
        }
        if matches!(self.kind, IndicatorKind::Cpi | IndicatorKind::Rate) && value <= 0.0 {
            return Err(Skip::NotPositive);
        }
        Ok(Some((identity, Dated { day, line: row.line, value })))
    }
}

/// Each figure is dated by the first day of its period, so that files which date a month differently agree.
fn indicator(mut key: IndicatorKey, mut figures: Vec<Dated>, every: Option<Every>) -> Result<Indicator, Question> {
    figures.sort_by_key(|figure| figure.day);
    let mut days: Vec<Day> = figures.iter().map(|figure| figure.day).collect();
    days.dedup();
    if days.len() > 2 && days.windows(2).all(|pair| pair[1] - pair[0] > 80) {
        return Err(Unclear::Yearly.ask([]));
    }
    let usual = if key.kind == IndicatorKind::Cpi { Every::Month } else { Every::Day };
    key.every = every.or_else(|| spacing(&days)).unwrap_or(usual);
    figures.iter_mut().for_each(|figure| figure.day = key.every.start(key.every.period(figure.day)));
    if let Some([one, other]) =
        figures.array_windows().find(|[one, other]| one.day == other.day && one.value != other.value)
    {
        let unclear = Unclear::TwoFigures { name: key.name.as_str().into(), lines: [one.line, other.line] };
        return Err(unclear.ask([Hint::Role("name")]));
    }
    figures.dedup_by_key(|figure| figure.day);
    let (days, values) = figures.iter().map(|figure| (figure.day, figure.value)).unzip();
    Ok(Indicator { key, days, values })
}

/// As `--column` spells a role for indicators.
fn role_name(role: Role) -> &'static str {
    match role {
        Role::Price => "value",
        Role::Product => "name",
        other => other.name(),
    }
}
