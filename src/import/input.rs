//! A file or standard input, unpacked so that it can be read more than once.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::read::MultiGzDecoder;
use tempfile::{NamedTempFile, TempPath};
use zip::ZipArchive;

use super::limits::{FILE_BYTES, SWELLING, check_file, check_unpacked};
use crate::catalogue::say;
use crate::market::words::printable;

/// Where a table comes from. The path `-` is standard input. Clones share one unpacked copy.
#[derive(Clone, Debug)]
pub struct Input {
    path: PathBuf,
    unpacked: Arc<OnceLock<Result<Unpacked, String>>>,
}

impl Input {
    pub fn new(path: impl Into<PathBuf>) -> Input {
        Input { path: path.into(), unpacked: Arc::default() }
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        (self.path != Path::new("-")).then_some(&self.path)
    }

    /// The file's name without its folder, or "standard input".
    pub fn name(&self) -> String {
        let name = self.path().map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
        printable(&name.unwrap_or_else(|| say!(import_standard_input).into())).into_owned()
    }

    /// The bytes, out of their gzip or zip wrapping if they have one.
    pub fn unpacked(&self) -> Result<Unpacked> {
        let unpacked = self.unpacked.get_or_init(|| self.unpack().map_err(|error| format!("{error:#}")));
        unpacked.clone().map_err(|error| anyhow!(error))
    }

    fn unpack(&self) -> Result<Unpacked> {
        let file = match self.path() {
            None => Unpacked::copy(io::stdin().lock(), FILE_BYTES)?,
            Some(path) => {
                let about = path.metadata().with_context(|| say!(import_cannot_open))?;
                ensure!(!about.is_dir(), say!(import_is_folder));
                check_file(about.len())?;
                if about.is_file() {
                    Unpacked { path: path.into(), bytes: about.len(), _temporary: None }
                } else {
                    Unpacked::copy(File::open(path)?, FILE_BYTES)?
                }
            }
        };
        let limit = (file.bytes * SWELLING).clamp(16 << 20, FILE_BYTES);
        let head = file.head(4)?;
        if head.starts_with(&[0x1f, 0x8b]) {
            let unpacked = Unpacked::copy(MultiGzDecoder::new(file.open()?), limit);
            return unpacked.with_context(|| say!(import_cannot_unpack));
        }
        if head == b"PK\x03\x04" {
            let mut archive = ZipArchive::new(file.open()?).with_context(|| say!(import_zip_damaged))?;
            if ["[Content_Types].xml", "mimetype"].iter().all(|name| archive.index_for_name(name).is_none()) {
                let only = only_file(&mut archive)?;
                return Unpacked::copy(archive.by_index(only)?, limit).with_context(|| say!(import_cannot_unpack));
            }
        }
        Ok(file)
    }
}

/// Folders do not count, nor do the hidden files that macOS adds.
fn only_file(archive: &mut ZipArchive<File>) -> Result<usize> {
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).with_context(|| say!(import_zip_damaged))?;
        let name = entry.name_raw().rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        files.extend((!name.is_empty() && !name.starts_with(b".")).then_some(index));
    }
    match files[..] {
        [only] => Ok(only),
        _ => bail!(say!(import_zip_of_many, count = files.len())),
    }
}

impl FromStr for Input {
    type Err = std::convert::Infallible;
    fn from_str(path: &str) -> Result<Input, Self::Err> {
        Ok(Input::new(path))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => f.write_str(&printable(&path.to_string_lossy())),
            None => f.write_str(&self.name()),
        }
    }
}

/// Plain bytes on disk.
#[derive(Clone, Debug)]
pub struct Unpacked {
    path: PathBuf,
    pub bytes: u64,
    _temporary: Option<Arc<TempPath>>,
}

impl Unpacked {
    fn copy(from: impl Read, limit: u64) -> Result<Unpacked> {
        let mut copy = NamedTempFile::new().with_context(|| say!(import_no_temporary_file))?;
        let bytes = io::copy(&mut from.take(limit + 1), &mut copy)?;
        check_unpacked(bytes, limit)?;
        let path = copy.into_temp_path();
        Ok(Unpacked { path: path.to_path_buf(), bytes, _temporary: Some(Arc::new(path)) })
    }

    /// Ends where the file ended when it was first opened, so that every pass sees the same rows.
    pub fn read(&self) -> Result<io::Take<File>> {
        Ok(self.open()?.take(self.bytes))
    }

    pub(super) fn open(&self) -> Result<File> {
        File::open(&self.path).with_context(|| say!(import_cannot_open))
    }

    /// The first bytes.
    pub fn head(&self, bytes: u64) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        self.open()?.take(bytes).read_to_end(&mut head)?;
        Ok(head)
    }
}
