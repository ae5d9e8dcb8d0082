//! Creating, recognising and migrating a store.

use std::fs::{self, DirBuilder, OpenOptions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::access::{self, ViewerLock};
use super::{Store, sibling};
use crate::catalogue::say;
use crate::config;

/// "CROP"
const APPLICATION_ID: i64 = 0x4352_4f50;

/// Append only: a released migration never changes.
const MIGRATIONS: [&str; 6] = [
    include_str!("migrations/01-prices.sql"),
    include_str!("migrations/02-posts.sql"),
    include_str!("migrations/03-consumers.sql"),
    include_str!("migrations/04-review.sql"),
    include_str!("migrations/05-statements.sql"),
    include_str!("migrations/06-repacked.sql"),
];

/// The format that has both the old tables and the new, between which `Store::repack` moves the rows.
const REPACKED_IN: usize = 5;

/// Long enough to sit out another user's import of a national archive.
const PATIENCE: Duration = Duration::from_secs(600);

/// A larger store would delay the first frame; `check` reads it on request.
const CHECKED_ON_OPENING: u64 = 48 << 20;

impl Store {
    /// Creates the store, private to its owner, if there is none.
    pub fn open(path: &Path) -> Result<Store> {
        let opened = || {
            let path = place(path)?;
            let mut store = Store::connect(path, config::user())?;
            let version = store.recognise()?;
            store.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            if version < MIGRATIONS.len() {
                store.migrate()?;
            }
            anyhow::Ok(store)
        };
        opened().with_context(|| say!(store_cannot_use, path))
    }

    pub fn open_existing(path: &Path) -> Result<Store> {
        ensure!(path.exists(), say!(store_missing, path));
        Store::open(path)
    }

    /// For a dry run: where there is no store, an empty one that leaves nothing behind.
    pub fn open_or_empty(path: &Path) -> Result<Store> {
        if path.exists() {
            return Store::open(path);
        }
        let folder = tempfile::tempdir()?;
        let store = Store::open(&folder.path().join("empty.db"))?;
        Ok(Store { scratch: Some(folder.into()), ..store })
    }

    /// Another connection, for another thread.
    pub fn reopen(&self) -> Result<Store> {
        let store = Store::connect(self.path.clone(), self.user.clone())?;
        store.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        Ok(Store { scratch: self.scratch.clone(), ..store })
    }

    pub fn as_user(self, user: &str) -> Store {
        Store { user: user.into(), ..self }
    }

    /// Changes when another connection has written. Whatever keeps a store open asks this often, so it is also where
    /// the log follows a change in who may use the store.
    pub fn version(&self) -> Result<i64> {
        if self.read_only {
            let changed = |path: &Path| fs::metadata(path).map_or(0, |file| file.mtime() ^ (file.mtime_nsec() << 32));
            return Ok(changed(&self.path).wrapping_add(changed(&sibling(&self.path, "-wal"))));
        }
        access::share_log(&self.path);
        self.pragma("data_version")
    }

    fn connect(path: PathBuf, user: String) -> Result<Store> {
        let read_only = !access::may_write(&path);
        let viewing = read_only.then(|| ViewerLock::take(&path)).transpose()?;
        access::await_log(&path, read_only);
        let logged = sibling(&path, "-wal").exists();
        let db = if read_only {
            // Without `immutable` a reader would create a log of its own, which the owner could not write to.
            let name: String = path.as_os_str().as_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
            let whole_log = logged && sibling(&path, "-shm").exists();
            let uri = format!("file:{name}?{}=1", if whole_log { "readonly_shm" } else { "immutable" });
            Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?
        } else {
            Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?
        };
        db.busy_timeout(PATIENCE)?;
        db.set_prepared_statement_cache_capacity(128);
        // A file that turns out not to be ours is left as it was found, log and all.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, logged)?;
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4000000")
            .with_context(|| say!(store_damaged_or_foreign))?;
        let command = Default::default();
        Ok(Store { db, path, user, read_only, command, rules: Default::default(), _viewing: viewing, scratch: None })
    }

    fn pragma(&self, name: &str) -> Result<i64> {
        Ok(self.row(&format!("PRAGMA {name}"), [], |row| Ok(row.get(0)?))?.unwrap_or_default())
    }

    /// The format's version, once the file is known to be a sound store that this release can read.
    fn recognise(&self) -> Result<usize> {
        self.snapshot(|| {
            let tables: i64 = self.db.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
            let (owner, version) = (self.pragma("application_id")?, self.pragma("user_version")? as usize);
            ensure!(owner == APPLICATION_ID || (owner, tables, version) == (0, 0, 0), say!(store_foreign));
            ensure!(version <= MIGRATIONS.len(), say!(store_newer));
            if fs::metadata(&self.path)?.len() <= CHECKED_ON_OPENING {
                let verdict = self.db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
                ensure!(verdict.is_ok_and(|verdict| verdict == "ok"), say!(store_damaged));
            }
            Ok(version)
        })
    }

    fn migrate(&mut self) -> Result<()> {
        ensure!(!self.read_only, say!(store_needs_migration));
        let _alone = self.lock("migration", || false)?;
        let version = self.pragma("user_version")? as usize;
        if version == 0 {
            self.db.pragma_update(None, "application_id", APPLICATION_ID)?;
            self.db.pragma_update(None, "journal_mode", "WAL")?;
        } else if version < MIGRATIONS.len() {
            self.copy_to(&sibling(&self.path, &format!(".format-{version}")), "")?;
        }
        let migrations = Migrations::new(MIGRATIONS.map(M::up).into());
        if (1..=REPACKED_IN).contains(&version) {
            migrations.to_version(&mut self.db, REPACKED_IN)?;
            self.repack()?;
        }
        Ok(migrations.to_latest(&mut self.db)?)
    }
}

/// Makes the file and its folder where they are missing, and gives the real path.
fn place(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().filter(|_| !path.is_dir()).with_context(|| say!(store_is_folder))?;
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let real = path.canonicalize().or_else(|_| folder.canonicalize())?;
    if let Some(kind) = network_file_system(&fs::read_to_string("/proc/self/mounts").unwrap_or_default(), &real) {
        bail!(say!(store_on_network, kind));
    }
    if !path.exists() {
        OpenOptions::new().append(true).create(true).mode(0o600).open(&path)?;
    }
    Ok(path.canonicalize()?)
}

/// The type of the file system under `path` if it is a remote one, from a table in the form of /proc/mounts.
pub fn network_file_system<'a>(mounts: &'a str, path: &Path) -> Option<&'a str> {
    const REMOTE: [&str; 10] =
        ["nfs", "cifs", "smb", "9p", "afs", "ceph", "lustre", "fuse.sshfs", "fuse.glusterfs", "fuse.rclone"];
    let mounts = mounts.lines().filter_map(|line| {
        let mut fields = line.split(' ').skip(1);
        Some((fields.next()?.replace("\\040", " "), fields.next()?))
    });
    let (_, kind) = mounts.filter(|(point, _)| path.starts_with(point)).max_by_key(|(point, _)| point.len())?;
    REMOTE.iter().any(|remote| kind.starts_with(remote)).then_some(kind)
}
