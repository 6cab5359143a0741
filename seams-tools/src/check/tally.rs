//! Counts how often each rule fires in a corpus.

use seams_spec::model::Model;
use serde::Serialize;

use crate::wording::counted;

#[derive(Debug, Default, Serialize)]
pub(super) struct Tally {
    files: u64,
    /// Files and folders that could not be read.
    pub unread: u64,
    bytes: u64,
    pub seams: u64,
    /// For each rule.
    #[serde(skip)]
    pub fired: Vec<u64>,
}

impl Tally {
    pub(super) fn new(model: &Model) -> Self {
        Self { fired: vec![0; model.rules.len()], ..Self::default() }
    }

    pub(super) fn add_file(&mut self, text: &[u8]) {
        self.files += 1;
        self.bytes += text.len() as u64;
    }

    pub(super) fn add_seam(&mut self, rule: usize) {
        self.seams += 1;
        self.fired[rule] += 1;
    }

    pub(super) fn summary(&self) -> String {
        let Self { files, unread, bytes, seams, fired } = self;
        let (seams, files, bytes) = (counted(seams, "seam"), counted(files, "file"), counted(bytes, "byte"));
        let idle = counted(fired.iter().filter(|&&count| count == 0).count(), "rule");
        let unread = if *unread == 0 { String::new() } else { format!(" {unread} more could not be read.") };
        format!("The corpus has {seams} in {files} of {bytes}.{unread} {idle} never fired.")
    }
}
