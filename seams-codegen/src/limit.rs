//! The one way in which compiling a proved spec can fail.

/// A limit of the tables' layout that a spec passes.
pub(crate) struct TooLarge(pub &'static str);
