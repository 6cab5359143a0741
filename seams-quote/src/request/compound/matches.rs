//! Reads what narrows or widens a search: which match, whole words, and the paragraph that holds it.

use std::ops::Range;
use std::{iter, slice};

use super::anchor::Reader;
use super::nesting::within;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::wording::Wording;
use crate::request::{place, search, simple, sought};
use crate::terms::{Term, Terms, covered};

/// "Find cat as a whole word", "count the exact word cat".
pub(super) fn whole_words(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let said = wording.terms.meanings().position(|m| m == WholeWord).map(|at| at..at + 1);
    let terms = said.or_else(|| longer_words(wording))?;
    let label = if wording.before(terms.start) == Some(The) { "word" } else { "" };
    let mut query = reader(&wording.replacing(terms, label))?;
    make_whole(&mut query).then_some(query)
}

/// The end of "find “cat” but not “catalogue” or “scatter”", which comes to whole words.
fn longer_words(wording: &Wording<'_>) -> Option<Range<usize>> {
    let at = wording.terms.meanings().position(|m| matches!(m, Except | Not))?;
    let word = |term: &Term<'_>| covered(wording.text, slice::from_ref(term)).to_lowercase();
    let sought = word(wording.terms[..at].iter().rfind(|term| matches!(term.meaning, Quoted | Unknown))?);
    let mut others = wording.terms[at + 1..]
        .iter()
        .filter(|it| !it.meaning.is_wrapping() && !it.is_one_of(&["or"]))
        .peekable();
    (others.peek().is_some() && others.all(|other| word(other).contains(&sought)))
        .then_some(at..wording.terms.len())
}

/// "Sentences with both Ida and Bram", "find “stove”, “oar” or “boat”".
pub(super) fn combined(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let join = terms.iter().rposition(|term| term.is_one_of(&["and", "or"]))?;
    let article = |at: usize| usize::from(wording.at(at) == Some(The));
    let items = listed(wording, join, join + 1 + article(join + 1))?;
    let (one, last) = (items[0], items[items.len() - 1]);
    let start = one - one.checked_sub(1).map_or(0, article);
    let is_marked = start > 0 && terms[start - 1].is_one_of(&["both", "either"]);
    let (is_both, has_unit) =
        (terms[join].meaning == And, terms[..one].has(|m| m.unit().is_some_and(|it| it != Unit::Word)));
    // "Salt and pepper" is one phrase.
    let is_item = |&at: &usize| {
        let is_name = !is_both || has_unit && terms[at].text.starts_with(char::is_uppercase);
        terms[at].meaning == Quoted || is_marked || is_name || items.len() > 2
    };
    if !items.iter().all(is_item) || is_both && !has_unit {
        return None;
    }
    // "The last paragraph with both" is the last of all that have them.
    let lead = terms.meanings().take_while(|m| m.is_wrapping()).count();
    let noun = lead + terms[lead..].meanings().take_while(|m| m.is_position()).count();
    if noun > lead {
        let all = reader(wording.piece(noun..))?;
        return Some(within(place::read(terms.get(lead..=noun)?).ok()?, all, false));
    }
    let read = |&at: &usize| {
        let request = wording.replacing(start - usize::from(is_marked)..last + 1, terms[at].text);
        let mut query = reader(&request)?;
        let sought = covered(wording.text, &terms[at..=at]);
        sought::widen(if let Query::Around { of, .. } = &mut query { of } else { &mut query });
        let is_sought = query.tree().any(|it| it.phrase() == Some(sought));
        is_sought.then_some(query)
    };
    let queries = items.iter().map(read).collect::<Option<Vec<_>>>()?;
    if is_both {
        queries.into_iter().reduce(|all, next| within(next, all, false))
    } else {
        Some(Query::Several { queries })
    }
}

/// Where each item is, of the list that has its last word of joining at `join` and its last item at `last`.
fn listed(wording: &Wording<'_>, join: usize, last: usize) -> Option<Vec<usize>> {
    let terms = &wording.terms;
    let is_join = |term: &&Term<'_>| term.is_one_of(&[",", terms[join].text]);
    let is_item = |&at: &usize| matches!(wording.at(at), Some(Quoted | Unknown));
    let before = |&item: &usize| {
        let start = item - usize::from(wording.before(item) == Some(The));
        let joins = terms[..start].iter().rev().take_while(is_join).count();
        start.checked_sub(joins + 1).filter(|at| joins > 0 && is_item(at))
    };
    let mut items = Vec::from_iter(iter::successors(Some(last).filter(is_item), before));
    items.reverse();
    (items.len() > 1).then_some(items)
}

/// Says whether there was a search to change.
fn make_whole(query: &mut Query) -> bool {
    match query {
        Query::Search { .. } | Query::Match { .. } | Query::NextMatch { .. } => query.seek_whole(None),
        Query::Within { query: of, .. } | Query::Around { of, .. } | Query::SectionOf { of, .. } => {
            return make_whole(of);
        }
        Query::Several { queries } => return queries.iter_mut().all(make_whole),
        _ => return false,
    }
    true
}

/// "The last mention of Nora", "the paragraph that mentions the storm".
pub(super) fn narrowed(wording: &Wording<'_>, _: Reader<'_>) -> Option<Query> {
    let numbered =
        (1..=wording.terms.len()).find_map(|head| numbered(wording, position_before(wording, head)?));
    numbered.or_else(|| {
        let (query, span) = plain_search(wording)?;
        held(query, wording, span.start).ok()
    })
}

/// The search that a request is, and where its phrase is.
fn plain_search(wording: &Wording<'_>) -> Option<(Query, Range<usize>)> {
    let reading = search::read(wording.text, &wording.terms)?;
    (simple::read(wording).ok()? == reading.query).then_some((reading.query, reading.span))
}

/// The terms just before `head` that say which match is meant, if it is a word that such terms can qualify.
fn position_before(wording: &Wording<'_>, head: usize) -> Option<Range<usize>> {
    let is_head = |m: Meaning| {
        m.unit().is_some_and(|unit| unit != Unit::Word)
            || matches!(
                m,
                MentionOf | MentionsOf | Mention | Appear | Say | Passage | Passages | Quoted | Division(_)
            )
    };
    let counts = |m: Meaning| m.is_position() || matches!(m, To | From | UpTo | And | The);
    let run = head - wording.terms[..head].meanings().rev().take_while(|&m| counts(m)).count();
    let start = (run..head).find(|&at| wording.terms[at].meaning.is_position())?;
    let before = wording.before(start);
    // "Where is it mentioned last".
    let is_adverb = matches!(before, Some(Mention | Appear))
        && start + 1 == head
        && matches!(wording.at(head), None | Some(Break | In | Polite));
    // "Does the word last appear".
    let is_named = matches!(before, Some(Label | Meaning::Unit(Unit::Word)));
    ((is_adverb || wording.at(head).is_some_and(is_head)) && !is_named).then_some(start..head)
}

fn numbered(wording: &Wording<'_>, position: Range<usize>) -> Option<Query> {
    let head = &wording.terms[position.end.min(wording.terms.len() - 1)];
    // "For the last time" goes as a whole.
    let is_adverb = head.is_occurrence() && wording.terms[..position.start].foot() == Some(For);
    let removed = if is_adverb { position.start.checked_sub(2)?..position.end + 1 } else { position.clone() };
    let (text, gap) = (wording.replacing(removed.clone(), ""), wording.piece(..removed.start).len());
    let rest = Wording::new(&text);
    // In "find first aid" the position is part of the phrase.
    let without = plain_search(&rest).filter(|(_, span)| {
        head.meaning == Quoted || !(span.start.saturating_sub(2)..span.end).contains(&gap)
    });
    let with =
        || plain_search(wording).filter(|(_, span)| head.is_occurrence() && head.span.end < span.start);
    let ((search, span), read) = without.map(|it| (it, &rest)).or_else(|| Some((with()?, wording)))?;
    let items: Vec<_> = wording.terms[position].split(|term| term.meaning == And).collect();
    // In "the first and last mentions" each is one.
    let is_plural = matches!(head.meaning, MentionsOf | Passages | Units(_)) && items.len() == 1;
    let phrase = search.phrase()?;
    let mut queries =
        items.iter().map(|item| selected(phrase, item, is_plural)).collect::<Option<Vec<_>>>()?;
    // Two matches in one paragraph do not make it "the second paragraph that mentions" them.
    if let (Some(unit), &[Query::Match { from, to, .. }]) = (head.meaning.unit(), &queries[..])
        && (from, to) != (-1, -1)
    {
        let of = Query::Search { text: phrase.to_owned(), all: true }.into();
        return Some(within(
            Query::Slice { unit, from, to },
            Query::Around { of, unit, from: 0, to: 0 },
            false,
        ));
    }
    let query = if queries.len() == 1 { queries.remove(0) } else { Query::Several { queries } };
    Some(held(query, read, span.start).unwrap_or_else(|bare| bare))
}

/// Matches are counted as words are: "the last two", "the next", "the second from the end".
fn selected(phrase: &str, position: &[Term<'_>], is_plural: bool) -> Option<Query> {
    let meaning = if is_plural { Units(Unit::Word) } else { Meaning::Unit(Unit::Word) };
    let (text, whole_words) = (phrase.to_owned(), false);
    match place::read(&[position, &[Term { meaning, text: "", span: 0..0 }]].concat()).ok()? {
        Query::Slice { from: 1, to: 1, .. } => Some(Query::Search { text, all: false }),
        Query::Slice { from, to, .. } => Some(Query::Match { text, from, to, whole_words }),
        Query::Step { by, .. } => Some(Query::NextMatch { text, by, whole_words }),
        _ => None,
    }
}

/// The paragraphs, lines or sections that hold the matches, if the words before the phrase ask for them.
fn held(search: Query, wording: &Wording<'_>, phrase: usize) -> Result<Query, Query> {
    let lead = &wording.terms[..wording.terms.partition_point(|term| term.span.start < phrase)];
    let noun = lead.meanings().find(|m| m.is_unit() || matches!(m, Division(_)));
    let around = |of: Query, unit| Ok(Query::Around { of: of.into(), unit, from: 0, to: 0 });
    match noun.map(Meaning::singular) {
        // "Is there a section about it" asks only whether it is mentioned.
        _ if lead.has(|m| matches!(m, Exists | A)) && !lead.has(Meaning::is_order) => Err(search),
        Some(Meaning::Unit(Unit::Paragraph)) => around(search, Unit::Paragraph),
        // A search gives the number of the line, and a line that "says" something is a sentence.
        Some(Meaning::Unit(Unit::Line)) if !lead.has(|m| matches!(m, What | Where | Say)) => {
            around(search, Unit::Line)
        }
        Some(Division(kind)) => Ok(Query::SectionOf { of: search.into(), kind: kind.to_owned() }),
        _ => Err(search),
    }
}
