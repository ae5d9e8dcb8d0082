//! Plain types: days, series, quotes and the market that they make up.

mod calendar;
mod clean;
pub mod consumers;
mod currency;
mod festivals;
mod history;
mod indicator;
mod names;
mod place;
pub mod posts;
mod rows;
mod series;
pub mod spelling;
mod staleness;
pub mod words;

pub use calendar::{Day, Every};
pub use clean::{Doubt, Suspect, jumped};
pub use currency::{CurrencyChanges, Rebase};
pub use festivals::Festival;
pub use history::{History, Periods, Quote, Quotes};
pub use indicator::{Indicator, IndicatorKey, IndicatorKind};
pub use names::{fold, select, tidy};
pub use place::Place;
pub use rows::{PriceRow, PriceSink, Source};
pub use series::{Market, RawSeries, Series, SeriesId, SeriesKey, Summary};
pub use staleness::{Freshness, day_reached, newest_day};
