//! A store in a folder of its own, and the real binary run on it: by command, on a pty, or as a view.

// Each test binary uses its own part of this.
#![allow(dead_code, unused_imports)]

mod pty;
mod view;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cropdesk::market::{Day, PriceRow, PriceSink, Quote, SeriesKey, Source};
use cropdesk::methods::stats::Generator;
use cropdesk::store::{Ahead, Imported, Intake, IntakeRules, Store};
use rand::RngExt;
pub use {pty::Pty, view::View, view::text_of};

pub const BINARY: &str = env!("CARGO_BIN_EXE_cropdesk");

/// A file of the shared folder, for tests marked `#[ignore = "needs ../shared"]`.
pub fn shared(path: &str) -> String {
    format!("{}/../shared/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Seeded and quick.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub struct Office {
    folder: tempfile::TempDir,
}

impl Office {
    pub fn new() -> Office {
        Office { folder: tempfile::tempdir().unwrap() }
    }

    /// Holding the demo's simulated market.
    pub fn demo() -> Office {
        let office = Office::new();
        cropdesk::demo::prepare_market(&office.store()).unwrap();
        office
    }

    /// Four simulated crops over three years: enough for every tab, and quick to analyse.
    pub fn small_market() -> Office {
        let office = Office::new();
        office.add(&cropdesk::demo::prices::simulate(day("2019-06-30"))[..4]);
        office
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn db(&self) -> PathBuf {
        self.folder().join("store.db")
    }

    pub fn store(&self) -> Store {
        Store::open(&self.db()).unwrap().as_user("desk")
    }

    /// Writes a file in the office's folder, where commands run, and gives its name back.
    pub fn file<'a>(&self, name: &'a str, content: impl AsRef<[u8]>) -> &'a str {
        let path = self.folder().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        name
    }

    /// Stores quotes directly, as one batch.
    pub fn add(&self, series: &[(SeriesKey, Vec<Quote>)]) -> Imported {
        let mut intake = Intake::default();
        for (key, quotes) in series {
            let number = intake.series(Source { key: key.clone(), every: Some(key.every), ..Source::default() });
            quotes.iter().for_each(|&quote| intake.row(number, PriceRow { line: 1, quote }).unwrap());
        }
        intake
            .commit(
                &self.store(),
                "test",
                IntakeRules { correct: true, ahead: Some(Ahead::Keep), ..IntakeRules::default() },
            )
            .unwrap()
    }

    /// Nothing of the user who runs the tests reaches the binary. Settings files go under `config/`.
    pub fn environment(&self) -> Vec<(&'static str, PathBuf)> {
        let fixed = [("LANG", "C.UTF-8"), ("TERM", "xterm-256color"), ("TZ", "UTC"), ("CROPDESK_USER", "desk")];
        let places = [
            ("HOME", self.folder().into()),
            ("CROPDESK_DB", self.db()),
            ("CROPDESK_CONFIG", self.folder().join("config")),
        ];
        fixed.map(|(name, value)| (name, value.into())).into_iter().chain(places).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(self.folder()).env_clear().envs(self.environment());
        command
    }

    pub fn output(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, args: &[&str]) -> String {
        let output = self.output(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Standard error of a command that must fail cleanly.
    #[track_caller]
    pub fn fail(&self, args: &[&str]) -> String {
        let output = self.output(args);
        let error = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{args:?} ended with {}: {error}", output.status);
        error
    }

    /// The rows that a command prints with `--format csv`.
    #[track_caller]
    pub fn csv(&self, args: &[&str]) -> Vec<BTreeMap<String, String>> {
        let text = self.run(&[args, &["--format", "csv"]].concat());
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// The named fields of each stored quote, with spaces between.
    #[track_caller]
    pub fn stored(&self, fields: &[&str]) -> Vec<String> {
        let rows = self.csv(&["prices"]).into_iter();
        rows.map(|row| fields.iter().map(|field| row[*field].as_str()).collect::<Vec<_>>().join(" ")).collect()
    }
}

/// One field of each row that `Office::csv` gave.
pub fn column(rows: &[BTreeMap<String, String>], field: &str) -> Vec<String> {
    rows.iter().map(|row| row[field].clone()).collect()
}

pub fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// A daily series' key.
pub fn key(product: &str) -> SeriesKey {
    SeriesKey { product: product.into(), unit: "kg".into(), currency: "Rs".into(), ..SeriesKey::default() }
}

/// One quote a day, from `first`.
pub fn daily(first: &str, prices: impl IntoIterator<Item = f64>) -> Vec<Quote> {
    let first = day(first);
    (0..).zip(prices).map(|(offset, price)| Quote::new(first + offset, price)).collect()
}

pub fn normal(random: &mut Generator) -> f64 {
    random.sample(rand_distr::StandardNormal)
}

pub fn on_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "found {found:?}, expected {expected:?}");
}
