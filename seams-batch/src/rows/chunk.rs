//! The row of a chunk.

use seams_chunk::Chunk;
use seams_text::mended;

use super::format::Format;
use super::writer::Rows;

impl Rows {
    pub(crate) fn chunk(&mut self, chunk: &Chunk<'_>, has_strays: bool) {
        let plain = mended(chunk.plain(), has_strays);
        if self.format != Some(Format::Jsonl) {
            // A page's number may be all that is left for the last chunk.
            return Some(plain.trim())
                .filter(|it| !it.is_empty())
                .into_iter()
                .for_each(|it| self.line(it.into()));
        }
        self.open_json();
        let row = self.written.field("index", &self.cursor.sentences).field("start", &chunk.start);
        row.field("end", &chunk.end).field("text", &mended(&chunk.text, has_strays));
        row.field("size", &chunk.size).field("cut", chunk.cut.name());
        if let Some(markup) = &chunk.markup {
            row.field("plain", &plain)
                .field("headings", &markup.headings)
                .field_if("part", markup.part.as_deref());
        }
        row.raw("}\n");
        self.cursor.sentences += 1;
    }
}
