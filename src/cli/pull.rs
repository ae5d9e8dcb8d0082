//! `pull`, and the desk's list of sources.

use anyhow::{Result, ensure};

use super::output::{Output, Usage, note, say};
use crate::catalogue::say;
use crate::import::Options;
use crate::jobs::Work;
use crate::jobs::import::Kind;
use crate::jobs::pull::{self, Manner, Origin, tables};
use crate::market::IndicatorKind;
use crate::store::{Ahead, IntakeRules};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The sources to pull [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Fetch the whole history again, and accept a file's new layout
    #[arg(long)]
    afresh: bool,
    /// The publisher has corrected stored prices, however many
    #[arg(long)]
    correct: bool,
    /// Keep or skip the rows that are dated well ahead of today
    #[arg(long, value_name = "HOW")]
    ahead: Option<Ahead>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add a source: a publisher by name, or the address of any file that `import` can read
    Add(Box<AddArgs>),
    /// List the sources, with their last success and next run
    List(Output),
    /// Remove a source; what it brought stays
    Remove { name: String },
    /// List the publishers, with what each takes and its terms
    Publishers(Output),
}

#[derive(clap::Args)]
struct AddArgs {
    /// What the desk will call it
    name: String,
    #[arg(value_name = "URL|PUBLISHER")]
    what: String,
    /// What a publisher takes, such as country=KEN or from=2020-01-01
    #[arg(value_name = "KEY=VALUE")]
    values: Vec<String>,
    /// Hours between pulls [default: the publisher's, or 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=8784))]
    hours: Option<u32>,
    /// What an address holds: prices, posts, cpi, rate, weather or other [default: prices]
    #[arg(long, value_parser = kind)]
    kind: Option<(Kind, Option<IndicatorKind>)>,
    /// Read an address with the answers that `import --save` kept under this name
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    options: Options,
}

fn kind(text: &str) -> Result<(Kind, Option<IndicatorKind>), String> {
    let plain = [Kind::Prices, Kind::Posts].map(|kind| (kind.name(), (kind, None)));
    let indicators = IndicatorKind::ALL.map(|kind| (kind.name(), (Kind::Indicators, Some(kind))));
    let found = plain.into_iter().chain(indicators).find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|(_, kind)| kind).ok_or_else(|| say!(pull_bad_kind, kind = text))
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    match args.command {
        Some(Command::Add(args)) => add(*args, work),
        Some(Command::List(output)) => {
            let table = tables::sources(work.store, output.for_reading())?;
            if table.rows.is_empty() {
                note(say!(pull_no_sources));
            }
            output.table(&table)
        }
        Some(Command::Remove { name }) => say(pull::remove(work.store, &name)?),
        Some(Command::Publishers(output)) if output.for_reading() => say(tables::publishers_in_words()?),
        Some(Command::Publishers(output)) => output.table(&tables::publishers()?),
        None => {
            let rules = IntakeRules { correct: args.correct, ahead: args.ahead, ..IntakeRules::default() };
            fetch(&args.names, Manner { afresh: args.afresh, rules }, work)
        }
    }
}

fn add(AddArgs { name, what, values, hours, kind, source, options }: AddArgs, work: &Work) -> Result<()> {
    let origin = match Origin::parse(&what, &values)? {
        Origin::Address { url, .. } => {
            let (kind, indicator) = kind.unzip();
            Origin::Address { url, kind, indicator: indicator.flatten(), options: Box::new(options), answers: source }
        }
        _ if kind.is_some() || source.is_some() || options != Options::default() => {
            return Err(Usage(say!(pull_flags_with_publisher)).into());
        }
        publisher => publisher,
    };
    say(pull::add(work.store, &name, origin, hours)?.join("\n"))?;
    say(say!(pull_next_step))
}

/// One source's failure does not stop the rest.
fn fetch(names: &[String], manner: Manner, work: &Work) -> Result<()> {
    let named = names.iter().map(|name| pull::named(work.store, name));
    let sources = if names.is_empty() { pull::all(work.store)? } else { named.collect::<Result<_>>()? };
    ensure!(!sources.is_empty(), say!(pull_no_sources));
    let mut failed = 0usize;
    for source in &sources {
        match pull::pull(work, source, manner) {
            Ok(pulled) => {
                let sentence = pulled.sentence.unwrap_or_else(|| say!(pull_nothing_new));
                say(say!(pull_brought, name = source.name, sentence))?;
                pulled.notes.iter().for_each(note);
            }
            Err(error) => {
                failed += 1;
                note(format!("{}: {error:#}", say!(pull_failed, name = source.name)));
            }
        }
    }
    ensure!(failed == 0, say!(pull_some_failed, failed, count = sources.len()));
    Ok(())
}
