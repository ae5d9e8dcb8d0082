//! Bytes to a grid of cells, to a layout, to records with their line numbers.
