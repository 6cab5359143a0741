//! The report as one page, with no script and nothing to fetch. `maud` escapes all that a spec says.

mod diagram;
mod matrix;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use seams_spec::witness::spell;

use super::Report;
use super::machine::Rule;
use super::proofs::Verdict;
use crate::wording::grouped;

const STYLE: &str = include_str!("style.css");

pub(super) fn write(report: &Report<'_>) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (report.spec) " " (report.verdict()) }
                style { (PreEscaped(STYLE)) }
            }
            body { (body(report)) }
        }
    };
    page.into_string() + "\n"
}

fn body(report: &Report<'_>) -> Markup {
    let (machine, heat) = (&report.machine, Heat::new(report));
    html! {
        h1.failed[!report.passed] { code { (report.spec) } " " (report.verdict()) }
        p { (report.facts().join(" ")) }
        div.flow {
            section { h2 { "Proofs" } (proofs(report)) }
            @if !machine.states.is_empty() {
                section { h2 { "States" } (diagram::draw(&machine.diagram)) }
            }
        }
        h2 { "Matrix" }
        @match &report.matrix {
            Some(tables) => (matrix::index(tables, &machine.rules, heat)),
            None => p { (report.why_no_matrix()) },
        }
        @if !report.passed {
            h2 #faults { "Faults" }
            pre { (report.diagnostics) }
        }
        @if let Some(tables) = &report.matrix {
            h2 { "Tables" }
            (matrix::tables(tables, &machine.rules, heat))
        }
        @if !machine.rules.is_empty() {
            h2 { "Rules" }
            (rules(&machine.rules, heat))
        }
        @if report.passed {
            h2 { "Sizes" }
            table { @for size in &report.sizes { tr { th { (size.table) } td.number { (grouped(size.bytes)) " bytes" } } } }
        }
    }
}

fn proofs(report: &Report<'_>) -> Markup {
    html! {
        table.proofs {
            @for proof in &report.proofs {
                tr {
                    th { (proof.name) }
                    @match proof.result {
                        Verdict::Proved => td.proved { (proof.result.word()) },
                        Verdict::Failed => td.gap { a href="#faults" { (proof.result.word()) } },
                        Verdict::NotRun => td { (proof.result.word()) },
                    }
                    td { (proof.claim) }
                }
            }
        }
    }
}

fn rules(rules: &[Rule<'_>], heat: Heat) -> Markup {
    html! {
        div.scroll { table.rules {
            tr {
                @for name in ["Rule", "In", "Before", "Mark", "After", "Then", "Example"] { th { (name) } }
                @if rules[0].fired.is_some() { th { "Fired" } }
            }
            @for rule in rules {
                tr id={ "rule-" (rule.name) } {
                    th title={ (rule.file) ":" (rule.line) } { (rule.name) }
                    td { (rule.states.join(", ")) }
                    @for words in [rule.before.as_ref(), Some(&rule.mark), rule.after.as_ref()] {
                        td { @if let Some(words) = words { code { (words) } } }
                    }
                    td { (rule.outcome()) }
                    td { @if let Some(example) = rule.examples.first() { (spell(example.as_bytes())) } }
                    @if let Some(fired) = rule.fired { td.number style=[heat.style(rule.fired)] { (grouped(fired)) } }
                }
            }
        } }
    }
}

/// Shades counts by their logarithm, since a few rules decide most seams.
#[derive(Clone, Copy)]
struct Heat {
    /// The count of the hottest rule, if there is a corpus.
    most: Option<u64>,
}

impl Heat {
    fn new(report: &Report<'_>) -> Self {
        Self { most: report.corpus.as_ref().and_then(|tally| tally.fired.iter().copied().max()) }
    }

    fn style(self, fired: Option<u64>) -> Option<String> {
        let fired = fired.filter(|&fired| fired > 0)?;
        let share = ((fired as f64).ln_1p() / (self.most? as f64).ln_1p()).min(1.0);
        Some(format!("--heat:{share:.2}"))
    }
}
