//! Atoms, and sets of them as bits.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of tokens that no rule tells apart. The first few are in `layout::atom`.
pub type Atom = u8;

/// A set of atoms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atoms(u128, u128);

impl Atoms {
    /// No atom.
    pub const NONE: Self = Self(0, 0);

    /// One atom.
    pub const fn of(atom: Atom) -> Self {
        if atom < 128 { Self(1 << atom, 0) } else { Self(0, 1 << (atom - 128)) }
    }

    /// Whether it has none.
    pub const fn is_empty(self) -> bool {
        self.0 | self.1 == 0
    }

    /// Whether it has `atom`.
    pub const fn has(self, atom: Atom) -> bool {
        (if atom < 128 { self.0 >> atom } else { self.1 >> (atom - 128) }) & 1 == 1
    }

    /// Whether it shares an atom with `other`.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 | self.1 & other.1 != 0
    }

    /// Its atoms, from the lowest.
    pub fn iter(mut self) -> impl Iterator<Item = Atom> {
        std::iter::from_fn(move || {
            let lowest = if self.0 != 0 { self.0.trailing_zeros() } else { 128 + self.1.trailing_zeros() };
            let atom = Atom::try_from(lowest).ok()?;
            self = self - Self::of(atom);
            Some(atom)
        })
    }
}

impl FromIterator<Atom> for Atoms {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        atoms.into_iter().fold(Self::NONE, |set, atom| set | Self::of(atom))
    }
}

impl BitOr for Atoms {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl BitAnd for Atoms {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl Sub for Atoms {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
}
