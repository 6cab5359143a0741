//! Gives the text of a page that shows to a builder, with what the elements around it say of it.

use std::collections::HashMap;
use std::ops::Range;

use html5gum::State;
use memchr::memmem;

use super::ahead::{definitions, has_next_branch};
use super::context::Scope;
use super::elements::{Role, is_formatting, raw_text};
use super::initial::Initial;
use super::prefixes::Prefixes;
use super::stack::{Element, Stack};
use super::tokens::{Tag, Token, decode, scan};
use crate::document::{Builder, Kind, Style};
use crate::lines::body_start;

const LONGEST_CAPTURE: usize = 1000;

/// Where an `id` is: the index of its block, and its offset in the plain text.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "epub"), expect(dead_code))]
pub(crate) struct Anchor {
    pub(crate) block: usize,
    pub(crate) offset: usize,
}

pub(crate) struct Reader<'b> {
    pub(crate) builder: &'b mut Builder,
    pub(super) scope: Scope,
    is_xml: bool,
    pub(super) stack: Stack,
    prefixes: Prefixes,
    /// The text of the title or the page's number in progress.
    pub(super) captured: String,
    pub(crate) initial: Initial,
    /// The place of each `id` that is asked about.
    pub(crate) anchors: HashMap<Vec<u8>, Option<Anchor>>,
    pub(crate) title: Option<String>,
    pub(crate) language: Option<String>,
    pub(crate) defines_entities: bool,
    /// Whether it has read any text in a `<main>`, and any in an `<h1>`.
    pub(crate) has_main: bool,
    pub(crate) has_heading: bool,
}

impl<'b> Reader<'b> {
    pub(crate) fn new(builder: &'b mut Builder, scope: Scope, is_xml: bool) -> Self {
        let (mut stack, prefixes, captured, anchors): (Stack, _, _, _) = Default::default();
        stack.outermost.is_outside = matches!(scope, Scope::Main | Scope::Titled);
        let (initial, title, language, defines_entities, has_main, has_heading) = Default::default();
        Self {
            builder,
            scope,
            is_xml,
            stack,
            prefixes,
            captured,
            initial,
            anchors,
            title,
            language,
            defines_entities,
            has_main,
            has_heading,
        }
    }

    /// Reads a whole page, which starts at the offset `origin` of the document's source.
    pub(crate) fn read_whole(&mut self, source: &str, origin: usize) {
        let head = &source[..source.floor_char_boundary(1024)];
        self.is_xml |= head.contains("<?xml") || head.contains(" xmlns=");
        let definitions = definitions(source);
        self.defines_entities = definitions.clone().is_some_and(|it| source[it].contains("<!ENTITY"));
        let start = definitions.map_or(body_start(source), |it| it.end);
        self.read(&source[start..], origin + start);
        self.restart(Style::default());
    }

    /// Reads some more HTML.
    pub(crate) fn read(&mut self, source: &str, origin: usize) {
        let moved = |range: &Range<usize>| origin + range.start..origin + range.end;
        scan(source, self.is_xml, |token| {
            match token {
                Token::Start(tag) => return self.start(tag, moved(&tag.range), &source[tag.range.end..]),
                Token::End(tag) => self.end(tag, moved(&tag.range).end, &source[tag.range.end..]),
                Token::Text(range) => self.text(&source[range.clone()], origin + range.start),
            }
            None
        });
    }

    /// Ends every element, and begins a block.
    #[inline]
    pub(crate) fn restart(&mut self, style: Style) {
        if self.stack.len() > 0 {
            self.close_from(0, "");
        }
        self.stack.outermost.style = style;
        self.builder.begin(style);
    }

    #[inline]
    pub(crate) fn is_hidden(&self) -> bool {
        self.stack.len() > 0 && self.stack.context().is_hidden
    }

    /// The name of the script or the style sheet that has yet to end.
    pub(crate) fn open_script(&self) -> Option<&'static str> {
        let name = &self.stack.innermost()?.name;
        ["script", "style"].into_iter().find(|it| it.as_bytes() == name)
    }

    fn text(&mut self, mut written: &str, mut at: usize) {
        let context = self.stack.context();
        if context.is_captured && self.captured.len() < LONGEST_CAPTURE {
            self.captured.extend(decode(written, self.is_xml).map(|(text, _)| text));
        }
        if !context.is_shown() {
            return;
        }
        // The stop after a note's number goes with it.
        if context.style.aside == Some(Kind::Note)
            && self.builder.block().is_empty()
            && let Some(rest) = written
                .strip_prefix(['.', ')', ':'])
                .filter(|it| it.chars().next().is_none_or(char::is_whitespace))
        {
            (written, at) = (rest, at + 1);
        }
        if !written.trim_start().is_empty() {
            self.has_main |= context.is_main;
            self.has_heading |= context.style.level == 1;
            self.initial.add(written, self.builder);
        }
        for (text, inside) in decode(written, self.is_xml) {
            self.builder.text(&text, &written[inside.clone()], at + inside.start);
        }
    }

    fn role(&self, name: &[u8], tag: &Tag, rest: &str) -> Role {
        let context = self.stack.context();
        match name {
            b"s" if context.is_speech => Role::Block(None),
            b"text" if context.is_foreign => Role::Block(None),
            b"math" if tag.attribute("display") == Some(b"block") => Role::Block(Some(Kind::Code)),
            _ if name.ends_with(b":case") && !tag.is_self_closing && has_next_branch(rest) => Role::Hidden,
            _ => Role::of(name),
        }
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, rest: &str) -> Option<State> {
        self.prefixes.take(tag);
        let name = self.prefixes.name(tag, self.stack.context().is_foreign);
        let role = self.role(name, tag, rest);
        self.imply_ends(name, role);
        let raw = raw_text(name).filter(|_| !self.stack.context().is_foreign);
        // In HTML `<script/>` stays open. But with no end tag anywhere, the page can only be meant as XML.
        if tag.is_self_closing && raw.is_some() && !self.is_xml {
            self.is_xml = memmem::find(rest.as_bytes(), &[b"</", name].concat()).is_none();
        }
        let is_empty = tag.is_self_closing && (raw.is_none() || self.is_xml);
        if role.is_void() {
            self.void(name, tag, role, range);
            self.take_note(name, tag);
        } else {
            if matches!(name, b"td" | b"th") && self.stack.innermost().is_some_and(Element::holds_rows) {
                self.push(b"tr", &Tag::default(), Role::Block(None), range.start, rest);
            }
            let is_inline = !self.push(name, tag, role, range.start, rest);
            self.take_note(name, tag);
            if is_empty && is_inline && self.stack.context().is_shown() {
                self.builder.close(range.end);
            }
            if is_empty {
                self.close_from(self.stack.len() - 1, "");
            }
        }
        raw.filter(|_| !is_empty)
    }

    fn imply_ends(&mut self, name: &[u8], role: Role) {
        let is_html = || matches!(Role::of(name), Role::Block(_)) || is_formatting(name) && name != b"a";
        while self.stack.context().is_foreign && is_html() {
            self.close_from(self.stack.len() - 1, "");
        }
        while let Some(at) = self.stack.ended_by_start(name, role) {
            self.close_from(at, "");
            if matches!(name, b"li" | b"dd" | b"dt")
                && self.stack.innermost().is_none_or(|it| it.name != b"p")
            {
                break;
            }
        }
    }

    fn take_note(&mut self, name: &[u8], tag: &Tag) {
        if matches!(name, b"html" | b"speak") && self.language.is_none() {
            self.language = tag.text("lang").or_else(|| tag.text("xml:lang")).map(Into::into);
        }
        if !self.anchors.is_empty()
            && let Some(id) = tag.attribute("id").or_else(|| tag.attribute("name"))
            && let Some(anchor) = self.anchors.get_mut(id)
        {
            anchor.get_or_insert(Anchor { block: self.builder.next_block(), offset: self.builder.len() });
        }
    }

    fn end(&mut self, tag: &Tag, end: usize, rest: &str) {
        let (name, context) =
            (self.prefixes.name(tag, self.stack.context().is_foreign), self.stack.context());
        let (found, role) = (self.stack.ended_by_end(name), Role::of(name));
        let is_block = found.map_or(matches!(role, Role::Block(_)), |at| self.stack.is_block(at));
        if context.is_shown() && (!is_block || context.style.kind == Kind::Code) {
            self.builder.close(end);
        }
        match found {
            Some(at) => self.close_from(at, rest),
            None if !context.is_hidden && is_block && !context.joins_blocks() => self.begin(context),
            None if context.is_shown() && role == Role::LineBreak => self.builder.line_break(),
            None => self.stack.end_across_block(name),
        }
    }
}
