//! Resolves the classes of characters, and the shapes of words that are written in them.

use seams_runtime::layout1::MAX_WORD;

use super::parts::Parts;
use super::words::forms;
use crate::char_set::{char_set, set_of};
use crate::fault::{Code, Fault, record};
use crate::model::{Class, ClassId, Form, Format, Role, Shape, class_of};
use crate::syntax::{self, Expr, Node};

const MAX_REPEAT: u32 = 32;

pub(super) fn classes(parts: &Parts, faults: &mut Vec<Fault>) -> Vec<Class> {
    let mut classes = Vec::new();
    for (name, pattern) in &parts.classes {
        let chars = char_set(&pattern.value).unwrap_or_else(|why| {
            faults.push(
                Fault::new(Code::Syntax, format!("malformed set of characters: {why}")).at(pattern.span, ""),
            );
            set_of([])
        });
        classes.push(Class { name: name.clone(), chars, role: Role::Single });
    }
    for (role, names) in [(Role::Word, &parts.word_classes), (Role::Whitespace, &parts.whitespace_classes)] {
        for name in names.iter().flatten() {
            match classes.iter().position(|class| class.name.value == name.value) {
                Some(index) if classes[index].role == Role::Single => classes[index].role = role,
                Some(_) => record(faults, || {
                    Fault::new(Code::Name, "a class may have one role").at(name.span, "named again")
                }),
                None => record(faults, || {
                    Fault::unknown("class", &name.value, names_of(&classes)).at(name.span, "")
                }),
            }
        }
    }
    classes
}

fn names_of<'a>(classes: impl IntoIterator<Item = &'a Class>) -> impl Iterator<Item = &'a str> {
    classes.into_iter().map(|class| class.name.value.as_str())
}

pub(super) fn shapes(parts: &Parts, classes: &[Class], faults: &mut Vec<Fault>) -> Vec<Shape> {
    let shapes = parts.shapes.iter().map(|(name, text)| {
        let form =
            syntax::parse(text).and_then(|expr| form(&expr, classes, parts.format)).unwrap_or_else(|fault| {
                faults.push(*fault);
                Form::Or(vec![])
            });
        Shape { name: name.clone(), form }
    });
    shapes.collect()
}

fn form(expr: &Expr, classes: &[Class], format: Format) -> Result<Form, Box<Fault>> {
    let all =
        |parts: &[Expr]| parts.iter().map(|part| form(part, classes, format)).collect::<Result<Vec<_>, _>>();
    let fault = match &expr.node {
        Node::Sequence(parts) => return all(parts).map(Form::Sequence),
        Node::Or(parts) => return all(parts).map(Form::Or),
        Node::Repeat(part, min, max) if max.unwrap_or(*min) <= MAX_REPEAT => {
            return Ok(Form::Repeat(Box::new(form(part, classes, format)?), *min, *max));
        }
        Node::Repeat(..) => {
            Fault::new(Code::Limit, format!("a count in a shape may be at most {MAX_REPEAT}"))
        }
        Node::Name(name) => {
            let in_words = |class: &Class| class.role == Role::Word;
            if let Some(index) = classes.iter().position(|class| in_words(class) && class.name.value == *name)
            {
                return Ok(Form::Class(ClassId::new(index)));
            }
            Fault::unknown(
                "class of word characters",
                name,
                names_of(classes.iter().filter(|class| in_words(class))),
            )
        }
        Node::Literal(text) if format != Format::One => {
            let is_word = |text: &str| {
                text.chars().all(|char| classes[class_of(classes, char).index()].role == Role::Word)
            };
            if is_word(text) && text.len() <= MAX_WORD {
                let forms = forms(text.clone(), format).into_iter().filter(|form| is_word(form));
                return Ok(Form::Or(
                    forms.map(|form| Form::Sequence(form.chars().map(Form::Char).collect())).collect(),
                ));
            }
            Fault::new(
                Code::Syntax,
                format!("quoted text in a shape must be part of a word, of at most {MAX_WORD} bytes"),
            )
            .cure("put what stands beside the word in a kind")
        }
        _ => Fault::new(Code::Syntax, "a shape is made of class names, `|` and repeats")
            .cure("put exact words in a word list, and `&` or `!` in a kind"),
    };
    Err(Box::new(fault.at(expr.span, "")))
}
