//! The files of a book or a Word document, as text, within a limit on them all.

use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::document::{Builder, Draft, Part};
use crate::error::Error;
use crate::format::Format;
use crate::markup::html::declared_encoding;
use crate::notice::Notice;
use crate::read::{Decoded, MARKUP_LIMIT};

pub(crate) struct Archive<'b> {
    zip: ZipArchive<Cursor<&'b [u8]>>,
    /// How many more bytes may be unpacked.
    room: usize,
    pub(crate) notices: Vec<Notice>,
    pub(crate) has_strays: bool,
}

/// The files that have a document's text, one after another, and what has been read of them.
#[derive(Default)]
pub(crate) struct Pages {
    source: String,
    parts: Vec<Part>,
    builder: Builder,
}

impl<'b> Archive<'b> {
    pub(crate) fn open(bytes: &'b [u8]) -> Result<Self, Error> {
        let cause = if bytes.starts_with(b"PK") {
            "the archive is truncated or damaged"
        } else {
            "it is no zip archive"
        };
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Damaged(cause.into()))?;
        Ok(Self { zip, room: MARKUP_LIMIT, notices: Vec::new(), has_strays: false })
    }

    /// The document that has been read from `pages`.
    pub(crate) fn finish(self, pages: Pages, format: Format) -> Result<Draft<'static>, Error> {
        let mut draft = pages.builder.finish(pages.source.into(), format)?;
        let document = &mut draft.document;
        (document.parts, document.notices, document.has_strays) =
            (pages.parts, self.notices, self.has_strays);
        Ok(draft)
    }

    /// Adds a file to `pages`, and gives its text and its offset in their source.
    pub(crate) fn append<'p>(
        &mut self,
        name: &str,
        pages: &'p mut Pages,
    ) -> Result<(&'p str, usize, &'p mut Builder), Error> {
        let origin = pages.source.len();
        pages.source.push_str(&self.text(name)?);
        pages
            .parts
            .push(Part { name: self.find(name).unwrap_or_default(), range: origin..pages.source.len() });
        Ok((&pages.source[origin..], origin, &mut pages.builder))
    }

    /// The name that the archive has for `name`. Books made where case does not matter get it wrong.
    pub(crate) fn find(&self, name: &str) -> Option<String> {
        if self.zip.index_for_name(name).is_some() {
            return Some(name.to_owned());
        }
        let mut names = (0..self.zip.len()).filter_map(|index| self.name_at(index));
        names.find(|found| found.eq_ignore_ascii_case(name))
    }

    fn name_at(&self, index: usize) -> Option<String> {
        Some(self.zip.name_for_index(index)?.ok()?.into_owned())
    }

    pub(crate) fn text(&mut self, name: &str) -> Result<String, Error> {
        let damaged = |state| Error::Damaged(format!("{name:?} is {state}"));
        let found = self.find(name).ok_or_else(|| damaged("missing"))?;
        let file = self.zip.by_name(&found).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Error::Protected,
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                damaged("packed in a way that its format does not allow")
            }
            _ => damaged("damaged"),
        })?;
        let too_long = || Error::too_long("the text, unpacked,", MARKUP_LIMIT);
        // The stated size saves the work, but may be a lie.
        let mut bytes = Vec::with_capacity(
            usize::try_from(file.size()).ok().filter(|&it| it <= self.room).ok_or_else(too_long)?,
        );
        file.take(self.room as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged("damaged"))?;
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_long)?;

        let declared = declared_encoding(&bytes);
        let Decoded { text, has_strays, notices } =
            Decoded::new(&bytes, declared).map_err(|_| damaged("not text"))?;
        let in_part = |notice| Notice::InPart(name.to_owned(), Box::new(notice));
        self.notices.extend(notices.into_iter().map(in_part));
        self.has_strays |= has_strays;
        Ok(text)
    }
}

/// The name in the archive that a link leads to from the file `from`, and its fragment.
pub(crate) fn resolve(from: &str, link: &str) -> (String, String) {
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
