//! rqa
