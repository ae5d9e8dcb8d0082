//! `consumers` and `import consumers`.

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;

use super::output::{Output, Usage, note, say};
use crate::analysis::consumers::{self as analysis, Channels, MOST_NODES, MOST_SEGMENTS, Report, Scale, Settings};
use crate::catalogue::{in_english, say, sentences};
use crate::export::consumers::{self as tables, Members, behaviour as behaviour_tables};
use crate::export::{Format, Table, column};
use crate::import::{DateOrder, Decimal, Input, Options};
use crate::jobs::Work;
use crate::jobs::consumers::{self as job, Intake, Request};
use crate::market::consumers::Role;
use crate::wording::consumers::{self as wording, behaviour as behaviour_wording};

/// More would bury the result; the batch keeps them all.
const SKIPS_SHOWN: usize = 10;
const DEEPEST: usize = 5;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A row for each consumer, or for each purchase; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    #[command(flatten)]
    intake: Intake,
    #[command(flatten)]
    options: Options,
}

pub fn import(mut args: ImportArgs, work: &Work) -> Result<()> {
    for file in &args.files {
        let imported = job::import(work, file, &args.options, &args.intake)?;
        // Several files under one name replace the table together, not each other.
        args.intake.replace &= args.intake.name.is_none();
        for skipped in imported.skipped.iter().take(SKIPS_SHOWN) {
            note(format!(
                "{file}: {}",
                say!(consumers_skipped_line, line = skipped.line, reason = skipped.reason.to_string())
            ));
        }
        imported.notes.iter().for_each(|text| note(format!("{file}: {text}")));
        let ending = match imported.added.batch {
            Some(batch) => say!(consumers_batch, batch),
            None if args.intake.dry_run => say!(consumers_dry_run),
            None => say!(consumers_unchanged),
        };
        say(format!("{} ({ending})", imported.sentence()))?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Args {
    /// Part of a table's name [default: the one that changed last]
    table: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    show: Show,
    #[command(flatten)]
    behaviour: Behaviour,
    /// Save a column's role: map, number, category, spending, income, describe, id, ignore or auto; may repeat
    #[arg(long, value_name = "COLUMN=ROLE", value_parser = role, help_heading = "Saved for everyone")]
    set_role: Vec<(String, Option<Role>)>,
    /// Save a name for a segment, given by its number; an empty name takes it back
    #[arg(long, value_name = "SEGMENT=NAME", value_parser = renaming, help_heading = "Saved for everyone")]
    rename: Option<(String, String)>,
    /// Remove the table, given by its whole name, and all its imports for good; undo cannot bring it back
    #[arg(long, requires = "table", conflicts_with_all = ["Show", "Behaviour", "MapArgs", "set_role", "rename"])]
    erase: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The map")]
struct MapArgs {
    /// Map only these columns, by name or by number from 1
    #[arg(long, value_name = "A,B")]
    columns: Vec<String>,
    /// Keep these columns out of the map
    #[arg(long, value_name = "A,B")]
    exclude: Vec<String>,
    /// robust, minmax, standard or rank
    #[arg(long, value_name = "NAME", default_value = "robust")]
    scale: Scale,
    /// The spread factor, between 0 and 1: higher grows more nodes [default: 0.95, up to 5 x sqrt(rows) nodes]
    #[arg(long, value_name = "X", value_parser = spread)]
    spread: Option<f64>,
    /// Stop growing at this many nodes, from 4 to 2048
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(4..=MOST_NODES as u64))]
    max_nodes: Option<usize>,
    /// This many segments, from 2 to 12, whatever the evidence
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MOST_SEGMENTS as u64))]
    segments: Option<usize>,
    /// Open a segment, by number or name, as a finer map of its own; may repeat
    #[arg(long, value_name = "SEGMENT")]
    open: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Instead of the segments, print")]
#[group(multiple = false, conflicts_with = "Behaviour")]
struct Show {
    /// The tables in the store
    #[arg(long)]
    list: bool,
    /// Each column's kind and role
    #[arg(long)]
    roles: bool,
    /// Each segment's average of every column
    #[arg(long)]
    profile: bool,
    /// Every consumer, with their segment
    #[arg(long)]
    members: bool,
    /// The nodes of the map
    #[arg(long)]
    nodes: bool,
    /// The evidence for each count of segments
    #[arg(long)]
    evidence: bool,
    /// The regular customers who have stopped coming, by what they used to spend
    #[arg(long, conflicts_with = "open")]
    lapsed: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Behaviour")]
struct Behaviour {
    /// Place the consumers of a file on the map, without storing them
    #[arg(long, value_name = "FILE")]
    place: Option<Input>,
    /// The order of day, month and year in that file
    #[arg(long, value_name = "ORDER", requires = "place")]
    date_order: Option<DateOrder>,
    /// The decimal mark in that file
    #[arg(long, value_name = "MARK", requires = "place")]
    decimal: Option<Decimal>,
    /// Score predictions of a column; with --place, predict it for the newcomers
    #[arg(long, value_name = "COLUMN")]
    predict: Option<String>,
    /// Cross these answers, or all of them, with income
    #[arg(long, value_name = "A,B", num_args = 0..=1, conflicts_with_all = ["place", "predict", "channels"])]
    cross: Option<Vec<String>>,
    /// Cross with this column instead of income
    #[arg(long, value_name = "COLUMN", requires = "cross")]
    by: Option<String>,
    /// Compare sales channels: those that one column names, or one column of purchases for each
    #[arg(long, value_name = "A,B", num_args = 0..=1, conflicts_with_all = ["place", "predict"])]
    channels: Option<Vec<String>>,
}

fn spread(text: &str) -> Result<f64> {
    text.parse().ok().filter(|&spread| spread > 0.0 && spread < 1.0).with_context(|| say!(consumers_give_spread))
}

fn role(text: &str) -> Result<(String, Option<Role>)> {
    let (column, role) = text.rsplit_once('=').with_context(|| say!(consumers_give_form, form = "COLUMN=ROLE"))?;
    let role = (role != "auto").then(|| role.parse()).transpose();
    Ok((column.into(), role?))
}

fn renaming(text: &str) -> Result<(String, String)> {
    let (segment, name) = text.split_once('=').with_context(|| say!(consumers_give_form, form = "SEGMENT=NAME"))?;
    Ok((segment.into(), name.into()))
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    let Args { output, map, show, behaviour, .. } = args;
    if let Some(table) = args.table.as_ref().filter(|_| args.erase) {
        return say(work.store.erase_consumers(table)?);
    }
    if show.list {
        let tables = Table::of(work.store.consumer_tables()?)
            .column(column!("table", consumers_column_table), |table| table.name.clone())
            .column(column!("imports", consumers_column_imports), |table| table.parts.len());
        return output.table(&tables.done());
    }
    if map.open.len() > DEEPEST {
        return Err(Usage(say!(consumers_too_deep, most = DEEPEST)).into());
    }
    let table = job::find(work, args.table.as_deref())?;
    if !args.set_role.is_empty() {
        job::set_roles(work, &table, &args.set_role)?;
    }
    let shared = Request::new(work, table)?;
    let MapArgs { columns, exclude, scale, spread, max_nodes, segments, open } = map;
    let request = Request {
        settings: Settings { columns, exclude, scale, spread, max_nodes, segments, ..shared.settings },
        open,
        ..shared
    };
    if let Some((segment, name)) = &args.rename {
        request.rename(work, segment, name)?;
    }
    let answer = || match &behaviour.place {
        Some(file) => place(&request, file, &behaviour, output, work),
        None if behaviour.predict.is_some() || behaviour.cross.is_some() || behaviour.channels.is_some() => {
            explain(&request, &behaviour, output, work)
        }
        None if show.lapsed => lapsed(&request, output, work),
        None if show.roles => roles(&request, output, work),
        None => segments_part(&request, &show, output, work),
    };
    if output.for_reading() { answer() } else { in_english(answer) }
}

fn roles(request: &Request, output: Output, work: &Work) -> Result<()> {
    // The roles are most needed when they give no map.
    let weighted = request.study(work).map(|study| study.report.columns);
    let variables = weighted.or_else(|_| request.people(work).map(|people| people.variables))?;
    output.table(&tables::roles_table(&variables))
}

fn lapsed(request: &Request, output: Output, work: &Work) -> Result<()> {
    let (lapsed, table) = request.lapsed(work)?;
    output.words(sentences([behaviour_wording::lapsed(&lapsed), behaviour_wording::lapsed_rule(&lapsed)]) + "\n")?;
    if table.rows.is_empty() && output.for_reading() { Ok(()) } else { output.table(&table) }
}

fn segments_part(request: &Request, show: &Show, output: Output, work: &Work) -> Result<()> {
    let study = request.study(work)?;
    let report = &study.report;
    match output.format {
        _ if show.members => {
            let table = request.people(work)?.table;
            print(&Members::new(&study, &table, &study.members(&table)), output)
        }
        Format::Table if show.profile => {
            say(report.segments.iter().map(|segment| wording::segment(segment) + "\n").collect::<String>())?;
            output.table(&tables::profile_grid(report))
        }
        _ if show.profile => output.table(&tables::profile_table(report)),
        _ if show.nodes => output.table(&tables::nodes_table(&study)),
        _ if show.evidence => output.table(&tables::evidence_table(report)),
        Format::Table => summarise(report, output),
        Format::Csv => {
            note(sentences([wording::verdict(report)].into_iter().chain(wording::codes(report))));
            output.table(&tables::segments_table(report))
        }
        Format::Json => say(serde_json::to_string_pretty(&tables::report_json(report)?)?),
    }
}

fn summarise(report: &Report, output: Output) -> Result<()> {
    say(format!("{}\n{}\n", wording::title(report), wording::verdict(report)))?;
    if report.has_segments() {
        let mut unwanted = vec![tables::STANDS_OUT];
        unwanted.extend(report.segments[0].spending_share.is_none().then_some(tables::SPENDING));
        output.table(&tables::segments_table(report).without(&unwanted))?;
        for segment in &report.segments {
            say(format!("\n{}", wording::segment(segment)))?;
            wording::highlights(report, segment, 5).iter().try_for_each(|highlight| say(format!("    {highlight}")))?;
        }
        say("")?;
    }
    [wording::trust(report), wording::quality(report)].into_iter().chain(wording::notes(report)).try_for_each(say)
}

fn print(members: &Members, output: Output) -> Result<()> {
    let mut printer = output.printer(&members.fields())?;
    (0..members.members.len()).try_for_each(|row| printer.row(&members.row(row)))?;
    Ok(printer.finish()?)
}

fn place(request: &Request, file: &Input, behaviour: &Behaviour, output: Output, work: &Work) -> Result<()> {
    let study = request.study(work)?;
    let options = Options { date_order: behaviour.date_order, decimal: behaviour.decimal, ..Options::default() };
    let (table, notes) = job::newcomers(work, &study, file, &options)?;
    notes.iter().for_each(|text| note(format!("{file}: {text}")));
    let guess = |column: &str| {
        let people = request.people(work)?;
        let prediction = people.predict(work, column)?;
        note(behaviour_wording::prediction(&prediction));
        anyhow::Ok((prediction.apply(&people.table, &people.variables, &table)?, prediction))
    };
    let guessed = behaviour.predict.as_deref().map(guess).transpose()?;
    let guesses = guessed.as_ref().map(|(guesses, prediction)| (prediction, &guesses[..]));
    let members = study.members(&table);
    let mut members = Members::new(&study, &table, &members);
    members.guesses = guesses;
    print(&members, output)
}

fn explain(request: &Request, behaviour: &Behaviour, output: Output, work: &Work) -> Result<()> {
    use {behaviour_tables as tables, behaviour_wording as wording};
    let people = request.people(work)?;
    if let Some(column) = &behaviour.predict {
        let prediction = people.predict(work, column)?;
        let said = [wording::prediction(&prediction), wording::drivers(&prediction), wording::scoring(&prediction)];
        output.words(sentences(said) + "\n")?;
        output.report(&prediction, || tables::scores_table(&prediction))
    } else if let Some(columns) = &behaviour.cross {
        let by = behaviour.by.as_ref().map(|column| people.find(column)).transpose()?;
        let crosses =
            analysis::cross(&people.table, &people.variables, &analysis::positions(&people.table, columns)?, by)?;
        if !output.for_reading() {
            return output.report(&crosses, || tables::crosses_table(&crosses));
        }
        crosses.iter().enumerate().try_for_each(|(at, cross)| {
            say(format!("{}{}", if at > 0 { "\n" } else { "" }, wording::cross(cross)))?;
            output.table(&tables::cross_grid(cross))
        })
    } else {
        let columns = analysis::positions(&people.table, behaviour.channels.as_deref().unwrap_or_default())?;
        let channels = Channels::compare(&people.table, &people.variables, &columns)?;
        output.words(format!("{}\n{}\n", wording::channels(&channels).join("\n"), wording::channels_key(&channels)))?;
        output.report(&channels, || {
            if output.for_reading() { tables::channels_grid(&channels) } else { tables::channels_table(&channels) }
        })
    }
}
