//! One cell that holds a number: its signs, its digits and its marks.

use crate::import::Decimal;

/// The value of a decimal digit of any script in common use.
#[inline]
pub fn digit(c: char) -> Option<u8> {
    const OTHER_ZEROS: [u32; 8] = [0x660, 0x6f0, 0xe50, 0xed0, 0xf20, 0x1040, 0x17e0, 0xff10];
    let code = c as u32;
    let value = match code {
        0..0x660 => code.wrapping_sub('0' as u32),
        // The scripts of India and Sri Lanka have their digits at the same place in blocks of 128.
        0x900..0xe00 => (code % 128).wrapping_sub(0x66),
        _ => code - OTHER_ZEROS.iter().rfind(|&&zero| zero <= code)?,
    };
    (value < 10).then_some(value as u8)
}

/// Every mark as one of `.`, `,` and a space.
#[inline]
fn mark(c: char) -> Option<u8> {
    match c {
        '.' | '．' | '٫' => Some(b'.'),
        ',' | '，' => Some(b','),
        ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' | '٬' => Some(b' '),
        _ => None,
    }
}

/// A cell cut into its parts: "Rs 40-41/kg" is "Rs", "40", "41" and "/kg".
#[derive(Clone, Copy, Debug)]
pub struct Spelling<'a> {
    pub before: &'a str,
    pub numeral: &'a str,
    /// The other end of a range.
    pub upper: Option<&'a str>,
    pub after: &'a str,
    pub negative: bool,
}

impl<'a> Spelling<'a> {
    pub fn of(cell: &'a str) -> Option<Spelling<'a>> {
        let (mut before, numeral, mut after) = cut(cell)?;
        let mut upper = None;
        if !after.is_empty()
            && let Some((between, second, rest)) = cut(after)
        {
            let between = between.strip_suffix(before).unwrap_or(between).trim();
            if ["-", "–", "—", "－", "~", "～", "to", "a", "à", "至"].contains(&between) {
                (upper, after) = (Some(second), rest);
            }
        }
        const MINUS: [char; 4] = ['-', '−', '–', '－'];
        let mut negative = true;
        if let Some(rest) = before.strip_prefix(MINUS).or_else(|| before.strip_suffix(MINUS)) {
            before = rest.trim();
        } else if let Some(inside) = before.strip_prefix('(').zip(after.strip_suffix(')')) {
            (before, after) = inside;
        } else if after == "-" {
            after = "";
        } else {
            negative = false;
        }
        if matches!(before, "+" | "'") {
            before = "";
        }
        // "40/-" and "40,-" are whole prices, and a star points to a footnote.
        if matches!(after, "/-" | "/=" | ",-" | ".-" | "." | "*" | "**") {
            after = "";
        }
        Some(Spelling { before, numeral, upper, after, negative })
    }
}

/// The first numeral, with the trimmed text on either side.
#[inline]
fn cut(text: &str) -> Option<(&str, &str, &str)> {
    let mut start = text.find(|c| digit(c).is_some())?;
    let mut end = start;
    let mut marked = false;
    for (at, c) in text[start..].char_indices() {
        if digit(c).is_some() {
            (end, marked) = (start + at + c.len_utf8(), false);
        } else if mark(c).is_some() && !marked {
            marked = true;
        } else {
            break;
        }
    }
    if let Some(power) = text[end..].strip_prefix(['e', 'E']) {
        let digits = power.strip_prefix(['+', '-']).unwrap_or(power);
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() < digits.len() {
            end = text.len() - rest.len();
        }
    }
    // ".5" is a half, but "Rs.5" is five.
    if text[..start].strip_suffix(['.', ',']).is_some_and(|rest| !rest.ends_with(|c: char| c.is_alphabetic())) {
        start -= 1;
    }
    Some((text[..start].trim_end(), &text[start..end], text[end..].trim_start()))
}

/// Digits and at most a decimal mark. Up to fifteen digits and a power of ten are both exact, so their quotient
/// is rounded once, as by the standard parser.
#[inline(always)]
pub fn plain_value(numeral: &str, decimal: Option<Decimal>) -> Option<f64> {
    const POWERS: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    if !(1..=15).contains(&numeral.len()) {
        return None;
    }
    let point = decimal.map(|decimal| if decimal == Decimal::Point { b'.' } else { b',' });
    let (mut digits, mut places) = (0, 0);
    for (at, byte) in numeral.bytes().enumerate() {
        if byte.is_ascii_digit() {
            digits = digits * 10 + i64::from(byte - b'0');
        } else if Some(byte) == point && places == 0 && (1..numeral.len() - 1).contains(&at) {
            places = numeral.len() - 1 - at;
        } else {
            return None;
        }
    }
    Some(if places == 0 { digits as f64 } else { digits as f64 / POWERS[places] })
}

/// `None` where the marks do not fit: thousands come in threes, or in twos before the last three as in India.
pub fn value(numeral: &str, decimal: Decimal) -> Option<f64> {
    let point = if decimal == Decimal::Point { b'.' } else { b',' };
    let mut plain = [0; 48];
    let (mut length, mut run, mut grouped, mut fraction) = (0, 0, false, false);
    for c in numeral.chars() {
        let byte = match (digit(c), mark(c)) {
            (Some(digit), _) => {
                run += 1;
                b'0' + digit
            }
            (_, Some(_)) if fraction => return None,
            (_, Some(mark)) if mark != point => {
                let fits = if grouped { (2..=3).contains(&run) } else { (1..=3).contains(&run) && plain[0] != b'0' };
                if !fits {
                    return None;
                }
                (grouped, run) = (true, 0);
                continue;
            }
            _ if grouped && !fraction && run != 3 => return None,
            (_, found) => {
                fraction = true;
                found.map_or(c as u8, |_| b'.')
            }
        };
        *plain.get_mut(length)? = byte;
        length += 1;
    }
    if grouped && !fraction && run != 3 {
        return None;
    }
    std::str::from_utf8(&plain[..length]).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
