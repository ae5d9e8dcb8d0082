//! One product across markets.

use super::views::indented;
use crate::analysis::review::{Across, USUAL_WEIGHTS, kilograms};
use crate::export::review::{MARKET_COLUMNS, market_cells, market_rows, markets_table};
use crate::export::{Table, Tone};
use crate::jobs::review;
use crate::market::{SeriesId, Summary};
use crate::tui::paint::{Carve, Chart, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot, Step};

pub(super) struct Markets {
    lead: Box<Summary>,
    /// None is the lead's own.
    unit: Option<&'static str>,
    cursor: usize,
    loaded: Slot<Across>,
}

impl Markets {
    pub fn new(lead: &Summary) -> Markets {
        Markets { lead: Box::new(lead.clone()), unit: None, cursor: 0, loaded: Slot::default() }
    }

    /// The one under the cursor.
    pub fn series(&self) -> SeriesId {
        self.loaded
            .get()
            .and_then(|across| market_rows(across).nth(self.cursor)?.1)
            .map_or(self.lead.id, |member| member.id)
    }

    pub fn next_unit(&mut self) {
        let now = kilograms(self.unit.unwrap_or(&self.lead.key.unit));
        let place = USUAL_WEIGHTS.iter().position(|unit| kilograms(unit) == now);
        self.unit = Some(USUAL_WEIGHTS[place.map_or(0, |place| (place + 1) % USUAL_WEIGHTS.len())]);
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let (lead, unit) = (self.lead.clone(), self.unit);
        self.loaded.compute(desk, unit, move |work| review::across(work, &lead, unit, None));
    }

    pub fn step(&mut self, step: Step, desk: &mut Desk) {
        self.cursor = step.from(self.cursor, self.loaded.get().map_or(0, |across| market_rows(across).count()));
        desk.select(self.series());
    }

    pub fn table(&self) -> Option<Table> {
        self.loaded.get().map(|across| markets_table(across, false))
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut indented(area.take_top(1)), &format!("{} across markets", self.lead.key.product), "");
        let Some(across) = self.loaded.or_explain(paint, indented(area)) else { return };
        let rows: Vec<_> = market_rows(across).collect();
        let cursor = Step::By(0).from(self.cursor, rows.len());
        let Some(&(panel, member)) = rows.get(cursor) else { return };
        let alone = (rows.len() == 2).then(|| "Import another market's prices of it to compare them.".into());
        let said = Phrase::from(panel.sentence() + " ").then(across.caveat().or(alone).unwrap_or_default(), Tone::Dim);
        let mut below = indented(area);
        paint.say(&mut below, said);
        area.take_top((below.y - area.y).max(3));
        let mut top = area.take_top((rows.len() + 1).min(usize::from(area.height) * 11 / 20) as u16);
        let converted = rows.iter().filter_map(|row| row.1).any(|member| member.quoted != member.price);
        let columns = &MARKET_COLUMNS[..MARKET_COLUMNS.len() - usize::from(!converted)];
        paint.rows(&mut top, columns, rows.len(), Some(cursor), |row| market_cells(rows[row].0, rows[row].1));
        let mut chart = Chart::dated().line("overall", panel.smoothed(&panel.overall), Tone::Series(0));
        if let Some(member) = member {
            chart = chart.line(&member.label, panel.smoothed(&member.prices), Tone::Series(1));
        }
        area.take_top(1);
        paint.chart(indented(area), &chart);
    }
}
