//! Opens files and standard input, and shows what is noticed in them.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Once;

pub(crate) use seams_text::TEXT_LIMIT;
use seams_text::{Document, Encoding, Format, Input, Layout, Notice, Options, Records};

use crate::error::{Error, Result};
use crate::report;

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

pub(crate) fn open(path: &Path, options: Options) -> Result<Input<'static>> {
    let input = if path == STDIN { Input::pipe(io::stdin(), options) } else { Input::open(path, options) };
    input.map_err(|cause| Error::at(path, cause))
}

/// All of a plain text, stray bytes included. More than `limit` bytes of it is a fault.
pub(crate) fn read(path: &Path, encoding: Option<&'static Encoding>, limit: usize) -> Result<Vec<u8>> {
    decode(path, open(path, Options::default().with_encoding(encoding))?, limit)
}

/// The same of an input that is open.
pub(crate) fn decode(path: &Path, input: Input<'_>, limit: usize) -> Result<Vec<u8>> {
    let decoded = input.decode(limit).map_err(|cause| Error::at(path, cause))?;
    decoded.notices.iter().for_each(|notice| show(path, notice));
    Ok(decoded.bytes)
}

/// The document of an input that was opened with these options.
pub(crate) fn document(path: &Path, input: Input<'_>, options: Options) -> Result<Document<'static>> {
    let document = Document::read(input, options).map_err(|cause| Error::at(path, cause))?;
    document.notices().iter().for_each(|notice| show(path, notice));
    Ok(document)
}

pub(crate) fn show(path: &Path, notice: &Notice) {
    // A corpus tends to be all alike, so a hint about a text that loses nothing is given once in a run.
    static HINTS: [Once; 3] = [const { Once::new() }; 3];
    let warn = || report::warning(path, notice);
    match notice {
        Notice::Layout(Layout::Line) => HINTS[0].call_once(warn),
        Notice::Markup(Format::Markdown) => HINTS[1].call_once(warn),
        Notice::Markup(Format::Jsonl) => HINTS[2].call_once(warn),
        _ => warn(),
    }
}

/// What a spec reads of a file in any format: a name for that text, the text, and its layout.
pub(crate) fn as_split(
    path: &Path,
    options: Options,
    field: &str,
    limit: usize,
) -> Result<(String, Vec<u8>, Layout)> {
    let options = options.with_format(options.format.resolve(path));
    let fault = |cause: &dyn Display| Error::at(path, cause);
    // Reports give lines, which are not the file's if it has markup.
    let derived = || report::name(path) + " (its plain text)";
    match (open(path, options)?, options.format) {
        (input, Format::Jsonl) => {
            let mut joined = Vec::new();
            for lot in Records::new(input).map_err(|cause| fault(&cause))? {
                for record in lot.map_err(|cause| fault(&cause))?.texts(field) {
                    match record {
                        Ok((_, text)) => add_paragraphs(&text, options.paragraphs, &mut joined),
                        Err(bad) => report::warning(path, bad),
                    }
                }
                if joined.len() > limit {
                    return Err(fault(&format!("the text is longer than the limit of {} MiB", limit >> 20)));
                }
            }
            Ok((derived(), joined, Layout::Blank))
        }
        (input @ Input::Book(_), _) | (input, Format::Markdown | Format::Html) => {
            Ok((derived(), document(path, input, options)?.view().into(), Layout::Blank))
        }
        (input, _) => Ok((report::name(path), decode(path, input, limit)?, options.paragraphs)),
    }
}

/// Each record may have a layout of its own, so all are given blank lines.
fn add_paragraphs(text: &str, layout: Layout, joined: &mut Vec<u8>) {
    let layout = layout.resolve(text);
    let view = layout.view(text);
    for paragraph in layout.paragraphs(text) {
        joined.extend(view.as_bytes()[paragraph].iter().chain(b"\n\n"));
    }
}
