//! Takes a pattern apart at its outermost `&`, so that its parts can be said again or denied.

use std::fmt;
use std::ops::Not;

use super::parse::{Expr, Node, parse};
use crate::source::{SourceId, Span, Text};

/// An operand of `&`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Factor<'a> {
    /// Its words, less any leading `!`.
    words: &'a str,
    is_denied: bool,
    form: Form,
}

/// How tightly words hold together.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Primary,
    Sequence,
    Or,
}

pub(crate) fn factors(pattern: &str) -> Vec<Factor<'_>> {
    let text = Text { value: pattern.into(), span: Span::new(SourceId::new(0), 0..0), verbatim_at: Some(0) };
    match parse(&text) {
        Ok(Expr { node: Node::And(parts), .. }) => parts.iter().map(|part| factor(pattern, part)).collect(),
        Ok(expr) => vec![factor(pattern, &expr)],
        Err(_) => vec![Factor { words: pattern, is_denied: false, form: Form::Or }],
    }
}

fn factor<'a>(pattern: &'a str, expr: &Expr) -> Factor<'a> {
    let form = match &expr.node {
        Node::Not(part) => return !factor(pattern, part),
        _ if expr.is_bracketed => Form::Primary,
        Node::Name(_) | Node::Literal(_) | Node::Chars(_) => Form::Primary,
        Node::Or(_) => Form::Or,
        _ => Form::Sequence,
    };
    Factor { words: pattern[expr.span.range()].trim(), is_denied: false, form }
}

impl Not for Factor<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_denied: !self.is_denied, ..self }
    }
}

impl fmt::Display for Factor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_denied, self.form) {
            (false, Form::Primary | Form::Sequence) => f.write_str(self.words),
            (false, Form::Or) => write!(f, "({})", self.words),
            (true, Form::Primary) => write!(f, "!{}", self.words),
            (true, Form::Sequence | Form::Or) => write!(f, "!({})", self.words),
        }
    }
}
