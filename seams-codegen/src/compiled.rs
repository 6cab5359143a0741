//! Owns the tables of one spec, and lends them to the runtime.

use std::fmt;
use std::hash::{Hash, Hasher};

use seams_runtime::Splitter;
use seams_runtime::layout1::{List, Tables, Triggers};
use seams_spec::fault::{Code, Fault};
use seams_spec::{Faults, Spec};

use crate::decisions::Decisions;
use crate::glance::Glance;
use crate::lexicon::Lexicon;
use crate::names::Names;

/// A limit of the tables' layout that a spec passes.
pub(crate) struct TooLarge(pub &'static str);

/// The tables of one spec, in memory. They are the same as those that [`crate::build`] writes.
pub struct Compiled(Lender);

self_cell::self_cell! {
    struct Lender {
        owner: Owned,
        #[covariant]
        dependent: Tables,
    }
}

impl Compiled {
    /// Compiles `spec`. The same spec always gives the same tables.
    ///
    /// # Errors
    /// If the tables would pass a limit of their layout.
    pub fn new(spec: &Spec) -> Result<Self, Faults> {
        let owned = Owned::new(spec).map_err(|TooLarge(limit)| {
            let fault = Fault::new(Code::Limit, format!("`{}` is too large: {limit}", spec.sources[0].name));
            Faults { sources: spec.sources.clone(), list: vec![fault] }
        })?;
        Ok(Self(Lender::new(owned, |owned| owned.view())))
    }

    /// A splitter that runs these tables.
    pub fn splitter(&self) -> Splitter<'_> {
        Splitter::from_layout1(self.tables())
    }

    /// The tables as Rust items, among them `const SPLITTER`.
    #[doc(hidden)]
    pub fn source(&self) -> String {
        crate::source::write(self.tables(), &self.0.borrow_owner().glance.triggers)
    }

    /// The size in bytes of each group of tables.
    #[doc(hidden)]
    pub fn sizes(&self) -> [(&'static str, usize); 5] {
        let Tables { lexicon, decisions, glance, triggers, names, .. } = self.tables();
        let bytes = |arrays: &[&[u8]]| arrays.iter().map(|array| array.len()).sum::<usize>();
        let cells = |arrays: &[&[u16]]| arrays.iter().map(|&array| size_of_val(array)).sum::<usize>();
        let list = |list: &List<'_>| list.text.len() + size_of_val(list.starts);
        let codes = bytes(&[lexicon.ascii, lexicon.codes, lexicon.shape_steps, lexicon.shape_atoms]);
        let rows = cells(&[decisions.rule_starts, decisions.effect_starts, decisions.rows])
            + size_of_val(decisions.outcomes);
        [
            (
                "lexicon",
                codes
                    + cells(&[lexicon.pages, lexicon.blocks])
                    + lexicon.ends_blank.len()
                    + lexicon.words.len()
                    + size_of_val(lexicon.word_slots),
            ),
            ("decisions", rows + bytes(&[decisions.marks, decisions.columns])),
            (
                "glance",
                3 * 256 + cells(&[glance.before.cells, glance.after.cells, glance.sights, glance.verdicts]),
            ),
            ("triggers", size_of_val(triggers)),
            (
                "names",
                list(&names.states) + list(&names.rules) + list(&names.pairs) + names.state_pairs.len(),
            ),
        ]
    }

    fn tables(&self) -> &Tables<'_> {
        self.0.borrow_dependent()
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.splitter()).finish()
    }
}

#[derive(Hash)]
struct Owned {
    lexicon: Lexicon,
    decisions: Decisions,
    glance: Glance,
    names: Names,
}

impl Owned {
    fn new(spec: &Spec) -> Result<Self, TooLarge> {
        let (lexicon, decisions) = (Lexicon::new(&spec.automaton.alphabet)?, Decisions::new(spec)?);
        Ok(Self { lexicon, decisions, glance: Glance::new(spec), names: Names::new(&spec.model) })
    }

    fn view(&self) -> Tables<'_> {
        let mut fingerprint = Fingerprint::default();
        self.hash(&mut fingerprint);
        Tables {
            fingerprint: fingerprint.finish(),
            lexicon: self.lexicon.view(),
            decisions: self.decisions.view(),
            glance: self.glance.view(),
            triggers: self.glance.triggers.map(Triggers::new),
            names: self.names.view(),
        }
    }
}

/// FNV-1a. The standard hasher may change between Rust versions, and this ends up in source.
struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xCBF2_9CE4_8422_2325)
    }
}

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    }

    fn write_usize(&mut self, number: usize) {
        self.write(&(number as u64).to_le_bytes());
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use seams_runtime::{Skip, layout1};

    use super::*;

    /// A needless look is only slower, so no comparison of results would show it.
    #[test]
    fn the_triggers_pass_over_wrapping_apostrophes_and_accents() {
        let owned = Owned::new(&Spec::load("english").unwrap()).ok().unwrap();
        let tables = owned.view();
        let tables = Tables { glance: layout1::Glance { sights: &[], ..tables.glance }, ..tables };
        for skip in Skip::available() {
            let line_end = if skip == Skip::Portable { "\n" } else { "\r\n" };
            let text = format!("we didn't\nmind the café or{line_end}its rain");
            assert_eq!(Splitter::from_layout1(&tables).with_skip(skip).sentences(text.as_str()).count(), 1);
        }
    }

    /// So is an unsure glance.
    #[test]
    fn the_glance_alone_splits_plain_prose() {
        let owned = Owned::new(&Spec::load("english").unwrap()).ok().unwrap();
        let tables = owned.view();
        let tables = Tables { decisions: layout1::Decisions { marks: &[], ..tables.decisions }, ..tables };
        let sentences = [
            "The rain had not\nstopped, and we didn't mind.",
            "“Stop! Go back,” she said.",
            "'Well, then,' said Mr. Hale, \"we walk.\"",
            "So we walked on",
        ];
        let text = format!("{} {}\r\n\r\n{}\n\n{}", sentences[0], sentences[1], sentences[2], sentences[3]);
        let found = Splitter::from_layout1(&tables).sentences(text.as_str()).map(|it| it.text());
        assert_eq!(found.collect::<Vec<_>>(), sentences);
    }
}
