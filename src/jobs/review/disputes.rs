//! Corrections and conflicts, from the store's own record, as alerts.

use anyhow::Result;
use foldhash::HashMap;

use crate::analysis::review::{Alert, Kind};
use crate::export::prices::exact_price;
use crate::jobs::ledger::local_time;
use crate::market::words::counted;
use crate::market::{Day, Market, Series, SeriesId};
use crate::store::review::{Claim, Conflict, Correction, TYPED};
use crate::store::{Batch, Entry, Store};

/// A batch that corrects more series than this is one alert.
const MOST_LISTED: usize = 3;

type Names<'a> = HashMap<SeriesId, &'a Series>;

/// Those whose batches were made by the end of `made_by`, or all.
pub(super) fn alerts(store: &Store, market: &Market, made_by: Option<Day>) -> Result<Vec<Alert>> {
    let names: Names = market.iter().map(|series| (series.id, series)).collect();
    let known = |batch: &Batch| made_by.is_none_or(|day| batch.time.div_euclid(86_400) <= day.0.into());
    let (mut conflicts, mut alerts) = (store.conflicts()?, Vec::new());
    conflicts.retain(|conflict| known(&conflict.claims[0].batch));
    let disputed: foldhash::HashSet<_> = conflicts.iter().map(|conflict| (conflict.series, conflict.day)).collect();
    for mut correction in store.corrections()?.into_iter().filter(|correction| known(&correction.batch)) {
        correction.entries.retain(|&id, entries| {
            entries.retain(|entry| !disputed.contains(&(id, entry.day)));
            !entries.is_empty() && names.contains_key(&id)
        });
        alerts.extend(corrected(&correction, &names));
    }
    alerts.extend(conflicts.iter().filter_map(|conflict| Some(in_conflict(conflict, names.get(&conflict.series)?))));
    Ok(alerts)
}

fn price(price: Option<f64>) -> String {
    price.map_or("no price".into(), |price| exact_price(price).shown().into())
}

fn writer(batch: &Batch) -> String {
    format!("{} ({}, {})", batch.user, batch.source, local_time(batch.time))
}

fn in_conflict(conflict: &Conflict, series: &Series) -> Alert {
    let Conflict { day, claims, .. } = conflict;
    let topic = format!("{} {day} {:x}", series.id, claims[0].batch.uid);
    let each = |say: fn(&Claim) -> String, joint: &str| claims.iter().map(say).collect::<Vec<_>>().join(joint);
    let headline = format!("offices differ: {}", each(|claim| price(claim.price()), " or "));
    let values = each(|claim| format!("{} by {}", price(claim.price()), writer(&claim.batch)), "; ");
    let detail = format!("For {}: {values}. The first stands until one is chosen.", series.key.every.label(*day));
    Alert::new(Kind::Conflict, &topic, &series.name, vec![series.id], *day).saying(headline, detail)
}

fn corrected(Correction { batch, received, entries }: &Correction, names: &Names) -> Vec<Alert> {
    let alert = |topic: String, name: &str, series: Vec<SeriesId>, entries: &[Entry]| {
        let after = |entry: &Entry| entry.quote.map(|quote| quote.price);
        let size = |entry: &Entry| after(entry).zip(entry.replaces).map_or(1.0, |(new, old)| (new / old).ln().abs());
        let largest = entries.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        let change = format!("{} to {}", price(largest.replaces), price(after(largest)));
        let (when, by) = (largest.day.format("%-d %b %Y"), writer(batch));
        let (headline, detail) = match entries.len() {
            1 => (format!("corrected: {change}"), format!("The price of {when} went from {change}, by {by}.")),
            count => (
                format!("{} corrected", counted(count, "price")),
                format!("By {by}, as batch {}. The largest: {when}, from {change}.", batch.id),
            ),
        };
        let by = (!received && batch.source == TYPED).then(|| batch.user.clone());
        let alert = Alert::new(Kind::Correction, &format!("{:x} {topic}", batch.uid), name, series, largest.day);
        Some(Alert { by, size: size(largest), ..alert }.saying(headline, detail))
    };
    if entries.len() > MOST_LISTED {
        let all: Vec<Entry> = entries.values().flatten().copied().collect();
        let name = counted(entries.len(), "series");
        return alert("all".into(), &name, entries.keys().copied().collect(), &all).into_iter().collect();
    }
    entries.iter().filter_map(|(id, entries)| alert(id.to_string(), &names[id].name, vec![*id], entries)).collect()
}
