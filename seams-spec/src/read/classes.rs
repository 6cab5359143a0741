//! Resolves the classes of characters.

use super::parts::Parts;
use crate::char_set::{char_set, set_of};
use crate::fault::{Code, Fault, record};
use crate::model::{Class, Role};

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
                    Fault::unknown("class", &name.value, classes.iter().map(|it| it.name.value.as_str()))
                        .at(name.span, "")
                }),
            }
        }
    }
    classes
}
