//! Many markets as tables. Those for files have a row for each place and date, ready to pivot.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Cell, Column, Table, Tone, column};
use crate::analysis::country::{Costing, Coverage, Line, Margin, Overview, Panel, Product, Ratio, Scope, Span};
use crate::catalogue::{calendar, label, list, say};
use crate::market::{Every, Place, Summary, fold};
use crate::row;
use crate::wording::country as words;

/// Scripts get a percentage where people get "+4.2%".
fn percent(fraction: Option<f64>, for_reading: bool) -> Cell {
    fraction.map(|fraction| if for_reading { Cell::Change(fraction) } else { Cell::Number(100.0 * fraction, 1) }).into()
}

/// All of them, or only the last.
fn wanted<T>(all: impl Iterator<Item = T>, history: bool) -> Vec<T> {
    if history { all.collect() } else { all.last().into_iter().collect() }
}

pub fn families_table(series: &[Summary]) -> Table {
    let mut families: BTreeMap<String, Vec<&Summary>> = BTreeMap::new();
    for series in series {
        families.entry(fold(&series.family)).or_default().push(series);
    }
    let distinct = |series: &[&Summary], part: fn(&Summary) -> &String| -> BTreeSet<String> {
        series.iter().map(|series| part(series).clone()).collect()
    };
    Table::of(families.into_values())
        .column(column!("family", country_column_family), |series| series[0].family.clone())
        .column(column!("markets", country_column_markets), |series| distinct(series, |one| &one.key.market).len())
        .column(column!("products", country_column_products), |series| list(distinct(series, |one| &one.key.product)))
        .done()
}

pub fn places_table(places: &[(String, Place)]) -> Table {
    let degrees = |degrees: Option<f64>| degrees.map(|degrees| Cell::Number(degrees, 2));
    Table::of(places)
        .column(column!(market), |(market, _)| market.clone())
        .column(column!(region), |(_, place)| place.region.clone())
        .column(column!("latitude", place_column_latitude), |(_, place)| degrees(place.latitude))
        .column(column!("longitude", place_column_longitude), |(_, place)| degrees(place.longitude))
        .done()
}

/// Each line's latest price, with how it has moved and where it stands against all markets.
pub fn lines_table<'a>(panel: &Panel, lines: impl IntoIterator<Item = &'a Line>) -> Table {
    let lines: Vec<_> = lines.into_iter().collect();
    let any = |has: fn(&Line) -> bool| lines.iter().any(|line| has(line));
    let combined = any(|line| !line.markets.is_empty());
    let converted = any(|line| line.quoted.is_some());
    let tone = |line: &Line| if line.active { Tone::Plain } else { Tone::Dim };
    let premium = |line: &Line| line.premium.filter(|_| line.active);
    Table::of(lines)
        .column(column!("place", country_column_place), |line| Cell::Toned(words::place(line), tone(line)))
        .column(column!(price), |line| Cell::Price(line.price))
        .column(column!(date), |line| Cell::Toned(calendar::period(panel.key.every, line.date), tone(line)))
        .column_if(combined, column!("markets", country_column_markets), |line| {
            line.markets.last().map(|&count| count as usize)
        })
        .column(column!("month_pct", country_column_month), |line| line.months.change(1).map(Cell::Change))
        .column(column!("year_pct", country_column_year), |line| line.months.change(12).map(Cell::Change))
        .column(column!("spread_pct", country_column_spread), |line| {
            panel.spread(line.date, line.price).filter(|_| line.active && line.scope != Scope::All).map(Cell::Change)
        })
        .column(column!("usual_pct", country_column_usual), |line| {
            premium(line).map(|premium| Cell::Change(premium.usual))
        })
        .column(column!("unusual", country_column_note), |line| {
            match premium(line).filter(|premium| premium.is_unusual()) {
                Some(premium) if premium.score > 0.0 => Cell::Term("dear", label!(country_dear), Tone::Warning),
                Some(_) => Cell::Term("cheap", label!(country_cheap), Tone::Warning),
                None => Cell::Empty,
            }
        })
        .column_if(converted, column!("quoted", country_column_quoted), |line| {
            line.quoted.as_ref().map(|(price, key)| words::priced(*price, key))
        })
        .done()
}

pub fn markets_table(panels: &[Panel], history: bool) -> Table {
    let lines = panels.iter().flat_map(|panel| panel.lines().map(move |line| (panel, line)));
    let rows = lines.flat_map(|(panel, line)| {
        wanted(line.history.all().iter().enumerate(), history)
            .into_iter()
            .map(move |(at, quote)| (panel, line, at, quote))
    });
    Table::of(rows)
        .column(column!(series), |(_, line, ..)| line.series.clone())
        .column(column!(product), |(panel, ..)| panel.key.product.clone())
        .column(column!(market), |(_, line, ..)| match line.scope {
            Scope::All => Cell::Term("overall", label!(country_all_markets), Tone::Plain),
            Scope::Region(_) => Cell::Empty,
            Scope::Market { .. } => words::place(line).into(),
        })
        .column(column!(level), |(panel, ..)| panel.key.level.clone())
        .column(column!(unit), |(panel, ..)| panel.key.unit.clone())
        .column(column!(currency), |(panel, ..)| panel.key.currency.clone())
        .column(column!(date), |(.., quote)| quote.day)
        .column(column!(price), |(.., quote)| Cell::Price(quote.price))
        .column(column!("spread_pct", country_column_spread), |(panel, line, _, quote)| {
            percent(panel.spread(quote.day, quote.price).filter(|_| line.scope != Scope::All), false)
        })
        .column(column!(region), |(_, line, ..)| line.scope.region().to_owned())
        .column(column!("markets", country_column_markets), |&(_, line, at, _)| {
            line.markets.get(at).map(|&count| count as usize)
        })
        .done()
}

/// The products by the regions at these places.
pub fn overview_table(overview: &Overview, span: Span, regions: Range<usize>) -> Table {
    let tone = |product: &Product| if product.active { Tone::Plain } else { Tone::Dim };
    let table = Table::of(&overview.products)
        .column(column!(product), |product| Cell::Toned(words::product(&product.key), tone(product)))
        .column(column!(price), |product| Cell::Price(product.price))
        .column(column!("all", country_column_all), |product| {
            product.months.change(span.months()).filter(|_| product.active).map(Cell::Change)
        });
    let regions = overview.regions.iter().enumerate().take(regions.end).skip(regions.start);
    let table = regions.fold(table, |table, (place, region)| {
        table.column(Column::named(region), |product| {
            product.regions[place].as_ref()?.change(span.months()).map(Cell::Change)
        })
    });
    table.done()
}

/// A market by period grid of the share of its prices that each market sent.
pub fn coverage_grid(coverage: &Coverage) -> Table {
    let table = Table::of(&coverage.markets).column(column!(market), |market| market.market.clone());
    let table = coverage.periods.iter().enumerate().fold(table, |table, (place, &day)| {
        let heading = match coverage.every {
            Every::Month => calendar::month_short(day.month()),
            _ => calendar::day_and_month(day),
        };
        table.column(Column::named(day.to_string()).headed(heading), |market| match market.periods[place].share() {
            Some(0.0) => Cell::Toned(say!(coverage_none), Tone::Warning),
            share => share.map(Cell::Percent).into(),
        })
    });
    table.done()
}

pub fn coverage_table(coverage: &Coverage) -> Table {
    let rows = coverage.markets.iter().flat_map(|market| {
        coverage.periods.iter().zip(&market.periods).map(move |(&day, reported)| {
            row![&market.market, &market.region, day, reported.quoted, reported.expected(), reported.missing.join("; ")]
        })
    });
    let counts = [column!("quoted", coverage_column_quoted), column!("expected", coverage_column_expected)];
    let columns = [column!(market), column!(region), column!(period)].into_iter().chain(counts);
    Table::new(columns.chain([column!("missing", coverage_column_missing)]), rows)
}

/// People get one column for the place; files get `market` and `region`.
fn placed<R>(
    rows: impl IntoIterator<Item = R>,
    for_reading: bool,
    scope: impl Fn(&R) -> &Scope,
) -> super::Tabulation<R> {
    Table::of(rows)
        .column_if(for_reading, column!("place", country_column_place), |row| match scope(row) {
            Scope::Region(region) => say!(combined_region, region),
            other => other.to_string(),
        })
        .column_if(!for_reading, column!(market), |row| scope(row).market().to_owned())
        .column_if(!for_reading, column!(region), |row| scope(row).region().to_owned())
}

fn month_cell(day: crate::market::Day, for_reading: bool) -> Cell {
    if for_reading { calendar::month(day).into() } else { day.into() }
}

pub fn basket_table(costing: &Costing, history: bool, for_reading: bool) -> Table {
    let rows = costing.costs.iter().flat_map(|cost| {
        let costed = (0..cost.filled.len()).filter(|&at| !cost.months.means[at].is_nan());
        wanted(costed, history).into_iter().map(move |at| (cost, at))
    });
    let change = |back: usize| {
        move |&(cost, at): &(&crate::analysis::country::Cost, usize)| {
            percent(
                at.checked_sub(back)
                    .map(|then| cost.months.means[at] / cost.months.means[then] - 1.0)
                    .filter(|change| !change.is_nan()),
                for_reading,
            )
        }
    };
    placed(rows, for_reading, |(cost, _)| &cost.scope)
        .column(column!(period), |&(cost, at)| month_cell(cost.months.start(at), for_reading))
        .column(column!("cost", basket_column_cost), |&(cost, at)| Cell::Price(cost.months.means[at]))
        .column(column!(currency), |_| &costing.items[0].1.currency)
        .column(column!("month_pct", country_column_month), change(1))
        .column(column!("year_pct", country_column_year), change(12))
        .column(column!("filled", basket_column_filled), |&(cost, at)| cost.filled[at])
        .done()
}

pub fn margins_table(margins: &[Margin], history: bool, for_reading: bool) -> Table {
    let rows = margins
        .iter()
        .flat_map(|margin| wanted(margin.prices.pairs(), history).into_iter().map(move |pair| (margin, pair)));
    placed(rows, for_reading, |(margin, _)| &margin.scope)
        .column_if(!for_reading, column!(product), |(margin, _)| margin.key.product.clone())
        .column(column!(period), |&(_, (month, ..))| month_cell(month, for_reading))
        .column(column!("from_level", margin_column_from), |(margin, _)| margin.key.level.clone())
        .column(column!("from_price", column_price), |&(_, (.., lower))| Cell::Price(lower))
        .column(column!("to_level", margin_column_to), |(margin, _)| margin.upper_level.clone())
        .column(column!("to_price", column_price), |&(_, (_, upper, _))| Cell::Price(upper))
        .column_if(!for_reading, column!(unit), |(margin, _)| margin.key.unit.clone())
        .column_if(!for_reading, column!(currency), |(margin, _)| margin.key.currency.clone())
        .column_if(!for_reading, column!("margin", margin_column_margin), |&(_, (_, upper, lower))| {
            Cell::Price(upper - lower)
        })
        .column(column!("margin_pct", margin_column_margin), |&(_, (_, upper, lower))| {
            percent(Some(upper / lower - 1.0), for_reading)
        })
        .column_if(!history, column!("usual_pct", country_column_usual), |(margin, _)| {
            percent(margin.premium.map(|premium| premium.usual), for_reading)
        })
        .done()
}

pub fn ratio_table(ratio: &Ratio) -> Table {
    Table::of(ratio.pairs())
        .column(column!(date), |&(day, ..)| day)
        .column(column!("first", ratio_column_first), |&(_, over, _)| Cell::Price(over))
        .column(column!("second", ratio_column_second), |&(.., under)| Cell::Price(under))
        .column(column!("ratio", ratio_column_ratio), |&(_, over, under)| Cell::Number(over / under, 3))
        .done()
}
