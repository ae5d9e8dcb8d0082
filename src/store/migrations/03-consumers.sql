-- The rows that one batch added to a table of consumers. A table is its live parts, in order.
CREATE TABLE consumer_parts (
    batch    INTEGER PRIMARY KEY REFERENCES batches,
    name     TEXT NOT NULL,
    layout   TEXT NOT NULL,
    -- Whether it takes the place of the parts before it.
    replaces INTEGER NOT NULL
) STRICT;

-- Packed by store/consumers.rs.
CREATE TABLE consumer_columns (
    batch INTEGER NOT NULL REFERENCES consumer_parts,
    place INTEGER NOT NULL,
    name  TEXT NOT NULL,
    cells BLOB NOT NULL,
    UNIQUE (batch, place)
) STRICT;

-- A column's role or a segment's name, as a user chose it. NULL returns to the default.
CREATE TABLE consumer_choices (
    batch   INTEGER NOT NULL REFERENCES batches,
    name    TEXT NOT NULL,
    choice  TEXT NOT NULL,
    subject TEXT NOT NULL,
    value   TEXT
) STRICT;
