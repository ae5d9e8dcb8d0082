//! A publisher as data: what to ask, how to tell that the reply is whole, and which field is which.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use chrono::NaiveDate;
use serde::Deserialize;

use super::template::NO_FIELDS;
use super::{Values, web_address};
use crate::catalogue::{list, say};
use crate::config;
use crate::market::Day;

/// What any source of a publisher may be given, beside that publisher's own values.
const COMMON: [&str; 3] = ["from", "address", "pause"];
const LONGEST_PAUSE: f64 = 600.0;

/// Templates by name.
pub(super) type Templates = BTreeMap<String, String>;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Publisher {
    pub title: String,
    pub terms: String,
    pub address: String,
    /// "prices", or a kind of indicator.
    pub(super) gives: String,
    /// Whether it wants `{$key}`.
    pub key: bool,
    pub needs: Vec<String>,
    /// Further values, with their defaults.
    pub takes: Templates,
    pub hours: u32,
    /// Its newest figure is seldom older than this.
    pub stale_days: i32,
    /// Seconds between requests.
    pause: f64,
    pub(super) history_days: i32,
    pub(super) overlap_days: i32,
    dates: String,
    /// Where rows write their dates otherwise than requests do.
    row_dates: Option<String>,
    /// The year 0 of its calendar.
    years_from: i32,
    pub(super) missing: Vec<String>,
    /// Names with commas between. Each row is read once for each, as `{$column}`.
    pub(super) columns: Option<String>,
    /// The currency that its rates are to, if that is not the dollar.
    pub(super) rates_to: Option<String>,
    /// The values that a request may be split by.
    pub(super) known: BTreeMap<String, Vec<String>>,
    #[serde(rename = "request")]
    pub(super) requests: Vec<Request>,
    pub(super) fields: Templates,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    #[default]
    Json,
    Csv,
}

/// docs/pull.md says what each part means.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Request {
    pub url: String,
    pub query: Templates,
    pub form: Templates,
    pub list: Option<Box<Request>>,
    pub version: Option<String>,
    pub days: Option<std::num::NonZeroU16>,
    pub format: Format,
    pub after: Option<String>,
    pub rows: String,
    pub ok: Templates,
    pub keep: Templates,
    pub skip: Templates,
    pub expect: Templates,
    pub one: Option<String>,
    pub id: Option<String>,
    pub total: Option<String>,
    pub pages: Option<String>,
    pub next: Option<String>,
    pub more: Option<String>,
    pub split: Option<Split>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Split {
    pub by: String,
    pub field: String,
}

impl Default for Publisher {
    fn default() -> Publisher {
        Publisher {
            title: String::new(),
            terms: String::new(),
            address: String::new(),
            gives: "prices".into(),
            key: false,
            needs: Vec::new(),
            takes: Templates::new(),
            hours: 24,
            stale_days: 60,
            pause: 1.0,
            history_days: 366,
            overlap_days: 7,
            dates: "%Y-%m-%d".into(),
            row_dates: None,
            years_from: 0,
            missing: Vec::new(),
            columns: None,
            rates_to: None,
            known: BTreeMap::new(),
            requests: Vec::new(),
            fields: Templates::new(),
        }
    }
}

impl Request {
    pub fn asks_for(&self, value: &str) -> bool {
        let blank = format!("{{${value}}}");
        self.query.values().chain(self.form.values()).chain([&self.url]).any(|template| template.contains(&blank))
    }
}

impl Publisher {
    /// The built-in ones and the user's own, by name.
    pub fn all() -> Result<BTreeMap<String, Publisher>> {
        let mut all: BTreeMap<String, Publisher> = toml::from_str(include_str!("../../data/publishers.toml"))?;
        for (name, publisher) in &mut all {
            publisher.title = say!(pull_title, name, title = publisher.title);
        }
        all.extend(config::user_toml::<BTreeMap<_, _>>("publishers.toml")?.unwrap_or_default());
        Ok(all)
    }

    /// What a user gave, checked and with the defaults.
    pub fn values(&self, given: &BTreeMap<String, String>) -> Result<Values> {
        let mut values = Values(given.clone());
        for name in given.keys() {
            let known = self.needs.iter().chain(self.takes.keys()).map(String::as_str).chain(COMMON);
            let of_country = name.starts_with("country.");
            ensure!(
                of_country || known.clone().any(|known| known == name),
                say!(pull_unknown_value, name, known = list(known))
            );
        }
        for name in &self.needs {
            ensure!(!values.get(name).is_empty(), say!(pull_needs_value, name));
        }
        ensure!(
            !given.contains_key("country") || values.add_country(),
            say!(pull_unknown_country, country = values.get("country"))
        );
        let asked = self.requests.iter().flat_map(|request| [Some(request), request.list.as_deref()]).flatten();
        for name in ["country.iso2", "country.slug"].into_iter().filter(|name| values.get(name).is_empty()) {
            ensure!(!asked.clone().any(|request| request.asks_for(name)), say!(pull_needs_value, name));
        }
        let defaults = [("address", self.address.clone()), ("pause", self.pause.to_string())];
        for (name, default) in self.takes.iter().map(|(name, default)| (name.as_str(), default.clone())).chain(defaults)
        {
            let default = values.fill(&default, NO_FIELDS)?;
            values.0.entry(name.into()).or_insert(default);
        }
        values.address().and(values.pause()).and(values.first_day())?;
        self.kind(&values)?;
        Ok(values)
    }

    pub(super) fn write_date(&self, day: Day) -> String {
        let format = self.dates.replace("%Y", &(day.year() - self.years_from).to_string());
        let mut text = String::new();
        // A user's format may be wrong, and the publisher will then say so.
        let _ = day.date().format(&format).write_to(&mut text);
        text
    }

    /// A time of day after the date is passed over, and a month is its first day.
    pub(super) fn read_date(&self, text: &str) -> Option<Day> {
        let format = self.row_dates.as_ref().unwrap_or(&self.dates);
        let mut text = text.trim().to_owned();
        if self.years_from != 0 {
            let (year, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
            text = format!("{}{rest}", year.parse::<i32>().ok()?.checked_add(self.years_from)?);
        }
        let whole = NaiveDate::parse_and_remainder(&text, format).map(|(date, _)| date);
        let month = || NaiveDate::parse_from_str(&format!("{text} 1"), &format!("{format} %d"));
        whole.or_else(|_| month()).ok().map(Day::from)
    }
}

impl Values {
    pub fn address(&self) -> Result<url::Url> {
        web_address(self.get("address"))
            .filter(|address| !super::holds_a_secret(address))
            .with_context(|| say!(pull_bad_address))
    }

    pub fn pause(&self) -> Result<std::time::Duration> {
        let seconds = self.get("pause").parse().ok().filter(|seconds| (0.0..=LONGEST_PAUSE).contains(seconds));
        seconds.map(std::time::Duration::from_secs_f64).with_context(|| say!(pull_bad_pause))
    }

    /// Where the user wants the history to begin.
    pub(super) fn first_day(&self) -> Result<Option<Day>> {
        self.0.get("from").map(|text| text.parse().ok().with_context(|| say!(pull_bad_from))).transpose()
    }
}
