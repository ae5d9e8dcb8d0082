//! Committing a file's posts as one batch.

use anyhow::{Result, bail};
use rusqlite::params;
use serde::Serialize;

use super::absorb;
use crate::catalogue::say;
use crate::market::fold;
use crate::market::posts::{Post, PostId, PostSink};
use crate::store::skipped::SKIPPED_KEPT;
use crate::store::{BatchId, BatchNote, Skipped, Store};

#[derive(Clone, Debug, Default, Serialize)]
pub struct ImportedPosts {
    /// None when nothing was written.
    pub batch: Option<BatchId>,
    pub added: usize,
    /// Undated and labelled: they teach the classifier and are in no index.
    pub examples: usize,
    /// Known posts that gained a label, a product or more views.
    pub updated: usize,
    pub duplicates: usize,
    pub adverts: usize,
    pub skipped: usize,
    /// The first 100,000 of them.
    pub skipped_rows: Vec<Skipped>,
}

struct PostIntake<'a> {
    store: &'a Store,
    batch: BatchId,
    is_advert: &'a dyn Fn(&str) -> bool,
    report: ImportedPosts,
}

impl PostSink for PostIntake<'_> {
    fn post(&mut self, mut post: Post) -> Result<()> {
        post.advert = (self.is_advert)(&post.text);
        let (id, new) = self.store.identify(&post)?;
        let report = &mut self.report;
        match if new { None } else { self.store.post(id)? } {
            Some(known) => {
                let mut after = known.clone();
                absorb(&mut after, post.clone());
                if after == known {
                    report.duplicates += 1;
                    return Ok(());
                }
                // A second copy in one file is a duplicate, even if it was collected later.
                let sql = "SELECT 1 FROM sightings WHERE post = ? AND batch = ?";
                let again = self.store.row(sql, [id, self.batch], |_| Ok(()))?.is_some();
                *if again { &mut report.duplicates } else { &mut report.updated } += 1;
            }
            None if post.advert => report.adverts += 1,
            None if post.day.is_none() => report.examples += 1,
            None => report.added += 1,
        }
        self.store.insert_sighting(id, self.batch, &post)
    }

    fn skip(&mut self, line: u32, reason: crate::market::Skip) {
        self.report.skipped += 1;
        if self.report.skipped_rows.len() < SKIPPED_KEPT {
            self.report.skipped_rows.push(Skipped { line, reason });
        }
    }
}

impl Store {
    /// Keeps everything that `read` hands over, or nothing if it fails.
    pub fn import_posts(
        &self,
        source: &str,
        dry_run: bool,
        is_advert: &dyn Fn(&str) -> bool,
        read: impl FnOnce(&mut dyn PostSink) -> Result<()>,
    ) -> Result<ImportedPosts> {
        let (report, batch) = self.write("posts", source, |batch| {
            let mut intake = PostIntake { store: self, batch: batch.id, is_advert, report: ImportedPosts::default() };
            read(&mut intake)?;
            let report = intake.report;
            let changed = report.added + report.examples + report.updated + report.adverts;
            if let (0, Some(first)) = (changed + report.duplicates, report.skipped_rows.first()) {
                bail!(say!(store_no_posts, line = first.line, reason = first.reason.to_string()));
            }
            if !dry_run && changed > 0 {
                self.insert_skipped(batch.id, &report.skipped_rows)?;
                batch.note = Some(BatchNote::Posts { added: report.added + report.examples, updated: report.updated });
            }
            Ok(report)
        })?;
        Ok(ImportedPosts { batch, ..report })
    }

    /// The post with this day and text, and whether it had to be made.
    pub(super) fn identify(&self, post: &Post) -> Result<(PostId, bool)> {
        let (day, digest) = (post.day.map(|day| day.0), xxhash_rust::xxh3::xxh3_64(fold(&post.text).as_bytes()) as i64);
        let sql = "SELECT id FROM posts WHERE day IS ? AND digest = ?";
        if let Some(id) = self.row(sql, params![day, digest], |row| Ok(row.get(0)?))? {
            return Ok((id, false));
        }
        self.execute("INSERT INTO posts VALUES (NULL, ?, ?, ?, ?)", params![day, digest, post.advert, post.text])?;
        Ok((self.db.last_insert_rowid(), true))
    }

    /// `post` names one product at most.
    pub(super) fn insert_sighting(&self, id: PostId, batch: BatchId, post: &Post) -> Result<()> {
        let product = post.products.first().map_or("", String::as_str);
        let (label, by_person) = post.label.map_or((None, false), |label| (Some(label.lean as i8), label.by_person));
        let values = params![id, batch, product, post.views, post.replies, label, by_person];
        let sql = "INSERT INTO sightings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET
                   views = coalesce(max(views, ?4), views, ?4), replies = coalesce(max(replies, ?5), replies, ?5),
                   label = coalesce(?6, label)";
        self.execute(sql, values).map(drop)
    }
}
