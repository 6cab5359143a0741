//! Opens the files of a spec: the one that was asked for, those that it extends, and their lists.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use super::document::{Document, Format, WordFile};
use super::format_1;
use crate::built_in;
use crate::fault::{Code, Fault, abridged};
use crate::layers::Layers;
use crate::source::{MAX_BYTES, Source, SourceId, Span, Text};

/// The files of a spec, each read once.
pub(crate) struct Files {
    pub layers: Layers,
    /// Each after all that it outranks.
    pub(super) documents: Vec<(SourceId, Document)>,
}

/// Where the files come from.
pub(crate) enum Supply {
    Disk,
    /// From the disk, each taken to be of format 2 whatever it says.
    DiskAsFormat2,
    /// The rest of what `Spec::chain` gave.
    Chain(VecDeque<Source>),
}

type Read<T> = Result<T, Vec<Fault>>;

/// Reads the one file in `sources`, and adds each that it needs.
pub(crate) fn load(sources: &mut Vec<Source>, supply: Supply) -> Read<Files> {
    let mut layers = Layers::default();
    layers.push(SourceId::TOP, &sources[0]);
    let mut loader = Loader { sources, supply, layers, documents: vec![], reading: vec![] };
    loader.read(SourceId::TOP)?;
    let Loader { layers, mut documents, .. } = loader;
    documents.sort_by_key(|&(id, _)| !layers.is_built_in(id));
    Ok(Files { layers, documents })
}

struct Loader<'a> {
    sources: &'a mut Vec<Source>,
    supply: Supply,
    layers: Layers,
    documents: Vec<(SourceId, Document)>,
    /// The files whose bases are being read.
    reading: Vec<SourceId>,
}

impl Loader<'_> {
    fn read(&mut self, id: SourceId) -> Read<Format> {
        let mut document = self.parse(id)?;
        let format = document.format;
        self.reading.push(id);
        for name in &document.extends {
            let base = self.base(id, name, format)?;
            self.layers.extend(id, base);
        }
        for (_, law) in &mut document.parts.laws {
            law.refined = law.refines.as_ref().map(|name| self.base(id, name, format)).transpose()?;
        }
        self.reading.pop();
        for file in std::mem::take(&mut document.word_files) {
            let entries = self.entries(id, &file).map_err(|fault| vec![fault.at(file.path.span, "")])?;
            document.fill(&file, entries);
        }
        self.documents.push((id, document));
        Ok(format)
    }

    fn parse(&self, id: SourceId) -> Read<Document> {
        let (mut document, toml) = Document::parse(id, &self.sources[id.index()].text)?;
        if matches!(self.supply, Supply::DiskAsFormat2) {
            document.format = Format::Two;
        } else if document.format == Format::One {
            let faults = format_1::refuse_what_is_new(id, &toml);
            if !faults.is_empty() {
                return Err(faults);
            }
            format_1::lower(&mut document);
        }
        Ok(document)
    }

    fn base(&mut self, from: SourceId, name: &Text, format: Format) -> Read<SourceId> {
        let at_name = |fault: Box<Fault>| vec![fault.at(name.span, "")];
        let open = |folder: &Path| open_base(folder, &name.value, format);
        let source = self.next_source(from, open).map_err(at_name)?;
        if let Some(known) = self.known(&source) {
            if self.reading.contains(&known) {
                return Err(at_name(cycle(&source)));
            }
            self.sources[from.index()].needs.push(known);
            return Ok(known);
        }
        let id = self.add(from, source).map_err(at_name)?;
        self.layers.push(id, &self.sources[id.index()]);
        match self.read(id)? {
            other if other == format => Ok(id),
            other => Err(at_name(format_1::mixed_formats(&name.value, other == Format::One))),
        }
    }

    /// The entries of a list's file: one a line, but for blank lines and those that start with `#`.
    fn entries(&mut self, from: SourceId, file: &WordFile) -> Result<Vec<Text>, Box<Fault>> {
        let open = |folder: &Path| open_file("word list", folder, Path::new(&file.path.value));
        let source = self.next_source(from, open)?;
        let id = self.add(from, source)?;
        self.layers.push(from, &self.sources[id.index()]);
        let (mut entries, mut at) = (Vec::new(), 0);
        for line in self.sources[id.index()].text.split(['\n', '\r']) {
            let (entry, start) = (line.trim(), at + line.len() - line.trim_start().len());
            if !entry.is_empty() && !entry.starts_with('#') {
                let span = Span::new(id, start..start + entry.len());
                entries.push(Text { value: entry.into(), span, verbatim_at: Some(start) });
            }
            at += line.len() + 1;
        }
        Ok(entries)
    }

    fn next_source(
        &mut self,
        from: SourceId,
        open: impl FnOnce(&Path) -> Result<Source, Box<Fault>>,
    ) -> Result<Source, Box<Fault>> {
        if let Supply::Chain(chain) = &mut self.supply
            && let Some(source) = chain.pop_front()
        {
            return Ok(source);
        }
        open(self.sources[from.index()].path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")))
    }

    fn known(&self, source: &Source) -> Option<SourceId> {
        let identity = |source: &Source| match &source.path {
            Some(path) => path.canonicalize().ok(),
            None => Some(PathBuf::from(&source.name)),
        };
        let wanted = identity(source)?;
        let specs = self.reading.iter().chain(self.documents.iter().map(|(id, _)| id));
        specs.copied().find(|id| identity(&self.sources[id.index()]).as_ref() == Some(&wanted))
    }

    fn add(&mut self, from: SourceId, source: Source) -> Result<SourceId, Box<Fault>> {
        const MOST: usize = 100;
        let bytes: usize = self.sources.iter().chain([&source]).map(|source| source.text.len()).sum();
        if self.sources.len() == MOST || bytes > 2 * MAX_BYTES {
            let message = format!("a chain of `extends` may have at most {MOST} files, of 2 MiB in all");
            return Err(Fault::new(Code::Limit, message).into());
        }
        let id = SourceId::new(self.sources.len());
        self.sources[from.index()].needs.push(id);
        self.sources.push(source);
        Ok(id)
    }
}

/// Opens what a user asked for: a built-in spec by its name, or else a file by its path.
pub(crate) fn open(name_or_path: &Path) -> Result<Source, Box<Fault>> {
    match built_in::resolve(name_or_path) {
        Some(spec) => Ok(Source::built_in(spec.name, spec.text)),
        None => open_file("spec", Path::new(""), name_or_path),
    }
}

/// Whether a file says that it is of a format before the present one.
pub(crate) fn is_of_an_older_format(source: &Source) -> bool {
    Document::parse(SourceId::TOP, &source.text).is_ok_and(|(document, _)| document.format != Format::Two)
}

fn open_base(folder: &Path, name: &str, format: Format) -> Result<Source, Box<Fault>> {
    let built_in = match format {
        Format::One => format_1::built_in(name, || folder.join(name).is_file())?,
        Format::Two => built_in::find(name)
            .or_else(|| built_in::of_locale(name, folder))
            .map(|spec| Source::built_in(spec.name, spec.text)),
    };
    built_in.map_or_else(|| open_file("spec", folder, Path::new(name)), Ok)
}

fn open_file(what: &str, folder: &Path, name: &Path) -> Result<Source, Box<Fault>> {
    Source::open(folder.join(name)).map_err(|error| {
        let path = match error.kind() {
            io::ErrorKind::InvalidFilename => abridged(&name.to_string_lossy()),
            _ => folder.join(name).display().to_string(),
        };
        let message = format!("cannot read the {what} `{path}`: {error}");
        let is_a_name = what == "spec" && name.extension().is_none() && name.components().count() == 1;
        Box::new(match error.kind() {
            io::ErrorKind::FileTooLarge => Fault::new(Code::Limit, message),
            io::ErrorKind::NotFound if is_a_name => unknown_spec(&name.to_string_lossy(), message),
            _ => Fault::new(Code::Unreadable, message),
        })
    })
}

fn unknown_spec(name: &str, message: String) -> Fault {
    let names: Vec<&str> = built_in::ALL.iter().map(|spec| spec.name).collect();
    let fault =
        Fault::new(Code::Unreadable, message).note(format!("the built-in specs are {}", names.join(", ")));
    Fault { cure: crate::fault::nearest(name, &names).map(|near| format!("did you mean `{near}`?")), ..fault }
}

fn cycle(source: &Source) -> Box<Fault> {
    let fault = Fault::new(Code::Cycle, format!("`{}` extends itself", source.name));
    fault.cure("extend a built-in spec, or a file that does not lead back here").into()
}
