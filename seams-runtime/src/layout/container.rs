//! Puts sections together into one block of bytes, and takes them apart.
//!
//! | Offset | Bytes | Holds |
//! |--:|--:|---|
//! | 0 | 8 | `SEAMSDFA` |
//! | 8 | 4 | The byte order mark, 0xFEFF |
//! | 12 | 4 | [`VERSION`] |
//! | 16 | 8 | A checksum of all that follows it |
//! | 24 | 8 | The fingerprint |
//! | 32 | 4 each | The length of each [`Section`] |
//!
//! The sections follow in order, each padded to start at a multiple of 16. Numbers have their lowest byte
//! first on every platform. They are read as arrays of bytes, which costs the same load as a cast
//! would, and lets an image be read in a `const`.

use core::{error, fmt};

use super::section::Section;

/// The version of the layout. Raise it with any change to a section or to its meaning.
pub const VERSION: u32 = 4;

const MAGIC: [u8; 8] = *b"SEAMSDFA";
const BYTE_ORDER: u32 = 0xFEFF;
const CHECKSUM_AT: usize = 16;
const FINGERPRINT_AT: usize = 24;
const LENGTHS_AT: usize = 32;
const HEADER: usize = LENGTHS_AT + 4 * Section::COUNT;
const ALIGNMENT: usize = align_of::<Aligned<u8>>();

/// Aligns the bytes of an image in a `static`. Any address is correct, and an aligned one is faster.
#[derive(Debug)]
#[repr(align(16))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// Why some bytes are not an image that this runtime can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageError {
    /// They do not start as one does.
    NotAnImage,
    /// It was made for another version of the runtime.
    OtherLayout,
    /// It is cut short, or bytes of it have changed.
    Damaged,
    /// Its checksum is right, but the table with this name does not fit the others.
    Inconsistent(&'static str),
}

impl ImageError {
    pub(crate) const fn message(self) -> &'static str {
        match self {
            Self::NotAnImage => "this is not a Seams table image",
            Self::OtherLayout => {
                "the table image is for another version of seams-runtime: compile its spec again, as with `seams generate`"
            }
            Self::Damaged => "the table image is cut short or damaged",
            Self::Inconsistent(_) => "the table image contradicts itself",
        }
    }
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inconsistent(table) => write!(f, "{}, in its {table}", self.message()),
            _ => f.write_str(self.message()),
        }
    }
}

impl error::Error for ImageError {}

/// Joins `sections`, which are in the order of [`Section`], into an image.
pub fn write<Bytes>(fingerprint: u64, sections: &[impl AsRef<[u8]>; Section::COUNT]) -> Bytes
where
    Bytes: FromIterator<u8> + AsMut<[u8]>,
{
    let sections = sections.each_ref().map(AsRef::as_ref);
    let mut header = [0; HEADER];
    let words = [BYTE_ORDER, VERSION].map(u32::to_le_bytes);
    let lengths = sections.map(|section| (section.len() as u32).to_le_bytes());
    let fields = [&MAGIC, words.as_flattened(), &[0; 8], &fingerprint.to_le_bytes(), lengths.as_flattened()];
    header.iter_mut().zip(fields.into_iter().flatten()).for_each(|(place, &byte)| *place = byte);
    let padded = [&header[..]].into_iter().chain(sections).flat_map(|part| {
        part.iter().chain(&[0; ALIGNMENT][..part.len().next_multiple_of(ALIGNMENT) - part.len()])
    });
    let mut image: Bytes = padded.copied().collect();
    seal(image.as_mut());
    image
}

/// Makes the checksum of `image` right. A fuzzer needs that to reach the checks behind it.
pub fn seal(image: &mut [u8]) {
    if let Some((start, rest)) = image.split_at_mut_checked(FINGERPRINT_AT) {
        start[CHECKSUM_AT..].copy_from_slice(&checksum(rest).to_le_bytes());
    }
}

/// The fingerprint and the sections of an image whose header and checksum are right.
pub(crate) const fn read(image: &[u8]) -> Result<(u64, [&[u8]; Section::COUNT]), ImageError> {
    if !matches!(image.first_chunk(), Some(&MAGIC)) {
        return Err(ImageError::NotAnImage);
    }
    let Some((header, mut rest)) = image.split_at_checked(HEADER.next_multiple_of(ALIGNMENT)) else {
        return Err(ImageError::Damaged);
    };
    let (words, longs) = (header.as_chunks::<4>().0, header.as_chunks::<8>().0);
    if u32::from_le_bytes(words[2]) != BYTE_ORDER || u32::from_le_bytes(words[3]) != VERSION {
        return Err(ImageError::OtherLayout);
    }
    let (mut sections, mut index) = ([&[] as &[u8]; Section::COUNT], 0);
    while index < Section::COUNT {
        let len = u32::from_le_bytes(words[LENGTHS_AT / 4 + index]) as usize;
        if len > rest.len() || len.next_multiple_of(ALIGNMENT) > rest.len() {
            return Err(ImageError::Damaged);
        }
        (sections[index], rest) = (rest.split_at(len).0, rest.split_at(len.next_multiple_of(ALIGNMENT)).1);
        index += 1;
    }
    let sum = checksum(image.split_at(FINGERPRINT_AT).1);
    if !rest.is_empty() || sum != u64::from_le_bytes(longs[CHECKSUM_AT / 8]) {
        return Err(ImageError::Damaged);
    }
    Ok((u64::from_le_bytes(longs[FINGERPRINT_AT / 8]), sections))
}

/// Each step is one to one, so a change within any eight bytes always shows. The steps call little, since
/// the compiler interprets them for an embedded image.
const fn checksum(bytes: &[u8]) -> u64 {
    let (mut sum, mut words) = (0, bytes.as_chunks::<8>().0);
    while let [word, rest @ ..] = words {
        let product = ((sum ^ u64::from_le_bytes(*word)) as u128 * 0x9E37_79B9_7F4A_7C15) as u64;
        (sum, words) = (product ^ product >> 32, rest);
    }
    sum
}
