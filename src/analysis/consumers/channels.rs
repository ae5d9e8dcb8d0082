//! Sales channels compared factor by factor: the paper's Figure 11.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::cross::Grouping;
use super::kinds::FEW;
use super::profile::Means;
use super::{Kind, Variable};
use crate::analysis::{Outcome, Reason};
use crate::market::consumers::Table;
use crate::market::consumers::headers::{self, Hint};
use crate::market::fold;
use crate::methods::classify::likeliest;

/// A handful of consumers does not make a channel the leader.
const FEWEST_TO_LEAD: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channels {
    /// How consumers were given to channels, as the end of "By ...".
    pub basis: String,
    pub names: Vec<String>,
    pub consumers: Vec<usize>,
    /// Those that part the channels most come first.
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    pub name: String,
    /// For each channel; scales count their steps from 0.
    pub means: Vec<f64>,
    pub shown: Vec<String>,
    /// The share of the factor's variance that lies between the channels.
    pub strength: f64,
    /// Of the one-way analysis of variance.
    pub p_value: f64,
    /// The highest channel, if it is two standard errors ahead of every other.
    pub leader: Option<usize>,
}

impl Factor {
    fn new(name: String, variable: &Variable, channels: usize, values: impl Iterator<Item = (usize, f64)>) -> Factor {
        let (mut means, mut squares) = (Means::new(channels), 0.0);
        for (channel, value) in values.filter(|(_, value)| !value.is_nan()) {
            means.add(channel, value);
            squares += value * value;
        }
        let used = || (0..channels).filter(|&channel| means.count(channel) > 0.0);
        let (rows, groups): (f64, _) = (used().map(|channel| means.count(channel)).sum(), used().count() as f64);
        let between: f64 =
            used().map(|channel| means.count(channel) * (means.mean(channel) - means.overall()).powi(2)).sum();
        let strength = between / (squares - rows * means.overall().powi(2)).max(between + 1e-9);
        let ratio = strength / (1.0 - strength) * (rows - groups) / (groups - 1.0);
        let p_value = FisherSnedecor::new(groups - 1.0, rows - groups).map_or(1.0, |chance| chance.sf(ratio));
        let enough = || used().filter(|&channel| means.count(channel) >= FEWEST_TO_LEAD as f64);
        let within = between * (1.0 - strength) / strength / (rows - groups);
        let ahead = |a: usize, b: usize| {
            means.mean(a) - means.mean(b) > 2.0 * (within * (1.0 / means.count(a) + 1.0 / means.count(b))).sqrt()
        };
        let leader = enough().find(|&own| p_value <= 0.01 && enough().all(|other| other == own || ahead(own, other)));
        let means: Vec<f64> = (0..channels).map(|channel| means.mean(channel)).collect();
        let show = |&mean: &f64| {
            if variable.kind == Kind::Scale && mean.is_finite() {
                format!("{:.1}", mean + 1.0)
            } else {
                variable.show(mean)
            }
        };
        Factor { name, shown: means.iter().map(show).collect(), means, strength, p_value, leader }
    }
}

fn measures(variable: &Variable) -> bool {
    variable.described() && !matches!(variable.kind, Kind::Category | Kind::Date)
}

impl Channels {
    /// `chosen` is the one column that names each consumer's channel, or a column of purchases for each channel.
    /// Without it the headers decide.
    pub fn compare(table: &Table, variables: &[Variable], chosen: &[usize]) -> Outcome<Channels> {
        let matching = |test: &dyn Fn(&Variable) -> bool| {
            (0..variables.len()).filter(|&at| variables[at].described() && test(&variables[at])).collect::<Vec<_>>()
        };
        let outlets = |variable: &Variable| variable.levels.iter().filter(|level| Hint::Outlet.within(level)).count();
        let names = |variable: &Variable| {
            variable.kind == Kind::Category
                && variable.levels.len() <= FEW
                && (Hint::Channel.within(&variable.name) || outlets(variable) >= 2)
        };
        let counts = |variable: &Variable| {
            variable.kind == Kind::Number && Hint::Outlet.within(&variable.name) && Hint::Buying.within(&variable.name)
        };
        let (named, counted) = (matching(&names), matching(&counts));
        if let Some(rated) = chosen.is_empty().then(|| Channels::rated(table, variables)).flatten() {
            return Ok(rated);
        }
        let chosen = match (chosen, &named[..], &counted[..]) {
            ([_, ..], ..) => chosen,
            (_, [first, ..], _) => std::slice::from_ref(first),
            (_, _, [_, _, ..]) => &counted[..],
            _ => {
                return Err(Reason::new(
                    "no column looks like a sales channel; name the one to go by (--channels COLUMN)",
                ));
            }
        };
        if let Some(&at) = chosen.iter().find(|&&at| !variables[at].kind.usable()) {
            return Err(Reason::Prose(format!(
                "\"{}\" cannot be a channel: it reads as {}",
                variables[at].name,
                variables[at].kind.name()
            )));
        }
        let (basis, names, own) = if let [at] = *chosen {
            let grouping = Grouping::new(&variables[at], &table.columns[at], 4);
            let name = |label: &String| {
                if label.parse::<f64>().is_ok() { format!("{} {label}", variables[at].label()) } else { label.clone() }
            };
            (
                format!("the column {}", variables[at].name),
                grouping.labels.iter().map(name).collect::<Vec<_>>(),
                grouping.all(table.rows()),
            )
        } else {
            let readers: Vec<_> = chosen.iter().map(|&at| variables[at].reader(&table.columns[at])).collect();
            let main = |row| {
                let amounts: Vec<f64> = readers.iter().map(|reader| reader.get(row).max(0.0)).collect();
                let most = likeliest(&amounts);
                (amounts.iter().filter(|&&amount| amount == amounts[most]).count() == 1).then_some(most as u8)
            };
            (
                "where each consumer buys most".into(),
                chosen.iter().map(|&at| variables[at].label()).collect(),
                (0..table.rows()).map(main).collect(),
            )
        };
        let factor = |at: &usize| {
            let reader = variables[*at].reader(&table.columns[*at]);
            let values =
                own.iter().zip(reader.all()).filter_map(|(channel, value)| Some((usize::from((*channel)?), value)));
            Factor::new(variables[*at].label(), &variables[*at], names.len(), values)
        };
        let factors = matching(&measures).par_iter().filter(|at| !chosen.contains(at)).map(factor).collect();
        let mut consumers = vec![0; names.len()];
        own.iter().flatten().for_each(|&channel| consumers[usize::from(channel)] += 1);
        Ok(Channels { basis, names, consumers, factors }.sorted())
    }

    /// The paper's survey, where everyone rates every channel: "Supermarket freshness", "Market freshness", ...
    fn rated(table: &Table, variables: &[Variable]) -> Option<Channels> {
        let mut names: Vec<&str> = Vec::new();
        // Each with its channels and their columns.
        let mut factors: Vec<(String, Vec<(usize, usize)>)> = Vec::new();
        for (at, variable) in variables.iter().enumerate().filter(|(_, variable)| measures(variable)) {
            let (outlet, rest): (Vec<&str>, Vec<&str>) =
                headers::words(&variable.name).into_iter().partition(|word| Hint::Outlet.covers(word));
            let Some(&outlet) = outlet.first().filter(|_| !rest.is_empty()) else { continue };
            let channel = names.iter().position(|name| fold(name) == fold(outlet)).unwrap_or(names.len());
            names.extend((channel == names.len()).then_some(outlet));
            match factors.iter_mut().find(|factor| fold(&factor.0) == fold(&rest.concat())) {
                Some(factor) => factor.1.push((channel, at)),
                None => factors.push((rest.join(" "), vec![(channel, at)])),
            }
        }
        factors.retain(|factor| factor.1.len() > 1);
        let factor = |(name, cells): &(String, Vec<(usize, usize)>)| {
            // One list of steps serves all, as a channel that nobody rated "poor" would otherwise count from higher up.
            let scale = cells
                .iter()
                .map(|&(_, at)| &variables[at])
                .max_by_key(|variable| variable.levels.len())
                .unwrap_or(&variables[0]);
            let rated = |&(channel, at): &(usize, usize)| {
                scale.reader(&table.columns[at]).all().map(|value| (channel, value)).collect::<Vec<_>>()
            };
            Factor::new(name.clone(), scale, names.len(), cells.iter().flat_map(rated))
        };
        (factors.len() > 1).then(|| {
            let (basis, consumers) = ("everyone's rating of each".into(), vec![table.rows(); names.len()]);
            Channels {
                basis,
                consumers,
                factors: factors.iter().map(factor).collect(),
                names: names.iter().map(|&name| name.into()).collect(),
            }
            .sorted()
        })
    }

    fn sorted(mut self) -> Channels {
        self.factors.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        self
    }

    /// How to read the table.
    pub fn key(&self) -> String {
        let small =
            if self.consumers.iter().any(|&size| size < FEWEST_TO_LEAD) { ", of channels with 10 or more" } else { "" };
        format!("By {}. A * is the highest, beyond chance{small}. Scales run from 1.", self.basis)
    }

    /// Where each channel leads.
    pub fn sentences(&self) -> Vec<String> {
        let leads = |(channel, name): (usize, &String)| {
            let own = self.factors.iter().filter(|factor| factor.leader == Some(channel)).take(3);
            let own: Vec<&str> = own.map(|factor| factor.name.as_str()).collect();
            (!own.is_empty()).then(|| format!("{name} is highest on {}.", own.join(", ")))
        };
        let sentences: Vec<String> = self.names.iter().enumerate().filter_map(leads).collect();
        if sentences.is_empty() {
            vec!["No channel leads on anything by more than chance would have it.".into()]
        } else {
            sentences
        }
    }
}
