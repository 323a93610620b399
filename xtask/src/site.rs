//! Puts the static site together: the pages, the engines and the models.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use rten_onnx::onnx::is_onnx_model;
use rten_onnx::protobuf::ValueReader;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::locales::Locales;
use crate::wasm::{self, Variant};
use crate::workspace::{Workspace, read, write};
use crate::{memo, npm_package};

/// Tells the worker the names and sizes of the files in `ASSETS`.
const INDEX: &str = "stillyou-assets.json";
/// Holds the files that are named after their content.
const ASSETS: &str = "assets";
/// Keeps the site for use offline.
const SERVICE_WORKER: &str = "service-worker.js";
/// Holds the library that reads the page's text.
const FLUENT: &str = "vendor/fluent-bundle";

/// What goes into the site.
#[derive(Clone, clap::Args)]
pub(crate) struct Contents {
    /// A folder with the third-party models, in place of the cache and the hub
    #[arg(long, value_name = "DIR", env = "STILLYOU_MODELS")]
    models: Option<PathBuf>,
    /// Use this generator in place of the project's own
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Use this ONNX matcher for galleries and search. Estimates are still drawn with SFace
    #[arg(long, value_name = "FILE")]
    matcher: Option<PathBuf>,
    /// Use this feature aging module in place of the project's own or, with --matcher, for that matcher
    #[arg(long, value_name = "FILE")]
    fam: Option<PathBuf>,
    /// Use this growth model in place of the project's own
    #[arg(long, value_name = "FILE")]
    growth: Option<PathBuf>,
    /// Leave out the WebGPU engine: a smaller site that builds much sooner, and runs on the processor only
    #[arg(long)]
    pub(crate) cpu_only: bool,
}

impl Contents {
    /// Both engines and the project's own weights, with the third-party models from `models`.
    pub(crate) fn shipped(models: Option<PathBuf>) -> Self {
        Self { models, generator: None, matcher: None, fam: None, growth: None, cpu_only: false }
    }

    pub(crate) fn for_the_cpu(self) -> Self {
        Self { cpu_only: true, ..self }
    }

    fn replacement_for(&self, model: &str) -> Option<PathBuf> {
        match model {
            "generator" => self.generator.clone(),
            "fam" if self.matcher.is_none() => self.fam.clone(),
            "growth" => self.growth.clone(),
            _ => None,
        }
    }

    /// The user's matcher and its FAM, by their names in the index. They go beside SFace and its own.
    fn additions(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let Some(path) = &self.matcher else { return Ok(Vec::new()) };
        let matcher = read(path)?;
        ensure!(is_onnx_model(ValueReader::from_buf(&matcher[..])), "{} is not a whole ONNX file", path.display());
        let fam = self.fam.as_deref().map(read).transpose()?;
        Ok([("own_matcher", matcher)].into_iter().chain(fam.map(|fam| ("own_fam", fam))).collect())
    }
}

/// Every file of the site, by its address relative to the page.
#[derive(Default)]
pub(crate) struct Site {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
}

impl Site {
    pub(crate) fn build(workspace: &Workspace, contents: &Contents) -> Result<Self> {
        let mut site = Self::default();
        let mut index = json!({});

        for (name, bytes) in contents.additions()? {
            index["models"][name] = site.add_packed(workspace, name, &bytes)?;
        }
        // Downloads come first: a failure should be reported before minutes of compiling.
        let manifest = workspace.models()?;
        for (name, model) in &manifest.published {
            let bytes = manifest.fetch(model, contents.models.as_deref())?;
            index["models"][name] = site.add_packed(workspace, name, &bytes)?;
        }
        for (name, file) in &manifest.shipped {
            let path =
                contents.replacement_for(name).unwrap_or_else(|| workspace.root.join("shared/weights").join(file));
            index["models"][name] = site.add_packed(workspace, name, &read(&path)?)?;
        }
        let locales = Locales::of(workspace)?;
        locales.declare_keys(workspace)?;
        site.add_pages(&workspace.root.join("www"), &locales)?;
        site.add_fluent(workspace)?;

        let variants: &[_] = if contents.cpu_only { &[Variant::Cpu] } else { &[Variant::Cpu, Variant::Gpu] };
        for &variant in variants {
            let (name, engine) = (variant.name(), wasm::build(workspace, variant)?);
            let module = site.add_packed(workspace, name, &engine.module)?;
            index["engines"][name] = json!({ "script": site.add_asset(name, "js", engine.script), "module": module });
        }

        site.files.insert("notices.txt".into(), notices(&workspace.root)?);
        site.seal(index)?;
        Ok(site)
    }

    /// Names the release after its content, and tells the service worker which files make it up.
    fn seal(&mut self, mut index: Value) -> Result<()> {
        let name = memo::digest(&serde_json::to_vec(&self.checksums())?);
        index["release"] = name.as_str().into();
        self.files.insert(INDEX.into(), serde_json::to_vec_pretty(&index)?);
        let script = String::from_utf8(self.files.remove(SERVICE_WORKER).unwrap_or_default())?;
        let (before, after) = script.split_once(r#"JSON.parse("{}")"#).context("the service worker has no RELEASE")?;
        let release = json!({ "name": name, "files": self.checksums() });
        self.files.insert(SERVICE_WORKER.into(), format!("{before}{release:#}{after}").into());
        Ok(())
    }

    fn checksums(&self) -> BTreeMap<&String, String> {
        self.files.iter().map(|(address, bytes)| (address, memo::digest(bytes))).collect()
    }

    /// Writes the site over any earlier one. Files that the host added beside it stay.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        check_destination(folder)?;
        write(&folder.join(INDEX), &self.files[INDEX])?;
        if folder.join(ASSETS).exists() {
            fs::remove_dir_all(folder.join(ASSETS))?;
        }
        self.files.iter().try_for_each(|(address, bytes)| write(&folder.join(address), bytes))
    }

    fn add_pages(&mut self, www: &Path, locales: &Locales) -> Result<()> {
        for entry in WalkDir::new(www) {
            let entry = entry?;
            let address = entry.path().strip_prefix(www)?.to_string_lossy().replace('\\', "/");
            let for_developers = entry.file_name().to_string_lossy().starts_with('.') || address.ends_with(".d.ts");
            if entry.file_type().is_file() && !for_developers {
                let mut bytes = read(entry.path())?;
                if address.ends_with(".html") {
                    bytes = locales.fill_stalled_notice(str::from_utf8(&bytes)?)?.into();
                }
                self.files.insert(address, bytes);
            }
        }
        self.files.extend(locales.site_files()?);
        Ok(())
    }

    /// The package has no licence file. Its `package.json` names its authors and Apache-2.0, whose text goes with it.
    fn add_fluent(&mut self, workspace: &Workspace) -> Result<()> {
        for (path, bytes) in npm_package::files(workspace, "@fluent/bundle")? {
            let module = path.strip_prefix("esm/").filter(|name| name.ends_with(".js"));
            if let Some(name) = module.or((path == "package.json").then_some(&path)) {
                self.files.insert(format!("{FLUENT}/{name}"), bytes);
            }
        }
        self.files.insert(format!("{FLUENT}/LICENSE.txt"), read(&workspace.root.join("LICENSE-APACHE"))?);
        Ok(())
    }

    /// Adds a file gzipped, since a plain host compresses nothing. It is not called `.gz`, which some hosts
    /// would have the browser inflate before the worker does.
    fn add_packed(&mut self, workspace: &Workspace, name: &str, bytes: &[u8]) -> Result<Value> {
        let folder = workspace.target.join("packed").join(name);
        let file = folder.join("packed.gz");
        memo::refresh(&folder, bytes, || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder.write_all(bytes)?;
            write(&file, &encoder.finish()?)
        })?;
        let packed = read(&file)?;
        Ok(json!({ "size": packed.len(), "path": self.add_asset(name, "bin", packed) }))
    }

    fn add_asset(&mut self, name: &str, extension: &str, bytes: Vec<u8>) -> String {
        let address = format!("{ASSETS}/{name}-{}.{extension}", memo::digest(&bytes));
        self.files.insert(address.clone(), bytes);
        address
    }
}

/// The project's notices and then its licences, which have to travel with the models and the code.
fn notices(root: &Path) -> Result<Vec<u8>> {
    let mut names: Vec<_> = fs::read_dir(root)?.map(|entry| Ok(entry?.file_name())).collect::<Result<_>>()?;
    names.retain(|name| ["NOTICE", "LICEN"].iter().any(|start| name.to_string_lossy().starts_with(start)));
    names.sort();
    let texts: Vec<_> = names.iter().rev().map(|name| read(&root.join(name))).collect::<Result<_>>()?;
    Ok(texts.join(b"\n\n".as_slice()))
}

/// Refuses a folder in which writing the site could replace someone's own files.
pub(crate) fn check_destination(folder: &Path) -> Result<()> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let in_use = fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_visible));
    ensure!(
        !in_use || folder.join(INDEX).exists(),
        "{} holds other files; choose a new or empty folder, or one with an earlier stillyou site",
        folder.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site_with(model: &[u8]) -> (Site, String) {
        let mut site = Site::default();
        site.files.insert(INDEX.into(), b"{}".into());
        site.files.insert("index.html".into(), b"ours".into());
        let address = site.add_asset("model", "bin", model.into());
        (site, address)
    }

    #[test]
    fn an_update_drops_old_assets_and_keeps_the_hosts_files() {
        let folder = tempfile::tempdir().unwrap();
        let ((old_site, old), (new_site, new)) = (site_with(b"old"), site_with(b"new"));
        old_site.write(folder.path()).unwrap();
        fs::write(folder.path().join("CNAME"), "theirs").unwrap();
        new_site.write(folder.path()).unwrap();
        assert!(!folder.path().join(old).exists());
        assert_eq!(fs::read(folder.path().join(new)).unwrap(), b"new");
        assert_eq!(fs::read(folder.path().join("CNAME")).unwrap(), b"theirs");
    }

    #[test]
    fn any_change_gives_a_new_service_worker() {
        let sealed = |page: &str| {
            let (mut site, _) = site_with(b"model");
            site.files.insert("index.html".into(), page.into());
            site.files.insert(SERVICE_WORKER.into(), br#"const RELEASE = JSON.parse("{}");"#.into());
            site.seal(json!({})).unwrap();
            let script = String::from_utf8(site.files[SERVICE_WORKER].clone()).unwrap();
            assert!(script.contains(&memo::digest(&site.files[INDEX])));
            script
        };
        assert_eq!(sealed("one"), sealed("one"));
        assert_ne!(sealed("one"), sealed("two"));
    }

    #[test]
    fn a_matcher_and_its_fam_go_beside_the_shipped_ones() {
        let folder = tempfile::tempdir().unwrap();
        let (onnx, fam) = (folder.path().join("mine.onnx"), folder.path().join("mine.fam"));
        // A version, and an empty graph.
        fs::write(&onnx, [0x08, 8, 0x3A, 0]).unwrap();
        fs::write(&fam, "weights").unwrap();
        let with = |matcher: Option<&PathBuf>, fam: Option<&PathBuf>| Contents {
            matcher: matcher.cloned(),
            fam: fam.cloned(),
            ..Contents::shipped(None)
        };
        let both = with(Some(&onnx), Some(&fam));
        let expected = [("own_matcher", fs::read(&onnx).unwrap()), ("own_fam", b"weights".into())];
        assert_eq!((both.additions().unwrap(), both.replacement_for("fam")), (expected.to_vec(), None));
        assert_eq!(with(Some(&onnx), None).additions().unwrap(), expected[..1]);
        let fam_alone = with(None, Some(&fam));
        assert_eq!((fam_alone.additions().unwrap(), fam_alone.replacement_for("fam")), (Vec::new(), Some(fam.clone())));
        assert!(with(Some(&fam), None).additions().unwrap_err().to_string().contains("mine.fam is not"));
    }

    #[test]
    fn another_site_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("index.html"), "theirs").unwrap();
        assert!(site_with(b"").0.write(folder.path()).is_err());
        assert_eq!(fs::read(folder.path().join("index.html")).unwrap(), b"theirs");
    }
}
