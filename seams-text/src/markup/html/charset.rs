//! Finds the encoding that a page declares.

use encoding_rs::Encoding;

use super::elements::raw_text;
use super::tokens::{Token, scan};

/// The standard asks for the first 1,024 bytes, and pages do not keep to it.
const HEAD_BYTES: usize = 8 << 10;

/// What the XML declaration or a `<meta>` says. One that could be read as ASCII is not UTF-16.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let declaration = head.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split('>').next());
    let mut found = declaration.and_then(|declaration| value_of("encoding", declaration));
    scan(&head, false, |token| {
        let Token::Start(tag) = token else { return None };
        if tag.name == b"meta" {
            let named = tag.attribute("charset").and_then(Encoding::for_label_no_replacement);
            let is_header =
                tag.attribute("http-equiv").is_some_and(|it| it.eq_ignore_ascii_case(b"content-type"));
            found =
                found.or(named).or_else(|| value_of("charset", &tag.text("content").filter(|_| is_header)?));
        }
        raw_text(&tag.name).filter(|_| !tag.is_self_closing)
    });
    found.map(Encoding::output_encoding)
}

fn value_of(key: &str, text: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let value = text.split_once(key)?.1.trim_start().strip_prefix('=')?.trim_start_matches([' ', '"', '\'']);
    Encoding::for_label_no_replacement(value.split([' ', '"', '\'', ';']).next()?.as_bytes())
}
