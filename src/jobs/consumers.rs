//! Importing tables of consumers, and keeping their segments up to date.

use anyhow::{Context, Result, anyhow, ensure};

use super::{Job, Work};
use crate::analysis::consumers::{self as analysis, Prediction, Settings, Study, Variable};
use crate::analysis::{Outcome, Reason};
use crate::catalogue::label;
use crate::import::{self, Input, Options};
use crate::market::consumers::{Layout, Role, Table, choose};
use crate::market::{fold, tidy};
use crate::store::Skipped;
pub use crate::store::consumers::{Added, Listed};
use crate::store::consumers::{Choice, Rules};

pub const JOB: Job = Job::new("Consumers", label!(job_consumers), 1, run);

const STUDIES: &str = "consumers";
const LONGEST_NAME: usize = 80;

fn run(work: &Work) -> Result<()> {
    let tables = work.store.consumer_tables()?;
    work.store.prune_results(STUDIES, |key| tables.iter().any(|table| key.split('\n').next() == Some(&table.name)))?;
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
    /// Say what would be stored, and store nothing
    #[arg(long)]
    pub dry_run: bool,
}

pub struct Imported {
    pub added: Added,
    pub skipped: Vec<Skipped>,
    /// How the file was read.
    pub notes: Vec<String>,
}

impl Imported {
    pub fn sentence(&self) -> String {
        self.added.sentence()
    }
}

fn checked_name(name: &str) -> Result<String> {
    let name = tidy(name);
    ensure!((1..=LONGEST_NAME).contains(&name.chars().count()), "a name needs 1 to {LONGEST_NAME} characters");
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
        Layout::Keyed(key) => Some(format!("a row for each consumer, known by {key}")),
        Layout::Purchases(purchases) => Some(purchases.sentence()),
    });
    let skipped: Vec<Skipped> = skipped.into_iter().map(|(line, reason)| Skipped { line, reason }).collect();
    let rules = Rules { replace: intake.replace, dry_run: intake.dry_run };
    Ok(Imported { added: work.store.add_consumers(&name, &input.to_string(), table, &skipped, rules)?, skipped, notes })
}

/// The table that a user means; by default the one that changed last.
pub fn find(work: &Work, name: Option<&str>) -> Result<Listed> {
    let mut tables = work.store.consumer_tables()?;
    ensure!(!tables.is_empty(), "the store has no consumers yet; add some with `cropdesk import consumers FILE`");
    let at = name.map_or(Ok(0), |name| choose(tables.iter().map(|table| table.name.as_str()), name, "table"));
    Ok(tables.swap_remove(at.map_err(|error| anyhow!(error))?))
}

/// A table or one of its segments, and how to map it.
#[derive(Clone, Debug)]
pub struct Request {
    pub table: Listed,
    pub settings: Settings,
    /// The segments to open, outermost first, each by its number or name.
    pub open: Vec<String>,
}

/// A request's rows, a consumer each, and what their columns are.
pub struct People {
    pub table: Table,
    pub variables: Vec<Variable>,
}

impl People {
    pub fn find(&self, column: &str) -> Result<usize> {
        self.table.find(column).map_err(|error| anyhow!(error))
    }

    pub fn predict(&self, work: &Work, column: &str) -> Result<Prediction> {
        Ok(analysis::predict(&self.table, &self.variables, self.find(column)?, work.progress)?)
    }
}

impl Request {
    /// The shared view of a table: the roles that users have chosen, and default settings.
    pub fn new(work: &Work, table: Listed) -> Result<Request> {
        let chosen = work.store.consumer_choices(&table.name, Choice::Role)?;
        let roles = chosen.into_iter().filter_map(|(column, role)| Some((column, role.parse().ok()?))).collect();
        Ok(Request { table, settings: Settings { roles, ..Settings::default() }, open: Vec::new() })
    }

    fn parent(&self) -> Option<(Request, &str)> {
        let (last, outer) = self.open.split_last()?;
        Some((Request { open: outer.to_vec(), ..self.clone() }, last))
    }

    /// The rows, the settings that apply to them, and the names of the segments that they are within.
    fn narrow(&self, work: &Work) -> Result<(Table, Settings, Vec<String>)> {
        let Some((parent, wanted)) = self.parent() else {
            return Ok((analysis::prepare(work.store.consumer_table(&self.table)?), self.settings.clone(), Vec::new()));
        };
        let study = parent.study(work)?;
        let segment = study.report.find(wanted)?;
        let table = study.part(&parent.narrow(work)?.0, segment);
        // A column keeps its role, whatever the segment's own rows would suggest.
        let guessed = study.report.columns.iter().filter(|variable| !variable.chosen);
        let roles = guessed.map(|variable| (variable.name.clone(), variable.role)).chain(self.settings.roles.clone());
        let within = [&study.report.within[..], &[study.report.segments[segment].name.clone()]].concat();
        Ok((table, Settings { roles: roles.collect(), segments: None, ..self.settings.clone() }, within))
    }

    pub fn people(&self, work: &Work) -> Result<People> {
        let (table, settings, _) = self.narrow(work)?;
        Ok(People { variables: analysis::variables(&table, &settings)?, table })
    }

    fn outcome(&self, work: &Work) -> Result<Outcome<Study>> {
        // Without the roles, so that segments keep their names when one changes.
        let settings = Settings { roles: Vec::new(), ..self.settings.clone() };
        let key = format!("{}\n{}", self.table.name, serde_json::to_string(&(settings, &self.open))?);
        let parent = self.parent().map(|(parent, _)| parent.study(work)).transpose()?;
        let parent = parent.map(|study| postcard::to_stdvec(&study)).transpose()?;
        work.cached(
            STUDIES,
            &key,
            (JOB.version, &self.table, postcard::to_stdvec(&self.settings.roles)?, parent),
            || {
                let (table, settings, within) = self.narrow(work)?;
                let earlier = work.stored::<Outcome<Study>>(STUDIES, &key)?.and_then(Result::ok);
                let mut study = analysis::study(&self.table.name, &table, &settings, earlier.as_ref(), work.progress);
                study.iter_mut().for_each(|study| study.report.within.clone_from(&within));
                Ok(study)
            },
        )
    }

    /// From the cache if the rows have not changed, and with the names that users have given.
    pub fn study(&self, work: &Work) -> Result<Study> {
        let mut study = self.outcome(work)??;
        let names = work.store.consumer_choices(&self.table.name, Choice::Name)?;
        for segment in &mut study.report.segments {
            names
                .get(&subject(&study.report.within, &segment.name))
                .into_iter()
                .for_each(|name| segment.name.clone_from(name));
        }
        Ok(study)
    }

    /// An empty name returns to the one that was made for it.
    pub fn rename(&self, work: &Work, segment: &str, name: &str) -> Result<()> {
        let report = self.study(work)?.report;
        let at = report.find(segment)?;
        let name = (!name.trim().is_empty()).then(|| checked_name(name)).transpose()?;
        let taken = |name: &String| {
            report.segments.iter().enumerate().any(|(other, segment)| other != at && fold(&segment.name) == fold(name))
        };
        ensure!(!name.as_ref().is_some_and(taken), "another segment has that name");
        let subject = subject(&report.within, &self.outcome(work)??.report.segments[at].name);
        work.store.choose_for_consumers(&self.table.name, Choice::Name, &[(subject, name)])
    }
}

/// A finer map may make the same name again, for other people.
fn subject(within: &[String], made_name: &str) -> String {
    within.iter().map(|outer| format!("{outer} > ")).collect::<String>() + made_name
}

/// Saves columns' roles for everyone, as one batch. None returns a column to the guess.
pub fn set_roles(work: &Work, table: &Listed, roles: &[(String, Option<Role>)]) -> Result<()> {
    let mut request = Request::new(work, table.clone())?;
    let rows = analysis::prepare(work.store.consumer_table(table)?);
    let mut choices = Vec::new();
    for (column, role) in roles {
        let at = rows.find(column).map_err(Reason::Prose)?;
        let name = rows.columns[at].name.clone();
        if let Some(role) = *role {
            request.settings.roles.push((name.clone(), role));
            let variable = analysis::variables(&rows, &request.settings)?.swap_remove(at);
            ensure!(
                variable.suits(role),
                "\"{name}\" cannot have the role {}: it reads as {}",
                role.name(),
                variable.kind.name()
            );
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
    let mut notes: Vec<String> =
        reading.skipped.iter().map(|(line, reason)| format!("skipped line {line}: {reason}")).collect();
    notes.extend(
        (!lacking.is_empty())
            .then(|| format!("placed without these columns, which the file lacks: {}", lacking.join(", "))),
    );
    Ok((table, notes))
}
