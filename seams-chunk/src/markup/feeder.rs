//! Joins blocks into the text that is measured, and packs it.
//!
//! Each block comes with its offset in the caller's own plain text, and chunks go back in those terms.

use std::collections::VecDeque;
use std::ops::Range;

use seams_text::{Kind, Layout};

use super::block::Block;
use super::held::{Held, Lead, Piece, Traced};
use crate::chunk::Markup;
use crate::error::Error;
use crate::known::{Known, skip_space};
use crate::level::Level;
use crate::outline::{Guard, Outline};
use crate::packer::{Packed, Packer};
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub(super) struct Feeder<'t> {
    settings: Settings<'t>,
    held: Held,
    outline: Outline<'t>,
    packer: Packer<'t>,
    /// Whether the last block is one that the settings leave out, and whether a section has begun among such.
    is_skipping: bool,
    skipped_section: Option<u8>,
    /// Whether a word is known to follow what has been read.
    goes_on: bool,
    pub(super) ready: VecDeque<(Packed, Markup)>,
}

impl<'t> Feeder<'t> {
    pub(super) fn new(settings: Settings<'t>) -> Self {
        let settings = Settings { layout: Layout::Blank, ..settings };
        let (outline, packer) = (Outline::new(&settings), Packer::new(settings.clone()));
        let (held, is_skipping, skipped_section, goes_on, ready) = Default::default();
        Self { settings, held, outline, packer, is_skipping, skipped_section, goes_on, ready }
    }

    pub(super) fn last(&self) -> Option<&Block> {
        self.held.last()
    }

    /// Begins a block whose text starts at `origin`. After an error, it may be begun again.
    pub(super) fn begin(&mut self, mut block: Block, origin: usize) -> Result<(), Error> {
        let Settings { is_prose_only, is_body_only, .. } = self.settings;
        let is_body = block.matter == seams_text::Matter::Body && !block.is_in_note;
        block.opens = block.opens.or(self.skipped_section);
        self.outline.end_block(&self.held.text);
        self.is_skipping = is_prose_only && block.kind == Kind::Code || is_body_only && !is_body;
        if self.is_skipping {
            self.skipped_section = block.opens;
            // Speech should not wait for the end of the code.
            return if self.settings.eager && self.last().is_some_and(|it| it.kind != Kind::Heading) {
                self.pack(Some(Level::Paragraph), usize::MAX)
            } else {
                Ok(())
            };
        }
        if self.must_end_before(&block)? {
            self.end()?;
        }
        let is_in_row = self.last().is_some_and(|last| block.goes_on_row(last));
        let joint = self.last().map(|last| block.joint(last, self.held.text.len()));
        self.held.text.extend(joint.as_ref().map(|(gap, _)| &**gap));
        let guard = match block.kind {
            _ if is_in_row => Guard::Same,
            Kind::Heading | Kind::Cell | Kind::Code => Guard::New,
            _ => Guard::None,
        };
        self.outline.begin_block(&self.held.text, joint.map(|(_, cut)| cut), guard);
        let edge = self.held.text.len();
        self.held.text.extend(block.cell.filter(|cell| cell.starts_row).map(|cell| cell.before()));
        self.held.pieces.push_back(Piece {
            edge,
            range: self.held.text.len()..self.held.text.len(),
            origin,
            block,
        });
        self.skipped_section = None;
        Ok(())
    }

    /// A heading starts a chunk, unless the one before would be too small.
    fn must_end_before(&mut self, block: &Block) -> Result<bool, Error> {
        let Some(last) = self.last() else { return Ok(false) };
        if (last.matter, last.is_in_note) != (block.matter, block.is_in_note) {
            return Ok(true);
        } else if block.opens.is_none() || last.heads(block) {
            return Ok(false);
        } else if self.settings.min == 0 {
            return Ok(true);
        }
        self.pack(None, usize::MAX)?;
        Ok(self.settings.size.of(self.held.text[self.packer.given()..].trim_start())? >= self.settings.min)
    }

    /// Reads on in the last block begun: a `range` of `plain`, of which `opaque` has the code and maths.
    pub(super) fn read(
        &mut self,
        plain: &str,
        range: Range<usize>,
        origin: usize,
        opaque: &[Range<usize>],
        is_end: bool,
    ) {
        if self.is_skipping {
            return;
        }
        // After a flush, text may not go on where it stopped.
        let end = self.held.text.len();
        let is_apart = |last: &&Piece| last.range.end < end || last.origin + last.range.len() != origin;
        if let Some(last) = self.held.pieces.back().filter(is_apart) {
            self.held.pieces.push_back(Piece {
                edge: end,
                range: end..end,
                origin,
                block: last.block.clone(),
            });
        }
        let Some(piece) = self.held.pieces.back_mut() else { return };
        let (start, text) = (self.held.text.len(), &mut self.held.text);
        match piece.block.cell {
            Some(_) => text.extend(plain[range.clone()].chars().map(|it| if it == '\n' { ' ' } else { it })),
            None => text.push_str(&plain[range.clone()]),
        }
        (piece.range.end, self.goes_on) = (text.len(), false);
        if piece.block.kind == Kind::Code {
            return self.outline.read_code(text);
        }
        let later = &opaque[opaque.partition_point(|it| it.start < range.start)..];
        for span in later.iter().take_while(|it| it.end <= range.end) {
            let up_to = |at: usize| &text[..start + at - range.start];
            self.outline.read(up_to(span.start), up_to(span.start));
            self.outline.read_opaque(up_to(span.end));
        }
        text.extend(piece.block.cell.filter(|_| is_end).map(|cell| cell.after()));
        self.outline.read(text, text);
    }

    /// Notes that a word follows what has been read, in one of two `readings`, since its markup is not closed.
    pub(super) fn foresee(&mut self, readings: [&str; 2]) {
        if !self.is_skipping && self.settings.eager {
            self.goes_on = true;
            if self.held.pieces.back().is_some_and(|piece| !piece.range.is_empty()) {
                self.outline.foresee(&self.held.text, readings);
            }
        }
    }

    /// Packs what is sure.
    pub(super) fn advance(&mut self) -> Result<(), Error> {
        // What a chunk has in front depends on the text under its headings.
        let waits = self.settings.has_context && self.last().is_some_and(|last| last.kind == Kind::Heading);
        if waits { Ok(()) } else { self.pack(None, usize::MAX) }
    }

    /// Packs all but the last bytes, of which `held` says how many. It says whether that was all.
    pub(super) fn flush(&mut self, held: fn(&str) -> usize) -> Result<bool, Error> {
        let held = if self.is_skipping { 0 } else { held(&self.held.text) };
        self.pack(Some(Level::Flush), self.held.text.len() - held).map(|()| held == 0)
    }

    /// Packs all that has been read, so that no chunk runs on into what comes next.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        self.outline.end_block(&self.held.text);
        self.goes_on = false;
        self.pack(Some(Level::Section), usize::MAX)
    }

    /// Where the text starts that a later chunk may hold, if any has been read.
    pub(super) fn needed(&self) -> Option<usize> {
        self.held.pieces.front().map(|first| first.origin)
    }

    fn pack(&mut self, end: Option<Level>, until: usize) -> Result<(), Error> {
        while let Some(next) =
            self.next_chunk(end, until).map_err(|it| it.placed(|at| self.held.origin(at)))?
        {
            self.ready.extend(next);
        }
        // One character stays, so that what began in the dropped text is still seen to begin before the chunk.
        let spent = self.held.text.floor_char_boundary(self.packer.release().saturating_sub(1));
        if let dropped @ 1.. = self.held.forget(spent) {
            self.outline.drop_start(dropped);
            self.packer.drop_start(dropped);
        }
        Ok(())
    }

    /// The next chunk that is sure. A row that fits only with no header in front goes without.
    fn next_chunk(&mut self, end: Option<Level>, until: usize) -> Result<Option<Traced>, Error> {
        let Self { settings, held, outline, packer, goes_on, .. } = self;
        let known = Known { goes_on: *goes_on, ..outline.known(&held.text, &held.text, end).until(until) };
        let first = held.first_from(skip_space(&held.text, packer.given()));
        let attempt = |lead| {
            first.map_or(Ok(Trial::Failed), |first| trial(packer, known, (held, first), lead, settings))
        };
        let is_cut = |trial: &Trial<'_>| matches!(trial, Trial::Packed(_, Some((it, _))) if !matches!(it.cut, Level::Section | Level::Paragraph | Level::Flush));
        let mut best = attempt(Lead::All)?;
        if is_cut(&best)
            && first.is_some_and(|first| first.block.header.is_some() && first.edge >= packer.given())
        {
            best = Some(attempt(Lead::Path)?).filter(|it| !is_cut(it)).unwrap_or(best);
        }
        match best {
            Trial::Waiting => Ok(None),
            Trial::Packed(after, chunk) => {
                *packer = *after;
                Ok(Some(chunk))
            }
            Trial::Failed => {
                packer.reserve(settings, 0);
                let packed = packer.next(known).map_err(|error| *error)?;
                packed.map(|packed| held.chunk(packed, Lead::None, settings)).transpose()
            }
        }
    }
}

enum Trial<'t> {
    Waiting,
    Packed(Box<Packer<'t>>, Traced),
    /// There is no lead, or no room for it.
    Failed,
}

/// Packs a chunk that starts with `first`. Sizes need not add up, so it is measured with its lead, and tried again if
/// it is too large.
fn trial<'t>(
    packer: &Packer<'t>,
    known: Known<'_>,
    (held, first): (&Held, &Piece),
    lead: Lead,
    settings: &Settings<'t>,
) -> Result<Trial<'t>, Error> {
    let text = lead.text(first.block.path_above(), first.block.header.as_deref(), settings)?;
    if text.is_empty() && lead == Lead::All {
        return Ok(Trial::Failed);
    }
    let mut room = settings.size.of(&text)?;
    while room < settings.max {
        let mut packer = Box::new(packer.clone());
        packer.reserve(settings, room);
        let packed = match packer.next(known).map_err(|error| *error) {
            Ok(Some(packed)) => packed,
            Ok(None) => return Ok(Trial::Waiting),
            Err(Error::Grapheme { .. }) => break,
            Err(error) => return Err(error),
        };
        match held.chunk(packed, lead, settings)? {
            Some((packed, _)) if packed.size > settings.max => room += packed.size - settings.max,
            chunk => return Ok(Trial::Packed(packer, chunk)),
        }
    }
    Ok(Trial::Failed)
}
