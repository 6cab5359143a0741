//! Tables, as grids of a document's paragraphs.

use std::ops::Range;

use super::block::MOST_BLOCKS;

/// A cell covers at most this many columns. Pages ask for a hundred when they mean all.
const WIDEST_SPAN: usize = 64;
/// A table that lies deeper in others is only text of the cell around it.
const DEEPEST: usize = 16;

/// A table that has some text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The indexes of its paragraphs, with those of its caption and of any tables inside it.
    pub paragraphs: Range<usize>,
    /// For each row, the indexes of the paragraphs in each column. The range is empty for an empty cell, and
    /// where a cell to the left or above reaches. A row may end short.
    pub rows: Vec<Vec<Range<usize>>>,
    /// How many of the first rows are its header.
    pub header_rows: usize,
}

/// How many columns and rows a cell covers.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl Span {
    pub(crate) const ONE: Self = Self { columns: 1, rows: 1 };
}

/// Gathers tables. Each method takes the index of the next block. Rows and cells outside a table are passed over.
#[derive(Default)]
pub(crate) struct Tables {
    tables: Vec<Table>,
    open: Vec<Open>,
    /// How many more are open, too deep to count.
    buried: usize,
    /// How many tables, rows and cells there have been.
    size: usize,
}

#[derive(Default)]
struct Open {
    index: usize,
    /// For each column, how many rows there are up to the last that a cell has covered in it.
    covered: Vec<usize>,
    /// Whether the cell in progress is a header's.
    cell: Option<bool>,
    /// Whether the row in progress has a header's cell, and whether it has text in another.
    has_header: bool,
    has_data: bool,
}

impl Tables {
    pub(super) fn is_full(&self) -> bool {
        self.size > MOST_BLOCKS
    }

    /// The index of the innermost table, if a cell of it is in progress.
    #[inline]
    pub(super) fn around(&self) -> Option<usize> {
        self.open.last().filter(|open| open.cell.is_some()).map(|open| open.index)
    }

    fn innermost(&mut self) -> Option<(&mut Open, &mut Table)> {
        let open = self.open.last_mut().filter(|_| self.size <= MOST_BLOCKS && self.buried == 0)?;
        let table = &mut self.tables[open.index];
        Some((open, table))
    }

    pub(crate) fn begin(&mut self, block: usize) {
        self.size += 1;
        if self.open.len() == DEEPEST {
            self.buried += 1;
        } else if !self.is_full() {
            self.open.push(Open { index: self.tables.len(), ..Open::default() });
            self.tables.push(Table { paragraphs: block..block, ..Table::default() });
        }
    }

    pub(super) fn begin_row(&mut self, block: usize) {
        self.end_row(block);
        let Some((_, table)) = self.innermost() else { return };
        table.rows.push(Vec::new());
        self.size += 1;
    }

    pub(crate) fn begin_cell(&mut self, block: usize, is_header: bool, span: Span) {
        self.end_cell(block);
        let Some((open, table)) = self.innermost() else { return };
        let rows = table.rows.len();
        let Some(row) = table.rows.last_mut() else { return };
        let filled = row.len();
        let column = filled + open.covered.iter().skip(filled).take_while(|&&last| last >= rows).count();
        row.resize(column + 1, block..block);
        let columns = column..column + span.columns.clamp(1, WIDEST_SPAN);
        open.covered.resize(open.covered.len().max(columns.end), 0);
        open.covered[columns].fill(rows.saturating_add(span.rows.saturating_sub(1)));
        open.cell = Some(is_header);
        self.size += column + 1 - filled;
    }

    pub(crate) fn end_cell(&mut self, block: usize) {
        let Some((open, table)) = self.innermost() else { return };
        let Some((is_header, cell)) =
            open.cell.take().zip(table.rows.last_mut().and_then(|it| it.last_mut()))
        else {
            return;
        };
        cell.end = block;
        open.has_header |= is_header;
        open.has_data |= !is_header && cell.start < block;
    }

    fn end_row(&mut self, block: usize) {
        self.end_cell(block);
        let Some((open, table)) = self.innermost() else { return };
        table.rows.pop_if(|row| row.is_empty());
        if open.has_header && !open.has_data && table.header_rows + 1 == table.rows.len() {
            table.header_rows += 1;
        }
        (open.has_header, open.has_data) = (false, false);
        table.rows.last_mut().map(Vec::shrink_to_fit);
    }

    pub(super) fn end(&mut self, block: usize) {
        if self.buried > 0 {
            return self.buried -= 1;
        }
        self.end_row(block);
        let Some(Open { index, .. }) = self.open.pop() else { return };
        self.tables[index].paragraphs.end = block;
        if self.tables[index].paragraphs.is_empty() {
            self.tables.truncate(index);
        }
    }

    pub(super) fn finish(mut self, blocks: usize) -> Vec<Table> {
        while !self.open.is_empty() {
            self.end(blocks);
        }
        self.tables
    }
}
