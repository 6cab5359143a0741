//! A text, and the last spec that passed its proof.

use std::cell::OnceCell;

use seams::{Action, Paragraphs, Seam, Spec, Splitter, Tables};
use seams_chunk::{Chunker, Specs};
use seams_spec::{Analysis, Faults, built_in};
use seams_tools::check::{Check, Format};
use seams_tools::explain::Closeup;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{edit, faults};
use crate::rows;

const NAME: &str = "spec.toml";

/// The lists that can mend a wrong cut. Each holds back more cuts than the one before it.
const MENDING: [&str; 3] = ["counter", "abbreviation", "title"];

/// What the playground shows, as arrays of `rows` or as JSON.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workbench {
    text: String,
    paragraphs: Paragraphs,
    proved: Option<Proved>,
    /// The built-in spec that the proved one extends.
    base: Option<(&'static str, Tables)>,
}

struct Proved {
    toml: String,
    spec: Spec,
    tables: Tables,
    fine: OnceCell<Option<Tables>>,
}

impl Proved {
    fn new(toml: &str, analysis: Analysis) -> Result<Self, Faults> {
        let spec = analysis.into_spec()?;
        Ok(Self { toml: toml.into(), tables: Tables::compile(spec.clone())?, spec, fine: OnceCell::new() })
    }
}

#[wasm_bindgen]
impl Workbench {
    /// One with no text and no spec.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The names of the built-in specs that can be chosen.
    pub fn built_ins() -> Vec<String> {
        built_in::ALL.iter().filter(|spec| !spec.is_base).map(|spec| spec.name.into()).collect()
    }

    /// `toml` over another built-in spec, unless it extends none or is not TOML.
    pub fn with_base(toml: &str, name: &str) -> Option<String> {
        edit::with_base(toml, name)
    }

    /// Takes the text to split.
    pub fn set_text(&mut self, text: String, by_lines: bool) {
        (self.text, self.paragraphs) = (text, if by_lines { Paragraphs::Line } else { Paragraphs::Blank });
    }

    /// Gives the faults and warnings of `toml`, and keeps it if it can split.
    pub fn prove(&mut self, toml: &str) -> Result<String, JsError> {
        let (analysis, base) = (Analysis::parse(NAME, toml), edit::base(toml).map(|it| it.name));
        // A broken promise of a built-in spec is a fault, as in `seams check`, but the text still splits.
        let checked = analysis.clone().strictly();
        let (mut shown, doubts) = (checked.faults.clone(), checked.doubts());
        let proved = Proved::new(toml, analysis).map_err(|faults| {
            if shown.list.is_empty() {
                shown = faults;
            }
        });
        let found: Vec<_> = faults::of(&shown).chain(faults::of(&doubts)).collect();
        let passed = proved.is_ok();
        if let Ok(proved) = proved {
            self.proved = Some(proved);
            if base != self.base.as_ref().map(|&(name, _)| name) {
                self.base = base.map(|name| Tables::load(name).map(|tables| (name, tables))).transpose()?;
            }
        }
        Ok(json!({ "passed": passed, "base": base, "faults": found }).to_string())
    }

    /// The sentences, with their dialog.
    pub fn sentences(&self) -> Result<Vec<f64>, JsError> {
        Ok(rows::sentences(self.splitter()?, &self.text))
    }

    /// The bounds of the sentences by the built-in spec alone, if the proved one extends any.
    pub fn baseline(&self) -> Option<Vec<f64>> {
        Some(rows::bounds(self.base.as_ref()?.1.splitter().with_paragraphs(self.paragraphs), &self.text))
    }

    /// The start and the end of each mark.
    pub fn marks(&self) -> Result<Vec<f64>, JsError> {
        let seams = self.splitter()?.seams(self.text.as_str());
        Ok(seams.flat_map(|seam| [seam.start, seam.end]).map(rows::units_in(&self.text)).collect())
    }

    /// The chunks of at most `max` characters.
    pub fn chunks(&self, max: usize) -> Result<Vec<f64>, JsError> {
        let Proved { tables, fine, .. } = self.proved()?;
        let fine = fine.get_or_init(|| tables.fine()).as_ref().map(Tables::splitter);
        let chunker = Chunker::builder(max).specs(Specs::new(tables.splitter(), fine));
        Ok(rows::chunks(&chunker.paragraphs(self.paragraphs).build()?, &self.text)?)
    }

    /// Why the mark that starts at `unit` is decided as it is.
    pub fn why(&self, unit: f64) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.closeup(&self.seam(self.splitter()?, unit)?)?)?)
    }

    /// The proved spec with the weakest entry that takes away the cut at `unit`, if any does.
    pub fn mend(&self, unit: f64) -> Result<Option<String>, JsError> {
        let closeup = self.closeup(&self.seam(self.splitter()?, unit)?)?;
        let (Some(entry), toml) = (closeup.abbreviation, &self.proved()?.toml) else { return Ok(None) };
        let mends = |toml: &String| {
            let Ok(Proved { tables, .. }) = Proved::new(toml, Analysis::parse(NAME, toml)) else {
                return false;
            };
            let seam = self.seam(tables.splitter().with_paragraphs(self.paragraphs), unit);
            seam.is_ok_and(|seam| seam.action == Action::Continue)
        };
        Ok(MENDING.iter().filter_map(|list| edit::with_entry(toml, list, &entry)).find(mends))
    }

    /// The proof report of `toml` as a page, with the text as its corpus.
    pub fn report(&self, toml: &str) -> String {
        let mut check = Check::parse(NAME, toml).with_matrix();
        check.count("the text", self.text.as_bytes(), self.paragraphs.into());
        check.report().render(Format::Html)
    }

    fn proved(&self) -> Result<&Proved, JsError> {
        self.proved.as_ref().ok_or_else(|| JsError::new("no spec has passed its proof yet"))
    }

    fn splitter(&self) -> Result<Splitter<'_>, JsError> {
        Ok(self.proved()?.tables.splitter().with_paragraphs(self.paragraphs))
    }

    fn seam<'a>(&'a self, splitter: Splitter<'a>, unit: f64) -> Result<Seam<'a>, JsError> {
        let mut units = rows::units_in(&self.text);
        let found = splitter.seams(self.text.as_str()).find(|seam| units(seam.end) > unit);
        found.filter(|seam| units(seam.start) <= unit).ok_or_else(|| JsError::new("there is no mark there"))
    }

    fn closeup(&self, seam: &Seam<'_>) -> Result<Closeup<'_>, JsError> {
        let closeup = Closeup::new(&self.proved()?.spec, &self.text, self.paragraphs, seam);
        closeup.ok_or_else(|| JsError::new("this mark stands among words too long to show"))
    }
}
