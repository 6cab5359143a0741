//! A place in a document, as a token that the reader keeps: nothing is remembered between answers.
//!
//! A token is hexadecimal fields parted by dashes: the format's version, the start and end of what was shown,
//! and, if a page is to follow, the query's hash and the place that it was asked from. The last field seals
//! the others to the document's text.

use std::ops::Range;

use twox_hash::XxHash3_64;

use crate::error::Error;
use crate::query::Query;

const VERSION: u64 = 1;

/// The hash of a document's text.
#[derive(Clone, Copy)]
pub(super) struct Seal(u64);

impl Seal {
    pub(super) fn of(text: &str) -> Self {
        Self(XxHash3_64::oneshot(text.as_bytes()))
    }

    fn over(self, fields: &str) -> String {
        format!("{fields}-{:012x}", XxHash3_64::oneshot_with_seed(self.0, fields.as_bytes()) >> 16)
    }
}

/// What was last shown, for a step to be taken from.
#[derive(Clone)]
pub(super) struct Origin {
    pub(super) shown: Range<usize>,
    /// Whether it was a page with more to follow, which may stop inside a unit.
    pub(super) is_cut: bool,
}

pub(super) struct Cursor {
    shown: Range<usize>,
    /// The hash of the query that has more pages, and where it was asked from.
    pending: Option<(u64, Option<Origin>)>,
}

/// How to go on with a query that has more pages.
pub(super) struct Resume {
    pub(super) origin: Option<Origin>,
    pub(super) from: usize,
}

impl Cursor {
    pub(super) fn new(shown: Range<usize>, pending: Option<(&Query, Option<Origin>)>) -> Self {
        Self { shown, pending: pending.map(|(query, origin)| (hash(query), origin)) }
    }

    pub(super) fn origin(&self) -> Origin {
        Origin { shown: self.shown.clone(), is_cut: self.pending.is_some() }
    }

    pub(super) fn resumes(&self, query: &Query) -> Option<Resume> {
        let (pending, origin) = self.pending.as_ref()?;
        (*pending == hash(query)).then(|| Resume { origin: origin.clone(), from: self.shown.end })
    }

    pub(super) fn write(&self, seal: Seal) -> String {
        let mut fields = vec![VERSION, self.shown.start as u64, self.shown.end as u64];
        if let Some((query, origin)) = &self.pending {
            fields.push(*query);
            fields.extend(
                origin.iter().flat_map(|at| [at.shown.start as u64, at.shown.end as u64, at.is_cut.into()]),
            );
        }
        let fields: Vec<_> = fields.iter().map(|field| format!("{field:x}")).collect();
        seal.over(&fields.join("-"))
    }

    pub(super) fn read(token: &str, seal: Seal, text: &str) -> Result<Self, Error> {
        let fields = token.split('-').map(|field| u64::from_str_radix(field, 16));
        let fields: Vec<_> = fields.collect::<Result<_, _>>().map_err(|_| Error::BadCursor)?;
        let span = |start: u64, end: u64| {
            let span =
                usize::try_from(start).ok().zip(usize::try_from(end).ok()).map(|(start, end)| start..end);
            span.filter(|span| text.get(span.clone()).is_some()).ok_or(Error::StaleCursor)
        };
        let [VERSION, start, end, ref pending @ .., _] = fields[..] else { return Err(Error::BadCursor) };
        let pending = match *pending {
            [] => None,
            [query] => Some((query, None)),
            [query, start, end, is_cut] => {
                Some((query, Some(Origin { shown: span(start, end)?, is_cut: is_cut != 0 })))
            }
            _ => return Err(Error::BadCursor),
        };
        let cursor = Self { shown: span(start, end)?, pending };
        if cursor.write(seal) == token { Ok(cursor) } else { Err(Error::StaleCursor) }
    }
}

fn hash(query: &Query) -> u64 {
    let spelt = match query {
        Query::Slice { unit, from, to } => format!("slice {unit} {from} {to}"),
        Query::Middle { unit } => format!("middle {unit}"),
        Query::Step { unit, by } => format!("step {unit} {by}"),
        Query::Section { name } => format!("section {name}"),
        Query::Search { text, all } => format!("search {all} {text}"),
        Query::Stats => "stats".to_owned(),
        Query::Full => "full".to_owned(),
        // Those above are spelt as in the cursors that have been given out.
        _ => serde_json::to_string(query).expect("a query is plain data"),
    };
    XxHash3_64::oneshot(spelt.as_bytes()) >> 32
}
