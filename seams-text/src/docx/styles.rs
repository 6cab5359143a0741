//! What a Word document's styles, and the properties of its paragraphs and runs, say of their text.

use std::collections::HashMap;
use std::iter;

use crate::xml::{self, Element, Node};

/// How far a chain of styles that are based on others is followed.
const LONGEST_CHAIN: usize = 16;

/// Each is `None` where it is left to the style.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    /// The level in the outline, from 1. Body text has 10.
    pub(super) level: Option<u8>,
    pub(super) is_listed: Option<bool>,
    pub(super) is_hidden: Option<bool>,
    pub(super) is_raised: Option<bool>,
    pub(super) purpose: Option<Purpose>,
}

/// What a style is for, by its name. Word writes the names of its own in English, whatever language it shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The document's own title. Those that are based on it, for its author and its date, are none.
    Title,
    Code,
    Epigraph,
    Contents,
    NoteMark,
}

impl Properties {
    /// Takes what an element among a paragraph's or a run's properties says.
    pub(super) fn take(&mut self, element: &Element<'_>) {
        let value = || element.attribute("val").unwrap_or_default();
        match element.name() {
            "outlineLvl" => self.level = value().parse::<u8>().ok().map(|it| it.min(9) + 1),
            "numId" => self.is_listed = Some(value() != "0"),
            "vanish" => self.is_hidden = Some(is_on(element)),
            "vertAlign" => self.is_raised = Some(value() == "superscript"),
            _ => {}
        }
    }

    fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase().replace(' ', "");
        let numbered =
            |prefix| name.strip_prefix(prefix)?.parse::<u8>().ok().filter(|it| (1..=9).contains(it));
        let purpose = match name.as_str() {
            "sourcecode" | "verbatimchar" | "htmlpreformatted" | "htmlcode" | "code" => Some(Purpose::Code),
            "title" => Some(Purpose::Title),
            "epigraph" => Some(Purpose::Epigraph),
            "footnotereference" | "endnotereference" => Some(Purpose::NoteMark),
            "tocheading" => Some(Purpose::Contents),
            _ => numbered("toc").map(|_| Purpose::Contents),
        };
        let is_listed = (name.starts_with("listbullet") || name.starts_with("listnumber")).then_some(true);
        Self { level: numbered("heading"), is_listed, purpose, ..Self::default() }
    }

    pub(super) fn or(self, base: Self) -> Self {
        Self {
            level: self.level.or(base.level),
            is_listed: self.is_listed.or(base.is_listed),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_raised: self.is_raised.or(base.is_raised),
            purpose: self.purpose.or(base.purpose),
        }
    }
}

/// Whether a switch is on, as it is when it has no value.
pub(super) fn is_on(element: &Element<'_>) -> bool {
    element.attribute("val").is_none_or(|it| !matches!(it.as_str(), "0" | "false" | "off"))
}

#[derive(Default)]
pub(super) struct Styles {
    /// What each style says itself, and the one that it is based on, by its id.
    styles: HashMap<String, (Properties, Option<String>)>,
    pub(super) language: Option<String>,
}

impl Styles {
    pub(super) fn read(xml: &str) -> Self {
        let (mut found, mut open) = (Self::default(), None::<(String, Properties, Option<String>)>);
        for node in xml::nodes(xml).map_while(Result::ok) {
            match (node, &mut open) {
                (Node::Start(it), _) if it.name() == "style" => {
                    open = it.attribute("styleId").map(|id| (id, Properties::default(), None));
                }
                (Node::Start(it), Some((_, properties, base))) => match it.name() {
                    "name" => {
                        *properties =
                            properties.or(Properties::named(&it.attribute("val").unwrap_or_default()))
                    }
                    "basedOn" => *base = it.attribute("val"),
                    _ => properties.take(&it),
                },
                (Node::Start(it), None) if it.name() == "lang" => found.language = it.attribute("val"),
                (Node::End("style"), _) => {
                    found.styles.extend(open.take().map(|(id, own, base)| (id, (own, base))))
                }
                _ => {}
            }
        }
        found
    }

    /// A style that is not defined is known by its id, such as `Heading1`.
    pub(super) fn properties(&self, id: &str) -> Properties {
        let chain = iter::successors(self.styles.get(id), |(_, base)| self.styles.get(base.as_ref()?));
        let inherit = |own: Properties, base: Properties| {
            own.or(Properties { purpose: base.purpose.filter(|&it| it != Purpose::Title), ..base })
        };
        chain
            .take(LONGEST_CHAIN)
            .map(|&(own, _)| own)
            .reduce(inherit)
            .unwrap_or_else(|| Properties::named(id))
    }
}
