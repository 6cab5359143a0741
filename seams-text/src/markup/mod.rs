//! Reads Markdown and HTML into a document's builder.

pub(crate) mod html;
pub(crate) mod markdown;
