//! A bulletin's tables, in words.

use std::collections::BTreeSet;

use crate::analysis::review::bulletin::{Entry, PhaseCount, Product};
use crate::analysis::review::{Anomaly, Phase, Scope, Scores};
use crate::catalogue::{calendar, say};
use crate::export::Tone;
use crate::market::words::capitalised;
use crate::market::{Day, Every};
use crate::wording::review::bulletin::{Writer, joined, names, numbers, price_of};

/// A smaller change is not coloured, so that the large ones stand out.
const NOTABLE: f64 = 0.045;

#[derive(Default)]
pub(super) struct Field {
    pub text: String,
    /// A change that stands beside a price.
    pub beside: String,
    /// A date, span, unit or band, in smaller type.
    pub aside: String,
    pub tone: Tone,
}

impl Field {
    fn new(text: String, aside: String) -> Field {
        Field { text, aside, ..Field::default() }
    }

    fn change(change: Option<f64>) -> Field {
        let tone = change.filter(|change| change.abs() >= NOTABLE).map_or(Tone::Plain, Tone::of_change);
        Field { tone, ..change.map(numbers::change).unwrap_or_default().into() }
    }
}

impl From<String> for Field {
    fn from(text: String) -> Field {
        Field::new(text, String::new())
    }
}

/// The first column names each row.
pub(super) struct Grid {
    pub header: Vec<Field>,
    pub rows: Vec<Vec<Field>>,
}

/// A grid with a row for each record, built a column at a time.
struct Columns<'r, R> {
    records: &'r [R],
    grid: Grid,
}

impl<'r, R> Columns<'r, R> {
    fn of(records: &'r [R]) -> Columns<'r, R> {
        Columns { records, grid: Grid { header: Vec::new(), rows: records.iter().map(|_| Vec::new()).collect() } }
    }

    /// A column with nothing in it is left out.
    fn add<F: Into<Field>>(mut self, heading: impl Into<Field>, field: impl Fn(&R) -> F) -> Columns<'r, R> {
        let fields: Vec<Field> = self.records.iter().map(|record| field(record).into()).collect();
        if fields.iter().any(|field| !field.text.is_empty()) {
            self.grid.header.push(heading.into());
            self.grid.rows.iter_mut().zip(fields).for_each(|(row, field)| row.push(field));
        }
        self
    }
}

/// From the period before, with its span if that is not the bulletin's own.
fn last_change(writer: &Writer, entry: &Entry) -> Field {
    let Some(change) = entry.change.filter(|_| !entry.disputed) else { return Field::default() };
    let usual = change.periods == 1 && change.every == writer.bulletin.every;
    let aside = if usual { String::new() } else { say!(bulletin_in_span, span = change.span()) };
    Field { aside, ..Field::change(Some(change.fraction)) }
}

fn against_average(entry: &Entry) -> Field {
    match entry.against_short_average() {
        Some((change, years)) => Field { aside: say!(bulletin_of_years, years), ..Field::change(Some(change)) },
        None => Field::change(entry.standing.figures.five_years.filter(|_| !entry.disputed)),
    }
}

fn phase(scores: Option<Scores>) -> Field {
    let Some(phase) = scores.and_then(|scores| scores.phase(Anomaly::Alps)) else { return Field::default() };
    Field { tone: if phase >= Phase::Alert { Tone::Warning } else { Tone::Plain }, ..phase.label().text().into() }
}

impl Columns<'_, &Entry> {
    /// The price, and its change over the bulletin's period and each longer one.
    fn figures(self, writer: &Writer) -> Self {
        let every = writer.bulletin.every;
        let longer = |span: Every, entry: &Entry, change: Option<f64>| {
            Field::change(change.filter(|_| every < span && !entry.disputed))
        };
        let sound = |entry: &Entry, change: Option<f64>| Field::change(change.filter(|_| !entry.disputed));
        self.add(say!(bulletin_column_price), |entry| Field::new(price_of(entry), writer.remark(entry)))
            .add(say!(bulletin_column_on, span = every), |entry| last_change(writer, entry))
            .add(say!(bulletin_column_on, span = "week"), |entry| {
                longer(Every::Week, entry, entry.standing.figures.week)
            })
            .add(say!(bulletin_column_on, span = "month"), |entry| {
                longer(Every::Month, entry, entry.standing.figures.month)
            })
            .add(say!(bulletin_column_on, span = "year"), |entry| sound(entry, entry.standing.figures.year))
            .add(say!(bulletin_column_average), |entry| against_average(entry))
    }

    fn named(self, writer: &Writer) -> Self {
        self.add(say!(bulletin_column_product), |entry| named(writer, entry))
    }

    fn phases(self) -> Self {
        self.add(say!(bulletin_column_alps), |entry| phase(Some(entry.standing.scores)))
            .add(real(say!(bulletin_column_alps)), |entry| phase(entry.standing.real_scores))
    }
}

fn named(writer: &Writer, entry: &Entry) -> Field {
    Field::new(capitalised(&writer.name(entry)), names::unit(&entry.standing.key))
}

fn real(heading: String) -> Field {
    Field::new(heading, say!(bulletin_column_real))
}

pub(super) fn main_products(writer: &Writer, entries: &[&Entry]) -> Grid {
    let markets = |entry: &&Entry| match entry.standing.scope {
        Scope::Market => String::new(),
        _ => entry.standing.markets.to_string(),
    };
    Columns::of(entries)
        .named(writer)
        .figures(writer)
        .add(real(say!(bulletin_column_on, span = "year")), |entry| {
            Field::change(entry.standing.real_figures.and_then(|real| real.year))
        })
        .add(real(say!(bulletin_column_average)), |entry| {
            Field::change(entry.standing.real_figures.and_then(|real| real.five_years))
        })
        .phases()
        .add(say!(bulletin_column_markets), markets)
        .grid
}

/// Of one market.
pub(super) fn prices(writer: &Writer, entries: &[&Entry]) -> Grid {
    Columns::of(entries).named(writer).figures(writer).phases().grid
}

pub(super) fn place(entry: &Entry) -> &str {
    if entry.standing.scope == Scope::Region { &entry.standing.region } else { &entry.standing.key.market }
}

/// Of one product.
pub(super) fn markets(writer: &Writer, entries: &[&Entry]) -> Grid {
    let name = |entry: &&Entry| {
        let region = Some(&entry.standing.region).filter(|region| *region != place(entry));
        Field::new(place(entry).into(), region.cloned().unwrap_or_default())
    };
    Columns::of(entries).add(say!(bulletin_column_market), name).figures(writer).phases().grid
}

/// Regions run down the page, since a country can have dozens.
pub(super) fn regions(writer: &Writer, regions: &[&str], products: &[&Product]) -> Grid {
    let field = |entry: &Entry| {
        let Field { text: beside, aside: span, tone, .. } = last_change(writer, entry);
        Field { text: price_of(entry), beside, aside: joined([span, writer.remark(entry)]), tone }
    };
    let mut columns = Columns::of(regions).add(say!(bulletin_column_region), |region| region.to_string());
    for product in products {
        let heading = named(writer, &product.entry);
        columns = columns.add(heading, |region| product.regions.get(*region).map(field).unwrap_or_default());
    }
    columns.grid
}

/// None unless a main product has several markets with a score.
pub(super) fn phases(writer: &Writer) -> Option<Grid> {
    let scored: Vec<&Product> = writer.bulletin.main.iter().filter(|main| main.phases.markets.scored > 0).collect();
    let shown = |of: PhaseCount, count: usize| if of.scored > 0 { count.to_string() } else { String::new() };
    let columns = Columns::of(&scored)
        .add(say!(bulletin_column_product), |main| capitalised(&writer.name(&main.entry)))
        .add(say!(bulletin_column_scored), |main| main.phases.markets.scored.to_string())
        .add(Phase::Crisis.label().text(), |main| main.phases.markets.crisis.to_string())
        .add(Phase::Alert.label().text(), |main| main.phases.markets.alert.to_string())
        .add(real(Phase::Crisis.label().text()), |main| {
            shown(main.phases.real_markets, main.phases.real_markets.crisis)
        })
        .add(real(Phase::Alert.label().text()), |main| shown(main.phases.real_markets, main.phases.real_markets.alert));
    (!scored.is_empty()).then_some(columns.grid)
}

pub(super) fn outlook(writer: &Writer) -> Grid {
    let products: Vec<&Product> = writer.bulletin.main.iter().filter(|main| !main.outlook.is_empty()).collect();
    let months: BTreeSet<Day> = products.iter().flat_map(|main| &main.outlook).map(|step| step.period).collect();
    let mut columns = Columns::of(&products)
        .add(say!(bulletin_column_product), |main| named(writer, &main.entry))
        .add(say!(bulletin_column_now), |main| Field::new(price_of(&main.entry), writer.remark(&main.entry)));
    for month in months {
        columns = columns.add(calendar::month(month), |main| {
            let Some(step) = main.outlook.iter().find(|step| step.period == month) else { return Field::default() };
            let band = say!(bulletin_band, low = numbers::rounded(step.low80), high = numbers::rounded(step.high80));
            Field::new(numbers::rounded(step.forecast), band)
        });
    }
    columns.grid
}
