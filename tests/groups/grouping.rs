//! A market's groups.

use cropdesk::analysis::groups::{Agreement, Basis, Clustering, Cut, Measures, Recipe, Report, Settings, Study};
use cropdesk::market::{Every, Series};
use cropdesk::wording::groups as wording;

use crate::simulated::{daily, regular, report, three_kinds, walk};

fn numbers(report: &Report, basis: Basis) -> Vec<usize> {
    let panels = report.panels.iter().map(|panel| (panel.grouping(basis), panel.members.len()));
    panels.flat_map(|(grouping, count)| (0..count).map(|member| grouping.group_of(member).unwrap().number)).collect()
}

#[test]
fn planted_kinds_are_found_by_measures_and_by_epochs() {
    let report = report(&three_kinds(), &Settings::default());
    for basis in [Basis::Measures, Basis::Epochs] {
        assert_eq!(numbers(&report, basis), [1, 2, 3].repeat(4));
    }
    assert_eq!(report.panels[0].overlap(), [[4, 0, 0], [0, 4, 0], [0, 0, 4]]);
    // 18 of the 66 pairs share a group.
    assert_eq!(report.panels[0].agreement(), Some(Agreement { share: 1.0, by_chance: 18.0 / 66.0 }));
}

#[test]
fn epochs_tell_spells_from_an_even_temper() {
    let chance = |id: i64, index: usize| if id % 2 == 0 { 0.25 } else { [0.04, 1.0][index / 300 % 2] };
    let market: Vec<_> = (0..8).map(|id| daily(id, &walk(id as u64, 1800, |index| (chance(id, index), 0.1)))).collect();
    let mut report = report(&market, &Settings::default());
    report.cut(Basis::Epochs, Some(Cut::Count(2)));
    for member in 0..8 {
        let name = wording::name(report.panels[0].by_epochs.group_of(member).unwrap(), Basis::Epochs, Every::Day);
        assert!(name.contains(["throughout", "by spells"][member % 2]), "{member}: {name}");
    }
}

#[test]
fn the_unit_changes_no_measure_and_no_group() {
    let mut market = three_kinds();
    market.extend(["tied_prices", "sticky_cents"].map(|name| daily(20, &crate::reference::series(name))));
    let plain = report(&market, &Settings::default());
    for factor in [100.0, 0.01, 1.0 / 133.7] {
        let scale =
            |series: &Series| series.history.all().prices.iter().map(|price| price * factor).collect::<Vec<_>>();
        let scaled: Vec<_> = market.iter().map(|series| daily(series.id, &scale(series))).collect();
        let scaled = report(&scaled, &Settings::default());
        for (a, b) in plain.panels[0].members.iter().zip(&scaled.panels[0].members) {
            let (a, b) = (&a.study, &b.study);
            assert_eq!((a.embedding, a.measures, a.epochs), (b.embedding, b.measures, b.epochs));
            assert!((b.threshold / a.threshold / factor - 1.0).abs() < 1e-9);
        }
        assert_eq!(plain.panels[0].by_measures, scaled.panels[0].by_measures);
        assert_eq!(plain.panels[0].by_epochs, scaled.panels[0].by_epochs);
    }
}

#[test]
fn periods_are_grouped_apart_unless_brought_to_one() {
    let prices = walk(1, 900, |_| (0.5, 0.1));
    let market = [daily(0, &prices), regular(1, Every::Week, &prices), regular(2, Every::Month, &prices)];
    let apart = report(&market, &Settings::default());
    assert_eq!(apart.panels.iter().map(|panel| panel.every).collect::<Vec<_>>(), Every::ALL);
    assert_eq!(numbers(&apart, Basis::Measures), [1, 2, 3]);
    let weekly = report(&market, &Settings { every: Some(Every::Week), ..Settings::default() });
    let quotes: Vec<_> =
        weekly.panels.iter().flat_map(|panel| &panel.members).map(|member| member.study.quotes).collect();
    assert_eq!((weekly.panels.len(), quotes, weekly.skipped[0].id), (1, vec![900usize.div_ceil(7), 900], 2));
}

/// A report on made-up rows of DET, LAM, L and TT.
fn of_measures(rows: impl Iterator<Item = [f64; 4]>, clustering: Clustering) -> Report {
    let series = daily(0, &walk(0, 100, |_| (0.5, 0.1)));
    let study = Study::new(&series, &Settings::default()).unwrap();
    let with = |[det, lam, l, tt]: [f64; 4]| Study {
        measures: Measures { det, lam, l, tt, ..study.measures },
        ..study.clone()
    };
    Report::new(rows.map(|row| (&series, Ok(with(row)))), Settings::default(), clustering)
}

#[test]
fn the_papers_recipe_gives_its_five_groups() {
    let paper = crate::cluster::paper();
    let report =
        of_measures(paper.table.into_iter(), Clustering { recipe: Recipe::Paper, cut: Some(Cut::Height(2.0)) });
    assert_eq!(numbers(&report, Basis::Measures), paper.paper_groups);
    let name = wording::name(&report.panels[0].by_measures.groups[1], Basis::Measures, Every::Day);
    assert!(name.ends_with("steady: holds for about 15 market days"), "{name}");
}

#[test]
fn a_national_market_is_grouped_and_outlined_whole() {
    let tt = |index: usize| [20.0, 8.0, 3.0][index % 3] * (1.0 + 0.05 * (index as f64).sin());
    let report = of_measures((0..5400).map(|index| [0.9, 0.95, tt(index) * 0.7, tt(index)]), Clustering::default());
    assert_eq!(numbers(&report, Basis::Measures), [1, 2, 3].repeat(1800));
    let grouping = &report.panels[0].by_measures;
    let top = grouping.outline(None, 18);
    assert_eq!((top.branches.len(), top.joins.len()), (18, 17));
    assert_eq!(top.branches.iter().map(|branch| branch.members.len()).sum::<usize>(), 5400);
    let inner = grouping.outline(Some(top.branches[4].node), 18);
    assert_eq!(
        inner.branches.iter().flat_map(|branch| branch.members.clone()).collect::<Vec<_>>(),
        top.branches[4].members
    );
}

#[test]
fn no_two_groups_share_a_word() {
    let rows = [20.0, 13.0, 7.5, 5.5, 3.0].into_iter().map(|tt| [0.9, 0.95, tt, tt]);
    let report = of_measures(rows, Clustering { cut: Some(Cut::Count(5)), ..Clustering::default() });
    assert_eq!(
        report.panels[0].by_measures.groups.iter().map(wording::temper).collect::<Vec<_>>(),
        ["very steady", "fairly steady", "fairly changeable", "very changeable", "jumpy"]
    );
}

#[test]
fn combined_series_join_groups_and_form_none() {
    let mut market = three_kinds();
    let alone = report(&market, &Settings::default());
    market.extend([daily(-1, &[5.0; 1500]), daily(-2, &walk(2, 1500, |_| (1.0, 0.1)))]);
    let joined = report(&market, &Settings::default());
    assert_eq!(numbers(&joined, Basis::Measures), [numbers(&alone, Basis::Measures), vec![1, 3]].concat());
    assert_eq!(joined.panels[0].by_measures.groups[0].hold, alone.panels[0].by_measures.groups[0].hold);
}
