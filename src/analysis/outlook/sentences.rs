//! The outlook in the desk's words, the same in the console and from the command.

use super::{Check, Model, Outlook, Settings, Step, Tally};
use crate::market::{Day, Every, words};

/// Fewer scored forecasts than this are no record.
const FEWEST_SCORED: usize = 12;

/// Rounded to the digits that the band leaves meaningful: 287.4 is "290" when the band is 100 wide.
fn roughly(price: f64, step: &Step) -> String {
    let coarsest = (step.forecast / 10.0).min(price / 3.0);
    let size = ((step.high80 - step.low80) / 4.0).max(step.forecast / 1000.0).min(coarsest).log10().floor();
    let unit = 10f64.powf(size);
    words::number((price / unit).round() * unit, (-size).max(0.0) as usize)
}

impl Settings {
    /// "in October" or "in the week of 5 Aug".
    pub fn during(&self, period: Day) -> String {
        period.format(if self.every == Every::Month { "in %B" } else { "in the week of %-d %b" })
    }

    /// "1 to 6 months ahead"
    pub fn ahead(&self, horizon: usize) -> String {
        format!("{}{} ahead", if horizon > 1 { "1 to " } else { "" }, words::counted(horizon, self.every.name()))
    }

    /// The chosen model against the baselines, and whether it has beaten them.
    pub fn verdict(&self, tally: &Tally) -> String {
        let error = |model: Model| tally.of(model).mean();
        // Small errors need their decimal to be told apart.
        let decimals = usize::from(error(self.model) < 0.095);
        let shown = |model: Model| format!("{}%", words::number(100.0 * error(model), decimals));
        let [last, year] = Model::BASELINES.map(|model| format!("{} by {}", model.label(self.every), shown(model)));
        let rivals = Model::BASELINES.into_iter().filter(|&model| model != self.model);
        let best =
            rivals.min_by(|&a, &b| error(a).total_cmp(&error(b))).filter(|&best| error(best) <= error(self.model));
        let warning = best.map(|best| format!(" It has not beaten \"{}\".", best.label(self.every)));
        format!("off by {} on average; repeating {last}, {year}.{}", shown(self.model), warning.unwrap_or_default())
    }
}

impl Outlook {
    /// "About 290 in October, probably between 240 and 350."
    pub fn sentence(&self, step: &Step) -> String {
        let [middle, low, high] = [step.forecast, step.low80, step.high80].map(|price| roughly(price, step));
        let band = if low == high { String::new() } else { format!(", probably between {low} and {high}") };
        format!("About {middle} {}{band}.", self.settings.during(step.period))
    }

    /// The sentence, and how that compares with the latest mean.
    pub fn answer(&self, step: &Step) -> String {
        [self.sentence(step)].into_iter().chain(self.comparison(step)).collect::<Vec<_>>().join(" ")
    }

    /// "Rs/kg, to 31 Jul 2024", with the model unless it is the default.
    pub fn remark(&self) -> String {
        let model = Some(self.settings.model).filter(|&model| model != Model::Default).map_or("", Model::name);
        let parts = [model, &self.unit, &format!("to {}", Every::Day.label(self.origin))];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// Why there is no step up to `horizon`.
    pub fn out_of_season(&self, horizon: usize) -> String {
        match self.steps.iter().find(|step| step.horizon > horizon) {
            Some(step) => format!("is out of season, and usually back {}", self.settings.during(step.period)),
            None => "is out of season".into(),
        }
    }

    /// "That is 12% above the 259 in July."
    fn comparison(&self, step: &Step) -> Option<String> {
        let (period, mean) = self.latest()?;
        let change = step.forecast / mean - 1.0;
        let relation = match change {
            _ if change.abs() < 0.005 => "level with".into(),
            _ => format!("{} {}", words::percent(change.abs()), if change > 0.0 { "above" } else { "below" }),
        };
        let long_ago = period.year() != self.origin.year() && self.origin - period > 120;
        let year = if long_ago { period.format(" %Y") } else { String::new() };
        Some(format!("That is {relation} the {} {}{year}.", words::price(mean), self.settings.during(period)))
    }

    pub fn season_sentence(&self) -> String {
        self.season.as_ref().map_or("The usual season needs three years of prices.".into(), |season| season.sentence())
    }

    /// How the forecasts up to `horizon` have done in the last five years.
    pub fn record_sentence(&self, horizon: usize) -> String {
        let tally = self.record.up_to(horizon);
        if tally.of(self.settings.model).count < FEWEST_SCORED {
            return "Too few past forecasts to judge it by yet.".into();
        }
        format!("Past forecasts were {}", self.settings.verdict(&tally))
    }

    /// "The 80% band held 78% of 345, the 95% band 94%."
    pub fn bands_sentence(&self, horizon: usize) -> Option<String> {
        let (tally, model) = (self.record.up_to(horizon), self.settings.model);
        let [near, far] = tally.coverage(model).map(words::percent);
        let outcomes = words::count(Some(tally.of(model).count).filter(|&count| count > 0)?);
        Some(format!("The 80% band held {near} of {outcomes}, the 95% band {far}."))
    }
}

impl Check {
    pub fn outside(&self) -> bool {
        !self.step.holds(self.actual)[1]
    }

    /// A price that has stood still for years has a band so narrow that leaving it is no news.
    pub fn surprising(&self) -> bool {
        self.outside() && (self.actual / self.step.forecast - 1.0).abs() >= 0.05
    }

    /// "Averaged 410 in July, above the outlook's 95% band of 220 to 380."
    pub fn sentence(&self, settings: &Settings) -> String {
        let side = match self.outside() {
            false => "inside",
            true if self.actual > self.step.forecast => "above",
            true => "below",
        };
        let [actual, low, high] = [self.actual, self.step.low95, self.step.high95].map(words::price);
        let (when, so_far) = (settings.during(self.step.period), if self.complete { "" } else { " so far" });
        format!("Averaged {actual} {when}{so_far}, {side} the outlook's 95% band of {low} to {high}.")
    }
}
