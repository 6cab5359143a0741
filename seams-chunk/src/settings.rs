//! What the user has asked for.

use seams::Splitter;
use seams_text::Layout;

use crate::error::Error;
use crate::size::Size;
use crate::specs::Specs;

#[derive(Clone, Debug)]
pub(crate) struct Settings<'t> {
    pub(crate) max: usize,
    pub(crate) min: usize,
    pub(crate) overlap: usize,
    pub(crate) eager: bool,
    #[cfg_attr(not(feature = "markup"), expect(dead_code, reason = "only markup has headings"))]
    pub(crate) has_context: bool,
    pub(crate) is_prose_only: bool,
    #[cfg_attr(not(feature = "markup"), expect(dead_code, reason = "only a document has matter"))]
    pub(crate) is_body_only: bool,
    pub(crate) size: Size<'t>,
    pub(crate) specs: Specs<'t>,
    pub(crate) layout: Layout,
}

impl<'t> Settings<'t> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { max, min, overlap, .. } = *self;
        Err(Error::Limits(match () {
            () if max == 0 => "the maximum size must be at least 1".into(),
            () if min > max => format!("the minimum size, {min}, is over the maximum, {max}"),
            () if overlap >= max => format!("the overlap, {overlap}, must be under the maximum size, {max}"),
            () => return Ok(()),
        }))
    }

    /// A piece smaller than this is worth avoiding at the end of what is being cut.
    pub(crate) fn tiny(&self) -> usize {
        self.min.max(self.max / 5)
    }

    pub(crate) fn sentences(&self) -> Splitter<'t> {
        self.layout.splitter(self.specs.sentences)
    }

    /// `None` if there is no spec that is finer than the user's.
    pub(crate) fn fine(&self) -> Option<Splitter<'t>> {
        let is_other = |fine: &Splitter<'_>| fine.fingerprint() != self.specs.sentences.fingerprint();
        self.specs.fine.filter(is_other).map(|fine| self.layout.splitter(fine))
    }

    pub(crate) fn clauses(&self) -> Splitter<'static> {
        self.layout.splitter(seams::CLAUSES)
    }
}
