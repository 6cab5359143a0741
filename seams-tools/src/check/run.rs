//! Gathers what a report says.

use std::path::Path;

use seams_codegen::{Compiled, Stage};
use seams_spec::takings::Taking;
use seams_spec::{Analysis, Faults, Spec, built_in};
use seams_text::Layout;

use super::machine::Machine;
use super::matrix::Tables;
use super::report::{JSON_FORMAT, Report, Room, Size};
use super::review::Review;
use super::tally::Tally;
use super::upgrade::Upgrade;
use super::{definitions, faults, laws, overrides, proofs};
use crate::excerpt::Excerpt;
use crate::lines::Lines;
use crate::matrix::Matrix;
use crate::score::Gold;
use crate::wording;

/// A spec that has been put to the proof, whether or not it passed.
#[derive(Debug)]
pub struct Check {
    name: String,
    analysis: Analysis,
    /// Present if the spec has no fault.
    compiled: Option<Compiled>,
    warnings: Faults,
    /// Absent if they could not be worked out.
    takings: Option<Vec<Taking>>,
    upgrade: Option<Upgrade>,
    matrix: Option<Matrix>,
    tally: Option<Tally>,
    review: Option<Review>,
}

impl Check {
    /// Checks a built-in spec by its name, or else a file by its path.
    pub fn load(name_or_path: impl AsRef<Path>) -> Self {
        let path = name_or_path.as_ref();
        Self::new(&path.to_string_lossy(), Analysis::load(path))
    }

    /// Checks `text`, which the report calls `name`.
    pub fn parse(name: &str, text: &str) -> Self {
        Self::new(name, Analysis::parse(name, text))
    }

    fn new(name: &str, analysis: Analysis) -> Self {
        let mut analysis = analysis.strictly();
        let compiled = analysis.clone().into_spec().and_then(|spec| Compiled::new(&spec));
        let compiled = compiled.map_err(|faults| analysis.faults = faults).ok();
        let (name, warnings, takings) = (wording::file(name), analysis.doubts(), analysis.takings());
        Self {
            name,
            analysis,
            compiled,
            warnings,
            takings,
            upgrade: None,
            matrix: None,
            tally: None,
            review: None,
        }
    }

    /// For a sound spec of format 1, works out too what `format = 2` would bring, which takes some seconds.
    #[must_use]
    pub fn with_upgrade(self) -> Self {
        let spec = self.analysis.clone().into_spec().ok();
        Self { upgrade: spec.and_then(|spec| Upgrade::new(&self.analysis, &spec)), ..self }
    }

    /// Compares it with an earlier spec too, so that the report leads with what changed.
    ///
    /// # Errors
    /// If `base` cannot be run. Other faults of its own do not matter.
    pub fn with_base(self, base: impl AsRef<Path>) -> Result<Self, Faults> {
        let (name, old) = (base.as_ref().to_string_lossy(), Analysis::load(base.as_ref()).into_runnable()?);
        Ok(Self { review: Some(Review::new(wording::file(&name), old, &self.analysis)), ..self })
    }

    /// Scores it and its [base](Self::with_base) on files of gold, each with its name.
    ///
    /// # Errors
    /// If the tables of one would pass a limit.
    pub fn score(&mut self, golds: &[(String, Gold)]) -> Result<(), Faults> {
        self.review.as_mut().map_or(Ok(()), |review| review.score(golds))
    }

    /// Lays out the matrix too, which takes about as long as the proof. Texts counted earlier are forgotten.
    #[must_use]
    pub fn with_matrix(self) -> Self {
        let searched = self.analysis.model.as_ref().zip(self.analysis.automaton.as_ref());
        Self {
            matrix: searched.and_then(|(model, automaton)| Matrix::new(model, automaton)),
            tally: None,
            ..self
        }
    }

    /// The diagnostics, if the spec has faults.
    pub fn faults(&self) -> Option<&Faults> {
        self.compiled.is_none().then_some(&self.analysis.faults)
    }

    /// The diagnostics of what is no fault but is seldom meant, if there is any.
    pub fn warnings(&self) -> Option<&Faults> {
        (!self.warnings.list.is_empty()).then_some(&self.warnings)
    }

    /// Counts how often each rule and each cell decides a seam of `text`. A spec with faults counts nothing.
    /// With a base, it finds the places that change too.
    pub fn count(&mut self, name: &str, text: &[u8], layout: Layout) {
        self.review.iter_mut().for_each(|review| review.read(name, text, layout));
        let (Some(compiled), Some(model), Some(automaton)) =
            (&self.compiled, &self.analysis.model, &self.analysis.automaton)
        else {
            return;
        };
        let tally = self.tally.get_or_insert_with(|| Tally::new(model));
        tally.add_file(text);
        let layout = layout.resolve(text);
        let view = layout.view_bytes(text);
        let seams = layout.splitter(compiled.splitter()).seams(&*view);
        let seams = seams.inspect(|seam| tally.add_seam(seam.rule.index()));
        let mut lines = Lines::new(text);
        match &mut self.matrix {
            Some(matrix) => matrix.count(automaton, &view, layout.in_view(), seams, |seam| {
                Some(Excerpt::new(name, lines.advance(seam.start).0, text, seam.start..seam.end))
            }),
            None => seams.for_each(drop),
        }
    }

    /// Notes that a text of the corpus could not be read.
    pub fn count_unread(&mut self) {
        if let Some(model) = self.analysis.model.as_ref().filter(|_| self.compiled.is_some()) {
            self.tally.get_or_insert_with(|| Tally::new(model)).unread += 1;
        }
    }

    /// The names of the stages that have tables, each derived from those before it.
    pub fn stages() -> impl Iterator<Item = &'static str> {
        Stage::ALL.into_iter().map(Stage::name)
    }

    /// The tables of one of [`Self::stages`], for a person to read. A spec with faults has none.
    pub fn dump(&self, stage: &str) -> Option<String> {
        let (stage, spec) =
            (Stage::ALL.into_iter().find(|it| it.name() == stage)?, self.analysis.clone().into_spec().ok()?);
        Some(wording::inert(&self.compiled.as_ref()?.dump(&spec, stage)))
    }

    /// All that is known of the spec.
    pub fn report(&self) -> Report<'_> {
        let (analysis, tally) = (&self.analysis, self.tally.as_ref());
        let searched = analysis.model.as_ref().zip(analysis.automaton.as_ref());
        let tables = (self.matrix.as_ref().zip(searched))
            .map(|(matrix, (model, automaton))| Tables::new(model, automaton, matrix, tally.is_some()));
        let sizes = self.compiled.iter().flat_map(Compiled::sizes);
        Report {
            format: JSON_FORMAT,
            spec: &self.name,
            passed: self.compiled.is_some(),
            proofs: proofs::of(analysis),
            laws: laws::of(analysis),
            changes: self.review.as_ref(),
            faults: faults::of(&analysis.faults),
            diagnostics: &analysis.faults,
            warnings: faults::of(&self.warnings),
            warning_diagnostics: &self.warnings,
            definitions: definitions::of(analysis),
            overrides: self.takings.as_ref().map(|takings| overrides::of(analysis, takings)),
            room: analysis
                .room()
                .iter()
                .map(|it| Room { what: it.what, used: it.used, most: it.most })
                .chain(self.compiled.iter().map(|it| Room {
                    what: "cells of the decisions",
                    used: it.cells(),
                    most: u16::MAX.into(),
                }))
                .collect(),
            format_2: self.upgrade.as_ref(),
            machine: Machine::new(analysis, tally),
            matrix: tables,
            sizes: sizes.map(|(table, bytes)| Size { table, bytes }).collect(),
            slowdowns: self.own_slowdowns(),
            corpus: tally,
        }
    }

    /// Those that the nearest built-in spec has too are not its author's to mend.
    fn own_slowdowns(&self) -> Vec<String> {
        let of = |compiled: &Compiled| Vec::from_iter(compiled.slowdowns().iter().map(ToString::to_string));
        let mut own = self.compiled.as_ref().map(of).unwrap_or_default();
        let inherited = || {
            let chain = self.analysis.clone().into_spec().ok()?.chain();
            let base = chain.iter().find_map(|(_, text)| built_in::ALL.iter().find(|it| it.text == text))?;
            Some(of(&Compiled::new(&Spec::load(base.name).ok()?).ok()?))
        };
        if !own.is_empty()
            && let Some(inherited) = inherited()
        {
            own.retain(|slowdown| !inherited.contains(slowdown));
        }
        own
    }
}
