//! Whether one query can lie in another, and putting it there.

use crate::query::{Query, Unit};

/// Whether it is a section, or a run of them.
pub(super) fn is_sections(query: &Query) -> bool {
    match query {
        Query::Section { .. } | Query::Sections { .. } | Query::SectionOf { .. } => true,
        Query::Within { query, .. } => is_sections(query),
        Query::Range { .. } | Query::Several { .. } => query.parts().into_iter().any(is_sections),
        _ => false,
    }
}

/// How large the things are that a query counts, if it counts any.
pub(super) fn grain(query: &Query) -> Option<u8> {
    match query {
        _ if is_sections(query) => Some(3),
        Query::Around { .. } => None,
        Query::Within { scope, .. } => grain(scope),
        Query::Several { .. } | Query::Range { .. } => query.parts().into_iter().filter_map(grain).max(),
        _ => query.unit().map(unit_grain),
    }
}

fn unit_grain(unit: Unit) -> u8 {
    match unit {
        Unit::Word => 0,
        Unit::Line | Unit::Sentence => 1,
        Unit::Paragraph => 2,
    }
}

/// Whether the query can be meant of this scope. `is_inside` is whether a word such as "of" says that it is.
pub(super) fn fits(query: &Query, scope: &Query, is_inside: bool) -> bool {
    // In "the end of chapter 1 and the start of chapter 3" each has a scope of its own.
    let is_scoped = |query: &Query| matches!(query, Query::Within { .. }) || is_sections(query);
    if matches!(query, Query::Several { .. } | Query::Range { .. })
        && query.parts().into_iter().any(is_scoped)
    {
        return false;
    }
    if kind(query).is_some() && kind(query) == kind(scope) {
        return false;
    }
    match (grain(query), grain(scope)) {
        (Some(inner), Some(outer)) => {
            inner < outer || inner == outer && is_inside && !matches!(query, Query::Several { .. })
        }
        _ => true,
    }
}

/// The kind of numbered section that a query is, or lies in.
pub(super) fn kind(query: &Query) -> Option<&str> {
    match query {
        Query::Section { name } => {
            name.split_once(' ').filter(|(_, n)| n.parse::<u64>().is_ok()).map(|it| it.0)
        }
        Query::Within { scope, .. } => kind(scope),
        _ => None,
    }
}

/// A scope belongs to the outermost part that was named, and to the match rather than to its context.
pub(super) fn within(query: Query, scope: Query, each: bool) -> Query {
    match query {
        Query::Within { query, scope: inner, each: each_inner } => {
            Query::Within { query, scope: within(*inner, scope, each).into(), each: each || each_inner }
        }
        Query::Around { of, unit, from, to } => {
            Query::Around { of: within(*of, scope, each).into(), unit, from, to }
        }
        Query::SectionOf { of, kind } => Query::SectionOf { of: within(*of, scope, each).into(), kind },
        query => Query::Within { query: query.into(), scope: scope.into(), each },
    }
}
