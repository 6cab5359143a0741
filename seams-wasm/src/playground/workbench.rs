//! A text, and the last spec that passed its proof.

use seams::{Action, BuiltIn, Seam, Splitter};
use seams_chunk::{Chunker, Specs};
use seams_spec::Analysis;
use seams_text::{Choice, Layout, Rules};
use seams_tools::check::{Check, Format};
use seams_tools::explain::Closeup;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::faults::{self, Fault};
use super::proved::Proved;
use super::{edit, export};
use crate::rows;

const NAME: &str = "spec.toml";

/// The lists that can mend a wrong cut. Each holds back more cuts than the one before it.
const MENDING: [&str; 3] = ["counter", "abbreviation", "title"];

/// What the playground shows, as arrays of `rows` or as JSON.
#[wasm_bindgen]
pub struct Workbench {
    text: String,
    layout: Layout,
    /// What a splitter reads in place of the text.
    view: String,
    proved: Proved,
}

#[wasm_bindgen]
impl Workbench {
    /// One with no text, that splits English.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let proved = Proved::built_in(None, "english")?;
        Ok(Self { text: String::new(), layout: Layout::Blank, view: String::new(), proved })
    }

    /// The names of the built-in specs that can be chosen.
    pub fn built_ins() -> Vec<String> {
        BuiltIn::all().map(|spec| spec.name().into()).collect()
    }

    /// The built-in spec that the command line chooses for `text`.
    pub fn language_of(text: &str, is_fine: bool) -> Option<String> {
        let rules = if is_fine { Rules::AutoFine } else { Rules::Auto };
        Some(rules.choose(text, Layout::Blank).spec?.name().into())
    }

    /// The built-in spec that `toml` extends.
    pub fn base_of(toml: &str) -> Option<String> {
        Some(edit::base(toml)?.name.into())
    }

    /// `toml` over another built-in spec, unless it extends none or is not TOML.
    pub fn with_base(toml: &str, name: &str) -> Option<String> {
        edit::with_base(toml, name)
    }

    /// Takes the text to split, and the name of its layout.
    pub fn set_text(&mut self, text: String, paragraphs: &str) -> Result<(), JsError> {
        self.layout = paragraphs.parse::<Layout>()?.resolve(&text);
        self.view = self.layout.view(&text).into_owned();
        self.text = text;
        Ok(())
    }

    /// Gives the faults and warnings of `toml`, and keeps it if it can split. Until one can, its base stands in.
    pub fn prove(&mut self, toml: &str) -> Result<String, JsError> {
        let (proved, faults) = match edit::bare_base(toml) {
            Some(base) => (Some(Proved::built_in(Some(toml), base.name)?), Vec::new()),
            None => checked(toml),
        };
        let passed = proved.is_some();
        if let Some(proved) = proved {
            self.proved = proved;
        } else if let (None, Some(base)) = (&self.proved.toml, edit::base(toml)) {
            self.proved = Proved::built_in(None, base.name)?;
        }
        Ok(json!({ "passed": passed, "faults": faults }).to_string())
    }

    /// The sentences, with their dialog.
    pub fn sentences(&self) -> Vec<f64> {
        let (mut rows, mut units) = (Vec::new(), rows::units_in(&self.text));
        self.choice(self.splitter()).each_sentence(&self.text, |range, sentence| {
            rows::push_sentence(&mut rows, (range.start, range.end), sentence.dialog(), &mut units);
        });
        rows
    }

    /// The bounds of the sentences by the built-in spec alone, if the proved one is a layer over any.
    pub fn baseline(&self) -> Option<Vec<f64>> {
        let base = self.proved.tables.spec().and(self.proved.tables.base())?;
        let (mut bounds, mut units) = (Vec::new(), rows::units_in(&self.text));
        self.choice(base.splitter())
            .each_sentence(&self.text, |range, _| bounds.extend([units(range.start), units(range.end)]));
        Some(bounds)
    }

    /// The start and the end of each mark.
    pub fn marks(&self) -> Vec<f64> {
        let seams = self.layout.splitter(self.splitter()).seams(self.view.as_str());
        seams.flat_map(|seam| [seam.start, seam.end]).map(rows::units_in(&self.text)).collect()
    }

    /// The chunks of at most `max` characters.
    pub fn chunks(&self, max: usize) -> Result<Vec<f64>, JsError> {
        Ok(rows::chunks(&self.chunker(max)?, &self.text)?)
    }

    /// The command line's rows for a file at `path`: of chunks if there is a `max`, and else of sentences.
    pub fn json_rows(&self, path: &str, max: Option<usize>) -> Result<Vec<String>, JsError> {
        match max {
            Some(max) => export::chunks(path, &self.text, &self.chunker(max)?),
            None => export::sentences(path, &self.text, self.choice(self.splitter())),
        }
    }

    /// Why the mark that starts at `unit` is decided as it is.
    pub fn why(&self, unit: f64) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.closeup(unit)?)?)
    }

    /// The proved spec with the weakest entry that takes away the cut at `unit`, if any does.
    pub fn mend(&self, unit: f64) -> Result<Option<String>, JsError> {
        let Some((entry, toml)) = self.closeup(unit)?.abbreviation.zip(self.proved.toml.as_ref()) else {
            return Ok(None);
        };
        let mends = |toml: &String| {
            let Ok(Proved { tables, .. }) = Proved::new(toml, Analysis::parse(NAME, toml)) else {
                return false;
            };
            self.seam(tables.splitter(), unit).is_some_and(|seam| seam.action == Action::Continue)
        };
        Ok(MENDING.iter().filter_map(|list| edit::with_entry(toml, list, &entry)).find(mends))
    }

    /// The laws of `toml`, its own and inherited, and what came of each.
    pub fn laws(toml: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Check::parse(NAME, toml).report().laws)?)
    }

    /// The proof report of `toml` as a page, with the text as its corpus.
    pub fn report(&self, toml: &str) -> String {
        let mut check = Check::parse(NAME, toml).with_matrix();
        check.count("the text", self.text.as_bytes(), self.layout);
        check.report().render(Format::Html)
    }

    fn splitter(&self) -> Splitter<'_> {
        self.proved.tables.splitter()
    }

    fn choice<'a>(&self, splitter: Splitter<'a>) -> Choice<'a> {
        Rules::Named(splitter).choose(&self.text, self.layout)
    }

    fn chunker(&self, max: usize) -> Result<Chunker<'_>, seams_chunk::Error> {
        let specs = Specs::chosen(self.choice(self.splitter()), self.proved.fine());
        Chunker::builder(max).specs(specs).paragraphs(self.layout).build()
    }

    fn seam<'a>(&'a self, splitter: Splitter<'a>, unit: f64) -> Option<Seam<'a>> {
        let mut units = rows::units_in(&self.text);
        let mut seams = self.layout.splitter(splitter).seams(self.view.as_str());
        seams.find(|seam| units(seam.end) > unit).filter(|seam| units(seam.start) <= unit)
    }

    fn closeup(&self, unit: f64) -> Result<Closeup<'_>, JsError> {
        let seam = self.seam(self.splitter(), unit).ok_or_else(|| JsError::new("there is no mark there"))?;
        let closeup = Closeup::new(self.proved.spec()?, &self.view, self.layout.in_view(), &seam);
        closeup.ok_or_else(|| JsError::new("this mark stands among words too long to show"))
    }
}

/// A broken promise of a built-in spec is a fault, as in `seams check`, but the text still splits.
fn checked(toml: &str) -> (Option<Proved>, Vec<Fault>) {
    let analysis = Analysis::parse(NAME, toml);
    let strict = analysis.clone().strictly();
    let proved = Proved::new(toml, analysis);
    let shown = proved.as_ref().err().filter(|_| strict.faults.list.is_empty()).unwrap_or(&strict.faults);
    let found = faults::of(shown).chain(faults::of(&strict.doubts())).collect();
    (proved.ok(), found)
}
