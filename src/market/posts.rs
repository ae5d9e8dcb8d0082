//! Posts
