//! Turns spans of the text that is read into passages of the source, with their lines.

use std::borrow::Cow;
use std::ops::Range;

use seams_text::{Document, Excerpt, Format, line_ends};

use super::index::Index;
use super::output::Passage;

/// In a longer text than any novel, speakers are worked out only if they are asked for.
const LONGEST_NOVEL: usize = 8 << 20;

/// Is quickest with spans that come in order.
pub(super) struct Passages<'t> {
    text: &'t str,
    document: Option<&'t Document<'t>>,
    /// The part, the offset in it and the line that have been reached.
    counted: (Option<&'t str>, usize, usize),
}

impl<'t> Passages<'t> {
    pub(super) fn new(text: &'t str, document: Option<&'t Document<'t>>) -> Self {
        Self { text, document, counted: (None, 0, 1) }
    }

    /// One passage, or in a book one for each file that the span has text from. Each has its share of the span.
    pub(super) fn of(&mut self, mut span: Range<usize>) -> Vec<(Range<usize>, Passage<'t>)> {
        let Some(document) = self.document.filter(|it| it.format() != Format::Text) else {
            let text = &self.text[span.clone()];
            let text = self.document.map_or(text.into(), |document| document.mended(text));
            return vec![(span.clone(), self.passage(None, self.text, span, text))];
        };
        let excerpts = document.locate(span.clone());
        let passage = |Excerpt { part, whole, range, text, .. }| {
            let share = take_part(document, &mut span, part);
            let plain = document.mended(&self.text[share.clone()]);
            (share, Passage { plain: Some(plain), ..self.passage(part, whole, range, text) })
        };
        excerpts.map(passage).collect()
    }

    fn passage(
        &mut self,
        part: Option<&'t str>,
        whole: &str,
        span: Range<usize>,
        text: Cow<'t, str>,
    ) -> Passage<'t> {
        let Range { start, end } = span;
        let (_, from, line) =
            Some(self.counted).filter(|it| it.0 == part && it.1 <= start).unwrap_or((part, 0, 1));
        let line = line + line_ends(whole, from..start);
        self.counted = (part, start, line);
        let end_line = line + line_ends(whole, start..end.saturating_sub(1).max(start));
        let (plain, headings, page, speaker, sure) = Default::default();
        Passage { text, start, end, line, end_line, plain, part, headings, page, speaker, sure }
    }
}

/// Adds what a citation needs to the passage of a span. `asks_who` is whether a guess at the speaker is wanted.
pub(super) fn cited<'t>(
    index: &Index<'_>,
    span: &Range<usize>,
    mut passage: Passage<'t>,
    asks_who: bool,
) -> Passage<'t> {
    let (document, paragraph) = (index.document, index.document.paragraph_at(span.start));
    let Some(own) = document.paragraphs().get(paragraph) else { return passage };
    passage.headings = document.headings_above(paragraph).into_iter().map(str::to_owned).collect();
    passage.page = document.page_at(span.start).map(str::to_owned);
    if asks_who
        || span.end <= own.range.end && index.text.len() <= LONGEST_NOVEL && index.has_dialog(&own.range)
    {
        let turns = Vec::from_iter(index.talk().turns_in(span));
        let is_sure = turns.iter().all(|turn| turn.is_sure);
        let is_one = turns.windows(2).all(|pair| pair[0].speaker == pair[1].speaker);
        passage.speaker =
            turns.first().filter(|_| is_one && (is_sure || asks_who)).and_then(|it| it.speaker.clone());
        passage.sure = passage.speaker.as_ref().map(|_| is_sure);
    }
    passage
}

/// Takes from the front of a span of a document's plain text as much as comes from this part.
fn take_part(document: &Document<'_>, span: &mut Range<usize>, part: Option<&str>) -> Range<usize> {
    let blocks = &document.paragraphs()
        [document.paragraphs().partition_point(|block| block.range.end <= span.start)..];
    let blocks = &blocks[..blocks.partition_point(|block| block.range.start < span.end)];
    let own = blocks.partition_point(|block| document.locate(block.range.clone()).all(|it| it.part == part));
    let (start, end) = match (blocks[..own].last(), blocks.get(own)) {
        (Some(last), Some(next)) => (next.range.start, last.range.end),
        _ => (span.end, span.end),
    };
    std::mem::replace(&mut span.start, start)..end
}
