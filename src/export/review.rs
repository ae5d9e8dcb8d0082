//! The daily review as tables.

use foldhash::HashMap;

use super::{Cell, Table, Tone};
use crate::analysis::Outcome;
use crate::analysis::review::{Across, Alert, Indicator, Kind, Member, Panel, Score, Standing, Today};
use crate::market::{SeriesId, words};
use crate::row;

/// "Change" is from the previous quote, which in a monthly series is not a day before.
pub const COMPARISONS: [&str; 7] = ["Series", "Price", "Change", "Week", "Month", "Year", "5 years"];

/// Under `COMPARISONS`.
pub fn comparison_cells(standing: &Standing) -> Vec<Cell> {
    let changes = standing.figures.changes().map(|change| change.map(Cell::Change).into());
    [row![&standing.name, Cell::Price(standing.figures.price)], changes.into()].concat()
}

/// The phase, or the reason why there is none.
pub fn phase(indicator: Indicator, score: &Outcome<Score>) -> String {
    score.as_ref().map_or_else(ToString::to_string, |score| indicator.phase(score.value).into())
}

/// For people: changes with their signs, and phases in words.
pub fn comparisons_table<'a>(standings: impl IntoIterator<Item = &'a Standing>) -> Table {
    let rows = standings.into_iter().map(|standing| {
        let (alps, ifpa) = (phase(Indicator::Alps, &standing.alps), phase(Indicator::Ifpa, &standing.ifpa));
        [comparison_cells(standing), row![&standing.unit, standing.figures.date, alps, ifpa]].concat()
    });
    Table::new(COMPARISONS.into_iter().chain(["Unit", "Date", "ALPS", "IFPA"]), rows)
}

fn tokens<'a>(alerts: impl Iterator<Item = &'a Alert>) -> HashMap<SeriesId, Vec<&'static str>> {
    let mut tokens: HashMap<_, Vec<_>> = HashMap::default();
    for alert in alerts {
        for &id in &alert.series {
            let own = tokens.entry(id).or_default();
            own.extend((!own.contains(&alert.token())).then_some(alert.token()));
        }
    }
    tokens
}

/// For scripts: a row for each series, with changes in percent.
pub fn today_table(today: &Today) -> Table {
    let (new, older) = (tokens(today.queue()), tokens(today.older()));
    let rows = today.review.standings.iter().map(|standing| {
        let Standing { id, name, product, figures, alps, ifpa, unit, .. } = standing;
        let changes = figures.changes().map(|change| change.map(|change| Cell::Number(100.0 * change, 1)).into());
        let scores = [alps, ifpa].map(|score| score.as_ref().ok().map(|score| Cell::Number(score.value, 2)).into());
        let [new, older] = [&new, &older].map(|tokens| tokens.get(id).map(|tokens| tokens.join(";")));
        let watched = if today.reader.watchlist.contains(id) { "yes" } else { "no" };
        let rest = row![new, older, phase(Indicator::Alps, alps), phase(Indicator::Ifpa, ifpa), unit, watched];
        [row![name, product, figures.date, Cell::Price(figures.price)], changes.into(), scores.into(), rest].concat()
    });
    let fields = "series product date price day_pct week_pct month_pct year_pct five_year_pct alps ifpa alerts \
                  older_alerts alps_phase ifpa_phase unit watched";
    Table::new(fields.split(' '), rows)
}

pub fn tone(alert: &Alert) -> Tone {
    match alert.kind {
        Kind::Rise => Tone::Up,
        Kind::Fall => Tone::Down,
        kind if kind <= Kind::Late => Tone::Warning,
        _ => Tone::Plain,
    }
}

pub fn alerts_table<'a>(alerts: impl IntoIterator<Item = &'a Alert>) -> Table {
    let rows = alerts
        .into_iter()
        .map(|alert| row![&alert.name, &alert.headline, alert.day, alert.token(), alert.level as usize, &alert.detail]);
    Table::new(["series", "what", "date", "alert", "level", "detail"], rows)
}

/// "Wed 31 Jul 2024: 7 new items"
pub fn heading(today: &Today, new: usize) -> String {
    let new = if new == 0 { "nothing new".into() } else { words::counted(new, "new item") };
    format!("{}: {new}", today.review.day.format("%a %-d %b %Y"))
}

pub const MARKET_COLUMNS: [&str; 7] = ["Market", "Price", "Unit", "Spread", "Usually", "Date", "Quoted as"];

/// A panel's overall price, or one of its markets, under `MARKET_COLUMNS`.
pub fn market_cells(panel: &Panel, member: Option<&Member>) -> Vec<Cell> {
    let unit = panel.key.price_unit();
    let Some(member) = member else {
        let (day, price) = panel.latest();
        let name = Cell::Toned(format!("Overall {}", panel.key.level).trim().into(), Tone::Heading);
        return row![name, Cell::Price(price), unit, Cell::Empty, Cell::Empty, day, Cell::Empty];
    };
    let name = Cell::Toned(member.label.clone(), if member.active { Tone::Plain } else { Tone::Dim });
    let quoted =
        (member.quoted != member.price).then(|| format!("{} {}", words::price(member.quoted), member.quoted_unit));
    let [spread, usual] = [member.spread, member.usual_spread].map(|spread| spread.map(Cell::Change));
    row![name, Cell::Price(member.price), unit, spread, usual, member.date, quoted]
}

/// Each panel's overall price, then its markets.
pub fn market_rows(across: &Across) -> impl Iterator<Item = (&Panel, Option<&Member>)> {
    across
        .panels
        .iter()
        .flat_map(|panel| [None].into_iter().chain(panel.members.iter().map(Some)).map(move |member| (panel, member)))
}

/// For scripts. With `history`, every period's prices in place of the latest.
pub fn markets_table(across: &Across, history: bool) -> Table {
    let rows = market_rows(across).flat_map(|(panel, member)| {
        let points = match member {
            Some(member) if history => member.prices.clone(),
            None if history => panel.overall.clone(),
            _ => vec![member.map_or(panel.latest(), |member| (member.date, member.price))],
        };
        points.into_iter().map(move |(day, price)| {
            let (key, market) = (&panel.key, member.map_or("overall", |member| &member.label));
            let spread = member.and_then(|_| panel.spread(day, price)).map(|spread| Cell::Number(100.0 * spread, 1));
            let series = member.map(|member| &member.series);
            row![series, &key.product, market, &key.level, &key.unit, &key.currency, day, Cell::Price(price), spread]
        })
    });
    Table::new(["series", "product", "market", "level", "unit", "currency", "date", "price", "spread_pct"], rows)
}
