//! Which columns hold prices, in a table that has no dates across it: rules, of which the first that applies decides.

use foldhash::HashMap;

use super::order::in_order;
use crate::import::columns::{Column, Columns};
use crate::import::heading::Heading;
use crate::import::vocabulary::{Measure, Term, bare};
use crate::import::{Across, Hint, Numbers, Question, Role, Unclear};

/// The kinds of price, best first. A header that is no known word comes before a mere "Value".
const RANKS: [Option<Term>; 7] = {
    use Term::*;
    [Some(Average), Some(Modal), Some(Price), Some(Close), Some(Middle), None, Some(Value)]
};

/// So many headers that name produce show that the others are local names of more.
const TELLING_PRODUCE: usize = 4;

type Rule = for<'a> fn(&Candidates<'a>) -> Option<Vec<&'a Column>>;

/// Each header names a product or a market. What these rules find needs no further check.
const RULES_ACROSS: [Rule; 3] = [told_across, packed_headers, subjects_across];

/// The headers name kinds of figure.
const RULES_BY_WORDS: [Rule; 6] =
    [price_beside_a_range, plain_prices, prices_of_subjects, turnover, values_alone, value_with_a_measure];

/// The free columns, sorted in the ways that the rules ask about.
struct Candidates<'a> {
    columns: &'a Columns<'a>,
    /// Something other than the headers names the product.
    named: bool,
    numeric: Vec<&'a Column>,
    /// The best of those that are headed as a figure, for each subject.
    worded: Vec<&'a Column>,
    /// Those of `worded` whose header says no more.
    plain: Vec<&'a Column>,
    /// Those whose header could be the name of a product or a market.
    subjects: Vec<&'a Column>,
    /// How many columns of numbers have a header with no known word.
    unknown: usize,
    /// Rainfall or the like stands among them.
    measured: bool,
}

/// The price columns, or else the lows of ranges, if the headers leave no doubt.
pub fn choose(columns: &Columns, named: bool) -> Result<Vec<usize>, Question> {
    let candidates = Candidates::of(columns, named);
    if let Some(leads) = RULES_ACROSS.iter().find_map(|rule| rule(&candidates)) {
        return Ok(indexes(&leads));
    }
    let leads = RULES_BY_WORDS.iter().find_map(|rule| rule(&candidates)).unwrap_or_default();
    if leads.is_empty() || candidates.may_be_weather(&leads) {
        Err(candidates.question(&candidates.numeric))
    } else if candidates.tells_apart(&leads) {
        Ok(indexes(&leads))
    } else {
        Err(candidates.question(&leads))
    }
}

pub fn indexes(columns: &[&Column]) -> Vec<usize> {
    let mut indexes: Vec<usize> = columns.iter().map(|column| column.index).collect();
    indexes.sort_unstable();
    indexes.dedup();
    indexes
}

fn told_across<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    all.columns.table.options.across?;
    let is_figure_of_other = |column: &&Column| matches!(column.sense, Some(Term::Volume | Term::Forecast));
    let mut leads = best(all.columns, &all.subjects);
    leads.extend(
        all.subjects
            .iter()
            .filter(|column| all.stands_alone(column) && !is_figure_of_other(column) && all.looks_priced(column)),
    );
    Some(leads).filter(|leads| !leads.is_empty())
}

fn packed_headers<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let packed: Vec<&Column> = all.columns.free().filter(|column| column.fields.is_some()).collect();
    Some(best(all.columns, &packed)).filter(|leads| !leads.is_empty())
}

/// Names that are no header words, with some sign that they are priced.
fn subjects_across<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let table = all.columns.table;
    let is_summary = |column: &&Column| column.is(Term::Average) && !column.heading.has(Term::Price) && all.unknown > 1;
    if all.unknown == 0 || all.worded.len() > all.unknown || !all.plain.iter().all(is_summary) {
        return None;
    }
    let announced = table.captions().any(|title| Heading::of(title, table.words).has(Term::Price));
    let some_edible = all.subjects.iter().filter(|column| all.is_edible(column)).count() >= TELLING_PRODUCE;
    let edible = !all.named && (some_edible || all.most_subjects(|column| all.is_edible(column)));
    let is_priced = all.most_subjects(|column| all.has_price_unit(column)) || (!all.measured && (announced || edible));
    if !is_priced {
        return None;
    }
    let mut leads = best(all.columns, &all.subjects);
    leads.extend(all.subjects.iter().filter(|column| all.is_mistaken_product(column) && all.stands_alone(column)));
    Some(leads)
}

/// "Min", "Max" and "Selling price".
fn price_beside_a_range<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let [low] = all.plain[..] else { return None };
    let other = all.worded.iter().find(|column| column.index != low.index && is_sure(column));
    (low.is(Term::Low) && all.worded.len() == 2).then(|| vec![*other.unwrap_or(&low)])
}

/// "Price", with any "Retail" and "Wholesale" beside it.
fn plain_prices<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let sure: Vec<&Column> = all.plain.iter().copied().filter(is_sure).collect();
    sure.iter().any(|column| column.heading.level.is_empty()).then_some(sure)
}

/// "Onion price" or "Boston retail".
fn prices_of_subjects<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let sure: Vec<&Column> = all.worded.iter().copied().filter(is_sure).collect();
    (!sure.is_empty()).then_some(sure)
}

/// A "Value" beside a quantity may be what all of it was worth, so nothing is chosen.
fn turnover<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let is_worth = |column: &&Column| {
        bare(&all.columns.table.header[column.index]).starts_with("val") && column.heading.measure.unit.is_empty()
    };
    (all.worded.iter().any(is_worth) && all.numeric.iter().any(|column| column.is(Term::Volume))).then(Vec::new)
}

/// A "Value", with no other numbers that could be the price.
fn values_alone<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    (all.unknown == 0 && !all.measured).then(|| all.worded.clone())
}

/// A "Value" in a row that gives its currency and its unit.
fn value_with_a_measure<'a>(all: &Candidates<'a>) -> Option<Vec<&'a Column>> {
    let has_measure = [Role::Currency, Role::Unit].iter().all(|role| all.columns.roles.contains(role));
    (has_measure && all.plain.len() == 1).then(|| all.plain.clone())
}

fn is_sure(column: &&Column) -> bool {
    !column.is(Term::Value)
}

impl<'a> Candidates<'a> {
    fn of(columns: &'a Columns<'a>, named: bool) -> Candidates<'a> {
        let those = |test: &dyn Fn(&Column) -> bool| columns.free().filter(|column| test(column)).collect::<Vec<_>>();
        let numeric = those(&|column| column.numeric);
        let mut figures = those(&|column| column.sense.is_some_and(Term::is_figure) && !column.empty);
        // An "Average supply" of "Good" is no price. With no numbers at all, the skipped cells will show why.
        if figures.iter().any(|column| column.numeric) {
            figures.retain(|column| column.numeric);
        }
        let worded = best(columns, &figures);
        let has_name = |column: &Column| {
            !columns.table.header[column.index].is_empty()
                && (!column.heading.rest.is_empty() || column.sense.is_none())
        };
        Candidates {
            columns,
            named,
            plain: worded.iter().copied().filter(|column| column.heading.rest.is_empty()).collect(),
            subjects: those(&|column| !column.is_text() && has_name(column)),
            unknown: numeric.iter().filter(|column| column.sense.is_none()).count(),
            measured: numeric.iter().any(|column| column.is(Term::Measurement)),
            numeric,
            worded,
        }
    }

    fn most_subjects(&self, test: impl Fn(&Column) -> bool) -> bool {
        self.subjects.iter().filter(|column| test(column)).count() * 2 >= self.subjects.len().max(1)
    }

    fn is_edible(&self, column: &Column) -> bool {
        self.columns.table.words.names_produce(&column.heading.rest)
    }

    /// A currency or a pack, in its header or its cells.
    fn has_price_unit(&self, column: &Column) -> bool {
        let Measure { currency, unit } = &column.heading.measure;
        let in_cells = || Numbers::of_sample(self.columns.table, column.index).map(|cells| cells.measure().currency);
        !currency.is_empty() || unit.starts_with(char::is_numeric) || in_cells().is_ok_and(|sign| !sign.is_empty())
    }

    fn looks_priced(&self, column: &Column) -> bool {
        (self.is_edible(column) || self.has_price_unit(column))
            && !self.columns.table.header[column.index].contains('%')
    }

    /// No other column is a figure of the same subject.
    fn stands_alone(&self, column: &Column) -> bool {
        let subject = column.subject();
        self.subjects.iter().filter(|other| other.subject() == subject).count() == 1
    }

    /// "Milk, low fat" and "Wheat No. 2" are products, though they hold header words.
    fn is_mistaken_product(&self, column: &Column) -> bool {
        let Measure { currency, unit } = &column.heading.measure;
        match column.sense {
            Some(Term::Low | Term::High) => self.is_edible(column) || !unit.is_empty(),
            Some(Term::Other) => !unit.is_empty(),
            Some(Term::Measurement) => !unit.is_empty() && !currency.is_empty(),
            _ => false,
        }
    }

    /// Beside rainfall, a bare "Mean" may well be a temperature.
    fn may_be_weather(&self, leads: &[&Column]) -> bool {
        let is_bare = |Column { heading, .. }: &&Column| {
            let is_of_trade = [Term::Price, Term::Modal, Term::Close].iter().any(|&term| heading.has(term));
            !is_of_trade && heading.level.is_empty() && heading.measure == Measure::default()
        };
        self.measured && !self.columns.roles.contains(&Role::Product) && leads.iter().all(is_bare)
    }

    /// Whether it is plain what sets several price columns apart: their products, levels, measures or ranges.
    fn tells_apart(&self, leads: &[&Column]) -> bool {
        let are_products = !self.named && leads.iter().any(|lead| self.is_edible(lead));
        let is_distinct = |(at, lead): (usize, &&Column)| {
            let is_twin =
                |other: &&Column| other.subject() == lead.subject() && other.heading.measure == lead.heading.measure;
            let is_explained =
                lead.heading.rest.is_empty() || !lead.heading.level.is_empty() || !self.stands_alone(lead);
            is_explained && !leads[..at].iter().any(is_twin)
        };
        leads.len() == 1 || are_products || leads.iter().enumerate().all(is_distinct)
    }

    fn question(&self, doubtful: &[&Column]) -> Question {
        let table = self.columns.table;
        if doubtful.is_empty() {
            return Unclear::NoNumbers(table.names(0..table.header.len())).ask([]);
        }
        let likely: Vec<&Column> = doubtful.iter().copied().filter(|column| RANKS.contains(&column.sense)).collect();
        Unclear::WhichPrices(table.names(indexes(doubtful))).ask(self.hints(&likely))
    }

    /// Names columns only where that cannot make a low into a market, or rainfall into a price.
    fn hints(&self, likely: &[&Column]) -> Vec<Hint> {
        let as_prices = |columns: &[&Column]| Hint::Roles(self.columns.answers(Role::Price, indexes(columns)));
        let any_column = Hint::Role(Role::Price.name());
        let edible: Vec<&Column> = likely.iter().copied().filter(|column| self.is_edible(column)).collect();
        if !edible.is_empty() {
            return vec![if self.measured { as_prices(&edible) } else { Hint::Across(Across::Products) }, any_column];
        }
        if let Some(roles) = in_order(self.columns, &indexes(likely)).filter(|_| !self.measured) {
            return vec![Hint::Roles(roles), any_column];
        }
        match likely {
            _ if self.numeric.len() == 1 && !self.measured => vec![as_prices(&self.numeric)],
            [_, _, ..]
                if self.measured
                    || likely.iter().any(|column| self.subjects.iter().all(|other| other.index != column.index)) =>
            {
                vec![any_column]
            }
            [_, _, ..] if self.named => vec![any_column, Hint::Across(Across::Markets)],
            [_, _, ..] => vec![any_column, Hint::Across(Across::Products), Hint::MarketsOfProduct],
            _ => vec![any_column],
        }
    }
}

/// For each subject of `candidates`, its best kind of price, or else its low if it has a high.
pub fn best<'a>(columns: &Columns, candidates: &[&'a Column]) -> Vec<&'a Column> {
    let mut by_subject: HashMap<_, Vec<&Column>> = HashMap::default();
    candidates.iter().for_each(|column| by_subject.entry(column.subject()).or_default().push(column));
    let mut leads: Vec<&Column> = by_subject.into_values().flat_map(|kin| best_of_subject(columns, kin)).collect();
    leads.sort_by_key(|column| column.index);
    leads
}

fn best_of_subject<'a>(columns: &Columns, mut kin: Vec<&'a Column>) -> Vec<&'a Column> {
    let top = kin.iter().filter_map(|column| rank(columns, column)).min();
    let low = kin.iter().find(|column| column.is(Term::Low)).filter(|_| kin.iter().any(|column| column.is(Term::High)));
    if let Some(&low) = low.filter(|_| top.is_none_or(|(empty, rank)| empty || RANKS[rank] == Some(Term::Value))) {
        return vec![low];
    }
    kin.retain(|column| top.is_some() && rank(columns, column) == top);
    // Beside a price in the row's own currency, one in dollars is only its conversion.
    let has_currency = columns.roles.contains(&Role::Currency) || columns.table.options.currency.is_some();
    if has_currency && kin.iter().any(|column| column.heading.measure.currency.is_empty()) {
        kin.retain(|column| column.heading.measure.currency.is_empty());
    }
    kin
}

/// The least is the best: a column with cells before one without, then by `RANKS`.
fn rank(columns: &Columns, column: &Column) -> Option<(bool, usize)> {
    // Beside a plain price, a "Monthly average" is of other rows too.
    let header = columns.table.header[column.index].to_lowercase();
    let spans_rows =
        column.is(Term::Average) && ["weekly", "monthly", "moving"].iter().any(|span| header.contains(span));
    let sense = if spans_rows { Some(Term::Middle) } else { column.sense };
    Some((column.empty, RANKS.iter().position(|rank| *rank == sense)?))
}
