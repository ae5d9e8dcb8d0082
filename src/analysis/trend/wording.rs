//! A report in the desk's words, the same in the console and from the command.

use super::steps::{called, change};
use super::{Class, Driver, Festival, Model, Report, Score, Theme};
use crate::market::{Every, words};

/// A record of fewer calls says nothing either way.
const ENOUGH_CALLS: usize = 20;
/// A driver that moves the log odds by less is not worth a sentence.
const LEAST_PUSH: f64 = 0.03;

/// "rose 4.2%", "fell 31%" or "held steady".
fn went(fraction: f64) -> String {
    match fraction {
        0.0005.. => format!("rose {}", words::size_of_change(fraction)),
        ..=-0.0005 => format!("fell {}", words::size_of_change(fraction)),
        _ => "held steady".into(),
    }
}

/// "4.2% above", "31% below" or "level with".
fn stands(fraction: f64) -> String {
    match fraction {
        0.0005.. => format!("{} above", words::size_of_change(fraction)),
        ..=-0.0005 => format!("{} below", words::size_of_change(fraction)),
        _ => "level with".into(),
    }
}

impl Model {
    /// As a sentence would name it.
    pub fn title(self) -> &'static str {
        match self {
            Model::Default => "the default model",
            Model::PaperLr => "the paper's regression",
            Model::PaperSvm => "the paper's SVM",
            Model::PaperBoost => "the paper's trees",
            Model::LastQuote => "following the last quote",
            Model::SameAsLast => "repeating the last move",
            Model::MostFrequent => "guessing",
        }
    }
}

impl Report {
    /// "Next 7 days", "Next month".
    pub fn horizon(&self) -> String {
        if self.every == Every::Day { "Next 7 days".into() } else { format!("Next {}", self.every) }
    }

    /// The call.
    pub fn answer(&self) -> String {
        let (class, cuts) = (self.call.class, self.call.cuts);
        let base = match self.every {
            Every::Day => format!("the last 7 days' {}", words::price(self.mean)),
            every => format!("the last {every}'s {}", words::price(self.mean)),
        };
        let side = if class.direction() > 0.0 { "above" } else { "below" };
        let reach = match (class, cuts.steady.map(words::size_of_change), cuts.sharp.map(words::size_of_change)) {
            (Class::Steady, Some(steady), _) => format!("within {steady} of"),
            (Class::SharpUp | Class::SharpDown, _, Some(least)) | (_, Some(least), None) => {
                format!("over {least} {side}")
            }
            (_, Some(steady), Some(sharp)) => format!("{steady} to {sharp} {side}"),
            (_, None, Some(sharp)) => format!("up to {sharp} {side}"),
            (_, None, None) => side.into(),
        };
        let opening = match (cuts.steady.is_some(), self.call.probability() >= 0.6) {
            (true, true) => "Likely to average",
            (true, false) => "Best guess: it averages",
            (false, true) => "If it moves, likely to average",
            (false, false) => "Best guess, if it moves:",
        };
        format!("{opening} {reach} {base}.")
    }

    /// How much of the call is already in the last quote. Only a daily series has quotes inside its mean.
    pub fn already(&self) -> Option<String> {
        let gap = change(self.mean, self.last_quote);
        let class = self.call.cuts.class_of(gap).map_or("no move", Class::name);
        let already = if gap * self.call.class.direction() > 0.0 { "already " } else { "" };
        let quote = words::price(self.last_quote);
        (self.every == Every::Day).then(|| {
            format!("The last quote, {quote}, is {already}{} it; staying there counts as {class}.", stands(gap))
        })
    }

    /// The main reasons, the strongest first, each with what it adds to the log odds of a rise.
    pub fn reasons(&self) -> impl Iterator<Item = (f64, String)> {
        let strong = self.drivers.iter().filter(|driver| driver.push.abs() >= LEAST_PUSH);
        strong.map(|driver| (driver.push, driver.sentence(self.every)))
    }

    pub fn record(&self) -> String {
        let own = &self.scores[0];
        if own.calls == 0 {
            return "No record yet: none of its calls has been scored.".into();
        }
        let weeks = words::counted(own.calls, called(self.every).name());
        let moved = if own.unmoved > 0 { " that moved" } else { "" };
        let rival = |score: &Score| match score.model {
            Model::LastQuote => format!("last quote {}", score.right),
            Model::SameAsLast => format!("last move {}", score.right),
            _ => format!("guessing {}", score.right),
        };
        let rivals: Vec<_> = self.scores[1..].iter().map(rival).collect();
        format!("Right in {} of the last {weeks}{moved}. Simple rules: {}.", own.right, rivals.join(", "))
    }

    /// Why the record is no ground for trust, if it is not.
    pub fn caution(&self) -> Option<String> {
        match (self.scores[0].calls, self.best_baseline()) {
            (0, _) => None,
            (..ENOUGH_CALLS, _) => Some("Too few calls to judge by.".into()),
            (_, Some(best)) if !self.beats_baselines() => Some(format!("No better than {}.", best.model.title())),
            _ => None,
        }
    }
}

impl Driver {
    /// Short enough for one line beside the list.
    pub fn sentence(&self, every: Every) -> String {
        let (figure, period) = (self.figure.exp_m1(), called(every));
        let leaning = |more: &str, less: &str| if self.figure >= 0.0 { more } else { less }.to_owned();
        match self.theme {
            Theme::LastQuote => format!("Last quote {} the week's mean", stands(figure)),
            Theme::Momentum => format!("It {} over the last {period}", went(figure)),
            Theme::Level if every == Every::Month => format!("It is {} its 6-month mean", stands(figure)),
            Theme::Level => format!("It is {} its 13-week mean", stands(figure)),
            // The season also pulls a price back toward where it usually stands.
            Theme::Season if self.push * self.figure < 0.0 => {
                format!("It has run {} its usual season", if self.push < 0.0 { "above" } else { "below" })
            }
            Theme::Season => format!("In past years it {} about now", went(figure)),
            Theme::Festival(festival) => {
                format!("Around past {} it {}", festival.map_or("festivals", Festival::plural), went(figure))
            }
            Theme::Market => format!("The rest of the market {}", went(figure)),
            Theme::Related => format!("Series of the same product {}", went(figure)),
            Theme::Range => format!("The low-high range has {}", leaning("widened", "narrowed")),
            Theme::Volume => format!("Volume is {} its recent mean", stands(figure)),
            Theme::Modes => format!("It is {} its slow trend", stands(self.figure)),
            Theme::Posts => format!("Recent posts lean {}", leaning("bullish", "bearish")),
            Theme::Habit => {
                format!("Its own way of {} after such {period}s", if self.push > 0.0 { "rising" } else { "falling" })
            }
        }
    }
}

impl Festival {
    fn plural(self) -> &'static str {
        match self {
            Festival::LunarNewYear => "lunar new years",
            Festival::Easter => "Easters",
            Festival::Dashain => "autumn festivals",
            Festival::Eid => "Ramadans",
        }
    }
}

impl Score {
    /// How the first of `scores` did against the best baseline among the rest.
    pub fn verdict(scores: &[Score]) -> String {
        let Some((own, rest)) = scores.split_first().filter(|(own, _)| own.calls > 0) else {
            return "No calls could be scored.".into();
        };
        let (low, high) = own.interval();
        let [accuracy, low_end, high_end] = [own.accuracy(), low, high].map(words::percent);
        let calls = words::counted(own.calls, "call");
        let opening = format!("{} was right in {accuracy} of {calls} ({low_end} to {high_end})", own.model.title());
        let best = rest.iter().filter(|score| score.model.is_baseline()).rev().max_by_key(|score| score.right);
        let against = best.map_or(String::new(), |best| {
            let standing = match best.accuracy() {
                rival if rival < low => "clearly ahead of",
                rival if rival < own.accuracy() => "ahead, within the margin of error, of",
                _ => "no better than",
            };
            format!(": {standing} {} ({})", best.model.title(), words::percent(best.accuracy()))
        });
        let unmoved = match own.unmoved {
            0 => String::new(),
            count => format!(" Not counted: {} after which the price did not move.", words::counted(count, "call")),
        };
        format!("{}{against}.{unmoved}", words::capitalised(&opening))
    }
}
