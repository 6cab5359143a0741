//! Writes a table a row a line, with a bar between cells, so that an empty one still shows.

use std::ops::Range;

use seams_text::{Document, Kind, Table};

/// Where a block stands in a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The index of the table's first block.
    pub(super) table: usize,
    pub(super) is_header: bool,
    pub(super) starts_row: bool,
    /// How many columns it is past the block before it in its row, or else past the first.
    columns_before: usize,
    /// How many empty cells follow it, if it is the last block of its row.
    columns_after: usize,
}

impl Cell {
    /// `None` for a block that is in no table, or in one that only lays out a page.
    pub(super) fn of(document: &Document<'_>, index: usize) -> Option<Self> {
        let table = table_of(document, index)?;
        let row = table.rows.partition_point(|row| row.last().is_none_or(|last| last.end <= index));
        let cells = table.rows.get(row).filter(|cells| cells.len() > 1 && cells[0].start <= index)?;
        let column = |index: usize| cells.partition_point(|cell| cell.end <= index);
        let starts_row = index == cells[0].start;
        let ends_row = column(index + 1) == cells.len();
        Some(Self {
            table: table.paragraphs.start,
            is_header: row < table.header_rows,
            starts_row,
            columns_before: column(index) - if starts_row { 0 } else { column(index - 1) },
            columns_after: if ends_row { cells.len() - 1 - column(index) } else { 0 },
        })
    }

    /// What stands between it and the block before it, or at the start of its line.
    pub(super) fn before(self) -> String {
        if self.starts_row {
            "| ".repeat(self.columns_before)
        } else {
            " |".repeat(self.columns_before) + " "
        }
    }

    pub(super) fn after(self) -> String {
        " |".repeat(self.columns_after)
    }
}

fn table_of<'d>(document: &'d Document<'_>, index: usize) -> Option<&'d Table> {
    let block = &document.paragraphs()[index];
    block.table.filter(|_| block.kind == Kind::Cell).map(|table| &document.tables()[table])
}

/// The lines of the header of the table that has the block with this index.
pub(super) fn header(document: &Document<'_>, index: usize) -> String {
    let Some(table) = table_of(document, index) else { return String::new() };
    let line = |cells: &Vec<Range<usize>>| {
        let blocks =
            cells.iter().cloned().flatten().filter_map(|index| Some((index, Cell::of(document, index)?)));
        let text =
            |index: usize| document.plain()[document.paragraphs()[index].range.clone()].replace('\n', " ");
        let line: String =
            blocks.flat_map(|(index, cell)| [cell.before(), text(index), cell.after()]).collect();
        (!line.is_empty()).then(|| line + "\n")
    };
    table.rows[..table.header_rows].iter().filter_map(line).collect()
}
