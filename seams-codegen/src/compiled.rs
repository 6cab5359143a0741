//! Owns the tables of one spec, and lends them to the runtime.

use std::fmt;

use seams_runtime::layout1::Tables;
use seams_runtime::{Splitter, side1};
use seams_spec::fault::{Code, Fault};
use seams_spec::{Faults, Spec};

use crate::decisions::Decisions;
use crate::dump::Dump;
use crate::fingerprint::fingerprint;
use crate::glance::{Glance, Slowdown};
use crate::lexicon::Lexicon;
use crate::limit::TooLarge;
use crate::names::Names;
use crate::side::Side;
use crate::stage::Stage;

/// The tables of one spec, in memory. They are the same as those that [`crate::build`] writes.
pub struct Compiled(Lender);

type Views<'t> = (Tables<'t>, side1::Tables<'t>);

self_cell::self_cell! {
    struct Lender {
        owner: Owned,
        #[covariant]
        dependent: Views,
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
        Ok(Self(Lender::new(owned, |owned| (owned.view(), owned.side.view(owned.glance.is_long)))))
    }

    /// A splitter that runs these tables.
    pub fn splitter(&self) -> Splitter<'_> {
        Splitter::from_layout1(self.tables()).with_side1(self.side())
    }

    /// The tables as Rust items, among them `const SPLITTER`.
    #[doc(hidden)]
    pub fn source(&self) -> String {
        crate::source::write(self.tables(), self.side(), &self.0.borrow_owner().glance.triggers)
    }

    /// The size in bytes of each stage's tables.
    #[doc(hidden)]
    pub fn sizes(&self) -> [(&'static str, usize); 5] {
        Stage::ALL.map(|stage| (stage.name(), stage.size(self.tables(), self.side())))
    }

    /// How many cells the decisions have, of the 65,535 that they may.
    #[doc(hidden)]
    pub fn cells(&self) -> usize {
        let decisions = &self.tables().decisions;
        decisions.outcomes.len() + decisions.rows.len()
    }

    /// One stage's tables, for a person to read. `spec` must be the one that was compiled.
    #[doc(hidden)]
    pub fn dump(&self, spec: &Spec, stage: Stage) -> String {
        Dump {
            spec,
            tables: self.tables(),
            side: self.side(),
            triggers: &self.0.borrow_owner().glance.triggers,
            stage,
        }
        .to_string()
    }

    /// Where a fast path had to settle for less. The sentences are the same, but come more slowly.
    #[doc(hidden)]
    pub fn slowdowns(&self) -> &[Slowdown] {
        &self.0.borrow_owner().glance.slowdowns
    }

    fn tables(&self) -> &Tables<'_> {
        &self.0.borrow_dependent().0
    }

    fn side(&self) -> &side1::Tables<'_> {
        &self.0.borrow_dependent().1
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.splitter()).finish()
    }
}

struct Owned {
    lexicon: Lexicon,
    decisions: Decisions,
    glance: Glance,
    names: Names,
    side: Side,
}

impl Owned {
    fn new(spec: &Spec) -> Result<Self, TooLarge> {
        let (lexicon, decisions) = (Lexicon::new(&spec.automaton.alphabet)?, Decisions::new(spec)?);
        let side = Side::new(spec)?;
        Ok(Self { lexicon, decisions, glance: Glance::new(spec), names: Names::new(&spec.model), side })
    }

    fn view(&self) -> Tables<'_> {
        let (lexicon, decisions, names) = (self.lexicon.view(), self.decisions.view(), self.names.view());
        Tables {
            fingerprint: fingerprint(&lexicon, &decisions, &names, &self.side.view(self.glance.is_long)),
            lexicon,
            decisions,
            glance: self.glance.view(),
            triggers: self.glance.triggers.map(side1::triggers),
            names,
        }
    }
}

#[cfg(test)]
mod tests {
    use seams_runtime::{Skip, layout1};

    use super::*;

    fn released_english() -> Spec {
        Spec::parse("old.toml", "format = 1\nextends = 'english'").unwrap()
    }

    /// A needless look is only slower, so no comparison of results would show it.
    #[test]
    fn the_prefilter_passes_over_wrapping_apostrophes_and_accents() {
        let owned = Owned::new(&released_english()).ok().unwrap();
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
        let owned = Owned::new(&released_english()).ok().unwrap();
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

    /// Each text has letters that start with the same bytes as a mark.
    #[test]
    fn the_fast_path_serves_other_scripts() {
        let cases = [
            ("russian", "Всю ночь шли сильные дожди", ". Утром мы вышли из дома"),
            ("hindi", "वह घर गया था", "। फिर वह सो गया"),
            ("japanese", "ゆうべはあめでした", "。今日は晴れている"),
            ("arabic", "ذهب الرجل إلى السوق مسرعا", ". ثم عاد إلى بيته"),
        ];
        for (name, words, more) in cases {
            let owned = Owned::new(&Spec::load(name).unwrap()).ok().unwrap();
            let side = owned.side.view(owned.glance.is_long);
            let count = |tables: &Tables<'_>, text: &str| {
                Splitter::from_layout1(tables).with_side1(&side).sentences(text).count()
            };
            let (one, other) = (owned.view(), owned.view());
            // Within one block of the search, since a letter that is cut at its edge needs a look.
            assert_eq!(
                count(&Tables { glance: layout1::Glance { sights: &[], ..one.glance }, ..one }, words),
                1,
                "{name}"
            );
            let no_decisions =
                Tables { decisions: layout1::Decisions { marks: &[], ..other.decisions }, ..other };
            assert_eq!(count(&no_decisions, &[words, more].concat()), 2, "{name}");
        }
    }
}
