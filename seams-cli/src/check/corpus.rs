//! Counts how often each rule fires in a corpus.

use std::path::Path;

use encoding_rs::Encoding;
use seams::{Paragraphs, Splitter};
use seams_spec::automaton::Automaton;
use seams_spec::model::StateId;
use seams_tools::matrix::Matrix;
use serde::Serialize;

use crate::corpus::texts;
use crate::input::Input;
use crate::report;
use crate::walk::Pattern;
use crate::wording::counted;

/// Each file is held whole.
const MAX_BYTES: usize = 256 << 20;

/// A file, or the files under a folder.
#[derive(Clone, Copy)]
pub(crate) struct Corpus<'a> {
    pub(crate) root: &'a Path,
    pub(crate) glob: Option<&'a Pattern>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) paragraphs: Paragraphs,
}

#[derive(Default, Serialize)]
pub(super) struct Tally {
    files: u64,
    /// Files and folders that could not be read, each of which has been named on stderr.
    pub unread: u64,
    bytes: u64,
    pub seams: u64,
    /// For each rule.
    #[serde(skip)]
    pub fired: Vec<u64>,
}

impl Corpus<'_> {
    /// Counts by rule, and by cell too if there is a matrix.
    pub(super) fn count(
        self,
        splitter: Splitter<'_>,
        rules: usize,
        mut matrix: Option<(&mut Matrix, &Automaton)>,
    ) -> Tally {
        let mut tally = Tally { fired: vec![0; rules], ..Tally::default() };
        for path in texts(self.root, self.glob) {
            let text = path.and_then(|path| Input::open(&path, self.encoding)?.into_bytes(&path, MAX_BYTES));
            let Ok(text) = text.inspect_err(report::error) else {
                tally.unread += 1;
                continue;
            };
            (tally.files, tally.bytes) = (tally.files + 1, tally.bytes + text.len() as u64);
            let seams = splitter
                .with_paragraphs(self.paragraphs)
                .seams(&text[..])
                .inspect(|seam| tally.fired[seam.rule.index()] += 1);
            let states = seams.map(|seam| StateId::new(seam.before.index()));
            match &mut matrix {
                Some((matrix, automaton)) => matrix.count(automaton, &text, self.paragraphs, states),
                None => states.for_each(drop),
            }
        }
        Tally { seams: tally.fired.iter().sum(), ..tally }
    }
}

impl Tally {
    pub(super) fn summary(&self) -> String {
        let Self { files, unread, bytes, seams, fired } = self;
        let (seams, files, bytes) = (counted(seams, "seam"), counted(files, "file"), counted(bytes, "byte"));
        let idle = counted(fired.iter().filter(|&&count| count == 0).count(), "rule");
        let unread = if *unread == 0 { String::new() } else { format!(" {unread} more could not be read.") };
        format!("The corpus has {seams} in {files} of {bytes}.{unread} {idle} never fired.")
    }
}
