//! The list of background jobs, and the order that they run in.

use anyhow::Result;

use super::{Job, JobState, consumers, gateway, groups, impulse, outlook, review, sentiment, trend};
use crate::store::Store;

/// The most urgent first. Today opens the console, so its prices wait for no model; the calls are what a new quote
/// changes most.
const BY_URGENCY: &[&Job] = &[
    &gateway::JOB,
    &review::PRICES_JOB,
    &trend::JOB,
    &outlook::JOB,
    &groups::JOB,
    &sentiment::JOB,
    &impulse::JOB,
    &consumers::JOB,
    &review::JOB,
];

/// By urgency, but each after those that it needs.
pub fn all_jobs() -> Vec<&'static Job> {
    fn add(jobs: &[&'static Job], order: &mut Vec<&'static Job>) {
        for job in jobs {
            if !order.contains(job) {
                add(job.needs, order);
                order.push(job);
            }
        }
    }
    let mut order = Vec::new();
    add(BY_URGENCY, &mut order);
    order
}

pub fn job_states(store: &Store) -> Result<Vec<(&'static Job, JobState)>> {
    all_jobs().into_iter().map(|job| Ok((job, job.state(store)?))).collect()
}
