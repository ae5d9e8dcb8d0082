//! Plain types: days, series, quotes and the market that they make up.

mod calendar;
pub mod consumers;
mod history;
mod names;
pub mod posts;
mod rows;
mod series;
mod suspect;
pub mod words;

pub use calendar::{Day, Every};
pub use history::{History, Periods, Quote, Quotes};
pub use names::{fold, select, tidy};
pub use rows::{PriceRow, PriceSink, Source};
pub use series::{Market, Series, SeriesId, SeriesKey, Summary, day_reached, newest_day};
pub use suspect::{Suspect, jumped};
