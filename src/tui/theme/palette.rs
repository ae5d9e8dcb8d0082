//! A style for each meaning, as a theme's file spells them, and those styles in fewer colours.

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

use crate::catalogue::say;

/// What a style is for: the tones of text, then the parts of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Heading,
    Dim,
    Accent,
    Up,
    Down,
    Warning,
    /// The current row and the current tab.
    Selected,
    /// Rules, borders and axes.
    Edge,
    /// The titles of columns.
    Header,
    /// Behind the tabs' names and the keys.
    Bar,
    Key,
    Band,
    DenseBand,
}

const ROLES: usize = Role::DenseBand as usize + 1;

/// "bold yellow", "#e0e0e0 on #101010", "reversed".
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Spelled(Style);

impl TryFrom<String> for Spelled {
    type Error = String;
    fn try_from(text: String) -> Result<Spelled, String> {
        let mut style = Style::new();
        let mut behind = false;
        for word in text.split_whitespace() {
            style = match (word, Modifier::from_name(&word.to_uppercase()), word.parse::<Color>()) {
                ("on", ..) => style,
                (_, Some(modifier), _) => style.add_modifier(modifier),
                (_, _, Ok(colour)) if behind => style.bg(colour),
                (_, _, Ok(colour)) => style.fg(colour),
                _ => return Err(say!(theme_unknown_style, word = word)),
            };
            behind = word == "on";
        }
        Ok(Spelled(style))
    }
}

/// A theme's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Patch {
    plain: Option<Spelled>,
    heading: Option<Spelled>,
    dim: Option<Spelled>,
    accent: Option<Spelled>,
    up: Option<Spelled>,
    down: Option<Spelled>,
    warning: Option<Spelled>,
    selected: Option<Spelled>,
    edge: Option<Spelled>,
    header: Option<Spelled>,
    bar: Option<Spelled>,
    key: Option<Spelled>,
    band: Option<Spelled>,
    dense_band: Option<Spelled>,
    #[serde(default)]
    series: Vec<Spelled>,
    /// What differs when the terminal's background is light.
    pub on_light: Option<Box<Patch>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Palette {
    styles: [Style; ROLES],
    series: Vec<Style>,
}

impl Palette {
    pub fn apply(&mut self, patch: &Patch) {
        let given = [
            (Role::Plain, patch.plain),
            (Role::Heading, patch.heading),
            (Role::Dim, patch.dim),
            (Role::Accent, patch.accent),
            (Role::Up, patch.up),
            (Role::Down, patch.down),
            (Role::Warning, patch.warning),
            (Role::Selected, patch.selected),
            (Role::Edge, patch.edge),
            (Role::Header, patch.header),
            (Role::Bar, patch.bar),
            (Role::Key, patch.key),
            (Role::Band, patch.band),
            (Role::DenseBand, patch.dense_band),
        ];
        for (role, spelled) in given {
            if let Some(Spelled(style)) = spelled {
                self.styles[role as usize] = style;
            }
        }
        if !patch.series.is_empty() {
            self.series = patch.series.iter().map(|spelled| spelled.0).collect();
        }
    }

    pub fn role(&self, role: Role) -> Style {
        self.styles[role as usize]
    }

    pub fn series(&self, index: usize) -> Style {
        self.series.iter().cycle().nth(index).copied().unwrap_or_default()
    }

    pub fn swap_up_and_down(&mut self) {
        self.styles.swap(Role::Up as usize, Role::Down as usize);
    }

    pub fn reduce_to_256(&mut self) {
        self.recolour(to_256);
    }

    /// Sixteen colours have no tint faint enough to lie behind a line, so bands lose theirs.
    pub fn reduce_to_16(&mut self) {
        self.recolour(to_16);
        for role in [Role::Band, Role::DenseBand, Role::Bar] {
            self.styles[role as usize].bg = None;
        }
    }

    fn recolour(&mut self, nearest: fn(Color) -> Color) {
        for style in self.styles.iter_mut().chain(&mut self.series) {
            style.fg = style.fg.map(nearest);
            style.bg = style.bg.map(nearest);
        }
    }
}

fn to_256(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let darkest = red.min(green).min(blue);
    let brightest = red.max(green).max(blue);
    // The cube has no faint tints, so a colour near black, white or grey takes the ramp of greys.
    let faint = brightest - darkest < 32 || brightest < 75;
    if faint && (8..248).contains(&green) {
        return Color::Indexed(232 + (green - 8) / 10);
    }
    let level = |part: u8| if part < 48 { 0 } else { (part.max(75) - 35) / 40 };
    Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
}

/// By hue, so that a pale red stays a red.
fn to_16(colour: Color) -> Color {
    use Color::*;
    let Rgb(red, green, blue) = colour else { return colour };
    let darkest = red.min(green).min(blue);
    let brightest = red.max(green).max(blue);
    if brightest - darkest < 40 {
        return [Black, DarkGray, Gray, White][usize::from(brightest / 64)];
    }
    let lit = |part: u8| usize::from(part > darkest.midpoint(brightest));
    let hues = if brightest > 210 {
        [Black, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan]
    } else {
        [Black, Red, Green, Yellow, Blue, Magenta, Cyan]
    };
    hues[lit(red) + 2 * lit(green) + 4 * lit(blue)]
}
