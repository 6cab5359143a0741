//! Why a search was not made.

use std::{error, fmt};

/// A limit of the search for texts that some specs pass.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge(pub(super) &'static str);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl error::Error for TooLarge {}
