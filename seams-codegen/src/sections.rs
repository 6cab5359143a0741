//! Gathers the sections of an image.

use seams_runtime::layout::{self, Section};

use crate::stage::Stage;

/// The bytes of each section, and the stage that put them there.
#[derive(Clone)]
pub(crate) struct Sections {
    bytes: [Vec<u8>; Section::COUNT],
    stages: [Stage; Section::COUNT],
    /// The stage of those that are put next.
    pub stage: Stage,
}

/// A number as a section holds it.
pub(crate) trait Number: Copy + Into<u32> {}

impl Number for bool {}
impl Number for u8 {}
impl Number for u16 {}
impl Number for u32 {}

impl Sections {
    pub(crate) fn new() -> Self {
        let stage = Stage::Lexicon;
        Self { bytes: [const { Vec::new() }; _], stages: [stage; _], stage }
    }

    pub(crate) fn put<N: Number>(&mut self, section: Section, numbers: &[N]) -> &mut Self {
        let bytes = numbers.iter().flat_map(|&it| it.into().to_le_bytes().into_iter().take(size_of::<N>()));
        (self.bytes[section as usize], self.stages[section as usize]) = (bytes.collect(), self.stage);
        self
    }

    pub(crate) fn size(&self, stage: Stage) -> usize {
        self.bytes.iter().zip(self.stages).filter(|&(_, it)| it == stage).map(|(bytes, _)| bytes.len()).sum()
    }

    pub(crate) fn image(&self, fingerprint: u64) -> Vec<u8> {
        layout::write(fingerprint, &self.bytes)
    }
}
