//! Prints answers, for people or as JSON.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use seams_quote::{Answer, NearPassage, Passage, Query, Stats};
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, Result};
use crate::report;

/// The query of a declined request.
const NO_QUERY: &str = "none";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Format {
    /// The document's words on standard output; notes and the cursor on standard error
    #[default]
    Text,
    /// One object, with offsets and line numbers
    Json,
}

impl Format {
    /// `warnings` have been shown to people already, but a program sees only the answer.
    pub(crate) fn print(self, mut answer: Answer<'_>, warnings: Option<String>) -> Result<()> {
        match self {
            Self::Text => print_text(&answer),
            Self::Json => {
                warnings.iter().for_each(|warnings| answer.add_note(warnings));
                print_json(&answer)
            }
        }
    }

    /// Gives a program that reads JSON an object even when there is no answer.
    pub(crate) fn print_failure(
        self,
        query: Option<&Query>,
        error: &impl Display,
        warnings: Option<String>,
    ) -> Result<()> {
        let mut failure =
            json!({ "query": { "mode": NO_QUERY }, "passages": [], "error": error.to_string() });
        if let Some(query) = query {
            (failure["query"], failure["understood"]) = (json!(query), json!(query.to_string()));
        }
        if let Some(warnings) = warnings {
            failure["note"] = warnings.into();
        }
        match self {
            Self::Text => Ok(()),
            Self::Json => print_json(&failure),
        }
    }
}

/// Prints the query that a request stands for. That it stands for none is an answer too.
pub(crate) fn print_query(request: &str) -> Result<()> {
    match request.parse::<Query>() {
        Ok(query) => print_json(&query),
        Err(declined) => {
            report::note(declined);
            print_json(&json!({ "mode": NO_QUERY }))
        }
    }
}

fn print_json(value: &impl Serialize) -> Result<()> {
    report::print(serde_json::to_string(value).map_err(Error::fault)? + "\n")
}

fn print_text(answer: &Answer<'_>) -> Result<()> {
    let note = answer.note.as_deref();
    if answer.matches == Some(0) && answer.passages.is_empty() {
        report::print(format!("{}\n", note.unwrap_or_default()))?;
        answer.nearest.iter().for_each(report_near);
    } else {
        report::print(result(answer))?;
        note.iter().for_each(|note| report::note(format_args!("note: {note}")));
        report_cursor(answer);
        report_citation(answer);
    }
    report::note(format_args!("understood as: {}", answer.understood));
    Ok(())
}

fn result(answer: &Answer<'_>) -> String {
    let is_context = matches!(answer.query, Query::Around { .. } | Query::SectionOf { .. });
    match (answer.stats, answer.matches.filter(|_| !is_context), &answer.passages[..]) {
        (Some(stats), ..) => stats_table(stats),
        (_, Some(1), _) => format!("{}1 match\n", numbered(answer)),
        (_, Some(matches), _) => format!("{}{matches} matches\n", numbered(answer)),
        // Nothing is added between the pages of a passage, so that they join up.
        (.., [page])
            if answer.more && is_one_passage(&answer.query) && !io::stdout().is_terminal()
                || words(page).ends_with('\n') =>
        {
            words(page).to_owned()
        }
        (.., passages) => passages.iter().flat_map(|passage| [words(passage), "\n"]).collect(),
    }
}

/// Whether a page of this query that has more after it must have stopped inside its passage.
fn is_one_passage(query: &Query) -> bool {
    !matches!(query, Query::Several { .. } | Query::Within { each: true, .. }) && !is_speech(query)
}

/// On standard error, so that it cannot be taken for an exact quote.
fn report_near(NearPassage { passage, differences, .. }: &NearPassage<'_>) {
    let words: Vec<_> = words(passage).split_whitespace().collect();
    report::note(format_args!("not exact, {}: {:?}", place(passage), words.join(" ")));
    differences.iter().for_each(|difference| report::note(format_args!("  {difference}")));
}

/// Where a lone passage stands.
fn report_citation(answer: &Answer<'_>) {
    let [Passage { headings, page, .. }] = &answer.passages[..] else { return };
    let page = page.iter().map(|page| format!("page {page}"));
    let place = Vec::from_iter(headings.iter().map(ToString::to_string).chain(page)).join(" > ");
    if !place.is_empty() {
        report::note(format_args!("in: {}", place.replace(char::is_control, " ")));
    }
}

fn report_cursor(answer: &Answer<'_>) {
    match &answer.cursor {
        Some(cursor) if answer.more => {
            report::note(format_args!(
                "more follows: ask again with --cursor {cursor}, or with --page-size 0"
            ));
        }
        Some(cursor) => report::note(format_args!("cursor: {cursor}")),
        None => {}
    }
}

fn numbered(answer: &Answer<'_>) -> String {
    let row = |passage: &Passage<'_>| {
        let speaker = passage.speaker.as_deref().filter(|_| is_speech(&answer.query));
        let doubt = if passage.sure == Some(false) { "?" } else { "" };
        let speaker = speaker.map_or(String::new(), |name| format!(", {name}{doubt}"));
        format!("{}{speaker}: {}\n", place(passage), words(passage))
    };
    answer.passages.iter().map(row).collect()
}

fn is_speech(query: &Query) -> bool {
    match query {
        Query::Within { query, .. } => is_speech(query),
        _ => matches!(query, Query::Speech { .. } | Query::Check { speaker: Some(_), .. }),
    }
}

/// What a reader sees of a passage.
fn words<'a>(passage: &'a Passage<'_>) -> &'a str {
    passage.plain.as_deref().unwrap_or(&passage.text)
}

fn place(passage: &Passage<'_>) -> String {
    let part = passage.part.map_or(String::new(), |part| format!("{}, ", report::name(part.as_ref())));
    let page = passage.page.as_ref().map_or(String::new(), |page| format!(", page {}", page.escape_debug()));
    format!("{part}line {}{page}", passage.line)
}

fn stats_table(
    Stats { words, lines, sentences, paragraphs, headings, chapters, pages, characters, bytes, .. }: Stats,
) -> String {
    let row = |name, count| if count > 0 { format!("{name}: {count}\n") } else { String::new() };
    let (chapters, pages) = (row("chapters", chapters), row("pages", pages));
    format!(
        "words: {words}\nlines: {lines}\nsentences: {sentences}\nparagraphs: {paragraphs}\n\
         headings: {headings}\n{chapters}{pages}characters: {characters}\nbytes: {bytes}\n"
    )
}
