//! Says in plain words what a query asks for.

use std::fmt;

use crate::message::{counted, quoted};
use crate::query::Query;

/// What the query asks for, such as "the first match of “Nora” in chapter 2". The wording may change.
impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |whole_words: &bool| if *whole_words { " as whole words" } else { "" };
        if let Some(part) = self.left_out() {
            return write!(f, "everything but {part}");
        }
        match self {
            Self::Within { query, scope, .. } if **scope == Self::Full => {
                write!(f, "{query}, not counting headings")
            }
            Self::Slice { unit, from, to } => f.write_str(&run(&unit.to_string(), *from, *to)),
            Self::Middle { unit } => write!(f, "the middle {unit}"),
            Self::Step { unit, by } => f.write_str(&step(&unit.to_string(), *by)),
            Self::Section { name } => f.write_str(&section(name)),
            Self::Search { text, all } => {
                write!(f, "{} of {}", run("match", 1, if *all { -1 } else { 1 }), quoted(text))
            }
            Self::Stats => write!(f, "the counts"),
            Self::Full => write!(f, "the whole text"),
            Self::Match { text, from, to, whole_words } => {
                write!(f, "{} of {}{}", run("match", *from, *to), quoted(text), whole(whole_words))
            }
            Self::NextMatch { text, by, whole_words } => {
                write!(f, "{} of {}{}", step("match", *by), quoted(text), whole(whole_words))
            }
            Self::Check { text, speaker } => {
                write!(f, "a check of the quotation {}{}", quoted(text), clause("as said by", speaker))
            }
            Self::Speech { speaker, text, from, to } => {
                write!(
                    f,
                    "{} of speech{}{}",
                    run("turn", *from, *to),
                    clause("by", speaker),
                    clause("with", text)
                )
            }
            Self::Edge { unit, text, at_end } => {
                write!(
                    f,
                    "every {unit} that {} with {}",
                    if *at_end { "ends" } else { "begins" },
                    quoted(text)
                )
            }
            Self::Sections { kind, from, to } => {
                f.write_str(&run(&kind.escape_debug().to_string(), *from, *to))
            }
            Self::Each { unit } => write!(f, "every {unit}"),
            Self::Here => write!(f, "what was last shown"),
            Self::Within { query, scope, each } => {
                let link = if query.is_search() { "in" } else { "of" };
                let each = if *each && matches!(**scope, Self::Several { .. }) { " each of" } else { "" };
                write!(f, "{} {link}{each} {}", grouped(query), grouped(scope))
            }
            Self::Range { start, end } => {
                let side = |side: &Option<Box<Self>>, edge: &str| {
                    side.as_ref().map_or(edge.to_owned(), |it| it.to_string())
                };
                write!(f, "the text from {} to {}", side(start, "the start"), side(end, "the end"))
            }
            Self::Before { of } => write!(f, "the text before {of}"),
            Self::After { of } => write!(f, "the text after {of}"),
            Self::Around { of, unit, from, to } => f.write_str(&around(of, &unit.to_string(), *from, *to)),
            Self::SectionOf { of, kind } => write!(f, "the {} that holds {of}", kind.escape_debug()),
            Self::Several { queries } => {
                f.write_str(&queries.iter().map(Self::to_string).collect::<Vec<_>>().join(", and "))
            }
        }
    }
}

fn clause(link: &str, words: &Option<String>) -> String {
    words.as_deref().map_or(String::new(), |words| format!(" {link} {}", quoted(words)))
}

/// A list inside a longer phrase is put in brackets, or its last item would seem to take what follows.
fn grouped(query: &Query) -> String {
    if matches!(query, Query::Several { .. }) && query.left_out().is_none() {
        format!("({query})")
    } else {
        query.to_string()
    }
}

fn run(noun: &str, from: i64, to: i64) -> String {
    let nth = |n: i64| match n {
        1 => format!("the first {noun}"),
        -1 => format!("the last {noun}"),
        0.. => format!("{noun} {n}"),
        _ => format!("{noun} {} from the end", n.unsigned_abs()),
    };
    match (from, to) {
        _ if from == to => nth(from),
        (1, -1) => format!("every {noun}"),
        (1, 2..) => format!("the first {}", counted(to, noun)),
        (..=-1, -1) => format!("the last {}", counted(from.unsigned_abs(), noun)),
        _ => format!("{} to {}", nth(from), nth(to)),
    }
}

/// "The next line", "the previous 2 lines".
fn step(noun: &str, by: i64) -> String {
    format!("the {} {}", if by < 0 { "previous" } else { "next" }, several(by.unsigned_abs(), noun))
}

fn several(count: u64, noun: &str) -> String {
    if count == 1 { noun.to_owned() } else { counted(count, noun) }
}

fn section(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '.'));
    match name.split_once(' ') {
        Some(("last" | "next" | "previous", _)) if is_plain => format!("the {name}"),
        Some((_, number)) if is_plain && number.starts_with(|c: char| c.is_ascii_digit()) => name.to_owned(),
        _ => format!("the section {}", quoted(name)),
    }
}

fn around(of: &Query, noun: &str, from: i64, to: i64) -> String {
    let (before, after) = (from.unsigned_abs(), to.unsigned_abs());
    match (from, to) {
        (0, 0) => format!("the {noun} that holds {of}"),
        (..=-1, -1) => format!("the {} before {of}", several(before, noun)),
        (1, 1..) => format!("the {} after {of}", several(after, noun)),
        (..=0, 0..) => format!("{of}, with {} before it and {after} after", counted(before, noun)),
        (..=-1, ..=-1) => format!("{} before {of}", run(noun, to.saturating_neg(), from.saturating_neg())),
        _ => format!("{} after {of}", run(noun, from, to)),
    }
}
