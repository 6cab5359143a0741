//! Says who speaks each line of a book, and turns the book into a script.
//!
//! ```
//! use seams_script::Voices;
//! use seams_text::{Document, Format};
//!
//! let text = "\"Is it far?\" asked Nora.\n\n\"A mile,\" said Tom.\n\n\"Then we walk.\"";
//! let book = Document::parse(text, Format::Text)?;
//! let voices = Voices::find(&book, seams::ENGLISH, None);
//! let script = voices.script(250)?;
//! let last = script.pieces.last().unwrap();
//! assert_eq!((last.speaker, &*last.plain), (Some("Nora"), "Then we walk."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate knows no language: its words are the spec's `voice-*` lists. A book goes through it in this order:
//!
//! 1. `reading` parts speech from narration, finds each mention of a person, and groups speech into turns.
//! 2. `cast` says which character each name stands for, or finds the characters.
//! 3. `speakers` gathers named cues for a few candidates a turn, and weighs whole conversations at once.
//! 4. `script` cuts the book into pieces of one voice each, and writes them.

mod cast;
mod reading;
mod script;
mod speakers;
mod voices;

pub use cast::{Cast, CastError, Character, Pronoun};
pub use script::{Chapter, Format, Pause, Piece, Script};
#[cfg(feature = "fit")]
pub use speakers::Lesson;
pub use speakers::Why;
pub use voices::{Speech, UNKNOWN, Voices};
