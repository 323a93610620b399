//! The page's text, from one folder of Fluent files for each language.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fluent_syntax::ast::{Entry, Message, PatternElement};
use maud::html;
use serde::Serialize;

use crate::workspace::{Workspace, read, write};

const FOLDER: &str = "shared/locales";
/// The others are translated from it.
const SOURCE: &str = "en";
/// The engine has this one compiled in, so the page does not get it.
const CRATE_FILE: &str = "crate.ftl";
/// Left empty in each page.
const STALLED_NOTICE: &str = r#"id="stalled">"#;

/// Serializes as `www/common/language-list.d.ts` declares it.
#[derive(Serialize)]
struct Language {
    tag: String,
    name: String,
    direction: String,
    /// By name.
    #[serde(skip)]
    page_files: BTreeMap<String, String>,
}

pub(crate) struct Locales(Vec<Language>);

impl Locales {
    pub(crate) fn of(workspace: &Workspace) -> Result<Self> {
        Self::read(&workspace.root.join(FOLDER))
    }

    fn read(folder: &Path) -> Result<Self> {
        let mut languages = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                languages.push(Language::read(&path).with_context(|| path.display().to_string())?);
            }
        }
        languages.sort_by_key(|language| (language.tag != SOURCE, language.tag.clone()));
        ensure!(languages.first().is_some_and(|first| first.tag == SOURCE), "{FOLDER}/{SOURCE} is missing");
        Ok(Self(languages))
    }

    /// By their addresses in the site.
    pub(crate) fn site_files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let list = format!("export const LANGUAGES = {};\n", serde_json::to_string_pretty(&self.0)?);
        let mut files = BTreeMap::from([("common/language-list.js".into(), list.into())]);
        for Language { tag, page_files, .. } in &self.0 {
            files.extend(page_files.iter().map(|(name, text)| (format!("locales/{tag}/{name}"), text.clone().into())));
        }
        Ok(files)
    }

    /// Has a page say in every language that it did not load, since no script can do that.
    pub(crate) fn fill_stalled_notice(&self, page: &str) -> Result<String> {
        let mut notice = STALLED_NOTICE.to_owned();
        for Language { tag, direction, page_files, .. } in &self.0 {
            let say = |id| plain_text(page_files.values(), id).with_context(|| format!("{FOLDER}/{tag}"));
            notice += &html! { p lang=(tag) dir=(direction) { (say("stalled")?) " " a href="" { (say("retry")?) } } }.0;
        }
        Ok(page.replacen(STALLED_NOTICE, &notice, 1))
    }

    /// Lets tsc check each message that a script names.
    pub(crate) fn declare_keys(&self, workspace: &Workspace) -> Result<()> {
        let messages = messages(self.0[0].page_files.values())?;
        let keys: String = messages.iter().map(|message| format!("\n  | \"{}\"", message.id.name)).collect();
        write(&workspace.root.join("www/common/text-keys.d.ts"), format!("export type TextKey ={keys};\n").as_bytes())
    }
}

impl Language {
    fn read(folder: &Path) -> Result<Self> {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut page_files = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "ftl") {
                page_files.insert(name_of(&path), String::from_utf8(read(&path)?)?);
            }
        }
        let crate_file = page_files.remove(CRATE_FILE).with_context(|| format!("{CRATE_FILE} is missing"))?;
        let name = plain_text([&crate_file], "language-name")?;
        Ok(Self { tag: name_of(folder), name, direction: plain_text([&crate_file], "language-direction")?, page_files })
    }
}

fn messages<'a>(files: impl IntoIterator<Item = &'a String>) -> Result<Vec<Message<&'a str>>> {
    let mut messages = Vec::new();
    for file in files {
        let resource = fluent_syntax::parser::parse(file.as_str()).map_err(|(_, faults)| {
            let line = file.bytes().take(faults[0].pos.start).filter(|byte| *byte == b'\n').count() + 1;
            anyhow!("line {line} of a Fluent file: {}", faults[0])
        })?;
        messages.extend(resource.body.into_iter().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message),
            _ => None,
        }));
    }
    Ok(messages)
}

fn plain_text<'a>(files: impl IntoIterator<Item = &'a String>, id: &str) -> Result<String> {
    let pattern = messages(files)?.into_iter().find(|message| message.id.name == id).and_then(|message| message.value);
    match pattern.as_ref().map(|pattern| pattern.elements.as_slice()) {
        Some([PatternElement::TextElement { value }]) => Ok((*value).to_owned()),
        _ => bail!("the message {id} must be there, as one line of plain text"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_folder_is_a_new_language() {
        let folder = tempfile::tempdir().unwrap();
        for (tag, name, direction) in [("dv", "ދިވެހި", "rtl"), ("en", "English", "ltr")] {
            let about = format!("language-name = {name}\nlanguage-direction = {direction}\n");
            write(&folder.path().join(tag).join(CRATE_FILE), about.as_bytes()).unwrap();
            write(&folder.path().join(tag).join("page.ftl"), b"stalled = <Stuck>\nretry = Again\n").unwrap();
        }
        let locales = Locales::read(folder.path()).unwrap();
        let files = locales.site_files().unwrap();
        assert!(files.keys().eq(["common/language-list.js", "locales/dv/page.ftl", "locales/en/page.ftl"]));
        assert_eq!(
            serde_json::to_string(&locales.0).unwrap(),
            r#"[{"tag":"en","name":"English","direction":"ltr"},{"tag":"dv","name":"ދިވެހި","direction":"rtl"}]"#
        );
        let page = locales.fill_stalled_notice(r#"<div id="stalled"></div>"#).unwrap();
        assert!(page.ends_with(r#"<p lang="dv" dir="rtl">&lt;Stuck&gt; <a href="">Again</a></p></div>"#), "{page}");

        write(&folder.path().join("dv").join(CRATE_FILE), b"language-name = Dhivehi\n").unwrap();
        let fault = format!("{:#}", Locales::read(folder.path()).err().unwrap());
        assert!(fault.contains("dv") && fault.contains("language-direction"), "{fault}");
    }
}
