//! Runs the user's spec over a text as it arrives, and keeps the cuts and quotations that it finds.

#[cfg(feature = "markup")]
mod blocks;
mod found;
mod origins;

use seams::Stream;

#[cfg(feature = "markup")]
pub(crate) use self::blocks::Guard;
pub(crate) use self::found::Found;
use self::origins::Origins;
use crate::known::{Known, trim_back};
use crate::level::Level;
use crate::settings::Settings;

/// Offsets are into the text that is held, which may have lost its start.
#[derive(Clone, Debug)]
pub(crate) struct Outline<'t> {
    stream: Box<Stream<'t>>,
    /// How many bytes the stream has had since it started.
    pushed: u64,
    origins: Origins,
    found: Found,
    /// The end of what has been read, and of its last character that is not whitespace.
    read: usize,
    solid: usize,
    settled: usize,
}

impl<'t> Outline<'t> {
    pub(crate) fn new(settings: &Settings<'t>) -> Self {
        let (stream, found) =
            (Box::new(settings.sentences().stream()), Found::new(settings.layout.in_view().into()));
        Self { stream, pushed: 0, origins: Origins::new(), found, read: 0, solid: 0, settled: 0 }
    }

    /// Reads what `text` has gained since the last call.
    pub(crate) fn read(&mut self, text: &str, view: &str) {
        let solid = self.read + text[self.read..].trim_end().len();
        let has_ink = solid > self.read;
        self.push(view, &view[self.read..]);
        // A page's furniture is blank in the view, and must be in a chunk all the same.
        if has_ink {
            self.solid = solid;
        }
    }

    /// Gives the spec `seen` for what `text` has gained.
    fn push(&mut self, text: &str, seen: &str) {
        let Self { stream, origins, found, .. } = self;
        found.gauge(text);
        stream.push(seen.as_bytes(), |event| found.record(event, text, |at| origins.held(at)));
        self.pushed += seen.len() as u64;
        if let length @ 1.. = text[self.read..].trim_end().len() {
            self.solid = self.read + length;
        }
        self.settled = trim_back(text, origins.held(stream.settled()).min(self.solid));
        self.read = text.len();
    }

    /// Decides what waited for more text.
    pub(crate) fn finish(&mut self, text: &str) {
        let Self { stream, origins, found, .. } = self;
        stream.finish(|event| found.record(event, text, |at| origins.held(at)));
        self.pushed = 0;
    }

    #[inline]
    pub(crate) fn known<'a>(&'a self, text: &'a str, view: &'a str, end: Option<Level>) -> Known<'a> {
        self.found.known(&text[..self.solid], &view[..self.solid], self.settled, end)
    }

    /// Notes that the first `length` bytes are no longer held.
    pub(crate) fn drop_start(&mut self, length: usize) {
        self.origins.drop_start(length);
        self.found.drop_start(length);
        for offset in [&mut self.read, &mut self.solid, &mut self.settled] {
            *offset = offset.saturating_sub(length);
        }
    }
}
