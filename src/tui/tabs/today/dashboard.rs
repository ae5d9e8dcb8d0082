//! The morning on one screen: how the market moved, its largest moves, the queue and the watchlist.

use super::TodayTab;
use super::list::Prices;
use crate::analysis::review::{Item, Pulse, Scope, Standing, Today};
use crate::catalogue::{calendar, say, sentences};
use crate::export::review::{CALL, CHANGES, DATE, PRICE, SERIES, WHAT, call_cell, date_unless, tone};
use crate::export::{Cell, Column, Tone};
use crate::jobs::review::{JOB, PRICES_JOB};
use crate::market::{Day, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Chart, Paint, Phrase, Rect};
use crate::wording::review::bulletin::{joined, names, parted};

/// From this width the evidence shows beside the dashboard.
pub(super) const WIDE: u16 = 136;
const DASHBOARD_WIDTH: u16 = 84;
/// The rows under the queue that give the current item's grounds.
const GROUNDS: u16 = 2;
/// A pane of prices has a heading and titles besides its rows.
const PRICES_FRAME: u16 = 2;
/// However long the queue, so many prices show.
const FEWEST_PRICES: u16 = 3;
const USUAL_PRICES: u16 = 5;
/// With fewer rows than this, the overview is one line of moves and no chart.
const SMALLEST_OVERVIEW: u16 = 5;
const LARGEST_OVERVIEW: u16 = 14;

/// The heights of the panes; the queue has what is left.
struct Heights {
    overview: u16,
    prices: u16,
}

impl Heights {
    /// The queue is served first, then a few prices, then the overview, and then more prices. Those that the user has
    /// `chosen` leave the overview no more than it needs.
    fn new(room: u16, queue: u16, prices: u16, chosen: bool, has_overview: bool) -> Heights {
        let pane = |rows: u16| PRICES_FRAME + prices.min(rows);
        let line = u16::from(has_overview);
        let spare = room.saturating_sub(queue + pane(FEWEST_PRICES));
        let overview = match spare {
            SMALLEST_OVERVIEW.. if has_overview => {
                let beside_prices =
                    room.saturating_sub(queue + pane(if chosen { prices } else { USUAL_PRICES.max(room / 4) }));
                let most = if prices > room / 4 { LARGEST_OVERVIEW } else { room };
                beside_prices.clamp(SMALLEST_OVERVIEW, most.max(SMALLEST_OVERVIEW))
            }
            _ => line,
        };
        let left = room.saturating_sub(queue + overview);
        Heights { overview, prices: left.clamp(pane(FEWEST_PRICES), pane(u16::MAX - PRICES_FRAME)) }
    }
}

fn rows(count: usize) -> u16 {
    count.min(1000) as u16
}

impl TodayTab {
    pub(super) fn draw_dashboard(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let list = &self.list;
        let Some(today) = list.today().filter(|today| !today.review.standings.is_empty()) else {
            if list.loaded.or_explain(paint, area).is_some() {
                desk.explain_missing(&PRICES_JOB, paint, area);
            }
            return;
        };
        let wide = area.width >= WIDE;
        if wide {
            let width = area.width - DASHBOARD_WIDTH;
            let beside = paint.pane_right(&mut area, width);
            self.draw_evidence(paint, beside, desk);
        }
        let pulse = list.pulse.as_ref();
        let date = Phrase::from((say!(review_heading, day = today.review.date()) + " ", Tone::Heading));
        paint.say(&mut area, date.then(pulse.map(Pulse::sentence).unwrap_or_default(), Tone::Plain));
        let standings = list.standings();
        let grounds = if wide || list.items.is_empty() { 0 } else { GROUNDS };
        // The panes keep their places as the queue empties, so that they are not sent again.
        let queue = 1 + rows(list.longest).max(1) + 1 + if wide || list.longest == 0 { 0 } else { GROUNDS };
        let heights =
            Heights::new(area.height, queue, rows(standings.len()), list.prices != Prices::Main, pulse.is_some());
        if let Some(pulse) = pulse {
            draw_overview(paint, area.take_top(heights.overview), pulse, today);
        }
        self.draw_prices(paint, area.take_bottom(heights.prices), &standings, today);
        let mut under = area.take_bottom(grounds);
        self.draw_queue(paint, area, today, desk);
        if let Some(item) = list.item() {
            let more = (item.parts.len() > 1).then(|| say!(today_parts_hint, count = item.parts.len()));
            paint.say(&mut under, (sentences(more.into_iter().chain([item.detail()])), Tone::Dim));
        }
    }

    fn draw_queue(&self, paint: &mut Paint, mut area: Rect, today: &Today, desk: &Desk) {
        let list = &self.list;
        let remark = match list.older {
            _ if desk.is_stale(&PRICES_JOB) => say!(today_updating),
            _ if desk.is_stale(&JOB) => say!(today_models_updating),
            0 => String::new(),
            count if list.show_older => say!(today_older_shown, count),
            count => say!(today_older_hidden, count),
        };
        let title = say!(review_new_items, count = list.new);
        let title = desk.narrowing().map(|narrowing| say!(today_narrowed, title, narrowing)).unwrap_or(title);
        paint.heading(&mut area, &title, &remark);
        if list.items.is_empty() {
            return paint.say(&mut area, (say!(today_up_to_date), Tone::Dim));
        }
        draw_items(paint, &mut area, &list.items, list.new, list.cursor, today.review.day);
    }

    fn draw_prices(&self, paint: &mut Paint, mut area: Rect, standings: &[&Standing], today: &Today) {
        let (title, hint) = match self.list.prices {
            Prices::Watchlist => (say!(today_watchlist), String::new()),
            Prices::Matches => (say!(today_matches), String::new()),
            Prices::Main => (say!(today_main_prices), say!(today_watch_hint)),
        };
        let weekly = standings.iter().any(|standing| standing.figures.week.is_some());
        let hints = [if weekly { say!(today_averages_hint) } else { String::new() }, hint];
        paint.heading(&mut area, &title, &parted(hints.into_iter().filter(|hint| !hint.is_empty())));
        if standings.is_empty() {
            return paint.line(&mut area, (say!(today_no_match), Tone::Dim));
        }
        let day = today.review.day;
        // Three of the day, the week, the month, the year and five years, from the shortest that the prices have.
        let shortest = standings.iter().map(|standing| standing.key.every as usize).min().unwrap_or_default();
        let spans = shortest..shortest + 3;
        let mut titles = vec![SERIES.heading(), PRICE.heading(), String::new()];
        titles.extend(CHANGES[spans.clone()].iter().map(Column::heading));
        titles.push(if today.review.calls.is_empty() { String::new() } else { CALL.heading() });
        let cursor = self.list.cursor.checked_sub(self.list.items.len());
        if cursor.is_none() {
            area.take_left(2);
        }
        paint.rows(&mut area, &titles, standings.len(), cursor, |place| {
            let standing = standings[place];
            let date = date_unless(standing, day).map(|date| Cell::Toned(date, Tone::Dim));
            let mut cells = row![&standing.name, Cell::Price(standing.figures.price), date];
            cells
                .extend(standing.figures.changes()[spans.clone()].iter().map(|change| change.map(Cell::Change).into()));
            cells.push(today.review.calls.get(&standing.id).map(|call| call_cell(call, day)).into());
            cells
        });
    }
}

/// The first `new` of them are new.
pub(super) fn draw_items(paint: &mut Paint, area: &mut Rect, items: &[Item], new: usize, cursor: usize, today: Day) {
    let dated = items.iter().any(|item| item.day() != today);
    let titles = [SERIES.heading(), WHAT.heading(), if dated { DATE.heading() } else { String::new() }];
    paint.rows(area, &titles, items.len(), Some(cursor), |place| {
        let item = &items[place];
        let toned = |text: String, tone: Tone| Cell::Toned(text, if place < new { tone } else { Tone::Dim });
        let date = (item.day() != today).then(|| calendar::date_near(item.day(), today));
        row![toned(item.title(), Tone::Plain), toned(item.headline(), tone(item.first())), date]
    });
}

fn draw_overview(paint: &mut Paint, mut area: Rect, pulse: &Pulse, today: &Today) {
    // Every move here is a product's widest, so "all markets" would only take room.
    let name = |id| match today.review.standing(id) {
        Some(lead) if lead.scope == Scope::Country => joined([lead.family.clone(), names::level(&lead.key)]),
        lead => lead.map(|lead| lead.name.clone()).unwrap_or_default(),
    };
    if area.height < SMALLEST_OVERVIEW {
        let mut line = Phrase::from((say!(today_moves) + "  ", Tone::Dim));
        for &(id, change) in &pulse.moves {
            let longer = line
                .clone()
                .then(format!("{} ", name(id)), Tone::Plain)
                .then(words::change(change) + "  ", Tone::of_change(change));
            if longer.width() > usize::from(area.width) + 2 {
                break;
            }
            line = longer;
        }
        return paint.line(&mut area, line);
    }
    let width = area.width * 9 / 20;
    let mut moves = paint.pane_right(&mut area, width);
    paint.heading(&mut area, &say!(today_index), &say!(today_index_key));
    paint.chart(area, &Chart::dated().line("", pulse.index.iter().copied(), Tone::Series(0)));
    let span = match pulse.away_since {
        Some(since) => say!(today_moves_since, since = calendar::date_near(since, today.review.day)),
        None => say!(today_moves_span, step = pulse.step),
    };
    paint.heading(&mut moves, &say!(today_moves), &span);
    for &(id, change) in pulse.moves.iter().take(moves.height.into()) {
        let mut line = moves.take_top(1);
        paint.line(&mut line.take_left(6), (format!("{:>5}", words::change(change)), Tone::of_change(change)));
        paint.line(&mut line, name(id));
    }
}
