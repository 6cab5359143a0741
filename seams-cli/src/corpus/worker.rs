//! Brings one book's output up to date.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use encoding_rs::Encoding;
use seams::Paragraphs;
use twox_hash::XxHash3_64;

use super::draft::Draft;
use super::entry::{Entry, Made, Recipe, hex};
use super::folders::Folders;
use super::log::Log;
use super::plan::Book;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::rows::{Format, Lengths, Tally};
use crate::split::{Job, Outcome, Settings};

pub(crate) struct Worker<'a> {
    pub(crate) settings: Settings<'a>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) folders: &'a Folders,
    pub(crate) log: &'a Log,
    pub(crate) overwrites: bool,
    pub(crate) measures_lengths: bool,
}

/// What became of a book.
pub(crate) enum Update {
    /// Its output was up to date.
    Skipped,
    Written(Outcome, Duration),
}

impl Worker<'_> {
    pub(crate) fn update(&self, book: Book) -> Result<Update> {
        let start = Instant::now();
        let output = book.output?;
        let source = self.folders.inputs.join(&book.input);
        let target = self.folders.outputs.join(&output);
        let owner = self.folders.owner(&book.input);
        // Hashed before it is split, a book that changes meanwhile is redone by the next run.
        let input_hash = hash_file(&source).map_err(|cause| Error::at(&source, cause))?;
        let recipe = self.recipe(&book.input, input_hash);

        if let Some(Entry { input: logged_owner, made: Some(made), .. }) = self.log.entry(&output)
            && !self.overwrites
            && made.from == recipe
            && hash_file(&target).is_ok_and(|hash| hash == made.output_hash)
        {
            Draft::discard(&target);
            // The corpus or its outputs have been moved.
            if *logged_owner != owner {
                self.log.record(&Entry::new(output, owner, made.clone()))?;
            }
            return Ok(Update::Skipped);
        }

        let (draft, hash, outcome) = self.draft(&source, &book.input, &target)?;
        self.log.record(&Entry::new(output, owner, Made { from: recipe, output_hash: hex(hash) }))?;
        draft.publish()?;
        Ok(Update::Written(outcome, start.elapsed()))
    }

    /// Splits `source`, called `name` in its rows, and returns the draft of `target` and its hash.
    fn draft<'a>(&self, source: &Path, name: &Path, target: &'a Path) -> Result<(Draft<'a>, u64, Outcome)> {
        let input = Input::open(source, self.encoding)?;
        if let Some(folder) = target.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause))?;
        }
        let (mut draft, mut hasher) = (Draft::create(target)?, XxHash3_64::new());
        let mut write = |rows: &[u8]| {
            hasher.write(rows);
            draft.write(rows)
        };
        write(self.settings.format.map_or("", Format::header).as_bytes())?;
        let tally = Tally { characters: 0, lengths: self.measures_lengths.then(Lengths::new) };
        let job = Job::new(self.settings, source, &mut write).in_corpus(name, tally);
        let outcome = job.run(input, 1)?;
        Ok((draft, hasher.finish(), outcome))
    }

    fn recipe(&self, name: &Path, input_hash: String) -> Recipe {
        let Settings { splitter, paragraphs, format } = self.settings;
        Recipe {
            input_hash,
            path: name.to_string_lossy().into_owned(),
            release: env!("CARGO_PKG_VERSION").into(),
            spec_hash: hex(splitter.fingerprint()),
            paragraphs: if paragraphs == Paragraphs::Line { "line" } else { "blank" }.into(),
            format: format.map_or("", Format::name).into(),
            encoding: self.encoding.map(|encoding| encoding.name().into()),
        }
    }
}

fn hash_file(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    let mut hasher = XxHash3_64::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(hex(hasher.finish()))
}
