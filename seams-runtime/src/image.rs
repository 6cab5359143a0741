//! Loads a table image.

use core::fmt;

use crate::check::check;
use crate::layout::{self, ImageError};
use crate::tables::Tables;

/// The tables of one spec, borrowed from the block of bytes that `seams-codegen` made of them.
///
/// An image is a build product that ships with the runtime that reads it. What lasts is the spec.
pub struct Image<'t> {
    bytes: &'t [u8],
    pub(crate) fingerprint: u64,
    pub(crate) tables: Tables<'t>,
}

impl<'t> Image<'t> {
    /// Borrows `bytes`, wherever they came from, and checks all that splitting relies on.
    ///
    /// No text then makes a [`Splitter`](crate::Splitter) of it panic or loop. The checks take about a
    /// millisecond, and some 100 KB of stack.
    ///
    /// # Errors
    /// If the bytes are not a whole and consistent image for this version of the runtime.
    pub fn from_bytes(bytes: &'t [u8]) -> Result<Self, ImageError> {
        let image = Self::read(bytes)?;
        check(&image.tables).map_err(ImageError::Inconsistent)?;
        Ok(image)
    }

    /// Borrows `bytes` that are part of the program, and checks only their header and their checksum.
    ///
    /// In a `static` the compiler does this, so it costs nothing when the program runs.
    ///
    /// # Panics
    /// If the image is damaged, or is for another version of the runtime. In a `static` that fails the build.
    pub const fn embedded(bytes: &'t [u8]) -> Self {
        match Self::read(bytes) {
            Ok(image) => image,
            Err(error) => panic!("{}", error.message()),
        }
    }

    /// The bytes that it borrows.
    pub const fn as_bytes(&self) -> &'t [u8] {
        self.bytes
    }

    const fn read(bytes: &'t [u8]) -> Result<Self, ImageError> {
        match layout::read(bytes) {
            Ok((fingerprint, sections)) => Ok(Self { bytes, fingerprint, tables: Tables::new(&sections) }),
            Err(error) => Err(error),
        }
    }
}

impl fmt::Debug for Image<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image")
            .field("fingerprint", &format_args!("{:016x}", self.fingerprint))
            .field("len", &self.bytes.len())
            .finish_non_exhaustive()
    }
}
