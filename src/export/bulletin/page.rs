//! A bulletin as one HTML page. It loads nothing and runs nothing, so it reads the same from mail or a USB stick.

use html_escape::encode_quoted_attribute;

use super::chart::chart;
use super::grids::{Field, Grid};
use super::outline::{Block, outline};
use crate::catalogue::{language, say};
use crate::export::Tone;
use crate::market::words::printable;
use crate::wording::review::bulletin::Writer;

const STYLE: &str = include_str!("page.css");
const NOT_KNOWN: &str = "–";

pub(super) fn escaped(text: &str) -> String {
    encode_quoted_attribute(&printable(text)).into()
}

/// Nothing, for no text.
fn element(tag: &str, class: &str, text: &str) -> String {
    match (text, class) {
        ("", _) => String::new(),
        (_, "") => format!("<{tag}>{}</{tag}>", escaped(text)),
        _ => format!("<{tag} class=\"{class}\">{}</{tag}>", escaped(text)),
    }
}

fn cell(tag: &str, field: &Field) -> String {
    let class = match field.tone {
        Tone::Up => "up",
        Tone::Down => "down",
        Tone::Warning => "warning",
        _ => "",
    };
    let figures = match (field.beside.is_empty(), class.is_empty()) {
        _ if field.text.is_empty() => NOT_KNOWN.into(),
        (true, true) => escaped(&field.text),
        (true, false) => element("span", class, &field.text),
        (false, _) => escaped(&field.text) + " " + &element("i", class, &field.beside),
    };
    format!("<{tag}>{figures}{}</{tag}>", element("small", "", &field.aside))
}

fn table(grid: &Grid) -> String {
    let header: String = grid.header.iter().map(|field| cell("th", field)).collect();
    let row = |fields: &Vec<Field>| {
        let cells = fields.iter().enumerate().map(|(at, field)| cell(if at == 0 { "th" } else { "td" }, field));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String = grid.rows.iter().map(row).collect();
    format!("<div class=\"wide\"><table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>")
}

fn block(writer: &Writer, block: Block) -> String {
    match block {
        Block::Heading(text) => element("h2", "", &text),
        Block::Annex(text) => element("h2", "annex", &text),
        Block::Subheading(text) => element("h3", "", &text),
        Block::Lead(text) => element("p", "lead", &text),
        Block::Paragraph(text) => element("p", "", &text),
        Block::Note(text) => element("p", "note", &text),
        Block::List(lines) => {
            format!("<ul>{}</ul>", lines.iter().map(|line| element("li", "", line)).collect::<String>())
        }
        Block::Table { grid, key, .. } => table(&grid) + &element("p", "note", &key),
        Block::Charts(products) => {
            let charts: String = products.iter().filter_map(|product| chart(writer, product)).collect();
            format!("<div class=\"charts\">\n{charts}</div>")
        }
    }
}

pub(super) fn page(writer: &Writer) -> String {
    let title = &writer.bulletin.masthead.title;
    let period = writer.subtitle();
    let body: String = outline(writer).into_iter().map(|one| block(writer, one) + "\n").collect();
    format!(
        r#"<!doctype html>
<html lang="{}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{}
<style>
{STYLE}</style></head>
<body><header>{}{}</header>
{body}</body></html>
"#,
        language().code(),
        element("title", "", &say!(bulletin_title_and_period, title, period)),
        element("h1", "", title),
        element("p", "", &period),
    )
}
