//! Styles by meaning and the symbols that charts use, from a theme and what the terminal can show.

use std::env;

use anyhow::{Context, Result};
use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

use crate::config;
use crate::export::Tone;

pub const THEMES: [(&str, &str); 6] = [
    ("terminal", include_str!("../../themes/terminal.toml")),
    ("dark", include_str!("../../themes/dark.toml")),
    ("light", include_str!("../../themes/light.toml")),
    ("high-contrast", include_str!("../../themes/high-contrast.toml")),
    ("colour-blind", include_str!("../../themes/colour-blind.toml")),
    ("monochrome", include_str!("../../themes/monochrome.toml")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Charts {
    Braille,
    Blocks,
    Ascii,
}

/// From flags, and from the user's settings.toml where no flag is given.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Looks {
    /// terminal, dark, light, high-contrast, colour-blind, monochrome, or one of your own
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// The symbols that charts are drawn with [default: by the locale and the terminal]
    #[arg(long)]
    pub charts: Option<Charts>,
    /// Show rises in red and falls in green
    #[arg(long)]
    #[serde(default)]
    pub red_for_up: bool,
}

/// "bold yellow", "#e0e0e0 on #101010", "reversed".
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Spelled(Style);

impl TryFrom<String> for Spelled {
    type Error = String;
    fn try_from(text: String) -> Result<Spelled, String> {
        let (mut style, mut behind) = (Style::new(), false);
        for word in text.split_whitespace() {
            style = match (word, Modifier::from_name(&word.to_uppercase()), word.parse::<Color>()) {
                ("on", ..) => style,
                (_, Some(modifier), _) => style.add_modifier(modifier),
                (_, _, Ok(colour)) if behind => style.bg(colour),
                (_, _, Ok(colour)) => style.fg(colour),
                _ => return Err(format!("\"{word}\" is not a colour, or bold, dim, italic, underlined or reversed")),
            };
            behind = word == "on";
        }
        Ok(Spelled(style))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patch {
    plain: Option<Spelled>,
    heading: Option<Spelled>,
    dim: Option<Spelled>,
    accent: Option<Spelled>,
    up: Option<Spelled>,
    down: Option<Spelled>,
    warning: Option<Spelled>,
    series: Option<Vec<Spelled>>,
}

#[derive(Clone, Debug)]
pub struct Theme {
    /// In the order of `Patch`'s fields.
    styles: [Style; 7],
    series: Vec<Style>,
    pub charts: Charts,
}

impl Theme {
    /// As the flags, the user's files and the terminal ask.
    pub fn load(flags: &Looks) -> Result<Theme> {
        let saved: Looks = config::user_toml("settings.toml")?.unwrap_or_default();
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = set("LC_ALL").or(set("LC_CTYPE")).or(set("LANG")).unwrap_or_default().to_lowercase();
        let charts = flags.charts.or(saved.charts).unwrap_or(match set("TERM").unwrap_or_default().as_str() {
            _ if !locale.contains("utf-8") && !locale.contains("utf8") => Charts::Ascii,
            // Their usual fonts have no braille.
            term if term == "linux" || term.starts_with("putty") => Charts::Blocks,
            _ => Charts::Braille,
        });
        let name = flags.theme.clone().or(saved.theme).unwrap_or_else(|| THEMES[0].0.into());
        let own: Option<Patch> = config::user_toml(&format!("themes/{name}.toml"))?;
        let known = own.is_none() || THEMES.iter().any(|(built_in, _)| *built_in == name);
        let mut theme = Theme::built_in(if known { &name } else { THEMES[0].0 }, charts)?;
        own.into_iter().for_each(|patch| theme.apply(patch));
        if flags.red_for_up || saved.red_for_up {
            theme.styles.swap(4, 5);
        }
        if set("NO_COLOR").is_some() {
            return Theme::built_in("monochrome", charts);
        }
        if !set("COLORTERM").is_some_and(|depth| depth == "truecolor" || depth == "24bit") {
            let reduce = if set("TERM").is_some_and(|term| term.contains("256")) { to_256 } else { to_16 };
            for style in theme.styles.iter_mut().chain(&mut theme.series) {
                (style.fg, style.bg) = (style.fg.map(reduce), style.bg.map(reduce));
            }
        }
        Ok(theme)
    }

    pub fn built_in(name: &str, charts: Charts) -> Result<Theme> {
        let (_, text) = THEMES.iter().find(|(built_in, _)| *built_in == name).with_context(|| {
            format!("there is no theme \"{name}\"; choose {}", THEMES.map(|(name, _)| name).join(", "))
        })?;
        let mut theme = Theme { styles: Default::default(), series: vec![Style::new()], charts };
        theme.apply(toml::from_str(text)?);
        Ok(theme)
    }

    fn apply(&mut self, patch: Patch) {
        let given = [patch.plain, patch.heading, patch.dim, patch.accent, patch.up, patch.down, patch.warning];
        for (style, given) in self.styles.iter_mut().zip(given) {
            *style = given.map_or(*style, |given| given.0);
        }
        if let Some(series) = patch.series.filter(|series| !series.is_empty()) {
            self.series = series.into_iter().map(|given| given.0).collect();
        }
    }

    /// Replaces whatever style a cell had.
    pub fn style(&self, tone: Tone) -> Style {
        let own = match tone {
            Tone::Plain => Style::new(),
            Tone::Heading => self.styles[1],
            Tone::Dim => self.styles[2],
            Tone::Accent => self.styles[3],
            Tone::Up => self.styles[4],
            Tone::Down => self.styles[5],
            Tone::Warning => self.styles[6],
            Tone::Series(index) => self.series[index % self.series.len()],
        };
        Style::reset().patch(self.styles[0]).patch(own)
    }
}

fn to_256(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if high - low < 20 && (8..239).contains(&green) {
        return Color::Indexed(232 + (green - 8) / 10);
    }
    let level = |part: u8| if part < 48 { 0 } else { (part.max(75) - 35) / 40 };
    Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
}

/// By hue, so that a pale red stays a red.
fn to_16(colour: Color) -> Color {
    use Color::*;
    let Rgb(red, green, blue) = colour else { return colour };
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if high - low < 40 {
        return [Black, DarkGray, Gray, White][usize::from(high / 64)];
    }
    let lit = |part: u8| usize::from(part > low.midpoint(high));
    let hues = if high > 210 {
        [Black, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan]
    } else {
        [Black, Red, Green, Yellow, Blue, Magenta, Cyan]
    };
    hues[lit(red) + 2 * lit(green) + 4 * lit(blue)]
}
