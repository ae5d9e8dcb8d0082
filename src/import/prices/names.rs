//! The columns that name a series and place its market.

use foldhash::{HashMap, HashSet};

use crate::catalogue::say;
use crate::import::captions::Titled;
use crate::import::columns::{Column, Columns};
use crate::import::heading::Heading;
use crate::import::vocabulary::{Measure, Term, Vocabulary, bare};
use crate::import::{Role, Table, quoted};
use crate::market::fold;

/// From the smallest to the largest.
const PLACES: [Term; 5] = [Term::Market, Term::Town, Term::District, Term::Region, Term::Country];

#[derive(Default)]
pub struct Names {
    pub product: Vec<usize>,
    pub variety: Vec<usize>,
    pub market: Vec<usize>,
    pub level: Vec<usize>,
    pub unit: Vec<usize>,
    pub currency: Vec<usize>,
    pub every: Vec<usize>,
    pub flags: Vec<usize>,
    pub region: Vec<usize>,
    /// The latitude and the longitude.
    pub coordinates: Option<[usize; 2]>,
    /// Say what each row's figure is.
    pub indicators: Vec<usize>,
    /// Where a row may be called a total. A file of nothing but "US total" has no rows that sum the others.
    pub totalled: Vec<usize>,
    /// The district or state that tells apart the markets that share a name.
    pub surroundings: Option<usize>,
    pub namesakes: HashSet<String>,
    /// From the titles, and from the header of the products.
    pub titled: Titled,
    /// cropdesk wrote the file, so every name means what it says.
    pub verbatim: bool,
}

impl Names {
    pub fn find(columns: &mut Columns) -> Names {
        let table = columns.table;
        let mut names = Names { verbatim: super::is_own(table), titled: Titled::of(table), ..Names::default() };
        names.find_product(columns);
        names.indicators = columns.of_sense(Term::Indicator);
        let varieties = [Term::Variety, Term::Grade, Term::Indicator].map(|term| columns.of_sense(term));
        let varieties = varieties.concat().into_iter().filter(|&index| !is_of_one_figure(&columns.all[index], columns));
        names.variety = columns.give(Role::Variety, varieties.collect::<Vec<_>>());
        names.find_places(columns);
        names.level = columns.give(Role::Level, columns.of_sense(Term::Level).into_iter().take(1));
        names.unit = columns.give(Role::Unit, units(columns));
        names.currency = columns.give(Role::Currency, columns.most_varied(columns.of_sense(Term::Currency)));
        names.every = columns.give(Role::Every, columns.of_sense(Term::Every).into_iter().take(1));
        names.flags = columns.give(Role::Flag, columns.those(|column| is_flag(column, table)));
        let named = names.product.iter().chain(&names.market).copied();
        names.totalled = named.filter(|&index| !table.taste(index).all(|cell| is_total(cell, table.words))).collect();
        names.note_unused_flags(columns);
        names
    }

    /// Whether something other than the headers of the prices names the product.
    pub fn name_product(&self, table: &Table) -> bool {
        !self.product.is_empty() || table.options.product.is_some() || !self.titled.product.is_empty()
    }

    fn find_product(&mut self, columns: &mut Columns) {
        let table = columns.table;
        let is_across = columns.free().any(|column| column.numeric && table.words.names_produce(&column.heading.rest));
        let headed = columns.most_varied(columns.of_sense(Term::Product));
        let may_guess = headed.is_none() && table.options.product.is_none() && !is_across;
        let guessed = if may_guess { product_by_cells(columns, !self.titled.product.is_empty()) } else { None };
        let coded = code_of(Term::Product, columns).filter(|_| may_guess && self.titled.product.is_empty());
        let guessed = guessed.or(coded);
        self.product = columns.give(Role::Product, headed.or(guessed));
        if guessed.is_some() && guessed == self.product.first().copied() {
            columns.notes.push(say!(import_note_product_column, column = table.list(guessed)));
        }
        if !may_guess || !self.product.is_empty() {
            self.titled.product.clear();
        } else if !self.titled.product.is_empty() {
            columns.notes.push(say!(import_note_product_in_title, product = quoted(&self.titled.product)));
        }
        let own = self.product.first().map_or(Measure::default(), |&index| columns.all[index].heading.measure.clone());
        self.titled.measure = own.or(&self.titled.measure);
    }

    fn find_places(&mut self, columns: &mut Columns) {
        let table = columns.table;
        // A column that is told to be the region tells namesakes apart as it did before.
        let told_regions = columns.told(Role::Region);
        let of_sense = |term| {
            let told = told_regions.iter().copied().filter(|&index| columns.all[index].is(term));
            columns.most_varied(columns.of_sense(term).into_iter().chain(told).collect())
        };
        let places: Vec<usize> = PLACES.into_iter().filter_map(of_sense).collect();
        // A state is no market where the person names one.
        let may_be_market =
            |&index: &usize| table.options.market.is_none() || columns.all[index].sense <= Some(Term::Town);
        let market = places.first().copied().filter(may_be_market).or_else(|| self.market_by_elimination(columns));
        let coded = code_of(Term::Market, columns)
            .filter(|&code| table.options.market.is_none() && table.distinct(code).len() > 1);
        self.market = columns.give(Role::Market, market.or(coded));
        if columns.told(Role::Market).is_empty() && market.is_some() {
            let pairs = |&larger: &usize| {
                table.sample.iter().map(|row| (row.cell(places[0]), row.cell(larger))).collect::<HashSet<_>>().len()
            };
            self.surroundings = places.iter().skip(1).rev().copied().max_by_key(pairs);
            self.find_namesakes(table);
        }
        let region =
            [Term::Region, Term::District].into_iter().find_map(|term| columns.most_varied(columns.of_sense(term)));
        self.region = columns.give(Role::Region, region);
        let [latitude, longitude] =
            [(Role::Latitude, Term::Latitude), (Role::Longitude, Term::Longitude)].map(|(role, term)| {
                let found =
                    columns.those(|column| column.heading.has(term) && column.heading.is_known() && !column.is_text());
                columns.give(role, found.first().copied()).first().copied()
            });
        self.coordinates = latitude.zip(longitude).map(Into::into);
    }

    /// Where the headers name the products and the dates, a lone column of names can only hold places.
    fn market_by_elimination(&self, columns: &Columns) -> Option<usize> {
        let is_packed =
            columns.all.iter().any(|column| column.fields.as_ref().is_some_and(|fields| fields.market.is_empty()));
        let names = columns.those(|column| column.is_text() && column.sense.is_none() && column.heading.is_known());
        names.first().copied().filter(|_| is_packed && names.len() == 1 && self.product.is_empty())
    }

    fn find_namesakes(&mut self, table: &Table) {
        let Some(larger) = self.surroundings else { return };
        let mut first_met = HashMap::default();
        for row in table.sample.iter().filter(|row| !row.cell(larger).is_empty()) {
            let market = row.cell(self.market[0]);
            let around = bare(row.cell(larger));
            if *first_met.entry(market).or_insert_with(|| around.clone()) != around {
                self.namesakes.insert(fold(market));
            }
        }
    }

    fn note_unused_flags(&self, columns: &mut Columns) {
        let table = columns.table;
        let told = &table.options;
        let parts = [
            (Role::Product, &told.product, &self.product),
            (Role::Variety, &told.variety, &self.variety),
            (Role::Market, &told.market, &self.market),
            (Role::Region, &told.region, &self.region),
            (Role::Level, &told.level, &self.level),
            (Role::Unit, &told.unit, &self.unit),
            (Role::Currency, &told.currency, &self.currency),
        ];
        for (role, _, own) in parts.into_iter().filter(|(_, flag, own)| flag.is_some() && !own.is_empty()) {
            columns.notes.push(say!(
                import_note_flag_unused,
                flag = role.name(),
                columns = table.list(own.iter().copied())
            ));
        }
    }

    /// Every column whose cells can make a row's series another.
    pub fn columns(&self) -> Vec<usize> {
        let Names { product, variety, market, level, unit, currency, every, flags, .. } = self;
        let parts = [product, variety, market, level, unit, currency, every, flags];
        parts.into_iter().flatten().copied().chain(self.surroundings).collect()
    }
}

/// "Easton grade", beside "Easton price", says nothing of the row's other prices.
fn is_of_one_figure(column: &Column, columns: &Columns) -> bool {
    let is_its_figure = |other: &Column| {
        other.numeric && other.sense.is_some_and(Term::is_figure) && other.subject() == column.subject()
    };
    !column.heading.rest.is_empty() && columns.free().any(is_its_figure)
}

/// With no column of names, the code of a product or a market stands for it.
fn code_of(term: Term, columns: &Columns) -> Option<usize> {
    let is_code = |Column { heading, .. }: &Column| heading.is_known() && heading.has(term) && heading.has(Term::Code);
    columns.those(|column| is_code(column) && !column.empty).first().copied()
}

/// The size of the pack, then the unit.
fn units(columns: &Columns) -> Vec<usize> {
    // In "Quantity, Unit, Price per kg" the unit is the quantity's.
    let priced_per = columns.all.iter().any(|column| column.is(Term::Price) && !column.heading.measure.unit.is_empty());
    let mut units = columns.of_sense(Term::Unit);
    units.retain(|&index| !(priced_per && columns.all[index.saturating_sub(1)].is(Term::Volume)));
    let (sizes, packs): (Vec<usize>, Vec<usize>) =
        columns.of_sense(Term::Pack).into_iter().partition(|&index| columns.all[index].numeric);
    // A price per kilogram is that, however many are in the box.
    let sizes = sizes.into_iter().filter(|_| !priced_per);
    units.extend(packs);
    units.sort_unstable();
    sizes.chain(units).collect()
}

fn is_flag(column: &Column, table: &Table) -> bool {
    let tells = |cell: &str| table.words.forecasts.has(cell) || table.words.observations.has(cell);
    match column.sense {
        Some(Term::Flag) => true,
        Some(Term::Forecast) => table.taste(column.index).all(|cell| truth(cell).is_some()),
        _ => !column.numeric && table.distinct(column.index).into_iter().any(tells),
    }
}

/// With no header that says "product": a column of produce, a long list of varieties, or one headed just "Name".
fn product_by_cells(columns: &Columns, is_titled: bool) -> Option<usize> {
    let table = columns.table;
    let edible = |column: &Column| holds_produce(column, table);
    let is_full =
        |column: &Column| table.sample.iter().all(|row| !row.cell(column.index).is_empty() || row.filled().count() < 3);
    let is_long_list = |column: &Column| !is_titled && is_full(column) && table.distinct(column.index).len() >= 15;
    let rules: [&dyn Fn(&Column) -> bool; 4] = [
        &|column| (column.sense.is_none() || column.is(Term::Price)) && edible(column),
        &|column| column.is(Term::Variety) && (edible(column) || is_long_list(column)),
        &|column| (column.sense.is_none() && column.heading.is_known()) || (column.is(Term::Grade) && edible(column)),
        // A "Group" that is another in nearly every row is no mere category.
        &|column| {
            column.is(Term::Other)
                && edible(column)
                && table.distinct(column.index).len() * 2 > table.sample.len().max(4)
        },
    ];
    rules.into_iter().find_map(|rule| columns.most_varied(columns.those(|column| column.is_text() && rule(column))))
}

fn holds_produce(column: &Column, table: &Table) -> bool {
    let cells = table.distinct(column.index);
    let edible = cells.iter().filter(|cell| table.words.names_produce(cell)).count();
    // One "Orange" among other words is a colour.
    edible * 8 > cells.len() && (edible > 1 || cells.len() == 1)
}

/// "Total", "Subtotal", "Maximum price".
pub fn is_total(cell: &str, words: &Vocabulary) -> bool {
    let is_statistic = || {
        let said = Heading::of(cell, words);
        said.is_known()
            && said.has(Term::Price)
            && said.terms.iter().all(|term| term.is_figure())
            && said.terms.len() > 1
    };
    words.totals.has(cell) || is_statistic() || cell.split([' ', '-', ':']).any(|word| bare(word).ends_with("total"))
}

pub fn truth(cell: &str) -> Option<bool> {
    match bare(cell).as_str() {
        "1" | "true" | "yes" | "y" => Some(true),
        "0" | "false" | "no" | "n" => Some(false),
        _ => None,
    }
}
