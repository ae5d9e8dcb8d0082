//! The one-way flow of docs/architecture.md.

use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| (path.display().to_string(), fs::read_to_string(path).unwrap());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![read(&path)] }).collect()
}

#[test]
fn each_folder_uses_only_those_that_it_may() {
    let worked_on = "market methods catalogue pull import store analysis wording export";
    let front_end = "market catalogue pull import store analysis wording export jobs demo tui";
    let rules = [
        ("market", ""),
        ("methods", ""),
        ("catalogue", "market"),
        ("pull", "market catalogue"),
        ("import", "market catalogue"),
        ("store", "market catalogue rusqlite"),
        ("analysis", "market methods"),
        ("wording", "market methods catalogue import store analysis"),
        ("export", "market catalogue analysis wording"),
        ("jobs", worked_on),
        ("demo", worked_on),
        ("cli", front_end),
        ("tui", front_end),
    ];
    let used = regex::Regex::new(r"\bcrate::(\w+)::|\b(rusqlite)::").unwrap();
    let grouped = regex::Regex::new(r"\buse crate::\{([^;]*)\};").unwrap();
    let first_name = regex::Regex::new(r"(?:^|,)\s*(\w+)(?:::\{[^}]*\})?").unwrap();
    let mut breaches = Vec::new();
    for (folder, allowed) in rules {
        for (path, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)) {
            let names = used.captures_iter(&text).map(|found| found.extract::<1>().1[0]);
            let groups = grouped.captures_iter(&text).map(|found| found.extract::<1>().1[0]);
            let in_groups = groups.flat_map(|group| first_name.captures_iter(group));
            let names = names.chain(in_groups.map(|found| found.extract::<1>().1[0]));
            let barred = names
                .filter(|name| ![folder, "config", "row"].contains(name) && !allowed.split(' ').any(|ok| ok == *name));
            breaches.extend(barred.map(|name| format!("{path} uses {name}")));
        }
    }
    assert_eq!(breaches, Vec::<String>::new());
}
