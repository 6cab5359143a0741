//! What the playground's worker calls. It is no part of the package's interface.

mod edit;
mod faults;
mod workbench;
