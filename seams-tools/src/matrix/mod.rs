//! Lays a spec out for reading: for each state and mark, `before` against `after`.
//!
//! The rows of a grid share no text, nor do its columns, and the grids of a table hold each context
//! once. So a cell with no rule is a gap, and one with two is an overlap.

mod blocks;

use rustc_hash::FxHashMap;
use seams_runtime::layout::atom::{LINE, PARAGRAPH};
use seams_runtime::{Paragraphs, Seam};

use seams_spec::atoms::{Atom, Atoms};
use seams_spec::automaton::Automaton;
use seams_spec::diagram::{Diagram, Exploded, NodeId};
use seams_spec::model::{Match, Model, RuleId, Side, StateId};
use seams_spec::sides::{Context, Group, Sides};
use seams_spec::witness::{Witness, spell};
use seams_spec::wording;
pub use seams_spec::wording::states as state_names;

use crate::excerpt::Excerpt;

/// The most excerpts of one cell.
const EXCERPTS: usize = 3;

/// Marks that take more characters to list are named by their kinds.
const LONGEST_MARKS: usize = 40;

/// The tables of every state.
#[derive(Debug)]
pub struct Matrix {
    /// States and marks that are decided alike share one.
    pub tables: Vec<Table>,
    /// For each state, how its seams find their cells.
    finders: Vec<Vec<Finder>>,
    diagram: Diagram<Vec<Match>>,
    /// For each state, how often each mark has been met there.
    met: Vec<[u64; 256]>,
}

/// How some marks are decided in some states.
#[derive(Debug)]
pub struct Table {
    /// The states.
    pub states: Vec<StateId>,
    /// The marks, in the spec's words.
    pub mark: String,
    /// One grid, or several small ones where one would be large.
    pub grids: Vec<Grid>,
}

/// `before` against `after`.
#[derive(Debug)]
pub struct Grid {
    /// What stands before the mark.
    pub rows: Vec<Heading>,
    /// What stands after it.
    pub columns: Vec<Heading>,
    /// For each row, a cell for each column.
    pub cells: Vec<Vec<Cell>>,
}

/// The texts of a row or a column.
#[derive(Debug)]
pub struct Heading {
    /// They, in the spec's words.
    pub words: String,
    /// A shortest one.
    pub example: Witness,
}

/// Where a row meets a column.
#[derive(Debug, PartialEq, Eq)]
pub struct Cell {
    /// The rules that match there, and yield to no other.
    pub rules: Vec<RuleId>,
    /// Those that match in some of it, and yield.
    pub overridden: Vec<RuleId>,
    /// How many seams [`Matrix::count`] has found there.
    pub count: u64,
    /// A few of them.
    pub excerpts: Vec<Excerpt>,
}

#[derive(Debug)]
struct Finder {
    marks: Atoms,
    table: usize,
    roots: [NodeId; 2],
    /// The grid, row and column for the leaves that the two sides reach.
    cells: FxHashMap<[NodeId; 2], [usize; 3]>,
}

impl Matrix {
    /// `None` if the rules tell too many contexts apart to lay them out.
    pub fn new(model: &Model, automaton: &Automaton) -> Option<Self> {
        let (mut sides, mut tables, mut finders) = (Sides::new(model, automaton), Vec::new(), Vec::new());
        for state in model.state_ids() {
            let mut groups = sides.groups(state).ok()?;
            groups.sort_by_key(|group| group.threads.iter().map(|thread| thread.id).collect::<Vec<_>>());
            let each = groups.iter().map(|group| add_table(&mut sides, group, &mut tables).ok());
            finders.push(each.collect::<Option<_>>()?);
        }
        Some(Self { tables, finders, diagram: sides.into_diagram(), met: vec![[0; 256]; model.states.len()] })
    }

    /// The place in `tables` of the one for a mark in a state.
    pub fn table_of(&self, state: StateId, mark: Atom) -> usize {
        finder(&self.finders[state.index()], mark).table
    }

    /// How many seams [`Self::count`] has found at a mark in a state.
    pub fn met(&self, state: StateId, mark: Atom) -> u64 {
        self.met[state.index()][usize::from(mark)]
    }

    /// Adds each seam of `text` to its cell. `quote` is asked for a few of each, in order.
    pub fn count<'t>(
        &mut self,
        automaton: &Automaton,
        text: &[u8],
        paragraphs: Paragraphs,
        seams: impl Iterator<Item = Seam<'t>>,
        mut quote: impl FnMut(Seam<'t>) -> Option<Excerpt>,
    ) {
        let mut atoms = automaton.alphabet.atoms_of(text);
        if paragraphs == Paragraphs::Line {
            atoms.iter_mut().filter(|atom| **atom == LINE).for_each(|atom| *atom = PARAGRAPH);
        }
        let marks = (0..atoms.len()).filter(|&at| automaton.marks.has(atoms[at]));
        for (at, seam) in marks.zip(seams) {
            let state = StateId::new(seam.before.index());
            let Finder { table, roots: [before, after], cells, .. } =
                finder(&self.finders[state.index()], atoms[at]);
            self.met[state.index()][usize::from(atoms[at])] += 1;
            let (mut left, mut right) = (atoms[..at].iter().copied(), atoms[at + 1..].iter().copied());
            let before = self.diagram.follow(*before, |_| left.next_back());
            let after = self.diagram.follow(*after, |_| right.next());
            let [grid, row, column] = cells[&[before, after]];
            self.tables[*table].grids[grid].cells[row][column].add(|| quote(seam));
        }
    }
}

impl Cell {
    fn new(model: &Model, matches: &[Match]) -> Self {
        let rules: Vec<RuleId> = model.prevailing(matches).iter().map(|it| it.rule).collect();
        let overridden = matches.iter().map(|it| it.rule).filter(|rule| !rules.contains(rule)).collect();
        Self { rules, overridden, count: 0, excerpts: Vec::new() }
    }

    /// Later seams take the place of earlier ones ever more rarely, so that not all are from a title page.
    fn add(&mut self, quote: impl FnOnce() -> Option<Excerpt>) {
        self.count += 1;
        if self.excerpts.len() < EXCERPTS || self.count.is_power_of_two() {
            self.excerpts.extend(quote());
            self.excerpts.drain(..self.excerpts.len().saturating_sub(EXCERPTS));
        }
    }
}

fn finder(finders: &[Finder], mark: Atom) -> &Finder {
    finders.iter().find(|finder| finder.marks.has(mark)).expect("each mark has a table")
}

/// A short name for one mark.
pub fn mark_name(automaton: &Automaton, mark: Atom) -> String {
    const FEW: usize = 3;
    let chars = automaton.alphabet.ranges().filter(|&(_, code)| code == mark).flat_map(|(chars, _)| chars);
    let chars: Vec<String> = chars.take(FEW + 1).map(|char| spell(char.to_string().as_bytes())).collect();
    match mark {
        LINE => "line".into(),
        PARAGRAPH => "paragraph".into(),
        _ if chars.len() > FEW => spell(&automaton.alphabet.examples[usize::from(mark)]) + " etc.",
        _ => chars.join(" "),
    }
}

fn add_table(sides: &mut Sides<'_>, group: &Group, tables: &mut Vec<Table>) -> Result<Finder, Exploded> {
    let (before, rows) = sides.contexts(group, Side::Before)?;
    let (after, columns) = sides.contexts(group, Side::After)?;
    let (model, mut grids, mut cells) = (sides.model, Vec::new(), FxHashMap::default());
    for [row_sets, column_sets] in blocks::lay_out(sides, group, &rows, &columns)? {
        sides.spend(
            numbered(&row_sets).count() * numbered(&column_sets).count() * (16 + group.threads.len()),
        )?;
        for (row, before) in numbered(&row_sets) {
            for (column, after) in numbered(&column_sets) {
                cells.insert([before.leaf, after.leaf], [grids.len(), row, column]);
            }
        }
        let cell = |row: &[&Context], column: &[&Context]| {
            let matching = (0..group.threads.len()).filter(|&rule| {
                [row, column].iter().all(|side| side.iter().any(|context| context.holds[rule]))
            });
            Cell::new(model, &matching.map(|rule| group.threads[rule].id).collect::<Vec<_>>())
        };
        grids.push(Grid {
            rows: headings(sides, group, Side::Before, &row_sets, &rows)?,
            columns: headings(sides, group, Side::After, &column_sets, &columns)?,
            cells: row_sets.iter().map(|row| column_sets.iter().map(|it| cell(row, it)).collect()).collect(),
        });
    }
    let table = Table { states: vec![], mark: marks(sides, group)?, grids };
    sides.spend(tables.len())?;
    let index = tables.iter().position(|other| other.reads_like(&table)).unwrap_or_else(|| {
        tables.push(table);
        tables.len() - 1
    });
    tables[index].states.push(group.state);
    Ok(Finder { marks: group.marks, table: index, roots: [before, after], cells })
}

fn numbered<'a>(sets: &[Vec<&'a Context>]) -> impl Iterator<Item = (usize, &'a Context)> {
    sets.iter().enumerate().flat_map(|(number, set)| set.iter().map(move |&context| (number, context)))
}

fn marks(sides: &mut Sides<'_>, group: &Group) -> Result<String, Exploded> {
    let own_pair = sides.model.states[group.state.index()].pair;
    let pair = own_pair.or_else(|| group.threads.iter().find_map(|thread| thread.id.pair));
    let written = sides.written_marks(group)?;
    let exact =
        written.map_or_else(|| wording::marks(sides.model, sides.automaton, group.marks, pair), String::from);
    if exact.chars().count() <= LONGEST_MARKS {
        return Ok(exact);
    }
    let (kinds, rest) = sides.kinds_among(group.marks)?;
    let rest = rest.iter().map(|mark| mark_name(sides.automaton, mark));
    Ok(kinds.into_iter().map(String::from).chain(rest).collect::<Vec<_>>().join(" | "))
}

fn headings(
    sides: &mut Sides<'_>,
    group: &Group,
    side: Side,
    sets: &[Vec<&Context>],
    all: &[Context],
) -> Result<Vec<Heading>, Exploded> {
    let heading = |set: &Vec<&Context>| {
        sides.spend(all.len() * set.len())?;
        let outside: Vec<&Context> =
            all.iter().filter(|it| set.iter().all(|own| own.leaf != it.leaf)).collect();
        let words = sides.describe(group, side, set, &outside)?.words.unwrap_or_else(|| "any".into());
        Ok(Heading {
            words,
            example: sides.automaton.witness(sides.model, group.state, group.marks, &set[0].path),
        })
    };
    sets.iter().map(heading).collect()
}

impl Table {
    fn reads_like(&self, other: &Self) -> bool {
        fn words(grid: &Grid) -> impl Iterator<Item = &String> {
            grid.rows.iter().chain(&grid.columns).map(|heading| &heading.words)
        }
        (&self.mark, self.grids.len()) == (&other.mark, other.grids.len())
            && self.grids.iter().zip(&other.grids).all(|(a, b)| a.cells == b.cells && words(a).eq(words(b)))
    }
}
