//! Which files the paths on a command line stand for.

mod file;
mod passed;
mod pattern;
mod twins;
mod walk;

pub use self::file::{File, STDIN, open};
pub(crate) use self::passed::Reason;
pub use self::passed::{PassedOver, is_called_text, is_listed};
pub use self::pattern::Pattern;
pub(crate) use self::twins::drop_twins;
pub use self::walk::{Listing, Selection};
