//! Reads Word's `.docx`, in memory: its body, and then its footnotes and endnotes.

mod package;
mod story;
mod styles;

pub(crate) use self::package::read;
