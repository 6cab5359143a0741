//! A book or a Word file is refused with a printable cause, or gives a sound document of its own pages.
//!
//! An input is an archive, or else the files of one: each a name, a line feed and its contents, with U+001C
//! between them. Checksums would keep most changes of an archive from the code that reads its files.

#![no_main]

#[path = "../../seams-text/tests/text/invariants.rs"]
mod invariants;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use seams_text::{Document, Format, Input, Options};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

type Files<'a> = BTreeMap<&'a str, &'a [u8]>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"PK") {
        check(bytes);
    } else if let Some((document, files)) = files(bytes).and_then(|it| Some((check(&archive(&it)?)?, it))) {
        for part in document.parts() {
            let (read, written) = (&document.source()[part.range.clone()], files[&*part.name]);
            // NUL and escape are signs of other encodings.
            let is_utf8 = str::from_utf8(written).is_ok_and(|text| !text.contains(['\0', '\u{1B}']));
            assert!(!is_utf8 || read.as_bytes() == written, "{part:?} is {read:?}");
        }
    }
});

fn files(bytes: &[u8]) -> Option<Files<'_>> {
    let files = bytes.split(|&byte| byte == 0x1C).map(|file| {
        let end = file.iter().position(|&byte| byte == b'\n')?;
        Some((str::from_utf8(&file[..end]).ok()?, &file[end + 1..]))
    });
    files.collect()
}

fn archive(files: &Files<'_>) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .ok()?;
        zip.write_all(contents).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

fn check(archive: &[u8]) -> Option<Document<'static>> {
    let is_word = archive.windows(5).any(|name| name == b"word/");
    let options = Options::default().with_format(if is_word { Format::Docx } else { Format::Epub });
    let read = Input::pipe(archive, options).and_then(|input| Document::read(input, options));
    let document = read.map_err(|error| assert_printable(&error.to_string())).ok()?;
    document.notices().iter().for_each(|notice| assert_printable(&notice.to_string()));
    let end = document.parts().iter().fold(0, |end, part| {
        assert_eq!(part.range.start, end);
        part.range.end
    });
    assert_eq!(end, document.source().len());
    invariants::assert_sound(&document);
    Some(document)
}

fn assert_printable(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}
