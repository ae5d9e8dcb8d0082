//! The language of this process, and its messages.

use std::cell::Cell;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Result, anyhow};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Argument;

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| Language::En.bundle());
static CHOSEN: OnceLock<(Language, Bundle)> = OnceLock::new();

thread_local! {
    static ENGLISH_ONLY: Cell<bool> = const { Cell::new(false) };
}

/// Spanish and French have the bulletins' messages; whatever a language lacks is said in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    En,
    Zh,
    Es,
    Fr,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Language::En => "en",
            Language::Zh => "zh",
            Language::Es => "es",
            Language::Fr => "fr",
        }
    }

    /// The built-in catalogue.
    pub fn source(self) -> &'static str {
        match self {
            Language::En => include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
            Language::Zh => include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
            Language::Es => include_str!(concat!(env!("OUT_DIR"), "/es.ftl")),
            Language::Fr => include_str!(concat!(env!("OUT_DIR"), "/fr.ftl")),
        }
    }

    fn bundle(self) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.code().parse().into_iter().collect());
        // Terminals draw the isolation marks, or count them as columns.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(super::argument::grouped));
        bundle.add_resource_overriding(parse(self.source().into()).expect("the build has parsed it"));
        bundle
    }
}

fn parse(text: String) -> Result<FluentResource> {
    FluentResource::try_new(text).map_err(|(resource, errors)| {
        let line = resource.source()[..errors[0].pos.start].matches('\n').count() + 1;
        anyhow!(super::say!(catalogue_mistake, line, mistake = errors[0].to_string()))
    })
}

/// Once, at the start. `patch` is the user's own catalogue, whose messages replace the built-in ones.
pub fn choose(language: Language, patch: Option<String>) -> Result<()> {
    if language == Language::En && patch.is_none() {
        return Ok(());
    }
    let mut bundle = language.bundle();
    if let Some(patch) = patch {
        bundle.add_resource_overriding(parse(patch)?);
    }
    CHOSEN.get_or_init(|| (language, bundle));
    Ok(())
}

fn chosen() -> Option<&'static (Language, Bundle)> {
    CHOSEN.get().filter(|_| !ENGLISH_ONLY.get())
}

pub fn language() -> Language {
    chosen().map_or(Language::En, |(language, _)| *language)
}

/// For what scripts read: all that this thread says meanwhile is the built-in English.
pub fn in_english<T>(word: impl FnOnce() -> T) -> T {
    let before = ENGLISH_ONLY.replace(true);
    let worded = word();
    ENGLISH_ONLY.set(before);
    worded
}

pub(super) fn format(id: &str, attribute: Option<&str>, arguments: &[(&str, &dyn Argument)]) -> Option<String> {
    let arguments: FluentArgs = arguments.iter().map(|(name, argument)| (*name, argument.value())).collect();
    let from = |bundle: &Bundle| {
        let message = bundle.get_message(id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let mut mistakes = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut mistakes);
        mistakes.is_empty().then(|| text.into_owned())
    };
    chosen().and_then(|(_, bundle)| from(bundle)).or_else(|| from(&ENGLISH))
}
