//! A report in the desk's words.
