//! The commands about many markets: `markets`, `place`, `family`, `basket`, `margins`, `ratio` and `coverage`.

use anyhow::{Context, Result, ensure};

use super::output::{Output, Usage, note, say};
use crate::analysis::country::{Basket, Covered, Item, Margin, Ratio};
use crate::catalogue::{calendar, list, say, sentences};
use crate::export::{Table, column, country as tables};
use crate::jobs::{Work, country, families};
use crate::market::{Day, Every, Measure, Place, fold, tidy};
use crate::wording::country as words;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show one product for all markets, by region and in each market
    Markets(MarketsArgs),
    /// List the families that combined prices go by, or put products in one
    Family {
        /// The family's name
        name: Option<String>,
        /// The products to put in it. A product named as its own family stands apart
        products: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// List the markets with their regions and coordinates, or set one's
    Place(PlaceArgs),
    /// Cost a list of goods in each market and region
    Basket(BasketArgs),
    /// Show what a product gains in price from one trade level to the next
    Margins {
        /// A product, or part of its name
        product: String,
        #[command(flatten)]
        dates: Dates,
        #[command(flatten)]
        output: Output,
    },
    /// Divide one series by another
    Ratio {
        first: String,
        second: String,
        /// Average by day, week or month first
        #[arg(long, value_name = "PERIOD")]
        every: Option<Every>,
        #[command(flatten)]
        output: Output,
    },
    /// Show which markets have reported, period by period
    Coverage(CoverageArgs),
}

#[derive(Clone, Copy, clap::Args)]
pub struct Dates {
    /// Use only the prices up to this date
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    /// Print every period, not only the latest
    #[arg(long)]
    history: bool,
}

#[derive(clap::Args)]
pub struct MarketsArgs {
    /// A product, or part of its name
    product: String,
    /// Convert to this: kg, quintal, tonne, lb, 斤, L, or such as "50 kg"
    #[arg(long)]
    unit: Option<String>,
    #[command(flatten)]
    dates: Dates,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct PlaceArgs {
    /// A market's name
    market: Option<String>,
    /// Its region; this outranks what any file says
    #[arg(long, value_name = "NAME", requires = "market")]
    region: Option<String>,
    /// In degrees north
    #[arg(long, requires = "market")]
    latitude: Option<f64>,
    /// In degrees east
    #[arg(long, requires = "market")]
    longitude: Option<f64>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct BasketArgs {
    /// The basket's name; without one, the baskets are listed
    name: Option<String>,
    /// What it holds, in kilograms, litres or the product's own unit. It is saved for everyone
    #[arg(value_name = "PRODUCT=QUANTITY", value_parser = item)]
    items: Vec<Item>,
    /// The trade level to price it at [default: retail]
    #[arg(long)]
    level: Option<String>,
    /// Remove the basket
    #[arg(long, requires = "name", conflicts_with = "items")]
    remove: bool,
    #[command(flatten)]
    dates: Dates,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct CoverageArgs {
    /// Part of a series' name
    filter: Option<String>,
    /// By day, week or month [default: as most series are quoted]
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// How many periods to show
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=1000))]
    periods: u16,
    /// The last date to show
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

fn item(text: &str) -> Result<Item, String> {
    let (product, quantity) = text.rsplit_once('=').unwrap_or_default();
    let quantity = quantity.trim().parse().ok().filter(|quantity: &f64| quantity.is_finite() && *quantity > 0.0);
    quantity.map(|quantity| Item { product: tidy(product), quantity }).ok_or_else(|| say!(basket_bad_item))
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Markets(args) => markets(args, work),
        Command::Family { name, products, output } => family(name, &products, output, work),
        Command::Place(args) => place(args, work),
        Command::Basket(args) => basket(args, work),
        Command::Margins { product, dates, output } => {
            let series = country::family(work, &product, dates.as_of)?;
            let margins = Margin::all(&series);
            let widest = margins.first().with_context(|| say!(margin_none, product = series[0].family))?;
            let taken_in = words::taken_in(&series[0].family, series.iter().map(|series| &series.key.product));
            output.words(sentences([words::margin(widest), taken_in]))?;
            output.table(&tables::margins_table(&margins, dates.history, output.for_reading()))
        }
        Command::Ratio { first, second, every, output } => {
            let (over, under) = (work.select_one(&first)?, work.select_one(&second)?);
            let ratio =
                Ratio::of(&*work.series(&over)?, &*work.series(&under)?, every).with_context(|| say!(ratio_none))?;
            ensure!(fold(&over.key.currency) == fold(&under.key.currency), say!(ratio_currencies));
            output.table(&tables::ratio_table(&ratio))?;
            let (day, high, low) = ratio.latest();
            let when = calendar::period(ratio.over.every, day);
            let times = crate::market::words::price(high / low);
            output.words(say!(ratio_now, first = over.name, second = under.name, times, when))
        }
        Command::Coverage(CoverageArgs { filter, every, periods, as_of, output }) => {
            let coverage = country::coverage(work, filter.as_deref(), every, periods.into(), as_of)?;
            output.words(words::coverage(&coverage))?;
            output
                .table(&if output.for_reading() { tables::coverage_grid } else { tables::coverage_table }(&coverage))?;
            let short = |market: &&Covered| market.periods.last().is_some_and(|latest| !latest.missing.is_empty());
            coverage.markets.iter().filter(short).try_for_each(|market| output.words(words::missing(market)))
        }
    }
}

fn markets(MarketsArgs { product, unit, dates, output }: MarketsArgs, work: &Work) -> Result<()> {
    if let Some(unit) = unit.as_ref().filter(|unit| Measure::named(unit).is_none()) {
        return Err(Usage(say!(country_bad_unit, unit)).into());
    }
    let panels = country::panels(work, &product, unit.as_deref(), dates.as_of)?;
    let as_lines = output.for_reading() && !dates.history;
    for panel in &panels {
        let summary = [
            words::product(&panel.key),
            words::standing(panel, &panel.overall),
            words::absent(panel),
            words::extremes(panel),
            words::unusual(panel),
        ];
        summary.iter().filter(|said| !said.is_empty()).try_for_each(|said| output.words(said))?;
        if as_lines {
            let regions = tables::lines_table(panel, [&panel.overall].into_iter().chain(&panel.regions));
            for table in
                [regions, tables::lines_table(panel, &panel.markets)].iter().skip(panel.regions.is_empty().into())
            {
                say("")?;
                output.table(table)?;
            }
            say("")?;
        }
    }
    let taken_in = words::taken_in(&panels[0].key.product, panels.iter().flat_map(|panel| &panel.products));
    for remark in [taken_in, words::kept_apart(&panels)].iter().filter(|remark| !remark.is_empty()) {
        output.words(remark)?;
    }
    if as_lines { Ok(()) } else { output.table(&tables::markets_table(&panels, dates.history)) }
}

fn place(PlaceArgs { market, region, latitude, longitude, output }: PlaceArgs, work: &Work) -> Result<()> {
    let mut places = country::places(work, market.as_deref())?;
    if region.is_none() && latitude.is_none() && longitude.is_none() {
        return output.table(&tables::places_table(&places));
    }
    ensure!(places.len() == 1, say!(place_several, markets = list(places.iter().take(4).map(|(market, _)| market))));
    let (market, before) = places.remove(0);
    say(work.store.set_place(&market, Place { region: region.unwrap_or(before.region), latitude, longitude })?)
}

fn family(name: Option<String>, products: &[String], output: Output, work: &Work) -> Result<()> {
    let Some(name) = name else { return output.table(&tables::families_table(&work.select(None)?)) };
    families::assign(work.store, &work.select(None)?, &name, products)?;
    let mut series = work.select(None)?;
    series.retain(|series| fold(&series.family) == fold(&name));
    ensure!(!series.is_empty(), say!(family_unknown, name));
    output.table(&tables::families_table(&series))
}

fn basket(args: BasketArgs, work: &Work) -> Result<()> {
    let BasketArgs { name, items, level, remove, dates, output } = args;
    let Some(name) = name else { return list_baskets(output, work) };
    let given = !items.is_empty();
    let (name, basket) = if given { (name, Basket { items }) } else { country::basket(work.store, &name)? };
    if remove {
        country::save_basket(work.store, &name, None)?;
        return say(say!(basket_removed, name));
    }
    let costing = country::cost(work, &basket, level.as_deref(), dates.as_of)?;
    if given {
        country::save_basket(work.store, &name, Some(&basket))?;
    }
    output.words(words::basket(&name, &costing))?;
    output.table(&tables::basket_table(&costing, dates.history, output.for_reading()))?;
    if costing.costs.iter().flat_map(|cost| &cost.filled).any(|&filled| filled > 0) {
        output.words(say!(basket_rule))?;
    }
    Ok(())
}

fn list_baskets(output: Output, work: &Work) -> Result<()> {
    let baskets = country::baskets(work.store)?;
    if baskets.is_empty() {
        note(say!(basket_none));
    }
    let held = |basket: &Basket| list(basket.items.iter().map(|item| format!("{}={}", item.product, item.quantity)));
    let table = Table::of(baskets).column(column!(name), |(name, _)| name.clone());
    output.table(&table.column(column!("items", country_column_products), |(_, basket)| held(basket)).done())
}
