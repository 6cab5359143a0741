//! Gives the pieces of a document to `seams.Document`, which gives them their Python types.

use std::ops::Range;
use std::time::Duration;

use pyo3::prelude::*;
use seams::CodePoints;
use seams_text::{Document, Excerpt, TEXT_LIMIT};

use crate::dialog::Dialog;
use crate::read::{ReadError, Source, options, value_error, worded};
use crate::splitter::Splitter;
use crate::text::{Utf8, as_str};

/// A stretch of the source: its text, its offsets in code points, and its part.
type Place<'d> = (String, u64, u64, Option<&'d str>);
/// Its place, its plain text, the offsets of that in code points, and its page.
type Stretch<'d> = (Place<'d>, String, u64, u64, Option<&'d str>);
/// Its stretch, kind, matter and headings, and whether it is of the body, starts a scene and is an ornament.
type Paragraph<'d> = (Stretch<'d>, &'static str, &'static str, Vec<&'d str>, (bool, bool, bool));
/// Its stretch, the start and end of its paragraphs, its dialog in the source and in the plain text, and its times.
type Sentence<'d> = (Stretch<'d>, (usize, usize), Vec<Dialog>, Vec<Dialog>, Option<(f64, f64)>);
/// Its title, level, parent, the start and end of its paragraphs, its matter, and whether it is a chapter.
type Section<'d> = (&'d str, u8, Option<usize>, (usize, usize), &'static str, bool);
/// The start and end of the paragraphs of each cell in each row, and how many rows are its header.
type Table = (Vec<Vec<(usize, usize)>>, usize);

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
        let document =
            py.detach(|| Document::parse_with(text, format, splitter.paragraphs, splitter.rules.rules()));
        document.map(Self).map_err(|error| ReadError::new_err(worded(error)))
    }

    /// Its format, its language, its plain text, and its metadata as JSON.
    fn summary(&self) -> (&'static str, Option<&str>, String, String) {
        let (plain, metadata) = (self.0.mended(self.0.plain()), serde_json::json!(self.0.metadata()));
        (self.0.format().name(), self.0.language(), plain.into_owned(), metadata.to_string())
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
            .map(|it| {
                (&*it.title, it.level, it.parent, ends(&it.paragraphs), it.matter.name(), it.is_chapter)
            })
            .collect()
    }

    fn tables(&self) -> Vec<Table> {
        let tables = self.0.tables().iter();
        tables
            .map(|it| (it.rows.iter().map(|row| row.iter().map(ends).collect()).collect(), it.header_rows))
            .collect()
    }

    fn paragraphs(&self, py: Python<'_>) -> Vec<Paragraph<'_>> {
        let (document, mut offsets) = (&self.0, Offsets::new(&self.0));
        let paragraphs = document.paragraphs().iter().enumerate().map(move |(index, it)| {
            let plain = document.mended(&document.plain()[it.range.clone()]).into_owned();
            let (stretch, headings) =
                (offsets.stretch(it.range.clone(), plain), document.headings_above(index));
            (
                stretch,
                it.kind.name(),
                it.matter.name(),
                headings,
                (it.is_body(), it.starts_scene, it.is_ornament),
            )
        });
        py.detach(|| paragraphs.collect())
    }

    fn sentences<'d>(&'d self, py: Python<'_>, splitter: &Splitter) -> Vec<Sentence<'d>> {
        let (document, mut offsets) = (&self.0, Offsets::new(&self.0));
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        py.detach(|| {
            let sentences =
                document.sentences(document.choose(splitter.rules.rules()).splitter).map(|sentence| {
                    let stretch = offsets.stretch(sentence.range(), sentence.plain().into_owned());
                    let spans = sentence.dialog().filter_map(|span| {
                        let (_, start, end, _) = offsets.place(document.locate(span.start..span.end).next()?);
                        let in_plain =
                            span.moved(offsets.plain.before(span.start), offsets.plain.before(span.end));
                        Some((Dialog::of(span.moved(start, end)), Dialog::of(in_plain)))
                    });
                    let (dialog, plain_dialog) = spans.unzip();
                    let times = sentence.times().map(|it| (seconds(it.start), seconds(it.end)));
                    (stretch, ends(&sentence.paragraphs()), dialog, plain_dialog, times)
                });
            sentences.collect()
        })
    }
}

fn ends(range: &Range<usize>) -> (usize, usize) {
    (range.start, range.end)
}

/// Counts code points in the plain text, and in one part after another.
struct Offsets<'d> {
    document: &'d Document<'d>,
    plain: CodePoints<'d>,
    source: Option<(Option<&'d str>, CodePoints<'d>)>,
}

impl<'d> Offsets<'d> {
    fn new(document: &'d Document<'d>) -> Self {
        Self { document, plain: CodePoints::new(document.plain().as_bytes()), source: None }
    }

    fn place(&mut self, excerpt: Excerpt<'d>) -> Place<'d> {
        self.source.take_if(|(part, _)| *part != excerpt.part);
        let (_, points) =
            self.source.get_or_insert_with(|| (excerpt.part, CodePoints::new(excerpt.whole.as_bytes())));
        let (start, end) = (points.before(excerpt.range.start), points.before(excerpt.range.end));
        (excerpt.text.into_owned(), start, end, excerpt.part)
    }

    fn stretch(&mut self, range: Range<usize>, plain: String) -> Stretch<'d> {
        let place = self.place(self.document.locate(range.clone()).next().expect("text has a source"));
        (
            place,
            plain,
            self.plain.before(range.start),
            self.plain.before(range.end),
            self.document.page_at(range.start),
        )
    }
}
