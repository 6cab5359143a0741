//! Reads a book's contents, landmarks and list of pages: EPUB 3's navigation document, or EPUB 2's NCX.

use crate::archive::resolve;
use crate::document::MOST_SECTIONS;
use crate::xml::{self, Element, Node};

/// Deeper entries stand side by side, since each row repeats the titles above it.
const DEEPEST: usize = 16;

/// An entry, and where it leads.
#[derive(Default)]
pub(super) struct Link {
    pub(super) title: String,
    pub(super) depth: u8,
    /// What a landmark is, in the terms of `epub:type`.
    pub(super) kind: String,
    /// Empty for one that only groups those under it.
    pub(super) part: String,
    pub(super) fragment: String,
}

#[derive(Default)]
pub(super) struct Navigation {
    pub(super) contents: Vec<Link>,
    pub(super) landmarks: Vec<Link>,
    pub(super) pages: Vec<Link>,
}

/// The kinds of list, which all look the same.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Contents,
    Landmarks,
    Pages,
    /// It stands for the contents only if no list says that it is that.
    Untyped,
}

#[derive(Default)]
struct Walk {
    lists: [Vec<Link>; 4],
    list: Option<List>,
    depth: usize,
    is_in_title: bool,
    is_in_ruby_text: bool,
}

impl Navigation {
    /// Takes the lists that it lacks from `xml`, which is the file `name`.
    pub(super) fn fill(&mut self, xml: &str, name: &str) {
        let mut walk = Walk::default();
        for node in xml::nodes(xml).map_while(Result::ok) {
            match node {
                Node::Start(element) => walk.start(&element, name),
                Node::End(name) => walk.end(name),
                Node::Text(text, _) => walk.text(&text),
            }
        }
        let [contents, landmarks, pages, untyped] = walk.lists;
        let contents = grouped(if contents.is_empty() { untyped } else { contents });
        for (own, found) in
            [(&mut self.contents, contents), (&mut self.landmarks, landmarks), (&mut self.pages, pages)]
        {
            if own.is_empty() {
                *own = found;
            }
        }
    }
}

/// Starts each group where its first member does.
fn grouped(mut links: Vec<Link>) -> Vec<Link> {
    for at in (1..links.len()).rev() {
        let [group, member] = &mut links[at - 1..=at] else { continue };
        if group.part.is_empty() && group.depth < member.depth {
            (group.part, group.fragment) = (member.part.clone(), member.fragment.clone());
        }
    }
    links.retain(|link| !link.title.trim().is_empty());
    links
}

impl Walk {
    fn link(&mut self) -> Option<&mut Link> {
        self.lists[self.list? as usize].last_mut()
    }

    fn begin(&mut self, list: Option<List>) {
        (self.list, self.depth) = (list.filter(|&it| self.lists[it as usize].is_empty()), 0);
    }

    fn start(&mut self, element: &Element<'_>, name: &str) {
        match &*element.name().to_ascii_lowercase() {
            "navmap" => self.begin(Some(List::Contents)),
            "pagelist" => self.begin(Some(List::Pages)),
            "nav" => self.begin(list_of(element)),
            "li" | "navpoint" | "pagetarget" => {
                let Some(links) = self.list.map(|it| &mut self.lists[it as usize]) else { return };
                (self.depth, self.is_in_title) = (self.depth + 1, true);
                if links.len() <= MOST_SECTIONS {
                    links.push(Link { depth: self.depth.min(DEEPEST) as u8, ..Link::default() });
                }
            }
            "a" | "content" => {
                let target = element.attribute("href").or_else(|| element.attribute("src"));
                if let Some((link, target)) = self.link().filter(|it| it.part.is_empty()).zip(target) {
                    (link.part, link.fragment) = resolve(name, &target);
                    link.kind = element.attribute("type").unwrap_or_default();
                }
            }
            "br" | "p" | "div" => self.text(" "),
            "img" => self.text(&element.attribute("alt").unwrap_or_default()),
            "rt" | "rp" => self.is_in_ruby_text = true,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        let is_read = self.is_in_title && !self.is_in_ruby_text;
        if let Some(link) = self.link().filter(|_| is_read) {
            link.title.push_str(text);
        }
    }

    fn end(&mut self, name: &str) {
        match &*name.to_ascii_lowercase() {
            "nav" | "navmap" | "pagelist" => (self.list, self.is_in_title) = (None, false),
            "li" | "navpoint" | "pagetarget" => {
                (self.depth, self.is_in_title) = (self.depth.saturating_sub(1), false)
            }
            "a" | "navlabel" => self.is_in_title = false,
            "rt" | "rp" | "ruby" => self.is_in_ruby_text = false,
            _ => {}
        }
    }
}

fn list_of(nav: &Element<'_>) -> Option<List> {
    let role = || nav.attribute("role").filter(|it| it.starts_with("doc-"));
    let Some(terms) = nav.attribute("type").or_else(role) else { return Some(List::Untyped) };
    terms.split_ascii_whitespace().find_map(|term| match term.trim_start_matches("doc-") {
        "toc" => Some(List::Contents),
        "landmarks" => Some(List::Landmarks),
        "page-list" | "pagelist" => Some(List::Pages),
        _ => None,
    })
}
