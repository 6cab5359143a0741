//! Brings one book's output up to date.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use seams_rows::{Format, Lengths, Outcome, Settings, Tally};
use seams_text::{Format as Markup, Input};

use super::draft::Draft;
use super::entry::{Entry, Made, Recipe, hex};
use super::folders::Folders;
use super::log::Log;
use super::plan::Book;
use super::source::{Hashed, hash_file};
use super::traces::holds_rows;
use crate::error::{Error, Result};
use crate::report;
use crate::splitting::{Splitting, Turn};

pub(crate) struct Worker<'a> {
    pub(crate) splitting: Splitting<'a>,
    /// For each book, if it is JSON lines.
    pub(crate) threads: usize,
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

        if let Some(Entry { input: logged_owner, made: Some(made), .. }) = self.log.entry(&output)
            && !self.overwrites
            && hash_file(&source).is_some_and(|hash| made.from == self.recipe(&book.input, hash))
            && hash_file(&target).is_some_and(|hash| hash == made.output_hash)
        {
            Draft::discard(&target);
            // The corpus or its outputs have been moved.
            if *logged_owner != owner {
                self.log.record(&Entry::new(output, owner, Some(made.clone())))?;
            }
            return Ok(Update::Skipped);
        }

        let (draft, made, outcome) = self.draft(&source, &book.input, &target)?;
        let is_ours =
            || book.is_logged || holds_rows(&target) || hash_file(&target) == Some(made.output_hash.clone());
        if !self.overwrites && target.is_file() && !is_ours() {
            let cause = format!("its output {} already holds something else", report::name(&target));
            return Err(Error::at(&source, cause).with_advice("move that file, or use --overwrite-all"));
        }
        // An output that lacks some records is never up to date, so that each run names them.
        self.log.record(&Entry::new(output, owner, (outcome.bad_records == 0).then_some(made)))?;
        draft.publish()?;
        match outcome.bad_records {
            0 => Ok(Update::Written(outcome, start.elapsed())),
            bad => Err(Error::at(&source, format!("the output lacks its bad records, which number {bad}"))),
        }
    }

    /// Splits `source`, called `name` in its rows, and returns the draft of `target` and how it was made.
    fn draft<'a>(&self, source: &Path, name: &Path, target: &'a Path) -> Result<(Draft<'a>, Made, Outcome)> {
        let settings = self.splitting.settings.for_file(source);
        let file = File::open(source).map_err(|cause| Error::at(source, cause))?;
        let (size, mut file) = (file.metadata().map_or(0, |it| it.len()), Hashed::new(file));
        let input =
            Input::file(&mut file, size, settings.reading).map_err(|cause| Error::at(source, cause))?;
        if let Some(folder) = target.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause))?;
        }
        let mut draft = Draft::create(target)?;
        draft.append(settings.header().as_bytes())?;
        let tally = Some(Tally { characters: 0, lengths: self.measures_lengths.then(Lengths::new) });
        let turn = Turn { path: source, name, tally, threads: self.threads };
        let outcome = self.splitting.run(turn, input, &mut draft, |cause| Error::writing(target, cause))?;
        let hash =
            file.hash().ok_or_else(|| Error::at(source, "the file changed while it was read; run again"))?;
        let made = Made { from: self.recipe(name, hash), output_hash: hex(draft.hash()) };
        Ok((draft, made, outcome))
    }

    fn recipe(&self, name: &Path, input_hash: String) -> Recipe {
        let Settings { splitter, reading, format, field, is_prose_only, .. } =
            self.splitting.settings.for_file(name);
        Recipe {
            input_hash,
            path: name.to_string_lossy().into_owned(),
            release: env!("CARGO_PKG_VERSION").into(),
            spec_hash: hex(splitter.fingerprint()),
            paragraphs: reading.paragraphs.name().into(),
            format: format.map_or("", Format::name).into(),
            encoding: reading.encoding.map(|encoding| encoding.name().into()),
            markup: (reading.format != Markup::Text).then(|| reading.format.name().into()),
            field: (reading.format == Markup::Jsonl).then(|| field.into()),
            prose: is_prose_only,
        }
    }
}
