//! A product's year over the one before and the range of the last five, as an SVG.

use super::page::escaped;
use crate::analysis::review::bulletin::{Product, Seasons};
use crate::catalogue::{calendar, say};
use crate::market::words::capitalised;
use crate::wording::review::bulletin::{Writer, names, numbers};

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 170.0;
const LEFT: f64 = 44.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 20.0;
/// About this many gaps between the lines of the price axis.
const GAPS: f64 = 4.0;

/// From zero, so that a small move does not look like a large one.
struct Scale {
    step: f64,
    steps: usize,
}

impl Scale {
    fn reaching(highest: f64) -> Scale {
        let power = 10f64.powf((highest / GAPS).log10().floor());
        let round = [1.0, 2.0, 2.5, 5.0].into_iter().find(|round| round * power * (GAPS + 1.0) >= highest);
        let step = round.unwrap_or(10.0) * power;
        Scale { step, steps: (highest / step).ceil() as usize }
    }

    fn y(&self, price: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * price / (self.step * self.steps as f64)
    }

    fn point(&self, month: usize, price: f64) -> String {
        format!("{:.1} {:.1}", x(month), self.y(price))
    }

    /// Broken at gaps. A lone month is drawn as a dot.
    fn line(&self, class: &str, prices: &[f64; 12]) -> String {
        let stretch = |months: &[usize]| {
            let points: Vec<String> = months.iter().map(|&month| self.point(month, prices[month])).collect();
            format!("M{}h0", points.join(" "))
        };
        format!(
            r#"<path class="{class}" d="{}"/>"#,
            stretches(prices).iter().map(|months| stretch(months)).collect::<String>()
        )
    }

    fn band(&self, seasons: &Seasons) -> String {
        let stretch = |months: &Vec<usize>| {
            let there = months.iter().map(|&month| self.point(month, seasons.high[month]));
            let back = months.iter().rev().map(|&month| self.point(month, seasons.low[month]));
            format!("M{}z", there.chain(back).collect::<Vec<_>>().join(" "))
        };
        format!(r#"<path class="range" d="{}"/>"#, stretches(&seasons.low).iter().map(stretch).collect::<String>())
    }

    fn axes(&self) -> String {
        let prices = (0..=self.steps).map(|at| at as f64 * self.step).map(|price| {
            let y = self.y(price);
            let label = if price == 0.0 { "0".into() } else { numbers::price(price) };
            format!(r#"<path class="rule" d="M{LEFT} {y:.1}H{WIDTH}"/><text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 4.0, y + 3.5)
        });
        let months = (0..12).map(|month| {
            let name = escaped(&calendar::month_short(month as u32 + 1));
            format!(r#"<text x="{:.1}" y="{}" text-anchor="middle">{name}</text>"#, x(month), HEIGHT - 6.0)
        });
        prices.chain(months).collect()
    }
}

fn x(month: usize) -> f64 {
    LEFT + (WIDTH - LEFT) * (month as f64 + 0.5) / 12.0
}

/// The runs of months that have a price.
fn stretches(prices: &[f64; 12]) -> Vec<Vec<usize>> {
    let months: Vec<usize> = (0..12).collect();
    months.split(|&month| prices[month].is_nan()).filter(|run| !run.is_empty()).map(Vec::from).collect()
}

/// None for a product with a single month to show.
pub(super) fn chart(writer: &Writer, product: &Product) -> Option<String> {
    let seasons = &product.seasons;
    let ahead: Vec<_> = product.outlook.iter().filter(|step| step.period.year() == seasons.year).collect();
    let drawn = [seasons.this_year, seasons.last_year, seasons.high].concat();
    drawn.iter().filter(|price| !price.is_nan()).nth(1)?;
    let scale = Scale::reaching(drawn.into_iter().chain(ahead.iter().map(|step| step.high80)).fold(0.0, f64::max));
    let mut marks = scale.axes() + &scale.band(seasons);
    marks += &scale.line("mean", &seasons.mean);
    marks += &scale.line("last", &seasons.last_year);
    marks += &scale.line("this", &seasons.this_year);
    for step in &ahead {
        let month = step.period.month() as usize - 1;
        marks +=
            &format!(r#"<path class="ahead" d="M{}V{:.1}"/>"#, scale.point(month, step.low80), scale.y(step.high80));
        marks += &format!(r#"<circle cx="{:.1}" cy="{:.1}" r="2.5"/>"#, x(month), scale.y(step.forecast));
    }
    let name = escaped(&capitalised(&writer.name(&product.entry)));
    let unit = escaped(&names::unit(&product.entry.standing.key));
    Some(format!(
        "<figure><figcaption><b>{name}</b> <small>{unit}</small></figcaption>\n\
         <svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{name}\">{marks}</svg>\n\
         <p class=\"legend\">{}</p></figure>\n",
        legend(seasons, !ahead.is_empty())
    ))
}

fn legend(seasons: &Seasons, has_outlook: bool) -> String {
    let has = |prices: &[f64; 12]| prices.iter().any(|price| !price.is_nan());
    let last = seasons.year - 1;
    let keys = [
        (has(&seasons.this_year), "this", seasons.year.to_string()),
        (has(&seasons.last_year), "last", last.to_string()),
        (has(&seasons.mean), "range", say!(bulletin_legend_range, first = seasons.since, last)),
        (has(&seasons.mean), "mean", say!(bulletin_legend_mean)),
        (has_outlook, "ahead", say!(bulletin_legend_outlook)),
    ];
    let shown = keys.into_iter().filter(|(shown, ..)| *shown);
    shown.map(|(_, class, text)| format!("<span class=\"{class}\">{}</span> ", escaped(&text))).collect()
}
