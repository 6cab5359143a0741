//! Brings one book's output up to date.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use seams_text::{Format as Markup, Input, Watched};

use super::folders::Folders;
use super::plan::Book;
use super::target;
use crate::error::{Error, Fault};
use crate::event::Listener;
use crate::files::{self, Reason};
use crate::job::{Job, Outcome};
use crate::rows::{Format, Lengths, Tally};
use crate::settings::Settings;
use crate::store::{Draft, Entry, Hashed, Log, Made, Recipe, hash_file, hex, restrict};

pub(super) struct Worker<'a> {
    pub(super) settings: &'a Settings<'a>,
    pub(super) overwrites: bool,
    pub(super) measures_lengths: bool,
    /// For each book, if it is JSON lines.
    pub(super) threads: usize,
    pub(super) folders: &'a Folders,
    pub(super) log: &'a Log,
    pub(super) listen: Listener<'a>,
}

/// What became of a book.
pub(super) enum Update {
    /// Its output was up to date.
    Skipped,
    /// It is no book.
    PassedOver(Reason),
    Written(Outcome, Duration),
}

impl Worker<'_> {
    pub(super) fn update(&self, Book { file, name, output, logged, .. }: Book) -> Result<Update, Error> {
        let (start, output) = (Instant::now(), output?);
        let (source, target) = (&*file.path, self.folders.outputs.join(&output));
        if self.is_up_to_date(source, &name, &output)? {
            return Ok(Update::Skipped);
        }
        let (draft, made, outcome) = match self.draft(&file, &name, &target) {
            Err(Error { fault: Fault::Input(cause), .. }) if let Some(reason) = file.excuse(&cause) => {
                return Ok(Update::PassedOver(reason));
            }
            result => result?,
        };
        if !self.overwrites {
            target::check(&target, &logged, &draft, self.format()).map_err(|fault| fault.at(source))?;
        }
        let mut entry = Entry::new(output, self.folders.owner(&name), Some(made));
        // The run may be killed before the old output is replaced.
        entry.written.extend(hash_file(&target).filter(|old| entry.hashes().all(|new| new != old)));
        // An output that lacks some records is never up to date, so that each run names them.
        if outcome.bad_records > 0 {
            entry.forget_making();
        }
        self.log.record(&entry)?;
        draft.publish()?;
        match outcome.bad_records {
            0 => Ok(Update::Written(outcome, start.elapsed())),
            bad => Err(Fault::Incomplete(bad).at(source)),
        }
    }

    fn is_up_to_date(&self, source: &Path, name: &Path, output: &Path) -> Result<bool, Error> {
        let (target, owner) = (self.folders.outputs.join(output), self.folders.owner(name));
        let Some(Entry { input, made: Some(made), .. }) = self.log.entry(output) else { return Ok(false) };
        if self.overwrites
            || hash_file(source).is_none_or(|hash| made.from != self.recipe(name, hash))
            || hash_file(&target).is_none_or(|hash| hash != made.output_hash)
        {
            return Ok(false);
        }
        Draft::discard(&target);
        // The input may have been closed to others since.
        File::open(&target)
            .and_then(|it| restrict(&it, &[source]))
            .map_err(|cause| Error::writing(&target, cause))?;
        // The corpus or its outputs have been moved.
        if *input != owner {
            self.log.record(&Entry::new(output.to_owned(), owner, Some(made.clone())))?;
        }
        Ok(true)
    }

    /// Splits a book, called `name` in its rows, and returns the draft of `target` and how it was made.
    fn draft<'a>(
        &self,
        book: &files::File,
        name: &Path,
        target: &'a Path,
    ) -> Result<(Draft<'a>, Made, Outcome), Error> {
        let path = &*book.path;
        let file = File::open(path).and_then(Watched::new).map_err(|cause| Error::reading(path, cause))?;
        let (size, mut file) = (file.size(), Hashed::new(file));
        let input = Input::file(&mut file, size, self.settings.reading_of(path));
        let source =
            input.and_then(|it| Job::source(it, self.settings)).map_err(|it| Error::reading(path, it))?;
        self.folders.mirror(name)?;
        let mut draft = Draft::create(target, Some(path))?;
        let tally = Tally { characters: 0, lengths: self.measures_lengths.then(Lengths::new) };
        let job = Job::new(self.settings, path, &mut draft, self.listen).for_book(name, tally);
        let outcome = job.run(source, self.threads).map_err(|fault| match fault {
            Fault::Output(_) => fault.at(target),
            _ => fault.at(path),
        })?;
        let hash = file.finish().map_err(|cause| Error::reading(path, cause))?;
        let made = Made { from: self.recipe(name, hash), output_hash: hex(draft.hash()) };
        Ok((draft, made, outcome))
    }

    fn format(&self) -> Format {
        self.settings.format.unwrap_or(Format::Tsv)
    }

    fn recipe(&self, name: &Path, input_hash: String) -> Recipe {
        let (settings, reading) = (self.settings, self.settings.reading_of(name));
        Recipe {
            input_hash,
            path: name.to_string_lossy().into_owned(),
            release: env!("CARGO_PKG_VERSION").into(),
            spec_hash: hex(settings.rules.fingerprint()),
            paragraphs: reading.paragraphs.name().into(),
            format: self.format().name().into(),
            encoding: reading.encoding.map(|encoding| encoding.name().into()),
            markup: (reading.format != Markup::Text).then(|| reading.format.name().into()),
            field: matches!(reading.format, Markup::Jsonl | Markup::Auto).then(|| settings.field().into()),
            prose: settings.is_prose_only,
            body: settings.is_body_only,
        }
    }
}
