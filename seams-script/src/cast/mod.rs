//! A book's characters: as a file has them, as they are found, and as they stand behind each mention.

mod evidence;
mod file;
mod find;
mod people;
mod roster;

pub use self::file::{Cast, CastError, Character, Pronoun};
pub(crate) use self::find::find;
pub(crate) use self::people::{People, PersonId};
pub(crate) use self::roster::Roster;
