//! The parts of the page, in order.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use seams_spec::witness::show;

use super::diagram;
use super::glossary::Glossary;
use super::heat::Heat;
use super::matrix::{self, Pen};
use crate::check::laws::Law;
use crate::check::overrides::Override;
use crate::check::proofs::Verdict;
use crate::check::report::Report;
use crate::check::review::{self, Section};
use crate::check::upgrade::Upgrade;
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
    let glossary = &Glossary::new(&report.definitions);
    let pen = Pen { rules: &machine.rules, glossary, heat };
    html! {
        h1.failed[!report.passed] { code { (report.spec) } " " (report.verdict()) }
        p { (report.facts().join(" ")) }
        @for Section { title, lead, lines } in changes(report) {
            h2 { (title) }
            p { (lead) }
            ul { @for line in lines { li { (line) } } }
        }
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
        @if !report.warnings.is_empty() {
            h2 { "Warnings" }
            pre { (report.warning_diagnostics) }
        }
        @if let Some((sentence, details)) = report.format_2.map(Upgrade::advice) {
            h2 { "Format 2" }
            p { (sentence) }
            @if !details.is_empty() { pre { (details.join("\n")) } }
        }
        @if let Some(tables) = &report.matrix {
            h2 { "Tables" }
            (pen.tables(tables))
        }
        @if !report.laws.is_empty() {
            h2 { "Laws" }
            (laws(&report.laws))
        }
        @if !machine.rules.is_empty() {
            h2 { "Rules" }
            (rules(&pen))
        }
        @if let Some(list) = report.overrides.as_ref().filter(|list| !list.is_empty()) {
            h2 { "Overrides" }
            (overrides(list))
        }
        @if !report.definitions.is_empty() {
            h2 { "Names" }
            (glossary.table())
        }
        @if report.passed {
            h2 { "Sizes" }
            (sizes(report))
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

fn changes(report: &Report<'_>) -> Vec<Section> {
    let quote = |text: &str| format!("‘{}’", show(text));
    report.changes.map(|it| review::sections(it, &report.faults, &quote)).unwrap_or_default()
}

fn laws(laws: &[Law<'_>]) -> Markup {
    html! {
        div.scroll { table {
            tr { @for name in ["Law", "Result", "Says", "Except"] { th { (name) } } }
            @for law in laws {
                tr {
                    th title={ (law.file) ":" (law.line) } { (law.name) }
                    td.proved[law.result == "proved"].gap[law.result == "failed"] { (law.result) }
                    td { code { (law.says) } }
                    td { (law.except.join(", ")) }
                }
            }
        } }
    }
}

fn sizes(report: &Report<'_>) -> Markup {
    html! {
        div.flow {
            table { @for it in &report.sizes { tr { th { (it.table) } td.number { (grouped(it.bytes)) " bytes" } } } }
            table { @for it in &report.room { tr { th { (it.what) } td.number { (grouped(it.used)) " of " (grouped(it.most)) } } } }
        }
    }
}

fn overrides(list: &[Override<'_>]) -> Markup {
    html! {
        div.scroll { table {
            tr { @for name in ["Rule", "Takes", "From", "In", "Such as"] { th { (name) } } }
            @for it in list {
                tr {
                    th title={ (it.rule.file) ":" (it.rule.line) } { (it.rule.name) }
                    td { (it.share()) }
                    td title={ (it.from.file) ":" (it.from.line) } { (it.from.name) }
                    td { (it.states.join(", ")) }
                    td { code { (it.witness.spelt()) } }
                }
            }
        } }
    }
}

fn rules(Pen { rules, glossary, heat }: &Pen<'_>) -> Markup {
    html! {
        div.scroll { table.rules {
            tr {
                @for name in ["Rule", "In", "Before", "Mark", "After", "Then", "Example"] { th { (name) } }
                @if rules[0].fired.is_some() { th { "Fired" } }
            }
            @for (place, rule) in rules.iter().enumerate() {
                tr id={ "rule-" (place) } {
                    th title={ (rule.file) ":" (rule.line) } { (rule.name) }
                    td { (rule.states.join(", ")) }
                    @for words in [rule.before.as_ref(), Some(&rule.mark), rule.after.as_ref()] {
                        td { @if let Some(words) = words { (glossary.pattern(words)) } }
                    }
                    td { (rule.outcome()) }
                    td { @if let Some(example) = rule.examples.first() { (spell(example.as_bytes())) } }
                    @if let Some(fired) = rule.fired { td.number style=[heat.style(rule.fired)] { (grouped(fired)) } }
                }
            }
        } }
    }
}
