//! Lays out a glance in 16-bit cells, leaving out the rows that are unlikely to be reached.

use seams_runtime::layout::{Section, Verdict};

use super::context::Context;
use super::depth::{Overflow, Slowdown};
use super::dfa::DenseDfa;
use super::digest::Digest;
use super::odds::{CERTAIN, Chance};
use crate::intern::Interner;
use crate::sections::Sections;

/// Rows with less chance of being reached are left out, before and after the mark. For English those
/// would make the glance half as large again, and settle next to no more anchors in novels.
const RARE: [Chance; 2] = [CERTAIN / 3000, CERTAIN / 250];

/// If what is left out has more chance than this in all, the spec's author is told.
const NOTICEABLE: [Chance; 2] = [CERTAIN / 20, CERTAIN * 3 / 4];

/// The tables of a glance.
pub(crate) struct Dense {
    pub before: DenseDfa,
    pub after: DenseDfa,
    /// For each pair of results, the offset of its row of `verdicts`.
    pub sights: Vec<u16>,
    pub verdicts: Vec<u16>,
}

impl Dense {
    /// Leaves out what is rare, and then more and more until the rest fits.
    pub(super) fn fitted(
        digest: &Digest,
        context: &Context<'_>,
        verdicts: &[Vec<Verdict>],
        slowdowns: &mut Vec<Slowdown>,
    ) -> Self {
        let mut least = RARE;
        let (dense, lost) = loop {
            let (pruned, lost) = digest.pruned(&context.odds, least);
            match Self::new(&pruned, verdicts) {
                Ok(dense) => break (dense, lost),
                Err(Overflow::Before) => least[0] *= 2,
                Err(Overflow::After) => least[1] *= 2,
                Err(Overflow::Verdicts) => least = least.map(|least| 2 * least),
            }
        };
        let sides = [("before", "listed words"), ("after", "marks, states or shapes")];
        for (side, (name, cure)) in sides.into_iter().enumerate() {
            let read = format!("only the commonest bytes {name} a mark");
            let is_cut_short = least[side] > RARE[side] || lost[side] > NOTICEABLE[side];
            slowdowns.extend(is_cut_short.then_some(Slowdown { read, cure }));
        }
        dense
    }

    fn new(Digest { before, after, matrix }: &Digest, verdicts: &[Vec<Verdict>]) -> Result<Self, Overflow> {
        let (height, width, states) = (matrix.len(), matrix[0].len(), verdicts[0].len());
        u16::try_from(height * width).map_err(|_| Overflow::Verdicts)?;
        let mut used = Interner::default();
        Ok(Self {
            before: before.lay_out(height, width).ok_or(Overflow::Before)?,
            after: after.lay_out(width, 1).ok_or(Overflow::After)?,
            sights: matrix.iter().flatten().map(|&row| (used.number(row) * states) as u16).collect(),
            verdicts: used
                .items
                .iter()
                .flat_map(|&row| &verdicts[usize::from(row)])
                .map(|verdict| verdict.0)
                .collect(),
        })
    }

    pub(super) fn write(&self, sections: &mut Sections) {
        sections
            .put(Section::BeforeColumns, &self.before.columns[0])
            .put(Section::BeforeStart, &[self.before.start])
            .put(Section::BeforeCells, &self.before.cells)
            .put(Section::AfterColumns, self.after.columns.as_flattened())
            .put(Section::AfterStart, &[self.after.start])
            .put(Section::AfterCells, &self.after.cells)
            .put(Section::Sights, &self.sights)
            .put(Section::Verdicts, &self.verdicts);
    }
}
