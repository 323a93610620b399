//! Reads and writes files, with their names in every error and never half a file on disk.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use stillyou::cases::{Folders, PhotoFinder};
use stillyou::photo::Photo;
use tempfile::TempPath;

/// Room for the largest photo as an uncompressed 16-bit scan.
const LARGEST_FILE: u64 = 2 << 30;

pub fn name(path: &Path) -> String {
    path.display().to_string()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = fs::File::open(path)?;
        let length = file.metadata()?.len();
        ensure!(length <= LARGEST_FILE, "the file is larger than the limit of 2 GiB");
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize)?;
        file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| name(path))
}

pub fn photo(path: &Path) -> Result<Photo> {
    Photo::decode(&read(path)?).with_context(|| name(path))
}

/// The files around a table.
struct Beside(PathBuf);

impl Folders for Beside {
    fn has(&self, path: &str) -> bool {
        self.0.join(path).exists()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.0).join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// Gives the file that a row of `table` names or, if there is none, the path that an error should name.
pub fn named_by(table: &Path) -> impl Fn(&str) -> PathBuf + Sync + use<> {
    let folder = table.parent().unwrap_or(Path::new("")).to_owned();
    let finder = Mutex::new(PhotoFinder::new(Beside(folder.clone())));
    move |path| folder.join(finder.lock().expect("a panic ends the run").find(path).as_deref().unwrap_or(path))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("{}: can't make this folder", path.display()))
}

/// Refuses an output that is one of the inputs, under whatever name.
pub fn keep_apart<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let is_input =
        output.exists() && inputs.into_iter().any(|input| same_file::is_same_file(input, output).unwrap_or(false));
    ensure!(!is_input, "{}: this is an input, and would be overwritten. Give -o another name.", output.display());
    Ok(())
}

/// Finds out before a long job that its output could not be written.
pub fn check_output<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    keep_apart(output, inputs.into_iter().map(PathBuf::as_path))?;
    ensure!(!output.is_dir(), "{}: this is a folder; name a file", output.display());
    Staged::new(output, &[]).map(drop)
}

/// A file that is written in full, and takes its name only on `commit`.
pub struct Staged {
    temporary: TempPath,
    path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::with_mode(path, bytes, 0o666)
    }

    fn with_mode(path: &Path, bytes: &[u8], _mode: u32) -> Result<Self> {
        let stage = || -> Result<TempPath> {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(_mode));
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
            let mut file = builder.tempfile_in(folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            Ok(file.into_temp_path())
        };
        Ok(Self { temporary: stage().with_context(|| name(path))?, path: path.to_owned() })
    }

    pub fn commit(self) -> Result<()> {
        self.temporary.persist(&self.path).map_err(|failure| failure.error).with_context(|| name(&self.path))
    }
}

/// For this user's eyes only.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::with_mode(path, bytes, 0o600)?.commit()
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::new(path, bytes)?.commit()
}
