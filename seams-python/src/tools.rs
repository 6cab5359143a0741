//! The tools for specs. Each gives its data as JSON and its text, of which `seams._tools` makes objects.

use std::path::PathBuf;

use pyo3::prelude::*;
use seams_text::{Layout, Rules};
use seams_tools::check::{self, Format};
use seams_tools::diff::Diff;
use seams_tools::explain::{Draft, Explanation};
use seams_tools::learn::{LearnError, Learner};
use seams_tools::score::{Gold, GoldFormat, Scorer};
use seams_tools::{Spec, specs};

use crate::read::value_error;
use crate::spec::{name_or_path, prove, spec_error};
use crate::text::{Utf8, as_str};

/// The interpreter is slow, and each seam takes a hundred times its bytes to explain.
const MOST_EXPLAINED: usize = 1 << 20;

/// How many errors of each rule the text of a score shows.
const ERRORS_SHOWN: usize = 3;

/// The spec that was named or, for `auto`, the one for `text`.
fn spec_for(name_or_path: PathBuf, text: &str) -> PathBuf {
    let automatic = name_or_path.to_str().and_then(Rules::automatic);
    automatic.and_then(|it| it.choose(text, Layout::Blank).spec).map_or(name_or_path, |it| it.name().into())
}

/// A spec that has been put to the proof.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct Check(check::Check);

#[pymethods]
impl Check {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
        base: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let base = base.as_ref().map(name_or_path).transpose()?;
        prove(py, || {
            let check = check::Check::load(spec).with_upgrade().with_matrix();
            base.into_iter().try_fold(check, check::Check::with_base).map(Self)
        })
    }

    fn diagnostics(&self) -> String {
        let each = self.0.warnings().into_iter().chain(self.0.faults()).map(ToString::to_string);
        each.collect::<Vec<_>>().join("\n\n")
    }

    fn render(&self, format: &str) -> PyResult<String> {
        let format = match format {
            "text" => Format::Text,
            "json" => Format::Json,
            "markdown" => Format::Markdown,
            "sarif" => Format::Sarif,
            "html" => Format::Html,
            _ => {
                return Err(value_error(format!(
                    "format must be text, json, markdown, sarif or html, not {format:?}"
                )));
            }
        };
        Ok(self.0.report().render(format))
    }
}

#[pyfunction]
pub(crate) fn explain_json(
    text: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
    paragraphs: &str,
) -> PyResult<(String, String)> {
    let (py, text, layout) = (text.py(), Utf8::of(text, "text")?, paragraphs.parse().map_err(value_error)?);
    if text.len() > MOST_EXPLAINED {
        return Err(value_error("at most 1 MiB of text can be explained; give the paragraph in question"));
    }
    prove(py, || {
        let draft = Draft::load(spec_for(spec, as_str(&text)))?;
        let explanation = Explanation::new(&draft, &text, layout);
        Ok((explanation.to_json(), explanation.blocks().collect()))
    })
}

#[pyfunction]
pub(crate) fn diff_json(
    py: Python<'_>,
    #[pyo3(from_py_with = name_or_path)] old: PathBuf,
    #[pyo3(from_py_with = name_or_path)] new: PathBuf,
) -> PyResult<(String, String)> {
    let comparison = prove(py, || Ok(Diff::new(Spec::load(old)?, Spec::load(new)?)?.compare()))?;
    let comparison =
        comparison.map_err(|limit| value_error(format!("the specs are too large to compare: {limit}")))?;
    Ok((comparison.to_json(), comparison.to_text()))
}

#[pyfunction]
pub(crate) fn score_json(
    gold: &Bound<'_, PyAny>,
    is_lines: bool,
    #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
    separator: &str,
) -> PyResult<(String, String)> {
    let (py, text) = (gold.py(), Utf8::of(gold, "gold")?);
    let gold =
        Gold::read(as_str(&text), is_lines.then_some(GoldFormat::Lines), separator).map_err(value_error)?;
    prove(py, || {
        let spec = Spec::load(spec_for(spec, &gold.sample()))?;
        let mut scorer = Scorer::new(&spec)?;
        scorer.add("gold", &gold);
        let score = scorer.finish();
        Ok((score.to_json(), score.to_text(ERRORS_SHOWN)))
    })
}

#[pyfunction]
pub(crate) fn learn_toml(
    texts: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
    paragraphs: &str,
) -> PyResult<String> {
    let (py, layout) = (texts.py(), paragraphs.parse::<Layout>().map_err(value_error)?);
    let mut texts = texts.try_iter()?.enumerate().map(|(index, text)| {
        let name = format!("texts[{index}]");
        Ok::<_, PyErr>((Utf8::of(&text?, &name)?, name))
    });
    let first = texts.next().transpose()?;
    let spec = spec_for(spec, first.as_ref().map_or("", |(text, _)| as_str(text)));
    let extends = spec.to_str().ok_or_else(|| value_error("a layer can only name a path that is UTF-8"))?;
    let base = prove(py, || Spec::load(extends))?;
    let mut learner = py.detach(|| Learner::new(&base)).map_err(|error| match error {
        LearnError::Spec(faults) => spec_error(py, &faults),
        other => value_error(other),
    })?;
    for text in first.map(Ok).into_iter().chain(texts) {
        let (text, name) = text?;
        py.detach(|| learner.add_file(&name, as_str(&text), layout)).map_err(value_error)?;
        py.check_signals()?;
    }
    prove(py, || Ok(learner.finish(extends)?.to_toml()))
}

#[pyfunction]
pub(crate) fn specs_json() -> String {
    specs::to_json(&specs::all())
}
