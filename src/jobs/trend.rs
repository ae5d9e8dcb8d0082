//! The trend job.

use super::Job;
use super::settings::Setting;

pub const JOB: Job = Job { name: "Trend", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
