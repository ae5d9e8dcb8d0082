//! A bulletin as Markdown.

use super::grids::{Field, Grid};
use super::outline::{Block, outline};
use crate::catalogue::say;
use crate::market::words::printable;
use crate::wording::review::bulletin::{Writer, joined, with_remark};

/// Text that no Markdown reader takes for a link, a tag or the end of a cell.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}

fn row(fields: Vec<Field>) -> String {
    let cell = |field: Field| escaped(&with_remark(field.text, joined([field.beside, field.aside])));
    format!("| {} |\n", fields.into_iter().map(cell).collect::<Vec<_>>().join(" | "))
}

fn table(Grid { header, rows }: Grid) -> String {
    let rule = format!("|---|{}\n", "--:|".repeat(header.len() - 1));
    [row(header), rule].into_iter().chain(rows.into_iter().map(row)).collect()
}

pub(super) fn markdown(writer: &Writer) -> String {
    let title = say!(bulletin_title_and_period, title = writer.bulletin.masthead.title, period = writer.subtitle());
    let blocks = outline(writer).into_iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) | Block::Annex(text) => format!("## {}\n", escaped(&text)),
            Block::Subheading(text) => format!("### {}\n", escaped(&text)),
            Block::Lead(text) => format!("**{}**\n", escaped(&text)),
            Block::Paragraph(text) | Block::Note(text) => format!("{}\n", escaped(&text)),
            Block::List(lines) => lines.iter().map(|line| format!("- {}\n", escaped(line))).collect(),
            Block::Table { grid, key, .. } if key.is_empty() => table(grid),
            Block::Table { grid, key, .. } => format!("{}\n{}\n", table(grid), escaped(&key)),
            Block::Charts(_) => return None,
        })
    });
    [format!("# {}\n", escaped(&title))].into_iter().chain(blocks).collect::<Vec<_>>().join("\n")
}
