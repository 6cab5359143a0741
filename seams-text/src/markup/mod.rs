//! Reads Markdown, HTML and subtitles into a document's builder.

pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod subtitles;
