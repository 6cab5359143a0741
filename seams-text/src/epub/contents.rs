//! Reads a book's table of contents: EPUB 3's navigation document, or EPUB 2's NCX.

use super::archive::resolve;
use crate::document::MOST_SECTIONS;
use crate::markup::html::{Tag, Token, decode, scan};

/// Deeper entries stand side by side, since each row repeats the titles above it.
const DEEPEST: usize = 16;

/// An entry, and where it leads.
#[derive(Default)]
pub(super) struct Link {
    pub(super) title: String,
    pub(super) depth: u8,
    /// Empty for one that only groups those under it.
    pub(super) part: String,
    pub(super) fragment: String,
}

#[derive(Default)]
struct Walk {
    links: Vec<Link>,
    /// Lists of pages and landmarks look the same, and are no part of it.
    is_in_contents: bool,
    depth: usize,
    is_in_title: bool,
    is_in_ruby_text: bool,
}

/// The entries in `xml`, which is the file `name`.
pub(super) fn read(xml: &str, name: &str) -> Vec<Link> {
    let mut walk = Walk::default();
    scan(xml, true, |token| {
        match token {
            Token::Start(tag) => walk.start(tag, name),
            Token::End(tag) => walk.end(tag.local_name()),
            Token::Text(range) => {
                if let Some(link) =
                    walk.links.last_mut().filter(|_| walk.is_in_title && !walk.is_in_ruby_text)
                {
                    link.title.extend(decode(&xml[range], true).map(|(text, _)| text));
                }
            }
        }
        None
    });
    // A group starts where its first member does.
    for at in (1..walk.links.len()).rev() {
        let [group, member] = &mut walk.links[at - 1..=at] else { continue };
        if group.part.is_empty() && group.depth < member.depth {
            (group.part, group.fragment) = (member.part.clone(), member.fragment.clone());
        }
    }
    walk.links.retain(|link| !link.title.trim().is_empty());
    walk.links
}

impl Walk {
    fn start(&mut self, tag: &Tag, name: &str) {
        match tag.local_name() {
            b"navmap" => self.is_in_contents = true,
            b"nav" => {
                let kind = tag.text("epub:type").or_else(|| tag.text("role"));
                self.is_in_contents = self.links.is_empty() && kind.is_none_or(|kind| kind.contains("toc"));
            }
            _ if !self.is_in_contents => {}
            b"li" | b"navpoint" if self.links.len() < MOST_SECTIONS => {
                (self.depth, self.is_in_title) = (self.depth + 1, true);
                self.links.push(Link { depth: self.depth.min(DEEPEST) as u8, ..Link::default() });
            }
            b"a" | b"content" => {
                let target = tag.text("href").or_else(|| tag.text("src"));
                if let Some((link, target)) =
                    self.links.last_mut().filter(|it| it.part.is_empty()).zip(target)
                {
                    (link.part, link.fragment) = resolve(name, &target);
                }
            }
            b"rt" | b"rp" => self.is_in_ruby_text = !tag.is_self_closing,
            _ => {}
        }
    }

    fn end(&mut self, name: &[u8]) {
        match name {
            b"nav" | b"navmap" => (self.is_in_contents, self.is_in_title) = (false, false),
            b"li" | b"navpoint" => (self.depth, self.is_in_title) = (self.depth.saturating_sub(1), false),
            b"a" | b"navlabel" => self.is_in_title = false,
            b"rt" | b"rp" => self.is_in_ruby_text = false,
            _ => {}
        }
    }
}
