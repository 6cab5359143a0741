//! Encodings, compression, and files that are not text.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::sandbox::{Sandbox, json_rows, numbers, prose};

const TEXT: &str = "“Stop. Wait,” said Zoë.\r\n\r\nThe café was shut.";
const ROWS: &str = "0\t“Stop. Wait,” said Zoë.\t(1,1,1,24)\n1\tThe café was shut.\t(3,1,3,19)\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let (marked, (front, back)) = (format!("\u{FEFF}{TEXT}"), TEXT.as_bytes().split_at(2));
    let skippable_frame = b"\x50\x2A\x4D\x18\x02\0\0\0ab".to_vec();
    let saved = [
        (TEXT.into(), None),
        (marked.clone().into(), None),
        (TEXT.replace("\r\n", "\n").into(), None),
        (TEXT.replace("\r\n", "\r").into(), None),
        (utf16(&marked, u16::to_le_bytes), None),
        (utf16(&marked, u16::to_be_bytes), None),
        (windows_1252(TEXT), Some("read as windows-1252")),
        ([gzip(front), gzip(back)].concat(), None),
        ([gzip(TEXT.as_bytes()), vec![0; 100_000]].concat(), None),
        ([skippable_frame, zstd(front), zstd(back)].concat(), None),
        (gzip(&utf16(&marked, u16::to_be_bytes)), None),
    ];
    let sandbox = Sandbox::new();
    for (bytes, guess) in saved {
        let from_file = sandbox.write("a.txt", &bytes).run("split --format tsv a.txt");
        for run in [from_file, sandbox.pipe("split --format tsv", &bytes)] {
            let rows = match guess {
                Some(guess) => run.says(0, &[guess, "--encoding"]),
                None => run.clean(),
            };
            assert_eq!(rows, ROWS, "{bytes:?}");
        }
    }
}

#[test]
fn zero_bytes_are_refused_unless_the_encoding_is_named() {
    let (sandbox, text) = (Sandbox::new(), "बारिश हुई।");
    let bytes = utf16(text, u16::to_le_bytes);
    assert_eq!(sandbox.pipe("split", &bytes).says(1, &["UTF-16", "--encoding"]), "");
    assert_eq!(sandbox.pipe("split --encoding utf-16le", &bytes).says(0, &[]).trim_end(), text);
    sandbox.pipe("split", [prose(1, 100_000).as_bytes(), &bytes].concat()).says(1, &["zero bytes"]);
}

#[test]
fn the_language_of_the_spec_helps_to_read_a_short_text() {
    let (sandbox, text) = (Sandbox::new(), "Mały chłopiec.");
    let run = sandbox.pipe("split --spec polish", encoding_rs::WINDOWS_1250.encode(text).0);
    assert_eq!(run.says(0, &["not UTF-8"]).trim_end(), text);
}

#[test]
fn the_option_overrides_a_guess_but_not_a_mark() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("split --encoding latin-1", "é").clean(), "Ã©\n");
    assert_eq!(sandbox.pipe("split --encoding koi8-r", b"\xC4\xC1").clean(), "да\n");
    let marked = sandbox.pipe("split --encoding cp1252", "\u{FEFF}é");
    assert_eq!(marked.says(0, &["byte order mark"]), "é\n");
    let marked = utf16("\u{FEFF}é", u16::to_be_bytes);
    assert_eq!(sandbox.pipe("split --encoding utf-8", &marked).says(0, &["byte order mark"]), "é\n");
    assert_eq!(sandbox.pipe("split --encoding utf-16", &marked).clean(), "é\n");
    for (label, bytes) in [("utf-8-sig", "é".as_bytes()), ("ANSI", b"\xE9"), ("mac_roman", b"\x8E")] {
        assert_eq!(sandbox.pipe(&format!("split --encoding {label}"), bytes).clean(), "é\n");
    }
    sandbox.run("split --encoding klingon").says(2, &["windows-1252"]);
}

#[test]
fn a_late_accent_is_read_rightly() {
    let text = format!("{}.\n\n", "Plain ".repeat(100)).repeat(8000) + "The café.";
    let (sandbox, bytes) = (Sandbox::new(), windows_1252(&text));
    for run in [sandbox.write("a.txt", &bytes).run("split a.txt"), sandbox.pipe("split", &bytes)] {
        assert!(run.says(0, &["windows-1252"]).ends_with("\nThe café.\n"));
    }
}

#[test]
fn the_majority_decides_between_utf8_and_another_encoding() {
    let bytes = [b"Caf\xE9 ", "café café.".as_bytes()].concat();
    let sandbox = Sandbox::new();
    let from_file = sandbox.write("a.txt", &bytes).run("split a.txt");
    assert_eq!(from_file.says(0, &["U+FFFD"]), "Caf\u{FFFD} café café.\n");
    assert_eq!(sandbox.pipe("split", &bytes).says(0, &["U+FFFD"]), "Caf\u{FFFD} café café.\n");
}

#[test]
fn stray_bytes_cost_one_warning_and_no_text() {
    let bytes = ["“Zoë ran.”\r\n\r\nIt é".as_bytes(), b"\x80 was \xFF. It ended."].concat();
    let sandbox = Sandbox::new();
    let from_file = sandbox.write("a.txt", &bytes).run("split --format jsonl a.txt");
    for run in [from_file, sandbox.pipe("split --format jsonl", &bytes)] {
        let rows = json_rows(&run.says(0, &["warning", "line 3, column 5 (offset 24)"]));
        assert_eq!(rows[1]["text"], "It é\u{FFFD} was \u{FFFD}.");
        assert_eq!(rows[2]["column"], 14);
        assert_eq!(rows[2]["end"], bytes.len());
    }
}

#[test]
fn a_binary_file_is_named_for_what_it_is() {
    let noise: Vec<u8> = numbers(1).take(2000).map(|number| number as u8).collect();
    let files: [(&[u8], &str); 7] = [
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"PK\x03\x04\0\0mimetypeapplication/epub+zip", "EPUB"),
        (b"PK\x03\x04\0\0word/document.xml", "not a sound Word document"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "a Word"),
        (b"{\\rtf1\\ansi Hello.}", "an RTF"),
        (&gzip(b"%PDF-1.4"), "a PDF"),
        (&noise, "binary data"),
    ];
    let sandbox = Sandbox::new();
    for (bytes, kind) in files {
        assert_eq!(sandbox.write("a.txt", bytes).run("split a.txt").says(1, &["a.txt", kind]), "");
        assert_eq!(sandbox.pipe("split", bytes).says(1, &["standard input", kind]), "");
    }
}

#[test]
fn text_that_starts_like_a_binary_file_is_text() {
    for text in ["BMX bikes.", "PK was here.", "BZh, he said."] {
        assert_eq!(Sandbox::new().pipe("split", text).clean().trim_end(), text);
    }
}

#[test]
fn truncated_or_damaged_compression_is_an_error() {
    let (sandbox, text) = (Sandbox::new(), prose(1, 20_000));
    for (mut packed, format) in [(gzip(text.as_bytes()), "gzip data"), (zstd(text.as_bytes()), "zstd data")] {
        for length in [5, packed.len() / 2, packed.len() - 1] {
            let cut = &packed[..length];
            sandbox.write("a", cut).run("split a").says(1, &[format, "truncated"]);
            sandbox.pipe("split", cut).says(1, &[format, "truncated"]);
        }
        *packed.last_mut().unwrap() ^= 1;
        sandbox.write("a", packed).run("split a").says(1, &[format, "damaged"]);
    }
}

#[test]
fn what_follows_gzip_data_is_not_dropped_in_silence() {
    let bytes = [&gzip(b"One."), &b"\0\0 Two."[..]].concat();
    Sandbox::new().pipe("split", bytes).says(1, &["damaged"]);
}

#[test]
fn a_zstd_window_that_is_too_large_is_not_called_damage() {
    let one_empty_block = b"\x28\xB5\x2F\xFD\x00\xA8\x01\0\0";
    Sandbox::new().pipe("split", one_empty_block).says(1, &["2048 MiB", "--long"]);
}

#[test]
fn a_large_file_that_breaks_off_gives_the_same_rows_on_any_number_of_threads() {
    let packed = gzip(prose(6, 4_600_000).as_bytes());
    let sandbox = Sandbox::new();
    sandbox.write("a", &packed[..packed.len() - 100]);
    let rows = |jobs| sandbox.run(&format!("split --encoding utf-8 -j {jobs} a")).says(1, &["truncated"]);
    assert!(rows(1) == rows(2));
}
