//! The open elements, and the standard's rules for which of them a tag ends.
//!
//! Formatting elements are not opened again after a block that has ended them, so what one hides may show.

use std::collections::VecDeque;

use super::context::Context;
use super::elements::{Role, heading_level, is_formatting};
use crate::document::{Raised, Spot};

/// No more elements than this are remembered, so that no tag takes long to match.
const DEEPEST: usize = 128;

pub(super) struct Element {
    pub(super) name: Vec<u8>,
    pub(super) is_block: bool,
    pub(super) is_special: bool,
    /// Whether it hides its text, whatever is around it.
    pub(super) hides: bool,
    pub(super) inside: Context,
    pub(super) ending: Option<Ending>,
}

/// What is to be done at the end of an element.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Table,
    Cell,
    Title,
    PageMark,
    Raised(Spot, Raised),
    /// It is a link to its own heading if it has no words, and a control whatever it has.
    Permalink(Spot),
    Control(Spot),
}

impl Element {
    fn is(&self, names: &[&[u8]]) -> bool {
        names.contains(&&self.name[..])
    }

    pub(super) fn holds_rows(&self) -> bool {
        self.is(&[b"table", b"thead", b"tbody", b"tfoot"])
    }

    fn bounds_scope(&self) -> bool {
        self.is_special && bounds_scope(&self.name)
    }
}

fn bounds_scope(name: &[u8]) -> bool {
    matches!(name, b"table" | b"td" | b"th" | b"caption" | b"template" | b"object" | b"marquee")
}

/// Whether no end tag of an inline element reaches past it.
pub(super) fn is_special(name: &[u8]) -> bool {
    let is_block = matches!(Role::of(name), Role::Block(_));
    is_block && !matches!(name, b"legend" | b"option" | b"optgroup")
        || bounds_scope(name)
        || name == b"button"
}

#[derive(Default)]
pub(super) struct Stack {
    open: VecDeque<Element>,
    /// What holds outside them all.
    pub(super) outermost: Context,
}

impl Stack {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub(super) fn context(&self) -> Context {
        self.open.back().map_or(self.outermost, |element| element.inside)
    }

    pub(super) fn innermost(&self) -> Option<&Element> {
        self.open.back()
    }

    pub(super) fn is_block(&self, at: usize) -> bool {
        self.open[at].is_block
    }

    /// Whether a cell that starts here is in a `<thead>`.
    pub(super) fn is_in_header(&self) -> bool {
        self.open.iter().rev().take(2).any(|it| it.name == b"thead")
    }

    /// Tells a superscript that a link starts in it, if one is open.
    pub(super) fn link_superscript(&mut self) -> bool {
        let mut endings = self.open.iter_mut().rev().take(3).filter_map(|it| it.ending.as_mut());
        let Some(Ending::Raised(_, raised)) = endings.next() else { return false };
        if *raised == Raised::Superscript {
            *raised = Raised::LinkedSuperscript;
        }
        true
    }

    /// Inline elements are forgotten first, since pages leave any number of them open.
    pub(super) fn push(&mut self, element: Element) {
        if self.open.len() == DEEPEST {
            let is_idle = |it: &Element| !it.is_block && !it.hides;
            self.open.remove(self.open.iter().take(DEEPEST / 2).position(is_idle).unwrap_or(0));
        }
        self.open.push_back(element);
    }

    pub(super) fn pop(&mut self) -> Option<Element> {
        self.open.pop_back()
    }

    /// The innermost element that is `wanted`, unless a `bound` is inside it.
    fn find(&self, wanted: impl Fn(&Element) -> bool, bound: impl Fn(&Element) -> bool) -> Option<usize> {
        self.open.iter().rposition(|it| wanted(it) || bound(it)).filter(|&at| wanted(&self.open[at]))
    }

    /// The index of an element that the start of `name` ends, with all inside it. There may be another after that.
    pub(super) fn ended_by_start(&self, name: &[u8], role: Role) -> Option<usize> {
        let last = self.open.len().checked_sub(1)?;
        let innermost_if = |names: &[&[u8]]| self.open[last].is(names).then_some(last);
        let is_table = |it: &Element| it.is(&[b"table", b"template"]);
        let inside = |holds: fn(&Element) -> bool| {
            let around = self.find(holds, is_table)?;
            (around < last).then_some(around + 1)
        };
        let bounds_item = |it: &Element| it.is_special && !it.is(&[b"address", b"div", b"p"]);
        let own = match name {
            b"li" => self.find(|it| it.name == name, bounds_item),
            b"dd" | b"dt" => self.find(|it| it.is(&[b"dd", b"dt"]), bounds_item),
            b"td" | b"th" => return inside(|it| it.name == b"tr" || it.holds_rows()),
            b"tr" => return inside(Element::holds_rows),
            b"tbody" | b"thead" | b"tfoot" | b"caption" => return inside(|it| it.name == b"table"),
            b"table" => self.find(|it| it.name == name, Element::bounds_scope),
            b"option" | b"optgroup" => return innermost_if(&[b"option", name]),
            b"rt" | b"rp" | b"rb" | b"rtc" => return innermost_if(&[b"rt", b"rp", b"rb"]),
            b"button" => return self.find(|it| it.name == name, Element::bounds_scope),
            b"a" => return self.find(|it| it.name == name, |it| it.is_special),
            b"select" | b"textarea" | b"legend" | b"s" | b"text" | b"math" => return None,
            _ if !matches!(role, Role::Block(_) | Role::Rule) => return None,
            _ => None,
        };
        let paragraph = || self.find(|it| it.name == b"p", |it| it.bounds_scope() || it.name == b"button");
        let heading = || heading_level(name).and(heading_level(&self.open[last].name)).map(|_| last);
        own.or_else(paragraph).or_else(heading)
    }

    /// The index of the element that the end tag `name` ends, with all inside it.
    pub(super) fn ended_by_end(&self, name: &[u8]) -> Option<usize> {
        let is_named = |it: &Element| it.name == name;
        match name {
            b"template" => self.find(is_named, |_| false),
            b"table" | b"tbody" | b"thead" | b"tfoot" | b"tr" | b"td" | b"th" | b"caption" => {
                self.find(is_named, |it| it.is(&[b"table", b"template"]))
            }
            b"li" => self.find(is_named, |it| it.bounds_scope() || it.is(&[b"ul", b"ol"])),
            b"p" => self.find(is_named, |it| it.bounds_scope() || it.name == b"button"),
            [b'h', b'1'..=b'6'] => self.find(|it| heading_level(&it.name).is_some(), Element::bounds_scope),
            // What follows these is in the body still.
            b"body" | b"html" => None,
            b"button" | b"object" | b"marquee" => self.find(is_named, Element::bounds_scope),
            _ if Role::of(name) == Role::Inline || is_formatting(name) => {
                self.find(is_named, |it| it.is_special)
            }
            _ => self.find(is_named, Element::bounds_scope),
        }
    }

    /// Ends a formatting element that has a block open inside it, and leaves the block open.
    pub(super) fn end_across_block(&mut self, name: &[u8]) {
        let found = self.find(|it| it.name == name, Element::bounds_scope);
        let Some(at) = found.filter(|_| is_formatting(name)) else { return };
        self.open.remove(at);
        let mut outer = at.checked_sub(1).map_or(self.outermost, |it| self.open[it].inside);
        for Element { inside, hides, .. } in self.open.range_mut(at..) {
            inside.is_hidden = outer.is_hidden || *hides;
            inside.is_linked &= name != b"a";
            outer = *inside;
        }
    }
}
