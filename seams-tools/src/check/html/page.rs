//! The parts of the page, in order.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::heat::Heat;
use super::{diagram, matrix};
use crate::check::machine::Rule;
use crate::check::proofs::Verdict;
use crate::check::report::Report;
use crate::wording::{grouped, spell};

const STYLE: &str = include_str!("style.css");

pub(crate) fn write(report: &Report<'_>) -> String {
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
