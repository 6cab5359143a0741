//! Gives the pieces of a document to `seams.Document`, which gives them their Python types.

use std::ops::Range;

use pyo3::prelude::*;
use seams::CodePoints;
use seams_text::{Document, Excerpt, Format, TEXT_LIMIT};

use crate::dialog::Dialog;
use crate::read::{ReadError, Source, options, value_error, worded};
use crate::splitter::Splitter;
use crate::text::{Utf8, as_str};

/// A stretch of the source: its text, its offsets in code points, and its part.
type Place<'d> = (String, u64, u64, Option<&'d str>);
/// Its place, plain text, kind and headings.
type Paragraph<'d> = (Place<'d>, String, &'static str, Vec<&'d str>);
/// Its place, plain text, paragraph and dialog.
type Sentence<'d> = (Place<'d>, String, usize, Vec<Dialog>);
/// Its title, level, parent, and the start and end of its paragraphs.
type Section<'d> = (&'d str, u8, Option<usize>, usize, usize);

#[pyclass(module = "seams._native", frozen)]
pub(crate) struct Parsed(pub(crate) Document<'static>);

#[pymethods]
impl Parsed {
    #[staticmethod]
    fn read(
        py: Python<'_>,
        source: Source,
        format: &str,
        encoding: Option<&str>,
        splitter: &Splitter,
    ) -> PyResult<Self> {
        let format = format.parse().map_err(value_error)?;
        let mut options = options(encoding)?.with_format(format).with_paragraphs(splitter.paragraphs);
        options.language = splitter.rules.language();
        let read = |input| seams_text::Source::whole(input, splitter.rules.rules(), TEXT_LIMIT);
        py.detach(|| source.open(options).and_then(read))
            .map(|(document, _)| Self(document))
            .map_err(|error| source.error(error))
    }

    #[staticmethod]
    fn parse(text: &Bound<'_, PyAny>, format: &str, splitter: &Splitter) -> PyResult<Self> {
        let (py, text) = (text.py(), as_str(&Utf8::of(text, "text")?).to_owned());
        let format = format.parse().map_err(value_error)?;
        let document = py.detach(|| match format {
            Format::Text => Document::plain_text(text, splitter.paragraphs),
            _ => Document::parse(text, format),
        });
        document.map(Self).map_err(|error| ReadError::new_err(worded(error)))
    }

    /// Its format, its language and its plain text.
    fn summary(&self) -> (&'static str, Option<&str>, String) {
        (self.0.format().name(), self.0.language(), self.0.mended(self.0.plain()).into_owned())
    }

    fn notices(&self) -> Vec<String> {
        self.0.notices().iter().map(worded).collect()
    }

    /// The whole text that offsets are into, for each part or else for none.
    fn sources(&self) -> Vec<(Option<&str>, String)> {
        let text = |range: Range<usize>| self.0.mended(&self.0.source()[range]).into_owned();
        match self.0.parts() {
            [] => vec![(None, text(0..self.0.source().len()))],
            parts => parts.iter().map(|part| (Some(part.name.as_str()), text(part.range.clone()))).collect(),
        }
    }

    fn sections(&self) -> Vec<Section<'_>> {
        let sections = self.0.sections().iter();
        sections
            .map(|it| (it.title.as_str(), it.level, it.parent, it.paragraphs.start, it.paragraphs.end))
            .collect()
    }

    fn paragraphs(&self, py: Python<'_>) -> Vec<Paragraph<'_>> {
        let (document, mut offsets) = (&self.0, Offsets::default());
        let paragraphs = document.paragraphs().iter().enumerate().map(move |(index, block)| {
            let excerpt = document.locate(block.range.clone()).next().expect("a block has text");
            let plain = document.mended(&document.plain()[block.range.clone()]).into_owned();
            (offsets.place(excerpt), plain, block.kind.name(), document.headings_above(index))
        });
        py.detach(|| paragraphs.collect())
    }

    fn sentences<'d>(&'d self, py: Python<'_>, splitter: &Splitter) -> Vec<Sentence<'d>> {
        let (document, mut offsets) = (&self.0, Offsets::default());
        py.detach(|| {
            let sentences =
                document.sentences(document.choose(splitter.rules.rules()).splitter).map(|sentence| {
                    let whole = document.locate(sentence.range()).next().expect("a sentence has text");
                    let place = offsets.place(whole);
                    let dialog = sentence.dialog().filter_map(|span| {
                        let (_, start, end, _) = offsets.place(document.locate(span.start..span.end).next()?);
                        Some(Dialog::of(span.moved(start, end)))
                    });
                    (place, sentence.plain().into_owned(), sentence.paragraph(), dialog.collect())
                });
            sentences.collect()
        })
    }
}

/// Counts code points in one part after another.
#[derive(Default)]
struct Offsets<'d>(Option<(Option<&'d str>, CodePoints<'d>)>);

impl<'d> Offsets<'d> {
    fn place(&mut self, excerpt: Excerpt<'d>) -> Place<'d> {
        self.0.take_if(|(part, _)| *part != excerpt.part);
        let (_, points) =
            self.0.get_or_insert_with(|| (excerpt.part, CodePoints::new(excerpt.whole.as_bytes())));
        let (start, end) = (points.before(excerpt.range.start), points.before(excerpt.range.end));
        (excerpt.text.into_owned(), start, end, excerpt.part)
    }
}
