//! Skips slow steps whose input has not changed.

use std::fs;
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

/// A short name for some content.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Has `make` fill `folder` afresh, unless it was last filled from this same `input`.
pub(crate) fn refresh(folder: &Path, input: &[u8], make: impl FnOnce() -> Result<()>) -> Result<()> {
    let stamp = folder.join(format!(".made-from-{}", digest(input)));
    if stamp.exists() {
        return Ok(());
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    make()?;
    Ok(fs::write(stamp, [])?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_runs_again_only_for_new_input_or_after_a_failure() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("step");
        let runs = |input: &[u8], succeeds: bool| {
            let mut ran = false;
            let outcome = refresh(&folder, input, || {
                ran = true;
                anyhow::ensure!(succeeds);
                Ok(())
            });
            assert_eq!(outcome.is_ok(), succeeds);
            ran
        };
        assert!(runs(b"a", true));
        assert!(!runs(b"a", true));
        assert!(runs(b"b", false));
        assert!(runs(b"b", true));
        assert!(runs(b"a", true));
    }
}
