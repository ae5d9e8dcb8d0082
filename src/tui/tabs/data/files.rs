//! Choosing a file.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use crate::catalogue::say;
use crate::config::expand_home;
use crate::export::{Cell, Tone, column};
use crate::row;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Desk, Slot, Step};
use crate::wording::store::local_time;

struct Entry {
    path: PathBuf,
    /// `None` for a folder.
    bytes: Option<u64>,
    modified: SystemTime,
}

#[derive(Default)]
pub struct Files {
    /// Empty for the folder that the console was started in.
    folder: PathBuf,
    cursor: usize,
    entries: Slot<Vec<Entry>>,
    /// Counts the files opened, so that the folder is listed afresh after each.
    opened: usize,
}

impl Files {
    fn folder(&self) -> PathBuf {
        std::path::absolute(Path::new(".").join(&self.folder)).unwrap_or_default()
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let folder = self.folder();
        self.entries.read(desk, (folder.clone(), self.opened), move |_| list(&folder));
    }

    pub fn step(&mut self, step: Step) {
        self.cursor = step.from(self.cursor, self.entries.get().map_or(0, Vec::len));
    }

    /// Gives the file under the cursor, or goes into the folder there.
    pub fn open(&mut self) -> Option<PathBuf> {
        let path = self.entries.get()?.get(self.cursor)?.path.clone();
        self.visit(path)
    }

    /// As `open`, for a path that was typed or pasted.
    pub fn go_to(&mut self, typed: &str) -> Option<PathBuf> {
        let typed = Path::new(typed.trim_matches(['"', '\'']));
        self.visit(self.folder().join(expand_home(typed)))
    }

    pub fn go_up(&mut self) {
        self.visit(self.folder().join(".."));
    }

    fn visit(&mut self, path: PathBuf) -> Option<PathBuf> {
        self.opened += 1;
        if !path.is_dir() {
            return Some(path);
        }
        self.folder = path.canonicalize().unwrap_or(path);
        self.cursor = 0;
        None
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &say!(import_files_heading), &say!(import_files_order));
        paint.line(&mut area, (self.folder().to_string_lossy(), Tone::Dim));
        let Some(entries) = self.entries.or_explain(paint, area) else { return };
        if entries.is_empty() {
            return paint.say(&mut area, say!(import_files_empty));
        }
        let columns = [column!(name), column!("kB", import_column_size), column!("changed", import_column_changed)];
        paint.rows(&mut area, &columns.map(|column| column.heading()), entries.len(), Some(self.cursor), |at| {
            let Entry { path, bytes, modified } = &entries[at];
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let seconds = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            match bytes {
                Some(bytes) => row![name.into_owned(), bytes.div_ceil(1000) as usize, local_time(seconds as i64)],
                None => row![Cell::Toned(format!("{name}/"), Tone::Accent)],
            }
        });
    }
}

/// Files from the newest, then folders by name.
fn list(folder: &Path) -> Result<Vec<Entry>> {
    let listed = std::fs::read_dir(folder)
        .with_context(|| say!(import_files_cannot_list, folder = folder.display().to_string()))?;
    let shown = listed.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let entry = |path: PathBuf| {
        let about = path.metadata().ok().filter(|about| about.is_dir() || about.is_file())?;
        let modified = if about.is_dir() { UNIX_EPOCH } else { about.modified().ok()? };
        Some(Entry { path, bytes: about.is_file().then_some(about.len()), modified })
    };
    let mut entries: Vec<Entry> = shown.filter_map(|found| entry(found.path())).collect();
    entries.sort_by(|a, b| (b.modified, &a.path).cmp(&(a.modified, &b.path)));
    Ok(entries)
}
