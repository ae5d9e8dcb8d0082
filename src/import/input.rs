//! A file or standard input, unpacked so that it can be read more than once.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;
use tempfile::{NamedTempFile, TempPath};
use zip::ZipArchive;

use super::limits::{FILE_BYTES, SWELLING, check_size};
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
        printable(&name.unwrap_or("standard input".into())).into_owned()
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
                let about = path.metadata().context("cannot open the file")?;
                ensure!(!about.is_dir(), "this is a folder; name the files in it");
                check_size(about.len(), FILE_BYTES, "the file")?;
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
            return Unpacked::copy(MultiGzDecoder::new(file.open()?), limit).context("cannot unpack the gzip file");
        }
        if head == b"PK\x03\x04" {
            let mut archive =
                ZipArchive::new(file.open()?).context("the workbook or zip file is damaged or cut short")?;
            if ["[Content_Types].xml", "mimetype"].iter().all(|name| archive.index_for_name(name).is_none()) {
                ensure!(archive.len() == 1, "the zip file holds {} files; unpack it and name them", archive.len());
                return Unpacked::copy(archive.by_index(0)?, limit).context("cannot unpack the zip file");
            }
        }
        Ok(file)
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
        let mut copy = NamedTempFile::new().context("cannot make a temporary file")?;
        let bytes = io::copy(&mut from.take(limit + 1), &mut copy)?;
        check_size(bytes, limit, "its unpacked size")?;
        let path = copy.into_temp_path();
        Ok(Unpacked { path: path.to_path_buf(), bytes, _temporary: Some(Arc::new(path)) })
    }

    /// Ends where the file ended when it was first opened, so that every pass sees the same rows.
    pub fn read(&self) -> Result<io::Take<File>> {
        Ok(self.open()?.take(self.bytes))
    }

    pub(super) fn open(&self) -> Result<File> {
        File::open(&self.path).context("cannot open the file")
    }

    /// The first bytes.
    pub fn head(&self, bytes: u64) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        self.open()?.take(bytes).read_to_end(&mut head)?;
        Ok(head)
    }
}
