//! What holds inside an element: whether its text is read, and as what.

use super::attributes::{Attributes, Meaning};
use super::elements::{Role, heading_level};
use crate::document::{Claim, Kind, Style};

/// How much of a page is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// Its `<main>`, with any article or notes that stand outside that.
    Main,
    /// That and any `<h1>`, for a page whose `<main>` has none.
    Titled,
    /// All but the site's navigation, header, footer and side bars.
    Unframed,
    Whole,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Context {
    pub(super) style: Style,
    pub(super) is_hidden: bool,
    /// Whether it is part of the site around the page, or just not in the page's main content.
    pub(super) is_frame: bool,
    pub(super) is_outside: bool,
    pub(super) is_main: bool,
    /// Whether a header or a footer here is a section's, and not the site's.
    pub(super) is_section: bool,
    pub(super) is_masked: bool,
    pub(super) is_speech: bool,
    /// Whether it is SVG or MathML.
    pub(super) is_foreign: bool,
    pub(super) is_linked: bool,
    /// Whether its blocks are the lines of one heading.
    pub(super) is_grouped: bool,
    /// Whether its text is the page's title or a page's number.
    pub(super) is_captured: bool,
}

impl Context {
    #[inline]
    pub(super) fn is_shown(self) -> bool {
        !(self.is_hidden || self.is_frame || self.is_outside)
    }

    /// Whether a block that starts here is only a new line.
    pub(super) fn joins_blocks(self) -> bool {
        self.is_grouped || self.style.kind == Kind::Code
    }

    /// What holds inside an element that starts here.
    pub(super) fn inside(self, name: &[u8], role: Role, attributes: Attributes, scope: Scope) -> Self {
        let mut inside = self;
        inside.is_hidden |= role == Role::Hidden || attributes.is_hidden;
        inside.is_speech |= name == b"speak";
        inside.is_foreign = matches!(name, b"svg" | b"math") || self.is_foreign && name != b"foreignobject";
        // Code that holds paragraphs has lost its end tag.
        inside.is_masked = role == Role::Opaque || self.is_masked && !matches!(role, Role::Block(_));
        if let Role::Block(kind) = role {
            inside.style = self.style_inside(name, kind, attributes);
            inside.is_grouped |= name == b"hgroup";
        }
        if scope != Scope::Whole {
            inside.place_in_site(name, attributes.meaning, scope);
        }
        inside
    }

    fn style_inside(self, name: &[u8], kind: Option<Kind>, attributes: Attributes) -> Style {
        let mut style = match kind {
            // Until its heading comes, a group is of the lowest level.
            Some(Kind::Heading) => self.style.within(Kind::Heading, heading_level(name).unwrap_or(6)),
            Some(kind) if !self.is_grouped => self.style.within(kind, 0),
            // A heading that holds paragraphs has lost its end tag.
            None if self.style.kind == Kind::Heading && !self.is_grouped => self.style.within(Kind::Prose, 0),
            _ => self.style,
        };
        style.is_quoted |= name == b"blockquote";
        style.claim = match attributes.claim {
            Some(Claim::Outside) => style.claim.or(attributes.claim),
            claim => claim.or(style.claim),
        };
        match attributes.meaning {
            Some(Meaning::Note) => style.aside(Kind::Note),
            Some(Meaning::Epigraph) => style.aside(Kind::Epigraph),
            Some(Meaning::Notes) => Style { aside: Some(Kind::Note), ..style },
            _ => style,
        }
    }

    fn place_in_site(&mut self, name: &[u8], meaning: Option<Meaning>, scope: Scope) {
        match (meaning, name) {
            // A header that has lost its end tag holds the rest of the page.
            (Some(Meaning::Main), _) | (_, b"main") => {
                (self.is_frame, self.is_outside, self.is_main) = (false, false, true);
            }
            (Some(Meaning::Frame), _) | (_, b"nav" | b"search") => self.is_frame = true,
            (Some(Meaning::Note | Meaning::Notes | Meaning::Content), _) | (_, b"article") => {
                self.is_outside = false
            }
            (_, b"h1") if scope == Scope::Titled => self.is_outside = false,
            (None, b"header" | b"footer" | b"aside") => self.is_frame |= !self.is_section && !self.is_main,
            _ => {}
        }
        self.is_section |= matches!(name, b"article" | b"section" | b"blockquote" | b"figure");
    }
}
