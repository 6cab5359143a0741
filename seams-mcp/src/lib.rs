//! Serves exact quotes from a [`Library`] of documents, by the Model Context Protocol on standard input and output.

mod arguments;
mod error;
mod guide;
mod library;
mod roots;
mod schema;
mod search;
mod server;
mod tools;
mod transport;

pub use error::Error;
pub use library::Library;
pub use roots::Roots;
pub use server::serve;
