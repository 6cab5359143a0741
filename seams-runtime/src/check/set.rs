//! What checks are made of, with no allocation.

/// Fails a check unless `condition` holds.
pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// A set of the numbers below 64 times `WORDS`.
#[derive(Clone)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

pub(super) type Cells = Set<{ (1 << 16) / 64 }>;
pub(super) type Columns = Set<{ 256 / 64 }>;

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().enumerate().filter(|&(_, &bits)| bits != 0).flat_map(|(word, &bits)| {
            let rests =
                core::iter::successors(Some(bits), |bits| Some(bits & (bits - 1)).filter(|&it| it != 0));
            rests.map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }
}

impl<const WORDS: usize> Extend<usize> for Set<WORDS> {
    fn extend<Numbers: IntoIterator<Item = usize>>(&mut self, numbers: Numbers) {
        numbers.into_iter().for_each(|number| self.insert(number));
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<Numbers: IntoIterator<Item = usize>>(numbers: Numbers) -> Self {
        let mut set = Self::EMPTY;
        set.extend(numbers);
        set
    }
}
