//! Hashes the tables that decide. Users store the result, so its bytes are defined here.
//!
//! It is 64-bit FNV-1a over a list of arrays. An array is its length and then its items, each as four
//! bytes, the lowest first. The fast paths are left out, since they can change no result.

use seams_runtime::{Action, Role};

use crate::tables::Tables;

pub(crate) fn fingerprint(tables: &Tables) -> u64 {
    let Tables { lexicon, phrases, decisions, names, lists, .. } = tables;
    let roles: Vec<&str> = names.roles.iter().map(|role| role.map_or("", Role::name)).collect();
    let outcomes = decisions.outcomes.iter().map(|it| [it.rule, action_number(it.action), it.next.into()]);
    let hash = Fnv::START
        .array(&lexicon.pages)
        .array(&lexicon.blocks)
        .array(&lexicon.codes)
        .array(&[lexicon.first_word, lexicon.word_classes])
        .array(&lexicon.shape_steps)
        .array(&lexicon.shape_atoms)
        .array(lexicon.words.as_bytes())
        .array(&lexicon.word_slots)
        .array(&decisions.marks)
        .array(&decisions.rule_starts)
        .array(&outcomes.flatten().collect::<Vec<_>>())
        .array(&[decisions.first_before])
        .array(&decisions.rows)
        .array(&decisions.columns)
        .array(names.states.text.as_bytes())
        .array(names.rules.text.as_bytes())
        .array(names.pairs.text.as_bytes())
        .array(&names.state_pairs)
        .array(phrases.text.as_bytes())
        .array(&phrases.slots)
        .array(roles.join(" ").as_bytes())
        .array(&names.continuing);
    let hash = if names.narrators.is_empty() { hash } else { hash.array(&names.narrators) };
    // They decide no sentence, but a later stage may read them.
    if lists.unused.is_empty() { hash.0 } else { hash.array(&lists.unused).0 }
}

fn action_number(action: Action) -> u16 {
    match action {
        Action::Split => 1,
        Action::SplitBefore => 2,
        _ => 0,
    }
}

#[derive(Clone, Copy)]
struct Fnv(u64);

impl Fnv {
    const START: Self = Self(0xCBF2_9CE4_8422_2325);

    fn byte(self, byte: u8) -> Self {
        Self((self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
    }

    fn number(self, number: u32) -> Self {
        let [a, b, c, d] = number.to_le_bytes();
        self.byte(a).byte(b).byte(c).byte(d)
    }

    fn array<T: Copy + Into<u32>>(self, items: &[T]) -> Self {
        items.iter().fold(self.number(items.len() as u32), |hash, &item| hash.number(item.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compiled, Spec};

    #[test]
    fn an_array_is_hashed_as_its_defined_bytes() {
        let fnv = |bytes: &[u8]| bytes.iter().copied().fold(Fnv::START, Fnv::byte).0;
        assert_eq!(fnv(b"a"), 0xAF63_DC4C_8601_EC8C);
        assert_eq!(Fnv::START.array(&[0x0102_u16]).0, fnv(&[1, 0, 0, 0, 2, 1, 0, 0]));
    }

    /// Its classes are ASCII, so that no version of Unicode shows in the tables.
    #[test]
    fn the_fingerprint_of_a_spec_is_pinned() {
        let text = r#"
            format = 1
            marks = "'.'"
            classes = { letter = '[a-z]', blank = '[ \n\r\x{2029}]', sign = '[^a-z \n\r\x{2029}]' }
            tokens = { word = "letter", whitespace = "blank" }
            rule = [
                { name = "title", in = "any", before = "'mr'", mark = "'.'", then = "continue", examples = "mr. x" },
                { name = "stop", in = "any", before = "!'mr'", mark = "'.'", then = "split", examples = "x. |x" },
            ]
        "#;
        let compiled = Compiled::new(&Spec::parse("pinned.toml", text).unwrap()).unwrap();
        assert_eq!(compiled.splitter().fingerprint(), 4_774_598_423_873_598_673);
    }
}
