//! Proves the laws, each for every text.
//!
//! `lens` shows the automaton in an alphabet that is fine enough for the laws. `outcome` reads it beside
//! a law's conditions, and `alike` beside itself, both by a `walk`. `refines` runs it beside another spec's.

mod alike;
mod breach;
mod lens;
mod outcome;
mod refines;
mod walk;

use std::collections::BTreeSet;

use self::breach::Breach;
use self::lens::Lens;
use crate::automaton::Automaton;
use crate::diagram::Exploded;
use crate::fault::{Code, Fault, record};
use crate::model::{Claim, Law, Model};

/// A fault for each of the laws that are `wanted` and not waived, if it does not hold.
pub(super) fn prove(model: &Model, automaton: &Automaton, wanted: impl Fn(&Law) -> bool) -> Vec<Fault> {
    let laws: Vec<&Law> = model.laws.iter().filter(|law| law.waiver.is_none() && wanted(law)).collect();
    let Some(first) = laws.first() else { return vec![] };
    let lens = match Lens::new(model, automaton, &laws) {
        Ok(lens) => lens,
        Err(fault) => {
            return vec![
                Fault { labels: vec![], ..*fault }.at(first.name.span, "with the laws, from here on"),
            ];
        }
    };
    let (mut faults, mut conditions) = (Vec::new(), lens.conditions());
    for law in laws {
        let breach = match &law.claim {
            Claim::Outcome(outcome) => outcome::breach(&lens, &mut conditions, law, outcome),
            Claim::Alike(tokens) => alike::breach(&lens, &mut conditions, law, tokens),
            Claim::Refines(other) => Ok(refines::breach(model, automaton, other)),
            Claim::Unstated(why) => Ok(Some(Breach::new(format!("it speaks of what is gone: {why}")))),
        };
        match breach {
            Ok(breach) => faults.extend(breach.map(|breach| breach.fault(model, law))),
            Err(Exploded) => return [faults, vec![too_large(law)]].concat(),
        }
    }
    faults
}

fn too_large(law: &Law) -> Fault {
    Fault::new(Code::Limit, "the laws are too much work to prove")
        .at(law.name.span, "while proving this")
        .cure("shorten repeats over wide kinds such as `any{0,8}`, or read fewer tokens")
}

/// A fault for each name in a `waive` that nothing has.
pub(super) fn unknown_waivers(model: &Model) -> Vec<Fault> {
    let (laws, examples) =
        (model.laws.iter().map(|it| &*it.name.value), model.examples.iter().map(|it| it.name()));
    let known: BTreeSet<&str> = laws.chain(examples).collect();
    let mut faults = Vec::new();
    for name in model.waivers.iter().filter(|it| model.is_own(it.span) && !known.contains(&*it.value)) {
        record(&mut faults, || {
            let fault = Fault::unknown("law or rule", &name.value, known.iter().copied());
            Fault { code: Code::Law, ..fault }.at(name.span, "there is nothing of this name to waive")
        });
    }
    faults
}
