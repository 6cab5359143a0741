//! Decodes bytes to UTF-8 a chunk at a time. The text is the same however the bytes are cut.

use encoding_rs::{DecoderResult, Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use super::bytes::whole_characters;
use super::census::Census;
use super::utf16::{self, Stretch};
use crate::lines::Position;
use crate::notice::Notice;

/// This many bytes outside ASCII that are UTF-8 show that all is. Fewer can be so by chance.
const PROOF_BYTES: usize = 12;
/// If they are not, this many decide the encoding.
const GUESS_BYTES: usize = 1 << 10;
const ESCAPE: u8 = 0x1B;

pub(super) struct Decoder {
    mode: Mode,
    /// Whether the encoding was named, and so holds to the end.
    is_fixed: bool,
    /// How far the text has come. Dropped when there is no notice left to give.
    position: Option<Position>,
    /// The last ASCII before the encoding is decided, which helps to guess it.
    lead_in: [u8; 2],
    has_strays: bool,
    has_changed: bool,
    pub(super) notices: Vec<Notice>,
}

enum Mode {
    /// All has been ASCII so far, and the first bytes that are not will decide.
    Undecided,
    Utf8,
    Other(Box<encoding_rs::Decoder>),
}

impl Mode {
    fn of(encoding: Option<&'static Encoding>) -> Self {
        match encoding {
            None => Self::Undecided,
            Some(encoding) if encoding == UTF_8 => Self::Utf8,
            Some(encoding) => Self::Other(Box::new(encoding.new_decoder_with_bom_removal())),
        }
    }
}

impl Decoder {
    pub(super) fn new(encoding: Option<&'static Encoding>, is_fixed: bool, notices: Vec<Notice>) -> Self {
        let (mode, position) = (Mode::of(encoding), Some(Position::default()));
        Self { mode, is_fixed, position, lead_in: [b' '; 2], has_strays: false, has_changed: false, notices }
    }

    /// The decoder for which most of a file's sequences vote.
    pub(super) fn elected(census: &Census) -> Self {
        let encoding = census.encoding();
        let guess = encoding.filter(|&it| it != UTF_8).map(Notice::Guessed);
        let mut decoder = Self::new(encoding, false, guess.into_iter().collect());
        decoder.position.take_if(|_| census.is_all_utf8());
        decoder
    }

    /// Appends the text of `bytes` to `text`, and returns how many of them it has used.
    pub(super) fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        let mut used = 0;
        loop {
            let Stretch { length, next } = self.stretch(&bytes[used..], is_last);
            used += self.decode_stretch(&bytes[used..used + length], is_last || next.is_some(), text);
            let Some(next) = next else { return used };
            if !std::mem::replace(&mut self.has_changed, true) {
                self.notices.extend(self.position.map(|at| Notice::Mixed(at, next)));
            }
            // What is appended may have a mark of its own.
            used += Encoding::for_bom(&bytes[used..]).map_or(0, |(_, length)| length);
            self.mode = Mode::of((next != UTF_8).then_some(next));
        }
    }

    fn stretch(&self, bytes: &[u8], is_last: bool) -> Stretch {
        match &self.mode {
            _ if self.is_fixed => Stretch { length: bytes.len(), next: None },
            Mode::Other(decoder) if [UTF_16LE, UTF_16BE].contains(&decoder.encoding()) => {
                utf16::before_utf8(bytes, decoder.encoding(), is_last)
            }
            _ => utf16::before_utf16(bytes, self.position.is_some_and(|at| at.column == 1), is_last),
        }
    }

    fn decode_stretch(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        let (start, mut used) = (text.len(), bytes.len());
        let stray = match &mut self.mode {
            Mode::Undecided => return self.decode_ascii(bytes, is_last, text),
            Mode::Utf8 => {
                used = if is_last { used } else { whole_characters(bytes) };
                text.extend_from_slice(&bytes[..used]);
                let checked = self.position.and_then(|_| simdutf8::compat::from_utf8(&bytes[..used]).err());
                checked.map(|error| (start + error.valid_up_to(), UTF_8))
            }
            Mode::Other(decoder) => {
                transcode(decoder, bytes, is_last, text).map(|at| (at, decoder.encoding()))
            }
        };
        let good_end = stray.map_or(text.len(), |(at, _)| at);
        if let Some(position) = &mut self.position {
            position.pass(&text[start..good_end]);
            if let Some((_, encoding)) = stray.filter(|_| !std::mem::replace(&mut self.has_strays, true)) {
                self.notices.push(Notice::StrayBytes(*position, encoding));
            }
            position.pass(&text[good_end..]);
        }
        used
    }

    /// Passes on ASCII, and decides the encoding once enough has come of what follows it.
    fn decode_ascii(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        let ascii = &bytes[..Encoding::ascii_valid_up_to(bytes)];
        let may_be_japanese = |&at: &usize| match bytes[at + 1..] {
            [b'$', b'B' | b'@', ..] => true,
            [] | [b'$'] => !is_last,
            _ => false,
        };
        let length = memchr::memchr_iter(ESCAPE, ascii).find(may_be_japanese).unwrap_or(ascii.len());
        let (ascii, rest) = bytes.split_at(length);
        text.extend_from_slice(ascii);
        self.position.iter_mut().for_each(|position| position.pass(ascii));
        ascii[length.saturating_sub(2)..].iter().for_each(|&byte| self.lead_in = [self.lead_in[1], byte]);

        let Some(encoding) = self.decide(rest, is_last) else { return length };
        self.notices.extend((encoding != UTF_8).then_some(Notice::Guessed(encoding)));
        self.mode = Mode::of(Some(encoding));
        length + self.decode_stretch(rest, is_last, text)
    }

    /// The encoding of `bytes`, which start outside ASCII, or `None` if more must come.
    fn decide(&self, bytes: &[u8], is_last: bool) -> Option<&'static Encoding> {
        if *bytes.first()? == ESCAPE {
            return (bytes.len() >= 3).then_some(ISO_2022_JP);
        }
        let run = bytes.iter().take(PROOF_BYTES).take_while(|byte| !byte.is_ascii()).count();
        let proof = &bytes[..if run == PROOF_BYTES { whole_characters(&bytes[..run]) } else { run }];
        if run == bytes.len() && run < PROOF_BYTES && !is_last {
            return None;
        } else if str::from_utf8(proof).is_ok() {
            return Some(UTF_8);
        }
        let sample = bytes.get(..GUESS_BYTES).or(is_last.then_some(bytes))?;
        Census::of(&[&self.lead_in, sample].concat()).encoding()
    }
}

/// Appends `bytes` to `text` as UTF-8, and returns the place in `text` of the first bad one.
fn transcode(
    decoder: &mut encoding_rs::Decoder,
    mut bytes: &[u8],
    is_last: bool,
    text: &mut Vec<u8>,
) -> Option<usize> {
    let mut first_bad = None;
    let mut block = [0; 4096];
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut block, is_last);
        bytes = &bytes[read..];
        text.extend_from_slice(&block[..written]);
        match result {
            DecoderResult::InputEmpty => return first_bad,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                first_bad.get_or_insert(text.len());
                text.extend_from_slice("\u{FFFD}".as_bytes());
            }
        }
    }
}
