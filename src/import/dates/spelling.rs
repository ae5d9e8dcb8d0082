//! One cell that holds a date, before the order of its parts is known.

use std::sync::LazyLock;

use chrono::{NaiveDate, Weekday};

use crate::import::DateOrder;
use crate::import::numbers::digit;
use crate::import::vocabulary::{Term, Vocabulary, bare, is_letter};
use crate::market::{Day, Every};

/// Excel counts days from here.
const SERIAL_ZERO: Day = Day(-25_569);

/// A run of digits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Part {
    value: u64,
    digits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    /// The same in any order.
    Plain(Day, Every),
    /// 03/04/2024 or 03/04/24.
    Numeric([Part; 3]),
    /// 27-Aug-19, which is day first unless the column shows otherwise.
    Named(Part, u32, Part),
    /// Jan-14 or 14-Jan, where 14 may be a year or a day.
    Short { month: u32, number: Part, month_first: bool },
    /// 12-31 09:00 or 12月31日, which is the last such day up to `until`.
    Yearless { parts: [Part; 2], month_first: bool, until: Option<Day> },
}

#[derive(Default)]
struct Tokens {
    parts: [Part; 3],
    count: usize,
    /// A month's name, and how many numbers came before it.
    month: Option<(u32, usize)>,
    week: bool,
    /// 年 or 년 follows the first number.
    year_first: bool,
    /// 日 or 일 follows a number.
    day_last: bool,
    timed: bool,
}

fn tokens(text: &str, words: &Vocabulary) -> Option<Tokens> {
    let mut tokens = Tokens::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = |belongs: &dyn Fn(char) -> bool| rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        if digit(first).is_some() {
            let (number, after) = run(&|c| digit(c).is_some());
            // A time of day ends the date, which stays as written whatever its zone.
            if after.starts_with([':', '：']) || (tokens.count == 3 && text[..text.len() - rest.len()].ends_with('T'))
            {
                tokens.timed = true;
                // "Mar 17 00:41:52 +0800 2020" has its year last.
                match after.rsplit_once(' ') {
                    Some((_, year)) if tokens.count == 1 && tokens.month.is_some() && is_year(year) => rest = year,
                    _ => break,
                }
                continue;
            }
            let digits = u8::try_from(number.chars().count()).ok().filter(|&digits| digits <= 14)?;
            let value = number.chars().filter_map(digit).fold(0, |value, digit| value * 10 + u64::from(digit));
            *tokens.parts.get_mut(tokens.count)? = Part { value, digits };
            tokens.count += 1;
            rest = after;
        } else if first.is_alphabetic() {
            let (word, after) = run(&is_letter);
            match word.to_lowercase().as_str() {
                "年" | "년" => tokens.year_first = true,
                "月" | "월" => {}
                "日" | "일" | "号" => tokens.day_last = true,
                "m" if tokens.count == 1 => {}
                "w" => tokens.week = true,
                _ if words.terms.get(&bare(word)) == Some(&Term::Week) => tokens.week = true,
                _ if words.date_words.has(word) => {}
                _ if tokens.month.is_none() => tokens.month = Some((words.month(word)?, tokens.count)),
                _ => return None,
            }
            rest = after;
        } else if first.is_whitespace() || "-/.,'()_–／－．\u{200e}\u{200f}".contains(first) {
            rest = &rest[first.len_utf8()..];
        } else {
            return None;
        }
    }
    Some(tokens)
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// 2024-07-31, which most large files use.
#[inline]
pub fn iso(cell: &str) -> Option<Day> {
    let &[y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1] = cell.as_bytes() else { return None };
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0')))
    };
    let year = number(&[y0, y1, y2, y3]).filter(|year| (1700..2200).contains(year))?;
    Day::from_ymd(year as i32, number(&[m0, m1])?, number(&[d0, d1])?)
}

/// The first year of "2019/20" or "2019-2020".
pub fn crop_year(cell: &str) -> Option<u32> {
    let (first, second) = cell.split_once(['/', '-', '–'])?;
    let first: u32 = first.trim().parse().ok().filter(|year| (1700..2200).contains(year))?;
    let follows = [format!("{}", first + 1), format!("{:02}", (first + 1) % 100)].contains(&second.trim().into());
    follows.then_some(first)
}

impl Spelling {
    /// A range of dates stands for its first.
    pub fn of(text: &str, words: &Vocabulary) -> Option<Spelling> {
        let text = words.unflagged(text);
        Spelling::single(text, words).or_else(|| {
            let (first, last) = [" - ", " – ", " to "].iter().find_map(|joint| text.split_once(joint))?;
            Spelling::single(last, words).and(Spelling::single(first, words)).filter(|_| first.len() > 7)
        })
    }

    /// As `of`, but "13-Mar" is the last such day up to `until`, where that is known.
    pub fn by(until: Option<Day>, text: &str, words: &Vocabulary) -> Option<Spelling> {
        match (Spelling::of(text, words)?, until) {
            (Spelling::Short { month, number, .. }, Some(until)) => {
                Some(Spelling::Plain(last_such(month.into(), number.value, until)?, Every::Day))
            }
            (Spelling::Yearless { parts: [month, day], month_first: true, .. }, Some(until)) => {
                Some(Spelling::Plain(last_such(month.value, day.value, until)?, Every::Day))
            }
            (Spelling::Yearless { parts, month_first, .. }, until) => {
                Some(Spelling::Yearless { parts, month_first, until })
            }
            (spelling, _) => Some(spelling),
        }
    }

    fn single(text: &str, words: &Vocabulary) -> Option<Spelling> {
        let Tokens { parts, count, month, week, year_first, day_last, timed } =
            (text.len() < 80).then(|| tokens(text, words))??;
        let long = |part: &Part| part.digits > 2;
        let day = |year, month, day: Part| Some(Spelling::Plain(ymd(year, month, day.value)?, Every::Day));
        let whole_month = |year, month| Some(Spelling::Plain(ymd(year, month, 1)?, Every::Month));
        match (&parts[..count], month) {
            (&[a, b], None) if week => {
                let (year, week) = if long(&a) { (a, b) } else { (b, a) };
                Some(Spelling::Plain(monday(full_year(year)?, week.value as u32)?, Every::Week))
            }
            _ if week => None,
            (&[number], None) => compact(number, text),
            (&[serial, _], None) if serial.digits == 5 && text.contains(['.', ',']) => compact(serial, ""),
            (&[a, b], None) if (a.digits == 4 || year_first) && !long(&b) => whole_month(a, b.value),
            (&[a, b], None) if b.digits == 4 && !long(&a) => whole_month(b, a.value),
            (&[a, b], None) if (timed || day_last) && a.value.min(b.value) <= 12 && a.value.max(b.value) <= 31 => {
                Some(Spelling::Yearless { parts: [a, b], month_first: day_last, until: None })
            }
            (&[a, b, c], None) if long(&a) || year_first => day(a, b.value, c),
            (&[a, b, c], None) if !long(&b) && c.digits != 3 => Some(Spelling::Numeric([a, b, c])),
            (&[year], Some((month, _))) if year.digits == 4 => whole_month(year, month.into()),
            (&[number], Some((month, at))) if !long(&number) => {
                Some(Spelling::Short { month, number, month_first: at == 0 })
            }
            (&[a, b], Some((month, _))) if a.digits == 4 => day(a, month.into(), b),
            (&[a, b], Some((month, at))) if b.digits == 4 || at == 0 => day(b, month.into(), a),
            (&[a, b], Some((month, _))) => Some(Spelling::Named(a, month, b)),
            _ => None,
        }
    }

    pub fn read(self, order: Option<DateOrder>) -> Option<(Day, Every)> {
        let day = match (self, order) {
            (Spelling::Plain(day, every), _) => return Some((day, every)),
            (Spelling::Short { month, number, .. }, Some(DateOrder::Ym)) => {
                return Some((ymd(number, month.into(), 1)?, Every::Month));
            }
            (Spelling::Numeric([day, month, year]), Some(DateOrder::Dmy))
            | (Spelling::Numeric([month, day, year]), Some(DateOrder::Mdy))
            | (Spelling::Numeric([year, month, day]), Some(DateOrder::Ymd)) => ymd(year, month.value, day.value),
            (Spelling::Numeric([a, b, year]), None) if a.value == b.value => ymd(year, a.value, b.value),
            (Spelling::Yearless { parts: [day, month], until, .. }, Some(DateOrder::Dmy))
            | (Spelling::Yearless { parts: [month, day], until, .. }, Some(DateOrder::Mdy)) => {
                last_such(month.value, day.value, until?)
            }
            (Spelling::Named(year, month, day), Some(DateOrder::Ymd)) | (Spelling::Named(day, month, year), _) => {
                ymd(year, month.into(), day.value)
            }
            _ => None,
        };
        Some((day?, Every::Day))
    }
}

fn last_such(month: u64, day: u64, until: Day) -> Option<Day> {
    let mut days = (0..2).filter_map(|back| Day::from_ymd(until.year() - back, month as u32, day as u32));
    days.find(|&day| day <= until)
}

/// A date written as one number.
fn compact(number: Part, text: &str) -> Option<Spelling> {
    let Part { value, digits } = number;
    let part = |value, digits| Part { value, digits };
    let packed = |value: u64, digits| ymd(part(value / 10_000, digits), value / 100 % 100, value % 100);
    let day = match digits {
        _ if text.starts_with('-') => None,
        5 => (10_000..80_000).contains(&value).then(|| SERIAL_ZERO + value as i32),
        6 => return Some(Spelling::Plain(ymd(part(value / 100, 4), value % 100, 1)?, Every::Month)),
        7 => packed(value, 3),
        8 => {
            let year_last = [part(value / 1_000_000, 2), part(value / 10_000 % 100, 2), part(value % 10_000, 4)];
            return Some(packed(value, 4).map_or(Spelling::Numeric(year_last), |day| Spelling::Plain(day, Every::Day)));
        }
        9 | 10 => Some(Day((value / 86_400) as i32)),
        12 | 13 => Some(Day((value / 86_400_000) as i32)),
        14 => packed(value / 1_000_000, 4),
        _ => None,
    };
    Some(Spelling::Plain(day?, Every::Day))
}

fn full_year(year: Part) -> Option<i32> {
    static THIS_YEAR: LazyLock<i32> = LazyLock::new(|| Day::today().year());
    match (year.digits, i32::try_from(year.value).ok()?) {
        (1 | 2, short) if 2000 + short <= *THIS_YEAR + 1 => Some(2000 + short),
        (1 | 2, short) => Some(1900 + short),
        // Taiwan counts from 1912, and Thailand from 543 BC.
        (3, republic @ 60..200) => Some(republic + 1911),
        (4, buddhist @ 2480..2700) => Some(buddhist - 543),
        (4, year @ 1700..2200) => Some(year),
        _ => None,
    }
}

/// The year in a cell of its own, which may hold "2024年".
pub fn year(value: u32) -> Option<i32> {
    full_year(Part { value: value.into(), digits: value.checked_ilog10().unwrap_or(0) as u8 + 1 })
}

fn ymd(year: Part, month: u64, day: u64) -> Option<Day> {
    Day::from_ymd(full_year(year)?, month.try_into().ok()?, day.try_into().ok()?)
}

/// The first day of an ISO week.
pub fn monday(year: i32, week: u32) -> Option<Day> {
    NaiveDate::from_isoywd_opt(year, week, Weekday::Mon).map(Day::from)
}

impl Part {
    pub fn value(self) -> u64 {
        self.value
    }

    /// Taiwan's years before 2011 have two digits, and mean this only beside later ones.
    pub fn in_republic(self) -> Part {
        Part { digits: self.digits.max(3), ..self }
    }
}
