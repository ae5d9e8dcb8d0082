//! A bulletin's sentences.

pub mod names;
pub mod numbers;

use foldhash::{HashMap, HashSet};

use self::numbers::{count, size, way};
use crate::analysis::country::Costing;
use crate::analysis::outlook::Step;
use crate::analysis::review::bulletin::{Bulletin, Change, Entry, Headline, News, Overall, PhaseCount, Product};
use crate::analysis::review::{Figures, Phase, Scope};
use crate::catalogue::{calendar, list, say, sentences};
use crate::market::words::capitalised;
use crate::market::{Day, Every, Premium, fold};

/// A longer list of names ends in a count.
const MOST_NAMED: usize = 5;
const CHANGES_IN_BRIEF: usize = 2;

/// Words one bulletin, naming each series by as much as tells it from the others there.
pub struct Writer<'a> {
    pub bulletin: &'a Bulletin,
    /// The families that it has at more than one trade level.
    at_several_levels: HashSet<String>,
}

impl<'a> Writer<'a> {
    pub fn new(bulletin: &'a Bulletin) -> Writer<'a> {
        let mut levels = HashMap::default();
        let mut at_several_levels = HashSet::default();
        for standing in bulletin.all().map(|entry| &entry.standing) {
            let level = fold(&standing.key.level);
            if *levels.entry(fold(&standing.family)).or_insert_with(|| level.clone()) != level {
                at_several_levels.insert(fold(&standing.family));
            }
        }
        Writer { bulletin, at_several_levels }
    }

    pub fn has_many_markets(&self) -> bool {
        self.bulletin.coverage.markets.len() > 1
    }

    /// "white maize", or "wholesale white maize".
    pub fn product(&self, entry: &Entry) -> String {
        let key = &entry.standing.key;
        let product = names::product(key);
        if key.level.is_empty() || !self.at_several_levels.contains(&fold(&entry.standing.family)) {
            return product;
        }
        say!(bulletin_at_level, product, level = names::level(key))
    }

    /// "white maize in Kano"
    pub fn name(&self, entry: &Entry) -> String {
        let standing = &entry.standing;
        let place = match standing.scope {
            Scope::Country => "",
            Scope::Region => &standing.region,
            Scope::Market if self.has_many_markets() => &standing.key.market,
            Scope::Market => "",
        };
        let product = self.product(entry);
        if place.is_empty() { product } else { say!(bulletin_in_place, product, place) }
    }

    /// The period, after the market if there is only one.
    pub fn subtitle(&self) -> String {
        let only = self.bulletin.coverage.markets.first().filter(|_| !self.has_many_markets());
        joined(only.cloned().into_iter().chain([self.period()]))
    }

    /// "July 2024", "22 to 28 July 2024" or "31 July 2024".
    fn period(&self) -> String {
        let bulletin = self.bulletin;
        let last =
            if bulletin.is_partial() { bulletin.day } else { bulletin.every.end(bulletin.every.period(bulletin.day)) };
        match bulletin.every {
            Every::Day => calendar::long_date(last),
            Every::Week => say!(bulletin_week, first = calendar::date_near(bulletin.first_day(), last), last),
            Every::Month if bulletin.is_partial() => {
                say!(bulletin_month_so_far, month = calendar::long_month(last), last = calendar::day_and_month(last))
            }
            Every::Month => calendar::long_month(last),
        }
    }

    /// The date of a price that is not of the bulletin's own period.
    pub fn date_if_other(&self, entry: &Entry) -> Option<String> {
        (!entry.current || entry.every != self.bulletin.every).then(|| period_from(entry.every, entry.quote.day))
    }

    /// What a reader must know before trusting a price: that it is old, in doubt, or unlike its quotes.
    pub fn remark(&self, entry: &Entry) -> String {
        let doubt = match entry.standing.doubt {
            _ if entry.disputed => Some(say!(bulletin_unconfirmed)),
            Some(_) => Some(say!(bulletin_later_unconfirmed)),
            None => None,
        };
        joined(self.date_if_other(entry).into_iter().chain(doubt).chain(estimated(entry)))
    }

    /// How the main products stand together.
    pub fn summary(&self) -> String {
        let main = &self.bulletin.main;
        let changes = |overall: Overall| comparisons([None, overall.month, overall.year, overall.five_years]);
        let nominal = Overall::new(main, |entry| Some(entry.standing.figures));
        let nominal = nominal
            .filter(|overall| !changes(*overall).is_empty())
            .map(|overall| say!(bulletin_summary, count = count(overall.products), changes = list(changes(overall))));
        let real =
            Overall::new(main, |entry| entry.standing.real_figures).map(|overall| Overall { month: None, ..overall });
        let real = real.map(changes).filter(|changes| !changes.is_empty());
        sentences(
            nominal.into_iter().chain(real.map(|changes| say!(bulletin_after_inflation, changes = list(changes)))),
        )
    }

    /// A price and how it has changed, in words that can be read aloud. With `at_length`, against every span.
    pub fn spoken(&self, entry: &Entry, at_length: bool) -> String {
        let (mut changes, mut of_month) = self.changes(entry);
        if entry.every == Every::Month {
            changes.append(&mut of_month);
        }
        if !at_length {
            changes.truncate(CHANGES_IN_BRIEF);
            of_month.truncate(CHANGES_IN_BRIEF - changes.len());
        }
        let mut price = priced(entry, price_of(entry));
        if entry.standing.scope != Scope::Market {
            price = say!(bulletin_across_markets, price, count = count(entry.standing.markets));
        }
        let price = with_remark(price, self.remark(entry));
        let said = priced_and_changed(&self.name(entry), price, changes);
        let real = entry.standing.real_figures.filter(|_| at_length && !entry.disputed);
        let real =
            real.map(|real| comparisons([None, None, real.year, real.five_years])).filter(|real| !real.is_empty());
        let of_month = (!of_month.is_empty()).then(|| say!(bulletin_month_mean, changes = list(of_month)));
        let real = real.map(|real| say!(bulletin_after_inflation, changes = list(real)));
        sentences([Some(said), of_month, real].into_iter().flatten())
    }

    /// The changes of the price itself, and those of its month's mean, which can point the other way.
    fn changes(&self, entry: &Entry) -> (Vec<String>, Vec<String>) {
        if entry.disputed {
            return Default::default();
        }
        let Figures { week, month, year, five_years, .. } = entry.standing.figures;
        let week = comparisons([week.filter(|_| entry.every < Every::Week), None, None, None]);
        let longer = comparisons([None, month.filter(|_| entry.every < Every::Month), year, five_years]);
        let short = entry.against_short_average();
        let short = short
            .map(|(change, years)| say!(bulletin_against_short_average, way = way(change), size = size(change), years));
        (entry.change.map(Change::words).into_iter().chain(week).collect(), longer.into_iter().chain(short).collect())
    }

    pub fn headline(&self, Headline { entry, news, .. }: &Headline) -> String {
        let name = capitalised(&self.name(entry));
        match *news {
            News::Move { change, price, on, markets } => {
                let up = change.fraction > 0.0;
                let figure = if price == entry.quote.price { price_of(entry) } else { numbers::price(price) };
                let of_week = (change.every > entry.every).then(|| say!(bulletin_week_mean));
                let estimate = estimated(entry).filter(|_| price == entry.quote.price);
                let remarks = [on.map(calendar::day_and_month), of_week, estimate];
                let price = with_remark(priced(entry, figure), joined(remarks.into_iter().flatten()));
                let across = count(if entry.standing.scope == Scope::Market { 0 } else { entry.standing.markets });
                let moved =
                    say!(bulletin_moved, name, across, up, size = size(change.fraction), span = change.span(), price);
                sentences(
                    [moved]
                        .into_iter()
                        .chain((markets > 0).then(|| say!(bulletin_widespread, up, count = count(markets)))),
                )
            }
            News::Limit(crossing) => {
                let price = priced(entry, numbers::price(crossing.price));
                say!(
                    bulletin_limit,
                    name,
                    price,
                    floor = crossing.price < crossing.limit,
                    limit = numbers::price(crossing.limit)
                )
            }
            News::Unquoted { last } => {
                say!(bulletin_unquoted, name, last = calendar::period(entry.standing.key.every, last))
            }
        }
    }

    /// How many markets, or prices of the only market, are in ALPS crisis and alert.
    pub fn phases(&self) -> String {
        let phases = &self.bulletin.phases;
        if !self.has_many_markets() || phases.markets.scored == 1 {
            return self.phases_of_prices();
        }
        let PhaseCount { scored, alert, crisis } = phases.markets;
        let nominal = say!(
            bulletin_phases_of_markets,
            all = crisis == scored,
            scored = count(scored),
            crisis = count(crisis),
            alert = count(alert)
        );
        let unscored = self.bulletin.coverage.markets.len().saturating_sub(scored);
        let unscored = (unscored > scored).then(|| say!(bulletin_unscored_markets, count = count(unscored)));
        let real = Some(phases.real_markets).filter(|real| real.scored > 0);
        let real =
            real.map(|real| say!(bulletin_phases_real_markets, crisis = count(real.crisis), alert = count(real.alert)));
        if scored == 0 { String::new() } else { sentences([Some(nominal), unscored, real].into_iter().flatten()) }
    }

    pub fn phases_of_prices(&self) -> String {
        let phases = &self.bulletin.phases;
        let PhaseCount { scored, alert, crisis } = phases.prices;
        let nominal =
            say!(bulletin_phases_of_prices, scored = count(scored), crisis = count(crisis), alert = count(alert));
        if scored == 0 { String::new() } else { sentences([nominal, after_inflation(phases.real_prices)]) }
    }

    /// Which markets are in crisis; or, where none is or there is only one, which prices are in crisis and alert.
    pub fn in_phases(&self) -> String {
        let phases = &self.bulletin.phases;
        let real = phases.real_prices.scored > 0;
        if self.has_many_markets() && !phases.in_crisis.is_empty() {
            return say!(bulletin_markets_in_crisis, real, names = some_of(phases.in_crisis.clone()));
        }
        sentences([Phase::Crisis, Phase::Alert].into_iter().filter_map(|phase| {
            let names: Vec<String> = self.bulletin.in_phase(phase).into_iter().map(|entry| self.name(entry)).collect();
            (!names.is_empty()).then(|| say!(bulletin_in_phase, real, phase = phase.label(), names = some_of(names)))
        }))
    }

    /// What "after inflation" rests on.
    pub fn inflation(&self) -> String {
        let Some((cpi, last)) = &self.bulletin.cpi else { return String::new() };
        let month = calendar::long_month(*last);
        if self.bulletin.masthead.real {
            say!(bulletin_in_real_terms, cpi, month)
        } else {
            say!(bulletin_cpi, cpi, month)
        }
    }

    /// A caution for the top of a bulletin that many of its markets are missing from.
    pub fn thin_coverage(&self) -> String {
        let coverage = &self.bulletin.coverage;
        if 4 * coverage.reporting >= 3 * coverage.markets.len() {
            return String::new();
        }
        let thin = say!(bulletin_thin, reporting = count(coverage.reporting), markets = count(coverage.markets.len()));
        let regions = Some(coverage.regions.clone()).filter(|regions| (1..=MOST_NAMED).contains(&regions.len()));
        sentences([thin].into_iter().chain(regions.map(|regions| say!(bulletin_thin_regions, regions = list(regions)))))
    }

    /// The main products whose forecasts have been no better than the last price.
    pub fn without_skill(&self) -> String {
        let forecast = self.bulletin.main.iter().filter(|product| !product.outlook.is_empty());
        let weak = forecast.filter(|product| product.beats_no_change != Some(true));
        let names: Vec<String> = weak.map(|product| self.name(&product.entry)).collect();
        if names.is_empty() { String::new() } else { say!(bulletin_no_skill, names = list(names)) }
    }

    pub fn unusual(&self) -> Vec<String> {
        let unusual = self.bulletin.unusual().into_iter().take(MOST_NAMED);
        let said = |(entry, premium): (&Entry, Premium)| {
            let name = capitalised(&self.name(entry));
            say!(
                bulletin_unusual,
                name,
                price = priced(entry, price_of(entry)),
                now = numbers::change(premium.now),
                usual = numbers::change(premium.usual)
            )
        };
        unusual.map(said).collect()
    }

    /// Each basket's latest cost, at its widest.
    pub fn baskets(&self) -> Vec<String> {
        let said = |(name, costing): &(String, Costing)| {
            let months = &costing.costs.first()?.months;
            let (month, cost) = months.points().last()?;
            let price = say!(bulletin_priced, price = numbers::rounded(cost), unit = costing.items[0].1.currency);
            let price = with_remark(price.trim().into(), calendar::long_month(month));
            Some(priced_and_changed(name, price, comparisons([None, months.change(1), months.change(12), None])))
        };
        self.bulletin.baskets.iter().filter_map(said).collect()
    }

    pub fn outlook(&self, product: &Product, step: &Step) -> String {
        say!(
            bulletin_outlook,
            name = capitalised(&self.name(&product.entry)),
            price = priced(&product.entry, numbers::rounded(step.forecast)),
            month = calendar::long_month(step.period),
            low = numbers::rounded(step.low80),
            high = numbers::rounded(step.high80),
        )
    }

    pub fn coverage(&self) -> String {
        let coverage = &self.bulletin.coverage;
        let every = self.bulletin.every;
        let older = count(coverage.series - coverage.current);
        let prices = count(coverage.series);
        let mut said = vec![match &coverage.markets[..] {
            [] => say!(bulletin_covers, prices),
            [market] => say!(bulletin_covers_market, prices, market),
            markets => say!(
                bulletin_covers_markets,
                prices,
                markets = count(markets.len()),
                reporting = count(coverage.reporting),
                every
            ),
        }];
        said.push(say!(bulletin_current, current = count(coverage.current), older, every));
        said.extend((coverage.left_out > 0).then(|| say!(bulletin_left_out, count = count(coverage.left_out))));
        said.extend((coverage.unconfirmed > 0).then(|| say!(bulletin_doubts, count = count(coverage.unconfirmed))));
        let silent = &coverage.silent_regions;
        said.extend((!silent.is_empty()).then(|| say!(bulletin_silent_regions, regions = some_of(silent.clone()))));
        said.extend((!coverage.late.is_empty()).then(|| say!(bulletin_late, markets = some_of(coverage.late.clone()))));
        sentences(said)
    }
}

impl Change {
    /// "a week", "3 days"
    pub fn span(self) -> String {
        span(self.every, self.periods)
    }

    /// "up 4% on the week", or across a gap "up 4% in 3 weeks".
    fn words(self) -> String {
        let way = way(self.fraction);
        let size = size(self.fraction);
        match self.periods {
            1 => say!(bulletin_change_on, way, size, span = self.every),
            _ => say!(bulletin_change_in, way, size, span = self.span()),
        }
    }
}

/// "a week", "3 days"
pub(super) fn span(every: Every, count: usize) -> String {
    if count == 1 { say!(bulletin_one_period, every) } else { calendar::span(every, count) }
}

/// Against the week, the month and the year before, and the five-year average: those that are given.
fn comparisons([week, month, year, five_years]: [Option<f64>; 4]) -> Vec<String> {
    let on = |(change, span): (Option<f64>, &str)| {
        Some(say!(bulletin_change_on, way = way(change?), size = size(change?), span))
    };
    let average = five_years.map(|change| say!(bulletin_against_average, way = way(change), size = size(change)));
    [(week, "week"), (month, "month"), (year, "year")].into_iter().filter_map(on).chain(average).collect()
}

/// A day's quote as it was given, and any mean rounded.
pub fn price_of(entry: &Entry) -> String {
    let is_quote = entry.standing.scope == Scope::Market && entry.every == Every::Day;
    if is_quote { numbers::price(entry.quote.price) } else { numbers::rounded(entry.quote.price) }
}

/// "31 Jul 2024", "week of 22 Jul 2024" or "Jul 2024".
pub fn period_from(every: Every, first: Day) -> String {
    if every == Every::Week { say!(bulletin_week_of, first) } else { calendar::period(every, first) }
}

fn estimated(entry: &Entry) -> Option<String> {
    let [low, high] = entry.beyond_quotes?.map(numbers::rounded);
    Some(say!(bulletin_estimated, single = low == high, low, high))
}

fn priced_and_changed(name: &str, price: String, changes: Vec<String>) -> String {
    let name = capitalised(name);
    match changes.is_empty() {
        true => say!(bulletin_price, name, price),
        false => say!(bulletin_price_and_changes, name, price, changes = list(changes)),
    }
}

fn priced(entry: &Entry, price: String) -> String {
    say!(bulletin_priced, price, unit = names::unit(&entry.standing.key)).trim().into()
}

pub fn with_remark(text: String, remark: String) -> String {
    if remark.is_empty() { text } else { say!(bulletin_with_remark, text, remark) }
}

/// With commas, and no "and".
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    parts.reduce(|first, next| say!(list_next, first, next)).unwrap_or_default()
}

/// With semicolons, for parts that have commas of their own.
pub fn parted(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().reduce(|first, next| say!(bulletin_parted, first, next)).unwrap_or_default()
}

/// "A, B and C", or "A, B, C, D, E and 9 more".
pub fn some_of(mut names: Vec<String>) -> String {
    let more = if names.len() > MOST_NAMED + 1 { names.split_off(MOST_NAMED).len() } else { 0 };
    let has_commas = names.iter().any(|name| name.contains(','));
    match (more, has_commas) {
        (0, false) => list(names),
        (0, true) => parted(names),
        (_, false) => say!(bulletin_and_more, names = joined(names), count = count(more)),
        (_, true) => say!(bulletin_and_more, names = parted(names), count = count(more)),
    }
}

fn after_inflation(PhaseCount { scored, alert, crisis }: PhaseCount) -> String {
    if scored == 0 { String::new() } else { say!(bulletin_phases_real, crisis = count(crisis), alert = count(alert)) }
}
