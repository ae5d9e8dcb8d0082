//! A bulletin as tables, for a spreadsheet or a script.

use anyhow::Result;
use serde_json::{Value, json};

use crate::analysis::review::bulletin::{Entry, Headline, Product};
use crate::analysis::review::{Anomaly, Figures, Scope};
use crate::catalogue::say;
use crate::export::review::percent;
use crate::export::{Cell, Table, column};
use crate::market::{Day, Every};
use crate::row;
use crate::wording::review::bulletin::{Writer, joined, names};
use crate::wording::review::phase;

/// `price`, `low` and `high` are those of the bulletin's period, which begins on `period`.
pub(super) fn prices<'a>(writer: &Writer, entries: impl IntoIterator<Item = &'a Entry>) -> Table {
    let simulated = writer.bulletin.masthead.simulated.then(|| say!(bulletin_simulated_remark));
    let real =
        |entry: &Entry, change: fn(Figures) -> Option<f64>| percent(entry.standing.real_figures.and_then(change));
    Table::of(entries)
        .column(column!(series), |entry| &entry.standing.name)
        .column(column!(product), |entry| &entry.standing.key.product)
        .column(column!(date), |entry| entry.standing.figures.date)
        .column(column!(unit), |entry| entry.standing.key.price_unit())
        .column(column!(price), |entry| Cell::Price(entry.quote.price))
        .column(column!(low), |entry| entry.quote.low.map(Cell::Price))
        .column(column!(high), |entry| entry.quote.high.map(Cell::Price))
        .column(column!("day_pct", bulletin_field_day), |entry| percent(entry.standing.figures.day))
        .column(column!("week_pct", bulletin_field_week), |entry| percent(entry.standing.figures.week))
        .column(column!("month_pct", bulletin_field_month), |entry| percent(entry.standing.figures.month))
        .column(column!("year_pct", bulletin_field_year), |entry| percent(entry.standing.figures.year))
        .column(column!("five_year_pct", bulletin_field_five_years), |entry| percent(entry.standing.figures.five_years))
        .column(column!("alps_phase", bulletin_field_alps), |entry| phase(&entry.standing.scores, Anomaly::Alps))
        .column(column!("ifpa_phase", bulletin_field_ifpa), |entry| phase(&entry.standing.scores, Anomaly::Ifpa))
        .column(column!("remark", bulletin_field_remark), |entry| {
            joined(simulated.clone().into_iter().chain([writer.remark(entry)]))
        })
        .column(column!(period), |entry| entry.quote.day)
        .column(column!("previous_date", bulletin_field_previous), |entry| entry.standing.figures.previous)
        .column(column!("real_year_pct", bulletin_field_real_year), |entry| real(entry, |real| real.year))
        .column(column!("real_five_year_pct", bulletin_field_real_five_years), |entry| {
            real(entry, |real| real.five_years)
        })
        .column(column!("real_alps_phase", bulletin_field_real_alps), |entry| {
            entry.standing.real_scores.map(|real| phase(&real, Anomaly::Alps))
        })
        .column(column!("family", bulletin_field_family), |entry| &entry.standing.family)
        .column(column!(variety), |entry| &entry.standing.key.variety)
        .column(column!(level), |entry| &entry.standing.key.level)
        .column(column!(currency), |entry| &entry.standing.key.currency)
        .column(column!("pack", bulletin_field_pack), |entry| names::pack(&entry.standing.key))
        .column(column!("markets", bulletin_field_markets), |entry| entry.standing.markets)
        .column(column!(market), |entry| &entry.standing.key.market)
        .column(column!(region), |entry| &entry.standing.region)
        .done()
}

fn headlines(writer: &Writer) -> Table {
    Table::of(&writer.bulletin.headlines)
        .column(column!(series), |headline| &headline.entry.standing.name)
        .column(column!("what", bulletin_field_what), |headline| writer.headline(headline))
        .column(column!(date), |headline| headline.entry.standing.figures.date)
        .column(column!("alert", bulletin_field_alert), |headline| headline.news.token())
        .column(column!(market), |headline| &headline.entry.standing.key.market)
        .column(column!(region), |headline| &headline.entry.standing.region)
        .done()
}

fn outlook(main: &[Product]) -> Table {
    let steps = main.iter().flat_map(|product| product.outlook.iter().map(|step| (&product.entry.standing, step)));
    Table::of(steps)
        .column(column!(series), |(standing, _)| &standing.name)
        .column(column!(unit), |(standing, _)| standing.key.price_unit())
        .column(column!(period), |(_, step)| step.period)
        .column(column!(forecast), |(_, step)| Cell::Price(step.forecast))
        .column(column!("low80", bulletin_field_low80), |(_, step)| Cell::Price(step.low80))
        .column(column!("high80", bulletin_field_high80), |(_, step)| Cell::Price(step.high80))
        .done()
}

/// What the page's charts show, a row for each month of this year.
fn seasons(main: &[Product]) -> Table {
    let months = main.iter().flat_map(|product| (0..12).map(move |month| (product, month)));
    let start =
        |product: &Product, month: usize| -> Day { Every::Month.start(12 * product.seasons.year + month as i32) };
    Table::of(months)
        .column(column!(series), |(product, _)| &product.entry.standing.name)
        .column(column!(unit), |(product, _)| product.entry.standing.key.price_unit())
        .column(column!(period), |(product, month)| start(product, *month))
        .column(column!(price), |(product, month)| Cell::Price(product.seasons.this_year[*month]))
        .column(column!("last_year", bulletin_field_last_year), |(product, month)| {
            Cell::Price(product.seasons.last_year[*month])
        })
        .column(column!("five_year_low", bulletin_field_five_year_low), |(product, month)| {
            Cell::Price(product.seasons.low[*month])
        })
        .column(column!("five_year_mean", bulletin_field_five_year_mean), |(product, month)| {
            Cell::Price(product.seasons.mean[*month])
        })
        .column(column!("five_year_high", bulletin_field_five_year_high), |(product, month)| {
            Cell::Price(product.seasons.high[*month])
        })
        .done()
}

fn about(writer: &Writer) -> Table {
    let masthead = &writer.bulletin.masthead;
    let lines = [
        say!(bulletin_title_and_period, title = masthead.title, period = writer.subtitle()),
        if masthead.simulated { say!(bulletin_simulated) } else { String::new() },
        writer.summary(),
        writer.phases(),
        masthead.comment.clone(),
        writer.coverage(),
        writer.inflation(),
        say!(bulletin_changes_key, every = Every::Day),
        say!(bulletin_alps_key),
    ];
    Table::new([column!(about)], lines.into_iter().filter(|line| !line.is_empty()).map(|line| row![line]))
}

/// Markets, regions and the country have a sheet each, so that a pivot table counts no price twice.
pub(super) fn workbook(writer: &Writer) -> Result<Vec<u8>> {
    let bulletin = writer.bulletin;
    let of_scope = |scope: Scope| rounded(prices(writer, bulletin.all().filter(|entry| entry.standing.scope == scope)));
    let optional = [
        (say!(bulletin_sheet_country), of_scope(Scope::Country)),
        (say!(bulletin_sheet_regions), of_scope(Scope::Region)),
        (say!(bulletin_sheet_outlook), outlook(&bulletin.main)),
    ];
    let mut sheets = vec![(say!(bulletin_sheet_prices), of_scope(Scope::Market))];
    sheets.extend(optional.into_iter().filter(|(_, table)| !table.rows.is_empty()));
    sheets.push((say!(bulletin_sheet_seasons), seasons(&bulletin.main)));
    sheets.push((say!(bulletin_sheet_headlines), headlines(writer)));
    sheets.push((say!(bulletin_sheet_about), about(writer)));
    crate::export::workbook(&sheets.iter().map(|(name, table)| (name.as_str(), table)).collect::<Vec<_>>())
}

/// A spreadsheet shows every digit that a cell has.
fn rounded(mut table: Table) -> Table {
    for cell in table.rows.iter_mut().flatten() {
        if let Cell::Number(percent, _) = cell {
            *percent = (*percent * 10.0).round() / 10.0;
        }
    }
    table
}

fn entry_json(entry: &Entry) -> Value {
    let standing = &entry.standing;
    json!({
        "id": standing.id,
        "name": standing.name,
        "product": standing.key.product,
        "unit": standing.key.price_unit(),
        "every": standing.key.every,
        "period": entry.quote.day,
        "price": entry.quote.price,
        "low": entry.quote.low,
        "high": entry.quote.high,
        "figures": standing.figures,
        "alps": standing.scores.alps.map_err(|reason| reason.to_string()),
        "ifpa": standing.scores.ifpa.map_err(|reason| reason.to_string()),
        "real_figures": standing.real_figures,
        "real_alps": standing.real_scores.and_then(|real| real.alps.ok()),
        "real_ifpa": standing.real_scores.and_then(|real| real.ifpa.ok()),
        "quiet": standing.quiet,
        "current": entry.current,
        "suspect": entry.disputed || standing.doubt.is_some(),
        "markets": standing.markets,
        "market": standing.key.market,
        "region": standing.region,
    })
}

fn product_json(Product { entry, regions, phases, outlook, .. }: &Product) -> Value {
    let regions: Vec<Value> = regions.values().map(entry_json).collect();
    json!({ "entry": entry_json(entry), "regions": regions, "phases": phases, "outlook": outlook })
}

pub(super) fn json(writer: &Writer) -> Result<String> {
    let bulletin = writer.bulletin;
    let headline = |headline: &Headline| {
        let standing = &headline.entry.standing;
        json!({
            "alert": headline.news.token(),
            "series": [standing.id],
            "name": standing.name,
            "day": standing.figures.date,
            "headline": writer.headline(headline),
        })
    };
    let whole = json!({
        "title": bulletin.masthead.title,
        "every": bulletin.every,
        "day": bulletin.day,
        "simulated": bulletin.masthead.simulated,
        "comment": bulletin.masthead.comment,
        "coverage": bulletin.coverage,
        "phases": bulletin.phases,
        "headlines": bulletin.headlines.iter().map(headline).collect::<Vec<_>>(),
        "main": bulletin.main.iter().map(product_json).collect::<Vec<_>>(),
        "entries": bulletin.entries.iter().map(entry_json).collect::<Vec<_>>(),
    });
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}
