//! The row of a chunk.

use std::mem;

use seams_chunk::Chunk;
use seams_text::{Kind, line_ends, mended};

use super::format::Format;
use super::writer::Rows;

/// What all the chunks of one text share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    pub(crate) has_strays: bool,
    pub(crate) is_document: bool,
    /// A JSON object.
    pub(crate) meta: Option<&'a str>,
}

impl Rows {
    pub(crate) fn chunk(&mut self, chunk: &Chunk<'_>, origin: Origin<'_>) {
        let (plain, markup) = (mended(chunk.plain(), origin.has_strays), chunk.markup.as_deref());
        if self.format != Some(Format::Jsonl) {
            return lines(&plain, markup.map_or(0, |it| it.lead)).for_each(|line| self.line(line.into()));
        }
        self.open_json();
        let row = self.written.field("index", &self.cursor.sentences).field("start", &chunk.start);
        row.field("end", &chunk.end).field("text", &mended(&chunk.text, origin.has_strays));
        row.field("size", &chunk.size).field("cut", chunk.cut.name()).field("plain", &plain);
        row.field("kind", markup.map_or(Kind::Prose, |it| it.kind).name());
        row.field("headings", markup.map_or(&[][..], |it| &it.headings));
        if let Some(markup) = markup.filter(|_| origin.is_document) {
            row.field("matter", markup.matter.name());
            row.field_if("page", markup.page.as_deref()).field_if("part", markup.part.as_deref());
        }
        row.raw(",\"meta\":").raw(origin.meta.unwrap_or("{}")).raw("}\n");
        self.cursor.sentences += 1;
    }
}

/// A chunk is one line, but for a block past its `lead` that has no mark at its end, as a heading has none. On one
/// line, that would run into what follows.
fn lines(plain: &str, lead: usize) -> impl Iterator<Item = &str> {
    let is_break = move |&at: &usize| {
        let after = plain[at..].trim_start();
        let is_blank_line = line_ends(plain, at..plain.len() - after.len()) > 1;
        at >= lead && is_blank_line && !after.starts_with(char::is_lowercase)
    };
    let gaps = plain.match_indices(['\n', '\r']).map(|(at, _)| at);
    let gaps = gaps.filter(|&at| plain[..at].trim_end_matches([' ', '\t']).ends_with(char::is_alphanumeric));
    let mut start = 0;
    let lines = gaps
        .filter(is_break)
        .chain([plain.len()])
        .map(move |end| plain[mem::replace(&mut start, end)..end].trim());
    // A page's number may be all that is left for the last chunk.
    lines.filter(|line| !line.is_empty())
}
