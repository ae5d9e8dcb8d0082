//! Corrections and conflicts, from the store's own record, as alerts.

use anyhow::Result;
use foldhash::HashMap;

use crate::analysis::review::{Alert, Finding, Version};
use crate::market::{Day, Market, Series, SeriesId};
use crate::store::review::{Conflict, Correction, Republished, TYPED};
use crate::store::{Batch, Entry, Store};

/// A batch that corrects more series than this is one alert.
const MOST_LISTED: usize = 3;

type Names<'a> = HashMap<SeriesId, &'a Series>;

/// Those whose batches were made by the end of `made_by`, or all.
pub(super) fn alerts(store: &Store, market: &Market, made_by: Option<Day>) -> Result<Vec<Alert>> {
    let names: Names = market.iter().map(|series| (series.id, series)).collect();
    let known = |batch: &Batch| made_by.is_none_or(|day| Day::at(batch.time) <= day);
    let mut alerts = Vec::new();
    let mut conflicts = store.conflicts()?;
    conflicts.retain(|conflict| known(&conflict.claims[0].batch));
    let disputed: foldhash::HashSet<_> = conflicts.iter().map(|conflict| (conflict.series, conflict.day)).collect();
    for mut correction in store.corrections()?.into_iter().filter(|correction| known(&correction.batch)) {
        correction.entries.retain(|&id, entries| {
            entries.retain(|entry| !disputed.contains(&(id, entry.day)));
            !entries.is_empty() && names.contains_key(&id)
        });
        alerts.extend(corrected(&correction, &names));
        for news in correction.republished.iter().filter(|news| !disputed.contains(&(news.series, news.published.day)))
        {
            alerts.extend(names.get(&news.series).map(|series| republished(news, &correction.batch, series)));
        }
    }
    alerts.extend(conflicts.iter().filter_map(|conflict| Some(in_conflict(conflict, names.get(&conflict.series)?))));
    Ok(alerts)
}

fn version(price: Option<f64>, batch: &Batch) -> Version {
    Version { price, user: batch.user.clone(), source: batch.source.clone(), time: batch.time }
}

fn in_conflict(Conflict { day, claims, .. }: &Conflict, series: &Series) -> Alert {
    let topic = format!("{} {day} {:x}", series.id, claims[0].batch.uid);
    let versions = claims.iter().map(|claim| version(claim.price(), &claim.batch)).collect();
    Alert::new(Finding::Conflict { versions }, &topic, &series.name, vec![series.id], series.key.every, *day)
}

fn republished(Republished { published, fixed, .. }: &Republished, batch: &Batch, series: &Series) -> Alert {
    let topic = format!("{} {} {:x}", series.id, published.day, batch.uid);
    let finding = Finding::Republished {
        fixed: version(fixed.price(), &fixed.batch),
        published: version(published.price(), batch),
    };
    Alert::new(finding, &topic, &series.name, vec![series.id], series.key.every, published.day)
}

fn corrected(Correction { batch, received, entries, .. }: &Correction, names: &Names) -> Vec<Alert> {
    let alert = |topic: String, name: &str, series: Vec<SeriesId>, entries: &[Entry]| {
        let size = |entry: &Entry| entry.price().zip(entry.replaces).map_or(1.0, |(new, old)| (new / old).ln().abs());
        let largest = entries.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        let after = version(largest.price(), batch);
        let finding = Finding::Correction { count: entries.len(), before: largest.replaces, after, batch: batch.id };
        let every = names[&series[0]].key.every;
        let by = (!received && batch.source == TYPED).then(|| batch.user.clone());
        let alert = Alert::new(finding, &format!("{:x} {topic}", batch.uid), name, series, every, largest.day);
        Some(Alert { by, size: size(largest), ..alert })
    };
    if entries.len() > MOST_LISTED {
        let all: Vec<Entry> = entries.values().flatten().copied().collect();
        return alert("all".into(), "", entries.keys().copied().collect(), &all).into_iter().collect();
    }
    entries.iter().filter_map(|(id, entries)| alert(id.to_string(), &names[id].name, vec![*id], entries)).collect()
}
