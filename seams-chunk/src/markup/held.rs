//! The text of the blocks that are not yet all in chunks, and what each chunk of it has besides.

use std::collections::VecDeque;
use std::ops::Range;

use seams_text::Kind;

use super::block::Block;
use crate::chunk::Markup;
use crate::error::Error;
use crate::packer::Packed;
use crate::settings::Settings;

/// A chunk with its range in the caller's text, unless it has only the bars of a table.
pub(super) type Traced = Option<(Packed, Markup)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Held {
    pub(super) text: String,
    pub(super) pieces: VecDeque<Piece>,
}

/// The text of one block.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Where it starts, with the bars of any empty cells that start its row.
    pub(super) edge: usize,
    pub(super) range: Range<usize>,
    /// The offset of `range`'s start in the caller's text.
    pub(super) origin: usize,
    pub(super) block: Block,
}

impl Held {
    pub(super) fn last(&self) -> Option<&Block> {
        self.pieces.back().map(|piece| &piece.block)
    }

    /// Those that have text in `range`.
    fn pieces_in(&self, range: Range<usize>) -> impl Iterator<Item = &Piece> {
        let later = self.pieces.range(self.pieces.partition_point(|piece| piece.range.end <= range.start)..);
        later.take_while(move |piece| piece.range.start < range.end).filter(|piece| !piece.range.is_empty())
    }

    /// The caller's offset of the text at `at`.
    pub(super) fn origin(&self, at: usize) -> usize {
        let piece = self.pieces_in(at..usize::MAX).next().or(self.pieces.back());
        piece.map_or(0, |piece| {
            piece.origin + at.clamp(piece.range.start, piece.range.end) - piece.range.start
        })
    }

    /// Drops the first `spent` bytes once they are half of all, which keeps the copying linear. It says how many went.
    pub(super) fn forget(&mut self, spent: usize) -> usize {
        if spent <= self.text.len() / 2 {
            return 0;
        }
        self.text.drain(..spent);
        while self.pieces.get(1).is_some_and(|next| next.edge <= spent) {
            self.pieces.pop_front();
        }
        for Piece { edge, range, origin, .. } in &mut self.pieces {
            *origin += spent.clamp(range.start, range.end) - range.start;
            [edge, &mut range.start, &mut range.end]
                .into_iter()
                .for_each(|at| *at = at.saturating_sub(spent));
        }
        spent
    }

    /// The first piece from `start` on that is no heading of the next.
    pub(super) fn first_from(&self, start: usize) -> Option<&Piece> {
        let mut pieces = self.pieces_in(start..usize::MAX).peekable();
        let mut first = pieces.next()?;
        while let Some(next) = pieces.next_if(|next| first.block.heads(&next.block)) {
            first = next;
        }
        Some(first)
    }

    pub(super) fn chunk(
        &self,
        mut packed: Packed,
        wanted: Lead,
        settings: &Settings<'_>,
    ) -> Result<Traced, Error> {
        let pieces = Vec::from_iter(self.pieces_in(packed.range.clone()));
        let (Some(&first), Some(&last)) = (pieces.first(), pieces.last()) else { return Ok(None) };
        let titles = pieces.windows(2).take_while(|pair| pair[0].block.heads(&pair[1].block)).count();
        let path = shared_path(&pieces);
        let header = pieces[titles].block.header.as_deref().filter(|_| titles == 0);
        let lead = wanted.text(path, header, settings)?;
        // A path that has the chunk's own headings stands in their place.
        let is_said = |piece: &&&Piece| lead.contains(&self.text[piece.range.clone()]);
        let shown = pieces[pieces[..titles].iter().take_while(is_said).count()];
        let own = self.without_loose_bars(packed.range.start.max(shown.edge)..packed.range.end, shown, last);
        let mut plain = [&*lead, &self.text[own.clone()]].concat();
        if own != packed.range || !lead.is_empty() {
            match settings.size.of(&plain)? {
                // Less text can be more tokens, and then the bars stay.
                size if size > settings.max && lead.is_empty() => {
                    plain = self.text[packed.range.clone()].to_owned()
                }
                size => packed.size = size,
            }
        }
        let in_origin = |piece: &Piece, at: usize| {
            piece.origin + at.clamp(piece.range.start, piece.range.end) - piece.range.start
        };
        packed.range = in_origin(first, packed.range.start)..in_origin(last, packed.range.end);
        let headings = path.iter().map(|(_, title)| title.clone()).collect();
        let (kind, matter) = (shared_kind(&pieces), first.block.matter);
        Ok(Some((packed, Markup { plain, lead: lead.len(), headings, kind, matter, ..Markup::default() })))
    }

    /// `range`, less the bars at an end that is inside a row.
    fn without_loose_bars(&self, range: Range<usize>, first: &Piece, last: &Piece) -> Range<usize> {
        let start = if range.start == first.edge { range.start } else { range.start.max(first.range.start) };
        let ends_row = matches!(self.text.as_bytes().get(range.end), None | Some(b'\n'));
        start..if ends_row { range.end } else { range.end.min(last.range.end) }
    }
}

/// The sections that all of `pieces` are in. A heading counts only if nothing under it is among them.
fn shared_path<'a>(pieces: &[&'a Piece]) -> &'a [(u8, String)] {
    let last = &pieces[pieces.len() - 1].block;
    let is_lone_heading = pieces.iter().all(|piece| piece.block.kind == Kind::Heading);
    let mut shared = if is_lone_heading { last.path_above() } else { &last.path[..] };
    for pair in pieces.windows(2).filter(|pair| !pair[0].block.heads(&pair[1].block)) {
        shared = &shared[..shared.iter().zip(&*pair[0].block.path).take_while(|(a, b)| a == b).count()];
    }
    // A heading after the start is above only some of the text.
    let later = pieces.windows(2).skip_while(|pair| pair[0].block.heads(&pair[1].block));
    let opened = later.filter_map(|pair| pair[1].block.opens).min().unwrap_or(u8::MAX);
    &shared[..shared.partition_point(|(level, _)| *level < opened)]
}

fn shared_kind(pieces: &[&Piece]) -> Kind {
    let mut kinds = pieces.iter().map(|piece| piece.block.kind).filter(|&kind| kind != Kind::Heading);
    match kinds.next() {
        None => Kind::Heading,
        Some(first) if kinds.all(|kind| kind == first) => first,
        Some(_) if pieces[0].block.is_in_note => Kind::Note,
        Some(_) => Kind::Prose,
    }
}

/// What goes in front of a chunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    None,
    /// The path of headings, if the settings ask for that.
    Path,
    /// That, and a table's header.
    All,
}

impl Lead {
    /// It takes at most half of the limit: outer headings go first, and then the header.
    pub(super) fn text(
        self,
        path: &[(u8, String)],
        header: Option<&str>,
        settings: &Settings<'_>,
    ) -> Result<String, Error> {
        let path = if settings.has_context && self != Self::None { path } else { &[] };
        // To hear a header before each row would be tiresome.
        for header in [header.filter(|_| self == Self::All && !settings.eager).unwrap_or_default(), ""] {
            for skipped in 0..path.len().max(1) {
                let titles = Vec::from_iter(path[skipped..].iter().map(|(_, title)| &**title)).join(" > ");
                let lead = [&*titles, if titles.is_empty() { "" } else { "\n\n" }, header].concat();
                if lead.is_empty() || settings.size.of(&lead)? <= settings.max / 2 {
                    return Ok(lead);
                }
            }
        }
        Ok(String::new())
    }
}
