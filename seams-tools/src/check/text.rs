//! The report for a terminal. The diagnostics have gone to stderr, so each fault has only a line.

use std::cmp::Reverse;

use seams_spec::witness::show;

use super::faults::Fault;
use super::report::Report;
use super::review::{self, Section};
use super::upgrade::Upgrade;
use crate::wording::grouped;

/// The most faults that are listed under one proof.
const LISTED: usize = 12;

pub(super) fn write(report: &Report<'_>) -> String {
    let summary = [format!("{} {}.", report.spec, report.verdict())].into_iter().chain(report.facts());
    let upgrade = report.format_2.map(Upgrade::advice).map(|(sentence, details)| {
        [sentence].into_iter().chain(details.iter().map(|line| format!("  {}", show(line)))).collect()
    });
    let blocks = [
        changes(report),
        proofs(report),
        overrides(report),
        fired(report),
        summary.collect(),
        upgrade.unwrap_or_default(),
    ];
    let blocks = blocks.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
    blocks.collect::<Vec<_>>().join("\n")
}

fn changes(report: &Report<'_>) -> Vec<String> {
    let quote = |text: &str| format!("`{}`", show(text));
    let sections = report.changes.into_iter().flat_map(|it| review::sections(it, &report.faults, &quote));
    let each = sections.flat_map(|Section { title, lead, lines }| {
        [format!("{title}: {lead}")].into_iter().chain(lines.into_iter().map(|line| format!("  {line}")))
    });
    each.collect()
}

fn proofs(report: &Report<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for proof in &report.proofs {
        lines.push(format!("{:<8} {:<14} {}", proof.result.word(), proof.name, proof.claim));
        let faults = report.faults.iter().filter(|fault| fault.proof == proof.name);
        lines.extend(faults.take(LISTED).map(|fault| line("", fault)));
    }
    lines.extend(report.warnings.iter().take(LISTED).map(|warning| line("warning", warning)));
    lines
}

fn line(label: &str, fault: &Fault<'_>) -> String {
    let place = fault.labels.first().map(|label| format!("{}: ", label.place)).unwrap_or_default();
    format!("{label:8} {}", show(&format!("{place}{}: {}", fault.code, fault.message)))
}

/// Those of the built-in specs beneath the user's would bury the user's own.
fn overrides(report: &Report<'_>) -> Vec<String> {
    let own: Vec<_> = report.overrides.iter().flatten().filter(|it| it.is_own).collect();
    let mut lines = Vec::new();
    for alike in own.chunk_by(|a, b| a.rule == b.rule) {
        lines.push(format!("{} overrides", alike[0].rule));
        lines.extend(alike.iter().map(|it| format!("  {} of {}, as in {}", it.share(), it.from, it.witness)));
    }
    lines
}

fn fired(report: &Report<'_>) -> Vec<String> {
    let Some(tally) = report.corpus else { return Vec::new() };
    let mut rules: Vec<_> = report.machine.rules.iter().zip(&tally.fired).collect();
    rules.sort_by_key(|&(_, fired)| Reverse(fired));
    let lines = rules.into_iter().map(|(rule, &fired)| {
        let share = 100.0 * fired as f64 / tally.seams.max(1) as f64;
        format!("{:>13} {share:>6.2}%  {}", grouped(fired), rule.name)
    });
    [format!("{:>13} {:>7}  rule", "fired", "share")].into_iter().chain(lines).collect()
}
