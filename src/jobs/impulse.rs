//! The impulse job.

use super::Job;
use super::settings::Setting;

pub const JOB: Job = Job { name: "Impulse", version: 1, run: |_| Ok(()) };

pub const SETTINGS: &[Setting] = &[];
