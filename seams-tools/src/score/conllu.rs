//! Reads the texts of a treebank in CoNLL-U.

use super::document::{Document, GoldError};

const FIELDS: usize = 10;

/// Whether a line is a token's.
pub(super) fn is_token(line: &str) -> bool {
    line.starts_with(|char: char| char.is_ascii_digit()) && line.split('\t').count() == FIELDS
}

/// `lines` are numbered from 1.
pub(super) fn read(lines: &[(usize, &str)]) -> Result<Vec<Document>, GoldError> {
    let (mut documents, mut document) = (Vec::new(), Document::default());
    for block in lines.split(|(_, line)| line.trim().is_empty()).filter(|block| !block.is_empty()) {
        let mut sentence = Sentence { line: block[0].0, ..Sentence::default() };
        for &(number, line) in block {
            let Some(comment) = line.strip_prefix('#') else {
                sentence.add_token(line).map_err(|message| GoldError::new(number, message))?;
                continue;
            };
            let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
            match key.trim() {
                "newdoc" | "newdoc id" => documents.push(std::mem::take(&mut document)),
                "newpar" | "newpar id" => document.end_paragraph(),
                "text" => (sentence.line, sentence.text) = (number, Some(value)),
                _ => {}
            }
        }
        let text = sentence.text.unwrap_or(&sentence.forms).trim();
        if !text.is_empty() {
            document.push(text, sentence.line, sentence.gap);
        }
    }
    documents.push(document);
    Ok(documents)
}

#[derive(Default)]
struct Sentence<'a> {
    line: usize,
    /// Its `# text`, which older treebanks lack.
    text: Option<&'a str>,
    /// Its tokens, with the space between them.
    forms: String,
    /// What follows the last of them.
    gap: &'static str,
    /// The last word that a token of several words has covered.
    covered: usize,
}

impl Sentence<'_> {
    fn add_token(&mut self, line: &str) -> Result<(), String> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [id, form, _, _, _, _, _, _, _, misc] = fields[..] else {
            return Err(format!(
                "a token of CoNLL-U has {FIELDS} fields between tabs, but this has {}",
                fields.len()
            ));
        };
        // An id such as `5.1` is a word that the text leaves out, and one such as `5-6` is two in one.
        if id.contains('.') {
            return Ok(());
        }
        let last = id.split_once('-').map_or(id, |(_, last)| last);
        let last: usize = last.parse().map_err(|_| format!("`{id:.20}` is not the id of a token"))?;
        if last > self.covered {
            self.forms.extend([self.gap, form]);
            self.gap = if misc.split('|').any(|it| it == "SpaceAfter=No") { "" } else { " " };
            self.covered = last;
        }
        Ok(())
    }
}
