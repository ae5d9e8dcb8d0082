//! A publisher's rows as a plain table of prices for the importer, or as indicators.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::template::{Fields, NO_FIELDS};
use super::{Failure, Publisher, Values};
use crate::catalogue::say;
use crate::market::{DOLLAR, Day, Every, Indicator, IndicatorKey, IndicatorKind, tidy};

pub enum Gathered {
    Nothing,
    /// In the file that `Records::new` was given.
    Prices,
    Indicators(Vec<Indicator>),
}

type Figures = BTreeMap<IndicatorKey, BTreeMap<Day, f64>>;

enum Sink {
    Prices(Box<csv::Writer<File>>),
    Indicators(IndicatorKind, Figures),
}

pub struct Records<'a> {
    publisher: &'a Publisher,
    /// One set for each time that a row is read.
    readings: Vec<Values>,
    sink: Sink,
    newest: Option<Day>,
}

impl Publisher {
    /// None for prices.
    pub(super) fn kind(&self, values: &Values) -> Result<Option<IndicatorKind>> {
        let gives = values.fill(&self.gives, NO_FIELDS)?;
        let kind = || {
            IndicatorKind::ALL
                .into_iter()
                .find(|kind| kind.name() == gives)
                .with_context(|| say!(pull_bad_kind, kind = gives))
        };
        (gives != "prices").then(kind).transpose()
    }

    /// The fields that go to the importer as they are.
    fn text_fields(&self) -> impl Iterator<Item = (&String, &String)> {
        self.fields.iter().filter(|(name, _)| !["date", "price", "per"].contains(&name.as_str()))
    }
}

impl<'a> Records<'a> {
    pub fn new(publisher: &'a Publisher, values: &Values, table: &Path) -> Result<Records<'a>> {
        let sink = match publisher.kind(values)? {
            Some(kind) => Sink::Indicators(kind, Figures::new()),
            None => {
                let mut table = csv::Writer::from_path(table)?;
                table.write_record(
                    ["date", "price"].into_iter().chain(publisher.text_fields().map(|(name, _)| name.as_str())),
                )?;
                Sink::Prices(Box::new(table))
            }
        };
        let readings = match &publisher.columns {
            Some(columns) => {
                values.fill(columns, NO_FIELDS)?.split(',').map(|column| values.with("column", column.trim())).collect()
            }
            None => vec![values.clone()],
        };
        Ok(Records { publisher, readings, sink, newest: None })
    }

    /// A date that is well ahead is a slip, and must not hold back the next pull.
    pub(super) fn newest(&self) -> Option<Day> {
        self.newest.map(|newest| newest.min(Day::today()))
    }

    /// `stretch` holds the days that were asked for.
    pub(super) fn add(&mut self, row: Fields, stretch: Option<(Day, Day)>) -> Result<(), Failure> {
        let publisher = self.publisher;
        for values in &self.readings {
            let text = |name: &str| {
                publisher.fields.get(name).map_or(Ok(String::new()), |template| Ok(tidy(&values.fill(template, row)?)))
            };
            let changed = |name: &str| Failure::Layout {
                field: publisher.fields.get(name).map_or(name, |field| field.trim_matches(['{', '}'])).into(),
            };
            let number = |name: &str| -> Result<Option<f64>, Failure> {
                let given = Some(text(name)?).filter(|text| !text.is_empty() && !publisher.missing.contains(text));
                given
                    .map(|text| {
                        text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| changed(name))
                    })
                    .transpose()
            };
            let day = publisher.read_date(&text("date")?).ok_or_else(|| changed("date"))?;
            if stretch.is_some_and(|(first, last)| day < first || day > last + last_slack(first, last)) {
                return Err(Failure::FilterIgnored { field: "date".into() });
            }
            let Some(price) = number("price")? else { continue };
            let price = price / number("per")?.filter(|&per| per > 0.0).unwrap_or(1.0);
            self.newest = self.newest.max(Some(day));
            match &mut self.sink {
                Sink::Prices(table) => {
                    let others = publisher.text_fields().map(|(name, _)| text(name));
                    let record = [Ok(day.to_string()), Ok(price.to_string())].into_iter().chain(others);
                    table.write_record(record.collect::<Result<Vec<_>, _>>()?).map_err(|_| Failure::Disk)?;
                }
                Sink::Indicators(kind, figures) => {
                    let every = text("every")?.parse().unwrap_or_default();
                    let key = IndicatorKey {
                        kind: *kind,
                        name: text("product")?,
                        market: text("market")?,
                        currency: text("currency")?,
                        every,
                    };
                    figures.entry(key).or_default().insert(day, price);
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Gathered> {
        Ok(match self.sink {
            _ if self.newest.is_none() => Gathered::Nothing,
            Sink::Prices(mut table) => table.flush().map(|()| Gathered::Prices)?,
            Sink::Indicators(_, mut figures) => {
                if let Some(base) = &self.publisher.rates_to {
                    figures = to_the_dollar(figures, base)?;
                    let wanted = self.readings[0].get("currency");
                    figures.retain(|key, _| {
                        wanted.is_empty()
                            || wanted.split(',').any(|code| key.currency.eq_ignore_ascii_case(code.trim()))
                    });
                    anyhow::ensure!(!figures.is_empty(), Failure::NoRows);
                }
                let stated = self.publisher.fields.contains_key("every");
                Gathered::Indicators(
                    figures.into_iter().map(|(key, figures)| indicator(key, figures, stated)).collect(),
                )
            }
        })
    }
}

/// A long stretch may end in a month whose figure is dated on its last day.
fn last_slack(first: Day, last: Day) -> i32 {
    if last - first > 62 { Every::Month.end(Every::Month.period(last)) - last } else { 0 }
}

fn indicator(mut key: IndicatorKey, figures: BTreeMap<Day, f64>, stated: bool) -> Indicator {
    let (days, values): (Vec<Day>, Vec<f64>) = figures.into_iter().unzip();
    if !stated {
        let apart = |every: Every| days.windows(2).all(|pair| every.period(pair[0]) != every.period(pair[1]));
        key.every = [Every::Month, Every::Week].into_iter().find(|&every| apart(every)).unwrap_or_default();
    }
    Indicator { key, days, values }
}

/// Rates to `base` as rates to the dollar. The dollar's own rate gives that of `base`.
fn to_the_dollar(figures: Figures, base: &str) -> Result<Figures, Failure> {
    let dollar = figures.iter().find(|(key, _)| key.currency == DOLLAR).map(|(_, rates)| rates.clone());
    let dollar = dollar.ok_or_else(|| Failure::Layout { field: DOLLAR.into() })?;
    let crossed = figures.into_iter().map(|(key, rates)| {
        let own = key.currency == DOLLAR;
        let rates =
            rates.into_iter().filter_map(|(day, rate)| Some((day, if own { 1.0 } else { rate } / dollar.get(&day)?)));
        (if own { IndicatorKey { currency: base.into(), ..key } } else { key }, rates.collect())
    });
    Ok(crossed.collect())
}
