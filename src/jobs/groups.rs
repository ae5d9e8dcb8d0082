//! The groups job.

use super::Job;
use super::settings::Setting;

pub const JOB: Job = Job { name: "Groups", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
