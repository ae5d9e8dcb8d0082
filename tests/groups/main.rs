//! Recurrence analysis and clustering, from the kernel to the console.

mod brute_force;
mod cluster;
mod reference;
