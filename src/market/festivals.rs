//! Festivals that move against the calendar, from the table in `data/festivals.txt`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Festival {
    /// Its tenth day, which is India's Dussehra.
    Dashain,
    /// Also Nepal's Tihar.
    Diwali,
    Holi,
    /// Also Korea's Seollal and Vietnam's Tet.
    LunarNewYear,
    /// Also Korea's Chuseok.
    MidAutumn,
    Easter,
    /// Also Ethiopia's Fasika.
    OrthodoxEaster,
    /// Its first day.
    Ramadan,
    EidAlFitr,
    EidAlAdha,
}

/// In the order of `Festival::ALL`.
static DATES: LazyLock<[Vec<Day>; Festival::ALL.len()]> = LazyLock::new(|| {
    let lines = include_str!("../../data/festivals.txt").lines().filter(|line| !line.starts_with('#'));
    let words = lines.flat_map(str::split_whitespace);
    Festival::ALL.map(|festival| {
        let after_name = words.clone().skip_while(|&word| word != festival.name()).skip(1);
        after_name.map_while(|word| word.parse().ok()).collect()
    })
});

impl Festival {
    pub const ALL: [Festival; 10] = {
        use Festival::*;
        [Dashain, Diwali, Holi, LunarNewYear, MidAutumn, Easter, OrthodoxEaster, Ramadan, EidAlFitr, EidAlAdha]
    };

    /// As in the table, and in CSV and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Festival::Dashain => "dashain",
            Festival::Diwali => "diwali",
            Festival::Holi => "holi",
            Festival::LunarNewYear => "lunar-new-year",
            Festival::MidAutumn => "mid-autumn",
            Festival::Easter => "easter",
            Festival::OrthodoxEaster => "orthodox-easter",
            Festival::Ramadan => "ramadan",
            Festival::EidAlFitr => "eid-al-fitr",
            Festival::EidAlAdha => "eid-al-adha",
        }
    }

    /// Every date from 1990 to 2060, in order. An Islamic festival can fall twice in one year.
    pub fn dates(self) -> &'static [Day] {
        &DATES[self as usize]
    }

    /// Its date nearest to `day`, before or after. None beyond the table.
    pub fn nearest(self, day: Day) -> Option<Day> {
        // No two dates are further apart than the 385 days of a year with a leap month.
        const FURTHEST: i32 = 193;
        let earlier = self.before(day).next();
        let later = self.next(day);
        let nearest = earlier.into_iter().chain(later).min_by_key(|&date| (date - day).abs());
        nearest.filter(|&date| (date - day).abs() <= FURTHEST)
    }

    /// Its first date on or after `day`.
    pub fn next(self, day: Day) -> Option<Day> {
        let dates = self.dates();
        dates.get(dates.partition_point(|&date| date < day)).copied()
    }

    /// Its dates before `day`, the latest first.
    pub fn before(self, day: Day) -> impl Iterator<Item = Day> + Clone {
        let dates = self.dates();
        dates[..dates.partition_point(|&date| date < day)].iter().rev().copied()
    }
}
