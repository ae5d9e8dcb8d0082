//! The daily review as tables.

use foldhash::HashMap;

use super::{Cell, Column, Table, Tabulation, Tone, column};
use crate::analysis::review::{Alert, Anomaly, Item, Kind, Review, Scores, Standing, Today};
use crate::analysis::trend::{Brief, Lean};
use crate::catalogue::{calendar, say};
use crate::market::{Day, SeriesId, words};
use crate::wording::review::{date_near, phase};
use crate::wording::trend::{lean_label, time_ahead};

/// "Change" is from the previous quote, which in a monthly series is not a day before.
pub const CHANGES: [Column; 5] = [
    column!("day", review_column_day),
    column!("week", review_column_week),
    column!("month", review_column_month),
    column!("year", review_column_year),
    column!("five_years", review_column_five_years),
];
pub const SERIES: Column = column!("series", review_column_series);
pub const PRICE: Column = column!("price", review_column_price);
pub const WHAT: Column = column!("what", review_column_what);
pub const DATE: Column = column!("date", review_column_date);
pub const CALL: Column = column!("call", review_column_call);
const DETAIL: Column = column!("detail", review_column_detail);

/// A fraction as scripts read it, in per cent.
pub(super) fn percent(change: Option<f64>) -> Option<Cell> {
    change.map(|change| Cell::Number(100.0 * change, 1))
}

/// For people: changes with their signs, and phases in words. A column that would be empty is left out.
pub fn comparisons_table(standings: &[&Standing], review: &Review) -> Table {
    let today = review.day;
    let any = |has: &dyn Fn(&Standing) -> bool| standings.iter().any(|standing| has(standing));
    let mut table = Table::of(standings)
        .column(SERIES, |standing| &standing.name)
        .column(PRICE, |standing| Cell::Price(standing.figures.price));
    for (at, column) in CHANGES.into_iter().enumerate() {
        let change = |standing: &Standing| standing.figures.changes()[at].map(Cell::Change);
        table = table.column_if(any(&|standing| change(standing).is_some()), column, |standing| change(standing));
    }
    table = table.column(column!("unit", review_column_unit), |standing| standing.key.price_unit());
    table = table.column_if(any(&|standing| date_unless(standing, today).is_some()), DATE, |standing| {
        date_unless(standing, today)
    });
    for (anomaly, column) in
        Anomaly::ALL.into_iter().zip([column!("alps", review_column_alps), column!("ifpa", review_column_ifpa)])
    {
        let phase = |standing: &Standing| standing.scores.phase(anomaly).map(|phase| phase.label());
        table = table.column_if(any(&|standing| phase(standing).is_some()), column, |standing| phase(standing));
    }
    let call = |standing: &Standing| review.calls.get(&standing.id).map(|call| call_cell(call, today));
    table.column_if(any(&|standing| call(standing).is_some()), CALL, |standing| call(standing)).done()
}

/// Nothing is said of the price where the call is no better than a guess. One from an older quote has its date.
pub fn call_cell(call: &Brief, today: Day) -> Cell {
    let lean = lean_label(call.lean);
    let price = words::price(call.expected);
    let said = || match today - call.origin > call.every.days() {
        true => say!(today_call_dated, lean, price, date = date_near(call.every, call.due(), today)),
        false => say!(today_call, lean, price, span = time_ahead(call.every, call.ahead)),
    };
    match call.lean {
        Lean::Dearer | Lean::Cheaper if call.poor_record => Cell::Toned(say!(today_call_doubted, lean), Tone::Dim),
        Lean::Dearer => Cell::Toned(said(), Tone::Up),
        Lean::Cheaper => Cell::Toned(said(), Tone::Down),
        Lean::Unchanged | Lean::Unclear => Cell::Toned(lean.text(), Tone::Dim),
    }
}

/// The date of a price that is not of the period of `today`.
pub fn date_unless(standing: &Standing, today: Day) -> Option<String> {
    let every = standing.key.every;
    let date = standing.figures.date;
    (every.period(date) != every.period(today)).then(|| date_near(every, date, today))
}

fn tokens<'a>(alerts: impl Iterator<Item = &'a Alert>) -> HashMap<SeriesId, Vec<&'static str>> {
    let mut alerts: Vec<&Alert> = alerts.collect();
    alerts.sort_by_key(|alert| alert.kind());
    let mut tokens: HashMap<_, Vec<_>> = HashMap::default();
    for alert in alerts {
        for &id in &alert.series {
            let own = tokens.entry(id).or_default();
            own.extend((!own.contains(&alert.token())).then_some(alert.token()));
        }
    }
    tokens
}

/// For scripts: a row for each series that was asked for.
pub fn today_table(today: &Today) -> Table {
    let new = tokens(today.new_alerts());
    let older = tokens(today.older_alerts());
    let score = |scores: Option<Scores>, anomaly| Some(Cell::Number(scores?.of(anomaly).ok()?.value, 2));
    let chosen = today.review.standings.iter().filter(|standing| today.chosen.contains(&standing.id));
    let mut table = Table::of(chosen)
        .column(column!(series), |one| &one.name)
        .column(column!(product), |one| &one.key.product)
        .column(column!(date), |one| one.figures.date)
        .column(column!(price), |one| Cell::Price(one.figures.price));
    for (at, field) in ["day_pct", "week_pct", "month_pct", "year_pct", "five_year_pct"].into_iter().enumerate() {
        table = table.column(Column::named(field), |one| percent(one.figures.changes()[at]));
    }
    table
        .column(Column::named("alps"), |one| score(Some(one.scores), Anomaly::Alps))
        .column(Column::named("ifpa"), |one| score(Some(one.scores), Anomaly::Ifpa))
        .column(Column::named("alerts"), |one| new.get(&one.id).map(|tokens| tokens.join(";")))
        .column(Column::named("older_alerts"), |one| older.get(&one.id).map(|tokens| tokens.join(";")))
        .column(Column::named("alps_phase"), |one| phase(&one.scores, Anomaly::Alps))
        .column(Column::named("ifpa_phase"), |one| phase(&one.scores, Anomaly::Ifpa))
        .column(column!(unit), |one| one.key.price_unit())
        .column(Column::named("watched"), |one| if today.reader.watchlist.contains(&one.id) { "yes" } else { "no" })
        .column(Column::named("previous_date"), |one| one.figures.previous)
        .column(Column::named("real_alps"), |one| score(one.real_scores, Anomaly::Alps))
        .column(Column::named("real_ifpa"), |one| score(one.real_scores, Anomaly::Ifpa))
        .column(Column::named("unusual_pct"), |one| percent(one.premium.map(|premium| premium.excess())))
        .column(column!(market), |one| &one.key.market)
        .column(column!(region), |one| &one.region)
        .done()
}

pub fn tone(alert: &Alert) -> Tone {
    match alert.kind() {
        Kind::Rise => Tone::Up,
        Kind::Fall => Tone::Down,
        Kind::Unquoted | Kind::LowArrivals | Kind::Surge => Tone::Warning,
        kind if kind.needs_action() => Tone::Warning,
        _ => Tone::Plain,
    }
}

fn said(items: &[Item]) -> Tabulation<&Item> {
    Table::of(items).column(SERIES, |item| item.title()).column(WHAT, |item| item.headline())
}

/// For people. An item of `today` itself has no date.
pub fn items_summary(items: &[Item], today: Day, with_detail: bool) -> Table {
    let date = |item: &&Item| (item.day() != today).then(|| calendar::date_near(item.day(), today));
    said(items)
        .column_if(items.iter().any(|item| date(&item).is_some()), DATE, date)
        .column_if(with_detail, DETAIL, |item| item.detail())
        .done()
}

/// For scripts. An item has a market or a region if all its series share it.
pub fn items_table(items: &[Item], review: &Review) -> Table {
    let standings = review.by_id();
    let shared = |item: &Item, part: fn(&Standing) -> &String| {
        let mut each = item.parts.iter().flat_map(|alert| &alert.series).map(|id| part(standings[id]));
        each.next().filter(|first| each.all(|other| other == *first)).cloned()
    };
    said(items)
        .column(DATE, |item| item.day())
        .column(column!("alert", review_column_alert), |item| item.first().token())
        .column(column!("level", review_column_level), |item| item.first().level as usize)
        .column(DETAIL, |item| item.detail())
        .column(column!("parts", review_column_parts), |item| item.parts.len())
        .column(column!(market), |item| shared(item, |standing| &standing.key.market))
        .column(column!(region), |item| shared(item, |standing| &standing.region))
        .done()
}
