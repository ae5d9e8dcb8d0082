//! A bulletin as tables.

use anyhow::Result;

use super::{KEY, SIMULATED, remark};
use crate::analysis::review::{Bulletin, Indicator};
use crate::export::review::{alerts_table, phase};
use crate::export::{Cell, Table};
use crate::row;

pub(super) fn prices(bulletin: &Bulletin) -> Table {
    let rows = bulletin.entries.iter().map(|entry| {
        let (standing, figures) = (&entry.standing, entry.standing.figures);
        let prices = [Some(figures.price), entry.low, entry.high].map(|price| price.map(Cell::Price).into());
        let changes = figures.changes().map(|change| change.map(|change| Cell::Number(100.0 * change, 1)).into());
        let remark = if bulletin.simulated { format!("simulated {}", remark(entry)) } else { remark(entry) };
        let rest = row![phase(Indicator::Alps, &standing.alps), phase(Indicator::Ifpa, &standing.ifpa), remark.trim()];
        [row![&standing.name, &standing.product, figures.date, &standing.unit], prices.into(), changes.into(), rest]
            .concat()
    });
    let fields = "series product date unit price low high day_pct week_pct month_pct year_pct five_year_pct \
                  alps_phase ifpa_phase remark";
    Table::new(fields.split(' '), rows)
}

pub(super) fn workbook(bulletin: &Bulletin) -> Result<Vec<u8>> {
    // A spreadsheet shows every digit that a cell has.
    let mut prices = prices(bulletin);
    for cell in prices.rows.iter_mut().flatten() {
        if let Cell::Number(percent, _) = cell {
            *percent = (*percent * 10.0).round() / 10.0;
        }
    }
    let mut about =
        vec![row!["date", bulletin.day], row!["coverage", bulletin.coverage.sentence()], row!["changes", KEY]];
    about.extend(bulletin.simulated.then(|| row!["note", SIMULATED]));
    let about = Table::new(["title", &bulletin.title], about);
    let headlines = alerts_table(&bulletin.headlines).without(&["level"]);
    crate::export::workbook(&[("Prices", &prices), ("Headlines", &headlines), ("About", &about)])
}
