-- From here on a batch holds what its source said, not its effect on the store of that moment.

-- The uid of an earlier import. This one says all that it said, except where a run of its own says otherwise.
ALTER TABLE batches ADD base INTEGER;
-- The first batch of the command that wrote it. NULL where no person here asked for it.
ALTER TABLE batches ADD command INTEGER;
-- When it came in a change file, and the batch under which more of it came later.
ALTER TABLE batches ADD arrived INTEGER;
ALTER TABLE batches ADD widened INTEGER;
-- Whether it replaced any price.
ALTER TABLE batches ADD corrects INTEGER NOT NULL DEFAULT 0;
UPDATE batches SET
    arrived = (SELECT time FROM arrivals WHERE batch = id),
    command = iif(id IN (SELECT batch FROM arrivals), NULL, id),
    corrects = kind = 'prices' AND (note LIKE '%corrected%' OR note LIKE '%withdrawn%');
DROP TABLE arrivals;
CREATE INDEX batches_by_base ON batches (base) WHERE base IS NOT NULL;
CREATE INDEX undone_batches ON batches (uid) WHERE NOT live;
CREATE INDEX undos ON batches (id) WHERE undoes IS NOT NULL;

-- Numbered as `Voice` in store/statements.rs.
ALTER TABLE runs ADD voice INTEGER NOT NULL DEFAULT 0;
-- Its file showed no period, so store/periods.rs may move it to another.
ALTER TABLE runs ADD provisional INTEGER NOT NULL DEFAULT 0;
-- The stretches of days in which it repeats the base.
ALTER TABLE runs ADD repeats BLOB;
UPDATE runs SET voice = 2 WHERE batch IN (SELECT id FROM batches WHERE kind = 'series' OR source IN ('typed', 'settled'));
CREATE INDEX provisional_runs ON runs (series) WHERE provisional;

-- The key under which the editor saw the series, as JSON.
ALTER TABLE edits ADD shown TEXT;
CREATE INDEX edits_by_batch ON edits (batch);
CREATE INDEX settings_by_name ON settings (name);
CREATE INDEX settings_by_batch ON settings (batch);

-- The last day of which anything has been said: later quotes extend the summary without a reading of the rest.
ALTER TABLE summaries ADD said_until INTEGER NOT NULL DEFAULT 0;

-- What tells a file that was imported here before, and one that has only grown.
CREATE TABLE imports (
    batch  INTEGER PRIMARY KEY REFERENCES batches,
    digest INTEGER NOT NULL,
    sketch BLOB
) STRICT;
CREATE INDEX imports_by_digest ON imports (digest);

-- Packed by store/skipped.rs, in terms of the list of the batch `newer` if there is one.
CREATE TABLE skip_lists (
    batch INTEGER PRIMARY KEY REFERENCES batches,
    newer INTEGER REFERENCES batches,
    rows  BLOB NOT NULL
) STRICT;

-- A market with its region and coordinates, as JSON, and the ones that each batch gave.
CREATE TABLE places (
    id    INTEGER PRIMARY KEY,
    place TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE placings (
    batch     INTEGER PRIMARY KEY REFERENCES batches,
    by_person INTEGER NOT NULL,
    places    BLOB NOT NULL
) STRICT;

-- Issued forecasts, packed by store/issued/packing.rs.
CREATE TABLE forecast_shapes (
    id    INTEGER PRIMARY KEY,
    shape TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE forecasts (
    id          INTEGER PRIMARY KEY,
    kind        TEXT NOT NULL,
    series      INTEGER NOT NULL,
    count       INTEGER NOT NULL,
    last_origin INTEGER NOT NULL,
    packed      BLOB NOT NULL
) STRICT;
CREATE INDEX forecasts_by_series ON forecasts (kind, series, last_origin, count);

-- A combined series is not in `series`, and can be watched, noted and limited like any other.
ALTER TABLE notes RENAME TO old_notes;
ALTER TABLE limits RENAME TO old_limits;
ALTER TABLE watched RENAME TO old_watched;
CREATE TABLE notes (
    batch  INTEGER PRIMARY KEY REFERENCES batches,
    series INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    text   TEXT NOT NULL
) STRICT;
CREATE TABLE limits (
    batch   INTEGER PRIMARY KEY REFERENCES batches,
    series  INTEGER NOT NULL,
    floor   REAL,
    ceiling REAL
) STRICT;
CREATE TABLE watched (
    user   TEXT NOT NULL,
    series INTEGER NOT NULL,
    PRIMARY KEY (user, series)
) STRICT, WITHOUT ROWID;
INSERT INTO notes SELECT * FROM old_notes;
INSERT INTO limits SELECT * FROM old_limits;
INSERT INTO watched SELECT * FROM old_watched;
DROP TABLE old_notes;
DROP TABLE old_limits;
DROP TABLE old_watched;

-- The dates of a part that holds purchases.
ALTER TABLE consumer_parts ADD first_day INTEGER;
ALTER TABLE consumer_parts ADD last_day INTEGER;

-- The secret that signs this store's change files: one row, made by the first `send`.
CREATE TABLE signing_key (secret BLOB NOT NULL) STRICT;

-- The stores that a person here has accepted a file from.
CREATE TABLE offices (
    id       INTEGER PRIMARY KEY,
    key      BLOB NOT NULL UNIQUE,
    name     TEXT NOT NULL,
    -- Whether a person here chose the name, so that the office's own does not replace it.
    named    INTEGER NOT NULL,
    heard    INTEGER NOT NULL
) STRICT;

-- The batches that an office has sent here, and so need not be sent.
CREATE TABLE carried (
    office INTEGER NOT NULL REFERENCES offices,
    batch  INTEGER NOT NULL REFERENCES batches,
    PRIMARY KEY (office, batch)
) STRICT, WITHOUT ROWID;

-- The batches that an office's files took for granted, and that were not here.
CREATE TABLE awaited (
    office INTEGER NOT NULL REFERENCES offices,
    uid    INTEGER NOT NULL,
    PRIMARY KEY (office, uid)
) STRICT, WITHOUT ROWID;

-- The newest batch at the last `send` to an office, for each filter of markets and each part of what can travel.
CREATE TABLE sent (
    office TEXT NOT NULL,
    market TEXT NOT NULL,
    part   TEXT NOT NULL,
    batch  INTEGER NOT NULL,
    time   INTEGER NOT NULL,
    PRIMARY KEY (office, market, part)
) STRICT, WITHOUT ROWID;

-- The digests of the files that watched folders have taken, and the change files that they hold back.
CREATE TABLE taken_files (digest INTEGER PRIMARY KEY) STRICT;
CREATE TABLE held_files (
    path   TEXT PRIMARY KEY,
    reason TEXT NOT NULL
) STRICT;

DELETE FROM results;
DELETE FROM jobs;
