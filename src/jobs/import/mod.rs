//! One file into the store, as one batch.

mod preview;
pub mod sources;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use self::preview::{ColumnView, Preview, preview};
use super::{Work, consumers, sentiment};
use crate::catalogue::{Label, label, say};
use crate::import::prices::Sheet;
use crate::import::{Input, Options, Role, indicators};
use crate::market::{IndicatorKind, PriceRow, SeriesKey};
use crate::store::{BatchId, Imported, Intake, IntakeRules, Skipped};
use crate::wording::import::{indicator_line, quote_line, roles_line};

const INDICATORS_SHOWN: usize = 6;

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Prices,
    Posts,
    Consumers,
    Indicators,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Prices, Kind::Posts, Kind::Consumers, Kind::Indicators];

    pub fn name(self) -> &'static str {
        ["prices", "posts", "consumers", "indicators"][self as usize]
    }

    pub fn label(self) -> Label {
        match self {
            Kind::Prices => label!(import_kind_prices),
            Kind::Posts => label!(import_kind_posts),
            Kind::Consumers => label!(import_kind_consumers),
            Kind::Indicators => label!(import_kind_indicators),
        }
    }

    /// What `--column` can say of a column.
    pub fn roles(self) -> Vec<&'static str> {
        match self {
            Kind::Prices => Role::ALL.map(Role::name).into(),
            Kind::Posts => crate::import::posts::ROLES.into(),
            Kind::Consumers => crate::import::consumers::ROLES.into(),
            Kind::Indicators => indicators::ROLES.into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `None` leaves it to a saved source, and means prices if none fits.
    pub kind: Option<Kind>,
    /// What a file of indicators holds, unless a saved source says.
    pub indicator: Option<IndicatorKind>,
    pub options: Options,
    /// The saved source whose answers to use, whatever the file is called.
    pub source: Option<String>,
    pub rules: IntakeRules,
}

impl Request {
    pub fn of(kind: Kind) -> Request {
        Request { kind: Some(kind), ..Request::default() }
    }
}

/// What an import did, or in a dry run would do.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub sentence: String,
    /// None when nothing was written.
    pub batch: Option<BatchId>,
    /// Which columns were read as what.
    pub roles: Option<String>,
    /// A few of the records as they were understood, in sentences.
    pub sample: Vec<String>,
    /// The first quotes of a file of prices.
    pub quotes: Vec<(SeriesKey, PriceRow)>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// For prices only.
    pub counts: Option<Imported>,
}

impl Report {
    fn of(mut imported: Imported) -> Report {
        Report {
            sentence: imported.sentence(),
            batch: imported.batch,
            skipped: std::mem::take(&mut imported.skipped_rows),
            counts: Some(imported),
            ..Report::default()
        }
    }

    fn after_note(mut self, note: Option<String>) -> Report {
        self.notes.splice(..0, note);
        self
    }
}

/// A file that fails changes nothing.
pub fn import(work: &Work, input: &Input, request: &Request) -> Result<Report> {
    // Before the store is locked, since a pipe may stall.
    input.unpacked()?;
    let (request, recalled) = sources::recall(work.store, input, request)?;
    Ok(read(work, input, &request)?.after_note(recalled))
}

fn read(work: &Work, input: &Input, request: &Request) -> Result<Report> {
    let Request { options, rules, .. } = request;
    match request.kind.unwrap_or_default() {
        Kind::Prices => read_prices(work, input, Sheet::open(input, options)?, *rules),
        Kind::Indicators => read_indicators(work, input, request),
        Kind::Posts => {
            let (posts, notes) = sentiment::import(work.store, input, options, rules.dry_run)?;
            Ok(Report {
                sentence: posts.sentence(),
                batch: posts.batch,
                notes,
                skipped: posts.skipped_rows,
                ..Report::default()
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
                ..Report::default()
            })
        }
    }
}

fn read_prices(work: &Work, input: &Input, sheet: Sheet, rules: IntakeRules) -> Result<Report> {
    let roles = roles_line(&sheet.table, &sheet.roles);
    let mut intake = Intake::new(work.store)?;
    let reading = sheet.read(&mut intake)?;
    let imported = intake.commit(work.store, &input.name(), rules)?;
    let last = reading.sample.len() - 1;
    let mut shown = vec![0, last / 2, last];
    shown.dedup();
    Ok(Report {
        roles: Some(roles),
        sample: shown.into_iter().map(|at| &reading.sample[at]).map(|(key, row)| quote_line(key, row)).collect(),
        quotes: reading.sample,
        notes: reading.notes,
        ..Report::of(imported)
    })
}

fn read_indicators(work: &Work, input: &Input, request: &Request) -> Result<Report> {
    let kind = request.indicator.with_context(|| say!(import_which_kind))?;
    let reading = indicators::read(input, &request.options, kind)?;
    let mut sample: Vec<String> = reading.indicators.iter().take(INDICATORS_SHOWN).map(indicator_line).collect();
    let more = reading.indicators.len() - sample.len();
    sample.extend((more > 0).then(|| say!(import_sample_more_indicators, count = more)));
    let imported = work.store.add_indicators(&input.name(), reading.indicators, &reading.skipped, request.rules)?;
    Ok(Report { sample, notes: reading.notes, ..Report::of(imported) })
}
