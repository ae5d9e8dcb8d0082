//! Which series the user is looking at: the filter, the scope, the watchlist and the cursor.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::Desk;
use crate::catalogue::say;
use crate::market::spelling::{alphabetical, search};
use crate::market::{Day, SeriesId, Summary, day_reached};
use crate::tui::Step;

/// In per cent. A few very long names should not take the room of a chart.
const NAMES_UNCUT: usize = 98;

/// The series that every tab keeps to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tui) enum Scope {
    #[default]
    Everything,
    Watchlist,
    Region(String),
    Market(String),
}

impl Scope {
    pub fn name(&self) -> String {
        match self {
            Scope::Everything => say!(scope_everything),
            Scope::Watchlist => say!(scope_watchlist),
            Scope::Region(region) => say!(scope_region, region),
            Scope::Market(market) => market.clone(),
        }
    }
}

#[derive(Default)]
pub(super) struct Selection {
    series: Vec<Summary>,
    /// Indexes into `series` of those in the scope that pass the filter.
    shown: Vec<usize>,
    /// A place in `shown`.
    cursor: usize,
    /// Places in `shown`, as a list last sorted them. Empty if none has since `shown` changed.
    order: Vec<usize>,
    /// The first row of the list as last drawn.
    top: Cell<usize>,
    filter: String,
    scope: Scope,
    with_inactive: bool,
    watchlist: BTreeSet<SeriesId>,
    /// Counts this console's changes to the watchlist.
    watchlist_edits: u64,
    day_reached: Option<Day>,
    name_width: usize,
}

impl Selection {
    fn in_scope(&self, series: &Summary) -> bool {
        match &self.scope {
            Scope::Everything => true,
            Scope::Watchlist => self.watchlist.contains(&series.id),
            Scope::Region(region) => series.region == *region,
            Scope::Market(market) => series.key.market == *market,
        }
    }

    /// The values that one part of the series takes, if it tells any of them apart.
    fn places(&self, part: fn(&Summary) -> &str) -> Vec<&str> {
        let all: BTreeSet<&str> = self.series.iter().map(part).collect();
        let mut named: Vec<&str> = all.iter().copied().filter(|name| all.len() > 1 && !name.is_empty()).collect();
        named.sort_by_cached_key(|name| alphabetical(name));
        named
    }

    /// Those of `candidates` that the filter finds by name, market or region, best first.
    fn found(&self, candidates: &[usize]) -> Vec<usize> {
        let telling = [market_of, region_of].map(|part| (!self.places(part).is_empty()).then_some(part));
        let described = |series: &Summary| {
            let places = telling.iter().flatten().map(|part| part(series)).filter(|place| !series.name.contains(place));
            [series.name.as_str()].into_iter().chain(places).collect::<Vec<_>>().join(", ")
        };
        let texts: Vec<String> = candidates.iter().map(|&index| described(&self.series[index])).collect();
        let found = search(&self.filter, &texts.iter().map(String::as_str).collect::<Vec<_>>());
        found.into_iter().map(|at| candidates[at]).collect()
    }
}

fn market_of(series: &Summary) -> &str {
    &series.key.market
}

fn region_of(series: &Summary) -> &str {
    &series.region
}

impl Desk {
    /// Every series that is not hidden, whatever the filter.
    pub fn series(&self) -> &[Summary] {
        &self.selection.series
    }

    pub fn find(&self, id: SeriesId) -> Option<&Summary> {
        self.series().iter().find(|series| series.id == id)
    }

    /// The series in the scope that pass the filter, inactive ones included.
    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Summary> {
        self.selection.shown.iter().map(|&index| &self.series()[index])
    }

    pub fn selected(&self) -> Option<&Summary> {
        Some(&self.series()[*self.selection.shown.get(self.cursor())?])
    }

    /// The selected series' place among those shown.
    pub fn cursor(&self) -> usize {
        self.selection.cursor
    }

    pub fn filter(&self) -> &str {
        &self.selection.filter
    }

    /// The scope and the filter in a few words, if either leaves series out.
    pub fn narrowing(&self) -> Option<String> {
        let scope = (*self.scope() != Scope::Everything).then(|| self.scope().name());
        let filter = (!self.filter().is_empty()).then(|| format!("/{}", self.filter()));
        scope.into_iter().chain(filter).reduce(|scope, filter| format!("{scope} {filter}"))
    }

    /// Whether a series has gone without a quote for long, while others have had them.
    pub fn is_quiet(&self, series: &Summary) -> bool {
        self.selection.day_reached.is_some_and(|reached| series.key.every.is_quiet_after(reached - series.last))
    }

    /// The places, among those shown, of the series that a list has. An inactive one is there only if the user has
    /// asked for it in some way, or there is no other kind.
    pub(in crate::tui) fn listed(&self) -> impl Iterator<Item = usize> {
        let all = self.selection.with_inactive
            || !self.filter().is_empty()
            || self.shown().all(|series| self.is_quiet(series));
        let wanted = move |&(place, series): &(usize, &Summary)| {
            all || !self.is_quiet(series) || place == self.cursor() || self.is_watched(series.id)
        };
        self.shown().enumerate().filter(wanted).map(|(place, _)| place)
    }

    /// Whether the list has any inactive series, which may need a wider column.
    pub fn lists_inactive(&self) -> bool {
        self.listed().any(|place| self.is_quiet(&self.series()[self.selection.shown[place]]))
    }

    /// The part of a list of `count` that fits in `rows`, moved no further than it takes to show row `current`.
    pub(in crate::tui) fn in_view(&self, current: usize, count: usize, rows: usize) -> Range<usize> {
        let top = self.selection.top.get().max((current + 1).saturating_sub(rows)).min(current);
        let top = top.min(count.saturating_sub(rows));
        self.selection.top.set(top);
        top..count.min(top + rows)
    }

    /// The width that holds nearly every name.
    pub(in crate::tui) fn name_width(&self) -> usize {
        self.selection.name_width
    }

    /// Moves along the list as it is sorted.
    pub fn step(&mut self, step: Step) {
        if !self.selection.order.contains(&self.cursor()) {
            self.selection.order = self.listed().collect();
        }
        let Selection { order, cursor, .. } = &mut self.selection;
        if let Some(at) = order.iter().position(|place| place == cursor) {
            *cursor = order[step.from(at, order.len())];
        }
    }

    pub(in crate::tui) fn set_order(&mut self, places: Vec<usize>) {
        self.selection.order = places;
    }

    /// Drops the filter, and then the scope, if they hide this series.
    pub fn select(&mut self, id: SeriesId) {
        let place = |desk: &Desk| desk.shown().position(|series| series.id == id);
        while self.find(id).is_some() && place(self).is_none() && self.widen() {}
        self.selection.cursor = place(self).unwrap_or(self.cursor());
    }

    /// Drops the filter, or else the scope. False if there was neither.
    pub(in crate::tui) fn widen(&mut self) -> bool {
        let narrowed = self.narrowing().is_some();
        if self.filter().is_empty() {
            self.set_scope(Scope::Everything);
        } else {
            self.set_filter("");
        }
        narrowed
    }

    /// A new filter selects its best match; dropping one keeps the selection.
    pub(in crate::tui) fn set_filter(&mut self, filter: &str) {
        let selected = self.selected_id().filter(|_| filter.trim().is_empty());
        self.selection.filter = filter.trim().into();
        self.relist(selected);
    }

    pub(in crate::tui) fn scope(&self) -> &Scope {
        &self.selection.scope
    }

    pub(in crate::tui) fn set_scope(&mut self, scope: Scope) {
        self.selection.scope = scope;
        self.relist(self.selected_id());
    }

    /// Everything, the watchlist, the regions and then the markets.
    pub(in crate::tui) fn scopes(&self) -> Vec<Scope> {
        let regions = self.selection.places(region_of).into_iter().map(|region| Scope::Region(region.into()));
        let markets = self.selection.places(market_of).into_iter().map(|market| Scope::Market(market.into()));
        [Scope::Everything, Scope::Watchlist].into_iter().chain(regions).chain(markets).collect()
    }

    pub(in crate::tui) fn with_inactive(&self) -> bool {
        self.selection.with_inactive
    }

    pub(in crate::tui) fn set_with_inactive(&mut self, wanted: bool) {
        self.selection.with_inactive = wanted;
        self.relist(self.selected().filter(|series| wanted || !self.is_quiet(series)).map(|series| series.id));
    }

    pub fn is_watched(&self, id: SeriesId) -> bool {
        self.watchlist().contains(&id)
    }

    pub fn watchlist(&self) -> &BTreeSet<SeriesId> {
        &self.selection.watchlist
    }

    /// Shown at once, and on the disk a moment later.
    pub fn toggle_watched(&mut self, id: SeriesId) {
        let Some(name) = self.find(id).map(|series| series.name.clone()) else { return };
        let mut watchlist = self.watchlist().clone();
        let watched = !watchlist.remove(&id) && watchlist.insert(id);
        self.set_watchlist(watchlist);
        self.selection.watchlist_edits += 1;
        self.tell(if watched { say!(watch_added, name) } else { say!(watch_removed, name) });
        self.write(move |work| work.store.set_watched(&[id], watched).map(|()| String::new()));
    }

    pub(in crate::tui) fn watchlist_edits(&self) -> u64 {
        self.selection.watchlist_edits
    }

    pub(in crate::tui) fn set_watchlist(&mut self, watchlist: BTreeSet<SeriesId>) {
        self.selection.watchlist = watchlist;
        if *self.scope() == Scope::Watchlist {
            self.relist(self.selected_id());
        }
    }

    pub(in crate::tui) fn set_series(&mut self, mut series: Vec<Summary>) {
        let selected = self.selected_id();
        // The store's order is by code point, which means nothing in Chinese.
        if series.iter().any(|series| series.name.width() > series.name.chars().count()) {
            series.sort_by_cached_key(|series| alphabetical(&series.key.product));
        }
        let quoted = series.iter().filter(|series| !series.is_combined());
        self.selection.day_reached = day_reached(quoted.map(|series| std::slice::from_ref(&series.last)));
        let mut widths: Vec<usize> = series.iter().map(|series| series.name.width()).collect();
        widths.sort_unstable();
        self.selection.name_width = widths.get(widths.len() * NAMES_UNCUT / 100).copied().unwrap_or(0);
        self.selection.series = series;
        self.relist(selected);
    }

    pub(in crate::tui) fn selected_id(&self) -> Option<SeriesId> {
        self.selected().map(|series| series.id)
    }

    fn relist(&mut self, selected: Option<SeriesId>) {
        let all = self.series();
        let mut shown: Vec<usize> = (0..all.len()).filter(|&index| self.selection.in_scope(&all[index])).collect();
        if !self.filter().is_empty() {
            shown = self.selection.found(&shown);
            shown.sort_by_key(|&index| self.is_quiet(&all[index]));
        }
        self.selection.shown = shown;
        self.selection.order.clear();
        let kept = self.shown().position(|series| Some(series.id) == selected);
        let active = || self.shown().position(|series| !self.is_quiet(series));
        self.selection.cursor = kept.or_else(active).unwrap_or(0);
    }
}
