//! Reads what narrows or widens a search: which match, whole words, and the paragraph that holds it.

use std::ops::Range;

use super::anchor::Reader;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::wording::Wording;
use crate::request::{place, search, simple};
use crate::terms::{Term, Terms};

/// "Find cat as a whole word", "count the exact word cat".
pub(super) fn whole_words(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let at = wording.terms.meanings().position(|m| m == WholeWord)?;
    let label = if wording.before(at) == Some(The) { "word" } else { "" };
    let mut query = reader(&wording.replacing(at..at + 1, label))?;
    make_whole(&mut query).then_some(query)
}

/// Says whether there was a search to change.
fn make_whole(query: &mut Query) -> bool {
    match query {
        Query::Search { text, all } => {
            *query = Query::Match {
                text: text.clone(),
                from: 1,
                to: if *all { -1 } else { 1 },
                whole_words: true,
            };
        }
        Query::Match { whole_words, .. } | Query::NextMatch { whole_words, .. } => *whole_words = true,
        Query::Within { query: of, .. } | Query::Around { of, .. } | Query::SectionOf { of, .. } => {
            return make_whole(of);
        }
        Query::Several { queries } => return queries.iter_mut().all(make_whole),
        _ => return false,
    }
    true
}

/// "Nora's last mention" and "occurrence 3 of salt", which are read in their usual order.
pub(super) fn reworded(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let (terms, end) = (&wording.terms, wording.end());
    let lead = terms.meanings().take_while(|m| m.is_wrapping()).count();
    let is_noun = |term: &Term<'_>| term.is_occurrence() || term.is_one_of(&["mention"]);
    let (which, phrase) = match terms.get(lead..end)? {
        [_, .., which, noun] if is_noun(noun) && which.meaning.is_position() => {
            let owner = wording.piece(lead..end - 2).strip_suffix('s')?.strip_suffix(['\'', '’'])?;
            (which.text.to_owned(), owner)
        }
        [noun, rest @ ..] if is_noun(noun) => {
            let at = lead + 1 + rest.meanings().take_while(|&m| m == Filler).count();
            let (Cardinal(n), Of) = (wording.at(at)?, wording.at(at + 1)?) else { return None };
            (format!("{n}th"), wording.piece(at + 2..))
        }
        _ => return None,
    };
    reader(&format!("the {which} mention of {phrase}"))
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
    let mut queries =
        items.iter().map(|item| selected(search.phrase()?, item, is_plural)).collect::<Option<Vec<_>>>()?;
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
