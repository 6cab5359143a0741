//! The rows that the command line writes for plain text, as lines of JSON.
//!
//! `seams-batch` needs files and a clock, so it cannot write them here. A browser test holds the two together.

use seams::Role;
use seams_chunk::Chunker;
use seams_text::{Choice, Position};
use serde::Serialize;
use wasm_bindgen::JsError;

#[derive(Serialize)]
struct Sentence<'a> {
    path: &'a str,
    index: usize,
    start: usize,
    end: usize,
    line: u64,
    column: u64,
    paragraph: usize,
    text: &'a str,
    dialog: Vec<Span<'a>>,
}

#[derive(Serialize)]
struct Span<'a> {
    start: usize,
    end: usize,
    pair: &'a str,
    role: Option<&'static str>,
    continues: bool,
}

#[derive(Serialize)]
struct Chunk<'a> {
    path: &'a str,
    index: usize,
    start: usize,
    end: usize,
    text: &'a str,
    size: usize,
    cut: &'a str,
    plain: &'a str,
    kind: &'static str,
    headings: [(); 0],
    meta: NoMeta,
}

#[derive(Serialize)]
struct NoMeta {}

pub(super) fn sentences(path: &str, text: &str, choice: Choice<'_>) -> Result<Vec<String>, JsError> {
    let paragraphs = Vec::from_iter(choice.layout.paragraphs(text).map(|it| it.start));
    let (mut rows, mut position) = (Vec::new(), Position::default());
    choice.each_sentence(text, |range, sentence| {
        position.pass(&text[position.offset as usize..range.start]);
        let dialog = sentence.dialog().map(|it| Span {
            start: it.start,
            end: it.end,
            pair: it.pair,
            role: it.role.map(Role::name),
            continues: it.continues,
        });
        rows.push(serde_json::to_string(&Sentence {
            path,
            index: rows.len(),
            start: range.start,
            end: range.end,
            line: position.line,
            column: position.column,
            paragraph: paragraphs.partition_point(|&start| start <= range.start).saturating_sub(1),
            text: &text[range],
            dialog: dialog.collect(),
        }));
    });
    Ok(rows.into_iter().collect::<Result<_, _>>()?)
}

pub(super) fn chunks(path: &str, text: &str, chunker: &Chunker<'_>) -> Result<Vec<String>, JsError> {
    let row = |(index, chunk): (usize, Result<seams_chunk::Chunk<'_>, seams_chunk::Error>)| -> Result<String, JsError> {
        let chunk = chunk?;
        Ok(serde_json::to_string(&Chunk {
            path,
            index,
            start: chunk.start,
            end: chunk.end,
            text: &chunk.text,
            size: chunk.size,
            cut: chunk.cut.name(),
            plain: chunk.plain(),
            kind: "prose",
            headings: [],
            meta: NoMeta {},
        })?)
    };
    chunker.chunks(text).enumerate().map(row).collect()
}
