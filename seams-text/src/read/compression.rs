//! Reads gzip and zstd, known by their first bytes and not by a file's name.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::inflow::{Bytes, CHUNK_BYTES, read_some};

/// The contents of `bytes`, whether or not they are compressed.
pub(super) fn unpack(mut bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut head = Vec::new();
    while head.len() < 4 && read_some(&mut bytes, &mut head)? {}
    let magic = head.first_chunk::<4>().copied().unwrap_or_default();
    let bytes = Box::new(io::Cursor::new(head).chain(bytes));
    Ok(match magic {
        [0x1F, 0x8B, ..] => Box::new(Unpacking("gzip", Gzip::new(bytes))),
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
        decompressor.read(buffer).map_err(|cause| {
            let is_told = matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::ResourceBusy);
            if is_told || cause.raw_os_error().is_some() {
                return cause;
            }
            // The libraries' own words are about their internals.
            io::Error::new(cause.kind(), format!("the {format} data is truncated or damaged"))
        })
    }
}

/// Every member of a gzip stream. Zeros between or after them are padding, as `gzip` itself allows
/// at the end. It holds the member being read, or `None` after the last.
struct Gzip<'a>(Option<GzDecoder<BufReader<Bytes<'a>>>>);

impl<'a> Gzip<'a> {
    fn new(source: Bytes<'a>) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(CHUNK_BYTES, source))))
    }
}

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Moves past zeros, and says whether anything follows them.
fn skip_zeros(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = source.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

/// The bits of a zstd frame's descriptor, any of which says that its header has the size of its content.
const SIZE_FLAGS: u8 = 0b1110_0000;

/// Every frame of a zstd stream, where the library's own reader stops after one.
struct Zstd<'a> {
    source: BufReader<Bytes<'a>>,
    frame: FrameDecoder,
    is_in_frame: bool,
    /// The size that the frame's header states, if it states one, and how much the frame has given.
    stated: Option<u64>,
    given: u64,
}

impl<'a> Zstd<'a> {
    fn new(source: Bytes<'a>) -> Self {
        Self {
            source: BufReader::new(source),
            frame: FrameDecoder::new(),
            is_in_frame: false,
            stated: None,
            given: 0,
        }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        (&mut self.source).take(5).read_to_end(&mut head)?;
        match self.frame.reset(head.as_slice().chain(&mut self.source)) {
            Ok(()) => {
                // The library gives 0 both for that size and for none.
                let states_size = head[4] & SIZE_FLAGS != 0;
                (self.is_in_frame, self.given) = (true, 0);
                self.stated = states_size.then(|| self.frame.content_size());
            }
            Err(FrameDecoderError::DictNotProvided { dict_id }) => {
                let cause = format!(
                    "the zstd data needs the dictionary that it was packed with, whose ID is {dict_id}; \
                     unpack it first, with `zstd -d -D DICTIONARY`"
                );
                return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => {
                let mut skipped = (&mut self.source).take(length.into());
                if io::copy(&mut skipped, &mut io::sink())? < length.into() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
            Err(FrameDecoderError::WindowSizeTooBig { requested, max }) => {
                let (requested, max) = (requested >> 20, max >> 20);
                let cause = format!(
                    "the zstd data needs a window of {requested} MiB, and the limit is {max} MiB; \
                     unpack it first, with `zstd -d --long=31`"
                );
                return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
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
            _ if self.stated.is_some_and(|size| size != self.given) => Err(io::Error::other("wrong size")),
            _ => Ok(()),
        }
    }
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.is_in_frame {
                if self.source.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.start_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer).inspect(|&count| self.given += count as u64);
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
