//! The review's jobs.

use super::Job;
use super::settings::Setting;

pub const PRICES_JOB: Job = Job { name: "Today", version: 1, run: |_| Ok(()) };

pub const JOB: Job = Job { name: "Review", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
