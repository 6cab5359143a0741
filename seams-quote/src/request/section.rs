//! Reads the name of a section: "chapter IV", "the methods", "the section called Getting Started".

use super::reading::{Evidence, Reading};
use crate::declined::Declined;
use crate::meaning::Meaning::{self, *};
use crate::query::Query;
use crate::terms::{Term, Terms, covered};
use crate::vocabulary::OUTLINE;

/// A section that is asked for by number or by one of the usual headings.
pub(super) fn known(terms: &[Term<'_>]) -> Result<Query, Declined> {
    if terms.has(|m| m.is_unit() || matches!(m, Start | End | Middle) && terms.has(|m| m == Of)) {
        return Err(Declined::Nested);
    }
    let ends_range = terms.iter().any(|term| term.meaning == UpTo && !term.is_through());
    if ends_range || terms.has(|m| matches!(m, After | Before | Except | Onward | Between)) {
        return Err(Declined::NotOnePassage);
    }
    let names =
        |term: &&Term<'_>| term.meaning.is_section() || term.meaning.is_position() || term.meaning == Decimal;
    let parts: Vec<_> = terms.iter().filter(names).collect();
    let meanings: Vec<_> = parts.iter().map(|term| term.meaning).collect();
    let name = match meanings[..] {
        [Heading | Matter] | [Heading | Matter, Division(_)] => parts[0].text.to_owned(),
        [Division(_), Heading | Matter] => parts[1].text.to_owned(),
        [Short(name)] | [Short(name), Division(_)] | [Division(name @ "appendix")] => name.to_owned(),
        [Outline] | [Division(_), Outline] => OUTLINE.to_owned(),
        [Division(kind), Decimal] => format!("{kind} {}", parts[1].text),
        [Division(kind), which]
        | [which, Division(kind)]
        | [Next | Previous, Division(kind), which @ Cardinal(_)] => {
            numbered(kind, which).ok_or(Declined::NotUnderstood)?
        }
        [Division(one), first, Division(other), second] | [first, Division(one), second, Division(other)]
            if one != other && first.is_number() && second.is_number() =>
        {
            let mut names = [numbered(one, first), numbered(other, second)];
            let is_between =
                |term: &Term<'_>| (parts[1].span.end..parts[2].span.start).contains(&term.span.start);
            // "Chapter 3 of book 2" is "book 2 chapter 3".
            if terms.iter().any(|term| matches!(term.meaning, Of | In | From) && is_between(term)) {
                names.reverse();
            }
            names.into_iter().collect::<Option<Vec<_>>>().ok_or(Declined::NotUnderstood)?.join(" ")
        }
        [_] => return Err(Declined::NotUnderstood),
        _ => return Err(Declined::NotOnePassage),
    };
    Ok(section(&name))
}

fn numbered(kind: &str, which: Meaning) -> Option<String> {
    Some(match which {
        Cardinal(n @ 0..) | Ordinal(n @ 0..) => format!("{kind} {n}"),
        Start => format!("{kind} 1"),
        Ordinal(-1) | End => format!("last {kind}"),
        Next => format!("next {kind}"),
        Previous => format!("previous {kind}"),
        _ => return None,
    })
}

/// A section that is asked for by a title, which may hold any word.
pub(super) fn titled(request: &str, terms: &[Term<'_>]) -> Option<Reading> {
    let at = terms.meanings().position(|m| matches!(m, Division(_) | Named))?;
    let (before, after) = (&terms[..at], &terms[at + 1..]);
    let start = before.meanings().rposition(|m| m == Break).map_or(0, |at| at + 1);
    let before = &before[start..];
    let is_closing = |m: Meaning| m.is_wrapping() || m == Division("section");
    let names_section = terms[at].meaning != Named
        || before.has(|m| m == Passage)
        || before.has(|m| m == What)
        || after.has(|m| matches!(m, Division(_)));
    let name = if before.meanings().all(|m| m.is_wrapping() || m == Passage) && names_section {
        title_after(request, &terms[at], after)?
    } else if matches!(terms[at].meaning, Division("section" | "chapter")) && after.meanings().all(is_closing)
    {
        title_before(request, before)?.to_owned()
    } else {
        return None;
    };
    Some(Reading { query: section(&name), evidence: Evidence::Titled, span: terms[at].span.clone() })
}

/// "The Getting Started section".
fn title_before<'a>(request: &'a str, terms: &[Term<'a>]) -> Option<&'a str> {
    let wrapping = terms.meanings().take_while(|m| m.is_wrapping()).count();
    let article = terms[..wrapping].meanings().rposition(|m| m == The);
    let title = &terms[article.map_or(wrapping, |at| at + 1)..];
    let title = &title[title.meanings().take_while(|m| matches!(m, Whole | Verbatim)).count()..];
    let is_title = title
        .has(|m| !m.is_position() && !m.is_padding() && !m.is_link() && !matches!(m, Short(_) | It))
        && !title.has(|m| m.is_unit() || matches!(m, Personal | Not | HowMany | Be | Speaker | Short(_)))
        && !matches!(title.foot(), Some(It | That | Of | Ordinal(_)))
        // "What does it say about the cross section" is a search.
        && (article.is_some() || !title.has(|m| matches!(m, About | MentionOf | MentionsOf)))
        && (article.is_some() || !title.has(|m| matches!(m, The | A | Other | Mention | Stats)));
    is_title.then(|| covered(request, title))
}

/// "The section called Getting Started", "appendix B".
fn title_after(request: &str, cue: &Term<'_>, terms: &[Term<'_>]) -> Option<String> {
    let cues = terms.meanings().take_while(|m| matches!(m, Named | Division(_))).count();
    let is_named = cue.meaning == Named || cues > 0;
    let terms = &terms[cues..];
    let terms = &terms[terms.iter().take_while(|term| term.text == ":").count()..];
    let is_tail = |tail: &[Term<'_>]| {
        let starts = matches!(
            tail.meanings().next(),
            Some(Polite | Verbatim | Break | In | Of | From | Whole | Say | Division(_))
        );
        starts && tail.meanings().all(|m| m.is_wrapping() || matches!(m, Division(_)))
    };
    // A title in quotes ends with them.
    if terms.meanings().next() == Some(Quoted)
        && !terms[1..].meanings().all(|m| m.is_wrapping() || matches!(m, Division(_)))
    {
        return None;
    }
    let end = (1..terms.len()).find(|&at| is_tail(&terms[at..])).unwrap_or(terms.len());
    let (title, text) = (&terms[..end], covered(request, &terms[..end]));
    match (cue.meaning, title.meanings().next()?) {
        (Division(kind), _)
            if text.len() == 1 && text.starts_with(char::is_alphabetic) && !title.has(Meaning::is_number) =>
        {
            Some(format!("{kind} {text}"))
        }
        (Named, _) if title.has(|m| m.is_number() || m.is_unit()) => None,
        // "Under the heading Usage".
        (Named, The) => title_after(request, cue, &terms[1..]),
        _ if is_named => Some(text.to_owned()),
        (Division("section" | "chapter"), Quoted | Unknown) => Some(text.to_owned()),
        _ => None,
    }
}

fn section(name: &str) -> Query {
    let words: Vec<_> = name.split_whitespace().collect();
    Query::Section { name: words.join(" ").to_lowercase() }
}
