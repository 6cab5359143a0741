//! Runs the real binary on files, folders and pipes.

mod chunk;
mod corpus;
mod defaults;
mod documents;
mod input;
mod layouts;
#[cfg(unix)]
mod mishaps;
mod sandbox;
mod script;
mod split;
mod stored;
mod usage;
