//! The stages that bytes pass through, each with tables of its own.

use seams_runtime::layout1::{List, Tables};
use seams_runtime::side1;

/// A group of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// From bytes to atoms.
    Lexicon,
    /// From atoms to rules.
    Decisions,
    /// From the nearest bytes straight to a verdict.
    Glance,
    /// The bytes that need a look.
    Prefilter,
    /// What things are called.
    Names,
}

impl Stage {
    /// Every stage, each derived from those before it.
    pub const ALL: [Self; 5] = [Self::Lexicon, Self::Decisions, Self::Glance, Self::Prefilter, Self::Names];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lexicon => "lexicon",
            Self::Decisions => "decisions",
            Self::Glance => "glance",
            Self::Prefilter => "prefilter",
            Self::Names => "names",
        }
    }

    /// The bytes that its tables take.
    pub(crate) fn size(self, tables: &Tables<'_>, side: &side1::Tables<'_>) -> usize {
        macro_rules! sum {
            ($of:ident: $($($field:ident).+),+) => { 0 $(+ size_of_val($of.$($field).+))+ };
        }
        let Tables { lexicon, decisions, glance, triggers, names, .. } = tables;
        let list = |list: &List<'_>| sum!(list: text, starts);
        match self {
            Self::Lexicon => {
                sum!(lexicon: ascii, ends_blank, pages, blocks, codes, shape_steps, shape_atoms, words, word_slots)
                    + sum!(side: phrases.text, phrases.slots, phrases.places, phrases.joints)
            }
            Self::Decisions => sum!(decisions: marks, rule_starts, effect_starts, outcomes, rows, columns),
            Self::Glance => 3 * 256 + sum!(glance: before.cells, after.cells, sights, verdicts),
            Self::Prefilter => size_of_val(triggers),
            Self::Names => {
                list(&names.states)
                    + list(&names.rules)
                    + list(&names.pairs)
                    + names.state_pairs.len()
                    + sum!(side: roles, continuing)
            }
        }
    }
}
