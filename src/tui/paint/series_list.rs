//! The list of series at the left of most tabs. It scrolls by rows, because the pane beside it is redrawn anyway.

use unicode_width::UnicodeWidthStr;

use super::order::is_numeric;
use super::tables::{MARKER, Page, place_in_list};
use super::{Carve, Listed, Order, Paint, Rect, Rows};
use crate::catalogue::say;
use crate::export::{Cell, Tone};
use crate::market::Summary;
use crate::tui::Desk;
use crate::tui::theme::Role;

const NARROWEST_NAMES: usize = 14;
/// What the pane beside the list needs for a sentence and a chart.
const NARROWEST_PANE: usize = 38;

/// Names get room first: up to a third of the window, while the pane beside them stays of use.
fn room_for_names(window: usize, other_columns: usize, longest: usize) -> usize {
    let spare = window.saturating_sub(usize::from(MARKER) + other_columns + 2 + NARROWEST_PANE);
    longest.min(spare).min(window / 3).max(NARROWEST_NAMES)
}

impl Paint<'_> {
    /// Takes the left of the area for the series that the user has asked to see, with a cell for each of `columns`,
    /// given as a title and a width.
    pub fn series_list(
        &mut self,
        area: &mut Rect,
        desk: &Desk,
        title: &str,
        columns: &[(&str, usize)],
        row: impl Fn(&Summary) -> Vec<Cell>,
    ) {
        let shown: Vec<&Summary> = desk.shown().collect();
        let cells = |place: usize| [vec![Cell::from(&shown[place].name)], row(shown[place])].concat();
        let first_title = desk.narrowing().unwrap_or_else(|| title.into());
        let titles: Vec<String> =
            [first_title].into_iter().chain(columns.iter().map(|(title, _)| title.trim().into())).collect();
        let id = Listed::id_of(&titles);
        // The best matches of a search come first.
        self.default_order.take_if(|_| !desk.filter().is_empty());
        let order = self.order_of(id);
        let mut places: Vec<usize> = desk.listed().collect();
        if let Some(order) = order {
            places = order.sort(places.into_iter(), cells);
            places.sort_by_key(|&place| order.column > 0 && desk.is_quiet(shown[place]));
        }

        let marked = Order::mark(order, &titles);
        let widths = columns.iter().zip(&marked[1..]).map(|((_, width), title)| title.width().max(*width));
        let widths: Vec<usize> = widths.collect();
        let others: usize = widths.iter().map(|width| width + 1).sum();
        let names = room_for_names(area.width.into(), others, desk.name_width().max(marked[0].width()));
        let mut list = self.pane_left(area, MARKER + (names + others) as u16);
        let unlisted = shown.len() - places.len();
        let footer = list.take_bottom((places.len() >= list.height.into() || unlisted > 0).into());

        let current = places.iter().position(|&place| place == desk.cursor());
        let in_view = desk.in_view(current.unwrap_or(0), places.len(), usize::from(list.height).saturating_sub(1));
        let rows = places[in_view.clone()].iter().map(|&place| cells(place));
        let current = current.and_then(|current| current.checked_sub(in_view.start));
        let mut page = Page::new(marked, rows.collect(), MARKER, current);
        page.gap = 1;
        for (shape, width) in page.shapes.iter_mut().zip([names].into_iter().chain(widths)) {
            shape.width = width;
        }
        page.fit(list.width);
        self.page(&mut list.clone(), &page);
        for (at, &place) in places[in_view.clone()].iter().enumerate() {
            let line = Rect { y: list.y + at as u16 + 1, height: 1, ..list }.intersection(list);
            if desk.is_quiet(shown[place]) {
                self.buffer.set_style(line, self.theme.role(Role::Dim));
            } else if self.lean() {
                // Colour is a fifth of a list's bytes.
                self.buffer.set_style(line, self.theme.style(Tone::Plain));
            }
            if desk.is_watched(shown[place].id) {
                self.put(line, 1, 0, "*", Tone::Accent);
            }
            if Some(at) == current {
                self.highlight(line);
            }
        }

        if places.is_empty() {
            list.take_top(1);
            list.take_left(MARKER);
            self.say(&mut list, say!(list_no_match));
        } else {
            self.footer(footer, place_in_list(&in_view, places.len()), unlisted);
        }
        let numeric = (0..titles.len()).map(|column| is_numeric(&page.rows, column)).collect();
        self.listed = Some(Listed { id, rows: Rows::Series, titles, numeric, order, places: Some(places) });
    }

    /// Where there is room for only one, the series that are left out matter more than the place.
    fn footer(&mut self, mut row: Rect, place: String, inactive: usize) {
        row.take_left(MARKER);
        let left_out = say!(list_inactive, inactive);
        let both = format!("{place}  {left_out}");
        let note = match inactive {
            0 => place,
            _ if both.width() <= row.width.into() => both,
            _ => left_out,
        };
        self.line(&mut row, (note, Tone::Dim));
    }

    pub(super) fn beside_series_list(&self) -> bool {
        self.listed.as_ref().is_some_and(|listed| listed.rows == Rows::Series)
    }
}
