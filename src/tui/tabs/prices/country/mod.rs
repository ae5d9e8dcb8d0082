//! The country: products by region, one product opened into regions and then markets, and who has reported.

mod views;

use crate::analysis::country::{Coverage, Line, Overview, Panel, Scope, Span};
use crate::export::Table;
use crate::export::country::{coverage_table, markets_table, overview_table};
use crate::jobs::{Lens, country};
use crate::market::{SeriesId, Summary, Terms, fold};
use crate::tui::{Desk, Slot, Step};

/// The units that a key steps through.
const WEIGHTS: [&str; 5] = ["kg", "quintal", "tonne", "lb", "斤"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    Span,
    Left,
    Right,
    Level,
    Unit,
    Coverage,
}

#[derive(Clone, Debug, PartialEq)]
enum View {
    Products,
    Regions,
    /// Of one region, or of all.
    Markets(Option<String>),
    Coverage,
}

/// The product that has been opened.
#[derive(Default)]
struct Opened {
    family: String,
    /// Choose the panel to begin with.
    level: String,
    series: Option<SeriesId>,
    /// Steps on from that panel.
    turned: usize,
    /// A place in `WEIGHTS`; None is the unit of the quotes.
    unit: Option<usize>,
}

#[derive(Default)]
pub(super) struct Country {
    /// The views that Esc goes back through, each with its cursor. Never empty.
    trail: Vec<(View, usize)>,
    span: Span,
    /// The first region that the table of products shows.
    first_region: usize,
    opened: Opened,
    overview: Slot<Overview>,
    panels: Slot<Vec<Panel>>,
    coverage: Slot<Coverage>,
}

impl Country {
    pub fn products() -> Country {
        Country { trail: vec![(View::Products, 0)], ..Country::default() }
    }

    /// The product of a series, at its level.
    pub fn of(series: &Summary) -> Country {
        let opened = Opened {
            family: series.family.clone(),
            level: series.key.level.clone(),
            series: Some(series.id),
            ..Opened::default()
        };
        Country { trail: vec![(View::Regions, 0)], opened, ..Country::default() }
    }

    fn view(&self) -> &View {
        self.trail.last().map_or(&View::Products, |(view, _)| view)
    }

    fn cursor(&self) -> usize {
        self.trail.last().map_or(0, |(_, cursor)| Step::By(0).from(*cursor, self.rows()))
    }

    fn panel(&self) -> Option<&Panel> {
        let panels = self.panels.get()?;
        let holding = panels.iter().position(|panel| panel.lines().any(|line| Some(line.id) == self.opened.series));
        let at_level = || panels.iter().position(|panel| fold(&panel.key.level) == fold(&self.opened.level));
        panels.get((holding.or_else(at_level).unwrap_or(0) + self.opened.turned) % panels.len().max(1))
    }

    /// The whole, then its parts. Without regions, all markets open straight into each market.
    fn lines(&self) -> Vec<&Line> {
        let Some(panel) = self.panel() else { return Vec::new() };
        match self.view() {
            View::Regions if !panel.regions.is_empty() => [&panel.overall].into_iter().chain(&panel.regions).collect(),
            View::Markets(Some(region)) => panel
                .regions
                .iter()
                .chain(&panel.markets)
                .filter(|line| fold(line.scope.region()) == fold(region))
                .collect(),
            _ => [&panel.overall].into_iter().chain(&panel.markets).collect(),
        }
    }

    fn rows(&self) -> usize {
        match self.view() {
            View::Products => self.overview.get().map_or(0, |overview| overview.products.len()),
            View::Coverage => self.coverage.get().map_or(0, |coverage| coverage.markets.len()),
            View::Regions | View::Markets(_) => self.lines().len(),
        }
    }

    pub fn offers(&self, action: Action) -> bool {
        let of_product = matches!(self.view(), View::Regions | View::Markets(_));
        match action {
            Action::Open => *self.view() != View::Coverage,
            Action::Span | Action::Left | Action::Right => *self.view() == View::Products,
            Action::Level => of_product && self.panels.get().is_some_and(|panels| panels.len() > 1),
            Action::Unit => of_product,
            Action::Coverage => *self.view() != View::Coverage,
        }
    }

    /// Gives the series whose chart the user has asked for, if they have.
    pub fn act(&mut self, action: Action) -> Option<SeriesId> {
        let regions = self.overview.get().map_or(0, |overview| overview.regions.len());
        match action {
            Action::Open => return self.open(),
            Action::Span => self.span = self.span.next(),
            Action::Left => self.first_region = Step::By(-1).from(self.first_region, regions),
            Action::Right => self.first_region = Step::By(1).from(self.first_region, regions),
            Action::Level => self.opened.turned += 1,
            Action::Unit => {
                let shown =
                    self.panel().and_then(|panel| WEIGHTS.iter().position(|unit| *unit == fold(&panel.key.unit)));
                self.opened.unit = Some(self.opened.unit.or(shown).map_or(0, |place| (place + 1) % WEIGHTS.len()));
            }
            Action::Coverage => self.trail.push((View::Coverage, 0)),
        }
        None
    }

    fn open(&mut self) -> Option<SeriesId> {
        let next = if *self.view() == View::Products {
            let product = self.overview.get()?.products.get(self.cursor())?;
            self.opened = Opened {
                family: product.key.product.clone(),
                level: product.key.level.clone(),
                series: Some(product.id),
                ..Opened::default()
            };
            View::Regions
        } else {
            let line = *self.lines().get(self.cursor())?;
            match (self.view(), &line.scope) {
                (View::Regions, Scope::Region(region)) => View::Markets(Some(region.clone())),
                (View::Regions, Scope::All) if !self.panel()?.regions.is_empty() => View::Markets(None),
                _ => return Some(line.id),
            }
        };
        self.trail.push((next, 0));
        None
    }

    /// False if there is no earlier view of the country.
    pub fn back(&mut self) -> bool {
        self.trail.pop();
        !self.trail.is_empty()
    }

    /// The other tabs then show the series under the cursor.
    pub fn step(&mut self, step: Step, desk: &mut Desk) {
        let cursor = step.from(self.cursor(), self.rows());
        self.trail.last_mut().into_iter().for_each(|(_, own)| *own = cursor);
        let series = match self.view() {
            View::Products => self.overview.get().and_then(|overview| Some(overview.products.get(cursor)?.id)),
            View::Coverage => None,
            View::Regions | View::Markets(_) => self.lines().get(cursor).map(|line| line.id),
        };
        series.into_iter().for_each(|id| desk.select(id));
    }

    pub fn refresh(&mut self, terms: &Terms, desk: &Desk) {
        let lens = Lens::in_terms(terms.clone());
        match self.view() {
            View::Products => {
                self.overview.compute(desk, terms, move |work| Ok(Overview::new(work.through(lens).market()?)))
            }
            View::Coverage => {
                let family = self.covered_family().map(String::from);
                let periods = views::periods_that_fit(desk.area.width);
                let key = (family.clone(), periods);
                self.coverage
                    .compute(desk, key, move |work| country::family_coverage(work, family.as_deref(), periods));
            }
            View::Regions | View::Markets(_) => {
                let family = self.opened.family.clone();
                let unit = self.opened.unit.map(|place| WEIGHTS[place]);
                let key = (family.clone(), unit, terms);
                self.panels.compute(desk, key, move |work| country::panels(&work.through(lens), &family, unit, None));
            }
        }
    }

    /// Coverage is of the product that is open, or else of all.
    fn covered_family(&self) -> Option<&str> {
        self.trail.iter().any(|(view, _)| *view == View::Regions).then_some(&self.opened.family)
    }

    pub fn table(&self) -> Option<Table> {
        Some(match self.view() {
            View::Products => overview_table(self.overview.get()?, self.span, 0..usize::MAX),
            View::Coverage => coverage_table(self.coverage.get()?),
            View::Regions | View::Markets(_) => markets_table(self.panels.get()?, false),
        })
    }
}
