//! The fewest bytes that turn the screen as it is into the next frame.
//!
//! It uses only sequences that PuTTY and the Linux console know: relative moves, erasing, shifting rows, and styles.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const MODIFIERS: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn of(cell: &Cell) -> Pen {
        Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// What shows of this pen on a space.
    fn on_space(self) -> Pen {
        if self.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED) {
            self
        } else {
            Pen { bg: self.bg, ..Pen::default() }
        }
    }

    fn draws(self, cell: &Cell) -> bool {
        if cell.symbol() == " " { self.on_space() == Pen::of(cell).on_space() } else { self == Pen::of(cell) }
    }
}

fn alike(a: &Cell, b: &Cell) -> bool {
    a.symbol() == b.symbol() && Pen::of(a).draws(b)
}

/// Looks as an erased cell does. Not every terminal erases in the current background, so a painted one never is.
fn blank(cell: &Cell) -> bool {
    cell.symbol() == " " && Pen::of(cell).on_space() == Pen::default()
}

/// Terminals disagree on the width of conjuncts, combining marks and emoji, and some draw Greek and Cyrillic wide.
fn unsure(cell: &Cell) -> bool {
    let symbol = cell.symbol();
    symbol.len() > 3 || symbol.chars().any(|c| matches!(c, '\u{300}'..='\u{1dff}'))
}

#[derive(Default)]
pub struct Encoder {
    /// None when the screen's content is not known.
    shown: Option<Buffer>,
    pen: Pen,
    row: usize,
    /// None after the last column or a symbol of unsure width.
    column: Option<usize>,
    out: String,
}

impl Encoder {
    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// The frame's first rows, over what the screen shows already.
    pub fn only_top(&self, mut frame: Buffer, rows: usize) -> Buffer {
        if let Some(shown) = self.shown.as_ref().filter(|shown| shown.area == frame.area) {
            let top = (rows * usize::from(frame.area.width)).min(frame.content.len());
            frame.content[top..].clone_from_slice(&shown.content[top..]);
        }
        frame
    }

    /// Empty when nothing has changed.
    pub fn encode(&mut self, frame: Buffer) -> Vec<u8> {
        let shown = self.shown.take().filter(|shown| shown.area == frame.area).unwrap_or_else(|| {
            *self = Encoder { column: Some(0), out: "\x1b[m\x1b[H\x1b[2J".into(), ..Encoder::default() };
            Buffer::empty(frame.area)
        });
        let width = usize::from(frame.area.width).max(1);
        let old: Vec<&[Cell]> = shown.content.chunks(width).collect();
        let new: Vec<&[Cell]> = frame.content.chunks(width).collect();
        let blank_row = vec![Cell::EMPTY; width];
        let scrolls = [None].into_iter().chain(scrolled(&old, &new).map(Some));
        let passes: &[bool] = if has_bands(&frame) { &[false, true] } else { &[false] };
        let plans = scrolls.flat_map(|scroll| passes.iter().map(move |&bands_last| (scroll, bands_last)));
        self.keep_shortest(plans, |encoder, (scroll, bands_last)| {
            let mut old = old.clone();
            if let Some((leaving, arriving)) = scroll {
                encoder.scroll(leaving, arriving);
                old.remove(leaving);
                old.insert(arriving, &blank_row);
            }
            if bands_last {
                let halfway: Vec<Vec<Cell>> = old.iter().zip(&new).map(|(old, new)| all_but_bands(old, new)).collect();
                let halfway: Vec<&[Cell]> = halfway.iter().map(Vec::as_slice).collect();
                encoder.write_rows(&old, &halfway);
                encoder.write_rows(&halfway, &new);
            } else {
                encoder.write_rows(&old, &new);
            }
        });
        self.shown = Some(frame);
        std::mem::take(&mut self.out).into_bytes()
    }

    fn write_rows(&mut self, old: &[&[Cell]], new: &[&[Cell]]) {
        for (y, (old, new)) in old.iter().zip(new).enumerate() {
            self.keep_shortest(wipes(old, new), |encoder, wipe| encoder.write_row(y, old, new, wipe));
        }
    }

    fn keep_shortest<P>(&mut self, plans: impl IntoIterator<Item = P>, write: impl Fn(&mut Encoder, P)) {
        let tried = plans.into_iter().map(|plan| {
            let mut trial = Encoder { shown: None, out: String::new(), ..*self };
            write(&mut trial, plan);
            trial
        });
        if let Some(best) = tried.min_by_key(|trial| trial.out.len()) {
            self.out += &best.out;
            (self.pen, self.row, self.column) = (best.pen, best.row, best.column);
        }
    }

    /// Deletes one row and inserts another, which shifts the rows between them.
    fn scroll(&mut self, leaving: usize, arriving: usize) {
        self.plain_background();
        for (y, sequence) in [(leaving, "\x1b[M"), (arriving, "\x1b[L")] {
            self.go(y, 0, &[]);
            self.out += sequence;
        }
    }

    /// Erases from column `wipe` to the end of the row, and writes the cells that differ.
    fn write_row(&mut self, y: usize, old: &[Cell], new: &[Cell], wipe: usize) {
        // Writing over half of a wide symbol leaves the other half in doubt.
        let mut doubtful = 0;
        let (mut x, mut wiped) = (0, false);
        while x < new.len() {
            if x >= wipe && !wiped {
                self.go(y, x, new);
                self.plain_background();
                self.out += "\x1b[K";
                wiped = true;
            }
            let cell = &new[x];
            let width = cell.symbol().width().max(1);
            let kept = if wiped { blank(cell) } else { x >= doubtful && alike(&old[x], cell) };
            if kept {
                x += width;
                continue;
            }
            let blanks = new[x..wipe.max(x).min(new.len())].iter().take_while(|cell| blank(cell)).count();
            let erased = (x..x + blanks).rev().find(|&at| !blank(&old[at])).map_or(0, |last| last + 1 - x);
            // A word in a joining script is written in one go, and the cursor set right after it.
            if !(x > 0 && unsure(cell) && self.row == y && self.column.is_none() && follows_unsure(new, x)) {
                self.go(y, x, new);
            }
            let step = if erased > 8 {
                self.plain_background();
                let _ = write!(self.out, "\x1b[{erased}X");
                erased
            } else {
                if !self.pen.draws(cell) {
                    self.take_pen(Pen::of(cell));
                }
                self.out += cell.symbol();
                self.column = Some(x + width).filter(|&next| next < new.len() && !unsure(cell));
                width
            };
            let covered = x..(x + step).min(old.len());
            doubtful = covered.map(|at| at + old[at].symbol().width()).max().unwrap_or(0);
            x += step;
        }
    }

    fn plain_background(&mut self) {
        if self.pen.on_space() != Pen::default() {
            self.take_pen(Pen::default());
        }
    }

    fn go(&mut self, y: usize, x: usize, row: &[Cell]) {
        if (self.row, self.column) == (y, Some(x)) {
            return;
        }
        let step = |count: usize, letter: char| match count {
            0 => String::new(),
            1 => format!("\x1b[{letter}"),
            _ => format!("\x1b[{count}{letter}"),
        };
        let rightwards = |from: usize| {
            // Writing a few cells again is shorter than jumping over them, unless one is half of a wide symbol.
            let cells = &row[from..x];
            let simple = |cell: &Cell| cell.symbol().len() == 1 && self.pen.draws(cell);
            let whole = from == 0 || row[from - 1].symbol().width() < 2;
            if cells.len() < 4 && whole && cells.iter().all(simple) {
                cells.iter().map(Cell::symbol).collect()
            } else {
                step(x - from, 'C')
            }
        };
        let vertical = match y.checked_sub(self.row) {
            Some(down @ 0..4) => "\n".repeat(down),
            Some(down) => step(down, 'B'),
            None => step(self.row - y, 'A'),
        };
        let mut ways = vec![format!("\r{}", rightwards(0)), step(x + 1, 'G')];
        ways.extend(self.column.map(|from| match from.checked_sub(x) {
            Some(back @ 0..4) => "\x08".repeat(back),
            Some(back) => step(back, 'D'),
            None => rightwards(from),
        }));
        let relative = ways.into_iter().map(|way| format!("{vertical}{way}"));
        let absolute = format!("\x1b[{};{}H", y + 1, x + 1);
        self.out += &relative.chain([absolute]).min_by_key(String::len).unwrap_or_default();
        (self.row, self.column) = (y, Some(x));
    }

    fn take_pen(&mut self, pen: Pen) {
        let changes = |from: Pen| {
            let added = MODIFIERS.iter().filter(|(flag, _)| (pen.modifier - from.modifier).contains(*flag));
            let mut codes: Vec<String> = added.map(|(_, code)| code.to_string()).collect();
            codes.extend((pen.fg != from.fg).then(|| colour(pen.fg, 30)));
            codes.extend((pen.bg != from.bg).then(|| colour(pen.bg, 40)));
            codes.join(";")
        };
        let afresh = if pen == Pen::default() { String::new() } else { format!("0;{}", changes(Pen::default())) };
        let onward = pen.modifier.contains(self.pen.modifier).then(|| changes(self.pen));
        let codes = onward.filter(|onward| onward.len() < afresh.len()).unwrap_or(afresh);
        let _ = write!(self.out, "\x1b[{codes}m");
        self.pen = pen;
    }
}

/// A band's colour takes a dozen bytes to set, so it may pay to write all its cells together, after the rest.
fn in_band(cell: &Cell) -> bool {
    matches!(cell.bg, Color::Indexed(_) | Color::Rgb(..))
}

/// A theme that paints the whole background has nothing to gain.
fn has_bands(frame: &Buffer) -> bool {
    (1..frame.content.len() / 2).contains(&frame.content.iter().filter(|cell| in_band(cell)).count())
}

/// The new row, but with the old cells where it has a band. Wide symbols are never split.
fn all_but_bands(old: &[Cell], new: &[Cell]) -> Vec<Cell> {
    let simple = !old.iter().chain(new).any(unsure);
    let narrow = |row: &[Cell], x: usize| row[x.saturating_sub(1)..=x].iter().all(|cell| cell.symbol().width() < 2);
    let waits = |x: usize| simple && in_band(&new[x]) && narrow(old, x) && narrow(new, x);
    (0..new.len()).map(|x| if waits(x) { &old[x] } else { &new[x] }).cloned().collect()
}

/// Where a list at the left seems to have moved by one row: the row that left, and the one that arrived.
fn scrolled(old: &[&[Cell]], new: &[&[Cell]]) -> Option<(usize, usize)> {
    let same_name = |a: &[Cell], b: &[Cell]| a.iter().zip(b).skip(2).take(16).all(|(a, b)| a.symbol() == b.symbol());
    let moved = |from: &[&[Cell]], to: &[&[Cell]]| {
        let mut rows = (1..from.len()).filter(|&y| same_name(from[y], to[y - 1]) && !same_name(from[y], to[y]));
        Some((rows.next()? - 1, rows.nth(3).and(rows.next_back())?))
    };
    moved(old, new).or_else(|| moved(new, old).map(|(top, bottom)| (bottom, top)))
}

/// The columns from which it may pay to wipe a row and write it afresh; its width stands for patching it.
fn wipes(old: &[Cell], new: &[Cell]) -> Vec<usize> {
    let Some(first) = old.iter().zip(new).position(|(old, new)| !alike(old, new)) else { return Vec::new() };
    let tail = new.iter().rposition(|cell| !blank(cell)).map_or(0, |last| last + new[last].symbol().width());
    // What stands before the first symbol of unsure width is where it should be, and the rest may not be.
    let sure = [old, new].map(|row| row.iter().position(unsure).unwrap_or(row.len())).into_iter().min().unwrap_or(0);
    let moved_only_a_marker = first < sure && old.iter().zip(new).skip(sure).all(|(old, new)| alike(old, new));
    if sure < new.len() {
        return if moved_only_a_marker { vec![new.len()] } else { vec![0] };
    }
    if first > 0 && old[first - 1].symbol().width() > 1 {
        return vec![first - 1];
    }
    let mut wipes = vec![new.len(), tail.max(first), first];
    // Past the list at the left, where a chart starts to differ.
    let differs =
        |x: &usize| !alike(&old[*x], &new[*x]) && old[*x - 1].symbol().width() < 2 && new[*x - 1].symbol().width() < 2;
    wipes.extend((first + 2..new.len()).find(differs));
    wipes
}

/// Whether the symbol that ends at `x` is of unsure width.
fn follows_unsure(row: &[Cell], x: usize) -> bool {
    (x.saturating_sub(8)..x).any(|at| unsure(&row[at]) && at + row[at].symbol().width() == x)
}

/// `base` is 30 for the foreground and 40 for the background.
fn colour(colour: Color, base: u8) -> String {
    use Color::*;
    const NAMED: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match (colour, (0..).zip(NAMED).find(|(_, named)| *named == colour)) {
        (_, Some((index, _))) => (base + index % 8 + index / 8 * 60).to_string(),
        (Rgb(red, green, blue), _) => format!("{};2;{red};{green};{blue}", base + 8),
        (Indexed(index), _) => format!("{};5;{index}", base + 8),
        _ => (base + 9).to_string(),
    }
}
