//! Tells the entries of a table of contents from the headings that they repeat.

use std::collections::{HashMap, HashSet};

use seams_text::{Heading, is_prose};

use super::name::Name;

/// A heading that comes again later, with no prose and less than this under it, is in a table of contents.
const ENTRY_BYTES: usize = 200;

/// For each heading, whether it only stands in a table of contents.
pub(super) fn contents_entries(text: &str, headings: &[Heading<'_>], names: &[Name]) -> Vec<bool> {
    let key = |at: usize| {
        names[at].label.as_ref().map_or((None, &names[at].words), |(kind, number)| (*kind, number))
    };
    let last: HashMap<_, _> = (0..names.len()).map(|at| (key(at), at)).collect();
    let is_close = |at: usize| {
        let body = headings.get(at + 1).and_then(|next| text.get(headings[at].span.end..next.span.start));
        body.is_some_and(|body| body.len() < ENTRY_BYTES && !is_prose(body))
    };
    let mut entries = vec![false; headings.len()];
    let mut listed = HashSet::new();
    for at in 0..headings.len() {
        // A table ends with an entry that has text after it, or just before a heading that it has listed.
        let goes_on = at > 0 && entries[at - 1] && is_close(at - 1);
        if !goes_on {
            listed.clear();
        }
        let is_listed = !listed.insert(key(at)) && !is_close(at);
        let starts = is_close(at) && is_close(at + 1);
        entries[at] =
            !headings[at].is_marked_up() && last[&key(at)] > at && !is_listed && (goes_on || starts);
    }
    entries
}
