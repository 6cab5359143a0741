//! Appends the cells of a row: numbers, and text that is quoted for JSON.

use std::io;
use std::ops::Deref;

use serde::Serialize;

/// Rows in memory. Unlike a vector, it lets a writer store a whole word or block and keep only its start,
/// which is faster than a copy of the exact length.
#[derive(Clone, Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    /// The `length` bytes that follow what has been written.
    #[inline(always)]
    pub(super) fn room(&mut self, length: usize) -> Room<'_> {
        if self.bytes.len() < self.length + length {
            self.grow(length);
        }
        Room { bytes: &mut self.bytes[self.length..][..length], used: 0, length: &mut self.length }
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.bytes.resize(self.length + length + self.length.min(64 << 10), 0);
    }

    #[inline(always)]
    pub(super) fn raw(&mut self, text: &(impl AsRef<[u8]> + ?Sized)) -> &mut Self {
        let text = text.as_ref();
        self.room(text.len()).start_of(text, text.len()).keep();
        self
    }

    pub(super) fn json(&mut self, value: &(impl Serialize + ?Sized)) -> &mut Self {
        serde_json::to_writer(&mut *self, value).expect("a cell is JSON, and memory takes any write");
        self
    }

    /// A field of a JSON object that has others before it.
    pub(super) fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> &mut Self {
        self.raw(",\"").raw(key).raw("\":").json(value)
    }

    pub(super) fn field_if(&mut self, key: &str, value: Option<impl Serialize>) -> &mut Self {
        if let Some(value) = value { self.field(key, &value) } else { self }
    }
}

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.raw(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The room that a number needs.
pub(super) const NUMBER_BYTES: usize = 24;

/// The end of a buffer, for several short cells. One check of its size serves them all.
#[must_use]
pub(super) struct Room<'a> {
    bytes: &'a mut [u8],
    used: usize,
    length: &'a mut usize,
}

impl Room<'_> {
    #[inline(always)]
    pub(super) fn raw(self, text: &str) -> Self {
        self.start_of(text.as_bytes(), text.len())
    }

    /// In a column of numbers, how many groups of three digits they have seldom changes from row to row.
    #[inline(always)]
    pub(super) fn number(self, number: u64) -> Self {
        match number {
            0..1_000 => self.first_group(number),
            1_000..1_000_000 => self.first_group(number / 1_000).group(number % 1_000),
            1_000_000..1_000_000_000 => {
                self.first_group(number / 1_000_000).group(number / 1_000 % 1_000).group(number % 1_000)
            }
            _ => {
                let (digits, length) = long_number(number);
                self.start_of(&digits, length)
            }
        }
    }

    #[inline(always)]
    fn first_group(self, number: u64) -> Self {
        let digits = &GROUPS[number as usize].bare;
        self.start_of(digits, usize::from(digits[3] & 3))
    }

    #[inline(always)]
    fn group(self, number: u64) -> Self {
        self.start_of(&GROUPS[number as usize].padded, 3)
    }

    /// The first `length` of `bytes`. There must be room for them all.
    #[inline(always)]
    pub(super) fn start_of(self, bytes: &[u8], length: usize) -> Self {
        self.bytes[self.used..self.used + bytes.len()].copy_from_slice(bytes);
        Self { used: self.used + length, ..self }
    }

    /// Adds what has been written to the buffer.
    #[inline(always)]
    pub(super) fn keep(self) {
        *self.length += self.used;
    }
}

#[inline(never)]
fn long_number(number: u64) -> ([u8; NUMBER_BYTES], usize) {
    let (mut digits, mut buffer) = ([0; _], itoa::Buffer::new());
    let text = buffer.format(number);
    digits[..text.len()].copy_from_slice(text.as_bytes());
    (digits, text.len())
}

/// The digits of a number below a thousand.
#[derive(Clone, Copy)]
struct Group {
    padded: [u8; 4],
    /// With no zeros in front. The last byte is how many digits that leaves.
    bare: [u8; 4],
}

static GROUPS: [Group; 1_000] = {
    let (mut table, mut number) = ([Group { padded: [0; _], bare: [0; _] }; _], 0);
    while number < table.len() {
        let [a, b, c] =
            [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
        let bare = match number {
            0..10 => [c, 0, 0, 1],
            10..100 => [b, c, 0, 2],
            _ => [a, b, c, 3],
        };
        table[number] = Group { padded: [a, b, c, 0], bare };
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let groups = (0..1_000).flat_map(|group| [group, group * 1_001, group * 1_001_001]);
        let powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for number in groups.chain(powers).chain([u64::MAX]) {
            let mut row = Buffer::default();
            row.raw("a").room(1 + NUMBER_BYTES).raw(",").number(number).keep();
            assert_eq!(&*row, format!("a,{number}").as_bytes());
        }
    }
}
