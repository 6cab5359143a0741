//! Finds a document's headings: Markdown's, chapters and the like, and a paper's.

use std::ops::Range;

use seams::Paragraphs;

use super::Document;
use super::units::lines;
use crate::meaning::Meaning;
use crate::numbers;
use crate::terms::{self, Term};
use crate::vocabulary::look_up;

/// A longer line is prose, unless it is marked up as a heading.
const LONGEST_PLAIN: usize = 120;

/// Levels 1 to 6 are Markdown's. These are of headings in plain text.
const VOLUME: u8 = 7;
const PART: u8 = 8;
const CHAPTER: u8 = 9;
const SECTION: u8 = 10;

pub(super) struct Heading<'t> {
    /// The heading's own lines.
    pub(super) span: Range<usize>,
    /// Its words, without markup.
    pub(super) text: &'t str,
    /// It ends each open section of this level or a higher number.
    pub(super) level: u8,
    /// Whether it holds nothing of a chapter's rank or a section's, as a preface does not.
    pub(super) is_matter: bool,
}

impl Heading<'_> {
    /// Whether a later heading stands under this one.
    pub(super) fn holds(&self, later: &Self) -> bool {
        later.level > if self.is_matter { SECTION } else { self.level }
    }

    pub(super) fn is_marked_up(&self) -> bool {
        self.level < VOLUME
    }
}

/// How a heading is numbered: "Chapter IV. The Storm" is chapter, 4 and "The Storm".
pub(super) struct Label<'t> {
    pub(super) kind: Option<&'static str>,
    pub(super) number: String,
    pub(super) title: &'t str,
}

impl<'t> Label<'t> {
    pub(super) fn read(text: &'t str) -> Option<Self> {
        let terms = terms::read(&text[..text.floor_char_boundary(LONGEST_PLAIN)]);
        let (kind, number, end) = match &terms[..] {
            [kind, the, number, ..] if the.meaning == Meaning::The => {
                (Some(division(kind.meaning)?), number, number)
            }
            [number, kind, ..] if matches!(number.meaning, Meaning::Ordinal(1..)) => {
                (Some(division(kind.meaning)?), number, kind)
            }
            [kind, dot, number, ..] if dot.text == "." && division(kind.meaning).is_some() => {
                (division(kind.meaning), number, number)
            }
            [kind, number, ..] if division(kind.meaning).is_some() => {
                (division(kind.meaning), number, number)
            }
            [number, ..] => (None, number, number),
            [] => return None,
        };
        let rest = &text[end.span.end..];
        // "I Am Born" and "Two Cities" begin with no number.
        let is_set_off =
            kind.is_some() || number.text.starts_with(|c: char| c.is_ascii_digit()) || !rest.starts_with(' ');
        let title = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '.' | ':' | ')' | '-' | '–' | '—')
        });
        Some(Self { kind, number: numeral(kind, number).filter(|_| is_set_off)?, title })
    }
}

fn division(meaning: Meaning) -> Option<&'static str> {
    match meaning {
        Meaning::Division(kind) | Meaning::PassageOr(kind) | Meaning::DocumentOr(kind) => Some(kind),
        _ => None,
    }
}

fn numeral(kind: Option<&str>, term: &Term<'_>) -> Option<String> {
    let is_letter = term.text.len() == 1 && term.text.starts_with(char::is_alphabetic);
    let letter = || (is_letter && kind.is_some()).then(|| term.text.to_lowercase());
    match term.meaning {
        Meaning::Cardinal(n) | Meaning::Ordinal(n @ 1..) => Some(n.to_string()),
        Meaning::Decimal => Some(term.text.to_owned()),
        _ if kind == Some("appendix") && is_letter => letter(),
        _ => numbers::roman(term.text).map(|n| n.to_string()).or_else(letter),
    }
}

/// A line with those around it.
struct Setting<'t> {
    above: &'t str,
    span: Range<usize>,
    line: &'t str,
    below: &'t str,
    below_end: usize,
}

impl<'t> Document<'t> {
    pub(super) fn headings(&self) -> Vec<Heading<'t>> {
        let text = self.text;
        let mut headings: Vec<Heading<'t>> = Vec::new();
        let mut lines = lines(text, self.body_start()).peekable();
        let (mut above, mut fence) = ("", Fence::default());
        while let Some(span) = lines.next() {
            let below = lines.peek().cloned().unwrap_or(span.end..span.end);
            let line = &text[span.clone()];
            let setting = Setting { above, span, line, below_end: below.end, below: &text[below] };
            if !fence.hides(&setting, self.body_start()) {
                headings.extend(marked_up(&setting).or_else(|| plain(&setting, self.paragraphs)));
            }
            above = line;
        }
        // In Markdown, a short line that begins with a number is an item of a list.
        if headings.iter().any(|heading| text[heading.span.clone()].starts_with('#')) {
            headings
                .retain(|heading| heading.is_marked_up() || heading.text.starts_with(char::is_alphabetic));
        }
        // "CHAPTER XX" and then "Conclusion" are one heading.
        headings.dedup_by(|next, heading| {
            let adjoins =
                text.get(heading.span.end..next.span.start).is_some_and(|gap| gap.trim().is_empty());
            let is_title = adjoins && heading.level == CHAPTER && !heading.is_matter && next.level == SECTION;
            is_title && Label::read(next.text).is_none() && {
                heading.span.end = next.span.end;
                heading.text = text[heading.span.clone()].trim();
                true
            }
        });
        headings
    }
}

/// The marks that opened a block of code or Markdown's front matter, while it lasts.
#[derive(Default)]
struct Fence<'t>(Option<&'t str>);

impl<'t> Fence<'t> {
    fn hides(&mut self, setting: &Setting<'t>, body_start: usize) -> bool {
        let line = setting.line.trim_ascii();
        if let Some(marks) = self.0 {
            self.0
                .take_if(|_| line.starts_with(marks) && line.bytes().all(|byte| byte == marks.as_bytes()[0]));
            return true;
        }
        let is_underline = line.starts_with('~') && !is_blank(setting.above) && line.len() > 3;
        if line.starts_with("```") && !line.trim_start_matches('`').contains('`')
            || line.starts_with("~~~") && !is_underline && line.len() < 20
        {
            self.0 = Some(&line[..line.bytes().take_while(|&byte| byte == line.as_bytes()[0]).count()]);
        } else if setting.span.start == body_start && line == "---" && setting.below.contains(':') {
            self.0 = Some(line);
        }
        self.0.is_some()
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

/// "## Title", or a title that is underlined.
fn marked_up<'t>(&Setting { above, ref span, line, below, below_end }: &Setting<'t>) -> Option<Heading<'t>> {
    let marked = line.trim_start_matches(' ');
    let title = marked.trim_start_matches('#');
    let (level, text, end) = if marked.len() > title.len() {
        let is_heading = line.len() - marked.len() < 4 && title.starts_with([' ', '\t']);
        let unclosed = title.trim_end().trim_end_matches('#');
        let level =
            u8::try_from(marked.len() - title.len()).ok().filter(|&level| is_heading && level < VOLUME)?;
        (level, if unclosed.ends_with(' ') { unclosed } else { title }, span.end)
    } else {
        let level = [b'=', b'-']
            .iter()
            .position(|mark| below.len() > 2 && below.trim_ascii().bytes().all(|byte| byte == *mark))?;
        let is_title = !above.contains(char::is_alphanumeric)
            && line.contains(char::is_alphanumeric)
            && !is_blank(below);
        (is_title.then_some(level as u8 + 1)?, line, below_end)
    };
    Some(Heading { span: span.start..end, text: unemphasised(text), level, is_matter: false })
}

fn unemphasised(text: &str) -> &str {
    text.trim().trim_matches(['*', '_']).trim()
}

fn plain<'t>(setting: &Setting<'t>, paragraphs: Paragraphs) -> Option<Heading<'t>> {
    let is_apart = |neighbour| paragraphs == Paragraphs::Line || is_blank(neighbour);
    let begins_block = is_apart(setting.above);
    if !begins_block && !setting.above.trim_ascii_end().ends_with(['.', '!', '?', '"', '”']) {
        return None;
    }
    let text = unemphasised(setting.line);
    let start = setting.span.end - setting.line.trim_start().len();
    let heading = |text, level, is_matter| Heading { span: start..setting.span.end, text, level, is_matter };
    if !may_begin_heading(text) {
        None
    } else if let Some((name, is_matter)) = usual(text, begins_block) {
        Some(heading(name, if is_matter { CHAPTER } else { SECTION }, is_matter))
    } else {
        let stands_alone = begins_block && is_apart(setting.below);
        let level = labelled_level(text, begins_block, stands_alone)?;
        Some(heading(text, level, false))
    }
}

/// A quick test of the first word, which spares most of a long document the slower ones.
fn may_begin_heading(line: &str) -> bool {
    let Some(word) = line.split(|c: char| !c.is_alphanumeric() && c != '§').next() else { return false };
    let is_short = line.len() <= LONGEST_PLAIN;
    if word.is_empty() || word.starts_with(char::is_lowercase) {
        return false;
    }
    let has_few_words = line.bytes().filter(|&byte| byte == b' ').nth(3).is_none();
    match look_up(&word.to_lowercase()) {
        Some(Meaning::Heading | Meaning::Matter) => true,
        Some(meaning) if division(meaning).is_some() => is_short,
        _ => {
            has_few_words
                || is_short
                    && (word.starts_with(|c: char| !c.is_alphabetic()) || line[word.len()..].starts_with('.'))
        }
    }
}

/// A usual heading that is alone on its line or runs into its text, and whether it stands outside the chapters.
fn usual(line: &str, begins_block: bool) -> Option<(&str, bool)> {
    let name = if begins_block {
        line.split([':', '—']).next()?.trim_end_matches(['.', '*', '_', ' '])
    } else {
        line
    };
    match look_up(&name.get(..name.len().min(LONGEST_PLAIN))?.to_lowercase().replace('&', "and")) {
        Some(Meaning::Matter | Meaning::Division("appendix")) => Some((name, true)),
        Some(Meaning::Heading) => Some((name, false)),
        _ => name.eq_ignore_ascii_case("summary").then_some((name, false)),
    }
}

/// The level of a line such as "CHAPTER IV", "XII." or "2.1 Data", if it is a heading and not prose.
fn labelled_level(line: &str, begins_block: bool, stands_alone: bool) -> Option<u8> {
    let Label { kind, number, title } = Label::read(line).filter(|_| line.len() <= LONGEST_PLAIN)?;
    let is_prose = title.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | ';' | '?' | '!'));
    let depth = number.matches('.').count().min(9) as u8;
    let is_figure = line.starts_with(|c: char| {
        c.is_ascii_digit() || c.is_uppercase() && numbers::roman(&c.to_string()).is_some()
    });
    let is_title = title.starts_with(char::is_uppercase)
        && title.split(' ').count() <= 10
        && !title.ends_with(['.', ',', ';', ':']);
    match kind {
        _ if is_prose || number.len() > 3 && depth == 0 => None,
        Some(_) if !begins_block && line.ends_with('.') && !line.starts_with("CHAP") => None,
        Some("volume") => Some(VOLUME),
        Some("book" | "part" | "act") => Some(PART),
        Some("section") => Some(SECTION + depth),
        Some(_) => Some(CHAPTER),
        None if stands_alone && title.is_empty() && (is_figure || !line.contains(char::is_lowercase)) => {
            Some(SECTION + depth)
        }
        None if is_figure
            && (usual(title, false).is_some() || is_title && (stands_alone || begins_block && depth > 0)) =>
        {
            Some(SECTION + depth)
        }
        None => None,
    }
}
