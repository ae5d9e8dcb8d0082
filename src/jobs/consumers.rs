//! The consumers job.

use super::Job;
use super::settings::Setting;

pub const JOB: Job = Job { name: "Consumers", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
