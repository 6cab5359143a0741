//! Turns a request in plain English into a query, or declines it.
//!
//! The request becomes a row of terms, each with one meaning. Three readers look at the same terms, for a
//! search phrase, for a section's title and for a command made of known words. The reading with the best
//! evidence stands.

mod clauses;
mod context;
mod place;
mod search;
mod section;
mod whole;

use std::str::FromStr;

use crate::meaning::Meaning::{self, *};
use crate::terms::{self, Term, Terms};
use crate::{Declined, Query};

/// The most characters in a request or a search phrase.
pub const MAX_REQUEST: usize = 2_000;

/// A query that is built on a phrase of the request's own.
struct Reading {
    query: Query,
    evidence: Evidence,
    /// Where the phrase begins in the request.
    start: usize,
}

/// How surely some words are a phrase, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// They follow words that could as well lead to a position: "find dropout", but "find line 5".
    Loose,
    /// They are in quotes, or follow words that always lead to a phrase: "mentions of line 5".
    Framed,
    /// They are said to be the title of a section.
    Titled,
}

impl FromStr for Query {
    type Err = Declined;

    fn from_str(request: &str) -> Result<Self, Declined> {
        if request.chars().nth(MAX_REQUEST).is_some() {
            return Err(Declined::TooLong);
        }
        let terms = settled_terms(request);
        let requesting = clauses::requesting(&terms);
        let command = command(&requesting);
        let readings = [search::read(request, &terms), section::titled(request, &terms)];
        let Some(reading) = readings.into_iter().flatten().max_by_key(|reading| reading.evidence) else {
            return command;
        };
        // A loose phrase gives way where its words make sense as they are, even as a part of a part.
        let is_command = matches!(command, Ok(_) | Err(Declined::Nested))
            && requesting.iter().any(|term| term.span.start == reading.start)
            && !requesting.has(|m| m == Unknown);
        if reading.evidence == Evidence::Loose && is_command { command } else { Ok(reading.query) }
    }
}

pub(crate) fn settled_terms(request: &str) -> Vec<Term<'_>> {
    let mut terms = terms::read(request);
    context::settle(&mut terms);
    terms
}

/// Reads a request that has no phrase in it, by the kinds of part that it holds.
fn command(terms: &[Term<'_>]) -> Result<Query, Declined> {
    let counts = terms.has(|m| matches!(m, Stats | HowMany));
    let names_section = terms.has(Meaning::is_section);
    let names_place =
        terms.has(|m| m.is_unit() || m.is_position() || matches!(m, After | Before | Onward | Rest));
    match (counts, names_section, names_place) {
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
