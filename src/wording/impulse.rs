//! Words for `analysis::impulse`. They say what follows what, never what causes it.

use std::fmt;

use super::sentiment::posts_about;
use crate::analysis::impulse::{
    Band, Drifting, Effect, Finding, Impulse, MOST_VARIABLES, NoResponse, Prior, SOON, Season, Stretch, Timing,
    UnknownPrior, Variable, VariableKind,
};
use crate::catalogue::{calendar, list, say, sentences};
use crate::market::{Every, IndicatorKind, words};

impl fmt::Display for NoResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            NoResponse::Unpriced => say!(impulse_unpriced),
            NoResponse::TooMany => say!(impulse_too_many, most = MOST_VARIABLES - 1),
            NoResponse::NamedTwice(ref name) => say!(impulse_named_twice, name),
            NoResponse::TooCoarse { ref name, own, wanted } => {
                say!(impulse_too_coarse, name, own = calendar::frequency(own), wanted = calendar::frequency(wanted))
            }
            NoResponse::NothingInCommon(every) => say!(impulse_nothing_in_common, every),
            NoResponse::TooShort { needs, has, every, of_posts, lags } => {
                let advice = match every {
                    _ if lags > 1 => "lags",
                    Every::Month => "week",
                    _ => "none",
                };
                say!(impulse_too_short, needs = calendar::span(every, needs), has, of_posts, advice)
            }
            NoResponse::Constant(ref which, every) => say!(impulse_constant, name = variable(which), every),
            NoResponse::Collinear => say!(impulse_collinear),
            NoResponse::Breakdown => say!(impulse_breakdown),
        })
    }
}

impl fmt::Display for UnknownPrior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&say!(impulse_choose_prior))
    }
}

impl std::error::Error for UnknownPrior {}

/// "bullishness", "attention", "the price", or the name of a series or an indicator.
pub fn variable(variable: &Variable) -> String {
    match variable.kind {
        VariableKind::Bullishness => say!(sentiment_bullishness),
        VariableKind::Attention => say!(sentiment_attention),
        VariableKind::ThePrice => say!(impulse_the_price),
        _ => variable.name.clone(),
    }
}

pub fn title(report: &Impulse) -> String {
    let others = (0..report.variables.len()).filter(|&other| other != report.target);
    let others: Vec<String> = match &report.topic {
        Some(topic) => vec![posts_about(topic)],
        None => others.map(|other| report.variables[other].name.clone()).collect(),
    };
    say!(impulse_title, subjects = list([report.series.clone()].into_iter().chain(others)), every = report.every)
}

/// A clear response as percentages of the price, all on the same side of zero.
struct Size {
    higher: bool,
    mean: String,
    low: String,
    high: String,
}

impl Size {
    fn of(band: Band) -> Size {
        let sign = f64::from(band.sign());
        let Band { mean, low, high } = band.map(|log| 100.0 * log.exp_m1() * sign);
        let decimals = if mean < 0.95 { 2 } else { 1 };
        let [mean, low, high] = [mean, low.min(high), low.max(high)].map(|value| words::number(value, decimals));
        Size { higher: sign > 0.0, mean, low, high }
    }
}

fn dates(report: &Impulse, stretch: &Stretch) -> String {
    let first = calendar::month(report.dates[stretch.dates.start]);
    let last = calendar::month(report.dates[stretch.dates.end - 1]);
    if stretch.dates.end == report.dates.len() {
        say!(impulse_since, first)
    } else if stretch.dates.start == 0 {
        say!(impulse_until, last)
    } else {
        say!(impulse_between, first, last)
    }
}

/// "A typical rise in bullishness is followed by a price 2.0% higher next month (0.5 to 3.4)."
pub fn finding(report: &Impulse, finding: &Finding) -> String {
    let every = report.every;
    let cause = variable(&report.variables[finding.pair.shock]);
    let response = &report.variables[finding.pair.response];
    let follows = |timing, band| {
        let Size { higher, mean, low, high } = Size::of(band);
        let subject = if response.kind == VariableKind::ThePrice { say!(impulse_a_price) } else { variable(response) };
        let when = match timing {
            Timing::Same => say!(impulse_same_period, every),
            Timing::Next => say!(impulse_next_period, every),
            Timing::Soon => say!(impulse_within, span = calendar::span(every, SOON)),
        };
        say!(impulse_follows, cause, subject, higher, mean, low, high, when)
    };
    match &finding.effect {
        Effect::Turned { earlier, now } => {
            let Size { higher, mean, low, high } = Size::of(earlier.band);
            let before = say!(impulse_before, dates = dates(report, earlier), higher, mean, low, high);
            sentences([follows(Timing::Next, now.band), say!(impulse_holds, dates = dates(report, now)), before])
        }
        &Effect::Clear { timing, band, carried } => {
            sentences([follows(timing, band)].into_iter().chain(carried.then(|| say!(impulse_carried, every))))
        }
        Effect::Sometimes(only) => {
            sentences([follows(Timing::Next, only.band), say!(impulse_holds_only, dates = dates(report, only))])
        }
        Effect::Unclear(band) => {
            let [low, high] = [band.low, band.high].map(|log| words::change(log.exp_m1()));
            say!(impulse_unclear, cause, subject = variable(response), every, low, high)
        }
    }
}

pub fn findings(report: &Impulse) -> Vec<String> {
    report.findings.iter().map(|one| finding(report, one)).collect()
}

/// How large a typical rise is, where the variable has units that a desk knows.
pub fn typical_rise(report: &Impulse, shock: usize) -> Option<String> {
    let name = &report.variables[shock].name;
    let size = report.typical_rise(shock);
    match report.variables[shock].kind {
        VariableKind::Bullishness | VariableKind::Attention | VariableKind::ThePrice => None,
        VariableKind::Amount => Some(say!(impulse_rise_amount, name, size = words::price(size), every = report.every)),
        VariableKind::Growth(IndicatorKind::Rate) => {
            Some(say!(impulse_rise_rate, name, size = words::size_of_change(size.exp_m1())))
        }
        VariableKind::Growth(_) | VariableKind::Price => {
            Some(say!(impulse_rise_percent, name, size = words::size_of_change(size.exp_m1())))
        }
    }
}

/// How far to trust the findings.
pub fn trust(report: &Impulse) -> String {
    let span = calendar::span(report.every, report.observed);
    let first = calendar::period(report.every, report.dates[0]);
    let last = calendar::period(report.every, report.dates[report.dates.len() - 1]);
    let mut said = vec![match report.season {
        Season::Removed => say!(impulse_season_removed, span, first, last),
        Season::Absent => say!(impulse_season_absent, span, first, last),
        Season::Kept => say!(impulse_season_kept, span, first, last),
        Season::Unknown => say!(impulse_season_unknown, span, first, last),
    }];
    said.extend(report.with_levels.then(|| say!(impulse_with_levels)));
    said.push(say!(impulse_not_cause));
    said.extend((!report.converged).then(|| say!(impulse_rough)));
    let wandering = list(report.wandering().map(|place| variable(&report.variables[place])));
    said.extend((!wandering.is_empty()).then(|| say!(impulse_wandering, names = wandering)));
    sentences(said)
}

/// "Order bi, read, price; 1 lag; learned prior; 10,000 draws."
pub fn recipe(report: &Impulse) -> String {
    let names = report.variables.iter().map(|variable| variable.name.as_str());
    let order = names.collect::<Vec<_>>().join(" > ");
    say!(impulse_recipe, order, lags = report.lags, learned = report.prior == Prior::Learned, draws = report.draws)
}

pub fn convergence(report: &Impulse) -> String {
    let worst = words::number(report.worst_inefficiency(), 1);
    say!(impulse_convergence, converged = report.converged, draws = report.draws, worst)
}

/// "price on bi, lag 1"
pub fn state(report: &Impulse, state: Drifting) -> String {
    let name = |place: usize| &report.variables[place].name;
    match state {
        Drifting::Lagged { of, on, lag } => say!(impulse_state_lagged, of = name(of), on = name(on), lag),
        Drifting::OnLevel { of, on } => say!(impulse_state_level, of = name(of), on = name(on)),
        Drifting::Simultaneous { of, with } => say!(impulse_state_simultaneous, of = name(of), with = name(with)),
        Drifting::Volatility { of } => say!(impulse_state_volatility, of = name(of)),
    }
}
