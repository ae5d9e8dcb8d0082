//! A table or one of its segments: its rows, its study, and the names that users give.

use anyhow::{Context, Result, anyhow, ensure};

use super::{Listed, STUDIES, checked_name};
use crate::analysis::consumers::lapsed::Lapsed;
use crate::analysis::consumers::{
    self as analysis, GivenNames, NoSegments, Prediction, Report, Roster, Segment, Settings, Study, Variable,
};
use crate::analysis::{Outcome, Reason};
use crate::catalogue::say;
use crate::export::Table as Rows;
use crate::export::consumers::behaviour::lapsed_table;
use crate::jobs::Work;
use crate::market::consumers::{Table, choose};
use crate::market::fold;
use crate::store::consumers::Choice;
use crate::wording::consumers::nearest;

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

/// The segment that a request opens last.
struct Opened {
    parent: Request,
    study: Study,
    segment: usize,
}

impl People {
    pub fn find(&self, column: &str) -> Outcome<usize> {
        self.table.find(column).map_err(|unknown| Reason::from(NoSegments::NoColumn(unknown)))
    }

    pub fn predict(&self, work: &Work, column: &str) -> Outcome<Prediction> {
        analysis::predict(&self.table, &self.variables, self.find(column)?, work.progress)
    }
}

impl Request {
    /// The shared view of a table: the roles that users have chosen, and default settings.
    pub fn new(work: &Work, table: Listed) -> Result<Request> {
        let chosen = work.store.consumer_choices(&table.name, Choice::Role)?;
        let roles = chosen.into_iter().filter_map(|(column, role)| Some((column, role.parse().ok()?))).collect();
        Ok(Request { table, settings: Settings { roles, ..Settings::default() }, open: Vec::new() })
    }

    fn opened(&self, work: &Work) -> Result<Option<Opened>> {
        let Some((wanted, outer)) = self.open.split_last() else { return Ok(None) };
        let parent = Request { open: outer.to_vec(), ..self.clone() };
        let study = parent.study(work)?;
        Ok(Some(Opened { segment: find_segment(&study.report, wanted)?, parent, study }))
    }

    /// The rows, and the settings that apply to them.
    fn narrow(&self, work: &Work, opened: Option<&Opened>) -> Result<(Table, Settings)> {
        let Some(Opened { parent, study, segment }) = opened else {
            return Ok((analysis::prepare(work.store.consumer_table(&self.table)?), self.settings.clone()));
        };
        let (outer, _) = parent.narrow(work, parent.opened(work)?.as_ref())?;
        // A column keeps its role, whatever the segment's own rows would suggest.
        let guessed = study.report.columns.iter().filter(|variable| !variable.chosen);
        let roles = guessed.map(|variable| (variable.name.clone(), variable.role)).chain(self.settings.roles.clone());
        Ok((study.part(&outer, *segment), Settings { roles: roles.collect(), segments: None, ..self.settings.clone() }))
    }

    pub fn people(&self, work: &Work) -> Result<People> {
        let (table, settings) = self.narrow(work, self.opened(work)?.as_ref())?;
        Ok(People { variables: analysis::variables(&table, &settings)?, table })
    }

    /// From the cache if the rows have not changed. Each segment has the number and name that its people had.
    pub fn study(&self, work: &Work) -> Result<Study> {
        Ok(self.outcome(work)??)
    }

    pub(super) fn outcome(&self, work: &Work) -> Result<Outcome<Study>> {
        let given = self.given_names(work)?;
        let opened = self.opened(work)?;
        let within = opened.as_ref().map_or(Vec::new(), |opened| opened.study.report.parents(opened.segment, &given));
        let flags = Settings { roles: Vec::new(), ..self.settings.clone() };
        let path: Vec<&String> = within.iter().map(|parent| &parent.key).collect();
        let key = format!("{}\n{}", self.table.name, serde_json::to_string(&(&flags, path))?);
        let outer_map = opened.as_ref().map(|opened| (&opened.study.nodes, opened.segment));
        let inputs = (&self.table, postcard::to_stdvec(&(&self.settings.roles, outer_map))?);
        let outcome = STUDIES.get(work, &key, inputs, || {
            let (table, settings) = self.narrow(work, opened.as_ref())?;
            let earlier = self.roster(work)?.earlier(&within);
            Ok(analysis::study(&self.table.name, &table, &settings, &earlier, work.progress))
        })?;
        let Ok(mut study) = outcome else { return Ok(outcome) };
        study.report.within = within;
        let shared = flags == Settings::default();
        self.roster(work)?.identify(&mut study, &given, shared);
        if shared && work.shares_results() {
            self.update_roster(work, |roster| roster.record(&study, &given))?;
        }
        Ok(Ok(study))
    }

    /// An empty name returns to the one that was made for it.
    pub fn rename(&self, work: &Work, segment: &str, name: &str) -> Result<()> {
        let study = self.study(work)?;
        ensure!(study.report.has_segments(), say!(consumers_nothing_to_name));
        let segments = &study.report.segments;
        let key = &segments[find_segment(&study.report, segment)?].key;
        let name = (!name.trim().is_empty()).then(|| checked_name(name)).transpose()?;
        let mut given = self.given_names(work)?;
        if let Some(name) = &name {
            let taken = |other: &Segment| other.key != *key && fold(&other.name.to_string()) == fold(name);
            ensure!(!segments.iter().any(taken), say!(consumers_name_taken));
            given.insert(key.clone(), name.clone());
        }
        self.update_roster(work, |roster| roster.keep(&study, &given))?;
        work.store.choose_for_consumers(&self.table.name, Choice::Name, &[(key.clone(), name)])
    }

    /// The whole table's regular customers who have stopped coming, and their rows with their segments.
    pub fn lapsed(&self, work: &Work) -> Result<(Lapsed, Rows)> {
        let purchases = work.store.consumer_table(&self.table)?;
        let lapsed = Lapsed::new(&purchases)?;
        let study = Request { open: Vec::new(), ..self.clone() }.outcome(work)?.ok();
        let members = study.as_ref().map(|study| study.members(&analysis::prepare(purchases))).unwrap_or_default();
        let rows = lapsed_table(&lapsed, |customer| {
            study.as_ref()?.report.segments.get((*members.get(customer.row)?)?.segment)
        });
        Ok((lapsed, rows))
    }

    fn given_names(&self, work: &Work) -> Result<GivenNames> {
        work.store.consumer_choices(&self.table.name, Choice::Name)
    }

    fn roster_name(&self) -> String {
        format!("consumers.roster.{}", self.table.name)
    }

    fn roster(&self, work: &Work) -> Result<Roster> {
        Ok(work.store.memory(&self.roster_name())?.unwrap_or_default())
    }

    fn update_roster(&self, work: &Work, change: impl FnOnce(&mut Roster)) -> Result<()> {
        let before = self.roster(work)?;
        let mut roster = before.clone();
        change(&mut roster);
        if roster == before { Ok(()) } else { work.store.set_memory(&self.roster_name(), &roster) }
    }
}

/// The place of the segment that a user means, by its number or name.
fn find_segment(report: &Report, wanted: &str) -> Result<usize> {
    if let Ok(number) = wanted.parse::<usize>() {
        let numbered = report.segments.iter().position(|segment| segment.number == number);
        return numbered.with_context(|| say!(consumers_no_segment_number, number));
    }
    let names: Vec<String> = report.segments.iter().map(|segment| segment.name.to_string()).collect();
    choose(names.iter().map(String::as_str), wanted)
        .map_err(|unknown| anyhow!(say!(consumers_no_segment, name = wanted, nearest = nearest(&unknown))))
}
