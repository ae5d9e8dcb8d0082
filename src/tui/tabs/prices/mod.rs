//! The Prices tab: the list, a chart to explore, the years laid over each other, and the quotes.

mod views;

use crate::analysis::prices::{PriceLine, standing};
use crate::catalogue::label;
use crate::export::Table;
use crate::export::prices::{quotes_table, series_table};
use crate::market::{Day, Every, Series, SeriesId};
use crate::store::review::{Limits, Note};
use crate::tui::Destination;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};

/// The chart's spans, in days.
const SPANS: [i32; 9] = [14, 31, 92, 183, 366, 731, 1827, 3653, 73_050];
const A_QUARTER: usize = 2;
const A_YEAR: usize = 4;
const FIVE_YEARS: usize = 6;
const MOST_COMPARED: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    List,
    Chart,
    Years,
    Quotes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Chart,
    Earlier,
    Later,
    ZoomIn,
    ZoomOut,
    PanBack,
    PanOn,
    Every,
    Range,
    Compare,
    CompareNone,
    Years,
    Quotes,
    Markets,
    Type,
    Note,
}

struct Loaded {
    standing: String,
    /// The selected series, then those that it is compared with.
    lines: Vec<PriceLine>,
    notes: Vec<Note>,
    limits: Limits,
}

#[derive(Default)]
pub struct PricesTab {
    view: View,
    /// Steps out from the span that suits the series' period.
    zoom: isize,
    /// None suits the period to the span.
    every: Option<Every>,
    hide_range: bool,
    /// None follows the newest quote.
    cursor: Option<Day>,
    /// The chart's last day; None follows the newest quote.
    end: Option<Day>,
    compared: Vec<SeriesId>,
    /// The row of the quotes table, newest first.
    row: usize,
    loaded: Slot<Loaded>,
}

impl PricesTab {
    fn span_index(&self, every: Every) -> usize {
        let usual = match every {
            Every::Month => FIVE_YEARS,
            Every::Day if self.view == View::Chart => A_QUARTER,
            _ => A_YEAR,
        };
        usual.saturating_add_signed(if self.view == View::List { 0 } else { self.zoom }).min(SPANS.len() - 1)
    }

    /// The first and last days that the chart shows.
    fn window(&self, line: &PriceLine) -> (Day, Day) {
        let (first, last) = (line.quotes[0].day, line.quotes[line.quotes.len() - 1].day);
        let span = SPANS[self.span_index(line.series.key.every)].min(last - first);
        let end = self.end.filter(|_| self.view == View::Chart).unwrap_or(last).clamp(first + span, last);
        (end - span, end)
    }

    /// The place of the quote under the cursor.
    fn cursor_index(&self, line: &PriceLine) -> usize {
        line.index_at(self.cursor.unwrap_or(line.series.last).min(self.window(line).1))
    }

    fn add_note(&mut self, text: &str, desk: &mut Desk) {
        if let Some(line) = self.loaded.get().map(|loaded| &loaded.lines[0]) {
            let (id, day, text) = (line.series.id, line.quotes[self.cursor_index(line)].day, text.to_owned());
            desk.write(move |work| work.store.add_note(id, day, &text).map(|_| String::new()));
        }
    }

    /// Moves the cursor by quotes or by days, and the window with it where it would leave.
    fn travel(&mut self, quotes: isize, windows: f64) {
        let Some(line) = self.loaded.get().map(|loaded| &loaded.lines[0]) else { return };
        let (first, last) = self.window(line);
        let shift = (f64::from(last - first) * windows) as i32;
        let from = line.index_at(line.quotes[self.cursor_index(line)].day + shift);
        let day = line.quotes[Step::By(quotes).from(from, line.quotes.len())].day;
        let stays = (first + shift..=last + shift).contains(&day);
        let end = if stays { last + shift } else { day + (last - first) / 2 };
        self.cursor = Some(day).filter(|_| day < line.quotes[line.quotes.len() - 1].day);
        self.end = Some(end).filter(|&end| end < line.series.last);
    }
}

impl Tab for PricesTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Chart, "enter", label!(prices_key_chart)),
        bind(Action::Earlier, "left h", label!(prices_key_earlier)),
        bind(Action::Later, "right l", label!(prices_key_later)),
        bind(Action::ZoomIn, "+ =", label!(prices_key_zoom_in)),
        bind(Action::ZoomOut, "-", label!(prices_key_zoom_out)),
        bind(Action::PanBack, "[", label!(prices_key_pan_back)),
        bind(Action::PanOn, "]", label!(prices_key_pan_on)),
        bind(Action::Every, "p", label!(prices_key_every)),
        bind(Action::Range, "r", label!(prices_key_range)),
        bind(Action::Compare, "space", label!(prices_key_compare)),
        bind(Action::CompareNone, "x", label!(prices_key_compare_none)),
        bind(Action::Years, "y", label!(prices_key_years)),
        bind(Action::Quotes, "t", label!(prices_key_quotes)),
        bind(Action::Markets, "m", label!(prices_key_markets)),
        bind(Action::Type, "i", label!(prices_key_type)),
        bind(Action::Note, "n", label!(prices_key_note)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        desk.selected().is_some()
            && match action {
                Action::Chart => self.view != View::Chart,
                Action::Years => self.view != View::Years,
                Action::Quotes => self.view != View::Quotes,
                Action::Every => matches!(self.view, View::Chart | View::Quotes),
                Action::Compare => matches!(self.view, View::List | View::Chart),
                Action::CompareNone => !self.compared.is_empty(),
                Action::Markets | Action::Type => self.view == View::List,
                _ => self.view == View::Chart,
            }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        let Some((id, own)) = desk.selected().map(|series| (series.id, series.key.every)) else { return };
        match action {
            Action::Chart => self.view = View::Chart,
            Action::Years => self.view = View::Years,
            Action::Quotes => (self.view, self.row) = (View::Quotes, 0),
            Action::Earlier => self.travel(-1, 0.0),
            Action::Later => self.travel(1, 0.0),
            Action::PanBack => self.travel(0, -0.5),
            Action::PanOn => self.travel(0, 0.5),
            Action::ZoomIn | Action::ZoomOut => {
                let (before, step) = (self.span_index(own), if action == Action::ZoomIn { -1 } else { 1 });
                self.zoom += step;
                if self.span_index(own) == before {
                    self.zoom -= step;
                }
                self.end = self.cursor.map(|day| day + SPANS[self.span_index(own)] / 2);
            }
            Action::Every => {
                let shown = self.loaded.get().map_or(own, |loaded| loaded.lines[0].every);
                (self.every, self.row) = (Some(Every::ALL.into_iter().find(|&every| every > shown).unwrap_or(own)), 0);
            }
            Action::Markets => desk.open(Destination::Markets),
            Action::Type => desk.open(Destination::Typing),
            Action::Note => desk.ask("Note:", "", PricesTab::add_note),
            Action::Range => self.hide_range ^= true,
            Action::CompareNone => self.compared.clear(),
            Action::Compare if self.compared.contains(&id) => self.compared.retain(|&other| other != id),
            Action::Compare if self.compared.len() >= MOST_COMPARED => {
                desk.warn("Five series are as many as a chart can tell apart.")
            }
            Action::Compare => {
                self.compared.push(id);
                desk.tell("Kept on the chart. Move to another series to compare.");
            }
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        let Some(selected) = desk.selected() else { return };
        let others = self.compared.iter().filter(|&&id| id != selected.id).filter_map(|&id| desk.find(id));
        let series: Vec<_> = [selected].into_iter().chain(others).cloned().collect();
        let span = SPANS[self.span_index(selected.key.every)].min(selected.last - selected.first);
        let suited =
            |finest: i32| Every::ALL.into_iter().find(|every| span <= finest * every.days()).unwrap_or(Every::Month);
        let every = match self.view {
            View::List => suited(120),
            View::Chart => self.every.unwrap_or(suited(200)),
            View::Years => Every::Week,
            View::Quotes => self.every.unwrap_or_default(),
        };
        let key = (series.iter().map(|series| series.id).collect::<Vec<_>>(), every);
        self.loaded.read(desk, key, move |work| {
            let (mut lines, mut sentence) = (Vec::new(), None);
            for summary in series {
                let quotes = work.store.quotes(summary.id)?;
                anyhow::ensure!(!quotes.is_empty(), "{} has no quotes any more.", summary.name);
                sentence.get_or_insert_with(|| {
                    standing(&Series::new(summary.id, String::new(), summary.key.clone(), &quotes))
                });
                lines.push(PriceLine::new(summary, quotes, every));
            }
            let id = lines[0].series.id;
            let limits = work.store.limits()?.remove(&id).unwrap_or_default();
            Ok(Loaded { standing: sentence.unwrap_or_default(), lines, notes: work.store.notes(id)?, limits })
        });
    }

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        if !desk.lacks_prices(paint, area) {
            self.draw_view(paint, area, desk);
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        if self.view == View::List {
            return Some(series_table(desk.shown()));
        }
        let lines = &self.loaded.get()?.lines;
        let tables = lines.iter().map(|line| {
            let key = crate::market::SeriesKey { every: line.every, ..line.series.key.clone() };
            quotes_table(&line.series.name, &key, &line.quotes)
        });
        tables.reduce(|all, table| Table::new(all.columns, all.rows.into_iter().chain(table.rows)))
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match (self.view, self.loaded.get()) {
            (View::Quotes, Some(loaded)) => self.row = step.from(self.row, loaded.lines[0].quotes.len()),
            _ => desk.step(step),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        std::mem::take(&mut self.view) != View::List
    }

    fn place(&self) -> String {
        format!("{:?}", self.view).to_lowercase()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        self.view = match place {
            "years" => View::Years,
            "quotes" => View::Quotes,
            "chart" => View::Chart,
            _ => View::List,
        };
    }

    fn arrive(&mut self, destination: Destination, _desk: &mut Desk) {
        (self.view, self.cursor) = match destination {
            Destination::Chart(day) => (View::Chart, day),
            _ => (View::List, None),
        };
        self.end = self.cursor.map(|day| day + 30);
        self.zoom = 0;
    }
}
