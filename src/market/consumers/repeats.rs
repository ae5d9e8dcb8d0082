//! Whether rows that nothing identifies are the table's own again, or other people who answered alike.

use foldhash::HashMap;
use statrs::distribution::{Binomial, Discrete, DiscreteCDF};

/// A likeness that other people would give more often than this proves nothing.
const CHANCE: f64 = 0.05;
/// A file that lacks less than this share of what a fresh sample would lack may be a re-export with rows deleted.
const NEARLY_ALL: f64 = 0.25;

/// What to make of a file's rows that are the same as rows of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeats {
    #[default]
    Judge,
    /// They are other people or other purchases.
    New,
    /// They are the table's own rows again.
    Known,
}

/// Rows as hashes, in their order.
pub(super) struct Comparison<'a> {
    pub table: &'a [u64],
    /// The rows that each import added to the table.
    pub imports: &'a [usize],
    pub file: &'a [u64],
    /// The chance that two different consumers give the same row.
    pub coincidence: f64,
}

impl Comparison<'_> {
    /// The file's rows beyond those of the table. They are counted, since two consumers may answer alike.
    pub fn surplus(&self) -> Vec<usize> {
        let mut spare: HashMap<u64, usize> = HashMap::default();
        self.table.iter().for_each(|&row| *spare.entry(row).or_default() += 1);
        let mut known = |row: &u64| spare.get_mut(row).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        (0..self.file.len()).filter(|&at| !known(&self.file[at])).collect()
    }

    /// `Judge` where it cannot be told. `alike` counts the file's rows that the table has.
    pub fn verdict(&self, alike: usize) -> Repeats {
        let Comparison { table, file, coincidence, .. } = *self;
        let missing = table.len() - alike;
        let same_rows = missing == 0 && alike == file.len();
        let seldom_alike = coincidence * (table.len() * file.len()) as f64 <= 0.5;
        if alike == 0 || seldom_alike || same_rows || self.repeats_an_import() || is_run(table, file) {
            return Repeats::Known;
        }
        if is_run(file, table) {
            let chance = coincidence.powf(file.len() as f64) * table.len() as f64;
            return if chance < CHANCE { Repeats::Known } else { Repeats::Judge };
        }
        let (chance_of_all, usually_missing) = self.of_a_fresh_sample();
        match missing {
            0 if chance_of_all < CHANCE => Repeats::Known,
            _ if missing as f64 <= NEARLY_ALL * usually_missing => Repeats::Judge,
            _ => Repeats::New,
        }
    }

    fn repeats_an_import(&self) -> bool {
        let mut rest = self.table;
        self.imports.iter().any(|&rows| rest.split_off(..rows) == Some(self.file))
    }

    /// If the file were other people of the same kind: the chance that it would hold every row of the table, and
    /// how many it would usually lack. The rows of each pattern would then fall to either side at random.
    fn of_a_fresh_sample(&self) -> (f64, f64) {
        let mut patterns: HashMap<u64, u64> = HashMap::default();
        self.table.iter().chain(self.file).for_each(|&row| *patterns.entry(row).or_default() += 1);
        let share = self.table.len() as f64 / (self.table.len() + self.file.len()) as f64;
        let mut chance = 1.0;
        let mut missing = 0.0;
        for rows in patterns.into_values() {
            let Ok(in_table) = Binomial::new(share, rows) else { continue };
            chance *= in_table.cdf(rows / 2);
            missing += (rows / 2 + 1..=rows).map(|ours| (2 * ours - rows) as f64 * in_table.pmf(ours)).sum::<f64>();
        }
        (chance, missing)
    }
}

fn is_run(run: &[u64], within: &[u64]) -> bool {
    !run.is_empty() && within.windows(run.len()).any(|part| part == run)
}
