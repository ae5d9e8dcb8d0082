//! Pulled sources that keep failing or have gone stale, as alerts.

use anyhow::Result;
use chrono::{DateTime, Local};

use crate::analysis::review::{Alert, Finding};
use crate::jobs::pull::{Trouble, troubles};
use crate::market::{Day, Every};
use crate::store::Store;

/// They go by the clock, so they are found on each reading and never stored.
pub(super) fn alerts(store: &Store) -> Result<Vec<Alert>> {
    let today = Day::today();
    let alert = |(name, trouble): (String, Trouble)| match trouble {
        Trouble::Failing { times, failure, succeeded } => {
            let succeeded = succeeded.and_then(|time| DateTime::from_timestamp(time, 0));
            let began = succeeded.map_or(Day::default(), |time| time.with_timezone(&Local).date_naive().into());
            let finding = Finding::SourceFailing { times, failure: failure.to_string() };
            Alert { began, ..Alert::new(finding, &format!("{name} failing"), &name, Vec::new(), Every::Day, today) }
        }
        Trouble::Stale { newest } => {
            Alert::new(Finding::SourceStale, &format!("{name} stale"), &name, Vec::new(), Every::Day, newest)
        }
    };
    Ok(troubles(store, today)?.into_iter().map(alert).collect())
}
