//! Goes through XML with quick-xml, by local names. No tree is built, and no entity is fetched or expanded.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::markup::html::decode;

pub(crate) enum Node<'x> {
    Start(Element<'x>),
    End(&'x str),
    /// Some text, and where it is written.
    Text(Cow<'x, str>, Range<usize>),
}

pub(crate) struct Element<'x> {
    tag: BytesStart<'x>,
    name: &'x str,
    pub(crate) range: Range<usize>,
}

impl<'x> Element<'x> {
    pub(crate) fn name(&self) -> &'x str {
        self.name
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.html_attributes();
        let mut sound = attributes.with_checks(false).map_while(Result::ok);
        let found = sound.find(|it| it.key.local_name().into_inner() == name)?;
        Some(unescaped(&found.value))
    }
}

/// XML that cannot be read on from this offset.
pub(crate) struct Malformed(pub(crate) usize);

/// Each node in order. An empty element has an end too. As books are seldom checked, tags need not match, and a
/// bare `&` and HTML's entities are taken.
pub(crate) fn nodes(xml: &str) -> impl Iterator<Item = Result<Node<'_>, Malformed>> {
    let origin = xml.len() - xml.trim_start_matches('\u{FEFF}').len();
    let mut reader = Reader::from_str(&xml[origin..]);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) = (true, true, false);
    let mut ending = None;
    iter::from_fn(move || {
        loop {
            if let Some(name) = ending.take() {
                return Some(Ok(Node::End(name)));
            }
            let start = origin + reader.buffer_position() as usize;
            let Ok(event) = reader.read_event() else { return Some(Err(Malformed(start))) };
            let range = start..origin + reader.buffer_position() as usize;
            let written = &xml[range.clone()];
            return Some(Ok(match event {
                Event::Start(tag) => Node::Start(Element { tag, name: local_name(written), range }),
                Event::Empty(tag) => {
                    Node::Start(Element { tag, name: ending.insert(local_name(written)), range })
                }
                Event::End(_) => Node::End(local_name(written)),
                Event::Text(_) => Node::Text(written.into(), range),
                Event::GeneralRef(_) => Node::Text(unescaped(written).into(), range),
                Event::CData(data) => {
                    Node::Text(data.into_inner(), start + "<![CDATA[".len()..range.end - "]]>".len())
                }
                Event::Eof => return None,
                _ => continue,
            }));
        }
    })
}

/// The elements, as far as they can be read.
pub(crate) fn elements(xml: &str) -> impl Iterator<Item = Element<'_>> {
    nodes(xml)
        .map_while(Result::ok)
        .filter_map(|node| if let Node::Start(it) = node { Some(it) } else { None })
}

fn local_name(tag: &str) -> &str {
    let name = tag
        .trim_start_matches(['<', '/'])
        .split(|it: char| it.is_ascii_whitespace() || it == '/' || it == '>')
        .next();
    name.and_then(|it| it.rsplit(':').next()).unwrap_or_default()
}

fn unescaped(written: &str) -> String {
    decode(written, false).map(|(text, _)| text).collect()
}
