//! Finds speakers for `seams.cast` and `seams.script`, which give the results their Python types.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use seams::CodePoints;
use seams_script::{Cast, Format, Piece, Script, Voices};
use seams_text::Document;

use crate::document::Parsed;
use crate::read::value_error;
use crate::splitter::Splitter;

pyo3::create_exception!(
    seams,
    CastError,
    PyValueError,
    "A cast has a fault. `line` is its line in the TOML."
);

/// A document, and what to read it by.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct Book {
    parsed: Py<Parsed>,
    splitter: Py<Splitter>,
    cast: Option<Cast>,
}

#[pymethods]
impl Book {
    /// `cast` is TOML, and its faults start with `origin`.
    #[new]
    fn new(
        py: Python<'_>,
        parsed: Py<Parsed>,
        splitter: Py<Splitter>,
        cast: Option<&str>,
        origin: &str,
    ) -> PyResult<Self> {
        let cast = cast.map(str::parse).transpose().map_err(|fault: seams_script::CastError| {
            let error = CastError::new_err(format!("{origin}{fault}"));
            error.value(py).setattr("line", fault.line).err().unwrap_or(error)
        })?;
        Ok(Self { parsed, splitter, cast })
    }

    fn cast_json(&self, py: Python<'_>) -> String {
        py.detach(|| serde_json::json!(self.voices().cast().characters).to_string())
    }

    /// The rows of `seams script --format jsonl`, but as one array, and with offsets in code points.
    fn pieces_json(&self, py: Python<'_>, max_size: usize) -> PyResult<String> {
        self.with_script(py, max_size, |mut script| {
            count_code_points(&mut script.pieces, &self.parsed.get().0);
            Ok(serde_json::to_string(&script.pieces).expect("a piece is plain data"))
        })
    }

    fn render(&self, py: Python<'_>, max_size: usize, format: &str) -> PyResult<String> {
        let format = parse_format(format)?;
        self.with_script(py, max_size, |script| Ok(script.render(format)))
    }

    fn write_chapters(
        &self,
        py: Python<'_>,
        max_size: usize,
        folder: PathBuf,
        format: &str,
    ) -> PyResult<Vec<PathBuf>> {
        let format = parse_format(format)?;
        self.with_script(py, max_size, |script| Ok(script.write_chapters(&folder, format)?))
    }
}

impl Book {
    fn voices(&self) -> Voices<'_> {
        let Parsed(document) = self.parsed.get();
        Voices::find(
            document,
            document.choose(self.splitter.get().rules.rules()).splitter,
            self.cast.as_ref(),
        )
    }

    fn with_script<T: Send>(
        &self,
        py: Python<'_>,
        max_size: usize,
        work: impl FnOnce(Script<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(self.voices().script(max_size).map_err(value_error)?))
    }
}

/// What `seams cast` prints for the characters in a JSON array.
#[pyfunction]
pub(crate) fn cast_toml(json: &str) -> PyResult<String> {
    // By way of a value, or errors would give a column in JSON that the caller never saw.
    let characters = serde_json::from_str(json).and_then(serde_json::from_value);
    let characters =
        characters.map_err(|error| PyValueError::new_err(format!("not a character: {error}")))?;
    Ok(Cast { characters }.to_string())
}

fn count_code_points(pieces: &mut [Piece<'_>], document: &Document<'_>) {
    let mut parts = document.parts().iter();
    for pieces in pieces.chunk_by_mut(|one, next| one.part == next.part) {
        let part = parts.find(|part| Some(&*part.name) == pieces[0].part);
        let source = part.map_or(document.source(), |part| &document.source()[part.range.clone()]);
        let mut points = CodePoints::new(source.as_bytes());
        for piece in pieces {
            (piece.start, piece.end) =
                (points.before(piece.start) as usize, points.before(piece.end) as usize);
        }
    }
}

fn parse_format(name: &str) -> PyResult<Format> {
    let format = Format::ALL.iter().copied().find(|format| format.name() == name);
    format.ok_or_else(|| {
        PyValueError::new_err(format!("format must be 'text', 'jsonl' or 'ssml', not '{name}'"))
    })
}
