//! Cuts the literal text of a spec into tokens, and gives the other cases and forms of an entry.

use regex_syntax::hir::ClassUnicode;
use unicode_normalization::UnicodeNormalization;

use crate::model::{Class, Role, class_of};

/// How listed and quoted text is matched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spelling {
    /// In either normal form, and a phrase as one word.
    #[default]
    Folded,
    /// Just as it is written, token by token.
    Exact,
}

/// A token of literal text.
pub(super) enum Piece<'a> {
    Word(&'a str),
    /// A space, which may have been wrapped into a line end.
    Gap,
    Char(char),
}

/// The word or phrase that `pieces` spell, if they start and end with a word.
pub(super) fn spelling(pieces: &[Piece<'_>]) -> Option<String> {
    let is_word = |piece: Option<&Piece<'_>>| matches!(piece, Some(Piece::Word(_)));
    let mut spelt = String::new();
    for piece in pieces {
        match *piece {
            Piece::Word(word) => spelt.push_str(word),
            Piece::Gap => spelt.push(' '),
            Piece::Char(char) => spelt.push(char),
        }
    }
    (is_word(pieces.first()) && is_word(pieces.last())).then_some(spelt)
}

/// `text`, and then its composed and decomposed forms if they differ and `spelling` matches those.
pub(super) fn forms(text: String, spelling: Spelling) -> Vec<String> {
    let mut forms = vec![text];
    if spelling == Spelling::Folded && !forms[0].is_ascii() {
        for form in [forms[0].nfc().collect(), forms[0].nfd().collect()] {
            forms.extend((!forms.contains(&form)).then_some(form));
        }
    }
    forms
}

/// Finds roles quickly: word lists are long, and build scripts run unoptimised.
pub(super) struct Cutter<'a> {
    pub classes: &'a [Class],
    ascii: Vec<Role>,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(classes: &'a [Class]) -> Self {
        Self {
            classes,
            ascii: ('\0'..='\x7F').map(|char| classes[class_of(classes, char).index()].role).collect(),
        }
    }

    pub(super) fn role(&self, char: char) -> Role {
        let in_classes = || self.classes[class_of(self.classes, char).index()].role;
        self.ascii.get(char as usize).copied().unwrap_or_else(in_classes)
    }

    /// Whether any character of `set` is a token by itself.
    pub(super) fn has_a_single(&self, set: &ClassUnicode) -> bool {
        let singles = self.classes.iter().filter(|class| class.role == Role::Single);
        singles.map(|class| class.chars.ranges()).any(|singles| {
            set.iter().any(|range| {
                let next = singles.get(singles.partition_point(|single| single.end() < range.start()));
                next.is_some_and(|single| single.start() <= range.end())
            })
        })
    }

    pub(super) fn cut<'t>(&self, mut text: &'t str) -> Vec<Piece<'t>> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let role = self.role(first);
            let run = || text.find(|char| self.role(char) != role).unwrap_or(text.len());
            let (len, piece) = match role {
                Role::Word => (run(), Piece::Word(&text[..run()])),
                Role::Whitespace => (run(), Piece::Gap),
                Role::Single => (first.len_utf8(), Piece::Char(first)),
            };
            pieces.push(piece);
            text = &text[len..];
        }
        pieces
    }
}

/// Rewrites an entry of a word list.
pub(super) type Case = fn(&str) -> String;

/// What may follow the name of a word list, and what it does to each entry.
pub(super) const CASES: [(&str, Case); 4] = [
    ("", str::to_owned),
    (".lower", str::to_lowercase),
    (".upper", str::to_uppercase),
    (".capitalised", capitalise),
];

fn capitalise(entry: &str) -> String {
    let mut chars = entry.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
