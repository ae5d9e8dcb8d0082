//! Groups, recurrence measures and their curves as tables.

use super::{Cell, Table};
use crate::analysis::groups::{Basis, Curves, Epoch, Measures, Member, Panel, Report};
use crate::row;

pub const EPOCH_FIELDS: [&str; 11] =
    ["series", "first", "last", "vectors", "rr", "det", "l", "lam", "tt", "lmax", "entropy"];
pub const CURVE_FIELDS: [&str; 5] = ["series", "curve", "at", "value", "chosen"];

/// RR, DET, L, LAM, TT, Lmax and entropy.
pub fn measure_cells(measures: &Measures) -> Vec<Cell> {
    let Measures { rr, det, l, lmax, entropy, lam, tt, .. } = *measures;
    let number = Cell::Number;
    row![number(rr, 3), number(det, 3), number(l, 1), number(lam, 3), number(tt, 1), lmax, number(entropy, 2)]
}

/// A row for each member, given by its panel and its place there.
pub fn series_table<'a>(report: &Report, members: impl IntoIterator<Item = (&'a Panel, usize)>) -> Table {
    let columns = "series,product,group,delay,dimension,threshold,rr,det,l,lam,tt,lmax,entropy,\
                   group_name,epoch_group,epoch_group_name,every,quotes,gaps,changed,change,cautions";
    let rows = members.into_iter().map(|(panel, at)| {
        let Member { name, product, study, .. } = &panel.members[at];
        let (group, by_epochs) = (panel.by_measures.group_of(at), panel.by_epochs.group_of(at));
        let (embedding, news) = (study.embedding, panel.news(at));
        [
            row![name, product, group.map(|group| group.number), embedding.delay, embedding.dimension],
            row![Cell::Price(study.threshold)],
            measure_cells(&study.measures),
            row![
                group.map(|group| &group.name),
                by_epochs.map(|group| group.number),
                by_epochs.map(|group| &group.name)
            ],
            row![study.every.name(), study.quotes, study.gaps],
            row![news.map(|change| change.day), news.map(|change| change.sentence()), report.cautions(study).join(" ")],
        ]
        .concat()
    });
    Table::new(columns.split(','), rows)
}

/// Both groupings of each panel.
pub fn groups_table<'a>(panels: impl IntoIterator<Item = &'a Panel>) -> Table {
    let mut table = Table::new(["every", "by", "group", "name", "series", "tt", "cut"], []);
    for panel in panels {
        for (basis, by) in [(Basis::Measures, "measures"), (Basis::Epochs, "epochs")] {
            let grouping = panel.grouping(basis);
            table.rows.extend(grouping.groups.iter().map(|group| {
                let (hold, cut) = (Cell::Number(group.hold, 1), Cell::Number(grouping.height, 2));
                row![panel.every.name(), by, group.number, &group.name, group.members.len(), hold, cut]
            }));
        }
    }
    table
}

pub fn changes_table<'a>(members: impl IntoIterator<Item = &'a Member>) -> Table {
    let rows = members.into_iter().flat_map(|member| {
        member.study.changes.iter().map(|change| row![&member.name, change.day, change.headline(), change.evidence()])
    });
    Table::new(["series", "date", "change", "evidence"], rows)
}

pub fn epoch_rows(name: &str, epochs: &[Epoch]) -> Vec<Vec<Cell>> {
    let row =
        |epoch: &Epoch| [row![name, epoch.first, epoch.last, epoch.vectors], measure_cells(&epoch.measures)].concat();
    epochs.iter().map(row).collect()
}

pub fn curve_rows(member: &Member, curves: &Curves) -> Vec<Vec<Cell>> {
    let embedding = member.study.embedding;
    let both = [
        ("mutual_information", 0, &curves.information, embedding.delay),
        ("false_neighbours", 1, &curves.false_neighbours, embedding.dimension),
    ];
    let rows = both.into_iter().flat_map(|(curve, first, values, chosen)| {
        let points = (first..).zip(values);
        points.map(move |(at, &value)| {
            row![&member.name, curve, at, Cell::Number(value, 3), (at == chosen).then_some("yes")]
        })
    });
    rows.collect()
}
