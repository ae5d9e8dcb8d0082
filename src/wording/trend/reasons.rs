//! Why a call leans as it does.

use crate::analysis::trend::{Ahead, Cause, Driver, Report, Theme};
use crate::catalogue::{list, say};
use crate::market::Every;
use crate::market::words::size_of_change;

/// Short enough for one line beside the list.
pub fn reason(driver: &Driver, every: Every) -> String {
    let high = driver.figure > 0.0;
    let size = size_of_change(f64::from(driver.figure).exp_m1());
    let theme = match &driver.cause {
        Cause::Theme(theme) => *theme,
        Cause::Indicator(name) => return say!(trend_reason_indicator, name, high),
    };
    match theme {
        Theme::LastQuote => say!(trend_reason_last_quote, high, size),
        Theme::Momentum => say!(trend_reason_momentum, high, size, every),
        Theme::Level => say!(trend_reason_level, high, size, every),
        Theme::Season | Theme::Festival(None) => say!(trend_reason_season, high, size),
        Theme::SeasonalGap => say!(trend_reason_seasonal_gap, high, size),
        Theme::Festival(Some(near)) => say!(trend_reason_festival, high, size, festival = near.name()),
        Theme::OtherMarkets => say!(trend_reason_other_markets, high, size, every),
        Theme::Spread => say!(trend_reason_spread, high, size),
        Theme::Market => say!(trend_reason_market, high, size, every),
        Theme::Volume => say!(trend_reason_volume, high, size),
        Theme::Posts => say!(trend_reason_posts, high),
        Theme::Drift | Theme::Character => say!(trend_reason_drift, high),
    }
}

/// Whether the store's indicators feed a call, if it has any.
pub fn indicators(report: &Report, ahead: Ahead) -> Option<String> {
    let horizon = report.at(ahead);
    if !horizon.indicators.is_empty() {
        return Some(say!(trend_indicators_used, names = list(&horizon.indicators)));
    }
    (report.has_indicators && horizon.call.forecast.is_some()).then(|| say!(trend_indicators_unused))
}
