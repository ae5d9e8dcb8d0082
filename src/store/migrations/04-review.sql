-- The desk's remarks on one day of a series.
CREATE TABLE notes (
    batch  INTEGER PRIMARY KEY REFERENCES batches,
    series INTEGER NOT NULL REFERENCES series,
    day    INTEGER NOT NULL,
    text   TEXT NOT NULL
) STRICT;

-- Floors and ceilings, shared by everyone. A series' newest row stands.
CREATE TABLE limits (
    batch   INTEGER PRIMARY KEY REFERENCES batches,
    series  INTEGER NOT NULL REFERENCES series,
    floor   REAL,
    ceiling REAL
) STRICT;

-- Watchlists and marks are each user's own. They are not batches: they change no result and never travel.
CREATE TABLE watched (
    user   TEXT NOT NULL,
    series INTEGER NOT NULL REFERENCES series,
    PRIMARY KEY (user, series)
) STRICT, WITHOUT ROWID;

-- How bad an alert was, and since which day, when the user marked it seen.
CREATE TABLE marks (
    user  TEXT NOT NULL,
    alert TEXT NOT NULL,
    day   INTEGER NOT NULL,
    level INTEGER NOT NULL,
    PRIMARY KEY (user, alert)
) STRICT, WITHOUT ROWID;

-- The batches that came in a change file, and when.
CREATE TABLE arrivals (
    batch INTEGER PRIMARY KEY REFERENCES batches,
    time  INTEGER NOT NULL
) STRICT;

-- The days on which a received quote met another. Only these can hold a conflict.
CREATE TABLE contested (
    series INTEGER NOT NULL REFERENCES series,
    day    INTEGER NOT NULL,
    PRIMARY KEY (series, day)
) STRICT, WITHOUT ROWID;
