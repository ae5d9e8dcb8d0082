//! Who the user is, and where their files are.

use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use serde::de::DeserializeOwned;

use crate::catalogue::say;

fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "cropdesk").with_context(|| say!(config_no_home))
}

/// A file in the user's data folder.
pub fn data_file(name: &str) -> Result<PathBuf> {
    Ok(folders()?.data_dir().join(name))
}

/// With the home folder for a leading `~`, which no shell has expanded in a path typed in the console.
pub fn expand_home(path: &Path) -> PathBuf {
    let at_home = path.strip_prefix("~").ok().zip(env::home_dir());
    at_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// The text of a file in the user's configuration folder, with its path; None if there is no such file.
pub fn user_text(name: &str) -> Result<Option<(PathBuf, String)>> {
    let folder = env::var_os("CROPDESK_CONFIG").map(PathBuf::from);
    let Some(folder) = folder.or_else(|| Some(folders().ok()?.config_dir().into())) else { return Ok(None) };
    let path = folder.join(name);
    match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => Ok(Some((path.clone(), text.with_context(|| say!(config_unreadable, path))?))),
    }
}

/// A mistake is reported with its file and line.
pub fn user_toml<T: DeserializeOwned>(name: &str) -> Result<Option<T>> {
    let parse = |(path, text): (PathBuf, String)| toml::from_str(&text).with_context(|| path.display().to_string());
    user_text(name)?.map(parse).transpose()
}

/// An environment variable. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// `CROPDESK_USER` tells apart people who share one account.
pub fn user() -> String {
    variable("CROPDESK_USER").unwrap_or_else(|| {
        // SAFETY: `getpwuid_r` writes only to the buffers it is given, and `pw_name` points into one of them.
        unsafe {
            let (mut entry, mut found, mut text) = (std::mem::zeroed(), std::ptr::null_mut(), [0; 4096]);
            let id = libc::geteuid();
            libc::getpwuid_r(id, &mut entry, text.as_mut_ptr(), text.len(), &mut found);
            if found.is_null() { format!("user {id}") } else { CStr::from_ptr(entry.pw_name).to_string_lossy().into() }
        }
    })
}
