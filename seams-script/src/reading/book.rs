//! Parts a book's body into stretches of one voice, and those into words.

use std::ops::Range;

use seams::Splitter;
use seams_text::{Document, Format, Kind};

use super::labels;
use super::quotations::Quotations;
use super::vocabulary::{Class, Vocabulary, WordId, words};
use super::voice::Voice;

#[derive(Debug)]
pub(crate) struct Book<'d> {
    pub(crate) document: &'d Document<'d>,
    pub(crate) splitter: Splitter<'d>,
    /// The document's plain text, less any page numbers and running heads.
    pub(crate) text: &'d str,
    pub(crate) stretches: Vec<Stretch>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) vocabulary: Vocabulary<'d>,
    sentence_ends: Vec<usize>,
    /// The quotations that are left to the narrator.
    quoted: Vec<Range<usize>>,
}

/// Some of one paragraph, with no whitespace at its ends.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) range: Range<usize>,
    pub(crate) voice: Voice,
    pub(crate) paragraph: usize,
    /// Whether it is speech that runs on in the next paragraph.
    pub(crate) continues: bool,
    /// Whether a heading or a break between scenes comes just before it.
    pub(crate) starts_scene: bool,
    pub(crate) tokens: Range<usize>,
    pub(crate) mentions: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    start: u32,
    end: u32,
    pub(crate) word: WordId,
    pub(super) is_capitalised: bool,
    pub(super) joint: Joint,
}

/// What lies between a word and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    /// Whitespace, or the stop of a title or an initial.
    Space,
    Hyphen,
    Apostrophe,
    /// Any other mark that ends no sentence.
    Pause,
    /// The end of a sentence, or the edge of a stretch.
    Stop,
}

impl<'d> Book<'d> {
    pub(super) fn new(document: &'d Document<'d>, splitter: Splitter<'d>) -> Self {
        let text = if document.format() == Format::Text { document.view() } else { document.plain() };
        let (stretches, tokens, vocabulary) = (Vec::new(), Vec::new(), Vocabulary::new(splitter));
        let (mut quotations, mut sentence_ends) = (Quotations::default(), Vec::new());
        for sentence in document.sentences(splitter) {
            sentence.dialog().for_each(|span| quotations.add(&span, text, splitter, &vocabulary));
            sentence_ends.push(sentence.range().end);
        }
        let Quotations { speech, others: quoted } = quotations;
        let mut book =
            Self { document, splitter, text, stretches, tokens, vocabulary, sentence_ends, quoted };
        book.read_body(&speech);
        book
    }

    fn read_body(&mut self, mut speech: &[(Range<usize>, bool)]) {
        let (play, mut starts_scene) = (labels::find(self.document, self.text, &self.vocabulary), true);
        let mut play = &play[..];
        for (index, paragraph) in self.document.paragraphs().iter().enumerate() {
            starts_scene |= paragraph.starts_scene || paragraph.kind == Kind::Heading;
            if !paragraph.is_body() || paragraph.is_ornament || paragraph.kind == Kind::Code {
                continue;
            }
            let (Range { start, end }, first) = (paragraph.range.clone(), self.stretches.len());
            speech = &speech[speech.iter().take_while(|(span, _)| span.end <= start).count()..];
            let own =
                play.split_off(..play.partition_point(|(range, _)| range.start < end)).unwrap_or_default();
            let mut parts = Vec::from_iter(own.iter().map(|(range, voice)| (range.clone(), *voice, false)));
            if parts.is_empty() && paragraph.is_story() {
                let spans = speech.iter().take_while(|(span, _)| span.start < end);
                parts.extend(spans.map(|(it, continues)| {
                    (it.start.max(start)..it.end.min(end), Voice::Speech, *continues || it.end > end)
                }));
            }
            let mut at = start;
            for (range, voice, continues) in parts {
                self.add(at..range.start, Voice::Narration, index, false);
                self.add(range.clone(), voice, index, continues);
                at = range.end;
            }
            self.add(at..end, Voice::Narration, index, false);
            if let Some(stretch) = self.stretches.get_mut(first) {
                stretch.starts_scene = std::mem::take(&mut starts_scene);
            }
        }
    }

    /// Narration that has no word is left out.
    fn add(&mut self, range: Range<usize>, voice: Voice, paragraph: usize, continues: bool) {
        let ink = self.text[range.clone()].trim_end();
        let (range, first) =
            (range.start + ink.len() - ink.trim_start().len()..range.start + ink.len(), self.tokens.len());
        let mut last_end = None;
        for word in words(self.text, range.clone()) {
            let joint = last_end.map_or(Joint::Stop, |end| self.joint(&self.text[end..word.start]));
            last_end = Some(word.end);
            self.add_token(word, joint);
        }
        let tokens = first..self.tokens.len();
        if !tokens.is_empty() || voice == Voice::Speech && !range.is_empty() {
            self.stretches.push(Stretch {
                range,
                voice,
                paragraph,
                continues,
                starts_scene: false,
                tokens,
                mentions: 0..0,
            });
        }
    }

    fn add_token(&mut self, range: Range<usize>, joint: Joint) {
        let text = &self.text[range.clone()];
        let (id, is_capitalised) = (self.vocabulary.id(text), text.starts_with(char::is_uppercase));
        let follows_subject = joint == Joint::Space && self.class(self.tokens.len() - 1).has(Class::SUBJECT);
        let word = self.vocabulary.word_mut(id);
        word.after_subject += u32::from(follows_subject);
        word.capitalised += u32::from(is_capitalised && joint == Joint::Space);
        word.lower += u32::from(!is_capitalised);
        self.tokens.push(Token {
            start: range.start as u32,
            end: range.end as u32,
            word: id,
            is_capitalised,
            joint,
        });
    }

    /// `marks` follow the last token.
    fn joint(&self, marks: &str) -> Joint {
        let is_shortened = || {
            let last = self.tokens.len() - 1;
            let is_initial =
                self.written(last..last + 1).chars().count() == 1 && !self.class(last).has(Class::I);
            self.tokens[last].is_capitalised && (is_initial || self.class(last).has(Class::SHORTENED))
        };
        match marks {
            " " | "\n" => Joint::Space,
            "-" => Joint::Hyphen,
            "'" | "’" => Joint::Apostrophe,
            _ => match marks.trim_matches(|it: char| it.is_whitespace() || matches!(it, '_' | '*')) {
                "" => Joint::Space,
                "." if is_shortened() => Joint::Space,
                marks if marks.contains(['.', '!', '?', '…']) => Joint::Stop,
                _ => Joint::Pause,
            },
        }
    }

    pub(crate) fn class(&self, token: usize) -> Class {
        self.vocabulary.word(self.tokens[token].word).class
    }

    pub(super) fn is_verb(&self, token: usize) -> bool {
        self.tokens.get(token).is_some_and(|it| !it.is_capitalised && self.vocabulary.word(it.word).is_verb())
    }

    /// Whether no sentence ends among `tokens`, or just after them.
    pub(crate) fn is_one_sentence(&self, tokens: Range<usize>) -> bool {
        (tokens.start..=tokens.end).all(|token| self.joint_before(token) != Joint::Stop)
    }

    /// What lies before a token, or after the last.
    pub(super) fn joint_before(&self, token: usize) -> Joint {
        self.tokens.get(token).map_or(Joint::Stop, |token| token.joint)
    }

    /// The text from the first of `tokens` to the last.
    pub(super) fn written(&self, tokens: Range<usize>) -> &'d str {
        &self.text[self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize]
    }

    /// Whether a sentence ends at either end of `gap`, or in it.
    pub(crate) fn ends_sentence(&self, gap: Range<usize>) -> bool {
        let next = self.sentence_ends.partition_point(|&end| end < gap.start);
        self.sentence_ends.get(next).is_some_and(|&end| end <= gap.end)
    }

    /// Whether some of `range` is a quotation that was not taken for speech.
    pub(crate) fn has_quotation(&self, range: Range<usize>) -> bool {
        self.quoted
            .get(self.quoted.partition_point(|it| it.end <= range.start))
            .is_some_and(|it| it.start < range.end)
    }

    /// Whether the stretch with this index goes on with the sentence of the one before it.
    pub(super) fn runs_into(&self, stretch: usize) -> bool {
        stretch > 0
            && !self.ends_sentence(self.stretches[stretch - 1].range.end..self.stretches[stretch].range.start)
    }
}
