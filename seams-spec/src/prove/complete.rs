//! Proves that a rule matches each seam, and words the missing rule where none does.

use std::collections::BTreeSet;

use seams_runtime::Paragraphs;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH};

use super::{Cell, Prover, some_of};
use crate::atoms::Atom;
use crate::conditions::{Conditions, Operator, YES};
use crate::diagram::{Exploded, NodeId};
use crate::fault::{Code, Fault};
use crate::interpreter::Interpreter;
use crate::model::{Condition, PairId, Rule, Side};
use crate::witness::{Witness, spell};

/// The most gaps that are worded. The others are of the same few holes, or can wait for a rerun.
const MAX_GAPS: usize = 40;

pub(super) fn prove(prover: &Prover<'_>) -> Vec<Fault> {
    // Gaps beside the same rules are one hole seen from several states.
    let mut holes: Vec<(Hole<'_>, Vec<&Cell<'_>>)> = Vec::new();
    for cell in prover.cells.iter().filter(|cell| cell.matches.is_empty()) {
        let hole = Hole::around(prover, cell);
        match holes.iter().position(|(other, _)| other.is_like(&hole)) {
            Some(index) => holes[index].1.push(cell),
            None if holes.len() == MAX_GAPS => break,
            None => holes.push((hole, vec![cell])),
        }
    }
    let mut conditions = Conditions::new(prover.model, &prover.automaton.alphabet);
    holes.iter().map(|(hole, cells)| hole.fault(prover, cells, &mut conditions)).collect()
}

/// A rule for the same state and mark as a gap.
struct Neighbour<'a> {
    rule: &'a Rule,
    pair: Option<PairId>,
    /// Whether its `before` matches the witness, so that its `after` is what fails.
    fits_before: bool,
}

/// A condition that a gap meets, or one that it fails.
type Term<'a> = (&'a Condition, Option<PairId>, bool);

struct Hole<'a> {
    witness: Witness,
    neighbours: Vec<Neighbour<'a>>,
}

impl<'a> Hole<'a> {
    fn around(prover: &Prover<'a>, cell: &Cell<'_>) -> Self {
        let (model, witness) = (prover.model, prover.witness(cell));
        let text = Interpreter::new(model, &witness.text, Paragraphs::Blank);
        let mark = text.tokens.iter().position(|token| token.range == witness.mark);
        let neighbours = model.uses_in(cell.state).filter_map(|(rule, it)| {
            let (rule, mark) = (&model.rules[rule.index()], mark?);
            let fits = |before: &Condition| text.holds(before.pattern, it.pair, mark, Side::Before);
            let has_mark = text.is(rule.mark.pattern, it.pair, mark);
            has_mark.then(|| Neighbour {
                rule,
                pair: it.pair,
                fits_before: rule.before.as_ref().is_none_or(fits),
            })
        });
        Self { neighbours: neighbours.collect(), witness }
    }

    fn is_like(&self, other: &Self) -> bool {
        let key = |neighbour: &Neighbour<'_>| (neighbour.rule.name.span, neighbour.fits_before);
        self.neighbours.iter().map(key).eq(other.neighbours.iter().map(key))
    }

    fn fault(&self, prover: &Prover<'_>, cells: &[&Cell<'_>], conditions: &mut Conditions<'_>) -> Fault {
        let mark = spell(&self.witness.text[self.witness.mark.clone()]);
        let mut fault =
            Fault::new(Code::Gap, format!("no rule decides `{mark}` here in `{}`", self.witness.state_name));
        let fitting = self.neighbours.iter().any(|neighbour| neighbour.fits_before);
        for Neighbour { rule, .. } in self.neighbours.iter().filter(|it| it.fits_before == fitting).take(4) {
            let (side, key) = if fitting { (Side::After, "after") } else { (Side::Before, "before") };
            let span = rule.condition(side).map_or(rule.name.span, |condition| condition.text.span);
            fault = fault.at(span, format!("the `{key}` of `{}` does not match", rule.name.value));
        }
        if self.neighbours.is_empty() {
            fault = fault
                .at(prover.model.marks.text.span, "it is one of these marks, but no rule there names it");
        }
        let states: BTreeSet<_> =
            cells.iter().map(|cell| cell.state).filter(|&state| state != cells[0].state).collect();
        if !states.is_empty() {
            let names = states.iter().map(|state| format!("`{}`", prover.model.states[state.index()].name));
            fault = fault.note(format!("there are like gaps in {}", some_of(names)));
        }
        fault.witness(self.witness.clone()).cure(self.missing_rule(prover, cells[0], conditions))
    }

    /// The cell of the matrix that the witness is in, in the words of the rules around it.
    fn missing_rule(&self, prover: &Prover<'_>, cell: &Cell<'_>, conditions: &mut Conditions<'_>) -> String {
        let marks: Vec<String> = cell.marks.iter().map(|mark| name_of_mark(prover, mark)).collect();
        let mut keys = vec![("in", self.witness.state_name.clone()), ("mark", marks.join(" | "))];
        let before =
            self.neighbours.iter().filter_map(|it| Some((it.rule.before.as_ref()?, it.pair, it.fits_before)));
        let fitting = self.neighbours.iter().filter(|it| it.fits_before);
        let after = fitting.filter_map(|it| Some((it.rule.after.as_ref()?, it.pair, false)));
        for (key, side, terms) in
            [("before", Side::Before, before.collect::<Vec<_>>()), ("after", Side::After, after.collect())]
        {
            let terms = needed(&terms, side, conditions).unwrap_or(terms);
            if !terms.is_empty() {
                keys.push((
                    key,
                    terms.iter().map(|term| word(term, terms.len() == 1)).collect::<Vec<_>>().join(" & "),
                ));
            }
        }
        let lines = keys.iter().map(|(key, value)| format!("\n{key} = {}", toml_string(value)));
        format!("widen a rule, or add one for this cell:{}", lines.collect::<String>())
    }
}

/// Drops each term that the others imply, the failed ones first.
fn needed<'a>(
    terms: &[Term<'a>],
    side: Side,
    conditions: &mut Conditions<'_>,
) -> Result<Vec<Term<'a>>, Exploded> {
    let mut all_of = |terms: &[Term<'_>]| -> Result<NodeId, Exploded> {
        terms.iter().try_fold(YES, |so_far, &(condition, pair, met)| {
            let node = conditions.condition(condition.pattern, side, pair)?;
            conditions.combine(if met { Operator::And } else { Operator::AndNot }, so_far, node)
        })
    };
    let (whole, mut kept) = (all_of(terms)?, terms.to_vec());
    kept.sort_by_key(|&(_, _, met)| !met);
    for index in (0..kept.len()).rev() {
        let term = kept.remove(index);
        if all_of(&kept)? != whole {
            kept.insert(index, term);
        }
    }
    Ok(kept)
}

fn word(&(condition, _, met): &Term<'_>, alone: bool) -> String {
    let text = condition.text.value.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_one_item = |text: &str| !text.contains([' ', '|', '&', '?', '{']);
    match (met, text.strip_prefix('!')) {
        (true, _) if alone || !text.contains('|') => text,
        (true, _) => format!("({text})"),
        (false, Some(name)) if is_one_item(name) => name.into(),
        (false, None) if is_one_item(&text) => format!("!{text}"),
        (false, _) => format!("!({text})"),
    }
}

fn name_of_mark(prover: &Prover<'_>, mark: Atom) -> String {
    let example = &prover.automaton.alphabet.examples[usize::from(mark)];
    match (mark, spell(example)) {
        (LINE, _) => "line".into(),
        (PARAGRAPH, _) => "paragraph".into(),
        (_, spelt) if spelt == "'" || spelt.starts_with('\\') => format!("[{spelt}]"),
        (_, spelt) => format!("'{spelt}'"),
    }
}

fn toml_string(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}
