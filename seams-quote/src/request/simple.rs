//! Reads a request that has one part.
//!
//! Three readers look at the same terms, for a search phrase, for a section's title and for a command made of
//! known words. The reading with the best evidence stands.

use super::reading::Evidence;
use super::wording::Wording;
use super::{clauses, place, search, section, whole};
use crate::declined::Declined;
use crate::meaning::Meaning::{self, *};
use crate::query::Query;
use crate::terms::{Term, Terms};

pub(super) fn read(Wording { text: request, terms }: &Wording<'_>) -> Result<Query, Declined> {
    let requesting = clauses::requesting(terms);
    let command = command(&requesting);
    let readings = [search::read(request, terms), section::titled(request, terms)];
    let Some(reading) = readings.into_iter().flatten().max_by_key(|reading| reading.evidence) else {
        return command;
    };
    // A loose phrase gives way where its words make sense as they are, even as a part of a part.
    let is_command = matches!(command, Ok(_) | Err(Declined::Nested))
        && requesting.iter().any(|term| term.span.start == reading.span.start)
        && !requesting.has(|m| m == Unknown);
    if reading.evidence == Evidence::Loose && is_command { command } else { Ok(reading.query) }
}

/// Whether this reading of a request surely leaves out no part of it.
pub(super) fn is_whole(query: &Query, Wording { terms, .. }: &Wording<'_>) -> bool {
    let may_hold_phrase = terms.has(|m| {
        matches!(m, Unknown | Quoted | Named | Context | Find | Search | Where | Contain | Mention | Appear)
            || m == Headless
    });
    let may_be_range = matches!(query, Query::Section { .. }) && terms.has(|m| matches!(m, To | UpTo));
    !may_hold_phrase
        && !may_be_range
        && query.phrase().is_none()
        && !matches!(query, Query::Stats | Query::Full)
}

/// Reads a request that has no phrase in it, by the kinds of part that it holds.
fn command(terms: &[Term<'_>]) -> Result<Query, Declined> {
    let counts = terms.has(|m| matches!(m, Stats | HowMany));
    let names_section = terms.has(Meaning::is_section);
    let names_place =
        terms.has(|m| m.is_unit() || m.is_position() || matches!(m, After | Before | Onward | Rest));
    // "The next match" does not say of what.
    let counts_matches =
        terms.windows(2).any(|pair| pair[0].meaning.is_position() && pair[1].is_occurrence());
    match (counts, names_section, names_place) {
        _ if counts_matches && !terms.has(Meaning::is_unit) => Err(Declined::NotUnderstood),
        (true, ..) => stats(terms),
        (false, true, _) => section::known(terms),
        (false, false, _) if terms.has(|m| matches!(m, Decimal | Measure)) => Err(Declined::NotUnderstood),
        (false, false, true) => place::read(terms),
        (false, false, false) => whole::read(terms),
    }
}

fn stats(terms: &[Term<'_>]) -> Result<Query, Declined> {
    if terms.has(|m| m.is_position() || m.is_section() && m != Outline) {
        Err(Declined::Nested)
    } else if terms
        .windows(2)
        .any(|pair| pair[0].meaning == Be && matches!(pair[1].meaning, Speaker | Listener | Author))
    {
        Err(Declined::NotUnderstood)
    } else if terms.has(|m| m.is_unit() || matches!(m, Stats | Measure | Outline)) {
        Ok(Query::Stats)
    } else {
        Err(Declined::NotUnderstood)
    }
}
