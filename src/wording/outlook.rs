//! The outlook in the desk's words, the same in the console and from the command.

use std::fmt;

use super::calendar;
use super::review::bulletin::joined;
use super::review::date_near;
use crate::analysis::outlook::{
    Backtest, Diagnostics, Driver, LEVEL, Latest, Model, NoForecast, Note, Outlook, Score, Season, Stationarity, Step,
};
use crate::analysis::trend::{Brief, Lean};
use crate::catalogue::{Label, label, list, say, sentences};
use crate::market::{Day, Every, words};
use crate::methods::arima::BadOrder;
use crate::methods::timeseries::LjungBox;

/// A month's name, or a week's first day, for a message that selects on `every`.
fn when(every: Every, period: Day) -> String {
    if every == Every::Month { calendar::month_name(period.month()) } else { calendar::day_and_month(period) }
}

/// "Oct" or "5 Aug", to head a narrow column.
pub fn short_period(every: Every, period: Day) -> String {
    if every == Every::Month { calendar::month_short(period.month()) } else { calendar::day_and_month(period) }
}

/// Rounded to the digits that the band leaves meaningful: 287.4 is "290" when the band is 100 wide.
fn roughly(price: f64, step: &Step) -> String {
    let coarsest = (step.forecast / 30.0).min(price / 3.0);
    let size = ((step.high80 - step.low80) / 4.0).max(step.forecast / 1000.0).min(coarsest).log10().floor();
    let unit = 10f64.powf(size);
    words::number((price / unit).round() * unit, (-size).max(0.0) as usize)
}

/// "240 to 350".
pub fn band(low: f64, high: f64) -> String {
    say!(outlook_band, low = words::price(low), high = words::price(high))
}

/// "About 290 in October, probably between 240 and 350."
fn forecast(step: &Step, every: Every) -> String {
    let [price, low, high] = [step.forecast, step.low80, step.high80].map(|price| roughly(price, step));
    let when = when(every, step.period);
    if words::price(step.low80) == words::price(step.high80) || low == high {
        say!(outlook_forecast_sure, price, every, when)
    } else {
        say!(outlook_forecast, price, every, when, low, high)
    }
}

/// The date of the latest price.
fn quoted(outlook: &Outlook) -> String {
    let Latest { day, every, .. } = outlook.latest;
    date_near(every, day, outlook.origin)
}

/// "That is 12% above the latest price, 259 on 20 Jul."
fn comparison(outlook: &Outlook, step: &Step) -> String {
    let change = outlook.latest.change_to(step);
    let price = words::price(outlook.latest.price);
    let every = outlook.latest.every;
    let date = quoted(outlook);
    let size = words::percent(change.abs());
    match change {
        _ if change >= LEVEL => say!(outlook_above_latest, size, price, every, date),
        _ if change <= -LEVEL => say!(outlook_below_latest, size, price, every, date),
        _ => say!(outlook_level_with_latest, price, every, date),
    }
}

fn left_open(outlook: &Outlook, call: &Brief) -> String {
    let Latest { price, every, .. } = outlook.latest;
    let latest = say!(outlook_latest, price = words::price(price), every, date = quoted(outlook));
    let span = super::trend::time_ahead(call.every, call.ahead);
    sentences([latest, say!(outlook_left_open, dearer = call.lean == Lean::Dearer, span)])
}

fn driver(driver: Driver) -> Label {
    match driver {
        Driver::Season => label!(outlook_driver_season),
        Driver::Festivals => label!(outlook_driver_festivals),
        Driver::UsualLevel => label!(outlook_driver_usual_level),
        Driver::LatestQuotes => label!(outlook_driver_latest_quotes),
        Driver::OtherMarkets => label!(outlook_driver_other_markets),
        Driver::Inflation => label!(outlook_driver_inflation),
    }
}

/// The forecast, how it compares with the latest price, and why. `calls` are the trend's for the same series.
pub fn answer(outlook: &Outlook, step: &Step, calls: &[Brief]) -> String {
    let every = outlook.settings.every;
    if let Some(call) = step.opposed_by(calls, &outlook.latest, every) {
        return sentences([forecast(step, every), left_open(outlook, call)]);
    }
    let why = outlook.main_driver(step).map(|main| driver(main).text()).unwrap_or_default();
    sentences([forecast(step, every), comparison(outlook, step), why])
}

/// "Rs/kg, to 31 Jul 2024", with the model unless it is the default.
pub fn remark(outlook: &Outlook) -> String {
    let model = Some(outlook.settings.model).filter(|&model| model != Model::Default).map_or("", Model::name);
    joined([model.into(), outlook.key.price_unit(), say!(outlook_up_to, origin = outlook.origin)])
}

pub fn note(note: Note, outlook: &Outlook) -> String {
    let date = |day| calendar::period(outlook.latest.every, day);
    let span = |count| calendar::span(outlook.settings.every, count);
    match note {
        Note::Ended => say!(outlook_note_ended, date = date(outlook.latest.day)),
        Note::Quiet => say!(outlook_note_quiet, date = date(outlook.latest.day)),
        Note::Doubted(day) => say!(outlook_note_doubted, date = date(day)),
        Note::Rebased(day) => say!(outlook_note_rebased, date = date(day)),
        Note::Fixed(count) => say!(outlook_note_fixed, span = span(count)),
        Note::Young(count) => say!(outlook_note_young, span = span(count)),
        Note::NoSkill => say!(outlook_note_no_skill),
        Note::Unprecedented => say!(outlook_note_unprecedented),
    }
}

pub fn model(model: Model, every: Every) -> String {
    match model {
        Model::Latest => say!(outlook_model_latest),
        Model::Last => say!(outlook_model_last, every),
        Model::LastYear => say!(outlook_model_last_year, every),
        _ => model.name().into(),
    }
}

/// A model's mean error and that of no change. Small errors need their decimal to be told apart.
fn errors(score: &Score, model: Model) -> [String; 2] {
    let decimals = usize::from(score.of(model).mean() < 0.095);
    [model, Model::Latest].map(|model| format!("{}%", words::number(100.0 * score.of(model).mean(), decimals)))
}

fn unbeaten(score: &Score, chosen: Model, every: Every) -> String {
    let rival = score.unbeaten(chosen);
    rival.map(|rival| say!(outlook_unbeaten, rival = model(rival, every))).unwrap_or_default()
}

/// How the forecasts up to `horizon` have done, and whether they have lately run low or high.
pub fn record(outlook: &Outlook, horizon: usize) -> String {
    let settings = outlook.settings;
    let score = outlook.record.up_to(horizon);
    let Some(since) = outlook.record.since.filter(|_| score.is_enough()) else { return say!(outlook_no_record) };
    let [error, baseline] = errors(&score, settings.model);
    let bias = match outlook.bias {
        Some(bias) if bias > 0.0 => say!(outlook_ran_low, size = words::percent(bias)),
        Some(bias) => say!(outlook_ran_high, size = words::percent(-bias)),
        None => String::new(),
    };
    let record = say!(outlook_record, since = calendar::month(since), error, baseline);
    sentences([record, unbeaten(&score, settings.model, settings.every), bias])
}

/// "The 80% band held 78% of 345 outcomes: 15% were above it, 7% below." Empty for too few.
pub fn coverage(score: &Score) -> String {
    if !score.is_enough() {
        return String::new();
    }
    let [below, above] = score.misses().map(words::percent);
    say!(outlook_coverage, held = words::percent(score.coverage()[0]), count = score.count, above, below)
}

pub fn backtest(backtest: &Backtest, horizon: usize) -> String {
    let settings = backtest.settings;
    let score = backtest.record.up_to(horizon);
    if score.count == 0 {
        return say!(outlook_backtest_empty);
    }
    let [error, baseline] = errors(&score, settings.model);
    let span = calendar::span(settings.every, horizon);
    let summary = say!(outlook_backtest, count = score.count, series = backtest.scored, span, error, baseline);
    sentences([summary, unbeaten(&score, settings.model, settings.every), coverage(&score)])
}

pub fn issued(score: &Score, every: Every) -> String {
    if score.count == 0 {
        return say!(outlook_issued_empty, every);
    }
    let [error, baseline] = errors(score, Model::Default);
    sentences([say!(outlook_issued, count = score.count, error, baseline), coverage(score)])
}

/// "Sep-Nov (+31%)", with the largest effect among them.
fn months(season: &Season, months: &[usize]) -> Option<String> {
    let name = |month: usize| calendar::month_short(month as u32 + 1);
    let run = |(first, last): (usize, usize)| {
        if first == last { name(first) } else { say!(outlook_months, first = name(first), last = name(last)) }
    };
    let change = words::change(season.peak(months)?);
    Some(say!(outlook_months_effect, months = list(Season::runs(months).into_iter().map(run)), change))
}

pub fn season(season: Option<&Season>) -> String {
    let Some(season) = season else { return say!(outlook_season_unknown) };
    match (months(season, &season.dear), months(season, &season.cheap)) {
        (Some(dear), Some(cheap)) => say!(outlook_season_both, dear, cheap),
        (Some(dear), None) => say!(outlook_season_dear, dear),
        (None, Some(cheap)) => say!(outlook_season_cheap, cheap),
        (None, None) => say!(outlook_season_none),
    }
}

pub fn stationarity(tests: &Stationarity) -> Label {
    match tests.verdicts() {
        Some([true, true]) => label!(outlook_stationary),
        Some([false, false]) => label!(outlook_not_stationary),
        Some(_) => label!(outlook_tests_disagree),
        None => label!(outlook_untestable),
    }
}

/// The fitted models, and what the Ljung-Box test makes of ARIMA's residuals.
pub fn fits(diagnostics: &Diagnostics) -> Vec<String> {
    let Some(arima) = &diagnostics.arima else { return vec![say!(outlook_no_arima)] };
    let [likelihood, aicc] = [arima.log_likelihood, arima.aicc].map(|value| words::number(value, 1));
    let mut said = vec![say!(outlook_arima, name = arima.name, date = arima.fitted, likelihood, aicc)];
    if !arima.coefficients.is_empty() {
        let named = arima.coefficients.iter().map(|(name, value)| format!("{name} {}", words::number(*value, 3)));
        said.push(say!(outlook_coefficients, coefficients = list(named)));
    }
    said.extend(arima.ljung_box.map(|LjungBox { statistic, p_value, lags }| {
        let statistic = words::number(statistic, 1);
        say!(outlook_ljung_box, patterned = p_value < 0.05, statistic, lags, p = words::number(p_value, 3))
    }));
    said.extend(diagnostics.ets.as_ref().map(|name| say!(outlook_ets, name)));
    said
}

impl fmt::Display for BadOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            BadOrder::Malformed => say!(outlook_order_malformed),
            BadOrder::Above(highest) => say!(outlook_order_too_high, highest = highest.to_string()),
        })
    }
}

impl std::error::Error for BadOrder {}

impl fmt::Display for NoForecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            NoForecast::TooShort { every, needs, has } => {
                say!(outlook_too_short, needs = calendar::span(every, needs), has)
            }
            NoForecast::TooShortFor { every, model } => say!(outlook_too_short_for, every, model = model.name()),
            NoForecast::JustResumed { every } => say!(outlook_just_resumed, every),
            NoForecast::QuotedMonthly => say!(outlook_quoted_monthly),
            NoForecast::NoQuotes => say!(outlook_no_quotes),
            NoForecast::Ended => say!(outlook_ended),
            NoForecast::OldCurrency => say!(outlook_old_currency),
            NoForecast::OutOfSeason { every, back: Some(back) } => {
                say!(outlook_back_in_season, every, when = when(every, back))
            }
            NoForecast::OutOfSeason { back: None, .. } => say!(outlook_out_of_season),
            NoForecast::NothingToScore => say!(outlook_nothing_to_score),
        })
    }
}

/// "2,300 series, such as A and B, have too few prices."
pub fn many_without(reason: &NoForecast, count: usize, names: &str) -> String {
    match *reason {
        NoForecast::TooShort { every, needs, .. } => {
            say!(outlook_many_too_short, count, names, needs = calendar::span(every, needs))
        }
        NoForecast::Ended => say!(outlook_many_ended, count, names),
        NoForecast::OutOfSeason { .. } => say!(outlook_many_out_of_season, count, names),
        _ => say!(outlook_many_without, count, names, reason = reason.to_string()),
    }
}

/// "40 series, such as A and B, have not been quoted lately."
pub fn many_noted(note: Note, count: usize, names: &str) -> String {
    match note {
        Note::Ended => say!(outlook_many_noted_ended, count, names),
        Note::Quiet => say!(outlook_many_noted_quiet, count, names),
        Note::Doubted(_) => say!(outlook_many_noted_doubted, count, names),
        Note::Rebased(_) => say!(outlook_many_noted_rebased, count, names),
        Note::Fixed(_) => say!(outlook_many_noted_fixed, count, names),
        Note::Young(_) => say!(outlook_many_noted_young, count, names),
        Note::NoSkill => say!(outlook_many_noted_no_skill, count, names),
        Note::Unprecedented => say!(outlook_many_noted_unprecedented, count, names),
    }
}
