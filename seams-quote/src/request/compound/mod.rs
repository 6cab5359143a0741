//! Reads a request that has several parts.
//!
//! Each form takes one piece off the request, has the rest read as a request of its own, and wraps that
//! query. So "the paragraph with the last mention of Nora in chapter 2" loses its scope, then its "last", and
//! is left a plain search. A form gives nothing unless every piece is understood.

mod anchor;
mod check;
mod edge;
mod joined;
mod matches;
mod nearby;
mod nesting;
mod part;
mod pattern;
mod reworded;
mod scope;
mod spoken;
mod without;

use self::anchor::Reader;
pub(super) use self::part::alone as part_alone;
pub(super) use self::pattern::{is_title, may_be_title};
use super::wording::Wording;
use crate::query::Query;

/// A longer request is not taken apart, which would be slow. A quotation is one term, however long it is.
pub(super) const MOST_TERMS: usize = 64;

/// From the form that binds most loosely to the one that binds most tightly.
const FORMS: [fn(&Wording<'_>, Reader<'_>) -> Option<Query>; 17] = [
    without::headings,
    spoken::read,
    reworded::read,
    edge::read,
    without::a_part,
    matches::whole_words,
    nearby::with_context,
    nearby::section_beside,
    nearby::beside,
    scope::visited,
    scope::named,
    joined::range,
    matches::combined,
    joined::several,
    scope::found,
    check::read,
    matches::narrowed,
];

pub(super) fn read(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    if wording.terms.len() > MOST_TERMS {
        return check::read(wording, reader);
    }
    FORMS.iter().find_map(|form| form(wording, reader))
}
