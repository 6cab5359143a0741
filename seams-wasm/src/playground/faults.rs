//! Faults as an editor marks them.

use seams_spec::Faults;
use seams_spec::source::SourceId;
use serde::Serialize;

use crate::rows::units_in;

#[derive(Serialize)]
pub(super) struct Fault {
    /// Its place in the author's own text, in UTF-16 units. One that has none there is at the start.
    from: f64,
    to: f64,
    severity: &'static str,
    code: &'static str,
    message: String,
    cure: Option<String>,
    witness: Option<Witness>,
}

#[derive(Serialize)]
struct Witness {
    shown: String,
    text: String,
    /// Where its mark starts.
    mark: usize,
}

pub(super) fn of(faults: &Faults) -> impl Iterator<Item = Fault> {
    faults.list.iter().map(|fault| {
        let own = fault.labels.iter().find(|(span, _)| span.source == SourceId::TOP);
        let place = own.map(|(span, _)| [span.start, span.end].map(units_in(&faults.sources[0].text)));
        let [from, to] = place.unwrap_or_default();
        let witness = fault.witness.as_ref().map(|witness| Witness {
            shown: witness.to_string(),
            text: String::from_utf8_lossy(&witness.text).into(),
            mark: String::from_utf8_lossy(&witness.text[..witness.mark.start]).encode_utf16().count(),
        });
        let message =
            [&fault.message].into_iter().chain(&fault.notes).cloned().collect::<Vec<_>>().join("; ");
        let severity = if fault.is_warning { "warning" } else { "error" };
        Fault { from, to, severity, code: fault.code.word(), message, cure: fault.cure.clone(), witness }
    })
}
