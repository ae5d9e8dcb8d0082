-- The same words on the same day are one post, however often they are collected. A post counts while a live
-- batch has sighted it.
CREATE TABLE posts (
    id     INTEGER PRIMARY KEY,
    -- Null for a training example.
    day    INTEGER,
    -- Of the text, without letter case or spacing.
    digest INTEGER NOT NULL,
    advert INTEGER NOT NULL,
    text   TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX posts_by_day ON posts (day, digest);

-- What one batch said of one post. The newest label and the highest counts stand, and products add up.
CREATE TABLE sightings (
    post      INTEGER NOT NULL REFERENCES posts,
    batch     INTEGER NOT NULL REFERENCES batches,
    -- Empty for none.
    product   TEXT NOT NULL,
    views     INTEGER,
    replies   INTEGER,
    -- 1 bullish, -1 bearish, 0 neutral.
    label     INTEGER,
    by_person INTEGER NOT NULL,
    PRIMARY KEY (post, batch, product)
) STRICT, WITHOUT ROWID;
CREATE INDEX sightings_by_batch ON sightings (batch);
CREATE INDEX labels_by_batch ON sightings (batch, by_person) WHERE label IS NOT NULL;
