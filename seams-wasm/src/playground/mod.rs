//! What the playground's worker calls. It is no part of the package's interface.

mod edit;
mod export;
mod faults;
mod proved;
mod workbench;
