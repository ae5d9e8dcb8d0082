//! The columns that name a series, and the series that a row's cells name.

use foldhash::{HashMap, HashSet};

use super::Role;
use super::columns::{Column, Columns};
use super::figures::Label;
use crate::import::heading::Heading;
use crate::import::limits::NAME_CHARS;
use crate::import::vocabulary::{Measure, Term, Vocabulary, bare};
use crate::import::{Row, Table, quoted};
use crate::market::{Every, SeriesKey, Source, fold, tidy};

#[derive(Default)]
pub struct Names {
    pub product: Vec<usize>,
    variety: Vec<usize>,
    pub market: Vec<usize>,
    level: Vec<usize>,
    unit: Vec<usize>,
    currency: Vec<usize>,
    every: Vec<usize>,
    flags: Vec<usize>,
    /// Say what each row's figure is.
    indicators: Vec<usize>,
    /// Where a row may be called a total. A file of nothing but "US total" has no rows that sum the others.
    totalled: Vec<usize>,
    /// The district or state, for markets that share a name.
    region: Option<usize>,
    namesakes: HashSet<String>,
    /// From the title or the header of the products.
    measure: Measure,
    /// cropdesk wrote the file, so every name means what it says.
    pub verbatim: bool,
}

impl Names {
    pub fn find(columns: &mut Columns) -> Names {
        let (table, words) = (columns.table, columns.table.words);
        let mut names = Names { verbatim: super::is_own(table), ..Names::default() };
        let of = |columns: &Columns, term| columns.those(|column| column.is(term));
        names.product = columns.give(Role::Product, product(columns));
        if let Some(&index) = names
            .product
            .first()
            .filter(|&&index| columns.all[index].told.is_none() && !columns.all[index].is(Term::Product))
        {
            columns.notes.push(format!("Products are read from {}.", table.list([index])));
        }
        names.indicators = of(columns, Term::Indicator);
        names.variety = columns
            .give(Role::Variety, [Term::Variety, Term::Grade, Term::Indicator].map(|term| of(columns, term)).concat());
        let places = [Term::Market, Term::Town, Term::District, Term::Region, Term::Country];
        let places: Vec<usize> = places.iter().filter_map(|&term| most_varied(columns, of(columns, term))).collect();
        // A state is no market where the person names one.
        let market = places
            .first()
            .filter(|&&index| table.options.market.is_none() || columns.all[index].sense <= Some(Term::Town));
        names.market = columns.give(Role::Market, market.copied());
        let telling = |&region: &usize| {
            table.sample.iter().map(|row| (row.cell(places[0]), row.cell(region))).collect::<HashSet<_>>().len()
        };
        let region = places.iter().skip(1).rev().copied().max_by_key(telling);
        names.region = region.filter(|_| columns.told(Role::Market).is_empty() && !names.market.is_empty());
        names.level = columns.give(Role::Level, of(columns, Term::Level).into_iter().take(1));
        // In "Quantity, Unit, Price per kg" the unit is the quantity's.
        let priced_per =
            columns.all.iter().any(|column| column.is(Term::Price) && !column.heading.measure.unit.is_empty());
        let mut units = of(columns, Term::Unit);
        units.retain(|&index| !(priced_per && columns.all[index.saturating_sub(1)].is(Term::Volume)));
        names.unit = columns.give(Role::Unit, units);
        names.currency = columns.give(Role::Currency, most_varied(columns, of(columns, Term::Currency)));
        names.every = columns.give(Role::Every, of(columns, Term::Every).into_iter().take(1));
        let tells = |cell: &str| words.forecasts.has(cell) || words.observations.has(cell);
        let is_flag = |column: &Column| match column.sense {
            Some(Term::Flag) => true,
            Some(Term::Forecast) => table.taste(column.index).all(|cell| truth(cell).is_some()),
            _ => !column.numeric && table.sample.iter().any(|row| tells(row.cell(column.index))),
        };
        names.flags = columns.give(Role::Flag, columns.those(is_flag));

        let named = names.product.iter().chain(&names.market).copied();
        names.totalled = named.filter(|&index| !table.taste(index).all(|cell| is_total(cell, words))).collect();

        let bracketed = table.titles.iter().flat_map(|title| title.split(['(', ')', '（', '）', ':', '：', ',']));
        let mut titled = bracketed.filter_map(|text| words.measure(text));
        let titled = titled.next().filter(|first| titled.all(|other| other == *first)).unwrap_or_default();
        let own = names.product.first().map(|&index| columns.all[index].heading.measure.clone());
        names.measure = own.unwrap_or_default().or(&titled);
        if let (Some(region), Some(&market)) = (names.region, names.market.first()) {
            let mut regions = HashMap::default();
            for row in table.sample.iter().filter(|row| !row.cell(region).is_empty()) {
                if *regions.entry(row.cell(market)).or_insert(row.cell(region)) != row.cell(region) {
                    names.namesakes.insert(fold(row.cell(market)));
                }
            }
        }
        names.note_unused_flags(columns);
        names
    }

    fn note_unused_flags(&self, columns: &mut Columns) {
        let told = &columns.table.options;
        let parts = [
            ("product", &told.product, &self.product),
            ("variety", &told.variety, &self.variety),
            ("market", &told.market, &self.market),
            ("level", &told.level, &self.level),
            ("unit", &told.unit, &self.unit),
            ("currency", &told.currency, &self.currency),
        ];
        for (part, _, own) in parts.into_iter().filter(|(_, flag, own)| flag.is_some() && !own.is_empty()) {
            let own = columns.table.list(own.iter().copied());
            columns.notes.push(format!("The {part} is read from {own}; --{part} fills only its empty cells."));
        }
    }

    /// Every column that `source` reads.
    pub fn columns(&self) -> Vec<usize> {
        let parts = [
            &self.product,
            &self.variety,
            &self.market,
            &self.level,
            &self.unit,
            &self.currency,
            &self.every,
            &self.flags,
        ];
        parts.into_iter().flatten().copied().chain(self.region).collect()
    }

    /// The series of a price in `row`, or the reason why it is of none. `written` is what stood in the price's cell.
    pub fn source(
        &self,
        table: &Table,
        row: &Row,
        label: &Label,
        written: Written,
        met: &mut Met,
    ) -> Result<Source, String> {
        let (words, told) = (table.words, &table.options);
        let text = |columns: &[usize]| {
            let mut cells: Vec<String> = columns.iter().map(|&column| self.clean(row.cell(column))).collect();
            cells.retain(|cell| !cell.is_empty());
            cells.dedup();
            cells.join(", ")
        };
        let flag = |flag: &Option<String>| tidy(flag.as_deref().unwrap_or(""));
        let first = |choices: &[&String]| {
            choices.iter().find(|choice| !choice.is_empty()).map(|choice| choice.to_string()).unwrap_or_default()
        };
        if !self.verbatim {
            self.check(table, row)?;
        }
        let mut own = Measure { currency: text(&self.currency), unit: text(&self.unit) };
        if !self.verbatim {
            let in_unit = words.measure(&own.unit).filter(|measure| !measure.currency.is_empty());
            own = in_unit.map_or(Measure { unit: words.unit(&own.unit), ..own.clone() }, |found| {
                Measure { unit: String::new(), ..own }.or(&found)
            });
        }
        let Written { cell, column } = written;
        if !cell.unit.is_empty() && !own.unit.is_empty() && fold(&cell.unit) != fold(&own.unit) {
            return Err(format!("the price is per {} but the row's unit is {}", quoted(&cell.unit), quoted(&own.unit)));
        }
        // A cell with a sign unlike the rest of its column is in another currency, whatever the header says.
        let odd = |cell: String, usual: &String| if cell == *usual { String::new() } else { cell };
        let odd = Measure { currency: odd(cell.currency, &column.currency), unit: odd(cell.unit, &column.unit) };
        let flagged = Measure { currency: flag(&told.currency), unit: words.unit(&flag(&told.unit)) };
        let odd = if column.currency.is_empty() && !label.measure.currency.is_empty() {
            Measure { currency: String::new(), ..odd }
        } else {
            odd
        };
        let Measure { currency, unit } = own.or(&odd).or(&flagged).or(&label.measure).or(column).or(&self.measure);

        let mut market = first(&[&text(&self.market), &flag(&told.market)]);
        if let Some(region) =
            self.region.map(|column| tidy(row.cell(column))).filter(|region| !region.is_empty() && !market.is_empty())
        {
            let placed = format!("{market}, {region}");
            let first_seen = met.regions.entry(fold(&market)).or_insert_with(|| fold(&region));
            if *first_seen != fold(&region)
                || self.namesakes.contains(&fold(&market))
                || met.markets.contains(&fold(&placed))
            {
                market = placed;
            }
        }
        let mut variety = first(&[&text(&self.variety), &flag(&told.variety)]);
        let mut product = first(&[&label.product, &text(&self.product), &flag(&told.product)]);
        let mut heading = met.heading.clone();
        // Under "Onion", a row called "Local" is a variety.
        if words.names_produce(&heading) && !words.names_produce(&product) {
            variety = [std::mem::replace(&mut product, std::mem::take(&mut heading)), variety].join(", ");
            variety.truncate(variety.trim_end_matches(", ").len());
        }
        for place in [&label.place, &heading].into_iter().filter(|place| !place.is_empty()) {
            if market.is_empty() && !words.names_produce(place) {
                market.clone_from(place);
            } else {
                variety = [variety.as_str(), place].join(", ").trim_start_matches(", ").into();
            }
        }
        let key = SeriesKey {
            product,
            level: first(&[&label.level, &text(&self.level), &flag(&told.level)]),
            every: Every::Day,
            variety,
            market,
            unit,
            currency,
        };
        if key.product.is_empty() {
            return Err("no product".into());
        }
        if let Some(long) = key.parts().into_iter().find(|part| part.chars().count() > NAME_CHARS) {
            return Err(format!("the name {} is over the limit of {NAME_CHARS} characters", quoted(long)));
        }
        let every = text(&self.every);
        let initial = ["d", "w", "m"].iter().position(|initial| every.eq_ignore_ascii_case(initial));
        let period = every.parse().ok().or(initial.map(|at| Every::ALL[at]));
        if ["a", "q", "y", "annual", "yearly", "quarterly", "year", "quarter"].contains(&bare(&every).as_str()) {
            return Err("not daily, weekly or monthly".into());
        }
        Ok(Source { key, every: period, ..Source::default() })
    }

    /// Totals and forecasts are not observations.
    fn check(&self, table: &Table, row: &Row) -> Result<(), String> {
        let words = table.words;
        if self.totalled.iter().any(|&column| is_total(row.cell(column), words)) {
            return Err("a total".into());
        }
        let counts_other = |cell: &&str| {
            let said = Heading::of(cell, words);
            !said.has(Term::Price) && [Term::Volume, Term::Measurement, Term::Other].iter().any(|&term| said.has(term))
        };
        if let Some(cell) = self.indicators.iter().map(|&column| row.cell(column)).find(counts_other) {
            return Err(format!("{} is not a price", quoted(cell)));
        }
        let affirms = |&column: &usize| {
            truth(row.cell(column)) == Some(true) && Heading::of(&table.header[column], words).has(Term::Forecast)
        };
        let says =
            |&column: &usize| row.cell(column).split([' ', ',', '(', ')', '_']).any(|word| words.forecasts.has(word));
        if self.flags.iter().any(affirms) || self.flags.iter().chain(&self.variety).chain(&self.level).any(says) {
            return Err("a forecast".into());
        }
        Ok(())
    }

    fn clean(&self, cell: &str) -> String {
        // The apostrophe that keeps a spreadsheet from running a name as a formula.
        let cell = cell
            .strip_prefix('\'')
            .filter(|rest| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell);
        let blank = !self.verbatim
            && (!cell.contains(char::is_alphanumeric) || ["na", "nan", "null"].contains(&bare(cell).as_str()));
        if blank { String::new() } else { tidy(cell) }
    }
}

/// The currency and unit written beside a price, and beside the first price of its column.
pub struct Written<'a> {
    pub cell: Measure,
    pub column: &'a Measure,
}

/// What came before a row.
#[derive(Default)]
pub struct Met {
    /// The store's markets, folded.
    pub markets: HashSet<String>,
    /// The first region in which each market was met.
    pub regions: HashMap<String, String>,
    /// That of the row's block, in a table whose blocks repeat each other's names.
    pub heading: String,
}

fn is_total(cell: &str, words: &Vocabulary) -> bool {
    words.totals.has(cell) || cell.split([' ', '-', ':']).any(|word| bare(word).ends_with("total"))
}

fn truth(cell: &str) -> Option<bool> {
    match bare(cell).as_str() {
        "1" | "true" | "yes" | "y" => Some(true),
        "0" | "false" | "no" | "n" => Some(false),
        _ => None,
    }
}

fn kinds(table: &Table, column: usize) -> HashSet<&str> {
    table.sample.iter().map(|row| row.cell(column)).collect()
}

/// Of "Commodity" and "Item", the finer. Names win over codes.
fn most_varied(columns: &Columns, candidates: Vec<usize>) -> Option<usize> {
    let filled = candidates.into_iter().filter(|&index| !columns.all[index].empty || columns.table.sample.len() > 900);
    filled.rev().max_by_key(|&index| {
        (!columns.all[index].numeric, columns.all[index].heading.is_known(), kinds(columns.table, index).len())
    })
}

fn product(columns: &Columns) -> Option<usize> {
    let (table, words) = (columns.table, columns.table.words);
    let named = most_varied(columns, columns.those(|column| column.is(Term::Product)));
    if named.is_some() || table.options.product.is_some() {
        return named;
    }
    let is_text = |column: &Column| !column.numeric && !column.empty;
    let edible = |column: &Column| {
        let kinds = kinds(table, column.index);
        let edible = kinds.iter().filter(|cell| words.names_produce(cell)).count();
        // One "Orange" among other words is a colour.
        edible * 8 > kinds.len() && (edible > 1 || kinds.len() == 1)
    };
    let full =
        |column: &Column| table.sample.iter().all(|row| !row.cell(column.index).is_empty() || row.filled().count() < 3);
    let products_across = columns.free().any(|column| column.numeric && words.names_produce(&column.heading.rest));
    let tests: [&dyn Fn(&Column) -> bool; 3] = [
        &|column| (column.sense.is_none() || column.is(Term::Price)) && edible(column),
        &|column| {
            column.is(Term::Variety) && (edible(column) || (full(column) && kinds(table, column.index).len() >= 15))
        },
        &|column| (column.sense.is_none() && column.heading.is_known()) || (column.is(Term::Grade) && edible(column)),
    ];
    let found =
        |test: &dyn Fn(&Column) -> bool| most_varied(columns, columns.those(|column| is_text(column) && test(column)));
    tests.into_iter().filter(|_| !products_across).find_map(found)
}
