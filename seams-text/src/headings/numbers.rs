//! The values of numbers that are not in ASCII digits.

use super::words::HeadingWord::{self, And, Cardinal, Ordinal};

/// The number that `words` begin with, and how many of them it takes: "two hundred and forty first".
pub fn spoken_number(words: impl Iterator<Item = HeadingWord> + Clone) -> Option<(HeadingWord, usize)> {
    let (mut sum, mut number) = (Sum::default(), None);
    for (at, word) in words.clone().enumerate() {
        match word {
            Cardinal(n) if sum.take(n) => number = Some((Cardinal(sum.value()), at + 1)),
            Ordinal(n) if n > 0 && sum.take(n) => return Some((Ordinal(sum.value()), at + 1)),
            // In "between one hundred and two hundred" the "and" joins two numbers.
            And if sum.room >= 100 && !words.clone().skip(at).take(3).any(|it| it == Cardinal(sum.room)) => {}
            _ => break,
        }
    }
    number
}

/// A number, as far as it has been spoken.
#[derive(Default)]
struct Sum {
    /// The thousands, millions and billions.
    groups: i64,
    /// What has been said since.
    group: i64,
    /// The next addend must be less than this. Zero before the first word.
    room: i64,
}

impl Sum {
    fn value(&self) -> i64 {
        self.groups.saturating_add(self.group)
    }

    /// Adds a word, if it can go on from those before it.
    fn take(&mut self, n: i64) -> bool {
        let is_first = self.room == 0;
        let multiplies = |limit| is_first || (1..limit).contains(&self.group);
        match n {
            100 if multiplies(100) => (self.group, self.room) = (self.group.max(1) * n, n),
            1_000 | 1_000_000 | 1_000_000_000 if multiplies(1_000) => {
                self.groups = self.groups.saturating_add(self.group.max(1) * n);
                (self.group, self.room) = (0, n);
            }
            // Two dozen.
            12 if self.groups == 0 && (1..10).contains(&self.group) => self.group *= n,
            _ if is_first || (1..self.room).contains(&n) => {
                self.group += n;
                self.room = if (20..100).contains(&n) && n % 10 == 0 { 10 } else { 1 };
            }
            _ => return false,
        }
        true
    }
}

/// The value of digits and powers of ten that are written with no spaces: `二十一`, `二〇`, `१२`.
pub(super) fn written_number(signs: impl Iterator<Item = i64>) -> i64 {
    let (mut sum, mut digits) = (0_i64, None::<i64>);
    for sign in signs {
        if sign < 10 {
            digits = Some(digits.unwrap_or(0).saturating_mul(10).saturating_add(sign));
        } else {
            sum = sum.saturating_add(digits.take().unwrap_or(1).saturating_mul(sign));
        }
    }
    sum.saturating_add(digits.unwrap_or(0))
}

/// The value of a well-formed Roman numeral, in either case.
pub fn roman(word: &str) -> Option<i64> {
    const DIGITS: [[&str; 9]; 3] = [
        ["c", "cc", "ccc", "cd", "d", "dc", "dcc", "dccc", "cm"],
        ["x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"],
        ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"],
    ];
    if !word.bytes().all(|byte| b"ivxlcdm".contains(&byte.to_ascii_lowercase())) {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let (mut rest, mut value) = (word.as_str(), 0);
    for spellings in DIGITS {
        let fits = (1..).zip(spellings).filter(|(_, spelling)| rest.starts_with(spelling));
        let (digit, spelling) = fits.max_by_key(|(_, spelling)| spelling.len()).unwrap_or((0, ""));
        (rest, value) = (&rest[spelling.len()..], value * 10 + digit);
    }
    (rest.is_empty() && value > 0).then_some(value)
}
