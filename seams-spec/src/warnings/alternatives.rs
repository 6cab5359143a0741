//! The parts of the author's patterns that can never match. The rest of such a pattern hides them from `dead-rule`.

use rustc_hash::FxHashSet;

use crate::atoms::Atoms;
use crate::automaton::Automaton;
use crate::conditions::{Conditions, NO, YES};
use crate::diagram::{Exploded, NodeId};
use crate::fault::{Code, Fault, record};
use crate::model::{CharsId, Model, PairId, Pattern, PatternId, Side, Test, Written, reached};
use crate::witness::spell;

/// A set of no more characters was written one by one. A wider one is meant to match only among the marks.
const FEW: usize = 32;

pub(super) fn warnings(model: &Model, automaton: &Automaton) -> Result<Vec<Fault>, Exploded> {
    let mut search = Search { model, automaton, conditions: Conditions::new(model, &automaton.alphabet) };
    let mut warnings = Vec::new();
    for rule in model.rules.iter().filter(|rule| model.is_own(rule.mark.text.span)) {
        let choices = choices(model, rule.mark.pattern);
        for part in model
            .written
            .iter()
            .filter(|it| rule.mark.text.span.holds(it.span) && choices.contains(&it.pattern))
        {
            search.no_mark(part)?.into_iter().for_each(|it| record(&mut warnings, || it));
        }
    }
    let read = [Side::Before, Side::After]
        .map(|side| (side, reached(&model.patterns, model.rules.iter().filter_map(|it| it.condition(side)))));
    for part in model.written.iter().filter(|it| it.is_alternative) {
        let sides = read.iter().filter(|(_, patterns)| patterns.contains(&part.pattern));
        let matches =
            sides.map(|&(side, _)| search.can_match(part.pattern, side)).collect::<Result<Vec<_>, _>>()?;
        if !matches.is_empty() && !matches.contains(&true) && !model.awaits_a_layer(part.pattern) {
            record(&mut warnings, || never(part));
        }
    }
    Ok(warnings)
}

fn never(part: &Written) -> Fault {
    Fault::new(Code::DeadAlternative, "this alternative can never match")
        .at(part.span, "")
        .note("two words never touch, nor do two runs of whitespace, and nothing lies beyond `edge`")
        .cure("name each token, whitespace too, as in `word gap word`; or remove it")
}

/// The patterns that a mark may be any of.
fn choices(model: &Model, mark: PatternId) -> FxHashSet<PatternId> {
    let (mut waiting, mut found) = (vec![mark], FxHashSet::default());
    while let Some(id) = waiting.pop() {
        match &model.patterns[id.index()] {
            Pattern::Or(parts) if found.insert(id) => waiting.extend(parts),
            Pattern::And(first, _) => waiting.push(*first),
            _ => _ = found.insert(id),
        }
    }
    found
}

struct Search<'a> {
    model: &'a Model,
    automaton: &'a Automaton,
    conditions: Conditions<'a>,
}

impl Search<'_> {
    /// The warning for a part of a rule's `mark`, if it names what is no mark.
    fn no_mark(&mut self, part: &Written) -> Result<Option<Fault>, Exploded> {
        let Self { model, automaton, .. } = *self;
        let what = match model.patterns[part.pattern.index()] {
            _ if self.conditions.needs_pair(part.pattern) || model.awaits_a_layer(part.pattern) => None,
            Pattern::Token(Test::Chars(set)) if let Some(chars) = few(model, set) => {
                let other =
                    chars.into_iter().find(|&char| !automaton.marks.has(automaton.alphabet.code(char)));
                other.map(|char| format!("`{}`", spell(char.to_string().as_bytes())))
            }
            _ => (!self.conditions.atoms(part.pattern, None)?.meets(automaton.marks)).then(|| "this".into()),
        };
        Ok(what.map(|what| {
            Fault::new(
                Code::DeadAlternative,
                format!("{what} is not among the spec's marks, so it is no seam"),
            )
            .at(part.span, "")
            .cure("add it with `add.marks`, or take it out of the rule")
        }))
    }

    fn can_match(&mut self, pattern: PatternId, side: Side) -> Result<bool, Exploded> {
        let pairs = if self.conditions.needs_pair(pattern) { self.model.pairs.len() } else { 0 };
        for pair in (0..pairs).map(|pair| Some(PairId::new(pair))).chain([None]) {
            let start = self.conditions.condition(pattern, side, pair)?;
            let mut seen = FxHashSet::default();
            let matches = self.leads_to_yes(start, side, self.automaton.alphabet.all(), &mut seen);
            self.conditions.budget.spend(seen.len())?;
            if matches {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some well-formed text, starting with one of `allowed`, satisfies a condition.
    fn leads_to_yes(
        &self,
        node: NodeId,
        side: Side,
        allowed: Atoms,
        seen: &mut FxHashSet<(NodeId, Atoms)>,
    ) -> bool {
        let alphabet = &self.automaton.alphabet;
        node == YES
            || node != NO
                && seen.insert((node, allowed))
                && alphabet.sorts(allowed).any(|sort| {
                    let mut steps = self.conditions.diagram.step(node, side, sort);
                    steps.any(|(_, next)| self.leads_to_yes(next, side, alphabet.beyond(sort), seen))
                })
    }
}

fn few(model: &Model, set: CharsId) -> Option<Vec<char>> {
    let chars = model.char_sets[set.index()].iter().flat_map(|range| range.start()..=range.end());
    Some(chars.take(FEW + 1).collect::<Vec<_>>()).filter(|chars| chars.len() <= FEW)
}
