//! `groups`.

use anyhow::Result;
use foldhash::HashSet;

use super::output::{NO_PRICES, Output, in_order, note, say};
use crate::analysis::groups::{Basis, CloseUp, Clustering, Cut, Member, Metric, Panel, Recipe, Report, Settings, read};
use crate::export::Cell;
use crate::export::groups::{self as tables, CURVE_FIELDS, EPOCH_FIELDS};
use crate::jobs::{Work, groups};
use crate::market::{Day, Every};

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
    let wanted: HashSet<_> = work.select(args.filter.as_deref())?.iter().map(|series| series.id).collect();
    if wanted.is_empty() {
        note(NO_PRICES);
    }
    let (settings, clustering) = args.over(groups::shared_settings(work.store)?);
    let (report, output) = (groups::report(work, settings, clustering)?, args.output);
    let places = report.in_order(Basis::Measures).filter(|&(panel, at)| wanted.contains(&panel.members[at].id));
    let places: Vec<(&Panel, usize)> = places.collect();
    let members = || places.iter().map(|&(panel, at)| &panel.members[at]);
    let panels = places.chunk_by(|a, b| a.0.every == b.0.every).map(|run| run[0].0);
    let print = |fields: &[&str], rows: &dyn Fn(&Member, &CloseUp) -> Vec<Vec<Cell>>| {
        let mut printer = output.printer(fields)?;
        let printed =
            groups::close_ups(work, &settings, &members().cloned().collect::<Vec<_>>(), |member, close_up| {
                rows(member, close_up).iter().try_for_each(|row| printer.row(row))
            });
        printed?.into_iter().collect::<Result<(), _>>()?;
        anyhow::Ok(printer.finish()?)
    };
    match args.show {
        Part::Series if output.for_reading() => describe(&report, &places, output)?,
        Part::Series => output.table(&tables::series_table(&report, places.iter().copied()))?,
        Part::Groups => output.table(&tables::groups_table(panels))?,
        Part::Changes => output.table(&tables::changes_table(members()))?,
        Part::Epochs => print(&EPOCH_FIELDS, &|member, close_up| tables::epoch_rows(&member.name, &close_up.epochs()))?,
        Part::Curves => print(&CURVE_FIELDS, &|member, close_up| tables::curve_rows(member, &close_up.curves()))?,
    }
    for skipped in report.skipped.iter().filter(|skipped| wanted.contains(&skipped.id)) {
        note(format!("Skipped {}: {}", skipped.name, skipped.reason));
    }
    Ok(())
}

/// Each panel in words, then its table.
fn describe(report: &Report, places: &[(&Panel, usize)], output: Output) -> Result<()> {
    for (index, run) in places.chunk_by(|a, b| a.0.every == b.0.every).enumerate() {
        let panel = run[0].0;
        let groups = |basis: Basis| {
            let groups = panel.grouping(basis).groups.iter();
            groups.map(move |group| format!("{:>4} {} ({})", group.number, group.name, group.members.len()))
        };
        let mut lines: Vec<String> = (index > 0).then(String::new).into_iter().collect();
        lines.push(panel.sentence(Basis::Measures));
        lines.extend(groups(Basis::Measures));
        lines.extend((!panel.by_epochs.groups.is_empty()).then(|| "By their epochs:".into()));
        lines.extend(groups(Basis::Epochs).chain(panel.agreement()));
        for &(_, at) in run {
            lines.extend(panel.news(at).map(|change| format!("{} {}.", panel.members[at].name, change.dated())));
        }
        if let [(_, only)] = run {
            let Member { name, study, .. } = &panel.members[*only];
            lines.extend([String::new(), format!("{name}: {} {}", study.sentence(), study.record())]);
            lines.extend(report.cautions(study));
        }
        say(lines.join("\n") + "\n")?;
        let table = tables::series_table(report, run.iter().copied());
        let wordy =
            ["product", "group_name", "epoch_group_name", "every", "quotes", "gaps", "changed", "change", "cautions"];
        output.table(&table.without(&wordy))?;
    }
    Ok(())
}
