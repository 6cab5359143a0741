//! Brings one book's output up to date.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use encoding_rs::Encoding;
use twox_hash::XxHash3_64;

use super::draft::Draft;
use super::log::{Entry, Hashes, Log};
use super::plan::{Book, Folders};
use crate::error::{Error, Result};
use crate::input::{Input, STDIN};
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
        // Joined to nothing, a file called `-` would be taken for standard input.
        let source = match self.folders.inputs.join(&book.input) {
            path if path.as_os_str() == STDIN => Path::new(".").join(path),
            path => path,
        };
        let target = self.folders.outputs.join(&output);
        let owner = self.folders.owner(&book.input);
        // Hashed before it is split, a book that changes meanwhile is redone by the next run.
        let input = hash_file(&source).map_err(|cause| Error::at(&source, cause))?;
        let settings = self.hash_settings(&book.input);

        let logged = self.log.entry(&output).filter(|entry| entry.owner == owner);
        if let Some(hashes) = logged.and_then(|entry| entry.hashes)
            && !self.overwrites
            && (hashes.input, hashes.settings) == (input, settings)
            && hash_file(&target).is_ok_and(|hash| hash == hashes.output)
        {
            Draft::discard(&target);
            return Ok(Update::Skipped);
        }

        let (draft, hash, outcome) = self.draft(&source, &book.input, &target)?;
        let hashes = Some(Hashes { input, settings, output: hash });
        self.log.record(&output, &Entry { owner, hashes })?;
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

    /// A hash of all but the input's bytes that its output depends on.
    fn hash_settings(&self, name: &Path) -> u64 {
        let Settings { splitter, paragraphs, format } = self.settings;
        let (version, spec) = (env!("CARGO_PKG_VERSION"), splitter.fingerprint());
        let all = (version, spec, paragraphs, format, self.encoding.map(Encoding::name), name);
        XxHash3_64::oneshot(format!("{all:?}").as_bytes())
    }
}

fn hash_file(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    let mut hasher = XxHash3_64::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(hasher.finish())
}
