//! The store's records: six pages, and the views that open from their rows.

use std::path::PathBuf;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::editing::PARTS;
use crate::catalogue::{Label, calendar, label, say};
use crate::export::prices::exact_price;
use crate::export::{Cell, Table, Tone, column};
use crate::jobs::import::sources;
use crate::jobs::{JobState, Work, job_states, records};
use crate::market::spelling::search;
use crate::market::{Day, SeriesId, Summary};
use crate::row;
use crate::store::exchange::fingerprint;
use crate::store::{Batch, BatchId, Store, Verdict};
use crate::tui::Slot;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::wording::store::local_time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Batches,
    Series,
    Jobs,
    Sources,
    Offices,
    Pulls,
}

impl Page {
    pub const ALL: [Page; 6] = [Page::Batches, Page::Series, Page::Jobs, Page::Sources, Page::Offices, Page::Pulls];

    /// As the store remembers it.
    pub fn name(self) -> &'static str {
        ["Batches", "Series", "Jobs", "Sources", "Offices", "Pulls"][self as usize]
    }

    fn title(self) -> Label {
        match self {
            Page::Batches => label!(data_page_batches),
            Page::Pulls => label!(pull_page),
            Page::Series => label!(data_page_series),
            Page::Jobs => label!(data_page_jobs),
            Page::Sources => label!(data_page_sources),
            Page::Offices => label!(data_page_offices),
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Detail {
    Skipped(BatchId),
    Quotes(SeriesId),
    History(SeriesId, Day),
}

/// What a row stands for, where a key can act on it.
#[derive(Clone)]
pub enum Subject {
    Batch(BatchId),
    Series(Box<Summary>),
    Quote(Day),
    Source(String),
    Pull(String),
    Office(String),
    HeldFile(PathBuf),
}

#[derive(Default)]
pub struct Listing {
    /// For a detail.
    pub title: String,
    pub words: String,
    pub table: Table,
    /// For each row, in full, what the table may have to cut short.
    pub footers: Vec<String>,
    pub subjects: Vec<Subject>,
    /// On the page of series, all of them, whatever the filter. In a view of quotes, theirs.
    pub series: Vec<Summary>,
}

impl Listing {
    pub fn load(work: &Work, page: Page, detail: Option<Detail>, filter: &str) -> Result<Listing> {
        let store = work.store;
        match (detail, page) {
            (Some(Detail::Skipped(batch)), _) => skipped(store, batch),
            (Some(Detail::Quotes(series)), _) => quotes(work, series),
            (Some(Detail::History(series, day)), _) => history(store, series, day),
            (None, Page::Batches) => batches(store),
            (None, Page::Pulls) => super::pulls::listing(store),
            (None, Page::Series) => series(store, filter),
            (None, Page::Jobs) => jobs(store),
            (None, Page::Sources) => saved(store),
            (None, Page::Offices) => offices(store),
        }
    }
}

fn batches(store: &Store) -> Result<Listing> {
    let batches = store.batches()?;
    let series = store.summaries()?;
    let quotes: usize = series.iter().map(|series| series.quotes).sum();
    let words = match series.iter().map(|series| series.last).max() {
        Some(last) => say!(data_holds, quotes, series = series.len(), last),
        None => say!(data_holds_nothing),
    };
    let change = |batch: &&Batch| match batch.note.to_string() {
        note if batch.live => Cell::Text(note),
        note => Cell::Toned(say!(data_undone, note), Tone::Dim),
    };
    let table = Table::of(&batches)
        .column(column!("batch", data_number), |batch| Cell::Count(batch.id))
        .column(column!("time", data_when), |batch| local_time(batch.time).split_off("2024-".len()))
        .column(column!("user", data_who), |batch| batch.user.clone())
        .column(column!(source), |batch| if batch.source.is_empty() { &batch.kind } else { &batch.source }.clone())
        .column(column!("change", data_what_changed), change)
        .done();
    let footer = |batch: &Batch| {
        say!(data_batch_footer, user = batch.user, time = local_time(batch.time), note = batch.note.to_string())
    };
    let subjects = batches.iter().map(|batch| Subject::Batch(batch.id)).collect();
    Ok(Listing { words, table, footers: batches.iter().map(footer).collect(), subjects, ..Listing::default() })
}

fn series(store: &Store, filter: &str) -> Result<Listing> {
    let series = store.all_summaries()?;
    let names: Vec<&str> = series.iter().map(|series| series.name.as_str()).collect();
    let shown: Vec<&Summary> = search(filter, &names).into_iter().map(|at| &series[at]).collect();
    let hidden = series.iter().filter(|series| series.hidden).count();
    let table = Table::of(&shown)
        .column(column!(series), |series| series.name.clone())
        .column(column!(unit), |series| series.key.price_unit())
        .column(column!(every), |series| calendar::frequency(series.key.every))
        .column(column!(last), |series| series.last)
        .column(column!(quotes), |series| series.quotes)
        .column(column!(state), |series| {
            series.hidden.then_some(Cell::Term("hidden", label!(data_hidden), Tone::Warning))
        })
        .done();
    Ok(Listing {
        words: say!(data_series, count = series.len(), hidden),
        table,
        footers: shown.iter().map(|series| whole_key(series)).collect(),
        subjects: shown.into_iter().map(|series| Subject::Series(series.clone().into())).collect(),
        series,
        ..Listing::default()
    })
}

fn whole_key(series: &Summary) -> String {
    let parts = PARTS.into_iter().zip(series.key.parts()).take(6).filter(|(_, value)| !value.is_empty());
    let parts = parts.map(|(part, value)| say!(data_part, part, value));
    parts.reduce(|first, next| say!(store_clause_next, first, next)).unwrap_or_default()
}

fn jobs(store: &Store) -> Result<Listing> {
    let states = job_states(store)?;
    let error =
        |(_, state): &(_, JobState)| if let JobState::Failed(error) = state { error.clone() } else { String::new() };
    let footers: Vec<String> = states.iter().map(error).collect();
    let waiting = states.iter().filter(|(_, state)| *state == JobState::Stale).count();
    let words = match footers.iter().filter(|error| !error.is_empty()).count() {
        0 => say!(data_jobs_waiting, waiting),
        failed => say!(data_jobs_failed, failed),
    };
    Ok(Listing { words, table: records::jobs_table(store)?, footers, ..Listing::default() })
}

fn saved(store: &Store) -> Result<Listing> {
    let all = sources::all(store)?;
    Ok(Listing {
        words: say!(data_sources, count = all.len()),
        table: sources::table(&all),
        footers: all.iter().map(|source| source.options.flags()).collect(),
        subjects: all.into_iter().map(|source| Subject::Source(source.name)).collect(),
        ..Listing::default()
    })
}

/// With the files that wait to be accepted after them.
fn offices(store: &Store) -> Result<Listing> {
    let offices = store.offices()?;
    let held = store.held_files()?;
    let mut listing = Listing {
        words: say!(data_offices, name = store.office_name()?, offices = offices.len(), held = held.len()),
        table: records::offices_table(&offices, false),
        ..Listing::default()
    };
    for office in offices {
        listing.footers.push(match office.key {
            _ if office.gap => say!(exchange_gap),
            Some(key) => say!(data_office_key, key = fingerprint(&key)),
            None => say!(data_office_unheard),
        });
        listing.subjects.push(Subject::Office(office.name));
    }
    for (path, hold) in held {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        listing.table.rows.push(row![
            name,
            Cell::Empty,
            Cell::Empty,
            Cell::Term("held", label!(data_held), Tone::Warning)
        ]);
        listing.footers.push(hold.to_string());
        listing.subjects.push(Subject::HeldFile(path));
    }
    Ok(listing)
}

fn skipped(store: &Store, id: BatchId) -> Result<Listing> {
    let batch = store.batch(id)?;
    let table = records::skipped_table(store, id)?;
    Ok(Listing {
        title: say!(data_batch_title, batch = id, source = batch.source),
        words: say!(data_skipped, note = batch.note.to_string(), rows = table.rows.len()),
        footers: table.rows.iter().map(|row| row[1].shown().into_owned()).collect(),
        table,
        ..Listing::default()
    })
}

fn quotes(work: &Work, id: SeriesId) -> Result<Listing> {
    let series = work.store.summary(id)?;
    let quotes = work.store.marked_quotes(id)?;
    let entries = work.store.entries(id)?;
    let corrected: HashSet<Day> =
        entries.windows(2).filter(|pair| pair[0].1.day == pair[1].1.day).map(|pair| pair[0].1.day).collect();
    let excluded = quotes.iter().filter(|(_, verdict)| *verdict == Some(Verdict::Excluded)).count();
    let doubts = if series.hidden { Vec::new() } else { work.quick_series(&series)?.doubts };
    let suspects: HashMap<_, _> = doubts.iter().map(|doubt| (doubt.day, doubt.suspect)).collect();
    let mark = |day: Day, verdict: Option<Verdict>| match suspects.get(&day) {
        Some(suspect) => Some(Cell::Term("suspect", suspect.reason(), Tone::Warning)),
        None if verdict.is_some() => verdict.map(records::verdict_cell),
        None => corrected.contains(&day).then_some(Cell::Term("corrected", label!(data_corrected), Tone::Plain)),
    };
    let table = Table::of(quotes.iter().rev().copied())
        .column(column!(date), |(quote, _)| quote.day)
        .column(column!(price), |(quote, _)| exact_price(quote.price))
        .column(column!(low), |(quote, _)| quote.low.map(exact_price))
        .column(column!(high), |(quote, _)| quote.high.map(exact_price))
        .column(column!(volume), |(quote, _)| quote.volume.map(|volume| Cell::Number(volume, 0)))
        .column(column!(state), |&(quote, verdict)| mark(quote.day, verdict))
        .done();
    Ok(Listing {
        title: series.name.clone(),
        words: say!(data_quotes, count = quotes.len(), corrected = corrected.len(), suspect = suspects.len(), excluded),
        table,
        subjects: quotes.iter().rev().map(|(quote, _)| Subject::Quote(quote.day)).collect(),
        series: vec![series],
        ..Listing::default()
    })
}

fn history(store: &Store, id: SeriesId, day: Day) -> Result<Listing> {
    let series = store.summary(id)?;
    let table = records::history_table(store, id, day)?.without(&[column!(date)]);
    Ok(Listing {
        title: say!(data_history_title, name = series.name, day),
        words: say!(data_history),
        subjects: vec![Subject::Quote(day); table.rows.len()],
        table,
        series: vec![series],
        ..Listing::default()
    })
}

/// `page` is `None` in a detail.
pub fn draw(paint: &mut Paint, mut area: Rect, page: Option<Page>, listing: &Slot<Listing>, row: usize) {
    if let Some(page) = page {
        let name = |line: Phrase, each: Page| match each == page {
            true => line.then(format!("[{}]", each.title()), Tone::Heading),
            false => line.then(format!(" {} ", each.title()), Tone::Dim),
        };
        paint.line(&mut area, Page::ALL.into_iter().fold(Phrase::from(""), name));
    }
    let Some(listing) = listing.or_explain(paint, area) else { return };
    if page.is_none() {
        paint.heading(&mut area, &listing.title, "");
    }
    paint.say(&mut area, &listing.words);
    area.take_top(1);
    if !listing.footers.is_empty() {
        // A fixed height, so that the pages do not turn as the footer's length changes.
        let mut footer = area.take_bottom(2);
        paint.say(&mut footer, (listing.footers.get(row).map_or("", String::as_str), Tone::Dim));
    }
    if !listing.table.rows.is_empty() {
        paint.table(&mut area, &listing.table, Some(row));
    }
}
