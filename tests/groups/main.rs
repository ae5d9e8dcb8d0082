//! Recurrence analysis and clustering, from the kernel to the console.

mod brute_force;
mod cluster;
mod grouping;
mod reference;
mod series;
mod simulated;
