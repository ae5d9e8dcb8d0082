//! Which columns hold prices, and the lows, highs and volumes that go with each.

use anyhow::{Result, bail};

use super::Role;
use super::columns::{Column, Columns};
use super::stamp::Stamp;
use super::when::When;
use crate::import::heading::Heading;
use crate::import::vocabulary::{Measure, Term, bare};
use crate::import::{Numbers, Row};

/// The cells of a row that make one quote.
pub struct Figure {
    /// Without one, the price is the midpoint of low and high.
    pub price: Option<Numbers>,
    pub low: Option<Numbers>,
    pub high: Option<Numbers>,
    pub volume: Option<Numbers>,
    /// What the header says of the date.
    pub stamp: Stamp,
    /// What the header says of the series. An empty part is left to the row.
    pub label: Label,
    /// Equal for the figures of one series, as dates across are.
    pub series: usize,
}

#[derive(Clone, Default, PartialEq)]
pub struct Label {
    pub product: String,
    /// A market, or a variety where the market is known.
    pub place: String,
    pub level: String,
    pub measure: Measure,
}

/// A figure's columns. `lead` is the price, or else the low.
#[derive(Clone, Copy)]
struct Group {
    lead: usize,
    price: Option<usize>,
    low: Option<usize>,
    high: Option<usize>,
    volume: Option<usize>,
}

const PRICES: [Option<Term>; 6] =
    [Some(Term::Average), Some(Term::Modal), Some(Term::Price), Some(Term::Middle), None, Some(Term::Value)];

/// `named` tells whether a column or a flag names the product.
pub fn find(columns: &mut Columns, when: &When, named: bool) -> Result<Vec<Figure>> {
    let told = columns.told(Role::Price);
    let across = |column: &Column| when.across.iter().any(|&(index, _)| index == column.index);
    let leads = if !told.is_empty() {
        told
    } else if !when.across.is_empty() {
        best(columns, &columns.free().filter(|column| across(column)).collect::<Vec<_>>())
    } else if let [low] = columns.told(Role::Low)[..]
        && !columns.free().any(is_priced)
    {
        vec![low]
    } else {
        guess(columns, named)?
    };
    let groups: Vec<Group> = (0..leads.len()).map(|at| gather(columns, &leads, at)).collect();
    for group in &groups {
        for (role, index) in
            [(Role::Price, group.price), (Role::Low, group.low), (Role::High, group.high), (Role::Volume, group.volume)]
        {
            index.into_iter().for_each(|index| columns.roles[index] = role);
        }
    }
    let mut figures: Vec<Figure> = Vec::new();
    for group in &groups {
        let numbers = |index: Option<usize>| index.map(|index| columns.table.numbers(index)).transpose();
        let stamp = when.across.iter().find(|&&(index, _)| index == group.lead).map(|&(_, stamp)| stamp);
        let label = label(columns, group, &groups, named, stamp.is_some())?;
        let figure = Figure {
            series: figures.last().filter(|last| last.label == label).map_or(figures.len(), |last| last.series),
            price: numbers(group.price)?,
            low: numbers(group.low)?,
            high: numbers(group.high)?,
            volume: numbers(group.volume)?,
            stamp: stamp.unwrap_or_default(),
            label,
        };
        check_order(columns, &figure)?;
        figures.push(figure);
    }
    Ok(figures)
}

/// Whether its header says that it is a price.
fn is_priced(column: &Column) -> bool {
    column.sense.is_some() && PRICES[..4].contains(&column.sense) && !column.empty
}

fn subject(column: &Column) -> (String, &str) {
    (bare(&column.heading.rest), &column.heading.level)
}

/// For each thing that `candidates` are about, its best kind of price, or else its low if it has a high.
fn best(columns: &Columns, candidates: &[&Column]) -> Vec<usize> {
    let mut by_subject: foldhash::HashMap<_, Vec<&Column>> = Default::default();
    candidates.iter().for_each(|column| by_subject.entry(subject(column)).or_default().push(column));
    let rank = |column: &Column| {
        // Beside a plain price, a "Monthly average" is of other rows too.
        let header = columns.table.header[column.index].to_lowercase();
        let spans =
            column.is(Term::Average) && ["weekly", "monthly", "moving"].iter().any(|span| header.contains(span));
        let own = if spans { Some(Term::Middle) } else { column.sense };
        PRICES.iter().position(|sense| *sense == own).map(|rank| (column.empty, rank))
    };
    let has_currencies = columns.roles.contains(&Role::Currency);
    let mut leads = Vec::new();
    for mut kin in by_subject.into_values() {
        let bound = |term| kin.iter().find(|column| column.is(term)).map(|column| column.index);
        let range = bound(Term::Low).filter(|_| bound(Term::High).is_some());
        let top = kin.iter().filter_map(|column| rank(column)).min();
        if range.is_some() && top.is_none_or(|(empty, rank)| empty || rank == PRICES.len() - 1) {
            leads.extend(range);
        } else if top.is_some() {
            kin.retain(|column| rank(column) == top);
            // Beside a price in the row's own currency, one in dollars is only its conversion.
            if has_currencies && kin.iter().any(|column| column.heading.measure.currency.is_empty()) {
                kin.retain(|column| column.heading.measure.currency.is_empty());
            }
            leads.extend(kin.iter().map(|column| column.index));
        }
    }
    leads.sort_unstable();
    leads
}

/// The price columns of a table that has no dates across it, if its headers leave no doubt.
fn guess(columns: &mut Columns, named: bool) -> Result<Vec<usize>> {
    let (table, words) = (columns.table, columns.table.words);
    let numeric: Vec<&Column> = columns.free().filter(|column| column.numeric).collect();
    let worded = |column: &&Column| column.sense.is_some_and(|term| (Term::Low..=Term::Value).contains(&term));
    let priced = best(columns, &columns.free().filter(|column| worded(column) && !column.empty).collect::<Vec<_>>());
    let heading = |index: &usize| &columns.all[*index].heading;
    let sure = |index: &usize| !columns.all[*index].is(Term::Value);
    let plain: Vec<usize> = priced.iter().copied().filter(|index| heading(index).rest.is_empty()).collect();
    let unknown = numeric.iter().filter(|column| column.sense.is_none()).count();

    // Products or markets across: names that are no header words, with some sign that they are priced.
    let mut others: Vec<&Column> =
        columns.free().filter(|c| (c.numeric || c.empty) && !table.header[c.index].is_empty()).collect();
    others.retain(|column| !column.heading.rest.is_empty() || column.sense.is_none());
    let most =
        |test: &dyn Fn(&Column) -> bool| others.iter().filter(|column| test(column)).count() * 2 >= others.len().max(1);
    let announced = table.captions().any(|title| Heading::of(title, words).has(Term::Price));
    let priced_cells =
        |column: &Column| table.numbers(column.index).is_ok_and(|cells| !cells.measure().currency.is_empty());
    let by_unit = most(&|column| {
        !column.heading.measure.currency.is_empty()
            || column.heading.measure.unit.starts_with(char::is_numeric)
            || priced_cells(column)
    });
    let by_name = !named && most(&|column| words.names_produce(&column.heading.rest));
    let measured = numeric.iter().any(|column| column.is(Term::Measurement));
    let summary = |index: &usize| {
        matches!(columns.all[*index].sense, Some(Term::Average)) && !heading(index).has(Term::Price) && unknown > 1
    };
    if unknown > 0
        && plain.iter().all(summary)
        && priced.len() <= unknown
        && (by_unit || (!measured && (announced || by_name)))
    {
        let mut leads = best(columns, &others);
        // "Milk, low fat" and "Wheat No. 2" are products, though they hold header words.
        let alone = |column: &Column| others.iter().filter(|other| subject(other) == subject(column)).count() == 1;
        let product = |column: &Column| {
            let Measure { currency, unit } = &column.heading.measure;
            let edible = words.names_produce(&column.heading.rest);
            match column.sense {
                Some(Term::Low | Term::High) => edible || !unit.is_empty(),
                Some(Term::Other) => !unit.is_empty(),
                Some(Term::Measurement) => !unit.is_empty() && !currency.is_empty(),
                _ => false,
            }
        };
        let mistaken = |column: &&&Column| product(column) && alone(column);
        leads.extend(others.iter().filter(mistaken).map(|column| column.index));
        leads.sort_unstable();
        return Ok(leads);
    }

    let turnover = |index: &usize| {
        let worth = bare(&table.header[*index]).starts_with("val") && heading(index).measure.unit.is_empty();
        worth && numeric.iter().any(|column| column.is(Term::Volume))
    };
    let leads = match &plain[..] {
        // "Min", "Max" and "Selling price".
        [low] if columns.all[*low].is(Term::Low) && priced.len() == 2 => {
            let other = priced.iter().copied().filter(|index| index != low && sure(index)).collect::<Vec<_>>();
            if other.is_empty() { plain } else { other }
        }
        _ if plain.iter().any(|index| heading(index).level.is_empty() && sure(index)) => {
            plain.into_iter().filter(sure).collect()
        }
        _ if priced.iter().any(sure) => priced.iter().copied().filter(sure).collect(),
        _ if priced.iter().any(turnover) => Vec::new(),
        _ if unknown == 0 && !measured => priced,
        [_] if [Role::Currency, Role::Unit].iter().all(|role| columns.roles.contains(role)) => plain,
        _ => Vec::new(),
    };
    // Beside rainfall, a bare "Mean" may well be a temperature.
    let bare_figure = |index: &usize| {
        let said = heading(index);
        !said.has(Term::Price) && !said.has(Term::Modal) && said.level.is_empty() && said.measure == Measure::default()
    };
    let weather = measured && !columns.roles.contains(&Role::Product) && leads.iter().all(bare_figure);
    let leads = if weather { Vec::new() } else { leads };
    let distinct = |(at, index): (usize, &usize)| {
        let own = heading(index);
        let twin = leads[..at].iter().any(|other| {
            subject(&columns.all[*other]) == subject(&columns.all[*index]) && heading(other).measure == own.measure
        });
        !twin && (own.rest.is_empty() || !own.level.is_empty())
    };
    let products = !named && leads.iter().any(|index| words.names_produce(&heading(index).rest));
    if leads.len() == 1 || (!leads.is_empty() && (products || leads.iter().enumerate().all(distinct))) {
        return Ok(leads);
    }
    let mut doubtful = if leads.is_empty() { numeric.iter().map(|column| column.index).collect() } else { leads };
    doubtful.sort_by_key(|&index| !columns.all[index].is(Term::Value));
    let likely = doubtful.iter().find(|&&index| PRICES.contains(&columns.all[index].sense)).or(doubtful.first());
    match likely {
        None if table.sample.is_empty() => bail!("the file has a header and no rows"),
        None => {
            bail!("no column holds numbers that could be prices; the columns are {}", table.list(0..table.header.len()))
        }
        Some(&likely) => bail!(
            "it is not clear which numbers are prices; add --column price=NAME for each that is, as in {}. The candidates are {}",
            columns.flag(Role::Price, likely),
            table.list(doubtful.iter().copied())
        ),
    }
}

/// Finds the low, high and volume of the lead at `at`.
fn gather(columns: &Columns, leads: &[usize], at: usize) -> Group {
    let lead = &columns.all[leads[at]];
    let own = subject(lead);
    let companion = |role, term| {
        let told = columns.told(role);
        let agrees = |column: &&Column| {
            let (theirs, ours) = (&column.heading.measure, &lead.heading.measure);
            term == Term::Volume || theirs == ours || *theirs == Measure::default() || *ours == Measure::default()
        };
        let candidates: Vec<&Column> = if told.is_empty() {
            columns.free().filter(|column| column.is(term) && (column.numeric || column.empty)).filter(agrees).collect()
        } else {
            told.iter().map(|&index| &columns.all[index]).collect()
        };
        let general = |column: &&&Column| {
            leads.len() == 1
                && subject(column) == (String::new(), "")
                && !columns.table.words.names_produce(&lead.heading.rest)
        };
        let in_turn = told.get(at).filter(|_| told.len() == leads.len()).copied();
        let kin = candidates.iter().find(|column| subject(column) == own).or_else(|| candidates.iter().find(general));
        in_turn.or(kin.map(|column| column.index))
    };
    let (low, high) = (companion(Role::Low, Term::Low), companion(Role::High, Term::High));
    let is_range = low == Some(lead.index) && high.is_some();
    let other = |index: Option<usize>| index.filter(|&index| is_range || index != lead.index);
    let price = (!is_range).then_some(lead.index);
    Group { lead: lead.index, price, low: other(low), high: other(high), volume: companion(Role::Volume, Term::Volume) }
}

fn label(columns: &Columns, group: &Group, groups: &[Group], named: bool, dated: bool) -> Result<Label> {
    let table = columns.table;
    let Heading { rest, level, measure, .. } = &columns.all[group.lead].heading;
    let header = Some(table.header[group.lead].clone()).filter(|header| !header.is_empty());
    let header = header.unwrap_or_else(|| format!("column {}", group.lead + 1));
    let mut label = Label { level: level.clone(), measure: measure.clone(), ..Label::default() };
    let is_product = |group: &Group| table.words.names_produce(&columns.all[group.lead].heading.rest);
    let is_subject = |group: &Group| {
        !columns.all[group.lead].heading.rest.is_empty() && columns.all[group.lead].heading.level.is_empty()
    };
    if !named {
        if dated || !(groups.iter().any(is_product) || (groups.len() > 1 && groups.iter().any(is_subject))) {
            let texts = columns.those(|column| !column.numeric && !column.empty && column.sense.is_none());
            let or_column = texts
                .first()
                .map(|&index| format!(", or say which column does, as in {}", columns.flag(Role::Product, index)));
            bail!("nothing names the product; add --product NAME{}", or_column.unwrap_or_default());
        }
        label.product = if group.low.is_some() && !rest.is_empty() { rest.clone() } else { header };
    } else if !dated {
        let same = |other: &&Group| {
            let other = &columns.all[other.lead].heading;
            (&other.rest, &other.level, &other.measure) == (rest, level, measure)
        };
        // A market's column keeps its name when read alone, or the next market's would overwrite it.
        let has_kin = columns.free().any(|column| {
            column.numeric && column.sense == columns.all[group.lead].sense && !column.heading.rest.is_empty()
        });
        if groups.iter().filter(same).count() > 1 {
            label.place = header;
        } else if !rest.is_empty() && (groups.len() > 1 || has_kin) {
            label.place = if columns.all[group.lead].sense.is_none() && *measure == Measure::default() {
                header
            } else {
                rest.clone()
            };
        }
    }
    Ok(label)
}

/// Stops where the headers cannot be right, because most prices lie outside their range.
fn check_order(columns: &Columns, figure: &Figure) -> Result<()> {
    let (Some(low), Some(high)) = (&figure.low, &figure.high) else { return Ok(()) };
    let cells = [low, figure.price.as_ref().unwrap_or(low), high];
    let read = |row: &Row| {
        let [low, price, high] = cells.map(|cells| cells.read(row).ok().flatten().filter(|&value| value > 0.0));
        Some([low?, price?, high?]).filter(|values| values.iter().any(|&value| value != values[0]))
    };
    let rows: Vec<[f64; 3]> = columns.table.sample.iter().filter_map(read).collect();
    let fitting = |[a, b, c]: [usize; 3]| rows.iter().filter(|row| row[a] <= row[b] && row[b] <= row[c]).count();
    if rows.len() < 3
        || fitting([0, 1, 2]) * 3 >= rows.len()
        || cells.iter().all(|cells| columns.all[cells.column].told.is_some())
    {
        return Ok(());
    }
    let orders = [[0, 2, 1], [1, 0, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    let Some(order) = orders
        .into_iter()
        .rev()
        .max_by_key(|&order| fitting(order))
        .filter(|&order| fitting(order) * 10 >= rows.len() * 9)
    else {
        return Ok(());
    };
    let roles = [Role::Low, Role::Price, Role::High].into_iter().zip(order);
    let flags = roles.filter(|(role, _)| *role != Role::Price || figure.price.is_some());
    let flags: Vec<_> = flags.map(|(role, at)| columns.flag(role, cells[at].column)).collect();
    bail!(
        "in most rows the low, the price and the high are out of order, so the headers seem swapped; if so, add {}",
        flags.join(" ")
    )
}
