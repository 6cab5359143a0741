//! A document while its structure is worked out, and what its paragraphs look like.

use std::ops::Range;

use crate::document::{Claim, Kind, Paragraph, Section, ends_with_stop};
use crate::format::Format;
use crate::headings::{HeadingWord, HeadingWords, Label};

/// No usual heading is longer.
const LONGEST_USUAL: usize = 80;
/// A longer paragraph is no line of a title page.
const LONGEST_IMPRINT: usize = 400;

pub(super) struct Book<'d> {
    pub(super) text: &'d str,
    pub(super) format: Format,
    pub(super) blocks: Vec<Paragraph>,
    pub(super) claims: Vec<Option<Claim>>,
    pub(super) words: HeadingWords,
}

impl<'d> Book<'d> {
    pub(super) fn text_of(&self, block: usize) -> &'d str {
        &self.text[self.blocks[block].range.clone()]
    }

    /// The length of some blocks' text.
    pub(super) fn bytes(&self, blocks: Range<usize>) -> usize {
        if blocks.is_empty() {
            0
        } else {
            self.blocks[blocks.end - 1].range.end - self.blocks[blocks.start].range.start
        }
    }

    /// The index of the block at an offset, or of the next.
    pub(super) fn block_at(&self, offset: usize) -> usize {
        self.blocks.partition_point(|block| block.range.end <= offset)
    }

    /// Claims those of these blocks that nothing has claimed yet.
    pub(super) fn claim(&mut self, blocks: Range<usize>, claim: Claim) {
        self.claims[blocks].iter_mut().for_each(|it| *it = it.or(Some(claim)));
    }

    pub(super) fn may_be_body(&self, block: usize) -> bool {
        self.claims[block].is_none_or(|claim| claim == Claim::Body)
    }

    /// What a whole title means, whatever marks stand around it.
    pub(super) fn meaning(&self, title: &str) -> Option<HeadingWord> {
        let name = Some(title).filter(|it| it.len() <= LONGEST_USUAL)?;
        self.words.meaning(name.trim_matches(|it: char| it.is_ascii_punctuation() || it.is_whitespace()))
    }

    /// That of its heading's first line, where a number may stand alone that runs into the title on one line.
    pub(super) fn label_of_first_line(&self, section: &Section) -> Option<Label<'d>> {
        let start = Some(section.paragraphs.start).filter(|&it| self.blocks[it].kind == Kind::Heading)?;
        let line = self.text_of(start).split(['\n', '\r']).next()?.trim_matches(['-', '_', '*', ' ']);
        section.title.starts_with(line).then(|| self.words.label(line))?
    }

    /// Whether a block reads as running text, and not as a title, an imprint or an entry of a list.
    pub(super) fn is_running(&self, block: usize) -> bool {
        let text = self.text_of(block);
        if self.blocks[block].kind == Kind::Heading || self.is_imprint(text) {
            return false;
        }
        let words =
            || text.split_whitespace().take(50).map(|it| it.trim_matches(|it: char| !it.is_alphanumeric()));
        let is_small = |word: &&str| word.starts_with(|it: char| it.is_alphabetic() && !it.is_uppercase());
        // A title leaves only its short words without a capital.
        let is_sentence_case = words().filter(is_small).any(|it| it.len() > 4)
            || words().filter(is_small).count() * 2 >= words().count();
        let is_speech = !text.starts_with(|it: char| it.is_alphanumeric() || "_*[(".contains(it))
            && text.contains(char::is_lowercase);
        let ends = ends_with_stop(text) || text.ends_with([',', ':', ';', '—', '-', '」']);
        ends && (is_sentence_case || is_speech)
            || is_sentence_case && text.len() > LONGEST_IMPRINT && !text.ends_with(char::is_numeric)
    }

    fn is_imprint(&self, text: &str) -> bool {
        let text = text.trim_start_matches(['[', '(', '_']);
        let ends = text.match_indices([' ', ',', '.', ':']).map(|(at, _)| at).take(4);
        let is_listed = |end| self.meaning(&text[..end]) == Some(HeadingWord::Imprint);
        text.len() <= LONGEST_IMPRINT && (text.contains('©') || ends.into_iter().any(is_listed))
    }
}
