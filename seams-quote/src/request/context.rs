//! Settles the words whose meaning depends on their neighbours.

use super::clauses::is_pinned;
use crate::meaning::Meaning::{self, *};
use crate::terms::{Term, Terms};
use crate::vocabulary::{OFTEN_MISTYPED, PAGE, look_up};
use crate::{query, tokens};
use seams_text::roman;

pub(super) fn settle(terms: &mut [Term<'_>]) {
    for at in 0..terms.len() {
        terms[at].meaning = mistyped(&terms[..at], &terms[at], &terms[at + 1..]).unwrap_or(terms[at].meaning);
    }
    for at in 1..terms.len() {
        terms[at].meaning = if is_proper_name(terms, at) { Unknown } else { terms[at].meaning };
    }
    for at in 0..terms.len() {
        terms[at].meaning = numeral(&terms[..at], &terms[at], &terms[at + 1..]).unwrap_or(terms[at].meaning);
    }
    for at in 0..terms.len() {
        let (before, term, after) = (&terms[..at], &terms[at], &terms[at + 1..]);
        let settled = plural(before, term, after).or_else(|| as_link(before, term, after));
        terms[at].meaning = settled.unwrap_or_else(|| in_context(before, term, after));
    }
}

/// In "the Count's lines" and "the Introductory section", a capital shows a word of requests to be a name.
fn is_proper_name(terms: &[Term<'_>], at: usize) -> bool {
    let (before, term) = (&terms[at - 1], &terms[at]);
    let is_capitalised = term.text.starts_with(char::is_uppercase) && term.text.contains(char::is_lowercase);
    let names_section = terms[at + 1..].head().is_some_and(Meaning::is_section);
    let may_be_name =
        matches!(term.meaning, Stats | HowMany) || matches!(term.meaning, Start | End) && names_section;
    before.text == "the" && is_capitalised && may_be_name && !term.text.contains(' ')
}

/// What a slip of the fingers stands for, where its neighbour leaves no doubt: "the thrid chapter".
fn mistyped(before: &[Term<'_>], term: &Term<'_>, after: &[Term<'_>]) -> Option<Meaning> {
    let typed = (term.meaning == Unknown).then(|| term.text.to_ascii_lowercase().into_bytes())?;
    let is_slip = |word: &[u8]| {
        let same = word.iter().zip(&typed).take_while(|(one, other)| one == other).count();
        match (&word[same..], &typed[same..]) {
            ([a, b, rest @ ..], [c, d, typed @ ..]) if (a, b, rest) == (d, c, typed) => true,
            ([_, rest @ ..], typed) => same > 0 && rest == typed,
            _ => false,
        }
    };
    let meaning = look_up(OFTEN_MISTYPED.iter().find(|word| is_slip(word.as_bytes()))?)?;
    let is_counted = |next: &Term<'_>| {
        next.meaning.is_unit() || matches!(next.meaning, Division(_) | MentionOf) || next.is_occurrence()
    };
    let fits = match meaning {
        Ordinal(_) => after.first().is_some_and(is_counted),
        _ => before.foot().is_some_and(Meaning::is_position) || after.head().is_some_and(Meaning::is_number),
    };
    fits.then_some(meaning)
}

/// The value of a Roman numeral after something that is numbered. "The chapter I want" has none.
fn numeral(before: &[Term<'_>], term: &Term<'_>, after: &[Term<'_>]) -> Option<Meaning> {
    let follows_number = |next: Meaning| {
        next.is_link()
            || next.is_unit()
            || matches!(next, Break | Dash | Of | In | For | Say | Mention | Start | End)
    };
    let is_pronoun = term.meaning == Speaker && after.head().is_some_and(|next| !follows_number(next));
    // "Chapters II to IV".
    let ends_list = matches!(before, [.., number, link]
        if number.meaning.is_number() && roman(number.text).is_some() && matches!(link.meaning, To | UpTo | And | Dash | Break));
    let is_numbered = match before.foot()? {
        // Page xiv is not page 14.
        Division("appendix" | PAGE) | DocumentOr(PAGE) => false,
        Division(_) | PassageOr(_) | DocumentOr(_) => !is_pronoun,
        _ if ends_list || before.last().and_then(plural_kind).is_some() => !is_pronoun,
        other => other.is_unit() && term.text.len() > 1 && term.meaning == Unknown,
    };
    roman(term.text).filter(|_| is_numbered).map(Cardinal)
}

/// "Chapters 2 to 4" and "the last two books", but not "list the chapters". "The chapter's" is one chapter.
fn plural(before: &[Term<'_>], term: &Term<'_>, after: &[Term<'_>]) -> Option<Meaning> {
    let is_counted = after.head().is_some_and(|m| matches!(m, Cardinal(_) | Decimal | After | Before))
        || before.foot() == Some(Of) && before.iter().any(|term| term.is_one_of(&["each"]))
        || before.foot().is_some_and(Meaning::is_position)
            && before.has(|m| matches!(m, Cardinal(_)) || before.foot().is_some_and(Meaning::is_number))
            && before.has(|m| matches!(m, Ordinal(_) | Start | End));
    let owner = term.text.strip_suffix(['s', 'S']).and_then(|it| it.strip_suffix(['\'', '’']));
    match owner.and_then(|owner| look_up(&owner.to_lowercase())) {
        Some(number @ Cardinal(_)) if before.foot().is_some_and(|m| m.is_unit() || m.is_section()) => {
            Some(number)
        }
        Some(noun @ (Unit(_) | Division(_))) if before.has(Meaning::is_position) => Some(noun),
        _ => plural_kind(term).filter(|_| is_counted).map(Divisions),
    }
}

/// The kind of section that a word is the plural of.
pub(super) fn plural_kind(term: &Term<'_>) -> Option<&'static str> {
    match look_up(term.text.to_lowercase().strip_suffix('s')?.trim_end_matches(['\'', '’']))? {
        Division(kind) | PassageOr(kind) | DocumentOr(kind) => Some(kind),
        _ => None,
    }
}

/// What a word means that may join two places, or else part two clauses.
fn as_link(before: &[Term<'_>], term: &Term<'_>, after: &[Term<'_>]) -> Option<Meaning> {
    let (left, right) = (before.foot(), after.head());
    let follows_number = left.is_some_and(Meaning::is_number);
    let ends_clause = matches!(right, None | Some(Break));
    let joins_places = follows_number
        && before.has(Meaning::is_section)
        && right.is_some_and(|m| m.is_section() || m.is_number());
    let is_preposition = right == Some(Quoted) && before.last().is_some_and(|term| term.meaning != The);
    Some(match term.meaning {
        Dash if follows_number
            && after.iter().take(2).any(|next| next.meaning.is_number())
            && !leads_inside(before, after) =>
        {
            To
        }
        Dash if follows_number && right == Some(End) => To,
        Dash if is_minus(left, term, after) => Filler,
        Dash if joins_words(before, term, after) => Filler,
        Dash => Break,
        // "Lines 5:10".
        Filler
            if term.text == ":"
                && follows_number
                && (matches!(right, Some(Cardinal(_))) || matches!(left, Some(Ordinal(2..))))
                && is_pinned(before) =>
        {
            To
        }
        // "Starting at line 5", but "the word that it starts with".
        Start if leads_to_position(after) => From,
        End | Close if leads_to_position(after) && before.has(Meaning::is_number) => UpTo,
        // "The line following line 5", but "the following line".
        Next if is_text(left) && after.has(Meaning::is_number) => After,
        Previous if is_text(left) && after.has(Meaning::is_number) => Before,
        Next if term.is_one_of(&["following"]) && is_preposition => After,
        Previous if term.is_one_of(&["preceding"]) && is_preposition => Before,
        Onward if term.text == "+" && !ends_clause => And,
        Unknown if term.is_one_of(&["or"]) && joins_places => And,
        Whole if term.is_one_of(&["all the way through"]) && joins_places => To,
        On if follows_number && ends_clause => Onward,
        Forward if follows_number && ends_clause && before.has(Meaning::is_unit) => Onward,
        But if left.is_some_and(|m| m.is_unit() || matches!(m, All | Whole | Ordinal(_))) => Except,
        But if before.has(Meaning::is_section)
            && !after[..after.len().min(1)].has(Meaning::is_padding)
            && right.is_some_and(|m| m.is_position() || m.is_section()) =>
        {
            Except
        }
        But if before.last().is_some_and(|term| matches!(term.meaning, Anywhere | Everywhere)) => Except,
        But => Break,
        _ => return None,
    })
}

fn is_text(meaning: Option<Meaning>) -> bool {
    meaning.is_some_and(|m| m.is_unit() || matches!(m, All | Document))
}

/// "In the first part", whereas "the first part" alone is the opening.
fn ranks_a_scope(before: &[Term<'_>]) -> bool {
    matches!(before, [.., link, _, which]
        if matches!(link.meaning, In | Of | After | Before) && matches!(which.meaning, Ordinal(_)))
}

fn in_context(before: &[Term<'_>], term: &Term<'_>, after: &[Term<'_>]) -> Meaning {
    let (left, right) = (before.foot(), after.head());
    let has_number = matches!(right, Some(Cardinal(_))) || matches!(left, Some(Ordinal(2..)));
    let is_subject = matches!(left, Some(It | Document | Author));
    let ends_clause = matches!(right, None | Some(Break));
    match term.meaning {
        PassageOr(name) | DocumentOr(name) if has_number => Division(name),
        PassageOr(name) if ranks_a_scope(before) => Division(name),
        PassageOr(_) => Passage,
        DocumentOr(_) => Document,
        Facts if is_of_the_document(before, after) => Stats,
        Facts => Passage,
        Open if before.has(|m| matches!(m, How | Do)) || left == Some(That) => Start,
        Open => Ask,
        // "The lines around line 5", but "around the middle".
        Filler
            if term.is_one_of(&["around"])
                && (is_text(left) || matches!(left, Some(Passage | Context | Be))) =>
        {
            Context
        }
        Cardinal(n) if is_negative(before, term) => Cardinal(-n),
        Quoted
            if matches!(left, Some(Of | In | From)) && tokens::is_file_name(tokens::unquote(term.text)) =>
        {
            Document
        }
        // "First, read the last line."
        Ordinal(1) | Next if opens_an_order(before, after) => Filler,
        Close if before.has(|m| matches!(m, How | Do | The)) => End,
        Close => Other,
        // "I have already read it."
        Read if term.text.eq_ignore_ascii_case("read") && left == Some(Speaker) => Other,
        // "Every second line".
        All if term.is_one_of(&["every"]) && matches!(right, Some(Ordinal(2..))) => Other,
        // "Line 5 is the one I want."
        Cardinal(1) if left == Some(Be) && before.has(Meaning::is_unit) => It,
        // "What does the paper claim about it?"
        Unknown | Other | End if right == Some(About) && is_subject && before.has(|m| m == Do) => Say,
        // "How many lines does it span?"
        Unknown | Other | Mention | Passage if ends_clause && asks_for_count(before) => Contain,
        // "What does line 5 mention?"
        Mention if ends_clause && asks_of_place(before) => Say,
        // "Does it name Smith?"
        Label if is_subject && before.has(|m| m == Do) => Mention,
        // "Present the file."
        Appear if matches!(left, None | Some(Break | Ask)) && term.text.eq_ignore_ascii_case("present") => {
            Read
        }
        List if is_subject && before.has(|m| m == Do) => Contain,
        ItIs if term.text.eq_ignore_ascii_case("its")
            && after.meanings().next().is_some_and(Meaning::is_position) =>
        {
            The
        }
        Start if right == Some(With) && after.has(Meaning::is_section) => Ask,
        // "Skip straight to line 5."
        Except if right == Some(To) => Ask,
        Personal if matches!(right, Some(Document | DocumentOr(_))) => The,
        // "The last line of my sonnet".
        Personal if matches!(left, Some(Of | In | From)) && is_pinned(before) => The,
        // "The words of line 5" are line 5.
        Units(query::Unit::Word) if is_wording(before, after) => Verbatim,
        // "How does it go?" asks what it says.
        Ask if ends_clause && before.has(|m| m == How) => Say,
        // "Can you bring up line 5" has no subject that could mention it.
        Mention if term.text.eq_ignore_ascii_case("bring up") && !is_subject => Read,
        settled => settled,
    }
}

/// Whether the words around "details" name the document, and no topic in it.
fn is_of_the_document(before: &[Term<'_>], after: &[Term<'_>]) -> bool {
    let is_named = |m| matches!(m, Document | DocumentOr(_) | It);
    (before.has(is_named) || after.has(is_named))
        && !before.has(|m| matches!(m, Find | Search | Say | Contain | Exists | Mention | About | For))
        && after.meanings().all(|m| m.is_wrapping() || is_named(m) || m == About)
}

/// Whether the terms are "how many words does the file", which lacks only its verb.
fn asks_for_count(before: &[Term<'_>]) -> bool {
    let mut words = before.meanings().filter(|&m| !m.is_padding() && m != The).skip_while(|&m| m != HowMany);
    words.nth(1).is_some_and(|m| m.is_unit() || m == Measure)
        && words.next() == Some(Do)
        && matches!(words.next(), Some(It | Document | Author | Speaker))
        && words.all(|m| m == Document)
}

/// Whether the terms are "what does line 5", which lacks only its verb.
fn asks_of_place(before: &[Term<'_>]) -> bool {
    let mut words = before.meanings().filter(|&m| !m.is_padding() && m != The).skip_while(|&m| m != What);
    words.nth(1) == Some(Do) && words.all(|m| m.is_unit() || m.is_position()) && is_pinned(before)
}

/// The dash of "chapter 2 - line 5", which makes no range.
fn leads_inside(before: &[Term<'_>], after: &[Term<'_>]) -> bool {
    let is_noun = |m: &Meaning| m.is_unit() || m.is_section();
    let (outer, inner) = (before.meanings().rfind(is_noun), after.meanings().take(2).find(is_noun));
    outer.zip(inner).is_some_and(|(outer, inner)| outer.singular() != inner.singular())
}

fn is_minus(left: Option<Meaning>, dash: &Term<'_>, after: &[Term<'_>]) -> bool {
    let touches =
        after.first().is_some_and(|next| next.span.start == dash.span.end && next.meaning.is_number());
    touches && dash.text == "-" && left.is_some_and(|left| left.is_unit() || left.is_link())
}

/// The hyphen of "COVID-19".
fn joins_words(before: &[Term<'_>], dash: &Term<'_>, after: &[Term<'_>]) -> bool {
    let neighbours = before.last().zip(after.first());
    dash.text == "-" && neighbours.is_some_and(|(left, right)| left.span.end + 1 == right.span.start)
}

/// Whether a minus sign stands before the number, and apart from the word before that.
fn is_negative(before: &[Term<'_>], number: &Term<'_>) -> bool {
    matches!(before, [.., word, sign]
        if sign.meaning == Filler && sign.text == "-" && sign.span.end == number.span.start && word.span.end < sign.span.start)
}

fn opens_an_order(before: &[Term<'_>], after: &[Term<'_>]) -> bool {
    let next = after.meanings().find(|&m| !m.is_padding() && !matches!(m, Break | Dash | Speaker | Listener));
    matches!(before.foot(), None | Some(Break | And))
        && next.is_some_and(|next| next.asks() || matches!(next, The | Do))
}

fn leads_to_position(after: &[Term<'_>]) -> bool {
    let mut next = after.meanings().filter(|&m| !m.is_padding() && !matches!(m, The | Read));
    matches!(next.next(), Some(In | On | With)) && next.take(2).any(Meaning::is_number)
}

fn is_wording(before: &[Term<'_>], after: &[Term<'_>]) -> bool {
    let is_counted = before.has(|m| m.is_position() || m == HowMany);
    let is_placed = after.meanings().find(|&m| m != Be).is_some_and(|m| matches!(m, Of | In | On | From));
    !is_counted
        && is_placed
        && after.has(|m| m.is_section() || m.unit().is_some_and(|unit| unit != query::Unit::Word))
}
