//! Sets of characters, as the regex crate writes them.

use regex_syntax::ast::{self, Ast};
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// A set of characters in the syntax of the regex crate, such as `[\p{Lu}_]`.
pub(crate) fn char_set(pattern: &str) -> Result<ClassUnicode, String> {
    let ast = ast::parse::Parser::new().parse(pattern).map_err(|error| error.kind().to_string())?;
    if has_flags(&ast) {
        return Err("it may have no groups or flags".into());
    }
    let hir = Translator::new().translate(pattern, &ast).map_err(|error| error.kind().to_string())?;
    let one_char = |bytes: &[u8]| str::from_utf8(bytes).ok()?.parse::<char>().ok();
    match hir.into_kind() {
        HirKind::Class(Class::Unicode(set)) => Some(set),
        HirKind::Class(Class::Bytes(set)) => set.to_unicode_class(),
        HirKind::Literal(literal) => one_char(&literal.0).map(|char| set_of([char])),
        _ => None,
    }
    .ok_or_else(|| "it must match exactly one character".into())
}

/// Folding the case of a wide set takes long, and a few bytes can ask for it.
fn has_flags(ast: &Ast) -> bool {
    match ast {
        Ast::Flags(_) | Ast::Group(_) => true,
        Ast::Concat(concat) => concat.asts.iter().any(has_flags),
        Ast::Alternation(alternation) => alternation.asts.iter().any(has_flags),
        Ast::Repetition(repetition) => has_flags(&repetition.ast),
        _ => false,
    }
}

pub(crate) fn set_of(chars: impl IntoIterator<Item = char>) -> ClassUnicode {
    ClassUnicode::new(chars.into_iter().map(|char| ClassUnicodeRange::new(char, char)))
}
