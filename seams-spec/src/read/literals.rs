//! Makes patterns of quoted text and of word lists.

use std::collections::BTreeSet;

use seams_runtime::layout::{MAX_REACH, MAX_WORD};

use super::pool::Pool;
use super::words::{Case, Cutter, Piece, Spelling, forms, spelling};
use crate::char_set::set_of;
use crate::fault::{Code, Fault, abridged, record};
use crate::model::{Pattern, PatternId, Test};
use crate::source::{Span, Text};

/// The most parts in all, past which no more of a word list is written out.
const MAX_PARTS: usize = 200_000;

pub(super) struct Literals<'a> {
    pub cutter: Cutter<'a>,
    pub spelling: Spelling,
}

impl Literals<'_> {
    /// Refuses the entries that look right but would never match as their author meant.
    pub(super) fn check_entry(&self, pool: &mut Pool, entry: &Text) {
        let fault = match self.cutter.cut(&entry.value)[..] {
            [] | [Piece::Gap, ..] | [.., Piece::Gap] => {
                Fault::new(Code::Syntax, "an entry is empty or has whitespace at an end")
            }
            [.., Piece::Word(_), Piece::Char('.')] => {
                Fault::new(Code::Syntax, "an entry ends in a full stop").cure(format!(
                    "write \"{}\": the stop is the mark that follows it",
                    abridged(entry.value.trim_end_matches('.'))
                ))
            }
            _ => return,
        };
        record(&mut pool.faults, || fault.at(entry.span, ""));
    }

    pub(super) fn literal(&self, pool: &mut Pool, text: &str, span: Span) -> PatternId {
        let forms = self.forms(text.into()).iter().map(|form| self.tokens(pool, form, span)).collect();
        pool.add(Pattern::Or(forms))
    }

    /// Only the form that was written is held to the limits. Another that passes them is left out.
    fn forms(&self, text: String) -> Vec<String> {
        let mut forms = forms(text, self.spelling);
        let fits = |form: &String| form.len() <= MAX_WORD && self.cutter.cut(form).len() <= MAX_REACH;
        let others: Vec<String> = forms.drain(1..).filter(fits).collect();
        [forms, others].concat()
    }

    /// The tokens of `text`. If its words spell a phrase of some list, they are one token.
    fn tokens(&self, pool: &mut Pool, text: &str, span: Span) -> PatternId {
        let pieces = self.cutter.cut(text);
        if pieces.len() > MAX_REACH {
            return pool.too_far(pieces.len(), span);
        }
        let mut parts: Vec<PatternId> = pieces.iter().map(|piece| token(pool, piece, span)).collect();
        let is_word = |piece: &Piece<'_>| matches!(piece, Piece::Word(_));
        if let (Some(first), Some(last)) = (pieces.iter().position(is_word), pieces.iter().rposition(is_word))
            && self.spelling == Spelling::Folded
            && let Some(phrase) =
                spelling(&pieces[first..=last]).filter(|it| first < last && it.len() <= MAX_WORD)
        {
            let apart = pool.add(Pattern::Sequence(parts.drain(first..=last).collect()));
            let joined = pool.word_token([phrase].into(), span);
            parts.insert(first, pool.add(Pattern::Or(vec![apart, joined])));
        }
        pool.add(Pattern::Sequence(parts))
    }

    /// The entries that are words or phrases make a single test, which keeps the atoms few.
    pub(super) fn list(&self, pool: &mut Pool, entries: &[Text], case: Case) -> PatternId {
        let (mut words, mut alternatives) = (BTreeSet::new(), Vec::new());
        for entry in entries {
            for text in self.forms(case(&entry.value)) {
                let pieces = self.cutter.cut(&text);
                let may_join = |it: &String| !pool.is_for_a_law || pool.phrases.contains(it);
                let is_one =
                    |it: &String| pieces.len() == 1 || self.spelling == Spelling::Folded && may_join(it);
                match spelling(&pieces).filter(is_one) {
                    Some(word) if word.len() > MAX_WORD => {
                        alternatives.push(pool.word_token([word].into(), entry.span))
                    }
                    Some(word) => {
                        pool.phrases.extend((pieces.len() > 1).then(|| word.clone()));
                        words.insert(word);
                    }
                    None if pool.patterns.len() > MAX_PARTS => return pool.too_large(entry.span),
                    None => alternatives.push(self.tokens(pool, &text, entry.span)),
                }
            }
        }
        if let Some(entry) = entries.first() {
            alternatives.push(pool.word_token(words, entry.span));
        }
        pool.add(Pattern::Or(alternatives))
    }
}

fn token(pool: &mut Pool, piece: &Piece<'_>, span: Span) -> PatternId {
    match *piece {
        Piece::Word(word) => pool.word_token([word.into()].into(), span),
        Piece::Char(char) => pool.char_token(set_of([char])),
        Piece::Gap => {
            let gaps = [Test::Space, Test::Line].map(|gap| pool.add(Pattern::Token(gap)));
            pool.add(Pattern::Or(gaps.into()))
        }
    }
}
