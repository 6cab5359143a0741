//! Slices of numbers, read in place from the bytes of an image.

/// Numbers of `N` bytes each, the lowest first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Numbers<'t, const N: usize>(&'t [[u8; N]]);

pub(crate) type U16s<'t> = Numbers<'t, 2>;
pub(crate) type U32s<'t> = Numbers<'t, 4>;

impl<'t, const N: usize> Numbers<'t, N> {
    pub(crate) const fn new(bytes: &'t [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(crate) const fn at(self, index: usize) -> usize {
        widen(&self.0[index])
    }

    #[inline]
    pub(crate) fn get(self, index: usize) -> Option<usize> {
        self.0.get(index).map(widen)
    }

    /// All but the first `count`.
    #[inline(always)]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self(&self.0[count..])
    }

    /// Those from `start` to `end`, if there are so many.
    #[inline]
    pub(crate) fn between(self, start: usize, end: usize) -> Option<Self> {
        self.0.get(start..end).map(Self)
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone + 't {
        self.0.iter().map(widen)
    }
}

#[inline(always)]
const fn widen<const N: usize>(bytes: &[u8; N]) -> usize {
    match *bytes.as_slice() {
        [a, b] => u16::from_le_bytes([a, b]) as usize,
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]) as usize,
        _ => unreachable!(),
    }
}
