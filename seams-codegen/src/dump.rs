//! Writes out the tables of one stage for a person to read.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use seams_runtime::layout::{NONE, Verdict, trigger, wide};
use seams_spec::Spec;
use seams_spec::witness::spell;

use crate::glance::DenseDfa;
use crate::lists::public_lists;
use crate::stage::Stage;
use crate::tables::Tables;

pub(crate) struct Dump<'a> {
    pub spec: &'a Spec,
    pub tables: &'a Tables,
    pub stage: Stage,
}

impl Display for Dump<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {}: {} bytes", self.stage.name(), self.tables.sections().size(self.stage))?;
        match self.stage {
            Stage::Lexicon => self.lexicon(f),
            Stage::Decisions => self.decisions(f),
            Stage::Glance => self.glance(f),
            Stage::Prefilter => self.prefilter(f),
            Stage::Names => self.names(f),
        }
    }
}

impl Dump<'_> {
    fn lexicon(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let alphabet = &self.spec.automaton.alphabet;
        let listed = group(
            alphabet
                .words
                .iter()
                .chain(&alphabet.phrases)
                .map(|(word, &atom)| (atom, spell(word.as_bytes()))),
        );
        writeln!(f, "\n## Atoms: a token of each, and its listed words")?;
        for atom in alphabet.all().iter() {
            let words = listed.get(&atom).map(|words| format!(": {}", words.join(", ")));
            writeln!(f, "{atom} {}{}", self.atom(atom), words.unwrap_or_default())?;
        }
        writeln!(
            f,
            "\n## Shapes: the atom of an unlisted word that ends in each state, and the next by class"
        )?;
        for (state, (steps, atom)) in alphabet.shape_steps.iter().zip(&alphabet.shape_atoms).enumerate() {
            writeln!(f, "{state} {} {steps:?}", atom.map_or("-".into(), |atom| self.atom(atom)))?;
        }
        Ok(())
    }

    fn decisions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let decisions = &self.tables.decisions;
        writeln!(f, "\n## Starts: the first cell for each state and mark")?;
        let marks: Vec<u8> = self.spec.automaton.marks.iter().collect();
        for (state, starts) in decisions.rule_starts.chunks(marks.len().max(1)).enumerate() {
            writeln!(f, "{}", self.state(state))?;
            self.edges(f, starts.iter().copied().zip(marks.iter().copied()))?;
        }
        writeln!(f, "\n## Cells")?;
        for (cell, outcome) in decisions.outcomes.iter().enumerate() {
            let next = if outcome.next == NONE { "the same state" } else { self.state(outcome.next.into()) };
            let rule = &self.spec.model.rules[usize::from(outcome.rule)].name.value;
            // The automata that stop once the effect is known end in outcomes with rule 0.
            let or_any = if outcome.rule == 0 { ", or any that does the same" } else { "" };
            writeln!(f, "{cell}: {:?}, then {next}, by the rule `{rule}`{or_any}", outcome.action)?;
        }
        let (mut row, atoms) = (0, decisions.marks.len());
        while let Some(&choice) = decisions.rows.get(row) {
            let (cell, columns) =
                (decisions.outcomes.len() + row, &decisions.columns[usize::from(choice) * atoms..][..atoms]);
            writeln!(
                f,
                "{cell}: read {}",
                if cell < decisions.first_before.into() { "right" } else { "left" }
            )?;
            self.edges(
                f,
                columns.iter().map(|&column| decisions.rows[row + 1 + usize::from(column)]).zip(0..=u8::MAX),
            )?;
            row += 2 + usize::from(columns.iter().copied().max().unwrap_or(0));
        }
        Ok(())
    }

    /// The cell that most atoms lead to comes last, with its atoms left out.
    fn edges(&self, f: &mut Formatter<'_>, edges: impl Iterator<Item = (u16, u8)>) -> fmt::Result {
        let mut edges = Vec::from_iter(group(edges.map(|(cell, atom)| (cell, self.atom(atom)))));
        edges.sort_by_key(|(_, atoms)| atoms.len());
        let commonest = edges.pop();
        edges.iter().try_for_each(|(cell, atoms)| writeln!(f, "    {} -> {cell}", atoms.join(" ")))?;
        commonest.iter().try_for_each(|(cell, _)| writeln!(f, "    else -> {cell}"))
    }

    fn glance(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (glance, states) = (&self.tables.glance.tables, self.spec.model.states.len());
        writeln!(f, "\n## Leftwards from the anchor: each row's result, and where bytes lead")?;
        byte_dfa(f, &glance.before)?;
        writeln!(f, "\n## Rightwards from the anchor")?;
        byte_dfa(f, &glance.after)?;
        writeln!(f, "\n## The row of verdicts for the sum of the two results")?;
        for (line, rows) in glance.sights.chunks(16).enumerate() {
            writeln!(
                f,
                "{}: {:?}",
                16 * line,
                Vec::from_iter(rows.iter().map(|&row| usize::from(row) / states))
            )?;
        }
        writeln!(f, "\n## Rows of verdicts. Nothing happens in a state that is not named")?;
        for (row, verdicts) in glance.verdicts.chunks(states).enumerate() {
            writeln!(f, "{row}:")?;
            let named = verdicts
                .iter()
                .enumerate()
                .filter_map(|(state, &it)| Some((self.verdict(Verdict(it))?, self.state(state))));
            group(named)
                .iter()
                .try_for_each(|(verdict, states)| writeln!(f, "    {verdict}: in {}", states.join(" ")))?;
        }
        Ok(())
    }

    fn verdict(&self, verdict: Verdict) -> Option<String> {
        let flags = [
            (Verdict::UNSURE, "unsure"),
            (Verdict::SPLITS, "split"),
            (Verdict::BEFORE, "before"),
            (Verdict::MOVES, "to"),
        ];
        let words = flags.into_iter().filter(|&(flag, _)| verdict.has(flag)).map(|(_, word)| word);
        let words: Vec<&str> =
            words.chain(verdict.has(Verdict::MOVES).then(|| self.state(verdict.next().into()))).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    fn prefilter(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ascii = [
            (trigger::ALWAYS, "always"),
            (trigger::UNLESS_BEFORE, "unless before a quiet byte"),
            (trigger::UNLESS_BETWEEN, "unless between quiet bytes"),
            (trigger::QUIET, "quiet"),
        ];
        let prefilter = &self.tables.glance.prefilter;
        for (flags, paragraphs) in
            prefilter.calm_triggers.iter().zip(["blank-line paragraphs", "one paragraph a line"])
        {
            writeln!(f, "\n## The ASCII that needs a look, with {paragraphs}")?;
            for (set, name) in ascii {
                writeln!(
                    f,
                    "{name}: {}",
                    byte_set(&Vec::from_iter((0..128).filter(|&byte| flags[usize::from(byte)] == set)))
                )?;
            }
        }
        let flags = |byte: u8| prefilter.calm_triggers[0][usize::from(byte)];
        let is_always = |byte: u8| byte >= 0xC0 && flags(byte) == wide::ALWAYS;
        let having = |flag: u8, bytes: RangeInclusive<u8>| {
            byte_set(&Vec::from_iter(bytes.filter(|&byte| flags(byte) & flag != 0 && !is_always(byte))))
        };
        let (lead, tail) = (|flag| having(flag, 0xC0..=0xFF), |flag| having(flag, 0x80..=0xBF));
        writeln!(f, "\n## The other characters that need one, by their first bytes")?;
        writeln!(f, "{}", byte_set(&Vec::from_iter((0xC0..=0xFF).filter(|&byte| is_always(byte)))))?;
        writeln!(f, "{}{}", lead(wide::SHARED), tail(wide::SHARED))?;
        writeln!(f, "{}{}", lead(wide::OWN_OF_TWO), tail(wide::OWN))?;
        writeln!(f, "{}{}{}", lead(wide::OWN), tail(wide::OWN), tail(wide::THIRD))?;
        let watchful =
            (0..self.spec.model.states.len()).filter(|state| prefilter.watchful >> (state % 64) & 1 == 1);
        match Vec::from_iter(watchful.map(|state| self.state(state))).join(", ") {
            states if states.is_empty() => Ok(()),
            states => writeln!(f, "\n## The states in which more bytes need one\n{states}"),
        }
    }

    fn names(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = &self.tables.names;
        for (title, list) in [("States", &names.states), ("Rules", &names.rules), ("Pairs", &names.pairs)] {
            writeln!(f, "\n## {title}")?;
            list.text
                .split_whitespace()
                .enumerate()
                .try_for_each(|(index, name)| writeln!(f, "{index} {name}"))?;
        }
        writeln!(f, "\n## Public word lists, and how many entries each has")?;
        public_lists(&self.spec.model)
            .try_for_each(|list| writeln!(f, "{} {}", list.name.value, list.texts.len()))
    }

    fn atom(&self, atom: u8) -> String {
        match &self.spec.automaton.alphabet.examples[usize::from(atom)][..] {
            [] => "edge".into(),
            example => format!("‹{}›", spell(example)),
        }
    }

    fn state(&self, state: usize) -> &str {
        &self.spec.model.states[state].name
    }
}

fn byte_dfa(f: &mut Formatter<'_>, dfa: &DenseDfa) -> fmt::Result {
    let columns = &dfa.columns[0];
    // The first row is a result: a number and then a loop, to row 0, in each column.
    let width =
        dfa.cells.iter().skip(1).position(|&cell| cell != 0).map_or(dfa.cells.len(), |zeros| zeros + 1);
    writeln!(f, "start: {}", usize::from(dfa.start) / width)?;
    for (row, cells) in dfa.cells.chunks(width).enumerate() {
        writeln!(f, "{row}: gives {}", cells[0])?;
        let edges = (0..=u8::MAX)
            .map(|byte| (usize::from(cells[usize::from(columns[usize::from(byte)])]) / width, byte));
        for (next, bytes) in group(edges.filter(|&(next, _)| next != row)) {
            writeln!(f, "    {} -> {next}", byte_set(&bytes))?;
        }
    }
    Ok(())
}

/// Sorted bytes, as a regular expression would have them.
fn byte_set(bytes: &[u8]) -> String {
    let spelt =
        |byte: u8| if b"-]".contains(&byte) { format!("\\{}", char::from(byte)) } else { spell(&[byte]) };
    let runs = bytes.chunk_by(|a, b| b - a == 1).map(|run| match *run {
        [first, _, .., last] => format!("{}-{}", spelt(first), spelt(last)),
        _ => run.iter().copied().map(spelt).collect(),
    });
    format!("[{}]", runs.collect::<String>())
}

fn group<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}
