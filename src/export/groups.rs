//! Groups, recurrence measures and their curves as tables.

use super::{Cell, Column, Table, Tabulation, column};
use crate::analysis::groups::together::{Mover, Together};
use crate::analysis::groups::{Basis, Change, Curves, Epoch, Group, Measures, Member, Panel, Report};
use crate::catalogue::{label, say};
use crate::market::Summary;
use crate::wording::groups as wording;

const GROUP: Column = column!("group", groups_column_group);
const DELAY: Column = column!("delay", groups_column_delay);
const DIMENSION: Column = column!("dimension", groups_column_dimension);
const THRESHOLD: Column = column!("threshold", groups_column_threshold);
const TT: Column = column!("tt", groups_column_tt);

/// A member, by its panel and its place there.
pub type Place<'a> = (&'a Panel, usize);

fn member<'a>(&(panel, at): &Place<'a>) -> &'a Member {
    &panel.members[at]
}

fn group<'a>(&(panel, at): &Place<'a>, basis: Basis) -> Option<&'a Group> {
    panel.grouping(basis).group_of(at)
}

fn group_name(place: &Place, basis: Basis) -> Option<String> {
    group(place, basis).map(|group| wording::name(group, basis, place.0.every))
}

fn with_measures<R>(table: Tabulation<R>, of: impl Fn(&R) -> Measures) -> Tabulation<R> {
    table
        .column(column!("rr", groups_column_rr), |row| Cell::Number(of(row).rr, 3))
        .column(column!("det", groups_column_det), |row| Cell::Number(of(row).det, 3))
        .column(column!("l", groups_column_l), |row| Cell::Number(of(row).l, 1))
        .column(column!("lam", groups_column_lam), |row| Cell::Number(of(row).lam, 3))
        .column(TT, |row| Cell::Number(of(row).tt, 1))
        .column(column!("lmax", groups_column_lmax), |row| of(row).lmax)
        .column(column!("entropy", groups_column_entropy), |row| Cell::Number(of(row).entropy, 2))
}

fn with_embedding<'a>(table: Tabulation<Place<'a>>) -> Tabulation<Place<'a>> {
    table
        .column(DELAY, |place| member(place).study.embedding.delay)
        .column(DIMENSION, |place| member(place).study.embedding.dimension)
        .column(THRESHOLD, |place| Cell::Price(member(place).study.threshold))
}

fn with_market<'a, R>(table: Tabulation<R>, of: impl Fn(&R) -> &'a Member) -> Table {
    table.column(column!(market), |row| &of(row).market).column(column!(region), |row| &of(row).region).done()
}

pub fn series_table<'a>(report: &Report, places: impl IntoIterator<Item = Place<'a>>) -> Table {
    let news = |&(panel, at): &Place<'a>| panel.news(at);
    let said =
        |change: &Change| say!(groups_change_brief, turn = wording::turn(change), evidence = wording::evidence(change));
    let table = Table::of(places)
        .column(column!(series), |place| &member(place).name)
        .column(column!(product), |place| &member(place).product)
        .column(GROUP, |place| group(place, Basis::Measures).map(|group| group.number));
    let table = with_measures(with_embedding(table), |place| member(place).study.measures)
        .column(column!("group_name", groups_column_group_name), |place| group_name(place, Basis::Measures))
        .column(column!("epoch_group", groups_column_epoch_group), |place| {
            group(place, Basis::Epochs).map(|group| group.number)
        })
        .column(column!("epoch_group_name", groups_column_group_name), |place| group_name(place, Basis::Epochs))
        .column(column!(every), |place| place.0.every.name())
        .column(column!(quotes), |place| member(place).study.quotes)
        .column(column!("gaps", groups_column_gaps), |place| member(place).study.gaps)
        .column(column!("changed", groups_column_changed), |place| news(place).map(|change| change.day))
        .column(column!(change), |place| news(place).map(said))
        .column(column!("cautions", groups_column_cautions), |place| wording::cautions(report, &member(place).study));
    with_market(table, member)
}

/// For reading: the figures alone.
pub fn measures_table<'a>(places: impl IntoIterator<Item = Place<'a>>, basis: Basis) -> Table {
    let table = Table::of(places)
        .column(column!(series), |place| &member(place).name)
        .column(GROUP, |place| group(place, basis).map(|group| group.number));
    with_embedding(with_measures(table, |place| member(place).study.measures)).done()
}

/// Both groupings of each panel.
pub fn groups_table<'a>(panels: impl IntoIterator<Item = &'a Panel>) -> Table {
    let groupings = panels.into_iter().flat_map(|panel| [(panel, &panel.by_measures), (panel, &panel.by_epochs)]);
    let groups = groupings.flat_map(|(panel, own)| own.groups.iter().map(move |group| (panel.every, own, group)));
    Table::of(groups)
        .column(column!(every), |(every, ..)| every.name())
        .column(column!("by", groups_column_by), |(_, grouping, _)| {
            let code = if grouping.basis == Basis::Measures { "measures" } else { "epochs" };
            Cell::Term(code, wording::basis(grouping.basis), Default::default())
        })
        .column(GROUP, |(.., group)| group.number)
        .column(column!(name), |(every, grouping, group)| wording::name(group, grouping.basis, *every))
        .column(column!(series), |(.., group)| group.members.len())
        .column(TT, |(.., group)| Cell::Number(group.hold.middle, 1))
        .column(column!("cut", groups_column_cut), |(_, grouping, _)| Cell::Number(grouping.height, 2))
        .done()
}

pub fn changes_table<'a>(members: impl IntoIterator<Item = &'a Member>) -> Table {
    let changes =
        members.into_iter().flat_map(|member| member.study.changes.iter().map(move |change| (member, change)));
    let table = Table::of(changes)
        .column(column!(series), |&(member, _)| &member.name)
        .column(column!(date), |(_, change)| change.day)
        .column(column!(change), |(_, change)| wording::turn(change))
        .column(column!("evidence", groups_column_evidence), |(_, change)| wording::evidence(change));
    with_market(table, |&(member, _)| member)
}

pub fn epochs_table<'a>(epochs: impl IntoIterator<Item = (&'a Member, Epoch)>) -> Table {
    let table = Table::of(epochs)
        .column(column!(series), |&(member, _)| &member.name)
        .column(column!(first), |(_, epoch)| epoch.first)
        .column(column!(last), |(_, epoch)| epoch.last)
        .column(column!("vectors", groups_column_vectors), |(_, epoch)| epoch.vectors);
    with_market(with_measures(table, |(_, epoch)| epoch.measures), |&(member, _)| member)
}

/// One point of a member's curves.
struct Point<'a> {
    member: &'a Member,
    curve: Cell,
    at: usize,
    value: f64,
    chosen: bool,
}

pub fn curves_table(curves: Option<(&Member, &Curves)>) -> Table {
    let mut points = Vec::new();
    if let Some((member, curves)) = curves {
        let mut add = |code, label, first: usize, values: &[f64], chosen: usize| {
            let curve = Cell::Term(code, label, Default::default());
            let point = |(at, &value)| Point { member, curve: curve.clone(), at, value, chosen: at == chosen };
            points.extend((first..).zip(values).map(point));
        };
        let embedding = member.study.embedding;
        add("mutual_information", label!(groups_information), 0, &curves.information, embedding.delay);
        add("false_neighbours", label!(groups_false_neighbours), 1, &curves.false_neighbours, embedding.dimension);
    }
    let table = Table::of(points)
        .column(column!(series), |point| point.member.name.clone())
        .column(column!("curve", groups_column_curve), |point| point.curve.clone())
        .column(column!("at", groups_column_at), |point| point.at)
        .column(column!(value), |point| Cell::Number(point.value, 3))
        .column(column!("chosen", groups_column_chosen), |point| {
            point.chosen.then_some(Cell::Term("yes", label!(groups_chosen), Default::default()))
        });
    with_market(table, |point| point.member)
}

/// A row for each series and each of its `most` closest partners, or one row if it has none. Each series comes with
/// its market's findings, and a series of that market.
pub fn together_table<'a>(movers: impl Iterator<Item = (&'a Summary, &'a Together, &'a Mover)>, most: usize) -> Table {
    let rows = movers.flat_map(|(place, together, mover)| {
        (0..mover.partners.len().clamp(1, most)).map(move |at| (place, together, mover, mover.partners.get(at)))
    });
    Table::of(rows)
        .column(column!(series), |&(_, _, mover, _)| &mover.name)
        .column(column!("set", groups_column_set), |(_, _, mover, _)| mover.set.map(|set| set + 1))
        .column(column!("moves_with", groups_column_partner), |&(_, together, _, partner)| {
            partner.map(|partner| &together.movers[partner.mover].name)
        })
        .column(column!("correlation", groups_column_correlation), |(.., partner)| {
            partner.map(|partner| Cell::Number(partner.correlation, 2))
        })
        .column(column!("changes", groups_column_changes), |(.., partner)| partner.map(|partner| partner.changes))
        .column(column!(every), |(_, together, ..)| together.every.name())
        .column(column!(market), |&(place, ..)| &place.key.market)
        .column(column!(region), |&(place, ..)| &place.region)
        .done()
}
