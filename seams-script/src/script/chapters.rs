//! Divides a book's body into the chapters of a script.

use seams_text::{Document, Matter, Section};

/// One chapter of a script. A prologue or an epilogue is one too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter<'v> {
    /// Counted through the whole body, from 1.
    pub number: usize,
    /// Its full title. In a text with no chapters, that is the text's own, if it has any.
    pub title: &'v str,
    /// The index of its first paragraph.
    pub(super) start: usize,
}

/// There is at least one. What lies between two, as the heading of a volume does, goes with the second.
pub(super) fn find<'v>(document: &'v Document<'_>) -> Vec<Chapter<'v>> {
    let (sections, blocks) = (document.sections(), document.paragraphs());
    let has_chapters = document.chapters().next().is_some();
    let (mut chapters, mut start) = (Vec::new(), 0);
    let mut starts = document.chapters().map(|chapter| chapter.paragraphs.start).peekable();
    for section in sections.iter().filter(|it| has_chapters && it.matter == Matter::Body) {
        while starts.next_if(|&it| it < section.paragraphs.start).is_some() {}
        let holds_chapter = starts.peek().is_some_and(|it| section.paragraphs.contains(it));
        if section.paragraphs.start >= start
            && (section.is_chapter || !holds_chapter && tells(document, section))
        {
            // Story that is in no section goes with the chapter before it.
            let headings =
                blocks[start..section.paragraphs.start].iter().rev().take_while(|it| !it.is_story()).count();
            let first = if chapters.is_empty() { 0 } else { section.paragraphs.start - headings };
            chapters.push(Chapter { number: chapters.len() + 1, title: &section.title, start: first });
            start = section.paragraphs.end;
        }
    }
    chapters.extend((!has_chapters).then(|| Chapter {
        number: 1,
        title: document.title().unwrap_or_default(),
        start: 0,
    }));
    chapters
}

/// Whether it has a sentence of the story, as a title page has not.
fn tells(document: &Document<'_>, section: &Section) -> bool {
    let mut story = document.paragraphs()[section.paragraphs.clone()].iter().filter(|it| it.is_story());
    story.any(|it| !document.plain()[it.range.clone()].ends_with(char::is_alphanumeric))
}
