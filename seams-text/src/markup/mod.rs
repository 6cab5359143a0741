//! Reads Markdown and HTML.

pub(crate) mod commonmark;
