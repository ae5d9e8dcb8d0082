//! Posts, read from a table or a feed.
