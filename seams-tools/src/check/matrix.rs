//! The matrix as a report gives it: an index of states against marks, and the tables that it names.

use crate::matrix::{self, Matrix, mark_name, state_names};
use seams_spec::atoms::Atom;
use seams_spec::automaton::Automaton;
use seams_spec::model::{Model, RuleId};
use seams_spec::witness::show;
use serde::Serialize;

use crate::excerpt::Excerpt;

#[derive(Serialize)]
pub(super) struct Tables<'a> {
    /// The columns of the index. Marks that every state treats alike share one.
    pub marks: Vec<Vec<String>>,
    pub index: Vec<IndexRow<'a>>,
    pub tables: Vec<Table<'a>>,
}

#[derive(Serialize)]
pub(super) struct IndexRow<'a> {
    pub state: &'a str,
    pub cells: Vec<IndexCell>,
}

#[derive(Serialize)]
pub(super) struct IndexCell {
    /// The `number` of a table.
    pub table: usize,
    pub fired: Option<u64>,
}

#[derive(Serialize)]
pub(super) struct Table<'a> {
    /// Its place, from 1.
    pub number: usize,
    pub states: Vec<&'a str>,
    pub mark: String,
    pub gaps: usize,
    pub overlaps: usize,
    pub grids: Vec<Grid<'a>>,
}

#[derive(Serialize)]
pub(super) struct Grid<'a> {
    pub before: Vec<Heading>,
    pub after: Vec<Heading>,
    /// A row for each of `before`.
    pub cells: Vec<Vec<Cell<'a>>>,
}

#[derive(Serialize)]
pub(super) struct Heading {
    pub words: String,
    pub example: String,
}

#[derive(PartialEq, Serialize)]
pub(super) struct Cell<'a> {
    /// None is a gap, and two or more an overlap.
    pub rules: Vec<&'a str>,
    /// Their places among the spec's rules.
    #[serde(skip)]
    pub places: Vec<usize>,
    /// The rules that match too, but yield.
    pub overridden: Vec<&'a str>,
    pub fired: Option<u64>,
    /// A few of the seams that were counted.
    pub excerpts: &'a [Excerpt],
}

impl<'a> Tables<'a> {
    pub(super) fn new(model: &'a Model, automaton: &Automaton, matrix: &'a Matrix, is_counted: bool) -> Self {
        let columns = columns(model, automaton, matrix);
        let index = model.state_ids().map(|state| {
            let cells = columns.iter().map(|marks| IndexCell {
                table: 1 + matrix.table_of(state, marks[0]),
                fired: is_counted.then(|| marks.iter().map(|&mark| matrix.met(state, mark)).sum()),
            });
            IndexRow { state: &model.states[state.index()].name, cells: cells.collect() }
        });
        let tables = (1..).zip(&matrix.tables).map(|(number, table)| {
            let cells = || table.grids.iter().flat_map(|grid| grid.cells.iter().flatten());
            Table {
                number,
                states: state_names(model, &table.states),
                mark: show(&table.mark),
                gaps: cells().filter(|cell| cell.rules.is_empty()).count(),
                overlaps: cells().filter(|cell| cell.rules.len() > 1).count(),
                grids: table.grids.iter().map(|grid| Grid::new(model, grid, is_counted)).collect(),
            }
        });
        let names = |marks: &Vec<Atom>| marks.iter().map(|&mark| mark_name(automaton, mark)).collect();
        Self { marks: columns.iter().map(names).collect(), index: index.collect(), tables: tables.collect() }
    }

    pub(super) fn table(&self, cell: &IndexCell) -> &Table<'a> {
        &self.tables[cell.table - 1]
    }
}

/// The marks, together where they have the same table in each state, in the order of those tables.
fn columns(model: &Model, automaton: &Automaton, matrix: &Matrix) -> Vec<Vec<Atom>> {
    let tables = |mark: Atom| model.state_ids().map(|state| matrix.table_of(state, mark)).collect::<Vec<_>>();
    let mut marks: Vec<(Vec<usize>, Atom)> =
        automaton.marks.iter().map(|mark| (tables(mark), mark)).collect();
    marks.sort();
    marks.chunk_by(|a, b| a.0 == b.0).map(|alike| alike.iter().map(|&(_, mark)| mark).collect()).collect()
}

impl Table<'_> {
    /// The word for what is wrong in it, if anything is.
    pub(super) fn trouble(&self) -> Option<&'static str> {
        (self.gaps > 0).then_some("gap").or((self.overlaps > 0).then_some("overlap"))
    }
}

impl<'a> Grid<'a> {
    fn new(model: &'a Model, grid: &'a matrix::Grid, is_counted: bool) -> Self {
        let heading = |it: &matrix::Heading| Heading { words: show(&it.words), example: it.example.spelt() };
        let names =
            |rules: &[RuleId]| rules.iter().map(|it| model.rules[it.index()].name.value.as_str()).collect();
        let cell = |cell: &'a matrix::Cell| Cell {
            rules: names(&cell.rules),
            places: cell.rules.iter().map(|rule| rule.index()).collect(),
            overridden: names(&cell.overridden),
            fired: is_counted.then_some(cell.count),
            excerpts: &cell.excerpts,
        };
        Self {
            before: grid.rows.iter().map(heading).collect(),
            after: grid.columns.iter().map(heading).collect(),
            cells: grid.cells.iter().map(|row| row.iter().map(cell).collect()).collect(),
        }
    }
}
