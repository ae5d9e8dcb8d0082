//! Importing tables of consumers, and keeping their segments up to date.

mod request;

use anyhow::{Context, Result, anyhow, ensure};

pub use self::request::Request;
use super::{Cache, Job, Work};
use crate::analysis::consumers::{self as analysis, NoSegments, Study};
use crate::analysis::{Outcome, Reason};
use crate::catalogue::{label, list, say};
use crate::import::{self, Input, Options};
use crate::market::consumers::{Layout, Repeats, Role, Table, choose};
use crate::market::tidy;
use crate::store::Skipped;
pub use crate::store::consumers::{Added, Listed};
use crate::store::consumers::{Choice, Rules};
use crate::wording::consumers as wording;

pub const JOB: Job = Job::new("Consumers", label!(job_consumers), 2, run);

/// By a table's name, a line break, and the flags and segments that a user chose.
const STUDIES: Cache<Outcome<Study>> = Cache::new("consumers", 2).keeping(200);
const LONGEST_NAME: usize = 80;

fn run(work: &Work) -> Result<()> {
    let tables = work.store.consumer_tables()?;
    STUDIES.keep_only(work, |key| tables.iter().any(|table| key.split('\n').next() == Some(&table.name)))?;
    // A table that gives no map has a reason, which its view shows; the job has not failed.
    tables.into_iter().try_for_each(|table| Request::new(work, table)?.outcome(work).map(drop))
}

/// What `import` does with a file.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Intake {
    /// The table to make or add to [default: the file's name]
    #[arg(long, visible_alias = "table", value_name = "NAME")]
    pub name: Option<String>,
    /// Put the file in place of the table's rows, instead of adding to them
    #[arg(long)]
    pub replace: bool,
    /// Add every row, though some are the same as rows of the table: they are other people or purchases
    #[arg(long, conflicts_with_all = ["replace", "skip_known"])]
    pub all_new: bool,
    /// Add only the rows that the table lacks: the rest are its own again
    #[arg(long, conflicts_with = "replace")]
    pub skip_known: bool,
    /// Say what would be stored, and store nothing
    #[arg(long)]
    pub dry_run: bool,
}

impl Intake {
    fn repeats(&self) -> Repeats {
        match (self.all_new, self.skip_known) {
            (true, _) => Repeats::New,
            (_, true) => Repeats::Known,
            _ => Repeats::Judge,
        }
    }
}

pub struct Imported {
    pub added: Added,
    pub skipped: Vec<Skipped>,
    /// How the file was read.
    pub notes: Vec<String>,
}

impl Imported {
    pub fn sentence(&self) -> String {
        wording::added(&self.added)
    }
}

fn checked_name(name: &str) -> Result<String> {
    let name = tidy(name);
    ensure!((1..=LONGEST_NAME).contains(&name.chars().count()), say!(consumers_name_length, most = LONGEST_NAME));
    Ok(name)
}

pub fn import(work: &Work, input: &Input, options: &Options, intake: &Intake) -> Result<Imported> {
    let file = input.path().map_or("consumers".into(), |_| input.name());
    let packed = file.trim_end_matches(".gz");
    let stem = packed.rsplit_once('.').map(|parts| parts.0).filter(|stem| !stem.is_empty()).unwrap_or(packed);
    let name = checked_name(intake.name.as_deref().unwrap_or(&stem.chars().take(LONGEST_NAME).collect::<String>()))?;
    let import::consumers::Reading { table, skipped, mut notes } =
        import::consumers::read(input, options).with_context(|| input.to_string())?;
    notes.extend(match &table.layout {
        Layout::Anonymous => None,
        Layout::Keyed(key) => Some(say!(consumers_layout_keyed, key)),
        Layout::Purchases(purchases) => {
            let roles: Vec<String> = purchases.roles().map(|(role, name)| format!("{role}={name}")).collect();
            Some(say!(consumers_layout_purchases, roles = roles.join(", ")))
        }
    });
    let rules = Rules { replace: intake.replace, dry_run: intake.dry_run, repeats: intake.repeats() };
    Ok(Imported { added: work.store.add_consumers(&name, &input.to_string(), table, &skipped, rules)?, skipped, notes })
}

/// The table that a user means; by default the one that changed last.
pub fn find(work: &Work, name: Option<&str>) -> Result<Listed> {
    let mut tables = work.store.consumer_tables()?;
    ensure!(!tables.is_empty(), say!(consumers_no_tables));
    let at = name.map_or(Ok(0), |name| choose(tables.iter().map(|table| table.name.as_str()), name));
    let at = at.map_err(|unknown| {
        anyhow!(say!(consumers_no_table, name = unknown.wanted, nearest = wording::nearest(&unknown)))
    })?;
    Ok(tables.swap_remove(at))
}

/// Saves columns' roles for everyone, as one batch. None returns a column to the guess.
pub fn set_roles(work: &Work, table: &Listed, roles: &[(String, Option<Role>)]) -> Result<()> {
    let mut request = Request::new(work, table.clone())?;
    let rows = analysis::prepare(work.store.consumer_table(table)?);
    let mut choices = Vec::new();
    for (column, role) in roles {
        let at = rows.find(column).map_err(|unknown| Reason::from(NoSegments::NoColumn(unknown)))?;
        let name = rows.columns[at].name.clone();
        if let Some(role) = *role {
            request.settings.roles.push((name.clone(), role));
            let variable = analysis::variables(&rows, &request.settings)?.swap_remove(at);
            let kind = wording::kind(variable.kind).1;
            ensure!(variable.suits(role), say!(consumers_role_unfit, column = name, role = role.name(), kind));
        }
        choices.push((name, role.map(|role| role.name().into())));
    }
    work.store.choose_for_consumers(&table.name, Choice::Role, &choices)
}

/// Reads a file of consumers to place on a study's map, and stores nothing. The notes say what it lacks.
pub fn newcomers(work: &Work, study: &Study, input: &Input, options: &Options) -> Result<(Table, Vec<String>)> {
    let known = work.store.consumer_table(&find(work, Some(&study.report.table))?)?;
    let read = |options: &Options| import::consumers::read(input, options).with_context(|| input.to_string());
    let mut reading = read(options)?;
    // A few customers' purchases do not look like purchases by themselves.
    if let Layout::Purchases(purchases) = &known.layout
        && purchases.columns().all(|name| reading.table.position(name).is_some())
    {
        let columns = purchases.roles().map(|(role, name)| import::Column { role: role.into(), name: name.clone() });
        reading = read(&Options { columns: columns.collect(), ..options.clone() })?;
    }
    let (table, lacking) = study.admit(reading.table, known.last_purchase())?;
    let mut notes: Vec<String> = reading
        .skipped
        .iter()
        .map(|Skipped { line, reason }| say!(consumers_skipped_line, line, reason = reason.to_string()))
        .collect();
    notes.extend((!lacking.is_empty()).then(|| say!(consumers_placed_without, columns = list(&lacking))));
    Ok((table, notes))
}
