//! Writes a whole crate for one spec: its manifest, its tables, a typed library and tests.
//!
//! `files` gives the crate in memory, and a [`Folder`] brings one on disk up to date.

mod cases;
mod files;
mod folder;
mod identifiers;
mod library;
mod manifest;

pub use files::files;
pub use folder::{Folder, FolderError, StaleFile, runtime_path};
pub use manifest::{Manifest, crate_name, default_crate_name};
