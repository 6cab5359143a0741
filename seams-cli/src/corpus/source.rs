//! Reads a book, and hashes the very bytes that it gives.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::entry::hex;

/// A file that may be read through more than once, as a large one is to find its encoding.
pub(super) struct Hashed<F> {
    file: F,
    hasher: XxHash3_64,
    /// The hash of the first reading that reached the end.
    first: Option<u64>,
    has_changed: bool,
}

impl<F> Hashed<F> {
    pub(super) fn new(file: F) -> Self {
        Self { file, hasher: XxHash3_64::new(), first: None, has_changed: false }
    }

    /// The hash of what was read, unless two readings differ.
    pub(super) fn hash(&self) -> Option<String> {
        self.first.filter(|_| !self.has_changed).map(hex)
    }
}

impl<F: Read> Read for Hashed<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.hasher.write(&buffer[..count]);
        if count == 0 && !buffer.is_empty() {
            let hash = self.hasher.finish();
            self.has_changed |= *self.first.get_or_insert(hash) != hash;
        }
        Ok(count)
    }
}

/// Reading only ever starts again from the top.
impl<F: Seek> Seek for Hashed<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.hasher = XxHash3_64::new();
        self.file.seek(to)
    }
}

pub(super) fn hash_file(path: &Path) -> Option<String> {
    let mut file = Hashed::new(File::open(path).ok()?);
    io::copy(&mut BufReader::with_capacity(64 << 10, &mut file), &mut io::sink()).ok()?;
    file.hash()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn the_hash_is_of_the_bytes_that_were_read_and_of_no_mixture() {
        let mut file = Hashed::new(Cursor::new(b"One. Two.".to_vec()));
        io::copy(&mut file, &mut io::sink()).unwrap();
        assert_eq!(file.hash(), Some(hex(XxHash3_64::oneshot(b"One. Two."))));

        file.file.get_mut().truncate(4);
        file.rewind().unwrap();
        io::copy(&mut file, &mut io::sink()).unwrap();
        assert_eq!(file.hash(), None);
    }
}
