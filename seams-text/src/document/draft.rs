//! A document that has its blocks, with what its markup says of its structure.

use super::model::Document;

/// A document may have this many sections.
pub(crate) const MOST_SECTIONS: usize = 1_000_000;

/// Its text is enough to choose a spec by. That spec's words then help to find its sections and its body.
pub(crate) struct Draft<'t> {
    pub(crate) document: Document<'t>,
    /// One for each block.
    pub(crate) claims: Vec<Option<Claim>>,
    /// The table of contents, in the order of its blocks.
    pub(crate) listed: Vec<Listed>,
    /// The blocks that are said to start chapters, in order.
    pub(crate) chapters: Vec<usize>,
    /// The block at which reading is said to start.
    pub(crate) opening: Option<usize>,
}

impl<'t> Draft<'t> {
    pub(crate) fn new(document: Document<'t>) -> Self {
        Self { document, claims: Vec::new(), listed: Vec::new(), chapters: Vec::new(), opening: None }
    }
}

/// Which part of a book a block is said to be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Front,
    Body,
    Back,
    /// Not the body. Its place tells the rest, since books have their contents and imprints at either end.
    Outside,
}

impl Claim {
    /// What a term of EPUB's structural vocabulary, of an EPUB 2 guide or of a `doc-` role claims.
    pub(crate) fn of_term(term: &[u8]) -> Option<Self> {
        Some(match term {
            b"frontmatter" => Self::Front,
            b"bodymatter" => Self::Body,
            b"backmatter" => Self::Back,
            b"cover" | b"titlepage" | b"title-page" | b"halftitlepage" | b"copyright-page"
            | b"seriespage" | b"imprint" | b"imprimatur" | b"dedication" | b"toc" | b"toc-brief" | b"loi"
            | b"lot" | b"loa" | b"lov" | b"foreword" | b"preface" | b"acknowledgments"
            | b"acknowledgements" | b"contributors" | b"other-credits" | b"credits" | b"errata"
            | b"revision-history" | b"afterword" | b"appendix" | b"colophon" | b"bibliography"
            | b"glossary" | b"index" => Self::Outside,
            _ => return None,
        })
    }
}

/// An entry of a table of contents.
pub(crate) struct Listed {
    pub(crate) block: usize,
    pub(crate) title: String,
    pub(crate) depth: u8,
}
