//! `groups`.

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::output::{Output, in_order, note, say};
use super::quotes::select_or_note;
use crate::analysis::groups::{Basis, CloseUp, Clustering, Cut, Member, Metric, Recipe, Report, Settings};
use crate::catalogue::{in_english, say, sentences};
use crate::export::groups::{self as tables, Place};
use crate::export::{Table, column};
use crate::jobs::Work;
use crate::jobs::groups::{self, read};
use crate::market::{Day, Every, Summary};
use crate::wording::groups as wording;

/// The partners of each series that `--show together` prints.
const PARTNERS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Print only these series; the groups are always those of the whole market
    filter: Option<String>,
    /// Cut the tree at this height [default: at the knee]
    #[arg(long, value_name = "X", value_parser = read::height)]
    cut: Option<f64>,
    /// Cut the tree into this many groups
    #[arg(long, value_name = "N", value_parser = read::count, conflicts_with = "cut")]
    count: Option<usize>,
    /// balanced (Ward linkage, line lengths as logarithms) or paper (average linkage, unscaled)
    #[arg(long, value_name = "NAME", value_parser = read::recipe)]
    recipe: Option<Recipe>,
    /// Bring finer series to this period, and group them together
    #[arg(long, value_name = "PERIOD")]
    every: Option<Every>,
    /// The first date to include
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last date to include
    #[arg(long, visible_alias = "as-of", value_name = "DATE")]
    to: Option<Day>,
    /// What to print
    #[arg(long, value_enum, value_name = "PART", default_value = "series")]
    show: Part,
    #[command(flatten)]
    output: Output,
    #[command(flatten, next_help_heading = "Measuring")]
    measuring: Measuring,
}

#[derive(clap::Args)]
struct Measuring {
    /// Quotes between a vector's prices [default: by mutual information]
    #[arg(long, value_name = "N", value_parser = read::count)]
    delay: Option<usize>,
    /// Prices in a vector [default: by false neighbours]
    #[arg(long, value_name = "N", value_parser = read::dimension)]
    dimension: Option<usize>,
    /// Vectors nearer than this recur; in price units [default: by --rate]
    #[arg(long, value_name = "X", value_parser = read::threshold)]
    threshold: Option<f64>,
    /// The recurrence rate that sets each series' threshold [default: 0.02]
    #[arg(long, value_name = "X", value_parser = read::rate, conflicts_with = "threshold")]
    rate: Option<f64>,
    /// euclidean, manhattan or max [default: euclidean]
    #[arg(long, value_name = "NAME", value_parser = read::metric)]
    metric: Option<Metric>,
    /// Leave diagonals nearer than this to the main one out of DET, L, Lmax and entropy [default: 1]
    #[arg(long, value_name = "N", value_parser = read::theiler)]
    theiler: Option<usize>,
    /// The shortest diagonal line [default: 2]
    #[arg(long, value_name = "N", value_parser = read::count)]
    lmin: Option<usize>,
    /// The shortest vertical line [default: 2]
    #[arg(long, value_name = "N", value_parser = read::count)]
    vmin: Option<usize>,
    /// Quotes in an epoch [default: 180 days, 104 weeks or 60 months]
    #[arg(long, value_name = "N", value_parser = read::epoch)]
    epoch: Option<usize>,
    /// Quotes from one epoch to the next [default: 1/36 of an epoch]
    #[arg(long, value_name = "N", value_parser = read::count)]
    step: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// Each series' groups and measures
    Series,
    /// The groups by measures and by epochs
    Groups,
    /// The measures of each epoch
    Epochs,
    /// Mutual information by delay, and false neighbours by dimension
    Curves,
    /// Every date on which a series' behaviour was seen to change
    Changes,
    /// The series of a market that rise and fall at the same time
    Together,
}

impl Args {
    /// The shared settings, with the flags laid over them.
    fn over(&self, (shared, clustering): (Settings, Clustering)) -> (Settings, Clustering) {
        let flags = &self.measuring;
        let settings = Settings {
            every: self.every.or(shared.every),
            from: self.from.or(shared.from),
            to: self.to,
            delay: flags.delay.or(shared.delay),
            dimension: flags.dimension.or(shared.dimension),
            threshold: flags.threshold.or(shared.threshold.filter(|_| flags.rate.is_none())),
            rate: flags.rate.unwrap_or(shared.rate),
            metric: flags.metric.unwrap_or(shared.metric),
            theiler: flags.theiler.unwrap_or(shared.theiler),
            shortest_diagonal: flags.lmin.unwrap_or(shared.shortest_diagonal),
            shortest_vertical: flags.vmin.unwrap_or(shared.shortest_vertical),
            epoch: flags.epoch.or(shared.epoch),
            step: flags.step,
        };
        let cut = self.cut.map(Cut::Height).or(self.count.map(Cut::Count)).or(clustering.cut);
        (settings, Clustering { recipe: self.recipe.unwrap_or(clustering.recipe), cut })
    }
}

pub fn run(args: Args, work: &Work) -> Result<()> {
    in_order(args.from, args.to)?;
    let selected = select_or_note(work, args.filter.as_deref())?;
    let output = args.output;
    let (settings, clustering) = args.over(groups::shared_settings(work.store)?);
    if let Part::Together = args.show {
        return together(work, &selected, &settings, output);
    }
    let report = groups::report(work, settings, clustering)?;
    let wanted: HashSet<_> = selected.iter().map(|series| series.id).collect();
    let places = report.in_order(Basis::Measures).filter(|&(panel, at)| wanted.contains(&panel.members[at].id));
    let places: Vec<Place> = places.collect();
    if output.for_reading() {
        show(args.show, &report, &places, output, work)?;
    } else {
        in_english(|| show(args.show, &report, &places, output, work))?;
    }
    for skipped in report.skipped.iter().filter(|skipped| wanted.contains(&skipped.id)) {
        note(say!(groups_skipped, name = skipped.name, reason = skipped.reason.to_string()));
    }
    Ok(())
}

fn show(part: Part, report: &Report, places: &[Place], output: Output, work: &Work) -> Result<()> {
    let members = places.iter().map(|&(panel, at)| &panel.members[at]);
    let panels = places.chunk_by(|a, b| a.0.every == b.0.every);
    let stream = |empty: Table, rows: &dyn Fn(&Member, &CloseUp) -> Table| {
        let clean: HashMap<_, _> = work.market()?.iter().map(|series| (series.id, series)).collect();
        let mut printer = output.printer(&empty.columns)?;
        for (member, series) in members.clone().filter_map(|member| Some((member, clean.get(&member.id)?))) {
            let close_up = CloseUp::of(series, &report.settings, &member.study)?;
            rows(member, &close_up).rows.iter().try_for_each(|row| printer.row(row))?;
        }
        anyhow::Ok(printer.finish()?)
    };
    match part {
        Part::Series if output.for_reading() => {
            panels.enumerate().try_for_each(|(index, run)| describe(report, run, index == 0, output))
        }
        Part::Series | Part::Together => output.table(&tables::series_table(report, places.iter().copied())),
        Part::Groups => output.table(&tables::groups_table(panels.map(|run| run[0].0))),
        Part::Changes => output.table(&tables::changes_table(members.clone())),
        Part::Epochs => stream(tables::epochs_table([]), &|member, close_up| {
            tables::epochs_table(close_up.epochs().into_iter().map(|epoch| (member, epoch)))
        }),
        Part::Curves => stream(tables::curves_table(None), &|member, close_up| {
            tables::curves_table(Some((member, &close_up.curves())))
        }),
    }
}

/// One panel in words, then its table.
fn describe(report: &Report, places: &[Place], first: bool, output: Output) -> Result<()> {
    let panel = places[0].0;
    let groups = |basis: Basis| {
        panel.grouping(basis).groups.iter().map(move |group| {
            format!("{:>4} {} ({})", group.number, wording::name(group, basis, panel.every), group.members.len())
        })
    };
    let mut lines = Vec::from_iter((!first).then(String::new));
    lines.push(wording::panel(panel, Basis::Measures));
    lines.extend(groups(Basis::Measures));
    lines.extend((!panel.by_epochs.groups.is_empty()).then(|| say!(groups_epoch_groups)));
    lines.extend(groups(Basis::Epochs));
    lines.extend(panel.agreement().map(wording::agreement));
    lines.extend(places.iter().filter_map(|&(_, at)| Some(wording::change(&panel.members[at].name, panel.news(at)?))));
    if let [(_, only)] = places {
        let Member { name, study, .. } = &panel.members[*only];
        let about = sentences([wording::behaviour(study), wording::record(study), wording::cautions(report, study)]);
        lines.extend([String::new(), say!(groups_about, name, about)]);
    }
    say(lines.join("\n") + "\n")?;
    output.table(&tables::measures_table(places.iter().copied(), Basis::Measures))?;
    say(format!("\n{}", say!(groups_table_key)))
}

fn together(work: &Work, selected: &[Summary], settings: &Settings, output: Output) -> Result<()> {
    let wanted: HashSet<_> = selected.iter().map(|series| series.id).collect();
    let markets = groups::together(work, selected, settings)?;
    let mut movers = Vec::new();
    for (place, together) in &markets {
        let start = movers.len();
        let own = together.movers.iter().filter(|mover| wanted.contains(&mover.id));
        movers.extend(own.map(|mover| (*place, together, mover)));
        movers[start..].sort_by_key(|(.., mover)| (mover.set.unwrap_or(usize::MAX), &mover.name));
    }
    let table = tables::together_table(movers.into_iter(), PARTNERS);
    match &markets[..] {
        [(_, only)] if output.for_reading() => {
            say(sentences([wording::sets(only), wording::together_basis(only)]) + "\n")?;
            output.table(&table.without(&[column!(every), column!(market), column!(region)]))
        }
        _ => output.table(&table),
    }
}
