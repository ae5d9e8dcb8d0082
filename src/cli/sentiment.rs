//! `sentiment`.

use anyhow::{Context, Result, ensure};
use clap::Subcommand;

use super::output::{self, Output, in_order, note};
use crate::analysis::sentiment::{EVERY_POST, Index, Judge, Topics};
use crate::catalogue::{say, sentences};
use crate::export::sentiment::{self as tables, lean_cell};
use crate::export::{Cell, column};
use crate::import::{self, Input, Options};
use crate::jobs::Work;
use crate::jobs::sentiment::{self, Listing};
use crate::market::posts::{DeskWords, Lean, PostId, leaning_word, paired_word};
use crate::market::{Day, Every};
use crate::wording::sentiment as wording;

/// Texts of a file are judged this many at a time.
const PARCEL: usize = 4096;
/// Of a text in a table for reading. One long text would push every label off the screen.
const CHARACTERS_SHOWN: usize = 60;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print bullishness and the change in attention by month or week
    Index {
        /// A product or topic; by default, all the posts
        filter: Option<String>,
        /// week or month
        #[arg(long, value_name = "PERIOD", default_value = "month", value_parser = Every::week_or_month)]
        every: Every,
        #[command(flatten)]
        output: Output,
    },
    /// List the products that posts are about
    Topics(Output),
    /// Print posts with the words that decided each, most read first
    Posts(Posts),
    /// Count posts that were set aside as advertising; `undo` sets them aside again
    Restore {
        /// Their numbers, from `sentiment posts --set-aside`
        #[arg(required = true)]
        posts: Vec<PostId>,
    },
    /// Judge the texts of a file without storing them
    Label {
        file: Input,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        options: Options,
    },
    /// Compare classifiers on the stored labels, by accuracy and time
    Evaluate {
        /// Score on this file's labelled rows; by default every fifth stored label is held out
        #[arg(long, value_name = "FILE")]
        test: Option<Input>,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        options: Options,
    },
    /// Print the word list, change it, or propose new words from the stored posts
    Lexicon(Lexicon),
}

#[derive(clap::Args)]
struct Posts {
    /// A product or topic; by default, all the posts
    filter: Option<String>,
    /// The first day
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last day
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// The most posts to print
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Print the posts that were set aside as advertising
    #[arg(long)]
    set_aside: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Lexicon {
    /// Propose words that the list lacks, by word2vec
    #[arg(long, conflicts_with_all = ["add", "keyword", "remove"])]
    propose: bool,
    /// Add a word as bullish or bearish, or silence a listed one as neutral; may repeat
    #[arg(long, value_name = "WORD=SIDE", value_parser = leaning_word)]
    add: Vec<(String, Lean)>,
    /// Give posts that use a word to a product; may repeat
    #[arg(long, value_name = "WORD=PRODUCT", value_parser = paired_word)]
    keyword: Vec<(String, String)>,
    /// Remove a word or keyword that the desk added; may repeat
    #[arg(long, value_name = "WORD")]
    remove: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    match args.command {
        Command::Index { filter, every, output } => index(work, filter.as_deref(), every, output),
        Command::Topics(output) => output.table(&tables::topics_table(&sentiment::counts(work)?)),
        Command::Posts(args) => posts(args, work),
        Command::Restore { posts } => output::say(say!(sentiment_restored, count = sentiment::restore(work, &posts)?)),
        Command::Label { file, output, options } => label(work, &file, &options, output),
        Command::Evaluate { test, output, options } => {
            let read = |file: &Input| sentiment::examples_in(file, &options).with_context(|| file.to_string());
            let test = test.as_ref().map(read).transpose()?;
            let evaluation = sentiment::evaluation(work, test.as_deref())?;
            let (_, validation) = sentiment::judge(work)?;
            output.words(sentences([wording::evaluation(&evaluation), wording::judged_by(&validation)]))?;
            output.table(&tables::evaluation_table(&evaluation))
        }
        Command::Lexicon(args) => lexicon(args, work),
    }
}

fn index(work: &Work, filter: Option<&str>, every: Every, output: Output) -> Result<()> {
    let counts = sentiment::counts(work)?;
    let index = Index::new(counts.find(filter.unwrap_or(EVERY_POST))?, every, None);
    output.table(&tables::index_table(&index))?;
    let Some(newest) = index.periods.last().filter(|_| output.for_reading()) else { return Ok(()) };
    output.words(format!("\n{}\n{}", wording::period(&index, newest), wording::judged_by(&counts.validation)))?;
    match counts.adverts() {
        0 => Ok(()),
        count => output.words(say!(sentiment_set_aside_command, count)),
    }
}

fn posts(args: Posts, work: &Work) -> Result<()> {
    in_order(args.from, args.to)?;
    let filter = args.filter.as_deref().unwrap_or(EVERY_POST);
    // All the posts about a crop may have been set aside, so that it is in no count.
    let topic = match args.set_aside {
        true => Topics::crop(filter).map_or_else(|| Topics::named(filter), String::from),
        false => sentiment::counts(work)?.find(filter)?.name.clone(),
    };
    let listing = Listing {
        topic,
        first: args.from.unwrap_or(Day(i32::MIN)),
        last: args.to.unwrap_or(Day(i32::MAX)),
        most: args.limit as usize,
        adverts: args.set_aside,
    };
    let posts = sentiment::posts(work, &listing)?;
    if !args.set_aside {
        return args.output.table(&tables::posts_table(&posts));
    }
    args.output.table(&tables::adverts_table(&posts))?;
    note(if posts.is_empty() { say!(sentiment_set_aside_about, any = false) } else { say!(sentiment_restore_advice) });
    Ok(())
}

fn label(work: &Work, file: &Input, options: &Options, output: Output) -> Result<()> {
    let texts = import::posts::Texts::open(file, options).with_context(|| file.to_string())?;
    let (judge, validation) = sentiment::judge(work)?;
    let columns = [column!(text), column!("label", sentiment_label), column!("score", sentiment_score)];
    let mut printer = output.printer(&columns)?;
    texts.in_parcels(PARCEL, |texts| {
        for (verdict, text) in judge.verdicts(&texts).into_iter().zip(texts) {
            let text: String = if output.for_reading() { text.chars().take(CHARACTERS_SHOWN).collect() } else { text };
            printer.row(&[text.into(), lean_cell(verdict.lean), Cell::Number(verdict.score.into(), 2)])?;
        }
        Ok(())
    })?;
    printer.finish()?;
    if validation.examples > 0 {
        note(wording::judged_by(&validation));
    }
    Ok(())
}

fn lexicon(args: Lexicon, work: &Work) -> Result<()> {
    let Lexicon { propose, add, keyword, remove, output } = args;
    if propose {
        let proposals = sentiment::proposals(work)?;
        ensure!(!proposals.is_empty(), say!(sentiment_no_proposals));
        output.table(&tables::proposals_table(&proposals))?;
        note(say!(sentiment_proposals_advice));
        return Ok(());
    }
    if add.len() + keyword.len() + remove.len() > 0 {
        let count = work.store.change_words(&DeskWords { leaning: add, keywords: keyword }, &remove)?;
        return output.words(say!(sentiment_words_changed, count));
    }
    let desk = work.store.desk_words()?;
    output.table(&tables::lexicon_table(Judge::new(&desk).words(), &desk))
}
