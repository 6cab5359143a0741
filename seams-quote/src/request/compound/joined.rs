//! Reads two requests that a word joins: a range from one to the other, or both of them.

use super::anchor::{self, Reader};
use super::nesting::{is_sections, kind, within};
use super::part;
use crate::meaning::Meaning::{self, *};
use crate::query::Query;
use crate::request::wording::Wording;
use crate::terms::{Term, Terms};

/// "From the preface to chapter 2", "between “A storm” and “alone”", "from line 5 to the end of chapter 1".
pub(super) fn range(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let (terms, end) = (&wording.terms, wording.end());
    let is_lead = |m: Meaning| m.is_wrapping() || matches!(m, Between | Passage);
    let lead = terms.meanings().take_while(|&m| is_lead(m)).count();
    let joins = |m| matches!(m, To | UpTo) || m == And && terms[..lead].has(|m| m == Between);
    let start = lead - usize::from(wording.before(lead) == Some(The));
    // "The end of chapter 1" ends where chapter 1 does, and "the end" where the text does.
    let side = |mut range: std::ops::Range<usize>, edge| {
        let words: Vec<_> = terms[range.clone()].meanings().collect();
        match words[..] {
            [The, word] | [word] | [The, word, Of, The | It, Document] if word == edge => return Some(None),
            [The, word, Of, ..] if word == edge => range.start += 3,
            _ => {}
        }
        anchor::read(wording, range, reader).map(|query| Some(Box::new(query)))
    };
    let query = (lead + 1..end)
        .filter(|&at| joins(terms[at].meaning))
        .find_map(|at| Some(Query::Range { start: side(start..at, Start)?, end: side(at + 1..end, End)? }))?;
    Some(part::alone(wording).unwrap_or(query)).filter(|query| !query.parts().is_empty())
}

/// "The last sentence of chapter 1 and the first sentence of chapter 3".
pub(super) fn several(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let joins = |&at: &usize| terms[at].meaning == And || terms[at].is_one_of(&[",", ";", "then", "also"]);
    let query = (1..terms.len()).filter(joins).find_map(|at| {
        let (left, right) = (&terms[..at], &terms[at + 1..]);
        let is_definite = |m: Meaning| {
            m.is_position() || m.is_section() || matches!(m, Quoted | Find | Search | MentionOf | MentionsOf)
        };
        // "The paragraph that mentions the skiff".
        let is_described = |side: &[Term<'_>]| {
            side.has(|m| matches!(m, Unit(_))) && side.has(|m| matches!(m, Contain | Mention))
        };
        if ![left, right].iter().all(|side| side.has(is_definite) || is_described(side))
            || left.has(|m| m == Between) && !left.has(|m| m == And)
        {
            return None;
        }
        let first = reader(wording.piece(..at)).filter(anchor::is_passage)?;
        // In "find war and the end" all the words are the phrase.
        let is_open = first.phrase().is_some() && left.foot() != Some(Quoted);
        if is_open && !right.has(|m| m.is_order() || matches!(m, MentionOf | MentionsOf)) {
            return None;
        }
        let second = reader(&shared_noun(wording, at)).filter(anchor::is_passage)?;
        if terms[at].text == "," && !terms.has(|m| m == And) {
            let nested = nested(&second, &first).or_else(|| nested(&first, &second));
            if nested.is_some() {
                return nested;
            }
        }
        let queries = [first, second].into_iter().flat_map(|query| match query {
            Query::Several { queries } => queries,
            query => vec![query],
        });
        Some(Query::Several { queries: queries.collect() })
    })?;
    Some(part::alone(wording).unwrap_or(query))
}

/// A comma alone parts a section from what is asked of it: "the preface, line 2", "part 2, first chapter".
fn nested(query: &Query, scope: &Query) -> Option<Query> {
    let is_inside = !query.tree().any(is_sections)
        || kind(query).zip(kind(scope)).is_some_and(|(one, other)| one != other);
    let each = matches!(scope, Query::Sections { .. });
    (is_sections(scope) && is_inside).then(|| within(query.clone(), scope.clone(), each))
}

/// What follows the join, with the noun that "the first line of chapter 1 and the last of chapter 2" leaves out.
fn shared_noun(wording: &Wording<'_>, join: usize) -> String {
    let (left, right) = wording.terms.split_at(join + 1);
    let gap = right.windows(2).position(|pair| pair[0].meaning.is_position() && pair[1].meaning == Of);
    let gap = gap.filter(|&at| {
        !right[..at].has(|m| m.is_unit() || m.is_section()) && matches!(right[at].meaning, Ordinal(_))
    });
    // "… and chapter 2's last".
    let is_cut_off = matches!(right.foot(), Some(Ordinal(_))) && !right.has(Meaning::is_unit);
    let gap = gap.or_else(|| right.meanings().rposition(Meaning::is_position).filter(|_| is_cut_off));
    match gap.zip(left.iter().find(|term| term.meaning.is_unit())) {
        Some((at, noun)) => {
            let at = join + 2 + at;
            format!("{} {} {}", wording.piece(join + 1..at), noun.text, wording.piece(at..))
        }
        None => wording.piece(join + 1..).to_owned(),
    }
}
