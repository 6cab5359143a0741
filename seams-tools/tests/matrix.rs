//! The matrix says what the spec does: its headings, read as patterns, give the same spec again.

#[path = "../../seams-spec/tests/prover/mutation.rs"]
mod mutation;

use seams_codegen::Compiled;
use seams_spec::fault::Code;
use seams_spec::model::{Model, RuleId, holds};
use seams_spec::{Analysis, Spec};
use seams_tools::matrix::{Cell, Heading, Matrix, Table};

use crate::mutation::{PROSE, for_mutants};

const SMALL: &str = include_str!("../../seams-spec/tests/specs/small.toml");

fn analyse(text: &str) -> Analysis {
    Analysis::parse("mine.toml", text)
}

fn small_with(changes: &str) -> String {
    format!("format = 1\nextends = '../seams-spec/tests/specs/small.toml'\n{changes}")
}

fn has(analysis: &Analysis, code: Code) -> bool {
    analysis.faults.list.iter().any(|fault| fault.code == code)
}

fn cells(matrix: &Matrix) -> impl Iterator<Item = &Cell> {
    matrix.tables.iter().flat_map(|table| &table.grids).flat_map(|grid| grid.cells.iter().flatten())
}

/// Each seam is counted in a cell of the rule that the runtime chose.
fn confirm_counts(spec: &Spec, compiled: &Compiled, text: &[u8]) {
    let Some(mut matrix) = Matrix::new(&spec.model, &spec.automaton) else { return };
    let seams = || compiled.splitter().seams(text);
    matrix.count(&spec.automaton, text, Default::default(), seams(), |_| None);
    let [mut by_runtime, mut by_cell] = [0, 1].map(|_| vec![0; spec.model.rules.len()]);
    seams().for_each(|seam| by_runtime[seam.rule.index()] += 1);
    cells(&matrix).for_each(|cell| by_cell[cell.rules[0].index()] += cell.count);
    assert_eq!(by_cell, by_runtime);
}

/// Some cell is empty just if there is a gap, and has two rules just if there is an overlap.
fn confirm_trouble(analysis: &Analysis) {
    let (Some(model), Some(automaton)) = (&analysis.model, &analysis.automaton) else { return };
    let Some(matrix) = Matrix::new(model, automaton) else { return };
    let shown = [cells(&matrix).any(|it| it.rules.is_empty()), cells(&matrix).any(|it| it.rules.len() > 1)];
    assert_eq!(shown, [Code::Gap, Code::Overlap].map(|code| has(analysis, code)));
}

#[test]
fn the_built_in_specs_have_small_matrices_that_count_as_the_runtime_does() {
    for name in ["classic", "english", "english-fine"] {
        let spec = Spec::load(name).unwrap();
        let matrix = Matrix::new(&spec.model, &spec.automaton).unwrap();
        assert!(cells(&matrix).count() < 10 * spec.model.rules.len(), "{name}");
        confirm_counts(&spec, &Compiled::new(&spec).unwrap(), &[PROSE.as_bytes(), b" \xFF. X"].concat());
    }
}

/// A rule with the headings of each cell of `table`, and the rule that the cell names.
fn cells_as_rules(model: &Model, table: &Table, mark: &str) -> Vec<(String, RuleId)> {
    let (state, char) = (&model.states[table.states[0].index()], mark.chars().next().unwrap());
    let opened = model.pairs.iter().position(|pair| holds(&model.char_sets[pair.open.index()], char));
    let pair = &model.pairs[state.pair.map(|pair| pair.index()).or(opened).unwrap_or(0)].name.value;
    let mark = match mark {
        "\n" => "line".into(),
        "\n\n" => "paragraph".into(),
        _ => format!("[\\x{{{:X}}}]", u32::from(char)),
    };
    // Naming `open` gives the rule a pair in any state, whether or not its headings need one.
    let mark = format!("{mark} & (open | !open)");
    let keys = format!("for = '{pair}'\nin = '{}'\nmark = '{mark}'\nthen = 'continue'", state.name);
    let rule = |row: &Heading, column: &Heading| {
        format!("{keys}\nbefore = ''' {} '''\nafter = ''' {} '''\n", row.words, column.words)
    };
    let mut rules = Vec::new();
    for grid in &table.grids {
        for (row, cells) in grid.rows.iter().zip(&grid.cells) {
            rules.extend(grid.columns.iter().zip(cells).map(|(column, it)| (rule(row, column), it.rules[0])));
        }
    }
    rules
}

/// Once each cell is a rule too, each seam matches just its own rule and a cell that names it.
/// The specs are those of format 1, in which a layer can use every name.
#[test]
fn the_headings_of_a_cell_match_just_the_seams_of_its_rule() {
    for name in ["classic", "english", "english-fine"] {
        let Spec { model, automaton, .. } =
            Spec::parse(name, &format!("format = 1\nextends = '{name}'")).unwrap();
        let matrix = Matrix::new(&model, &automaton).unwrap();
        let (mut rules, mut seams) = (Vec::new(), Vec::new());
        for (index, table) in matrix.tables.iter().enumerate() {
            let mark = automaton.marks.iter().find(|&mark| matrix.table_of(table.states[0], mark) == index);
            let mark = &automaton.alphabet.examples[usize::from(mark.unwrap())];
            rules.extend(cells_as_rules(&model, table, str::from_utf8(mark).unwrap()));
            seams.push((table.states[0], mark));
        }
        let text = (0..).zip(&rules).map(|(index, (keys, _))| format!("[[rule]]\nname = 'c{index}'\n{keys}"));
        let both = analyse(&format!("format = 1\nextends = '{name}'\n{}", text.collect::<String>()));
        let both = both.automaton.as_ref().unwrap_or_else(|| panic!("{}", both.faults));
        for (state, mark) in seams {
            let mark = both.alphabet.atoms_of(mark)[0];
            let (_, start) = both.starts[state.index()].iter().find(|(marks, _)| marks.has(mark)).unwrap();
            for (matches, _) in both.diagram.leaves(*start) {
                let [own, cell] = matches[..] else { panic!("{name}: {matches:?}") };
                assert_eq!(rules[cell.rule.index() - model.rules.len()].1, own.rule, "{name}");
            }
        }
    }
}

#[test]
fn a_gap_is_an_empty_cell_under_the_specs_own_words() {
    let analysis = analyse(&small_with("remove.rules = 'title'"));
    confirm_trouble(&analysis);
    let matrix = Matrix::new(analysis.model.as_ref().unwrap(), analysis.automaton.as_ref().unwrap()).unwrap();
    let (table, grid) = (&matrix.tables[0], &matrix.tables[0].grids[0]);
    assert_eq!(
        [&table.mark, &grid.rows[1].words, &grid.columns[0].words],
        ["stop", "abbreviation", "new-sentence"]
    );
    assert_eq!(grid.cells[1][0].rules, []);
}

#[test]
fn the_matrix_of_a_mutant_shows_its_trouble_or_counts_as_the_runtime_does() {
    for_mutants(vec![SMALL.to_owned()], |text| {
        let analysis = analyse(text);
        confirm_trouble(&analysis);
        let is_decided = !has(&analysis, Code::Gap) && !has(&analysis, Code::Overlap);
        let (Some(model), Some(automaton)) = (analysis.model, analysis.automaton) else { return };
        let spec = Spec { sources: analysis.faults.sources, model, automaton };
        if is_decided && let Ok(compiled) = Compiled::new(&spec) {
            confirm_counts(&spec, &compiled, PROSE.as_bytes());
        }
    });
}

/// Each rule looks at a token of its own, so each side has a context for every set of them.
#[test]
fn rules_that_tell_too_much_apart_have_no_matrix() {
    let rule = |n| {
        format!(
            "[[rule]]\nname = 'r{n}'\nin = 'narrative'\nmark = '[.]'\nthen = 'split'\nafter = '[,] any{{{n}}} [;]'\n"
        )
    };
    let analysis = analyse(&small_with(&(1..=12).map(rule).collect::<String>()));
    let (model, automaton) = analysis.model.as_ref().zip(analysis.automaton.as_ref()).unwrap();
    assert!(Matrix::new(model, automaton).is_none());
}
