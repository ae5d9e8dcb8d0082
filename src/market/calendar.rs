//! Days, and the weeks and months that they fall in.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use chrono::{Datelike, Local, NaiveDate};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::words::Expected;

/// A calendar date, as days since 1970-01-01.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(pub i32);

impl Day {
    pub fn from_ymd(year: i32, month: u32, day: u32) -> Option<Day> {
        NaiveDate::from_ymd_opt(year, month, day).map(Day::from)
    }

    pub fn today() -> Day {
        Local::now().date_naive().into()
    }

    /// The local day of a Unix time.
    pub fn at(seconds: i64) -> Day {
        chrono::DateTime::from_timestamp(seconds, 0).unwrap_or_default().with_timezone(&Local).date_naive().into()
    }

    pub fn date(self) -> NaiveDate {
        NaiveDate::from_epoch_days(self.0).unwrap_or_default()
    }

    pub fn year(self) -> i32 {
        self.date().year()
    }

    /// 1 for January.
    pub fn month(self) -> u32 {
        self.date().month()
    }

    /// 0 for Monday, 6 for Sunday.
    pub fn weekday(self) -> usize {
        (self.0 + 3).rem_euclid(7) as usize
    }

    /// With a `strftime` pattern, for machines. People's dates come from the catalogue.
    pub fn format(self, pattern: &str) -> String {
        self.date().format(pattern).to_string()
    }
}

impl From<NaiveDate> for Day {
    fn from(date: NaiveDate) -> Day {
        Day(date.to_epoch_days())
    }
}

impl Add<i32> for Day {
    type Output = Day;
    fn add(self, days: i32) -> Day {
        Day(self.0 + days)
    }
}

impl Sub<i32> for Day {
    type Output = Day;
    fn sub(self, days: i32) -> Day {
        Day(self.0 - days)
    }
}

impl Sub for Day {
    type Output = i32;
    fn sub(self, other: Day) -> i32 {
        self.0 - other.0
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.date(), f)
    }
}

impl fmt::Debug for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Day {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Day, Expected> {
        let date = text.trim().parse::<NaiveDate>().ok();
        date.filter(|date| (1000..=9999).contains(&date.year())).map(Day::from).ok_or(Expected::Date)
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { serializer.serialize_i32(self.0) }
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Day, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            i32::deserialize(deserializer).map(Day)
        }
    }
}

/// How often a series is quoted. Weeks run from Monday to Sunday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Every {
    #[default]
    Day,
    Week,
    Month,
}

impl Every {
    pub fn week_or_month(text: &str) -> Result<Every, Expected> {
        text.parse()
            .ok()
            .filter(|every| *every != Every::Day)
            .ok_or_else(|| Expected::OneOf(vec![Every::Week.name(), Every::Month.name()]))
    }

    pub const ALL: [Every; 3] = [Every::Day, Every::Week, Every::Month];

    /// The number of the period that holds `day`. Consecutive periods have consecutive numbers.
    pub fn period(self, day: Day) -> i32 {
        match self {
            Every::Day => day.0,
            Every::Week => (day.0 + 3).div_euclid(7),
            Every::Month => {
                let date = day.date();
                date.year() * 12 + date.month0() as i32
            }
        }
    }

    pub fn start(self, period: i32) -> Day {
        match self {
            Every::Day => Day(period),
            Every::Week => Day(period * 7 - 3),
            Every::Month => {
                Day::from_ymd(period.div_euclid(12), period.rem_euclid(12) as u32 + 1, 1).unwrap_or_default()
            }
        }
    }

    pub fn end(self, period: i32) -> Day {
        self.start(period + 1) - 1
    }

    /// The usual length in days.
    pub fn days(self) -> i32 {
        match self {
            Every::Day => 1,
            Every::Week => 7,
            Every::Month => 30,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Every::Day => "day",
            Every::Week => "week",
            Every::Month => "month",
        }
    }

    /// As the names of series have it, in every language.
    pub(super) fn adjective(self) -> &'static str {
        match self {
            Every::Day => "daily",
            Every::Week => "weekly",
            Every::Month => "monthly",
        }
    }
}

impl fmt::Display for Every {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Every {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Every, Expected> {
        let text = text.trim().to_lowercase();
        let mut all = Every::ALL.into_iter();
        all.find(|every| text == every.name() || text == every.adjective())
            .ok_or_else(|| Expected::OneOf(Every::ALL.map(Every::name).into()))
    }
}
