//! Dates and periods in the user's language. A `Day` given to `say!` is worded by `date`.

use chrono::Datelike;

use super::say;
use crate::market::{Day, Every};

/// "Jul", for 7.
pub fn month_short(month: u32) -> String {
    say!(calendar_month_short, month)
}

/// "July", for 7.
pub fn month_name(month: u32) -> String {
    say!(calendar_month_name, month)
}

/// "Wed".
pub fn weekday(day: Day) -> String {
    say!(calendar_weekday, weekday = day.weekday() + 1)
}

/// "31 Jul 2024".
pub fn date(day: Day) -> String {
    say!(calendar_date, day = day.date().day(), month = month_short(day.month()), year = day.year())
}

/// "31 July 2024".
pub fn long_date(day: Day) -> String {
    say!(calendar_long_date, day = day.date().day(), month = month_name(day.month()), year = day.year())
}

/// "31 Jul", where the year is plain from what stands beside it.
pub fn day_and_month(day: Day) -> String {
    say!(calendar_day_and_month, day = day.date().day(), month = month_short(day.month()))
}

/// Without its year only if that is the year of `now`.
pub fn date_near(day: Day, now: Day) -> String {
    if day.year() == now.year() { day_and_month(day) } else { date(day) }
}

/// "Jul 2024".
pub fn month(day: Day) -> String {
    say!(calendar_month, month = month_short(day.month()), year = day.year())
}

/// "July 2024".
pub fn long_month(day: Day) -> String {
    say!(calendar_long_month, month = month_name(day.month()), year = day.year())
}

/// The date of a quote: its month, in a monthly series.
pub fn period(every: Every, day: Day) -> String {
    if every == Every::Month { month(day) } else { date(day) }
}

/// "1 day", "3 weeks".
pub fn span(every: Every, count: usize) -> String {
    say!(calendar_span, every, count)
}

/// "daily".
pub fn frequency(every: Every) -> String {
    say!(calendar_frequency, every)
}
