//! A bulletin as one HTML page. It loads nothing and runs nothing, so it reads the same from mail or a USB stick.

use html_escape::encode_quoted_attribute;

use super::{KEY, SIMULATED, headlines, plain_price, remark, shown_changes};
use crate::analysis::review::{Bulletin, Entry};
use crate::export::Tone;
use crate::export::review::COMPARISONS;
use crate::market::words;

const STYLE: &str = include_str!("page.css");
const MOST_CHARTS: usize = 6;

fn escaped(text: &str) -> String {
    encode_quoted_attribute(&words::printable(text)).into()
}

/// An entry's picture as a path in a box of `size` from (`left`, 4), broken at gaps, with a dot on the last.
fn line(entry: &Entry, left: f64, size: (f64, f64)) -> String {
    let points = &entry.picture;
    let (Some(&(first, _)), Some(&(last, _))) = (points.first(), points.last()) else { return String::new() };
    let (low, high) = entry.extent();
    let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.5 };
    let (mut path, mut end) = (String::new(), (0.0, 0.0));
    for stretch in points.split(|point| point.1.is_nan()) {
        for (index, &(day, price)) in stretch.iter().enumerate() {
            end = (
                left + size.0 * share((day - first).into(), (last - first).into()),
                4.0 + size.1 * share(high - price, high - low),
            );
            path += &format!("{}{:.0} {:.0}", if index == 0 { "M" } else { " " }, end.0, end.1);
        }
        // A lone point would not show.
        path += if stretch.len() == 1 { "h0" } else { "" };
    }
    format!(r#"<path d="{path}"/><circle cx="{:.0}" cy="{:.0}" r="5"/>"#, end.0, end.1)
}

fn chart(entry: &Entry) -> String {
    let (standing, points) = (&entry.standing, &entry.picture);
    let [(first, _), .., (last, _)] = points[..] else { return String::new() };
    let (low, high) = entry.extent();
    let [name, unit] = [&standing.name, &standing.unit].map(|text| escaped(text));
    let [low, high, price] = [words::price(low), words::price(high), plain_price(standing.figures.price)];
    let [first, last] = [first, last].map(|day| day.format("%b %Y"));
    format!(
        r#"<figure><figcaption><b>{name}</b> {price} {unit}</figcaption>
<svg viewBox="0 -12 600 290" role="img" aria-label="{name}: between {low} and {high} from {first} to {last}">
<path class="rule" d="M90 4H590M90 234H590"/>{}
<text x="80" y="12" text-anchor="end">{high}</text><text x="80" y="242" text-anchor="end">{low}</text>
<text x="90" y="270">{first}</text><text x="590" y="270" text-anchor="end">{last}</text></svg></figure>
"#,
        line(entry, 90.0, (500.0, 230.0))
    )
}

fn table_row(entry: &Entry) -> String {
    let standing = &entry.standing;
    let changes = shown_changes(entry).map(|change| {
        let class = match change.map(Tone::of_change) {
            Some(Tone::Up) => " class=up",
            Some(Tone::Down) => " class=down",
            _ => "",
        };
        format!("<td{class}>{}", change.map(words::change).unwrap_or_default())
    });
    format!(
        "<tr><th scope=row>{} <small>{}</small><td><b>{}</b><td class=unit>{}{}\
         <td><svg viewBox=\"0 -2 260 52\" aria-hidden=true>{}</svg>\n",
        escaped(&standing.name),
        remark(entry),
        plain_price(standing.figures.price),
        escaped(&standing.unit),
        changes.concat(),
        line(entry, 4.0, (250.0, 40.0))
    )
}

/// The series of the headlines, then those that moved most in the week.
fn featured(bulletin: &Bulletin) -> Vec<&Entry> {
    let mut entries: Vec<_> = bulletin.entries.iter().filter(|entry| entry.picture.len() > 1).collect();
    entries.sort_by_cached_key(|entry| {
        let (id, figures) = (entry.standing.id, entry.standing.figures);
        let rank = bulletin.headlines.iter().position(|alert| alert.series == [id]).unwrap_or(usize::MAX);
        (rank, !entry.current, -(figures.week.or(figures.month).unwrap_or(0.0).abs() * 1e6) as i64)
    });
    entries.truncate(MOST_CHARTS);
    entries
}

pub(super) fn page(bulletin: &Bulletin) -> String {
    let (title, date) = (escaped(&bulletin.title), bulletin.date());
    let mut page = format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}, {date}</title>
<style>
{STYLE}</style>
<h1>{title}<br><small>{date}</small></h1>
"#
    );
    page.extend(bulletin.simulated.then(|| format!("<p><b>{SIMULATED}</b></p>\n")));
    page += &format!("<p>{}</p>\n", escaped(&bulletin.coverage.sentence()));
    page.extend(bulletin.movers().map(|said| format!("<p>{}</p>\n", escaped(&said))));
    if !bulletin.headlines.is_empty() {
        page += "<h2>Headlines</h2>\n<ul>\n";
        page.extend(
            headlines(bulletin).map(|(name, said)| format!("<li><b>{}</b>: {}.\n", escaped(&name), escaped(&said))),
        );
        page += "</ul>\n";
    }
    page += &format!("<div class=charts>\n{}</div>\n", featured(bulletin).into_iter().map(chart).collect::<String>());
    page += "<h2>Prices</h2>\n<div class=wide><table>\n<thead><tr><th>Product<th>Price<th class=unit>Unit<th>";
    page += &format!("{}<th>History\n<tbody>\n", COMPARISONS[2..].join("<th>"));
    page.extend(bulletin.entries.iter().map(table_row));
    page + &format!(
        "</table></div>\n<p><small>{KEY} Charts show weekly means over a year, or monthly prices over five.</small></p>\n</html>\n"
    )
}
