//! Runs the real binary on files, folders and pipes.

mod corpus;
mod input;
#[cfg(unix)]
mod mishaps;
mod sandbox;
mod split;
mod stored;
mod usage;
