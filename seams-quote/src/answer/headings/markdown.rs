//! Finds Markdown's headings, and the blocks in which there are none.

use super::{Heading, Setting, VOLUME, is_blank, unemphasised};

const COMMENT: &str = "<!--";
const COMMENT_END: &str = "-->";

/// The marks that opened a block of code, a comment or the front matter, while it lasts.
#[derive(Default)]
pub(super) struct Fence<'t>(Option<&'t str>);

impl<'t> Fence<'t> {
    /// Takes the next line, and says whether it is part of such a block.
    pub(super) fn hides(&mut self, setting: &Setting<'t>, body_start: usize) -> bool {
        let line = setting.line.trim_ascii();
        if let Some(marks) = self.0 {
            self.0.take_if(|_| match marks {
                COMMENT => line.contains(COMMENT_END),
                _ => line.starts_with(marks) && leading_run(line) == line,
            });
            return true;
        }
        if line.starts_with(COMMENT) {
            self.0 = (!line.contains(COMMENT_END)).then_some(COMMENT);
            return true;
        }
        let opens = match line.as_bytes() {
            [b'`', b'`', b'`', ..] => !line.trim_start_matches('`').contains('`'),
            // Tildes also part scenes and underline titles, but then a blank line follows.
            [b'~', b'~', b'~', ..] => !is_blank(setting.below),
            b"---" => setting.span.start == body_start && setting.below.contains(':'),
            _ => false,
        };
        self.0 = opens.then(|| leading_run(line));
        opens
    }
}

/// The first character and its repeats.
fn leading_run(line: &str) -> &str {
    let first = line.chars().next();
    &line[..line.find(|c| Some(c) != first).unwrap_or(line.len())]
}

pub(super) fn heading<'t>(setting: &Setting<'t>) -> Option<Heading<'t>> {
    let (level, text, end) = hashed(setting).or_else(|| underlined(setting))?;
    Some(Heading { span: setting.span.start..end, text: unemphasised(text), level, is_matter: false })
}

/// The level, words and end of "## Title".
fn hashed<'t>(&Setting { line, ref span, .. }: &Setting<'t>) -> Option<(u8, &'t str, usize)> {
    let marked = line.trim_start_matches(' ');
    let title = marked.strip_prefix('#')?.trim_start_matches('#');
    let level = u8::try_from(marked.len() - title.len()).ok()?;
    let is_heading = level < VOLUME && line.len() - marked.len() < 4 && title.starts_with([' ', '\t']);
    let unclosed = title.trim_end().trim_end_matches('#');
    is_heading.then(|| (level, if unclosed.ends_with(' ') { unclosed } else { title }, span.end))
}

/// The same of a title with a row of `=` or `-` under it.
fn underlined<'t>(
    &Setting { above, line, below, below_end, .. }: &Setting<'t>,
) -> Option<(u8, &'t str, usize)> {
    let rule = below.trim_ascii();
    let level = match rule.as_bytes() {
        [b'=', _, _, ..] => 1,
        [b'-', _, _, ..] => 2,
        _ => return None,
    };
    let has_words = |line: &str| line.contains(char::is_alphanumeric);
    (leading_run(rule) == rule && has_words(line) && !has_words(above)).then_some((level, line, below_end))
}
