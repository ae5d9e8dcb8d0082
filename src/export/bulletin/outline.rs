//! What a bulletin for people has, in order.

use std::collections::BTreeMap;

use super::grids::{self, Grid};
use crate::analysis::review::Scope;
use crate::analysis::review::bulletin::{Entry, Product};
use crate::catalogue::{say, sentences};
use crate::market::fold;
use crate::market::words::capitalised;
use crate::wording::review::bulletin::{Writer, joined, names, numbers, parted, price_of, with_remark};

pub(super) enum Block<'a> {
    Heading(String),
    /// The heading of the detail, which begins a new page.
    Annex(String),
    Subheading(String),
    /// What must not be missed.
    Lead(String),
    Paragraph(String),
    /// How to read what stands above it.
    Note(String),
    List(Vec<String>),
    /// A table, the note on how to read it, and the lines that stand for both in plain text.
    Table {
        grid: Grid,
        key: String,
        lines: Vec<String>,
    },
    Charts(&'a [Product]),
}

pub(super) fn outline<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let bulletin = writer.bulletin;
    let simulated = if bulletin.masthead.simulated { say!(bulletin_simulated) } else { String::new() };
    let mut blocks = vec![
        Block::Lead(simulated),
        Block::Lead(sentences([writer.summary(), writer.phases(), writer.thin_coverage()])),
    ];
    blocks.extend(bulletin.masthead.real.then(|| Block::Paragraph(writer.inflation())));
    let mut section = |heading: String, content: Vec<Block<'a>>| {
        blocks.extend((!content.is_empty()).then_some(Block::Heading(heading)));
        blocks.extend(content);
    };
    let headlines = bulletin.headlines.iter().map(|headline| writer.headline(headline));
    section(say!(bulletin_heading_headlines), listed(headlines.collect()));
    let comment = bulletin.masthead.comment.lines().map(str::trim).filter(|line| !line.is_empty());
    section(say!(bulletin_heading_comment), comment.map(|line| Block::Paragraph(line.into())).collect());
    section(say!(bulletin_heading_main), main_products(writer));
    section(say!(bulletin_heading_baskets), listed(writer.baskets()));
    section(say!(bulletin_heading_regions), regions(writer));
    section(say!(bulletin_heading_phases), phases(writer));
    section(say!(bulletin_heading_outlook), outlook(writer));
    section(say!(bulletin_heading_coverage), vec![Block::Paragraph(writer.coverage())]);
    blocks.extend(annex(writer));
    blocks.retain(
        |block| !matches!(block, Block::Lead(text) | Block::Paragraph(text) | Block::Note(text) if text.is_empty()),
    );
    blocks
}

fn listed<'a>(lines: Vec<String>) -> Vec<Block<'a>> {
    if lines.is_empty() { Vec::new() } else { vec![Block::List(lines)] }
}

fn main_products<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let main = &writer.bulletin.main;
    let entries: Vec<&Entry> = main.iter().map(|product| &product.entry).collect();
    let combined = entries.iter().any(|entry| entry.standing.scope != Scope::Market);
    let key = say!(bulletin_changes_key, every = writer.bulletin.every);
    let combined = if combined { say!(bulletin_combined_key) } else { String::new() };
    let inflation = if writer.bulletin.masthead.real { String::new() } else { writer.inflation() };
    let lines = entries.iter().map(|entry| writer.spoken(entry, true)).collect();
    vec![
        Block::Table { grid: grids::main_products(writer, &entries), key, lines },
        Block::Note(sentences([combined, inflation])),
        Block::Charts(main),
    ]
}

/// "850 (+4%)", with whatever else a reader must know of it.
fn brief(writer: &Writer, entry: &Entry) -> String {
    let change = entry.change.filter(|_| !entry.disputed).map(|change| match change.periods {
        1 => numbers::change(change.fraction),
        _ => say!(bulletin_signed_change_in, change = numbers::change(change.fraction), span = change.span()),
    });
    with_remark(price_of(entry), joined([writer.remark(entry)].into_iter().chain(change)))
}

/// "White maize, NGN per kg: Kano 850 (+4%); Lagos 900 (+1%)."
fn by_place<'e>(writer: &Writer, product: &Entry, places: impl Iterator<Item = (&'e str, &'e Entry)>) -> String {
    let prices = places.map(|(place, entry)| say!(bulletin_place_and_price, place, price = brief(writer, entry)));
    say!(bulletin_price, name = title(writer, product), price = parted(prices))
}

fn title(writer: &Writer, product: &Entry) -> String {
    joined([capitalised(&writer.product(product)), names::unit(&product.standing.key)])
}

fn regions<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let regions = writer.bulletin.regions();
    if regions.len() < 2 {
        return Vec::new();
    }
    let products: Vec<&Product> = writer.bulletin.main.iter().filter(|product| !product.regions.is_empty()).collect();
    let line = |product: &&Product| {
        by_place(writer, &product.entry, product.regions.iter().map(|(region, entry)| (region.as_str(), entry)))
    };
    let grid = grids::regions(writer, &regions, &products);
    let key = say!(bulletin_brief_key, every = writer.bulletin.every);
    vec![Block::Table { grid, key: String::new(), lines: products.iter().map(line).collect() }, Block::Note(key)]
}

fn phases<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let phases = &writer.bulletin.phases;
    let mut blocks = Vec::new();
    if phases.prices.scored > 0 {
        let of_prices = writer.has_many_markets().then(|| writer.phases_of_prices());
        blocks.push(Block::Paragraph(sentences(of_prices.into_iter().chain([writer.in_phases()]))));
        blocks.extend(grids::phases(writer).map(|grid| Block::Table { grid, key: String::new(), lines: Vec::new() }));
        let nominal = writer.bulletin.cpi.is_none().then(|| say!(bulletin_alps_nominal));
        blocks.push(Block::Note(sentences([say!(bulletin_alps_key)].into_iter().chain(nominal))));
    } else if writer.has_many_markets() {
        blocks.push(Block::Paragraph(say!(bulletin_no_alps)));
        let any_scored = writer.bulletin.main.iter().any(|product| product.entry.standing.scores.alps.is_ok());
        blocks.extend(any_scored.then(|| Block::Note(say!(bulletin_alps_key))));
    }
    let unusual = listed(writer.unusual());
    blocks.extend((!unusual.is_empty()).then(|| Block::Paragraph(say!(bulletin_unusual_intro))));
    blocks.extend(unusual);
    blocks
}

fn outlook<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let main = writer.bulletin.main.iter();
    let lines: Vec<String> =
        main.filter_map(|product| Some(writer.outlook(product, product.outlook.first()?))).collect();
    if lines.is_empty() {
        return Vec::new();
    }
    let table = Block::Table { grid: grids::outlook(writer), key: say!(bulletin_outlook_key), lines };
    vec![table, Block::Note(sentences([writer.without_skill(), say!(bulletin_outlook_caution)]))]
}

/// Every price that was asked for, unless the main products are all there is.
fn annex<'a>(writer: &Writer<'a>) -> Vec<Block<'a>> {
    let bulletin = writer.bulletin;
    let is_main = |entry: &Entry| bulletin.main.iter().any(|main| main.entry.standing.id == entry.standing.id);
    if bulletin.entries.iter().all(is_main) {
        return Vec::new();
    }
    let mut blocks = vec![Block::Annex(say!(bulletin_heading_annex))];
    if !writer.has_many_markets() {
        let entries: Vec<&Entry> = bulletin.entries.iter().collect();
        let lines = entries.iter().map(|entry| writer.spoken(entry, false)).collect();
        blocks.push(Block::Table { grid: grids::prices(writer, &entries), key: String::new(), lines });
        return blocks;
    }
    blocks.push(Block::Note(say!(bulletin_brief_key, every = bulletin.every)));
    let mut products = BTreeMap::<_, Vec<&Entry>>::new();
    for entry in &bulletin.entries {
        let key = &entry.standing.key;
        products
            .entry([&key.product, &key.variety, &key.level, &key.unit, &key.currency].map(|part| fold(part)))
            .or_default()
            .push(entry);
    }
    for entries in products.values() {
        let product = entries[0];
        let line = by_place(writer, product, entries.iter().map(|&entry| (grids::place(entry), entry)));
        blocks.push(Block::Subheading(title(writer, product)));
        blocks.push(Block::Table { grid: grids::markets(writer, entries), key: String::new(), lines: vec![line] });
    }
    blocks
}
