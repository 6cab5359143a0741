//! Tells the dollar signs of prices and of shell variables from those of formulas.

/// Whether two dollar signs, with this `between` and `after` them, are text.
pub(super) fn are_text(between: &str, after: &str) -> bool {
    let is_unfinished = between.len() > 1 && between.ends_with(['/', '(', '-', '_', '.', ',', ':', '=']);
    let goes_on = after.starts_with(|it: char| it.is_ascii_alphabetic() || "$({".contains(it));
    after.starts_with(|it: char| it.is_ascii_digit()) || is_unfinished && goes_on || starts_as_prose(between)
}

/// Whether what follows a dollar sign has two words before any sign of maths. More text cannot change a yes.
pub fn starts_as_prose(text: &str) -> bool {
    // `dx dy` is no prose, but `5 or so` is.
    let least = if text.starts_with(|it: char| it.is_ascii_digit()) { 2 } else { 3 };
    let is_word = |word: &&str| {
        let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        word.chars().all(char::is_alphabetic) && word.chars().count() >= least
    };
    let plain = text.split(['\\', '$', '^', '_', '{', '=']).next().unwrap_or_default();
    plain.split_whitespace().filter(is_word).nth(1).is_some()
}
