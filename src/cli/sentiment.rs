//! `sentiment`.

use anyhow::{Context, Result, ensure};
use clap::Subcommand;

use super::output::{Output, in_order, note};
use crate::analysis::sentiment::{EVERY_POST, Index, Judge, evaluate};
use crate::export::sentiment::{evaluation_table, index_table, lean_cell, posts_table, proposals_table, topics_table};
use crate::export::{Cell, Table};
use crate::import::{self, Input, Options};
use crate::jobs::{Work, sentiment};
use crate::market::posts::{DeskWords, Lean, leaning_word, paired_word};
use crate::market::{Day, Every, words};
use crate::row;

/// Texts of a file are judged this many at a time.
const PARCEL: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print bullishness (bi) and the change in attention (read) by month or week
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
    Posts {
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
        #[command(flatten)]
        output: Output,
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
        Command::Index { filter, every, output } => {
            let ledger = sentiment::ledger(work)?;
            let index = Index::new(ledger.find(filter.as_deref().unwrap_or(EVERY_POST))?, every, None);
            output.table(&index_table(&index))?;
            let newest = index.periods.last().filter(|_| output.for_reading());
            newest.map_or(Ok(()), |period| output.words(format!("\n{} {}", index.sentence(period), ledger.judged_by())))
        }
        Command::Topics(output) => output.table(&topics_table(&sentiment::ledger(work)?)),
        Command::Posts { filter, from, to, limit, output } => {
            let (from, to) = (from.unwrap_or(Day(i32::MIN)), to.unwrap_or(Day(i32::MAX)));
            in_order(Some(from), Some(to))?;
            let ledger = sentiment::ledger(work)?;
            let topic = ledger.find(filter.as_deref().unwrap_or(EVERY_POST))?;
            output.table(&posts_table(&sentiment::posts(work, &topic.name, from, to, limit as usize)?))
        }
        Command::Label { file, output, options } => label(work, &file, &options, output),
        Command::Evaluate { test, output, options } => {
            let read = |file: &Input| sentiment::examples_in(file, &options).with_context(|| file.to_string());
            let test = test.as_ref().map(read).transpose()?;
            let judge = Judge::new(&work.store.desk_words()?);
            let evaluation = evaluate(&judge, &sentiment::examples(work.store)?, test.as_deref(), work.progress)?;
            output.words(evaluation.sentence())?;
            output.table(&evaluation_table(&evaluation))
        }
        Command::Lexicon(args) => lexicon(args, work),
    }
}

fn label(work: &Work, file: &Input, options: &Options, output: Output) -> Result<()> {
    let texts = import::posts::Texts::open(file, options).with_context(|| file.to_string())?;
    let judge = sentiment::judge(work)?;
    let mut printer = output.printer(&["text", "label", "score"])?;
    texts.in_parcels(PARCEL, |texts| {
        for (verdict, text) in judge.verdicts(&texts).into_iter().zip(texts) {
            // One long text would push every label off the screen.
            let text: String = if output.for_reading() { text.chars().take(60).collect() } else { text };
            printer.row(&[text.into(), lean_cell(verdict.lean), Cell::Number(verdict.score.into(), 2)])?;
        }
        Ok(())
    })?;
    Ok(printer.finish()?)
}

fn lexicon(args: Lexicon, work: &Work) -> Result<()> {
    let Lexicon { propose, add, keyword, remove, output } = args;
    if propose {
        let proposals = sentiment::proposals(work)?;
        ensure!(!proposals.is_empty(), "no words to propose: it takes a few hundred posts that use listed words");
        output.table(&proposals_table(&proposals))?;
        note("Most are false leads. Keep a good one with `cropdesk sentiment lexicon --add WORD=bullish`.");
        return Ok(());
    }
    if add.len() + keyword.len() + remove.len() > 0 {
        let changed = work.store.change_words(&DeskWords { leaning: add, keywords: keyword }, &remove)?;
        return output.words(format!("{} changed", words::counted(changed, "word")));
    }
    let desk = work.store.desk_words()?;
    let judge = Judge::new(&desk);
    let keywords = desk.keywords.iter().map(|(word, product)| row![word, Cell::Empty, Cell::Empty, "desk", product]);
    let listed = judge.words().iter().map(|(word, weight)| {
        let source = if desk.leaning.iter().any(|own| own.0 == *word) { "desk" } else { "built-in" };
        let weight = (f64::from(*weight) * 100.0).round() / 100.0;
        row![word, lean_cell(Lean::of_sign(weight)), Cell::Number(weight, 1), source, Cell::Empty]
    });
    output.table(&Table::new(["word", "label", "weight", "source", "product"], listed.chain(keywords)))
}
