//! How the views of the country look.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Country, View};
use crate::analysis::country::{Line, Overview, Panel, Scope};
use crate::catalogue::{calendar, say, sentences};
use crate::export::country::{coverage_grid, lines_table, overview_table};
use crate::export::{Table, Tone};
use crate::market::words::with_commas;
use crate::market::{Day, Every, Terms};
use crate::tui::paint::{Carve, Chart, Paint, Rect};
use crate::wording::country as words;

/// Rows kept for the sentences, so that the table does not move with the cursor.
const SAID_ROWS: u16 = 3;
const LEAST_CHART_ROWS: u16 = 8;
/// From this width the chart stands beside the table.
const WIDE: u16 = 140;
const TABLE_WIDTH: u16 = 84;
const WIDEST_NAME: usize = 26;
const CHANGE_WIDTH: usize = 5;
/// The marker, the price and the change of all markets, with their gaps.
const FIGURES_WIDTH: usize = 15;

pub(super) fn periods_that_fit(width: u16) -> usize {
    usize::from(width.saturating_sub(24) / 7).max(3)
}

fn indented(mut area: Rect) -> Rect {
    area.take_left(1);
    area
}

impl Country {
    pub fn draw(&self, paint: &mut Paint, area: Rect, terms: &Terms) {
        match self.view() {
            View::Products => self.draw_products(paint, indented(area), terms),
            View::Coverage => self.draw_coverage(paint, indented(area)),
            View::Regions | View::Markets(_) => self.draw_product(paint, indented(area), terms),
        }
    }

    fn draw_table(&self, paint: &mut Paint, mut area: Rect, table: &Table) {
        paint.list(&mut area, &table.headings(), table.rows.len(), Some(self.cursor()), |row| table.rows[row].clone());
    }

    fn draw_products(&self, paint: &mut Paint, mut area: Rect, terms: &Terms) {
        let against = say!(country_against, span = words::span(self.span));
        paint.heading(&mut area, &say!(country_title), &with_commas([against.as_str(), &words::terms(terms)]));
        let Some(overview) = self.overview.or_explain(paint, area) else { return };
        let Some(product) = overview.products.get(self.cursor()) else {
            return paint.empty(area, &say!(country_empty), &["cropdesk import prices FILE", "cropdesk family"]);
        };
        paint.say(&mut area.take_top(2), words::overview(overview, self.span));
        let price = words::priced(product.price, &product.key);
        let when = calendar::period(product.key.every, product.date);
        let said =
            say!(country_combined_price, place = words::product(&product.key), price, when, markets = product.markets);
        paint.line(&mut area.take_bottom(1), (said, Tone::Dim));
        self.draw_table(paint, area, &overview_table(overview, self.span, self.regions_that_fit(overview, area.width)));
    }

    /// Products' names get their room first.
    fn regions_that_fit(&self, overview: &Overview, width: u16) -> Range<usize> {
        let names = overview.products.iter().map(|product| words::product(&product.key).width()).max().unwrap_or(0);
        let mut room = usize::from(width).saturating_sub(names.min(WIDEST_NAME) + FIGURES_WIDTH);
        let fits =
            |region: &&String| room.checked_sub(region.width().max(CHANGE_WIDTH) + 1).map(|left| room = left).is_some();
        self.first_region
            ..self.first_region + overview.regions.iter().skip(self.first_region).take_while(fits).count().max(1)
    }

    fn draw_product(&self, paint: &mut Paint, mut area: Rect, terms: &Terms) {
        let panel = self.panel();
        let title = panel.map_or_else(|| self.opened.family.clone(), |panel| words::product(&panel.key));
        let unit = panel.map(|panel| panel.key.price_unit()).unwrap_or_default();
        paint.heading(
            &mut area,
            &title,
            &with_commas([unit.as_str(), &words::terms(&Terms { currency: None, ..terms.clone() })]),
        );
        let lines = self.lines();
        let (Some(_), Some(panel), Some(line)) = (self.panels.or_explain(paint, area), panel, lines.get(self.cursor()))
        else {
            return;
        };
        let remark = match line.premium.filter(|_| line.active) {
            Some(premium) => words::premium(&premium),
            None if line.scope == Scope::All => {
                Some(words::unusual(panel)).filter(|said| !said.is_empty()).unwrap_or_else(|| words::extremes(panel))
            }
            None => String::new(),
        };
        paint.say(&mut area.take_top(SAID_ROWS), sentences([words::standing(panel, line), remark]));
        let taken_in = words::taken_in(&panel.key.product, &panel.products);
        if !taken_in.is_empty() {
            paint.line(&mut area.take_bottom(1), (taken_in, Tone::Dim));
        }
        let table = if area.width >= WIDE {
            paint.pane_left(&mut area, TABLE_WIDTH)
        } else {
            let rows = u16::try_from(lines.len() + 1).unwrap_or(u16::MAX);
            area.take_top(rows.min(area.height.saturating_sub(LEAST_CHART_ROWS).max(area.height / 2)))
        };
        self.draw_table(paint, table, &lines_table(panel, lines.iter().copied()));
        paint.chart(area, &chart(panel, line));
    }

    fn draw_coverage(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &say!(coverage_title), self.covered_family().unwrap_or_default());
        let Some(coverage) = self.coverage.or_explain(paint, area) else { return };
        paint.say(&mut area.take_top(2), sentences([words::coverage(coverage), say!(coverage_legend)]));
        if let Some(market) = coverage.markets.get(self.cursor()) {
            paint.say(&mut area.take_bottom(2), words::missing(market));
        }
        self.draw_table(paint, area, &coverage_grid(coverage));
    }
}

/// The line under the cursor beside that of all markets: five years of months, or two of weeks.
fn chart(panel: &Panel, line: &Line) -> Chart {
    let last = panel.overall.date.max(line.date);
    let begun = panel.overall.history.all().days.first().copied().unwrap_or(last);
    let (every, days) = match panel.key.every {
        Every::Month => (Every::Month, 5 * 365),
        Every::Day if last - begun < 60 => (Every::Day, 60),
        _ => (Every::Week, 2 * 365),
    };
    let first: Day = line.date - days;
    let points = |line: &Line| line.history.all().since(first).means(every);
    let chart = Chart::dated();
    if line.scope == Scope::All {
        return chart.periods("", &points(line), Tone::Series(0));
    }
    let chart = chart.periods(&words::place(line), &points(line), Tone::Series(0));
    chart.periods(&Scope::All.to_string(), &points(&panel.overall), Tone::Series(1))
}
