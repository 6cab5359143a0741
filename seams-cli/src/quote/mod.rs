//! Quotes from a file, for the command line and the MCP server alike.

mod format;
mod source;

pub(crate) use self::format::{Format, print_query};
pub(crate) use self::source::{Question, Source};
