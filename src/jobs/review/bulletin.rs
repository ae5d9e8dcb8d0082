//! Putting a bulletin together: the review's figures, the desk's own words and the outlook.

use anyhow::{Context, Result, ensure};

use super::{Warn, market_until};
use crate::analysis::outlook::Settings;
use crate::analysis::review::Today;
use crate::analysis::review::bulletin::{Bulletin, Masthead, period_of};
use crate::catalogue::say;
use crate::jobs::{Work, country, outlook};
use crate::market::{Day, Every, Market};
use crate::store::Store;

const LONGEST_COMMENT: usize = 4000;
const MONTHS_AHEAD: usize = 3;

#[derive(Default)]
pub struct Request {
    pub every: Option<Every>,
    /// The day that the review was asked for.
    pub as_of: Option<Day>,
    pub title: Option<String>,
    /// Replaces the stored comment on the period.
    pub comment: Option<String>,
}

/// A comment is a setting, so that cron's bulletin has the paragraph that the analyst wrote.
fn setting_of((every, day): (Every, Day)) -> String {
    format!("bulletin.comment.{}.{}", every.name(), every.start(every.period(day)))
}

pub fn comment(store: &Store, period: (Every, Day)) -> Result<String> {
    Ok(store.setting(&setting_of(period))?.unwrap_or_default())
}

/// Without `warn` the outlook is left out.
pub fn compose(work: &Work, today: &Today, request: Request, warn: Option<Warn>) -> Result<Bulletin> {
    let period = period_of(today, request.every).with_context(|| say!(review_nothing_to_report))?;
    let comment = match request.comment {
        Some(comment) => comment.trim().to_owned(),
        None => comment(work.store, period)?,
    };
    ensure!(comment.chars().count() <= LONGEST_COMMENT, say!(review_comment_too_long, most = LONGEST_COMMENT));
    let title = request.title.unwrap_or_else(|| say!(bulletin_title));
    let masthead = Masthead {
        title,
        simulated: work.store.simulated()?,
        real: work.lens().terms.real,
        watched: work.lens().watched,
        comment,
    };
    let mut bulletin = Bulletin::new(masthead, period, today, &*market_until(work, request.as_of)?);
    if today.chosen.len() >= work.select(None)?.len() && !work.lens().watched {
        let costed = |(name, basket)| Some((name, country::cost(work, &basket, None, request.as_of).ok()?));
        bulletin.baskets = country::baskets(work.store)?.into_iter().filter_map(costed).collect();
    }
    bulletin.cpi = cpi_of(work, &bulletin, request.as_of)?;
    if let Some(warn) = warn
        && let Err(error) = add_outlook(work, &mut bulletin, request.as_of)
    {
        warn(say!(review_outlook_left_out, error = format!("{error:#}")));
    }
    // Last, since a write leaves the jobs' results stale.
    let comment = &bulletin.masthead.comment;
    if !work.store.read_only() && *comment != self::comment(work.store, period)? {
        work.store.set_setting(&setting_of(period), Some(comment.as_str()).filter(|text| !text.is_empty()))?;
    }
    Ok(bulletin)
}

/// Read apart from the market, which has no index left once its prices are in real terms.
fn cpi_of(work: &Work, bulletin: &Bulletin, as_of: Option<Day>) -> Result<Option<(String, Day)>> {
    let all = Market { indicators: work.indicators()?.into(), ..Market::default() };
    let known = as_of.map(|day| all.until(day)).unwrap_or(all);
    let cpi = bulletin.main.first().and_then(|product| known.cpi(&product.entry.standing.key));
    Ok(cpi.and_then(|cpi| Some((cpi.key.name.clone(), *cpi.days.last()?))))
}

fn add_outlook(work: &Work, bulletin: &mut Bulletin, as_of: Option<Day>) -> Result<()> {
    let ids: Vec<_> = bulletin.main.iter().map(|product| product.entry.standing.id).collect();
    let monthly = Settings { every: Every::Month, ..outlook::settings(work.store)? };
    let mut outlooks = outlook::current(work, &ids, monthly, as_of)?;
    for product in bulletin.main.iter_mut().filter(|product| !product.entry.standing.quiet) {
        let Some(Ok(outlook)) = outlooks.remove(&product.entry.standing.id) else { continue };
        product.beats_no_change = outlook.glance().beats_no_change;
        product.outlook =
            outlook.steps.into_iter().filter(|step| step.period > bulletin.day).take(MONTHS_AHEAD).collect();
    }
    Ok(())
}
