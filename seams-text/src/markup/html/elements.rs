//! What each element of HTML and SSML does to the text in it.

use html5gum::State;

use super::tokens::Tag;
use crate::document::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Its text runs on with that around it.
    Inline,
    /// Its text stands apart, as a block of this kind, or else of the kind around it.
    Block(Option<Kind>),
    /// Inline code or maths.
    Opaque,
    /// The mark of a footnote.
    NoteMark,
    /// It is not part of what is read.
    Hidden,
    /// The rest have no content.
    Empty,
    Space,
    LineBreak,
    Rule,
}

impl Role {
    pub(super) fn of_name(name: &[u8], is_speech: bool) -> Self {
        match name {
            b"p" | b"div" | b"blockquote" | b"section" | b"article" | b"aside" | b"header" | b"footer"
            | b"main" | b"nav" | b"address" | b"center" | b"figure" | b"figcaption" | b"hgroup"
            | b"details" | b"summary" | b"dialog" | b"form" | b"fieldset" | b"legend" | b"search" | b"ul"
            | b"ol" | b"dl" | b"menu" | b"dir" | b"table" | b"caption" | b"thead" | b"tbody" | b"tfoot"
            | b"tr" | b"select" | b"option" | b"optgroup" | b"html" | b"body" | b"speak" | b"text" => {
                Self::Block(None)
            }
            b"s" if is_speech => Self::Block(None),
            [b'h', b'1'..=b'6'] => Self::Block(Some(Kind::Heading)),
            b"li" | b"dt" | b"dd" => Self::Block(Some(Kind::Item)),
            b"td" | b"th" => Self::Block(Some(Kind::Cell)),
            b"pre" | b"listing" | b"xmp" | b"plaintext" | b"textarea" => Self::Block(Some(Kind::Code)),
            b"code" | b"kbd" | b"samp" | b"math" => Self::Opaque,
            b"script" | b"style" | b"title" | b"template" | b"iframe" | b"noembed" | b"noframes"
            | b"datalist" | b"rt" | b"rp" | b"rtc" | b"annotation" | b"annotation-xml" | b"desc"
            | b"metadata" => Self::Hidden,
            b"area" | b"base" | b"col" | b"embed" | b"img" | b"input" | b"link" | b"meta" | b"param"
            | b"source" | b"track" | b"wbr" => Self::Empty,
            b"break" => Self::Space,
            b"br" => Self::LineBreak,
            b"hr" => Self::Rule,
            _ => Self::Inline,
        }
    }

    /// The role that its attributes give to an element, if any.
    pub(super) fn of_attributes(tag: &Tag) -> Option<Self> {
        tag.attributes().find_map(|(name, value)| {
            let has = |words: &[&[u8]]| value.split(u8::is_ascii_whitespace).any(|it| words.contains(&it));
            match name {
                b"hidden" if value != b"until-found" => Some(Self::Hidden),
                b"style" if is_not_displayed(value) => Some(Self::Hidden),
                b"epub:type" | b"role" | b"class" if has(PAGE_MARKS) => {
                    // As a class, `pagebreak` only asks for a new page before its text.
                    (name != b"class" || has(&[b"pagenum"])).then_some(Self::Hidden)
                }
                b"epub:type" | b"role" | b"class" if has(NOTE_MARKS) => Some(Self::NoteMark),
                b"class" if tag.name == b"sup" && has(&[b"reference"]) => Some(Self::NoteMark),
                b"display" if tag.local_name() == b"math" && value == b"block" => {
                    Some(Self::Block(Some(Kind::Code)))
                }
                _ => None,
            }
        })
    }
}

const PAGE_MARKS: &[&[u8]] = &[b"pagebreak", b"doc-pagebreak", b"pagenum"];
const NOTE_MARKS: &[&[u8]] =
    &[b"noteref", b"doc-noteref", b"footnote-ref", b"footnote-reference", b"fnanchor"];

fn is_not_displayed(style: &[u8]) -> bool {
    style.split(|&byte| byte == b';').any(|rule| {
        let value =
            rule.trim_ascii().strip_prefix(b"display").and_then(|it| it.trim_ascii().strip_prefix(b":"));
        value.is_some_and(|value| value.trim_ascii().starts_with(b"none"))
    })
}

/// How the content of an element is tokenized, if it is not markup.
pub(super) fn raw_text(name: &[u8]) -> Option<State> {
    match name {
        b"script" => Some(State::ScriptData),
        b"title" | b"textarea" => Some(State::RcData),
        b"style" | b"xmp" | b"iframe" | b"noembed" | b"noframes" => Some(State::RawText),
        b"plaintext" => Some(State::PlainText),
        _ => None,
    }
}

/// Whether the start of the block `name` implies the end of the block `open`, which it would be in.
pub(super) fn ends(name: &[u8], open: &[u8]) -> bool {
    matches!(
        (name, open),
        (_, b"p" | b"option")
            | ([b'h', b'1'..=b'6'], [b'h', b'1'..=b'6'])
            | (b"li", b"li")
            | (b"dt" | b"dd", b"dt" | b"dd")
            | (b"td" | b"th" | b"tr" | b"tbody" | b"tfoot", b"td" | b"th" | b"caption")
            | (b"tr" | b"tbody" | b"tfoot", b"tr")
            | (b"tbody" | b"tfoot", b"thead" | b"tbody")
    )
}

/// Whether all is hidden, or is code, until an element's end tag. A ruby reading needs none.
pub(crate) fn swallows_text(name: &[u8]) -> bool {
    matches!(Role::of_name(name, false), Role::Hidden | Role::Block(Some(Kind::Code)))
        && !matches!(name, b"rt" | b"rp" | b"rtc")
}
