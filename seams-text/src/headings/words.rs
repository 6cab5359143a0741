//! The English words that name and number headings. Requests for a section are made of the same ones.
//!
//! Lists are in lower case, with a comma and a space between their phrases.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a word or phrase means in a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// A kind of section that is numbered, by its usual name.
    Division(&'static str),
    /// One of a paper's usual headings.
    Usual,
    /// A usual heading that stands outside the chapters.
    Matter,
    Cardinal(i64),
    Ordinal(i64),
    And,
}

use Word::*;

#[rustfmt::skip]
const PHRASES: &[(Word, &str)] = &[
    (Division("chapter"), "chapter, chap, ch, chp, chpt, chaper, chapt"),
    (Division("section"), "section, sect, subsection, heading, header, subheading, §"),
    (Division("appendix"), "appendix"),
    (Division("volume"), "volume, vol"),
    (Division("act"), "act"),
    (Division("scene"), "scene"),
    (Division("canto"), "canto"),
    (Division("stave"), "stave"),
    (Division("part"), "part"),
    (Division("book"), "book"),
    (Division("letter"), "letter"),
    (Division("article"), "article"),
    (Usual, "abstract, introduction, background, motivation, related work, related works, prior work, \
        previous work, literature review, preliminaries, method, methods, methodology, \
        materials and methods, methods and materials, experiments, experimental setup, experimental results, \
        evaluation, result, results, results and discussion, findings, discussion, limitations, future work, \
        conclusion, conclusions, concluding remarks, recommendations, executive summary"),
    (Matter, "preface, foreword, prologue, prolog, prelude, epilogue, epilog, afterword, postscript, \
        dedication, acknowledgements, acknowledgments, acknowledgement, acknowledgment, references, \
        bibliography, works cited, appendices, glossary, index, footnotes, endnotes, faq, faqs, changelog, \
        coda"),
    (And, "and"),
];

/// Each number that has a word of its own, with its cardinal and ordinal spellings.
#[rustfmt::skip]
const NUMBERS: &[(i64, &str, &str)] = &[
    (0, "zero", "zeroth"), (1, "one", "first, frist"), (2, "two", "second"), (3, "three", "third"),
    (4, "four", "fourth, forth"), (5, "five", "fifth"), (6, "six", "sixth"), (7, "seven", "seventh"),
    (8, "eight", "eighth, eigth"), (9, "nine", "ninth, nineth"), (10, "ten", "tenth"), (11, "eleven", "eleventh"),
    (12, "twelve, dozen", "twelfth, twelth"), (13, "thirteen", "thirteenth"), (14, "fourteen", "fourteenth"),
    (15, "fifteen", "fifteenth"), (16, "sixteen", "sixteenth"), (17, "seventeen", "seventeenth"),
    (18, "eighteen", "eighteenth"), (19, "nineteen", "nineteenth"), (20, "twenty", "twentieth"),
    (30, "thirty", "thirtieth"), (40, "forty, fourty", "fortieth"), (50, "fifty", "fiftieth"),
    (60, "sixty", "sixtieth"), (70, "seventy", "seventieth"), (80, "eighty", "eightieth"),
    (90, "ninety", "ninetieth"), (100, "hundred", "hundredth"), (1_000, "thousand", "thousandth"),
    (1_000_000, "million", "millionth"), (1_000_000_000, "billion", "billionth"),
];

/// What follows the digits of an ordinal.
pub const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// Every phrase, with its meaning.
pub fn entries() -> impl Iterator<Item = (&'static str, Word)> {
    let numbers = NUMBERS
        .iter()
        .flat_map(|&(n, cardinals, ordinals)| [(Cardinal(n), cardinals), (Ordinal(n), ordinals)]);
    let rows = PHRASES.iter().copied().chain(numbers);
    rows.flat_map(|(word, list)| list.split(", ").map(move |phrase| (phrase, word)))
}

/// The meaning of a whole phrase, in any case.
pub(super) fn look_up(phrase: &str) -> Option<Word> {
    static INDEX: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| entries().collect());
    INDEX.get(phrase.to_lowercase().as_str()).copied()
}

/// The number that `words` begin with, and how many of them it takes: "two hundred and forty first".
pub fn number(words: impl Iterator<Item = Word> + Clone) -> Option<(Word, usize)> {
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

/// The value of a well-formed Roman numeral, in either case.
pub fn roman(word: &str) -> Option<i64> {
    const DIGITS: [[&str; 9]; 3] = [
        ["c", "cc", "ccc", "cd", "d", "dc", "dcc", "dccc", "cm"],
        ["x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"],
        ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"],
    ];
    let word = word.to_ascii_lowercase();
    let (mut rest, mut value) = (word.as_str(), 0);
    for spellings in DIGITS {
        let fits = (1..).zip(spellings).filter(|(_, spelling)| rest.starts_with(spelling));
        let (digit, spelling) = fits.max_by_key(|(_, spelling)| spelling.len()).unwrap_or((0, ""));
        (rest, value) = (&rest[spelling.len()..], value * 10 + digit);
    }
    (rest.is_empty() && value > 0).then_some(value)
}
