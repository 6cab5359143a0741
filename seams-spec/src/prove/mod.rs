//! The proofs. `partition` runs while the spec is read; the rest run here.
//!
//! All but `examples` are exhaustive searches of the automaton, never of sample texts.
//!
//! A spec that is unsound, or breaks a promise of its user's own files, cannot be used. One that breaks
//! another promise fails a check but still loads, so that stored specs open in later releases.

mod blame;
mod cells;
mod complete;
mod examples;
mod exclusive;
mod laws;
mod live;
pub(crate) mod partition;
mod reach;

use self::cells::Prover;
use crate::automaton::Automaton;
use crate::fault::Fault;
use crate::model::{Law, Model};
use crate::source::SourceId;

/// What keeps a spec from being used. `alone` gives the spec that one of its files makes by itself.
pub(crate) fn faults(
    model: &Model,
    automaton: &Automaton,
    alone: &dyn Fn(SourceId) -> Option<Model>,
) -> Vec<Fault> {
    let prover = Prover::new(model, automaton);
    let mut faults = complete::prove(&prover);
    faults.extend(exclusive::prove(&prover));
    let is_a_function = faults.is_empty();
    faults.extend(reach::no_dead_parts(&prover));
    faults.extend(live::prove(&prover, model.has_lasting_states));
    faults.extend(examples::missing(&prover));
    // Until each seam has one rule, a text has no one result.
    if is_a_function {
        faults.extend(examples::own(model, alone));
        faults.extend(laws::prove(model, automaton, |law| is_the_users(model, law)));
    }
    faults
}

/// The other promises that a spec breaks, if each of its seams has one rule. It has `faults` already.
pub(crate) fn broken_promises(model: &Model, automaton: &Automaton, faults: &[Fault]) -> Vec<Fault> {
    let laws = laws::prove(model, automaton, |law| !is_the_users(model, law));
    [examples::others(model, faults), laws, laws::unknown_waivers(model)].concat()
}

fn is_the_users(model: &Model, law: &Law) -> bool {
    !model.layers.is_built_in(law.name.span.source)
}

/// The states outside dialog that outlast a paragraph, in a spec where that is no fault.
pub(crate) fn lasting_states(model: &Model, automaton: &Automaton) -> Vec<Fault> {
    let prover = model.has_lasting_states.then(|| Prover::new(model, automaton));
    let prover = prover.filter(|prover| live::prove(prover, true).is_empty());
    prover.map(|prover| live::prove(&prover, false)).unwrap_or_default()
}
