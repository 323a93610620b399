//! Every language has every message, and the code names no message that is not there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;
use strum::VariantNames;

use super::{Error, Language};

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Each message's id, with the variables that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let source = read(&format!("locales/{language}/crate.ftl"));
    let entries = fluent_syntax::parser::parse(source.as_str()).unwrap().body;
    let described = entries.into_iter().filter_map(|entry| {
        let Entry::Message(message) = &entry else { return None };
        let (id, resource) = (message.id.name.to_owned(), fluent_syntax::ast::Resource { body: vec![entry] });
        let text = fluent_syntax::serializer::serialize(&resource);
        let variables = text.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned());
        Some((id, variables.collect()))
    });
    described.collect()
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = messages(Language::default());
    for language in Language::all() {
        let translated = messages(language);
        for id in english.keys().chain(translated.keys()) {
            assert_eq!(translated.get(id), english.get(id), "{language}: {id}");
        }
    }
    let folders = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("locales")).unwrap();
    assert_eq!(folders.count(), Language::all().count(), "a folder in locales has no line in language.rs");
    assert_eq!(Language::all().find(|language| language.is_right_to_left()).map(Language::tag), Some("ar"));
}

#[test]
fn every_message_that_the_code_names_exists() {
    let english = messages(Language::default());
    let kinds: BTreeSet<_> = english.keys().map(|id| id.split('-').next().unwrap()).collect();
    let sources = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().flatten();
    let sources = sources.filter(|file| file.file_type().is_file() && file.file_name() != "tests.rs");
    let mut named: BTreeSet<String> = Error::VARIANTS.iter().map(ToString::to_string).collect();
    named.remove("refused");
    for source in sources.map(|file| std::fs::read_to_string(file.path()).unwrap()) {
        let parts: Vec<_> = source.split("#[cfg(test)]\nmod tests {").next().unwrap().split('"').collect();
        // Some ids reach `Message::new` through a table, so whatever looks like one counts.
        let is_id = |[before, text]: &&[&str; 2]| {
            let is_kebab = text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
            let is_of_a_kind = text.split_once('-').is_some_and(|(kind, _)| kinds.contains(kind));
            before.ends_with("Message::new(") || (is_kebab && is_of_a_kind && !before.ends_with(".with("))
        };
        named.extend(parts.array_windows().filter(is_id).map(|[_, id]| id.to_string()));
    }
    // The page reads this one.
    named.insert("language-name".into());
    assert_eq!(named.symmetric_difference(&english.into_keys().collect()).collect::<Vec<_>>(), [""; 0]);
}
