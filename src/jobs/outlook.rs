//! The outlook job.

use super::Job;
use super::settings::Setting;

pub const JOB: Job = Job { name: "Outlook", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
