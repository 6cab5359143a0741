//! Maps offsets in a spec's stream to the text that is held.

#[derive(Clone, Debug)]
pub(super) struct Origins {
    /// Places from which the stream and the whole text run side by side, by their offsets in each.
    places: Vec<(u64, u64)>,
    /// How much of the whole text is no longer held.
    dropped: u64,
}

impl Origins {
    pub(super) fn new() -> Self {
        Self { places: vec![(0, 0)], dropped: 0 }
    }

    /// Notes that this offset of the stream is at `held`. At 0 the stream starts afresh.
    #[cfg(feature = "markup")]
    pub(super) fn add(&mut self, in_stream: u64, held: usize) {
        if in_stream == 0 {
            self.places.clear();
        }
        self.places.push((in_stream, self.dropped + held as u64));
    }

    /// The place in the held text of an offset in the stream.
    #[inline]
    pub(super) fn held(&self, offset: u64) -> usize {
        let origin = self.places.iter().rfind(|&&(in_stream, _)| in_stream <= offset);
        origin.map_or(0, |(in_stream, in_text)| {
            (offset - in_stream + in_text).saturating_sub(self.dropped) as usize
        })
    }

    fn forget(&mut self, at: usize) {
        let passed = self.places.partition_point(|&(_, in_text)| in_text <= self.dropped + at as u64);
        self.places.drain(..passed.saturating_sub(1));
    }

    pub(super) fn drop_start(&mut self, length: usize) {
        self.forget(length);
        self.dropped += length as u64;
    }
}
