//! One file into the store, as one batch.

mod preview;
pub mod sources;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use self::preview::{ColumnView, Preview, preview};
use super::{Work, consumers, sentiment};
use crate::import::{Input, Options, prices};
use crate::store::{BatchId, Imported, Intake, IntakeRules, Skipped};

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Prices,
    Posts,
    Consumers,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Prices, Kind::Posts, Kind::Consumers];

    pub fn name(self) -> &'static str {
        ["prices", "posts", "consumers"][self as usize]
    }

    /// What `--column` can say of a column.
    pub fn roles(self) -> Vec<&'static str> {
        match self {
            Kind::Prices => prices::Role::ALL.map(prices::Role::name).into(),
            Kind::Posts => crate::import::posts::ROLES.into(),
            Kind::Consumers => crate::import::consumers::ROLES.into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `None` leaves it to a saved source, and means prices if none fits.
    pub kind: Option<Kind>,
    pub options: Options,
    /// The saved source whose answers to use, whatever the file is called.
    pub source: Option<String>,
    pub rules: IntakeRules,
}

/// What an import did, or in a dry run would do.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub sentence: String,
    /// None when nothing was written.
    pub batch: Option<BatchId>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// For prices only.
    pub counts: Option<Imported>,
}

impl Report {
    fn of_prices(mut imported: Imported, notes: Vec<String>) -> Report {
        let (sentence, skipped) = (imported.sentence(), std::mem::take(&mut imported.skipped_rows));
        Report { sentence, batch: imported.batch, notes, skipped, counts: Some(imported) }
    }
}

/// A file that fails changes nothing.
pub fn import(work: &Work, input: &Input, request: &Request) -> Result<Report> {
    let (request, recalled) = sources::recall(work.store, input, request)?;
    let mut report = read(work, input, &request)?;
    report.notes.splice(..0, recalled);
    Ok(report)
}

fn read(work: &Work, input: &Input, request: &Request) -> Result<Report> {
    let Request { options, rules, .. } = request;
    match request.kind.unwrap_or_default() {
        Kind::Prices => {
            let mut intake = Intake::new(work.store)?;
            let reading = prices::read(input, options, &mut intake)?;
            Ok(Report::of_prices(intake.commit(work.store, &input.name(), *rules)?, reading.notes))
        }
        Kind::Posts => {
            let (posts, notes) = sentiment::import(work.store, input, options, rules.dry_run)?;
            Ok(Report {
                sentence: posts.sentence(),
                batch: posts.batch,
                notes,
                skipped: posts.skipped_rows,
                counts: None,
            })
        }
        Kind::Consumers => {
            let intake = consumers::Intake { dry_run: rules.dry_run, ..Default::default() };
            let table = consumers::import(work, input, options, &intake)?;
            Ok(Report {
                sentence: table.sentence(),
                batch: table.added.batch,
                notes: table.notes,
                skipped: table.skipped,
                counts: None,
            })
        }
    }
}
