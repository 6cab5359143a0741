//! Holds two specs, to compare them on every text or on one.

use seams::Paragraphs;
use seams_spec::{Faults, Spec};

use super::kinds::Kinds;
use super::outcome::Comparison;
use super::places::{self, Change};
use super::version::Version;
use crate::search::TooLarge;

/// An old spec and a new one.
#[derive(Debug)]
pub struct Diff([Version; 2]);

impl Diff {
    /// Compiles both.
    ///
    /// # Errors
    /// If the tables of one would pass a limit of their layout.
    pub fn new(old: Spec, new: Spec) -> Result<Self, Faults> {
        Ok(Self([Version::new(old)?, Version::new(new)?]))
    }

    /// Finds each kind of text on which they differ, or proves that there is none.
    ///
    /// # Errors
    /// If their product is too large.
    pub fn compare(&self) -> Result<Comparison, TooLarge> {
        Ok(Comparison::new(&self.0, &Kinds::new(&self.0)?))
    }

    /// Each place in `text` where their sentences or dialog differ.
    pub fn changes<'t>(&'t self, text: &'t [u8], paragraphs: Paragraphs) -> impl Iterator<Item = Change> {
        places::changes(self.0.each_ref().map(|version| version.splitter().with_paragraphs(paragraphs)), text)
    }
}
