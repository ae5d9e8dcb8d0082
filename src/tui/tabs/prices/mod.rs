//! The Prices tab: the list, a chart to explore, the years laid over each other, the quotes, and the country.

mod chart;
mod country;
mod loaded;
mod views;

use self::country::Country;
use self::loaded::Loaded;
use super::ask_fix;
use crate::analysis::prices::PriceLine;
use crate::catalogue::{label, say};
use crate::export::Table;
use crate::export::prices::{quotes_table, series_table};
use crate::jobs::Lens;
use crate::market::{DOLLAR, Day, Every, SeriesId, SeriesKey, Terms};
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Destination, Slot, Step, Tab, bind};

/// The chart's spans, in days.
const SPANS: [i32; 9] = [14, 31, 92, 183, 366, 731, 1827, 3653, 73_050];
const A_QUARTER: usize = 2;
const A_YEAR: usize = 4;
const FIVE_YEARS: usize = 6;
/// What a chart that opens at a day shows after it.
const DAYS_AFTER_CURSOR: i32 = 30;
const MOST_COMPARED: usize = 5;
/// A chart is drawn at the shortest period that gives no more points than this: beside the list, and by itself.
const POINTS_BESIDE_LIST: i32 = 120;
const POINTS_ALONE: i32 = 200;
/// With more series than this, and several markets, the tab first opens on the country.
const TOO_MANY_TO_LIST: usize = 100;
/// As the user's place is saved.
const COUNTRY: &str = "country";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    List,
    Chart,
    Years,
    Quotes,
}

impl View {
    const ALL: [View; 4] = [View::List, View::Chart, View::Years, View::Quotes];

    /// As the user's place is saved.
    fn name(self) -> &'static str {
        match self {
            View::List => "list",
            View::Chart => "chart",
            View::Years => "years",
            View::Quotes => "quotes",
        }
    }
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
    Fix,
    Terms,
    Products,
    Country(country::Action),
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
    terms: Terms,
    /// Shown in place of the list.
    country: Option<Country>,
    /// Whether the first view has been chosen.
    placed: bool,
}

fn has_country(desk: &Desk) -> bool {
    desk.series().iter().any(|series| series.is_combined())
}

/// As quoted, then real, then in dollars.
fn next_terms(terms: &Terms) -> Terms {
    match (terms.real, &terms.currency) {
        (false, None) => Terms::REAL,
        (true, _) => Terms { currency: Some(DOLLAR.into()), ..Terms::default() },
        (false, Some(_)) => Terms::default(),
    }
}

impl PricesTab {
    fn shown_country(&self) -> Option<&Country> {
        self.country.as_ref().filter(|_| self.view == View::List)
    }

    /// The selected series, once it has been read.
    fn line(&self) -> Option<&PriceLine> {
        self.loaded.get().map(|loaded| &loaded.lines[0])
    }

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
        let first = line.quotes[0].day;
        let last = line.last_day();
        let span = SPANS[self.span_index(line.series.key.every)].min(last - first);
        let end = self.end.filter(|_| self.view == View::Chart).unwrap_or(last).clamp(first + span, last);
        (end - span, end)
    }

    /// The place of the quote under the cursor.
    fn cursor_index(&self, line: &PriceLine) -> usize {
        line.index_at(self.cursor.unwrap_or(line.last_day()).min(self.window(line).1))
    }

    /// Moves the cursor by quotes or by days, and the window with it where it would leave.
    fn travel(&mut self, quotes: isize, windows: f64) {
        let Some(line) = self.line() else { return };
        let (first, last) = self.window(line);
        let shift = (f64::from(last - first) * windows) as i32;
        let from = line.index_at(line.quotes[self.cursor_index(line)].day + shift);
        let day = line.quotes[Step::By(quotes).from(from, line.quotes.len())].day;
        let stays = (first + shift..=last + shift).contains(&day);
        let end = if stays { last + shift } else { day + (last - first) / 2 };
        let end = Some(end).filter(|&end| end < line.last_day());
        self.cursor = Some(day).filter(|_| day < line.last_day());
        self.end = end;
    }

    /// `by` is -1 to zoom in and 1 to zoom out. The cursor stays in the middle.
    fn zoom(&mut self, by: isize, every: Every) {
        let before = self.span_index(every);
        self.zoom += by;
        if self.span_index(every) == before {
            self.zoom -= by;
        }
        self.end = self.cursor.map(|day| day + SPANS[self.span_index(every)] / 2);
    }

    /// The quote under the cursor, or beside the list the newest.
    fn fix(&self, desk: &mut Desk) {
        let Some(line) = self.line() else { return };
        let day = match self.view {
            View::List => line.series.last,
            _ if line.holds_means() => return desk.warn(say!(prices_fix_needs_quotes)),
            View::Quotes => line.quotes[line.quotes.len().saturating_sub(self.row + 1)].day,
            _ => line.quotes[self.cursor_index(line)].day,
        };
        ask_fix(desk, &line.series, day);
    }

    fn ask_note(&self, desk: &mut Desk) {
        let Some(line) = self.line() else { return };
        let id = line.series.id;
        let day = line.quotes[self.cursor_index(line)].day;
        desk.ask_anywhere(&say!(prices_ask_note, date = day), "", move |text, desk| {
            let text = text.to_owned();
            desk.write(move |work| work.store.add_note(id, day, &text).map(|_| String::new()));
        });
    }
}

impl Tab for PricesTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Chart, "enter", label!(prices_key_chart)),
        bind(Action::Country(country::Action::Open), "enter", label!(country_key_open)),
        bind(Action::Products, "c", label!(country_key_products)),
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
        bind(Action::Fix, "f", label!(prices_key_fix)),
        bind(Action::Markets, "m", label!(prices_key_markets)),
        bind(Action::Terms, "$", label!(country_key_terms)),
        bind(Action::Country(country::Action::Span), "p", label!(country_key_span)),
        bind(Action::Country(country::Action::Left), "left h", label!(country_key_left)),
        bind(Action::Country(country::Action::Right), "right l", label!(country_key_right)),
        bind(Action::Country(country::Action::Level), "L", label!(country_key_level)),
        bind(Action::Country(country::Action::Unit), "u", label!(country_key_unit)),
        bind(Action::Country(country::Action::Coverage), "v", label!(country_key_coverage)),
        bind(Action::Type, "i", label!(prices_key_type)),
        bind(Action::Note, "n", label!(prices_key_note)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        let Some(series) = desk.selected() else { return false };
        if let Some(country) = self.shown_country() {
            return action == Action::Terms || matches!(action, Action::Country(action) if country.offers(action));
        }
        match action {
            Action::Country(_) => false,
            Action::Terms => true,
            Action::Products => self.view == View::List && has_country(desk),
            Action::Chart => self.view != View::Chart,
            Action::Years => self.view != View::Years,
            Action::Quotes => self.view != View::Quotes,
            Action::Every => matches!(self.view, View::Chart | View::Quotes),
            Action::Compare => matches!(self.view, View::List | View::Chart),
            Action::CompareNone => !self.compared.is_empty(),
            Action::Markets => self.view == View::List,
            Action::Type => self.view == View::List && !series.is_combined(),
            Action::Fix => self.view != View::Years && !series.is_combined() && self.terms.is_as_quoted(),
            Action::Note => self.view == View::Chart && !series.is_combined(),
            _ => self.view == View::Chart,
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        let Some((id, own)) = desk.selected().map(|series| (series.id, series.key.every)) else { return };
        match action {
            Action::Chart => self.view = View::Chart,
            Action::Years => self.view = View::Years,
            Action::Quotes => {
                self.view = View::Quotes;
                self.row = 0;
            }
            Action::Earlier => self.travel(-1, 0.0),
            Action::Later => self.travel(1, 0.0),
            Action::PanBack => self.travel(0, -0.5),
            Action::PanOn => self.travel(0, 0.5),
            Action::ZoomIn => self.zoom(-1, own),
            Action::ZoomOut => self.zoom(1, own),
            Action::Every => {
                let shown = self.line().map_or(own, |line| line.every);
                self.every = Some(Every::ALL.into_iter().find(|&every| every > shown).unwrap_or(own));
                self.row = 0;
            }
            Action::Markets => self.country = desk.selected().map(Country::of),
            Action::Products => self.country = Some(Country::products()),
            Action::Country(action) => {
                if let Some(series) = self.country.as_mut().and_then(|country| country.act(action)) {
                    desk.select(series);
                    self.view = View::Chart;
                }
            }
            Action::Terms => self.terms = next_terms(&self.terms),
            Action::Type => desk.open(Destination::Typing),
            Action::Note => self.ask_note(desk),
            Action::Fix => self.fix(desk),
            Action::Range => self.hide_range ^= true,
            Action::CompareNone => self.compared.clear(),
            Action::Compare if self.compared.contains(&id) => self.compared.retain(|&other| other != id),
            Action::Compare if self.compared.len() >= MOST_COMPARED => {
                desk.warn(say!(prices_too_many_compared, most = MOST_COMPARED))
            }
            Action::Compare => {
                self.compared.push(id);
                desk.tell(say!(prices_kept_on_chart));
            }
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        if !std::mem::replace(&mut self.placed, true) && desk.series().len() > TOO_MANY_TO_LIST && has_country(desk) {
            self.country = Some(Country::products());
        }
        if let Some(country) = self.country.as_mut().filter(|_| self.view == View::List) {
            return country.refresh(&self.terms, desk);
        }
        let Some(selected) = desk.selected() else { return };
        let others = self.compared.iter().filter(|&&id| id != selected.id).filter_map(|&id| desk.find(id));
        let series: Vec<_> = [selected].into_iter().chain(others).cloned().collect();
        let span = SPANS[self.span_index(selected.key.every)].min(selected.last - selected.first);
        let suited =
            |finest: i32| Every::ALL.into_iter().find(|every| span <= finest * every.days()).unwrap_or(Every::Month);
        let every = match self.view {
            View::List => suited(POINTS_BESIDE_LIST),
            View::Chart => self.every.unwrap_or(suited(POINTS_ALONE)),
            View::Years => Every::Week,
            View::Quotes => self.every.unwrap_or_default(),
        };
        let key = (series.iter().map(|series| series.id).collect::<Vec<_>>(), every, &self.terms);
        let lens = Lens::in_terms(self.terms.clone());
        self.loaded.read(desk, key, move |work| Loaded::read(&work.through(lens), series, every));
    }

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        match self.shown_country() {
            _ if desk.lacks_prices(paint, area) => {}
            Some(country) => country.draw(paint, area, &self.terms),
            None => self.draw_view(paint, area, desk),
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        if self.view == View::List {
            return self.country.as_ref().map_or_else(|| Some(series_table(desk.shown())), Country::table);
        }
        let lines = &self.loaded.get()?.lines;
        let tables = lines.iter().map(|line| {
            let key = SeriesKey { every: line.every, ..line.series.key.clone() };
            quotes_table(&line.series.name, &key, &line.quotes)
        });
        tables.reduce(|all, table| Table::new(all.columns, all.rows.into_iter().chain(table.rows)))
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match (self.view, self.loaded.get(), &mut self.country) {
            (View::List, _, Some(country)) => country.step(step, desk),
            (View::Quotes, Some(loaded), _) => self.row = step.from(self.row, loaded.lines[0].quotes.len()),
            _ => desk.step(step),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        if std::mem::take(&mut self.view) != View::List {
            return true;
        }
        let in_country = self.country.is_some();
        self.country.take_if(|country| !country.back());
        in_country
    }

    fn place(&self) -> String {
        if self.shown_country().is_some() { COUNTRY } else { self.view.name() }.into()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        self.view = View::ALL.into_iter().find(|view| view.name() == place).unwrap_or_default();
        self.country = (place == COUNTRY).then(Country::products);
        self.placed = true;
    }

    fn arrive(&mut self, destination: Destination, desk: &mut Desk) {
        self.country = desk.selected().filter(|_| destination == Destination::Markets).map(Country::of);
        self.placed = true;
        (self.view, self.cursor) = match destination {
            Destination::Chart(day) => (View::Chart, day),
            _ => (View::List, None),
        };
        self.end = self.cursor.map(|day| day + DAYS_AFTER_CURSOR);
        self.zoom = 0;
    }
}
