//! The series that a row's cells, a price's header and the person's answers name together.

use foldhash::{HashMap, HashSet};

use super::labels::Label;
use super::names::{Names, is_total, truth};
use crate::import::footnote::unnumbered;
use crate::import::heading::Heading;
use crate::import::limits::NAME_CHARS;
use crate::import::numbers::{self, plain};
use crate::import::vocabulary::{Measure, Term, bare};
use crate::import::{Decimal, Row, Table};
use crate::market::words::with_commas;
use crate::market::{Every, Place, SeriesKey, Skip, Source, fold, tidy};

/// How a price was written.
pub struct Written {
    /// The currency and unit beside it.
    pub cell: Measure,
    /// Those beside the first price of its column.
    pub column: Measure,
    pub decimal: Option<Decimal>,
}

/// Names the series of a table's rows, in order.
pub struct Namer<'a> {
    table: &'a Table,
    names: &'a Names,
    /// The store's markets, folded.
    markets: &'a HashSet<String>,
    /// The surroundings in which each market was first met.
    first_met: HashMap<String, String>,
    /// That of the current block, in a table whose blocks repeat each other's names.
    pub heading: String,
}

impl<'a> Namer<'a> {
    pub fn new(table: &'a Table, names: &'a Names, markets: &'a HashSet<String>, heading: String) -> Namer<'a> {
        Namer { table, names, markets, first_met: HashMap::default(), heading }
    }

    /// The series of a price in `row`, or the reason why it is of none.
    pub fn source(&mut self, row: &Row, label: &Label, written: Written) -> Result<Source, Skip> {
        let names = self.names;
        let told = &self.table.options;
        if !names.verbatim {
            self.check_is_observed(row)?;
        }
        let Measure { currency, unit } = self.measure(row, label, written)?;
        let mut key = SeriesKey {
            product: first([
                &label.product,
                &self.text(row, &names.product),
                &flag(&told.product),
                &names.titled.product,
            ]),
            variety: first([&self.text(row, &names.variety), &flag(&told.variety)]),
            market: self.market(row),
            level: first([&label.level, &self.level(row), &flag(&told.level), &names.titled.level]),
            unit,
            currency,
            every: Every::Day,
        };
        self.add_headings(&mut key, label);
        if key.product.is_empty() {
            return Err(Skip::NoProduct);
        }
        if let Some(long) = key.parts().into_iter().find(|part| part.chars().count() > NAME_CHARS) {
            return Err(Skip::LongName(long.into()));
        }
        Ok(Source { key, every: self.every(row)?, place: self.place(row) })
    }

    /// Some files say under "price type" that a price is an actual one, which is no level of trade.
    fn level(&self, row: &Row) -> String {
        let level = self.text(row, &self.names.level);
        if !self.names.verbatim && self.table.words.not_levels.has(&level) { String::new() } else { level }
    }

    /// The cells of `columns` as one name.
    fn text(&self, row: &Row, columns: &[usize]) -> String {
        self.cells(row, columns).join(", ")
    }

    fn cells(&self, row: &Row, columns: &[usize]) -> Vec<String> {
        let mut cells: Vec<String> = columns.iter().map(|&column| self.clean(row.cell(column))).collect();
        cells.retain(|cell| !cell.is_empty());
        cells.dedup();
        cells
    }

    fn clean(&self, cell: &str) -> String {
        // The apostrophe that keeps a spreadsheet from running a name as a formula.
        let is_guarded = |rest: &&str| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
        let cell = cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell);
        if self.names.verbatim {
            return tidy(cell);
        }
        let is_sign = self.table.words.currency(cell).is_some();
        let is_blank =
            !(is_sign || cell.contains(char::is_alphanumeric)) || ["na", "nan", "null"].contains(&bare(cell).as_str());
        if is_blank { String::new() } else { tidy(unnumbered(cell)) }
    }

    /// Totals and forecasts are not observations.
    fn check_is_observed(&self, row: &Row) -> Result<(), Skip> {
        let Names { totalled, indicators, flags, variety, level, .. } = self.names;
        let words = self.table.words;
        // Brazzaville has a market called Total. A sum has no place on the map.
        let is_a_place = |column: &usize| self.names.market.contains(column) && self.place(row).latitude.is_some();
        if totalled.iter().any(|column| is_total(row.cell(*column), words) && !is_a_place(column)) {
            return Err(Skip::Total);
        }
        let counts_other = |cell: &&str| {
            let said = Heading::of(cell, words);
            !said.has(Term::Price) && [Term::Volume, Term::Measurement, Term::Other].iter().any(|&term| said.has(term))
        };
        if let Some(cell) = indicators.iter().map(|&column| row.cell(column)).find(counts_other) {
            return Err(Skip::NotPrice(cell.into()));
        }
        let affirms = |&column: &usize| {
            truth(row.cell(column)) == Some(true) && Heading::of(&self.table.header[column], words).has(Term::Forecast)
        };
        let says =
            |&column: &usize| row.cell(column).split([' ', ',', '(', ')', '_']).any(|word| words.forecasts.has(word));
        if flags.iter().any(affirms) || flags.iter().chain(variety).chain(level).any(says) {
            return Err(Skip::Forecast);
        }
        Ok(())
    }

    fn measure(&self, row: &Row, label: &Label, written: Written) -> Result<Measure, Skip> {
        let Written { cell, column, decimal } = written;
        let told = &self.table.options;
        let own = self.measure_in_row(row, decimal);
        if !cell.unit.is_empty() && !own.unit.is_empty() && fold(&cell.unit) != fold(&own.unit) {
            return Err(Skip::OtherUnit { price: cell.unit.as_str().into(), row: own.unit.as_str().into() });
        }
        // A cell with a sign unlike the rest of its column is in another currency, whatever the header says.
        let unlike = |cell: String, usual: &String| if cell == *usual { String::new() } else { cell };
        let mut odd =
            Measure { currency: unlike(cell.currency, &column.currency), unit: unlike(cell.unit, &column.unit) };
        if column.currency.is_empty() && !label.measure.currency.is_empty() {
            odd.currency.clear();
        }
        let flagged = Measure { currency: flag(&told.currency), unit: self.table.words.unit(&flag(&told.unit)) };
        Ok(own.or(&odd).or(&flagged).or(&label.measure).or(&column).or(&self.names.titled.measure))
    }

    fn measure_in_row(&self, row: &Row, decimal: Option<Decimal>) -> Measure {
        let words = self.table.words;
        let currency = self.text(row, &self.names.currency);
        if self.names.verbatim {
            return Measure { currency, unit: self.text(row, &self.names.unit) };
        }
        let unit = match &self.cells(row, &self.names.unit)[..] {
            [size, unit] if plain(size) == Some(1.0) && size != "1.000" => unit.clone(),
            [size, unit @ ..] if plain(size).is_some() && !unit.is_empty() => {
                format!("{} {}", size.trim_end_matches(".0"), unit.join(", "))
            }
            cells => cells.join(", "),
        };
        let unit = if decimal == Some(Decimal::Comma) { without_thousands_points(unit) } else { unit };
        match words.measure(&unit).filter(|measure| !measure.currency.is_empty()) {
            Some(found) => Measure { currency, unit: String::new() }.or(&found),
            None => Measure { currency, unit: words.unit(&unit) },
        }
    }

    /// With its district or state, if it has a namesake in this file or in the store.
    fn market(&mut self, row: &Row) -> String {
        let names = self.names;
        let market = first([&self.text(row, &names.market), &flag(&self.table.options.market), &names.titled.market]);
        let around = names.surroundings.map(|column| tidy(row.cell(column))).unwrap_or_default();
        if around.is_empty() || market.is_empty() {
            return market;
        }
        let placed = format!("{market}, {around}");
        let is_met_elsewhere = *self.first_met.entry(fold(&market)).or_insert_with(|| bare(&around)) != bare(&around);
        if is_met_elsewhere || names.namesakes.contains(&fold(&market)) || self.markets.contains(&fold(&placed)) {
            placed
        } else {
            market
        }
    }

    /// Adds what the price's header and the block's heading say.
    fn add_headings(&self, key: &mut SeriesKey, label: &Label) {
        let words = self.table.words;
        let mut heading = self.heading.as_str();
        // Under "Onion", a row called "Local" is a variety.
        if words.names_produce(heading) && !words.names_produce(&key.product) {
            key.variety = with_commas([&*key.product, &key.variety]);
            key.product = std::mem::take(&mut heading).into();
        }
        key.variety = with_commas([&*key.variety, &label.variety]);
        for (name, may_be_market) in [(label.market.as_str(), true), (heading, !words.names_produce(heading))] {
            if key.market.is_empty() && may_be_market {
                key.market = name.into();
            } else {
                key.variety = with_commas([&key.variety, name]);
            }
        }
    }

    fn every(&self, row: &Row) -> Result<Option<Every>, Skip> {
        let text = self.text(row, &self.names.every);
        if ["a", "q", "y"].contains(&bare(&text).as_str()) || self.table.words.long_periods.has(&text) {
            return Err(Skip::LongPeriod);
        }
        let initial = ["d", "w", "m"].iter().position(|initial| text.eq_ignore_ascii_case(initial));
        Ok(text.parse().ok().or(initial.map(|at| Every::ALL[at])))
    }

    fn place(&self, row: &Row) -> Place {
        let region = first([&self.text(row, &self.names.region), &flag(&self.table.options.region)]);
        let degrees = |column: usize, limit: f64| plain(row.cell(column)).filter(|degrees| degrees.abs() <= limit);
        let coordinates =
            self.names.coordinates.and_then(|[north, east]| degrees(north, 90.0).zip(degrees(east, 180.0)));
        // Files write zeros for a place that they do not know.
        let (latitude, longitude) = coordinates.filter(|&at| at != (0.0, 0.0)).unzip();
        Place { region: region.chars().take(NAME_CHARS).collect(), latitude, longitude }
    }
}

fn flag(answer: &Option<String>) -> String {
    tidy(answer.as_deref().unwrap_or(""))
}

fn first<const N: usize>(choices: [&String; N]) -> String {
    choices.into_iter().find(|choice| !choice.is_empty()).cloned().unwrap_or_default()
}

/// In a file with decimal commas, "1.000 kg" is a tonne.
fn without_thousands_points(unit: String) -> String {
    match numbers::Spelling::of(&unit) {
        Some(parts) if parts.numeral.contains('.') && numbers::value(parts.numeral, Decimal::Comma).is_some() => {
            unit.replacen(parts.numeral, &parts.numeral.replace('.', ""), 1)
        }
        _ => unit,
    }
}
