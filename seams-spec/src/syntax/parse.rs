//! Parses a pattern.
//!
//! ```text
//! or       = and ("|" and)*
//! and      = sequence ("&" sequence)*
//! sequence = unary+
//! unary    = "!"? primary ("?" | "*" | "+" | "{" n ("," n?)? "}")?
//! primary  = name | quoted text | "[" characters "]" | "(" or ")"
//! ```

use regex_syntax::hir::ClassUnicode;

use crate::char_set::char_set;
use crate::fault::{Code, Fault};
use crate::source::{Span, Text};

const MAX_NESTING: usize = 16;

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub node: Node,
    /// Whether it stands in brackets, which its span then includes.
    pub is_bracketed: bool,
}

#[derive(Debug)]
pub(crate) enum Node {
    Name(String),
    Literal(String),
    Chars(ClassUnicode),
    Sequence(Vec<Expr>),
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Not(Box<Expr>),
    Repeat(Box<Expr>, u32, Option<u32>),
}

pub(crate) fn parse(text: &Text) -> Result<Expr, Box<Fault>> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    let expr = parser.or()?;
    match parser.peek() {
        None => Ok(expr),
        Some(char) => Err(parser.fault(format!("unexpected `{char}` in a pattern"), quoting_cure(char))),
    }
}

fn quoting_cure(char: char) -> String {
    match char {
        '|' | '&' | ')' | '!' | '?' | '*' | '+' | '{' => {
            format!("add the operand that it lacks; to match the character itself, quote it: '{char}'")
        }
        _ => format!("to match that character, quote it: '{char}'"),
    }
}

fn is_name_char(char: char) -> bool {
    char.is_alphanumeric() || "-_.".contains(char)
}

struct Parser<'a> {
    text: &'a Text,
    at: usize,
    depth: usize,
}

type Parsed<T = Expr> = Result<T, Box<Fault>>;

impl<'a> Parser<'a> {
    fn or(&mut self) -> Parsed {
        self.list(Node::Or, Self::and, |parser| parser.eat('|'))
    }

    fn and(&mut self) -> Parsed {
        self.list(Node::And, Self::sequence, |parser| parser.eat('&'))
    }

    fn sequence(&mut self) -> Parsed {
        self.list(Node::Sequence, Self::unary, |parser| {
            parser.peek().is_some_and(|char| !"|&)".contains(char))
        })
    }

    fn list(
        &mut self,
        node: fn(Vec<Expr>) -> Node,
        item: fn(&mut Self) -> Parsed,
        more: fn(&mut Self) -> bool,
    ) -> Parsed {
        let mut items = vec![item(self)?];
        while more(self) {
            items.push(item(self)?);
        }
        if items.len() == 1 {
            return Ok(items.remove(0));
        }
        let span = Span { end: items[items.len() - 1].span.end, ..items[0].span };
        Ok(Expr { span, node: node(items), is_bracketed: false })
    }

    fn unary(&mut self) -> Parsed {
        self.peek();
        let start = self.at;
        let negated = self.eat('!');
        let mut expr = self.primary()?;
        if negated {
            expr = self.since(start, Node::Not(Box::new(expr)));
        }
        let end = self.at;
        let Some((min, max)) = self.repeat()? else {
            self.at = end;
            return Ok(expr);
        };
        Ok(self.since(start, Node::Repeat(Box::new(expr), min, max)))
    }

    fn repeat(&mut self) -> Parsed<Option<(u32, Option<u32>)>> {
        for (sign, bounds) in [('?', (0, Some(1))), ('*', (0, None)), ('+', (1, None))] {
            if self.eat(sign) {
                return Ok(Some(bounds));
            }
        }
        if !self.eat('{') {
            return Ok(None);
        }
        let min = self.number();
        let max = if self.eat(',') { self.number() } else { min };
        match min {
            Some(min) if max.is_none_or(|max| min <= max) && self.eat('}') => Ok(Some((min, max))),
            _ => Err(self.fault("malformed count in a pattern", "write it like {2} or {0,3}")),
        }
    }

    fn number(&mut self) -> Option<u32> {
        self.peek();
        let digits = self.take_while(|char| char.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn primary(&mut self) -> Parsed {
        let (first, start) = (self.peek(), self.at);
        let node = match first {
            Some('(') => return self.group(),
            Some('[') => self.chars()?,
            Some(quote @ ('\'' | '"')) => self.literal(quote)?,
            Some(char) if char.is_alphabetic() => Node::Name(self.take_while(is_name_char).into()),
            Some(char) => {
                return Err(self.fault(format!("unexpected `{char}` in a pattern"), quoting_cure(char)));
            }
            None => {
                return Err(self.fault("the pattern stops short", "add a name, a 'quoted text' or a [set]"));
            }
        };
        Ok(self.since(start, node))
    }

    fn group(&mut self) -> Parsed {
        if self.depth == MAX_NESTING {
            let fault =
                self.fault(format!("brackets may nest at most {MAX_NESTING} deep"), "name a part as a kind");
            return Err(Box::new(Fault { code: Code::Limit, ..*fault }));
        }
        let start = self.at;
        self.eat('(');
        self.depth += 1;
        let expr = self.or()?;
        self.depth -= 1;
        if !self.eat(')') {
            return Err(self.fault("a `(` is not closed", "add the `)`"));
        }
        Ok(Expr { is_bracketed: true, ..self.since(start, expr.node) })
    }

    fn literal(&mut self, quote: char) -> Parsed<Node> {
        match self.rest()[1..].split_once(quote) {
            Some((literal, _)) if !literal.is_empty() => {
                self.at += literal.len() + 2;
                Ok(Node::Literal(literal.into()))
            }
            _ => {
                Err(self
                    .fault("quoted text is empty or not closed", "a set can hold either quote mark: ['\"]"))
            }
        }
    }

    fn chars(&mut self) -> Parsed<Node> {
        let (mut depth, mut escaped) = (0, false);
        let end = self.rest().find(|char| {
            depth += if escaped { 0 } else { i32::from(char == '[') - i32::from(char == ']') };
            escaped = !escaped && char == '\\';
            depth == 0
        });
        let end =
            end.ok_or_else(|| self.fault("a `[` is not closed", "add the `]`; in a set, write \\[ and \\]"))?;
        let set = char_set(&self.rest()[..=end]).map_err(|why| {
            self.fault(format!("malformed set of characters: {why}"), "write it as in a regex")
        })?;
        self.at += end + 1;
        Ok(Node::Chars(set))
    }

    fn rest(&self) -> &'a str {
        &self.text.value[self.at..]
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(wanted).len()];
        self.at += taken.len();
        taken
    }

    /// Passes over whitespace, and gives the character after it.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest().chars().next()
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = self.peek() == Some(sign);
        self.at += usize::from(found);
        found
    }

    fn since(&self, start: usize, node: Node) -> Expr {
        Expr { span: self.text.part(start..self.at), node, is_bracketed: false }
    }

    fn fault(&self, message: impl Into<String>, cure: impl Into<String>) -> Box<Fault> {
        let len = self.rest().chars().next().map_or(0, char::len_utf8);
        Box::new(Fault::new(Code::Syntax, message).at(self.text.part(self.at..self.at + len), "").cure(cure))
    }
}
