//! Owns the image of one spec, and lends it to the runtime.

use std::fmt;

use seams_runtime::{Image, Splitter};
use seams_spec::fault::{Code, Fault};
use seams_spec::{Faults, Spec};

use crate::dump::Dump;
use crate::fingerprint::fingerprint;
use crate::glance::Slowdown;
use crate::limit::TooLarge;
use crate::stage::Stage;
use crate::tables::Tables;

/// The table image of one spec, in memory. It is the same as the one that [`crate::build`] writes.
pub struct Compiled {
    image: Lender,
    tables: Tables,
}

self_cell::self_cell! {
    struct Lender {
        owner: Vec<u8>,
        #[covariant]
        dependent: Image,
    }
}

impl Compiled {
    /// Compiles `spec`. The same spec always gives the same tables.
    ///
    /// # Errors
    /// If the tables would pass a limit of their layout.
    pub fn new(spec: &Spec) -> Result<Self, Faults> {
        let tables = Tables::new(spec).map_err(|TooLarge(limit)| {
            let fault = Fault::new(Code::Limit, format!("`{}` is too large: {limit}", spec.sources[0].name));
            Faults { sources: spec.sources.clone(), list: vec![fault] }
        })?;
        let bytes = tables.sections().image(fingerprint(&tables));
        debug_assert_eq!(Image::from_bytes(&bytes).err(), None);
        Ok(Self { image: Lender::new(bytes, |bytes| Image::embedded(bytes)), tables })
    }

    /// A splitter that runs these tables.
    pub fn splitter(&self) -> Splitter<'_> {
        Splitter::new(self.image.borrow_dependent())
    }

    /// The image, as [`Image::from_bytes`] takes it.
    pub fn as_bytes(&self) -> &[u8] {
        self.image.borrow_owner()
    }

    /// The size in bytes of each stage's tables.
    pub fn sizes(&self) -> [(&'static str, usize); 5] {
        let sections = self.tables.sections();
        Stage::ALL.map(|stage| (stage.name(), sections.size(stage)))
    }

    /// How many cells the decisions have, of the 65,535 that they may.
    pub fn cells(&self) -> usize {
        let decisions = &self.tables.decisions;
        decisions.outcomes.len() + decisions.rows.len()
    }

    /// One stage's tables, for a person to read. `spec` must be the one that was compiled.
    pub fn dump(&self, spec: &Spec, stage: Stage) -> String {
        Dump { spec, tables: &self.tables, stage }.to_string()
    }

    /// Where a fast path had to settle for less. The sentences are the same, but come more slowly.
    pub fn slowdowns(&self) -> &[Slowdown] {
        &self.tables.glance.slowdowns
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.splitter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use seams_runtime::Skip;
    use seams_runtime::layout::Section;

    use super::*;

    fn released_english() -> Spec {
        Spec::parse("old.toml", "format = 1\nextends = 'english'").unwrap()
    }

    /// An image on which the runtime panics if it reads `section`.
    fn without(section: Section, tables: &Tables) -> Vec<u8> {
        tables.sections().put::<u8>(section, &[]).image(0)
    }

    /// A needless look is only slower, so no comparison of results would show it.
    #[test]
    fn the_prefilter_passes_over_wrapping_apostrophes_and_accents() {
        let image = without(Section::Sights, &Tables::new(&released_english()).ok().unwrap());
        for skip in Skip::available() {
            let line_end = if skip == Skip::Portable { "\n" } else { "\r\n" };
            let text = format!("we didn't\nmind the café or{line_end}its rain");
            assert_eq!(
                Splitter::new(&Image::embedded(&image)).with_skip(skip).sentences(text.as_str()).count(),
                1
            );
        }
    }

    /// So is an unsure glance.
    #[test]
    fn the_glance_alone_splits_plain_prose() {
        let bytes = without(Section::Marks, &Tables::new(&released_english()).ok().unwrap());
        let image = Image::embedded(&bytes);
        let sentences = [
            "The rain had not\nstopped, and we didn't mind.",
            "“Stop! Go back,” she said.",
            "'Well, then,' said Mr. Hale, \"we walk.\"",
            "So we walked on",
        ];
        let text = format!("{} {}\r\n\r\n{}\n\n{}", sentences[0], sentences[1], sentences[2], sentences[3]);
        let found = Splitter::new(&image).sentences(text.as_str()).map(|it| it.text());
        assert_eq!(found.collect::<Vec<_>>(), sentences);
    }

    /// Each text has letters that start with the same bytes as a mark.
    #[test]
    fn the_fast_path_serves_other_scripts() {
        let cases = [
            ("russian", "Всю ночь шли сильные дожди", ". Утром мы вышли из дома"),
            ("hindi", "वह क्यों घर गया", "। फिर वह सो गया"),
            ("japanese", "ゆうべはあめでした", "。今日は晴れている"),
            ("arabic", "ذهب الرجل إلى السوق مسرعا", ". ثم عاد إلى بيته"),
        ];
        for (name, words, more) in cases {
            let tables = Tables::new(&Spec::load(name).unwrap()).ok().unwrap();
            let count = |section, text: &str| {
                Splitter::new(&Image::embedded(&without(section, &tables))).sentences(text).count()
            };
            // Within one block of the search, since a letter that is cut at its edge needs a look.
            assert_eq!(count(Section::Sights, words), 1, "{name}");
            assert_eq!(count(Section::Marks, &[words, more].concat()), 2, "{name}");
        }
    }
}
