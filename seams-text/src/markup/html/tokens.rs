//! Runs the standard's tokenizer, and gives tags and the text between them with their places.

use std::borrow::Cow;
use std::convert::Infallible;
use std::mem;
use std::ops::Range;

use html5gum::{Emitter, State, Tokenizer};

const CDATA: &str = "<![CDATA[";
const CDATA_END: &str = "]]>";

pub(super) enum Token<'a> {
    /// Source with no tags, whose references are not yet decoded.
    Text(Range<usize>),
    Start(&'a Tag),
    End(&'a Tag),
}

#[derive(Default)]
pub(super) struct Tag {
    /// In lower case.
    pub(super) name: Vec<u8>,
    pub(super) range: Range<usize>,
    pub(super) is_self_closing: bool,
    /// Each `name=value` after a NUL, which the tokenizer never gives.
    attributes: Vec<u8>,
}

impl Tag {
    pub(super) fn attributes(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.attributes.split(|&byte| byte == 0).skip(1).map(|pair| {
            let equals = pair.iter().position(|&byte| byte == b'=').unwrap_or(pair.len());
            (&pair[..equals], pair.get(equals + 1..).unwrap_or_default())
        })
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&[u8]> {
        self.attributes().find(|(found, _)| *found == name.as_bytes()).map(|(_, value)| value)
    }

    pub(super) fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attribute(name).map(String::from_utf8_lossy)
    }
}

/// Gives `take` each token of `source`. After a start tag, it may say that raw text follows.
///
/// In XML, the text keeps its CDATA sections, with their marks.
pub(super) fn scan(source: &str, is_xml: bool, take: impl FnMut(Token<'_>) -> Option<State>) {
    let scanner = Scanner {
        take,
        is_xml,
        length: source.len(),
        position: 0,
        given: 0,
        opened: 0,
        tag: Tag::default(),
        is_end_tag: false,
        is_in_tag: false,
        last_start_tag: Vec::new(),
    };
    let Ok(()) = Tokenizer::new_with_emitter(source, scanner).finish();
}

/// Each piece of some text with its place: as it stands, or decoded if it is a character reference.
pub(crate) fn decode(text: &str, is_xml: bool) -> impl Iterator<Item = (Cow<'_, str>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[at..]).filter(|rest| !rest.is_empty())?;
        if let Some(data) = rest.strip_prefix(CDATA).filter(|_| is_xml) {
            let (start, length) = (at + CDATA.len(), data.find(CDATA_END).unwrap_or(data.len()));
            at = text.len().min(start + length + CDATA_END.len());
            return Some((data[..length].into(), start..start + length));
        }
        let (piece, length) = match rest.strip_prefix('&') {
            Some(name) => {
                let after = name.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
                let length = rest.len() - after.strip_prefix(';').unwrap_or(after).len();
                reference(&rest[..length])
            }
            None => {
                let length =
                    memchr::memchr2(b'&', b'<', &rest.as_bytes()[1..]).map_or(rest.len(), |at| at + 1);
                (rest[..length].into(), length)
            }
        };
        at += length;
        Some((piece, at - length..at))
    })
}

/// What the reference at the start of `written` stands for, and its length. One with no semicolon, as in
/// `&copy2020`, is one character, and what follows it is text.
fn reference(written: &str) -> (Cow<'_, str>, usize) {
    let decoded = Tokenizer::new(written).flatten().find_map(|token| match token {
        html5gum::Token::String(text) => String::from_utf8(text.value.0).ok(),
        _ => None,
    });
    let Some(mut decoded) = decoded else { return (written.into(), written.len()) };
    let first = decoded.ceil_char_boundary(1);
    let Some(reference) = written.strip_suffix(&decoded[first..]) else {
        return (decoded.into(), written.len());
    };
    decoded.truncate(first);
    (decoded.into(), reference.len())
}

struct Scanner<F> {
    take: F,
    is_xml: bool,
    length: usize,
    position: usize,
    /// Where the text starts that has not been given, and where the latest `<` is.
    given: usize,
    opened: usize,
    tag: Tag,
    is_end_tag: bool,
    /// Whether all since `opened` is a tag that has yet to end.
    is_in_tag: bool,
    last_start_tag: Vec<u8>,
}

impl<F: FnMut(Token<'_>) -> Option<State>> Scanner<F> {
    /// Gives the text before the markup that has just ended, and returns the place of that markup.
    fn flush(&mut self) -> Range<usize> {
        let markup = self.opened.max(self.given)..self.position.min(self.length);
        let text = mem::replace(&mut self.given, markup.end)..markup.start;
        if !text.is_empty() {
            (self.take)(Token::Text(text));
        }
        markup
    }

    fn init_tag(&mut self, is_end_tag: bool) {
        self.tag.name.clear();
        self.tag.attributes.clear();
        (self.tag.is_self_closing, self.is_end_tag, self.is_in_tag) = (false, is_end_tag, true);
    }
}

/// Methods of the tokenizer's that tell of nothing which a reader sees.
macro_rules! ignore {
    ($($name:ident($($argument:ty)?);)*) => { $(fn $name(&mut self $(, _: $argument)?) {})* };
}

impl<F: FnMut(Token<'_>) -> Option<State>> Emitter for Scanner<F> {
    type Token = Infallible;

    #[inline]
    fn move_position(&mut self, offset: isize) {
        self.position = self.position.saturating_add_signed(offset);
    }

    fn start_open_tag(&mut self) {
        self.opened = self.position - 1;
    }

    fn emit_string(&mut self, _: &[u8]) {
        self.is_in_tag = false;
    }

    fn init_start_tag(&mut self) {
        self.init_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.init_tag(true);
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        self.tag.name.extend_from_slice(part);
    }

    fn init_attribute(&mut self) {
        self.tag.attributes.push(0);
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        self.tag.attributes.extend_from_slice(part);
    }

    fn init_attribute_value(&mut self) {
        self.tag.attributes.push(b'=');
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        self.tag.attributes.extend_from_slice(part);
    }

    fn set_self_closing(&mut self) {
        self.tag.is_self_closing = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        (self.tag.range, self.is_in_tag) = (self.flush(), false);
        if self.is_end_tag {
            return (self.take)(Token::End(&self.tag));
        }
        self.last_start_tag.clone_from(&self.tag.name);
        (self.take)(Token::Start(&self.tag))
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.tag.name == self.last_start_tag
    }

    fn emit_current_comment(&mut self) {
        self.flush();
    }

    fn emit_current_doctype(&mut self) {
        self.flush();
    }

    fn emit_current_processing_instruction(&mut self) {
        self.flush();
    }

    fn emit_eof(&mut self) {
        if !self.is_in_tag {
            self.opened = self.length;
        }
        self.flush();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.is_xml
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    ignore! {
        set_last_start_tag(Option<&[u8]>);
        emit_error(html5gum::Error);
        init_comment();
        push_comment(&[u8]);
        init_doctype();
        set_force_quirks();
        push_doctype_name(&[u8]);
        set_doctype_public_identifier(&[u8]);
        set_doctype_system_identifier(&[u8]);
        push_doctype_public_identifier(&[u8]);
        push_doctype_system_identifier(&[u8]);
        init_processing_instruction();
        push_processing_instruction_target(&[u8]);
        push_processing_instruction_data(&[u8]);
    }
}
