-- Facts are only ever appended, each under the batch that wrote it, and count while that batch is live.

CREATE TABLE batches (
    id     INTEGER PRIMARY KEY,
    -- Random, so that it is unique across stores, copies and restores.
    uid    INTEGER NOT NULL UNIQUE,
    -- Milliseconds, and later than every batch that the writer had seen. (clock, uid) orders all batches.
    clock  INTEGER NOT NULL,
    time   INTEGER NOT NULL,
    user   TEXT NOT NULL,
    kind   TEXT NOT NULL,
    source TEXT NOT NULL,
    note   TEXT NOT NULL,
    -- The uid of the batch that this one undoes.
    undoes INTEGER,
    live   INTEGER NOT NULL DEFAULT 1
) STRICT;
CREATE INDEX batches_by_clock ON batches (clock, uid);

CREATE TABLE series (
    id       INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE,
    product  TEXT NOT NULL,
    variety  TEXT NOT NULL,
    market   TEXT NOT NULL,
    level    TEXT NOT NULL,
    unit     TEXT NOT NULL,
    currency TEXT NOT NULL,
    every    TEXT NOT NULL,
    -- The clock of the batch whose spelling this is.
    spelled  INTEGER NOT NULL
) STRICT;

-- What one batch said of one series, packed by store/packing.rs.
CREATE TABLE runs (
    series  INTEGER NOT NULL REFERENCES series,
    batch   INTEGER NOT NULL REFERENCES batches,
    entries BLOB NOT NULL,
    UNIQUE (series, batch)
) STRICT;
CREATE INDEX runs_by_batch ON runs (batch);

-- Renames, merges and hidings.
CREATE TABLE edits (
    batch  INTEGER NOT NULL REFERENCES batches,
    series INTEGER NOT NULL REFERENCES series,
    edit   TEXT NOT NULL
) STRICT;

CREATE TABLE skipped (
    batch  INTEGER NOT NULL REFERENCES batches,
    line   INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX skipped_by_batch ON skipped (batch);

-- The rows of a file that were averaged into one quote.
CREATE TABLE averaged (
    series INTEGER NOT NULL REFERENCES series,
    batch  INTEGER NOT NULL REFERENCES batches,
    rows   BLOB NOT NULL,
    UNIQUE (series, batch)
) STRICT;

-- Shared by everyone who uses the store. A null value returns to the default.
CREATE TABLE settings (
    batch INTEGER NOT NULL REFERENCES batches,
    name  TEXT NOT NULL,
    value TEXT
) STRICT;

CREATE TABLE preferences (
    user  TEXT NOT NULL,
    name  TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (user, name)
) STRICT, WITHOUT ROWID;

-- Forecasts as they were issued. `batch` is the newest one that they knew of.
CREATE TABLE issued (
    kind     TEXT NOT NULL,
    series   INTEGER NOT NULL REFERENCES series,
    origin   INTEGER NOT NULL,
    batch    INTEGER NOT NULL,
    time     INTEGER NOT NULL,
    forecast TEXT NOT NULL,
    PRIMARY KEY (kind, series, origin, batch)
) STRICT, WITHOUT ROWID;

-- Rewritten with each batch, so that start-up reads no quotes.
CREATE TABLE summaries (
    series   INTEGER PRIMARY KEY REFERENCES series,
    first    INTEGER NOT NULL,
    last     INTEGER NOT NULL,
    quotes   INTEGER NOT NULL,
    price    REAL NOT NULL,
    previous REAL,
    recent   BLOB NOT NULL,
    digest   INTEGER NOT NULL
) STRICT;

-- A cache: both tables may be emptied at any time.
CREATE TABLE results (
    kind   TEXT NOT NULL,
    key    TEXT NOT NULL,
    inputs INTEGER NOT NULL,
    value  BLOB NOT NULL,
    UNIQUE (kind, key)
) STRICT;

CREATE TABLE jobs (
    name   TEXT PRIMARY KEY,
    inputs INTEGER NOT NULL,
    error  TEXT
) STRICT;
