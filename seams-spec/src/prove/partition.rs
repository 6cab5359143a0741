//! Proves that each character is in exactly one class.

use regex_syntax::hir::ClassUnicode;

use crate::fault::{Code, Fault};
use crate::model::{Class, Role, holds};
use crate::witness::is_visible;

pub(crate) fn prove(classes: &[Class]) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (index, second) in classes.iter().enumerate() {
        faults.extend(classes[..index].iter().filter_map(|first| shared(first, second)));
    }
    faults.extend(left_out(classes));
    for blank in [' ', '\n', '\r', '\u{2029}'] {
        let misplaced =
            classes.iter().filter(|class| class.role != Role::Whitespace && holds(&class.chars, blank));
        faults.extend(misplaced.map(|class| {
            let fault = Fault::new(Code::Partition, format!("{} must be whitespace", describe(blank)));
            fault
                .at(class.name.span, "this holds it")
                .cure("move it to a class that `tokens.whitespace` lists")
        }));
    }
    faults
}

fn shared(first: &Class, second: &Class) -> Option<Fault> {
    let mut both = first.chars.clone();
    both.intersect(&second.chars);
    let message =
        format!("{} is in both `{}` and `{}`", witness(&both)?, first.name.value, second.name.value);
    let fault = Fault::new(Code::Partition, message).at(second.name.span, "").at(first.name.span, "");
    Some(fault.note(count(&both)).cure("take them out of one class; `[a-z--aeiou]` is a difference of sets"))
}

fn left_out(classes: &[Class]) -> Option<Fault> {
    let mut rest = ClassUnicode::empty();
    rest.negate();
    classes.iter().for_each(|class| rest.difference(&class.chars));
    let fault = Fault::new(Code::Partition, format!("{} is in no class", witness(&rest)?));
    let fault =
        classes.last().into_iter().fold(fault, |fault, class| fault.at(class.name.span, "the last class"));
    Some(fault.note(count(&rest)).cure("widen a class, or add one such as `[^…]` that negates the others"))
}

fn witness(set: &ClassUnicode) -> Option<String> {
    Some(describe(set.ranges().first()?.start()))
}

fn describe(char: char) -> String {
    let number = format!("U+{:04X}", u32::from(char));
    if is_visible(char) { format!("`{char}` ({number})") } else { number }
}

fn count(set: &ClassUnicode) -> String {
    let count: usize = set.iter().map(|range| (range.start()..=range.end()).size_hint().0).sum();
    format!("characters at fault: {count}")
}
