//! Reads gzip and zstd, known by their first bytes and not by a file's name.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::{Bytes, read_some};

/// The contents of `bytes`, whether or not they are compressed.
pub(super) fn unpack(mut bytes: Bytes) -> io::Result<Bytes> {
    let mut head = Vec::new();
    while head.len() < 4 && read_some(&mut bytes, &mut head)? {}
    let magic = head.first_chunk::<4>().copied().unwrap_or_default();
    let bytes = Box::new(io::Cursor::new(head).chain(bytes));
    Ok(match magic {
        [0x1F, 0x8B, ..] => Box::new(Unpacking("gzip", MultiGzDecoder::new(bytes))),
        [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
            Box::new(Unpacking("zstd", Zstd::new(bytes)))
        }
        _ => bytes,
    })
}

/// A decompressor whose errors name its format.
struct Unpacking<R>(&'static str, R);

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(format, decompressor) = self;
        decompressor.read(buffer).map_err(|cause| match cause.raw_os_error() {
            Some(_) => cause,
            // The libraries' own words are about their internals.
            None => io::Error::new(cause.kind(), format!("the {format} data is truncated or damaged")),
        })
    }
}

/// Every frame of a zstd stream, where the library's own reader stops after one.
struct Zstd {
    source: BufReader<Bytes>,
    frame: FrameDecoder,
    is_in_frame: bool,
}

impl Zstd {
    fn new(source: Bytes) -> Self {
        Self { source: BufReader::new(source), frame: FrameDecoder::new(), is_in_frame: false }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.source) {
            Ok(()) => self.is_in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => {
                let mut skipped = (&mut self.source).take(length.into());
                if io::copy(&mut skipped, &mut io::sink())? < length.into() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
            Err(cause) => return Err(io::Error::other(cause)),
        }
        Ok(())
    }

    fn end_frame(&mut self) -> io::Result<()> {
        self.is_in_frame = false;
        match self.frame.get_checksum_from_data() {
            stated @ Some(_) if stated != self.frame.get_calculated_checksum() => {
                Err(io::Error::other("wrong checksum"))
            }
            _ => Ok(()),
        }
    }
}

impl Read for Zstd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.is_in_frame {
                if self.source.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.start_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if self.frame.is_finished() {
                self.end_frame()?;
            } else {
                self.frame
                    .decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(io::Error::other)?;
            }
        }
    }
}
