//! Tools for those who write Seams specs.

#[doc(hidden)]
pub mod matrix;
#[doc(hidden)]
pub mod package;
#[doc(hidden)]
pub mod search;
