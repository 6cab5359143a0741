//! Reads the names of locales. The library, the prover and JavaScript have only this crate in common.

/// Whether `locale` names the spec whose language code is `code`.
///
/// Locales are those of BCP 47 and of POSIX. Both arguments may end in `-fine`, and then both must.
///
/// ```
/// use seams_runtime::is_locale_of;
///
/// assert!(is_locale_of("pt-BR", "pt") && is_locale_of("zh_CN.UTF-8", "zh") && is_locale_of("DE", "de"));
/// assert!(is_locale_of("zh-Hant-TW", "zh") && is_locale_of("es-419", "es") && is_locale_of("de-CH-1996", "de"));
/// assert!(is_locale_of("pt-BR-fine", "pt-fine") && is_locale_of("de_DE@euro", "de") && is_locale_of("nb_NO", "no"));
/// for other in ["de-fine", "de-DE-fine", "de.toml", "de-DE.toml", "de-mine", "de-legal", "de-", "den", ""] {
///     assert!(!is_locale_of(other, "de"), "{other}");
/// }
/// ```
pub fn is_locale_of(locale: &str, code: &str) -> bool {
    let (locale, code) = match (locale.strip_suffix("-fine"), code.strip_suffix("-fine")) {
        (Some(locale), Some(code)) => (locale, code),
        (None, None) => (locale, code),
        _ => return false,
    };
    let locale = locale.split_once('@').map_or(locale, |(locale, _modifier)| locale);
    let (tag, codeset) = locale.split_once('.').unwrap_or((locale, "8"));
    let mut subtags = tag.split(['-', '_']).peekable();
    // Norwegian's locales name its two written forms.
    let codes = if code == "no" { ["no", "nb", "nn"] } else { [code; 3] };
    let is_language =
        subtags.next().is_some_and(|language| codes.iter().any(|it| language.eq_ignore_ascii_case(it)));
    subtags.next_if(|it| is_script(it));
    let has_region = subtags.next_if(|it| is_region(it)).is_some();
    // A name such as `de-legal` or `de.toml` is more likely a file's.
    is_language
        && subtags.all(|it| has_region && it.len() > 4 || it.len() == 4 && is_digits(it))
        && codeset.contains(|char: char| char.is_ascii_digit() || char.is_ascii_uppercase())
}

/// In small letters only the common ones count, so that a misspelt `-fine` is none.
fn is_script(subtag: &str) -> bool {
    subtag.len() == 4 && subtag.starts_with(|char: char| char.is_ascii_uppercase())
        || ["arab", "cyrl", "hans", "hant", "latn"].contains(&subtag)
}

fn is_region(subtag: &str) -> bool {
    subtag.len() == 2 && subtag.bytes().all(|byte| byte.is_ascii_alphabetic())
        || subtag.len() == 3 && is_digits(subtag)
}

fn is_digits(subtag: &str) -> bool {
    subtag.bytes().all(|byte| byte.is_ascii_digit())
}
