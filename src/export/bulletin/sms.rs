//! A line for each price that fits one text message, as GSM 03.38 counts it.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::analysis::review::bulletin::Entry;
use crate::catalogue::say;
use crate::market::Every;
use crate::market::words::{capitalised, printable};
use crate::wording::review::bulletin::{Writer, names, numbers, period_from, price_of, with_remark};

const SEPTETS: usize = 160;
/// One character outside the GSM alphabet turns the whole message into 16-bit units.
const UCS2_UNITS: usize = 70;
/// With the printable ASCII characters, but for the backtick and those of the extension.
const BASIC: &str = "£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà";
/// These take an escape and a septet.
const EXTENSION: &str = "^{}\\[~]|€";
/// A pack or a currency with a longer name would crowd out the price.
const LONGEST_UNIT: usize = 20;

fn septets(symbol: char) -> Option<usize> {
    match symbol {
        _ if EXTENSION.contains(symbol) => Some(2),
        '`' => None,
        ' '..='~' => Some(1),
        _ => BASIC.contains(symbol).then_some(1),
    }
}

fn fits(message: &str) -> bool {
    match message.chars().map(septets).sum::<Option<usize>>() {
        Some(septets) => septets <= SEPTETS,
        None => message.encode_utf16().count() <= UCS2_UNITS,
    }
}

/// Without the accents and typography that the alphabet lacks, since one of them would more than halve the room.
fn simplified(text: &str) -> String {
    let simplify = |symbol: char| match symbol {
        _ if septets(symbol).is_some() => symbol,
        '‘' | '’' | '`' => '\'',
        '“' | '”' | '«' | '»' => '"',
        '–' | '—' | '−' => '-',
        '\u{a0}' | '\u{202f}' => ' ',
        _ => symbol.nfd().next().filter(char::is_ascii_alphabetic).unwrap_or(symbol),
    };
    printable(text).nfc().map(simplify).collect()
}

/// Each stands alone, so each has its date. The changes go first when room runs out, then the end of the name.
fn message(writer: &Writer, entry: &Entry) -> String {
    let key = &entry.standing.key;
    let unit = [key.currency.clone(), names::pack(key)].join("/");
    let unit: String = unit.trim_end_matches('/').graphemes(true).take(LONGEST_UNIT).collect();
    let mut price =
        if key.currency.is_empty() { price_of(entry) + &unit } else { format!("{} {unit}", price_of(entry)) };
    if entry.disputed {
        price = with_remark(price, say!(bulletin_unconfirmed));
    }
    let date = period_from(entry.every, entry.quote.day);
    let simulated = writer.bulletin.masthead.simulated;
    let line = |name: &str| simplified(&say!(bulletin_sms, simulated, name, date, price));
    let name = capitalised(&writer.name(entry));
    let ends = name.grapheme_indices(true).take(SEPTETS).map(|(start, symbol)| start + symbol.len());
    let mut shorter = ends.collect::<Vec<_>>().into_iter().rev().map(|end| line(name[..end].trim_end()));
    let mut message = shorter.find(|message| fits(message)).unwrap_or_else(|| line(""));
    for extra in extras(entry) {
        let longer = simplified(&say!(list_next, first = message, next = extra));
        if fits(&longer) {
            message = longer;
        }
    }
    message + "\n"
}

/// What is added while there is room, the most useful first.
fn extras(entry: &Entry) -> Vec<String> {
    if entry.disputed {
        return Vec::new();
    }
    let figures = entry.standing.figures;
    let on = |span: &str, change: f64| say!(bulletin_sms_change, span, change = numbers::change(change));
    let of_mean = |span: &str, change: f64| say!(bulletin_sms_mean_change, span, change = numbers::change(change));
    let last = entry.change.map(|change| match change.periods {
        1 => on(change.every.name(), change.fraction),
        _ => say!(bulletin_signed_change_in, change = numbers::change(change.fraction), span = change.span()),
    });
    let range = entry.quote.low.zip(entry.quote.high).filter(|(low, high)| low < high);
    let range =
        range.map(|(low, high)| say!(bulletin_sms_range, low = numbers::price(low), high = numbers::price(high)));
    let week = figures.week.filter(|_| entry.every < Every::Week).map(|change| on("week", change));
    let month = figures.month.filter(|_| entry.every < Every::Month).map(|change| of_mean("month", change));
    let year = figures
        .year
        .map(|change| if entry.every < Every::Month { of_mean("year", change) } else { on("year", change) });
    [range, last, week, month, year].into_iter().flatten().collect()
}

pub(super) fn messages(writer: &Writer) -> String {
    writer.bulletin.entries.iter().map(|entry| message(writer, entry)).collect()
}
