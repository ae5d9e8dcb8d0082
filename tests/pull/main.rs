//! Pulling, against servers of the tests' own on loopback. No test names a publisher's real host.

#[path = "../support/mod.rs"]
mod support;

mod addresses;
mod publishers;
mod recordings;
mod secrets;
mod server;
