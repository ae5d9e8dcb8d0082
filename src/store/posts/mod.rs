//! Posts, their labels, and the desk's own words.

mod intake;
mod kept;

use anyhow::{Context, Result};
use rusqlite::{Params, params};

pub use self::intake::ImportedPosts;
use super::{BatchId, BatchNote, Store};
use crate::market::posts::{DeskWords, Label, Lean, Post, PostId};
use crate::market::{Day, fold, tidy};

/// The desk's words are settings, so that they are undone and sent like any other.
const LEANING: &str = "sentiment.word.";
const KEYWORD: &str = "sentiment.keyword.";

#[derive(Clone, Copy, Debug)]
pub enum Which {
    All,
    /// Both days included.
    Dated(Day, Day),
    One(PostId),
    /// At most this many: those labelled by people first, then the newest.
    Labelled(u32),
}

impl Store {
    /// Streams the posts that count, each as its live sightings make it up.
    pub fn each_post(&self, which: Which, visit: impl FnMut(PostId, Post) -> Result<()>) -> Result<()> {
        match which {
            Which::All => self.scan_posts("ORDER BY p.id", [], visit),
            Which::Dated(first, last) => {
                self.scan_posts("AND p.day BETWEEN ? AND ? ORDER BY p.day, p.digest", [first.0, last.0], visit)
            }
            Which::One(id) => self.scan_posts("AND p.id = ?", [id], visit),
            // In an order that does not depend on which file came first.
            Which::Labelled(most) => self.scan_posts(
                "AND p.id IN (SELECT post FROM batches CROSS JOIN sightings INDEXED BY labels_by_batch ON batch = id
                              WHERE live AND label IS NOT NULL ORDER BY by_person DESC, post DESC LIMIT ?)
                 ORDER BY p.digest, p.day",
                [most],
                visit,
            ),
        }
    }

    /// `rest` must keep each post's sightings together.
    fn scan_posts(
        &self,
        rest: &str,
        params: impl Params,
        mut visit: impl FnMut(PostId, Post) -> Result<()>,
    ) -> Result<()> {
        let mut select = self.db.prepare_cached(&format!(
            "SELECT p.id, b.clock, s.product, s.views, s.replies, s.label, s.by_person, p.day, p.advert, p.text
             FROM posts p CROSS JOIN sightings s ON s.post = p.id CROSS JOIN batches b ON b.id = s.batch
             WHERE b.live {rest}"
        ))?;
        let mut rows = select.query(params)?;
        let mut sightings: Vec<(i64, Post)> = Vec::new();
        let mut row = rows.next()?;
        while let Some(first) = row {
            let id: PostId = first.get(0)?;
            let mut post = Post {
                day: first.get::<_, Option<i32>>(7)?.map(Day),
                advert: first.get(8)?,
                text: first.get(9)?,
                ..Post::default()
            };
            while let Some(same) = row.filter(|row| row.get(0) == Ok(id)) {
                sightings.push((same.get(1)?, read_sighting(same)?));
                row = rows.next()?;
            }
            // Once its file is undone, a post that someone labelled is only a training example.
            let typed = |(_, sighting): &(i64, Post)| sighting.label.is_some_and(|label| label.by_person);
            post.day = post.day.filter(|_| !sightings.iter().all(typed));
            sightings.sort_by_key(|sighting| sighting.0);
            sightings.drain(..).for_each(|(_, sighting)| absorb(&mut post, sighting));
            visit(id, post)?;
        }
        Ok(())
    }

    pub fn post(&self, id: PostId) -> Result<Option<Post>> {
        let mut found = None;
        self.each_post(Which::One(id), |_, post| {
            found = Some(post);
            Ok(())
        })?;
        Ok(found)
    }

    /// The live batches that sighted posts, in order, each with whether it labelled any.
    pub fn post_batches(&self) -> Result<Vec<(BatchId, bool)>> {
        let sql = "SELECT id, EXISTS (SELECT 1 FROM sightings INDEXED BY labels_by_batch WHERE batch = id AND label IS NOT NULL)
                   FROM batches WHERE live AND EXISTS (SELECT 1 FROM sightings WHERE batch = id) ORDER BY id";
        self.rows(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The days of the posts that a batch sighted, live or not.
    pub fn post_days(&self, batch: BatchId) -> Result<Vec<Day>> {
        let sql = "SELECT DISTINCT day FROM sightings JOIN posts ON id = post WHERE batch = ? AND day IS NOT NULL";
        self.rows(sql, [batch], |row| Ok(Day(row.get(0)?)))
    }

    /// A person's label, which no file overrules.
    pub fn label_post(&self, id: PostId, lean: Lean) -> Result<()> {
        let label = Some(Label { lean, by_person: true });
        let written = self.write("label", "typed", |batch| {
            let post = self.post(id)?.with_context(|| crate::catalogue::say!(store_post_gone))?;
            if post.label != label {
                self.insert_sighting(id, batch.id, &Post { label, ..Post::default() })?;
                batch.note = Some(BatchNote::Labelled { lean, excerpt: tidy(&post.text).chars().take(40).collect() });
            }
            Ok(())
        });
        written.map(drop)
    }

    pub fn desk_words(&self) -> Result<DeskWords> {
        let mut desk = DeskWords::default();
        for (name, value) in self.settings()? {
            if let Some(word) = name.strip_prefix(KEYWORD) {
                desk.keywords.push((word.into(), value));
            } else if let (Some(word), Ok(lean)) = (name.strip_prefix(LEANING), value.parse()) {
                desk.leaning.push((word.into(), lean));
            }
        }
        Ok(desk)
    }

    /// Adds and removes words in one batch, and gives how many entries that changed.
    pub fn change_words(&self, added: &DeskWords, removed: &[String]) -> Result<usize> {
        let name = |kind: &str, word: &str| format!("{kind}{}", tidy(word).to_lowercase());
        let leaning = added.leaning.iter().map(|(word, lean)| (name(LEANING, word), Some(lean.name())));
        let keywords = added.keywords.iter().map(|(word, product)| (name(KEYWORD, word), Some(product.as_str())));
        let removed = removed.iter().flat_map(|word| [LEANING, KEYWORD].map(|kind| (name(kind, word), None)));
        let wanted: std::collections::BTreeMap<_, _> = removed.chain(leaning).chain(keywords).collect();
        let (changed, _) = self.write("words", "", |batch| {
            let (stored, mut changed) = (self.settings()?, 0);
            for (name, value) in wanted.iter().filter(|(name, value)| stored.get(*name).map(String::as_str) != **value)
            {
                changed += self.execute("INSERT INTO settings VALUES (?, ?, ?)", params![batch.id, name, value])?;
                batch.note = Some(BatchNote::Words { count: changed });
            }
            Ok(changed)
        })?;
        Ok(changed)
    }

    /// What one batch said, for sending it to another store, where `restore_post` takes each.
    pub fn sightings(&self, batch: BatchId) -> Result<Vec<Post>> {
        let sql = "SELECT day, advert, product, views, replies, label, by_person, text
                   FROM sightings JOIN posts ON id = post WHERE batch = ?";
        self.rows(sql, [batch], |row| {
            Ok(Post {
                day: row.get::<_, Option<i32>>(0)?.map(Day),
                advert: row.get(1)?,
                text: row.get(7)?,
                ..read_sighting(row)?
            })
        })
    }

    /// Within the transaction of `batch`.
    pub fn restore_post(&self, batch: BatchId, post: &Post) -> Result<()> {
        self.insert_sighting(self.identify(post)?.0, batch, post)
    }
}

/// From columns 2 to 6: the product, views, replies, label and by_person.
fn read_sighting(row: &rusqlite::Row) -> Result<Post> {
    let (product, by_person): (String, bool) = (row.get(2)?, row.get(6)?);
    Ok(Post {
        products: Some(product).filter(|product| !product.is_empty()).into_iter().collect(),
        views: row.get(3)?,
        replies: row.get(4)?,
        label: row.get::<_, Option<i8>>(5)?.map(|sign| Label { lean: Lean::of_sign(sign.into()), by_person }),
        ..Post::default()
    })
}

/// Brings a post up to date with a later sighting. Views and replies only grow, so an old export changes nothing.
fn absorb(post: &mut Post, later: Post) {
    post.views = post.views.max(later.views);
    post.replies = post.replies.max(later.replies);
    let stands = |later: &Label| later.by_person || !post.label.is_some_and(|label| label.by_person);
    post.label = later.label.filter(stands).or(post.label);
    for product in later.products {
        if post.products.iter().all(|known| fold(known) != fold(&product)) {
            post.products.push(product);
        }
    }
}
