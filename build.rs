//! Joins each language's catalogue files, and gives every English message a type whose fields are its arguments.
//!
//! `say!` names that type, so a wrong id or argument does not compile, and a message that nothing says is dead code.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Each message's arguments, by its id.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let english = join("en", &out)?;
    for language in ["zh", "es", "fr"] {
        for (id, arguments) in join(language, &out)? {
            match english.get(&id) {
                Some(given) if arguments.is_subset(given) => {}
                Some(given) => println!("cargo::error=locales/{language}: {id} may use only {given:?}"),
                None => println!("cargo::error=locales/{language}: {id} is not an English message"),
            }
        }
    }
    let mut types = String::new();
    for (id, arguments) in &english {
        let fields: String = arguments.iter().map(|name| format!("#[allow(dead_code)] pub {name}: (), ")).collect();
        writeln!(types, "pub struct {id} {{ {fields}}}")?;
    }
    // A macro cannot join two names into one, so `column!(price)` finds `column_price` as `columns::price`.
    let fields = english.keys().filter_map(|id| id.strip_prefix("column_"));
    let aliases: String = fields.map(|field| format!("pub type {field} = super::column_{field};\n")).collect();
    writeln!(types, "#[allow(dead_code)] pub mod columns {{\n{aliases}}}")?;
    Ok(fs::write(out.join("messages.rs"), types)?)
}

fn join(language: &str, out: &Path) -> Result<Messages> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new("locales").join(language))? {
        paths.push(entry?.path());
    }
    paths.sort();
    let mut joined = String::new();
    let mut messages = Messages::new();
    for path in paths {
        let text = fs::read_to_string(&path)?;
        read(&path, &text, &mut messages);
        writeln!(joined, "{text}")?;
    }
    fs::write(out.join(format!("{language}.ftl")), joined)?;
    Ok(messages)
}

fn read(path: &Path, text: &str, messages: &mut Messages) {
    let resource = fluent_syntax::parser::parse(text).unwrap_or_else(|(resource, errors)| {
        for error in errors {
            let line = text[..error.pos.start].matches('\n').count() + 1;
            println!("cargo::error={}:{line}: {error}", path.display());
        }
        resource
    });
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let mut arguments = BTreeSet::new();
        message.value.iter().for_each(|pattern| in_pattern(pattern, &mut arguments));
        if messages.insert(message.id.name.into(), arguments).is_some() {
            println!("cargo::error={}: {} is defined twice", path.display(), message.id.name);
        }
    }
}

fn in_pattern(pattern: &Pattern<&str>, arguments: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            arguments.insert(id.name.into());
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| in_pattern(&variant.value, arguments));
        }
    }
}
