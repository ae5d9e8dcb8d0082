//! Seeded mutations of sound files: the reader may refuse them, but never panics or yields a bad quote.
//! `CROPDESK_FUZZ=100000 cargo test --test import fuzz` makes a long run.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::formats::{CSV, HTML, JSON, ods, workbook};
use crate::reader::read_path;

const TABLES: [&str; 8] = [
    CSV,
    "Prices (Rs/kg)\n\nYear,Item,W1,W2,W53\n2008,Leek,4,\"1,050.5\",40-41\n2009,Kale,,…,3\n",
    "Fecha;Fecha Hasta;Variedad;Kilos;Precio Mínimo;Precio Máximo\n20230101;20230131;Ajo;1.200;5,92;6\n;;Total;1;2;3\n",
    ",Onion,,Garlic,\nMonth,Min,Max,Min,Max\n,($/kg),,,\nJan-99,3,5,10,20\nFeb-99,4,6,10,12\n",
    "日期,市場,產品,上價,下價,平均價(元/公斤)\n104/01/01,台中,茼蒿,24.5,10.6,17.9\n99/1/2,台中,蒜,२४,१०,2.85（个）\n",
    "Product,Unit,Price\nDate: 5 March 2024\nLeek,kg,4\n13/03/2024\n,kg,5\n",
    "State,Market,Commodity,flag,13/01/24,14/01/24\nGoa,Main,Leek,actual,4,5\nAssam,Main,Leek,forecast,6,7\n",
    "Year,Month,Day,farmprice,bostonretail\n2024,Feb,29,$1,$3\n2024,2,30,$2,$4\n",
];
const PIECES: [&str; 32] = [
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    " ",
    ".",
    "-",
    "/",
    "(",
    ")",
    "%",
    ":",
    "e",
    "T",
    "0",
    "13",
    "2024",
    "99999999999999",
    "1e308",
    "Jan",
    "W",
    "年",
    "५",
    "İ",
    "\u{301}",
    "Rs ",
    " per ",
    "price",
    "<tr><td colspan=9999 rowspan=9>",
    "[{\"a\":",
];
const FLAGS: [&str; 9] = [
    "",
    "",
    "--product Leek",
    "--date-order ym",
    "--date-order mdy --decimal comma",
    "--date 2024-01-05",
    "--header-line 0 --column price=3 --column product=2",
    "--column low=2 --column high=3 --product Leek",
    "--header-line 2",
];

fn mutate(bytes: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=bytes.len());
    let end = (start + rng.random_range(0..6usize).pow(2)).min(bytes.len());
    let other = seeds.choose(rng).unwrap();
    let (until, new) = match rng.random_range(0..6) {
        0 => (end, Vec::new()),
        1 => (end.min(start + 1), vec![rng.random()]),
        2 => (start, bytes[start..end].to_vec()),
        3 => (end, other.iter().skip(rng.random_range(0..other.len())).take(40).copied().collect()),
        _ => (start, PIECES.choose(rng).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(start..until, new);
}

#[test]
fn mutated_files_never_panic() {
    let rounds = std::env::var("CROPDESK_FUZZ").map_or(2000, |rounds| rounds.parse().unwrap());
    let mut seeds: Vec<Vec<u8>> = TABLES.iter().chain(&[JSON, HTML]).map(|text| text.as_bytes().to_vec()).collect();
    seeds.extend([workbook(), ods()]);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut accepted = 0;
    for round in 0..rounds {
        let rng = &mut ChaCha8Rng::seed_from_u64(round);
        let mut bytes = seeds.choose(rng).unwrap().clone();
        (0..rng.random_range(1..6)).for_each(|_| mutate(&mut bytes, &seeds, rng));
        std::fs::write(file.path(), &bytes).unwrap();
        let flags = FLAGS.choose(rng).unwrap();
        let case = || format!("round {round}, flags {flags:?}: {:?}", String::from_utf8_lossy(&bytes));
        match std::panic::catch_unwind(|| read_path(file.path(), flags)).unwrap_or_else(|_| panic!("{}", case())) {
            Err(message) => assert!(!message.contains(char::is_control), "{message:?} in {}", case()),
            Ok(read) => {
                accepted += 1;
                assert!(read.prices().iter().all(|price| price.is_finite() && *price > 0.0), "{}", case());
                assert!(read.rows.iter().all(|(_, row)| (1000..3000).contains(&row.quote.day.year())), "{}", case());
            }
        }
    }
    assert!(accepted > rounds / 10, "only {accepted} files got as far as their rows");
}
