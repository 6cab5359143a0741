//! Turns a request in plain English into a query, or declines it.
//!
//! The request becomes a row of terms, each with one meaning. `simple` reads a request that has one part.
//! `compound` takes a request apart, and has each piece read as a request of its own.

mod clauses;
mod compound;
mod context;
mod doubts;
mod place;
mod reading;
mod search;
mod section;
mod simple;
mod sought;
mod whole;
mod wording;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::str::FromStr;

pub(crate) use self::doubts::{swallowed, unheeded};
use self::wording::Wording;
use crate::declined::Declined;
use crate::meaning::Meaning;
use crate::query::{MAX_REQUEST, Query, Unit};
use crate::terms::{Terms, covered};

/// The most runs of words that are tried as titles.
const MOST_TITLES: usize = 8;

/// The most pieces of one request that are read. No real request comes near it.
const MOST_PIECES: usize = 200;

/// How each piece has been read. Many ways of taking a request apart come to the same pieces.
type Pieces = RefCell<HashMap<String, Option<Query>>>;

impl FromStr for Query {
    type Err = Declined;

    fn from_str(request: &str) -> Result<Self, Declined> {
        if request.chars().nth(MAX_REQUEST).is_some() {
            return Err(Declined::TooLong);
        }
        let pieces = Pieces::default();
        let query = read(request, &pieces);
        let mut query = if pieces.borrow().len() > MOST_PIECES { Err(Declined::Nested) } else { query }?;
        sought::settle(&mut query, &Wording::new(request));
        Ok(query)
    }
}

fn read(request: &str, pieces: &Pieces) -> Result<Query, Declined> {
    let wording = Wording::new(request);
    let simple = simple::read(&wording);
    if simple.as_ref().is_ok_and(|query| simple::is_whole(query, &wording)) {
        return simple;
    }
    // Pieces are reworded and spliced, so one may be read as a phrase that nobody asked for.
    let is_asked = |query: &Query| query.tree().filter_map(Query::phrase).all(|it| request.contains(it));
    let compound = compound::read(&wording, &|piece| read_piece(piece, pieces)).filter(is_asked);
    compound.map_or_else(|| simple.or_else(|reason| compound::part_alone(&wording).ok_or(reason)), Ok)
}

fn read_piece(piece: &str, pieces: &Pieces) -> Option<Query> {
    if pieces.borrow().len() > MOST_PIECES {
        return None;
    } else if let Some(known) = pieces.borrow().get(piece) {
        return known.clone();
    }
    // A piece that leads back to itself has no reading by that way.
    pieces.borrow_mut().insert(piece.to_owned(), None);
    let query = read(piece, pieces).ok();
    pieces.borrow_mut().insert(piece.to_owned(), query.clone());
    query
}

/// Whether the request says that the first match is wanted, so that others need not be spoken of.
pub(crate) fn asks_for_first(request: &str) -> bool {
    sought::asks_for_first(&Wording::new(request).terms)
}

/// Whether the request calls a line by its number, as an editor or a search result does.
pub(crate) fn numbers_lines(request: &str) -> bool {
    let terms = Wording::new(request).terms;
    let is_numbered = |at: usize| matches!(terms[at + 1..].head(), Some(Meaning::Cardinal(_)));
    (0..terms.len()).any(|at| terms[at].meaning.unit() == Some(Unit::Line) && is_numbered(at))
}

/// The readings in which some words are a section's title, as in "search Usage for flags".
pub(crate) fn titled_readings(request: &str) -> Vec<Query> {
    let wording = Wording::new(request);
    let count = wording.terms.len().min(compound::MOST_TERMS);
    let runs = (0..count).flat_map(|start| (start + 1..=count).rev().map(move |end| start..end));
    let titled = |run: Range<usize>| {
        let title = covered(request, &wording.terms[run.clone()]);
        // In "find Usage in line 2" it is sought, unless something else is.
        let is_place = matches!(wording.before(run.start), Some(Meaning::In | Meaning::Of))
            || wording.terms.get(run.end).is_some_and(|next| next.is_one_of(&[",", ":"]));
        let is_called = wording.terms[..run.start]
            .last()
            .is_some_and(|it| it.is_one_of(&["called", "titled", "entitled", "named"]));
        let lead = if is_called { "" } else { "the section called " };
        let request = wording.replacing(run, &format!("{lead}“{title}”"));
        let query = request.parse().ok().filter(|query| unheeded(&request, query).is_empty())?;
        let is_scope = |it: &Query| matches!(it, Query::Within { scope, .. } if matches!(**scope, Query::Section { .. }));
        let has_scope = query.tree().any(is_scope);
        let is_search = query.tree().any(Query::is_search);
        (has_scope && (is_place || is_search) || matches!(query, Query::Section { .. })).then_some(query)
    };
    runs.filter(|run| {
        compound::is_title(&wording, run.clone()) || compound::may_be_title(&wording, run.clone())
    })
    .take(MOST_TITLES)
    .filter_map(titled)
    .collect()
}

/// The search for a phrase less its article, unless the request has it in quotes.
pub(crate) fn articleless(request: &str, query: &Query) -> Option<Query> {
    let wording = Wording::new(request);
    let terms = wording.terms_of(query.phrase()?).filter(|terms| terms.len() > 1)?;
    let mut bare = query.clone();
    bare.seek_whole(Some(wording.piece(terms.start + 1..terms.end)));
    matches!(wording.at(terms.start)?, Meaning::The | Meaning::A).then_some(bare)
}

/// The other way to read a request whose words could be either a phrase or a part of the document.
pub(crate) fn other_reading(request: &str, chosen: &Query) -> Option<Query> {
    let has_phrase =
        |phrase: &str| chosen.tree().filter_map(Query::phrase).any(|sought| phrase.ends_with(sought));
    let literal = simple::read(&Wording::new(request)).ok();
    literal
        .clone()
        .filter(|_| literal.as_ref().and_then(Query::phrase).is_some_and(|it| !has_phrase(it)))
        .or_else(|| {
            let unquoted: Query = format!("find {}", chosen.phrase()?).parse().ok()?;
            (unquoted.phrase().is_none() && unquoted != Query::Full).then_some(unquoted)
        })
}
