//! Which language this run speaks.

use std::env;

use anyhow::{Context, Result};
use clap::{ArgMatches, ValueEnum};

use crate::catalogue::{self, Language};
use crate::config::{self, variable};
use crate::export::Format;
use crate::tui::theme::Looks;

/// From "zh", or a locale's name such as "zh_CN.UTF-8".
fn named(name: &str) -> Option<Language> {
    Language::from_str(name.split(['_', '-', '.']).next()?, true).ok()
}

/// Read before the rest of the command line, whose help and mistakes are told in this language.
fn flag() -> Option<String> {
    let arguments: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let at = arguments.iter().position(|word| word == "--lang" || word.starts_with("--lang="))?;
    arguments[at].strip_prefix("--lang=").map(String::from).or_else(|| arguments.get(at + 1).cloned())
}

/// Only UTF-8 is written, so a locale with another encoding keeps to English.
fn of_locale() -> Option<Language> {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable)?.to_lowercase();
    named(&locale).filter(|_| locale.contains("utf-8") || locale.contains("utf8"))
}

fn wanted(for_bulletin: bool) -> Language {
    // The console reports a mistake in this file; a command has no need to.
    let saved = || config::user_toml::<Looks>("settings.toml").ok().flatten()?.lang;
    let chosen = flag().or_else(|| variable("CROPDESK_LANG")).or_else(saved).and_then(|name| named(&name));
    // Spanish and French have only bulletins, so elsewhere a locale would give English with foreign dates.
    let by_locale = || of_locale().filter(|&language| language == Language::Zh || for_bulletin);
    chosen.or_else(by_locale).unwrap_or_default()
}

fn is_for_scripts(matches: &ArgMatches) -> bool {
    let format = matches.try_get_one::<Format>("format").ok().flatten();
    format.is_some_and(|&format| format != Format::Table)
        || matches.subcommand().is_some_and(|(_, own)| is_for_scripts(own))
}

/// `matches` is None for a command line that asks for help or has a mistake. CSV and JSON are always in English.
pub(super) fn choose(matches: Option<&ArgMatches>) -> Result<()> {
    if matches.is_some_and(is_for_scripts) {
        return Ok(());
    }
    let language = wanted(matches.is_some_and(|matches| matches.subcommand_name() == Some("bulletin")));
    match config::user_text(&format!("locales/{}.ftl", language.code()))? {
        Some((path, patch)) => catalogue::choose(language, Some(patch)).with_context(|| path.display().to_string()),
        None => catalogue::choose(language, None),
    }
}
