//! Words for `analysis::review`.
