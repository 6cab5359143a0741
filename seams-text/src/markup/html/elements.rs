//! What each element of HTML and SSML does to the text in it, by its name.

use html5gum::State;

use crate::document::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Its text runs on with that around it.
    Inline,
    /// Its text stands apart, as a block of this kind, or else of the kind around it.
    Block(Option<Kind>),
    /// Inline code or maths.
    Opaque,
    /// It is not part of what is read.
    Hidden,
    /// The rest have no content.
    Empty,
    Space,
    LineBreak,
    Rule,
}

impl Role {
    pub(super) fn of(name: &[u8]) -> Self {
        match name {
            b"p" | b"div" | b"blockquote" | b"section" | b"article" | b"aside" | b"header" | b"footer"
            | b"main" | b"nav" | b"address" | b"center" | b"figure" | b"figcaption" | b"details"
            | b"summary" | b"dialog" | b"form" | b"fieldset" | b"legend" | b"search" | b"ul" | b"ol"
            | b"dl" | b"menu" | b"dir" | b"table" | b"caption" | b"thead" | b"tbody" | b"tfoot" | b"tr"
            | b"select" | b"option" | b"optgroup" | b"html" | b"body" | b"speak" => Self::Block(None),
            [b'h', b'1'..=b'6'] | b"hgroup" => Self::Block(Some(Kind::Heading)),
            b"li" | b"dt" | b"dd" => Self::Block(Some(Kind::Item)),
            b"td" | b"th" => Self::Block(Some(Kind::Cell)),
            b"pre" | b"listing" | b"xmp" | b"plaintext" | b"textarea" => Self::Block(Some(Kind::Code)),
            b"code" | b"kbd" | b"samp" | b"math" => Self::Opaque,
            b"script" | b"style" | b"title" | b"template" | b"iframe" | b"noembed" | b"noframes"
            | b"datalist" | b"rt" | b"rp" | b"rtc" | b"annotation" | b"annotation-xml" | b"desc"
            | b"metadata" | b"xml" => Self::Hidden,
            b"area" | b"base" | b"col" | b"embed" | b"img" | b"input" | b"link" | b"meta" | b"param"
            | b"source" | b"track" | b"wbr" => Self::Empty,
            b"break" => Self::Space,
            b"br" => Self::LineBreak,
            b"hr" => Self::Rule,
            _ => Self::Inline,
        }
    }

    pub(super) fn is_void(self) -> bool {
        matches!(self, Self::Empty | Self::Space | Self::LineBreak | Self::Rule)
    }
}

/// Whether HTML has an element of this name, in lower case, that is written in running text or around it.
pub(crate) fn is_element(name: &[u8]) -> bool {
    Role::of(name) != Role::Inline
        || is_formatting(name)
        || matches!(
            name,
            b"span"
                | b"sup"
                | b"sub"
                | b"abbr"
                | b"cite"
                | b"q"
                | b"del"
                | b"ins"
                | b"mark"
                | b"var"
                | b"dfn"
                | b"ruby"
                | b"svg"
                | b"picture"
                | b"video"
                | b"audio"
                | b"button"
                | b"label"
                | b"time"
                | b"head"
        )
}

/// The standard's formatting elements, which may end across a block.
pub(super) fn is_formatting(name: &[u8]) -> bool {
    matches!(
        name,
        b"a" | b"b"
            | b"big"
            | b"code"
            | b"em"
            | b"font"
            | b"i"
            | b"nobr"
            | b"s"
            | b"small"
            | b"strike"
            | b"strong"
            | b"tt"
            | b"u"
    )
}

pub(super) fn heading_level(name: &[u8]) -> Option<u8> {
    if let [b'h', digit @ b'1'..=b'6'] = name { Some(digit - b'0') } else { None }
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
