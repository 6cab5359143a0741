//! The report for a terminal.

use super::Report;

pub(super) fn write(report: &Report<'_>) -> String {
    let mut lines = Vec::new();
    for proof in &report.proofs {
        lines.push(format!("{:<8} {:<14} {}", proof.result.word(), proof.name, proof.claim));
    }
    lines.push(match report.passed {
        true => {
            let bytes: usize = report.sizes.iter().map(|size| size.1).sum();
            format!("\n{} is proved. Its tables take {bytes} bytes.", report.spec)
        }
        false => format!("\n{} is refused. Faults: {}.", report.spec, report.faults.len()),
    });
    lines.join("\n") + "\n"
}
