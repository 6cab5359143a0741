//! Tells the clauses that ask for text from talk that only shares words with them.

use crate::meaning::Meaning::{self, *};
use crate::terms::{Term, Terms};

/// The terms of the clauses that make the request, if any do. Remarks around them are left out.
pub(super) fn requesting<'a>(terms: &[Term<'a>]) -> Vec<Term<'a>> {
    let clauses = terms.chunk_by(|_, next| !matches!(next.meaning, Break | Aside | Whether));
    let (kept, remarks): (Vec<_>, Vec<_>) = clauses.partition(|clause| is_request(clause));
    let (kept, remarks) = (kept.concat(), remarks.concat());
    if points_back(&kept, &remarks) {
        return remarks.into_iter().filter(|term| names_place(term.meaning)).collect();
    }
    let is_clear = match remarks.as_slice() {
        [] => true,
        // A remark with a position in it may be half of the request.
        remarks if is_pinned(remarks) => false,
        remarks if remarks.has(|m| m == Other) => {
            kept.has(Meaning::asks) && is_pinned(&kept) || kept.has(|m| m == Read)
        }
        _ => is_pinned(&kept) || kept.has(Meaning::asks) && !tells(&kept),
    };
    if is_clear { kept } else { Vec::new() }
}

/// Whether the request asks for "it", and a remark says what that is: "She cites line 5. What does it say?"
fn points_back(request: &[Term<'_>], remarks: &[Term<'_>]) -> bool {
    is_pinned(remarks)
        && !remarks.has(|m| m == Other)
        && request.has(|m| matches!(m, It | That))
        && request.has(|m| matches!(m, Read | What | Ask))
        && request.meanings().all(|m| m.is_wrapping() && !matches!(m, Document | Whole | All))
}

fn names_place(meaning: Meaning) -> bool {
    meaning.is_unit() || meaning.is_position() || meaning.is_section() || meaning.is_link()
}

/// Whether the clause begins with a subject, and goes on to no wish: "we found it", but not "we want it".
pub(super) fn tells(clause: &[Term<'_>]) -> bool {
    let mut words = clause.meanings().filter(|&m| !m.is_padding() && !matches!(m, Break | And | The));
    matches!(words.next(), Some(Speaker | Listener | Author | It | ItIs | That))
        && !words.any(|m| matches!(m, Ask | Read | What))
}

/// Whether the clause speaks of "a story", which is not this one.
pub(super) fn is_elsewhere(clause: &[Term<'_>]) -> bool {
    clause.windows(2).any(|pair| pair[0].meaning == A && pair[1].meaning == Document)
}

fn is_request(clause: &[Term<'_>]) -> bool {
    let is_statement = !clause.has(Meaning::asks)
        && clause.has(|m| matches!(m, Be | ItIs | Speaker | Listener | Author | Aside))
        && clause.meanings().find(|&m| m != Break) != Some(Do);
    let objects = clause.has(|m| matches!(m, Other | Not | Personal | Mention | Quoted | Context));
    let mut unknown = (0..clause.len()).filter(|&at| clause[at].meaning == Unknown);
    !is_statement
        && !objects
        && !is_elsewhere(clause)
        && unknown.all(|at| is_harmless(&clause[..at], &clause[at + 1..]))
}

/// Whether the terms say both what to count and which one.
pub(super) fn is_pinned(terms: &[Term<'_>]) -> bool {
    terms.has(|m| m.is_unit() || matches!(m, Division(_))) && terms.has(Meaning::is_position)
}

/// Whether an unknown word between these terms can be passed over.
fn is_harmless(before: &[Term<'_>], after: &[Term<'_>]) -> bool {
    let names_text = |m: Meaning| m.is_unit() || m.is_position() || m.is_section();
    if before.has(names_text) {
        // "Read line 5 slowly", but not "the second longest line" or "the first line of defence".
        let is_qualifier =
            before.meanings().rev().take_while(|&m| !names_text(m) && m != Document).any(|m| m == Of);
        let is_alone = !after.has(|m| names_text(m) || m == Unknown);
        let is_ordered = before.has(Meaning::is_order);
        // "The last line of the lease".
        let is_document =
            matches!(before, [.., of, the] if of.meaning == Of && matches!(the.meaning, The | It | That));
        return is_pinned(before) && is_alone && (is_document || is_ordered && !is_qualifier);
    }
    // "Recite the whole poem from memory."
    if [Read, Whole, Document].iter().all(|&part| before.has(|m| m == part)) {
        return after.head().is_none_or(|m| m == Break) && matches!(before.foot(), Some(Document | From));
    }
    // "My teacher says to read the preface."
    let precedes_order = after.has(Meaning::is_order) && is_pinned(after)
        || after.has(|m| m == Read)
            && after.has(|m| m.is_section() || matches!(m, Start | End | Middle | Whole));
    // "Yank line 5", but not "lovely first line".
    let is_verb = matches!(before.foot(), None | Some(Break | Ask | To | What))
        && !before.meanings().next_back().is_some_and(|m| m == The)
        && !after.meanings().next().is_some_and(Meaning::is_position);
    precedes_order || is_pinned(after) && (is_verb || before.has(|m| m == Read))
}
