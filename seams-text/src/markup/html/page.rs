//! Gives the text of a page that shows to a builder, with what the elements around it say of it.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use html5gum::State;
use memchr::memmem;

use super::attributes::{Attributes, Meaning};
use super::context::{Context, Scope};
use super::elements::{Role, heading_level, is_formatting, raw_text};
use super::stack::{Element, Ending, Stack};
use super::tokens::{Tag, Token, decode, scan};
use crate::document::{Builder, Kind, Raised, Span, Style};
use crate::lines::body_start;

const LONGEST_CAPTURE: usize = 1000;
const LONGEST_HEADING: usize = 8 << 10;
const MOST_PREFIXES: usize = 16;
/// Of XHTML, SVG, MathML and SSML. Word's `<o:p>` is in none of them, and so is no paragraph.
const NAMESPACES: [&[u8]; 4] = [b"/1999/xhtml", b"/2000/svg", b"/Math/MathML", b"/10/synthesis"];

/// Where an `id` is: the index of its block, and its offset in the plain text.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "epub"), expect(dead_code))]
pub(crate) struct Anchor {
    pub(crate) block: usize,
    pub(crate) offset: usize,
}

/// A letter that is a picture, until the text after it shows whether it belongs there.
struct Initial {
    letter: String,
    range: Range<usize>,
    /// Whether a block has started since.
    is_apart: bool,
}

pub(crate) struct Reader<'b> {
    pub(crate) builder: &'b mut Builder,
    scope: Scope,
    is_xml: bool,
    stack: Stack,
    /// The prefixes that stand for [`NAMESPACES`].
    prefixes: Vec<Vec<u8>>,
    /// The text of the title or the page's number in progress.
    captured: String,
    initial: Option<Initial>,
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
        let words = written.trim_start();
        if !words.is_empty() {
            self.has_main |= context.is_main;
            self.has_heading |= context.style.level == 1;
            self.add_initial(if self.initial.as_ref().is_some_and(|it| it.is_apart) {
                words
            } else {
                written
            });
        }
        for (text, inside) in decode(written, self.is_xml) {
            self.builder.text(&text, &written[inside.clone()], at + inside.start);
        }
    }

    /// Adds a picture's letter, if the text that comes `after` it goes on from it. Some books have the letter in
    /// the text too, for where the picture is not shown.
    pub(crate) fn add_initial(&mut self, after: &str) {
        let Some(Initial { letter, range, is_apart }) = self.initial.take() else { return };
        let is_capitalised =
            after.starts_with(char::is_uppercase) && after.chars().nth(1).is_some_and(char::is_lowercase);
        let goes_on =
            after.starts_with(char::is_alphabetic) && !is_capitalised && !after.starts_with(&letter);
        if goes_on || !is_apart && after.starts_with([' ', '\'', '’', ',']) {
            self.builder.stand_in(&letter, range);
        }
    }

    /// The tag's name, less a prefix that leaves it one of HTML's.
    fn name<'t>(&self, tag: &'t Tag) -> &'t [u8] {
        let Some(colon) = tag.name.iter().position(|&byte| byte == b':') else { return &tag.name };
        let (prefix, local) = (&tag.name[..colon], &tag.name[colon + 1..]);
        let is_known = matches!(local, b"math" | b"svg") || self.stack.context().is_foreign;
        if is_known || self.prefixes.iter().any(|it| it == prefix) { local } else { &tag.name }
    }

    fn role(&self, name: &[u8], tag: &Tag, rest: &str) -> Role {
        let context = self.stack.context();
        match name {
            b"s" if context.is_speech => Role::Block(None),
            b"text" if context.is_foreign => Role::Block(None),
            b"math" if tag.attribute("display") == Some(b"block") => Role::Block(Some(Kind::Code)),
            _ if name.ends_with(b":case") && has_default(rest) => Role::Hidden,
            _ => Role::of(name),
        }
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, rest: &str) -> Option<State> {
        self.take_prefixes(tag);
        let name = self.name(tag);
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

    fn void(&mut self, name: &[u8], tag: &Tag, role: Role, range: Range<usize>) {
        let (context, attributes) = (self.stack.context(), Attributes::of(tag, false));
        let is_page_mark = attributes.meaning == Some(Meaning::PageMark);
        if !context.is_shown() || attributes.is_hidden && !is_page_mark {
            return;
        }
        match role {
            Role::Space => self.builder.space(),
            Role::LineBreak => self.builder.line_break(),
            Role::Rule => self.begin(context),
            _ if name == b"img" => self.picture(tag, range),
            _ => {}
        }
        if is_page_mark {
            self.builder.begin_page(&stated_page(tag).unwrap_or_else(|| numbered_id(tag)));
        } else if role == Role::Rule {
            self.builder.begin_scene();
        }
    }

    /// A picture of a letter is that letter: a drop capital, or a character that no font has.
    fn picture(&mut self, tag: &Tag, range: Range<usize>) {
        let Some(letter) = tag.text("alt").filter(|alt| is_initial(alt)) else { return };
        self.initial = None;
        if self.builder.block().is_empty() {
            self.initial = Some(Initial { letter: letter.into(), range, is_apart: false });
        } else {
            self.builder.stand_in(&letter, range);
        }
    }

    fn take_prefixes(&mut self, tag: &Tag) {
        for (name, value) in tag.attributes() {
            if let Some(prefix) = name.strip_prefix(b"xmlns:")
                && NAMESPACES.iter().any(|it| value.ends_with(it))
                && self.prefixes.len() < MOST_PREFIXES
                && !self.prefixes.iter().any(|it| it == prefix)
            {
                self.prefixes.push(prefix.to_vec());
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

    /// Opens an element, and says whether it is a block.
    fn push(&mut self, name: &[u8], tag: &Tag, mut role: Role, at: usize, rest: &str) -> bool {
        let outer = self.stack.context();
        let mut attributes = Attributes::of(tag, matches!(role, Role::Block(_)));
        attributes.is_hidden |= name == b"dialog" && tag.attribute("open").is_none();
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
        self.stack.push(Element { name: name.to_vec(), is_block, hides, inside, ending });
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
        self.initial.iter_mut().for_each(|initial| initial.is_apart = true);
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
            b"a" if is_in_heading && link.is_some() => return Some(Ending::Permalink(spot)),
            b"a" if link?.contains(&b'#') => Raised::Link,
            b"button" if is_in_heading && !self.builder.block().is_empty() => {
                return Some(Ending::Control(spot));
            }
            _ => return None,
        };
        Some(Ending::Raised(spot, raised))
    }

    fn end(&mut self, tag: &Tag, end: usize, rest: &str) {
        let (name, context) = (self.name(tag), self.stack.context());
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

    /// Ends the element at this index, and all inside it. `rest` is the source that follows.
    fn close_from(&mut self, at: usize, rest: &str) {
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

    fn begin(&mut self, context: Context) {
        if context.joins_blocks() { self.builder.line_break() } else { self.builder.begin(context.style) }
    }
}

/// Whether a picture's description is one letter, with any quote mark before it.
pub(crate) fn is_initial(description: &str) -> bool {
    let mut chars = description.chars().rev();
    chars.next().is_some_and(|last| last.is_alphabetic() && !last.is_lowercase())
        && description.len() <= 8
        && chars.all(|it| !it.is_alphanumeric() && !it.is_whitespace())
}

/// Whether the heading that this is the rest of has an end tag.
fn ends_soon(rest: &str) -> bool {
    let near = &rest.as_bytes()[..rest.len().min(LONGEST_HEADING)];
    let next = memchr::memchr_iter(b'<', near).find_map(|at| match near[at + 1..] {
        [b'/', b'h' | b'H', b'1'..=b'6', ..] => Some(true),
        [b'h' | b'H', b'1'..=b'6', ..] => Some(false),
        _ => None,
    });
    next == Some(true)
}

/// Such as `¶`, `#` and `🔗`.
fn is_permalink(text: &str) -> bool {
    text.len() <= 8 && !text.contains(char::is_alphanumeric)
}

/// Whether the `epub:switch` that this is the rest of has a default, which is then its only branch to be read.
fn has_default(rest: &str) -> bool {
    let next_case = memmem::find_iter(rest.as_bytes(), ":case").nth(1).unwrap_or(rest.len());
    let near = &rest.as_bytes()[..next_case];
    let own = memmem::find(near, b":switch").map_or(near, |end| &near[..end]);
    // With another case to come, this is not the last resort either.
    memmem::find(own, b":default").is_some() || own.len() == next_case && next_case < rest.len()
}

fn stated_page(tag: &Tag) -> Option<String> {
    let stated = tag.text("title").or_else(|| tag.text("aria-label"));
    stated.filter(|it| it.contains(char::is_alphanumeric)).map(Into::into)
}

fn numbered_id(tag: &Tag) -> String {
    let id = tag.text("id").unwrap_or_default();
    id[id.trim_end_matches(|it: char| it.is_ascii_digit()).len()..].to_owned()
}
