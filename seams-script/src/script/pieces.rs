//! Cuts each stretch of one voice into pieces that a speech model can take.

use std::borrow::Cow;
use std::ops::Range;

use seams_chunk::{Chunker, Error, Level, Specs};
use seams_text::{Format, Kind, Layout};
use serde::Serialize;

use super::chapters::{self, Chapter};
use super::spoken::{inner, say, unspoken};
use crate::reading::{Stretch, Voice};
use crate::speakers::Why;
use crate::voices::{Speech, UNKNOWN, Voices};

/// A book's body in order, in pieces of one voice each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Script<'v> {
    /// There is at least one.
    pub chapters: Vec<Chapter<'v>>,
    /// Those of all the chapters.
    pub pieces: Vec<Piece<'v>>,
    /// The language that the book declares.
    pub(super) language: Option<&'v str>,
}

/// Something that one voice says in one go. As JSON, it is a row of a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece<'v> {
    /// Its offset in bytes in the source, or in its `part` of that.
    pub start: usize,
    /// The offset past it.
    pub end: usize,
    /// Exactly that stretch of the source.
    pub text: Cow<'v, str>,
    /// In an EPUB book or a Word document, the name of the file that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<&'v str>,
    /// What to say. It has a letter or a digit.
    pub plain: String,
    /// A name of the cast, or [`UNKNOWN`]. Narration has none.
    pub speaker: Option<&'v str>,
    /// Whether the speaker needs no checking. Narration needs it if it holds a quotation.
    pub sure: bool,
    /// For speech, the kind of cue that decided.
    pub why: Option<Why>,
    /// The number of its chapter.
    pub chapter: usize,
    /// The title of that.
    pub title: &'v str,
    /// What follows it.
    pub pause: Pause,
}

/// What follows a piece, from the shortest silence to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pause {
    /// More of its sentence.
    None,
    /// Another sentence.
    Sentence,
    /// Another paragraph.
    Paragraph,
    /// Another scene.
    Scene,
    /// It is a heading, and the text under it follows.
    Heading,
    /// Another chapter, or the end.
    Chapter,
}

impl Voices<'_> {
    /// The script, with at most `max` characters to say in each piece.
    ///
    /// # Errors
    /// If `max` is 0, or one grapheme has more characters.
    pub fn script(&self, max: usize) -> Result<Script<'_>, Error> {
        let book = &self.reading.book;
        let chunker =
            Chunker::builder(max).specs(Specs::new(book.splitter, None)).paragraphs(Layout::Blank).build()?;
        let script = Script {
            chapters: chapters::find(book.document),
            pieces: Vec::new(),
            language: book.document.language(),
        };
        let mut cutter = Cutter { voices: self, chunker, max, script, last: None, starts_scene: false };
        let mut speeches = self.speeches();
        for stretch in &book.stretches {
            cutter.starts_scene |= stretch.starts_scene;
            match stretch.voice {
                Voice::Narration => cutter.stretch(stretch, None)?,
                Voice::Speech => cutter.stretch(stretch, speeches.next().as_ref())?,
                Voice::Label => {}
            }
        }
        Ok(cutter.script)
    }
}

struct Cutter<'v> {
    voices: &'v Voices<'v>,
    chunker: Chunker<'v>,
    max: usize,
    script: Script<'v>,
    /// Where the last piece ends in the plain text, its paragraph, and whether it ends a sentence of a long speech.
    last: Option<(usize, usize, bool)>,
    starts_scene: bool,
}

impl<'v> Cutter<'v> {
    fn stretch(&mut self, stretch: &Stretch, speech: Option<&Speech<'v>>) -> Result<(), Error> {
        let book = &self.voices.reading.book;
        let inner = inner(book.text, stretch.range.clone(), speech.is_some());
        let text = self.blanked(inner.clone());
        let say = |text: &str| {
            book.document.mended(&say(text, book.document.format() == Format::Text)).into_owned()
        };
        let whole = say(&text);
        if whole.len() <= self.max || whole.chars().count() <= self.max {
            self.add(stretch.range.clone(), whole, false, stretch.paragraph, speech);
            return Ok(());
        }
        for chunk in self.chunker.chunks(&text) {
            let chunk = chunk?;
            // The first and the last have the marks of the speech in their source.
            let start = if text[..chunk.start].trim().is_empty() {
                stretch.range.start
            } else {
                inner.start + chunk.start
            };
            let is_last = text[chunk.end..].trim_start().is_empty();
            let end = if is_last { stretch.range.end } else { inner.start + chunk.end };
            let ends_sentence =
                !is_last && matches!(chunk.cut, Level::Paragraph | Level::Sentence | Level::Speech);
            self.add(start..end, say(&chunk.text), ends_sentence, stretch.paragraph, speech);
        }
        Ok(())
    }

    /// A stretch of the text with what is not to be read made invisible, so that offsets stay.
    fn blanked(&self, range: Range<usize>) -> Cow<'v, str> {
        let book = &self.voices.reading.book;
        let mut text = Cow::Borrowed(&book.text[range.clone()]);
        for Range { start, end } in unspoken(book.text, range.clone(), &book.vocabulary) {
            // One that touches the next mark must leave no space before it.
            let blank =
                if book.text[end..].starts_with(|it: char| !it.is_alphanumeric() && !it.is_whitespace()) {
                    "\0"
                } else {
                    " "
                };
            text.to_mut().replace_range(start - range.start..end - range.start, &blank.repeat(end - start));
        }
        text
    }

    fn add(
        &mut self,
        range: Range<usize>,
        plain: String,
        ends_sentence: bool,
        paragraph: usize,
        speech: Option<&Speech<'v>>,
    ) {
        let book = &self.voices.reading.book;
        let range = book.text.floor_char_boundary(range.start)..book.text.ceil_char_boundary(range.end);
        let Some(source) =
            book.document.locate(range.clone()).next().filter(|_| plain.contains(char::is_alphanumeric))
        else {
            return;
        };
        let chapters = &self.script.chapters;
        let Chapter { number: chapter, title, .. } =
            chapters[chapters.partition_point(|it| it.start <= paragraph) - 1];
        if let Some((last, (end, earlier, was_sentence))) = self.script.pieces.last_mut().zip(self.last) {
            last.pause = match () {
                () if last.chapter != chapter => Pause::Chapter,
                () if earlier != paragraph && book.document.paragraphs()[earlier].kind == Kind::Heading => {
                    Pause::Heading
                }
                () if self.starts_scene => Pause::Scene,
                () if earlier != paragraph => Pause::Paragraph,
                () if was_sentence || book.ends_sentence(end..range.start) => Pause::Sentence,
                () => Pause::None,
            };
        }
        (self.last, self.starts_scene) = (Some((range.end, paragraph, ends_sentence)), false);
        self.script.pieces.push(Piece {
            start: source.range.start,
            end: source.range.end,
            text: source.text,
            part: source.part,
            plain,
            speaker: speech.map(|it| it.speaker.unwrap_or(UNKNOWN)),
            sure: speech.map_or_else(|| !book.has_quotation(range), |it| it.is_sure),
            why: speech.map(|it| it.why),
            chapter,
            title,
            pause: Pause::Chapter,
        });
    }
}
