//! Tables of consumers.
