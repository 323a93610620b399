//! Fetches a package that the page imports, so that building the site needs no Node.js.

use std::collections::BTreeMap;
use std::env;
use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde::Deserialize;
use sha2::{Digest, Sha512};
use ureq::tls::{RootCerts, TlsConfig};

use crate::memo;
use crate::workspace::{Workspace, read, write};

/// An entry of `package-lock.json`.
#[derive(Deserialize)]
struct Pinned {
    version: String,
    integrity: String,
}

/// The package's files, by their paths in it.
pub(crate) fn files(workspace: &Workspace, name: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let lock: serde_json::Value = serde_json::from_slice(&read(&workspace.root.join("package-lock.json"))?)?;
    let pinned = Pinned::deserialize(&lock["packages"][format!("node_modules/{name}")])
        .with_context(|| format!("package-lock.json does not pin {name}"))?;
    let folder = workspace.target.join("npm").join(name);
    let tarball = folder.join("package.tgz");
    memo::refresh(&folder, pinned.integrity.as_bytes(), || {
        let registry = ["npm_config_registry", "NPM_CONFIG_REGISTRY"].into_iter().find_map(|name| env::var(name).ok());
        let registry = registry.as_deref().unwrap_or("https://registry.npmjs.org");
        let bytes = pinned
            .download(registry, name)
            .with_context(|| format!("fetching {name} from {registry} (npm_config_registry can name a mirror)"))?;
        write(&tarball, &bytes)
    })?;
    unpack(&read(&tarball)?)
}

impl Pinned {
    fn download(&self, registry: &str, name: &str) -> Result<Vec<u8>> {
        let unscoped = name.rsplit('/').next().unwrap_or(name);
        let address = format!("{}/{name}/-/{unscoped}-{}.tgz", registry.trim_end_matches('/'), self.version);
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let request = ureq::get(address).config().tls_config(tls).timeout_global(Some(Duration::from_secs(120)));
        let bytes = request.build().call()?.into_body().read_to_vec()?;
        ensure!(integrity(&bytes) == self.integrity, "the download is not the one that package-lock.json pins");
        Ok(bytes)
    }
}

fn integrity(bytes: &[u8]) -> String {
    format!("sha512-{}", BASE64_STANDARD.encode(Sha512::digest(bytes)))
}

fn unpack(tarball: &[u8]) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(GzDecoder::new(tarball)).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        if let Some(path) = String::from_utf8_lossy(&entry.path_bytes()).strip_prefix("package/") {
            files.insert(path.to_owned(), bytes);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tiny_http::{Response, Server};

    use super::*;

    #[test]
    fn only_the_pinned_bytes_are_taken_from_a_mirror() {
        let mirror = Server::http("127.0.0.1:0").unwrap();
        let registry = format!("http://{}/mirror/", mirror.server_addr());
        let pinned = Pinned { version: "1.2.3".into(), integrity: integrity(b"pinned") };
        for (sent, taken) in [("pinned", true), ("altered", false)] {
            thread::scope(|scope| {
                let download = scope.spawn(|| pinned.download(&registry, "@scope/name"));
                let request = mirror.recv_timeout(Duration::from_secs(20)).unwrap().unwrap();
                assert_eq!(request.url(), "/mirror/@scope/name/-/name-1.2.3.tgz");
                request.respond(Response::from_string(sent)).unwrap();
                assert_eq!(download.join().unwrap().ok(), taken.then(|| sent.into()));
            });
        }
    }
}
