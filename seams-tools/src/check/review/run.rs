//! Gathers what a change does: to the spec, to every text, and to real ones.

use std::convert::Infallible;

use seams_spec::{Analysis, Faults, Spec};
use seams_text::Layout;
use serde::Serialize;

use super::edits::{self, Edit, Waiver};
use crate::diff::{Change, Comparison, Diff};
use crate::score::{Figures, Gold, Scorer};

/// The most places that are kept. The rest are counted.
const MOST_PLACES: usize = 100;

#[derive(Debug, Serialize)]
pub(in crate::check) struct Review {
    /// The earlier spec, as it was named.
    pub base: String,
    pub edits: Vec<Edit>,
    pub waivers: Vec<Waiver>,
    /// Absent if the new spec cannot be run, or the two are too large to compare.
    pub differences: Option<Comparison>,
    /// How many places of the corpus and the gold change, if there is either.
    pub changed: Option<usize>,
    pub places: Vec<Place>,
    /// The old spec's figures on the gold, and the new one's.
    pub gold: Option<[Figures; 2]>,
    #[serde(skip)]
    diff: Option<Diff>,
}

#[derive(Debug, Serialize)]
pub(in crate::check) struct Place {
    pub file: String,
    pub line: usize,
    /// The old sentences and the new.
    pub sides: [Vec<String>; 2],
}

impl Review {
    pub(in crate::check) fn new(base: String, old: Spec, new: &Analysis) -> Self {
        let models = new.model.as_ref().map(|new| [&old.model, new]);
        let (edits, waivers) = models.map(|it| (edits::edits(it), edits::waivers(it))).unwrap_or_default();
        // It is when a law is broken that a reviewer most needs to see the effect.
        let diff = new.clone().into_runnable().and_then(|new| Diff::new(old, new)).ok();
        let differences = diff.as_ref().and_then(|diff| diff.compare().ok());
        Self { base, edits, waivers, differences, changed: None, places: vec![], gold: None, diff }
    }

    /// Adds the places that change in the text called `name`.
    pub(in crate::check) fn read(&mut self, name: &str, text: &[u8], layout: Layout) {
        self.add_places(name, text, layout, |change| change.line);
    }

    pub(in crate::check) fn score(&mut self, golds: &[(String, Gold)]) -> Result<(), Faults> {
        for (name, document) in golds.iter().flat_map(|(name, gold)| gold.0.iter().map(move |it| (name, it)))
        {
            self.add_places(name, document.text.as_bytes(), Layout::Blank, |change| {
                document.line(change.start + 1)
            });
        }
        let Some([old, new]) = self.diff.as_ref().map(Diff::specs) else { return Ok(()) };
        let figures = |spec| {
            let mut scorer = Scorer::new(spec)?;
            golds.iter().for_each(|(name, gold)| _ = scorer.add(name, gold));
            Ok::<_, Faults>(scorer.finish().total)
        };
        self.gold = Some([figures(old)?, figures(new)?]);
        Ok(())
    }

    fn add_places(&mut self, name: &str, text: &[u8], layout: Layout, line: impl Fn(&Change) -> usize) {
        let Some(diff) = &self.diff else { return };
        let changed = self.changed.get_or_insert(0);
        let Ok(()) = diff.try_for_each_change(text, layout, |change| {
            *changed += 1;
            if self.places.len() < MOST_PLACES {
                self.places.push(Place { file: name.into(), line: line(&change), sides: change.sides });
            }
            Ok::<_, Infallible>(())
        });
    }
}
