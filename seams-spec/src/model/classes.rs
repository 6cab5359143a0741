//! Classes of characters, and the shapes of words that are made of them.

use regex_syntax::hir::ClassUnicode;

use super::ids::ClassId;
use crate::source::Text;

/// One cell of the partition of Unicode.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Class {
    pub name: Text,
    pub chars: ClassUnicode,
    pub role: Role,
}

/// What a class's characters make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A run of them is a word.
    Word,
    /// A run of them is a gap.
    Whitespace,
    /// Each is a token.
    Single,
}

/// A set of words, given by the classes of their characters.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Shape {
    pub name: Text,
    pub form: Form,
}

/// A regular expression over classes.
#[derive(Clone, Debug)]
pub enum Form {
    /// One character of a class.
    Class(ClassId),
    /// This very character.
    Char(char),
    /// Each in turn.
    Sequence(Vec<Form>),
    /// Any one.
    Or(Vec<Form>),
    /// At least so many times, and perhaps at most so many.
    Repeat(Box<Form>, u32, Option<u32>),
}

/// Whether `char` is in `set`.
pub fn holds(set: &ClassUnicode, char: char) -> bool {
    let ranges = set.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < char)).is_some_and(|range| range.start() <= char)
}

/// The class of `char`.
///
/// # Panics
/// If the classes have not been proved to be a partition.
pub fn class_of(classes: &[Class], char: char) -> ClassId {
    ClassId::new(
        classes.iter().position(|class| holds(&class.chars, char)).expect("the classes are a partition"),
    )
}
