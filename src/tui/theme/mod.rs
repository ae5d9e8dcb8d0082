//! Styles by meaning and the symbols that charts use, from a theme and what the terminal can show.

mod palette;

use anyhow::{Context, Result};
use ratatui::style::Style;
use serde::Deserialize;

pub use self::palette::Role;
use self::palette::{Palette, Patch};
use crate::catalogue::{Language, language, say};
use crate::config::{self, variable};
use crate::export::Tone;

pub const THEMES: [(&str, &str); 6] = [
    ("terminal", include_str!("../../../themes/terminal.toml")),
    ("dark", include_str!("../../../themes/dark.toml")),
    ("light", include_str!("../../../themes/light.toml")),
    ("high-contrast", include_str!("../../../themes/high-contrast.toml")),
    ("colour-blind", include_str!("../../../themes/colour-blind.toml")),
    ("monochrome", include_str!("../../../themes/monochrome.toml")),
];
const USUAL_THEME: &str = "terminal";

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
    /// Show rises in red and falls in green [default: true in Chinese]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub red_for_up: Option<bool>,
    /// Send the fewest bytes, for a slow link: less colour, no rules and smaller charts
    #[arg(long, env = "CROPDESK_LEAN", value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", value_parser = clap::builder::FalseyValueParser::new())]
    pub lean: Option<bool>,
    /// `--lang` is a flag of every command, and is read before these.
    #[arg(skip)]
    pub lang: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Theme {
    on_dark: Palette,
    on_light: Palette,
    pub charts: Charts,
    /// Whether to spend as few bytes as will do.
    pub lean: bool,
    /// What the terminal has said of its background.
    pub light_background: bool,
    /// Whether the terminal draws symbols of ambiguous width, such as … and │, two cells wide.
    pub wide_symbols: bool,
}

impl Charts {
    fn of_terminal() -> Charts {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default().to_lowercase();
        match variable("TERM").unwrap_or_default().as_str() {
            _ if !locale.contains("utf-8") && !locale.contains("utf8") => Charts::Ascii,
            // Their usual fonts have no braille.
            term if term == "linux" || term.starts_with("putty") => Charts::Blocks,
            _ => Charts::Braille,
        }
    }
}

impl Theme {
    /// As the flags, the user's files and the terminal ask.
    pub fn load(flags: &Looks) -> Result<Theme> {
        let saved: Looks = config::user_toml("settings.toml")?.unwrap_or_default();
        let charts = flags.charts.or(saved.charts).unwrap_or_else(Charts::of_terminal);
        let name = flags.theme.as_deref().or(saved.theme.as_deref()).unwrap_or(USUAL_THEME);
        let mut theme = Theme::named(name, charts)?;
        if variable("NO_COLOR").is_some() {
            theme = Theme::built_in("monochrome", charts)?;
        }
        theme.lean = flags.lean.or(saved.lean).unwrap_or(false);
        let red_for_up = flags.red_for_up.or(saved.red_for_up).unwrap_or(language() == Language::Zh);
        let true_colour = variable("COLORTERM").is_some_and(|depth| depth == "truecolor" || depth == "24bit");
        let has_256 = variable("TERM").is_some_and(|term| term.contains("256"));
        for palette in [&mut theme.on_dark, &mut theme.on_light] {
            if red_for_up {
                palette.swap_up_and_down();
            }
            match (true_colour, has_256) {
                (true, _) => {}
                (false, true) => palette.reduce_to_256(),
                (false, false) => palette.reduce_to_16(),
            }
        }
        Ok(theme)
    }

    /// A file of the user's patches the built-in theme of its name, or else the usual one.
    fn named(name: &str, charts: Charts) -> Result<Theme> {
        let Some(own) = config::user_toml::<Patch>(&format!("themes/{name}.toml"))? else {
            return Theme::built_in(name, charts);
        };
        let known = THEMES.iter().any(|(built_in, _)| *built_in == name);
        let mut theme = Theme::built_in(if known { name } else { USUAL_THEME }, charts)?;
        theme.apply(&own);
        Ok(theme)
    }

    pub fn built_in(name: &str, charts: Charts) -> Result<Theme> {
        let unknown = || say!(theme_unknown, name = name, known = THEMES.map(|(name, _)| name).join(", "));
        let (_, text) = THEMES.iter().find(|(built_in, _)| *built_in == name).with_context(unknown)?;
        let mut theme = Theme {
            on_dark: Palette::default(),
            on_light: Palette::default(),
            charts,
            lean: false,
            light_background: false,
            wide_symbols: false,
        };
        theme.apply(&toml::from_str(text)?);
        Ok(theme)
    }

    fn apply(&mut self, patch: &Patch) {
        self.on_dark.apply(patch);
        self.on_light.apply(patch);
        if let Some(differences) = &patch.on_light {
            self.on_light.apply(differences);
        }
    }

    fn palette(&self) -> &Palette {
        if self.light_background { &self.on_light } else { &self.on_dark }
    }

    /// Replaces whatever style a cell had.
    pub fn style(&self, tone: Tone) -> Style {
        self.role(match tone {
            Tone::Plain => Role::Plain,
            // A sign or a word always gives the direction too.
            Tone::Up | Tone::Down | Tone::Dim if self.lean => Role::Plain,
            Tone::Heading => Role::Heading,
            Tone::Dim => Role::Dim,
            Tone::Accent => Role::Accent,
            Tone::Up => Role::Up,
            Tone::Down => Role::Down,
            Tone::Warning => Role::Warning,
            Tone::Series(index) => return self.role(Role::Plain).patch(self.palette().series(index)),
        })
    }

    /// Replaces whatever style a cell had.
    pub fn role(&self, role: Role) -> Style {
        Style::reset().patch(self.palette().role(Role::Plain)).patch(self.palette().role(role))
    }

    /// The colour that a role puts behind its text, if it has one and the bytes can be spared.
    pub fn tint(&self, role: Role) -> Option<ratatui::style::Color> {
        self.palette().role(role).bg.filter(|_| !self.lean)
    }

    /// Whether the console's own symbols must be ASCII.
    pub fn ascii_only(&self) -> bool {
        self.charts == Charts::Ascii || self.wide_symbols
    }
}
