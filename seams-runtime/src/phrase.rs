//! Reads a listed entry of several tokens, such as `Lt. Gen`, as one word.
//!
//! Tokens are read from a mark outwards, so what is a phrase cannot depend on where reading began. A
//! match therefore counts unless one that overlaps it has more tokens, or as many and starts earlier.
//! That looks a bounded way in each direction. With the entries `U.S`, `S.C` and `U.S.C`:
//!
//! ```text
//! U.S.C    U.S.C          the longest
//! U.S.A    U.S, ., A
//! ```

use core::cmp::Reverse;
use core::ops::Range;

use crate::layout::{MAX_PHRASE_SPAN, MAX_WORD, NONE, WordHash, atom, place};
use crate::token::{NeedMore, Reader, Token};

/// A place where the text spells a phrase.
#[derive(Clone, Copy)]
struct Match {
    token: Token,
    tokens: u8,
}

impl Match {
    fn rank(self) -> (u8, Reverse<usize>) {
        (self.tokens, Reverse(self.token.start))
    }
}

impl Reader<'_> {
    /// The token or phrase that starts at `start`, which is inside no phrase.
    #[inline(always)]
    pub(crate) fn joined_after(&self, start: usize) -> Result<Token, NeedMore> {
        let token = self.token_after(start)?;
        if token.places & place::FIRST == 0 {
            return Ok(token);
        }
        Ok(self.phrase_over(token.start..token.end)?.unwrap_or(token))
    }

    /// The phrase that `token` ends, or else itself. What follows it is inside no phrase.
    #[inline(always)]
    pub(crate) fn joined_back(&self, token: Token) -> Token {
        if token.places & place::LAST == 0 {
            return token;
        }
        // What has not arrived could matter only to a match that runs past `token`, and there is none.
        Self { partial: false, ..*self }.phrase_over(token.start..token.end).ok().flatten().unwrap_or(token)
    }

    /// Whether `token`, which is no word and follows `previous`, is part of a phrase.
    #[inline(always)]
    pub(crate) fn is_in_phrase(&self, previous: Token, token: Token) -> Result<bool, NeedMore> {
        Ok(self.is_joint(token) & self.leads_on(previous)
            && self.phrase_over(token.start..token.end)?.is_some())
    }

    /// Whether a phrase may go on after `token`.
    #[inline(always)]
    fn leads_on(&self, token: Token) -> bool {
        (token.places & place::NOT_LAST != 0) | self.is_joint(token)
    }

    #[inline(always)]
    fn is_joint(&self, token: Token) -> bool {
        self.phrases.joints.get(usize::from(token.atom)) == Some(&1)
    }

    /// The phrase that the token at `target` is part of.
    #[cold]
    fn phrase_over(&self, target: Range<usize>) -> Result<Option<Token>, NeedMore> {
        let Some(best) = self.best_over(target)? else { return Ok(None) };
        let rival = self.best_over(best.token.start..best.token.end)?;
        Ok(rival.is_none_or(|rival| rival.rank() <= best.rank()).then_some(best.token))
    }

    /// The best of the matches that overlap `target`.
    fn best_over(&self, target: Range<usize>) -> Result<Option<Match>, NeedMore> {
        let (mut at, mut best) = (self.earliest_start(target.start), None::<Match>);
        while at < target.end {
            let token = self.token_so_far(at);
            if token.places & place::FIRST != 0
                && let Some(found) = self.longest_from(at)?
                && found.token.end > target.start
                && best.is_none_or(|best| found.rank() > best.rank())
            {
                best = Some(found);
            }
            at = token.end;
        }
        Ok(best)
    }

    /// Where the earliest match can start that holds the token at `target`.
    pub(crate) fn earliest_start(&self, target: usize) -> usize {
        let (mut at, mut earliest) = (target, target);
        for _ in 1..self.phrases.most_tokens {
            let token = self.token_before(at);
            if !self.leads_on(token) || target - token.start >= MAX_PHRASE_SPAN {
                break;
            }
            at = token.start;
            earliest = if token.places & place::FIRST == 0 { earliest } else { at };
        }
        earliest
    }

    fn longest_from(&self, start: usize) -> Result<Option<Match>, NeedMore> {
        let (mut spelt, mut len, mut hash) = ([0; MAX_WORD], 0, WordHash::default());
        let (mut end, mut longest) = (start, None);
        for tokens in 1..=self.phrases.most_tokens {
            let token = self.token_after(end)?;
            let bytes = match token.atom {
                atom::EDGE | atom::PARAGRAPH => break,
                _ if token.end - start > MAX_PHRASE_SPAN => break,
                atom::SPACE | atom::LINE => b" ",
                _ => &self.text[end..token.end],
            };
            let Some(room) = spelt.get_mut(len..len + bytes.len()) else { break };
            room.copy_from_slice(bytes);
            (end, len, hash) =
                (token.end, len + bytes.len(), bytes.iter().copied().fold(hash, WordHash::step));
            match self.phrases.listed.atom(&spelt[..len], hash) {
                None => break,
                Some(NONE) => {}
                Some(atom) => longest = Some(Match { token: Token::new(atom, start..end), tokens }),
            }
        }
        Ok(longest)
    }
}
