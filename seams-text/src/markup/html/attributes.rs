//! What an element's attributes say of it: that it is hidden, or what it is to a book or a site.

use super::tokens::Tag;
use crate::document::Claim;

/// What an element is, by its `epub:type`, its `role` or a class that tools agree on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Chapter,
    /// A line of the heading before it.
    Title,
    Epigraph,
    Note,
    /// A list of notes, which may have a heading of its own.
    Notes,
    NoteMark,
    PageMark,
    Main,
    /// A site's navigation, header, footer or side bar.
    Frame,
    /// Content, though it is an element that frames often are.
    Content,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub(super) is_hidden: bool,
    pub(super) meaning: Option<Meaning>,
    pub(super) claim: Option<Claim>,
}

impl Attributes {
    pub(super) fn of(tag: &Tag, is_block: bool) -> Self {
        let mut found = Self::default();
        for (name, value) in tag.attributes() {
            let words = value.split(u8::is_ascii_whitespace);
            match name {
                b"hidden" => found.is_hidden |= !value.eq_ignore_ascii_case(b"until-found"),
                b"style" => found.is_hidden |= is_not_displayed(value),
                b"role" => words.for_each(|role| found.take_role(role)),
                b"class" => words.for_each(|class| found.take_class(class, &tag.name, is_block)),
                // Pandoc puts a paper's title and abstract there.
                b"id" if value == b"title-block-header" => found.mean(Meaning::Content),
                // A book may give EPUB's namespace any prefix.
                _ if name.ends_with(b":type") => words.for_each(|term| found.take_term(term)),
                _ => {}
            }
        }
        match &tag.name[..] {
            b"dialog" => found.is_hidden |= tag.attribute("open").is_none(),
            // A script shows these once the page is ready.
            b"html" | b"body" => found.is_hidden = false,
            _ => {}
        }
        found
    }

    fn mean(&mut self, meaning: Meaning) {
        self.meaning.get_or_insert(meaning);
    }

    fn take_term(&mut self, term: &[u8]) {
        match term {
            b"chapter" => self.mean(Meaning::Chapter),
            b"title" | b"subtitle" => self.mean(Meaning::Title),
            b"epigraph" => self.mean(Meaning::Epigraph),
            b"footnote" | b"endnote" | b"rearnote" | b"note" | b"annotation" => {
                self.meaning = Some(Meaning::Note)
            }
            b"footnotes" | b"endnotes" | b"rearnotes" => self.mean(Meaning::Notes),
            b"noteref" => self.mean(Meaning::NoteMark),
            b"pagebreak" => self.mean(Meaning::PageMark),
            b"backlink" | b"page-list" | b"pagelist" | b"landmarks" => self.is_hidden = true,
            _ => {
                self.claim =
                    self.claim.filter(|&it| it != Claim::Outside).or(Claim::of_term(term)).or(self.claim)
            }
        }
    }

    fn take_role(&mut self, role: &[u8]) {
        match role {
            b"main" => self.mean(Meaning::Main),
            b"navigation" | b"banner" | b"contentinfo" | b"complementary" | b"search" | b"menu"
            | b"menubar" => {
                self.mean(Meaning::Frame);
            }
            b"note" | b"doc-tip" | b"doc-notice" | b"doc-example" => self.mean(Meaning::Content),
            _ => role.strip_prefix(b"doc-").into_iter().for_each(|term| self.take_term(term)),
        }
    }

    fn take_class(&mut self, class: &[u8], name: &[u8], is_block: bool) {
        match class {
            b"pagenum" | b"pageno" | b"x-ebookmaker-pageno" => self.mean(Meaning::PageMark),
            b"noteref" | b"footnote-ref" | b"footnote-reference" | b"fnanchor" => {
                self.mean(Meaning::NoteMark)
            }
            b"reference" if name == b"sup" => self.mean(Meaning::NoteMark),
            b"footnote" | b"endnote" | b"footnote-definition" if is_block => self.mean(Meaning::Note),
            b"footnotes" | b"endnotes" if is_block => self.mean(Meaning::Notes),
            b"epigraph" if is_block => self.mean(Meaning::Epigraph),
            // Links to a heading and back from a note, and the second copy that KaTeX makes of a formula.
            b"headerlink"
            | b"mw-editsection"
            | b"footnote-back"
            | b"footnote-backref"
            | b"mw-cite-backlink"
            | b"data-footnote-backref"
            | b"katex-html" => self.is_hidden = true,
            _ => {}
        }
    }
}

/// Of two rules for one property, the later holds.
fn is_not_displayed(style: &[u8]) -> bool {
    let has = |property: &[u8], wanted: &[u8]| {
        let value = style.rsplit(|&byte| byte == b';').find_map(|rule| {
            let mut parts = rule.split(|&byte| matches!(byte, b':' | b'!')).map(<[u8]>::trim_ascii);
            parts.next().filter(|it| it.eq_ignore_ascii_case(property)).and(parts.next())
        });
        value.is_some_and(|value| value.eq_ignore_ascii_case(wanted))
    };
    has(b"display", b"none") || has(b"visibility", b"hidden")
}
