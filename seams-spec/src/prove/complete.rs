//! Proves that a rule matches each seam, and words the missing rule where none does.
//!
//! The proof is that no leaf is empty. The rest of this file only explains one that is.

use std::collections::BTreeSet;

use super::cells::{Cell, Prover, some_of};
use crate::atoms::Atoms;
use crate::diagram::{Exploded, Path};
use crate::fault::{Code, Fault, MAX_ALIKE};
use crate::model::{PairId, RuleId, Side, StateId};
use crate::sides::{Context, Description, Group, Sides};
use crate::witness::{Witness, spell};
use crate::wording;

pub(super) fn prove(prover: &Prover<'_>) -> Vec<Fault> {
    let gaps: Vec<&Cell<'_>> = prover.cells.iter().filter(|cell| cell.matches.is_empty()).collect();
    let Some(shortest) = gaps.first() else { return vec![] };
    match holes(prover, &gaps) {
        // Each gap lies beneath an override.
        Ok(holes) if holes.is_empty() => {
            let fault = gap(prover.witness(shortest)).at(prover.model.marks.text.span, "one of these marks");
            let fault = fault.note("an override matches, but what it inherits must be complete without it");
            vec![fault.cure("leave out its `overrides`, or add a plain rule for it to override")]
        }
        Ok(holes) => missing_rules(prover, &holes).iter().map(|rule| rule.fault(prover)).collect(),
        Err(Exploded) => {
            let fault = gap(prover.witness(shortest)).at(prover.model.marks.text.span, "one of these marks");
            vec![fault.cure("widen a rule, or add one")]
        }
    }
}

fn gap(witness: Witness) -> Fault {
    let mark = spell(&witness.text[witness.mark.clone()]);
    Fault::new(Code::Gap, format!("no rule decides `{mark}` here in `{}`", witness.state_name))
        .witness(witness)
}

/// Empty cells of one state that one rule could fill. No two holes share a seam.
struct Hole {
    state: StateId,
    marks: Atoms,
    cell: Words,
    /// A shortest way in, from some of the marks.
    way_in: (Atoms, Path),
    /// The rules that come nearest to matching there, and the side on which they fail.
    neighbours: (Vec<RuleId>, Side),
}

#[derive(PartialEq)]
struct Words {
    before: Option<String>,
    after: Option<String>,
    /// The pairs that `open` and `close` stand for in them, if the state does not tell.
    pairs: BTreeSet<PairId>,
}

/// The holes, those with the shortest witnesses first.
fn holes(prover: &Prover<'_>, gaps: &[&Cell<'_>]) -> Result<Vec<Hole>, Exploded> {
    let gaps: BTreeSet<(StateId, Atoms)> = gaps.iter().map(|cell| (cell.state, cell.marks)).collect();
    let (mut sides, mut holes) = (Sides::new(prover.model, prover.automaton), Vec::new());
    for state in prover.model.state_ids() {
        let mut found = Vec::new();
        for group in sides.groups(state)?.iter().filter(|group| gaps.contains(&(state, group.marks))) {
            found.extend(holes_in(&mut sides, group)?);
        }
        sides.spend(found.len() * found.len())?;
        found.sort_by_key(|hole| hole.way_in.1.len());
        let first = holes.len();
        for hole in found {
            match holes[first..].iter_mut().find(|other: &&mut Hole| other.cell == hole.cell) {
                Some(other) => other.marks = other.marks | hole.marks,
                None => holes.push(hole),
            }
        }
    }
    holes.sort_by_key(|hole| hole.way_in.1.len());
    Ok(holes)
}

/// Rows that lack the same `after` make one hole, as far as one `before` can say which they are.
fn holes_in(sides: &mut Sides<'_>, group: &Group) -> Result<Vec<Hole>, Exploded> {
    let (_, rows) = sides.contexts(group, Side::Before)?;
    let mut lacks = rows.iter().map(|row| lack(sides, group, row)).collect::<Result<Vec<_>, _>>()?;
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_key(|&row| lacks[row].as_ref().map(|(_, path)| rows[row].path.len() + path.len()));
    let mut holes = Vec::new();
    for index in order {
        let Some((after, path)) = lacks[index].take() else { continue };
        let is_alike = |other: &Description| (&other.words, &other.pairs) == (&after.words, &after.pairs);
        let unlike = (0..rows.len())
            .filter(|&it| it != index && !lacks[it].as_ref().is_some_and(|it| is_alike(&it.0)));
        let (row, outside) = (&rows[index], unlike.map(|it| &rows[it]).collect::<Vec<_>>());
        let before = sides.describe(group, Side::Before, &[row], &outside)?;
        rows.iter().zip(&mut lacks).filter(|(row, _)| before.fits(row)).for_each(|(_, lack)| *lack = None);
        let pairs = before.pairs.into_iter().chain(after.pairs).collect();
        holes.push(Hole {
            state: group.state,
            marks: group.marks,
            cell: Words { before: before.words, after: after.words, pairs },
            way_in: (group.marks, [&row.path[..], &path].concat()),
            neighbours: neighbours(group, row),
        });
    }
    Ok(holes)
}

/// What no rule of a row takes after the mark, and a shortest text of that sort.
fn lack(
    sides: &mut Sides<'_>,
    group: &Group,
    row: &Context,
) -> Result<Option<(Description, Path)>, Exploded> {
    let threads = group.threads.iter().zip(&row.holds).filter(|(_, holds)| **holds).map(|(it, _)| *it);
    let in_row = Group { threads: threads.collect(), ..*group };
    let (_, columns) = sides.contexts(&in_row, Side::After)?;
    let (taken, left): (Vec<&Context>, Vec<&Context>) =
        columns.iter().partition(|it| it.holds.contains(&true));
    let Some(column) = left.first() else { return Ok(None) };
    Ok(Some((sides.describe(&in_row, Side::After, &left, &taken)?, column.path.clone())))
}

fn neighbours(group: &Group, row: &Context) -> (Vec<RuleId>, Side) {
    let fits_before = row.holds.contains(&true);
    let nearest = group.threads.iter().zip(&row.holds).filter(|(_, holds)| **holds == fits_before);
    let mut rules: Vec<RuleId> = nearest.map(|(thread, _)| thread.id.rule).collect();
    rules.dedup();
    (rules, if fits_before { Side::After } else { Side::Before })
}

/// A rule that would fill like holes in several states, or for several pairs.
struct MissingRule<'a> {
    first: &'a Hole,
    mark: String,
    states: Vec<StateId>,
    pairs: BTreeSet<PairId>,
}

fn missing_rules<'a>(prover: &Prover<'_>, holes: &'a [Hole]) -> Vec<MissingRule<'a>> {
    let mut rules: Vec<MissingRule<'_>> = Vec::new();
    for hole in holes {
        let Words { before, after, pairs } = &hole.cell;
        let pair = pairs.first().copied().or(prover.model.states[hole.state.index()].pair);
        let mark = wording::marks(prover.model, prover.automaton, hole.marks, pair);
        let can_fill = |rule: &MissingRule<'_>| {
            let other = &rule.first.cell;
            let agree_on_pairs = match (pairs.len(), other.pairs.len()) {
                (0, 0) => true,
                (1, 1) => hole.state == rule.first.state,
                _ => false,
            };
            agree_on_pairs && (&mark, before, after) == (&rule.mark, &other.before, &other.after)
        };
        match rules.iter().position(can_fill) {
            Some(index) => {
                rules[index].states.push(hole.state);
                rules[index].pairs.extend(pairs);
            }
            None if rules.len() > MAX_ALIKE => break,
            None => {
                rules.push(MissingRule { first: hole, mark, states: vec![hole.state], pairs: pairs.clone() })
            }
        }
    }
    rules
}

impl MissingRule<'_> {
    fn fault(&self, Prover { model, automaton, .. }: &Prover<'_>) -> Fault {
        let Hole { state, cell, way_in: (marks, path), neighbours: (rules, side), .. } = self.first;
        let mut fault = gap(automaton.witness(model, *state, *marks, path));
        let key = if *side == Side::After { "after" } else { "before" };
        for rule in rules.iter().take(4).map(|rule| &model.rules[rule.index()]) {
            let span = rule.condition(*side).map_or(rule.name.span, |condition| condition.text.span);
            fault = fault.at(span, format!("the `{key}` of `{}` does not match", rule.name.value));
        }
        if rules.is_empty() {
            fault = fault.at(model.marks.text.span, "it is one of these marks, but no rule there names it");
        }
        let pairs = self.pairs.iter().map(|pair| model.pairs[pair.index()].name.value.as_str());
        if cell.pairs.len() > 1 {
            let pairs = some_of(pairs.map(|name| format!("`{name}`")));
            return fault
                .cure(format!("widen a rule, or add one for text that fits none of the pairs {pairs}"));
        }
        let keys = [
            ("for", (!self.pairs.is_empty()).then(|| pairs.collect::<Vec<_>>().join(" | "))),
            ("in", Some(wording::states(model, &self.states).join(" | "))),
            ("before", cell.before.clone()),
            ("mark", Some(self.mark.clone())),
            ("after", cell.after.clone()),
        ];
        let lines = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("\n{key} = {}", wording::toml_string(&value?))));
        fault.cure(format!("widen a rule, or add one for this cell:{}", lines.collect::<String>()))
    }
}
