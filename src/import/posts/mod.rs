//! Posts from a crawler's or a spreadsheet's export, JSON Lines, or an RSS or Atom feed.

mod columns;
mod feed;

use anyhow::Result;
use html5gum::{DefaultEmitter, Token, Tokenizer};

use self::columns::Columns;
pub use self::columns::ROLES;
use super::grid::WHOLE_LINES;
use super::limits::NAME_CHARS;
use super::{Hint, Input, Options, Table, Unclear};
use crate::catalogue::say;
use crate::market::posts::{Post, PostSink};
use crate::market::{Day, Skip, tidy};

/// Gives notes on how the file was read. No column of authors is ever read.
pub fn read(input: &Input, options: &Options, sink: &mut dyn PostSink) -> Result<Vec<String>> {
    // A day's grace for time zones.
    let latest = Day::today() + 1;
    let mut undated = 0usize;
    let mut deliver = |line: u32, post: Result<Post, Skip>| {
        let mut post = match post {
            Ok(post) => post,
            Err(reason) => {
                sink.skip(line, reason);
                return Ok(());
            }
        };
        post.day = post.day.or(options.date);
        if post.products.is_empty() {
            post.products.extend(options.product.as_deref().map(tidy).filter(|name| !name.is_empty()));
        }
        match post.day {
            _ if post.text.is_empty() => sink.skip(line, Skip::NoText),
            _ if post.products.iter().any(|name| name.chars().count() > NAME_CHARS) => {
                sink.skip(line, Skip::LongName(post.products[0].as_str().into()));
            }
            Some(day) if day > latest => sink.skip(line, Skip::Future(day)),
            None if post.label.is_none() => {
                undated += 1;
                sink.skip(line, Skip::NoDateOrLabel);
            }
            _ => sink.post(post)?,
        }
        Ok(())
    };
    let mut notes = if feed::begins(input)? {
        feed::posts(input)?.into_iter().zip(1..).try_for_each(|(post, entry)| deliver(entry, Ok(post)))?;
        vec![say!(import_note_feed)]
    } else {
        let table = open(input, options)?;
        let mut columns = Columns::of(&table)?;
        if !columns.dated_or_labelled() && options.date.is_none() {
            let hints = [Hint::Role("date"), Hint::Role("label"), Hint::DateOfFile(None)];
            return Err(Unclear::NoDatesOrLabels(table.names(0..table.header.len())).ask(hints).into());
        }
        table.each_row(|row| deliver(row.line, columns.post(row)))?;
        columns.notes()
    };
    if undated > 0 {
        notes.push(say!(import_note_undated_posts, count = undated));
    }
    Ok(notes)
}

/// The text of every row or entry of a file, whatever else it holds or lacks.
pub enum Texts {
    Feed(Vec<Post>),
    Table(Box<Table>, Vec<usize>),
}

impl Texts {
    pub fn open(input: &Input, options: &Options) -> Result<Texts> {
        if feed::begins(input)? {
            return feed::posts(input).map(Texts::Feed);
        }
        let table = open(input, options)?;
        columns::text_columns(&table).map(|columns| Texts::Table(Box::new(table), columns))
    }

    /// In the file's order, about `size` at a time.
    pub fn in_parcels(self, size: usize, mut visit: impl FnMut(Vec<String>) -> Result<()>) -> Result<()> {
        let mut parcel = Vec::new();
        match self {
            Texts::Feed(posts) => parcel.extend(posts.into_iter().map(|post| post.text)),
            Texts::Table(table, texts) => table.each_row(|row| {
                parcel.push(columns::text(&table, &texts, row));
                if parcel.len() < size { Ok(()) } else { visit(std::mem::take(&mut parcel)) }
            })?,
        }
        visit(parcel)
    }
}

/// A table of sentences has no numbers to tell its header by, so the header's own words are tried first.
fn open(input: &Input, options: &Options) -> Result<Table> {
    if options.header_line.is_some() {
        return Table::open(input, options);
    }
    let at = |line| Table::open(input, &Options { header_line: Some(line), ..options.clone() });
    if let Some(table) = at(1).ok().filter(columns::names_text) {
        return Ok(table);
    }
    let table = Table::open(input, options);
    if !options.columns.is_empty() || options.delimiter.is_some() {
        return table;
    }
    let named_csv = input.name().to_lowercase().contains(".csv");
    let lines =
        || Table::open(input, &Options { header_line: Some(0), delimiter: Some(WHOLE_LINES), ..options.clone() });
    let table = match table {
        Err(error) if !named_csv => return lines().ok().filter(|table| table.grid.delimiter().is_some()).ok_or(error),
        table => table?,
    };
    let width = table.header.len();
    let has_figures = (0..width).any(|column| table.holds_dates(column) || table.holds_numbers(column));
    let ragged = table.sample.iter().any(|row| row.width() != width);
    match table.grid.delimiter() {
        _ if columns::names_text(&table) => Ok(table),
        Some(b',' | b';') if !has_figures && (ragged || !named_csv) => lines(),
        _ if width == 1 => at(0),
        _ => Ok(table),
    }
}

/// A title and a body as one text, without markup. A body that repeats its title stands alone.
fn join<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().map(plain).fold(String::new(), |whole, part| match part {
        _ if part.starts_with(&whole) => part,
        _ if part.is_empty() => whole,
        _ => format!("{whole}\n{part}"),
    })
}

fn plain(text: &str) -> String {
    // "price<5" is not markup.
    if !["</", "<br", "<p>", "<img", "/>"].iter().any(|mark| text.contains('<') && text.contains(mark)) {
        return html_escape::decode_html_entities(text).trim().into();
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut shown, mut hidden) = (String::new(), false);
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        match token {
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"script" | b"style" => hidden = true,
                b"br" | b"p" | b"div" | b"li" | b"td" => shown.push(' '),
                _ => {}
            },
            Token::EndTag(_) => hidden = false,
            Token::String(text) if !hidden => shown.push_str(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    tidy(&shown)
}
