//! The report for a terminal. The diagnostics have gone to stderr, so each fault has only a line.

use std::cmp::Reverse;

use seams_spec::witness::show;

use super::report::Report;
use crate::wording::grouped;

/// The most faults that are listed under one proof.
const LISTED: usize = 12;

pub(super) fn write(report: &Report<'_>) -> String {
    let mut lines = Vec::new();
    for proof in &report.proofs {
        lines.push(format!("{:<8} {:<14} {}", proof.result.word(), proof.name, proof.claim));
        for fault in report.faults.iter().filter(|fault| fault.proof == proof.name).take(LISTED) {
            let place = fault.labels.first().map(|label| format!("{}: ", label.place)).unwrap_or_default();
            lines.push(format!("{:8} {}", "", show(&format!("{place}{}: {}", fault.code, fault.message))));
        }
    }
    if let Some(tally) = &report.corpus {
        let mut rules: Vec<_> = report.machine.rules.iter().zip(&tally.fired).collect();
        rules.sort_by_key(|&(_, fired)| Reverse(fired));
        lines.push(format!("\n{:>13} {:>7}  rule", "fired", "share"));
        for (rule, &fired) in rules {
            let share = 100.0 * fired as f64 / tally.seams.max(1) as f64;
            lines.push(format!("{:>13} {share:>6.2}%  {}", grouped(fired), rule.name));
        }
    }
    lines.push(format!("\n{} {}.", report.spec, report.verdict()));
    lines.extend(report.facts());
    lines.join("\n") + "\n"
}
