//! Results as flat arrays of numbers, which cross into JavaScript in one copy. `js/rows.ts` reads them.

#![cfg_attr(not(all(feature = "runtime", feature = "chunks")), allow(dead_code, reason = "each uses a part"))]

use std::cell::RefCell;

use seams::{Dialog, Splitter, Utf16Units};
use seams_chunk::{Chunk, Chunker};
use wasm_bindgen::prelude::*;

thread_local! {
    /// The names of pairs, roles and levels that rows have given by number.
    static NAMES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// The name that rows give as `number`.
#[wasm_bindgen]
pub fn name(number: usize) -> Option<String> {
    NAMES.with_borrow(|names| names.get(number).cloned())
}

fn number(name: &str) -> f64 {
    NAMES.with_borrow_mut(|names| {
        let known = names.iter().position(|other| other == name);
        known.unwrap_or_else(|| {
            names.push(name.into());
            names.len() - 1
        }) as f64
    })
}

/// Adds a sentence's start, number of spans and end, with five numbers for each span before the end.
pub(crate) fn push_sentence<'t, Offset: Copy>(
    rows: &mut Vec<f64>,
    (start, end): (Offset, Offset),
    dialog: impl Iterator<Item = Dialog<'t, Offset>>,
    mut units: impl FnMut(Offset) -> f64,
) {
    rows.extend([units(start), 0.0]);
    let count = rows.len() - 1;
    for span in dialog {
        let role = span.role.map_or(-1.0, |role| number(role.name()));
        rows.extend([
            units(span.start),
            units(span.end),
            number(span.pair),
            role,
            u8::from(span.continues).into(),
        ]);
        rows[count] += 1.0;
    }
    rows.push(units(end));
}

pub(crate) fn sentences(splitter: Splitter<'_>, text: &str) -> Vec<f64> {
    let (mut rows, mut units) = (Vec::new(), units_in(text));
    for sentence in splitter.sentences(text) {
        let range = sentence.range();
        push_sentence(&mut rows, (range.start, range.end), sentence.dialog(), &mut units);
    }
    rows
}

/// The start and the end of each sentence.
pub(crate) fn bounds(splitter: Splitter<'_>, text: &str) -> Vec<f64> {
    splitter.sentences(text).flat_map(|it| [it.range().start, it.range().end]).map(units_in(text)).collect()
}

/// Adds its start, end, size and level, and then its plain text, as a length and units, if that is not its text.
pub(crate) fn push_chunk(rows: &mut Vec<f64>, chunk: &Chunk<'_>, mut units: impl FnMut(usize) -> f64) {
    rows.extend([units(chunk.start), units(chunk.end), chunk.size as f64, number(chunk.cut.name())]);
    let plain = chunk.markup.as_ref().map(|markup| markup.plain.encode_utf16());
    rows.push(plain.clone().map_or(-1.0, |plain| plain.count() as f64));
    rows.extend(plain.into_iter().flatten().map(f64::from));
}

pub(crate) fn chunks(chunker: &Chunker<'_>, text: &str) -> Result<Vec<f64>, seams_chunk::Error> {
    let (mut rows, mut units) = (Vec::new(), units_in(text));
    for chunk in chunker.chunks(text) {
        push_chunk(&mut rows, &chunk?, &mut units);
    }
    Ok(rows)
}

pub(crate) fn units_in(text: &str) -> impl FnMut(usize) -> f64 {
    let mut units = Utf16Units::new(text.as_bytes());
    move |byte| units.before(byte) as f64
}
