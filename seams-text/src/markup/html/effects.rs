//! What an element does to the text as it opens and as it closes.

use std::mem;
use std::ops::Range;

use super::ahead::ends_soon;
use super::attributes::{Attributes, Meaning};
use super::context::Context;
use super::elements::{Role, heading_level};
use super::page::Reader;
use super::stack::{Element, Ending, is_special};
use super::tokens::Tag;
use crate::document::{Kind, Raised, Span, Style};

impl Reader<'_> {
    pub(super) fn void(&mut self, name: &[u8], tag: &Tag, role: Role, range: Range<usize>) {
        let (context, attributes) = (self.stack.context(), Attributes::of(tag, false));
        let is_page_mark = attributes.meaning == Some(Meaning::PageMark);
        if !context.is_shown() || attributes.is_hidden && !is_page_mark {
            return;
        }
        match role {
            Role::Space => self.builder.space(),
            Role::LineBreak => self.builder.line_break(),
            Role::Rule => self.begin(context),
            _ if name == b"img" => {
                self.initial.take(&tag.text("alt").unwrap_or_default(), range, self.builder)
            }
            _ => {}
        }
        if is_page_mark {
            self.builder.begin_page(&stated_page(tag).unwrap_or_else(|| numbered_id(tag)));
        } else if role == Role::Rule {
            self.builder.begin_scene();
        }
    }

    /// Opens an element, and says whether it is a block.
    pub(super) fn push(&mut self, name: &[u8], tag: &Tag, mut role: Role, at: usize, rest: &str) -> bool {
        let outer = self.stack.context();
        let attributes = Attributes::of(tag, matches!(role, Role::Block(_)));
        if role == Role::Inline && attributes.meaning == Some(Meaning::Note) && name != b"a" {
            role = Role::Block(None);
        }
        let (is_block, mut inside) =
            (matches!(role, Role::Block(_)), outer.inside(name, role, attributes, self.scope));
        inside.is_grouped |=
            heading_level(name).is_some() && inside.style.kind == Kind::Heading && ends_soon(rest);
        inside.is_linked |= name == b"a" && tag.attribute("href").is_some();
        let mut ending = self.capture(name, tag, attributes.meaning, &mut inside);
        if is_block && !inside.is_hidden {
            self.begin_block(name, attributes.meaning, &mut inside);
        }
        if inside.is_shown() {
            ending = match is_block {
                true => self.begin_in_table(name, tag),
                false => self.inline_ending(name, tag, attributes.meaning),
            };
            if inside.is_masked && !outer.is_masked {
                self.builder.mask();
            }
            if !is_block || inside.style.kind == Kind::Code && !outer.joins_blocks() {
                self.builder.open(at);
            }
        }
        let hides = role == Role::Hidden || attributes.is_hidden || inside.is_captured;
        self.stack.push(Element {
            name: name.to_vec(),
            is_block,
            is_special: is_special(name),
            hides,
            inside,
            ending,
        });
        is_block
    }

    /// Starts to keep apart the text of the page's title, or of the mark of a printed page.
    fn capture(
        &mut self,
        name: &[u8],
        tag: &Tag,
        meaning: Option<Meaning>,
        inside: &mut Context,
    ) -> Option<Ending> {
        let outer = self.stack.context();
        let ending = match meaning {
            _ if outer.is_hidden => return None,
            Some(Meaning::PageMark) => Ending::PageMark,
            _ if name == b"title" && !inside.is_foreign && self.title.is_none() => Ending::Title,
            _ => return None,
        };
        let stated = stated_page(tag).filter(|_| name != b"title");
        (inside.is_hidden, inside.is_captured) = (true, stated.is_none());
        // The last number counts, so the `id` does only where the mark has no text.
        self.captured =
            stated.unwrap_or_else(|| if name == b"title" { String::new() } else { numbered_id(tag) + " " });
        Some(ending)
    }

    fn begin_block(&mut self, name: &[u8], meaning: Option<Meaning>, inside: &mut Context) {
        let outer = self.stack.context();
        self.initial.begin_block();
        if outer.joins_blocks() {
            let style = self.builder.style();
            if style.kind == Kind::Heading && heading_level(name).is_some() {
                self.builder.restyle(Style { level: style.level.min(inside.style.level), ..style });
            }
            return self.builder.line_break();
        }
        self.builder.begin(inside.style);
        match meaning {
            Some(Meaning::Chapter) => self.builder.begin_chapter(),
            Some(Meaning::Title) if name == b"p" && !inside.style.is_quoted => {
                if let Some(level) = self.builder.resume_heading() {
                    inside.style = inside.style.within(Kind::Heading, level);
                    self.builder.restyle(inside.style);
                }
            }
            _ => {}
        }
    }

    fn begin_in_table(&mut self, name: &[u8], tag: &Tag) -> Option<Ending> {
        match name {
            _ if self.stack.context().joins_blocks() => None,
            b"table" => {
                let (tables, block) = self.builder.tables();
                tables.begin(block);
                Some(Ending::Table)
            }
            b"tr" => {
                self.builder.begin_row();
                None
            }
            b"td" | b"th" => {
                let span = |name| tag.text(name).and_then(|it| it.trim().parse().ok()).unwrap_or(1);
                let is_header = name == b"th" || self.stack.is_in_header();
                let (tables, block) = self.builder.tables();
                tables.begin_cell(block, is_header, Span { columns: span("colspan"), rows: span("rowspan") });
                Some(Ending::Cell)
            }
            _ => None,
        }
    }

    fn inline_ending(&mut self, name: &[u8], tag: &Tag, meaning: Option<Meaning>) -> Option<Ending> {
        let (context, spot) = (self.stack.context(), self.builder.spot());
        let link = tag.attribute("href").filter(|_| name == b"a");
        let is_in_heading = context.style.kind == Kind::Heading;
        let raised = match name {
            _ if meaning == Some(Meaning::NoteMark) => Raised::Reference,
            b"sup" if context.is_linked => Raised::LinkedSuperscript,
            b"sup" => Raised::Superscript,
            b"a" if link.is_some() && self.stack.link_superscript() => return None,
            b"a" if is_in_heading && link.is_some_and(|it| it.contains(&b'#')) => {
                return Some(Ending::Permalink(spot));
            }
            b"a" if link?.contains(&b'#') => Raised::Link,
            b"button" if is_in_heading && !self.builder.block().is_empty() => {
                return Some(Ending::Control(spot));
            }
            _ => return None,
        };
        Some(Ending::Raised(spot, raised))
    }

    /// Ends the element at this index, and all inside it. `rest` is the source that follows.
    pub(super) fn close_from(&mut self, at: usize, rest: &str) {
        while self.stack.len() > at
            && let Some(element) = self.stack.pop()
        {
            let context = self.stack.context();
            if element.is_block && !element.inside.is_hidden && !context.joins_blocks() {
                self.begin(context);
            } else if !context.is_masked {
                self.builder.unmask();
            }
            if let Some(ending) = element.ending {
                self.finish(ending, rest);
            }
        }
    }

    fn finish(&mut self, ending: Ending, rest: &str) {
        match ending {
            Ending::Table => self.builder.end_table(),
            Ending::Cell => {
                let (tables, block) = self.builder.tables();
                tables.end_cell(block);
            }
            Ending::Title => self.title = Some(mem::take(&mut self.captured)),
            Ending::PageMark => self.builder.begin_page(&self.captured),
            Ending::Raised(spot, raised) => self.builder.settle(spot, raised, rest),
            Ending::Permalink(spot) if self.builder.since(spot).is_some_and(|(_, it)| is_permalink(it)) => {
                self.builder.rewrite(spot, "");
            }
            Ending::Permalink(spot) => self.builder.settle(spot, Raised::Link, rest),
            Ending::Control(spot) => self.builder.rewrite(spot, ""),
        }
    }

    pub(super) fn begin(&mut self, context: Context) {
        if context.joins_blocks() { self.builder.line_break() } else { self.builder.begin(context.style) }
    }
}

/// Such as `¶`, `#` and `🔗`.
fn is_permalink(text: &str) -> bool {
    text.len() <= 8 && !text.contains(char::is_alphanumeric)
}

fn stated_page(tag: &Tag) -> Option<String> {
    let stated = tag.text("title").or_else(|| tag.text("aria-label"));
    stated.filter(|it| it.contains(char::is_alphanumeric)).map(Into::into)
}

fn numbered_id(tag: &Tag) -> String {
    let id = tag.text("id").unwrap_or_default();
    id[id.trim_end_matches(|it: char| it.is_ascii_digit()).len()..].to_owned()
}
