//! Resolves the shapes of words, which are written in classes of characters.

use seams_runtime::layout::MAX_WORD;

use super::parts::Parts;
use super::words::{Spelling, forms};
use crate::fault::{Code, Fault};
use crate::model::{Class, ClassId, Form, Role, Shape, class_of};
use crate::source::Span;
use crate::syntax::{self, Expr, Node};

const MAX_REPEAT: u32 = 32;

pub(super) fn shapes(parts: &Parts, classes: &[Class], faults: &mut Vec<Fault>) -> Vec<Shape> {
    let shapes = parts.shapes.iter().map(|(name, text)| {
        let form = syntax::parse(text).and_then(|expr| form(&expr, classes, parts.spelling)).unwrap_or_else(
            |fault| {
                faults.push(*fault);
                Form::Or(vec![])
            },
        );
        Shape { name: name.clone(), form }
    });
    shapes.collect()
}

fn form(expr: &Expr, classes: &[Class], spelling: Spelling) -> Result<Form, Box<Fault>> {
    let all = |parts: &[Expr]| {
        parts.iter().map(|part| form(part, classes, spelling)).collect::<Result<Vec<_>, _>>()
    };
    let fault = match &expr.node {
        Node::Sequence(parts) => return all(parts).map(Form::Sequence),
        Node::Or(parts) => return all(parts).map(Form::Or),
        Node::Repeat(part, min, max) if max.unwrap_or(*min) <= MAX_REPEAT => {
            return Ok(Form::Repeat(Box::new(form(part, classes, spelling)?), *min, *max));
        }
        Node::Repeat(..) => {
            Fault::new(Code::Limit, format!("a count in a shape may be at most {MAX_REPEAT}"))
        }
        Node::Name(name) => {
            let in_words = || classes.iter().enumerate().filter(|(_, class)| class.role == Role::Word);
            if let Some((index, _)) = in_words().find(|(_, class)| class.name.value == *name) {
                return Ok(Form::Class(ClassId::new(index)));
            }
            Fault::unknown("class of word characters", name, in_words().map(|(_, it)| it.name.value.as_str()))
        }
        Node::Literal(text) => return literal(text, expr.span, classes, spelling),
        _ => Fault::new(Code::Syntax, "a shape is made of class names, quoted text, `|` and repeats")
            .cure("put exact words in a word list, and `&` or `!` in a kind"),
    };
    Err(Box::new(fault.at(expr.span, "")))
}

fn literal(text: &str, span: Span, classes: &[Class], spelling: Spelling) -> Result<Form, Box<Fault>> {
    let is_word =
        |text: &str| text.chars().all(|char| classes[class_of(classes, char).index()].role == Role::Word);
    if !is_word(text) || text.len() > MAX_WORD {
        let message = format!("quoted text in a shape must be part of a word, of at most {MAX_WORD} bytes");
        let fault = Fault::new(Code::Syntax, message).at(span, "");
        return Err(fault.cure("put what stands beside the word in a kind").into());
    }
    let forms = forms(text.into(), spelling).into_iter().filter(|form| is_word(form));
    Ok(Form::Or(forms.map(|form| Form::Sequence(form.chars().map(Form::Char).collect())).collect()))
}
