//! Goes from one chunk to the next, and starts each with its overlap.

use std::borrow::Cow;
use std::ops::Range;

use seams_text::body_start;

use crate::chunk::Chunk;
use crate::error::{Error, Halt, Sure};
use crate::finer::Window;
use crate::known::Known;
use crate::level::{Level, Rank};
use crate::search::{End, Lists, Search, Tools, one_grapheme, whole_sentences};
use crate::settings::Settings;
use crate::size::Unit;
use crate::spans::Spans;

/// A chunk, by its place in the text that is held.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub(crate) range: Range<usize>,
    pub(crate) size: usize,
    pub(crate) cut: Level,
}

impl Packed {
    /// It as a chunk of plain text, which starts at the offset `start`.
    #[inline]
    pub(crate) fn into_chunk(self, text: Cow<'_, str>, start: usize) -> Chunk<'_> {
        Chunk { start, end: start + text.len(), text, size: self.size, cut: self.cut, markup: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Packer<'t> {
    tools: Tools<'t>,
    lists: Lists,
    /// What sizes are counted in, unless the settings call for a search for every chunk.
    plain_unit: Option<Unit>,
    /// All before this has been in a chunk, or is whitespace.
    given: usize,
    /// Where the next chunk starts, if it repeats some of the last.
    overlap: Option<usize>,
    is_first: bool,
    /// How many of the known cuts and quotations are seen to lie before the next chunk.
    spent_cuts: usize,
    spent_quotes: usize,
}

impl<'t> Packer<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let plain_unit = settings.size.unit().filter(|_| !settings.eager && settings.overlap == 0);
        let (tools, lists) = (Tools::new(settings), Lists::default());
        Self {
            tools,
            lists,
            plain_unit,
            given: 0,
            overlap: None,
            is_first: true,
            spent_cuts: 0,
            spent_quotes: 0,
        }
    }

    pub(crate) fn settings(&self) -> &Settings<'t> {
        &self.tools.settings
    }

    pub(crate) fn given(&self) -> usize {
        self.given
    }

    /// Keeps `room` free in the chunks to come, of the limits that were `asked` for.
    #[cfg(feature = "markup")]
    pub(crate) fn reserve(&mut self, asked: &Settings<'_>, room: usize) {
        let (settings, max) = (&mut self.tools.settings, asked.max - room);
        let overlap = if room == 0 { asked.overlap } else { asked.overlap.min(max / 2) };
        (settings.max, settings.min, settings.overlap) = (max, asked.min.saturating_sub(room), overlap);
        self.tools.scale.set_max(max);
    }

    /// Where the text starts that a later chunk may hold. What is known of the rest may now be forgotten.
    pub(crate) fn release(&mut self) -> usize {
        (self.spent_cuts, self.spent_quotes) = (0, 0);
        self.overlap.unwrap_or(self.given)
    }

    /// Notes that the first `length` bytes are no longer held.
    pub(crate) fn drop_start(&mut self, length: usize) {
        self.given -= length;
        self.overlap = self.overlap.map(|start| start - length);
        self.tools.scale.forget();
    }

    /// The next chunk, if it is sure. After an error nothing has changed.
    #[inline(always)]
    pub(crate) fn next(&mut self, mut known: Known<'_>) -> Result<Option<Packed>, Box<Error>> {
        if self.given == 0 {
            self.given = body_start(known.text);
        }
        if self.given >= known.text.len() {
            return Ok(None);
        }
        self.given = known.start_after(self.given);
        let start = self.overlap.unwrap_or(self.given);
        self.spent_cuts += known.cuts[self.spent_cuts..].iter().take_while(|cut| cut.at <= start).count();
        known.cuts = &known.cuts[self.spent_cuts..];
        if let Some(unit) = self.plain_unit
            && let Some((End { cut, size }, spent)) = whole_sentences(self.settings(), unit, &known, start)
        {
            (self.given, self.spent_cuts) = (cut.at, self.spent_cuts + spent);
            return Ok(Some(Packed { range: start..cut.at, size, cut: cut.level }));
        }
        let quotes = known.spans.quotes;
        self.spent_quotes += quotes[self.spent_quotes..].iter().take_while(|it| it.end <= start).count();
        let spans = Spans { quotes: &quotes[self.spent_quotes..], ..known.spans };
        match self.pack(&Known { spans, ..known }) {
            Ok(packed) => Ok(Some(packed)),
            Err(Halt::NeedMore) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    #[inline(never)]
    fn pack(&mut self, known: &Known<'_>) -> Sure<Packed> {
        let (start, End { cut, size }) = self.place(known)?;
        let is_overlapped = self.settings().overlap > 0 && cut.level != Level::Section;
        self.overlap = if is_overlapped { self.overlap_of(known, start..cut.at, cut.level)? } else { None };
        self.tools.scale.pass(cut.at - start, size);
        (self.given, self.is_first) = (cut.at, false);
        Ok(Packed { range: start..cut.at, size, cut: cut.level })
    }

    /// The next chunk's start and end. Where it can, it has a word, and leaves one for the last chunk.
    #[inline]
    fn place(&mut self, known: &Known<'_>) -> Sure<(usize, End)> {
        let (fresh, word) = (self.given, known.word_from(self.given)?);
        let with_word = word.map(|word| self.best(known, word..usize::MAX)).transpose()?.flatten();
        let without = |this: &mut Self| this.best(known, fresh..usize::MAX);
        let found = match with_word.filter(|(_, end)| end.cut.rank > Rank::GRAPHEME || word == Some(fresh)) {
            None if word != Some(fresh) => without(self)?,
            found => found,
        };
        let Some((start, end)) = found else {
            return Ok((fresh, one_grapheme(&mut self.tools, known, fresh)?));
        };
        // Speech does not wait at the end of a paragraph to see whether only marks are left.
        let is_due = self.settings().eager && matches!(end.cut.level, Level::Paragraph | Level::Section);
        match word {
            Some(word) if !is_due && known.leaves_ornament(end.cut.at)? => {
                Ok(self.with_ornament(known, start, word)?.unwrap_or((start, end)))
            }
            _ => Ok((start, end)),
        }
    }

    /// A chunk that takes in the marks at the end of the text, or else leaves them its last word.
    #[cold]
    fn with_ornament(&mut self, known: &Known<'_>, start: usize, word: usize) -> Sure<Option<(usize, End)>> {
        let size = self.tools.scale.measure(known.text, start..known.text.len())?;
        if let Some(cut) = known.last_cut().filter(|_| size <= self.settings().max) {
            return Ok(Some((start, End { cut, size })));
        }
        let last = known.text.rfind(char::is_alphanumeric).filter(|&last| last > word);
        let found = last.map(|last| self.best(known, word..last)).transpose()?.flatten();
        Ok(found.filter(|(_, end)| end.cut.rank > Rank::GRAPHEME))
    }

    /// The best chunk that ends within `bounds`. The overlap gives way sooner than have a sentence cut, or cut worse.
    #[inline]
    fn best(&mut self, known: &Known<'_>, bounds: Range<usize>) -> Sure<Option<(usize, End)>> {
        let (fresh, is_first) = (self.given, self.is_first);
        let mut search = |start| {
            let mut search = Search::new(&mut self.tools, known, start, fresh).within(bounds.clone());
            search.run(&mut self.lists, is_first).map(|end| end.map(|end| (start, end)))
        };
        let overlapped = self.overlap.map(&mut search).transpose()?.flatten();
        if overlapped.is_some_and(|(_, end)| end.cut.rank >= Rank::SENTENCE) {
            return Ok(overlapped);
        }
        let alone = search(fresh)?;
        Ok(overlapped
            .filter(|(_, end)| alone.is_none_or(|(_, alone)| end.cut.rank >= alone.cut.rank))
            .or(alone))
    }

    /// Where the longest run of whole units starts that ends `chunk` and fits the overlap.
    ///
    /// The units are sentences, or else clauses. They are words only if the chunk itself ended no better.
    /// Code or a row that the chunk finished is one unit, since its tail would tell nothing.
    fn overlap_of(
        &mut self,
        known: &Known<'_>,
        chunk: Range<usize>,
        cut: Level,
    ) -> Result<Option<usize>, Error> {
        let (window, settings) = (Window::exactly(known, chunk.clone()), self.settings());
        let (fine, clauses) = (settings.fine(), settings.clauses());
        let ends = |spec| {
            let mut ends = Vec::new();
            window.find_ends(spec, |at| ends.push(at));
            ends
        };
        let levels: [&dyn Fn() -> Vec<usize>; 4] = [
            &|| known.cuts_in(chunk.start + 1..chunk.end).iter().map(|cut| cut.at).collect(),
            &|| fine.map(ends).unwrap_or_default(),
            &|| ends(clauses),
            &|| window.words().map(|cut| cut.at).collect(),
        ];
        let usable = if matches!(cut, Level::Word | Level::Grapheme) { &levels[..] } else { &levels[..3] };
        for cuts in usable {
            let cuts = cuts().into_iter().filter(|&at| {
                let Spans { opaque, blocks, .. } = window.spans.reaching(at..at);
                opaque.is_empty() && blocks.iter().all(|block| block.end > chunk.end)
            });
            let starts: Vec<usize> = cuts.map(|at| known.start_after(at)).collect();
            let starts = &starts[starts.partition_point(|&start| start <= chunk.start)..];
            let (mut low, mut high) = (0, starts.len());
            while low < high {
                let middle = low.midpoint(high);
                match self.tools.scale.measure(known.text, starts[middle]..chunk.end)? {
                    size if size <= self.settings().overlap => high = middle,
                    _ => low = middle + 1,
                }
            }
            if let Some(&start) = starts.get(low) {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }
}
