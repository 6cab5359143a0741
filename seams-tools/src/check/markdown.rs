//! The report in GitHub's Markdown, for a job summary or a pull request.
//!
//! Names are plain ASCII by the rules of the language. All other text from a spec is in code spans.

use seams_spec::witness::show;

use super::laws::Law;
use super::machine::{Diagram, Rule};
use super::matrix::{Cell, Grid, Heading, Table, Tables};
use super::overrides::Override;
use super::proofs::Verdict;
use super::report::Report;
use super::review::{self, Section};
use super::upgrade::Upgrade;
use crate::wording::{counted, grouped, spell};

pub(super) fn write(report: &Report<'_>) -> String {
    let mut blocks = vec![format!("# {} {}", code(report.spec), report.verdict())];
    match report.changes {
        Some(changes) => {
            for Section { title, lead, lines } in review::sections(changes, &report.faults, &code) {
                let lines: Vec<String> = lines.iter().map(|line| format!("- {line}")).collect();
                blocks.extend([format!("**{title}.** {lead}"), lines.join("\n")]);
            }
            blocks.extend(folded("Proofs and diagnostics", findings(report)));
        }
        None => blocks.extend(findings(report)),
    }
    blocks.extend(folded("Laws", vec![laws(&report.laws)]).into_iter().filter(|_| !report.laws.is_empty()));
    blocks.extend(folded("Matrix, rules and sizes", machine(report)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn folded(summary: &str, blocks: Vec<String>) -> Vec<String> {
    [vec![format!("<details>\n<summary>{summary}</summary>")], blocks, vec!["</details>".into()]].concat()
}

fn findings(report: &Report<'_>) -> Vec<String> {
    let mut blocks = vec![report.facts().join(" "), "## Proofs".into(), proofs(report)];
    if !report.passed {
        blocks.extend(["## Faults".into(), fenced("text", &report.diagnostics.to_string())]);
    }
    if !report.warnings.is_empty() {
        blocks.extend(["## Warnings".into(), fenced("text", &report.warning_diagnostics.to_string())]);
    }
    if let Some((sentence, details)) = report.format_2.map(Upgrade::advice) {
        blocks.extend(["## Format 2".into(), sentence]);
        blocks.extend((!details.is_empty()).then(|| fenced("text", &details.join("\n"))));
    }
    blocks
}

fn machine(report: &Report<'_>) -> Vec<String> {
    let (rules, mut blocks) = (&report.machine.rules, Vec::new());
    if let Some(list) = report.overrides.as_ref().filter(|list| !list.is_empty()) {
        blocks.extend(["## Overrides".into(), overrides(list)]);
    }
    if !report.machine.states.is_empty() {
        blocks.extend(["## States".into(), fenced("mermaid", &mermaid(&report.machine.diagram))]);
    }
    blocks.push("## Matrix".into());
    match &report.matrix {
        Some(matrix) => {
            blocks.extend(["Each number is that of a table below.".into(), index(matrix)]);
            blocks.extend(matrix.tables.iter().flat_map(|it| table(it, rules)));
        }
        None => blocks.push(report.why_no_matrix().into()),
    }
    if !rules.is_empty() {
        blocks.extend(["## Rules".into(), rule_list(rules)]);
    }
    if report.passed {
        let sizes = report.sizes.iter().map(|size| vec![size.table.into(), grouped(size.bytes)]);
        blocks.extend(["## Sizes".into(), rows(["Table", "Bytes"].map(String::from), sizes)]);
        let room = report.room.iter().map(|it| vec![it.what.into(), grouped(it.used), grouped(it.most)]);
        blocks.push(rows(["Limit on", "Used", "Most"].map(String::from), room));
    }
    blocks
}

fn laws(laws: &[Law<'_>]) -> String {
    let each = laws.iter().map(|law| {
        let result = if law.result == "failed" { "❌ **FAILED**" } else { law.result };
        vec![code(law.name), result.into(), code(&law.says), codes(law.except.iter().copied(), " ")]
    });
    rows(["Law", "Result", "Says", "Except"].map(String::from), each)
}

fn proofs(report: &Report<'_>) -> String {
    let each = report.proofs.iter().map(|proof| {
        let word = proof.result.word();
        let result = if proof.result == Verdict::Failed { format!("❌ **{word}**") } else { word.into() };
        vec![proof.name.into(), result, proof.claim.into()]
    });
    rows(["Proof", "Result", "Claim"].map(String::from), each)
}

fn overrides(list: &[Override<'_>]) -> String {
    let each = list.iter().map(|it| {
        let (states, witness) = (codes(it.states.iter().copied(), " "), code(&it.witness.spelt()));
        vec![code(&it.rule.name), it.share().into(), code(&it.from.name), states, witness]
    });
    rows(["Rule", "Takes", "From", "In", "Such as"].map(String::from), each)
}

fn mermaid(diagram: &Diagram<'_>) -> String {
    let nodes = diagram.nodes.iter().enumerate().map(|(index, node)| match node.pairs.len() {
        0 => format!("    state \"{}\" as s{index}", node.name),
        pairs => format!("    state \"{} ({})\" as s{index}", node.name, counted(pairs, "pair")),
    });
    let edges = diagram.edges.iter().map(|it| format!("    s{} --> s{}: {}", it.from, it.to, it.label()));
    let start = ["stateDiagram-v2".into()].into_iter().chain(nodes).chain(["    [*] --> s0".into()]);
    start.chain(edges).collect::<Vec<String>>().join("\n")
}

fn index(matrix: &Tables<'_>) -> String {
    let marks = matrix.marks.iter().map(|marks| codes(marks.iter().map(String::as_str), " "));
    let each = matrix.index.iter().map(|row| {
        let cells = row.cells.iter().map(|cell| match matrix.table(cell).trouble() {
            Some(_) => format!("❌ **{}**", cell.table),
            None => cell.table.to_string(),
        });
        [code(row.state)].into_iter().chain(cells).collect()
    });
    rows(["State".into()].into_iter().chain(marks), each)
}

fn table(table: &Table<'_>, rules: &[Rule<'_>]) -> Vec<String> {
    let states = codes(table.states.iter().copied(), ", ");
    let title = format!("### {}. {} in {states}", table.number, code(&table.mark));
    [title].into_iter().chain(table.grids.iter().map(|it| grid(it, rules))).collect()
}

fn grid(grid: &Grid<'_>, rules: &[Rule<'_>]) -> String {
    let heading = |heading: &Heading| code(&heading.words);
    let each = grid.before.iter().zip(&grid.cells).map(|(before, cells)| {
        [heading(before)].into_iter().chain(cells.iter().map(|it| cell(it, rules))).collect()
    });
    rows(["before ↓ after →".into()].into_iter().chain(grid.after.iter().map(heading)), each)
}

fn cell(cell: &Cell<'_>, rules: &[Rule<'_>]) -> String {
    let fired = cell.fired.map(|fired| format!(" ×{}", grouped(fired))).unwrap_or_default();
    match (cell.places.first(), &cell.rules[..]) {
        (None, _) => "❌ **GAP**".into(),
        (Some(&rule), [name]) => format!("{}: {}{fired}", code(name), rules[rule].outcome()),
        (Some(_), names) => format!("❌ **OVERLAP** {}", codes(names.iter().copied(), ", ")),
    }
}

fn rule_list(rules: &[Rule<'_>]) -> String {
    let counted = rules[0].fired.map(|_| "Fired");
    let each = rules.iter().map(|rule| {
        let optional = |words: &Option<String>| words.as_deref().map(code).unwrap_or_default();
        let (name, states) = (code(rule.name), codes(rule.states.iter().copied(), " "));
        let cells =
            [name, states, optional(&rule.before), code(&rule.mark), optional(&rule.after), rule.outcome()];
        let examples =
            rule.examples.iter().map(|it| code(&spell(it.as_bytes()))).collect::<Vec<_>>().join(" ");
        cells.into_iter().chain([examples]).chain(rule.fired.map(grouped)).collect()
    });
    rows(
        ["Rule", "In", "Before", "Mark", "After", "Then", "Examples"]
            .into_iter()
            .chain(counted)
            .map(String::from),
        each,
    )
}

fn rows(head: impl IntoIterator<Item = String>, body: impl Iterator<Item = Vec<String>>) -> String {
    let head: Vec<String> = head.into_iter().collect();
    let line = vec!["---".into(); head.len()];
    // Readers of Markdown differ on a backslash before an escaped bar. In a set these mean the same.
    let escaped = |cell: &String| cell.replace("\\|", "\\x7C").replace('|', "\\|");
    let row =
        |cells: Vec<String>| format!("| {} |", cells.iter().map(escaped).collect::<Vec<_>>().join(" | "));
    [head, line].into_iter().chain(body).map(row).collect::<Vec<_>>().join("\n")
}

fn codes<'a>(texts: impl Iterator<Item = &'a str>, separator: &str) -> String {
    texts.map(code).collect::<Vec<_>>().join(separator)
}

fn code(text: &str) -> String {
    let (text, ticks) = (show(text), ticks(text, 1));
    let padding = if text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

fn fenced(language: &str, text: &str) -> String {
    let fence = ticks(text, 3);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// A run of backticks that nothing in `text` can close.
fn ticks(text: &str, fewest: usize) -> String {
    let longest = text.split(|char| char != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}
