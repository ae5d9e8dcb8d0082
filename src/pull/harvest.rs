//! All the requests of one pull: by stretch of days, by page, and split further wherever a reply would be cut short.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::publisher::{Request, Templates};
use super::reply::{Reply, Visit};
use super::template::{Fields, NO_FIELDS, matches};
use super::{Client, Failure, Key, Publisher, Records, Validators, Values, web_address};
use crate::market::{Day, Every};

/// A year of Taiwan's vegetables, market by market, is about 8,000.
const MOST_REQUESTS: usize = 50_000;

/// What earlier pulls saw, so that what has not changed is not fetched again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The date of the newest figure.
    pub newest: Option<Day>,
    /// By a digest of each request that names no dates.
    pub validators: BTreeMap<String, Validators>,
    /// Digests of each listed item with its version.
    versions: BTreeSet<String>,
}

pub struct Harvest<'a> {
    publisher: &'a Publisher,
    client: Client,
    values: Values,
    address: Url,
    first: Day,
    today: Day,
    before: &'a Seen,
    after: Seen,
    requests: usize,
    /// Told the steps done, and the steps in all.
    progress: &'a dyn Fn(usize, usize),
}

/// The days that a request asks for, both included.
type Stretch = Option<(Day, Day)>;

/// A request, with what fills its blanks.
#[derive(Clone)]
struct Asking<'a> {
    request: &'a Request,
    values: Values,
    stretch: Stretch,
    /// The row of its list that it is made for.
    listed: Fields<'a>,
}

fn digest(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

impl<'a> Harvest<'a> {
    pub fn new(
        publisher: &'a Publisher,
        values: &Values,
        key: Option<Key>,
        before: &'a Seen,
        progress: &'a dyn Fn(usize, usize),
    ) -> anyhow::Result<Harvest<'a>> {
        // The publisher's day may be ahead of this machine's.
        let today = Day::today() + 1;
        let begin = values.first_day()?.unwrap_or(today - publisher.history_days);
        Ok(Harvest {
            publisher,
            values: values.with("key", key.as_ref().map_or("", |key| &key.0)),
            client: Client::new(values.pause()?, key),
            address: values.address()?,
            first: before.newest.map_or(begin, |newest| newest.min(today) - publisher.overlap_days),
            today,
            before,
            after: Seen::default(),
            requests: 0,
            progress,
        })
    }

    /// Hands every row to `records`, and gives what the next pull should know.
    pub fn run(mut self, records: &mut Records) -> Result<Seen, Failure> {
        let publisher = self.publisher;
        for request in &publisher.requests {
            let items = match &request.list {
                Some(list) => self.listed(list, request)?,
                None => vec![Templates::new()],
            };
            let stretches = self.stretches(request);
            let steps = items.iter().flat_map(|item| stretches.iter().map(move |&stretch| (item, stretch)));
            for (done, (item, stretch)) in steps.enumerate() {
                (self.progress)(done, items.len() * stretches.len());
                let listed = |name: &str| item.get(name).cloned();
                let asking = Asking { request, values: self.values.clone(), stretch, listed: &listed };
                if !self.is_as_before(&asking)? {
                    self.whole(&asking, &mut |row| records.add(row, stretch))?;
                }
            }
        }
        Ok(Seen { newest: self.before.newest.max(records.newest()), ..self.after })
    }

    /// The rows of a list, each with the fields that its request and the publisher's fields may ask for.
    fn listed(&mut self, list: &Request, request: &Request) -> Result<Vec<Templates>, Failure> {
        let templates = [&request.url].into_iter().chain(&request.version).chain(request.query.values());
        let templates = templates.chain(request.ok.values()).chain(self.publisher.fields.values());
        let names: Vec<&str> =
            templates.flat_map(|text| text.split('{').skip(1)).filter_map(|rest| rest.split('}').next()).collect();
        let mut items = Vec::new();
        let asking = Asking { request: list, values: self.values.clone(), stretch: None, listed: NO_FIELDS };
        self.pages(&asking, false, &mut |row| {
            items.push(names.iter().filter_map(|&name| Some((name.to_owned(), row(name)?))).collect());
            Ok(())
        })?;
        if items.is_empty() { Err(Failure::NotListed) } else { Ok(items) }
    }

    fn stretches(&self, request: &Request) -> Vec<Stretch> {
        if !request.asks_for("from") {
            return vec![None];
        }
        let Some(days) = request.days.map(|days| i32::from(days.get())) else {
            // Monthly figures are dated on any day of their month.
            return vec![Some((Every::Month.start(Every::Month.period(self.first)), self.today))];
        };
        let firsts = (self.first.0..=self.today.0).step_by(days as usize).map(Day);
        firsts.map(|first| Some((first, self.today.min(first + days - 1)))).collect()
    }

    fn is_as_before(&mut self, asking: &Asking) -> Result<bool, Failure> {
        let Some(version) = &asking.request.version else { return Ok(false) };
        let version = digest(&asking.values.fill(&format!("{} {version}", asking.request.url), asking.listed)?);
        let known = self.before.versions.contains(&version);
        self.after.versions.insert(version);
        Ok(known)
    }

    /// Gives how many rows there were. A request that its publisher cuts short is halved by days, and then split.
    fn whole(&mut self, asking: &Asking, visit: Visit) -> Result<usize, Failure> {
        let request = asking.request;
        let Some(split) = &request.split else { return self.pages(asking, asking.stretch.is_none(), visit) };
        let Some(mut reply) = self.ask(asking, None, false)? else { return Ok(0) };
        let mut count = 0;
        let mut parts: BTreeSet<String> = self.publisher.known.get(&split.by).into_iter().flatten().cloned().collect();
        reply.each_row(&request.rows, &mut |row| {
            count += 1;
            parts.extend(row(&split.field));
            Ok(())
        })?;
        let total = number(&reply, &request.total)?;
        let more = request.more.as_ref().map(|path| field(&reply, path)).transpose()?;
        if more.is_none_or(|more| more != "true") && total.is_none_or(|total| count >= total) {
            return Checks::default().rows(&mut reply, asking, visit);
        }
        let smaller: Vec<Asking> = match asking.stretch {
            Some((first, last)) if first < last => {
                let middle = first + (last - first) / 2;
                [(first, middle), (middle + 1, last)]
                    .map(|half| Asking { stretch: Some(half), ..asking.clone() })
                    .into()
            }
            _ if asking.values.get(&split.by).is_empty() => parts
                .iter()
                .map(|part| Asking { values: asking.values.with(&split.by, part), ..asking.clone() })
                .collect(),
            _ => return Err(Failure::MissingRows),
        };
        let found = smaller.iter().map(|part| self.whole(part, visit)).sum::<Result<usize, _>>()?;
        if found < total.unwrap_or(count) { Err(Failure::MissingRows) } else { Ok(found) }
    }

    fn pages(&mut self, asking: &Asking, conditional: bool, visit: Visit) -> Result<usize, Failure> {
        let request = asking.request;
        let paged = request.asks_for("page");
        let conditional = conditional && !paged && request.next.is_none();
        let mut checks = Checks::default();
        let mut next = None;
        let mut count = 0;
        for page in 1.. {
            let asking = Asking { values: asking.values.with("page", page), ..asking.clone() };
            let Some(mut reply) = self.ask(&asking, next.take(), conditional)? else { break };
            let rows = checks.rows(&mut reply, &asking, visit)?;
            count += rows;
            next = request.next.as_ref().and_then(|path| reply.field(path)).filter(|link| !link.is_empty());
            let short = number(&reply, &request.total)?.is_some_and(|total| count < total);
            let more = short || next.is_some() || number(&reply, &request.pages)?.is_some_and(|pages| page < pages);
            if rows == 0 && (more || page > 1) || more && !paged && next.is_none() {
                return Err(Failure::MissingRows);
            }
            if !more {
                break;
            }
        }
        Ok(count)
    }

    /// None if the publisher says that nothing has changed.
    fn ask(&mut self, asking: &Asking, link: Option<String>, conditional: bool) -> Result<Option<Reply>, Failure> {
        self.requests += 1;
        if self.requests > MOST_REQUESTS {
            return Err(Failure::TooManyRequests { most: MOST_REQUESTS });
        }
        let request = asking.request;
        let values = match asking.stretch {
            Some((from, to)) => {
                asking.values.with("from", self.publisher.write_date(from)).with("to", self.publisher.write_date(to))
            }
            None => asking.values.clone(),
        };
        let given = |templates: &Templates| -> Result<Vec<(String, String)>, Failure> {
            let filled =
                templates.iter().map(|(name, template)| Ok((name.clone(), values.fill(template, asking.listed)?)));
            filled.filter(|pair| !matches!(pair, Ok((_, value)) if value.is_empty())).collect()
        };
        let query = if link.is_some() { Vec::new() } else { given(&request.query)? };
        let path = link.map_or_else(|| values.fill(&request.url, asking.listed), Ok)?;
        let joined = format!("{}{path}", self.address.as_str().trim_end_matches('/'));
        let mut url = web_address(if path.starts_with('/') { &joined } else { &path }).ok_or(Failure::Redirected)?;
        let strays = url.origin() != self.address.origin() && request.asks_for("key");
        if strays || (self.address.scheme() == "https" && url.scheme() != "https" && url.host() != self.address.host())
        {
            return Err(Failure::Redirected);
        }
        if url.host() == self.address.host() && self.address.scheme() == "https" {
            // Servers behind a proxy often give their own links as http.
            let _ = url.set_scheme("https");
        }
        let name = digest(url.as_str());
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let known = self.before.validators.get(&name).filter(|_| conditional).cloned().unwrap_or_default();
        let fetched = self.client.fetch(&url, &given(&request.form)?, &known)?;
        if conditional {
            self.after.validators.insert(name, fetched.as_ref().map_or(known, |(_, validators)| validators.clone()));
        }
        let Some((body, _)) = fetched else { return Ok(None) };
        let reply = Reply::open(body, request)?;
        for (path, wanted) in &request.ok {
            let wanted = values.fill(wanted, asking.listed)?;
            if !reply.field(path).is_some_and(|found| matches(&found, &wanted)) {
                return Err(Failure::Refused { field: path.clone() });
            }
        }
        Ok(Some(reply))
    }
}

fn field(reply: &Reply, path: &str) -> Result<String, Failure> {
    reply.field(path).ok_or_else(|| Failure::Layout { field: path.into() })
}

fn number(reply: &Reply, path: &Option<String>) -> Result<Option<usize>, Failure> {
    path.as_ref()
        .map(|path| field(reply, path)?.parse().map_err(|_| Failure::Layout { field: path.clone() }))
        .transpose()
}

/// What must hold across the pages of one request.
#[derive(Default)]
struct Checks {
    one: Option<String>,
    ids: BTreeSet<String>,
}

impl Checks {
    /// Visits the rows that are wanted, and gives the number of all.
    fn rows(&mut self, reply: &mut Reply, asking: &Asking, visit: Visit) -> Result<usize, Failure> {
        let Asking { request, values, listed, .. } = asking;
        let patterns = |templates: &'_ Templates| -> Result<Vec<(String, String)>, Failure> {
            let filled = templates.iter().map(|(field, pattern)| Ok((field.clone(), values.fill(pattern, listed)?)));
            filled.filter(|pair| !matches!(pair, Ok((_, pattern)) if pattern.trim_matches('*').is_empty())).collect()
        };
        let [keep, skip, expect] = [patterns(&request.keep)?, patterns(&request.skip)?, patterns(&request.expect)?];
        let mut count = 0;
        reply.each_row(&request.rows, &mut |own| {
            count += 1;
            let row: Fields = &|name| own(name).or_else(|| listed(name));
            let holds = |(field, pattern): &&(String, String)| row(field).is_some_and(|text| matches(&text, pattern));
            if skip.iter().any(|rule| holds(&rule)) || !keep.iter().all(|rule| holds(&rule)) {
                return Ok(());
            }
            if let Some((field, _)) = expect.iter().find(|rule| !holds(rule)) {
                let field = field.clone();
                return Err(if row(&field).is_some() {
                    Failure::FilterIgnored { field }
                } else {
                    Failure::Layout { field }
                });
            }
            self.row(row, asking)?;
            visit(row)
        })?;
        Ok(count)
    }

    fn row(&mut self, row: Fields, Asking { request, values, .. }: &Asking) -> Result<(), Failure> {
        if let Some(template) = &request.one {
            let found = values.fill(template, row)?;
            if *self.one.get_or_insert_with(|| found.clone()) != found {
                return Err(Failure::FilterIgnored { field: template.trim_matches(['{', '}']).into() });
            }
        }
        // A row that comes twice means that the pages shifted, and that another was lost.
        let id = request.id.as_ref().map(|template| values.fill(template, row)).transpose()?;
        if id.is_none_or(|id| self.ids.insert(id)) { Ok(()) } else { Err(Failure::MissingRows) }
    }
}
