//! Follows which elements are open, and gives the text that shows to a builder.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use html5gum::State;

use super::elements::{Role, ends, raw_text};
use super::tokens::{Tag, Token, decode, scan};
use crate::document::{Builder, Kind, Style};
use crate::lines::body_start;

/// Elements further out than this are forgotten, so that no end tag takes long to match.
const DEEPEST: usize = 128;

pub(crate) struct Page<'b> {
    pub(crate) builder: &'b mut Builder,
    is_xml: bool,
    /// Inline elements are here only if they, or one around them, change how text is read.
    open: VecDeque<Element>,
    /// What holds outside them all.
    outermost: Context,
    /// The index of the block at each `id` that is asked about.
    pub(crate) anchors: HashMap<Vec<u8>, Option<usize>>,
    pub(crate) language: Option<String>,
    pub(crate) defines_entities: bool,
}

struct Element {
    name: Vec<u8>,
    is_block: bool,
    inside: Context,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Context {
    style: Style,
    is_hidden: bool,
    is_masked: bool,
    is_speech: bool,
}

impl<'b> Page<'b> {
    pub(crate) fn new(builder: &'b mut Builder, is_xml: bool) -> Self {
        let (open, outermost, anchors) = Default::default();
        Self { builder, is_xml, open, outermost, anchors, language: None, defines_entities: false }
    }

    /// Reads a whole page, which starts at the offset `origin` of the document's source.
    pub(crate) fn read_whole(&mut self, source: &str, origin: usize) {
        let head = &source[..source.floor_char_boundary(1024)];
        self.is_xml |= head.contains("<?xml") || head.contains(" xmlns=");
        let start = self.past_definitions(source).unwrap_or(body_start(source));
        self.read(&source[start..], origin + start);
        self.restart(Style::default());
    }

    /// Reads some more HTML.
    pub(crate) fn read(&mut self, source: &str, origin: usize) {
        let moved = |range: &Range<usize>| origin + range.start..origin + range.end;
        scan(source, self.is_xml, |token| {
            match token {
                Token::Start(tag) => return self.start(tag, moved(&tag.range), &source[tag.range.end..]),
                Token::End(tag) => self.end(tag.local_name(), moved(&tag.range).end),
                Token::Text(range) if !self.is_hidden() => {
                    let (start, written) = (origin + range.start, &source[range]);
                    for (text, inside) in decode(written, self.is_xml) {
                        self.builder.text(&text, &written[inside.clone()], start + inside.start);
                    }
                }
                Token::Text(_) => {}
            }
            None
        });
    }

    /// Ends every element, and begins a block.
    #[inline]
    pub(crate) fn restart(&mut self, style: Style) {
        self.open.clear();
        self.outermost.style = style;
        self.builder.begin(style);
    }

    #[inline]
    pub(crate) fn is_hidden(&self) -> bool {
        self.context().is_hidden
    }

    #[inline]
    fn context(&self) -> Context {
        self.open.back().map_or(self.outermost, |element| element.inside)
    }

    /// Where a document type ends that has definitions of its own. The tokenizer would show them as text.
    fn past_definitions(&mut self, source: &str) -> Option<usize> {
        let start = source[..source.floor_char_boundary(1024)].find("<!DOCTYPE")?;
        let open =
            start + source[start..].find(['[', '>']).filter(|at| source[start + at..].starts_with('['))?;
        let mut closers =
            source[open..].match_indices(']').map(|(at, _)| source[open + at + 1..].trim_start());
        let end = source.len() - closers.find_map(|rest| rest.strip_prefix('>'))?.len();
        self.defines_entities = source[open..end].contains("<!ENTITY");
        Some(end)
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, rest: &str) -> Option<State> {
        let name = tag.local_name();
        let by_name = Role::of_name(name, self.context().is_speech);
        self.imply_ends(name, by_name);
        let raw = raw_text(&tag.name);
        // In HTML `<script/>` stays open. But with no end tag anywhere, the page can only be meant as XML.
        if tag.is_self_closing && raw.is_some() && !self.is_xml {
            let end_tag = [b"</", name].concat();
            self.is_xml = memchr::memmem::find(rest.as_bytes(), &end_tag).is_none();
        }
        let is_empty = tag.is_self_closing && (raw.is_none() || self.is_xml);
        match by_name {
            Role::Empty | Role::Space | Role::LineBreak | Role::Rule if self.is_hidden() => {}
            Role::Empty => {}
            Role::Space => self.builder.space(),
            Role::LineBreak => self.builder.line_break(),
            Role::Rule => self.begin(),
            Role::Block(_) if is_empty => self.begin(),
            _ if is_empty => {}
            _ => self.push(tag, by_name, range.start),
        }
        self.take_note(tag);
        raw.filter(|_| !is_empty)
    }

    fn take_note(&mut self, tag: &Tag) {
        if matches!(tag.local_name(), b"html" | b"speak") && self.language.is_none() {
            self.language = tag.text("lang").or_else(|| tag.text("xml:lang")).map(Into::into);
        }
        if !self.anchors.is_empty()
            && let Some(id) = tag.attribute("id").or_else(|| tag.attribute("name"))
            && let Some(block) = self.anchors.get_mut(id)
        {
            block.get_or_insert(self.builder.next_block());
        }
    }

    fn push(&mut self, tag: &Tag, by_name: Role, at: usize) {
        let (name, outer) = (tag.local_name(), self.context());
        let role = Role::of_attributes(tag).filter(|_| by_name != Role::Hidden).unwrap_or(by_name);
        let is_block = matches!(by_name, Role::Block(_)) || matches!(role, Role::Block(_));
        let mut inside = Context { is_speech: outer.is_speech || name == b"speak", ..outer };
        match role {
            Role::Block(Some(Kind::Heading)) => {
                inside.style = outer.style.within(Kind::Heading, name[1] - b'0')
            }
            Role::Block(Some(kind)) => inside.style = outer.style.within(kind, 0),
            Role::Hidden => inside.is_hidden = true,
            Role::Opaque | Role::NoteMark => inside.is_masked = true,
            _ => {}
        }
        // Code that holds paragraphs has lost its end tag.
        inside.is_masked &= !is_block;
        if is_block || inside.is_hidden || inside.is_masked {
            if self.open.len() == DEEPEST {
                self.open.pop_front();
            }
            self.open.push_back(Element { name: name.to_vec(), is_block, inside });
        }
        if inside.is_hidden {
            return;
        }
        if is_block && outer.style.kind == Kind::Code {
            return self.builder.line_break();
        } else if is_block {
            self.begin();
        } else if inside.is_masked && !outer.is_masked {
            self.builder.mask(role == Role::NoteMark);
        }
        if name == b"tr" {
            self.builder.begin_row();
        } else if !is_block || inside.style.kind == Kind::Code {
            self.builder.open(at);
        }
    }

    fn imply_ends(&mut self, name: &[u8], role: Role) {
        if matches!(name, b"rt" | b"rp" | b"rb" | b"rtc") {
            self.end_ruby_text();
        }
        while matches!(role, Role::Block(_) | Role::Rule)
            && let Some(at) = self.open.iter().rposition(|element| element.is_block)
            && ends(name, &self.open[at].name)
        {
            self.close_from(at);
        }
    }

    fn end_ruby_text(&mut self) {
        while self.open.pop_back_if(|it| matches!(&it.name[..], b"rt" | b"rp" | b"rtc")).is_some() {}
    }

    fn end(&mut self, name: &[u8], end: usize) {
        if name == b"ruby" {
            self.end_ruby_text();
        }
        let is_heading = |name: &[u8]| matches!(name, [b'h', b'1'..=b'6']);
        let is_match = |open: &Element| open.name == name || is_heading(name) && is_heading(&open.name);
        let found = self.open.iter().rposition(is_match);
        let (context, role) = (self.context(), Role::of_name(name, self.context().is_speech));
        let is_block = found.map_or(matches!(role, Role::Block(_)), |at| self.open[at].is_block);
        let is_shown = !context.is_hidden;
        if is_shown && (!is_block || context.style.kind == Kind::Code) {
            self.builder.close(end);
        }
        match found {
            Some(at) => self.close_from(at),
            None if is_shown && is_block && context.style.kind != Kind::Code => self.begin(),
            None if is_shown && role == Role::LineBreak => self.builder.line_break(),
            None => {}
        }
    }

    /// Ends the element at this index, and all inside it.
    fn close_from(&mut self, at: usize) {
        let ends_block = self.open.range(at..).any(|element| element.is_block && !element.inside.is_hidden);
        self.open.truncate(at);
        let context = self.context();
        if ends_block && context.style.kind != Kind::Code {
            self.begin();
        } else if !context.is_masked {
            self.builder.unmask();
        }
    }

    fn begin(&mut self) {
        if !self.is_hidden() {
            self.builder.begin(self.context().style);
        }
    }
}
