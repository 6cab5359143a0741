//! Writes a script for programs, for reading through, or for a speech engine.

use std::fmt::Write;

use super::pieces::{Pause, Piece, Script};

/// How a script is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A JSON object for each piece.
    Jsonl,
    /// A line for each piece, after its speaker. One who is not sure has a question mark.
    Text,
    /// One SSML document, with a voice for each speaker and a break for each pause.
    Ssml,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Jsonl, Self::Ssml];

    /// What options call it.
    pub fn name(self) -> &'static str {
        ["jsonl", "text", "ssml"][self as usize]
    }

    pub(super) fn extension(self) -> &'static str {
        ["jsonl", "txt", "ssml"][self as usize]
    }
}

impl Script<'_> {
    /// All of it, in `format`.
    pub fn render(&self, format: Format) -> String {
        self.render_some(&self.pieces, format)
    }

    pub(super) fn render_some(&self, pieces: &[Piece<'_>], format: Format) -> String {
        match format {
            Format::Jsonl => {
                let mut rows = Vec::new();
                for piece in pieces {
                    serde_json::to_writer(&mut rows, piece)
                        .expect("a piece is JSON, and memory takes any write");
                    rows.push(b'\n');
                }
                String::from_utf8(rows).expect("JSON is UTF-8")
            }
            Format::Text => pieces.iter().fold(String::new(), line),
            Format::Ssml => {
                let language =
                    self.language.map(|it| format!(" xml:lang=\"{}\"", escaped(it))).unwrap_or_default();
                let head = format!(
                    "<speak version=\"1.1\" xmlns=\"http://www.w3.org/2001/10/synthesis\"{language}>\n"
                );
                pieces.iter().fold(head, element) + "</speak>\n"
            }
        }
    }
}

fn line(mut text: String, piece: &Piece<'_>) -> String {
    let (speaker, doubt) = (
        piece.speaker.unwrap_or("narrator").replace(char::is_control, " "),
        if piece.sure { "" } else { "?" },
    );
    let gap = if piece.pause >= Pause::Paragraph { "\n" } else { "" };
    _ = writeln!(text, "{speaker}{doubt}: {}{gap}", piece.plain);
    text
}

fn element(mut ssml: String, piece: &Piece<'_>) -> String {
    _ = match piece.speaker {
        Some(speaker) => {
            write!(ssml, "<voice name=\"{}\">{}</voice>", escaped(speaker), escaped(&piece.plain))
        }
        None => write!(ssml, "{}", escaped(&piece.plain)),
    };
    _ = match [0, 250, 600, 1500, 1000, 2000][piece.pause as usize] {
        0 => writeln!(ssml),
        milliseconds => writeln!(ssml, "<break time=\"{milliseconds}ms\"/>"),
    };
    ssml
}

fn escaped(text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
