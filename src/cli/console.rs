//! Opening the console, on the user's store or on the demo's.

use std::path::PathBuf;

use anyhow::Result;

use super::output::say;
use crate::store::Store;
use crate::tui::theme::Looks;
use crate::{config, demo, tui};

#[derive(clap::Args)]
pub struct Args {
    /// Import the files that arrive in this folder while the console is open
    #[arg(long, value_name = "DIR")]
    watch: Option<PathBuf>,
    #[command(flatten)]
    looks: Looks,
}

#[derive(clap::Args)]
pub struct DemoArgs {
    /// Only fill the store and print its path, to try commands on with --db
    #[arg(long)]
    prepare: bool,
    #[command(flatten)]
    console: Args,
}

pub fn run(store: &Store, args: Args) -> Result<()> {
    tui::run(store, &args.looks, args.watch)
}

/// `CROPDESK_DB` names the desk's real store, so only --db moves the demo.
pub fn demo(db: Option<PathBuf>, args: DemoArgs) -> Result<()> {
    let store = Store::open(&db.map_or_else(|| config::data_file("demo.db"), Ok)?)?;
    demo::prepare(&store)?;
    if args.prepare { say(store.path().display()) } else { run(&store, args.console) }
}
