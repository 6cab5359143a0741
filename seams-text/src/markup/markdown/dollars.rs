//! Tells the dollar signs of prices and of shell variables from those of formulas.

/// Whether two dollar signs, with this `before`, `between` and `after` them, are text.
pub(super) fn are_text(before: &str, between: &str, after: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let is_unfinished =
        between.len() > 1 && between.ends_with(['/', '(', '[', '-', '_', '*', '.', ',', ':', '=', '>', '"']);
    let goes_on = after.starts_with(|it: char| it.is_ascii_alphabetic() || "$({".contains(it));
    // As in `**5$** or **6$**`.
    let follow_numbers =
        before.ends_with(is_digit) && !between.starts_with(['^', '_', '\\']) && between.ends_with(is_digit);
    // As in `US$7, or 8$`.
    let is_currency =
        before.ends_with(char::is_uppercase) && between.starts_with(is_digit) && between.contains(' ');
    let holds_markup = between.contains('`') || ["** ", " **", "</"].iter().any(|it| between.contains(it));
    after.starts_with(is_digit)
        || is_unfinished && goes_on
        || follow_numbers
        || is_currency
        || holds_markup
        || starts_as_prose(between)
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
