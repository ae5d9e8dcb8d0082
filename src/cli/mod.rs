//! The commands. One definition of each gives its help, the man page and shell completions.

mod console;
mod consumers;
mod country;
mod edits;
mod exchange;
mod groups;
mod help;
mod import;
mod impulse;
mod language;
mod leaders;
mod lens;
mod log;
mod outlook;
mod output;
mod pull;
mod quotes;
mod review;
mod sentiment;
mod trend;
mod upkeep;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::analysis::Progress;
use crate::catalogue::Language;
use crate::config;
use crate::jobs::Work;
use crate::store::Store;
use output::{Output, note, with_progress_bar};

/// Farm produce prices in a terminal. With no command, opens the console.
#[derive(Parser)]
#[command(name = "cropdesk", version, max_term_width = 100)]
pub struct Cli {
    /// The store [default: $CROPDESK_DB, or cropdesk.db in your data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The language; es and fr are for bulletins [default: $CROPDESK_LANG, or your locale's]
    #[arg(long, global = true)]
    lang: Option<Language>,
    #[command(flatten)]
    console: console::Args,
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(skip)]
    viewing: lens::Viewing,
    #[arg(skip)]
    dry_run: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the console on a simulated market, in a store of its own
    Demo(console::DemoArgs),
    #[command(flatten)]
    OnStore(Box<StoreCommand>),
    /// List the console's actions and their keys
    Keys(Output),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
    /// Write the man pages to a folder
    Man { folder: PathBuf },
}

#[derive(Subcommand)]
enum StoreCommand {
    #[command(flatten)]
    Import(import::Command),
    /// Fetch what is new from the desk's sources, or add one
    Pull(pull::Args),
    #[command(flatten)]
    Quotes(quotes::Command),
    #[command(flatten)]
    Edits(edits::Command),
    #[command(flatten)]
    Review(review::Command),
    #[command(flatten)]
    Country(country::Command),
    /// Say whether each price is likely to rise or fall in the next weeks
    Trend(trend::Args),
    /// List the weather, CPI, rates and other figures in the store
    Indicators(trend::IndicatorsArgs),
    /// Forecast mean prices for the months or weeks ahead, with bands
    Outlook(outlook::Args),
    /// Replay a forecast over the past, beside simple baselines
    #[command(subcommand)]
    Backtest(Backtest),
    /// Read bullishness and attention from posts
    Sentiment(sentiment::Args),
    /// Show how a price has responded to sentiment, or to other prices
    Impulse(impulse::Args),
    /// Group the series whose prices behave alike
    Groups(groups::Args),
    /// Find which market leads a product's price, and how fast the others follow
    Leaders(leaders::Args),
    /// Find the segments in a table of consumers
    Consumers(consumers::Args),
    #[command(flatten)]
    Exchange(exchange::Command),
    #[command(flatten)]
    Upkeep(upkeep::Command),
}

#[derive(Subcommand)]
enum Backtest {
    /// Score trend calls
    Trend(trend::BacktestArgs),
    /// Score price outlooks
    Outlook(outlook::BacktestArgs),
}

impl StoreCommand {
    fn run(self, work: &Work) -> Result<()> {
        match self {
            StoreCommand::Import(command) => import::run(command, work),
            StoreCommand::Edits(command) => edits::run(command, work),
            StoreCommand::Pull(args) => pull::run(args, work),
            StoreCommand::Review(command) => review::run(command, work),
            StoreCommand::Country(command) => country::run(command, work),
            StoreCommand::Quotes(command) => quotes::run(command, work),
            StoreCommand::Trend(args) => trend::run(args, work),
            StoreCommand::Indicators(args) => trend::indicators(args, work),
            StoreCommand::Outlook(args) => outlook::run(args, work),
            StoreCommand::Backtest(Backtest::Trend(args)) => trend::backtest(args, work),
            StoreCommand::Backtest(Backtest::Outlook(args)) => outlook::backtest(args, work),
            StoreCommand::Sentiment(args) => sentiment::run(args, work),
            StoreCommand::Impulse(args) => impulse::run(args, work),
            StoreCommand::Groups(args) => groups::run(args, work),
            StoreCommand::Leaders(args) => leaders::run(args, work),
            StoreCommand::Consumers(args) => consumers::run(args, work),
            StoreCommand::Exchange(command) => exchange::run(command, work),
            StoreCommand::Upkeep(command) => upkeep::run(command, work),
        }
    }
}

impl Cli {
    /// With the flags that several commands share.
    pub fn definition() -> clap::Command {
        lens::add_flags(Cli::command())
    }

    /// Chooses the language too. Help and wrong usage end the process.
    fn read() -> Result<Cli> {
        let matches = Cli::definition().try_get_matches();
        language::choose(matches.as_ref().ok())?;
        let matches = matches.map_err(|error| help::explain(Cli::definition(), error))?;
        Ok(Cli { viewing: lens::read(&matches), dry_run: is_dry_run(&matches), ..Cli::from_arg_matches(&matches)? })
    }

    fn run(self) -> Result<()> {
        let path = || {
            let named =
                self.db.clone().or(std::env::var_os("CROPDESK_DB").filter(|path| !path.is_empty()).map(PathBuf::from));
            named.map_or_else(|| config::data_file("cropdesk.db"), Ok)
        };
        match self.command {
            None => console::run(&Store::open(&path()?)?, self.console),
            Some(Command::Demo(args)) => console::demo(self.db, args),
            Some(Command::OnStore(command)) => {
                let store = match *command {
                    _ if self.dry_run => Store::open_or_empty(&path()?)?,
                    StoreCommand::Upkeep(upkeep::Command::Backup { .. }) => Store::open_existing(&path()?)?,
                    _ => Store::open(&path()?)?,
                };
                let progress = Progress::default();
                let work = Work::new(&store, &progress).through(self.viewing.lens);
                with_progress_bar(&progress, || {
                    lens::explain(&work, self.viewing.filter.as_deref())?;
                    store.one_command(|| command.run(&work))
                })
            }
            Some(Command::Keys(output)) => output.table(&crate::tui::tabs::keys_table()?),
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::definition(), "cropdesk", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
            Some(Command::Man { folder }) => {
                std::fs::create_dir_all(&folder)?;
                Ok(clap_mangen::generate_to(Cli::definition(), folder)?)
            }
        }
    }
}

fn is_dry_run(matches: &clap::ArgMatches) -> bool {
    let own = matches.try_get_one::<bool>("dry_run").is_ok_and(|given| given == Some(&true));
    own || matches.subcommand().is_some_and(|(_, inner)| is_dry_run(inner))
}

/// Exits with 0 when done, 1 on failure and 2 on wrong usage. A closed pipe is not a failure.
pub fn main() -> ExitCode {
    crate::jobs::keep_little_memory();
    log::start();
    let Err(error) = Cli::read().and_then(Cli::run) else { return ExitCode::SUCCESS };
    if error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    note(format!("cropdesk: {error:#}"));
    ExitCode::from(if error.is::<output::Usage>() { 2 } else { 1 })
}
