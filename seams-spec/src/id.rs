//! Typed indices.

/// Defines an index into one list, so that it cannot be used on another.
macro_rules! id {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The id of the item at `index`.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its place in the list.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

pub(crate) use id;
