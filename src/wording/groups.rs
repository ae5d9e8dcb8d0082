//! Words for `analysis::groups`.

pub mod leaders;

use std::fmt;

use super::calendar;
use crate::analysis::groups::together::{FEWEST_CHANGES, Mover, Together};
use crate::analysis::groups::{
    Agreement, Basis, Caution, Change, Curves, Degree, Embedding, Epoch, Group, NoGroup, Panel, Report, Settings,
    Study, Temper,
};
use crate::catalogue::{Label, label, list, say, sentences};
use crate::market::{Every, words};

/// A price that holds for fewer quotes than this has no line to count.
const SHORTEST_HOLD: f64 = 2.0;

impl fmt::Display for NoGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            NoGroup::TooCoarse { own, wanted } => {
                say!(groups_too_coarse, own = calendar::frequency(own), wanted = calendar::frequency(wanted))
            }
            NoGroup::TooLong { quotes, most } => say!(groups_too_long, quotes, most),
            NoGroup::TooShort { quotes, needed } => say!(groups_too_short, quotes, needed),
            NoGroup::TooGappy { found, needed, length } => say!(groups_too_gappy, found, needed, length),
        })
    }
}

/// "15 market days", from a number that is already in words.
fn periods(count: String, every: Every) -> String {
    say!(groups_periods, one = count == "1", count, every)
}

pub fn basis(basis: Basis) -> Label {
    match basis {
        Basis::Measures => label!(groups_by_measures),
        Basis::Epochs => label!(groups_by_epochs),
    }
}

/// "very steady"; empty where too many groups share a temper.
pub fn temper(group: &Group) -> String {
    let temper = match group.temper {
        Temper::Jumpy => label!(groups_jumpy),
        Temper::Restless => label!(groups_restless),
        Temper::Changeable => label!(groups_changeable),
        Temper::Calm => label!(groups_calm),
        Temper::Steady => label!(groups_steady),
        Temper::Fixed => label!(groups_fixed),
    };
    match group.degree {
        Degree::Fairly => say!(groups_fairly, temper),
        Degree::Plain => temper.text(),
        Degree::Very => say!(groups_very, temper),
        Degree::Unnamed => String::new(),
    }
}

/// "15 market days", or over epochs "3 to 20 market days".
pub fn hold(group: &Group, every: Every) -> String {
    // Whole numbers read best, unless the figures alone must tell groups apart.
    let decimals = usize::from(group.degree != Degree::Plain && group.hold.middle < 10.0);
    let [low, high] = [group.hold.low, group.hold.high].map(|hold| words::number(hold.max(1.0), decimals));
    periods(if low == high { high } else { say!(groups_range, low, high) }, every)
}

/// "steady: holds for about 15 market days", or "calm by spells: 3 to 20 market days".
pub fn name(group: &Group, basis: Basis, every: Every) -> String {
    let temper = temper(group);
    let hold = hold(group, every);
    match basis {
        _ if temper.is_empty() => say!(groups_name_unnamed, hold),
        Basis::Measures if group.hold.middle < SHORTEST_HOLD => say!(groups_name_never_still, temper),
        Basis::Measures => say!(groups_name, temper, hold),
        Basis::Epochs => say!(groups_name_over_epochs, temper, hold, spells = group.has_spells()),
    }
}

/// "131 daily series fall into 5 groups; 2 have just changed."
pub fn panel(panel: &Panel, basis: Basis) -> String {
    let groups = &panel.grouping(basis).groups;
    let series: usize = groups.iter().map(|group| group.members.len()).sum();
    let frequency = calendar::frequency(panel.every);
    let changed = (0..panel.members.len()).filter_map(|member| panel.news(member)).count();
    let found = say!(groups_found, series, frequency, groups = groups.len());
    sentences([found, if changed > 0 { say!(groups_changed, changed) } else { String::new() }])
}

pub fn agreement(Agreement { share, by_chance }: Agreement) -> String {
    say!(groups_agreement, share = words::percent(share), chance = words::percent(by_chance))
}

/// "The price holds for about 15 market days, to within 3.1%."
pub fn behaviour(study: &Study) -> String {
    match study.measures.tt {
        _ if study.never_moved() => say!(groups_never_moved),
        ..SHORTEST_HOLD => say!(groups_never_still),
        tt => say!(
            groups_holds,
            hold = periods(words::number(tt, 0), study.every),
            band = words::size_of_change(study.band)
        ),
    }
}

/// "From 3,739 daily prices, Jan 2014 to Jul 2024, with 3 gaps."
pub fn record(study: &Study) -> String {
    say!(
        groups_record,
        quotes = study.quotes,
        frequency = calendar::frequency(study.every),
        first = calendar::month(study.first),
        last = calendar::month(study.last),
        gaps = study.gaps,
    )
}

pub fn cautions(report: &Report, study: &Study) -> String {
    sentences(report.cautions(study).into_iter().map(|caution| match caution {
        Caution::Short => say!(groups_caution_short),
        Caution::Tied { reached, aim } => {
            say!(groups_caution_tied, reached = words::percent(reached), aim = words::percent(aim))
        }
        Caution::Ranging(ratio) => say!(groups_caution_ranging, ratio = words::number(ratio, 0)),
    }))
}

pub fn epoch(study: &Study, epoch: &Epoch) -> String {
    let usual = study.epochs.map_or(0.0, |epochs| epochs.tt.middle);
    let [own, usual] = [epoch.measures.tt, usual].map(|hold| periods(words::number(hold.max(1.0), 0), study.every));
    let [first, last] = [epoch.first, epoch.last].map(|day| calendar::period(study.every, day));
    let held = say!(groups_epoch, first, last, held = epoch.measures.tt >= SHORTEST_HOLD, hold = own);
    sentences([held, say!(groups_epoch_usual, same = own == usual, usual)])
}

/// "turned steadier"
pub fn turn(change: &Change) -> String {
    say!(groups_turn, steadier = change.steadier())
}

/// "moved over 2.0% in 27 of 30 market days; 8 was usual"
pub fn evidence(change: &Change) -> String {
    say!(
        groups_evidence,
        any = change.tolerance < 0.0005,
        size = words::size_of_change(change.tolerance),
        moved = change.moved,
        out_of = periods(words::count(change.out_of), change.every),
        usually = change.usually,
    )
}

/// "Lime turned steadier by 4 Jan 2024: it moved in 3 of 30 market days; 19 was usual."
pub fn change(name: &str, change: &Change) -> String {
    let date = calendar::period(change.every, change.day);
    say!(groups_change, name, turn = turn(change), date, evidence = evidence(change))
}

pub fn delay_choice(study: &Study, settings: &Settings, curves: &Curves) -> String {
    let delay = study.embedding.delay;
    match settings.delay {
        Some(_) => say!(groups_delay_set, delay),
        None if delay < curves.longest_delay => say!(groups_delay_minimum, delay),
        None => say!(groups_delay_longest, delay),
    }
}

pub fn dimension_choice(study: &Study, settings: &Settings, curves: &Curves) -> String {
    let Embedding { dimension, .. } = study.embedding;
    let most = words::percent(curves.few_false);
    let few = curves.false_neighbours.get(dimension - 1).is_none_or(|&share| share <= curves.few_false);
    match settings.dimension {
        Some(_) => say!(groups_dimension_set, dimension),
        None if few => say!(groups_dimension_first, dimension, most),
        None => say!(groups_dimension_default, dimension, most),
    }
}

pub fn threshold_choice(study: &Study, settings: &Settings) -> String {
    say!(
        groups_threshold,
        threshold = words::price(study.threshold),
        set = settings.threshold.is_some(),
        aim = words::number(settings.rate * 100.0, 1),
        rate = words::number(study.measures.rr * 100.0, 2),
        vectors = study.vectors,
        theiler = settings.theiler,
    )
}

/// "Tomato rises and falls most with Okra and Bean."
pub fn partners(together: &Together, mover: &Mover) -> String {
    let closest = mover.partners.iter().take(3).map(|partner| &together.movers[partner.mover].label);
    match mover.partners.len() {
        0 => say!(groups_moves_alone, name = mover.label),
        _ => say!(groups_moves_with, name = mover.label, partners = list(closest)),
    }
}

/// "Of 120 series, 45 fall into 9 sets that move together."
pub fn sets(together: &Together) -> String {
    let within: usize = together.sets.iter().map(|set| set.members.len()).sum();
    match together.movers.len() {
        0 | 1 => say!(groups_together_too_few, changes = FEWEST_CHANGES, every = together.every),
        series => say!(groups_sets, series, within, sets = together.sets.len()),
    }
}

pub fn together_basis(together: &Together) -> String {
    let [first, last] = [together.first, together.last].map(calendar::month);
    say!(groups_together_basis, every = together.every, first, last)
}
