//! The files of a book, as text, within a limit on them all.

use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::error::Error;
use crate::markup::html::{Tag, Token, declared_encoding, scan};
use crate::notice::Notice;
use crate::read::{Decoded, MARKUP_LIMIT};

pub(super) struct Archive<'b> {
    zip: ZipArchive<Cursor<&'b [u8]>>,
    /// How many more bytes may be unpacked.
    room: usize,
    pub(super) notices: Vec<Notice>,
    pub(super) has_strays: bool,
}

impl<'b> Archive<'b> {
    pub(super) fn open(bytes: &'b [u8]) -> Result<Self, Error> {
        let cause = if bytes.starts_with(b"PK") {
            "the archive is truncated or damaged"
        } else {
            "it is no zip archive"
        };
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged(cause.into()))?;
        Ok(Self { zip, room: MARKUP_LIMIT, notices: Vec::new(), has_strays: false })
    }

    /// The name that the archive has for `name`. Books made where case does not matter get it wrong.
    pub(super) fn find(&self, name: &str) -> Option<String> {
        if self.zip.index_for_name(name).is_some() {
            return Some(name.to_owned());
        }
        let mut names = (0..self.zip.len()).filter_map(|index| self.name_at(index));
        names.find(|found| found.eq_ignore_ascii_case(name))
    }

    fn name_at(&self, index: usize) -> Option<String> {
        Some(self.zip.name_for_index(index)?.ok()?.into_owned())
    }

    pub(super) fn text(&mut self, name: &str) -> Result<String, Error> {
        let damaged = |state| Error::Damaged(format!("{name:?} is {state}"));
        let found = self.find(name).ok_or_else(|| damaged("missing"))?;
        let file = self.zip.by_name(&found).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Error::Protected,
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                damaged("packed in a way that EPUB does not allow")
            }
            _ => damaged("damaged"),
        })?;
        let too_long = || Error::too_long("the book's text, unpacked,", MARKUP_LIMIT);
        // The stated size saves the work, but may be a lie.
        let mut bytes = Vec::with_capacity(
            usize::try_from(file.size()).ok().filter(|&it| it <= self.room).ok_or_else(too_long)?,
        );
        file.take(self.room as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged("damaged"))?;
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_long)?;

        let declared = declared_encoding(&bytes);
        let mut decoded = Decoded::new(bytes, None, declared).map_err(|_| damaged("not text"))?;
        let in_part = |notice| Notice::InPart(name.to_owned(), Box::new(notice));
        self.notices.extend(decoded.notices.drain(..).map(in_part));
        let (text, has_strays) = decoded.into_aligned();
        self.has_strays |= has_strays;
        Ok(text)
    }
}

/// Gives `take` each start tag of some XML.
pub(super) fn start_tags(xml: &str, mut take: impl FnMut(&Tag)) {
    scan(xml, true, |token| {
        if let Token::Start(tag) = token {
            take(tag);
        }
        None
    });
}

/// The name in the archive that a link leads to from the file `from`, and its fragment.
pub(super) fn resolve(from: &str, link: &str) -> (String, String) {
    let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
    let [path, fragment] = [path, fragment].map(|it| percent_decode_str(it.trim()).decode_utf8_lossy());
    let mut steps: Vec<_> = from.split('/').filter(|_| !path.starts_with('/')).collect();
    if !path.is_empty() {
        steps.pop();
    }
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    (steps.join("/"), fragment.into_owned())
}
