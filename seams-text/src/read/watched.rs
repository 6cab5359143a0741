//! A file that must not change while it is read.

use std::fs::File;
use std::io::{self, Read};
use std::time::SystemTime;

/// A file whose last read fails if it has been changed, since what was read is then no version of it.
#[derive(Debug)]
pub struct Watched {
    file: File,
    version: (u64, Option<SystemTime>),
}

impl Watched {
    /// Watches `file` from now on.
    ///
    /// # Errors
    ///
    /// If the system cannot describe it.
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { version: version(&file)?, file })
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.version.0
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.file.read(buffer)? {
            0 if version(&self.file)? != self.version => {
                Err(io::Error::new(io::ErrorKind::ResourceBusy, "the file changed while it was read"))
            }
            count => Ok(count),
        }
    }
}

fn version(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}
