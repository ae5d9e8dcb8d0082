//! Sales channels compared factor by factor: the paper's Figure 11.

use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::bands::{Band, Banding};
use super::kinds::FEW;
use super::profile::Means;
use super::{Kind, NoSegments, Purpose, Variable};
use crate::analysis::Outcome;
use crate::market::consumers::Table;
use crate::market::consumers::headers::{self, Hint};
use crate::market::fold;
use crate::methods::classify::likeliest;

/// A handful of consumers does not make a channel the leader.
pub const FEWEST_TO_LEAD: usize = 10;

/// How consumers were given to channels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    Column(String),
    /// Each belongs where they buy most.
    Purchases,
    /// Everyone rated every channel.
    Ratings,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Channels {
    pub basis: Basis,
    pub names: Vec<Band>,
    pub consumers: Vec<usize>,
    /// Those that part the channels most come first.
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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
        let mut means = Means::new(channels);
        let mut squares = 0.0;
        for (channel, value) in values.filter(|(_, value)| !value.is_nan()) {
            means.add(channel, value);
            squares += value * value;
        }
        let used = || (0..channels).filter(|&channel| means.count(channel) > 0.0);
        let rows: f64 = used().map(|channel| means.count(channel)).sum();
        let groups = used().count() as f64;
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

/// The column that names each consumer's channel, or else a column of purchases for each channel, by their headers.
fn guess(variables: &[Variable]) -> Outcome<Vec<usize>> {
    let described = (0..variables.len()).filter(|&at| variables[at].described());
    let names_channels = |&at: &usize| {
        let Variable { name, kind, levels, .. } = &variables[at];
        let outlets = levels.iter().filter(|level| Hint::Outlet.within(level)).count();
        *kind == Kind::Category && levels.len() <= FEW && (Hint::Channel.within(name) || outlets >= 2)
    };
    let counts_purchases = |&at: &usize| {
        let Variable { name, kind, .. } = &variables[at];
        *kind == Kind::Number && Hint::Outlet.within(name) && Hint::Buying.within(name)
    };
    if let Some(named) = described.clone().find(names_channels) {
        return Ok(vec![named]);
    }
    let counted: Vec<usize> = described.filter(counts_purchases).collect();
    if counted.len() > 1 { Ok(counted) } else { Err(NoSegments::NoChannel.into()) }
}

/// The channels, and each row's place among them.
fn assign(table: &Table, variables: &[Variable], chosen: &[usize]) -> (Basis, Vec<Band>, Vec<Option<u8>>) {
    if let [at] = *chosen {
        let banding = Banding::new(&variables[at], &table.columns[at], 4);
        let name = |band: &Band| match band {
            Band::Exactly(code) if code.parse::<f64>().is_ok() => {
                Band::Exactly(format!("{} {code}", variables[at].label()))
            }
            band => band.clone(),
        };
        let names = banding.bands.iter().map(name).collect();
        return (Basis::Column(variables[at].name.clone()), names, banding.all(table.rows()));
    }
    let readers: Vec<_> = chosen.iter().map(|&at| variables[at].reader(&table.columns[at])).collect();
    let main = |row| {
        let amounts: Vec<f64> = readers.iter().map(|reader| reader.get(row).max(0.0)).collect();
        let most = likeliest(&amounts);
        (amounts.iter().filter(|&&amount| amount == amounts[most]).count() == 1).then_some(most as u8)
    };
    let names = chosen.iter().map(|&at| Band::Exactly(variables[at].label())).collect();
    (Basis::Purchases, names, (0..table.rows()).map(main).collect())
}

impl Channels {
    /// `chosen` is the one column that names each consumer's channel, or a column of purchases for each channel.
    /// Without it the headers decide.
    pub fn compare(table: &Table, variables: &[Variable], chosen: &[usize]) -> Outcome<Channels> {
        if let Some(rated) = chosen.is_empty().then(|| Channels::rated(table, variables)).flatten() {
            return Ok(rated);
        }
        let chosen = if chosen.is_empty() { guess(variables)? } else { chosen.to_vec() };
        if let Some(&at) = chosen.iter().find(|&&at| !variables[at].kind.usable()) {
            return Err(variables[at].unfit(Purpose::Channel).into());
        }
        let (basis, names, own) = assign(table, variables, &chosen);
        let factor = |at: usize| {
            let reader = variables[at].reader(&table.columns[at]);
            let values =
                own.iter().zip(reader.all()).filter_map(|(channel, value)| Some((usize::from((*channel)?), value)));
            Factor::new(variables[at].label(), &variables[at], names.len(), values)
        };
        let measured =
            (0..variables.len()).into_par_iter().filter(|at| measures(&variables[*at]) && !chosen.contains(at));
        let factors = measured.map(factor).collect();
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
            Channels {
                basis: Basis::Ratings,
                consumers: vec![table.rows(); names.len()],
                factors: factors.iter().map(factor).collect(),
                names: names.iter().map(|&name| Band::Exactly(name.into())).collect(),
            }
            .sorted()
        })
    }

    fn sorted(mut self) -> Channels {
        self.factors.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        self
    }
}
