//! Why an import skips a line.

mod skip;
