//! The store's records: four pages, and the views that open from their rows.

use anyhow::Result;

use crate::export::prices::{QUOTE_FIELDS, quote_cells};
use crate::export::{Cell, Table, Tone};
use crate::jobs::import::sources;
use crate::jobs::{JobState, job_states, ledger};
use crate::market::words::counted;
use crate::market::{Day, SeriesId, Summary};
use crate::row;
use crate::store::{Batch, BatchId, Store};
use crate::tui::Slot;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::prompt::fuzzy;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Batches,
    Series,
    Jobs,
    Sources,
}

impl Page {
    pub const ALL: [Page; 4] = [Page::Batches, Page::Series, Page::Jobs, Page::Sources];

    pub fn title(self) -> &'static str {
        ["Batches", "Series", "Jobs", "Sources"][self as usize]
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Detail {
    Skipped(BatchId),
    Quotes(SeriesId),
    History(SeriesId, Day),
}

#[derive(Default)]
pub struct Listing {
    /// For a detail.
    title: String,
    words: String,
    pub table: Table,
    /// For each row, in full, what the table may have to cut short.
    footers: Vec<String>,
    /// What the rows stand for, on their pages.
    pub batches: Vec<Batch>,
    pub series: Vec<Summary>,
    /// Whatever the filter.
    pub every_series: Vec<Summary>,
}

impl Listing {
    pub fn load(store: &Store, page: Page, detail: Option<Detail>, filter: &str) -> Result<Listing> {
        match (detail, page) {
            (Some(Detail::Skipped(batch)), _) => skipped(store, batch),
            (Some(Detail::Quotes(series)), _) => quotes(store, series),
            (Some(Detail::History(series, day)), _) => Ok(Listing {
                title: format!("{}, {}", store.summary(series)?.name, day.format("%-d %b %Y")),
                words: "Every value that this quote has had, oldest first. The last that is not undone stands.".into(),
                table: ledger::history_table(store, series, day)?.without(&["date"]),
                ..Listing::default()
            }),
            (None, Page::Batches) => batches(store),
            (None, Page::Series) => series(store, filter),
            (None, Page::Jobs) => jobs(store),
            (None, Page::Sources) => saved(store),
        }
    }

    pub fn history(&self, from: &Detail, row: usize) -> Option<Detail> {
        match (from, self.table.rows.get(row)?.first()?) {
            (Detail::Quotes(series), Cell::Day(day)) => Some(Detail::History(*series, *day)),
            _ => None,
        }
    }
}

fn batches(store: &Store) -> Result<Listing> {
    let (batches, series) = (store.batches()?, store.summaries()?);
    let quotes = counted(series.iter().map(|series| series.quotes).sum(), "quote");
    let words = match series.iter().map(|series| series.last).max() {
        Some(last) => format!(
            "{quotes} in {}, to {}. Any batch can be undone.",
            counted(series.len(), "series"),
            last.format("%-d %b %Y")
        ),
        None => "There are no prices yet. Press i to choose a file: CSV, a workbook, an HTML table or JSON. You will \
                 see how it is read before anything is stored."
            .into(),
    };
    let rows = batches.iter().map(|batch| {
        let source = if batch.source.is_empty() { &batch.kind } else { &batch.source };
        let note =
            if batch.live { (&batch.note).into() } else { Cell::Toned(format!("undone: {}", batch.note), Tone::Dim) };
        row![Cell::Count(batch.id), &ledger::local_time(batch.time)[5..], &batch.user, source, note]
    });
    let footer =
        |batch: &Batch| format!("{} by {}, {}: {}", batch.kind, batch.user, ledger::local_time(batch.time), batch.note);
    let (table, footers) =
        (Table::new(["#", "when", "who", "source", "change"], rows), batches.iter().map(footer).collect());
    Ok(Listing { words, table, footers, batches, ..Listing::default() })
}

fn series(store: &Store, filter: &str) -> Result<Listing> {
    let every_series = store.all_summaries()?;
    let names: Vec<&str> = every_series.iter().map(|series| series.name.as_str()).collect();
    let series: Vec<Summary> = fuzzy(filter, &names).into_iter().map(|at| every_series[at].clone()).collect();
    let hidden = every_series.iter().filter(|series| series.hidden).count();
    let words = match every_series.len() {
        0 => "There are no series yet. Press i to import a file of prices.".into(),
        all => format!(
            "{}, {hidden} hidden. After a rename or merge, files with the old name still land right.",
            counted(all, "series")
        ),
    };
    let rows = series.iter().map(|series| {
        let state = Cell::Toned(if series.hidden { "hidden" } else { "" }.into(), Tone::Warning);
        row![&series.name, series.key.price_unit(), series.key.every.name(), series.last, series.quotes, state]
    });
    let footer = |series: &Summary| {
        let parts = crate::market::SeriesKey::FIELDS
            .into_iter()
            .zip(series.key.parts())
            .take(6)
            .filter(|(_, part)| !part.is_empty());
        parts.map(|(field, part)| format!("{field}: {part}")).collect::<Vec<_>>().join("; ")
    };
    let (table, footers) =
        (Table::new(["series", "unit", "every", "last", "quotes", ""], rows), series.iter().map(footer).collect());
    Ok(Listing { words, table, footers, series, every_series, ..Listing::default() })
}

fn jobs(store: &Store) -> Result<Listing> {
    let states = job_states(store)?;
    let error =
        |(_, state): &(_, JobState)| if let JobState::Failed(error) = state { error.clone() } else { String::new() };
    let footers: Vec<String> = states.iter().map(error).collect();
    let waiting = states.iter().filter(|(_, state)| *state == JobState::Stale).count();
    let words = match (footers.iter().filter(|error| !error.is_empty()).count(), waiting) {
        (0, 0) => "Every result is up to date.".into(),
        (0, _) => format!("{} still to run, in this order. The last results show meanwhile.", counted(waiting, "job")),
        (failed, _) => format!("{} failed, and will be tried again after the next batch.", counted(failed, "job")),
    };
    Ok(Listing { words, table: ledger::jobs_table(store)?, footers, ..Listing::default() })
}

fn saved(store: &Store) -> Result<Listing> {
    let all = sources::all(store)?;
    let words = if all.is_empty() {
        "No answers are saved yet. When a file needs some, press s in its preview, and the source's next file will need none."
    } else {
        "A file with a source's columns is read with its answers, here and in a watched folder."
    };
    let footers = all.iter().map(|source| source.options.flags()).collect();
    Ok(Listing { words: words.into(), table: sources::table(&all), footers, ..Listing::default() })
}

fn skipped(store: &Store, id: BatchId) -> Result<Listing> {
    let (batch, table) = (store.batch(id)?, ledger::skipped_table(store, id)?);
    let words = format!("{}; {} skipped.", batch.note, counted(table.rows.len(), "row"));
    let footers =
        table.rows.iter().map(|row| row[1].shown().into_owned()).filter(|_| table.rows.len() < 10_000).collect();
    Ok(Listing { title: format!("Batch {id}: {}", batch.source), words, table, footers, ..Listing::default() })
}

fn quotes(store: &Store, id: SeriesId) -> Result<Listing> {
    let (series, quotes, entries) = (store.summary(id)?, store.quotes(id)?, store.entries(id)?);
    let corrected: foldhash::HashSet<Day> =
        entries.windows(2).filter(|pair| pair[0].1.day == pair[1].1.day).map(|pair| pair[0].1.day).collect();
    let doubts = crate::market::History::new(&quotes).all().doubts(series.key.every);
    let suspects: Vec<_> =
        quotes.iter().map(|quote| Some(doubts.iter().find(|doubt| doubt.day == quote.day)?.suspect)).collect();
    let rows = quotes.iter().zip(&suspects).rev().map(|(quote, suspect)| {
        let plain = if corrected.contains(&quote.day) { "corrected".into() } else { Cell::Empty };
        let mark = suspect.map_or(plain, |suspect| Cell::Toned(suspect.reason().text(), Tone::Warning));
        [quote_cells(quote).into(), vec![mark]].concat()
    });
    let (all, suspect) = (counted(quotes.len(), "quote"), suspects.iter().flatten().count());
    let words = format!("{all}, newest first; {} corrected and {suspect} suspect.", corrected.len());
    Ok(Listing {
        title: series.name,
        words,
        table: Table::new(QUOTE_FIELDS.into_iter().chain([""]), rows),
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
