//! Takes the words of witnesses from the spec's own examples, so that they read as text.

use super::Alphabet;
use crate::model::{Model, unmark};
use crate::witness::is_visible;

/// So many bytes of examples have words enough.
const MOST_READ: usize = 20_000;

impl Alphabet {
    pub(super) fn adopt_vocabulary(&mut self, model: &Model) {
        let text: String = model.examples.iter().map(|it| unmark(&it.text.value).0 + " ").collect();
        let tokens = self.tokens(&text[..text.floor_char_boundary(MOST_READ)]);
        let is_seen = |token: &str| token.starts_with(is_visible);
        let tokens: Vec<_> =
            tokens.filter(|&(atom, token)| !Self::gaps().has(atom) && is_seen(token)).collect();
        for &(_, token) in &tokens {
            *self.vocabulary.entry(token.into()).or_default() += 1;
        }
        for (atom, token) in tokens {
            if self.count(token.as_bytes()) > self.count(&self.examples[usize::from(atom)]) {
                self.examples[usize::from(atom)] = token.into();
            }
        }
    }

    /// How often a token stands in the spec's examples.
    pub fn count(&self, token: &[u8]) -> usize {
        str::from_utf8(token).ok().and_then(|token| self.vocabulary.get(token)).copied().unwrap_or(0)
    }
}
