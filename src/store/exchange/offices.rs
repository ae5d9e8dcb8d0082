//! This store as an office, and the offices that it has heard from or written to.

use anyhow::{Context, Result, ensure};
use ed25519_dalek::SigningKey;
use rusqlite::params;

use super::Changes;
use super::file::PublicKey;
use crate::catalogue::say;
use crate::market::{fold, tidy};
use crate::store::Store;

/// What the store remembers of its own name: the one that a person gave it, and the one that it was last sent to by.
const NAMED: &str = "office name";
const ADDRESSED: &str = "addressed as";
const LONGEST_NAME: usize = 60;

pub(super) type OfficeId = i64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Office {
    pub name: String,
    /// None for one that has only been written to.
    pub key: Option<[u8; 32]>,

    /// When it last sent a file, and was last sent one, in seconds since 1970.
    pub heard: Option<i64>,
    pub sent: Option<i64>,
    /// Whether a file that it sent has not arrived.
    pub gap: bool,
}

/// Short enough to read out on the telephone: "3f2a-91c0-77de-0b15-c4e8".
pub fn fingerprint(key: &[u8; 32]) -> String {
    key[..10].chunks(2).map(|pair| format!("{:02x}{:02x}", pair[0], pair[1])).collect::<Vec<_>>().join("-")
}

pub(super) fn checked_name(name: &str) -> Result<String> {
    let name = tidy(name);
    ensure!((1..=LONGEST_NAME).contains(&name.chars().count()), say!(exchange_name_length, most = LONGEST_NAME));
    Ok(name)
}

impl Store {
    /// What this store's change files are from: the name that it was given, else the one that others send to it by,
    /// else that of its file, unless that is the usual one, else its user's.
    pub fn office_name(&self) -> Result<String> {
        let file =
            self.path.file_stem().map(|stem| stem.to_string_lossy().into_owned()).filter(|stem| stem != "cropdesk");
        Ok(self.memory(NAMED)?.or(self.memory(ADDRESSED)?).or(file).unwrap_or_else(|| self.user.clone()))
    }

    pub fn set_office_name(&self, name: &str) -> Result<()> {
        self.set_memory(NAMED, &checked_name(name)?)
    }

    pub(super) fn note_addressed(&self, name: &str) -> Result<()> {
        self.execute("REPLACE INTO preferences VALUES ('', ?, ?)", [ADDRESSED, &serde_json::to_string(name)?]).map(drop)
    }

    /// None before the first `send`.
    pub fn public_key(&self) -> Result<Option<[u8; 32]>> {
        Ok(self.stored_secret()?.map(|secret| secret.verifying_key().to_bytes()))
    }

    fn stored_secret(&self) -> Result<Option<SigningKey>> {
        Ok(self.value("SELECT secret FROM signing_key", [])?.map(|secret| SigningKey::from_bytes(&secret)))
    }

    /// The bytes of a change file. A read-only store that has never sent signs as a stranger.
    pub fn sign(&self, changes: &Changes) -> Result<Vec<u8>> {
        let fresh: [u8; 32] = rand::random();
        if !self.read_only && self.stored_secret()?.is_none() {
            let sql = "INSERT INTO signing_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM signing_key)";
            self.durably(|| Ok((self.execute(sql, [fresh])?, true)))?;
        }
        changes.to_bytes(&self.stored_secret()?.unwrap_or_else(|| SigningKey::from_bytes(&fresh)))
    }

    /// By name.
    pub fn offices(&self) -> Result<Vec<Office>> {
        let mut offices = self.rows("SELECT id, name, key, heard FROM offices", [], |row| {
            let gap = self.has_gap(row.get(0)?)?;
            Ok(Office { name: row.get(1)?, key: row.get(2)?, heard: row.get(3)?, sent: None, gap })
        })?;
        self.rows("SELECT office, max(time) FROM sent GROUP BY office", [], |row| {
            let name: String = row.get(0)?;
            match offices.iter_mut().find(|office| fold(&office.name) == name) {
                Some(office) => office.sent = row.get(1)?,
                None => offices.push(Office { name, sent: row.get(1)?, ..Office::default() }),
            }
            Ok(())
        })?;
        offices.sort_by_key(|office| fold(&office.name));
        Ok(offices)
    }

    /// Watched folders hold its files again, and the next `send` to it starts from the first batch.
    pub fn forget_office(&self, name: &str) -> Result<()> {
        self.durably(|| {
            let mut found = self.execute("DELETE FROM sent WHERE office = ?", [fold(name)])?;
            if let Some(office) = self.office_called(name)? {
                self.execute("DELETE FROM carried WHERE office = ?", [office])?;
                self.execute("DELETE FROM awaited WHERE office = ?", [office])?;
                found += self.execute("DELETE FROM offices WHERE id = ?", [office])?;
            }
            ensure!(found > 0, say!(exchange_no_office, name));
            Ok(((), true))
        })
    }

    pub(super) fn has_gap(&self, office: OfficeId) -> Result<bool> {
        let sql =
            "SELECT 1 FROM awaited WHERE office = ? AND NOT EXISTS (SELECT 1 FROM batches WHERE uid = awaited.uid)";
        self.exists(sql, [office])
    }

    pub(super) fn office_called(&self, name: &str) -> Result<Option<OfficeId>> {
        let all =
            self.rows("SELECT id, name FROM offices", [], |row| Ok((row.get(0)?, fold(row.get_ref(1)?.as_str()?))))?;
        Ok(all.into_iter().find(|(_, other)| *other == fold(name)).map(|(id, _)| id))
    }

    pub(super) fn office_with(&self, key: &PublicKey) -> Result<Option<OfficeId>> {
        self.value("SELECT id FROM offices WHERE key = ?", [key])
    }

    /// Notes a file from `key`, which calls itself `claimed`. A name that a person has `given` it passes to it from
    /// any office that had it; one that it only claims does not.
    pub(super) fn hear_from(&self, key: &PublicKey, claimed: &str, given: Option<&str>) -> Result<(OfficeId, String)> {
        let apart = |name: &str, key: &PublicKey| format!("{name}-{}", &fingerprint(key)[..4]);
        let mut name = given.map_or_else(|| Ok(tidy(claimed).chars().take(LONGEST_NAME).collect()), checked_name)?;
        let own = self.office_with(key)?;
        if let Some(other) = self.office_called(&name)?.filter(|&other| Some(other) != own) {
            if given.is_some() {
                let key = self.value("SELECT key FROM offices WHERE id = ?", [other])?.unwrap_or_default();
                self.execute(
                    "UPDATE offices SET name = ?, named = 1 WHERE id = ?",
                    params![apart(&name, &key), other],
                )?;
            } else {
                name = apart(&name, key);
            }
        }
        let sql = "INSERT INTO offices VALUES (NULL, ?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
                   SET name = iif(?3 OR NOT named, ?2, name), named = named OR ?3, heard = ?4 RETURNING id, name";
        let row = params![key, name, given.is_some(), chrono::Utc::now().timestamp()];
        let heard = self.rows(sql, row, |row| Ok((row.get(0)?, row.get(1)?)))?;
        heard.into_iter().next().with_context(|| say!(exchange_no_office, name))
    }
}
