//! Words for `analysis::country`.

use std::collections::BTreeSet;
use std::fmt;

use super::calendar;
use crate::analysis::country::{Costing, Coverage, Covered, Line, Margin, NoCost, Overview, Panel, Scope, Span};
use crate::catalogue::{list, say, sentences};
use crate::market::{Every, Periods, Premium, SeriesKey, Terms, fold, tidy, words};

const NAMES_GIVEN: usize = 3;

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scope::All => f.write_str(&say!(country_all_markets)),
            Scope::Region(name) | Scope::Market { name, .. } => f.write_str(name),
        }
    }
}

impl fmt::Display for NoCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            NoCost::UnknownProduct(product) => say!(basket_unknown_product, product),
            NoCost::NothingInCommon => say!(basket_nothing_in_common),
        })
    }
}

/// "Maize, retail".
pub fn product(key: &SeriesKey) -> String {
    words::with_commas([key.product.as_str(), &key.level.to_lowercase()])
}

/// "Nairobi, white".
pub fn place(line: &Line) -> String {
    match words::with_commas([line.scope.to_string().as_str(), &line.variety]) {
        label if label.is_empty() => line.series.clone(),
        label => label,
    }
}

pub fn priced(price: f64, key: &SeriesKey) -> String {
    tidy(&format!("{} {}", words::price(price), key.price_unit()))
}

/// Empty for prices as quoted.
pub fn terms(terms: &Terms) -> String {
    match (&terms.currency, terms.real) {
        (Some(currency), _) => say!(terms_in_currency, currency),
        (None, true) => say!(terms_real),
        (None, false) => String::new(),
    }
}

pub fn span(span: Span) -> String {
    say!(country_span, months = span.months())
}

/// "Up 4% on the month and down 2% on the year."
fn changes(months: &Periods) -> String {
    let [month, year] = [1, 12].map(|back| months.change(back).map(words::change));
    match (month, year) {
        (Some(month), Some(year)) => say!(country_month_and_year, month, year),
        (Some(month), None) => say!(country_month_only, month),
        (None, Some(year)) => say!(country_year_only, year),
        (None, None) => String::new(),
    }
}

/// The price of all markets, a region or a market, and how it has moved.
pub fn standing(panel: &Panel, line: &Line) -> String {
    let price = priced(line.price, &panel.key);
    let when = calendar::period(panel.key.every, line.date);
    let said = match line.markets.last() {
        Some(&markets) => say!(country_combined_price, place = place(line), price, when, markets),
        None => say!(country_market_price, place = place(line), price, when),
    };
    let changes = changes(&line.months);
    // The changes are those of the month's mean, which may be far from the last day's or week's price.
    let mean = line.months.points().last().filter(|_| panel.key.every != Every::Month && !changes.is_empty());
    let mean =
        mean.map(|(month, mean)| say!(country_month_mean, month = calendar::month(month), price = words::price(mean)));
    sentences([said, mean.unwrap_or_default(), changes])
}

pub fn premium(premium: &Premium) -> String {
    let (now, usual) = (words::change(premium.now), words::change(premium.usual));
    say!(country_premium, now, usual, unusual = premium.is_unusual())
}

/// Why the price of all markets may lie outside the prices of those that reported. Empty if all did.
pub fn absent(panel: &Panel) -> String {
    let period = |line: &Line| panel.key.every.period(line.date);
    let all_there = panel.active().all(|line| period(line) >= period(&panel.overall));
    if all_there { String::new() } else { say!(country_absent) }
}

/// The dearest and cheapest markets.
pub fn extremes(panel: &Panel) -> String {
    let mut active = panel.active();
    let (Some(dear), Some(cheap)) = (active.next(), active.next_back()) else { return say!(country_one_market) };
    say!(
        country_extremes,
        dear = place(dear),
        high = words::price(dear.price),
        cheap = place(cheap),
        low = words::price(cheap.price)
    )
}

/// Empty where no market has the history to judge by.
pub fn unusual(panel: &Panel) -> String {
    if panel.markets.len() < 2 || panel.active().all(|line| line.premium.is_none()) {
        return String::new();
    }
    let unusual = panel.unusual();
    let named = unusual
        .iter()
        .take(NAMES_GIVEN)
        .map(|(line, premium)| format!("{} {}", place(line), words::change(premium.excess())));
    say!(country_unusual, count = unusual.len(), markets = list(named), more = unusual.len() > NAMES_GIVEN)
}

/// Empty where a family is one product.
pub fn taken_in(family: &str, products: impl IntoIterator<Item = impl Into<String>>) -> String {
    let products: BTreeSet<String> = products.into_iter().map(Into::into).collect();
    if products.len() < 2 {
        return String::new();
    }
    say!(country_taken_in, family, products = list(products.iter().map(|product| format!("\"{product}\""))))
}

/// Why there is more than one panel, if there is.
pub fn kept_apart(panels: &[Panel]) -> String {
    let differs =
        |part: fn(&SeriesKey) -> &str| panels.iter().any(|panel| fold(part(&panel.key)) != fold(part(&panels[0].key)));
    let apart = [
        differs(|key| &key.currency).then(|| say!(country_currencies)),
        differs(|key| &key.unit).then(|| say!(country_units)),
        differs(|key| &key.level).then(|| say!(country_levels)),
        differs(|key| key.every.name()).then(|| say!(country_periods)),
    ];
    if panels.len() < 2 { String::new() } else { say!(country_kept_apart, parts = list(apart.into_iter().flatten())) }
}

pub fn overview(overview: &Overview, over: Span) -> String {
    let moves = overview.moves(over);
    let (Some((first, rise)), Some((last, fall))) = (moves.first(), moves.last()) else {
        return say!(country_nothing_to_compare, span = span(over));
    };
    if moves.len() == 1 {
        return say!(country_one_move, product = product(&first.key), change = words::change(*rise), span = span(over));
    }
    let dearer = moves.iter().filter(|(_, change)| *change > 0.0).count();
    let count = say!(country_dearer, dearer, products = moves.len(), span = span(over));
    let range = say!(
        country_range_of_moves,
        highest = product(&first.key),
        rise = words::change(*rise),
        lowest = product(&last.key),
        fall = words::change(*fall)
    );
    sentences([count, range])
}

pub fn coverage(coverage: &Coverage) -> String {
    let (expected, reporting) = coverage.markets_reporting();
    let latest = coverage.markets.iter().filter_map(|market| market.periods.last());
    let missing: usize = latest.map(|reported| reported.missing.len()).sum();
    let when = coverage.periods.last().map(|&day| calendar::period(coverage.every, day)).unwrap_or_default();
    say!(coverage_summary, reporting, expected, missing, when, every = coverage.every)
}

/// What one market left out of the last period.
pub fn missing(market: &Covered) -> String {
    let Some(latest) = market.periods.last() else { return String::new() };
    match (latest.quoted, &latest.missing[..]) {
        (0, _) => say!(coverage_silent, market = market.market, last = market.last),
        (_, []) => say!(coverage_complete, market = market.market),
        (_, missing) => {
            say!(coverage_missing, market = market.market, products = list(missing.iter().collect::<BTreeSet<_>>()))
        }
    }
}

pub fn basket(name: &str, costing: &Costing) -> String {
    let items = costing.items.iter().map(|(item, key)| {
        tidy(&say!(basket_item, quantity = item.quantity.to_string(), unit = key.unit, product = item.product))
    });
    let key = &costing.items[0].1;
    let contents = say!(
        basket_contents,
        name,
        items = list(items),
        level = key.level.to_lowercase(),
        levelled = !key.level.is_empty()
    );
    let cost = costing.costs.first().and_then(|cost| {
        let (month, total) = cost.months.points().last()?;
        let total = tidy(&format!("{} {}", words::price(total), key.currency));
        let place = cost.scope.to_string();
        let said = say!(basket_cost, placed = !place.is_empty(), place, total, month = calendar::month(month));
        Some(sentences([said, changes(&cost.months)]))
    });
    sentences([contents, cost.unwrap_or_else(|| say!(basket_no_month))])
}

pub fn margin(margin: &Margin) -> String {
    let (month, upper, lower) = margin.prices.latest();
    let said = say!(
        margin_now,
        place = margin.scope.to_string(),
        month = calendar::month(month),
        upper = margin.upper_level.to_lowercase(),
        high = priced(upper, &margin.key),
        lower = margin.key.level.to_lowercase(),
        low = words::price(lower),
        margin = words::change(upper / lower - 1.0)
    );
    let usual = margin.premium.map(|premium| say!(margin_usual, usual = words::change(premium.usual)));
    sentences([said, usual.unwrap_or_default()])
}
