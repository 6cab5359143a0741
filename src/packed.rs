//! An image that lies deflated in the program, and costs nothing until it is used.

#![allow(dead_code, reason = "no such spec may be wanted")]

use alloc::boxed::Box;
use alloc::vec::Vec;

use miniz_oxide::inflate::decompress_to_vec;
use once_cell::race::OnceBox;
use seams_runtime::Image;

pub(crate) struct Packed {
    deflated: &'static [u8],
    bytes: OnceBox<Vec<u8>>,
    image: OnceBox<Image<'static>>,
}

impl Packed {
    pub(crate) const fn new(deflated: &'static [u8]) -> Self {
        Self { deflated, bytes: OnceBox::new(), image: OnceBox::new() }
    }

    /// Threads that come at once may each unpack it, and one copy is kept.
    #[inline]
    pub(crate) fn image(&'static self) -> &'static Image<'static> {
        let unpack = || Box::new(decompress_to_vec(self.deflated).expect("the build script packed it"));
        self.image.get_or_init(|| Box::new(Image::embedded(self.bytes.get_or_init(unpack))))
    }
}
