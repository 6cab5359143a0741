//! The report as SARIF 2.1.0, which code scanning shows on the lines at fault.

use std::path::{self, Component, Path, PathBuf, Prefix};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use seams_spec::fault::Code;
use serde_json::{Value, json};

use super::faults::{Fault, Label, Place};
use super::report::Report;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const NOT_IN_A_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn log(report: &Report<'_>) -> Value {
    let rules = Code::ALL.iter().map(|code| {
        json!({
            "id": code.word(),
            "shortDescription": { "text": code.summary() },
            "fullDescription": { "text": code.summary() },
            "help": { "text": format!("{} docs/spec.md in Seams says how to mend it.", code.summary()) },
            "defaultConfiguration": { "level": if code.is_warning() { "warning" } else { "error" } },
        })
    });
    let Report { spec, passed, proofs, machine, matrix, sizes, corpus, overrides, room, slowdowns, .. } =
        report;
    let faults = report.faults.iter().map(|fault| result(report, fault, "error"));
    let warnings = report.warnings.iter().map(|warning| result(report, warning, "warning"));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "seams",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.collect::<Vec<_>>(),
            } },
            "columnKind": "unicodeCodePoints",
            "results": faults.chain(warnings).collect::<Vec<_>>(),
            "properties": {
                "spec": spec, "passed": passed, "proofs": proofs, "laws": report.laws, "rules": machine.rules,
                "diagram": machine.diagram, "matrix": matrix, "sizes": sizes, "corpus": corpus,
                "overrides": overrides, "room": room, "slowdowns": slowdowns,
            },
        }],
    })
}

fn result(report: &Report<'_>, fault: &Fault<'_>, level: &str) -> Value {
    let (in_files, built_in): (Vec<&Label<'_>>, Vec<_>) =
        fault.labels.iter().partition(|it| it.place.path.is_some());
    let mut lines = vec![fault.message.to_owned()];
    lines.extend(fault.witness.as_ref().map(|witness| format!("witness: {witness}")));
    lines.extend(built_in.iter().map(|label| format!("at {} {}", label.place, label.text)));
    lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(fault.cure.map(|cure| format!("help: {cure}")));
    let related = in_files.iter().zip(1..).filter(|(label, _)| !label.text.is_empty()).map(|(label, id)| {
        json!({ "id": id, "physicalLocation": location(&label.place), "message": message(label.text) })
    });
    let main = in_files.first().map_or_else(|| top_of_spec(report), |label| location(&label.place));
    json!({
        "ruleId": fault.code,
        "ruleIndex": Code::ALL.iter().position(|code| code.word() == fault.code),
        "level": level,
        "message": message(&lines.join("\n")),
        "locations": [{ "physicalLocation": main }],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// In a message, braces would be read as placeholders and square brackets as links. A backslash of
/// the text, as in the set `[\[]`, would undo the escape of the bracket after it.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({ "text": text })
}

fn location(place: &Place<'_>) -> Value {
    json!({
        "artifactLocation": { "uri": place.path.map(uri) },
        "region": {
            "startLine": place.line, "startColumn": place.column,
            "endLine": place.end_line, "endColumn": place.end_column,
        },
    })
}

/// Code scanning refuses a result with no place, and cannot show one in a built-in spec.
fn top_of_spec(report: &Report<'_>) -> Value {
    let path = report.diagnostics.sources.first().and_then(|source| source.path.as_deref());
    json!({
        "artifactLocation": { "uri": uri(path.unwrap_or(Path::new(report.spec))) },
        "region": { "startLine": 1 },
    })
}

/// From the working directory if the file is under it, since that is how code scanning finds one.
fn uri(path: &Path) -> String {
    let whole = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.into());
    let here = Path::new(".").canonicalize().unwrap_or_else(|_| PathBuf::from("."));
    let (scheme, path) = whole.strip_prefix(here).map_or(("file:///", &*whole), |relative| ("", relative));
    let segments = path.components().filter(|part| *part != Component::RootDir).map(segment);
    scheme.to_owned() + &segments.collect::<Vec<_>>().join("/")
}

fn segment(part: Component<'_>) -> String {
    if let Component::Prefix(prefix) = part
        && let Prefix::Disk(drive) | Prefix::VerbatimDisk(drive) = prefix.kind()
    {
        return format!("{}:", char::from(drive));
    }
    percent_encode(part.as_os_str().as_encoded_bytes(), NOT_IN_A_SEGMENT).to_string()
}
