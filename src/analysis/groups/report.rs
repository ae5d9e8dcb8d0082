//! The groups of a whole market. Daily, weekly and monthly series are grouped apart.

use serde::{Deserialize, Serialize};

use super::grouping::KNEE;
use super::{Basis, Caution, Change, Clustering, Cut, Grouping, Recipe, Settings, Study};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series, SeriesId};
use crate::methods::cluster::distance;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: SeriesId,
    pub name: String,
    pub product: String,
    pub market: String,
    pub region: String,
    /// It joins a group, but has no part in forming them.
    pub combined: bool,
    pub study: Study,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub id: SeriesId,
    pub name: String,
    pub reason: Reason,
}

/// The series of one period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub every: Every,
    /// The day of the newest quote.
    pub last: Day,
    pub members: Vec<Member>,
    pub by_measures: Grouping,
    pub by_epochs: Grouping,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub settings: Settings,
    pub clustering: Clustering,
    pub panels: Vec<Panel>,
    pub skipped: Vec<Skipped>,
    /// The series that have had quotes since they were studied.
    pub behind: usize,
}

/// Of the pairs of series that share a group by measures: those that also share one by epochs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agreement {
    pub share: f64,
    pub by_chance: f64,
}

impl Member {
    fn new(series: &Series, study: Study) -> Member {
        Member {
            id: series.id,
            name: series.name.clone(),
            product: series.key.product.clone(),
            market: series.key.market.clone(),
            region: series.region.clone(),
            combined: series.is_combined(),
            study,
        }
    }
}

impl Report {
    /// `studies` were made with `settings`.
    pub fn new<'a>(
        studies: impl IntoIterator<Item = (&'a Series, Outcome<Study>)>,
        settings: Settings,
        clustering: Clustering,
    ) -> Report {
        let mut report = Report { settings, clustering, panels: Vec::new(), skipped: Vec::new(), behind: 0 };
        let mut members = Vec::new();
        for (series, outcome) in studies {
            match outcome {
                Ok(study) => {
                    report.behind += usize::from(study.digest != series.digest);
                    members.push(Member::new(series, study));
                }
                Err(reason) => report.skipped.push(Skipped { id: series.id, name: series.name.clone(), reason }),
            }
        }
        report.group(members);
        report
    }

    /// The same studies, grouped in another way.
    pub fn regrouped(mut self, clustering: Clustering) -> Report {
        if std::mem::replace(&mut self.clustering, clustering) != clustering {
            let members = self.panels.drain(..).flat_map(|panel| panel.members).collect();
            self.group(members);
        }
        self
    }

    fn group(&mut self, mut members: Vec<Member>) {
        let Clustering { recipe, cut } = self.clustering;
        for every in Every::ALL {
            let members: Vec<Member> = members.extract_if(.., |member| member.study.every == every).collect();
            let Some(last) = members.iter().map(|member| member.study.last).max() else { continue };
            let grow = |basis: Basis| Grouping::new(basis, &members, recipe);
            let (by_measures, by_epochs) = rayon::join(|| grow(Basis::Measures), || grow(Basis::Epochs));
            self.panels.push(Panel { every, last, members, by_measures, by_epochs });
        }
        self.cut(Basis::Measures, cut);
        // Heights in one tree mean nothing in the other.
        self.cut(Basis::Epochs, cut.filter(|cut| matches!(cut, Cut::Count(_))));
    }

    /// Each series with its panel and its place there, group by group.
    pub fn in_order(&self, basis: Basis) -> impl Iterator<Item = (&Panel, usize)> {
        self.panels.iter().flat_map(move |panel| {
            let grouping = panel.grouping(basis);
            let grouped = grouping.groups.iter().flat_map(|group| group.members.iter().copied());
            let others = (0..panel.members.len()).filter(|&member| grouping.group_of(member).is_none());
            grouped.chain(others).map(move |member| (panel, member))
        })
    }

    /// Why a series' measures may not compare with others'.
    pub fn cautions(&self, study: &Study) -> Vec<Caution> {
        study.cautions(self.settings.threshold.is_none().then_some(self.settings.rate))
    }

    /// Cuts the trees anew, at the knee if no cut is given.
    pub fn cut(&mut self, basis: Basis, cut: Option<Cut>) {
        let mut first = 1;
        for panel in &mut self.panels {
            let grouping = if basis == Basis::Measures { &mut panel.by_measures } else { &mut panel.by_epochs };
            grouping.cut(cut.unwrap_or(KNEE), first);
            first += grouping.groups.len();
        }
    }

    /// A series' panel, and its place among the members.
    pub fn find(&self, id: SeriesId) -> Option<(&Panel, usize)> {
        self.panels.iter().find_map(|panel| Some((panel, panel.members.iter().position(|member| member.id == id)?)))
    }
}

impl Panel {
    pub fn grouping(&self, basis: Basis) -> &Grouping {
        if basis == Basis::Measures { &self.by_measures } else { &self.by_epochs }
    }

    /// The change, if the member's behaviour has just changed.
    pub fn news(&self, member: usize) -> Option<&Change> {
        self.members[member].study.recent_change(self.last)
    }

    /// The members whose measures are nearest to this one's, nearest first.
    pub fn alike(&self, member: usize, basis: Basis, recipe: Recipe) -> impl Iterator<Item = &Member> {
        let features = |member: usize| basis.features(&self.members[member].study, recipe);
        let own = features(member);
        let others = (0..self.members.len()).filter(|&other| other != member);
        let mut distances: Vec<_> =
            others.filter_map(|other| Some((distance(own.as_ref()?, &features(other)?), other))).collect();
        distances.sort_by(|a, b| a.0.total_cmp(&b.0));
        distances.into_iter().map(|(_, other)| &self.members[other])
    }

    /// How many series each group by measures (a row) shares with each group by epochs (a column).
    pub fn overlap(&self) -> Vec<Vec<usize>> {
        let columns = &self.by_epochs.groups;
        let rows = self.by_measures.groups.iter().map(|group| {
            let mut row = vec![0; columns.len()];
            let others = group.members.iter().filter_map(|&member| self.by_epochs.group_of(member));
            others.for_each(|other| row[other.number - columns[0].number] += 1);
            row
        });
        rows.collect()
    }

    /// None if no two series share a group.
    pub fn agreement(&self) -> Option<Agreement> {
        let pairs = |count: usize| (count * count.saturating_sub(1) / 2) as f64;
        let overlap = self.overlap();
        let both: f64 = overlap.iter().flatten().map(|&count| pairs(count)).sum();
        let by_measures: f64 = overlap.iter().map(|row| pairs(row.iter().sum())).sum();
        let sizes = self.by_epochs.groups.iter().map(|group| group.members.len());
        let by_chance = sizes.clone().map(pairs).sum::<f64>() / pairs(sizes.sum());
        (by_measures > 0.0).then(|| Agreement { share: both / by_measures, by_chance })
    }
}
