//! Reads a file, and hashes the very bytes that it gives.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufReader, Read};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::entry::hex;

pub(crate) struct Hashed<F> {
    file: F,
    hasher: XxHash3_64,
}

impl<F: Read> Hashed<F> {
    pub(crate) fn new(file: F) -> Self {
        Self { file, hasher: XxHash3_64::new() }
    }

    /// The hash of the whole file, of which it reads any rest.
    pub(crate) fn finish(mut self) -> io::Result<String> {
        io::copy(&mut BufReader::with_capacity(64 << 10, &mut self), &mut io::sink())?;
        Ok(hex(self.hasher.finish()))
    }
}

impl<F: Read> Read for Hashed<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.hasher.write(&buffer[..count]))
    }
}

pub(crate) fn hash_file(path: &Path) -> Option<String> {
    Hashed::new(File::open(path).ok()?).finish().ok()
}
