//! What a workbook's number format adds to a number, so that a cell reads as it looks.

use calamine::Style;

use crate::import::numbers::signs;
use crate::import::vocabulary::Vocabulary;

/// The built-in formats with a currency take the sign of whoever opens the file.
const LOCAL_CURRENCY: std::ops::RangeInclusive<u32> = 5..=8;

pub enum NumberFormat {
    Percent,
    /// With a currency or a unit.
    Signed {
        before: String,
        after: String,
    },
}

impl NumberFormat {
    /// `None` for a format that adds no meaning.
    pub fn of(style: &Style, words: &Vocabulary) -> Option<NumberFormat> {
        let format = style.number_format.as_ref()?;
        if format.format_id.is_some_and(|id| LOCAL_CURRENCY.contains(&id)) {
            return None;
        }
        let [before, after] = literals(&format.format_code)?;
        let (before, after) = (before.trim(), after.trim());
        if after == "%" && !format.format_code.contains("\"%") && !format.format_code.contains("\\%") {
            return Some(NumberFormat::Percent);
        }
        let is_signed = !(before.is_empty() && after.is_empty()) && signs(before, after, words).is_some();
        is_signed.then(|| NumberFormat::Signed { before: before.into(), after: after.into() })
    }

    pub fn show(&self, value: f64) -> String {
        match self {
            // Rounded, since 0.07 times 100 is not 7.
            NumberFormat::Percent => format!("{}%", (value * 1e12).round() / 1e10),
            NumberFormat::Signed { before, after } => format!("{before}{value}{after}"),
        }
    }
}

/// The text that a format puts before and after a positive number's digits, if it shows digits.
fn literals(code: &str) -> Option<[String; 2]> {
    let mut sides = [String::new(), String::new()];
    let mut past_digits = false;
    let mut rest = code.chars();
    while let Some(c) = rest.next() {
        let side = &mut sides[usize::from(past_digits)];
        match c {
            ';' => break,
            '0' | '#' | '?' => past_digits = true,
            '.' | ',' => {}
            // Padding, as wide as the next character or made of it.
            '_' | '*' => _ = rest.next(),
            '\\' => side.extend(rest.next()),
            '"' => side.extend(rest.by_ref().take_while(|&c| c != '"')),
            '[' => {
                // [$€-2] is a sign and its locale; anything else in brackets is a colour or a condition.
                let inside: String = rest.by_ref().take_while(|&c| c != ']').collect();
                side.extend(inside.strip_prefix('$').and_then(|sign| sign.split('-').next()));
            }
            _ => side.push(c),
        }
    }
    past_digits.then_some(sides)
}
