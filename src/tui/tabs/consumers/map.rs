//! The map, coloured by segment, by distance or by a column.

use super::ConsumersTab;
use crate::analysis::consumers::{Kind, Node, Study, Variable};
use crate::catalogue::{say, sentences};
use crate::export::Tone;
use crate::export::consumers::tone;
use crate::market::words::number;
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::theme::Charts;
use crate::wording::consumers as wording;

const LEGEND_WIDTH: u16 = 26;
const CURSOR: &str = "[]";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Colouring {
    #[default]
    Segment,
    Distance,
    Crowding,
    Column(String),
}

impl Colouring {
    pub fn choices(variables: &[Variable]) -> impl Iterator<Item = (String, Colouring)> {
        let own = [
            (say!(consumers_map_segments), Colouring::Segment),
            (say!(consumers_map_distance), Colouring::Distance),
            (say!(consumers_map_crowding), Colouring::Crowding),
        ];
        let described = variables.iter().filter(|variable| variable.described());
        own.into_iter().chain(described.map(|own| (own.name.clone(), Colouring::Column(own.name.clone()))))
    }

    fn layer<'a>(&self, study: &'a Study) -> Option<(&'a Variable, &'a [f32])> {
        let layer =
            study.layers.iter().find(|layer| matches!(self, Colouring::Column(name) if *name == layer.column))?;
        Some((study.report.variable(&layer.column), &layer.values))
    }
}

/// Each node's class, if it has one, and for each class a symbol that works without colour, a tone and a meaning.
struct Key {
    title: String,
    classes: Vec<Option<usize>>,
    legend: Vec<(char, Tone, String)>,
}

impl Key {
    fn new(study: &Study, colouring: &Colouring, charts: Charts) -> Key {
        let each = |value: fn(&Node) -> f32| study.nodes.iter().map(value).collect::<Vec<_>>();
        match (colouring, colouring.layer(study)) {
            (Colouring::Distance, _) => {
                Key::shaded(&say!(consumers_map_distance), &each(|node| node.distance), charts, |value| {
                    number(value, 2)
                })
            }
            (Colouring::Crowding, _) => {
                Key::shaded(&say!(consumers_map_crowding), &each(|node| node.consumers as f32), charts, |value| {
                    number(value, 0)
                })
            }
            (_, Some((variable, values))) if variable.kind == Kind::Category => {
                let symbols = ('a'..='z').chain('A'..='Z').chain('0'..='9');
                let legend = symbols
                    .zip(&variable.levels)
                    .enumerate()
                    .map(|(at, (symbol, level))| (symbol, Tone::Series(at), level.clone()));
                let classes = values.iter().map(|value| (!value.is_nan()).then_some(*value as usize)).collect();
                Key { title: wording::column(variable), classes, legend: legend.collect() }
            }
            (_, Some((variable, values))) => {
                Key::shaded(&wording::column(variable), values, charts, |value| variable.show(value))
            }
            _ => {
                let symbol = |number: usize| char::from_digit(number as u32, 36).unwrap_or('?');
                let legend = study
                    .report
                    .segments
                    .iter()
                    .map(|segment| (symbol(segment.number), tone(segment), segment.name.to_string()));
                let classes = study.nodes.iter().map(|node| (node.consumers > 0).then_some(node.segment)).collect();
                Key { title: say!(consumers_map_segments), classes, legend: legend.collect() }
            }
        }
    }

    /// Four shades, each for about a quarter of the nodes, so that one extreme node does not flatten the rest.
    fn shaded(title: &str, values: &[f32], charts: Charts, show: impl Fn(f64) -> String) -> Key {
        let mut sorted: Vec<f32> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        sorted.sort_by(f32::total_cmp);
        let mut tops: Vec<f32> =
            (1..=4).filter_map(|part| sorted.get((part * sorted.len() / 4).max(1) - 1).copied()).collect();
        tops.dedup();
        let shades = if charts == Charts::Ascii { ['-', '+', '*', '#'] } else { ['░', '▒', '▓', '█'] };
        let entry = |(at, &top): (usize, &f32)| {
            (
                shades[at * 3 / (tops.len() - 1).max(1)],
                Tone::Accent,
                say!(consumers_band_up_to, high = show(top.into())),
            )
        };
        let classes = values.iter().map(|value| tops.iter().position(|top| value <= top)).collect();
        Key { title: title.into(), classes, legend: tops.iter().enumerate().map(entry).collect() }
    }
}

/// Two cells to a node, or more in a large window. Where nodes must share a cell, the fullest shows.
pub(super) fn draw(study: &Study, colouring: &Colouring, cursor: Option<usize>, paint: &mut Paint, area: Rect) {
    let key = Key::new(study, colouring, paint.theme.charts);
    let (across, down) = study.nodes.iter().fold((1, 1), |size, node| (size.0.max(node.x + 1), size.1.max(node.y + 1)));
    let [width, height] = [area.width, area.height].map(usize::from);
    let zoom = (width / (2 * across)).min(height / down).clamp(1, 2);
    let width = width.min(2 * across * zoom);
    let height = height.min(down * zoom);
    let mut order: Vec<usize> = (0..study.nodes.len()).collect();
    order.sort_by_key(|&at| (Some(at) == cursor, study.nodes[at].consumers));
    for at in order {
        let node = study.nodes[at];
        let (symbol, tone) = key.classes[at]
            .and_then(|class| key.legend.get(class))
            .map_or(('·', Tone::Dim), |entry| (entry.0, entry.1));
        let x = node.x * width / across;
        let y = node.y * height / down;
        let cells = ((node.x + 1) * width / across - x).max(1);
        // Letters are easier to read with air between them, and shades without.
        let text: String = (0..cells)
            .map(|cell| if cell % 2 == 0 || !symbol.is_alphanumeric() && symbol != '·' { symbol } else { ' ' })
            .collect();
        for row in 0..zoom {
            paint.put(area, x, y + row, &text, tone);
        }
        if Some(at) == cursor {
            paint.put(area, x, y, &CURSOR[..cells.min(2)], Tone::Heading);
        }
    }
}

impl ConsumersTab {
    /// Puts the cursor on the selected segment's fullest node.
    pub(super) fn enter_map(&mut self) {
        let nodes = self.study.get().map_or(&[][..], |study| &study.nodes);
        self.node =
            (0..nodes.len()).max_by_key(|&at| (nodes[at].segment == self.segment, nodes[at].consumers)).unwrap_or(0);
    }

    /// To the nearest node in that direction.
    pub(super) fn move_on_map(&mut self, across: isize, down: isize) {
        let Some(nodes) = self.study.get().map(|study| &study.nodes) else { return };
        let from = nodes[self.node.min(nodes.len() - 1)];
        let cost = |(at, node): (usize, &Node)| {
            let x = node.x as isize - from.x as isize;
            let y = node.y as isize - from.y as isize;
            let ahead = x * across + y * down;
            (ahead > 0).then_some((ahead + 3 * (x * down + y * across).abs(), at))
        };
        if let Some((_, at)) = nodes.iter().enumerate().filter_map(cost).min() {
            self.node = at;
            self.segment = nodes[at].segment;
        }
    }

    pub(super) fn draw_map(&self, study: &Study, paint: &mut Paint, mut area: Rect) {
        let at = self.node.min(study.nodes.len() - 1);
        let node = study.nodes[at];
        let segment = wording::segment(&study.report.segments[node.segment]);
        let value = self.colouring.layer(study).filter(|(_, values)| !values[at].is_nan());
        let value = value.map(|(variable, values)| match variable.kind {
            Kind::Category => say!(consumers_map_mostly, answer = variable.nearest(values[at].into())),
            _ => say!(consumers_map_mean, column = wording::column(variable), mean = variable.show(values[at].into())),
        });
        let here = say!(consumers_map_here, cursor = CURSOR, consumers = node.consumers, segment);
        paint.say(&mut area.take_bottom(2), sentences([here].into_iter().chain(value)));

        let key = Key::new(study, &self.colouring, paint.theme.charts);
        let mut legend = area.take_right(LEGEND_WIDTH.max(area.width * 3 / 10).min(area.width * 2 / 5));
        area.take_right(1);
        draw(study, &self.colouring, Some(at), paint, area);
        paint.line(&mut legend, (&key.title, Tone::Heading));
        let wraps = 2 * key.legend.len() + 6 <= legend.height.into();
        for (symbol, tone, meaning) in &key.legend {
            paint.put(legend, 0, 0, &symbol.to_string(), *tone);
            let mut entry = Rect { x: legend.x + 2, width: legend.width.saturating_sub(2), ..legend };
            if wraps {
                paint.say(&mut entry, meaning)
            } else {
                paint.line(&mut entry, meaning)
            }
            legend.take_top(legend.height - entry.height);
        }
        if key.classes.contains(&None) {
            paint.line(&mut legend, (format!("· {}", say!(consumers_map_nobody)), Tone::Dim));
        }
        legend.take_top(1);
        let help = match self.colouring {
            Colouring::Distance => say!(consumers_map_ridges),
            _ => say!(consumers_map_help),
        };
        paint.say(&mut legend, (help, Tone::Dim));
    }
}
