//! Turns a request in plain English into a query, or declines it.
//!
//! The request becomes a row of terms, each with one meaning. `simple` reads a request that has one part.
//! `compound` takes a request apart, and has each piece read as a request of its own.

mod clauses;
mod compound;
mod context;
mod place;
mod reading;
mod search;
mod section;
mod simple;
mod whole;
mod wording;

use std::cell::Cell;
use std::str::FromStr;

use self::wording::Wording;
use crate::declined::Declined;
use crate::query::{MAX_REQUEST, Query};

/// The most pieces of one request that are read. No real request comes near it.
const MOST_PIECES: usize = 100;

impl FromStr for Query {
    type Err = Declined;

    fn from_str(request: &str) -> Result<Self, Declined> {
        if request.chars().nth(MAX_REQUEST).is_some() {
            return Err(Declined::TooLong);
        }
        let pieces = Cell::new(0);
        let query = read(request, &pieces);
        if pieces.get() > MOST_PIECES { Err(Declined::Nested) } else { query }
    }
}

fn read(request: &str, pieces: &Cell<usize>) -> Result<Query, Declined> {
    pieces.set(pieces.get() + 1);
    if pieces.get() > MOST_PIECES {
        return Err(Declined::Nested);
    }
    let wording = Wording::new(request);
    let simple = simple::read(&wording);
    if simple.as_ref().is_ok_and(|query| simple::is_whole(query, &wording)) {
        return simple;
    }
    let compound = compound::read(&wording, &|piece| read(piece, pieces).ok());
    compound.map_or_else(|| simple.or_else(|reason| compound::part_alone(&wording).ok_or(reason)), Ok)
}

/// The other way to read a request whose words could be either a phrase or a part of the document.
pub(crate) fn other_reading(request: &str, chosen: &Query) -> Option<Query> {
    let has_phrase = |phrase| chosen.tree().any(|query| query.phrase() == Some(phrase));
    let literal = simple::read(&Wording::new(request)).ok();
    literal
        .clone()
        .filter(|_| literal.as_ref().and_then(Query::phrase).is_some_and(|it| !has_phrase(it)))
        .or_else(|| {
            let unquoted: Query = format!("find {}", chosen.phrase()?).parse().ok()?;
            (unquoted.phrase().is_none() && unquoted != Query::Full).then_some(unquoted)
        })
}
