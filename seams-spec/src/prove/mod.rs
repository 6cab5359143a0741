//! The six proofs. `partition` runs while the spec is read; the rest run here.
//!
//! All but `examples` are exhaustive searches of the automaton, never of sample texts.

mod cells;
mod complete;
mod examples;
mod exclusive;
mod live;
pub(crate) mod partition;
mod reach;

use self::cells::Prover;
use crate::automaton::Automaton;
use crate::fault::Fault;
use crate::model::{Format, Model};

/// `alone` has the inherited layers whose examples are run on themselves.
pub(crate) fn prove(model: &Model, automaton: &Automaton, alone: &[Model]) -> Vec<Fault> {
    let prover = Prover::new(model, automaton);
    let mut faults = complete::prove(&prover);
    faults.extend(exclusive::prove(&prover));
    let is_a_function = faults.is_empty();
    faults.extend(reach::no_dead_parts(&prover));
    faults.extend(live::prove(&prover, model.format));
    // Until each seam has one rule, an example has no one result.
    faults.extend(examples::prove(&prover, alone, is_a_function));
    faults
}

/// What the stricter `live` of format 2 would refuse in a spec of format 1 that passes its own.
pub(crate) fn stuck_in_format_2(model: &Model, automaton: &Automaton) -> Vec<Fault> {
    let prover = (model.format == Format::One).then(|| Prover::new(model, automaton));
    let prover = prover.filter(|prover| live::prove(prover, Format::One).is_empty());
    prover.map(|prover| live::prove(&prover, Format::Two)).unwrap_or_default()
}
