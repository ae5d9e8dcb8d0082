//! Festivals that follow the moon, from its mean motion. A date can be a day or two out, and in a rare year a month.

use serde::{Deserialize, Serialize};

use crate::market::Day;

const LUNATION: f64 = 29.530_588_853;
/// The new moon of 6 January 2000, in days since 1970.
const NEW_MOON: f64 = 10_962.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Festival {
    LunarNewYear,
    Easter,
    /// Its tenth day. Tihar and Diwali follow twenty days later.
    Dashain,
    /// The end of Ramadan.
    Eid,
}

fn new_moon(number: f64) -> Day {
    Day((NEW_MOON + number * LUNATION + 0.3).floor() as i32)
}

fn new_moon_from(year: i32, month: u32, day: u32) -> Day {
    let start = Day::from_ymd(year, month, day).unwrap_or_default();
    new_moon(((f64::from(start.0) - 0.3 - NEW_MOON) / LUNATION).ceil())
}

impl Festival {
    /// Its date in a year. Eid comes eleven days earlier each year, so its years are lunar, and 2000's is in January.
    pub fn date(self, year: i32) -> Day {
        match self {
            Festival::LunarNewYear => new_moon_from(year, 1, 21),
            Festival::Easter => {
                // The Church's full moon repeats every 19 years; this is its rule from 1900 to 2199.
                let days = (19 * year.rem_euclid(19) + 24) % 30;
                let full_moon = Day::from_ymd(year, 3, 21).unwrap_or_default() + days - i32::from(days >= 28);
                full_moon + 7 - (full_moon.weekday() as i32 + 1) % 7
            }
            Festival::Dashain => new_moon_from(year, 9, 17) + 10,
            Festival::Eid => new_moon(f64::from(year - 2000) * 12.0) + 1,
        }
    }

    /// The year of its nearest date, and the days from `day` until then.
    pub(super) fn nearest(self, day: Day) -> (i32, i32) {
        let guess = match self {
            Festival::Eid => 2000 + ((f64::from(day.0) - NEW_MOON) / (12.0 * LUNATION)).round() as i32,
            _ => day.year(),
        };
        let waits = [-1, 0, 1].map(|shift| (guess + shift, self.date(guess + shift) - day));
        waits.into_iter().min_by_key(|(_, wait)| wait.abs()).unwrap_or_default()
    }
}
