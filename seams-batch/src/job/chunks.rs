//! Writes the chunks of a text or a document.

use seams::Splitter;
use seams_chunk::{Builder, Chunk, ChunkStream, Chunker, Specs};
use seams_text::{Choice, Document, TEXT_LIMIT, Text};

use super::outlet::Outlet;
use crate::error::Fault;
use crate::rows::{Origin, Rows};
use crate::settings::{Cut, Settings};

pub(super) struct Chunking<'t> {
    builder: Builder<'t>,
    fine: Option<Splitter<'t>>,
    is_prose_only: bool,
}

impl<'t> Chunking<'t> {
    pub(super) fn of(settings: &Settings<'t>) -> Option<Self> {
        let Settings { cut: Cut::Chunks(builder, fine), is_prose_only, is_body_only, has_context, .. } =
            settings
        else {
            return None;
        };
        let builder = builder.clone().prose(*is_prose_only).body(*is_body_only).context(*has_context);
        Some(Self { builder, fine: *fine, is_prose_only: *is_prose_only })
    }

    pub(super) fn chunker(&self, choice: Choice<'t>) -> Result<Chunker<'t>, seams_chunk::Error> {
        self.builder.clone().specs(Specs::chosen(choice, self.fine)).paragraphs(choice.layout).build()
    }

    pub(super) fn document(
        &self,
        document: &Document<'_>,
        choice: Choice<'t>,
        rows: &mut Rows,
        outlet: &mut Outlet<'_>,
    ) -> Result<(), Fault> {
        let chunker = self.chunker(choice).map_err(fault)?;
        let meta = serde_json::json!(document.metadata()).to_string();
        let origin = Origin { has_strays: false, is_document: true, meta: Some(&meta) };
        write(chunker.document_chunks(document), origin, rows, outlet)
    }

    pub(super) fn text(
        &self,
        text: &mut Text<'_, 't>,
        rows: &mut Rows,
        outlet: &mut Outlet<'_>,
    ) -> Result<(), Fault> {
        let origin = |text: &Text<'_, 't>| Origin {
            has_strays: text.has_strays(),
            is_document: text.is_markdown(),
            meta: None,
        };
        if let Some(whole) = text.whole().filter(|_| !text.is_markdown() && !self.is_prose_only) {
            return write(
                self.chunker(text.choice()).map_err(fault)?.chunks(whole),
                origin(text),
                rows,
                outlet,
            );
        }
        let (mut live, mut piece, mut length) = (self.stream(text)?, String::new(), 0);
        loop {
            let has_more = text.read(&mut piece)?;
            outlet.notify(text.take_notices());
            if text.take_change().is_some() {
                piece.insert_str(0, live.pending());
                length -= live.pending().len();
                live = self.stream(text)?.starting_at(length);
            }
            length += piece.len();
            for chunks in [live.push(&piece)].into_iter().chain((!has_more).then(|| live.finish())) {
                write(chunks.map_err(fault)?.into_iter().map(Ok), origin(text), rows, outlet)?;
            }
            outlet.flush(rows)?;
            if !has_more {
                return Ok(());
            } else if live.pending().len() > TEXT_LIMIT {
                return Err(Fault::TooLong((length - live.pending().len()) as u64, TEXT_LIMIT));
            }
            piece.clear();
        }
    }

    fn stream(&self, text: &Text<'_, 't>) -> Result<ChunkStream<'t>, Fault> {
        let chunker = self.chunker(text.choice()).map_err(fault)?;
        Ok(if text.is_markdown() {
            chunker.markdown_stream()
        } else {
            chunker.stream().hasty(text.is_hasty())
        })
    }
}

fn write<'c>(
    mut chunks: impl Iterator<Item = Result<Chunk<'c>, seams_chunk::Error>>,
    origin: Origin<'_>,
    rows: &mut Rows,
    outlet: &mut Outlet<'_>,
) -> Result<(), Fault> {
    chunks.try_for_each(|chunk| {
        rows.chunk(&chunk.map_err(fault)?, origin);
        outlet.relieve(rows)
    })
}

fn fault(cause: seams_chunk::Error) -> Fault {
    Fault::Chunk(None, cause)
}
